"""Allowing or refusing a motion."""

from collections.abc import Iterator

import msgspec

from bot.proceedings import LeaveAsked, LeaveRefused, Motion
from bot.queries.asking import ask
from bot.queries.opening import OpenGame
from bot.queries.undo import undo_to
from bot.query import Query
from bot.reply import Button, Reply
from bot.sitting import Sitting
from rules import Refusal
from rules.base.words import series
from rules.game.ending import EndGame
from rules.game.seats import Join, TakeChair
from rules.model.authority import is_umpire


class Answer(Query):
    """Its button works only while the request is the game's newest entry."""

    allow: bool

    async def answer(self, sitting: Sitting) -> Reply:
        _, entry = await sitting.look_back(sitting.game.number, sitting.game.version)
        (asked,) = entry.events
        assert isinstance(asked, LeaveAsked)
        motion, me = asked.motion, sitting.player
        unheard = [group for group in asked.judges if me.id not in (each.id for each in group)]
        if is_umpire(sitting) and me.id != motion.by.id:
            unheard = []
        withdrawn = not self.allow and me.id == motion.by.id
        if len(unheard) == len(asked.judges) and not withdrawn:
            names = series((judge.name for group in asked.judges for judge in group), "or")
            raise Refusal(f"That is for {names} to answer, or the referee.")
        if not self.allow:
            refused = [LeaveRefused(motion, me.name)]
            return await sitting.commit(sitting.note(self, [*refused], sitting.game, sitting.state))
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
            return await opening.open(sitting, EndGame("agreed"))
        case "end":
            return await sitting.carry_out(EndGame("agreed"))


def answer_buttons() -> Iterator[Button]:
    yield Button("Refuse", Answer(False), "version")
    yield Button("Allow", Answer(True), "version", primary=True)
