"""Queries for a player's private pages: a turn's panel, its plans and boxes, and deploying.

As for every query, the tags and the order of the fields must stay.
"""

from typing import Literal

from bot.ui.queries.general import Query
from rules.core.orders import Phase
from rules.parsing.names import Ref


class PreviewMove(Query):
    ship: Ref
    orders: str | None = None
    engage: Ref | None = None
    to_board: bool = False


class Panel(Query):
    """A player's turn, with this piece in hand, or else the next that has something to do."""

    piece: int | None = None
    running: bool = False  # in place of its plan


class TakePlan(Query):
    """Sail this course, if there is one, and then fire these pieces' guns and small arms."""

    shown_in = "turn record"

    pieces: tuple[int, ...]
    course: str | None = None
    target: int | None = None  # for every gun that can reach it


class TypeCourse(Query):
    ship: int
    course: str


class UnitPanel(Query):
    """A page of the land panel, with this unit in hand or with none."""

    scope = "game"

    unit: int | None = None
    page: Literal["main", "shoot", "charge", "hits", "orders", "place", "fire", "fights"] = "main"
    target: int | None = None
    start: int = 0  # the first choice shown, in a menu that is too long


FieldPage = Literal[Phase, "end"]


class FieldPanel(Query):
    """A page of a turn on the land map. A unit that is done gives way to the next."""

    scope = "turn"

    page: FieldPage = "charges"
    passed: tuple[int, ...] = ()  # units that are not to be offered again in this phase
    unit: int | None = None
    target: int | None = None
    start: int = 0  # the first choice shown, in a menu that is too long


class GiveOrders(Query):
    """Each of these units does as the general advises, or else attacks this target."""

    shown_in = "turn record"

    phase: Phase
    units: tuple[int, ...]
    target: int | None = None
    passed: tuple[int, ...] = ()  # for the page that follows


class PreviewUnitMove(Query):
    unit: Ref
    orders: str | None = None
    to: Ref | None = None
    heading: str | None = None
    special: str | None = None


class TypeMove(Query):
    unit: int
    steps: str
    special: str | None = None


Details = Literal["shot", "hits", "fire"]


class AskDetails(Query):
    what: Details
    target: int
    unit: int = 0  # that shoots
    text: str = ""


class GiveDetails(Query):
    shown_in = "turn record"

    what: Details
    target: int
    unit: int = 0
    text: str = ""


class Deployment(Query):
    """The deployment page, with this unit in hand."""

    scope = "game"

    unit: int | None = None
    start: int = 0  # the first choice shown, in a menu that is too long


class AskPlace(Query):
    unit: int
