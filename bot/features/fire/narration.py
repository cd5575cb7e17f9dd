"""The wording of terrain and fire events."""

from collections.abc import Iterator, Sequence

from bot.features.combat.units_and_wounds import blows_text
from bot.ui.markup import bold, small
from bot.ui.narration import (
    Advice,
    SummaryItem,
    does,
    faces_text,
    roll_text,
    summarise,
    tell,
)
from rules.board.terrain.sections import TerrainAdded
from rules.combat.fire_hits import FireHitsTaken
from rules.core.orders import Event
from rules.core.words import count, half_inches, inches, join_words
from rules.data.fire import FIRE
from rules.fire.spreading import BurnTested, IgnitionTested, NoNeighbours
from rules.fire.units_in_fire import UnitCaughtInFire
from rules.table.terrain_corrections import Linked

MANY_FIRES = 10


def fire_count_lines(events: Sequence[Event]) -> Iterator[str]:
    """Yield a line that counts the fires, if these events hold too many tests to take in."""
    burns = [event.test.passed for event in events if isinstance(event, BurnTested)]
    catches = [event.test.passed for event in events if isinstance(event, IgnitionTested)]
    if len(burns) + len(catches) > MANY_FIRES:
        yield f"Fires: {sum(burns)} still burning, {burns.count(False)} out, {sum(catches)} new."


@tell.register
def _tell_terrain_added(event: TerrainAdded) -> Iterator[str]:
    parts = f", {inches(event.length)} in {event.sections} sections" if event.sections > 1 else ""
    near = f", near {join_words(event.near)}" if event.near else ""
    yield f"Added {event.piece} ({event.kind}, {event.category}{parts}){near}."
    if event.length > FIRE.longest_advised and event.category != "fireproof":
        yield (
            f"The rules' author advises against pieces over {inches(FIRE.longest_advised)}: "
            f"{event.piece} is too big to burn through in two turns."
        )


@tell.register
def _tell_linked(event: Linked) -> Iterator[str]:
    how = "within" if event.near else "more than"
    of = "of" if event.near else "from"
    yield f"{event.by} put {event.first} {how} {inches(FIRE.reach)} {of} {event.second}."


def _fire_roll_text(event: IgnitionTested | BurnTested) -> str:
    """Write a fire's die, and any weather that changed the score that it needed."""
    return roll_text(event.test) + (f", in the {event.weather}" if event.weather else "")


@tell.register
def _tell_ignition_tested(event: IgnitionTested) -> Iterator[str]:
    whose = "its" if event.origin == event.section else f"{event.origin}'s"
    origin = event.origin if event.cause == "fire" else f"{whose} {event.cause}"
    source = f" from {origin}" if origin else ""
    if event.test.passed:
        yield f"{bold(f'{event.section} catches fire')}{source} {_fire_roll_text(event)}."
    else:
        yield f"{event.section} does not catch{source} {_fire_roll_text(event)}."


@tell.register
def _tell_burn_tested(event: BurnTested) -> Iterator[str]:
    fire = f"The fire aboard {event.piece}" if event.aboard else event.piece
    yield f"{fire} {'burns on' if event.test.passed else 'goes out'} {_fire_roll_text(event)}."


@tell.register
def _tell_no_neighbours(event: NoNeighbours) -> Iterator[str]:
    sections = join_words(event.sections, "or", most=5)
    advice = "For fire to spread, use `/terrain add` with `near`, or `/terrain link`."
    yield Advice(small(f"Nothing is on record near {sections}. {advice}"))


@tell.register
def _tell_unit_caught(event: UnitCaughtInFire) -> Iterator[str]:
    where = "inside" if event.inside else "beside"
    caught = does(event, event.unit, f"be caught {where} burning {event.section}")
    yield f"{bold(caught)}. Roll for {count(event.models, 'model')}."
    advice = "Use `/fire hits` if fewer are in reach. If nobody rolls, I do as the turn ends."
    yield Advice(small(advice))


@tell.register
def _tell_fire_hits_taken(event: FireHitsTaken) -> Iterator[str]:
    if event.immune:
        yield bold(does(event, event.unit, "be immune to fire, and unharmed"))
        return
    if not event.scorchings:
        yield bold("The fire hits no model" + (f" of {event.unit}" if event.unit else ""))
        yield from _escape_lines(event) if event.driven else ()
        return
    wounds = sum(group.blows.wounds for group in event.scorchings)
    toll = f"take {count(wounds, 'wound')} from the fire: {event.fallen or 'none'} slain"
    if event.is_crew:
        yield bold(f"The crew of {event.unit} {toll if wounds else 'are unharmed by the fire'}")
    else:
        yield bold(does(event, event.unit, toll if wounds else "be unharmed by the fire"))
    for group in event.scorchings:
        where = f"{len(group.each)} {'inside' if group.inside else 'near'}"
        d3s = f" (D3: {faces_text(group.each)})" if group.inside and group.blows.hits else ""
        yield f"• {where}, T{event.toughness}{d3s}: {blows_text(group.blows)}."
    yield from _escape_lines(event) if event.left else ()


def _escape_lines(event: FireHitsTaken) -> Iterator[str]:
    """Yield how the survivors get away from the fire, or how far they must be moved."""
    left = f"{event.left} left. " if event.unit else ""
    if event.driven is None:
        yield f"{left}Survivors must move to {inches(FIRE.reach)} from the fire."
        if event.escape:
            yield f"They may go only {inches(event.escape)}. If some stay in it, use `/unit set`."
    elif event.trapped:
        yield f"{left}Driven {half_inches(event.driven)}, but not clear of the fire."
    else:
        yield left + (
            f"Driven {half_inches(event.driven)}, clear of the fire." if event.driven else ""
        )


@summarise.register
def _summarise_terrain_added(event: TerrainAdded) -> Iterator[SummaryItem]:
    yield SummaryItem(next(tell(event)), "Added {} pieces of terrain", event.piece)


@summarise.register
def _summarise_ignition_tested(event: IgnitionTested) -> Iterator[SummaryItem]:
    if event.test.passed:
        yield SummaryItem(f"{event.section} catches fire", "{} catch fire", event.section)
    else:
        yield SummaryItem(f"{event.section} does not catch", "{} do not catch", event.section)


@summarise.register
def _summarise_burn_tested(event: BurnTested) -> Iterator[SummaryItem]:
    fire = f"The fire aboard {event.piece}" if event.aboard else event.piece
    one, many = ("burns on", "burn on") if event.test.passed else ("goes out", "go out")
    yield SummaryItem(f"{fire} {one}", f"{{}} fires {many}", event.piece)


@summarise.register
def _summarise_unit_caught(event: UnitCaughtInFire) -> Iterator[SummaryItem]:
    alone = f"Fire hits are due on {event.unit}, from {event.section}"
    yield SummaryItem(alone, "Fire hits are due on {} units", event.unit)


@summarise.register
def _summarise_fire_hits_taken(event: FireHitsTaken) -> Iterator[str]:
    left = f", {event.left} left" if event.unit and event.fallen else ""
    yield next(tell(event)) + left
