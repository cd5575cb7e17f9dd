"""Handles `/game end`: confirming, conceding, or asking the other side to agree."""

from bot.features.context import Context, answer
from bot.ui.narration import winner_text
from bot.ui.queries.general import Choice, End, OpenGame
from bot.ui.reply import Button, Reply
from rules.core.pieces import SIDES, Side
from rules.core.players import Motion
from rules.core.refusal import Refusal
from rules.table.consent import AskConsent, ending_without_consent, opposing_sides
from rules.table.ending import (
    abandoned_side,
    is_free_sea_fight_over,
    leading_side,
    players_must_agree_result,
)


@answer.register
async def _end_game(query: End, context: Context) -> Reply:
    if context.state.result or not context.game.version:
        raise Refusal("No game is being played here. `/game new` starts one.")
    if query.choice == "ask":
        return await ask_to_end(context, winner=query.winner)
    order = ending_without_consent(context)
    return await context.carry_out(order) if query.choice else confirm_end(context, query)


def confirm_end(context: Context, request: End | OpenGame) -> Reply:
    """Ask whether to end the game. Each button is `request` with its `choice` filled in."""

    def choose(label: str, choice: Choice) -> Button:
        usual = is_free_sea_fight_over(context.state)
        ends = choice == "confirm"
        chosen = request.__replace__(choice=choice)
        return Button(label, chosen, "turn", primary=ends and usual, danger=ends and not usual)

    if ending_without_consent(context).how != "conceded":
        absent = abandoned_side(context.state)
        how = f"and {absent} concedes, since nobody plays it" if absent else "as it stands"
        line = f"That ends the game in progress, {how}. Its log and report are kept."
        return Reply([line], [choose("Confirm", "confirm")], private=True)
    line = "Ending the game in progress is a concession, unless the other side agrees to stop."
    seat = context.state.seat_of(context.player)
    if seat and len(context.state.players(seat.side)) > 1:
        line += " It ends for your allies too: `/game leave` lets them play on without you."
    buttons = [choose("Confirm and concede", "confirm")]
    buttons += [choose("Ask them to agree", "ask")] if opposing_sides(context) else []
    if (
        opposing_sides(context)
        and isinstance(request, End)
        and players_must_agree_result(context.state)
    ):
        line += " No unit has points, so agreeing makes it a draw, unless you propose a winner."
        buttons += (Button(f"Propose that {s} wins", End("ask", s), "turn") for s in SIDES)
    return Reply([line], buttons, private=True)


async def ask_to_end(
    context: Context, then: str | None = None, winner: Side | None = None
) -> Reply:
    """Ask the other side to agree to end the game.

    `then` is an `OpenGame`, as JSON, to carry out afterwards.
    """
    if not (sides := opposing_sides(context)):
        raise Refusal("There is nobody to ask now. Use `/game end` again.")
    winner = winner if players_must_agree_result(context.state) else leading_side(context.state)
    terms = (f"The result would be: {winner_text(winner)}.",)
    motion = Motion("end", context.player, terms, then=then, leader=winner)
    return await context.carry_out(AskConsent(motion, sides))
