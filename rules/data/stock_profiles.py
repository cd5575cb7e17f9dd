"""Loads stock_profiles.toml: the profiles that are guessed for a list."""

from rules.data import load
from rules.data.core import CORE
from rules.record import Record


class Stock(Record):
    """A kind of model, the words that name it, and its typical profile."""

    words: tuple[str, ...]
    profile: str = CORE.profile
    traits: tuple[str, ...] = ()
    size: int | None = None  # its Unit Strength

    @property
    def is_monster(self) -> bool:
        return "large-monster" in self.traits


class StockProfiles(Record):
    """The whole of stock_profiles.toml, which explains each field."""

    monster_price: int
    hero_price: int
    impact_strength: int
    honorifics: tuple[str, ...]
    arms: dict[str, tuple[str, ...]]
    wizards: tuple[Stock, ...]
    characters: tuple[Stock, ...]
    mounts: tuple[Stock, ...]
    troops: tuple[Stock, ...]


STOCK = load("stock_profiles", StockProfiles)
