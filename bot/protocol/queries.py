"""Requests that the bot answers itself, without asking the rules to change the game.

A button's id spells a request by its tag and the order of its fields, so both must stay.
"""

from typing import ClassVar, Literal

from rules import FireBroadside
from rules.ai.general import Phase
from rules.base.names import Ref
from rules.base.record import Record
from rules.game.rule_sets import HouseRules
from rules.model.pieces import Facing, Side
from rules.model.players import Level, Player
from rules.model.scenario import Scenario

# How long a button works: always, or while its game, turn or version is the channel's newest.
Scope = Literal["always", "game", "turn", "version"]


class Query(Record, tag=True):
    scope: ClassVar[Scope] = "always"  # of the button for its next page; ids last only a game


Choice = Literal["confirm", "ask"]
USUAL_DAYS_AWAY = 7


class End(Query):
    choice: Choice | None = None
    winner: Side | None = None  # to ask for, where there is no score


class MakeChallenge(Query):
    player: Player | None = None
    scenario: str | None = None
    points: int | None = None
    rules: str | None = None


class AcceptChallenge(Query):
    key: str


class DeclineChallenge(Query):
    key: str


class WithdrawChallenge(Query):
    key: str


class Delete(Query):
    confirmed: bool = False


class Answer(Query):
    allow: bool
    request: int | None = None  # format 1's buttons answer the game's newest entry


class OpenGame(Query):
    scenario: str | None = None
    points: int | None = None
    map: bool | None = None
    rounds: int | None = None
    opponent: Literal["computer"] | None = None
    choice: Choice | None = None  # about the game in progress
    at_once: bool = False  # the weather is rolled, and the player joins with a preset force
    browsing: bool = False  # only show the choices, with these made
    rules: str = "written"  # or "club", or the name of a saved set
    level: Level = "normal"
    side: Side | None = None  # the player's, against the computer
    attached: Scenario | None = None  # in place of one that is on offer
    house: HouseRules | None = None  # that saved set, once it has been looked up


class OpenFromFile(Query):
    """Read a scenario, and open it. Only what was read is stored."""

    file: bytes
    game: OpenGame


class Rematch(Query):
    """Open a game on the terms of the one that has just ended."""


class Remind(Query):
    hours: int | None = None


class Away(Query):
    days: int = USUAL_DAYS_AWAY
    everywhere: bool = False


class MyGames(Query):
    pass


class TakeSeat(Query):
    side: Side | None = None
    newcomer: bool = False  # it is no change of sides for someone who has a seat


class OfferToReferee(Query):
    pass


class Undo(Query):
    to: int | None = None


class Export(Query):
    game: int | None = None


class FireStatus(Query):
    pass


class ListTerrain(Query):
    pass


class ShowFleets(Query):
    side: Side | None = None


class ExportFleet(Query):
    side: Side | None = None


class Help(Query):
    topic: str | None = None


class Explain(Query):
    keys: tuple[str, ...]


class Log(Query):
    entry: int | None = None
    game: int | None = None
    until: int | None = None  # the last entry of the page


class Retell(Query):
    """Earlier entries again: for their later pages, for every roll, or for their rules."""

    game: int
    first: int
    last: int
    how: Literal["again", "in full", "why"] = "again"


class ShowMap(Query):
    scope = "game"

    ship: Ref | None = None
    unit: Ref | None = None


class PreviewMove(Query):
    ship: Ref
    orders: str | None = None
    engage: Ref | None = None
    to_board: bool = False


class PasteTerrain(Query):
    text: str = ""


class PasteFleet(Query):
    side: Side | None = None
    text: str = ""


class PasteArmy(Query):
    side: Side | None = None
    text: str = ""


class ImportArmy(Query):
    """Read a list, and muster what it holds. Only that is stored."""

    text: str
    side: Side | None = None
    file: bytes | None = None


class AskProfiles(Query):
    text: str = ""


class ShowArmies(Query):
    side: Side | None = None


class ExportArmy(Query):
    side: Side | None = None


class ShowUnit(Query):
    scope = "game"

    unit: Ref


class Report(Query):
    game: int | None = None
    maps_from: int = 1


class Replay(Query):
    game: int | None = None


class ShowWind(Query):
    pass


class ShowShip(Query):
    scope = "game"

    ship: Ref


class ListShots(Query):
    """List the shots that can be fired. Each field that is given narrows the list."""

    ship: Ref | None = None
    target: Ref | None = None
    facing: Facing | None = None
    range: float | None = None
    guns: int | None = None


class ShowOdds(Query):
    order: FireBroadside


class Status(Query):
    pass


class ListOptions(Query):
    name: str | None = None


class ListUnits(Query):
    pass


class ShowWeather(Query):
    pass


class WeatherChart(Query):
    season: str | None = None


class Panel(Query):
    """A player's turn, with this piece in hand, or else the next that has something to do."""

    piece: int | None = None
    running: bool = False  # in place of its plan


class TakePlan(Query):
    """Sail this course, if there is one, and then fire these pieces' guns and small arms."""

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


class NewLeague(Query):
    name: str
    scenario: str | None = None
    points: int | None = None
    rules: str | None = None
    confirmed: int | None = None  # the league that it replaces


class JoinLeague(Query):
    league: int | None = None  # that a button belongs to


class LeaveLeague(Query):
    confirmed: int | None = None  # for this league


class StartLeague(Query):
    league: int | None = None


class ShowLeague(Query):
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


class Long(Query):
    """Stands in a button's id for a request that is too long for it, and is kept in the store."""

    key: str


QUERIES = tuple(Query.__subclasses__())
