"""Asking for a list."""

from bot.handlers.context import Context, answer
from bot.protocol.queries import PasteFleet, PasteTerrain
from bot.protocol.reply import Button, Form, Reply
from rules.board.terrain.laying import AddBattlefield
from rules.naval.fleet.mustering import ImportFleet


@answer.register
async def _paste_terrain(query: PasteTerrain, context: Context) -> Reply:
    example = 'hedge\nwoods Oakwood 12" near hedge\nhouse Mill near Oakwood 2'
    return _ask(Form(Button("Add terrain", AddBattlefield("")), example, text=query.text))


@answer.register
async def _paste_fleet(query: PasteFleet, context: Context) -> Reply:
    example = "frigate Hammer: 2 cannon port, Ld 9\nsloop Wren: 1 bolt thrower bow"
    return _ask(
        Form(Button("Import a fleet", ImportFleet("", query.side)), example, text=query.text)
    )


def _ask(form: Form) -> Reply:
    one_line = form.example.replace("\n", "; ")
    line = f"Give the list with `;` between its lines, like `{one_line}`."
    return Reply([line], private=True, ok=False, form=form)
