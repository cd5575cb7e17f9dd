"""Adding ships and shore batteries to the table, and defining the players' own war machines."""

import itertools
import re
from collections.abc import Mapping, Sequence
from typing import TypeVar

from rules.core.limits import LIMITS, check_game_limit, check_number
from rules.core.orders import Event, Order, Play
from rules.core.permissions import check_still_setting_up
from rules.core.pieces import Battery, Gun, Platform, Pose, Ship, Side
from rules.core.refusal import Refusal, Remedy
from rules.core.state import State
from rules.core.units import Profile, Unit
from rules.core.words import count, quoted
from rules.data.core import CORE, Machine
from rules.data.sea import WARSHIP
from rules.parsing.names import first_free_name, fold_name, new_name
from rules.record import replace
from rules.sea.fleets.deployment import find_starting_pose
from rules.sea.fleets.limits import check_points, points_left, side_and_owner_for, why_overarmed
from rules.sea.prices import machine_points, ship_points
from rules.sea.ships import find_hull, ship_names, units_aboard
from rules.sea.typed_guns import alternating_broadsides, gun_name, parse_guns, sort_guns, write_guns
from rules.sea.wind import roll_wind
from rules.weather.rolling import warn_of_wet_guns

NO_SAILS = re.compile(r"no[-_ ]?sails?")
IRONCLAD = re.compile(r"\biron[- ]?clad\b", re.I)
CREW_PROFILE = Profile.of(CORE.gunnery.crew_profile)
P = TypeVar("P", bound=Platform)
# A fleet list gives these words other meanings.
RESERVED_WORDS = re.compile(r"\b(?:squads?|sails?|points?|pts|ld|with)\b")
DEFAULT_BATTERY_NAME = "Battery"


class ShipAdded(Event):
    """A ship or battery joined a fleet."""

    secrecy = "lists"
    rules = ("ships", "fleets")

    ship: str
    kind: str
    side: Side
    guns: str
    points: float
    pose: Pose | None = None
    squads: str = ""  # its squads in words; empty except in games first stored as format 1
    squad_models: int = 0  # the models in its fighting squads
    hint: bool = False  # whether to tell the player that it can be deployed

    @classmethod
    def of(cls, state: State, ship: Platform) -> "ShipAdded":
        guns = gun_name(ship.guns[0]) if isinstance(ship, Battery) else write_guns(ship.guns)
        points = ship_points(state, ship)
        models = sum(unit.models for unit in units_aboard(state, ship) if not unit.is_gun_crew)
        return cls(
            ship.label,
            ship.rating,
            ship.side,
            guns,
            points,
            None if state.hides_places(ship.side) else ship.pose,
            squad_models=models,
            about=(ship.id,),
        )


class AddShip(Order):
    """Add one ship, with its guns and their crews, to a player's fleet."""

    is_quick = True
    sets_up = True

    kind: str
    name: str
    guns: str | None = None
    side: Side | None = None
    leadership: int | None = None
    traits: str | None = None

    def carry_out(self, play: Play) -> None:
        is_first_ship = not play.state.platforms
        ship = self.build(play, *side_and_owner_for(play, self.side))
        check_points(play.state, ship)
        hint = play.state.mapped and not play.state.turn and play.is_first_hint("deploying")
        play.tell(replace(ShipAdded.of(play.state, ship), hint=hint))
        roll_wind_and_warn_of_weather(play, is_first_ship)

    def build(self, play: Play, side: Side, owner: str | None) -> Ship:
        """Add the ship, without reporting it, rolling dice or checking its fleet's points."""
        kind = find_hull(self.kind)
        check_number("Leadership", self.leadership, 1, CORE.highest_characteristic)
        sails, ironclad = _read_traits(self.traits or "")
        ship = add_unarmed_ship(play, Ship, kind, self.name, side, owner)
        leadership = self.leadership or WARSHIP.captain
        masts = (WARSHIP.mast_wounds,) * ship.hull.masts
        ship = play.change(ship, leadership=leadership, masts=masts, sails=sails, ironclad=ironclad)
        state = play.state
        guns = parse_guns(self.guns, state.machines) if self.guns else _default_guns(state, ship)
        return set_guns(play, ship, guns)


class BatteriesAdded(Event):
    """A harbour's defender bought a pair of shore batteries."""

    secrecy = "lists"
    rules = ("batteries",)

    names: tuple[str, ...]
    side: Side
    gun: str
    points: float


