"""Names as players type them, and as Discord's client sends them."""

import pytest

from bot.ui.commands import catalogue, names_for, request_from
from bot.ui.markup import sanitise, to_markdown

PIRATE = "🏴\u200d☠\ufe0f"
WALES = "🏴\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f"


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        ("DISCORD.GG/x", r"DISCORD\.GG/x"),
        ("DiscordApp.com/invite/x", r"DiscordApp\.com/invite/x"),
        (":skull::+1:", r"\:skull:\:+1:"),
        ("Red: 3, Blue: 4", "Red: 3, Blue: 4"),
    ],
)
def test_invites_and_emoji_codes_stay_text(typed, sent):
    assert to_markdown(typed) == sent


@pytest.mark.parametrize("emoji", [PIRATE, WALES, "👩🏽\u200d🚒"])
async def test_a_joined_emoji_stays_whole_in_a_name(table, emoji):
    await table(f'/ship add sloop "Wren {emoji}"')
    assert f"Wren {emoji}" in await table(f"/ship show {emoji}")


def test_a_joiner_that_joins_no_emoji_is_dropped():
    assert sanitise("W\u200dren\U000e0067 🏴\u200d") == "Wren 🏴"


async def test_every_pick_in_a_list_counts_when_the_client_sends_labels(table):
    await table.play("/terrain add house Mill\n/terrain add house Inn\n/terrain add house Barn")
    command, state = catalogue()["unit add"], await table.state()
    names = names_for(command, command.get_parameter("beside"))
    box = ""
    for typed in ("mil", ", inn", ", bar"):
        box, value = names.suggest(state, box + typed)[0]
    assert value == "Mill, Inn, Barn"
    for sent in (box, "Mill · house · sound, Inn · house · sound, Barn"):
        assert request_from(command, {"name": "Orcs", "beside": sent}) == request_from(
            command, {"name": "Orcs", "beside": value}
        )
