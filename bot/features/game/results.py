"""Builds the reply to one order or a run of orders: its text, buttons, map and pings."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from bot.features.armies.narration import army_in_brief, hides_details
from bot.features.game.checklist import checklist_lines
from bot.features.game.narration.entries import (
    brief_event_lines,
    event_lines,
    fleet_in_brief,
    hides_dice,
    moves_in_brief,
    one_line_summary,
    troops_in_brief,
)
from bot.features.game.narration.game import is_score_worth_showing, running_score
from bot.features.game.turn_clock import late_orders_in_brief, with_deadlines
from bot.features.land.decisions import question_lines, question_scene
from bot.features.land.rules_left import result_rules_left_lines
from bot.features.magic.spell_choice_page import swap_buttons
from bot.features.sea.ship_lines import convoy_lines
from bot.features.weather.narration import without_repeated_weather
from bot.maps.hidden_zones import unseen_sides
from bot.stored_records import Entry, Game, Step
from bot.ui.markup import bold, small
from bot.ui.narration import result_text, without_repeated_hints
from bot.ui.next_steps import (
    ON_TO_FIGHTS,
    PASTE_ARMY,
    PASTE_FLEET,
    PLAY_MY_TURN,
    PRESET_ARMY,
    PRESET_FLEET,
    PROFILES,
    answer_buttons,
    is_weather_missed,
    next_steps,
    review_button,
)
from bot.ui.queries.general import ListShots, Retell
from bot.ui.queries.review import ImportDetails
from bot.ui.reply import Bulletin, Button, Reply, Scene, refusal_reply
from rules.ai.sea.fleet_choice import NoShipsBought
from rules.armies.importing import ArmyMustered
from rules.core.orders import Event
from rules.core.players import COMPUTER, Player, computer_player
from rules.core.state import State
from rules.land.charges import ChargeDeclared, UnitCharged
from rules.land.reactions import ChargeLapsed, DecisionEnded
from rules.magic.choosing_spells import SpellsChosen, SpellSwapped
from rules.magic.dispelling import DispelAsked
from rules.record import replace
from rules.sea.boarding import BoardingFought
from rules.sea.fleets.deployment import Deployed
from rules.sea.fleets.importing import FleetAdded
from rules.sea.movement import Sailed
from rules.table.campaigns import NextBattleOpened
from rules.table.consent import ConsentAsked, ConsentRefused
from rules.table.declarations import CorrectionAllowed
from rules.table.ending import GameEnded, is_land_battle
from rules.table.keeping_secrets import GroundChanged
from rules.table.leagues import LeagueSettled
from rules.table.locking_lists import ListLocked, LocksOpened
from rules.table.new_game import GameOpened, Paired
from rules.table.random_terrain import BattlefieldLaid
from rules.table.rematch import TermsKept
from rules.table.seats import BecameReferee, Joined, Left, Readied
from rules.table.secrets import view_for
from rules.table.set_up import ReadyWithdrawn, is_setting_up, only_ready_is_left
from rules.table.showing_lists import ListsShown
from rules.table.switches import FleetRepriced
from rules.table.turn_clock import THE_CLOCK, TimeRanOut
from rules.table.turns import EndTurn, OrdersUngiven, ShotsUnfired, TurnBegan
from rules.table.unanswered import DeadlinePassed
from rules.table.undo import RequestLapsed, Undone

SHORT_SEAL = 16
# After one of these, somebody may have a new deadline.
CLOCK_EVENTS = (
    TimeRanOut,
    Joined,
    Readied,
    DecisionEnded,
    ConsentRefused,
    CorrectionAllowed,
    ReadyWithdrawn,
    ListsShown,
)
SET_UP_EVENTS = (
    ArmyMustered,
    FleetAdded,
    NoShipsBought,
    Deployed,
    Readied,
    ListLocked,
    SpellsChosen,
    SpellSwapped,
)


def result_reply(steps: Sequence[Step]) -> Reply:
    """Return the reply for a run of steps, which may begin with the previous game's end.

    What is secret goes only to the player who gave the first order: as the whole reply if nothing
    is public, and otherwise as its private panel.
    """
    if steps[-1][1].events[0].is_warning:
        return _end_turn_warning(steps[-1][1].events)
    player, game = steps[0][1].player, steps[-1][0]
    public = [(then, entry.seen_by(None)) for then, entry in steps if entry.is_public]
    secret = _secret_steps(steps, player) if player != COMPUTER else []
    own = _private_reply(game, secret, player) if secret else None
    if not public:
        return own or Reply([small("The computer has set up.")], private=True)
    # The reply shows the game as it now stands, even if the last order was a secret.
    reply = _reply_to([*public[:-1], (game, public[-1][1])])
    if not own:
        return reply
    return replace(reply, panel=replace(own, lines=[*reply.lines[:1], "", *own.lines]))


def _secret_steps(steps: Sequence[Step], player: Player) -> list[Step]:
    """Return the steps with only those of their events that are this player's secrets."""
    return [
        (game, replace(entry, events=events))
        for game, entry in steps
        if (events := [event for event in entry.events if player.id in event.audience])
    ]


