"""Works out a listed chariot's impact hits, crew and steeds, which lists seldom state in full."""

from rules.armies.listing import Entry
from rules.armies.profile_rows import A, M, RowRoles, S, cell_value, dice_in
from rules.core.limits import LIMITS
from rules.core.words import count
from rules.record import replace
from rules.units.unit_spec import UnitSpec
from rules.units.vocabulary import VOCABULARY, WORDS, mentions

USUAL = VOCABULARY.chariots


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
    if kinds > 1:
        guesses.append("all its crew fight as its best crewman")
    if (listed := max(entry.crew // chariots, kinds)) > 1:
        return min(listed, LIMITS.chariot_models)
    guesses.append(f"a crew of {USUAL.crew}")
    return USUAL.crew
