"""Lightning strikes on exposed units, with the wounds and panic that follow."""

from rules.combat.attack_numbers import Attack
from rules.combat.flight import flee_from
from rules.combat.panic import roll_panic_for_losses
from rules.combat.wounds import Blows, Hits, MountHarm, inflict_hits, report_wounded
from rules.core.characters import is_with_unit, units_on_land
from rules.core.dice import TotalTest
from rules.core.limits import LIMITS, check_number
from rules.core.orders import Event, Order, Play
from rules.core.pieces import Side
from rules.core.refusal import Refusal, Remedy
from rules.core.state import State
from rules.core.units import Unit
from rules.data.weather import WEATHER
from rules.record import replace
from rules.units.effects import own_effects
from rules.units.finding import stated_save, with_stated_figures
from rules.weather.tables import current_weather, weather_name

GAINED_BY_LIGHTNING = "frenzy"


class LightningRolled(Event):
    rules = ("lightning",)

    unit: str
    faces: tuple[int, int]
    blows: Blows | None = None
    fallen: int | None = None  # None when nobody said how many models there are
    left: int | None = None
    panic: TotalTest | None = None
    mount: MountHarm | None = None
    special_rules: tuple[str, ...] = ()  # those by which it was struck, unhurt and made frenzied


class LightningDue(Event):
    """The players must say how many units to roll lightning for."""

    rules = ("lightning",)

    side: Side


class RollLightning(Order):
    """Roll lightning for `count` units that are not listed."""

    shown_in = "turn record"
    is_declaration = False

    count: int
    toughness: int | None = None
    models: int | None = None
    leadership: int | None = None
    ward: int | None = None
    # A button's roll is the whole turn's. By command, unlike units may be rolled one by one.
    whole_turn: bool = False

    def carry_out(self, play: Play) -> None:
        if not current_weather(play.state).lightning:
            raise Refusal(
                f"There is no lightning in {weather_name(play.state)} weather, so nothing to roll."
            )
        if self.whole_turn and play.state.lightning_rolled:
            raise Refusal("This turn's lightning has been rolled.", remedy=Remedy.MORE_LIGHTNING)
        check_number("The number of units", self.count, 1, LIMITS.units)
        check_number("The number of models", self.models, 1, LIMITS.models)
        unit = with_stated_figures(play, None, toughness=self.toughness, leadership=self.leadership)
        unit = replace(unit, models=self.models or 0, ward=stated_save("ward", self.ward))
        play.state = replace(play.state, lightning_rolled=True)
        for number in range(1, self.count + 1):
            _roll_lightning_for(play, replace(unit, name=f"Unit {number}"))


def is_lightning_due(state: State) -> bool:
    """Return whether lightning waits for the players, because the side has listed no units."""
    listed = any(unit.side == state.active for unit in units_on_land(state))
    settled = listed or state.platforms or state.lightning_rolled
    return bool(state.turn and current_weather(state).lightning and not settled)


def roll_turn_lightning(play: Play) -> None:
    """Roll lightning for each of the active side's units that is on high ground or flying high."""
    state = play.state
    if not current_weather(state).lightning:
        return
    units = [unit for unit in units_on_land(state) if unit.side == state.active]
    if is_lightning_due(state):
        play.tell(LightningDue(state.active))
    for unit in units:
        if unit.position != "ground" and not is_with_unit(state, unit):
            _roll_lightning_for(play, unit)


def _roll_lightning_for(play: Play, unit: Unit) -> None:
    faces = play.dice.to("lightning", unit.name).two()
    if set(faces) != {WEATHER.lightning.double}:
        play.tell(LightningRolled(unit.name, faces), unit)
        return
    if rules := own_effects(unit).rules("frenzied by lightning"):
        lost = tuple(rule for rule in unit.lost_rules if rule != GAINED_BY_LIGHTNING)
        traits = tuple(dict.fromkeys((*unit.traits, GAINED_BY_LIGHTNING)))
        play.change(unit, traits=traits, lost_rules=lost)
        play.tell(LightningRolled(unit.name, faces, special_rules=rules), unit)
        return
    hits = Hits(play.dice.to("hits").d3(), Attack(WEATHER.lightning.strength, armour=False))
    harm = inflict_hits(play, unit, hits)
    if not unit.models:
        play.tell(LightningRolled(unit.name, faces, harm.blows), unit)
        return
    panic = roll_panic_for_losses(play, unit, harm.fallen)
    play.tell(
        LightningRolled(unit.name, faces, harm.blows, harm.fallen, harm.left, panic, harm.mount),
        unit,
    )
    report_wounded(play, unit)
    if unit.is_listed and panic and not panic.passed:
        flee_from(play, unit)
