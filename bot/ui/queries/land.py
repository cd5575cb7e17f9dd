"""Queries for a land battle's private pages: previews of moves, forms and deploying."""

from typing import Literal

from bot.ui.queries.general import Query
from bot.ui.queries.panel import Panel
from rules.core.pieces import Side
from rules.core.units import ChallengeOrder, Reaction, StrikeOrder
from rules.parsing.names import Ref


class PreviewUnitMove(Query):
    """Show where a unit's move would end, without making it."""

    sees = "own secrets"
    form_field = "orders"

    unit: Ref
    orders: str | None = None
    to: Ref | None = None
    heading: str | None = None
    special: str | None = None
    skipped: tuple[int, ...] = ()  # as in `Panel`


class StandingOrders(Query):
    """Show a player's standing orders, after making the change that is given, if any."""

    sees = "own secrets"
    scope = "game"

    charges: Literal["auto", "ask"] | None = None
    unit: int | None = None  # the selected unit
    start: int = 0  # the first unit shown, in a menu that is too long
    reaction: Reaction | None = None
    pursue: bool | None = None
    challenge: ChallengeOrder | None = None
    strike: StrikeOrder | None = None
    spells: Literal["auto", "ask"] | None = None
    stop: str | None = None  # an enemy spell that is always to be stopped
    unstop: str | None = None  # one that is no longer to be
    scrolls: Literal["use", "save"] | None = None


class ShowMagic(Query):
    """Show each wizard's spells, the spells in play and the pools of dice."""

    sees = "own set-up"


class TypeMove(Query):
    """Open a form for typing a unit's move."""

    sees = "own secrets"

    unit: int
    steps: str
    special: str | None = None
    skipped: tuple[int, ...] = ()  # as in `Panel`


Details = Literal["shot", "hits", "fire"]


class AskDetails(Query):
    """Open a form for a shot's range, some declared hits, or the models in a fire."""

    sees = "own secrets"

    what: Details
    target: int
    unit: int = 0  # the id of the unit that shoots
    text: str = ""
    then: Panel = Panel()  # the page that follows the order


class GiveDetails(Query):
    """Carry out the order that was typed into the form from `AskDetails`."""

    sees = "own secrets"
    shown_in = "turn record"

    what: Details
    target: int
    unit: int = 0
    text: str = ""
    then: Panel = Panel()  # the page that follows the order


class Deployment(Query):
    """Show the deployment page, with this unit or ship selected."""

    sees = "own secrets"
    scope = "game"

    unit: int | None = None
    start: int = 0  # the first choice shown, in a menu that is too long


class AskPlace(Query):
    """Open a form for typing where a unit or ship deploys."""

    sees = "own secrets"

    unit: int


class ShowOrders(Query):
    sees = "own secrets"
    scope = "game"

    unit: Ref


class ListRules(Query):
    """List the special rules in the armies, by what the bot does with each."""

    sees = "own set-up"

    side: Side | None = None


class AskRule(Query):
    """Open a form for typing what a rule does."""

    sees = "own secrets"

    name: str
    text: str = ""  # what was typed last time, if that was refused


class PickLores(Query):
    """Show the player's wizards, with the lore that each would roll in."""

    sees = "own secrets"
    scope = "game"

    lores: tuple[tuple[int, str], ...] = ()  # wizards' ids, each with the lore picked for him
