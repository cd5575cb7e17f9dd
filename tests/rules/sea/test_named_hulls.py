"""A broadside that names kinds of hull, and adds the ships that are missing."""

import pytest


def fleet(game):
    return [(ship.name, ship.side) for ship in game.state.ships.values()]


@pytest.mark.parametrize(
    ("before", "names", "ships"),
    [
        ("", "frigate sloop", [("Frigate", "Red"), ("Sloop", "Blue")]),
        ("", "sloop sloop", [("Sloop", "Red"), ("Sloop 2", "Blue")]),
        ("/ship add frigate Wasp side:Blue", "Wasp sloop", [("Wasp", "Blue"), ("Sloop", "Red")]),
        ("/ship add sloop Wren", "frigate Wren", [("Wren", "Red"), ("Frigate", "Blue")]),
        ("/ship add sloop Wren", "frigate sloop", [("Wren", "Red"), ("Frigate", "Blue")]),
        ("/ship add sloop Wren", "sloop sloop", [("Wren", "Red"), ("Sloop", "Blue")]),
    ],
)
def test_missing_hulls_are_added_once_and_on_opposite_sides(game, before, names, ships):
    if before:
        game(before)
    for _ in range(2):
        game(f"/ship fire-broadside {names}")
        assert fleet(game) == ships
    assert sum(ship.spent.fired for ship in game.state.ships.values()) == 1
    assert game.state.wind and game.state.current


@pytest.mark.parametrize(
    ("before", "order", "words"),
    [
        ("/weather set Clear", "frigate sloop range:100", "No ship was added"),
        ("/weather set Clear", "frigate Wren", "no ship called"),
        ("/game new sea", "frigate sloop", "no ship called"),
        ("/game new sea map:false\n/game join Red", "frigate sloop", "no ship called"),
        ("/ship add sloop A side:Blue\n/ship add sloop B side:Blue", "frigate sloop", "Say which"),
    ],
)
def test_a_refusal_adds_and_rolls_nothing(game, before, order, words):
    game.play(before)
    game.refuses(f"/ship fire-broadside {order}", words)
