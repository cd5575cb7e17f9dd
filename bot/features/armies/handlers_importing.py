"""Reading an army list off the event loop, and mustering what it holds."""

from bot.base.text_files import decode
from bot.features.context import Context, answer
from bot.ui.markup import sanitise
from bot.ui.queries.general import ImportArmy
from bot.ui.reply import Reply
from rules.armies.formats.detection import JSON
from rules.armies.formats.documents import unpack
from rules.armies.importing import MusterArmy
from rules.armies.importing_reading import read_army
from rules.armies.listing_listing import Listing
from rules.core.refusal import Refusal, Remedy
from rules.core.state import State
from rules.sea.fleets.importing_recognising import is_fleet_list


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
