"""Armies as players type them, and as they are exported."""

import json

import pytest

from bot.ui.buttons import Press
from bot.ui.queries.general import ImportArmy
from bot.ui.reply import Caller
from rules import Player, Refusal
from rules.armies.importing import MusterArmy, read_army
from rules.core.units import Profile
from rules.record import replace

ELVES = "5 4 4 3 3 1 5 1 8"


async def paste(table, text, side=None):
    caller = Caller(Player("ana", "ana"), table.session.channel)
    reply = await table.dispatcher.handle(caller, Press(ImportArmy(text, side)))
    assert reply.ok, reply.text
    return reply


@pytest.mark.parametrize(
    "line",
    [
        f"20 Spearmen ({ELVES}, spear, armour 5+, 120 points)",
        f"Spearmen x20, {ELVES}, Spears, 5+ save, 120pts",
        f"• 20x Spearmen [120 pts]: hand weapon and spear, 5+ armour, {ELVES}",
        "Spearmen x20, M5, WS4, BS4, S3, T3, W1, I5, A1, Ld8, spear, armour 5+, 120 pts",
        f"twenty Spearmen {ELVES}, spear, save 5+ - 120 pts",
        "1. Spearmen (×20) – 120 pts, spear, armor 5, "
        "M(5) WS(4) BS(4) S(3) T(3) W(1) I(5) A(1) Ld(8)",
        f"20 “Spearmen” with spears, armour 5+, {ELVES.replace(' ', ',')} (120 points)",
    ],
)
def test_a_line_reads_the_same_however_it_is_laid_out(game, line):
    game(MusterArmy(read_army(line, game.state)))
    unit = game.unit("Spearmen")
    assert (unit.models, unit.melee, unit.armour, unit.points) == (20, "spear", 5, 120)
    assert (unit.profile, unit.width, unit.notes) == (Profile.of(ELVES), 5, ())
    assert not unit.guessed


async def test_what_is_not_known_is_a_note_and_headings_are_passed_over(table):
    said = await table(
        '/army import "Border Watch 400 pts; Heroes; Wizard, 150 pts, with spear; Core:; '
        "Archers x3, bow, pistol, Sword of Ice and Fire, skirmishers, 100 pts; "
        'Half Orcs x4; Flame Cannon, 140 pts; Total: 390 pts"'
    )
    assert said.text.startswith("4 units, 390 points")
    said = await table("press Details")
    assert (await table.unit("Archers")).notes == ("pistol", "Sword of Ice and Fire")
    assert "Passed over: “Border Watch 400 pts”, “Heroes”, “Core:” and “Total: 390 pts”" in said
    assert "Guessed for Flame Cannon: one flame cannon with a crew of 3" in said
    archers = await table.unit("Archers")
    assert (archers.weapon, archers.traits, archers.width) == ("bow", ("skirmisher",), 3)
    assert (await table.unit("Half Orcs")).models == 4
    assert (await table.unit("Flame Cannon")).weapon == "flame cannon"


async def test_every_fault_is_told_at_once_and_the_list_can_be_edited(table):
    said = await table.refuses(
        '/army import "Archers 10; 5 Knights, armour 9+; Wizard, with Nobody; Ogres (3); '
        '9 Thieves, 6 pts each; 8 Monks, 4 3 3 3 3 1"',
        "Is 10 the number of models?",
        "Line 2, “5 Knights, armour 9+”: The armour save",
        "no unit in this list called “Nobody”",
        "x3 or 3 points",
        "price of the whole unit",
        "nine whole numbers",
        "6 faults",
    )
    assert "Edit" in said.buttons
    assert (await table.attempt("press Edit")).reply.form.text.startswith("Archers 10; 5 Knights")


def test_long_and_odd_names_are_cleaned_and_kept_apart(game):
    long = "The Most Honourable Company of Gentlemen Pikemen of the Coast"
    text = f'10 {long}\n10 {long}\n"A·B"\n2 Bows\n2 Bows\n2 Bows 2'
    game(MusterArmy(read_army(text, game.state)))
    assert [unit.name for unit in game.state.units.values()] == [
        "The Most Honourable Company of Gentlemen",
        "The Most Honourable Company of 2",
        "A-B",
        "Bows",
        "Bows 3",
        "Bows 2",
    ]


