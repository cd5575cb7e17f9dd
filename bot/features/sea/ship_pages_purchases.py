"""All that was bought for a ship, for either side to read."""

from collections import Counter
from collections.abc import Iterator

from rules.core.pieces import Platform, Ship
from rules.core.state import State
from rules.core.units import Profile, Unit
from rules.core.words import capital, number
from rules.data.core import CORE
from rules.record import replace
from rules.sea.fleets.typed_fleets_fleet_writing import write_machine
from rules.sea.prices import gun_points, leadership_points, squad_points
from rules.sea.typed_guns import gun_name
from rules.units.typed_details import write_details


def guns_bought(state: State, ship: Platform) -> str:
    """A battery's gun has no price but the battery's own."""
    if not isinstance(ship, Ship):
        return gun_name(ship.guns[0])
    groups = Counter((gun_name(gun), gun.facing, gun_points(state, ship, gun)) for gun in ship.guns)
    parts = (
        f"{amount} {name} {facing} ({number(amount * price)})"
        for (name, facing, price), amount in groups.items()
    )
    return ", ".join(parts) or "no guns"


def fittings_line(state: State, ship: Platform) -> str:
    hull = [f"hull ({ship.hull.points})"] if isinstance(ship, Ship) else []
    funnels = ["no sails"] if ship.spar == "funnel" else []
    captain = f"captain Ld {ship.leadership}"
    if price := leadership_points(state, ship):
        captain += f" ({price} for the best Ld aboard)"
    parts = (*hull, guns_bought(state, ship), *funnels, captain)
    return f"{capital(', '.join(parts))}."


def squad_lines(state: State, ship: Platform) -> Iterator[str]:
    """Every squad, and any gun's crew that is not the usual one."""
    crew = Profile.of(CORE.gunnery.crew_profile)
    for unit in (each for each in state.units.values() if each.home == ship.id):
        usual = Unit(0, "", ship.side, unit.models, crew)
        if not unit.gun_crew or write_details(state, unit, usual):
            lost = unit.models < unit.full_strength
            models = f"{unit.models} of {unit.full_strength}" if lost else unit.models
            priced = replace(unit, points=squad_points(state, unit))
            yield f"{models} {unit.name}{write_details(state, priced, usual, profile=True)}."


def machine_lines(state: State, ships: list[Platform]) -> Iterator[str]:
    """The players' own machines that these carry, which no rule describes."""
    carried = {gun.machine for ship in ships for gun in ship.guns}
    for name, machine in state.own_machines.items():
        if name in carried:
            yield f"{capital(name)}: {write_machine(machine)}."
