"""The wording of dispelling."""

from collections.abc import Iterator

from bot.ui.markup import bold
from bot.ui.narration import faces_text, summarise, tell
from rules.core.words import count, join_words
from rules.magic.dispelling import DispelAsked, DispelRolled, ScrollRead, SpellLetThrough
from rules.magic.spare_dice import OrderStoppedByDispel
from rules.table.dispel_orders import DispelOrdersSet


@tell.register
def _tell_dispel(event: DispelRolled) -> Iterator[str]:
    result = "dispels" if event.dispelled else "fails to dispel"
    total = sum(event.faces) + event.bonus
    roll = f"{faces_text(event.faces)}{f' +{event.bonus}' if event.bonus else ''}: {total}"
    notes = [f"needs {event.needs}"]
    if event.dispelled != (total >= event.needs):
        notes.append("but a double 6 succeeds" if event.dispelled else "but a double 1 fails")
    if event.special_rules:
        notes.append(f"with {join_words(event.special_rules)}")
    outcome = f"{event.side} {result} {event.spell}"
    spare = " with spare dice" if event.was_in_play else ""
    left = count(event.dice_left, "die", "dice") if event.dice_left else "no dice"
    yield (
        f"{bold(outcome) if event.dispelled else outcome}{spare} ({roll}, {', '.join(notes)}), "
        f"and has {left} to spare."
    )


@tell.register
def _tell_scroll_read(event: ScrollRead) -> Iterator[str]:
    left = f"{event.left} more" if event.left else "no more"
    yield f"{bold(f'{event.reader} dispels {event.spell}')} with a scroll, and has {left}."


@tell.register
def _tell_let_through(event: SpellLetThrough) -> Iterator[str]:
    why = "does not try" if event.has_dice else "has no dice left"
    yield f"{event.side} {why} to dispel {event.spell}."


@tell.register
def _tell_dispel_asked(event: DispelAsked) -> Iterator[str]:
    yield f"{event.side} may try to dispel it."


@tell.register
def _tell_order_stopped(event: OrderStoppedByDispel) -> Iterator[str]:
    yield f"After that dispel, the order cannot be carried out. {event.reason}"


@tell.register
def _tell_dispel_orders_set(event: DispelOrdersSet) -> Iterator[str]:
    named = join_words(event.orders.always_stops)
    stops = f"always stop {named}" if named else "stop the spells that matter most"
    scrolls = "save" if event.orders.saves_scrolls else "use"
    yield f"{event.by} will {stops}, and {scrolls} any scrolls."


@summarise.register
def _summarise_dispel(event: DispelRolled) -> Iterator[str]:
    result = "dispels" if event.dispelled else "fails to dispel"
    yield f"{event.side} {result} {event.spell if event.was_in_play else 'it'}"


@summarise.register
def _summarise_scroll_read(event: ScrollRead) -> Iterator[str]:
    yield f"{event.reader} dispels it with a scroll"


@summarise.register
def _summarise_let_through(event: SpellLetThrough) -> Iterator[str]:
    yield f"{event.side} lets it through"
