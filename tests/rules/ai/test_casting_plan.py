"""The plan for a magic phase, which the panel offers and the computer follows."""

from rules.ai.land.unit_orders import next_land_order
from rules.magic.casting import CastSpell
from rules.magic.planning import MagicChoices
from rules.table.magic_orders import order_for_step


def start(game, spells, *lines, level=4):
    mage = f'/unit add Mage traits:"character, wizard {level}"\n/magic spells Mage fire "{spells}"'
    game.play("\n".join([mage, *lines, "/turn next"]))


def planned(game):
    return [order_for_step(step) for step in MagicChoices(game.state, "Red").plan]


def test_the_plan_aims_at_the_dearest_target_and_fits_the_pool(game):
    units = (f"/unit add {n} 10 side:Blue points:{p}" for n, p in (("Rats", 20), ("Elves", 300)))
    start(game, "Fire Ball, Fiery Blast", *units)
    orders = planned(game)
    assert [order.spell for order in orders] == ["Fiery Blast", "Fire Ball"]
    assert {order.target for order in orders} == {game.unit("Elves").id}
    assert sum(order.dice for order in orders) <= 2 + 4


def test_a_dear_wizard_does_not_risk_a_miscast_for_a_worthless_target(game):
    start(game, "Fiery Blast", "/unit set Mage points:400", "/unit add Rats 10 side:Blue points:1")
    assert planned(game) == []


def test_the_computer_casts_the_plans_first_spell(game):
    start(game, "Fire Ball", "/unit add Orcs 10 side:Blue", level=1)
    # One die casts Fire Ball one time in three, and a wizard of level 1 may use two.
    expected = CastSpell(game.unit("Mage").id, "Fire Ball", game.unit("Orcs").id, 2)
    assert next_land_order(game.state, "Red") == expected


def test_with_very_many_wizards_later_plans_reach_all_of_them(game):
    game("/game new land")
    game("/unit add Horde 200 side:Blue points:2000 traits:unbreakable")
    for number in range(10):
        game(f'/unit add "Mage {number}" traits:"wizard 4"')
        game(f'/magic spells "Mage {number}" fire "Fire Ball"')
    game("/turn next")
    casters = []
    while orders := planned(game):
        name = game.state.units[orders[0].wizard].name
        game(f'/magic cast "{name}" "Fire Ball" Horde dice:2', "cast:2")
        casters.append(name)
    assert sorted(casters) == [f"Mage {number}" for number in range(10)]
