"""Checks a typed list's prices against the points that its title, headings and totals state."""

from collections.abc import Iterator, Sequence

from rules.armies.typed.entries import PROFILE, StatedTotal, TypedList
from rules.armies.typed.prices import Priced, is_counted, is_lone_model
from rules.core.words import count, number, quoted

# A title may give the game's size, and the units must then add up to this share of it.
LEAST_SHARE_OF_TITLE = 0.9


def without_title(typed: TypedList, prices: list[Priced]) -> tuple[TypedList, list[Priced]]:
    """Pass over the first entry if it is a title: a name whose price covers all the others."""
    if len(prices) < 3 or not (price := prices[0].points):
        return typed, prices
    name, title = prices[0].text, typed.entries[0]
    is_unit = is_counted(name) or PROFILE.search(name) or is_lone_model(name) or title.more
    if is_unit or not LEAST_SHARE_OF_TITLE * price <= _sum(prices[1:]) <= price:
        return typed, prices
    totals = [total._replace(after=max(0, total.after - 1)) for total in typed.totals]
    return TypedList(typed.entries[1:], totals, [title.line.text, *typed.skipped]), prices[1:]


def mismatches_with(
    totals: Sequence[StatedTotal], prices: list[Priced]
) -> tuple[list[Priced], tuple[str, ...]]:
    """Return the prices, and a sentence for each stated total that they do not come to.

    An entry's several figures are added up, if that is what makes the list's totals come right.
    """
    found = tuple(_mismatches(totals, prices))
    summed = [p._replace(points=p.summed, remark="") if p.summed else p for p in prices]
    if found and not any(_mismatches(totals, summed)):
        return summed, ()
    is_confirmed = not found and any(total.points for total in totals if total.kind == "total")
    return [p._replace(remark="") for p in prices] if is_confirmed else prices, found


def _sum(prices: Sequence[Priced]) -> float:
    return sum(price.points or 0 for price in prices)


def _mismatches(totals: Sequence[StatedTotal], prices: list[Priced]) -> Iterator[str]:
    for at, total in enumerate(totals):
        if not total.points:
            continue
        spans = [span for span in _spans(totals, at, prices) if _sum(span)]
        # Half points may be rounded either way.
        least = total.points * LEAST_SHARE_OF_TITLE if total.kind == "title" else total.points - 0.5
        if spans and not any(least <= _sum(span) <= total.points + 0.5 for span in spans):
            nearest = min(spans, key=lambda span: abs(_sum(span) - (total.points or 0)))
            unpriced = sum(not price.points for price in nearest)
            yield (
                f"The list says {quoted(total.text)}, but those units add up to "
                f"{number(_sum(nearest))}"
                + (f", with no price for {count(unpriced, 'unit')}." if unpriced else ".")
            )


def _spans(totals: Sequence[StatedTotal], at: int, prices: list[Priced]) -> list[list[Priced]]:
    """Return each run of entries that a stated total could be the sum of."""
    total = totals[at]
    if total.kind == "title":
        return [] if total.after else [prices]
    ends = [*(later.after for later in totals[at + 1 :]), len(prices)]
    if total.kind == "heading":  # Characters may run on over Lords and Heroes
        return [prices[total.after : end] for end in ends[:3]]
    starts = {0, *(earlier.after for earlier in totals[:at])}
    if not total.after:
        return [prices]
    return [prices[start : total.after] for start in sorted(starts)]
