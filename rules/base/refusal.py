"""How the rules say no."""

from collections.abc import Mapping

from rules.base.record import Record


class Refusal(Exception):
    """An order that cannot be carried out. No die was drawn and nothing changed.

    The message tells the player what is wrong and what would work. `offers` are orders that
    would work, by button label.
    """

    def __init__(self, message: str, offers: Mapping[str, Record] | None = None) -> None:
        super().__init__(message)
        self.offers = offers or {}
