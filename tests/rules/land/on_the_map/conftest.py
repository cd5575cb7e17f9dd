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
        await table.play(_set_up_script(lines))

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
        return _rounded_pose(await table.unit(name))

    return place


@pytest.fixture
def deploy(game):
    """Start Red's first turn in the `game`, as `field` does at the `table`."""
    return lambda *lines: game.play(_set_up_script(lines))


@pytest.fixture
def pose(game):
    """Return a unit's centre and heading in the `game`, as `place` does at the `table`."""
    return lambda name: _rounded_pose(game.unit(name))


def _set_up_script(lines):
    commands = (line if line[0] == "/" else f"/unit add {line} base:25" for line in lines)
    return "\n".join(("/game new land map:true", *commands, "/turn next"))


def _rounded_pose(unit):
    pose = unit.pose
    return pose and (round(pose.x, 1), round(pose.y, 1), round(pose.heading) % 360)
