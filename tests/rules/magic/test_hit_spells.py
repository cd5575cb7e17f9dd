"""The spells that cause hits. Every expected number is from the table of the eight lores."""

import pytest

from rules.combat.panic import PanicTested
from rules.magic.casting import CastSpell
from rules.magic.kinds import kind_of
from rules.magic.spell_hits import OthersLeftToPlayers, SpellHit

ORCS = "/unit add Orcs 20 width:5 side:Blue"
AHEAD = ORCS + ' at:"20,18" heading:S'


def begin(game, lore, spell, *lines, mapped=False):
    place = ' at:"20,8" heading:N' if mapped else ""
    game.play(
        f"""/game new land map:{mapped}
        /weather set Clear
        /unit add Mage 1 "4 3 3 3 3 2 3 1 7" traits:"character, wizard 4"{place}
        /magic spells Mage {lore} "{spell}"
        """
        + "\n".join((*lines, "/turn next"))
    )


def cast(game, spell, target="Orcs", dice=""):
    return game(CastSpell("Mage", spell, target, 2), f"cast:6,6 {dice}")


def forecast(game, spell, target="Orcs"):
    aim = CastSpell("Mage", spell, target).aim(game.state)
    return kind_of(aim.spell).forecast(game.state, aim)


def hits_on(outcome):
    return {harm.unit: harm.blows.hits for harm in outcome.event(SpellHit).harms}


@pytest.mark.parametrize(
    ("lore", "spell", "value", "reach", "dice", "strength", "traits"),
    [
        ("fire", "Fire Ball", 5, 24, 1, 4, "missile flaming"),
        ("fire", "Fiery Blast", 8, 24, 2, 4, "missile flaming"),
        ("metal", "Distillation of Molten Silver", 8, 24, 2, 4, "missile flaming"),
        ("shadow", "Creeping Death", 6, 24, 1, 3, "missile unsaved"),
        ("beasts", "The Crow's Feast", 7, 24, 2, 3, "missile"),
        ("heavens", "Forked Lightning", 7, 24, 1, 4, ""),
        ("heavens", "Uranon's Thunder Bolt", 9, 24, 1, 4, "unsaved"),
        ("heavens", "Storm of Cronos", 9, 12, 1, 4, ""),
        ("light", "Burning Gaze", 5, 24, 1, 4, "missile flaming"),
        ("life", "Father of the Thorn", 7, 24, 2, 3, ""),
        ("life", "Master of the Wood", 7, 12, 1, 5, ""),
        ("life", "Master of Stone", 8, 12, 2, 4, ""),
        ("death", "Dark Hand of Death", 5, 24, 1, 4, "missile"),
        ("death", "Wind of Death", 8, 24, 2, 4, "missile"),
        ("death", "Drain Life", 10, 12, 1, 3, "unsaved"),
    ],
)
def test_a_spell_of_random_hits(game, lore, spell, value, reach, dice, strength, traits):
    begin(game, lore, spell, ORCS + " armour:3 traits:flammable")
    game.refuses(CastSpell("Mage", spell, "Orcs", 2, reach + 0.5), f"{reach}″")
    assert CastSpell("Mage", spell, "Orcs").aim(game.state).spell.is_missile == (
        "missile" in traits
    )
    done = cast(game, spell, dice="hits:2 wound:6 armour:1")
    (harm,) = done.event(SpellHit).harms
    assert done.roll("cast").needs == value
    assert (harm.blows.hits, harm.blows.strength, harm.fallen) == (2 * dice, strength, 2 * dice)
    assert bool(done.rolls("armour")) == ("unsaved" not in traits)
    assert harm.blows.doubled == ("flaming" in traits)


def test_a_forecast_counts_no_more_wounds_than_there_are(game):
    begin(game, "fire", "Fire Ball", ORCS + " points:200", "/unit add Boss 1 side:Blue points:60")
    assert forecast(game, "Fire Ball").points == pytest.approx(3.5 * 2 / 3 * 10)
    survives = sum((1 / 3) ** hits for hits in range(1, 7)) / 6
    assert forecast(game, "Fire Ball", "Boss").points == pytest.approx(60 * (1 - survives))


def test_losses_from_two_spells_add_up_for_panic(game):
    begin(game, "fire", "Fire Ball, Fiery Blast", ORCS)
    assert not cast(game, "Fire Ball", dice="hits:3 wound:6").events(PanicTested)
    assert cast(game, "Fiery Blast", dice="hits:1 wound:6").events(PanicTested)


