"""Queries about what outlasts a game: challenges, leagues, and what is saved under a name.

Renaming a query or reordering its fields changes button ids: see `BUTTON_VERSION`.
"""

from typing import Literal

from bot.ui.queries.general import Query
from rules.core.pieces import Side
from rules.core.players import Player


class MakeChallenge(Query):
    is_about_other_games = True

    player: Player | None = None
    scenario: str | None = None
    points: int | None = None
    rules: str | None = None
    sealed_lists: bool | None = None
    clock: int | None = None


class AcceptChallenge(Query):
    is_about_other_games = True

    key: str


class DeclineChallenge(Query):
    is_about_other_games = True

    key: str


class WithdrawChallenge(Query):
    is_about_other_games = True

    key: str


class NewLeague(Query):
    is_about_other_games = True

    name: str
    scenario: str | None = None
    points: int | None = None
    rules: str | None = None
    confirmed: int | None = None  # the id of the old league, once replacing it is confirmed
    sealed_lists: bool | None = None
    clock: int | None = None


class JoinLeague(Query):
    is_about_other_games = True

    league: int | None = None  # the id of the league that the button was made for


class LeaveLeague(Query):
    is_about_other_games = True

    confirmed: int | None = None  # the id of the league that this was confirmed for


class StartLeague(Query):
    is_about_other_games = True

    league: int | None = None


class ShowLeague(Query):
    is_about_other_games = True

    results: bool = False  # show every round's results in place of the table


class AwardGame(Query):
    """Find the league game that an organiser wants to award, or offer a choice of them."""

    player: str | None = None
    draw: bool = False


class ProposeAward(Query):
    """Award one league game, after asking for confirmation."""

    league: int
    fixture: int
    outcome: Literal[Side, "draw"]
    confirmed: bool = False


class EndLeague(Query):
    is_about_other_games = True

    confirmed: int | None = None  # the id of the league that this was confirmed for
    erase: bool = False


Force = Literal["fleet", "army"]
SavedKind = Literal[Force, "rules"]


class SaveRules(Query):
    name: str


class SaveForce(Query):
    """Save a fleet or an army under a name."""

    sees = "own secrets"

    saved_kind: Force
    name: str
    side: Side | None = None


class LoadForce(Query):
    """Bring a saved fleet or army into this game."""

    sees = "own set-up"

    saved_kind: Force
    name: str
    side: Side | None = None
    picked: bool = False  # from a menu, so no other name that contains it will do


class ListSaved(Query):
    saved_kind: SavedKind
    side: Side | None = None  # the side to load a force for


class Forget(Query):
    """Delete a saved fleet, army or set of rules."""

    saved_kind: SavedKind
    name: str
    confirmed: bool = False
