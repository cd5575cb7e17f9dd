"""What a refusal's remedy is, in commands."""

from rules import Refusal
from rules.base.refusal import Remedy

ADVICE = {
    Remedy.ADD_SHIP: "`/ship add` adds one ship.",
    Remedy.ADD_SQUAD: "Troops go aboard with `/unit add`, or in a list like `squad 4 Marines`.",
    Remedy.ADD_TERRAIN: "If it is new, add it with `/terrain add`.",
    Remedy.ADD_UNIT: "Add one with `/unit add`.",
    Remedy.AGREE_WEATHER: "Its referee can still roll, or both can agree to `/weather set`.",
    Remedy.CORRECT_SHIP: "`/ship set` corrects a ship.",
    Remedy.CORRECT_UNIT: "`/unit set` corrects that if it is wrong.",
    Remedy.DEPLOY_BATTERY: "Move one with `/ship deploy` to free its place.",
    Remedy.EMPTY_UNIT: "`/unit set` with `models:0` takes it out of the game.",
    Remedy.GAME_OVER: "`/game report` tells it, and `/game new` starts another.",
    Remedy.GET_FLEET: "`/fleet preset` gives one; `/ship add` and `/ship remove` change it.",
    Remedy.JOIN: "`/game join` takes a seat.",
    Remedy.LEAVE: "`/game leave` gives that up.",
    Remedy.MORE_LIGHTNING: "`/weather lightning` adds more.",
    Remedy.MOVE_SHIP: "Use `/ship move`, or `/ship set` with `at` to correct.",
    Remedy.MOVE_TERRAIN: "`/terrain set` with `at` puts a piece in a new place.",
    Remedy.NEW_HARBOUR: "`/game new harbour` starts such a game.",
    Remedy.NEW_SEA_GAME: "`/game new sea` starts a game on the bot's map.",
    Remedy.NEXT_TURN: "Try again after `/turn next`.",
    Remedy.RALLY: "`/weather rally` or `/unit set` stops that.",
    Remedy.READY: "It does once every player has used `/game ready`.",
    Remedy.SEE_FIRES: "`/fire status` shows every fire.",
    Remedy.SEE_FLEET: "`/fleet show` gives each ship's points.",
    Remedy.SEE_MAP: "`/map` shows the shore and what is clear.",
    Remedy.SEE_SHIP: "`/ship show` lists them.",
    Remedy.SEE_SHOTS: "A bare `/ship fire-broadside` lists the shots that can be fired.",
    Remedy.SEE_STATUS: "`/game status` shows where things stand.",
    Remedy.SEE_SWITCHES: "`/game option` lists every switch.",
    Remedy.SEE_TERRAIN: "`/terrain list` shows what is.",
    Remedy.SEE_UNITS: "`/unit list` shows what each has.",
    Remedy.SEE_WEATHER: "`/weather show` gives its effects; `/weather set` changes it in public.",
    Remedy.SHOOT_TERRAIN: "A flaming gun can set it alight, with `/ship fire-broadside`.",
}


def with_advice(refusal: Refusal) -> str:
    return f"{refusal} {ADVICE[refusal.remedy]}" if refusal.remedy else str(refusal)
