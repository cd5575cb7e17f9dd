"""Finding an attack's units and targets, checking that they may fight, and ending a fight."""

import re
from collections.abc import Iterable, Iterator

from rules.board.shapes import distance
from rules.board.sight import sight_target
from rules.board.terrain.sections import find_section, section_names
from rules.board.unit_positions import as_placed_on_map
from rules.combat.contact import disengage, engaged_with
from rules.combat.out_of_command import why_off_table
from rules.core.characters import host_of
from rules.core.limits import LIMITS, check_number
from rules.core.orders import Order, Play
from rules.core.pieces import Section
from rules.core.refusal import Refusal, Remedy, raise_if_refused
from rules.core.state import State
from rules.core.units import Unit
from rules.core.words import join_words
from rules.parsing.names import Ref, exact_matches, part_matches
from rules.sea.ships import fighters_first, find_ship, ship_names, units_aboard, why_out_of_play
from rules.units.effects import own_effects
from rules.units.finding import check_not_fleeing, find_living, units_with_tag

MOST_TARGET_BUTTONS = 4  # on a refusal that asks which target is meant


def find_unit_or_terrain(state: State, ref: Ref) -> Unit | Section:
    """Find a unit or terrain. A whole name wins over part of one, and then a unit over terrain."""
    if isinstance(ref, int):
        return state.sections.get(ref) or find_living(state, ref)
    units, sections = list(state.units.values()), list(state.sections.values())
    for matches in (exact_matches, part_matches):
        if matches(ref, units, lambda unit: (unit.name,)) or units_with_tag(state, ref):
            break
        if matches(ref, sections, section_names):
            return find_section(state, ref)
    return find_living(state, ref)


def find_units(state: State, ref: Ref) -> list[Unit]:
    """Find one unit, or several separated by commas or "and". A name may itself contain either."""
    units = list(state.units.values())

    def is_name(typed: str) -> bool:
        return bool(exact_matches(typed, units, lambda unit: (unit.name,)))

    if isinstance(ref, int) or is_name(ref):
        return [find_living(state, ref)]
    check_number("The length of a list of units", len(ref), 0, LIMITS.line_length)
    parts: list[str] = []
    for part in ref.split(","):
        parts += [part] if is_name(part) else re.split(r"[;&+]|\band\b", part)
    names = [part.strip() for part in parts if part.strip()] or [ref]
    return list(dict.fromkeys(find_living(state, name) for name in names))


def find_steady_unit(state: State, ref: Ref) -> Unit:
    """Find a unit that is alive and not fleeing."""
    unit = find_living(state, ref)
    check_not_fleeing(state, unit)
    return unit


def find_target(state: State, ref: Ref) -> Unit:
    """Find an enemy unit. A ship's name stands for the first squad aboard it."""
    if not _means_a_ship(state, ref):
        return find_living(state, ref)
    ship = find_ship(state, ref)
    if not (crew := fighters_first(units_aboard(state, ship))):
        raise Refusal(f"There is nobody left aboard {ship.label}. Choose another target.")
    return crew[0]


def find_shot_target(state: State, ref: Ref) -> Unit | Section:
    """Find the unit or terrain that a shot is aimed at. A ship's name stands for a squad."""
    return (
        find_target(state, ref) if _means_a_ship(state, ref) else find_unit_or_terrain(state, ref)
    )


def find_targets(state: State, ref: Ref) -> list[Unit]:
    """Find one or more enemy units. A ship's name stands for the first squad aboard it."""
    return [find_target(state, ref)] if _means_a_ship(state, ref) else find_units(state, ref)


def _means_a_ship(state: State, ref: Ref) -> bool:
    if isinstance(ref, int):
        return ref in state.platforms
    is_unit = exact_matches(ref, list(state.units.values()), lambda unit: (unit.name,))
    return not is_unit and bool(exact_matches(ref, list(state.platforms.values()), ship_names))


def units_in_sight(
    state: State, unit: Unit, others: Iterable[Unit], over_units: bool = True
) -> Iterator[Unit]:
    """Yield those of these units that a unit sees and that are not flying high, nearest first."""
    for other in sorted(others, key=lambda other: distance(unit, other)):
        is_low = other.position != "flying-high"
        if is_low and not isinstance(sight_target(state, unit, other, over_units), Refusal):
            yield other


