"""Opens the forms into which a player pastes a list of terrain, a fleet or an army."""

from bot.features.context import Context, answer
from bot.ui.queries.general import ImportArmy, PasteArmy, PasteFleet, PasteTerrain
from bot.ui.reply import Button, Form, Reply, form_reply
from rules.board.terrain.adding import AddBattlefield
from rules.core.pieces import SIDES
from rules.land.army import must_name_side
from rules.sea.fleets.importing import ImportFleet


@answer.register
async def _paste_terrain(query: PasteTerrain, context: Context) -> Reply:
    example = 'hedge\nwoods Oakwood 12" near hedge\nhouse Mill near Oakwood 2'
    return _list_form_reply(
        Form(Button("Add terrain", AddBattlefield("")), example, text=query.text)
    )


@answer.register
async def _paste_fleet(query: PasteFleet, context: Context) -> Reply:
    example = "frigate Hammer: 2 cannon port, Ld 9\nsloop Wren: 1 bolt thrower bow"
    button = Button("Import a fleet", ImportFleet("", query.side, query.replacing))
    return _list_form_reply(Form(button, example, text=query.text))


@answer.register
async def _paste_army(query: PasteArmy, context: Context) -> Reply:
    if not query.side and must_name_side(context):
        sides = [Button(f"Replace {s}'s", PasteArmy(s, query.text), "game") for s in SIDES]
        return Reply(["Both sides have an army. Which does this one replace?"], sides, private=True)
    example = "20 Spearmen (spear, armour 5+, 120 points)\nArchers x10, bow"
    button = Button("Import an army", ImportArmy("", query.side))
    return _list_form_reply(
        Form(button, example, "A list builder's text, or a unit a line", query.text)
    )


def _list_form_reply(form: Form) -> Reply:
    one_line = form.example.replace("\n", "; ")
    line = f"Give the list with `;` between its lines, like `{one_line}`."
    return form_reply(form, line)
