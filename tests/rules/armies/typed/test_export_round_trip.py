"""Whatever the bot exports, it imports unchanged."""

from random import Random

import pytest

from rules.armies.importing import MusterArmy, read_army
from rules.armies.listing import ListedUnit, Listing
from rules.armies.typed.lists import write_typed_list
from rules.data.core import CORE
from rules.data.special_rules import HAND_WEAPONS, TRAITS
from rules.record import replace
from rules.units.unit_spec import UnitSpec

NAMES = (
    "Knights",
    "2 Cannons",
    "Core",
    "Total 200 pts",
    "Mage on a Dragon",
    "Levy x2",
    "Is it you?",
    "FC (100)",
    "Great Weapon",
    "Lvl 2 = 45",
)
NOTES = (
    "light armour",
    "Level 2 wizard",
    "on a horse",
    "Rag, Tag (20)",
    "25 pts each",
    "mus",
    "Scroll x2",
    "with Levy",
)
WEAPONS = (*CORE.missiles, *CORE.machines, *CORE.land_machines, "eel gun", "swamp gas cannon")


def random_spec(chance, is_character):
    def maybe(*choices):
        return chance.choice(choices) if chance.random() < 0.4 else None

    def profile():
        cells = [str(chance.randint(1, 10)) for _ in range(9)]
        return " ".join(
            [maybe("2D6", "0") or cells[0], *cells[1:7], maybe("D6+1") or cells[7], cells[8]]
        )

    usable = [name for name in TRAITS if name not in ("chariot", "flying-high")]
    traits = ["character"] if is_character else chance.sample(usable, chance.randint(0, 5))
    is_chariot, points = chance.random() < 0.2, maybe(5, 120, 1100)
    own = maybe(profile(), f"{profile()} / {profile()}")
    return UnitSpec(
        models=1 if is_chariot or is_character else chance.choice((1, 2, 5, 23, 200)),
        profile=own,
        guessed=own and maybe(True),
        traits=", ".join([*traits, *["chariot"] * is_chariot]),
        armour=maybe(1, 6),
        magic_armour=maybe(4),
        ward=maybe(2, 5),
        weapon=maybe(*WEAPONS),
        melee=maybe(*HAND_WEAPONS),
        mount_toughness=maybe(3, 6),
        size=maybe(2, 10),
        points=points,
        mount_points=points and maybe(points),
        width=maybe(0, 1, 5, 20),
        base=maybe("25", "25x50", "100x150"),
        reaction=maybe("hold", "shoot", "flee"),
        pursue=maybe(False),
        challenges=maybe("issue", "refuse"),
        strikes=maybe("characters", "monsters"),
        champion=maybe(profile()),
        impact=maybe("S5", "2D6 S4") if is_chariot else None,
        crew_count=maybe(3) if is_chariot else None,
        crewman=maybe("7 4 0 3 4 4 3 1 7 with spear") if is_chariot else None,
        steed_count=maybe(4) if is_chariot else None,
        notes=tuple(chance.sample(NOTES, chance.randint(0, 3))),
        joined="Hosts" if is_character else None,
    )


def assert_comes_back_unchanged(game):
    def army():
        units = game.state.units
        return [replace(u, id=0, joined=u.joined and units[u.joined].name) for u in units.values()]

    before = army()
    text = "\n".join(write_typed_list(game.state, list(game.state.units.values())))
    game(MusterArmy(read_army(text, game.state), "Red"))
    for old, new in zip(before, army(), strict=True):
        assert new == old


@pytest.mark.parametrize("seed", range(10))
def test_random_units(game, seed):
    chance = Random(seed)
    units = [ListedUnit(name, random_spec(chance, chance.random() < 0.3)) for name in NAMES]
    chance.shuffle(units)
    game(MusterArmy(Listing((*units, ListedUnit("Hosts", UnitSpec(models=9)))), "Red"))
    assert_comes_back_unchanged(game)


def test_a_rule_whose_name_ends_in_a_count_comes_back(game):
    game('/unit add Thane traits:"rune of fury x2"')
    assert_comes_back_unchanged(game)


def test_guessed_profiles_stay_guesses(game):
    text = "Mage on a dragon; Captain in a chariot; 5 Knights, lances; 2 Giants; 20 Levy; Mortar"
    game(MusterArmy(read_army(text, game.state), "Red"))
    assert_comes_back_unchanged(game)
    assert all(unit.guessed for unit in game.state.units.values())


def test_every_trait_is_read_back_by_its_name(game):
    for trait in set(TRAITS) - {"flying-high"}:
        spec = read_army(f'1 "Levy" ({trait})', game.state).units[0].spec
        assert (spec.traits.lower(), spec.notes, spec.profile) == (trait.lower(), None, None)
