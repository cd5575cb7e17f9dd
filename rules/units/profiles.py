"""Reading and writing printed profiles, and rolling the characteristics that are random."""

import math
import re
from collections.abc import Sequence

import msgspec

from rules.core.limits import LIMITS, check_number
from rules.core.orders import Event, Play
from rules.core.refusal import Refusal
from rules.core.units import CHARACTERISTICS, Profile, Unit
from rules.core.words import quoted
from rules.data.core import CORE, Characteristic
from rules.parsing.names import fold_name
from rules.parsing.numbers import COMMALESS, DICE, FEET, INCHES, read_amount
from rules.record import replace

HEADINGS = ("M", "WS", "BS", "S", "T", "W", "I", "A", "Ld")
PROFILE_LENGTH = len(HEADINGS)
USUAL_PROFILE = Profile.of(CORE.profile)
EXAMPLE = f"A profile is nine whole numbers, {' '.join(HEADINGS)}, like `{CORE.profile}`"
_HEADINGS = [heading.lower() for heading in HEADINGS]
# Army books print these after a profile. The bot ignores them.
TROOP_TYPES = {"infantry", "cavalry", "monstrous", "monster", "beast", "swarm", "chariot"}
# A cell is dice, a number or a lone dash. The rest is words, separators and stray characters.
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
    """Read a printed profile, and its mount's if a second row follows. A dash is a 0."""
    check_number("The length of a profile", len(typed), 0, LIMITS.line_length)
    text = re.sub(r"(?<![a-z])(ws|bs|[mstwia])(?=d\d)", r"\1 ", fold_name(typed))
    # Matching only from a number's first digit avoids quadratic time on a long number.
    if unit := re.search(rf"(?<!\d)\d+ ?(?:{FEET}(?!$)|ft$|[cm]m\b)", text):
        raise Refusal(f"I cannot place {quoted(unit[0])} in that profile. Give Movement in inches.")
    text = re.sub(rf"(?<=\d) ?{INCHES}", " ", text)
    # A row's name may be One Eye, so words are numbers only if the digits do not make a profile.
    for pattern in (TOKENS, SPELT_TOKENS):
        tokens = list(pattern.finditer(text))
        cells = [token[0] for token in tokens if token["cell"]]
        if len(cells) in (PROFILE_LENGTH, 2 * PROFILE_LENGTH):
            break
    _check_no_stray_words(tokens, len(cells))
    if len(cells) not in (PROFILE_LENGTH, 2 * PROFILE_LENGTH) or any(
        "." in cell and float(cell) % 1 for cell in cells
    ):
        raise Refusal(f"{EXAMPLE}, and {quoted(typed)} is not. A mount's nine may follow.")
    profiles = []
    for start in range(0, len(cells), PROFILE_LENGTH):
        order = _column_order(tokens, start)
        profiles.append(
            _profile_from_cells([cells[start + order.index(heading)] for heading in _HEADINGS])
        )
    rider, mount = profiles[0], profiles[1] if len(profiles) > 1 else None
    if not (rider.toughness and rider.wounds):
        raise Refusal("A profile needs a Toughness and Wounds of at least 1.")
    return rider, mount


def _column_order(tokens: Sequence[re.Match[str]], start: int) -> list[str]:
    """Return the headings of the row that begins at cell `start`, in the order typed.

    They come from the labels beside the cells or a header row, or else are in the usual order.
    """
    words = [token["word"] or "" for token in tokens]
    before = [word for word, token in zip(["", *words], tokens, strict=False) if token["cell"]]
    labels = before[start : start + PROFILE_LENGTH]
    missing = [heading for heading in _HEADINGS if heading not in labels]
    if len(missing) > 1:
        above = [word for word in words if word in _HEADINGS][:PROFILE_LENGTH]
        return above if sorted(above) == sorted(_HEADINGS) else _HEADINGS
    # One may be left out or spelt another way, as in Move or L.
    unknown = set(labels) - set(_HEADINGS)
    meant = {
        label: heading for heading in missing for label in unknown if heading.startswith(label[:1])
    }
    order = [meant.get(label, label) for label in labels]
    if sorted(order) != sorted(_HEADINGS):
        raise Refusal(f"That profile has no {HEADINGS[_HEADINGS.index(missing[0])]}. {EXAMPLE}.")
    return order