def _private_reply(game: Game, steps: Sequence[Step], player: Player) -> Reply:
    seen = replace(game, state=view_for(game.state, player))
    reply = _reply_to([(seen, entry) for _, entry in steps])
    return replace(reply, private=True, ping=(), shows=(), opens=None, dice=(), rolls=())


def _reply_to(steps: Sequence[Step]) -> Reply:
    game = steps[-1][0]
    state, entries = (
        game.state,
        [entry for step_game, entry in steps if step_game.number == game.number],
    )
    events = [event for entry in entries for event in entry.events]
    first, last = entries[0].version, entries[-1].version
    opens = _opens_bulletin(state, events)
    asked = [event for event in entries[-1].events if isinstance(event, ConsentAsked)]
    pictured = state.can_be_drawn and any(_shows_on_map(state, event) for event in events)
    newest = {step_game.number: step_game for step_game, _ in steps}
    pinged = (
        player
        for step_game, entry in steps
        for event in entry.events
        for player in _to_ping(newest[step_game.number], entry, event)
    )
    plays = _computers_plays(steps)
    summarised = any(map(hides_dice, entries)) or (
        bool(plays) and any(entry.dice for entry in (entries if state.has_land_map else plays))
    )
    summarised = summarised or any(entry.dice for entry in entries if entry.player == THE_CLOCK)
    summarised = summarised or (bool(plays) and any(isinstance(e, BoardingFought) for e in events))
    restarts_clock = opens or any(isinstance(event, CLOCK_EVENTS) for event in events)
    onward = (
        answer_buttons(asked[0].request) if asked else next_steps(game, entries[0].player, opens)
    )
    asks = bool(state.decision) and (opens or any(map(_changes_question, events)))
    scene = question_scene(state) if asks and state.has_land_map else None
    scene = scene or (Scene(state) if pictured else None)
    lines = [
        *story_lines(steps, brief=True),
        *(footer_lines(state) if opens else ()),
        *(() if asked else question_lines(game)),
    ]
    return Reply(
        with_deadlines(lines, game) if restarts_clock else lines,
        [
            *review_buttons(game, entries, summarised),
            *(
                [PASTE_FLEET, PRESET_FLEET]
                if _frees_points(events) and only_ready_is_left(state)
                else []
            ),
            *([PROFILES] if _leaves_guesses(events) and not is_setting_up(state) else []),
            *_swap_buttons(state, events),
            *(onward if opens else _import_buttons(game, entries, onward)),
        ],
        pictures={"map.png": scene} if scene else {},
        ping=[player for player in dict.fromkeys(pinged) if player != COMPUTER],
        dice=[face for _, entry in steps for _, face in entry.dice],
        rolls=[roll for _, entry in steps for roll in entry.rolls],
        shows=[(step_game.id, entry.version) for step_game, entry in steps if entry.is_public],
        opens=Bulletin(game.id, state.turn, first, last, len(entries) < len(steps))
        if opens
        else None,
        again=Retell(game.number, first, last) if len(entries) == len(steps) else None,
        stirs_league=bool(state.league and state.result),
    )


def _shows_on_map(state: State, event: Event) -> bool:
    """Return whether an event is worth a map. A new force is not, if the map would hide it."""
    if isinstance(event, Joined):  # the checklist's map must stop showing that side's pieces
        return state.hides_places(event.side) and bool(state.pieces_of(event.side))
    if isinstance(event, ArmyMustered | FleetAdded) and event.side in unseen_sides(state):
        return False
    return event.pictured == "on any map" or (event.pictured != "never" and state.has_land_map)


