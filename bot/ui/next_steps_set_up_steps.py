"""The buttons that take a game through its set-up."""

from collections.abc import Iterator

from bot.features.game.checklist import could_use_club, has_armies
from bot.ui.queries.club import ListSaved
from bot.ui.queries.general import (
    AskProfiles,
    ListOptions,
    PasteArmy,
    PasteFleet,
    ShowArmies,
    ShowFleets,
    ShowWeather,
    Status,
    TakeSeat,
)
from bot.ui.queries.panel import Deployment
from bot.ui.reply import Button
from rules.armies.presets import PresetArmy
from rules.core.pieces import SIDES
from rules.core.players import COMPUTER, Player
from rules.core.state import State
from rules.core.words import capital
from rules.land.army import units_of
from rules.record import replace
from rules.sea.fleets.limits import bought
from rules.sea.fleets.presets import PRESETS, PresetFleet, defends_harbour
from rules.table.new_game_levels import LEVELS, SetLevel, has_levels
from rules.table.random_terrain import RandomTerrain, replaceable, why_not_random
from rules.table.seats import Ready
from rules.table.set_up import Need, is_complete, next_need
from rules.table.switches_rule_sets import ChooseRules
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
    if state.is_land_game and (in_full or not has_armies(state)):
        yield from (PASTE_ARMY, PRESET_ARMY, SAVED_ARMY)
    if in_full and units:
        yield Button("Armies", ShowArmies(), "game")
    if state.has_field and units:
        yield Button("Deployment", Deployment(), "game")
    if any(unit.guessed for unit in units):
        yield PROFILES


def _terrain_buttons(state: State, in_full: bool) -> dict[str, Button]:
    """One tap must not sweep away what the players have laid by hand."""
    wanted = not replaceable(state) or (in_full and state.theme)
    offered = state.is_land_game and wanted and not why_not_random(state)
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
    if state.is_sea_game and (in_full or not is_complete(state)):
        buttons |= _named_fleets(state) | {"saved": SAVED_FLEET}
        buttons["fleet"] = PRESET_FLEET
        buttons["paste"] = PASTE_FLEET
    if in_full and state.platforms:
        buttons["fleets"] = Button("Fleets", ShowFleets(), "game")
    buttons |= {
        "army" if button is PRESET_ARMY else button.label: button
        for button in _army_buttons(state, in_full)
    }
    if in_full or (private and state.is_sea_game):
        buttons |= {button.label: button for button in _rules_buttons(state)}
    buttons["ready"] = Button("Ready", Ready(), "game")
    if state.is_open and (state.platforms or not state.is_sea_game):
        buttons["start"] = Button("Start without seats", EndTurn(), "turn")
    if private and not (state.is_open or next_need(state, player)):
        return [*buttons.values(), Button("Catch up", Status(), primary=True)]
    needs = (next_need(state, each) for each in (player, *state.people(), NEWCOMER))
    blue: str = next(filter(None, needs), "ready")
    unopposed = state.has_field and not (state.points or has_armies(state))
    if state.is_open and (state.platforms or state.units) and blue != "terrain" and not unopposed:
        blue = "start" if not state.is_sea_game or all(bought(state, s) for s in SIDES) else "fleet"
        blue = "army" if state.is_land_game and state.points and not has_armies(state) else blue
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