class AddBatteries(Order):
    """Buy a pair of shore batteries, both with the same war machine."""

    weapon: str
    name: str | None = None

    def carry_out(self, play: Play) -> None:
        seated = play.state.seat_of(play.player)
        pair = self.build(play, *side_and_owner_for(play, None if seated else play.state.defender))
        check_points(play.state, pair[0])
        points = sum(ship_points(play.state, battery) for battery in pair)
        names = tuple(battery.label for battery in pair)
        play.tell(BatteriesAdded(names, pair[0].side, gun_name(pair[0].guns[0]), points), *pair)

    def build(self, play: Play, side: Side, owner: str | None) -> list[Battery]:
        """Add the pair, without reporting it or checking its fleet's points."""
        state = play.state
        if side != state.defender or state.kind == "land":
            only = "Only the defender of a harbour may buy batteries"
            if state.defender and state.kind != "land":
                raise Refusal(f"{only}, here {state.defender}.")
            raise Refusal(f"{only}.", remedy=Remedy.NEW_HARBOUR)
        guns = parse_guns(self.weapon, state.machines)
        if len(guns) != 1:
            raise Refusal("Name one war machine, like `cannon`. Both batteries of the pair get it.")
        pair = []
        for name in battery_names(self.name) if self.name else _free_battery_names(state):
            battery = add_unarmed_ship(play, Battery, "battery", name, side, owner)
            pair.append(set_guns(play, battery, [replace(guns[0], facing="bow")]))
        return [play.change(battery, pair=pair[0].id) for battery in pair]


def battery_names(stem: str, pairs_before: int = 0) -> list[str]:
    """Return the names of a pair of batteries, like "Fort 1" and "Fort 2" for the first pair."""
    last_number = pairs_before * WARSHIP.batteries_bought
    return [f"{stem} {last_number + place + 1}" for place in range(WARSHIP.batteries_bought)]


def _free_battery_names(state: State) -> list[str]:
    """Return names for an unnamed pair, numbered on from the pairs that are already there."""
    taken = {fold_name(ship.name) for ship in state.platforms.values()}
    pairs = len({battery.pair for battery in state.batteries.values()})
    choices = (battery_names(DEFAULT_BATTERY_NAME, before) for before in itertools.count(pairs))
    return next(names for names in choices if taken.isdisjoint(map(fold_name, names)))


def roll_wind_and_warn_of_weather(play: Play, is_first_ship: bool) -> None:
    """Roll any missing wind or current, and with the first ship warn if weather stops guns."""
    roll_wind(play)
    if is_first_ship:
        warn_of_wet_guns(play)


def add_unarmed_ship(
    play: Play, piece_class: type[P], kind: str, name: str, side: Side, owner: str | None
) -> P:
    """Put an undamaged, unarmed ship or battery on the table."""
    check_game_limit("ships", len(play.state.platforms) + 1, LIMITS.ships)
    if play.state.has_land_map:
        raise Refusal("This map is a battlefield, with no sea.", remedy=Remedy.NEW_SEA_GAME)
    name, tag = validated_ship_name(play.state, name), next_tag(play.state, side)
    piece = piece_class(play.new_id(), tag, name, kind, side, (), 0, WARSHIP.captain, owner)
    pose = find_starting_pose(play.state, piece) if play.state.mapped else None
    play.change(play.add(piece), wounds=piece.hull.wounds, pose=pose)
    return play.current(piece)


def validated_ship_name(state: State, typed: str, renaming: Platform | None = None) -> str:
    """Return the typed name tidied, refusing one that is taken or looks like a tag."""
    others = (ship for ship in state.platforms.values() if ship is not renaming)
    name = new_name(typed, (taken for ship in others for taken in ship_names(ship)))
    if re.fullmatch(r"[rb] ?\d+", fold_name(name)):
        raise Refusal(f"{name} looks like a tag, which the bot gives. Choose another name.")
    return name


def next_tag(state: State, side: Side) -> str:
    """Return the tag for a side's next ship, such as "R3"."""
    taken = (int(ship.tag[1:]) for ship in state.platforms.values() if ship.side == side)
    return f"{side[0]}{max(taken, default=0) + 1}"


