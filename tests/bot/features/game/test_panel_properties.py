"""What must hold on every page of the panel, in games played by pressing buttons at random."""

import random
import re

import pytest

from bot.features.land.panel.turn import short_name
from bot.features.panel_page import MOST_CHARACTERS
from bot.ui.buttons import Press, read_press
from bot.ui.fitting import rows_of
from bot.ui.markup import to_plain
from bot.ui.queries.land import PreviewUnitMove
from bot.ui.queries.panel import Panel, Plan
from bot.ui.reply import Caller
from rules import FireBroadside
from rules.core.orders import read_order
from rules.land.charges import UnitCharge
from rules.land.movement import MoveUnit
from rules.land.shooting import UnitShoot
from rules.sea.boarding import Board
from rules.sea.movement import Sail
from tests.support.discord_limits import reply_faults

RANDOM_PRESSES = 16  # in a turn at most, after which only the blue button is pressed
MOST_BLUE_PRESSES = 30
FLEETS = "/fleet preset side:Red\n/fleet preset side:Blue"
ARMIES = "/army preset side:Red\n/army preset side:Blue"
LARGE_ARMIES = "\n".join(
    f'/army import "{f"5 {side} Longbowmen of the Marches (longbow); " * 14}" side:{side}'
    for side in ("Red", "Blue")
)
CLOSE_ARMIES = """/terrain add wood Copse at:50,20
    /unit add Spears 15 width:5 at:20,16
    /unit add Hero 1 traits:character with:Spears
    /unit add Swords 10 width:5 at:30,16
    /unit add Bows 10 width:5 weapon:longbow at:40,14
    /unit add Orcs 15 width:5 at:20,23 side:Blue
    /unit add Goblins 10 width:5 at:30,23 side:Blue
    /unit add Hunters 10 width:5 weapon:bow at:40,28 side:Blue"""
GAMES = {
    "sea": f"/game new sea 500 rounds:3\n{FLEETS}",
    "harbour": f"/game new harbour 500 rounds:2\n{FLEETS}",
    "convoy": f"/game new convoy 400 rounds:2\n{FLEETS}",
    "sea, own map": f"/game new sea 500 map:false rounds:2\n{FLEETS}",
    "land": f"/game new land map:true rounds:3\n{CLOSE_ARMIES}",
    "land, large": f"/game new land map:true rounds:1\n{LARGE_ARMIES}",
    "land, own map": f"/game new land map:false rounds:3\n{ARMIES}",
    "land, own map, large": f"/game new land map:false rounds:1\n{LARGE_ARMIES}",
}
SEATS = "/game join Red\nas ben\n/game join Blue\n/game ready\nas ana\n/game ready"


class Presser:
    """One player's turn at the panel, in which every press is checked."""

    def __init__(self, table, player):
        self.dispatcher, self.channel = table.dispatcher, table.session.channel
        self.caller = Caller(player, self.channel, pressed="private")
        self.page = None
        self.old_plans = []  # buttons from before the game last changed

    async def game(self):
        return await self.dispatcher.store.games.latest(self.channel)

    async def send(self, press):
        """Return the reply to a press, and the orders that it saved."""
        before = await self.game()
        reply = await self.dispatcher.handle(self.caller, press)
        after = await self.game()
        entries = await self.dispatcher.store.games.entries(
            after, before.version + 1, after.version
        )
        return reply, [read_order(entry.given) for entry in entries]

    async def open(self):
        self.show((await self.send(Press(Panel())))[0])

    def show(self, page):
        text, rows = to_plain(page.text), rows_of(page.buttons)
        menus = [row for row in rows if row[0].menu]
        assert len(text) <= MOST_CHARACTERS, text
        assert "…" not in without_result(page), text
        assert len(menus) <= 1 and len(rows) - len(menus) <= 3, text
        assert sum(button.primary for button in page.buttons) == 1, text
        assert not list(reply_faults(page))
        self.page = page

    @property
    def blue(self):
        return next(button for button in self.page.buttons if button.primary)

    async def press(self, button):
        """Press a button, and return whether the turn is over."""
        page, before = self.page, (await self.game()).state
        reply, saved = await self.send(read_press(button.id))
        assert reply.ok, (page.text, button.label, reply.text)
        after = (await self.game()).state
        if isinstance(button.request, Plan):
            held = [read_order(order) for order in button.request.orders]
            check_page_names_orders(before, page, button, held)
            check_saved_orders(held, saved, reply, after.result)
            self.old_plans += [old for old in page.buttons if isinstance(old.request, Plan)]
            await self.press_stale(button)
        else:
            assert not saved
        if over := bool(after.result or after.turn != before.turn):
            return over
        self.show(reply.panel or reply)
        return False

    async def press_stale(self, button):
        reply, saved = await self.send(read_press(button.id))
        assert (saved, reply.ok, reply.private, list(reply.dice)) == ([], False, True, [])
        assert "moved on" in reply.text
        return reply


