"""Looking at units."""

from bot.narration.troops import unit_line
from bot.queries.why import why
from bot.query import Query
from bot.reply import Reply
from bot.sitting import Sitting
from rules.troops.unit_spec import particulars_of


class ListUnits(Query):
    async def answer(self, sitting: Sitting) -> Reply:
        state = sitting.state
        units = [unit for unit in state.units.values() if not unit.gun_crew]
        units.sort(key=lambda unit: unit.side != "Red")
        if not units:
            return Reply(["No units are listed. `/unit add` lists one; checks work without, too."])
        return Reply([unit_line(particulars_of(unit, state)) for unit in units], [why("units")])
