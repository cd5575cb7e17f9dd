"""Parses the text of `/roll` from left to right: the dice, then any scores, then a label.

Every part is either understood or refused by name, so that a mistyped instruction is never silently
taken for a label. The meaning of a word depends on what came before it, and each mistake has its
own advice, so a parser library would not make this shorter.
"""

import difflib
import re
import unicodedata
from itertools import zip_longest
from typing import Literal

from rules.core.limits import LIMITS, check_number
from rules.core.refusal import Refusal
from rules.core.words import quoted
from rules.parsing.dice.notation import (
    LONGEST_LABEL,
    LONGEST_ROLL,
    MOST_REPEATS,
    MOST_TERMS,
    Die,
    Keep,
    Notation,
    Reroll,
    Step,
    Term,
)
from rules.parsing.dice.target_scores import ScoreMode, attach_scores
from rules.parsing.names import plain_text
from rules.record import replace

EXAMPLES = "Try `2d6`, `d3+1`, `10d6 4+`, `10d6 3+ 4+ save 5+`, `2d6 ld 8` or `artillery scatter`."

# A label is refused if it matches this, or if it has a word that is close to one of those below.
_LOOKS_LIKE_INSTRUCTION = re.compile(
    r"[\d+*×/÷<>=≤≥%^]|^-\w|^[a-z]$|^(?:or|and)\b"
    r"|\b(?:r+|ro|ra|ir|ie|e|k[hl]?|d[hl]|kep|dorp|adv|dis"
    r"|re[- ]?rol\w*|keep|drop|high(?! el[fv])|low|best|worst|each|total|sum|plus|minus|times"
    r"|twice|half|halve"
    r"|double|min|max|fails?|ones?|twos?|threes?|fours?|fives?|six|seven|eight|nine|ten)\b",
    re.I,
)
_INSTRUCTION_WORDS = (
    *("reroll", "explode", "exploding", "highest", "lowest", "discard", "advantage", "sixes"),
    *("total", "repeat", "artillery", "scatter", "poisoned", "killing"),
)
_STEP_NAMES = ("hits", "wounds", "save", "ward", "armour")

# The parts of a roll, each with examples.
WHOLE = r"[0-9]{1,12}(?![0-9]|[.,][0-9])"
WORD_END = r"(?![^\W\d])"  # a digit may follow a word directly
NOT_A_SCORE = r"(?! ?\+(?! ?[0-9d]))"  # the 4 of "4+" is a score, but the 4 of "4+1" is not
# The "3x" of "3x 2d6".
REPEATS = rf"(?P<repeats>{WHOLE}) ?(?P<sign>[x×*]|times) ?(?=[0-9]+ ?(?:[dw]|artillery|scatter))"
# "10wh4", which other bots use for ten D6 that each need 4+.
WARHAMMER_DICE = rf"(?P<amount>{WHOLE}) ?wh ?(?P<score>{WHOLE}) ?\+?"
# "2d6", "d%" or "2 artillery dice".
DICE = (
    rf"(?P<amount>{WHOLE})? ?(?:[x×] ?)?(?:[dw] ?(?P<sides>{WHOLE}|%)"
    rf"|(?P<named>artillery|scatter)(?: dic?e)?(?:{WORD_END}|(?=x?(?:artillery|scatter))))"
)
# The gap in "artillery and scatter". These dice need no plus sign before them.
BEFORE_NAMED_DICE = rf"(?:, ?|and |& ?)?(?=(?:{WHOLE})? ?(?:[x×] ?)?(?:artillery|scatter))"
# "kh2", "k2" or "dl".
SHORT_KEEP = (
    rf"(?P<word>kh|kl|dh|dl|k(?= ?[0-9])){WORD_END}(?P<amount>{WHOLE}| {WHOLE}{NOT_A_SCORE})?"
)
# "keep the 2 highest" or "drop lowest 1". The number may come before or after, but not both.
LONG_KEEP = (
    rf"(?P<verb>keep|drop|discard)(?: the)?(?: (?P<before>{WHOLE}))?"
    rf" (?P<which>highest|lowest|high|low|best|worst){WORD_END}"
    rf"(?(before)|(?P<after> {WHOLE}{NOT_A_SCORE})?)"
)
# "reroll fails", "rr passes", "r1" or "re-roll 1s and 2s".
REROLL = r"(?:re[- ]?roll(?:ing|s)?|rr|ro|r) ?(?:all |any )?"
REROLL_FAILS = rf"{REROLL}(?:fail(?:s|ed|ures)?|(?P<misses>misses)){WORD_END}"
REROLL_SUCCESSES = rf"{REROLL}(?:success(?:es|ful)?|passes){WORD_END}"
FACE = rf"(?:{WHOLE}(?:'?s{WORD_END}|{NOT_A_SCORE})|ones|sixes)"
REROLL_FACES = rf"{REROLL}(?P<faces>{FACE}(?:(?:, ?| and | ?& ?| or ){FACE})*)"
# "4+", "needs 4 or more" or ">=4".
AT_LEAST = (
    r"(?:(?:on|needing|needs?|vs) )?"
    rf"(?:({WHOLE}) ?(?:\+|or (?:more|higher){WORD_END})|(?:>=|=>|≥) ?({WHOLE}))"
)
# "<=8" or "8 or less".
AT_MOST = rf"(?:<=|=<|≤) ?({WHOLE})|(?:on )?({WHOLE}) or (?:less|under|lower){WORD_END}"
# "ld 8".
LEADERSHIP = rf"(?:(?:vs|on) )?(?:ld|leadership) ?({WHOLE})"
# "t4" and "tl4", which other bots use for a target that each die must reach or stay within.
TARGET = rf"t(?P<at_most>l)? ?(?P<score>{WHOLE})\+?"
# "each" or "in total".
SCORE_MODE = rf"(?:(?P<each>each)|(?:in )?total|in all){WORD_END}"
# "save" or "ward save on".
SAVE = (
    r"(?:to |(?:armou?r|ward) )?"
    rf"(?:saves?|sv|ward|armou?r|regen(?:eration)?){WORD_END}(?: on\b)?"
)
# "to hit" or "wounding on".
ATTACK = rf"(?:to )?(?:hit|wound)(?:s|ing)?{WORD_END}(?: on(?= [0-9]))?"
# The comma, slash or "then" between two scores.
SEPARATOR = rf"[,;]|/(?= ?[0-9]+\+)|then{WORD_END}"

