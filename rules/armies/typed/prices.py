"""Finds the price of a typed or posted entry, among its sums and the costs of its options."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rules.armies.inference.posted_words import spelt_out
from rules.armies.inference.stock_profiles import is_character_title, is_chariot_name, troops_named
from rules.core.limits import LIMITS
from rules.core.words import number
from rules.data.core import CORE
from rules.data.posted_lists import POSTS
from rules.parsing.numbers import COMMALESS, NOT_MID_WORD, NUMBER, read_number, read_whole
from rules.units.custom_weapons import is_machine_name
from rules.units.typed_details import read_detail
from rules.units.typed_lists import cannot_place
from rules.units.vocabulary import ends_with

FIGURE = r"(?:[1-9]\d?[,.]\d{3}|\d{1,5})(?:[.,]\d\d?)?(?![\d+])"
UNIT = r" ?(?:pts?|points?)\b\.?"
PRICE = rf"{NOT_MID_WORD}(?=\d){NUMBER}{UNIT}"
# The number of models that opens a line. "Half Orcs" and "One Eye" are names, not counts.
COUNT = re.compile(
    rf"(?!half|quarter|(?-i:One) |{PRICE}|\d+ [-=+])(\d+(?= half\b)|{COMMALESS})(?: ?[x×] |[x×]| )",
    re.I,
)
TIMES = re.compile(r"(?<![\w.])(?<!\d )[x×] ?\d+\b|\b\d+ models?\b", re.I)
_TERM = r"\(?\d[\d.]{0,6}(?: ?pts)?\)? ?"
_WORKING = rf"(?<![\w.])(?:{_TERM}[+x×*@] ?){{1,20}}{_TERM}"  # like the 185 + 85 of 185 + 85 = 270
_EACH = r" ?(?:each|ea\b\.?|(?:per|a|/) ?model|per\b|/)"
# Each way to write a price, under an example of it.
PRICES = re.compile(
    # A quotation is matched first, so that nothing inside it is read.
    r'(?<!\d)"[^"]*"'
    # "185 + 85 = 270" or "total 270"
    rf"|(?:{_WORKING})?(?:=|\btotal\b:?) ?(?P<sum>{FIGURE})(?:{UNIT})?(?=[ .)\]]*$)"
    # "8 points each"
    rf"|{NOT_MID_WORD}(?P<each>{FIGURE})(?:{UNIT}{_EACH}| each\b)"
    # "(25)", or "[120 pts]", which counts as marked
    rf"|[(\[] ?\+?(?P<bracketed>{FIGURE})(?P<named>{UNIT})? ?[)\]]"
    # "120 points"
    rf"|(?:(?<=\s)\+)?{NOT_MID_WORD}(?P<marked>(?=\d){NUMBER})(?:{UNIT}|(?<=\d\d)p\b)"
    # The 120 of "120 - 20 Spearmen"
    rf"|^(?P<first>{FIGURE}) - "
    # The 120 of "20 Spearmen - 120 (my best unit)", which a remark follows
    rf"|(?: - |[=@] ?)(?P<remarked>[1-9]\d\d\d?|[1-9]\d(?= \())"
    rf"(?= (?!{UNIT}|each|models)(?:\(|[^\W\d]))"
    # The 120 of "20 Spearmen, 120"
    rf"|(?<![\w/+])(?<!\d[.,])(?P<last>{FIGURE})\.?$",
    re.I,
)
NAME_END = re.compile(r"[,(\[:=|/+&]| - |- | (?:with|and|on|in|l[ev]+l?) | [x×]? ?\d", re.I)
ONLY_A_PRICE = re.compile(
    r"(?:(?:unit )?(?:cost|points|pts|price)\b)?[ :=(\[]*"
    rf"(?:{_WORKING}= ?)?({FIGURE})(?:{UNIT})?[ .)\]]*",
    re.I,
)


class Cost(NamedTuple):
    """One figure in an entry that is a number of points."""

    points: float
    kind: str  # the name of its group in `PRICES`
    typed: str


class Priced(NamedTuple):
    """An entry's words without its prices, and what the whole entry cost."""

    text: str
    points: float | None = None
    summed: float | None = None  # its price if its figures are parts that must be added up
    each: Cost | None = None  # the price of one of its models, machines or units
    remark: str = ""  # the guess to report, if its price had to be chosen among several figures


def read_figure(typed: str) -> float:
    """Read a price, in which "1.075" is a whole number and "76.5" is not."""
    return read_whole(typed) if re.fullmatch(r"\d+\.\d{3}", typed) else read_number(typed)


def first_words(line: str) -> str:
    """Return the words with which a line opens, after any count, up to a break or a number."""
    counted = COUNT.match(line)
    rest = line[counted.end() if counted else 0 :]
    return NAME_END.split(rest)[0].strip(" .")


def is_lone_model(name: str) -> bool:
    """Return whether a name is that of one character, monster, chariot or war machine."""
    stock = troops_named(name)
    is_big = is_machine_name(name) or is_chariot_name(name) or bool(stock and stock.is_monster)
    is_plural = name.lower().endswith("s") and not name.lower().endswith("ss")
    return not is_plural and (is_big or is_character_title(name) or bool(stock and stock.size))


def is_counted(line: str) -> bool:
    """Return whether a line says how many models its unit has."""
    return bool(COUNT.match(line) or TIMES.search(line))


