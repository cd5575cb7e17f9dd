"""An import's summary, and the page that reviews an army."""

import pytest

from bot.features.game.narration.entries import event_lines
from bot.ui.buttons import read_press
from bot.ui.markup import to_plain
from bot.ui.reply import Caller
from rules import Dice, Player, apply, sealed
from rules.armies.importing import MusterArmy
from rules.armies.listing import ListedUnit, Listing
from rules.units.unit_spec import UnitSpec
from tests.rules.armies.lists import HUMAN, as_json, models, roster, row, unit
from tests.support.buttons import newest_message, primary_button_of, primary_label
from tests.support.table import Said

SEATED = "/game new land\n/game join Red\nas ben\n/game join Blue\nas ana"
ARMY = (
    f"10 Fenmen, Web Feet, Bog Lore; 5 Slingers, {HUMAN}; "
    f"Chief, 4 5 3 4 4 2 4 3 9, character; Seer, {HUMAN}, character"
)
ORCS = f'/army import "10 Orcs, {HUMAN}"'


def page(said):
    return to_plain((said.reply.panel or said.reply).text)


async def submit(table, box, text):
    press = read_press(box.reply.form.button.id).filled(text)
    caller = Caller(Player("ana", "ana"), table.session.channel, pressed="private")
    return Said(await table.dispatcher.handle(caller, press))


async def import_roster(table, tmp_path, **texts):
    guard = unit("Guard", models(5, "Guardsman", rows=[row("Guardsman", HUMAN)]))
    guard["rules"] = [{"name": name, "description": text} for name, text in texts.items()]
    (tmp_path / "army.json").write_text(as_json(roster(guard)))
    return await table(f'/army import file:"{tmp_path / "army.json"}"')


async def test_a_long_import_fits_a_screen_and_details_lose_nothing(table):
    lines = (f"5 Band {letter}, Odd Habit {letter}, 10 pts" for letter in "ABCDEFGHIJKL")
    said = await table(f'/army import "Heroes; {"; ".join(lines)}; 5 Plain, 10 pts"')
    assert said.text.startswith("13 units, 130 points for Red.\n1 of 13 units has every rule")
    assert len(said.text) <= 500
    assert primary_button_of(said).label == "Review"
    details = await table.whole(await table("press Details"))
    assert all(words in details for words in ("5 Band L (10)", "“Odd Habit L”", "“Heroes”"))
    assert "Details" in (await table("/game log entry:1")).buttons


async def test_a_short_import_is_shown_whole_and_needs_no_review(table):
    said = await table(ORCS)
    assert "• 10 Orcs." in said
    assert not {"Review", "Details"} & {*said.buttons}


def test_the_summary_says_once_what_is_another_edition_and_what_did_not_add_up(game):
    units = tuple(ListedUnit(f"Band {n}", UnitSpec(5, HUMAN)) for n in range(40))
    listing = Listing(units, edition="The Old World", mismatches=("The list says 90 points",))
    _, events = apply(game.state, MusterArmy(listing), Dice(sealed("seed", "order")))
    text = "\n".join(event_lines(events))
    assert (text.count("The Old World"), text.count("says 90 points.")) == (1, 1)


async def test_the_blue_button_leads_through_every_question_and_none_is_asked_again(table):
    await table.play(f'{SEATED}\n/army import "{ARMY}"\n/unit set Slingers weapon:mudgun')
    said = await table("press Review")
    for words, proposal in (
        ("Is this profile right?", "Accept it"),
        ("Is Chief your general?", "Yes"),
        ("What sort of weapon is the mudgun?", "Ordinary"),
        ("Web Feet and Bog Lore", "Leave them all to us"),
    ):
        assert words in page(said)
        assert (said.reply.panel or said.reply).private
        assert primary_button_of(said).label == proposal
        said = await table(f"press {proposal}")
    assert "nothing more needs you" in page(said)
    fenmen = await table.unit("Fenmen")
    assert (fenmen.guessed, fenmen.notes) == (False, ("Web Feet", "Bog Lore"))
    assert "mudgun" in (await table.state()).weapons
    assert "Review" not in (await table("/game status")).buttons
    assert "Review" not in (await table(f'/army import "5 Eels, {HUMAN}, web feet"')).buttons


async def test_another_general_or_none_may_be_chosen(table):
    army = f'/army import "Chief, 4 5 3 4 4 2 4 3 9, character; Seer, {HUMAN}, character"'
    await table.play(f"{SEATED}\n{army}\npress Review\npress Seer")
    assert "general" in (await table.unit("Seer")).traits
    assert "general" not in (await table.unit("Chief")).traits
    said = await table.play(f"{army}\npress Review\npress No general")
    assert "nothing more needs you" in page(said)
    assert "general" not in (await table.unit("Chief")).traits


async def test_a_missing_general_is_asked_for(table):
    await table.play(f'{SEATED}\n/army import "Captain, {HUMAN}"\npress Review\npress Yes')
    assert {"general", "character"} <= {*(await table.unit("Captain")).traits}


