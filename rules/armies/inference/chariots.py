"""Works out a listed chariot's impact hits, crew and steeds, which lists seldom state in full."""

from typing import NamedTuple

from rules.armies.inference.profile_rows import A, M, RowRoles, S, cell_value, dice_in, write_rows
from rules.armies.inference.weapons import known_hand_weapon_name, melee_of
from rules.armies.listing import Entry, ProfileRow
from rules.core.limits import LIMITS
from rules.core.words import count
from rules.record import replace
from rules.units.unit_spec import UnitSpec
from rules.units.vocabulary import VOCABULARY, WORDS, mentions

USUAL = VOCABULARY.chariots


class OddCrewman(NamedTuple):
    """The one of a chariot's crew who differs from the rest, and the options of each kind."""

    row: ProfileRow
    options: tuple[str, ...]
    others_options: tuple[str, ...]


def chariot_name(chariot: str, passenger: str) -> str:
    """Return the name of the unit that a character's chariot becomes."""
    return f"{chariot} of {passenger}"[: LIMITS.name_length].strip()


def odd_crewman(entry: Entry, roles: RowRoles) -> OddCrewman | None:
    """Return a chariot's one lesser crewman, if the list names him apart from the others."""
    rows = {row.name: row for row in roles.crew}
    if not (roles.own and len(entry.crews) == 2 and all(one.row in rows for one in entry.crews)):
        return None
    best = roles.own.name
    others, his = sorted(entry.crews, key=lambda crew: (crew.row != best, -crew.number))
    if others.row != best or his.number > entry.models or entry.crew < 2 * entry.models:
        return None
    if (his.row, his.options) == (others.row, others.options):
        return None
    shared = tuple(name for name in entry.options if name not in his.options + others.options)
    return OddCrewman(rows[his.row], his.options + shared, others.options + shared)


def crewman_weapon(entry: Entry, crewman: OddCrewman, guesses: list[str]) -> str | None:
    """Return the list's name for the weapon that the odd crewman fights with."""
    return melee_of(replace(entry, options=crewman.options), True, guesses)


def with_chariot_details(
    spec: UnitSpec, entry: Entry, roles: RowRoles, chariots: int, guesses: list[str]
) -> UnitSpec:
    """Return the spec of one of an entry's chariots, and note whatever had to be guessed."""
    if not (roles.chariot and roles.own):
        return spec
    dice = dice_in(roles.chariot, A)
    impact = f"{dice if dice not in (None, 'd6', '1d6') else ''} S{cell_value(roles.chariot, S)}"
    spec = replace(
        spec, impact=impact.strip(), crew_count=_crew_count(entry, roles, chariots, guesses)
    )
    if crewman := odd_crewman(entry, roles):
        his = write_rows(RowRoles(crewman.row, chariot=roles.chariot), False, guesses)
        weapon = crewman_weapon(entry, crewman, guesses)
        spec = replace(
            spec, crewman=f"{his} with {known_hand_weapon_name(weapon)}" if weapon else his
        )
    if roles.mount and entry.steeds > chariots:
        return replace(spec, steed_count=min(entry.steeds // chariots, LIMITS.chariot_models))
    if roles.mount:
        is_single = cell_value(roles.mount, S) >= USUAL.lone_beast_strength
        steeds = 1 if is_single else USUAL.steeds
        guesses.append(count(steeds, "steed"))
        return replace(spec, steed_count=steeds)
    if not mentions(entry.book_name, WORDS.steeds):
        return spec
    guesses.append(f"{USUAL.steeds} ordinary steeds, since the list has no profile for them")
    steed = f"{cell_value(roles.chariot, M)} {USUAL.steed_profile}"
    return replace(spec, profile=f"{spec.profile} / {steed}", steed_count=USUAL.steeds)


def _crew_count(entry: Entry, roles: RowRoles, chariots: int, guesses: list[str]) -> int:
    """Return how many crew one chariot has. A row with several Attacks is the whole crew's."""
    if roles.own and not cell_value(roles.own, A) and not entry.crew:
        return 1
    if roles.own and cell_value(roles.own, A) > 1 and entry.crew <= chariots:
        return 1
    kinds = len({row.name for row in roles.crew})
    if kinds > 1 and not odd_crewman(entry, roles):
        guesses.append("all its crew fight as its best crewman")
    if (listed := max(entry.crew // chariots, kinds)) > 1:
        return min(listed, LIMITS.chariot_models)
    guesses.append(f"a crew of {USUAL.crew}")
    return USUAL.crew
