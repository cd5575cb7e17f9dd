"""Fire passing from section to section."""

from hypothesis import given
from hypothesis import strategies as st

from rules import Dice, EndTurn, Ignite, Refusal, State, apply, sealed
from rules.board.terrain.adding import AddTerrain
from rules.core.dice import trial_dice
from rules.fire.spreading import IgnitionTested, fires
from rules.table.terrain_corrections import LinkTerrain, RemoveTerrain, SetTerrain

FARM = (
    '/terrain add "hedge; woods Wold length:12 near hedge; house Mill near Wold 2; '
    'jungle near hedge, Wold"'
)


def ignition_rolls(result):
    """Return the name and the score needed of each section that rolled to catch fire."""
    return [(roll.by, roll.needs) for roll in result.rolls("ignite")]


def burning(game):
    return {fire.label for fire in fires(game.state)}


def test_fire_moves_one_link_a_turn_and_tests_each_neighbour_once(game):
    game.play(f"{FARM}\n/fire ignite hedge force:true")
    assert ignition_rolls(game("/turn next", "burn:4 ignite:4")) == [("Wold 1", 4), ("Jungle", 5)]
    assert burning(game) == {"Hedge", "Wold 1"}
    assert ignition_rolls(game("/turn next", "burn:4 ignite:4")) == [("Wold 2", 4), ("Jungle", 5)]
    assert burning(game) == {"Hedge", "Wold 1", "Wold 2"}
    game.refuses("/fire ignite jungle", "one test this turn")


def test_what_went_out_can_catch_again_unless_it_stays_out(game):
    game.play("/terrain add woods length:12\n/terrain set woods fire:burning")
    assert ignition_rolls(game("/turn next", "burn:1,4 ignite:4")) == [("Woods 1", 4)]
    assert burning(game) == {"Woods 1", "Woods 2"}
    game("/game option burnt-out-stays-out on")
    assert ignition_rolls(game("/turn next", "burn:1,4")) == []
    game.refuses("/fire ignite woods", "stays out")


def test_a_downgrade_raises_both_scores(game):
    game("/game option fire-downgrade 2")
    assert not game("/fire ignite jungle").all_rolls
    assert ignition_rolls(game("/fire ignite hedge", "ignite:5")) == [("Hedge", 5)]
    assert burning(game) == {"Hedge"}
    assert game("/turn next", "burn:5").roll("burn").needs == 6
    assert not burning(game)


def test_rain_may_wet_everything(game):
    game.play("/game option rain-wets-terrain on\n/weather set Drizzle")
    assert ignition_rolls(game("/fire ignite hedge")) == [("Hedge", 5)]


def test_renaming_or_adding_again_earns_no_second_test(game):
    game("/fire ignite hedge", "ignite:1")
    game("/terrain set hedge name:Thorn")
    game.refuses("/fire ignite Thorn", "one test")
    game("/terrain remove Thorn")
    game.refuses("/fire ignite hedge", "one test")
    game.play("/terrain add reeds\n/terrain set reeds name:Thorn")
    game.refuses("/fire ignite Thorn", "one test")


async def test_each_fire_roll_is_told_with_its_die_and_its_score(table):
    await table.play(f"{FARM}\n/fire ignite hedge force:true")
    said = await table("/turn next", "4 4 4")
    assert "Hedge burns on (4, needs 4+)" in said
    assert "Wold 1 catches fire from Hedge (4, needs 4+)" in said
    assert "Jungle does not catch from Hedge (4, needs 5+)" in said
    assert "Hedge goes out (3, needs 4+)" in await table("/turn next", "3 3")
    await table("/game option fire-downgrade 2")
    assert "(no roll could pass)" in await table("/fire ignite jungle", "")


async def test_status_gives_the_chance_of_each_threat(table):
    await table.play(f"{FARM}\n/fire ignite hedge force:true\n/fire ignite Wold force:true")
    said = await table("/fire status", "")
    assert "Wold 2: 25%" in said  # 1/2 to burn on, 1/2 to catch
    assert "Jungle: 25%" in said  # 3/4 that either burns on, 1/3 to catch
    assert "Mill" not in said


async def test_a_lonely_fire_says_how_to_give_it_neighbours(table):
    assert "/terrain link" in await table("/fire ignite hedge", "6")
    assert "/terrain link" not in await table("/turn next", "6")


async def test_sixty_fires_fit_and_lose_no_detail(table):
    await table('/terrain add "' + ";".join(f"hedge {n}" for n in range(60)) + '"')
    await table.play("\n".join(f'/fire ignite "hedge {n}" force:true' for n in range(60)))
    said = await table("/turn next", "6 1 " * 30)
    assert "Fires: 30 still burning, 30 out, 0 new." in said
    assert "End turn" in said.buttons
    whole = await table.whole(said)
    assert all(f"Hedge {n} {'goes out (1' if n % 2 else 'burns on (6'}" in whole for n in range(60))


NAMES = st.sampled_from(["Ash", "Birch", "Cedar", "Elm", "Fir"])
ORDERS = st.one_of(
    st.builds(AddTerrain, st.just("woods"), NAMES, length=st.sampled_from([4, 18])),
    st.builds(LinkTerrain, NAMES, NAMES),
    st.builds(Ignite, NAMES),
    st.builds(SetTerrain, NAMES, NAMES),
    st.builds(RemoveTerrain, NAMES),
    st.just(EndTurn()),
)


@given(st.lists(ORDERS, min_size=20, max_size=60))
def test_on_any_battlefield_fire_keeps_its_limits(orders):
    state, tested = State(), []
    for name in ("Ash", "Birch", "Cedar"):
        state, _ = apply(state, AddTerrain("woods", name, length=18), trial_dice())
    for number, order in enumerate(orders):
        before, dice = state, Dice(sealed(repr(orders), str(number)))
        try:
            state, events = apply(state, order, dice)
        except Refusal:
            assert not dice.drawn
            continue
        if isinstance(order, EndTurn):
            tested = []
            in_reach = {each for fire in fires(before) for each in (fire.id, *fire.near)}
            assert {fire.id for fire in fires(state)} <= in_reach
        tested += [event.section for event in events if isinstance(event, IgnitionTested)]
        assert len(tested) == len(set(tested))
