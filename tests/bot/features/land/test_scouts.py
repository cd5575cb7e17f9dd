"""Deploying scouts by buttons, and what the players are told."""

from rules.board.shapes import distance


async def test_scouts_are_placed_from_a_menu_and_parted_as_play_starts(table):
    said = await table.play("""/game new land map:true
        /terrain add woods Copse at:20,24
        /terrain add house Mill at:50,20
        /terrain add woods Far at:60,34
        /weather set clear
        /game join Red
        /unit add Rangers 5 traits:scouts
        press Deployment""")
    assert [label for label in said.buttons if label.startswith("Scout at")] == [
        "Scout at Copse",
        "Scout at Mill",
    ]
    await table.play("press Scout at Mill\npress Back to your zone")
    assert (await table.unit("Rangers")).pose.y < 12
    said = await table("press Scout at Copse")
    assert "scouting" in said
    for _ in range(5):
        if "Forward" not in said.text:  # a line says so once it is grey
            said = await table("press ↑ Forward")
    rangers, copse = (
        await table.unit("Rangers"),
        next(iter((await table.state()).sections.values())),
    )
    assert 25.9 < rangers.front.y < 26 and distance(rangers, copse) == 0
    assert "no room that way where scouts may stand" in said

    await table.play("""/game ready
        as ben
        /game join Blue
        /unit add Shades 5 traits:scouts at:20,25
        as ana
        /game ready
        as ben""")
    said = await table("/game ready", "6 1 3 4")
    assert "Red wins the roll-off (Red 6, Blue 1), so Blue moves Shades away." in said
    assert "Deploying scouts" in await table.whole(await table("press Why?"))