@pytest.mark.parametrize(
    ("lore", "spell", "unit", "words"),
    [
        ("fire", "Fire Ball", "traits:fire-immune", "immune to fire"),
        ("metal", "Rule of Burning Iron", "traits:fire-immune", "immune to fire"),
        ("shadow", "Creeping Death", '"4 3 3 3 7 1 3 1 7"', "Strength 3"),
        ("heavens", "Forked Lightning", 'traits:"storm rage"', "storm rage"),
        ("life", "Master of the Wood", 'traits:"tree spirit"', "tree spirit"),
        ("death", "Steal Soul", "traits:daemon", "daemon"),
        ("death", "Drain Life", "traits:undead", "undead"),
    ],
)
def test_a_spell_that_could_not_hurt_is_refused(game, lore, spell, unit, words):
    begin(game, lore, spell, f"/unit add Orcs 5 {unit} side:Blue")
    game.refuses(CastSpell("Mage", spell, "Orcs", 2), words)


def test_fire_spares_an_immune_character_who_shares_the_hits(game):
    boss = '/unit add Boss 1 traits:"character, fire-immune" with:Orcs side:Blue'
    begin(game, "fire", "Fire Ball", "/unit add Orcs 2 side:Blue", boss)
    cast(game, "Fire Ball", dice="hits:2 who:3,1 wound:6")
    assert (game.unit("Orcs").models, game.unit("Boss").models) == (1, 1)


def test_fire_stops_regeneration_for_the_phase_and_doubles_wounds(game):
    trolls = '/unit add Orcs 3 "6 3 1 5 4 3 1 3 4" traits:"regeneration, flammable" side:Blue'
    begin(game, "fire", "Fire Ball", trolls)
    assert not cast(game, "Fire Ball", dice="hits:1 wound:6").rolls("regenerate")
    assert game.unit("Orcs").wounded == 2
    assert game.unit("Orcs").this_turn.burnt


@pytest.mark.parametrize(
    ("spell", "tested"), [("Fire Ball", {"Path", "Back"}), ("Conflagration of Doom", {"Back"})]
)
def test_fire_tests_terrain_by_its_target_and_a_missiles_path(game, spell, tested):
    terrain = (("Path", "22.5,13"), ("Back", "20,20.7"), ("Far", "23.5,10"))
    hedges = (f'/terrain add hedge {name} length:4 at:"{at}" heading:E' for name, at in terrain)
    begin(game, "fire", spell, *hedges, AHEAD, mapped=True)
    done = cast(game, spell, dice="hits:1 wound:1 grow:1")
    assert {roll.by for roll in done.rolls("ignite")} == tested


def test_a_fire_ball_at_terrain_is_worth_the_troops_in_it(game):
    woods = ("/terrain add woods Oak", "/terrain add woods Elm", "/terrain add woods Ash")
    units = (ORCS + " inside:Oak", "/unit add Friends 5 inside:Elm")
    begin(game, "fire", "Fire Ball", *woods, *units)
    oak, elm, ash = (forecast(game, "Fire Ball", name) for name in ("Oak", "Elm", "Ash"))
    assert elm.points < ash.points == 0 < oak.points
    done = cast(game, "Fire Ball", "Oak", "ignite:6")
    assert oak.words == f"{(7 - done.roll('ignite').needs) / 6:.0%} to catch fire"
    assert game.terrain("Oak").fire == "burning"


def test_burning_head_hits_all_on_its_line_and_any_wound_panics(game):
    friends = '/unit add Friends 5 width:5 at:"20,23" heading:N'
    beyond = '/unit add Far 5 width:5 at:"20,28" heading:S side:Blue'
    begin(game, "fire", "Burning Head", AHEAD, friends, beyond, mapped=True)
    done = cast(game, "Burning Head", dice="wound:6,1,1,1,1 panic:1")
    assert (done.roll("cast").needs, hits_on(done)) == (9, {"Orcs": 4, "Friends": 1})
    assert {roll.needs for roll in done.rolls("wound")} == {3}
    assert done.event(PanicTested).unit == "Orcs"


def test_off_the_map_a_line_hits_only_its_target(game):
    begin(game, "fire", "Burning Head", ORCS, "/unit add Far 5 side:Blue")
    done = cast(game, "Burning Head", dice="wound:1")
    assert hits_on(done) == {"Orcs": 4}
    assert done.events(OthersLeftToPlayers)


def test_conflagration_grows_while_the_casters_die_is_higher(game):
    begin(game, "fire", "Conflagration of Doom", "/unit add Orcs 60 side:Blue points:60")
    more = sum(face * (face - 1) for face in range(1, 7)) / 36 / (1 - 15 / 36)
    expected = (3.5 + more) * 2 / 3
    assert forecast(game, "Conflagration of Doom").points == pytest.approx(expected, rel=0.01)
    done = cast(game, "Conflagration of Doom", dice="hits:2 Red/grow:5,3,4 Blue/grow:4,1,4")
    assert (done.roll("cast").needs, hits_on(done)) == (11, {"Orcs": 10})


