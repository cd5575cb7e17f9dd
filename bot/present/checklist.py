"""A game's set-up: what is done, what is not, and the buttons that do it."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from bot.present.narration.armies import totals
from bot.present.narration.conditions import in_brief
from bot.present.narration.game import waiting_for
from bot.present.narration.ships import count_hulls
from bot.protocol.club_queries import ListSaved
from bot.protocol.markup import bold, small
from bot.protocol.panel_queries import Deployment
from bot.protocol.queries import (
    AskProfiles,
    ListOptions,
    OpenGame,
    PasteArmy,
    PasteFleet,
    ShowArmies,
    ShowFleets,
    ShowWeather,
    Status,
    TakeSeat,
)
from bot.protocol.reply import Button
from rules import EndTurn, Player, State
from rules.armies.army import army_of, army_points, units_of
from rules.armies.presets import PresetArmy
from rules.base.words import capital, count, number, series
from rules.field.drawing_up import unplaced
from rules.game.battlefield import RandomTerrain, replaceable, why_not_random
from rules.game.levels import LEVELS, SetLevel, has_levels
from rules.game.rule_sets import RULE_SETS, ChooseRules, HouseRules, rules_in_force
from rules.game.seats import Ready, not_ready
from rules.game.set_up import Need, is_complete, next_need, without_fleets
from rules.model.battlefields import BATTLEFIELDS
from rules.model.pieces import SIDES, Side
from rules.model.players import COMPUTER
from rules.naval.fleet.fleets import bought
from rules.naval.fleet.presets import PRESETS, PresetFleet, defends_harbour
from rules.naval.ships.prices import ship_points

NEWCOMER = Player("", "")
ALLY = "Join as an ally…"
DONE, TO_DO = "✅", "⬜"
PRESET = Button("Preset fleet", PresetFleet(), "game")
PRESET_ARMY = Button("Preset army", PresetArmy(), "game")
PASTE_ARMY = Button("Paste an army", PasteArmy(), "game")
SAVED_ARMY = Button("Saved army", ListSaved("army"), "game")
PICK_A_FLEET = "Pick a fleet…"
SAVED_FLEET = Button(
    "Saved fleet", ListSaved("fleet"), "game", menu=PICK_A_FLEET, about="One of your own"
)
PROFILES = Button("Profiles", AskProfiles(), "game")
CLUB_RULES = Button("Use club rules", ChooseRules("club"), "game")
QUICK_BATTLE = Button(
    "Battle the computer",
    OpenGame("sea", PRESETS.ready_made, opponent="computer", at_once=True, rules="club"),
    primary=True,
)
QUICK_LAND_BATTLE = Button(
    "Fight on land",
    OpenGame("land", BATTLEFIELDS.points, True, BATTLEFIELDS.rounds, "computer", at_once=True),
)


def checklist_lines(state: State, weather_roll: Iterable[str] = ()) -> Iterator[str]:
    seats = (f"{side} {series(p.name for p in state.players(side)) or 'is free'}" for side in SIDES)
    yield _item(all(map(state.players, SIDES)), "Seats", ", ".join(seats))
    if weather := state.weather:
        yield _item(
            True,
            "Weather",
            f"{weather.condition} ({in_brief(weather.condition, state.has_covered_guns)})",
        )
        yield from weather_roll
    else:
        yield _item(False, "Weather", "not rolled")
    if state.is_land_game:
        yield _item(bool(state.sections) or not state.mapped, "Battlefield", _battlefield(state))
    if state.is_sea_game or state.platforms:
        complete = all(bought(state, side) for side in SIDES) and not without_fleets(state)
        yield _item(complete, "Fleets", "; ".join(_fleet(state, side) for side in SIDES))
    if state.is_land_game or any(units_of(state, side) for side in SIDES):
        yield _item(_has_armies(state), "Armies", "; ".join(_army(state, side) for side in SIDES))
    yield _item(True, "Rules", rules_in_words(state))
    if _could_use_club(state):
        yield small("We recommend our club rules at sea. Choose before buying: they change prices.")
    ready = series(seat.player.name for seat in state.seats if seat.ready) or "nobody yet"
    yield _item(bool(state.turn), "Ready", "everyone" if state.turn else ready)


def own_checklist_lines(state: State, player: Player) -> Iterator[str]:
    yield from checklist_lines(state)
    seat = state.seat_of(player)
    if seat and not (seat.ready or next_need(state, player)):
        yield "You have done your part for now. You will be pinged when the other side is ready."
    else:
        yield waiting_for(*not_ready(state))


def rules_in_words(state: State) -> str:
    level = f". The computer's level is {state.level}" if has_levels(state) else ""
    return rule_changes(state) + level


def rule_changes(state: State) -> str:
    name, departures = rules_in_force(state)
    switches = [f"{switch} {value}" for switch, value in departures.items()]
    others = series((*switches, *(f"our own {gun}" for gun in state.own_machines)), most=5)
    words = RULE_SETS[name] + (" (ours)" if name == "club" else "")
    return words + (f", with {others}" if others else "")


def house_in_words(house: HouseRules) -> str:
    switches = (f"{name} {value}" for name, value in house.switches.items())
    guns = (f"our own {gun}" for gun in house.machines)
    return f"house rules ({series((*switches, *guns), most=8)})"


def _could_use_club(state: State) -> bool:
    return (
        state.is_sea_game
        and not (state.turn or state.league)
        and rules_in_force(state)[0] != "club"
    )


def _rules_buttons(state: State) -> Iterator[Button]:
    yield Button("Rules", ListOptions(), "game")
    if _could_use_club(state):
        yield CLUB_RULES
    for level in LEVELS if has_levels(state) else ():
        if level != state.level:
            menu = f"The computer's level: {state.level}"
            yield Button(capital(level), SetLevel(level), "game", menu=menu)


def _item(done: bool, what: str, how: str) -> str:
    return f"{DONE if done else TO_DO} {bold(f'{what}:')} {how}"


def _battlefield(state: State) -> str:
    if not (pieces := {section.piece for section in state.sections.values()}):
        return "no terrain yet" if state.mapped else "on your own map"
    return ", ".join(filter(None, (state.theme, f"{count(len(pieces), 'piece')} of terrain")))


def _fleet(state: State, side: Side) -> str:
    fleet = bought(state, side)
    if not fleet:
        return f"{side} none"
    hulls = count_hulls(piece.rating for piece in fleet)
    return f"{side} {hulls} ({number(sum(ship_points(state, each) for each in fleet))} points)"


def _army(state: State, side: Side) -> str:
    if not (units := units_of(state, side)):
        return f"{side} none"
    guessed = sum(unit.guessed for unit in units)
    doubt = f" ({count(guessed, 'profile')} guessed)" if guessed else ""
    waiting = len(unplaced(state, units)) if state.has_field else 0
    off = f" ({waiting} not on the map)" if waiting else ""
    return f"{side} {totals(len(units), army_points(units))}{doubt}{off}"


def _has_armies(state: State) -> bool:
    seated = (army_of(state, seat.side, seat.player.id) for seat in state.seats)
    return all(units_of(state, side) for side in SIDES) and all(seated)


def _army_buttons(state: State, in_full: bool) -> Iterator[Button]:
    units = [unit for side in SIDES for unit in units_of(state, side)]
    if state.is_land_game and (in_full or not _has_armies(state)):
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
        buttons["fleet"] = PRESET
        buttons["paste"] = Button("Paste a fleet", PasteFleet(), "game")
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
    if state.is_open and (state.platforms or state.units) and blue != "terrain":
        blue = "start" if not state.is_sea_game or all(bought(state, s) for s in SIDES) else "fleet"
        blue = "army" if state.is_land_game and state.points and not _has_armies(state) else blue
    elif blue == "seat":
        blue = vacant = next(side for side in SIDES if not state.players(side))
        buttons[blue] = Button(f"Join {vacant}", TakeSeat(vacant, newcomer=True), "game")
    last = buttons.pop(blue, PRESET)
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
