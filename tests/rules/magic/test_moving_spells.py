"""The spells that move a unit or have their own procedure. Expected values are from the lores."""

import pytest

from rules.combat.fight_odds import fight_odds
from rules.data.magic import SPELLS
from rules.land.charge_odds import charge_chances
from rules.land.charges import UnitCharge, UnitCharged
from rules.land.close_combat import engagement_of
from rules.land.move_rates import movement_of
from rules.magic.casting import CastSpell
from rules.magic.kinds import kind_of
from rules.magic.kinds.bolting import BoltTested
from rules.magic.kinds.comet import CometRolled
from rules.magic.kinds.moves import MovedBySpell
from rules.record import replace
from rules.table.turns import EndTurn

MAN = 'profile:"4 3 3 3 3 1 3 1 7"'
HERO = 'models:1 profile:"4 3 3 3 3 3 3 1 7"'
RIDERS = 'models:5 width:5 profile:"4 3 3 3 3 1 3 1 7, mount 8 3 0 3 3 1 2 1 5"'
SPEARS = f"Spears models:10 width:5 {MAN}"
ORCS = f"Orcs models:20 width:5 {MAN} side:Blue"


def start(game, spell, *units, places=None):
    """List a wizard who knows this spell and these units, at any places, and start Red's turn."""
    game(f"/game new land map:{places is not None}")
    game("/weather set Clear")
    places = {"Mage": "20,10 N"} | places if places else {}
    for unit in (f'Mage {HERO} traits:"character, wizard 4"', *units):
        place = places.get(unit.split()[0])
        game(f'/unit add {unit} at:"{place}"' if place else f"/unit add {unit}")
    game(f'/magic spells Mage {SPELLS[spell].lore} "{spell}"')
    game("/turn next")


def cast(game, spell, options="", dice=""):
    return game(f'/magic cast Mage "{spell}" {options} dice:2', f"cast:6,6 {dice}")


def change(game, name, **fields):
    unit = replace(game.unit(name), **fields)
    game.state = replace(game.state, units=game.state.units | {unit.id: unit})


def gone(game, name, before):
    now = game.unit(name).pose
    return round(now.x - before.x, 1), round(now.y - before.y, 1)


def test_unseen_lurker_moves_a_unit_eight_inches_after_its_own_move(game):
    start(game, "Unseen Lurker", SPEARS, ORCS, places={"Spears": "30,10 N", "Orcs": "60,40 S"})
    game("/unit move Spears 4")
    before = game.unit("Spears").pose
    cast(game, "Unseen Lurker", "Spears at:30,40")
    assert gone(game, "Spears", before) == (0, 8)


@pytest.mark.parametrize("at", ["", "at:Orcs", "at:30,18"])
def test_the_target_of_a_magical_charge_can_only_hold(game, at):
    start(game, "Unseen Lurker", SPEARS, ORCS, places={"Spears": "30,10 N", "Orcs": "30,17 S"})
    change(game, "Orcs", reaction="flee")
    charge = cast(game, "Unseen Lurker", f"Spears {at}").event(UnitCharged)
    assert (charge.reaction, charge.outcome) == ("hold", "contact")
    assert game.unit("Spears").this_turn.charged == "arrived"


def test_on_the_players_map_a_spell_allows_one_charge_of_its_own_length(game):
    start(game, "Unseen Lurker", f"Knights {RIDERS}", SPEARS, ORCS)
    change(game, "Orcs", reaction="flee")
    assert cast(game, "Unseen Lurker", "Knights").event(MovedBySpell).reach == 8
    game.refuses("/unit charge Knights Orcs distance:9", "can charge 8″")
    assert game("/unit charge Knights Orcs distance:8").event(UnitCharged).reaction == "hold"
    game.refuses("/unit charge Knights Orcs distance:8", "already charged")


def test_steed_of_shadows_flies_a_character_twenty_inches_over_other_units(game):
    start(game, "Steed of Shadows", SPEARS, ORCS, places={"Spears": "20,16 N", "Orcs": "60,40 S"})
    game.refuses('/magic cast Mage "Steed of Shadows" Spears', "only a character")
    before = game.unit("Mage").pose
    cast(game, "Steed of Shadows", "Mage at:20,45")
    assert gone(game, "Mage", before) == (0, 20)
    assert not game.unit("Mage").flies


def test_steed_of_shadows_takes_a_character_out_of_his_unit_into_a_charge(game):
    start(game, "Steed of Shadows", SPEARS, ORCS, places={"Spears": "30,10 N", "Orcs": "30,28 S"})
    change(game, "Mage", joined=game.unit("Spears").id, front=None)
    assert cast(game, "Steed of Shadows", "Mage at:Orcs").event(UnitCharged).unit == "Mage"
    assert game.unit("Mage").contacts and not game.unit("Spears").contacts


