"""The buttons that take a game on from where it stands.

The last in each list is the primary (blue) one. They are worked out from the legal orders, and
never from the last event, so that a returning player gets the same buttons.
"""

from collections.abc import Iterator, Sequence

from bot.stored_records import Game
from bot.ui.markup import bold
from bot.ui.narration import percent
from bot.ui.queries.club import ListSaved
from bot.ui.queries.general import (
    Answer,
    AskProfiles,
    End,
    Export,
    ListOptions,
    ListShots,
    NextBattle,
    OpenGame,
    PasteArmy,
    PasteFleet,
    Rematch,
    Replay,
    Report,
    ShowArmies,
    ShowFleets,
    ShowMap,
    ShowWeather,
    Status,
    TakeSeat,
)
from bot.ui.queries.land import Deployment, PickLores
from bot.ui.queries.panel import Panel
from bot.ui.queries.review import Review
from bot.ui.reply import Button
from rules.ai.sea.advice import has_useful_order
from rules.armies.presets import PresetArmy
from rules.armies.review_questions import review_questions
from rules.board.unit_positions import placed_units
from rules.combat.fire_hits import FireHits
from rules.combat.lightning import RollLightning, is_lightning_due
from rules.combat.rallying import Rally
from rules.core.characters import units_on_land
from rules.core.permissions import Actor
from rules.core.pieces import SIDES, Side, enemy_of
from rules.core.players import COMPUTER, Player
from rules.core.state import State
from rules.core.units import Unit
from rules.core.words import capitalise, count, join_words
from rules.land.army import army_of, lacks_army, may_choose_computers_army, units_of
from rules.land.close_combat import UnitFight
from rules.land.reactions import React
from rules.land.unit_choices import army_can_act, fights_to_roll
from rules.magic.dispelling import chance_with_dice
from rules.magic.planning import MagicChoices
from rules.magic.spell_rolls import wizards_of
from rules.record import replace
from rules.sea.fleets.limits import ships_bought_by
from rules.sea.fleets.presets import PRESETS, PresetFleet, defends_harbour
from rules.table.campaigns import was_fought
from rules.table.consent import may_answer
from rules.table.dispel_orders import Dispel
from rules.table.ending import is_free_sea_fight_over
from rules.table.legal_orders import (
    ShipChoices,
    answers_to_decision,
    is_awaited,
    must_decide,
    rolls_due,
)
from rules.table.new_game import LEVELS, SetLevel
from rules.table.phases import side_open_phases
from rules.table.random_terrain import RandomTerrain, replaceable_sections, why_not_random_terrain
from rules.table.reinforcements import may_reinforce
from rules.table.seats import Ready
from rules.table.set_up import SetUpStep, is_setting_up, next_set_up_step, seats_without_fleets
from rules.table.switches import SEALED_LISTS, ChooseRules, SetOption, rules_in_force
from rules.table.turns import EndTurn

NEWCOMER = Player("", "")  # stands for anyone who has no seat
JOIN_AS_ALLY = "Join as an ally…"
PRESET_FLEET = Button("Preset fleet", PresetFleet(), "game")
PASTE_FLEET = Button("Paste a fleet", PasteFleet(), "game")
PRESET_ARMY = Button("Preset army", PresetArmy(), "game")
PASTE_ARMY = Button("Paste an army", PasteArmy(), "game")
SAVED_ARMY = Button("Saved army", ListSaved("army"), "game")
PICK_A_FLEET = "Pick a fleet…"
SAVED_FLEET = Button(
    "Saved fleet", ListSaved("fleet"), "game", menu=PICK_A_FLEET, about="One of your own"
)
PROFILES = Button("Profiles", AskProfiles(), "game")
CLUB_RULES = Button("Use club rules", ChooseRules("club"), "game")
MY_LIST = Button("My list", Status())
SEAL_LISTS = Button("Seal the lists", SetOption(SEALED_LISTS, "on"), "game")
# The keys of the set-up buttons that change a force, besides those in the menu of fleets.
CHANGES_A_FORCE = ("fleet", "paste", "army", PASTE_ARMY.label, SAVED_ARMY.label, PROFILES.label)
MOST_OTHER_STEPS = 4  # of set-up, besides Why?, All options and the primary button
MOST_MOVE_BUTTONS = 5
MOST_OWED_BUTTONS = 10
LIGHTNING_BUTTONS = 3
PLAY_MY_TURN = Button("Play my turn", Panel(), "game")
ON_TO_FIGHTS = Button("On to the fights", Panel(phase="fights"), "turn")
CATCH_UP = Button("Catch up", Status())
ALL_OPTIONS = Button("All options", Status())  # during set-up, the status has every button