def costs_in(line: str, takes_bare: bool = True) -> tuple[str, list[Cost]]:
    """Return a line without its prices, and those prices. `takes_bare` allows a lone number."""
    costs: list[Cost] = []

    def take(found: re.Match[str]) -> str:
        kind = next((name for name, text in found.groupdict().items() if text), None)
        if not kind:
            return found[0]
        cost = Cost(read_figure(found[kind]), "marked" if found["named"] else kind, found[0])
        before = re.split(r"[,(\[]", line[: found.start()])[-1].strip()
        if cost.kind in ("last", "first", "bracketed") and not _is_price(cost, before, takes_bare):
            return found[0]
        costs.append(cost)
        return " " if kind == "bracketed" else ", "

    return PRICES.sub(take, line).strip(" ,-:~"), costs


def _is_price(cost: Cost, before: str, takes_bare: bool) -> bool:
    """Return whether a number that has no "points" after it is one all the same."""
    is_rules_number = _is_characteristic(cost, before) or ends_with(before, POSTS.numbered_rules)
    if cost.kind == "bracketed" and is_rules_number:
        return False
    if cost.kind == "last" and (
        read_detail(f"{before} {cost.typed}") or re.search(r"(?i)\b[x×]$", before)
    ):
        return False
    is_options_cost = cost.kind == "bracketed" and takes_bare
    return is_options_cost or (
        cost.points >= POSTS.least_price
        and (takes_bare or cost.kind == "first" or cost.points > LIMITS.models)
    )


def _is_characteristic(cost: Cost, before: str) -> bool:
    """Return whether a number follows a label like the WS of WS(4), which may be translated."""
    label = re.search(r"\b[^\W\d]{1,2}$", before)
    return bool(label and spelt_out(label[0]) == label[0] and cost.points <= CORE.highest_move)


def has_bare_prices(heads: Iterable[str]) -> bool:
    """Return whether any line that counts its models ends in a price with no "points" after it."""
    counted = filter(is_counted, (_with_bracketed_count(head, 0) for head in heads))
    return any(
        cost.kind in ("last", "bracketed") for line in counted for cost in costs_in(line)[1][-1:]
    )


def price_entry(lines: Sequence[str], closing: float | None, takes_bare: bool) -> Priced:
    """Take the prices out of an entry's lines, and join the lines.

    `closing` is a price on a line of its own. `takes_bare` says that the list's regiments end
    in bare numbers, so that such a number after a mere name is a price too, and not its models.
    """
    others = [costs_in(line) for line in lines[1:]]
    later_costs = [cost for _, costs in others for cost in costs]
    later_price = closing or max((cost.points for cost in later_costs), default=0)
    head = _with_bracketed_count(lines[0], later_price)
    text, costs = costs_in(head, takes_bare=False)
    text_without_bare, with_bare = costs_in(head)
    largest = max((cost.points for cost in with_bare), default=0)
    could_be_models = first_words(head).endswith("s") and largest <= POSTS.most_in_brackets
    bare_is_not_models = (
        is_counted(text)
        or is_lone_model(first_words(text))
        or len(with_bare) + bool(closing) > 1
        or (takes_bare and not could_be_models)
        or ("," in text and largest > POSTS.most_in_brackets)
    )
    if bare_is_not_models and (closing or others or largest >= POSTS.least_price):
        text, costs = text_without_bare, with_bare
    text = ", ".join((text, *(words for words, _ in others)))
    return _whole_price(text, [*costs, *later_costs], closing, is_head_priced=bool(costs))


def _with_bracketed_count(head: str, later_price: float) -> str:
    """Rewrite "Archers (10) 80" as "Archers x10 80", where another figure is plainly the price."""
    found = re.match(r"([^\d,(]+)\((\d\d?)\)", head)
    if not found or is_counted(head) or is_lone_model(first_words(head)):
        return head
    costs = costs_in(head[found.end() :])[1]
    price = max((later_price, *(cost.points for cost in costs)))
    prices_options = any(cost.kind == "bracketed" and cost.points < price for cost in costs)
    if prices_options or int(found[2]) > min(POSTS.most_in_brackets, price / 2):
        return head
    return f"{found[1]} x{found[2]}, {head[found.end() :]}"


def _whole_price(
    text: str, costs: list[Cost], closing: float | None, is_head_priced: bool
) -> Priced:
    """Choose the whole entry's price from among its figures."""
    if stated := closing or next((c.points for c in reversed(costs) if c.kind == "sum"), None):
        return Priced(text, stated)
    each = next((cost for cost in costs if cost.kind == "each"), None)
    costs = [cost for cost in costs if cost.kind != "each"]
    if not costs or (len(costs) == 1 and costs[0].kind == "bracketed" and not is_head_priced):
        return Priced(text, each=each)
    first, last, summed = costs[0], costs[-1], sum(cost.points for cost in costs)
    if len(costs) == 1 or (len(costs) == 2 and first.points == last.points):
        return Priced(text, first.points)
    if re.fullmatch(r"[^,]*[, ]*", text) and first.kind == last.kind == "marked":
        raise cannot_place(last.typed, "That is a second price. Keep one.")
    # The last figure is the total if the others add up to it, or are bracketed parts of it.
    rest = summed - last.points
    is_total = last.points >= rest if first.kind == "bracketed" else last.points == rest
    if is_total and last.kind != "bracketed":
        return Priced(text, last.points)
    whole = first if is_head_priced and first.points > last.points else last
    if 2 * whole.points > summed and (whole is first or whole.kind != "bracketed"):
        remark = f"{number(whole.points)} points in all, with its other prices as parts of that"
        return Priced(text, whole.points, summed, remark=remark)
    return Priced(text, summed, remark=f"{number(summed)} points, by adding up its prices")
