"""The wording of the spells that cause no hits, such as those that enchant, move or heal."""

from collections.abc import Iterator

from bot.ui.markup import bold, small
from bot.ui.narration import does, faces_text, possessive, roll_text, tell
from rules.combat.spare_rerolls import RerollsSpent
from rules.core.words import count, inches, join_words
from rules.magic.enchantments import SpellResisted
from rules.magic.kinds.bolting import BoltTested
from rules.magic.kinds.declared import SpellLeftToCaster
from rules.magic.kinds.items import ItemStopped
from rules.magic.kinds.lasting import Enchanted
from rules.magic.kinds.moves import MovedBySpell
from rules.magic.kinds.recovery import HealedBySpell, RalliedBySpell
from rules.magic.kinds.rerolls import RerollsGained


@tell.register
def _tell_enchanted(event: Enchanted) -> Iterator[str]:
    yield f"{event.spell} is on {join_words(event.units) or 'nobody'}."
    if event.text:
        yield small(event.text)
    if event.is_unmeasured:
        yield small("The bot cannot measure who else is in range, so that is left to the players.")


@tell.register
def _tell_spell_resisted(event: SpellResisted) -> Iterator[str]:
    result = "ends" if event.test.passed else "lasts through this turn"
    yield f"{event.spell} on {event.unit} {result} {roll_text(event.test)}."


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


@tell.register
def _tell_spell_left_to_caster(event: SpellLeftToCaster) -> Iterator[str]:
    yield (
        f"{event.spell} takes effect. Declare what it does with `/unit hit`, `/unit test` or "
        "`/unit set`."
    )