def _check_no_stray_words(tokens: Sequence[re.Match[str]], cells: int) -> None:
    """Refuse any word that is not a row's name, a column's heading or a troop type.

    Names and headings may be in any language, so they are known only by their places.
    """
    seen = 0
    labelled = sum(bool(token["word"]) for token in tokens) >= cells > 0
    for token in tokens:
        seen += bool(token["cell"])
        if not token["word"] or token[0] in _HEADINGS:
            placed = not token["stray"]
        elif seen == cells and cells:
            placed = token[0] in TROOP_TYPES
        else:
            placed = labelled or not seen % PROFILE_LENGTH
        if not placed:
            raise Refusal(
                f"I cannot place {quoted(token[0])} in that profile. {EXAMPLE}. Any of them may "
                "be a dash, or dice like `D6`."
            )


def _profile_from_cells(cells: Sequence[str]) -> Profile:
    values, random = [], []
    for heading, name, cell in zip(HEADINGS, CHARACTERISTICS, cells, strict=True):
        amount = read_amount("0" if cell == "-" else cell)
        values.append(math.floor(amount.mean))
        highest = CORE.highest_move if name == "move" else CORE.highest_characteristic
        check_number(f"{heading}'s average" if amount.dice else heading, values[-1], 0, highest)
        if amount.dice and name == "wounds":
            raise Refusal("Wounds last the whole game, so roll them once, and give the result.")
        if amount.dice:
            random.append((name, str(amount)))
    return msgspec.convert([*values, random], Profile)


def write_profile(profile: Profile) -> str:
    return " ".join(
        str(profile.dice_for(name) or getattr(profile, name)) for name in CHARACTERISTICS
    )


def roll_characteristic(play: Play, unit: Unit, name: Characteristic, models: int = 1) -> int:
    """Return a characteristic's total for this many models, rolling for each if it is random."""
    if not (dice := unit.profile.dice_for(name)):
        return int(getattr(unit.profile, name)) * models
    roller = play.dice.to("characteristic", unit.name)
    results = tuple(read_amount(dice).roll(roller) for _ in range(models))
    heading = HEADINGS[CHARACTERISTICS.index(name)]
    play.tell(CharacteristicRolled(unit.name, heading, dice, results), unit)
    return sum(results)


def with_rolled(play: Play, unit: Unit, *names: Characteristic) -> Unit:
    """Return a copy of a unit in which any of these characteristics that is random is rolled."""
    for name, _ in unit.profile.random:
        if name in names:
            unit = with_characteristic(unit, name, roll_characteristic(play, unit, name))
    return unit


def with_characteristic(unit: Unit, name: Characteristic, value: int) -> Unit:
    """Return a copy of a unit with this value for one characteristic."""
    values = (value if other == name else getattr(unit.profile, other) for other in CHARACTERISTICS)
    return replace(unit, profile=msgspec.convert([*values, unit.profile.random], Profile))


def charge_reach(unit: Unit, move: int) -> int:
    """Return how far a unit charges with this Movement. Flyers and random movers get no more."""
    return move if unit.flies or unit.profile.dice_for("move") else move * CORE.charge_moves


def roll_unit_movement(play: Play, unit: Unit) -> int:
    """Return a unit's Movement. A random one is rolled once a turn, and then remembered."""
    if unit.flies:
        return unit.flying_move
    if unit.profile.dice_for("move") and unit.this_turn.rolled_move is not None:
        return unit.this_turn.rolled_move
    move = roll_characteristic(play, unit, "move")
    if unit.profile.dice_for("move"):
        play.mark_this_turn(unit, rolled_move=move)
    return move