def can_choose_club_rules(state: State) -> bool:
    """Return whether this is a sea game in set-up that could switch to the club rules."""
    return (
        state.kind == "sea"
        and not (state.turn or state.league or state.has_survivors)
        and rules_in_force(state)[0] != "club"
    )


def review_button(side: Side | None = None) -> Button:
    """Return the button that opens the review of an army."""
    return Button("Review", Review(side), "game")


def has_armies(state: State) -> bool:
    """Return whether both sides, and every seated player, have units."""
    seated = (army_of(state, seat.side, seat.player.id) for seat in state.seats)
    return all(units_of(state, side) for side in SIDES) and all(seated)


def _rules_buttons(state: State) -> Iterator[Button]:
    yield Button("Rules", ListOptions(), "game")
    if can_choose_club_rules(state):
        yield CLUB_RULES
    if state.options.sealed_lists == "off" and not state.league:
        yield SEAL_LISTS
    if seat := state.seat_of(COMPUTER):
        yield from _computer_menu(state, seat.side)


def _computer_menu(state: State, side: Side) -> Iterator[Button]:
    """Yield the computer's other levels and, on land, the ways to give it another army."""
    chooses_army = may_choose_computers_army(state, side)
    menu = f"Computer: {state.level}, and its army" if chooses_army else f"Computer: {state.level}"
    for level in LEVELS:
        if level != state.level:
            yield Button(capitalise(level), SetLevel(level), "game", menu=menu)
    if chooses_army:
        yield Button("Paste a list for it", PasteArmy(side), "game", menu=menu)
        yield Button("Give it a saved list", ListSaved("army", side), "game", menu=menu)


def _army_buttons(state: State) -> Iterator[Button]:
    units = [unit for side in SIDES for unit in units_of(state, side)]
    if state.kind == "land":
        yield from (PASTE_ARMY, PRESET_ARMY, SAVED_ARMY)
    if units:
        yield Button("Armies", ShowArmies(), "game")
    if (state.has_land_map and units) or (state.mapped and state.platforms):
        yield Button("Deployment", Deployment(), "game")
    if any(unit.guessed for unit in units):
        yield PROFILES
    if any(review_questions(state, side) for side in SIDES):
        yield review_button()


def _terrain_buttons(state: State, in_full: bool) -> dict[str, Button]:
    """Return Random terrain, unless one tap would replace what the players laid by hand."""
    wanted = not replaceable_sections(state) or (in_full and state.theme)
    offered = state.kind == "land" and wanted and not why_not_random_terrain(state)
    return {"terrain": Button("Random terrain", RandomTerrain(), "game")} if offered else {}


