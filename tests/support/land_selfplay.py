"""Seeded land battles on the map, with the invariants checked after every order."""

import itertools
import random
from contextlib import suppress
from functools import partial
from typing import get_args

from rules.ai.land.unit_orders import next_land_order
from rules.armies.importing import MusterArmy
from rules.armies.listing import ListedUnit, Listing
from rules.armies.presets import ARMIES, PresetArmy, cut_to_points, preset_army
from rules.armies.typed.lists import read_typed_list
from rules.board.free_space import Blocker, fire_blockers, why_no_room
from rules.board.shapes import inner_footprint, pose_of
from rules.board.unit_positions import as_placed_on_map, placed_units, terrain_of
from rules.combat.contact import engaged_with, face_in_contact
from rules.core.characters import units_on_land
from rules.core.decisions import DEADLINE
from rules.core.dice import Dice, sealed
from rules.core.orders import Order
from rules.core.pieces import Side
from rules.core.players import Phase, Player
from rules.core.refusal import Refusal
from rules.core.scenario import SCENARIOS
from rules.core.state import State
from rules.core.units import ChallengeOrder, Reaction, StrikeOrder, Unit
from rules.data.land import FIELD
from rules.data.magic import MAGIC
from rules.data.special_rules import ARMY_RULES, HAND_WEAPONS, TRAITS, rule_set
from rules.data.weather import WEATHER
from rules.engine import apply
from rules.fire.igniting import Ignite
from rules.land.charges import UnitCharge
from rules.land.declared_hits import UnitHit
from rules.land.movement import MoveUnit
from rules.land.shooting import UnitShoot
from rules.land.unit_choices import army_choices, fights_to_roll
from rules.magic.choosing_spells import ChooseSpells
from rules.magic.planning import MagicChoices
from rules.magic.wizards import casters_of, spells_of
from rules.record import replace
from rules.table.asking import SetAsking
from rules.table.legal_orders import answers_to_decision
from rules.table.magic_orders import order_for_step
from rules.table.new_game import NewGame
from rules.table.phases import side_open_phases
from rules.table.random_terrain import RandomTerrain
from rules.table.seats import Join, Ready
from rules.table.secrets import view_for
from rules.table.switches import SWITCHES, SetOption, allowed_switch_values
from rules.table.turns import EndTurn
from rules.table.unanswered import PassDeadline
from rules.units.command_models import ONE_A_SIDE
from rules.units.traits_and_weapons import FULL_COMMAND
from rules.units.unit_spec import UnitSpec
from rules.weather.rolling import RollWeather
from tests.support.joining import may_join
from tests.support.legal_orders import magic_orders
from tests.support.selfplay import PLAYERS, Match

MOST_ORDERS = 3000
MADE_UP_SHARE = 0.25  # the share of its orders that the random player makes up, legal or not
HERO = "4 5 4 4 4 2 5 3 8"
WIZARDS = ("Adept", "Seer")
FEWEST_IN_HOST = 5  # models in a unit that may be given command models and characters
# Any unit may have these. The others are command models, or say what kind of troops it is.
RANDOM_TRAITS = [
    name
    for name, rule in TRAITS.items()
    if (rule.effects or (rule.grants and name in ARMY_RULES))
    and name not in (*ONE_A_SIDE, *FULL_COMMAND, "chariot", "skirmisher")
    and not any(effect.does == "wizard level" for effect in rule.effects)
]
# Every kind of troops that a preset army may lack. They cost nothing, so they fit any game.
OTHER_TROOPS = (
    "1 Chariot (8 3 3 3 5 4 3 1 7, mount 8 3 0 3 3 1 3 1 5, chariot, impact S5, 2 crew, 2 steeds, "
    "unit strength 4, armour 4+)\n1 Charioteer (4 5 3 4 4 2 4 3 8, with Chariot)",
    "1 War Cart (7 3 3 5 5 4 3 2 7, chariot, scythes, unit strength 4)",
    "5 Outriders (4 3 3 3 3 1 3 1 7, mount 9 3 0 3 3 1 3 1 5, cavalry, fast cavalry, bow)",
    "8 Stalkers (5 3 4 3 3 1 3 1 7, skirmisher, javelin)",
    "3 Rats (6 3 0 2 2 5 1 5 10, swarm, unit strength 3)",
    "4 Harpies (4 3 0 3 3 1 4 2 6, flyer)",
    "1 Drake Lord (4 5 3 4 4 3 5 3 9, mount 6 5 0 5 5 5 3 4 7, character, rides-large-monster, "
    "flyer, unit strength 6)",
    "1 Hydra (6 3 3 6 5 6 3 5 10, large-monster, fiery breath S3, unit strength 6)",
    "3 Gunners (4 3 3 3 3 1 3 1 7, cannon)",
    "3 Bombardiers (4 3 3 3 3 1 3 1 7, mortar)",
    "3 Organ Crew (4 3 3 3 3 1 3 1 7, organ gun)",
)