@pytest.mark.parametrize("places", [None, {"Orcs": "20,15 S"}])
def test_steed_of_shadows_takes_a_character_out_of_a_fight(game, places):
    start(game, "Steed of Shadows", ORCS, places=places)
    game("/unit charge Mage Orcs")
    cast(game, "Steed of Shadows", "Mage" + (" at:5,5" if places else ""))
    assert not game.unit("Mage").contacts and not game.unit("Orcs").contacts


@pytest.mark.parametrize(("roll", "arrives"), [("3,4", False), ("5,5", True)])
def test_the_wolf_hunts_goes_2d6_toward_an_enemy(game, roll, arrives):
    places = {"Knights": "30,10 N", "Spears": "10,10 N", "Orcs": "30,22 S"}
    start(game, "The Wolf Hunts", f"Knights {RIDERS}", SPEARS, ORCS, places=places)
    game.refuses('/magic cast Mage "The Wolf Hunts" Spears', "works only on")
    game.refuses('/magic cast Mage "The Wolf Hunts" Knights at:5,5', "toward an enemy")
    moved = cast(game, "The Wolf Hunts", "Knights", f"move:{roll}").event(MovedBySpell).moved
    assert (bool(game.unit("Knights").contacts), moved) == (arrives, None if arrives else 7)


def test_the_eagles_cry_sends_beasts_2d6_toward_their_own_edge(game):
    start(game, "The Eagle's Cry", f"Boars {RIDERS} side:Blue", places={"Boars": "20,25 S"})
    before = game.unit("Boars").pose
    cast(game, "The Eagle's Cry", "Boars", "test:4,4 move:2,3")
    assert gone(game, "Boars", before) == (0, 5)
    assert not game.unit("Boars").fleeing


@pytest.mark.parametrize(("traits", "slowed", "usual"), [("cavalry", 7, 8), ("flyer", 12, 20)])
def test_the_eagles_cry_slows_beasts_that_pass_for_one_turn(game, traits, slowed, usual):
    start(game, "The Eagle's Cry", f"Boars {RIDERS} side:Blue traits:{traits}")
    assert cast(game, "The Eagle's Cry", "Boars", "test:3,4").event(BoltTested).test.passed
    game("/turn next")
    assert movement_of(game.unit("Boars")) == slowed
    game("/turn next")
    assert movement_of(game.unit("Boars")) == usual


def test_the_oxen_stands_rallies_a_unit_with_a_quarter_left(game):
    start(game, "The Oxen Stands", SPEARS, ORCS)
    game.refuses('/magic cast Mage "The Oxen Stands" Spears', "not fleeing")
    change(game, "Spears", fleeing=True, models=2, starting_models=10)
    game.refuses('/magic cast Mage "The Oxen Stands" Spears', "25%")
    change(game, "Spears", models=3)
    assert not cast(game, "The Oxen Stands", "Spears").rolls("rally")
    assert not game.unit("Spears").fleeing


def test_healing_hand_restores_every_wound(game):
    start(game, "Healing Hand", ORCS)
    game.refuses('/magic cast Mage "Healing Hand" Mage', "no wounded model")
    change(game, "Mage", wounded=2)
    cast(game, "Healing Hand", "Mage")
    assert game.unit("Mage").wounded == 0


def test_a_comet_grows_and_then_hits_every_unit_within_d6_for_each_marker(game):
    places = {"Spears": "40,24.5 N", "Orcs": "40,36 S", "Far": "60,36 S"}
    start(game, "Comet of Casandora", SPEARS, ORCS, f"Far {HERO} side:Blue", places=places)
    cast(game, "Comet of Casandora", "at:40,30")
    assert game("/turn next", "comet:3").event(CometRolled).markers == 2
    change(game, "Mage", models=0)
    result = game("/turn next", "comet:4 radius:3 hits:2,3 wound:1")
    landed = result.event(CometRolled)
    assert (landed.radius, landed.struck) == (6, ("Spears", "Orcs"))
    assert [(len(roll.faces), roll.needs) for roll in result.rolls("wound")] == [(5, 3), (5, 3)]
    assert not game.state.spells_in_play


