"""Looking at units."""

from bot.handlers.context import Sitting, answer
from bot.present.narration.troops import unit_line
from bot.present.why import why
from bot.protocol.queries import ListUnits
from bot.protocol.reply import Reply
from rules.troops.unit_spec import particulars_of


@answer.register
async def _list_units(query: ListUnits, sitting: Sitting) -> Reply:
    state = sitting.state
    units = [unit for unit in state.units.values() if not unit.gun_crew]
    units.sort(key=lambda unit: unit.side != "Red")
    if not units:
        return Reply(["No units are listed. `/unit add` lists one; checks work without, too."])
    return Reply([unit_line(particulars_of(unit, state)) for unit in units], [why("units")])
