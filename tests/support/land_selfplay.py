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
from rules.armies.typed_armies import read_typed_list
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
from rules.data.special_rules import ARMY_RULES, HAND_WEAPONS, TRAITS, rule_set
from rules.data.weather import WEATHER
from rules.engine import apply
from rules.fire.igniting import Ignite
from rules.land.charges import UnitCharge
from rules.land.declared_hits import UnitHit
from rules.land.movement import MoveUnit
from rules.land.shooting import UnitShoot
from rules.land.unit_choices import army_choices, fights_to_roll
from rules.record import replace
from rules.table.asking import SetAsking
from rules.table.legal_orders import answers_to_decision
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
from tests.support.selfplay import PLAYERS, Match

MOST_ORDERS = 3000
MADE_UP_SHARE = 0.25  # the share of its orders that the random player makes up, legal or not
HERO = "4 5 4 4 4 2 5 3 8"
FEWEST_IN_HOST = 5  # models in a unit that may be given command models and characters
# Any unit may have these. The others are command models, or say what kind of troops it is.
RANDOM_TRAITS = [
    name
    for name, rule in TRAITS.items()
    if (rule.effects or (rule.grants and name in ARMY_RULES))
    and name not in (*ONE_A_SIDE, *FULL_COMMAND, "chariot", "skirmisher")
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
        army = army_choices(state, side, [phase])
        for choices in chance.sample(army, len(army)):
            if chance.random() < MADE_UP_SHARE and (
                order := _try_random_order(state, side, choices.unit, phase, chance)
            ):
                return order
            if orders := list(choices.orders()):
                return chance.choice(orders)
    return chance.choice([*(order for *_, order in fights_to_roll(state)), EndTurn()])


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
    army = army_choices(state, state.active, ["charges"])
    if (charges := [order for unit in army for order in unit.orders()]) and chance.random() < 0.8:
        return PLAYERS[state.active], chance.choice(charges)
    if chance.random() < 0.2:
        return DEADLINE, PassDeadline()
    return PLAYERS[state.decision.side], chance.choice(answers_to_decision(state))


def check_field(state: State) -> None:
    """Assert the invariants of a battle on land."""
    declared = [unit.id for unit in state.units.values() if unit.this_turn.charged == "declared"]
    waiting = [charge.unit for charge in state.decision.questions] if state.decision else []
    assert state.result or sorted(waiting) == declared
    assert not state.decision or len(state.decision.answers) > 1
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


def start_battle(seed: int, points: int | None = None, random_rules: bool = False) -> Match:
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
        if random_rules:
            army = cut_to_points(preset_army(name), match.game.state.points)
            match.give(player, MusterArmy(_with_random_rules(army, chance)))
        else:
            match.give(player, PresetArmy(army=name))
    while not match.game.state.turn:  # sealed lists are locked first, by a Ready of their own
        match.give(next(seat.player for seat in match.game.state.seats if not seat.ready), Ready())
    return match


def battle(
    seed: int, blue_is_general: bool = False, points: int | None = None, random_rules: bool = False
) -> Match:
    """Play a seeded battle to its end, with random orders unless Blue is the computer's general.

    In one battle in three, both sides are asked about charges.
    """
    chance, match = random.Random(seed), start_battle(seed, points, random_rules)
    for player in PLAYERS.values() if seed % 3 == 2 else ():
        match.give(player, SetAsking("charges", asks=True))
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