def _changes_question(event: Event) -> bool:
    """Return whether a decision that waits after this event has a new first question."""
    is_first = isinstance(event, ChargeDeclared) and event.is_first
    return is_first or isinstance(event, UnitCharged | ChargeLapsed | DispelAsked)


def _end_turn_warning(events: Sequence[Event]) -> Reply:
    """Return the private warning that a player is ending a turn with something left to do."""
    anyway = Button("End turn anyway", EndTurn(), "turn", danger=True)
    shots = [Button("Shots", ListShots())] if isinstance(events[0], ShotsUnfired) else []
    primary = PLAY_MY_TURN if isinstance(events[0], ShotsUnfired | OrdersUngiven) else ON_TO_FIGHTS
    return refusal_reply(
        "\n".join(event_lines(events)), [*shots, anyway, replace(primary, primary=True)]
    )


def _swap_buttons(state: State, events: Sequence[Event]) -> list[Button]:
    """Return the swaps that are open to people's wizards who have just rolled their spells.

    Once rivals have seen each other's deployment, a swap would wait a day for Allow.
    """
    if state.turn and state.has_rivals:
        return []
    ids = (key for event in events if isinstance(event, SpellsChosen) for key in event.about)
    wizards = (state.units[key] for key in ids if key in state.units)
    return swap_buttons(one for one in wizards if COMPUTER not in state.players(one.side))


def _frees_points(events: Sequence[Event]) -> bool:
    return any(isinstance(event, FleetRepriced) and event.spare for event in events)


def _imports(entries: Sequence[Entry]) -> Iterator[tuple[Entry, ArmyMustered]]:
    """Yield each army that a person imported, with its entry."""
    for entry in (entry for entry in entries if entry.player != COMPUTER):
        yield from ((entry, event) for event in entry.events if isinstance(event, ArmyMustered))


def details_buttons(game: Game, entries: Sequence[Entry]) -> Iterator[Button]:
    """Yield Details for each import among these entries that is only summarised."""
    for entry, army in _imports(entries):
        if hides_details(army):
            yield Button("Details", ImportDetails(game.number, entry.version))


def _import_buttons(game: Game, entries: Sequence[Entry], onward: list[Button]) -> list[Button]:
    """Return the onward buttons, with an import's Details and a blue Review if it needs them."""
    if side := next((army.side for _, army in _imports(entries) if army.to_review), None):
        review = replace(review_button(side), primary=True)
        dropped = (review.label, PASTE_ARMY.label, PRESET_ARMY.label)  # the checklist has them
        others = (button for button in onward if button.label not in dropped)
        onward = [*(replace(button, primary=False) for button in others), review]
    return [*details_buttons(game, entries), *onward]


def _leaves_guesses(events: Sequence[Event]) -> bool:
    armies = (event for event in events if isinstance(event, ArmyMustered))
    return any(unit.guessed for army in armies for unit in army.units)


def review_buttons(game: Game, entries: Sequence[Entry], summarised: bool) -> Iterator[Button]:
    """Yield Why? for these entries, and Every roll if their dice were summarised away."""
    span = (game.number, entries[0].version, entries[-1].version)
    if summarised:
        yield Button("Every roll", Retell(*span, "in full"))
    if entries[0].version == 1 or any(event.topics for entry in entries for event in entry.events):
        yield Button("Why?", Retell(*span, "why"))


def footer_lines(state: State) -> list[str]:
    """Return the lines that end a bulletin: the checklist, or the score and any warning."""
    if is_setting_up(state):
        return list(checklist_lines(state))
    missed = "No weather was rolled, so the day is clear. You can roll it until round 1 ends."
    score = (
        [running_score(state)] if is_land_battle(state) and is_score_worth_showing(state) else []
    )
    score += convoy_lines(state)
    return [*score, missed] if is_weather_missed(state) and state.turn == 1 else score


def _opens_bulletin(state: State, events: Sequence[Event]) -> bool:
    """Return whether these events start a set-up or a turn, which gets a bulletin of its own."""
    if state.result:
        return False
    first_seat = not (state.scenario or state.turn) and len(state.seats) == 1
    return any(
        isinstance(event, GameOpened | TurnBegan)
        or (isinstance(event, Undone) and bool(state.turn or is_setting_up(state)))
        or (isinstance(event, Joined) and first_seat)
        for event in events
    )


