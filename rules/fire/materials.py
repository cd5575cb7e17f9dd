"""What burns, and how readily."""

from collections.abc import Mapping

from rules.data import load
from rules.names import fold
from rules.pieces import Category
from rules.record import Record
from rules.refusal import Refusal
from rules.state import State
from rules.weather.charts import today
from rules.words import quoted, series


class Kind(Record):
    category: Category
    width: float
    length: float | None = None  # a whole section unless given
    spellings: tuple[str, ...] = ()


class Fire(Record):
    burns_on: int
    reach: float
    section: float
    longest_advised: float
    near_strength: int
    inside_strength: int
    ships_are: Category
    other_width: float
    catches: dict[Category, int]
    kinds: dict[str, Kind]


FIRE = load("fire", Fire)
KIND_WORDS = {word: key for key, kind in FIRE.kinds.items() for word in (key, *kind.spellings)}


def kind_of(typed: str) -> str | None:
    """The known kind that these words end in: an old barn is a house."""
    word = fold(typed).rpartition(" ")[2]
    return KIND_WORDS.get(word) or KIND_WORDS.get(word.removesuffix("s"))


def category_today(state: State, category: Category) -> Category:
    return "wet" if state.options.rain_wets_terrain == "on" and today(state).rain else category


def needs_to_catch(state: State, category: Category) -> int:
    return FIRE.catches[category_today(state, category)] + int(state.options.fire_downgrade)


def needs_to_burn_on(state: State) -> int:
    return FIRE.burns_on + int(state.options.fire_downgrade)


def category_of(typed: str, stated: Category | None, offers: Mapping[str, Record]) -> Category:
    if stated:
        return stated
    if kind := kind_of(typed):
        return FIRE.kinds[kind].category
    scores = series((f"{category} ({needs}+)" for category, needs in FIRE.catches.items()), "or")
    raise Refusal(
        f"How readily does {quoted(typed)} burn? Give its category: {scores}. "
        "What cannot burn need not be listed.",
        offers,
    )
