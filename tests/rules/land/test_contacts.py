"""Only living, steady enemies are ever locked in a fight."""

import pytest


@pytest.fixture(autouse=True)
def locked(game, list_units):
    list_units("5 width:5", "5 width:5", "/unit add Chief side:Blue with:Horde width:1")
    game("/unit charge Guard Horde")


def contacts(game):
    units = game.state.units
    return {(unit.name, units[c.enemy].name) for unit in units.values() for c in unit.contacts}


@pytest.mark.parametrize(
    ("line", "dice"),
    [
        ("/unit remove Guard", ""),
        ("/unit set Guard models:0", ""),
        ("/unit set Horde fleeing:true", ""),
        ("/weather rally unit:Guard", "rally:6"),
        ("/unit hit Horde 2 3", "wound:4 panic:6"),
    ],
)
def test_a_unit_that_is_gone_or_fleeing_is_in_no_fight(game, line, dice):
    game(line, dice)
    assert not contacts(game)


def test_a_character_holds_the_line_as_steadily_as_his_unit_did(game, survivors):
    game("/unit set Chief fleeing:true")
    game("/unit hit Horde 5 3", "wound:4")
    assert contacts(game) == {("Guard", "Chief"), ("Chief", "Guard")}
    assert survivors("Chief") == "1"
    game("/unit set Horde models:1")
    assert not contacts(game)


def test_a_fleeing_unit_is_not_drawn_into_a_fight_beside_another(game):
    game("/unit add Rabble 5 side:Blue width:5")
    game("/unit set Rabble fleeing:true")
    game.refuses('/unit fight Guard "Horde, Rabble" charging:true', "Rabble is fleeing")


@pytest.mark.parametrize("unit", ["Chief", "Horde"])
def test_a_character_and_his_unit_are_on_one_side(game, unit):
    game.refuses(f"/unit set {unit} side:Red", "Chief is with Horde")