def story_lines(steps: Sequence[Step], brief: bool) -> Iterator[str]:
    """Yield the text for a run of steps, with the weather and each hint given only once.

    If `brief`, the computer's orders and a one-tap set-up are summarised.
    """
    events = [event for _, entry in steps for event in entry.events]
    kept = {id(event) for event in without_repeated_weather(events)}
    # That a player is ready, and who is awaited, is out of date once another order follows.
    kept -= {id(e) for _, entry in steps[:-1] for e in entry.events[:-1] if isinstance(e, Readied)}
    trimmed = [
        (game, replace(entry, events=[e for e in entry.events if id(e) in kept]))
        for game, entry in steps
    ]
    runs = groupby(trimmed, lambda step: brief and step[1].player == THE_CLOCK)
    yield from without_repeated_hints(
        line
        for is_late, run in runs
        for line in (late_orders_in_brief(list(run)) if is_late else _step_lines(list(run), brief))
    )
    if steps:
        yield from result_rules_left_lines(steps[-1][0].state, events)


def _step_lines(steps: Sequence[Step], brief: bool) -> Iterator[str]:
    computer_plays = _computers_plays(steps) if brief else []
    opening = any(entry.version == 1 for _, entry in steps)
    # "The admiral has played" goes before this entry. It comes first, so that the ping shows it,
    # unless a new game has to be introduced.
    heading_entry = (computer_plays[0] if opening else steps[0][1]) if computer_plays else None
    at_once = brief and opening and bool(steps[-1][0].state.turn)  # set-up and all, at one tap
    summarised = [entry for _, entry in steps if brief and entry.player == COMPUTER]
    moves = [entry for entry in summarised if isinstance(entry.events[0], Sailed)]
    on_land = bool(computer_plays) and steps[-1][0].state.has_land_map
    land_orders = [
        entry for entry in computer_plays if on_land and not _begins_turn_or_ends_game(entry)
    ]
    for game, entry in steps:
        if entry is heading_entry:
            yield bold(_computers_heading(steps[-1][0].state))
        if land_orders and entry is heading_entry and not opening and entry.player != COMPUTER:
            yield f"• {one_line_summary(entry.events)}"  # the start of the General's turn
            continue
        if entry in land_orders:
            if entry is land_orders[0]:
                yield from troops_in_brief(land_orders)
            continue
        if moves and entry is moves[0]:
            yield from moves_in_brief(move.events[0] for move in moves)
        if isinstance(entry.events[-1], Readied | ListLocked) and entry is not steps[-1][1]:
            continue  # its "Waiting for" is already out of date
        if entry in summarised and _is_replaced_fleet(steps[-1][0].state, entry.events[0]):
            continue
        yield from _entry_lines(entry.events, at_once, entry in summarised, bool(computer_plays))
        if entry.version == 1:
            seal = game.seal[:SHORT_SEAL]
            yield small(f"The dice are sealed as {seal}, to be checked at the end.")


def _entry_lines(
    events: Sequence[Event], at_once: bool, is_summarised: bool, fights_in_brief: bool
) -> Iterator[str]:
    """Yield one entry's text. `at_once` says that it is part of a set-up that took one tap."""
    first, spells = events[0], [event for event in events if isinstance(event, SpellsChosen)]
    if at_once and isinstance(first, FleetAdded):
        yield fleet_in_brief(first)
    elif isinstance(first, ArmyMustered) and (at_once or is_summarised):
        yield army_in_brief(first)
    elif at_once and isinstance(first, BattlefieldLaid):
        yield event_lines([first])[0]
    elif at_once and spells:  # they go ahead of any turn that then began
        yield from event_lines(spells)
        yield from brief_event_lines([event for event in events if event not in spells])
    elif is_summarised:
        yield from brief_event_lines(events)
    else:
        yield from event_lines(events, fights_in_brief)


def _is_replaced_fleet(state: State, event: Event) -> bool:
    """Return whether an event added a fleet that has since been given up for another."""
    ships = event.about if isinstance(event, FleetAdded) else ()
    return bool(ships) and state.platforms.keys().isdisjoint(ships)


