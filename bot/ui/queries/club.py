"""Queries about what outlasts a game: challenges, leagues, and what is saved under a name.

As for every query, the tags and the order of the fields must stay.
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
    confirmed: int | None = None  # the league that it replaces


class JoinLeague(Query):
    is_about_other_games = True

    league: int | None = None  # that a button belongs to


class LeaveLeague(Query):
    is_about_other_games = True

    confirmed: int | None = None  # for this league


class StartLeague(Query):
    is_about_other_games = True

    league: int | None = None


class ShowLeague(Query):
    is_about_other_games = True

    results: bool = False  # every round's


class AwardGame(Query):
    player: str | None = None
    draw: bool = False


class ProposeAward(Query):
    league: int
    fixture: int
    outcome: Literal[Side, "draw"]
    confirmed: bool = False


class EndLeague(Query):
    is_about_other_games = True

    confirmed: int | None = None  # for this league
    erase: bool = False


Force = Literal["fleet", "army"]
Shelf = Literal[Force, "rules"]


class SaveRules(Query):
    name: str


class SaveForce(Query):
    shelf: Force
    name: str
    side: Side | None = None


class LoadForce(Query):
    shelf: Force
    name: str
    side: Side | None = None
    picked: bool = False  # from a menu, so no other name that contains it will do


class ListSaved(Query):
    shelf: Shelf
    side: Side | None = None  # to load a force for


class Forget(Query):
    shelf: Shelf
    name: str
    confirmed: bool = False
