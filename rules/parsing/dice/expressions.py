"""Reading a typed roll from left to right, so that every part is placed or refused."""

import difflib
import re
import unicodedata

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
from rules.parsing.dice.target_scores import Judged, judge
from rules.parsing.names import plain
from rules.record import replace

EXAMPLES = "Try `2d6`, `d3+1`, `10d6 4+`, `10d6 3+ 4+ save 5+`, `2d6 ld 8` or `artillery scatter`."
_INSTRUCTION = re.compile(
    r"[\d+*×/÷<>=≤≥%^]|^-\w|^[a-z]$|^(?:or|and)\b"
    r"|\b(?:r+|ro|ra|ir|ie|e|k[hl]?|d[hl]|kep|dorp|adv|dis"
    r"|re[- ]?rol\w*|keep|drop|high(?! el[fv])|low|best|worst|each|total|sum|plus|minus|times"
    r"|twice|half|halve"
    r"|double|min|max|fails?|ones?|twos?|threes?|fours?|fives?|six|seven|eight|nine|ten)\b",
    re.I,
)
_MISSPELT = (
    *("reroll", "explode", "exploding", "highest", "lowest", "discard", "advantage", "sixes"),
    *("total", "repeat", "artillery", "scatter", "poisoned", "killing"),
)
_STEP_NAMES = ("hits", "wounds", "save", "ward", "armour")
N = r"[0-9]{1,12}(?![0-9]|[.,][0-9])"
END = r"(?![^\W\d])"  # of a word, which a number may touch
SIDES = rf"[dw] ?(?P<sides>{N}|%)"
REPEATS = rf"({N}) ?(?:([x×*])|times) ?(?=[0-9]+ ?(?:[dw]|artillery|scatter))"
DICE = (
    rf"(?P<amount>{N})? ?(?:[x×] ?)?"
    rf"(?:{SIDES}|(?P<named>artillery|scatter)(?: dic?e)?(?:{END}|(?=x?(?:artillery|scatter))))"
)
NEXT_NAMED = rf"(?:, ?|and |& ?)?(?=(?:{N})? ?(?:[x×] ?)?(?:artillery|scatter))"
SHORT_KEEP = rf"(kh|kl|dh|dl|k(?= ?[0-9])){END}({N}| {N}(?! ?\+(?! ?[0-9d])))?"
LONG_KEEP = (
    rf"(keep|drop|discard)(?: the)?(?: ({N}))? (highest|lowest|high|low|best|worst){END}"
    rf"(?(2)|( {N}(?! ?\+(?! ?[0-9d])))?)"
)
REROLL = r"(?:re[- ]?roll(?:ing|s)?|rr|ro|r) ?(?:all |any )?"
FACE = rf"(?:{N}(?:'?s{END}|(?! ?\+(?! ?[0-9d])))|ones|sixes)"
AT_LEAST = (
    rf"(?:(?:on|needing|needs?|vs) )?(?:({N}) ?(?:\+|or (?:more|higher){END})|(?:>=|=>|≥) ?({N}))"
)
AT_MOST = rf"(?:<=|=<|≤) ?({N})|(?:on )?({N}) or (?:less|under|lower){END}"
SAVE = rf"(?:to |(?:armou?r|ward) )?(?:saves?|sv|ward|armou?r|regen(?:eration)?){END}(?: on\b)?"
ATTACK = rf"(?:to )?(?:hit|wound)(?:s|ing)?{END}(?: on(?= [0-9]))?"


def split_comment(typed: str) -> tuple[str, str]:
    """The tidied roll, and the free text after its `!` or `#`."""
    roll, mark, comment = (*re.split("([!#！＃])", typed, maxsplit=1), "", "")[:3]
    # Tidying would make 2d6² into 2d62.
    if odd := next((c for c in roll if unicodedata.category(c) == "No"), None):
        raise Refusal(f"A roll takes plain whole numbers, and {quoted(odd)} is not one.")
    roll = plain(roll)
    touching = re.search(r"[dw] ?[0-9]+( *)$", roll, re.I) if plain(mark) == "!" else None
    if touching and (not touching[1] or re.match(r"\s*$|[!<>=\d]|p$", comment)):
        raise Refusal(
            "I do not roll exploding dice, which `!` means to some bots. For a label, put a space "
            "on each side: `3d6 ! bows`."
        )
    return " ".join(roll.split()), " ".join(comment.split())


def check_label(words: str, chained: bool) -> None:
    """In a chain, the name of a step is an instruction too."""
    known = (*_MISSPELT, *(_STEP_NAMES if chained else ()))
    if _INSTRUCTION.search(words) or any(
        difflib.get_close_matches(word, known, cutoff=0.8 if len(word) > 4 else 0.75)
        for word in re.findall(r"\w{3,}", words.lower())
    ):
        raise unplaced(words)


