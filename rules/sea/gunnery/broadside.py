"""Firing a broadside, one gun at a time."""

from rules.board.shapes import within_reach
from rules.combat.war_machines import Aim, AnyFlight, Laying, Misfire, let_fly
from rules.combat.wounds import lose_squad, roll_damage
from rules.core.dice import Rolls, Test
from rules.core.orders import Event, Order, Play
from rules.core.permissions import check_command
from rules.core.pieces import Battery, Facing, Platform, Ship, Side, Spar, TraceKind
from rules.core.refusal import insist
from rules.core.state import State
from rules.data.core import Damage
from rules.fire.spreading import light_terrain
from rules.parsing.names import Ref
from rules.record import Record, replace
from rules.sea.damage import Standing, after_hit, take_stock, wound_hull
from rules.sea.gunnery.aiming import Shot, check_numbers, find_mark, plan_shot, spar_of
from rules.sea.gunnery.odds import expected_wounds
from rules.sea.ship_fires import set_alight, try_to_light
from rules.sea.ships import find_ship, put_gun
from rules.sea.typed_guns import gun_name


class GunFired(Record):
    gun: str
    weather: Test | None
    flight: AnyFlight | None  # None if the weather stopped it
    wound: Rolls | None = None
    damage_die: Damage = "1"
    damage: int = 0

    @property
    def hits(self) -> int:
        return self.flight.hits if self.flight else 0


class Volley(Event):
    ship: str
    side: Side
    target: str
    facing: Facing | None  # None for a battery
    aim: Aim
    range: float
    range_assumed: bool
    held: tuple[str, ...]
    guns: tuple[GunFired, ...]
    spar: Spar = "mast"  # the target's

    @property
    def topics(self) -> tuple[str, ...]:
        applies = {
            f"{self.spar}s" if self.aim == "mast" else "hitting": True,
            "weather-shooting": any(gun.weather for gun in self.guns),
            "misfires": any(isinstance(gun.flight, Misfire) for gun in self.guns),
            "wounding": any(gun.wound for gun in self.guns),
            "broadsides": True,
        }
        return tuple(topic for topic, applied in applies.items() if applied)


class ShipStands(Event):
    ship: str
    standing: Standing
    show_masts: bool = False


class FireBroadside(Order):
    is_quick = True
    shown_in = "turn record"
    is_declaration = False

    ship: Ref
    target: Ref
    facing: Facing | None = None
    aim: Aim = "hull"
    range: float | None = None
    guns: int | None = None

    def plan(self, state: State) -> Shot:
        ship = find_ship(state, self.ship)
        target = find_mark(state, self.target, ship.side)
        check_numbers(state, self.range, self.guns)
        return insist(plan_shot(state, ship, target, self.facing, self.aim, self.range, self.guns))

    def carry_out(self, play: Play) -> None:
        ship = find_ship(play.state, self.ship)
        check_command(play, ship)
        shot = replace(self, ship=ship.id).plan(play.state)
        target = shot.target
        if isinstance(ship, Ship):
            play.spend(ship, fired=True)
        fired: list[tuple[Laying, GunFired]] = []
        for index, laying in shot.guns.items():
            fired.append((laying, _fire_gun(play, shot, index, laying)))
            if _is_settled(play, shot, fired[-1][1]):
                break
        guns = tuple(gun for _, gun in fired)
        facing = shot.facing if isinstance(ship, Ship) else None
        aiming = (facing, shot.aim, shot.range, self.range is None and not ship.pose, shot.held)
        volley = Volley(ship.label, ship.side, target.label, *aiming, guns, spar_of(target))
        play.tell(volley, ship, target)
        if ship.pose and target.pose:
            kind: TraceKind = "hit" if any(gun.hits for gun in guns) else "miss"
            play.trace(kind, ship.side, (ship.pose.centre, target.pose.centre))
        _start_fires(play, shot, fired)
        if isinstance(ship, Battery) and play.fresh(ship).guns[0].destroyed:
            take_stock(play, wound_hull(play, ship, ship.wounds))
        if isinstance(target, Platform):
            due = sum(expected_wounds(laying) for laying, _ in fired)
            play.tally_wounds(ship.side, sum(gun.damage for gun in guns), due)
            take_stock(play, target)
            play.tell(
                ShipStands(target.label, Standing.of(play.fresh(target)), shot.aim == "mast"),
                target,
            )


def _is_settled(play: Play, shot: Shot, last: GunFired) -> bool:
    """Whether a further gun could do nothing, its target being gone or already tested."""
    if not isinstance(shot.target, Platform):
        return last.hits > 0
    target = play.fresh(shot.target)
    return (
        target.dismasted if shot.aim == "mast" and isinstance(target, Ship) else not target.wounds
    )


def _start_fires(play: Play, shot: Shot, fired: list[tuple[Laying, GunFired]]) -> None:
    ship, target = shot.ship, shot.target
    flaming = [gun for laying, gun in fired if laying.flaming]
    if isinstance(target, Ship) and any(gun.damage for gun in flaming):
        set_alight(play, target)
    if any(gun.hits for gun in flaming):
        struck = [] if isinstance(target, Platform) else [target]
        light_terrain(play, [*struck, *within_reach(play.state, target)], ship.label, "shot")
    if play.state.options.exploding_guns_ignite == "on" and any(map(_exploded, fired)):
        if isinstance(ship, Ship):
            try_to_light(play, ship, ship.label, "exploding gun")
        light_terrain(play, within_reach(play.state, ship), ship.label, "exploding gun")


def _exploded(fired: tuple[Laying, GunFired]) -> bool:
    laying, gun = fired
    destroyed = isinstance(gun.flight, Misfire) and gun.flight.result == "destroyed"
    return destroyed and laying.machine.gunpowder


def _fire_gun(play: Play, shot: Shot, index: int, laying: Laying) -> GunFired:
    gun = shot.ship.guns[index]
    put_gun(play, shot.ship, index, replace(gun, reloads=1))
    dice, by = play.dice, shot.ship.name
    weather = dice.to("weather", by).test(laying.weather_needs) if laying.weather_needs else None
    if weather and not weather.passed:
        return GunFired(gun_name(gun), weather, None)
    flight = let_fly(laying, dice, by)
    if isinstance(flight, Misfire):
        _suffer_misfire(play, shot.ship, index, flight)
    if not (isinstance(shot.target, Platform) and laying.wound_needs and flight.hits):
        return GunFired(gun_name(gun), weather, flight)
    wound = dice.to("wound", by).handful(flight.hits, laying.wound_needs)
    damages = [
        roll_damage(laying.machine.wounds, dice.to("wounds", by)) for _ in range(wound.passed)
    ]
    for damage in damages:
        _strike(play, shot.target, laying, damage)
    return GunFired(gun_name(gun), weather, flight, wound, laying.machine.wounds, sum(damages))


def _suffer_misfire(play: Play, ship: Platform, index: int, misfire: Misfire) -> None:
    gun = play.fresh(ship).guns[index]
    if misfire.result == "jammed":
        put_gun(play, ship, index, replace(gun, reloads=2))
    elif misfire.result == "destroyed":
        put_gun(play, ship, index, replace(gun, destroyed=True))
        lose_squad(play, play.state.units[gun.crew])


def _strike(play: Play, target: Platform, laying: Laying, damage: int) -> None:
    if laying.aim == "mast" and isinstance(target, Ship):
        play.change(target, masts=after_hit(play.fresh(target).masts, damage))
    else:
        wound_hull(play, target, damage)
