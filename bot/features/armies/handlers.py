"""Shows, imports and exports armies, and opens the form for correcting guessed profiles."""

from collections.abc import Iterator

from bot.base.text_files import decode
from bot.features.armies.narration import army_list_line, army_totals
from bot.features.context import Context, answer, answer_from_state
from bot.ui.markup import bold, sanitise
from bot.ui.narration import why_button
from bot.ui.queries.general import AskProfiles, ExportArmy, ImportArmy, ShowArmies
from bot.ui.reply import LONGEST_FORM_TEXT, Button, Form, Reply, form_reply, list_reply
from bot.ui.set_up_buttons import PASTE_ARMY, PRESET_ARMY, PROFILES, review_button
from rules.armies.formats.detection import JSON
from rules.armies.formats.zip_xml_json import unzip_roster
from rules.armies.guessed_profiles import GUESS_MARK, SetProfiles, guessed_profile_lines
from rules.armies.importing import MusterArmy, UnitSummary, read_army
from rules.armies.listing import Listing
from rules.armies.own_definitions import write_army
from rules.armies.review_questions import review_questions
from rules.core.characters import host_of
from rules.core.permissions import check_may_see_list, own_side, owner_name
from rules.core.pieces import SIDES, Side
from rules.core.refusal import Refusal, Remedy
from rules.core.state import State
from rules.core.units import Unit
from rules.data.core import CORE
from rules.land.army import army_of, army_points, units_of
from rules.sea.fleets.importing import is_fleet_list
from rules.units.profiles import HEADINGS

NO_UNITS = "`/army import` reads a list, and `/army preset` gives a small army."
PROFILES_ROOM = LONGEST_FORM_TEXT * 3 // 4  # the rest is for any mounts that the player adds


@answer_from_state
def _show_armies(query: ShowArmies, context: Context) -> Reply:
    check_may_see_list(context, query.side)
    state, sides = context.state, [query.side] if query.side else SIDES
    lines = [line for side in sides for line in _army_lines(state, side)]
    if not lines:
        return Reply([f"There is no army to show. {NO_UNITS}"], [PASTE_ARMY, PRESET_ARMY])
    guessed = any(unit.guessed for side in sides for unit in units_of(state, side))
    review = [review_button(query.side)] if any(review_questions(state, s) for s in sides) else []
    return Reply(lines, [why_button("armies"), *([PROFILES] if guessed else []), *review])


def _army_lines(state: State, side: Side) -> Iterator[str]:
    owners: list[str | None] = [player.id for player in state.players(side)]
    for owner in owners or [None]:
        if army := army_of(state, side, owner):
            name = owner_name(state, owner)
            whose = f"{side} ({name})" if name else side
            yield bold(f"{whose}: {army_totals(len(army), army_points(army))}")
        for unit in army:
            line = army_list_line(UnitSummary.of(state, unit))
            fleeing = unit.models and host_of(state, unit).fleeing
            yield f"{line} {bold('Fleeing.')}" if fleeing else line


@answer_from_state
def _export_army(query: ExportArmy, context: Context) -> Reply:
    army = chosen_army(context, query.side, "export")
    return list_reply(list(write_army(context.state, army)), "army.txt")


def chosen_army(context: Context, asked: Side | None, verb: str) -> list[Unit]:
    """Return the units of the side asked for, or else the player's own.

    `verb` is for the refusal if there are none.
    """
    check_may_see_list(context, asked)
    state = context.state
    first = next((side for side in SIDES if units_of(state, side)), SIDES[0])
    side = asked or own_side(context, None, first)
    seat = None if asked else state.seat_of(context.player)
    army = army_of(state, side, seat.player.id) if seat else units_of(state, side)
    if not (listed := [unit for unit in army if unit.full_strength]):
        raise Refusal(f"{side} has no army to {verb}. {NO_UNITS}")
    return listed


@answer.register
async def _import_army(query: ImportArmy, context: Context) -> Reply:
    listing = await context.in_worker(_read_army_list, query, context.state)
    return await context.carry_out(MusterArmy(listing, query.side))


def _read_army_list(query: ImportArmy, state: State) -> Listing:
    text = query.text if query.file is None else decode(unzip_roster(query.file))
    # Sanitising would turn a separator in one of JSON's strings into a line break.
    text = text if JSON.match(text) else sanitise(text)
    if is_fleet_list(text, state):
        raise Refusal("That list is of ships, and not an army.", remedy=Remedy.IMPORT_FLEET)
    return read_army(text, state)


@answer.register
async def _ask_profiles(query: AskProfiles, context: Context) -> Reply:
    text = query.text or "\n".join(guessed_profile_lines(context))
    if not query.text and len(text) > PROFILES_ROOM:  # the rest are asked for next time
        text = text[:PROFILES_ROOM].rpartition("\n")[0]
    button = Button("Profiles", SetProfiles(""), "game")
    prompt = f"{' '.join(HEADINGS)}. Right? Delete the {GUESS_MARK}"
    form = Form(button, f"Archers: {CORE.profile}", prompt, text)
    line = "Where there is no box to type in, `/unit set` takes each unit's `profile`."
    return form_reply(form, line)
