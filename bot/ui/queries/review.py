"""Queries for the review of an army, and for the details of its import."""

from bot.ui.queries.general import Query
from rules.core.pieces import Side


class Review(Query):
    """Show the next question about an army. A seated player always gets their own."""

    sees = "own secrets"
    scope = "game"

    side: Side | None = None
    skipped: int = 0  # how many questions the player has put off
    rule: str = ""  # one that was picked from a list of rules
    start: int = 0  # the first choice shown, in a menu that is too long


class AnswerReview(Query):
    """Give this order, which is JSON, and then show the review again."""

    sees = "own secrets"

    order: str
    then: Review


class AskReviewText(Query):
    """Open the form for a rule's effects, or with no rule the form for guessed profiles."""

    sees = "own secrets"

    then: Review
    rule: str | None = None
    text: str = ""


class GiveReviewText(Query):
    """Carry out what was typed into the form from `AskReviewText`, and show the review again."""

    sees = "own secrets"

    then: Review
    rule: str | None = None
    text: str = ""


class ImportDetails(Query):
    """Show all that an import read, guessed and passed over."""

    sees = "own secrets"
    looks_back = True

    game: int
    version: int


ReviewAnswer = AnswerReview | GiveReviewText