def general(state: State, side: Side, chance: random.Random) -> Order:
    return next_land_order(state, side) or EndTurn()


def random_player(state: State, side: Side, chance: random.Random) -> Order:
    """Choose a random legal order, phase by phase, or else a fight, or else the end of the turn."""
    for phase in side_open_phases(state):
        if phase == "magic" and (order := _random_magic(state, side, chance)):
            return order
        army = army_choices(state, side, [phase])
        for choices in chance.sample(army, len(army)):
            if chance.random() < MADE_UP_SHARE and (
                order := _try_random_order(state, side, choices.unit, phase, chance)
            ):
                return order
            if orders := list(choices.orders()):
                return chance.choice(orders)
    return chance.choice([*(order for *_, order in fights_to_roll(state)), EndTurn()])


def _random_magic(state: State, side: Side, chance: random.Random) -> Order | None:
    """Choose a random legal spell, with a random aim and dice, or a dispel of one in play."""
    magic = MagicChoices(state, side)
    if chance.random() < MADE_UP_SHARE and magic.plan:
        return order_for_step(magic.plan[0])
    for spell in chance.sample(magic.spells, len(magic.spells)):
        if spell.options:
            return chance.choice(spell.options).order(chance.choice(spell.dice))
    return next(magic_orders(magic), None)


def _try_random_order(
    state: State, side: Side, unit: Unit, phase: Phase, chance: random.Random
) -> Order | None:
    """Make up an order, and return it if it is legal and would not close this phase.

    A refused one must have drawn no dice.
    """
    pick, way = chance.choice, chance.choice(("left", "right"))
    target, section = pick(list(state.units)), pick(list(state.sections.values()))
    steps = (f"{way} {chance.randint(1, 90)}", f"turn {way}", f"width {chance.randint(1, 9)}")
    order = pick(
        [
            MoveUnit(unit.id, f"{pick(steps)}, {chance.randint(0, 8)}"),
            UnitCharge(unit.id, target),
            UnitShoot(unit.id, pick((target, section.id))),
            UnitHit(pick((target, section.id)), "D3", 4, flaming=True),
            Ignite(section.label),
        ]
    )
    dice = Dice(sealed("trial", ""))
    try:
        apply(state, order, dice, PLAYERS[side])
    except Refusal:
        assert not dice.drawn, f"{order} was refused after drawing dice"
        return None
    return order if order.phase_in(state) in (phase, None) else None


def _order_while_waiting(state: State, chance: random.Random) -> tuple[Player, Order]:
    """Choose another charge, an answer or the passing of the deadline, with whoever gives it."""
    assert state.decision
    army = army_choices(state, state.active, ["charges"] * (state.decision.kind == "charges"))
    if (charges := [order for unit in army for order in unit.orders()]) and chance.random() < 0.8:
        return PLAYERS[state.active], chance.choice(charges)
    if chance.random() < 0.2:
        return DEADLINE, PassDeadline()
    return PLAYERS[state.decision.side], chance.choice(answers_to_decision(state))