def test_on_the_players_map_a_comet_is_aimed_at_a_unit_and_a_wizard_has_only_one(game):
    start(game, "Comet of Casandora", ORCS)
    game.refuses("/magic cast Mage comet", "`target`")
    game.refuses("/magic cast Mage comet at:30,30", "your own map")
    cast(game, "Comet of Casandora", "Orcs")
    game.play("dice comet:1\n/turn next\ndice comet:1\n/turn next")
    game.refuses("/magic cast Mage comet Orcs", "already")
    game("/turn next", "comet:6 hits:1,1 wound:6")
    assert game.unit("Orcs").models == 18


def forecast(game, spell, target):
    aim = CastSpell("Mage", spell, target).aim(game.state)
    return kind_of(aim.spell).forecast(game.state, aim)


def test_the_odds_of_the_eagles_cry_count_a_third_die_for_the_cold_blooded(game):
    start(game, "The Eagle's Cry", f"Boars {RIDERS} side:Blue traits:cold-blooded")
    # The lowest two of three dice are over 7 in 42 rolls out of 216.
    assert forecast(game, "The Eagle's Cry", "Boars").words.startswith("19% to bolt")


def test_the_odds_of_a_spells_charge_have_no_weather_test(game):
    start(game, "Unseen Lurker", SPEARS, ORCS)
    game("/weather set Humid")
    cast(game, "Unseen Lurker", "Spears")
    order = UnitCharge("Spears", "Orcs", distance=7)
    chances = charge_chances(game.state, order.approach(game.state))
    assert (chances.contact, chances.tests) == (1, ())
    assert game(order).event(UnitCharged).outcome == "contact"


def test_a_wizard_is_credited_with_a_unit_that_his_comet_destroys(game):
    start(game, "Comet of Casandora", ORCS, f"Few models:2 {MAN} side:Blue")
    cast(game, "Comet of Casandora", "Few")
    game("/turn next", "comet:6 hits:1,1 wound:6")
    assert [name for _, name in game.unit("Mage").history.destroyed] == ["Few"]


def test_a_dispelled_comet_never_lands(game):
    start(game, "Comet of Casandora", ORCS)
    cast(game, "Comet of Casandora", "Orcs")
    game("/turn next", "comet:1")
    game('/magic dispel dice:2 spell:"Comet of Casandora"', "dispel:6,5")
    assert not game("/turn next").rolls("comet")


@pytest.mark.parametrize("places", [None, {"Orcs": "20,25 S"}])
def test_a_wall_of_fire_hits_the_front_rank(game, places):
    start(game, "Wall of Fire", ORCS, places=places)
    roll = cast(game, "Wall of Fire", "Orcs", "wound:1").roll("wound")
    assert (len(roll.faces), roll.needs) == (5, 3)
    assert [spell.spell for spell in game.state.spells_in_play] == ["Wall of Fire"]


@pytest.mark.parametrize(("steps", "hits"), [("4", 20), ("1", 5), ("turn about, 2", 0)])
def test_a_wall_of_fire_hits_each_model_that_crosses_it(game, steps, hits):
    start(game, "Wall of Fire", ORCS, places={"Orcs": "20,25 S"})
    cast(game, "Wall of Fire", "Orcs", "wound:1")
    game("/turn next", "dispel:1")
    assert game(f'/unit move Orcs "{steps}"', "wound:1").dice("wound") == hits


def test_a_wall_of_fire_needs_a_front_with_an_inch_clear(game):
    places = {"Orcs": "20,25 S", "Boss": "21,22.9 S"}
    start(game, "Wall of Fire", ORCS, f"Boss {HERO} side:Blue", places=places)
    game.refuses('/magic cast Mage "Wall of Fire" Boss', "faces all ways")
    game.refuses('/magic cast Mage "Wall of Fire" Orcs', "1″ clear")


def test_a_wall_of_fire_tests_terrain_within_an_inch(game):
    start(game, "Wall of Fire", ORCS, places={"Orcs": "20,25 S"})
    game("/terrain add wood Copse at:24.5,23 length:4")
    assert cast(game, "Wall of Fire", "Orcs", "wound:1").dice("ignite") == 1


@pytest.mark.parametrize(("roll", "returns"), [(4, True), (5, False)])
def test_law_of_gold_stops_an_item_for_a_turn_or_for_good(game, roll, returns):
    start(game, "Law of Gold", ORCS, f'Boss {HERO} side:Blue traits:"character, sword of might"')
    game.refuses('/magic cast Mage "Law of Gold" Orcs', "no magic item")
    cast(game, "Law of Gold", "Boss", f"item:{roll}")
    game("/turn next")
    assert not game.unit("Boss").has_effect("strength")
    game("/turn next")
    assert game.unit("Boss").has_effect("strength") == returns


