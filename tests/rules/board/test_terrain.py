"""Laying out a battlefield."""

import pytest

from rules.board.terrain.typed_terrain import parse_piece
from tests.support.server import answer


@pytest.mark.parametrize(("length", "sections"), [(6, 1), (6.5, 2), (12, 2), (13, 3)])
async def test_a_long_piece_is_a_chain_of_six_inch_sections(table, length, sections):
    said = await table(f"/terrain add hedge length:{length}", "")
    assert ("too big" in said) == (length > 12)
    neighbours = [len(section.near) for section in (await table.state()).sections.values()]
    assert neighbours == {1: [0], 2: [1, 1], 3: [1, 2, 1]}[sections]


@pytest.mark.parametrize(
    ("line", "piece"),
    [
        ("hedge", ("hedge", None, None, None, None)),
        ("hedge 2", ("hedge", "Hedge 2", None, None, None)),
        ("reeds 8", ("reeds", None, None, 8, None)),
        ("woods Darkwood 12 near Mill", ("woods", "Darkwood", None, 12, "Mill")),
        ('house "Pier 9"', ("house", "Pier 9", None, None, None)),
        ("Old Mill", ("Old Mill", None, None, None, None)),
        ('woods Oakwood 12" near hedge, Mill', ("woods", "Oakwood", None, 12, "hedge, Mill")),
        ("Oakwood (woods), 12 inches, tinder", ("woods", "Oakwood", "tinder", 12, None)),
        ('woods "Wet Wood" length:9 near:"Hedge 2"', ("woods", "Wet Wood", None, 9, "Hedge 2")),
        ("woods Wold near:hedge length:12", ("woods", "Wold", None, 12, "hedge")),
        ('woods: Wold, near hedge, 12"', ("woods", "Wold", None, 12, "hedge")),
        ("woods Wold near Hedge 1, Hedge 2", ("woods", "Wold", None, None, "Hedge 1, Hedge 2")),
        ("wagon, normal", ("wagon", None, "normal", None, None)),
        ("house Wet Dog Inn", ("house", "Wet Dog Inn", None, None, None)),
        ("wet woods", ("woods", None, "wet", None, None)),
    ],
)
def test_a_line_of_a_battlefield(line, piece):
    assert parse_piece(line) == (*piece, None)
    assert parse_piece(f"{line} at 30, 20 NE") == (*piece, "30, 20 NE")


async def test_a_list_is_all_or_nothing_and_names_the_line_at_fault(table):
    await table.refuses('/terrain add "hedge; house near barn"', "Line 2", "barn", "Nothing was")


@pytest.mark.parametrize(("line", "advice"), [("fence 30cm", "inches"), ("2 hedges", "a line")])
async def test_a_line_that_would_be_misread_is_refused(table, line, advice):
    await table.refuses(f'/terrain add "{line}"', advice)


async def test_pieces_of_one_kind_are_numbered_but_a_list_is_not_laid_twice(table):
    assert "Added Fence 2" in await table('/terrain add "fence; fence"')
    await table.refuses('/terrain add "fence; fence"', "already on the table")


async def test_a_kind_may_bring_its_name_when_other_options_are_given(table):
    assert "Added Screen (woods, normal)" in await table('/terrain add "woods Screen" at:30,24')


async def test_a_battlefield_is_pasted_into_a_box(server):
    box = await server.ana.slash(server.channel, "terrain add")
    pasted = "• hedge near Mill\r\n\r\n2. house “Mill”"
    added = answer(await server.ana.submit_modal(box, {"text": pasted}))
    assert "Added Hedge (hedge, tinder), near Mill." in added.content


async def test_a_refused_paste_opens_again_with_its_text_in_it(server):
    pasted = "hedge\nwagon\n" + "\n".join(f"house Cottage {letter}" for letter in "ABCDEFGH")
    box = await server.ana.slash(server.channel, "terrain add")
    refusal = answer(await server.ana.submit_modal(box, {"text": pasted}))
    assert refusal.ephemeral
    again = await server.ana.click(refusal, label="Edit")
    assert again.modal["components"][0]["component"]["value"] == pasted
    mended = await server.ana.submit_modal(again, {"text": pasted.replace("wagon", "fence")})
    assert "Added Fence" in answer(mended).content


async def test_neighbours_are_mutual_and_go_with_their_piece(table):
    await table.play("""/terrain add hedge length:12
        /terrain add house Mill
        /terrain link Mill "hedge 2"
        /unit add Archers inside:hedge beside:"Mill, Hedge 2" """)
    assert "Hedge 2: hedge, tinder; near Hedge 1 and Mill." in await table("/terrain list")
    await table.refuses('/terrain link "hedge 2" Mill', "already")
    await table.refuses("/terrain link Mill Mill", "own neighbour")
    await table('/terrain unlink "hedge 1" "hedge 2"')
    await table.refuses('/terrain unlink "hedge 1" "hedge 2"', "not within")
    await table("/terrain remove hedge")
    assert (await table("/terrain list")).text == "Mill: house, normal."
    assert (await table("/unit list")).text.endswith("; beside Mill")


async def test_a_correction_shows_what_it_changed(table):
    await table("/terrain add woods length:12")
    said = await table("/terrain set woods Pines tinder", "")
    assert "Woods are renamed Pines and are now tinder (set by ana)." in said
    await table.refuses("/terrain set Pines", "changes nothing")
