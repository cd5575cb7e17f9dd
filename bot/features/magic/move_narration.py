"""The wording of the spells that move or rally a unit."""

from collections.abc import Iterator

from bot.ui.markup import bold, small
from bot.ui.narration import does, faces_text, roll_text, tell
from rules.core.words import inches
from rules.magic.kinds.bolting import BoltTested
from rules.magic.kinds.moves import MovedBySpell
from rules.magic.kinds.recovery import RalliedBySpell


@tell.register
def _tell_moved(event: MovedBySpell) -> Iterator[str]:
    reach = inches(event.reach)
    rolled = f" ({faces_text(event.faces)}: {reach})" if event.faces else ""
    if event.charges:
        yield f"{event.spell} sends {event.unit} at {event.charges}{rolled}."
    elif event.moved is not None:
        yield f"{bold(f'{event.spell} moves {event.unit} {inches(event.moved)}')}{rolled}."
    else:
        way = f"{reach} toward an enemy in sight" if event.must_near_enemy else f"up to {reach}"
        faces = f" ({faces_text(event.faces)})" if event.faces else ""
        yield f"{bold(f'Move {event.unit} {way}')} on your map{faces}."
        yield small("If it reaches an enemy, give `/unit charge` before any shot. The enemy holds.")


@tell.register
def _tell_bolt(event: BoltTested) -> Iterator[str]:
    if event.test.passed:
        stands = bold(does(event, event.unit, "stand"))
        yield f"{stands}, but will be slower next turn {roll_text(event.test)}."
        return
    yield f"{bold(does(event, event.unit, 'bolt'))} {roll_text(event.test)}."
    length = inches(sum(event.faces) if event.moved is None else event.moved)
    who = f"Move {event.unit}" if event.moved is None else f"{event.spell} drives {event.unit}"
    yield f"{who} {length} toward that side's own table edge ({faces_text(event.faces)})."


@tell.register
def _tell_rallied(event: RalliedBySpell) -> Iterator[str]:
    yield f"{bold(does(event, event.unit, 'rally'))}."
