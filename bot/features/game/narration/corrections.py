"""The wording of changes that players make by hand, and of requests to make them."""

import re
from collections.abc import Iterator, Sequence

from bot.ui.markup import bold
from bot.ui.narration import HEIGHTS, tell, verb
from rules.core.orders import Corrected
from rules.core.players import Change
from rules.core.words import capitalise, join_words

FLOWS = ("wind", "current")
# Fields whose value is a state that the piece is in, like "burning".
STATES = ("morale", "fire", "category")
# Fields whose value is a number of them, like "3 models".
COUNTED = ("models", "wounds", "points", "masts", "funnels")


@tell.register
def _tell_corrected(event: Corrected) -> Iterator[str]:
    subject, changes = event.subject, event.changes
    if not changes:
        yield f"{event.by} left {bold(subject)} as it was."
    elif subject == "profiles":
        profiles = "; ".join(f"{bold(change.what)} {change.new}" for change in changes)
        yield f"{event.by} replaced guessed profiles: {profiles}."
    elif all(change.what in FLOWS for change in changes):
        flows = join_words(f"the {change.what} is now {bold(change.new)}" for change in changes)
        yield f"{capitalise(flows)} (set by {event.by})."
    else:
        actions = join_words(verb(event, subject, action) for action in _actions(changes))
        yield f"{bold(subject)} {actions} (set by {event.by})."


def proposed_changes_text(changes: Sequence[Change]) -> str:
    """Write what a request would change, or the figures of what it would add."""
    if all(change.what and change.old for change in changes):
        actions = join_words(_actions(changes)).replace("be now ", "be ")
        return f"It would {actions.replace('be no longer ', 'no longer be ')}."
    figures = (
        f"{change.what} {f'from {change.old} to ' if change.old else ''}{change.new}".strip()
        for change in changes
    )
    return f"{capitalise('; '.join(figures))}."


def _actions(changes: Sequence[Change]) -> list[str]:
    """Return what the piece does in each change. One who joins a unit needs no place of his own."""
    carried = any(change.what in ("with", "aboard") and change.new != "none" for change in changes)
    return [_action(change) for change in changes if not (carried and change.what == "at")]


def _action(change: Change) -> str:
    """Write one change as an action that starts with a plain verb, like "join the Looters"."""
    return _place_action(change) or _named_action(change) or _new_value_action(change)


def _place_action(change: Change) -> str | None:
    """Write a change to where a piece is or whom it is with. Return None for any other."""
    what, old, new = change.what, change.old, change.new
    match what, new:
        case "with", _:
            return f"leave {_with_article(old)}" if new == "none" else f"join {_with_article(new)}"
        case "position", _ if new in HEIGHTS:
            return f"be now {HEIGHTS[new] or 'on the ground'}"
        case "at" | "place" | "position", _:
            return "leave the map" if new == "none" else f"be now at {new}"
        case "inside" | "beside" | "aboard" | "near" | "fighting", _:
            ended = new in ("none", "nobody")
            return f"be no longer {what} {old}" if ended else f"be now {what} {new}"
    return None


def _named_action(change: Change) -> str | None:
    """Write a change to a field that has a verb of its own. Return None for any other."""
    old, new, cleared = change.old, change.new, change.new == "none"
    return {
        "guns": f"carry {new} instead of {old}",
        "state": f"be no longer {old}" if new == "afloat" else f"be now {new}",
        "if charged": f"be to {'react as usual' if cleared else new} if charged",
        "pursuit": "be to pursue" if cleared else "be not to pursue",
        "challenges": f"be to {new} challenges",
        "strikes": f"be to strike {new}",
        "out of range of": f"be back in range of the {old}"
        if cleared
        else f"be out of range of the {new}",
        "has lost": f"regain {old}" if cleared else f"be without {new}",
        "name": f"be renamed {new}",
        "side": f"go over to {new}",
        "wounded": "have no wounded model" if cleared else f"have a model at {new} wounds",
    }.get(change.what)


def _new_value_action(change: Change) -> str:
    what, old, new = change.what, change.old, change.new
    if what in STATES:
        return f"be now {new}"
    if new == "none":
        return f"lose {what} {old}"
    if what in FLOWS:
        return f"have the {what} {new}"
    value = f"{new} {what.removesuffix('s') if new == '1' else what}"
    instead = "" if old == "none" else f" instead of {old}"
    return f"have {value if what in COUNTED else f'{what} {new}'}{instead}"


def _with_article(unit: str) -> str:
    """Put "the" before a unit's name, unless it has its own article, owner or number."""
    return unit if re.search(r"(?i)^the |['’]s |\d", unit) else f"the {unit}"
