"""Handles the review page's buttons and its form, and the details of an import."""

from bot.features.armies.narration import import_detail_lines
from bot.features.armies.review_pages import review_page
from bot.features.context import Context, answer, answer_from_state
from bot.features.panel_page import MOST_RESULT_CHARACTERS, shortened
from bot.ui.next_steps import own_next_step
from bot.ui.queries.general import AskProfiles
from bot.ui.queries.land import AskRule
from bot.ui.queries.review import (
    AnswerReview,
    AskReviewText,
    GiveReviewText,
    ImportDetails,
    Review,
    ReviewAnswer,
)
from bot.ui.reply import Button, Reply
from bot.ui.set_up_buttons import review_button
from rules.armies.guessed_profiles import SetProfiles
from rules.armies.importing import ArmyMustered
from rules.armies.review_questions import review_questions, side_to_review
from rules.core.orders import read_order
from rules.core.pieces import enemy_of
from rules.core.refusal import Refusal
from rules.core.state import State
from rules.land.army import units_of
from rules.record import replace
from rules.table.consent import ConsentAsked
from rules.units.own_rules import DefineRule


@answer_from_state
def _show_review(query: Review, context: Context) -> Reply:
    return review_page(context, query)


@answer.register
async def _answer_review(query: AnswerReview, context: Context) -> Reply:
    return await context.carry_out(read_order(query.order))


@answer.register
async def _ask_for_text(query: AskReviewText, context: Context) -> Reply:
    asking = AskRule(query.rule, query.text) if query.rule else AskProfiles(query.text)
    reply = await answer(asking, context)
    assert reply.form
    submit = replace(reply.form.button, request=GiveReviewText(query.then, query.rule))
    return replace(reply, form=replace(reply.form, button=submit))


@answer.register
async def _give_text(query: GiveReviewText, context: Context) -> Reply:
    rule, text = query.rule, query.text
    return await context.carry_out(DefineRule(rule, text) if rule else SetProfiles(text))


@answer.register
async def _show_import_details(query: ImportDetails, context: Context) -> Reply:
    _, entry = await context.load_step(query.game, query.version)
    army = next((event for event in entry.events if isinstance(event, ArmyMustered)), None)
    if not army:
        raise Refusal("That import has been erased. `/army show` lists this game's armies.")
    is_open = query.game == context.game.number and review_questions(context.state, army.side)
    buttons = [replace(review_button(army.side), primary=True)] if is_open else []
    return Reply(import_detail_lines(army), buttons, private=True)


def with_review_page(
    reply: Reply, context: Context, at: Review, before: State, result: str
) -> Reply:
    """Return an answer's result, with the review's next page for the message that was pressed.

    The result gets a message of its own only if it pings someone or changes the enemy's army.
    `result` is the same on one line, for the top of the page.
    """
    events = (event for _, entry in context.saved for event in entry.events)
    if any(isinstance(event, ConsentAsked) for event in events):  # so that question is still open
        at = replace(at, skipped=at.skipped + 1)
    page = review_page(context, at)
    result = shortened(result, MOST_RESULT_CHARACTERS)
    has_proposal = any(button.primary for button in page.buttons)
    step = None if has_proposal else own_next_step(context.game, context)
    buttons = [*page.buttons, *filter(None, [step])]
    enemy = enemy_of(side_to_review(context, at.side))
    quiet = not reply.ping and units_of(before, enemy) == units_of(context.state, enemy)
    page = replace(page, lines=[result, "", *page.lines], buttons=buttons)
    return replace(reply, recorded=quiet, pictures={}, panel=page)


def back_to_review(request: ReviewAnswer) -> list[Button]:
    """Return the buttons for a refused answer. Refused text can be edited in its form."""
    back = Button("Back to the review", request.then, "game")
    if isinstance(request, AnswerReview):
        return [replace(back, primary=True)]
    form = AskReviewText(request.then, request.rule, request.text)
    return [back, Button("Edit", form, "game", primary=True)]