def set_up_buttons(
    state: State, player: Player, in_full: bool = False, private: bool = False
) -> list[Button]:
    """Return the next few steps of set-up and All options, or with `in_full` every button.

    The last is this player's next step, or else someone else's. `private` is for a message that
    only this player sees.
    """
    buttons: dict[SetUpStep | str, Button] = {
        side: Button(
            f"Join {side}", TakeSeat(side), "game", menu=JOIN_AS_ALLY if state.players(side) else ""
        )
        for side in SIDES
        if not state.players(side)
        or (in_full and COMPUTER not in state.players(side) and not state.league)
    }
    buttons |= _terrain_buttons(state, in_full)
    if not state.weather:
        buttons["weather"] = Button("Roll the weather", ShowWeather(), "game")
    if state.kind == "sea":
        buttons |= _preset_fleet_choices(state) | {"saved": SAVED_FLEET}
        buttons["fleet"] = PRESET_FLEET
        buttons["paste"] = PASTE_FLEET
    if state.platforms:
        buttons["fleets"] = Button("Fleets", ShowFleets(), "game")
    buttons |= {
        "army" if button is PRESET_ARMY else button.label: button for button in _army_buttons(state)
    }
    buttons |= _reinforcement_buttons(state, buttons)
    buttons |= {button.label: button for button in _rules_buttons(state)}
    if state.forces_are_fixed:
        kept = (key for key in buttons if key not in CHANGES_A_FORCE)
        buttons = {key: buttons[key] for key in kept if buttons[key].menu != PICK_A_FLEET}
    if not state.lists_are_sealed and any(wizards_of(state, side) for side in SIDES):
        buttons["spells"] = Button("Spells", PickLores(), "game")
    buttons["ready"] = Button(
        "Lock my list" if state.lists_are_sealed else "Ready", Ready(), "game"
    )
    if state.is_open and (state.platforms or state.kind != "sea"):
        buttons["start"] = Button("Start without seats", EndTurn(), "turn")
    # A full message loses its last menu, so that is the one which a command does as easily.
    buttons = dict(sorted(buttons.items(), key=lambda pair: pair[1].menu == JOIN_AS_ALLY))
    shown = buttons if in_full else _next_few_steps(state, player, private)
    if private and not (state.is_open or next_set_up_step(state, player)):
        few = (button for key, button in buttons.items() if key in shown)
        return [*few, replace(ALL_OPTIONS, primary=True)]
    needs = (next_set_up_step(state, person) for person in (player, *state.people(), NEWCOMER))
    primary: str = next(filter(None, needs), "ready")  # a key of `buttons`, or "seat"
    primary = _force_key(state) if primary == "reinforcements" else primary
    unopposed = state.has_land_map and not (state.points or has_armies(state))
    if (
        state.is_open
        and (state.platforms or state.units)
        and primary != "terrain"
        and not unopposed
    ):
        primary = (
            "start"
            if state.kind != "sea" or all(ships_bought_by(state, s) for s in SIDES)
            else "fleet"
        )
        primary = (
            "army" if state.kind == "land" and state.points and not has_armies(state) else primary
        )
    elif primary == "seat":
        primary = vacant = next(side for side in SIDES if not state.players(side))
        buttons[primary] = Button(f"Join {vacant}", TakeSeat(vacant, newcomer=True), "game")
    if state.lists_are_sealed and state.people() and not private:
        # Whoever presses this may have a sealed list already, which a preset would replace.
        buttons["army"] = buttons["fleet"] = MY_LIST
        shown = set(shown) - {"army", "fleet"}
    last = buttons.pop(primary, PRESET_FLEET)
    if not in_full and len(buttons.keys() & shown) > MOST_OTHER_STEPS:
        buttons.pop(SEAL_LISTS.label, None)  # All options has it
    few = (button for key, button in buttons.items() if key in shown)
    return [*few, *([] if in_full else [ALL_OPTIONS]), replace(last, primary=True)]


def _force_key(state: State) -> str:
    return "fleet" if state.kind == "sea" else "army"


def _reinforcement_buttons(state: State, buttons: dict[str, Button]) -> dict[str, Button]:
    """Relabel the buttons that choose a force, if they would only add to a campaign's survivors."""
    if not state.has_survivors:
        return {}
    paste = "paste" if state.kind == "sea" else PASTE_ARMY.label
    labels = {_force_key(state): "Preset reinforcements", paste: "Paste reinforcements"}
    return {key: replace(buttons[key], label=label) for key, label in labels.items()}


def _next_few_steps(state: State, player: Player, private: bool) -> set[str]:
    """Return the keys of the set-up buttons that are needed soon, by this player or by anyone."""
    own = state.seat_of(player) if private else None
    seats = [own] if own else [seat for seat in state.seats if seat.player != COMPUTER]
    unready = [seat for seat in seats if not seat.ready]
    no_fleet = [seat for seat in unready if seat in seats_without_fleets(state)]
    no_army = [seat for seat in unready if lacks_army(state, seat)]
    needs_fleet = no_fleet or (state.is_open and state.platforms)
    needs_army = not has_armies(state) and not (own and army_of(state, own.side, own.player.id))
    may_buy = any(may_reinforce(state, seat) for seat in unready)
    # A public message cannot tell who has a sealed list to lock.
    may_lock = state.lists_are_sealed and unready and not own
    has_bought = any(units_of(state, side) or ships_bought_by(state, side) for side in SIDES)
    wanted = {
        (SEAL_LISTS.label,): not (has_bought or COMPUTER in state.players()),
        SIDES: not own,
        ("terrain",): state.has_land_map,
        ("weather", "Deployment", PROFILES.label, CLUB_RULES.label): True,
        (review_button().label,): not own or review_questions(state, own.side),
        ("fleet", "paste"): needs_fleet or may_buy,
        ("army", PASTE_ARMY.label): needs_army or may_buy,
        ("ready",): may_lock or any(seat not in (*no_fleet, *no_army) for seat in unready),
        ("start",): state.platforms or state.units,
    }
    return {key for keys, is_wanted in wanted.items() if is_wanted for key in keys}


