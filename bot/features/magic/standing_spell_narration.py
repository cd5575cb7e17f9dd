"""The wording of the spells that stand on the table: a comet, and a wall of fire."""

from collections.abc import Iterator

from bot.ui.markup import bold, small
from bot.ui.narration import roll_text, tell
from rules.core.words import count, inches, join_words, number
from rules.magic.kinds.comet import CometMarked, CometRolled
from rules.magic.kinds.wall import WallCrossed, WallRaised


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
    yield f"With {markers}, it reaches {inches(event.radius)}."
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
