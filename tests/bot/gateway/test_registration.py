"""Deciding whether Discord's copy of the commands is out of date."""

import pytest
from discord import app_commands

from bot.gateway.registration import register


def roll(tree):
    return tree.get_command("roll")


CHANGES = {
    "a bound of 0": lambda tree: setattr(roll(tree)._params["label"], "min_value", 0),
    "a length": lambda tree: setattr(roll(tree)._params["label"], "max_value", 7),
    "installs": lambda tree: setattr(
        tree, "allowed_installs", app_commands.AppInstallationType(guild=True, user=True)
    ),
    "contexts": lambda tree: setattr(
        tree, "allowed_contexts", app_commands.AppCommandContext(guild=True)
    ),
}


@pytest.mark.parametrize("change", CHANGES)
async def test_any_declared_field_that_changes_is_registered_once(server, change):
    tree = server.env.bot.tree
    CHANGES[change](tree)
    for _ in range(2):
        await register(tree, None)
    assert sum(request.method == "PUT" for request in server.env.http_requests) == 2
