"""Bases here are an inch square, so 5 models are 5″ by 1″, and 20 are 5″ by 4″."""

import pytest

from bot.ui.buttons import Press
from bot.ui.reply import Caller
from rules import Player
from rules.land.movement import MoveUnit
from tests.support.table import Said


@pytest.fixture
def field(table):
    """Red's first turn, with these units and commands. Red faces north, and Blue south."""

    async def field(*lines):
        lines = (each if each[0] == "/" else f"/unit add {each} base:25" for each in lines)
        await table.play("\n".join(("/game new land map:true", *lines, "/turn next")))

    return field


@pytest.fixture
def move(table):
    """A move that must be made or, given the words of its refusal, must change nothing."""

    async def move(unit, steps, refused=None, special=None):
        before, name = await table.state(), table.session.player
        caller = Caller(Player(name, name), table.session.channel)
        said = Said(await table.dispatcher.handle(caller, Press(MoveUnit(unit, steps, special))))
        assert said.reply.ok == (refused is None), said
        if refused:
            assert refused in said and await table.state() == before, said
        return said

    return move


@pytest.fixture
def place(table):
    """A unit's centre and heading, to a tenth."""

    async def place(name):
        pose = (await table.unit(name)).pose
        return pose and (round(pose.x, 1), round(pose.y, 1), round(pose.heading) % 360)

    return place
