"""The buttons that take a game on from where it stands. The last of them is the blue one."""

from collections.abc import Iterator, Sequence

from bot.records import Game
from bot.ui.markup import bold
from bot.ui.queries.club import ListSaved
from bot.ui.queries.general import (
    Answer,
    AskProfiles,
    End,
    Export,
    ListOptions,
    ListShots,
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
from bot.ui.queries.panel import Deployment, Panel, UnitPanel
from bot.ui.reply import Button
from rules.ai.sea.advice import has_work
from rules.armies.presets import PresetArmy
from rules.board.unit_positions import placed_units
from rules.combat.fire_hits import FireHits
from rules.combat.leadership import Rally
from rules.combat.lightning import RollLightning, is_lightning_due
from rules.core.permissions import Actor
from rules.core.pieces import SIDES, enemy_of
from rules.core.players import COMPUTER, Player
from rules.core.state import State
from rules.core.units import Unit
from rules.core.words import capital, count, series
from rules.land.army import army_of, units_of
from rules.land.close_combat import UnitFight
from rules.land.unit_choices import army_has_work, fights_to_roll
from rules.record import replace
from rules.sea.fleets.limits import bought
from rules.sea.fleets.presets import PRESETS, PresetFleet, defends_harbour
from rules.table.consent import may_answer
from rules.table.ending import is_played_out
from rules.table.legal_orders import Choices, is_awaited, owed
from rules.table.new_game import LEVELS, SetLevel, has_levels
from rules.table.random_terrain import RandomTerrain, replaceable, why_not_random
from rules.table.seats import Ready
from rules.table.set_up import Need, is_complete, is_setting_up, next_need
from rules.table.switches import ChooseRules, rules_in_force
from rules.table.turns import EndTurn

NEWCOMER = Player("", "")
ALLY = "Join as an ally…"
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
MOST_MOVE_BUTTONS = 5
MOST_OWED_BUTTONS = 10
LIGHTNING_BUTTONS = 3
PLAY = Button("Play my turn", Panel(), "game")
FIGHTS = Button("On to the fights", UnitPanel(page="fights"), "turn")
CATCH_UP = Button("Catch up", Status())


def could_use_club(state: State) -> bool:
    return (
        state.kind == "sea"
        and not (state.turn or state.league)
        and rules_in_force(state)[0] != "club"
    )


def has_armies(state: State) -> bool:
    seated = (army_of(state, seat.side, seat.player.id) for seat in state.seats)
    return all(units_of(state, side) for side in SIDES) and all(seated)


def _rules_buttons(state: State) -> Iterator[Button]:
    yield Button("Rules", ListOptions(), "game")
    if could_use_club(state):
        yield CLUB_RULES
    for level in LEVELS if has_levels(state) else ():
        if level != state.level:
            menu = f"The computer's level: {state.level}"
            yield Button(capital(level), SetLevel(level), "game", menu=menu)


def _army_buttons(state: State, in_full: bool) -> Iterator[Button]:
    units = [unit for side in SIDES for unit in units_of(state, side)]
    if state.kind == "land" and (in_full or not has_armies(state)):
        yield from (PASTE_ARMY, PRESET_ARMY, SAVED_ARMY)
    if in_full and units:
        yield Button("Armies", ShowArmies(), "game")
    if state.has_land_map and units:
        yield Button("Deployment", Deployment(), "game")
    if any(unit.guessed for unit in units):
        yield PROFILES


def _terrain_buttons(state: State, in_full: bool) -> dict[str, Button]:
    """One tap must not sweep away what the players have laid by hand."""
    wanted = not replaceable(state) or (in_full and state.theme)
    offered = state.kind == "land" and wanted and not why_not_random(state)
    return {"terrain": Button("Random terrain", RandomTerrain(), "game")} if offered else {}


def set_up_buttons(
    state: State, player: Player, in_full: bool = False, private: bool = False
) -> list[Button]:
    """Those that are still of use, ending in this player's next step, or else someone else's."""
    buttons: dict[Need | str, Button] = {
        side: Button(
            f"Join {side}", TakeSeat(side), "game", menu=ALLY if state.players(side) else ""
        )
        for side in SIDES
        if not state.players(side)
        or (in_full and COMPUTER not in state.players(side) and not state.league)
    }
    buttons |= _terrain_buttons(state, in_full)
    if not state.weather:
        buttons["weather"] = Button("Roll the weather", ShowWeather(), "game")
    if state.kind == "sea" and (in_full or not is_complete(state)):
        buttons |= _named_fleets(state) | {"saved": SAVED_FLEET}
        buttons["fleet"] = PRESET_FLEET
        buttons["paste"] = PASTE_FLEET
    if in_full and state.platforms:
        buttons["fleets"] = Button("Fleets", ShowFleets(), "game")
    buttons |= {
        "army" if button is PRESET_ARMY else button.label: button
        for button in _army_buttons(state, in_full)
    }
    if in_full or (private and state.kind == "sea"):
        buttons |= {button.label: button for button in _rules_buttons(state)}
    buttons["ready"] = Button("Ready", Ready(), "game")
    if state.is_open and (state.platforms or state.kind != "sea"):
        buttons["start"] = Button("Start without seats", EndTurn(), "turn")
    if private and not (state.is_open or next_need(state, player)):
        return [*buttons.values(), Button("Catch up", Status(), primary=True)]
    needs = (next_need(state, each) for each in (player, *state.people(), NEWCOMER))
    blue: str = next(filter(None, needs), "ready")
    unopposed = state.has_land_map and not (state.points or has_armies(state))
    if state.is_open and (state.platforms or state.units) and blue != "terrain" and not unopposed:
        blue = "start" if state.kind != "sea" or all(bought(state, s) for s in SIDES) else "fleet"
        blue = "army" if state.kind == "land" and state.points and not has_armies(state) else blue
    elif blue == "seat":
        blue = vacant = next(side for side in SIDES if not state.players(side))
        buttons[blue] = Button(f"Join {vacant}", TakeSeat(vacant, newcomer=True), "game")
    last = buttons.pop(blue, PRESET_FLEET)
    return [*buttons.values(), replace(last, primary=True)]


def _named_fleets(state: State) -> dict[str, Button]:
    has_harbour = any(defends_harbour(state, side) for side in SIDES)
    return {
        f"{name} fleet": Button(
            capital(name), PresetFleet(fleet=name), "game", menu=PICK_A_FLEET, about=fleet.about
        )
        for name, fleet in PRESETS.fleets.items()
        if has_harbour or not fleet.for_harbour
    }


def next_steps(game: Game, player: Player, in_full: bool = False) -> list[Button]:
    """For a message that anyone may see. `in_full` is for the one that opens a set-up or a turn."""
    state = game.state
    if state.result:
        return _after_the_end(game)
    if is_setting_up(state):
        return set_up_buttons(state, player, in_full)
    if not (
        in_full or state.turn or state.weather or state.sections or state.units or state.platforms
    ):
        return []
    if not (state.is_open or state.awaited()):
        return [Button(f"Join {state.active}", TakeSeat(state.active), "game", primary=True)]
    done = {seat.player.id for seat in state.seats if seat.done}
    fleet = [Choices(state, each) for each in state.in_play(state.active) if each.owner not in done]
    return [*(_ways_in(state, fleet) if in_full else ()), *turn_steps(state, fleet)]


def own_next_step(game: Game, actor: Actor) -> Button | None:
    """The blue button for a reply that only this player sees."""
    state = game.state
    if any(may_answer(actor, request) for request in state.requests):
        return Button("See the request", Status(), primary=True)
    if is_setting_up(state):
        return set_up_buttons(state, actor.player, private=True)[-1]
    if state.result or is_awaited(actor):
        return next(reversed(next_steps(game, actor.player)), None)
    return replace(CATCH_UP, primary=True)


def turn_steps(
    state: State, fleet: Sequence[Choices], work: Button | None = None, troops: bool = True
) -> list[Button]:
    """What is owed, the end of the turn, and `work` or the way to any that is left.

    That may be the fleet's, or with `troops` the army's.
    """
    if work is None and any(map(has_work, fleet)):
        work = PLAY if state.turn else Button("Pick a shot", ListShots())
    if work is None and troops and state.turn and army_has_work(state):
        work = PLAY
    label = "Done (end turn)" if len(state.players(state.active)) > 1 else "End turn"
    # With work left on the map, End turn is red: nothing else warns of a move not made.
    early = bool(work and state.turn and state.mapped and (state.platforms or placed_units(state)))
    end, rolls = Button(label, EndTurn(), "turn", danger=early), list(_owed_rolls(state))
    finish = [Button("Finish the battle", End(), "turn")] if is_played_out(state) else []
    blue = next(iter([*rolls, *finish, *([work] if work else []), end]))
    buttons = [*rolls, *_reports(state), end, *([work] if work else []), *finish]
    # Alone in its row, it stays under the thumb from one press to the next.
    last = replace(blue, primary=True, starts_row=bool(work))
    return [*(each for each in buttons if each is not blue), last]


def owed_lines(state: State) -> Iterator[str]:
    for unit, order in owed(state):
        roll = "a rally test" if isinstance(order, Rally) else "a fire's hits"
        yield f"• {bold('Due:')} {roll} for {unit.name}."
    if fights := [f"{unit.name} against {enemy.name}" for unit, enemy, _ in fights_to_roll(state)]:
        yield f"• {bold('To fight:')} {series(fights, most=5)}."
    if is_lightning_due(state):
        yield f"• {bold('Due:')} lightning, for any {state.active} unit that is high up."


def answer_buttons(request: int) -> list[Button]:
    return [
        Button("Refuse", Answer(False, request), "game"),
        Button("Allow", Answer(True, request), "game", primary=True),
    ]


def roll_button(unit: Unit, order: FireHits | Rally) -> Button:
    verb = "Rally" if isinstance(order, Rally) else "Fire hits on"
    return Button(f"{verb} {unit.name}", order, "turn")


def fight_button(unit: Unit, enemy: Unit, order: UnitFight) -> Button:
    return Button(f"Fight: {unit.name} v {enemy.name}", order, "turn")


def _owed_rolls(state: State) -> Iterator[Button]:
    return (roll_button(*each) for each in owed(state)[:MOST_OWED_BUTTONS])


def _reports(state: State) -> Iterator[Button]:
    """What only the players can know from their own map, and so is never the blue button."""
    for units in range(1, LIGHTNING_BUTTONS + 1) if is_lightning_due(state) else ():
        order = RollLightning(units, whole_turn=True)
        yield Button(f"Lightning: {count(units, 'unit')}", order, "turn")
    carried = [ship for ship in state.afloat() if ship.this_turn.carried]
    for ship in carried:
        for landfall in Choices(state, ship).landfalls:
            what = "hit the shore" if landfall.where == "shore" else "left the table"
            menu = "Where a ship ended up…" if len(carried) > 2 else ""
            yield Button(f"{ship.tag} {what}", landfall, "turn", danger=True, menu=menu)


def _ways_in(state: State, fleet: Sequence[Choices]) -> Iterator[Button]:
    movers = [each.mover for each in fleet if each.mover and state.mapped]
    menu = "Start with a ship…" if len(movers) > MOST_MOVE_BUTTONS else ""
    for ship in movers:
        first = ship is movers[0]
        yield Button(f"Move {ship.label}", Panel(ship.id), "turn", menu=menu, starts_row=first)
    if fleet and state.in_play(enemy_of(state.active)):
        yield Button("Shots", ListShots(), starts_row=bool(movers))
    if state.can_be_drawn:
        yield Button("Map", ShowMap())
    if is_weather_missed(state):
        yield Button("Roll the weather", ShowWeather(), "game")


def is_weather_missed(state: State) -> bool:
    """Whether a game that had a set-up has begun without weather, and may still roll it."""
    return bool((state.scenario or state.seats) and state.round == 1 and not state.weather)


def _after_the_end(game: Game) -> list[Button]:
    report = Button("Report", Report(game.number), primary=True)
    fought = game.state.can_be_drawn and game.state.turn
    replay = [Button("Replay", Replay(game.number))] if fought else []
    return [another_game(game.state), Button("Export", Export(game.number)), *replay, report]


def another_game(state: State) -> Button:
    if state.scenario:
        return Button("Rematch", Rematch(), "game")
    return Button("New game", OpenGame())