def unplaced(words: str) -> Refusal:
    return Refusal(
        f"I cannot place {quoted(words)} in that roll. If it is a label, put `#` before it. "
        f"{EXAMPLES}"
    )


def read_roll(typed: str) -> Notation:
    """What the text asks for, or a refusal that names the part that could not be placed."""
    check_number("A roll's length", len(typed), 0, LONGEST_ROLL)
    text, comment = split_comment(typed)
    reader = _Reader(text)
    reader.read_dice()
    reader.read_scores()
    label = " ".join(filter(None, (reader.read_label(), comment)))
    check_number("A label's length", len(label), 0, LONGEST_LABEL)
    return judge(Notation(tuple(reader.terms), None, (), reader.repeats, label), *reader.scores())


class _Reader:
    def __init__(self, text: str) -> None:
        self.text, self.at = text, 0
        self.repeats = 1
        self.terms: list[Term] = []
        self.steps: list[Step] = []
        self.judged: set[Judged] = set()
        self.attacks: list[str] = []  # "to hit" and the like, as typed
        # What followed the dice, a letter each: a (n)umber to reach, a (s)ave's or an (a)ttack's
        # name, a (r)e-roll, or a comma.
        self.order = ""

    @property
    def rest(self) -> str:
        return self.text[self.at :].strip()

    def take(self, pattern: str) -> re.Match[str] | None:
        start = self.at + self.text.startswith(" ", self.at)
        if found := re.compile(pattern, re.I | re.A).match(self.text, start):
            self.at = found.end()
        return found

    def read_dice(self) -> None:
        if found := self.take(REPEATS):
            if found[2] == "*":
                raise Refusal("Write `3x 2d6` to roll three times, or `2d6*3` to multiply.")
            self.repeats = int(found[1])
            check_number("The number of repeats", self.repeats, 1, MOST_REPEATS)
        if found := self.take(rf"({N}) ?wh ?({N}) ?\+?"):
            self.terms.append(Term(int(found[1]), 6))
            self._score(Step(int(found[2])), "each")
            return
        while self._term():
            check_number("The number of parts in a roll", len(self.terms), 1, MOST_TERMS)
        if not any(term.die and not term.negative for term in self.terms):
            raise Refusal(f"I cannot read {quoted(self.text)} as dice. {EXAMPLES}")

    def _term(self) -> bool:
        start = self.at
        sign = self.take("[+-]")
        negative = bool(sign and sign[0] == "-")
        joined = sign or not self.terms
        if (joined or self.take(NEXT_NAMED)) and (found := self.take(DICE)):
            self.terms.append(Term(int(found["amount"] or 1), _die(found), negative))
            while self._keep() or self._reroll():
                pass
        elif joined and (found := self.take(N)):
            self.terms.append(Term(int(found[0]), None, negative))
        else:
            self.at = start
            return False
        if found := self.take(rf"[x×*] ?({N})"):
            self.terms[-1] = replace(self.terms[-1], times=int(found[1]))
        return True

    def _keep(self) -> bool:
        if found := self.take(SHORT_KEEP):
            word, amount = found[1].casefold(), int(found[2] or 1)
            keeps, highest = word[0] == "k", word[-1] != "l"
        elif found := self.take(LONG_KEEP):
            if found[3].casefold() in ("best", "worst"):
                raise Refusal("Say `highest` or `lowest`, since the best die depends on the test.")
            amount = int(found[2] or found[4] or 1)
            keeps, highest = found[1].casefold() == "keep", found[3].casefold().startswith("high")
        else:
            return False
        place = self._dice_meant(found[0])
        term = self.terms[place]
        if term.keep or not isinstance(term.die, int):
            raise unplaced(found[0])
        check_number(
            f"The number of dice to {'keep' if keeps else 'drop'}",
            *(amount, int(keeps), term.amount - (not keeps)),
        )
        keep = Keep(amount, highest) if keeps else Keep(term.amount - amount, not highest)
        self.terms[place] = replace(term, keep=keep)
        return True

    def _reroll(self) -> bool:
        reroll: Reroll
        if found := self.take(rf"{REROLL}(?:fail(?:s|ed|ures)?|(misses)){END}"):
            if found[1] and len(self.steps) > 1:
                raise Refusal("Put `reroll misses` straight after the score to hit.")
            reroll = "fails"
        elif found := self.take(rf"{REROLL}(?:success(?:es|ful)?|passes){END}"):
            reroll = "successes"
        elif found := self.take(rf"{REROLL}({FACE}(?:(?:, ?| and | ?& ?| or ){FACE})*)"):
            faces = found[1].casefold().replace("ones", "1").replace("sixes", "6")
            reroll = tuple(sorted(set(map(int, re.findall("[0-9]+", faces)))))
            if reroll[0] > 1 and re.fullmatch("r ?[0-9]+", found[0], re.I):
                raise Refusal(
                    f"Dice bots differ on {quoted(found[0])}. Name each face, as in `reroll 2s` "
                    "or `reroll 1s and 2s`."
                )
        else:
            return False
        place = -1 if self.steps else self._dice_meant(found[0])
        if (self.steps or self.terms)[place].reroll:
            raise Refusal(f"A die is re-rolled once only, so {quoted(found[0])} is one too many.")
        if self.steps:
            self.steps[-1] = replace(self.steps[-1], reroll=reroll)
            self.order += "r"
        else:
            self.terms[place] = replace(self.terms[place], reroll=reroll)
        return True

    def _dice_meant(self, words: str) -> int:
        """The place of the dice just read, or else of the only dice."""
        places = [place for place, term in enumerate(self.terms) if term.die]
        if len(places) > 1 and (self.steps or not self.terms[-1].die):
            raise Refusal(f"Put {quoted(words)} straight after the dice that it is for.")
        return places[-1]

    def read_scores(self) -> None:
        while self.rest:
            if self.take(rf"[,;]|/(?= ?[0-9]+\+)|then{END}"):
                self.order += ","
            elif found := self.take(AT_LEAST):
                self._score(Step(int(found[1] or found[2])))
            elif found := self.take(AT_MOST):
                self._score(Step(int(found[1] or found[2]), at_most=True))
            elif found := self.take(rf"(?:(?:vs|on) )?(?:ld|leadership) ?({N})"):
                self._score(Step(int(found[1]), at_most=True), "total")
            # After another score, T4 would more likely be a Toughness.
            elif not self.steps and (found := self.take(rf"t(l)? ?({N})\+?")):
                self._score(Step(int(found[2]), at_most=bool(found[1])), "each")
            elif self._scored and (found := self.take(rf"(?:(each)|(?:in )?total|in all){END}")):
                self.judged.add("each" if found[1] else "total")
            elif self._scored and self.take(SAVE):
                self.order += "s"
            elif self._scored and (found := self.take(ATTACK)):
                self.order += "a"
                self.attacks.append(found[0])
            elif not (self._keep() or self._reroll()):
                return

    @property
    def _scored(self) -> bool:
        return bool(self.steps or re.search(r"[0-9] ?\+|[=≤≥]", self.rest))

    def _score(self, step: Step, judged: Judged | None = None) -> None:
        self.steps.append(step)
        self.order += "n"
        self.judged.update([judged] if judged else [])

    def read_label(self) -> str:
        if found := self.take(rf"([<>]) ?({N})"):
            score = int(found[2])
            either = f"`{score}+` or `{score + 1}+`"
            if found[1] == "<":
                either = f"`<={score}` or `<={max(score - 1, 0)}`"
            raise Refusal(f"Dice bots differ on {quoted(found[0])}. Write {either}.")
        if found := self.take(rf"d ?({N})"):
            raise Refusal(
                f"I cannot place {quoted(found[0])}. To drop the lowest dice write `dl{found[1]}`, "
                "and to add a die put `+` before it."
            )
        if self.rest == "-" or (self.rest and self.text[self.at - 1 : self.at + 1].isalnum()):
            raise unplaced(self.rest)
        words = re.sub(r"^[-:] |^\((.*)\)$", r"\1", self.rest)
        check_label(words, chained=len(self.steps) > 1)
        return " ".join([*(self.attacks if len(self.steps) < 2 else ()), words]).strip()

    def scores(self) -> tuple[list[Step], Judged | None]:
        """The steps with their saves marked, and how the player asked for them to be judged."""
        if len(self.judged) > 1:
            raise Refusal("A score is for `each` die or for the `total`, and that asks for both.")
        order, steps = self.order.rstrip(","), list(self.steps)
        if len(steps) > 1 and re.search("r[as](?!n)", order):
            raise Refusal("Put each re-roll straight after its score: `10d6 3+ reroll 1s 4+`.")
        # Saves are all named before their scores, or all after them: `5+ save 6+ ward`.
        after = order.rstrip("r,").endswith("s")
        for found in re.finditer("s", order):
            before = order[: found.start()]
            if not (before.endswith("n") if after else order.startswith("n", found.end())):
                raise Refusal("I cannot tell which score is the save. Write `10d6 3+ 4+ save 5+`.")
            place = before.count("n") - after
            steps[place] = replace(steps[place], save=True)
        return steps, next(iter(self.judged), "each" if self.attacks and steps else None)


def _die(found: re.Match[str]) -> Die:
    if found["named"]:
        return "scatter" if found["named"].casefold() == "scatter" else "artillery"
    sides = 100 if found["sides"] == "%" else int(found["sides"])
    check_number("A die's number of sides", sides, 2, LIMITS.die_sides)
    return sides