def _preset_fleet_choices(state: State) -> dict[str, Button]:
    has_harbour = any(defends_harbour(state, side) for side in SIDES)
    return {
        f"{name} fleet": Button(
            capitalise(name), PresetFleet(fleet=name), "game", menu=PICK_A_FLEET, about=fleet.about
        )
        for name, fleet in PRESETS.fleets.items()
        if has_harbour or not fleet.for_harbour
    }


def next_steps(game: Game, player: Player, in_full: bool = False) -> list[Button]:
    """Return the next-step buttons for a message that anyone may see.

    `in_full` is for the message that opens a turn.
    """
    state = game.state
    if state.result:
        return _game_over_buttons(game)
    if is_setting_up(state):
        return set_up_buttons(state, player)
    if not (
        in_full or state.turn or state.weather or state.sections or state.units or state.platforms
    ):
        return []
    if state.decision:
        return [*decision_buttons(state), replace(CATCH_UP, primary=True, starts_row=True)]
    if not (state.is_open or state.players_to_move()):
        return [Button(f"Join {state.active}", TakeSeat(state.active), "game", primary=True)]
    done = {seat.player.id for seat in state.seats if seat.done}
    fleet = [
        ShipChoices(state, ship) for ship in state.in_play(state.active) if ship.owner not in done
    ]
    # On the players' own map the bot cannot see which units have yet to move.
    own_map = in_full and state.turn and not state.has_land_map
    has_units = own_map and any(unit.side == state.active for unit in units_on_land(state))
    steps = turn_steps(state, fleet, PLAY_MY_TURN if has_units else None)
    return [*(_turn_start_buttons(state, fleet) if in_full else ()), *steps]


def own_next_step(game: Game, actor: Actor) -> Button | None:
    """Return the primary button for a reply that only this player sees."""
    state = game.state
    if any(may_answer(actor, request) for request in state.requests):
        return Button("See the request", Status(), primary=True)
    if must_decide(actor):
        return Button(
            f"See the {'spell' if state.waiting_cast else 'charge'}", Status(), primary=True
        )
    if is_setting_up(state):
        return set_up_buttons(actor.state, actor.player, private=True)[-1]
    if state.result or is_awaited(actor):
        return next(reversed(next_steps(game, actor.player)), None)
    return replace(CATCH_UP, primary=True)


def turn_steps(
    state: State, fleet: Sequence[ShipChoices], work: Button | None = None, troops: bool = True
) -> list[Button]:
    """Return buttons for the rolls that are due, for any orders left, and to end the turn.

    `work` is the button that leads to the orders left. By default there is one if the fleet, or
    with `troops` the army, still has something to do.
    """
    if work is None and any(map(has_useful_order, fleet)):
        work = PLAY_MY_TURN if state.turn else Button("Pick a shot", ListShots())
    if work is None and troops and state.turn:
        phases = side_open_phases(state)
        magic = MagicChoices(state, state.active, "magic" in phases)
        if army_can_act(state, phases) or (magic.spells and magic.plan):
            work = PLAY_MY_TURN
    label = "Done (end turn)" if len(state.players(state.active)) > 1 else "End turn"
    # With work left on the map, End turn is red: nothing else warns of a move not made.
    early = bool(work and state.turn and state.mapped and (state.platforms or placed_units(state)))
    end, rolls = Button(label, EndTurn(), "turn", danger=early), list(_due_roll_buttons(state))
    finish = [Button("Finish the battle", End(), "turn")] if is_free_sea_fight_over(state) else []
    primary = [*rolls, *finish, work or end][0]
    buttons = [*rolls, *_own_map_report_buttons(state), end, *([work] if work else []), *finish]
    # On a row of its own, the primary button keeps its place from one press to the next.
    last = replace(primary, primary=True, starts_row=bool(work))
    return [*(button for button in buttons if button is not primary), last]


def due_roll_lines(state: State) -> Iterator[str]:
    """Yield a line for each roll or fight that is still due this turn."""
    for unit, order in rolls_due(state):
        roll = "a rally test" if isinstance(order, Rally) else "a fire's hits"
        yield f"• {bold('Due:')} {roll} for {unit.name}."
    if fights := [f"{unit.name} against {enemy.name}" for unit, enemy, _ in fights_to_roll(state)]:
        yield f"• {bold('To fight:')} {join_words(fights, most=5)}."
    if is_lightning_due(state):
        yield f"• {bold('Due:')} lightning, for any {state.active} unit that is high up."


