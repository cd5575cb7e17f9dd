"""Reading an army list off the event loop, and mustering what it holds."""

from bot.base.text_files import decode
from bot.handlers.context import Context, answer
from bot.protocol.markup import sanitise
from bot.protocol.queries import ImportArmy
from bot.protocol.reply import Reply
from rules import Refusal, State
from rules.armies.formats.documents import unpack
from rules.armies.formats.reading import JSON
from rules.armies.listing import Listing
from rules.armies.mustering import MusterArmy
from rules.armies.reading import read_army
from rules.base.refusal import Remedy
from rules.naval.fleet.recognising import is_fleet_list


@answer.register
async def _import_army(query: ImportArmy, context: Context) -> Reply:
    listing = await context.in_worker(_read, query, context.state)
    return await context.carry_out(MusterArmy(listing, query.side))


def _read(query: ImportArmy, state: State) -> Listing:
    text = query.text if query.file is None else decode(unpack(query.file))
    # Sanitising would turn a separator in one of JSON's strings into a line break.
    text = text if JSON.match(text) else sanitise(text)
    if is_fleet_list(text, state):
        raise Refusal("That list is of ships, and not an army.", remedy=Remedy.IMPORT_FLEET)
    return read_army(text, state)
