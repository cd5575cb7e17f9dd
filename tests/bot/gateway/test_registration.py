"""Deciding whether Discord's copy of the commands is out of date."""

import pytest
from discord import app_commands
from discord.app_commands import Range

from bot.gateway.registration import register


def command_with(option_type, description="A test"):
    async def callback(interaction, value: option_type):
        pass

    described = app_commands.describe(value="A value")(callback)
    return app_commands.Command(name="trial", description=description, callback=described)


CHANGES = {
    "a bound of 0": (command_with(int), command_with(Range[int, 0])),
    "a length": (command_with(Range[str, 1, 9]), command_with(Range[str, 1, 7])),
    "a type": (command_with(int), command_with(float)),
    "a description": (command_with(int), command_with(int, "Another test")),
}


@pytest.mark.parametrize("change", CHANGES)
async def test_a_command_that_changes_is_registered_once(server, change):
    tree = server.env.bot.tree
    for command in CHANGES[change]:
        tree.add_command(command, override=True)
        for _ in range(2):
            await register(tree, None)
    # Once at start-up, and once for each version of the command.
    assert sum(request.method == "PUT" for request in server.env.http_requests) == 3