async def test_an_export_imports_unchanged(table):
    await table('/army import "4 Archers, bow; 9 Guards, bow" side:Blue')
    await paste(table, 'Archers x10, Hatred (Elves), "Eye of the Storm, Lesser"\nArchers x7')
    await table.play(f"""/unit add "12 Apostles (old)" 12 weapon:blunderbuss width:4 base:25x50
        /unit add Riders 5 "{ELVES} / 2D6 3 0 3 4 1 3 1 5" cavalry melee:lance reaction:flee
        /unit add Cannon 2 mount-toughness:5 unit-strength:3 pursue:false points:1100 width:2
        /unit add Gun 3 weapon:mortar armour:4 magic-armour:6 ward:5 reaction:hold
        /unit add Lord traits:flyer with:"Red Archers 2" melee:"two hand weapons" width:1""")
    exported = (await table("/army export Red")).reply.files["army.txt"].decode()
    assert '7 "Archers 2" (bow)\n' in exported

    async def army():
        units = (await table.state()).units
        return [
            replace(unit, id=0, joined=unit.joined and units[unit.joined].name)
            for unit in units.values()
        ]

    before = await army()
    await paste(table, exported, "Red")
    assert await army() == before
    assert [unit.name for unit in before if unit.guessed][2:] == ["Red Archers", "Red Archers 2"]


async def test_a_list_of_the_other_kind_is_pointed_to_its_command(table, tmp_path):
    await table.refuses('/army import "My fleet; frigate Hammer: 2 cannon port"', "/fleet import")
    await table.refuses('/fleet import "20 Spearmen, spear; Great Cannon"', "/army import")
    for name, data in (("a.ros", b"<roster>" + b" " * 70000), ("a.rosz", b"PK\3\4\0\0\0")):
        (tmp_path / name).write_bytes(data)
        await table.refuses(f"/fleet import file:{tmp_path / name}", "/army import")
    assert "2 units" in await table('/army import "10 Sloop Marines; Frigate Captain"')


async def test_a_file_is_held_to_its_limit(table, tmp_path):
    (tmp_path / "big.txt").write_bytes(b"x" * (2 * 2**20 + 1))
    await table.refuses(f"/army import file:{tmp_path}/big.txt", "over 2 MB")
    (tmp_path / "army.txt").write_bytes("10 Jäger, bow\r\nWizard".encode("utf-16"))
    assert "10 Jäger" in await table(f"/army import file:{tmp_path}/army.txt")


async def test_a_builders_file_is_read_and_only_its_units_are_kept(table, tmp_path):
    roster = {
        "description": "A long story.\u2028" * 100_000,
        "core": [{"name_en": "`Pike`\x02men", "strength": 12, "points": 5}],
    }
    (tmp_path / "army.json").write_text(json.dumps(roster, ensure_ascii=False), "utf-8")
    assert "12 'Pike'men" in await table(f"/army import file:{tmp_path}/army.json")
    games = table.dispatcher.store.games
    (entry,) = await games.entries(await games.latest(table.session.channel), 1, 1)
    assert len(repr(entry)) < 2000
    await paste(table, f"```json\n{json.dumps({'core': roster['core']})}\n```")
    assert (await table.unit("Blue 'Pike'men")).models == 12


@pytest.mark.parametrize("form", ["\ufeff{}", "\u200b{}", "```\n{}\n```"])
async def test_marks_that_come_with_a_pasted_list_are_ignored(table, form):
    await paste(table, form.format("## Host [60 pts]\n### Core [60 pts]\n10 Levy [60 pts]"))
    assert "1 unit, 60 points" in await table("/army show")


@pytest.mark.parametrize(
    "text",
    [
        "200 Chariots, 900 points\n" * 2 + "5 Levy, 7",  # the last line's fault is never reached
        "## Host [9 pts]\n### Rare [9 pts]\n" + "200 War Chariots [900 pts]\n" * 2,
        "## Host [9 pts]\n### Rare [9 pts]\n999999 Dragons [900 pts]",
    ],
)
def test_a_short_list_of_too_many_units_is_refused_as_they_are_counted(game, text):
    with pytest.raises(Refusal, match="at most 300 units, and that list has more"):
        read_army(text, game.state)


async def test_an_export_is_never_taken_for_a_builders_text(table):
    await paste(table, '5 "Scribes" (bow, "BattleScribe [5 pts]")')
    assert (await table.unit("Scribes")).notes == ("BattleScribe [5 pts]",)


async def test_far_too_many_units_are_refused_before_any_is_read(table):
    await table.refuses(f'/army import "{"5 Levy, 7; " * 302}"', "at most 300 units")
