"""Numbers and distances, however they are spelt. Every reader takes its numbers from here.

The patterns have no groups, and expect text that is `plain` and the flag `re.I`.
"""

import re
from fractions import Fraction
from typing import NamedTuple

from rules.core.dice import Roller
from rules.core.limits import LIMITS, check_number
from rules.core.refusal import Refusal
from rules.core.words import quoted
from rules.parsing.names import fold

_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ADDED = {word: value for value, word in enumerate(_SMALL.split())} | {
    word: 10 * tens for tens, word in enumerate(_TENS.split(), 2)
}
_TIMES = {"dozen": 12, "hundred": 100}
_PARTS = {"half": Fraction(1, 2), "quarter": Fraction(1, 4), "quarters": Fraction(3, 4)}
INCHES_A_FOOT = 12
# Each part is repeated as little as it can be. Some patterns hold a number a dozen times, and
# compiling them takes time and memory in proportion.
_ONES = "|".join(_SMALL.split()[1:10])
_TO_99 = rf"(?:(?:{'|'.join(_TENS.split())})(?:[ -](?:{_ONES}))?|{'|'.join(_SMALL.split())})\b"
_NOT_JUST_A = "(?<!a)"  # no number's own word ends so
_TO_999 = rf"(?:a|{_TO_99})(?: hundred\b(?: (?:and )?{_TO_99})?|{_NOT_JUST_A})"
_WORDS = (
    rf"\b(?:(?:a|{_TO_99}) dozen\b"
    rf"|(?:{_TO_999}|a)(?: thousand\b(?: (?:and )?{_TO_999})?|{_NOT_JUST_A}))"
)
_PART = r"(?:\b(?:(?:a |one[ -])?half|(?:a |one[ -])quarter|three[ -]quarters)\b|\d\d?/\d\d?(?!\d))"
_WHOLE = r"\d{1,12}"
_THOUSANDS = r"(?:[1-9]\d{0,2}(?:,\d{3}){1,3}(?!\d)(?:\.\d{1,12})?|[1-9]\d{0,2} 0\d\d)"
_MIXED = rf"(?:(?:{_WHOLE}|{_WORDS})(?: and |[ -]))?{_PART}"
# For where a comma can only part one number from the next.
COMMALESS = rf"(?:{_MIXED}|\d{{0,12}}\.{_WHOLE}|{_WHOLE}|{_WORDS})(?!\d)"
NUMBER = rf"(?:{_THOUSANDS}|{_WHOLE},{_WHOLE}|{COMMALESS})(?!\d)"
# "The one in the corner" is no distance.
INCHES = r"""(?:"|''|(?!(?<=one )in (?:the|front)\b)in(?:s|ch(?:es)?)?\b)"""
FEET = r"(?:'(?!['s])|f(?:oo|ee)?t(?![a-z]))"
DEGREES = r"(?:°|o\b|deg(?:rees?)?\b)"
# Not the tail of a longer word or number.
APART = r"(?<![\w./])"
PRICE = re.compile(rf"[(\[=@]? ?{APART}(?P<points>{NUMBER}) ?(?:pts?|points)\b\.? ?[)\]]?", re.I)
_METRIC = re.compile(r"\d ?(?:[cm]?m|(?:centi|milli)?met(?:re|er)s?)\b")
_NUMBER = re.compile(rf"([+-]?)({NUMBER})")
DICE = r"\d{0,3}d\d{1,4}(?: ?\+ ?\d{1,3}|-\d{1,3}(?![-\w]))?"


def measure_pattern(number: str = NUMBER) -> str:
    """The pattern of a distance that has its unit."""
    amount = rf"(?:{number}(?: an?\b)?|\ban?(?= ))[ -]?"
    return rf"(?:{amount}(?:{FEET}(?: ?(?:and )?{number} ?{INCHES}?)?|{INCHES}))"


def distance_pattern(number: str = NUMBER) -> str:
    return rf"(?:{measure_pattern(number)}|{number})"


