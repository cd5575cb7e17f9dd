"""Asking for a list."""

from bot.features.context import Context, answer
from bot.ui.queries.general import AskProfiles, ImportArmy, PasteArmy, PasteFleet, PasteTerrain
from bot.ui.reply import LONGEST_BOX, Button, Form, Reply, form_reply
from rules.armies.guessed_profiles import DOUBT, SetProfiles, questions
from rules.board.terrain.adding import AddBattlefield
from rules.core.pieces import SIDES
from rules.data.core import CORE
from rules.land.army import must_name_side
from rules.sea.fleets.importing import ImportFleet
from rules.units.profiles import HEADINGS

PROFILES_ROOM = LONGEST_BOX * 3 // 4  # which leaves some for mounts


@answer.register
async def _paste_terrain(query: PasteTerrain, context: Context) -> Reply:
    example = 'hedge\nwoods Oakwood 12" near hedge\nhouse Mill near Oakwood 2'
    return _ask(Form(Button("Add terrain", AddBattlefield("")), example, text=query.text))


@answer.register
async def _paste_fleet(query: PasteFleet, context: Context) -> Reply:
    example = "frigate Hammer: 2 cannon port, Ld 9\nsloop Wren: 1 bolt thrower bow"
    button = Button("Import a fleet", ImportFleet("", query.side, query.replacing))
    return _ask(Form(button, example, text=query.text))


@answer.register
async def _paste_army(query: PasteArmy, context: Context) -> Reply:
    if not query.side and must_name_side(context):
        sides = [Button(f"Replace {s}'s", PasteArmy(s, query.text), "game") for s in SIDES]
        return Reply(["Both sides have an army. Which does this one replace?"], sides, private=True)
    example = "20 Spearmen (spear, armour 5+, 120 points)\nArchers x10, bow"
    button = Button("Import an army", ImportArmy("", query.side))
    return _ask(Form(button, example, "A list builder's text, or a unit a line", query.text))


@answer.register
async def _ask_profiles(query: AskProfiles, context: Context) -> Reply:
    text = query.text or "\n".join(questions(context))
    if not query.text and len(text) > PROFILES_ROOM:  # the rest are asked for next time
        text = text[:PROFILES_ROOM].rpartition("\n")[0]
    button = Button("Profiles", SetProfiles(""), "game")
    prompt = f"{' '.join(HEADINGS)}. Right? Delete the {DOUBT}"
    form = Form(button, f"Archers: {CORE.profile}", prompt, text)
    line = "Where there is no box to type in, `/unit set` takes each unit's `profile`."
    return form_reply(form, line)


def _ask(form: Form) -> Reply:
    one_line = form.example.replace("\n", "; ")
    line = f"Give the list with `;` between its lines, like `{one_line}`."
    return form_reply(form, line)
