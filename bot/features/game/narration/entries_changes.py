"""What each event changed, without its dice, for someone who was not there."""

from collections.abc import Iterator
from functools import singledispatch
from typing import NamedTuple

from bot.features.combat.close_combat import nerve_outcome
from bot.features.combat.units_and_wounds import unit_headline
from bot.features.game.narration.game import score_line
from bot.features.land.narration_nerve import flight_outcome, leadership_outcome, pursuit_outcome
from bot.features.sea.narration import lies
from bot.features.sea.narration_gunnery import MISFIRES
from bot.features.weather.narration_checks import panic_outcome, rally_outcome
from bot.ui.markup import SMALL
from bot.ui.narration import MOST_NAMES, tell
from rules.board.terrain.sections import TerrainAdded
from rules.combat.fire_hits import FireHitsTaken
from rules.combat.leadership import LeadershipTested, PanicTested
from rules.combat.leadership_flight import UnitFled
from rules.combat.leadership_rallying import RallyDue, RallyTested
from rules.combat.lightning import LightningDue, LightningRolled
from rules.combat.missile_fire import UnitShot
from rules.combat.war_machines import Misfire
from rules.core.orders import Event
from rules.core.words import capital, count, inches, series
from rules.fire.spreading import BurnTested, IgnitionTested
from rules.fire.units_in_fire import UnitCaught
from rules.land.charges import UnitCharged
from rules.land.close_combat import Fought, Pursued
from rules.land.declared_hits import HitsDeclared
from rules.land.movement import UnitMoved
from rules.land.war_machines import MachineFired
from rules.sea.damage import BreakTested
from rules.sea.fleeing_and_drifting import Carried, Grounded
from rules.sea.fleets.importing import FleetMustered
from rules.sea.gunnery.broadside import Volley
from rules.sea.movement import Sailed
from rules.sea.ship_fires import ShipBurned
from rules.sea.wind import FlowRolled, toward
from rules.table.ending import GameEnded
from rules.table.seats import Left
from rules.table.turns import RolledOff
from rules.units.profiles import CharacteristicRolled
from rules.units.unit_spec_roster import UnitAdded
from rules.weather.rolling_changing import ChangeTested, FlurriesRolled, WeatherStands


class Item(NamedTuple):
    """One of what may be a long list."""

    alone: str
    heading: str  # of several, with a place for how many
    name: str


@singledispatch
def changes(event: Event) -> Iterator[str | Item]:
    """Unless more is registered, an event's first line says it all and shows no dice."""
    yield next(tell(event))


def is_uneventful(event: Event) -> bool:
    """Whether it left everything as it was."""
    match event:
        case BurnTested():
            return event.test.passed
        case IgnitionTested() | ShipBurned() | ChangeTested():
            return not event.test.passed
        case FlurriesRolled():
            return not event.becomes
        case LightningRolled():
            return not event.blows
    return isinstance(event, WeatherStands)


@changes.register
def _without_small_print(event: Left | Sailed | UnitMoved) -> Iterator[str]:
    yield from (line for line in tell(event) if not line.startswith(SMALL))


@changes.register
def _terrain(event: TerrainAdded) -> Iterator[Item]:
    yield Item(next(tell(event)), "Added {} pieces of terrain", event.piece)


@changes.register
def _unit(event: UnitAdded) -> Iterator[Item]:
    unit = event.description
    yield Item(f"Listed {unit_headline(unit)}", "Listed {} units", unit["name"])


@changes.register
def _fleet(event: FleetMustered) -> Iterator[str]:
    names = series((ship.ship for ship in event.ships), most=MOST_NAMES)
    yield f"{next(tell(event))}, with {len(event.ships)} added: {names}"


@changes.register
def _ignition(event: IgnitionTested) -> Iterator[Item]:
    if event.test.passed:
        yield Item(f"{event.section} catches fire", "{} catch fire", event.section)
    else:
        yield Item(f"{event.section} does not catch", "{} do not catch", event.section)


@changes.register
def _burn(event: BurnTested) -> Iterator[Item]:
    fire = f"The fire aboard {event.piece}" if event.aboard else event.piece
    one, many = ("burns on", "burn on") if event.test.passed else ("goes out", "go out")
    yield Item(f"{fire} {one}", f"{{}} fires {many}", event.piece)


@changes.register
def _ship_burned(event: ShipBurned) -> Iterator[Item]:
    ship = f"{event.ship} ({event.standing.wounds}/{event.standing.full})"
    verb = "wounds" if event.test.passed else "does not wound"
    yield Item(f"Fire {verb} {ship}", f"Fire {verb} {{}} ships", ship)