def set_guns(play: Play, ship: P, guns: Sequence[Gun]) -> P:
    """Give the ship these guns in place of any that it had, each with its crew."""
    if len(guns) > ship.hull.guns:
        raise Refusal(
            f"A {ship.kind} carries at most {count(ship.hull.guns, 'gun')}, and that is "
            f"{len(guns)}. Take some off, or choose a bigger hull."
        )
    for gun in ship.guns:
        play.remove(play.state.units[gun.crew])
    taken = {fold_name(unit.name) for unit in play.state.units.values()}
    crewed = tuple(
        replace(gun, crew=_add_gun_crew(play, ship, number, taken).id)
        for number, gun in enumerate(sort_guns(guns), 1)
    )
    if fault := why_overarmed(play.state, play.change(ship, guns=crewed)):
        raise Refusal(fault)
    return play.current(ship)


def _add_gun_crew(play: Play, ship: Platform, number: int, taken: set[str]) -> Unit:
    name = first_free_name([f"{ship.tag} crew {number}"], taken)
    crew = Unit(play.new_id(), name, ship.side, CORE.gunnery.crew, CREW_PROFILE)
    return play.add(replace(crew, home=ship.id, aboard=ship.id, kind="gun crew"))


def _default_guns(state: State, ship: Ship) -> list[Gun]:
    """Return the guns for a ship that lists none: as many as fit and its fleet can pay for."""
    price, most = machine_points(state, WARSHIP.usual_gun, ship), ship.hull.guns
    left = points_left(state, ship.side, ship.owner)
    affordable = most if left is None or not price else int(left // price)
    broadsides = alternating_broadsides()
    return [Gun(WARSHIP.usual_gun, next(broadsides)) for _ in range(min(most, affordable))]


def _read_traits(traits: str) -> tuple[bool, bool]:
    """Read typed traits as (has sails, is an ironclad). An ironclad never has sails."""
    typed = fold_name(traits)
    leftover = IRONCLAD.sub("", NO_SAILS.sub("", typed))
    if re.sub(r"\band\b", "", leftover).strip(" ,;&+"):
        raise Refusal("The only traits that a ship can have are `no-sails` and `ironclad`.")
    ironclad = bool(IRONCLAD.search(typed))
    sails = not (ironclad or NO_SAILS.search(typed))
    return sails, ironclad


class MachineDefined(Event):
    """A player defined a war machine for this game."""

    rules = ("hitting",)

    by: str
    name: str
    machine: Machine


class DefineGun(Order):
    """Define a war machine of the players' own, which ships may then carry."""

    sets_up = True

    name: str
    machine: Machine

    def carry_out(self, play: Play) -> None:
        play.tell(MachineDefined(play.player.name, self.define(play), self.machine))

    def define(self, play: Play) -> str:
        """Check and store the machine without reporting it, and return its name."""
        check_still_setting_up(play, "War machines are")
        name, machine, state = fold_name(new_name(self.name)), self.machine, play.state
        longest_jet = max(known.range for known in CORE.machines.values() if known.method == "jet")
        max_range = longest_jet if machine.method == "jet" else LIMITS.inches
        check_number("Its range", machine.range, 1, max_range)
        check_number("Its shortest range", machine.min_range, 0, machine.range)
        check_number("Its Strength", machine.strength, 1, CORE.highest_characteristic)
        check_number("Its points", machine.points, 0, LIMITS.points)
        machine = replace(
            machine, range=round(machine.range, 2), min_range=round(machine.min_range, 2)
        )
        carried = any(gun.machine == name for ship in state.platforms.values() for gun in ship.guns)
        if carried and state.machines[name] != machine:
            raise Refusal(f"A ship already carries the {name}. Give this one another name.")
        play.state = replace(play.state, own_machines=state.own_machines | {name: machine})
        check_game_limit("machines of its own", len(play.state.own_machines), LIMITS.machines)
        if not _is_readable(name, play.state.machines):
            raise Refusal(
                f"{quoted(name)} could not be told apart in a list of guns. Use only letters, "
                "and no number, facing or “flaming”."
            )
        return name


def _is_readable(name: str, machines: Mapping[str, Machine]) -> bool:
    """Return whether a new name is plain words, and every machine still parses as itself."""
    if not re.fullmatch(r"(?:[^\W\d_]|[ '-])+", name) or RESERVED_WORDS.search(name):
        return False
    try:
        return all(
            parse_guns(f"1 {machine} bow", machines) == [Gun(machine, "bow")]
            for machine in machines
        )
    except Refusal:
        return False
