"""Each side can see all that the other has bought."""

import pytest

from bot.ui.commands import catalogue, names_for


@pytest.mark.parametrize("line", ["/fleet show", "/ship show Shark"])
async def test_the_enemy_sees_everything_and_its_price(table, line):
    await table.play("""/game new sea points:600
        /fleet define-gun Carronade ball 12 9 D6 60
        /game join Red
        /ship add frigate Shark "2 cannon port, 1 carronade bow" leadership:9 traits:no-sails
        /unit add Ogres 2 "6 3 2 4 4 3 2 3 7" armour:5 weapon:pistol points:70 aboard:Shark
        /unit set "R1 crew 1" weapon:bow
        as ben
        /game join Blue""")
    said = await table(line)
    assert "Hull (25), 2 cannon port (200), 1 carronade bow (60), no sails, captain Ld 9" in said
    assert "2 Ogres (6 3 2 4 4 3 2 3 7, pistol, armour 5+, 70 points)" in said
    assert "R1 crew 1 (4 3 3 3 3 1 3 1 7, bow)" in said
    assert "Carronade: ball, range 12, S9" in said


@pytest.mark.parametrize("rules", ["written", "club"])
async def test_a_battery_is_offered_at_the_price_that_it_costs(table, rules):
    await table(f"/game new harbour rules:{rules}")
    command = catalogue()["battery add"]
    names = names_for(command, command.get_parameter("weapon"))
    offers = {name: label for label, name in names.suggest(await table.state(), "")}
    assert offers["cannon"].endswith(", 100 points")
    assert "100 points the pair" in await table("/battery add cannon")
