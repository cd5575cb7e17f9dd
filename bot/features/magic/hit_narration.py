"""The wording of a spell's hits, including those of a comet and a wall of fire."""

from collections.abc import Iterator, Sequence

from bot.features.combat.shooting import casualties_text, harm_lines, near_miss_line
from bot.ui.markup import bold, small
from bot.ui.narration import does, roll_text, summarise, tell
from rules.combat.wounds import Harm
from rules.core.words import capitalise, count, inches, join_words, number, sounds_plural
from rules.magic.kinds.area_hits import PitTested
from rules.magic.kinds.comet import CometMarked, CometRolled
from rules.magic.kinds.hits import HitsGrew
from rules.magic.kinds.one_model import WoundStolen
from rules.magic.kinds.wall import WallCrossed, WallRaised
from rules.magic.spell_hits import OthersLeftToPlayers, SpellHit


def _toll_text(harms: Sequence[Harm]) -> str:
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
    if fallen and any(harm.mount and harm.mount.is_machine for harm in harms):
        return f"{name}: {fallen} of the crew slain, {left} left"
    if fallen:
        return _slain_text(name, fallen, left)
    if any(not mount.left for mount in mounts if not mount.handlers_on):
        return f"{name}: the monster slain"
    blows = [*(harm.blows for harm in harms), *(mount.blows for mount in mounts)]
    is_wounded = any(
        one.wounds > (one.regenerated.passed if one.regenerated else 0) for one in blows
    )
    return f"{name} wounded" if is_wounded else None


def _slain_text(name: str, fallen: int, left: int) -> str:
    if fallen + left == 1:
        return f"{name} slain"
    slain = f"{fallen} {name}" if fallen > 1 and sounds_plural(name) else f"{name}: {fallen}"
    return f"{slain} slain, {left or 'none'} left"


def _detail_lines(harms: Sequence[Harm]) -> Iterator[str]:
    """Yield the rolls of some hits, without the models left, which `_toll_text` gives."""
    return (line for line in harm_lines(harms) if line.startswith("•"))


@summarise.register
def _summarise_hit(event: SpellHit) -> Iterator[str]:
    names = dict.fromkeys(harm.unit for harm in event.harms) or [event.target]
    yield bold(capitalise(_toll_text(event.harms) or f"no harm to {join_words(names, 'or')}")) + "."


@tell.register
def _tell_hit(event: SpellHit) -> Iterator[str]:
    yield from _summarise_hit(event)
    yield from map(near_miss_line, event.near_misses)
    yield from _detail_lines(event.harms)


@tell.register
def _tell_others_left(event: OthersLeftToPlayers) -> Iterator[str]:
    yield small(f"If {event.spell} reaches other units on your map, declare it with `/unit hit`.")


@tell.register
def _tell_hits_grew(event: HitsGrew) -> Iterator[str]:
    rolls = ", then ".join(f"{ours} against {theirs}" for ours, theirs in event.pairs)
    yield f"{event.spell} makes {count(event.hits, 'hit')} ({rolls})."


@tell.register
def _tell_pit_tested(event: PitTested) -> Iterator[str]:
    action = "climb out" if event.test.passed else "have half speed next turn"
    moved = "" if event.test.passed else ", and will count as having moved"
    yield f"{does(event, event.unit, action)}{moved} {roll_text(event.test)}."


@tell.register
def _tell_wound_stolen(event: WoundStolen) -> Iterator[str]:
    if event.ward.passed or event.regenerated.passed:
        yield bold(f"No harm to {event.target}") + "."
    else:
        slain = _slain_text(event.target, 1, event.left)
        toll = slain if event.is_slain else does(event, event.target, "lose a Wound")
        yield f"{bold(toll)}, and {does(event, event.wizard, 'gain a Wound')}."
    for name, rolls in (("Ward save", event.ward), ("Regeneration", event.regenerated)):
        if rolls.faces:
            yield f"• {name} {roll_text(rolls)}."


@tell.register
def _tell_comet_marked(event: CometMarked) -> Iterator[str]:
    where = f"at {','.join(map(number, event.point))}" if event.point else f"on {event.target}"
    yield f"{bold(f'A marker is placed {where}')}. The comet may land as each turn starts."


@tell.register
def _tell_comet_rolled(event: CometRolled) -> Iterator[str]:
    markers = count(event.markers, "marker")
    if event.radius is None:
        yield f"{event.spell} draws nearer, and has {markers} {roll_text(event.test)}."
        return
    struck = f"on {join_words(event.struck)}" if event.struck else "on nobody"
    yield f"{bold(f'{event.spell} lands {struck}')} {roll_text(event.test)}."
    rolled = event.radius // event.markers
    yield f"With {markers} and a roll of {rolled}, it reaches {inches(event.radius)}."
    if not event.on_map:
        yield small("If that reaches other units on your map, declare it with `/unit hit`.")


@tell.register
def _tell_wall_raised(event: WallRaised) -> Iterator[str]:
    yield f"{event.spell} rises before {event.unit}, and remains in play."
    if not event.on_map:
        yield small("Mark it on your map. If models cross it, declare their hits with `/unit hit`.")


@tell.register
def _tell_wall_crossed(event: WallCrossed) -> Iterator[str]:
    yield f"{event.spell} hits {count(event.models, 'model')} of {event.unit} for crossing it."