def why_out_of_reach(state: State, target: Unit) -> Refusal | None:
    """Return why no attack can reach this unit, or None."""
    if host_of(state, target).position == "flying-high":
        return Refusal(f"Nothing can reach {target.name}: the unit is flying high.")
    return why_unplaced(state, target)


def why_unplaced(state: State, unit: Unit) -> Refusal | None:
    """Return the refusal for a unit that is off the table, or has no place in a seated game."""
    if refusal := why_off_table(unit):
        return refusal
    if state.has_land_map and not state.is_open and not as_placed_on_map(state, unit):
        return Refusal(
            f"{unit.name} has no place on the map, so it cannot act or be attacked.",
            remedy=Remedy.PLACE_UNIT,
        )
    return None


def why_engaged(state: State, unit: Unit, cannot: str) -> Refusal | None:
    """Return a refusal if a unit is in a fight. `cannot` is a phrase like "cannot move"."""
    host = host_of(state, unit)
    if not (enemies := engaged_with(state, host)):
        return None
    return Refusal(
        f"{unit.name} {cannot} while in a fight with "
        f"{join_words(enemy.name for enemy in enemies)}.",
        {} if host.pose else {"That fight is over": Disengage(host.id)},  # the bot's map knows
    )


def why_stupid(state: State, unit: Unit, cannot: str) -> Refusal | None:
    """Return a refusal if a unit failed its stupidity test. `cannot` is like "cannot shoot"."""
    if not (host := host_of(state, unit)).is_stupid:
        return None
    return Refusal(f"{unit.name} {cannot} this turn: {host.name} failed a stupidity test.")


def why_squabbling(state: State, unit: Unit, cannot: str) -> Refusal | None:
    """Return a refusal if a squabble has halted a unit. `cannot` is like "cannot shoot"."""
    if not (host := host_of(state, unit)).this_turn.squabbling:
        return None
    who = "the unit" if host is unit else host.name
    cause = "bickering" if host.has_effect("bickers") else "squabbling, because of animosity"
    return Refusal(f"{unit.name} {cannot} this turn: {who} is {cause}.")


def why_spellbound(state: State, unit: Unit, cannot: str) -> Refusal | None:
    """Return a refusal if a spell keeps a unit from moving. `cannot` is like "cannot charge"."""
    if not (host := host_of(state, unit)).has_effect("cannot move"):
        return None
    spells = join_words(own_effects(host).rules("cannot move"))
    return Refusal(f"{unit.name} {cannot}, because of {spells}.")


def check_enemies(state: State, unit: Unit, target: Unit) -> None:
    """Refuse unless these two units are enemies that may attack each other."""
    if unit.side == target.side:
        raise Refusal(f"{target.name} is {unit.side} too.", remedy=Remedy.CORRECT_UNIT)
    if state.seats and unit.serves_ship != target.serves_ship:
        raise Refusal("In a seated game, ships' crews fight only other crews, who are paid for.")
    for fighter in (unit, target):
        raise_if_refused(why_busy_aboard(state, fighter))


def why_busy_aboard(state: State, unit: Unit) -> Refusal | None:
    """Return why a squad can neither attack nor be attacked from another deck, or None."""
    if not (ship := state.platforms.get(unit.aboard or 0)):
        return None
    if not ship.fate and any(other.side != unit.side for other in units_aboard(state, ship)):
        return Refusal(
            f"{unit.name} is in the fight aboard {ship.label}, which goes on by itself as each "
            "turn starts."
        )
    return why_out_of_play(ship)


def ship_distance(state: State, unit: Unit, target: Unit) -> float | None:
    """Return the distance between two squads' ships, or None unless both are on the map."""
    if not (state.mapped and unit.aboard and target.aboard):
        return None
    return distance(state.platforms[unit.aboard], state.platforms[target.aboard])


class Disengage(Order):
    """Take a unit out of a fight that has ended on the players' own table."""

    is_correction = True

    unit: Ref

    def describe(self, state: State) -> str:
        return f"take {host_of(state, find_living(state, self.unit)).name} out of its fight"

    def carry_out(self, play: Play) -> None:
        unit = host_of(play.state, find_living(play.state, self.unit))
        enemies = join_words(enemy.name for enemy in engaged_with(play.state, unit)) or "nobody"
        disengage(play, unit)
        play.record_correction(unit.name, {"fighting": enemies}, {"fighting": "nobody"}, unit)
