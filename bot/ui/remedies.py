"""Turns a refusal's `Remedy` into advice that names a command, and into a button."""

from bot.ui.queries.general import (
    FireStatus,
    ListOptions,
    ListShots,
    ListTerrain,
    ListUnits,
    NewBattle,
    OpenGame,
    ShowFleets,
    ShowMap,
    ShowWeather,
    TakeSeat,
)
from bot.ui.reply import Button
from rules.armies.presets import PresetArmy
from rules.core.refusal import Refusal, Remedy
from rules.record import Record
from rules.sea.boarding import Board
from rules.sea.fleeing_and_drifting import RunForEdge
from rules.sea.fleets.presets import PresetFleet
from rules.weather.rolling import RollWeather

ADVICE = {
    Remedy.ADD_SHIP: "`/ship add` adds one ship.",
    Remedy.ADD_SQUAD: "Troops go aboard with `/unit add`, or in a list like `squad 4 Marines`.",
    Remedy.ADD_TERRAIN: "If it is new, add it with `/terrain add`.",
    Remedy.ADD_UNIT: "Add one with `/unit add`.",
    Remedy.AGREE_WEATHER: "Its referee can still roll, or both can agree to `/weather set`.",
    Remedy.BOARD: "`/ship board` sends squads across.",
    Remedy.CORRECT_SHIP: "`/ship set` corrects a ship.",
    Remedy.CORRECT_UNIT: "`/unit set` corrects that if it is wrong.",
    Remedy.CHOOSE_SPELLS: "`/magic spells` gives a wizard his spells.",
    Remedy.DEFINE_RULE: "`/rule define` adds a rule of your own.",
    Remedy.DEFINE_WEAPON: "`/unit weapon` gives a new weapon its own figures.",
    Remedy.DEPLOY_BATTERY: "Move one with `/ship deploy` to free its place.",
    Remedy.DEPLOY_UNIT: "`/unit move` moves it, and `/unit deploy` corrects its place.",
    Remedy.EMPTY_UNIT: "`/unit set` with `models:0` takes it out of the game.",
    Remedy.GAME_OVER: "`/game report` tells it, and `/game new` starts another.",
    Remedy.GET_FLEET: "`/fleet preset` gives one; `/ship add` and `/ship remove` change it.",
    Remedy.IMPORT_ARMY: "If it is an army, `/army import` reads it.",
    Remedy.IMPORT_FLEET: "`/fleet import` reads it.",
    Remedy.JOIN: "`/game join` takes a seat.",
    Remedy.LEAVE: "`/game leave` gives that up.",
    Remedy.MORE_LIGHTNING: "`/weather lightning` adds more.",
    Remedy.MOVE_SHIP: "Use `/ship move`, or `/ship set` with `at` to correct.",
    Remedy.MOVE_TERRAIN: "`/terrain set` with `at` puts a piece in a new place.",
    Remedy.NEW_BATTLE: "New battle clears the table and rolls again, and keeps this game's log. "
    "To change only the weather, use `/weather set`.",
    Remedy.NEW_FIELD: "`/game new land` with `map:true` starts one that has.",
    Remedy.NEW_HARBOUR: "`/game new harbour` starts such a game.",
    Remedy.NEW_SEA_GAME: "`/game new sea` starts a game on the bot's map.",
    Remedy.NEXT_TURN: "Try again after `/turn next`.",
    Remedy.PLACE_UNIT: "`/unit deploy` puts it there.",
    Remedy.RALLY: "`/weather rally` or `/unit set` stops that.",
    Remedy.READY: "It does once every player has used `/game ready`.",
    Remedy.SEE_FIRES: "`/fire status` shows every fire.",
    Remedy.SEE_FLEET: "`/fleet show` gives each ship's points.",
    Remedy.SEE_MAP: "`/map` shows what is clear.",
    Remedy.SEE_SHIP: "`/ship show` lists them.",
    Remedy.SEE_SHOTS: "A bare `/ship fire-broadside` lists the shots that can be fired.",
    Remedy.SEE_STATUS: "`/game status` shows where things stand.",
    Remedy.SEE_SWITCHES: "`/game option` lists every switch.",
    Remedy.SEE_TERRAIN: "`/terrain list` shows what is.",
    Remedy.SEE_UNITS: "`/unit list` shows what each has.",
    Remedy.SEE_WEATHER: "`/weather show` gives its effects; `/weather set` changes it in public.",
    Remedy.UNSEAL_LISTS: "`/game option sealed-lists off` asks the other side to allow changes.",
    Remedy.SETTLE_FIXTURE: "`/game end` concedes it, and `/league award` settles a stalled one.",
    Remedy.STOOD_IN_FIRE: "If it stood there before the fire did, roll its `/fire hits`.",
    Remedy.SHOOT_TERRAIN: "A flaming gun can set it alight, with `/ship fire-broadside`.",
}


def with_advice(refusal: Refusal) -> str:
    """Return a refusal's message, followed by the advice for its remedy."""
    return f"{refusal} {ADVICE[refusal.remedy]}" if refusal.remedy else str(refusal)


BUTTONS = {
    Remedy.JOIN: Button("Join", TakeSeat(), "game"),
    Remedy.NEW_SEA_GAME: Button("New game", OpenGame()),
    Remedy.SEE_FIRES: Button("Fires", FireStatus()),
    Remedy.SEE_FLEET: Button("Fleets", ShowFleets()),
    Remedy.SEE_MAP: Button("Map", ShowMap()),
    Remedy.SEE_SHOTS: Button("Shots", ListShots()),
    Remedy.SEE_SWITCHES: Button("Rules", ListOptions()),
    Remedy.SEE_TERRAIN: Button("Terrain", ListTerrain()),
    Remedy.SEE_UNITS: Button("Units", ListUnits()),
    Remedy.SEE_WEATHER: Button("Weather", ShowWeather()),
}


def refusal_buttons(refusal: Refusal) -> list[Button]:
    """Return buttons for the orders that a refusal offers, or else for its remedy.

    An offer is the primary button if it is the only one and is not drastic.
    """
    if not refusal.offers:
        return [BUTTONS[refusal.remedy]] if refusal.remedy in BUTTONS else []
    buttons, sole = [], len(refusal.offers) == 1
    for label, order in refusal.offers.items():
        drastic = _is_drastic(order)
        starts_battle = refusal.remedy is Remedy.NEW_BATTLE
        request = NewBattle(order) if starts_battle and isinstance(order, RollWeather) else order
        buttons.append(Button(label, request, "turn", primary=sole and not drastic, danger=drastic))
    return buttons


def _is_drastic(order: Record) -> bool:
    replacing = isinstance(order, PresetArmy | PresetFleet) and order.replacing
    return replacing or isinstance(order, RunForEdge | Board)