async def test_forms_return_to_the_review_and_refused_text_can_be_edited(table):
    await table.play(f'{SEATED}\n/army import "10 Fenmen, Web Feet, Bog Lore"\npress Review')
    box = await table.attempt("press Edit profiles")
    assert "2 rules" in page(await submit(table, box, "Fenmen: 4 4 4 3 3 1 3 1 8"))
    await table.play("/game status\npress Review\npress Web Feet")
    box = await table.attempt("press Define it")
    refused = await submit(table, box, "+1 luck")
    assert (refused.reply.ok, refused.buttons) == (False, ["Back to the review", "Edit"])
    assert "Bog Lore (Fenmen)" in page(await submit(table, box, "ward 6+"))
    await table.play("/game status\npress Review\npress No effect")
    fenmen = await table.unit("Fenmen")
    assert (fenmen.notes, fenmen.profile.leadership) == ((), 8)
    assert "Web Feet: ward 6+" in await table("/game status")


async def test_a_skipped_question_waits_and_a_long_menu_has_more_pages(table):
    bands = (f"5 Band {n}, " + ", ".join(f"Quirk {n}{c}" for c in "abcdefghij") for n in "XYZ")
    await table.play(f'/army import "{"; ".join(bands)}"\npress Review')
    assert len((await table("press Skip")).text) <= 500
    assert "Quirk Zj" in (await table("press More choices")).buttons
    assert "1 step left for later" in page(await table("press Leave them all"))
    assert "profiles right?" in await table("press Review again")


async def test_a_suggestion_is_applied_only_once_confirmed_and_no_prose_is_stored(table, tmp_path):
    await import_roster(table, tmp_path, Eelskin="The wearer has +1 to hit.", Odd="Who knows.")
    assert not (await table.unit("Guard")).own_rules
    assert "wearer" not in repr(await table.state())
    said = await table("press Review")
    assert ("+1 to hit" in said, primary_button_of(said).label) == (True, "Apply it")
    assert primary_button_of(await table("press Apply it")).label == "Leave it to us"
    guard = await table.unit("Guard")
    assert (guard.has_effect("to hit"), guard.notes) == (True, ("Odd",))


async def test_a_player_reviews_only_their_own_army(table):
    await table.play(f'{SEATED}\n/army import "{ARMY}"')
    await table.refuses("press Review", "Only this game's players", by="dee")
    assert "Blue has no army to review" in await table("press Review", by="ben")
    accept = read_press(primary_button_of(await table("press Review")).id)
    said = Said(
        await table.dispatcher.handle(Caller(Player("ben", "ben"), table.session.channel), accept)
    )
    assert "Red's to command" in said
    assert (await table.unit("Fenmen")).guessed


@pytest.mark.parametrize(
    ("presses", "waits"),
    [
        ("Accept it", False),
        ("Skip\npress Yes", False),
        ("Skip\npress Skip\npress Leave them all", False),
        ("Skip\npress Seer", True),
        ("Skip\npress Skip\npress Web Feet\npress No effect", True),
    ],
)
async def test_in_a_battle_only_an_answer_that_changes_the_army_waits(table, presses, waits):
    await table.play(f'{SEATED}\n/army import "{ARMY}"\nas ben\n{ORCS}\n/game ready\nas ana')
    await table("/game ready", "6 1")
    before = await table.state()
    await table.play(f"/army show\npress Review\npress {presses}")
    after = await table.state()
    assert bool(after.requests) == waits
    assert [(u.traits, u.own_rules, u.profile) for u in after.units.values()] == [
        (u.traits, u.own_rules, u.profile) for u in before.units.values()
    ]


async def test_guessed_profiles_leave_the_army_unticked_but_ready_goes_through(table):
    await table.play(f'{SEATED}\n/army import "10 Fenmen"\nas ben\n{ORCS}\n/game ready\nas ana')
    assert "⬜ Armies" in await table("/game status")
    await table.play("press Review\npress Accept it")
    assert "✅ Armies" in await table("/game status")
    assert [seat.ready for seat in (await table.state()).seats] == [False, True]
    await table.play('/army import "10 Fenmen"\nas ben\n/game ready\nas ana')
    assert "ana is ready, with 1 profile still guessed." in await table("/game ready", "6 1")
    assert (await table.state()).turn == 1


async def test_on_discord_the_page_is_private_edits_itself_and_survives_a_restart(server):
    await server.slash("/game new land")
    await server.slash("/game join Red")
    await server.click(await server.slash(f'/army import "{ARMY}"'), "Review")
    opened, public = newest_message(server), len(server.channel.history(viewer=server.ben))
    await server.restart()
    box = await server.ana.click(opened, label="Edit profiles")
    await server.ana.submit_modal(box, {"text": f"Fenmen: {HUMAN}"})
    await server.ana.click(newest_message(server), label="Yes")
    now = newest_message(server)
    assert (now.id, primary_label(now)) == (opened.id, "Leave them all to us")
    assert len(server.channel.history(viewer=server.ben)) == public
