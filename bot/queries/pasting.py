"""Asking for a list."""

from bot.query import Query
from bot.reply import Button, Form, Reply
from bot.sitting import Sitting
from rules.board.terrain.laying import AddBattlefield
from rules.model.pieces import Side
from rules.naval.fleet.mustering import ImportFleet


class PasteTerrain(Query):
    async def answer(self, sitting: Sitting) -> Reply:
        example = 'hedge\nwoods Oakwood 12" near hedge\nhouse Mill near Oakwood 2'
        return _ask(Form(Button("Add terrain", AddBattlefield("")), example))


class PasteFleet(Query):
    side: Side | None = None

    async def answer(self, sitting: Sitting) -> Reply:
        example = "frigate Hammer: 2 cannon port, Ld 9\nsloop Wren: 1 bolt thrower bow"
        return _ask(Form(Button("Import a fleet", ImportFleet("", self.side)), example))


def _ask(form: Form) -> Reply:
    one_line = form.example.replace("\n", "; ")
    line = f"Give the list with `;` between its lines, like `{one_line}`."
    return Reply([line], private=True, ok=False, form=form)
