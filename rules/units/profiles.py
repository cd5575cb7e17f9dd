"""Profiles as they are printed, and the characteristics in them that are left to the dice."""

import math
import re
from collections.abc import Sequence

import msgspec

from rules.core.characters import characters_with
from rules.core.limits import LIMITS, check_number
from rules.core.orders import Event, Play
from rules.core.refusal import Refusal
from rules.core.units import CHARACTERISTICS, Characteristic, Profile, Unit
from rules.core.words import quoted
from rules.data.core import CORE
from rules.parsing.names import fold
from rules.parsing.numbers import COMMALESS, DICE, FEET, INCHES, read_amount

HEADINGS = ("M", "WS", "BS", "S", "T", "W", "I", "A", "Ld")
ROW = len(HEADINGS)
USUAL = Profile.of(CORE.profile)
EXAMPLE = f"A profile is nine whole numbers, {' '.join(HEADINGS)}, like `{CORE.profile}`"
_HEADINGS = [heading.lower() for heading in HEADINGS]
# What a book prints after a profile, and which says nothing that the bot uses.
TROOP_TYPES = {"infantry", "cavalry", "monstrous", "monster", "beast", "swarm", "chariot"}
_CELL = rf"(?<![a-z](?=d)){DICE}|(?:(?<![\w-])-)?\d+(?:\.\d+)?|(?<![\w-])-(?![\w-])"
_REST = r"""(?P<word>[^\W\d]+)|(?P<stray>[^\s,;:|/\\•·`()\[\]=."'*&-])"""
TOKENS = re.compile(rf"(?P<cell>{_CELL})|{_REST}")
SPELT_TOKENS = re.compile(rf"(?P<cell>{_CELL}|(?=[a-z]){COMMALESS})|{_REST}")


class CharacteristicRolled(Event):
    rules = ("random-characteristics",)

    unit: str
    heading: str
    dice: str
    results: tuple[int, ...]


def parse_profile(typed: str) -> tuple[Profile, Profile | None]:
    """A printed profile, and its mount's if a second row follows. A dash is a 0."""
    check_number("The length of a profile", len(typed), 0, LIMITS.line_length)
    text = re.sub(r"(?<![a-z])(ws|bs|[mstwia])(?=d\d)", r"\1 ", fold(typed))
    # Only from a number's first digit, or a long one would take the square of its length.
    if unit := re.search(rf"(?<!\d)\d+ ?(?:{FEET}(?!$)|ft$|[cm]m\b)", text):
        raise Refusal(f"I cannot place {quoted(unit[0])} in that profile. Give Movement in inches.")
    text = re.sub(rf"(?<=\d) ?{INCHES}", " ", text)
    # A row's name may be One Eye, so words are numbers only if the digits do not make a profile.
    for pattern in (TOKENS, SPELT_TOKENS):
        tokens = list(pattern.finditer(text))
        if len(cells := [each[0] for each in tokens if each["cell"]]) in (ROW, 2 * ROW):
            break
    _check_all_placed(tokens, len(cells))
    if len(cells) not in (ROW, 2 * ROW) or any("." in cell and float(cell) % 1 for cell in cells):
        raise Refusal(f"{EXAMPLE}, and {quoted(typed)} is not. A mount's nine may follow.")
    rider, *mount = (
        _profile([cells[start + order.index(heading)] for heading in _HEADINGS])
        for start in range(0, len(cells), ROW)
        for order in [_order(tokens, start)]
    )
    if not (rider.toughness and rider.wounds):
        raise Refusal("A profile needs a Toughness and Wounds of at least 1.")
    return rider, next(iter(mount), None)


def _order(tokens: Sequence[re.Match[str]], start: int) -> list[str]:
    """The headings of the row that begins at this cell: each cell's own, or those above them."""
    words = [each["word"] or "" for each in tokens]
    before = [word for word, each in zip(["", *words], tokens, strict=False) if each["cell"]]
    labels = before[start : start + ROW]
    missing = [heading for heading in _HEADINGS if heading not in labels]
    if len(missing) > 1:
        above = [word for word in words if word in _HEADINGS][:ROW]
        return above if sorted(above) == sorted(_HEADINGS) else _HEADINGS
    # One may be left out or spelt another way, as in Move or L.
    spelt = {odd: m for m in missing for odd in {*labels} - {*_HEADINGS} if m.startswith(odd[:1])}
    order = [spelt.get(each, each) for each in labels]
    if sorted(order) != sorted(_HEADINGS):
        raise Refusal(f"That profile has no {HEADINGS[_HEADINGS.index(missing[0])]}. {EXAMPLE}.")
    return order


def _check_all_placed(tokens: Sequence[re.Match[str]], cells: int) -> None:
    """A word may name a row or head a column, in any language, and do nothing else."""
    seen = 0
    labelled = sum(bool(each["word"]) for each in tokens) >= cells > 0
    for token in tokens:
        seen += bool(token["cell"])
        if not token["word"] or token[0] in _HEADINGS:
            placed = not token["stray"]
        elif seen == cells and cells:
            placed = token[0] in TROOP_TYPES
        else:
            placed = labelled or not seen % ROW
        if not placed:
            raise Refusal(
                f"I cannot place {quoted(token[0])} in that profile. {EXAMPLE}. Any of them may "
                "be a dash, or dice like `D6`."
            )


def _profile(cells: Sequence[str]) -> Profile:
    values, random = [], []
    for heading, name, cell in zip(HEADINGS, CHARACTERISTICS, cells, strict=True):
        amount = read_amount("0" if cell == "-" else cell)
        values.append(math.floor(amount.mean))
        highest = CORE.highest_move if name == "move" else CORE.highest_characteristic
        check_number(f"{heading}'s average" if amount.dice else heading, values[-1], 0, highest)
        if amount.dice and name == "wounds":
            raise Refusal("Wounds last the whole game, so roll them once, and give the result.")
        random += [(name, str(amount))] if amount.dice else []
    return msgspec.convert([*values, random], Profile)


def write_profile(profile: Profile) -> str:
    return " ".join(
        str(profile.dice_for(name) or getattr(profile, name)) for name in CHARACTERISTICS
    )


def characteristic(play: Play, unit: Unit, name: Characteristic, models: int = 1) -> int:
    """What a characteristic comes to now, for this many models. A random one is rolled for each."""
    if not (dice := unit.profile.dice_for(name)):
        return int(getattr(unit.profile, name)) * models
    roller = play.dice.to("characteristic", unit.name)
    results = tuple(read_amount(dice).roll(roller) for _ in range(models))
    heading = HEADINGS[CHARACTERISTICS.index(name)]
    play.tell(CharacteristicRolled(unit.name, heading, dice, results), unit)
    return sum(results)


def leadership_of(play: Play, unit: Unit) -> int:
    """The best of its own and its characters'."""
    leaders = (each for each in characters_with(play.state, unit) if each.models)
    return max(characteristic(play, each, "leadership") for each in (unit, *leaders))


def charge_reach(unit: Unit, move: int) -> int:
    return move if unit.flies or unit.profile.dice_for("move") else move * CORE.charge_moves


def movement(play: Play, unit: Unit) -> int:
    """A random one is rolled once a turn, however often it is asked about."""
    if unit.flies:
        return CORE.flying_move
    if unit.profile.dice_for("move") and unit.this_turn.rolled_move is not None:
        return unit.this_turn.rolled_move
    move = characteristic(play, unit, "move")
    if unit.profile.dice_for("move"):
        play.mark(unit, rolled_move=move)
    return move