Part = Literal["score", "save", "attack", "reroll", "separator"]


def read_roll(typed: str) -> Notation:
    """Return the roll that the text asks for, or refuse and name the part that is wrong."""
    check_number("A roll's length", len(typed), 0, LONGEST_ROLL)
    text, comment = _split_comment(typed)
    parser = _RollParser(text)
    parser.read_dice()
    parser.read_scores()
    label = " ".join(filter(None, (parser.read_label(), comment)))
    check_number("A label's length", len(label), 0, LONGEST_LABEL)
    mode = parser.score_mode()
    parser.check_reroll_positions()
    roll = Notation(tuple(parser.terms), repeats=parser.repeats, label=label)
    return attach_scores(roll, parser.steps_with_saves(), mode)


def _split_comment(typed: str) -> tuple[str, str]:
    """Return the tidied roll, and the free text that follows its `!` or `#`."""
    roll, mark, comment = (*re.split("([!#！＃])", typed, maxsplit=1), "", "")[:3]
    # Tidying would make 2d6² into 2d62.
    if odd := next((char for char in roll if unicodedata.category(char) == "No"), None):
        raise Refusal(f"A roll takes plain whole numbers, and {quoted(odd)} is not one.")
    roll = plain_text(roll)
    ends_in_dice = re.search(r"[dw] ?[0-9]+( *)$", roll, re.I) if plain_text(mark) == "!" else None
    # "3d6!", "3d6 !" and "3d6 !>5" ask for exploding dice, but "3d6 ! bows" has a label.
    if ends_in_dice and (not ends_in_dice[1] or re.match(r"\s*$|[!<>=\d]|p$", comment)):
        raise Refusal(
            "I do not roll exploding dice, which `!` means to some bots. For a label, put a space "
            "on each side: `3d6 ! bows`."
        )
    return " ".join(roll.split()), " ".join(comment.split())


def _check_label(words: str, chained: bool) -> None:
    """Refuse a label that looks like an instruction. In a chain of scores, a step's name does."""
    known = (*_INSTRUCTION_WORDS, *(_STEP_NAMES if chained else ()))
    if _LOOKS_LIKE_INSTRUCTION.search(words) or any(
        difflib.get_close_matches(word, known, cutoff=0.8 if len(word) > 4 else 0.75)
        for word in re.findall(r"\w{3,}", words.lower())
    ):
        raise _cannot_place(words)


def _cannot_place(words: str) -> Refusal:
    return Refusal(
        f"I cannot place {quoted(words)} in that roll. If it is a label, put `#` before it. "
        f"{EXAMPLES}"
    )


