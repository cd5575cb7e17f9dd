"""Firing a broadside, one gun at a time."""

from rules.board.shapes import terrain_in_fire_reach
from rules.combat.kills import crediting_kills
from rules.combat.war_machines import Aim, AnyFlight, Misfire, ShotParameters, roll_machine_shot
from rules.combat.wounds import lose_squad, roll_damage
from rules.core.dice import ScoreRolls, Test
from rules.core.orders import Event, Order, Play
from rules.core.permissions import check_owner_and_turn
from rules.core.pieces import Battery, Facing, Platform, Ship, Side, Spar, TraceKind
from rules.core.refusal import Refusal, raise_if_refused
from rules.core.state import State
from rules.data.core import Damage
from rules.fire.spreading import light_terrain
from rules.parsing.names import Ref
from rules.record import Record, replace
from rules.sea.damage import ShipCondition, resolve_damage, wound_hull, wounds_after_hit
from rules.sea.fleets.adding import ShipAdded
from rules.sea.gunnery.aiming import (
    Shot,
    check_range_and_gun_count,
    find_broadside_target,
    plan_shot,
    spar_of,
)
from rules.sea.gunnery.named_hulls import find_or_add_ships, named_hull
from rules.sea.gunnery.odds import expected_wounds
from rules.sea.ship_fires import roll_to_ignite_ship, set_alight
from rules.sea.ships import find_ship, replace_gun
from rules.sea.typed_guns import gun_name
from rules.sea.wind import roll_wind


class GunFired(Record):
    """The rolls and the damage of one gun in a broadside."""

    gun: str
    weather: Test | None
    flight: AnyFlight | None  # None if the weather stopped it
    wound: ScoreRolls | None = None
    damage_die: Damage = "1"
    damage: int = 0

    @property
    def hits(self) -> int:
        return self.flight.hits if self.flight else 0


class Volley(Event):
    """A ship fired a broadside, or a battery fired its gun."""

    ship: str
    side: Side
    target: str
    facing: Facing | None  # None for a battery
    aim: Aim
    range: float
    range_assumed: bool
    held: tuple[str, ...]  # why the facing's other ready guns held their fire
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


class ShipConditionReported(Event):
    """A report of the target's wounds and states after a broadside."""

    ship: str
    standing: ShipCondition
    show_masts: bool = False


class FireBroadside(Order):
    """Fire the ready guns of one facing at a ship, a battery or terrain.

    At an open table, `ship` or `target` may be a kind of hull, which is added if there is none.
    """

    is_quick = True
    shown_in = "turn record"
    is_declaration = False

    ship: Ref
    target: Ref
    facing: Facing | None = None
    aim: Aim = "hull"
    range: float | None = None
    guns: int | None = None

    @property
    def sets_up(self) -> bool:  # type: ignore[override]
        """Return whether it names two kinds of hull, and so needs nothing on the table."""
        return bool(named_hull(self.ship) and named_hull(self.target))

    def plan(self, state: State) -> Shot:
        """Return the shot that this order would fire, or refuse it. No dice are rolled."""
        ship = find_ship(state, self.ship)
        target = find_broadside_target(state, self.target, ship.side)
        check_range_and_gun_count(state, self.range, self.guns)
        return raise_if_refused(
            plan_shot(state, ship, target, self.facing, self.aim, self.range, self.guns)
        )

    def carry_out(self, play: Play) -> None:
        ship, target, added = find_or_add_ships(play, self.ship, self.target)
        check_owner_and_turn(play, play.state.platforms[ship])
        try:
            shot = replace(self, ship=ship, target=target).plan(play.state)
        except Refusal as refusal:
            if not added:
                raise
            raise Refusal(f"{refusal} No ship was added.") from None
        additions = [ShipAdded.of(play.state, new) for new in added]
        self._fire(play, shot)
        for addition in additions:
            play.tell(addition)
        if added:
            roll_wind(play)

    def _fire(self, play: Play, shot: Shot) -> None:
        ship, target = shot.ship, shot.target
        if isinstance(ship, Ship):
            play.spend(ship, fired=True)
        fired = _fire_guns(play, shot)
        guns = tuple(gun for _, gun in fired)
        volley = Volley(
            ship=ship.label,
            side=ship.side,
            target=target.label,
            facing=shot.facing if isinstance(ship, Ship) else None,
            aim=shot.aim,
            range=shot.range,
            range_assumed=self.range is None and not ship.pose,
            held=shot.held,
            guns=guns,
            spar=spar_of(target),
        )
        play.tell(volley, ship, target)
        if ship.pose and target.pose:
            kind: TraceKind = "hit" if any(gun.hits for gun in guns) else "miss"
            play.trace(kind, ship.side, (ship.pose.centre, target.pose.centre))
        _start_fires(play, shot, fired)
        if isinstance(ship, Battery) and play.current(ship).guns[0].destroyed:
            resolve_damage(play, wound_hull(play, ship, ship.wounds))
        if isinstance(target, Platform):
            expected = sum(expected_wounds(aimed) for aimed, _ in fired)
            play.tally_wounds(ship.side, sum(gun.damage for gun in guns), expected)
            with crediting_kills(play, ship):
                resolve_damage(play, target)
            standing = ShipCondition.of(play.current(target))
            play.tell(
                ShipConditionReported(target.label, standing, show_masts=shot.aim == "mast"), target
            )