def check_field(state: State) -> None:
    """Assert the invariants of a battle on land."""
    declared = [unit.id for unit in state.units.values() if unit.this_turn.charged == "declared"]
    asked = state.decision if state.decision and state.decision.kind == "charges" else None
    waiting = [charge.unit for charge in asked.questions] if asked else []
    assert state.result or sorted(waiting) == declared
    assert not state.decision or len(answers_to_decision(state)) > 1
    _check_magic(state)
    _check_special_rules(state)
    if not state.turn:  # each side deploys without seeing the other
        return
    units = placed_units(state)
    for one, other in itertools.combinations(units, 2):
        assert not inner_footprint(one).intersects(inner_footprint(other)), (
            f"{one.name} is on {other.name}"
        )
    for unit in units_on_land(state):
        assert bool(as_placed_on_map(state, unit)) != bool(unit.returns_at), unit
        assert unit.models <= unit.full_strength
        assert 0 <= unit.wounded < unit.profile.wounds
    for unit in units:
        ground = [Blocker(each) for each in terrain_of(state, FIELD.ground.impassable)]
        fires = fire_blockers(state, unit) if state.options.fire_escape == "free" else []
        assert not (fault := why_no_room(unit, pose_of(unit), [*ground, *fires])), (unit, fault)
        for enemy in engaged_with(state, unit):
            assert enemy.side != unit.side
            assert face_in_contact(enemy, unit)
            assert not unit.fleeing


def _check_magic(state: State) -> None:
    """Assert the invariants of the pools, of spells in play and of what spells give to units."""
    if phase := state.magic:
        assert phase.side == state.active
        assert min(phase.power, phase.dispel) >= 0, phase
        assert len(phase.tried) == len(set(phase.tried)), "a spell was tried twice"
    in_play = [lasting.id for lasting in state.spells_in_play]
    assert len(in_play) == len(set(in_play))
    upheld = [lasting.wizard for lasting in state.spells_in_play if not lasting.outlives_wizard]
    assert len(upheld) == len(set(upheld)), "a wizard keeps two spells in play"
    assert state.result or all(state.units[wizard].models for wizard in upheld)
    for unit in state.units.values():
        assert len(unit.wizardry.spells) == len(set(unit.wizardry.spells))
        for enchantment in unit.enchantments:
            assert enchantment.in_play in (None, *in_play), enchantment
            assert state.result or (enchantment.last_turn or state.turn) >= state.turn, enchantment


def _check_special_rules(state: State) -> None:
    """Assert the invariants of command models, and of what special rules record on a unit."""
    units = list(state.units.values())
    for side, role in itertools.product(PLAYERS, ONE_A_SIDE):
        assert sum(unit.side == side and role in unit.traits for unit in units) <= 1
    captured = [taken for unit in units for taken in unit.captured_standards]
    assert len(captured) == len(set(captured)), "a standard was captured twice"
    for unit in units:
        assert all(state.units[taken].side != unit.side for taken in unit.captured_standards)
        assert not unit.out_of_range
        assert (unit.pursued_in or 0) <= state.turn
        assert len(unit.lost_rules) == len(set(unit.lost_rules))
        if unit.models:
            assert set(unit.lost_rules) <= set(rule_set(unit.traits)), unit
            assert 0 <= unit.champion_wounded < (unit.champion or unit.profile).wounds, unit
        if last := unit.last_round:
            assert last.turn <= state.turn
            assert all(state.units[enemy].side != unit.side for enemy in last.enemies)


def _with_random_rules(army: Listing, chance: random.Random) -> Listing:
    """Give a preset's units random rules, weapons and orders, and add characters to some."""
    hosts = [unit.name for unit in army.units if (unit.spec.models or 1) >= FEWEST_IN_HOST]
    heroes = [
        ListedUnit(
            name,
            UnitSpec(1, HERO, traits, armour=5, points=0, joined=chance.choice([None, *hosts])),
        )
        for name, traits in (("Bearer", "character, battle standard"), ("Duellist", "character"))
        if chance.random() < 0.7
    ]
    others = read_typed_list("\n".join(chance.sample(OTHER_TROOPS, 4)), State()).units
    units = []
    for unit in (*army.units, *heroes, *others):
        spec = unit.spec
        traits = [spec.traits or "", *chance.sample(RANDOM_TRAITS, chance.randint(0, 3))]
        is_regiment = unit.name in hosts
        if is_regiment:
            traits += chance.sample(FULL_COMMAND, chance.randint(0, 3))
        spec = replace(
            spec,
            traits=", ".join(traits),
            melee=chance.choice([spec.melee, chance.choice(list(HAND_WEAPONS))]),
            champion=HERO if is_regiment and chance.random() < 0.2 else None,
            challenges=chance.choice(get_args(ChallengeOrder)),
            strikes=chance.choice(get_args(StrikeOrder)),
            reaction=chance.choice([None, None, *get_args(Reaction)]),
            pursue=chance.random() < 0.7,
        )
        units.append(replace(unit, spec=spec))
    specs = {unit.name: unit.spec for unit in units}
    return Listing(
        tuple(
            replace(unit, spec=replace(unit.spec, joined=None))
            if unit.spec.joined and not may_join(unit.spec, specs[unit.spec.joined])
            else unit
            for unit in units
        )
    )


