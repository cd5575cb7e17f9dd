"""Points, presets and fleet lists."""

from contextlib import suppress

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from rules import AddShip, Refusal, SetWeather, State, apply
from rules.core.dice import trial_dice
from rules.core.options import Options
from rules.core.pieces import FACINGS
from rules.core.scenario import SCENARIOS
from rules.data.core import CORE
from rules.record import replace
from rules.sea.fleets.exporting import write_fleet
from rules.sea.fleets.importing import ImportFleet
from rules.sea.fleets.limits import fleet_points
from rules.sea.fleets.presets import PresetFleet
from rules.sea.fleets.typed_fleets import parse_fleet_line
from rules.sea.typed_guns import parse_guns, write_guns
from rules.table.new_game import NewGame

LIST = """[b]The Marienburg Squadron[/b] (300 pts)

• Frigate “Sigmar’s Hammer”: 2 great cannon (port), Ld 9
2) Wren (sloop) – 1x bolt thrower bow, no sails
Total: 285 points
"""


def state_after(order, state=None):
    return apply(state or State(), order, trial_dice())[0]


@pytest.mark.parametrize(
    ("typed", "guns"),
    [
        ("3 cannon", "2 cannon port, 1 cannon starboard"),
        (
            "two Great Cannons (left); a flaming mortar aft",
            "2 great cannon port, 1 flaming mortar stern",
        ),
        ("organ gun x2 on the bow", "2 organ gun bow"),
        ("2 cannon per side", "2 cannon port, 2 cannon starboard"),
        (
            "mortar bow, 1 cannon port and starboard",
            "1 cannon port, 1 cannon starboard, 1 mortar bow",
        ),
        ("none", "no guns"),
    ],
)
async def test_guns_as_typed(table, typed, guns):
    assert f"Guns: {guns}." in await table(f'/ship add frigate Gull "{typed}"')


async def test_a_games_points_bind_each_fleet(table):
    await table.refuses("/game new sea points:99", "from 100 to 600")
    await table("/game new sea points:300 map:false")
    assert "130 points" in await table('/ship add frigate Gull "flaming cannon" Red')
    await table.refuses('/ship add sloop Wren "2 cannon" Red', "345 points", "allows 300")
    assert "1 cannon port." in await table("/ship add sloop Wren side:Red")
    assert "Red: 245 of 300 points" in await table("/fleet show")


@pytest.mark.parametrize("weather", ["Clear", "Rain Storm"])
@pytest.mark.parametrize("scenario", ["sea", "harbour"])
@pytest.mark.parametrize("price", ["each-half", "pair-half"])
def test_a_preset_is_legal_and_spends_most_of_its_points(scenario, weather, price):
    for points in (*range(100, 130, 3), *range(130, 601, 47)):
        state = state_after(SetWeather(weather), state_after(NewGame(SCENARIOS[scenario], points)))
        state = replace(state, options=Options(battery_price=price))
        spent = fleet_points(state_after(PresetFleet("Blue"), state), "Blue", None)
        assert max(100, 0.7 * points) <= spent <= points


async def test_a_preset_replaces_a_fleet_only_when_asked(table):
    await table("/ship add sloop Wren")
    await table.refuses("/fleet preset Red", "already has a fleet")
    await table("press Replace")
    assert "Wren" not in await table("/fleet show")


async def test_an_empty_channel_is_offered_a_battle(table):
    await table.play("/ship fire-broadside\npress Ready-made\npress Pick a shot")
    assert " B" in await table("press R1 at")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
async def test_a_list_is_read_however_it_was_saved(table, tmp_path, encoding):
    (tmp_path / "fleet.txt").write_bytes(LIST.replace("\n", "\r\n").encode(encoding))
    said = await table(f"/fleet import file:{tmp_path}/fleet.txt")
    assert "Passed over, as headings" in said
    assert (await table("/fleet export")).text.splitlines() == [
        'frigate "Sigmar\'s Hammer": 2 great cannon port, Ld 9',
        'sloop "Wren": 1 bolt thrower bow, no sails',
    ]


