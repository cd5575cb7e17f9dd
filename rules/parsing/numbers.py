"""Reads numbers, distances and amounts of dice, in digits or in words.

Every other parser takes its numbers from here. The patterns for numbers and distances have no
capturing groups, so they can be put inside others. They expect normalised text and `re.I`.
"""

import re
from fractions import Fraction
from typing import NamedTuple

from rules.core.dice import Roller
from rules.core.limits import LIMITS, check_number
from rules.core.refusal import Refusal
from rules.core.words import quoted
from rules.parsing.names import fold_name

_UNDER_TWENTY = """zero one two three four five six seven eight nine ten eleven twelve thirteen
    fourteen fifteen sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_WORD_VALUES = {word: value for value, word in enumerate(_UNDER_TWENTY.split())} | {
    word: 10 * tens for tens, word in enumerate(_TENS.split(), 2)
}
_MULTIPLIERS = {"dozen": 12, "hundred": 100}
_FRACTION_WORDS = {"half": Fraction(1, 2), "quarter": Fraction(1, 4), "quarters": Fraction(3, 4)}
INCHES_A_FOOT = 12

# These patterns repeat each other as little as possible. Other patterns include a number up to a
# dozen times, and compiling them takes time and memory in proportion.
_ONES = "|".join(_UNDER_TWENTY.split()[1:10])
_TO_99 = (
    rf"(?:(?:{'|'.join(_TENS.split())})(?:[ -](?:{_ONES}))?|{'|'.join(_UNDER_TWENTY.split())})\b"
)
_NOT_JUST_A = "(?<!a)"  # "a" alone is not a number, and no number's word ends in "a"
_TO_999 = rf"(?:a|{_TO_99})(?: hundred\b(?: (?:and )?{_TO_99})?|{_NOT_JUST_A})"
# "a dozen", "forty-five" or "two thousand and ten"
_IN_WORDS = (
    rf"\b(?:(?:a|{_TO_99}) dozen\b"
    rf"|(?:{_TO_999}|a)(?: thousand\b(?: (?:and )?{_TO_999})?|{_NOT_JUST_A}))"
)
# "a half", "three quarters" or "1/2"
_FRACTION = (
    r"(?:\b(?:(?:a |one[ -])?half|(?:a |one[ -])quarter|three[ -]quarters)\b|\d\d?/\d\d?(?!\d))"
)
_WHOLE = r"\d{1,12}"
# "1,075" or "1 075"
_THOUSANDS = r"(?:[1-9]\d{0,2}(?:,\d{3}){1,3}(?!\d)(?:\.\d{1,12})?|[1-9]\d{0,2} 0\d\d)"
# "1/2", "7 1/2" or "seven and a half"
_MIXED = rf"(?:(?:{_WHOLE}|{_IN_WORDS})(?: and |[ -]))?{_FRACTION}"
# A number with no comma in it, for text in which a comma separates two numbers.
COMMALESS = rf"(?:{_MIXED}|\d{{0,12}}\.{_WHOLE}|{_WHOLE}|{_IN_WORDS})(?!\d)"
# Any number, including "1,075" and the decimal comma of "7,5".
NUMBER = rf"(?:{_THOUSANDS}|{_WHOLE},{_WHOLE}|{COMMALESS})(?!\d)"
# The unit of inches, but not the "in" of "the one in the corner".
INCHES = r"""(?:"|''|(?!(?<=one )in (?:the|front)\b)in(?:s|ch(?:es)?)?\b)"""
FEET = r"(?:'(?!['s])|f(?:oo|ee)?t(?![a-z]))"
DEGREES = r"(?:°|o\b|deg(?:rees?)?\b)"
# Put before a pattern, this stops it from starting inside a word or a number.
NOT_MID_WORD = r"(?<![\w./])"
# "200 pts" or "(200 points)"
PRICE = re.compile(
    rf"[(\[=@]? ?{NOT_MID_WORD}(?P<points>{NUMBER}) ?(?:pts?|points)\b\.? ?[)\]]?", re.I
)
_METRIC = re.compile(r"\d ?(?:[cm]?m|(?:centi|milli)?met(?:re|er)s?)\b")
_NUMBER = re.compile(rf"([+-]?)({NUMBER})")
# "d6" or "2d6+1"
DICE = r"\d{0,3}d\d{1,4}(?: ?\+ ?\d{1,3}|-\d{1,3}(?![-\w]))?"


def measure_pattern(number: str = NUMBER) -> str:
    """Return the pattern of a distance with a unit, like `7in` or `1ft 6in`."""
    amount = rf"(?:{number}(?: an?\b)?|\ban?(?= ))[ -]?"
    return rf"(?:{amount}(?:{FEET}(?: ?(?:and )?{number} ?{INCHES}?)?|{INCHES}))"


def distance_pattern(number: str = NUMBER) -> str:
    """Return the pattern of a distance, with or without a unit."""
    return rf"(?:{measure_pattern(number)}|{number})"


_DISTANCE = re.compile(rf"(-?)({distance_pattern()})")


def read_number(typed: str) -> float:
    """Return the value of a number in digits or words, or refuse."""
    if not (found := _NUMBER.fullmatch(fold_name(typed))):
        raise Refusal(f"I cannot read {quoted(typed)} as a number. Write it like `12` or `7.5`.")
    return float(_value(found[2]) * (-1 if found[1] == "-" else 1))


def read_whole(typed: str) -> int:
    """Return a whole number such as a count or a price, in which "1.075" means 1,075."""
    value = read_number(re.sub(r"^([1-9]\d{0,2})\.(?=\d{3}$)", r"\1,", fold_name(typed)))
    if value % 1:
        raise Refusal(f"{quoted(typed)} is not a whole number, and only one will do.")
    return int(value)


def read_inches(typed: str) -> float:
    """Return a distance in inches. It may be typed in feet, inches or both."""
    check_not_metric(typed)
    if not (found := _DISTANCE.fullmatch(fold_name(typed))):
        raise Refusal(
            f'I cannot read {quoted(typed)} as a distance. Write it like `7.5"` or `1ft`.'
        )
    *feet, rest = re.split(rf"(?<!')(?!(?<=[a-z])f){FEET}", found[2], maxsplit=1)
    if feet and re.fullmatch(f" and {_FRACTION}", rest):  # a foot and a half
        feet, rest = [*feet, rest.removeprefix(" and ")], ""
    rest = re.sub(rf"^ ?and |(?!(?<=[a-z])i){INCHES}$", "", rest)
    total = sum(map(_value_before_unit, feet)) * INCHES_A_FOOT + _value_before_unit(rest)
    return float(-total if found[1] else total)


def is_bare_fraction(typed: str) -> bool:
    """Return whether this is only "half" or "1/4", which does not say what it is a fraction of."""
    return bool(re.fullmatch(_FRACTION, fold_name(typed)))


def check_not_metric(typed: str) -> None:
    if _METRIC.search(fold_name(typed)):
        raise Refusal(f"{quoted(typed)} is metric. Give a number of inches, or feet.")


def search_figure(pattern: re.Pattern[str], text: str) -> re.Match[str] | None:
    """Return the first match that is not part of a name, like Five Points or Two Feet Inn."""
    figures = (
        match
        for match in pattern.finditer(text)
        if re.search(r"\d", match[0]) or not match[0].istitle()
    )
    return next(figures, None)


def _value_before_unit(text: str) -> Fraction:
    """Return the value of the words before a unit, like the "half an" of half an inch."""
    text = text.strip(" -")
    if not text:
        return Fraction(0)
    if text in ("a", "an"):
        return Fraction(1)
    return _value(re.sub(" an?$", "", text))


def _value(text: str) -> Fraction:
    """Return the value of text that matches `NUMBER`."""
    if text.isdecimal():
        return Fraction(int(text))
    if part := re.search(f"{_FRACTION}$", text):
        whole = re.sub("(?: and |[ -])$", "", text[: part.start()])
        return (_value(whole) if whole else 0) + _value_of_fraction(part[0])
    if re.fullmatch(_THOUSANDS, text):
        return Fraction(re.sub("[, ]", "", text))
    return Fraction(_value_of_words(text) if text[0].isalpha() else text.replace(",", "."))


def _value_of_fraction(text: str) -> Fraction:
    if "/" not in text:
        return _FRACTION_WORDS[re.split("[ -]", text)[-1]]
    numerator, denominator = map(int, text.split("/"))
    if numerator >= denominator:  # 11/2 is as likely to be one and a half as five and a half
        raise Refusal(f"I cannot tell what {quoted(text)} is. Write it like `1 1/2` or `1.5`.")
    return Fraction(numerator, denominator)


def _value_of_words(text: str) -> int:
    thousands, rest = 0, 0
    for word in re.split("[ -]", text):
        if word == "thousand":
            thousands, rest = rest * 1000, 0
        elif word in _MULTIPLIERS:
            rest *= _MULTIPLIERS[word]
        else:
            rest += 1 if word == "a" else _WORD_VALUES.get(word, 0)  # "and" adds nothing
    return thousands + rest


class Amount(NamedTuple):
    """A quantity that may be random, like 2D6+1. A fixed one has no dice, only its `bonus`."""

    dice: int
    sides: int
    bonus: int

    def __str__(self) -> str:
        if not self.dice:
            return str(self.bonus)
        bonus = f"{self.bonus:+}" if self.bonus else ""
        return f"{self.dice if self.dice > 1 else ''}D{self.sides}{bonus}"

    @property
    def mean(self) -> float:
        return self.dice * (self.sides + 1) / 2 + self.bonus

    @property
    def most(self) -> int:
        return self.dice * self.sides + self.bonus

    def roll(self, dice: Roller) -> int:
        faces = (dice.d3() if self.sides == 3 else dice.one(self.sides) for _ in range(self.dice))
        return max(0, sum(faces) + self.bonus)


def read_amount(typed: str) -> Amount:
    """Return a whole number or dice as an `Amount`. The German "2W6" is read as "2D6"."""
    text = re.sub(r"(?<=\d)w(?=\d)|^w(?=\d)", "d", fold_name(typed).replace(" ", ""))
    if re.fullmatch(DICE, text):
        dice, sides, bonus = re.split(r"d|(?=[+-])|$", text)[:3]
        check_number("The number of dice", int(dice or 1), 1, LIMITS.dice)
        check_number("A die's number of sides", int(sides), 2, LIMITS.die_sides)
        return Amount(int(dice or 1), int(sides), int(bonus or 0))
    try:
        return Amount(0, 0, read_whole(typed))
    except Refusal:
        raise Refusal(
            f"I cannot read {quoted(typed)} as an amount. Give a whole number, or dice like `D6` "
            "or `2D6+1`."
        ) from None
