"""The wording of a spell's hits."""

from collections.abc import Iterator, Sequence

from bot.features.combat.shooting import casualties_text, harm_lines, near_miss_line
from bot.ui.markup import bold, small
from bot.ui.narration import summarise, tell
from rules.combat.wounds import Harm
from rules.core.words import capitalise, join_words
from rules.magic.spell_hits import OthersLeftToPlayers, SpellHit


def toll_text(harms: Sequence[Harm]) -> str:
    """Write what some hits did to each unit, like "3 Orcs slain, 7 left"."""
    names = dict.fromkeys(harm.unit for harm in harms)
    tolls = (_unit_toll(name, [harm for harm in harms if harm.unit == name]) for name in names)
    return "; ".join(filter(None, tolls))


def _unit_toll(name: str, harms: Sequence[Harm]) -> str | None:
    """Write what some hits did to one unit, or return None if they did nothing."""
    fallen, left = sum(harm.fallen for harm in harms), harms[-1].left
    mounts = [harm.mount for harm in harms if harm.mount and harm.mount.blows.unsaved]
    if any(mount.is_machine or mount.handlers_slain for mount in mounts):
        return f"{name}: {casualties_text(name, harms)}"
    if fallen:
        return f"{name} slain" if fallen + left == 1 else f"{fallen} {name} slain, {left} left"
    blows = [*(harm.blows for harm in harms), *(mount.blows for mount in mounts)]
    is_wounded = any(
        one.wounds > (one.regenerated.passed if one.regenerated else 0) for one in blows
    )
    return f"{name} wounded" if is_wounded else None


def detail_lines(harms: Sequence[Harm]) -> Iterator[str]:
    """Yield the rolls of some hits, without the models left, which `toll_text` gives."""
    return (line for line in harm_lines(harms) if line.startswith("•"))


@summarise.register
def _summarise_hit(event: SpellHit) -> Iterator[str]:
    names = dict.fromkeys(harm.unit for harm in event.harms) or [event.target]
    yield bold(capitalise(toll_text(event.harms) or f"no harm to {join_words(names, 'or')}")) + "."


@tell.register
def _tell_hit(event: SpellHit) -> Iterator[str]:
    yield from _summarise_hit(event)
    yield from map(near_miss_line, event.near_misses)
    yield from detail_lines(event.harms)


@tell.register
def _tell_others_left(event: OthersLeftToPlayers) -> Iterator[str]:
    yield small(f"If {event.spell} reaches other units on your map, declare it with `/unit hit`.")
