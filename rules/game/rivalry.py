"""Corrections between rivals: in one's own turn, and with consent for any gain."""

import msgspec

from rules.armies.guesses import SetProfiles
from rules.board.terrain.laying import AddBattlefield, AddTerrain
from rules.fire.igniting import Extinguish
from rules.game.consent import opposing
from rules.game.gains import is_gain, is_only_loss
from rules.game.requests import Ask
from rules.game.terrain import LinkTerrain, RemoveTerrain, SetTerrain
from rules.game.units.roster import AddUnit, RemoveUnit, SetUnit
from rules.land.deploying import DeployUnit
from rules.land.locking import Disengage
from rules.model.authority import check_may_correct, side_of
from rules.model.play import Corrected, Event, Order, Play
from rules.model.players import Change, Motion
from rules.model.state import State
from rules.model.weather import WEATHER
from rules.naval.fleet.corrections import SetShip
from rules.naval.ships.wind import SetWind
from rules.troops.roster import UnitAdded
from rules.troops.weapons import DefineWeapon, WeaponDefined, write_weapon
from rules.weather.rolling import SetWeather, WeatherSet

Correction = (
    SetShip
    | AddUnit
    | SetUnit
    | RemoveUnit
    | SetProfiles
    | SetWeather
    | SetWind
    | AddTerrain
    | AddBattlefield
    | LinkTerrain
    | SetTerrain
    | RemoveTerrain
    | Extinguish
    | DefineWeapon
    | Disengage
    | DeployUnit
)


class CorrectionAllowed(Event):
    by: str


class MakeAllowed(Order):
    """Make a correction that the other side has allowed. It is its maker's order."""

    correction: str
    by: str

    def carry_out(self, play: Play) -> None:
        read_correction(self.correction).carry_out(play)
        play.tell(CorrectionAllowed(self.by))


def read_correction(text: str) -> Correction:
    correction: Correction = msgspec.json.Decoder(Correction).decode(text)
    return correction


def correct_fairly(play: Play, order: Correction) -> None:
    """Make a seated player's correction, ask the other side for it, or refuse it."""
    before, after, motion = play.state, *try_out(play, order)
    gain = is_gain(before, after, side_of(play))
    # The player whose turn it is may want the unit listed, and is there to say so.
    if not isinstance(order, AddUnit) and (gain or not is_only_loss(before, after)):
        check_may_correct(play)
    if gain and (sides := opposing(play)):
        Ask(motion, sides).carry_out(play)
    else:
        order.carry_out(play)


def try_out(play: Play, order: Correction) -> tuple[State, Motion]:
    """The game as a correction would leave it, and the motion that would ask for that."""
    trial = Play(play.state, play.dice, play.player)
    order.carry_out(trial)
    subject, changes = _effect(trial.events[0])
    given = msgspec.json.encode(order).decode()
    return trial.state, Motion("correct", play.player, then=given, subject=subject, changes=changes)


def _effect(event: Event) -> tuple[str, tuple[Change, ...]]:
    match event:
        case Corrected():
            return event.subject, event.changes
        case WeatherSet():
            return "the weather", (Change("", event.old or WEATHER.climate.clear, event.condition),)
        case WeaponDefined():
            return event.name, (Change("figures", "", write_weapon(event.weapon)),)
        case UnitAdded():
            listed = ((what, new) for what, new in event.description.items() if new != "none")
            return event.description["name"], tuple(Change(what, "", new) for what, new in listed)
    return "", ()
