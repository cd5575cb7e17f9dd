"""Counts the models of a roster's unit, and finds the kind whose profile the unit uses."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rules.armies.formats.roster_parts import (
    FILLER,
    Part,
    Role,
    UnitParts,
    name_words,
    number_in_name,
)
from rules.armies.inference.profile_rows import T, W, cell_value, is_chariot
from rules.armies.listing import ProfileRow
from rules.core.words import join_words, quoted
from rules.data.core import CORE
from rules.data.roster_words import NAMES, ROSTER_WORDS
from rules.units.vocabulary import LONGEST_NAME, VOCABULARY, WORDS, mentions


class ModelKind(NamedTuple):
    """The models of a unit that are alike."""

    part: Part
    models: int

    @property
    def row(self) -> ProfileRow | None:
        return self.part.rows[0] if self.part.rows else None

    def __str__(self) -> str:
        name = " ".join(FILLER.sub("", self.part.name[:LONGEST_NAME]).split())
        return f"{self.models} {quoted(name or self.part.name)}"


class Headcount(NamedTuple):
    """The number of models that a unit has, and the kinds that they are of."""

    models: int  # or machines, or chariots
    main: Part | None = None  # the troops, or a machine's crew, whose profile and arms are used
    others: Sequence[ModelKind] = ()  # the rest of a mixed regiment or crew
    crew: int = 0
    steeds: int = 0
    left_out: Sequence[ModelKind] = ()  # a monster's handlers or crew
    handlers: ModelKind | None = None  # a pack's, which are also among those left out


def count_models(unit: UnitParts, guesses: list[str], has_handlers: bool) -> Headcount:
    """Count a unit's models, crew and steeds, and note a guess for any that are merged."""
    if unit.is_vehicle:
        return _count_vehicles(unit, guesses)
    return _count_troops(unit, guesses, has_handlers)


def _kinds(unit: UnitParts, role: Role, each_of: int = 1) -> list[ModelKind]:
    """Return the parts in this role, with the most numerous first and keepers after their beasts.

    A roster multiplies the number of what is under a pack or a machine, but not of what is beside
    it. So a name like "6 Rats each pack" or "3 Crew" counts for `each_of` them at least.
    """
    kinds = []
    for part in unit.parts:
        if part.role is role:
            stated = number_in_name(part.name)
            number = part.selection.number
            is_for_each = stated or (role is Role.TROOPS and number == 1)
            groups = max(number, each_of) if is_for_each else number
            name_repeats_number = stated == number and number != each_of
            per_group = stated if stated and not name_repeats_number else 1
            kinds.append(ModelKind(part, groups * per_group))
    return sorted(kinds, key=_precedence, reverse=True)


def _precedence(kind: ModelKind) -> tuple[int, bool, float]:
    is_keeper = mentions(kind.part.name, WORDS.attendants)
    return kind.models, not is_keeper, kind.part.selection.points or 0


def _count_vehicles(unit: UnitParts, guesses: list[str]) -> Headcount:
    # A machine may be listed again under itself, so only those side by side add up.
    listed = [part.selection for part in unit.parts if part.role is Role.VEHICLE]
    inner = {id(child) for each in listed for child in each.children}
    vehicles = max(
        unit.selection.number, sum(each.number for each in listed if id(each) not in inner)
    )
    crew, steeds = _kinds(unit, Role.CREW, vehicles), _kinds(unit, Role.MOUNT, vehicles)
    rows = (row for part in unit.parts for row in part.rows)
    if any(map(is_chariot, (*unit.selection.rows, *rows))):
        usual = VOCABULARY.chariots
        return Headcount(
            vehicles,
            crew=_total(crew, vehicles, usual.crew, "crew", guesses),
            steeds=_total(steeds, vehicles, usual.steeds, "steeds", guesses),
        )
    total = _total(crew, vehicles, CORE.gunnery.crew, "crew", guesses)
    # An added engineer or bully is not the crew's main kind, even where the crew is not counted.
    if not crew or (crew[0].models == vehicles and not mentions(crew[0].part.name, WORDS.crew)):
        return Headcount(vehicles, None, crew, total)
    others = [kind for kind in crew[1:] if kind.row not in (None, crew[0].row)]
    if others:
        guesses.append(f"{join_words(map(str, others))} among its crew, with the others' profile")
    return Headcount(vehicles, crew[0].part, others, total)


def _total(
    kinds: Sequence[ModelKind], vehicles: int, usual: int, what: str, guesses: list[str]
) -> int:
    """Add up a vehicle's crew or steeds. An extra one alone comes on top of the usual number."""
    extra = sum(kind.models for kind in kinds if mentions(kind.part.name, NAMES.extra))
    listed = sum(kind.models for kind in kinds) - extra
    if extra and listed <= vehicles:
        guesses.append(f"{usual} {what}, beside the extra that it bought")
        listed = usual * vehicles
    return listed + extra


