"""Firing a broadside, one gun at a time."""

from rules.combat import roll_damage
from rules.core import Damage
from rules.dice import Test
from rules.naval.aiming import Shot, plan_shot
from rules.naval.armament import gun_name
from rules.naval.damage import after_hit, take_stock, wound_hull
from rules.naval.gunnery import Aim, AnyFlight, Laying, Misfire, let_fly
from rules.naval.ships import change_gun, find_ship
from rules.pieces import Facing, Ship, Side
from rules.play import Event, Order, Play
from rules.record import Record
from rules.state import State


class GunFired(Record):
    gun: str
    weather: Test | None
    flight: AnyFlight | None  # None if the weather stopped it
    wound_tests: tuple[Test, ...] = ()
    damage_die: Damage = "1"
    damage: int = 0


class Standing(Record):
    """How a ship stands after something has happened to it."""

    wounds: int
    full: int
    masts: tuple[int, ...]
    states: tuple[str, ...]

    @classmethod
    def of(cls, ship: Ship) -> "Standing":
        return cls(ship.wounds, ship.hull.wounds, ship.masts, ship.states)


class Volley(Event):
    rules = ("broadsides", "hitting", "misfires", "wounding")

    ship: str
    side: Side
    target: str
    facing: Facing | None  # None for a battery
    aim: Aim
    range: float
    range_assumed: bool
    guns: tuple[GunFired, ...]
    held: tuple[str, ...]


class ShipStands(Event):
    ship: str
    standing: Standing
    show_masts: bool = False


class FireBroadside(Order):
    ship: str
    target: str
    facing: Facing | None = None
    aim: Aim = "hull"
    range: float | None = None
    guns: int | None = None

    def plan(self, state: State) -> Shot:
        ship, target = find_ship(state, self.ship), find_ship(state, self.target)
        return plan_shot(state, ship, target, self.facing, self.aim, self.range, self.guns)

    def carry_out(self, play: Play) -> None:
        shot = self.plan(play.state)
        ship, target = play.change(shot.ship, fired=True), shot.target
        fired = []
        for index, laying in shot.guns.items():
            if _is_gone(play.fresh(target), shot.aim):
                break
            fired.append(_fire_gun(play, shot, index, laying))
        facing = None if ship.is_battery else shot.facing
        assumed = self.range is None
        play.tell(
            Volley(
                ship.label,
                ship.side,
                target.label,
                facing,
                shot.aim,
                shot.range,
                assumed,
                tuple(fired),
                shot.held,
            )
        )
        take_stock(play, target)
        play.tell(ShipStands(target.label, Standing.of(play.fresh(target)), shot.aim == "mast"))


def _is_gone(target: Ship, aim: Aim) -> bool:
    return not (target.wounds if aim == "hull" else target.masts_standing)


def _fire_gun(play: Play, shot: Shot, index: int, laying: Laying) -> GunFired:
    gun = shot.ship.guns[index]
    change_gun(play, shot.ship, index, reloads=1)
    weather = play.dice.test(laying.weather_needs) if laying.weather_needs else None
    if weather and not weather.passed:
        return GunFired(gun_name(gun), weather, None)
    flight = let_fly(laying, play.dice)
    if isinstance(flight, Misfire):
        _suffer_misfire(play, shot.ship, index, flight)
    if laying.wound_needs is None:
        return GunFired(gun_name(gun), weather, flight)
    tests = tuple(play.dice.test(laying.wound_needs) for _ in range(flight.hits))
    wounds = [roll_damage(laying.machine.wounds, play.dice) for test in tests if test.passed]
    for damage in wounds:
        _strike(play, shot.target, laying, damage)
    return GunFired(gun_name(gun), weather, flight, tests, laying.machine.wounds, sum(wounds))


def _suffer_misfire(play: Play, ship: Ship, index: int, misfire: Misfire) -> None:
    if misfire.result == "jammed":
        change_gun(play, ship, index, reloads=2)
    elif misfire.result == "destroyed":
        change_gun(play, ship, index, destroyed=True)
        play.change(play.state.units[ship.guns[index].crew], models=0)


def _strike(play: Play, target: Ship, laying: Laying, damage: int) -> None:
    if laying.aim == "mast":
        play.change(target, masts=after_hit(play.fresh(target).masts, damage))
    else:
        wound_hull(play, target, damage)