def _fire_guns(play: Play, shot: Shot) -> list[tuple[ShotParameters, GunFired]]:
    """Fire the guns in order, stopping once another could do nothing. The rest stay loaded."""
    fired = []
    for index, aimed in shot.guns.items():
        result = _fire_gun(play, shot, index, aimed)
        fired.append((aimed, result))
        if _is_target_finished(play, shot, result):
            break
    return fired


def _fire_gun(play: Play, shot: Shot, index: int, aimed: ShotParameters) -> GunFired:
    """Roll one gun's shot, from the weather test to the damage, and apply it."""
    gun = shot.ship.guns[index]
    replace_gun(play, shot.ship, index, replace(gun, reloads=1))
    dice, by = play.dice, shot.ship.name
    weather = dice.to("weather", by).test(aimed.weather_needs) if aimed.weather_needs else None
    if weather and not weather.passed:
        return GunFired(gun_name(gun), weather, None)
    flight = roll_machine_shot(aimed, dice, by)
    if isinstance(flight, Misfire):
        _apply_misfire(play, shot.ship, index, flight)
    if not (isinstance(shot.target, Platform) and aimed.wound_needs and flight.hits):
        return GunFired(gun_name(gun), weather, flight)
    wound = dice.to("wound", by).handful(flight.hits, aimed.wound_needs)
    damages = [
        roll_damage(aimed.machine.wounds, dice.to("wounds", by)) for _ in range(wound.passed)
    ]
    for damage in damages:
        _apply_damage(play, shot.target, aimed, damage)
    return GunFired(gun_name(gun), weather, flight, wound, aimed.machine.wounds, sum(damages))


def _apply_misfire(play: Play, ship: Platform, index: int, misfire: Misfire) -> None:
    gun = play.current(ship).guns[index]
    if misfire.result == "jammed":
        replace_gun(play, ship, index, replace(gun, reloads=2))
    elif misfire.result == "destroyed":
        replace_gun(play, ship, index, replace(gun, destroyed=True))
        lose_squad(play, play.state.units[gun.crew])


def _apply_damage(play: Play, target: Platform, aimed: ShotParameters, damage: int) -> None:
    if aimed.aim == "mast" and isinstance(target, Ship):
        play.change(target, masts=wounds_after_hit(play.current(target).masts, damage))
    else:
        wound_hull(play, target, damage)


def _is_target_finished(play: Play, shot: Shot, last: GunFired) -> bool:
    """Return whether the target is sunk, has lost the masts aimed at, or is terrain now hit.

    Terrain tests to catch fire only once a turn, so a second hit would do nothing.
    """
    if not isinstance(shot.target, Platform):
        return last.hits > 0
    target = play.current(shot.target)
    if shot.aim == "mast" and isinstance(target, Ship):
        return target.dismasted
    return not target.wounds


def _start_fires(play: Play, shot: Shot, fired: list[tuple[ShotParameters, GunFired]]) -> None:
    """Start the fires that flaming shots and exploding guns cause."""
    ship, target = shot.ship, shot.target
    flaming = [gun for aimed, gun in fired if aimed.flaming]
    if isinstance(target, Ship) and any(gun.damage for gun in flaming):
        set_alight(play, target)
    if any(gun.hits for gun in flaming):
        struck = [] if isinstance(target, Platform) else [target]
        light_terrain(
            play, [*struck, *terrain_in_fire_reach(play.state, target)], ship.label, "shot"
        )
    if play.state.options.exploding_guns_ignite == "on" and any(map(_exploded, fired)):
        if isinstance(ship, Ship):
            roll_to_ignite_ship(play, ship, ship.label, "exploding gun")
        light_terrain(play, terrain_in_fire_reach(play.state, ship), ship.label, "exploding gun")


def _exploded(fired: tuple[ShotParameters, GunFired]) -> bool:
    aimed, gun = fired
    destroyed = isinstance(gun.flight, Misfire) and gun.flight.result == "destroyed"
    return destroyed and aimed.machine.gunpowder