def _count_troops(unit: UnitParts, guesses: list[str], has_handlers: bool) -> Headcount:
    top = unit.selection
    packs = sum(part.selection.number for part in unit.parts if part.role is Role.PACK)
    kinds = _kinds(unit, Role.TROOPS, packs or 1)
    kinds = sorted((*kinds, *_beasts_of_packs(unit, kinds)), key=_precedence, reverse=True)
    crew = _kinds(unit, Role.CREW)
    if unit.is_character:  # the crew and steeds are those of his chariot, if he has one
        steeds = (kind.models for kind in _kinds(unit, Role.MOUNT) if _is_under_mount(kind.part))
        models = max((top.number, *(kind.models for kind in kinds)))
        return Headcount(models, None, (), sum(kind.models for kind in crew), sum(steeds))
    keepers = [kind for kind in kinds if kind.row and mentions(kind.part.name, WORDS.attendants)]
    if has_handlers and len(keepers) == 1 and len(kinds) == 2 and not crew:
        beasts = next(kind for kind in kinds if kind is not keepers[0])
        return Headcount(beasts.models, beasts.part, left_out=keepers, handlers=keepers[0])
    if packs and len(kinds) < 2:
        guesses.append("no other models in a pack, since the list does not count any")
    if monster := _lone_monster(unit, kinds):
        crew += (kind for kind in kinds if kind.part is not monster.part)
        kinds = [monster]
    elif not kinds and not any(map(_is_large, top.rows)):  # a regiment may be called a crew
        kinds, crew = crew, []
    if crew:
        guesses.append(f"{join_words(map(str, crew))} not among its models or its attacks")
    champions = (part.selection for part in unit.parts if part.role is Role.CHAMPION)
    models = sum(kind.models for kind in kinds) + sum(each.type == "model" for each in champions)
    if not kinds:
        stated = number_in_name(top.name) if top.type == "upgrade" else None
        number = max(top.number, stated or 1)
        if number == 1 and top.rows and all(cell_value(row, W) <= 1 for row in top.rows):
            guesses.append("1 model, since the list counts none")
        return Headcount(max(packs, models, number), left_out=crew)
    main = kinds[0]
    others = [kind for kind in kinds[1:] if _differs(kind, main)]
    if others:
        rest = join_words(map(str, others))
        guesses.append(f"the profile and arms of its {main}, for its {rest} too")
    return Headcount(models, main.part, others, left_out=crew)


def _beasts_of_packs(unit: UnitParts, kinds: Sequence[ModelKind]) -> Iterator[ModelKind]:
    """Yield a beast for each pack that is named after one, where only its keepers are counted."""
    taken = {kind.row for kind in kinds}
    for pack in (part.selection for part in unit.parts if part.role is Role.PACK):
        rows = (row for row in (*pack.rows, *unit.selection.rows) if row not in taken)
        if named := [row for row in rows if name_words(row.name) <= name_words(pack.name)]:
            yield ModelKind(Part(pack, Role.TROOPS, (named[0],)), pack.number)


def _is_under_mount(part: Part) -> bool:
    return bool(part.carrier and part.carrier.role is Role.MOUNT)


def _lone_monster(unit: UnitParts, kinds: Sequence[ModelKind]) -> ModelKind | None:
    """Return the monster, if the unit is one monster and any few models that go with it."""
    if sum(kind.models for kind in kinds) > ROSTER_WORDS.most_handlers + 1:
        return None
    monsters = list(filter(_is_monster, kinds))
    if not monsters and all(kind.row for kind in kinds):  # it may be only a profile on the unit
        taken = {row for part in unit.parts for row in part.rows}
        rows = (row for row in unit.selection.rows if row not in taken)
        unlisted = (ModelKind(Part(unit.selection, Role.TROOPS, (row,)), 1) for row in rows)
        monsters = list(filter(_is_monster, unlisted))[:1]
    is_alone = sum(kind.models for kind in monsters) == unit.selection.number == 1
    return monsters[0] if is_alone else None


def _is_monster(kind: ModelKind) -> bool:
    if not kind.row or cell_value(kind.row, T) < ROSTER_WORDS.monster_toughness:
        return False
    return cell_value(kind.row, W) >= VOCABULARY.sizes.monster_wounds


def _is_large(row: ProfileRow) -> bool:
    return cell_value(row, W) >= VOCABULARY.sizes.large_wounds


def _differs(kind: ModelKind, main: ModelKind) -> bool:
    """Return whether these models have another name, profile or equipment than the main ones."""

    def described(of: ModelKind) -> tuple[object, ...]:
        gear = {child.name for child in of.part.selection.children}
        return name_words(of.part.name), of.row, gear

    return not mentions(kind.part.name, NAMES.bearers) and described(kind) != described(main)