_DISTANCE = re.compile(rf"(-?)({distance_pattern()})")


def read_number(typed: str) -> float:
    if not (found := _NUMBER.fullmatch(fold(typed))):
        raise Refusal(f"I cannot read {quoted(typed)} as a number. Write it like `12` or `7.5`.")
    return float(_value(found[2]) * (-1 if found[1] == "-" else 1))


def read_whole(typed: str) -> int:
    """A count or a price, in which 1.075 can only be a thousand and seventy-five."""
    value = read_number(re.sub(r"^([1-9]\d{0,2})\.(?=\d{3}$)", r"\1,", fold(typed)))
    if value % 1:
        raise Refusal(f"{quoted(typed)} is not a whole number, and only one will do.")
    return int(value)


def read_inches(typed: str) -> float:
    check_not_metric(typed)
    if not (found := _DISTANCE.fullmatch(fold(typed))):
        raise Refusal(
            f'I cannot read {quoted(typed)} as a distance. Write it like `7.5"` or `1ft`.'
        )
    *feet, rest = re.split(rf"(?<![a-z']){FEET}", found[2], maxsplit=1)
    if feet and re.fullmatch(f" and {_PART}", rest):  # a foot and a half
        feet, rest = [*feet, rest.removeprefix(" and ")], ""
    rest = re.sub(rf"^ ?and |(?<![a-z]){INCHES}$", "", rest)
    total = sum(_amount(each) * INCHES_A_FOOT for each in feet) + _amount(rest)
    return float(-total if found[1] else total)


def is_only_a_part(typed: str) -> bool:
    """Whether this is a bare "half" or "1/4", which does not say what it is a part of."""
    return bool(re.fullmatch(_PART, fold(typed)))


def check_not_metric(typed: str) -> None:
    if _METRIC.search(fold(typed)):
        raise Refusal(f"{quoted(typed)} is metric. Give a number of inches, or feet.")


def search_figure(pattern: re.Pattern[str], text: str) -> re.Match[str] | None:
    """The first match that is not words in a name, as in Five Points or Two Feet Inn."""
    figures = (m for m in pattern.finditer(text) if re.search(r"\d", m[0]) or not m[0].istitle())
    return next(figures, None)


def _amount(text: str) -> Fraction:
    """What stands before a unit: the "half an" of half an inch, or the "a" of a foot."""
    text = text.strip(" -")
    if text in ("", "a", "an"):
        return Fraction(bool(text))
    return _value(re.sub(" an?$", "", text))


def _value(text: str) -> Fraction:
    if text.isdecimal():  # nearly every number is, and an army has thousands
        return Fraction(int(text))
    if part := re.search(f"{_PART}$", text):
        whole = re.sub("(?: and |[ -])$", "", text[: part.start()])
        return (_value(whole) if whole else 0) + _fraction(part[0])
    if re.fullmatch(_THOUSANDS, text):
        return Fraction(re.sub("[, ]", "", text))
    return Fraction(_in_words(text) if text[0].isalpha() else text.replace(",", "."))


def _fraction(text: str) -> Fraction:
    if "/" not in text:
        return _PARTS[re.split("[ -]", text)[-1]]
    above, below = map(int, text.split("/"))
    if above >= below:  # 11/2 is as likely to be one and a half as five and a half
        raise Refusal(f"I cannot tell what {quoted(text)} is. Write it like `1 1/2` or `1.5`.")
    return Fraction(above, below)


def _in_words(text: str) -> int:
    thousands, rest = 0, 0
    for word in re.split("[ -]", text):
        if word == "thousand":
            thousands, rest = rest * 1000, 0
        else:
            rest = rest * _TIMES.get(word, 1) + _ADDED.get(word, word == "a")
    return thousands + rest


class Amount(NamedTuple):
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
    text = re.sub(r"(?<=\d)w(?=\d)|^w(?=\d)", "d", fold(typed).replace(" ", ""))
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