async def test_a_list_is_attached_on_discord(server):
    said = await server.slash("/fleet import", file=("fleet.txt", LIST.encode("utf-16")))
    assert "285 points" in said.content
    refusal = await server.slash("/fleet import", file=("map.png", b"\x89PNG\r\n\0\0IHDR"))
    assert "not a text file" in refusal.content


@pytest.mark.parametrize(
    "line",
    [
        "frigate Sea Gull: 2 cannon",
        "Frigate Sea Gull 2 cannon",
        "Sea Gull, frigate, 2 cannon",
        "Sea Gull, a frigate with 2 cannon (225 pts)",
        'frigate "Sea Gull" guns: 2 cannon',
        "Sea Gull (Frigate): 2 cannon.",
        "frigate - Sea Gull - 2 cannon",
    ],
)
def test_a_ship_as_a_person_writes_it(line):
    order, _ = parse_fleet_line(line, CORE.machines)
    assert (order.kind.lower(), order.name, order.guns.strip()) == (
        "frigate",
        "Sea Gull",
        "2 cannon",
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("sloop Wren; frigate Gull: 9 cannon", "Line 2"),
        ("frigat Gull; sloop Wren", "Line 1"),
        ("sloop Wren; Gull", "type of ship"),
        ("sloop Wren; sloop wren", "already on the table"),
        ("2x Sloop: 1 cannon", "a line and a name of its own"),
        ("frigate Gull x2", "a line and a name of its own"),
        ("Red Fleet; sloop Wren; Blue Fleet; sloop Tern", "one at a time"),
        ("Dreadnought Fleet", "no ship in it"),
        ("My fleet", "no ship in it"),
        ("frigate Gull: 2 cannon port, 4 marines", "like squad 4 Marines"),
        ("frigate Gull: squad of archers", "like squad 4 Marines"),
    ],
)
async def test_an_import_is_all_or_nothing(table, text, cause):
    await table.refuses(f'/fleet import "{text}"', cause)


async def test_a_fleet_takes_its_own_machines_to_another_table(table, tmp_path):
    await table.play(
        "/fleet define-gun lobber lob 30.5 7 D3 50 false true 6\n/ship add sloop Wren lobber"
    )
    machines = (await table.state()).machines
    (tmp_path / "fleet.txt").write_bytes((await table("/fleet export")).reply.files["fleet.txt"])
    await table.play(f"in elsewhere\n/fleet import file:{tmp_path}/fleet.txt")
    assert (await table.state()).machines == machines


WORDS = ["frigate", "sloop", "cannon", "gun", "2", "99999", "x", "port", "flaming", "Ld", "Gull"]
JUMBLE = st.lists(st.sampled_from([*WORDS, *' ,;:"()-\n.']), max_size=20).map(" ".join) | st.text()
GUNS = st.lists(
    st.tuples(
        st.sampled_from(["", "flaming"]),
        st.sampled_from([*CORE.machines]),
        st.sampled_from(FACINGS),
    ).map(" ".join),
    max_size=4,
)


@given(JUMBLE)
def test_any_text_is_guns_or_a_refusal(text):
    try:
        guns = parse_guns(text, CORE.machines)
    except Refusal as refusal:
        assert str(refusal).endswith((".", "?"))
    else:
        assert sorted(map(repr, parse_guns(write_guns(guns), CORE.machines))) == sorted(
            map(repr, guns)
        )


@given(JUMBLE)
def test_any_text_is_a_fleet_or_a_refusal_without_a_die(text):
    dice = trial_dice()
    try:
        assert apply(State(), ImportFleet(text), dice)[0].ships
    except Refusal:
        assert not dice.drawn


@given(st.lists(st.tuples(JUMBLE, GUNS, st.integers(1, 10), st.booleans()), min_size=1, max_size=3))
def test_an_exported_fleet_imports_unchanged(ships):
    state = State()
    for name, guns, leadership, sails in ships:
        traits = None if sails else "no-sails"
        order = AddShip(
            "man of war", name[:30], ", ".join(guns) or "none", "Red", leadership, traits
        )
        with suppress(Refusal):
            state = state_after(order, state)
    assume(state.ships)
    text = "\n".join(write_fleet(state, list(state.platforms.values())))
    assert state_after(ImportFleet(text)) == state
