"""Opens both sides' sealed lists, and settles any name that both sides have used."""

from collections.abc import Sequence
from typing import Any, Literal, cast

from rules.core.limits import LIMITS
from rules.core.orders import Event, Play
from rules.core.pieces import SIDES, Platform, Side
from rules.core.secrets import NO_SECRETS, Definitions
from rules.core.state import State
from rules.core.units import Unit
from rules.land.army import units_of
from rules.parsing.names import first_free_name, fold_name
from rules.record import Record, replace
from rules.sea.fleets.adding import ShipAdded
from rules.sea.fleets.limits import ships_bought_by
from rules.table.secrets import close_secrets, open_pieces, open_secrets
from rules.units.own_rules import rule_key, with_own_rules

WEAPON_FIELDS = ("own_missiles", "own_machines", "land_machines")


class ShownUnit(Record):
    name: str
    models: int
    points: int


class ShownForce(Record):
    """One side's fleet or army, as it was when its list was opened."""

    side: Side
    ships: tuple[ShipAdded, ...]
    units: tuple[ShownUnit, ...]


class Renamed(Record):
    """A name that had to change, because the other side had used it too."""

    side: Side
    what: Literal["piece", "rule", "weapon"]
    old: str
    new: str


class ListsShown(Event):
    """The sealed lists were opened."""

    secrecy = "public"
    rules = ("secrets",)

    forces: tuple[ShownForce, ...]
    definitions: Definitions  # all of the game's own rules and weapons
    renamed: tuple[Renamed, ...] = ()


def show_lists(play: Play) -> None:
    """Put both forces on the table for all to see. Nobody is then locked or ready."""
    renamed: list[Renamed] = []
    for side in SIDES:
        play.state = open_pieces(play.state, side)
    for side in SIDES:
        renamed += _add_rules(play, side) + _add_weapons(play, side)
    seats = tuple(replace(seat, ready=False) for seat in play.state.seats)
    play.state = replace(play.state, secrets={}, seats=seats)
    for unit in list(play.state.units.values()):
        play.add(with_own_rules(unit, play.state.own_rules))
    renamed += _rename_namesakes(play, list(play.state.platforms.values()))
    renamed += _rename_namesakes(play, list(play.state.units.values()))
    state = play.state = replace(play.state, lists_shown=True)
    definitions = Definitions(*(getattr(state, field) for field in Definitions.__struct_fields__))
    forces = tuple(_force_of(state, side) for side in SIDES)
    play.tell(ListsShown(forces, definitions, tuple(renamed)))
    # The rest of the order must not see the other side's places or standing orders.
    seat = state.seat_of(play.player)
    play.state = open_secrets(close_secrets(state), [seat.side] if seat else [])


def _force_of(state: State, side: Side) -> ShownForce:
    ships = (replace(ShipAdded.of(state, ship), pose=None) for ship in ships_bought_by(state, side))
    units = (ShownUnit(u.name, u.models, u.points) for u in units_of(state, side))
    return ShownForce(side, tuple(ships), tuple(units))


def _units_on(state: State, side: Side) -> list[Unit]:
    return [unit for unit in state.units.values() if unit.side == side]


def _add_rules(play: Play, side: Side) -> list[Renamed]:
    """Add a side's sealed rules to the game's. One that differs from its namesake is renamed."""
    renamed, sealed = [], play.state.secrets.get(side, NO_SECRETS).definitions.own_rules
    for name, rule in sealed.items():
        known = play.state.own_rules
        namesake = {rule_key(other): known[other] for other in known}.get(rule_key(name))
        if namesake == rule:
            continue
        new = name
        if namesake:
            new = first_free_name([f"{side} {name}"], set(map(fold_name, known | sealed)))
            renamed.append(Renamed(side, "rule", name, new))
            for unit in _units_on(play.state, side):
                own = ((new if had == name else had, what) for had, what in unit.own_rules)
                play.change(unit, own_rules=tuple(own))
        play.state = replace(play.state, own_rules=known | {new: rule})
    return renamed


def _add_weapons(play: Play, side: Side) -> list[Renamed]:
    """Add a side's sealed weapons to the game's. One that differs from its namesake is renamed."""
    renamed, sealed = [], play.state.secrets.get(side, NO_SECRETS).definitions
    own_names = {name for field in WEAPON_FIELDS for name in getattr(sealed, field)}
    for field in WEAPON_FIELDS:
        for name, weapon in getattr(sealed, field).items():
            taken = {known for one in WEAPON_FIELDS for known in getattr(play.state, one)}
            new = name
            if name in taken and play.state.weapons[name] != weapon:
                new = f"{side.lower()} {name}"
                while new in taken | own_names:  # a gun's name can hold no number
                    new = f"{side.lower()} {new}"
                renamed.append(Renamed(side, "weapon", name, new))
                _rename_weapon(play, side, name, new)
            added: dict[str, Any] = {field: getattr(play.state, field) | {new: weapon}}
            play.state = replace(play.state, **added)
    return renamed


def _rename_weapon(play: Play, side: Side, old: str, new: str) -> None:
    for unit in _units_on(play.state, side):
        if unit.weapon == old:
            play.change(unit, weapon=new)
    for ship in ships_bought_by(play.state, side):
        guns = (replace(gun, machine=new) if gun.machine == old else gun for gun in ship.guns)
        play.change(ship, guns=tuple(guns))


def _rename_namesakes(play: Play, pieces: Sequence[Unit | Platform]) -> list[Renamed]:
    """Put its side before the name of each of these pieces that an older one shares."""
    renamed, taken, seen = [], {fold_name(piece.name) for piece in pieces}, set[str]()
    for piece in pieces:
        if fold_name(piece.name) in seen:
            new = first_free_name(
                [f"{piece.side} {piece.name}"[: LIMITS.name_length].strip()], taken
            )
            taken.add(fold_name(new))
            renamed.append(Renamed(piece.side, "piece", piece.name, new))
            play.add(cast(Unit | Platform, replace(piece, name=new)))
        seen.add(fold_name(piece.name))
    return renamed
