"""Decides whether a correction is harmless to the other side, by comparing two states.

Each check lists the differences that are allowed. Any other difference, including one in a field
that is added later, makes the correction wait for Allow.
"""

from rules.board.unit_positions import as_placed_on_map
from rules.combat.contact import engaged_with
from rules.combat.wounds import wounds_to_destroy
from rules.core.characters import host_of
from rules.core.pieces import Section, Ship, Side
from rules.core.state import State
from rules.core.units import Unit
from rules.fire.flaming_attacks import has_scoring_terrain, linked_terrain, units_in_or_beside
from rules.fire.spreading import fires
from rules.fire.units_in_fire import fire_with_hits_due
from rules.record import replace


def is_harmless(before: State, after: State, side: Side) -> bool:
    """Return whether a correction by this side made only changes that need no consent."""
    apart_from_pieces = replace(
        after,
        ships=before.ships,
        batteries=before.batteries,
        units=before.units,
        sections=before.sections,
        last_id=before.last_id,
        hinted=before.hinted,
        review=before.review,
        tested_names=before.tested_names,
    )
    same_pieces = (
        before.platforms.keys() == after.platforms.keys()
        and before.units.keys() == after.units.keys()
    )
    return (
        apart_from_pieces == before
        and same_pieces
        and all(
            _is_harmless_to_ship(before, after, piece_id, side) for piece_id in before.platforms
        )
        and all(_is_harmless_to_unit(before, after, piece_id, side) for piece_id in before.units)
        and _is_harmless_to_terrain(before, after)
    )


def is_only_loss(before: State, after: State) -> bool:
    """Return whether a harmless correction only reported harm, which may be done out of turn."""

    def names_and_places(state: State) -> object:
        ships = [ship.name for ship in state.platforms.values()]
        units = [
            (unit.name, unit.position, unit.inside, unit.beside, unit.joined)
            for unit in state.units.values()
        ]
        return ships, units, state.sections

    return names_and_places(before) == names_and_places(after)


def _is_harmless_to_ship(before: State, after: State, ship_id: int, side: Side) -> bool:
    """Return whether a ship is the same but for its name, its losses and its grapples."""
    old, new = before.platforms[ship_id], after.platforms[ship_id]
    allowed = old
    if old.side == side:
        wounds, fate = min(old.wounds, new.wounds), old.fate or new.fate
        allowed = replace(old, name=new.name, wounds=wounds, fate=fate)
    if not (isinstance(allowed, Ship) and isinstance(new, Ship)):
        return allowed == new
    if old.side == side and new.fate:
        return (allowed.fate, allowed.wounds, allowed.pose) == (new.fate, new.wounds, new.pose)
    if any(after.ships[other].fate for other in allowed.grapples):
        allowed = replace(allowed, grapples=new.grapples, boarding=new.boarding)
    if old.side == side:
        allowed = _with_reported_damage(allowed, new, before.mapped)
    return allowed == new


def _with_reported_damage(old: Ship, new: Ship, mapped: bool) -> Ship:
    """Return the ship with the damage that its owner may report without consent.

    On the bot's map, losing the last mast, fleeing or running aground changes how a ship moves,
    and a burning ship can carry its fire ashore, so none of those is included.
    """
    weaker = sum(new.masts) <= sum(old.masts) and new.masts_standing <= old.masts_standing
    if weaker and not (mapped and new.dismasted):
        old = replace(old, masts=new.masts)
    if mapped:
        return old
    return replace(
        old,
        burning=old.burning or new.burning,
        aground=old.aground or new.aground,
        morale=new.morale if old.morale == "steady" else old.morale,
    )


