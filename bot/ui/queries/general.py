"""The `Query` base class, and the queries about a channel's own game.

A query is a request that the bot answers itself, through a handler in `bot.features`. Renaming a
query or reordering its fields changes button ids: see `BUTTON_VERSION`. `bot.ui.buttons` lists the
modules that hold queries.
"""

from typing import ClassVar, Literal

from rules.core.orders import Action
from rules.core.pieces import Facing, Side
from rules.core.players import Level
from rules.core.scenario import Scenario
from rules.parsing.names import Ref
from rules.sea.gunnery.broadside import FireBroadside
from rules.table.switches import HouseRules
from rules.weather.rolling import RollWeather

# How long a button works: always, or while its game, turn or version is the channel's newest.
Scope = Literal["always", "game", "turn", "version"]


class Query(Action, tag=True):
    """A request that the bot answers itself, as opposed to an order for the rules."""

    # The scope of its More button. Use "game" if it holds a piece's id, which lasts one game.
    scope: ClassVar[Scope] = "always"
    looks_back: ClassVar[bool] = False  # its button stays on a message after play moves on
    is_about_other_games: ClassVar[bool] = False  # and not the one in this channel
    # A query that sees a player's secrets is answered in private. With "own set-up", that is only
    # while the player's side has a hidden list or deployment.
    sees: ClassVar[Literal["nothing secret", "own set-up", "own secrets"]] = "nothing secret"


Choice = Literal["confirm", "ask"]
USUAL_DAYS_AWAY = 7


class End(Query):
    """End the game, or first ask how it should end."""

    choice: Choice | None = None
    winner: Side | None = None  # the winner to propose, in a game with no score


class Delete(Query):
    """Erase all of this channel's games."""

    confirmed: bool = False


class Answer(Query):
    """Allow or refuse another player's request for consent."""

    allow: bool
    request: int


class OpenGame(Query):
    """Open a new game, or show the menu of battles."""

    scenario: str | None = None
    points: int | None = None
    map: bool | None = None
    rounds: int | None = None
    opponent: Literal["computer"] | None = None
    choice: Choice | None = None  # how to end the game in progress
    at_once: bool = False  # the weather is rolled, and the player joins with a preset force
    browsing: bool = False  # only show the choices, with these made
    rules: str = "written"  # or "club", or the name of a saved set
    level: Level = "normal"
    side: Side | None = None  # the player's, against the computer
    attached: Scenario | None = None  # a player's file, in place of a built-in scenario
    house: HouseRules | None = None  # that saved set, once it has been looked up
    sealed_lists: bool | None = None
    clock: int | None = None  # days for each turn


class NewBattle(Query):
    """End an open table's game, and start the next one by rolling its weather."""

    roll: RollWeather


class OpenFromFile(Query):
    """Open a game from an attached scenario file. Only the parsed scenario is stored."""

    file: bytes
    game: OpenGame


class Rematch(Query):
    """Open a game on the terms of the one that has just ended."""


class NextBattle(Query):
    """Open the next battle of a campaign, after the channel's newest game or the one given."""

    scenario: str | None = None
    points: int | None = None
    game: int | None = None


class Remind(Query):
    """Show or set the hours between a player's reminders."""

    hours: int | None = None


class Away(Query):
    """Pause a player's reminders for some days, or resume them with 0."""

    days: int = USUAL_DAYS_AWAY
    everywhere: bool = False


class MyGames(Query):
    pass


class TakeSeat(Query):
    shown_in = "checklist"

    side: Side | None = None
    newcomer: bool = False  # if true, a player who already has a seat does not change sides


class OfferToReferee(Query):
    pass


class Undo(Query):
    to: int | None = None


class Export(Query):
    looks_back = True

    game: int | None = None


class FireStatus(Query):
    is_quick = True


class ListTerrain(Query):
    pass


class ShowFleets(Query):
    sees = "own set-up"

    side: Side | None = None


class ExportFleet(Query):
    sees = "own set-up"

    side: Side | None = None


class Help(Query):
    sees = "own set-up"

    topic: str | None = None


class Explain(Query):
    """Explain the help topics with these keys."""

    sees = "own set-up"
    looks_back = True

    keys: tuple[str, ...]


class Log(Query):
    entry: int | None = None
    game: int | None = None
    until: int | None = None  # the last entry of the page


class Retell(Query):
    """Show earlier entries again: for their later pages, for every roll, or for their rules."""

    looks_back = True

    game: int
    first: int
    last: int
    how: Literal["again", "in full", "why"] = "again"


class ShowMap(Query):
    sees = "own set-up"
    scope = "game"

    ship: Ref | None = None
    unit: Ref | None = None
    in_words: bool = True  # each piece's position is listed above the picture


class PasteTerrain(Query):
    text: str = ""


class PasteFleet(Query):
    side: Side | None = None
    text: str = ""
    replacing: bool = False


class PasteArmy(Query):
    sees = "own set-up"

    side: Side | None = None
    text: str = ""


class ImportArmy(Query):
    """Read an army list and add its units. Only the parsed list is stored."""

    sees = "own set-up"

    text: str
    side: Side | None = None
    file: bytes | None = None


class AskProfiles(Query):
    """Open a form for correcting the profiles that were guessed."""

    sees = "own secrets"

    text: str = ""


class ShowArmies(Query):
    sees = "own set-up"

    side: Side | None = None


class ExportArmy(Query):
    sees = "own secrets"

    side: Side | None = None


class ShowUnit(Query):
    sees = "own set-up"
    scope = "game"

    unit: Ref


class Report(Query):
    looks_back = True

    game: int | None = None
    maps_from: int = 1


class Replay(Query):
    looks_back = True

    game: int | None = None


class ShowWind(Query):
    pass


class ShowShip(Query):
    sees = "own set-up"
    scope = "game"

    ship: Ref


class ListShots(Query):
    """List the shots that can be fired. Each field that is given narrows the list."""

    sees = "own set-up"

    ship: Ref | None = None
    target: Ref | None = None
    facing: Facing | None = None
    range: float | None = None
    guns: int | None = None


class ShowOdds(Query):
    sees = "own set-up"

    order: FireBroadside


class Status(Query):
    sees = "own secrets"


class OldButton(Query):
    """Stands for a button of another release, or one whose id cannot be read."""


class ListOptions(Query):
    name: str | None = None


class ListUnits(Query):
    sees = "own set-up"


class ShowWeather(Query):
    is_quick = True


class WeatherChart(Query):
    season: str | None = None


class Long(Query):
    """Stands in a button's id for a request that is too long for it, and is kept in the store."""

    key: str
