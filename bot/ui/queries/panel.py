"""Queries for a player's private pages: the turn's panel, its plans, and a ship's move.

Renaming a query or reordering its fields changes button ids: see `BUTTON_VERSION`.
"""

from typing import Protocol, runtime_checkable

from bot.ui.queries.general import Query
from rules.core.players import Phase
from rules.parsing.names import Ref


class PreviewMove(Query):
    """Show where a ship's move would end, without making it."""

    ship: Ref
    orders: str | None = None
    engage: Ref | None = None


class Panel(Query):
    """Show a page of a player's turn. It holds every choice that the player has made so far.

    A choice that no longer applies gives way to the next thing that the player can do.
    """

    sees = "own secrets"
    scope = "turn"
    form_field = "route"

    piece: int | None = None  # the selected ship or unit
    view: str = ""  # a page other than the plan, such as "end" or a unit's "orders"
    phase: Phase | None = None  # on land, if not the phase that the player has reached
    target: int | None = None
    route: str | None = None  # the course or steps, if not the suggested ones
    to_board: bool = False
    skipped: tuple[int, ...] = ()  # pieces that are not to be offered again
    start: int = 0  # the first choice shown, in a menu that is too long
    spell: str | None = None  # one of the selected wizard's
    point: str | None = None  # that the spell is aimed at


class Plan(Query):
    """Give exactly these orders, each as JSON, and then show a page of the panel."""

    sees = "own secrets"
    shown_in = "turn record"

    orders: tuple[str, ...]
    then: Panel
    back: Panel = Panel()  # the page that it was offered on


@runtime_checkable
class LeadsToPage(Protocol):
    """A request from the panel that names the page to show after it, as a plan or a form does."""

    @property
    def then(self) -> Panel: ...


class TypeCourse(Query):
    """Open a form for typing a ship's course."""

    sees = "own secrets"

    then: Panel  # the ship's page, whose `route` the form starts with and replaces