class _RollParser:
    """Holds a position in the text of a roll, and everything that has been read so far.

    Each `_read_` method consumes one part if it comes next, and returns whether it did.
    """

    def __init__(self, text: str) -> None:
        self.text = text
        self.position = 0
        self.repeats = 1
        self.terms: list[Term] = []
        self.steps: list[Step] = []
        self.modes: set[ScoreMode] = set()
        self.attacks: list[str] = []  # "to hit" and the like, as typed
        self.parts: list[Part] = []  # the kind of each part that followed the dice, in order

    @property
    def rest(self) -> str:
        return self.text[self.position :].strip()

    def take(self, pattern: str) -> re.Match[str] | None:
        """Consume the pattern and return its match, if it comes next. A space may come first."""
        start = self.position + (1 if self.text.startswith(" ", self.position) else 0)
        if found := re.compile(pattern, re.I | re.A).match(self.text, start):
            self.position = found.end()
        return found

    def read_dice(self) -> None:
        """Read any repeats, and then the sum of dice and numbers."""
        if found := self.take(REPEATS):
            if found["sign"] == "*":
                raise Refusal("Write `3x 2d6` to roll three times, or `2d6*3` to multiply.")
            self.repeats = int(found["repeats"])
            check_number("The number of repeats", self.repeats, 1, MOST_REPEATS)
        if found := self.take(WARHAMMER_DICE):
            self.terms.append(Term(int(found["amount"]), 6))
            self._add_score(Step(int(found["score"])), "each")
            return
        while self._read_term():
            check_number("The number of parts in a roll", len(self.terms), 1, MOST_TERMS)
        if not any(term.die and not term.negative for term in self.terms):
            raise Refusal(f"I cannot read {quoted(self.text)} as dice. {EXAMPLES}")

    def _read_term(self) -> bool:
        start = self.position
        sign = self.take("[+-]")
        negative = bool(sign and sign[0] == "-")
        is_in_sum = sign or not self.terms
        if (is_in_sum or self.take(BEFORE_NAMED_DICE)) and (found := self.take(DICE)):
            self.terms.append(Term(int(found["amount"] or 1), _die_of(found), negative))
            while self._read_keep() or self._read_reroll():
                pass
        elif is_in_sum and (found := self.take(WHOLE)):
            self.terms.append(Term(int(found[0]), None, negative))
        else:
            self.position = start
            return False
        if found := self.take(rf"[x×*] ?({WHOLE})"):
            self.terms[-1] = replace(self.terms[-1], times=int(found[1]))
        return True

    def _read_keep(self) -> bool:
        if found := self.take(SHORT_KEEP):
            word, amount = found["word"].casefold(), int(found["amount"] or 1)
            keeps, highest = word.startswith("k"), not word.endswith("l")
        elif found := self.take(LONG_KEEP):
            which = found["which"].casefold()
            if which in ("best", "worst"):
                raise Refusal("Say `highest` or `lowest`, since the best die depends on the test.")
            amount = int(found["before"] or found["after"] or 1)
            keeps, highest = found["verb"].casefold() == "keep", which.startswith("high")
        else:
            return False
        index = self._index_of_dice(found[0])
        term = self.terms[index]
        if term.keep or not isinstance(term.die, int):
            raise _cannot_place(found[0])
        if keeps:
            check_number("The number of dice to keep", amount, 1, term.amount)
            keep = Keep(amount, highest)
        else:
            check_number("The number of dice to drop", amount, 0, term.amount - 1)
            keep = Keep(term.amount - amount, not highest)
        self.terms[index] = replace(term, keep=keep)
        return True

    def _read_reroll(self) -> bool:
        reroll: Reroll
        if found := self.take(REROLL_FAILS):
            if found["misses"] and len(self.steps) > 1:
                raise Refusal("Put `reroll misses` straight after the score to hit.")
            reroll = "fails"
        elif found := self.take(REROLL_SUCCESSES):
            reroll = "successes"
        elif found := self.take(REROLL_FACES):
            faces = found["faces"].casefold().replace("ones", "1").replace("sixes", "6")
            reroll = tuple(sorted(set(map(int, re.findall("[0-9]+", faces)))))
            if reroll[0] > 1 and re.fullmatch("r ?[0-9]+", found[0], re.I):
                raise Refusal(
                    f"Dice bots differ on {quoted(found[0])}. Name each face, as in `reroll 2s` "
                    "or `reroll 1s and 2s`."
                )
        else:
            return False
        self._add_reroll(reroll, found[0])
        return True

    def _add_reroll(self, reroll: Reroll, typed: str) -> None:
        """Attach a re-roll to the latest score, or to the dice if there is no score yet."""
        if self.steps:
            earlier = self.steps[-1].reroll
            self.steps[-1] = replace(self.steps[-1], reroll=reroll)
            self.parts.append("reroll")
        else:
            index = self._index_of_dice(typed)
            earlier = self.terms[index].reroll
            self.terms[index] = replace(self.terms[index], reroll=reroll)
        if earlier:
            raise Refusal(f"A die is re-rolled once only, so {quoted(typed)} is one too many.")

    def _index_of_dice(self, typed: str) -> int:
        """Return the index in `terms` of the dice just read, or else of the only dice."""
        indexes = [index for index, term in enumerate(self.terms) if term.die]
        if len(indexes) > 1 and (self.steps or not self.terms[-1].die):
            raise Refusal(f"Put {quoted(typed)} straight after the dice that it is for.")
        return indexes[-1]

    def read_scores(self) -> None:
        """Read scores and the words that go with them, until something else comes."""
        while self.rest:
            if self.take(SEPARATOR):
                self.parts.append("separator")
            elif found := self.take(AT_LEAST):
                self._add_score(Step(int(found[1] or found[2])))
            elif found := self.take(AT_MOST):
                self._add_score(Step(int(found[1] or found[2]), at_most=True))
            elif found := self.take(LEADERSHIP):
                self._add_score(Step(int(found[1]), at_most=True), "total")
            # After another score, T4 would more likely be a Toughness.
            elif not self.steps and (found := self.take(TARGET)):
                self._add_score(Step(int(found["score"]), at_most=bool(found["at_most"])), "each")
            elif self._has_score and (found := self.take(SCORE_MODE)):
                self.modes.add("each" if found["each"] else "total")
            elif self._has_score and self.take(SAVE):
                self.parts.append("save")
            elif self._has_score and (found := self.take(ATTACK)):
                self.parts.append("attack")
                self.attacks.append(found[0])
            elif not (self._read_keep() or self._read_reroll()):
                return

    @property
    def _has_score(self) -> bool:
        """Return whether a score has been read or is still to come. If not, "save" is a label."""
        return bool(self.steps or re.search(r"[0-9] ?\+|[=≤≥]", self.rest))

    def _add_score(self, step: Step, mode: ScoreMode | None = None) -> None:
        self.steps.append(step)
        self.parts.append("score")
        if mode:
            self.modes.add(mode)

    def read_label(self) -> str:
        """Return the rest of the text as a label, or refuse it if it may be an instruction."""
        if found := self.take(rf"([<>]) ?({WHOLE})"):
            score = int(found[2])
            either = f"`{score}+` or `{score + 1}+`"
            if found[1] == "<":
                either = f"`<={score}` or `<={max(score - 1, 0)}`"
            raise Refusal(f"Dice bots differ on {quoted(found[0])}. Write {either}.")
        if found := self.take(rf"d ?({WHOLE})"):
            raise Refusal(
                f"I cannot place {quoted(found[0])}. To drop the lowest dice write `dl{found[1]}`, "
                "and to add a die put `+` before it."
            )
        is_mid_word = self.rest and self.text[self.position - 1 : self.position + 1].isalnum()
        if self.rest == "-" or is_mid_word:
            raise _cannot_place(self.rest)
        words = re.sub(r"^[-:] |^\((.*)\)$", r"\1", self.rest)
        is_chain = len(self.steps) > 1
        _check_label(words, is_chain)
        return " ".join([words] if is_chain else [*self.attacks, words]).strip()

    def score_mode(self) -> ScoreMode | None:
        """Return whether the player asked to score each die or the total, if they said."""
        if len(self.modes) > 1:
            raise Refusal("A score is for `each` die or for the `total`, and that asks for both.")
        if self.modes:
            return next(iter(self.modes))
        return "each" if self.attacks and self.steps else None

    def check_reroll_positions(self) -> None:
        """Refuse `3+ 4+ reroll 1s to hit`, where the re-roll may be meant for an earlier score."""
        if len(self.steps) < 2:
            return
        for first, second, third in zip_longest(self.parts, self.parts[1:], self.parts[2:]):
            if first == "reroll" and second in ("attack", "save") and third != "score":
                raise Refusal("Put each re-roll straight after its score: `10d6 3+ reroll 1s 4+`.")

    def steps_with_saves(self) -> list[Step]:
        """Return the scores, with those that the player called saves marked as such.

        Saves are all named before their scores (`save 5+ ward 6+`), or all after them.
        """
        main_parts = [part for part in self.parts if part not in ("reroll", "separator")]
        named_after = main_parts[-1:] == ["save"]
        steps = list(self.steps)
        for index, part in enumerate(self.parts):
            if part != "save":
                continue
            score_at = index - 1 if named_after else index + 1
            if score_at < 0 or self.parts[score_at] != "score":
                raise Refusal("I cannot tell which score is the save. Write `10d6 3+ 4+ save 5+`.")
            step_index = self.parts[:score_at].count("score")
            steps[step_index] = replace(steps[step_index], save=True)
        return steps


def _die_of(found: re.Match[str]) -> Die:
    if found["named"]:
        return "scatter" if found["named"].casefold() == "scatter" else "artillery"
    sides = 100 if found["sides"] == "%" else int(found["sides"])
    check_number("A die's number of sides", sides, 2, LIMITS.die_sides)
    return sides