def _is_harmless_to_unit(before: State, after: State, unit_id: int, side: Side) -> bool:
    """Return whether a unit is the same but for what its own player may change."""
    old, new = before.units[unit_id], after.units[unit_id]
    # An enemy's fight ends when its opponent is destroyed, and its boarding when the ship sinks.
    allowed = replace(old, contacts=new.contacts, aboard=new.aboard)
    if old.side != side:
        return allowed == new
    if wounds_to_destroy(new) > wounds_to_destroy(old) or _escaped(old, new, before, after):
        return False
    if _could_change_a_fight(old, new, before, after):
        return False
    allowed = replace(
        allowed,
        name=new.name,
        notes=new.notes,
        models=new.models,
        wounded=new.wounded,
        starting_models=new.starting_models,
        reaction=new.reaction,
        pursues=new.pursues,
        challenges=new.challenges,
        strikes=new.strikes,
        joined=new.joined,
    )
    if set(new.out_of_range) >= set(old.out_of_range):
        allowed = replace(allowed, out_of_range=new.out_of_range)
    if new.position != "flying-high" or before.kind != "land" or _may_take_off(old):
        allowed = replace(allowed, position=new.position)
    if new.front is None and (new.joined or not before.has_land_map):
        allowed = replace(allowed, front=None, inside=new.inside, beside=new.beside)
    if not before.has_land_map:
        allowed = replace(allowed, fleeing=old.fleeing or new.fleeing)
    return allowed == new


def _could_change_a_fight(old: Unit, new: Unit, before: State, after: State) -> bool:
    """Return whether a unit in a fight changed its ground or died, or a character changed units.

    A character may still do that freely if he and both units are out of any fight or charge.
    """
    if old.serves_ship:
        return False
    ground_changed = (old.position, old.inside) != (new.position, new.inside)
    if engaged_with(before, old) and (ground_changed or (old.models and not new.models)):
        return True
    involved = (old, host_of(before, old), before.units[host_of(after, new).id])
    return old.joined != new.joined and any(
        unit.contacts
        or unit.is_stupid
        or unit.this_turn.squabbling
        or unit.this_turn.is_disordered
        or unit.this_turn.charged
        or unit.this_turn.has_fought
        for unit in involved
    )


def _may_take_off(unit: Unit) -> bool:
    """Return whether this is a flyer that has done nothing else this turn."""
    done = unit.this_turn
    return unit.flies and not (done.has_shot or done.has_moved or done.charged or done.has_fought)


def _escaped(old: Unit, new: Unit, before: State, after: State) -> bool:
    """Return whether a surviving unit has got out of a fire's hits, a fight or a flight."""
    if not new.models:
        return False
    left_fire = fire_with_hits_due(before, old) and not fire_with_hits_due(after, new)
    took_off = new.position == "flying-high" and old.position != "flying-high"
    left_fight = engaged_with(before, old) and (took_off or not engaged_with(after, new))
    rallied = host_of(before, old).fleeing and not host_of(after, new).fleeing
    return bool(
        left_fire or left_fight or rallied or _character_changed_unit(old, new, before, after)
    )


def _character_changed_unit(old: Unit, new: Unit, before: State, after: State) -> bool:
    """Return whether a character has come onto the map, left it, or gone from unit to unit."""
    if host_of(after, new).id in (new.id, host_of(before, old).id):
        return False
    was_on_map, is_on_map = as_placed_on_map(before, old), as_placed_on_map(after, new)
    return bool(was_on_map or is_on_map) and not (old.front and is_on_map)


def _is_harmless_to_terrain(before: State, after: State) -> bool:
    """Return whether terrain on the players' own map changed in no way that matters to a unit."""
    if before.sections == after.sections:
        return True
    if before.mapped or _units_in_danger(before) != _units_in_danger(after):
        return False
    added = [new for section_id, new in after.sections.items() if section_id not in before.sections]
    if any(section.fire != "unburnt" or section.worth for section in added):
        return False
    return all(
        _is_harmless_to_section(before, old, after.sections.get(section_id))
        for section_id, old in before.sections.items()
    )


def _is_harmless_to_section(before: State, old: Section, new: Section | None) -> bool:
    """Return whether a section was only renamed, or changed in a way that nothing depends on."""
    unimportant = not (
        has_scoring_terrain(before) or units_in_or_beside(before, linked_terrain(before, [old]))
    )
    if not new:
        return unimportant and old.fire == "unburnt"
    allowed = replace(old, piece=new.piece)
    if not has_scoring_terrain(before):
        allowed = replace(allowed, near=new.near)
    if unimportant:
        allowed = replace(allowed, category=new.category)
    return allowed == new


def _units_in_danger(state: State) -> set[int]:
    """Return the ids of the units that the present fires could reach by spreading."""
    return {unit.id for unit in units_in_or_beside(state, linked_terrain(state, fires(state)))}
