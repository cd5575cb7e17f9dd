"""Looking at units."""

from bot.handlers.context import Context, looking
from bot.present.narration.troops import unit_line
from bot.present.why import why
from bot.protocol.queries import ListUnits
from bot.protocol.reply import Reply
from rules.troops.unit_spec import describe_unit


@looking
def _list_units(query: ListUnits, context: Context) -> Reply:
    state = context.state
    units = [unit for unit in state.units.values() if not unit.gun_crew]
    units.sort(key=lambda unit: unit.side != "Red")
    if not units:
        return Reply(["No units are listed. `/unit add` lists one; checks work without, too."])
    return Reply([unit_line(describe_unit(unit, state)) for unit in units], [why("units")])