def answer_buttons(request: int) -> list[Button]:
    """Return Refuse and Allow buttons for a request for consent."""
    return [
        Button("Refuse", Answer(False, request), "game"),
        Button("Allow", Answer(True, request), "game", primary=True),
    ]


def decision_buttons(state: State) -> list[Button]:
    """Return the answers to the question that waits. None is blue, as that could tell a secret."""
    answers = enumerate(answers_to_decision(state))
    return [Button(_answer_label(state, one), one, "game", starts_row=not n) for n, one in answers]


def _answer_label(state: State, answer: React | Dispel) -> str:
    if isinstance(answer, React):
        return capitalise(answer.reaction)
    if answer.dice and state.waiting_cast:
        chance = chance_with_dice(state, state.waiting_cast, answer.dice)
        return f"{count(answer.dice, 'die', 'dice')} ({percent(chance)})"
    return "Read a scroll" if answer.scroll else "Let it through"


def roll_button(unit: Unit, order: FireHits | Rally) -> Button:
    """Return a button that rolls a unit's rally test or fire hits."""
    verb = "Rally" if isinstance(order, Rally) else "Fire hits on"
    return Button(f"{verb} {unit.name}", order, "turn")


def fight_button(unit: Unit, enemy: Unit, order: UnitFight) -> Button:
    return Button(f"Fight: {unit.name} v {enemy.name}", order, "turn")


def _due_roll_buttons(state: State) -> Iterator[Button]:
    return (roll_button(*due) for due in rolls_due(state)[:MOST_OWED_BUTTONS])


def _own_map_report_buttons(state: State) -> Iterator[Button]:
    """Yield buttons that report what only the players' own map shows. None is ever primary."""
    for units in range(1, LIGHTNING_BUTTONS + 1) if is_lightning_due(state) else ():
        order = RollLightning(units, whole_turn=True)
        yield Button(f"Lightning: {count(units, 'unit')}", order, "turn")
    carried = [ship for ship in state.afloat() if ship.this_turn.carried]
    for ship in carried:
        for landfall in ShipChoices(state, ship).landfalls:
            what = "hit the shore" if landfall.where == "shore" else "left the table"
            menu = "Where a ship ended up…" if len(carried) > 2 else ""
            yield Button(f"{ship.tag} {what}", landfall, "turn", danger=True, menu=menu)


def _turn_start_buttons(state: State, fleet: Sequence[ShipChoices]) -> Iterator[Button]:
    """Yield the extra buttons for a turn's first message: ships to move, shots and the map."""
    movers = [choices.mover for choices in fleet if choices.mover and state.mapped]
    menu = "Start with a ship…" if len(movers) > MOST_MOVE_BUTTONS else ""
    for ship in movers:
        first = ship is movers[0]
        yield Button(f"Move {ship.label}", Panel(ship.id), "turn", menu=menu, starts_row=first)
    if fleet and state.in_play(enemy_of(state.active)):
        yield Button("Shots", ListShots(), starts_row=bool(movers))
    if state.can_be_drawn:
        yield Button("Map", ShowMap(in_words=False))
    if is_weather_missed(state):
        yield Button("Roll the weather", ShowWeather(), "game")


def is_weather_missed(state: State) -> bool:
    """Return whether a game that had a set-up began without weather, and may still roll it."""
    return bool((state.scenario or state.seats) and state.round == 1 and not state.weather)


def _game_over_buttons(game: Game) -> list[Button]:
    """Return the buttons of a finished game. In a campaign the blue one opens the next battle."""
    state, onward = game.state, Button("Next battle", NextBattle(), "game")
    replay = [Button("Replay", Replay(game.number))] if state.can_be_drawn and state.turn else []
    records = [
        Button("Export", Export(game.number)),
        *replay,
        Button("Report", Report(game.number)),
    ]
    if state.campaign:
        *others, last = (*records, another_game_button(state), onward)
    else:
        *others, last = (another_game_button(state), *[onward] * was_fought(state), *records)
    return [*others, replace(last, primary=True)]


def another_game_button(state: State) -> Button:
    """Return Rematch for a game that had a scenario, or else New game."""
    if state.scenario:
        return Button("Rematch", Rematch(), "game")
    return Button("New game", OpenGame())
