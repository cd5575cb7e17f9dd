"""Rules that are left to the players are named where they could matter, and nowhere else."""

import pytest

from bot.ui.markup import to_plain

ARMIES = (
    '/army import "10 Fenmen, bow, Web Feet, Eel Blade, Scroll of Mud; '
    'Seer, with Fenmen, Marsh Curse" side:Red\n/army import "30 Orcs, Mud Helm" side:Blue'
)


def left_lines(text):
    return [line for line in text.splitlines() if line.startswith("Left to you")]


@pytest.mark.parametrize(
    ("command", "named"),
    [
        ("/unit fight Fenmen Orcs", {"Web Feet", "Eel Blade", "Marsh Curse", "Mud Helm"}),
        (
            "/unit charge Fenmen Orcs distance:4",
            {"Web Feet", "Eel Blade", "Marsh Curse", "Mud Helm"},
        ),
        ("/unit shoot Fenmen Orcs range:10", {"Web Feet", "Marsh Curse", "Mud Helm"}),
        ("/unit test Fenmen", {"Web Feet", "Marsh Curse"}),
    ],
)
async def test_a_result_names_once_the_rules_that_could_matter(table, command, named):
    await table.play(ARMIES)
    (line,) = left_lines((await table(command)).text)
    rules = ("Web Feet", "Eel Blade", "Scroll of Mud", "Marsh Curse", "Mud Helm")
    assert {rule: line.count(rule) for rule in rules if rule in line} == dict.fromkeys(named, 1)


async def test_a_result_with_nothing_that_could_matter_has_no_such_line(table):
    await table.play(ARMIES)
    assert not left_lines((await table("/unit test Orcs")).text)


async def test_many_rules_take_one_short_line(table):
    quirks = ", ".join(f"Peculiar Habit {letter}" for letter in "ABCDEFGHIJKLMNO")
    await table(f'/army import "10 Fenmen, {quirks}"')
    (line,) = left_lines((await table("/unit test Fenmen")).text)
    assert len(line) <= 130
    assert line.endswith(f"and {15 - line.count('Habit')} more.")


async def test_the_panel_names_them_for_a_unit_a_charge_and_a_fight(table):
    await table.play(f"/game new land\n{ARMIES}\ndice 6 1\n/turn next\npress Play my turn")
    unit = await table.play("press All units\npress Fenmen")
    assert "Scroll of Mud" in left_lines(unit.text)[0]
    charge = await table.play("press Charge…\npress Charge Orcs")
    assert "Mud Helm (Orcs)" in left_lines(charge.text)[0]
    await table("press Front, 2″")
    fights = await table("press Go to the fights")
    assert "Eel Blade" in left_lines(fights.text)[0]
    assert all(len(to_plain(said.reply.text)) <= 500 for said in (unit, charge, fights))
