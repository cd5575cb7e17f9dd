"""A broadside's odds, compared with firing it on every possible roll."""

from collections import Counter
from fractions import Fraction

import pytest

from rules import AddShip, Dice, FireBroadside, SetWeather, State, apply, sealed
from rules.core.dice import trial_dice
from rules.sea.fleets.corrections import SetShip
from rules.sea.gunnery.odds import odds_of


class DieNeeded(Exception):
    pass


def no_more_dice(sides, index):
    raise DieNeeded(sides)


def every_outcome(state, order, faces=(), share=Fraction(1)):
    try:
        yield apply(state, order, Dice(no_more_dice, faces))[0], share
    except DieNeeded as needed:
        (sides,) = needed.args
        for face in range(1, sides + 1):
            yield from every_outcome(state, order, (*faces, face), share / sides)


def battle(guns, weather="Clear", **damage):
    state = State()
    for order in (
        SetWeather(weather),
        AddShip("frigate", "Hammer", guns),
        AddShip("man'o'war" if "masts" in damage else "frigate", "Gull"),
        # Already fleeing, so that no break test multiplies the rolls.
        SetShip("Gull", state="fleeing", **damage),
    ):
        state, _ = apply(state, order, trial_dice())
    return state


def observed_odds(state, outcomes):
    before, found = list(state.ships.values())[1], Counter()
    for after, share in outcomes:
        ship = after.ships[before.id]
        found["wounds"] += share * (
            before.wounds + sum(before.masts) - ship.wounds - sum(ship.masts)
        )
        found["cripple"] += share * (ship.wounds <= 5 < before.wounds)
        found["sink"] += share * (ship.fate == "sunk")
        found["mast"] += share * (ship.masts_standing < before.masts_standing)
        found["dismast"] += share * ship.dismasted
        found["alight"] += share * ship.burning
    return found


@pytest.mark.parametrize(
    ("guns", "weather", "damage", "aim", "distance"),
    [
        ("flaming great cannon", "Drizzle", {"wounds": 6}, "hull", 12),
        ("cannon", "Clear", {"wounds": 2}, "hull", 5),
        ("cannon port, flaming cannon port", "Clear", {"wounds": 6}, "hull", 3),
        ("screaming skull catapult", "Clear", {"wounds": 8}, "hull", 30),
        ("bolt thrower", "Clear", {"wounds": 7}, "hull", 30),
        ("flame cannon", "Clear", {}, "hull", 25),
        ("flame cannon", "Clear", {}, "hull", 4),
        ("cannon port, flaming cannon port", "Clear", {"masts": 2, "mast_wounds": 1}, "mast", 30),
        ("cannon port, flaming cannon port", "Clear", {"masts": 1}, "mast", 12),
    ],
)
def test_the_odds_are_what_the_resolver_gives(guns, weather, damage, aim, distance):
    state = battle(guns, weather, **damage)
    order = FireBroadside("Hammer", "Gull", aim=aim, range=distance)
    odds = odds_of(state, order.plan(state))
    for what, share in observed_odds(state, every_outcome(state, order)).items():
        assert getattr(odds, what) == share, what


@pytest.mark.parametrize("distance", [3, 12])
def test_a_volley_guns_odds_agree_with_a_simulation(distance):
    state, order, runs = (
        battle("organ gun", wounds=7),
        FireBroadside("Hammer", "Gull", range=distance),
        4000,
    )
    outcomes = (
        (apply(state, order, Dice(sealed("seed", str(n))))[0], 1 / runs) for n in range(runs)
    )
    odds = odds_of(state, order.plan(state))
    for what, share in observed_odds(state, outcomes).items():
        assert float(getattr(odds, what)) == pytest.approx(share, abs=0.05), what


async def test_the_odds_are_shown_hull_beside_mast_and_roll_nothing(table):
    await table.play(
        '/ship add sloop Wren "cannon"\n/ship add frigate Gull\n/ship set Gull wounds:6'
    )
    said = await table("/ship odds Wren Gull range:12", "")
    # 2/3 to hit and 5/6 to wound, for D3. A mast is 1/2 to hit, and falls to a 3.
    assert "• Hull: 1.11 wounds, cripple 56%\n• Mast: 0.83 wounds, dismast 14%" in said
    assert "mast" in await table("press B1's mast")