def _with_wizards(army: Listing, chance: random.Random) -> Listing:
    """Add two wizards of random levels to an army. They cost nothing, so they fit any game."""
    wizards = []
    for name in WIZARDS:
        traits = [f"character, wizard {chance.randint(1, len(MAGIC.levels))}"]
        traits += ["dispel scroll"] * (chance.random() < 0.3)
        spec = UnitSpec(1, HERO, ", ".join(traits), points=0)
        hosts = [
            unit.name
            for unit in army.units
            if (unit.spec.models or 1) >= FEWEST_IN_HOST and may_join(spec, unit.spec)
        ]
        wizards.append(ListedUnit(name, replace(spec, joined=chance.choice([None, *hosts]))))
    return replace(army, units=(*army.units, *wizards))


def _roll_spells(match: Match, seed: int) -> None:
    """Roll the spells of each wizard who has none. The lores come in turn, from the seed's."""
    lores = itertools.islice(itertools.cycle(MAGIC.lores), seed % len(MAGIC.lores), None)
    for side, player in PLAYERS.items():
        for wizard in casters_of(view_for(match.game.state, player), side):
            if not spells_of(wizard):
                match.give(player, ChooseSpells(wizard.id, next(lores)))


def start_battle(
    seed: int, points: int | None = None, random_rules: bool = False, wizards: bool = False
) -> Match:
    """Start a battle. The seed picks its ground, armies, weather, switches and any random rules."""
    chance, match = random.Random(seed), Match(seed, check_field, MOST_ORDERS)
    give = partial(match.give, PLAYERS["Red"])
    scenario = SCENARIOS[chance.choice(("land", "land", "raid"))]
    give(NewGame(scenario, points or chance.randrange(300, 1001, 100), True, 6))
    give(RandomTerrain())
    give(RollWeather(chance.choice(list(WEATHER.seasons))))
    for name in SWITCHES:
        with suppress(Refusal):
            give(SetOption(name, chance.choice(allowed_switch_values(name))))
    for side, player in PLAYERS.items():
        match.give(player, Join(side))
        name = chance.choice(list(ARMIES))
        if random_rules or wizards:
            army = cut_to_points(preset_army(name), match.game.state.points)
            army = _with_random_rules(army, chance) if random_rules else army
            match.give(player, MusterArmy(_with_wizards(army, chance) if wizards else army))
        else:
            match.give(player, PresetArmy(army=name))
    while not match.game.state.turn:  # sealed lists are locked first, by a Ready of their own
        if wizards and not match.game.state.lists_are_sealed:
            _roll_spells(match, seed)
        match.give(next(seat.player for seat in match.game.state.seats if not seat.ready), Ready())
    return match


def battle(
    seed: int,
    blue_is_general: bool = False,
    points: int | None = None,
    random_rules: bool = False,
    wizards: bool = False,
) -> Match:
    """Play a seeded battle to its end, with random orders unless Blue is the computer's general.

    In one battle in three, both sides are asked about charges and spells.
    """
    chance, match = random.Random(seed), start_battle(seed, points, random_rules, wizards)
    for player in PLAYERS.values() if seed % 3 == 2 else ():
        match.give(player, SetAsking("charges", asks=True))
        match.give(player, SetAsking("spells", asks=True))
    while not (state := match.game.state).result:
        if state.decision:
            match.give(*_order_while_waiting(state, chance))
            continue
        mind = general if blue_is_general and state.active == "Blue" else random_player
        match.give(
            PLAYERS[state.active],
            mind(view_for(state, PLAYERS[state.active]), state.active, chance),
        )
    return match
