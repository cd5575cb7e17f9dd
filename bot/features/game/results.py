"""Builds the reply to one order or a run of orders: its text, buttons, map and pings."""

from collections.abc import Iterator, Sequence

from bot.features.armies.narration import hides_details
from bot.features.game.checklist import checklist_lines
from bot.features.game.narration.entries import (
    event_lines,
    hides_dice,
)
from bot.features.game.narration.game import is_score_worth_showing, running_score
from bot.features.game.pings import players_to_ping
from bot.features.game.story import computers_plays, story_lines
from bot.features.game.turn_clock import with_deadlines
from bot.features.land.decisions import question_lines, question_scene
from bot.features.magic.spell_choice_page import swap_buttons
from bot.features.sea.ship_lines import convoy_lines
from bot.maps.hidden_zones import unseen_sides
from bot.stored_records import Entry, Game, Step
from bot.ui.markup import small
from bot.ui.next_steps import (
    ON_TO_FIGHTS,
    PLAY_MY_TURN,
    answer_buttons,
    is_weather_missed,
    next_steps,
)
from bot.ui.queries.general import ListShots, Retell
from bot.ui.queries.review import ImportDetails
from bot.ui.reply import Bulletin, Button, Reply, Scene, refusal_reply
from bot.ui.set_up_buttons import (
    PASTE_ARMY,
    PASTE_FLEET,
    PRESET_ARMY,
    PRESET_FLEET,
    PROFILES,
    review_button,
)
from rules.armies.importing import ArmyMustered
from rules.core.orders import Event
from rules.core.players import COMPUTER, Player
from rules.core.state import State
from rules.land.charges import ChargeDeclared, UnitCharged
from rules.land.reactions import ChargeLapsed, DecisionEnded
from rules.magic.choosing_spells import SpellsChosen
from rules.magic.dispelling import DispelAsked
from rules.record import replace
from rules.sea.boarding import BoardingFought
from rules.sea.fleets.importing import FleetAdded
from rules.table.consent import ConsentAsked, ConsentRefused
from rules.table.declarations import CorrectionAllowed
from rules.table.ending import is_land_battle
from rules.table.new_game import GameOpened
from rules.table.seats import Joined, Readied
from rules.table.secrets import view_for
from rules.table.set_up import ReadyWithdrawn, is_setting_up, only_ready_is_left
from rules.table.showing_lists import ListsShown
from rules.table.switches import FleetRepriced
from rules.table.turn_clock import THE_CLOCK, TimeRanOut
from rules.table.turns import EndTurn, OrdersUngiven, ShotsUnfired, TurnBegan
from rules.table.undo import Undone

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
    plays = computers_plays(steps)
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
        ping=players_to_ping(steps),
        dice=[face for _, entry in steps for _, face in entry.dice],
        rolls=[roll for _, entry in steps for roll in entry.rolls],
        shows=[(step_game.id, entry.version) for step_game, entry in steps if entry.is_public],
        opens=Bulletin(game.id, state.turn, first, last, len(entries) < len(steps))
        if opens
        else None,
        again=Retell(game.number, first, last) if len(entries) == len(steps) else None,
        answers_question=_answers_question(state, events),
        changes_league=bool(state.league and state.result),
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


def _answers_question(state: State, events: Sequence[Event]) -> bool:
    """Return whether these events end a decision, or answer one of its several charges."""
    kinds = (UnitCharged, ChargeLapsed, DecisionEnded) if state.decision else (DecisionEnded,)
    return any(isinstance(event, kinds) for event in events)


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