@changes.register
def _caught(event: UnitCaught) -> Iterator[Item]:
    alone = f"Fire hits are due on {event.unit}, from {event.section}"
    yield Item(alone, "Fire hits are due on {} units", event.unit)


@changes.register
def _fire_hits(event: FireHitsTaken) -> Iterator[str]:
    left = f", {event.left} left" if event.unit and event.fallen else ""
    yield next(tell(event)) + left


@changes.register
def _rally_due(event: RallyDue) -> Iterator[Item]:
    yield Item(f"{event.unit} may try to rally", "{} units may try to rally", event.unit)


@changes.register
def _rally(event: RallyTested) -> Iterator[str]:
    yield rally_outcome(event)


@changes.register
def _lightning_due(event: LightningDue) -> Iterator[str]:
    yield f"{event.side} rolls for lightning if it has units on high ground or flying high"


@changes.register
def _lightning(event: LightningRolled) -> Iterator[str | Item]:
    if not event.blows:
        yield Item(f"Lightning misses {event.unit}", "Lightning misses {} units", event.unit)
        return
    toll = "" if event.fallen is None else f", {event.fallen} slain, {event.left} left"
    yield f"Lightning strikes {event.unit}: {count(event.blows.wounds, 'wound')}{toll}"
    if event.panic:
        yield panic_outcome(event.unit, event.panic)


@changes.register
def _weather(event: ChangeTested | FlurriesRolled) -> Iterator[str]:
    if isinstance(event, FlurriesRolled):
        becomes = event.becomes
    else:
        becomes = event.forecast.condition if event.forecast else None
    yield f"The weather turns to {becomes}" if becomes else "The weather holds"


@changes.register
def _shot(event: UnitShot) -> Iterator[str]:
    yield next(tell(event)) + (f", {event.left} left" if event.fallen else "")


@changes.register
def _struck(event: MachineFired | HitsDeclared) -> Iterator[str]:
    yield next(tell(event))
    harms = event.harms if isinstance(event, MachineFired) else filter(None, [event.harm])
    left = {harm.unit: harm.left for harm in harms if harm.fallen and not harm.mount}
    yield from (f"{name}: {models} left" for name, models in left.items())
    if isinstance(event, MachineFired) and isinstance(event.flight, Misfire):
        yield capital(MISFIRES[event.flight.result])


@changes.register
def _charged(event: UnitCharged) -> Iterator[str]:
    yield next(tell(event)) + (f", by a special rule: {event.special}" if event.special else "")


@changes.register
def _tested(event: LeadershipTested) -> Iterator[str]:
    yield leadership_outcome(event)


@changes.register
def _panic(event: PanicTested) -> Iterator[str]:
    yield panic_outcome(event.unit, event.test)


@changes.register
def _fled(event: UnitFled) -> Iterator[str]:
    yield flight_outcome(event)


@changes.register
def _pursued(event: Pursued) -> Iterator[str]:
    yield pursuit_outcome(event)


@changes.register
def _fought(event: Fought) -> Iterator[str]:
    first, *_, left = tell(event)
    yield from (first, left, *map(nerve_outcome, event.fight.nerves))


@changes.register
def _volley(event: Volley) -> Iterator[str]:
    yield next(tell(event))
    for gun in event.guns:
        if isinstance(gun.flight, Misfire) and gun.flight.result != "fizzled":
            yield f"{capital(gun.gun)} misfires: {MISFIRES[gun.flight.result]}"


@changes.register
def _break_test(event: BreakTested) -> Iterator[str]:
    yield f"{event.ship} is crippled and {'holds' if event.test.passed else 'breaks'}"


@changes.register
def _carried(event: Carried) -> Iterator[str]:
    gone = event.distance if event.stopped_after is None else event.stopped_after
    stop = f", meets {event.obstacle}" if event.obstacle else ""
    end = f", and {lies(event.offing)}" if event.offing else ""
    yield f"{event.ship} {event.how} {inches(gone)}{stop}{end}"


@changes.register
def _grounded(event: Grounded) -> Iterator[str]:
    yield f"{event.ship} runs aground ({event.standing.wounds}/{event.standing.full})"


@changes.register
def _flow(event: FlowRolled) -> Iterator[str]:
    yield f"{capital(event.what)}: {toward(event.toward)}"


@changes.register
def _rolled_off(event: RolledOff) -> Iterator[str]:
    yield f"{event.first} goes first"


@changes.register
def _ended(event: GameEnded) -> Iterator[str]:
    yield next(tell(event))
    if event.prizes:
        yield f"Score: {score_line(event.prizes)}"


@changes.register
def _random(event: CharacteristicRolled) -> Iterator[str]:
    yield f"{event.unit} has {event.heading} {series(map(str, event.results))} this time."
