"""Queries for a land battle's private pages: previews of moves, forms and deploying."""

from typing import Literal

from bot.ui.queries.general import Query
from rules.core.players import Phase
from rules.parsing.names import Ref


class UnitPanel(Query):
    """Show a page of the land panel, for one unit or for the whole army."""

    scope = "game"

    unit: int | None = None
    page: Literal["main", "shoot", "charge", "hits", "orders", "place", "fire", "fights"] = "main"
    target: int | None = None
    start: int = 0  # the first choice shown, in a menu that is too long


FieldPage = Literal[Phase, "end"]


class FieldPanel(Query):
    """Show a page of a turn on the land map. If its unit has acted, the next one is selected."""

    scope = "turn"

    page: FieldPage = "charges"
    passed: tuple[int, ...] = ()  # units that are not to be offered again in this phase
    unit: int | None = None
    target: int | None = None
    start: int = 0  # the first choice shown, in a menu that is too long


class GiveOrders(Query):
    """Give each of these units the computer's suggested order, or have it attack this target."""

    shown_in = "turn record"

    phase: Phase
    units: tuple[int, ...]
    target: int | None = None
    passed: tuple[int, ...] = ()  # for the page that follows


class PreviewUnitMove(Query):
    """Show where a unit's move would end, without making it."""

    form_field = "orders"

    unit: Ref
    orders: str | None = None
    to: Ref | None = None
    heading: str | None = None
    special: str | None = None


class TypeMove(Query):
    """Open a form for typing a unit's move."""

    unit: int
    steps: str
    special: str | None = None


Details = Literal["shot", "hits", "fire"]


class AskDetails(Query):
    """Open a form for a shot's range, some declared hits, or the models in a fire."""

    what: Details
    target: int
    unit: int = 0  # the id of the unit that shoots
    text: str = ""


class GiveDetails(Query):
    """Carry out the order that was typed into the form from `AskDetails`."""

    shown_in = "turn record"

    what: Details
    target: int
    unit: int = 0
    text: str = ""


class Deployment(Query):
    """Show the deployment page, with this unit selected."""

    scope = "game"

    unit: int | None = None
    start: int = 0  # the first choice shown, in a menu that is too long


class AskPlace(Query):
    """Open a form for typing where a unit deploys."""

    unit: int