def _computers_heading(state: State) -> str:
    """Return the heading of the computer's turn, with the result if that turn ended the game."""
    played = f"The {computer_player(state.has_land_map).name.lower()} has played"
    return f"{played}. Game over: {result_text(state.result)}" if state.result else played


def _begins_turn_or_ends_game(entry: Entry) -> bool:
    return any(isinstance(event, TurnBegan | GameEnded) for event in entry.events)


def _computers_plays(steps: Sequence[Step]) -> list[Entry]:
    """Return the entries of the computer's orders, other than setting up."""
    own = (entry for _, entry in steps if entry.player == COMPUTER)
    return [entry for entry in own if not isinstance(entry.events[0], SET_UP_EVENTS)]


def _to_ping(game: Game, entry: Entry, event: Event) -> Sequence[Player]:
    """Return whoever the game now waits on, or whoever an event affects and did not cause it."""
    state, actor = game.state, entry.player
    others = [player for player in state.players() if player.id != actor.id]
    match event:
        case TurnBegan():
            return state.players_to_move()
        case ConsentAsked() if entry.version == game.version:
            return [judge for group in event.judges for judge in group]
        case GameEnded() | LeagueSettled():
            return [*others, *_requester_to_ping(state, actor, event)]
        case Readied() if not state.turn and only_ready_is_left(state) and actor != COMPUTER:
            return [seat.player for seat in state.seats if not seat.ready]
        case ListLocked() | ListsShown():
            return _to_ping_for_lists(state, actor, event)
        case ReadyWithdrawn() | Paired():
            return event.players
        case TermsKept() | NextBattleOpened() | LocksOpened() | GroundChanged():
            return [player for player in event.players if player.id != actor.id]
        case FleetRepriced() if event.fault and event.player:
            return [event.player]
        case Left() if event.leaver and event.leaver.id != actor.id:
            return [event.leaver, *others]
        case Left() if event.side and not state.seat_of(actor):
            return others
        case Undone():
            next_up = (
                state.people(state.decision.side) if state.decision else state.players_to_move()
            )
            awaited = (e for e in next_up if e in others and e.name != event.allowed_by)
            return [*awaited, *_requester_to_ping(state, actor, event)]
    return _to_ping_for_decision(state, event) or _requester_to_ping(state, actor, event)


def _to_ping_for_lists(
    state: State, actor: Player, event: ListLocked | ListsShown
) -> Sequence[Player]:
    """Return those who have yet to lock a list, or everyone once the lists are shown."""
    if isinstance(event, ListsShown):
        return state.people()
    return () if actor == COMPUTER else event.waiting


def _to_ping_for_decision(state: State, event: Event) -> Sequence[Player]:
    """Return whoever is asked or has run out of time, or whoever's turn goes on."""
    match event:
        case ChargeDeclared(is_first=True) | DispelAsked() if state.decision:
            return state.people(state.decision.side)
        case DecisionEnded() if not state.decision:
            return state.players_to_move()
        case DeadlinePassed():
            return state.people(event.side)
        case TimeRanOut():
            return [event.player]
    return []


def _requester_to_ping(state: State, actor: Player, event: Event) -> Sequence[Player]:
    """Return the maker of the request that an event settles, if somebody else settled it.

    An allowed request is carried out in its maker's name, so the maker is then the actor.
    """
    match event:
        case RequestLapsed() | ConsentRefused():
            return [event.motion.by] if event.motion.by.id != actor.id else []
        case GameEnded():
            allowed = event.result.how == "agreed"
        case Undone():
            allowed = bool(event.allowed_by)
        case Joined() | BecameReferee():
            allowed = _needed_consent(state, actor, event)
        case _:
            allowed = isinstance(event, CorrectionAllowed)
    return [actor] if allowed else []


def _needed_consent(state: State, newcomer: Player, event: Joined | BecameReferee) -> bool:
    """Return whether a seat or the referee's place was one that a player has to ask for."""
    if state.reserved_for and newcomer.id not in state.reserved_for:
        return True
    if isinstance(event, Joined):
        return bool(state.turn) and len(state.people(event.side)) > 1
    ready = any(seat.ready for seat in state.seats if seat.player != COMPUTER)
    arranged = state.league or state.options.sealed_lists == "on"
    committed = state.turn or ready or arranged or event.replacing
    return bool(state.people() and (committed or newcomer.id in state.past_players))
