"""Judging what a correction did: whether a side gained by it, or only lost."""

from rules.base.record import replace
from rules.field.ground import on_field, placed_units
from rules.fire.caught import caught_by
from rules.model.companies import ashore, host_of
from rules.model.pieces import Platform, Ship, Side
from rules.model.state import State
from rules.model.units import Unit
from rules.model.weather import weather_name
from rules.troops.contact import engaged_with


def is_gain(before: State, after: State, side: Side) -> bool:
    """Whether the other side would want a say: anything given back, moved, rearmed or re-set."""
    if (weather_name(before), before.wind, before.current) != (
        weather_name(after),
        after.wind,
        after.current,
    ):
        return True
    ships = ((old, after.platforms[key]) for key, old in before.platforms.items())
    units = ((before.units.get(key), new) for key, new in after.units.items())
    terrain = ((old, after.sections.get(key, old)) for key, old in before.sections.items())
    return (
        any(_ship_gained(old, new, before.mapped) for old, new in ships)
        or any(_unit_gained(old, new, side, before) for old, new in units)
        or any(old.pose != new.pose for old, new in terrain)
        or any(_slipped_away(unit, before, after) for unit in ashore(before) if unit.side == side)
        or before.weapons != after.weapons
    )


def _slipped_away(old: Unit, before: State, after: State) -> bool:
    """Whether a unit has got out of a fire's hits, a fight, a flight, or being scored."""
    if not (new := after.units.get(old.id)):
        return before.is_land_game and bool(old.points)
    unhit = caught_by(before, old) and not caught_by(after, new)
    broke = new.fleeing and not old.front  # on the map, it would leave a fight unpursued
    unfought = engaged_with(before, old) and not (engaged_with(after, new) or broke)
    steadied = host_of(before, old).fleeing and not host_of(after, new).fleeing
    moved = _redrilled(old, new, before) or _hopped(old, new, before, after)
    return bool(new.models and (unhit or unfought or steadied or moved))


def _hopped(old: Unit, new: Unit, before: State, after: State) -> bool:
    """Whether a character has come onto the map, left it, or gone from one unit to another."""
    if host_of(after, new).id in (new.id, host_of(before, old).id):
        return False
    was, now = on_field(before, old), on_field(after, new)
    return bool(was or now) and not (old.front and now)


def _redrilled(old: Unit, new: Unit, before: State) -> bool:
    """Whether it has taken a shape or a place that no move could give it."""
    soared = new.position == "flying-high" != old.position
    if engaged_with(before, old):
        return soared or old.width != new.width
    return (soared and before.is_land_game and not old.flies) or bool(old.width and not new.width)


def is_only_loss(before: State, after: State) -> bool:
    """Whether all that a correction did, if it was no gain, was to report harm."""

    def rest(state: State) -> object:
        names = [ship.name for ship in state.platforms.values()]
        kept = (state.units.get(key) for key in after.units)
        places = [u and (u.name, u.position, u.inside, u.beside, u.width) for u in kept]
        hosts = [state.units[key].joined for key in after.units if key in state.units]
        return (
            names,
            places,
            [host if host in after.units else None for host in hosts],
            state.sections,
        )

    return rest(before) == rest(after)


def _ship_gained(old: Platform, new: Platform, mapped: bool) -> bool:
    if new.wounds > old.wounds or (old.fate and new.fate != old.fate):
        return True
    if (old.pose, old.leadership) != (new.pose, new.leadership):
        return True
    if not (isinstance(old, Ship) and isinstance(new, Ship)) or new.fate:
        return False
    return (
        sum(new.masts) > sum(old.masts)
        or new.masts_standing > old.masts_standing
        # On the map, either would stop a ship from fleeing off it.
        or (old.aground != new.aground and (old.aground or mapped))
        or (mapped and new.dismasted != old.dismasted and new.morale != "steady")
        or (old.morale != "steady" and new.morale == "steady")
        # On the map, a ship that is set alight can carry its fire to the shore.
        or (old.burning != new.burning and (old.burning or mapped))
    )


def _unit_gained(old: Unit | None, new: Unit, side: Side, before: State) -> bool:
    if old is None:  # listing one late is usual, unless it may be a lost one come back
        bought = before.is_land_game and bool(before.points or new.points)
        fielded = bool(new.front or placed_units(before))  # off the map, it could reach anyone
        return side != before.active or side in before.struck_off or bought or fielded
    if old.side != side:  # as when a ship is scuttled under its boarders
        return _wounds(new) != _wounds(old)
    harmed = replace(
        old, models=new.models, wounded=new.wounded, fleeing=old.fleeing or new.fleeing
    )
    placed = replace(harmed, position=new.position, inside=new.inside, beside=new.beside)
    drilled = replace(placed, width=new.width, reaction=new.reaction, pursues=new.pursues)
    if old.front:  # it changes its shape by a move, and gives up its place by joining a unit
        drilled = replace(drilled, width=old.width, front=None if new.joined else old.front)
    counted = replace(drilled, mustered=new.mustered, contacts=new.contacts, notes=new.notes)
    same = replace(counted, name=new.name, joined=new.joined, aboard=new.aboard)
    return same != new or _wounds(new) > _wounds(old)


def _wounds(unit: Unit) -> int:
    return unit.models * unit.profile.wounds - unit.wounded