@pytest.mark.parametrize(("armour", "strength"), [("", 3), (6, 3), (5, 4), (4, 5), (1, 5)])
def test_burning_iron_picks_a_model_and_goes_by_his_armour(game, armour, strength):
    boss = f"/unit add Boss 1 traits:character with:Orcs side:Blue {armour and f'armour:{armour}'}"
    begin(game, "metal", "Rule of Burning Iron", ORCS, boss)
    done = cast(game, "Rule of Burning Iron", "Boss")
    (harm,) = done.event(SpellHit).harms
    assert (done.roll("cast").needs, harm.unit) == (3, "Boss")
    assert (harm.blows.hits, harm.blows.strength) == (1, strength)


@pytest.mark.parametrize(("roll", "is_slowed"), [(3, True), (4, False)])
def test_pit_of_shades(game, roll, is_slowed):
    # A 3″ circle on five by five 20mm bases covers five wholly, and sixteen in part.
    begin(game, "shadow", "Pit of Shades", "/unit add Orcs 25 width:5 weapon:bow side:Blue")
    done = cast(game, "Pit of Shades", dice=f"partial:4,3 wound:1 escape:{roll}")
    assert (done.roll("cast").needs, done.dice("partial"), hits_on(done)) == (11, 16, {"Orcs": 13})
    assert done.roll("wound").needs == 4
    game("/turn next")
    assert game.unit("Orcs").has_effect("half speed") == is_slowed
    assert game("/unit shoot Orcs Mage range:5", "hit:1").roll("hit").needs == 5 + is_slowed
    game("/turn next")
    assert not game.unit("Orcs").enchantments


@pytest.mark.parametrize(
    ("lore", "spell", "struck"),
    [("heavens", "Storm of Cronos", {"Orcs", "Bones"}), ("death", "Drain Life", {"Orcs", "Hid"})],
)
def test_an_area_spell_strikes_every_enemy_that_it_may(game, lore, spell, struck):
    units = (
        '/unit add Bones 5 width:5 traits:undead at:"12,8" heading:E side:Blue',
        '/unit add Hid 5 width:5 at:"30,8" heading:W side:Blue',
        '/unit add Far 5 width:5 at:"10,22" heading:S side:Blue',
        '/unit add Friends 5 width:5 at:"20,4" heading:N',
    )
    begin(game, lore, spell, '/terrain add house Inn at:"25,8"', AHEAD, *units, mapped=True)
    assert hits_on(cast(game, spell, None, "hits:2 wound:1")) == dict.fromkeys(struck, 2)


def test_off_the_map_an_area_spell_needs_a_target(game):
    begin(game, "death", "Drain Life", ORCS)
    game.refuses(CastSpell("Mage", "Drain Life"), "Give a `target`")


@pytest.mark.parametrize(
    ("spell", "kind", "dice"), [("Master of the Wood", "woods", 2), ("Master of Stone", "hill", 3)]
)
def test_terrain_gives_the_range_and_a_die_more(game, spell, kind, dice):
    far = '/unit add Far 10 at:"50,40" heading:S side:Blue'
    begin(game, "life", spell, f'/terrain add {kind} It at:"50,40"', AHEAD, far, mapped=True)
    game.refuses(CastSpell("Mage", spell, "Orcs", 2), f"from the nearest {kind}", "12″")
    assert cast(game, spell, "Far").dice("hits") == dice


@pytest.mark.parametrize(("ward", "stolen"), [(4, 1), (5, 0)])
def test_steal_soul(game, ward, stolen):
    boss = '/unit add Boss 1 "4 4 3 4 5 3 4 2 8" character armour:1 ward:5 with:Orcs side:Blue'
    begin(game, "death", "Steal Soul", ORCS, boss)
    game.refuses(CastSpell("Mage", "Steal Soul", "Boss", 2, 12.5), "12″")
    assert cast(game, "Steal Soul", "Boss", f"ward:{ward}").roll("cast").needs == 8
    assert (game.unit("Boss").wounded, game.unit("Mage").wounds_each) == (stolen, 2 + stolen)


async def test_the_result_says_the_outcome_first(table):
    await table.play(
        """/unit add Mage traits:"character, wizard 1"
        /magic spells Mage fire "Fire Ball"
        /unit add Orcs 10 side:Blue
        /turn next"""
    )
    order = '/magic cast Mage "Fire Ball" Orcs dice:2'
    said = str(await table.attempt(order, "cast:6,6 hits:3 wound:6 panic:1"))
    assert said.index("3 Orcs slain, 7 left") < said.index("3 hits")