def test_law_of_gold_takes_a_magic_shield_off_the_armour_save(game):
    boss = f'Boss {HERO} side:Blue armour:3 traits:"character, enchanted shield"'
    start(game, "Law of Gold", SPEARS, boss)
    cast(game, "Law of Gold", "Boss", "item:6")
    result = game("/unit hit Boss 1 3", "wound:6")
    assert result.roll("armour").needs == 5


def test_second_sign_of_amul_rerolls_d3_dice_in_this_turn_only(game):
    start(game, "Second Sign of Amul", SPEARS, ORCS)
    game("/unit charge Spears Orcs")
    cast(game, "Second Sign of Amul", dice="rerolls:3")
    result = game("/unit fight Spears Orcs", "hit:6 wound:1")
    again = [(roll.by, len(roll.faces)) for roll in result.rolls("wound") if roll.reroll]
    assert again == [("Spears", 2)]
    assert not game.unit("Mage").this_turn.rerolls


def test_death_dealer_lets_each_slain_model_strike_once_at_its_own_strength(game):
    start(game, "Death Dealer", f"{SPEARS} melee:halberd", ORCS)
    game("/unit charge Spears Orcs")

    def margin():
        fight = engagement_of(game.state, game.unit("Spears"), game.unit("Orcs"))
        return fight_odds(fight).margin

    before, aim = margin(), CastSpell("Mage", "Death Dealer", "Spears").aim(game.state)
    assert kind_of(aim.spell).forecast(game.state, aim).points > 0
    cast(game, "Death Dealer", "Spears")
    assert margin() > before
    dice = "hit:6 Spears/wound:1 Orcs/wound:6,6,6,1,1 break:1,1"
    rolls = game("/unit fight Spears Orcs", dice).rolls("wound", "Spears")
    assert [(len(roll.faces), roll.needs) for roll in rolls] == [(5, 3), (3, 4)]


@pytest.mark.parametrize("spell", ["Fire Ball", "Burning Head", "Storm of Cronos"])
def test_a_spell_that_takes_no_point_is_not_cast_elsewhere_than_at_names(game, spell):
    places = {"Orcs": "20,20 S", "Far": "60,44 S"}
    start(game, spell, ORCS, f"Far models:10 {MAN} side:Blue", places=places)
    game.refuses(f'/magic cast Mage "{spell}" at:Far', "takes no `at`")


def test_a_comet_can_be_aimed_at_terrain_by_its_name(game):
    start(game, "Comet of Casandora", ORCS, places={"Orcs": "20,25 S"})
    game('/terrain add woods Oak at:"40,26"')
    cast(game, "Comet of Casandora", "at:Oak")
    assert game.state.spells_in_play[0].point == (40, 26)


@pytest.mark.parametrize(
    ("spell", "why"),
    [
        ("Flaming Sword of Rhuin", "cast on the wizard"),
        ("Second Sign of Amul", "cast on the wizard"),
        ("Unseen Lurker", "cast at a friend"),
    ],
)
def test_a_helpful_spell_aimed_at_terrain_says_what_it_is_cast_on(game, spell, why):
    start(game, spell, ORCS)
    game("/terrain add woods Oak")
    game.refuses(f'/magic cast Mage "{spell}" Oak', why)


def face_a_wall(game, orcs=ORCS):
    start(game, "Wall of Fire", SPEARS, orcs, places={"Orcs": "20,25 S", "Spears": "27,19 N"})
    cast(game, "Wall of Fire", "Orcs", "wound:1")
    change(game, "Spears", front=replace(game.unit("Spears").front, x=20))
    game("/turn next", "dispel:1")


def kinds_of(result):
    return [type(event).__name__ for event in result.all_events]


def test_a_wall_of_fire_burns_chargers_once_and_before_they_fight(game):
    face_a_wall(game)
    kinds = kinds_of(game("/unit fight Orcs Spears charging:true", "wound:1 break:1,1"))
    assert kinds.count("WallCrossed") == 1 and kinds.index("WallCrossed") < kinds.index("Fought")


def test_chargers_that_a_wall_of_fire_kills_do_not_fight(game):
    face_a_wall(game)
    assert "Fought" not in kinds_of(game("/unit fight Orcs Spears charging:true", "wound:6"))
    assert (game.unit("Orcs").models, game.unit("Spears").models) == (0, 10)


def test_a_wall_of_fire_burns_a_compulsory_charge_before_the_fight(game):
    face_a_wall(game, f"{ORCS} traits:frenzy")
    kinds = kinds_of(game(EndTurn(warned=True), "wound:1 break:1,1"))
    assert kinds.count("WallCrossed") == 1 and kinds.index("WallCrossed") < kinds.index("Fought")
