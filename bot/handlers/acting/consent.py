"""Allowing or refusing a motion."""

import msgspec

from bot.handlers.acting.asking import ask
from bot.handlers.acting.opening import open_game
from bot.handlers.acting.undo import undo_to
from bot.handlers.context import Sitting, answer
from bot.protocol.queries import Answer, OpenGame
from bot.protocol.reply import Reply
from rules import Refusal
from rules.base.words import series
from rules.game.consent import LeaveAsked, LeaveRefused, Motion
from rules.game.ending import EndGame
from rules.game.seats import Join, TakeChair
from rules.model.authority import is_umpire


@answer.register
async def _answer(query: Answer, sitting: Sitting) -> Reply:
    _, entry = await sitting.look_back(sitting.game.number, sitting.game.version)
    (asked,) = entry.events
    assert isinstance(asked, LeaveAsked)
    motion, me = asked.motion, sitting.player
    unheard = [group for group in asked.judges if me.id not in (each.id for each in group)]
    if is_umpire(sitting) and me.id != motion.by.id:
        unheard = []
    withdrawn = not query.allow and me.id == motion.by.id
    if len(unheard) == len(asked.judges) and not withdrawn:
        names = series((judge.name for group in asked.judges for judge in group), "or")
        raise Refusal(f"That is for {names} to answer, or the referee.")
    if not query.allow:
        refused = [LeaveRefused(motion, me.name)]
        return await sitting.commit(sitting.note(query, [*refused], sitting.game, sitting.state))
    return await ask(sitting, motion, *unheard) if unheard else await _enact(sitting, motion)


async def _enact(sitting: Sitting, motion: Motion) -> Reply:
    allowed_by = sitting.player.name
    sitting.act_for(motion.by)
    match motion.what:
        case "undo":
            return await undo_to(sitting, motion.to, allowed_by)
        case "join":
            return await sitting.carry_out(Join(motion.side))
        case "referee":
            return await sitting.carry_out(TakeChair())
        case "end" if motion.then:
            opening = msgspec.json.decode(motion.then, type=OpenGame)
            return await open_game(opening, sitting, EndGame("agreed"))
        case "end":
            return await sitting.carry_out(EndGame("agreed"))