def without_result(page):
    """Return a page's own text. Only the last result, above it, may be cut short."""
    return to_plain(page.text).split("\n\n")[-1]


def check_saved_orders(held, saved, reply, game_over):
    remaining = iter(held)
    assert saved and all(order in remaining for order in saved), (held, saved)
    if not game_over:
        assert len(held) - len(saved) == len(reply.skipped)
    if reply.skipped and reply.panel:
        assert re.search(rf"\b{len(reply.skipped)} orders? left out", reply.panel.text)


def check_page_names_orders(state, page, button, orders):
    """Check that each mover and target is named, and that no listed shot or charge is missing."""
    text = without_result(page)
    told, pieces = f"{text} {button.label} {button.about}", state.platforms | state.sections
    for order in orders:
        match order:
            case Sail():
                named = [order.ship]
            case FireBroadside() | Board():
                named = [order.target]
            case MoveUnit():
                named = [order.unit]
            case UnitShoot() | UnitCharge():
                named = [order.target] if state.platforms else [order.unit, order.target]
            case _:
                named = []
        for piece in (pieces.get(number) or state.units[number] for number in named):
            names = [piece.label, short_name(state, piece)]
            if deck := state.platforms.get(getattr(piece, "aboard", None) or piece.id):
                names.append(deck.tag)
            assert any(name in told for name in names), (order, told)
    if button.primary and state.platforms:
        listed = re.findall(r"^• .* at .*″(?: assumed)?: ", text, re.M)
        assert sum(isinstance(order, FireBroadside) for order in orders) == len(listed), text
    elif button.primary and (listed := re.findall(r"^• .* at .*: ", text, re.M)):
        assert len(orders) == len(listed), text


def random_button(chance, page):
    """Return a button or a menu choice that needs no typing."""
    usable = [b for b in page.buttons if isinstance(b.request, Panel | Plan | PreviewUnitMove)]
    in_menu = chance.random() < 0.5
    return chance.choice([b for b in usable if bool(b.menu) == in_menu] or usable)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("kind", GAMES)
async def test_random_presses_give_the_orders_shown_once_and_always_lead_on(table, kind, seed):
    chance = random.Random(f"{kind}{seed}")
    await table.play(f"{GAMES[kind]}\n/weather set Clear\n{SEATS}")
    while not (state := await table.state()).result:
        (player,) = state.players_to_move()
        presser, over = Presser(table, player), False
        await presser.open()
        for _ in range(chance.randint(0, RANDOM_PRESSES)):
            if presser.old_plans and chance.random() < 0.1:
                presser.show(await presser.press_stale(chance.choice(presser.old_plans)))
            button = presser.blue if chance.random() < 0.3 else random_button(chance, presser.page)
            if over := await presser.press(button):
                break
        labels = []
        while not over:
            labels.append(presser.blue.label)
            assert len(labels) <= MOST_BLUE_PRESSES, labels
            over = await presser.press(presser.blue)
        await presser.press_stale(chance.choice(presser.old_plans))


@pytest.mark.parametrize("jump", ["", "\npress Go to the turn's end"])
async def test_the_blue_button_ends_a_turn_in_which_no_order_is_given(table, jump):
    await table.play(f"{GAMES['land, own map']}\n/weather set Clear\n/turn next")
    said, labels = await table.play(f"press Play my turn{jump}"), []
    while (await table.state()).turn == 1 and len(labels) < MOST_BLUE_PRESSES:
        labels += [button.label for button in said.reply.buttons if button.primary]
        said = await table(f"press {labels[-1]}")
    through = ["No more charges", "I have moved", "No more shots", "End turn"]
    assert labels == ["Back to the units"] * bool(jump) + through
