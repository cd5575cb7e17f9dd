"""A fleet list's numbers are read or refused, never kept in a name. Exports import unchanged."""

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from rules import AddShip, Player, Refusal, State, apply
from rules.core.dice import trial_dice
from rules.core.orders import Play
from rules.core.scenario import SCENARIOS
from rules.data.core import Machine
from rules.parsing.names import new_name
from rules.sea.fleets.adding import AddBatteries, DefineGun
from rules.sea.fleets.exporting import write_fleet
from rules.sea.fleets.importing import ImportFleet
from rules.sea.fleets.limits import add_squad
from rules.units.descriptions import describe_unit
from rules.units.unit_spec import UnitSpec

HARBOUR = State("sea", scenario=SCENARIOS["harbour"])
PRICES = st.sampled_from(
    [("75", 75), ("1,000", 1000), ("1.000", 1000), ("1 000", 1000), ("forty-five", 45)]
)
COUNTS = st.sampled_from([("1", 1), ("one", 1), ("2", 2), ("two", 2), ("2x", 2), ("３", 3)])
GAPS = st.sampled_from([" ", ", ", " - ", "\n- "])
PARTS = [*"#*(),:'-[]½é7 ", "sloop", "Fleet", "Ld 9", "5 pts", "squad 2 ", "**", "[b]", ", range "]
NAMES = st.lists(st.sampled_from([*PARTS, "Wren", "no guns"]), min_size=1, max_size=4).map("".join)
SPECS = st.builds(
    UnitSpec,
    models=st.integers(1, 3),
    profile=st.sampled_from([None, "2D6 3 0 4 4 3 2 D3+1 7"]),
    traits=st.sampled_from([None, "undead, heavy armour"]),
    armour=st.none() | st.integers(2, 6),
    magic_armour=st.none() | st.integers(2, 6),
    ward=st.none() | st.integers(2, 6),
    weapon=st.sampled_from([None, "pistol", "handgun"]),
    size=st.none() | st.integers(1, 3),
    points=st.none() | st.integers(1, 200),
)


def imported(text, state=None, side="Red"):
    return apply(state or State(), ImportFleet(text, side), trial_dice())[0]


def ships(text):
    return [(s.name, len(s.guns), s.leadership) for s in imported(text).ships.values()]


@settings(max_examples=60)
@given(PRICES, COUNTS, st.sampled_from(["9", "nine", "9.0"]), GAPS, st.permutations(range(3)))
def test_a_ships_figures_are_read_in_any_spelling_and_order(price, guns, ld, gap, order):
    parts = [f"{price[0]} pts", f"{guns[0]} cannon", f"Ld {ld}"]
    text = gap.join(["frigate Hammer", *(parts[i] for i in order)])
    assert ships(text) == [("Hammer", guns[1], 9)]


@given(COUNTS, PRICES, st.sampled_from(["{} pts", "({} points)"]))
def test_a_squads_size_and_price_are_read(size, price, form):
    state = imported(f"frigate Hammer: no guns, squad {size[0]} Half Orcs {form.format(price[0])}")
    (squad,) = state.units.values()
    assert (squad.name, squad.models, squad.points) == ("Half Orcs", size[1], price[1])


@pytest.mark.parametrize(
    ("typed", "inches"),
    [("7½″", 7.5), ("11,5", 11.5), ("1ft", 12), ("1' 6\"", 18), ("forty-five", 45), ("6-2ft", 24)],
)
def test_a_machines_range_is_read(typed, inches):
    state = imported(f'gun "saker": ball, range {typed}, S9, D6 wounds, 60 points\nsloop Wren')
    assert state.machines["saker"].range == inches


@pytest.mark.parametrize(
    "text",
    [
        "sloop Wren 1 × cannon",
        "sloop Wren 1 port cannon",
        "sloop Wren [1 cannon]",
        "sloop Wren.....125 pts, 1 cannon",
        "Wren the sloop: 1 cannon",
        'Flagship: sloop "Wren": 1 cannon',
        "sloop Wren: 1 cannon; Total: 1 ship, 1 gun, 125 pts",
    ],
)
def test_only_the_name_is_the_name(text):
    assert ships(text) == [("Wren", 1, 8)]


def test_words_before_a_colon_are_the_name():
    assert ships("sloop Loose cannon: mortar x1,1 cannon") == [("Loose cannon", 2, 8)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("frigate Hammer and sloop Wren", "two ships"),
        ("Wren 1 cannon (sloop)", "place “1 cannon"),
        ("sloop Wren no cannon", "place “no"),
        ("sloop Wren a pair of cannon", "place “of"),
        ("sloop Wren Ld=9", "place “Ld=9"),
        ("sloop Wren: squad 2 Marines and squad 2 Ogres", "place “squad 2 Ogres"),
        ("sloop Wren: squad 4 Marines 1 cannon", "place “1 cannon"),
    ],
)
def test_what_would_end_up_in_a_name_is_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        imported(text)


def fleet(state):
    pieces = [
        (p.kind, p.name, p.leadership, [(g.machine, g.facing, g.flaming) for g in p.guns])
        for p in state.platforms.values()
    ]
    units = sorted(str(describe_unit(unit, state)) for unit in state.units.values())
    return pieces, units, state.own_machines, [ship.sails for ship in state.ships.values()]


@given(
    st.lists(NAMES, min_size=5, max_size=5, unique_by=str.strip),
    st.tuples(SPECS, SPECS, SPECS),
    st.sampled_from(["long nine", "hell-blaster", "ol' bess", "canon à main"]),
    st.sampled_from([None, "no-sails"]),
)
def test_an_export_imports_unchanged(names, specs, machine, traits):
    assume(all(name.strip() for name in names))
    play, side = Play(HARBOUR, trial_dice(), Player("ana", "ana")), HARBOUR.defender
    try:
        DefineGun(machine, Machine("lob", 30.25, 7, "D3", 60, 6.5, True)).define(play)
        guns = f"1 {machine} bow, 1 flaming bolt thrower"
        ship = AddShip("dreadnought", names[0], guns, None, 9, traits).build(play, side, None)
        hero = add_squad(play, ship, names[1], specs[0])
        host = add_squad(play, ship, names[2], specs[1])
        play.add(UnitSpec(joined=host.name).applied_to(hero, play.state))
        crew = play.add(specs[2].applied_to(play.state.units[ship.guns[1].crew], play.state))
        play.change(crew, name=new_name(names[3], [hero.name, host.name]))
        play.change(AddBatteries(machine, names[4]).build(play, side, None)[1], leadership=6)
    except Refusal:
        assume(False)
    text = "\n".join(write_fleet(play.state, list(play.state.platforms.values())))
    assert fleet(imported(text, HARBOUR, side)) == fleet(play.state)
