"""The wording of the spells that heal, give re-rolls or stop a magic item."""

from collections.abc import Iterator

from bot.ui.markup import bold
from bot.ui.narration import faces_text, possessive, roll_text, tell
from rules.combat.spare_rerolls import RerollsSpent
from rules.core.words import count
from rules.magic.kinds.items import ItemStopped
from rules.magic.kinds.recovery import HealedBySpell
from rules.magic.kinds.rerolls import RerollsGained


@tell.register
def _tell_healed(event: HealedBySpell) -> Iterator[str]:
    who = event.unit if event.part == "model" else f"{possessive(event.unit)} {event.part}"
    yield bold(f"{count(event.wounds, 'Wound')} restored to {who}") + "."


@tell.register
def _tell_item_stopped(event: ItemStopped) -> Iterator[str]:
    until = "for good" if event.for_good.passed else "until that side's next turn ends"
    stops = bold(f"{possessive(event.unit)} {event.item} stops working")
    yield f"{stops} {until} {roll_text(event.for_good)}."


@tell.register
def _tell_rerolls_gained(event: RerollsGained) -> Iterator[str]:
    gained = bold(f"{event.side} has {count(event.number, 're-roll')} this turn")
    yield f"{gained}, for the first failed rolls to wound or armour saves."


@tell.register
def _tell_rerolls_spent(event: RerollsSpent) -> Iterator[str]:
    one = "armour save" if event.purpose == "armour" else "wound roll"
    dice = count(len(event.faces), f"failed {one}")
    yield f"{event.spell} re-rolls {dice} ({faces_text(event.faces)}), with {event.left} left."
