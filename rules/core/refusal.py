"""The exception that refuses an order, and the next steps that it can suggest."""

from collections.abc import Mapping
from enum import Enum, auto
from typing import TypeVar

from rules.record import Record


class Remedy(Enum):
    """A next step for a refused player. The bot turns it into a command's name or a button."""

    ADD_SHIP = auto()
    ADD_SQUAD = auto()
    ADD_TERRAIN = auto()
    ADD_UNIT = auto()
    AGREE_WEATHER = auto()
    BOARD = auto()
    CHOOSE_SPELLS = auto()
    CORRECT_SHIP = auto()
    CORRECT_UNIT = auto()
    DEFINE_RULE = auto()
    DEFINE_WEAPON = auto()
    DEPLOY_BATTERY = auto()
    DEPLOY_UNIT = auto()
    EMPTY_UNIT = auto()
    GAME_OVER = auto()
    GET_FLEET = auto()
    IMPORT_ARMY = auto()
    IMPORT_FLEET = auto()
    JOIN = auto()
    LEAVE = auto()
    MORE_LIGHTNING = auto()
    MOVE_SHIP = auto()
    MOVE_TERRAIN = auto()
    NEW_BATTLE = auto()
    NEW_FIELD = auto()
    NEW_HARBOUR = auto()
    NEW_SEA_GAME = auto()
    NEXT_TURN = auto()
    PLACE_UNIT = auto()
    RALLY = auto()
    READY = auto()
    SEE_FIRES = auto()
    SEE_FLEET = auto()
    SEE_MAP = auto()
    SEE_SHIP = auto()
    SEE_SHOTS = auto()
    SEE_STATUS = auto()
    SEE_SWITCHES = auto()
    SEE_TERRAIN = auto()
    SEE_UNITS = auto()
    SEE_WEATHER = auto()
    UNSEAL_LISTS = auto()
    SETTLE_FIXTURE = auto()
    SHOOT_TERRAIN = auto()
    STOOD_IN_FIRE = auto()


class Refusal(Exception):
    """An order that cannot be carried out. No die was drawn and nothing changed.

    The message says what is wrong. `offers` are orders that would work, by label.
    """

    def __init__(
        self, message: str, offers: Mapping[str, Record] | None = None, remedy: Remedy | None = None
    ) -> None:
        super().__init__(message)
        self.offers = offers or {}
        self.remedy = remedy


T = TypeVar("T")


def raise_if_refused(outcome: T | Refusal) -> T:
    """Raise the outcome if it is a refusal, and otherwise return it.

    Many checks return their refusal, so that listing the legal orders needs no exceptions.
    """
    if isinstance(outcome, Refusal):
        raise outcome
    return outcome
