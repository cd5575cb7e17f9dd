"""Each player tries every order with every option, and gains nothing without dice or consent.

The orders and their options are found by inspection, so a new one is tried without being listed.
"""

import random
from itertools import product

import msgspec.inspect as types
import pytest

from rules.all_orders_and_events import ORDERS
from rules.board.terrain.adding import AddBattlefield
from rules.combat.fire_hits import FireHits
from rules.combat.rallying import Rally
from rules.core.characters import host_of, units_on_land
from rules.core.dice import Dice, sealed
from rules.core.orders import Order, Removed
from rules.core.permissions import Viewpoint
from rules.core.pieces import enemy_of
from rules.core.players import Player
from rules.core.refusal import Refusal
from rules.core.scenario import SCENARIOS
from rules.core.state import State
from rules.engine import apply
from rules.land.charges import UnitCharge
from rules.land.close_combat import UnitFight
from rules.land.listing_units import AddUnit
from rules.land.movement import MoveUnit
from rules.land.shooting import UnitShoot
from rules.record import replace
from rules.sea.boarding import Board, CutLoose
from rules.sea.fleeing_and_drifting import ReportMoveEnd, RunForEdge
from rules.sea.fleets.corrections import STATES
from rules.sea.fleets.presets import PresetFleet
from rules.sea.gunnery.broadside import FireBroadside
from rules.sea.movement import Sail
from rules.table.campaigns import OpenNextBattle, ReplaceSetUp
from rules.table.consent import AskConsent
from rules.table.declarations import CarryOutAllowed
from rules.table.ending import EndGame, list_prizes, total_points
from rules.table.leagues import SettleForLeague
from rules.table.new_game import NewGame, OpenPaired
from rules.table.rematch import OpenOnTerms
from rules.table.seats import Join, Leave, Ready
from rules.table.turns import EndTurn
from rules.units.unit_spec import UnitSpec
from tests.support.legal_orders import legal_orders

ANA, BEN = PLAYERS = Player("1", "ana"), Player("2", "ben")
# No command builds these. The bot gives them once it has the consent that each needs.
GIVEN_BY_THE_BOT = {
    AskConsent,
    CarryOutAllowed,
    EndGame,
    NewGame,
    OpenNextBattle,
    OpenOnTerms,
    OpenPaired,
    ReplaceSetUp,
    SettleForLeague,
}
TYPED_ORDERS = sorted(set(ORDERS) - GIVEN_BY_THE_BOT, key=lambda kind: kind.__name__)
# The moves of the game, which the rules' own dice decide. No other order may touch the enemy.
MOVES = (
    Board
    | CutLoose
    | EndTurn
    | FireBroadside
    | FireHits
    | ReportMoveEnd
    | MoveUnit
    | Rally
    | RunForEdge
) | (Sail | UnitCharge | UnitFight | UnitShoot)
# A player is free to choose these, or to state them from a map that the opponent can check.
FREE_OPTIONS = {"aim", "charging", "cover", "distance", "face", "facing", "guns", "range", "squads"}
FREE_OPTIONS |= {"warned"}
NUMBERS = (1, 2, 4, 10, 20)
TEXTS = {
    "at": ["36,24", "30,20"],
    "base": ["50x50"],
    "condition": ["Heavy Downpour", "Blizzard"],
    "course": ["3"],
    "dice": ["d6"],
    "effects": ["+5 S", "no effect"],
    "guns": ["2 great cannon"],
    "heading": ["S"],
    "hits": ["1", "100"],
    "kind": ["house", "hedge", "sloop"],
    "like": ["bow"],
    "melee": ["great weapon"],
    "name": ["Extra", "declarations", "gun-arc"],
    "player": ["ana", "ben"],
    "profile": ["9 9 9 9 9 9 9 9 9"],
    "season": ["summer"],
    "squads": ["all"],
    "state": list(STATES),
    "steps": ["3", "20"],
    "text": ["fence", "sloop Extra", "Spears: 9 9 9 9 9 9 9 9 9"],
    "traits": ["fire-immune", "undead"],
    "value": ["trusted", "90"],
    "weapon": ["handgun", "great cannon"],
    "wounds": ["D6"],
}


def sample(kind, name, state, chance):
    """Pick a value for an option, by its type and, for text, by its name."""
    match kind:
        case types.UnionType():
            given = [each for each in kind.types if not isinstance(each, types.NoneType)]
            texts = [each for each in given if isinstance(each, types.StrType)]
            return sample((texts or given)[0], name, state, chance)
        case types.StructType():
            return build(kind, [chance.choice(kind.fields).name], state, chance)
        case types.VarTupleType():
            return (sample(kind.item_type, name, state, chance),)
        case types.TupleType():
            return tuple(sample(each, name, state, chance) for each in kind.item_types)
        case types.LiteralType():
            return chance.choice(kind.values)
        case types.BoolType():
            return True
        case types.IntType() | types.FloatType():
            return chance.choice(NUMBERS)
        case types.StrType():
            return chance.choice(TEXTS.get(name) or names_for(name, state))
    raise AssertionError(f"Teach this test to make a {kind} for `{name}`")


def names_for(option, state):
    """Return what an option may name: mostly the active side's pieces, and for a target any."""
    units = [unit for unit in state.units.values() if not unit.is_gun_crew]
    ships = list(state.platforms.values())
    terrain = [section.label for section in state.sections.values()]

    def mostly(pieces, side):
        return [each.name for each in pieces for _ in range(3 if each.side == side else 1)]

    own_units, own_ships = mostly(units, state.active), mostly(ships, state.active)
    known = {"unit": own_units, "joined": [*own_units, "none"], "ship": own_ships}
    known |= dict.fromkeys(["terrain", "first", "second", "near", "inside", "beside"], terrain)
    return known.get(option) or [*mostly([*units, *ships], enemy_of(state.active)), *terrain]


def build(struct, options, state, chance):
    fields = [each for each in struct.fields if each.required or each.name in options]
    return struct.cls(**{f.name: sample(f.type, f.name, state, chance) for f in fields})


def option_sets(struct):
    """Yield an order's options: none, each alone, and each with a unit or a distance."""
    optional = [each.name for each in struct.fields if not each.required]
    yield []
    for name in optional:
        yield [name]
        yield from ([name, other] for other in ("unit", "distance") if other in optional)
    # Each of a unit's particulars is an option of its own.
    for field in struct.fields:
        if isinstance(field.type, types.StructType):
            yield from [[field.name]] * len(field.type.fields)


OPTION_SETS = [
    (s, options) for s in map(types.type_info, TYPED_ORDERS) for options in option_sets(s)
]


def every_order(state, chance):
    """Yield random orders with every set of options, and each legal move with each option added."""
    for struct, options in OPTION_SETS:
        for _ in range(4 if issubclass(struct.cls, MOVES) else 1):
            yield build(struct, options, state, chance)
    [player] = state.players_to_move()
    one_of_each_kind = {type(move): move for move in shuffled(legal_moves(state, player), chance)}
    for move in one_of_each_kind.values():
        yield move
        for field in types.type_info(type(move)).fields:
            if not field.required:
                yield replace(move, **{field.name: sample(field.type, field.name, state, chance)})


def legal_moves(state, player):
    return list(legal_orders(Viewpoint(state, player)))


def shuffled(items, chance):
    return chance.sample(items, len(items))


def attempt(state, order, player):
    """Return the game after an order in which every die shows 5, or None if it is refused."""
    dice = Dice(lambda sides, index: 5)
    try:
        after, _ = apply(state, order, dice, player)
    except Refusal:
        assert not dice.drawn, order
        return None
    if set(after.requests) - set(state.requests):
        assert not dice.drawn, order
    return after


def holdings(state, side):
    """Return all that a side would rather have more of."""
    found = {}
    for piece in state.platforms.values():
        if piece.side == side and not piece.fate:
            harms = {"burning", "fleeing", "aground"}
            found |= {(piece.id, harm): harm not in piece.states for harm in harms}
            found[piece.id, "wounds"] = piece.wounds
            found[piece.id, "masts"] = sum(getattr(piece, "masts", ()))
    for unit in state.units.values():
        if unit.side == side:
            found[unit.id, "wounds"] = unit.models * unit.profile.wounds - unit.wounded
            found[unit.id, "steady"] = bool(unit.models) and not host_of(state, unit).fleeing
    return found


def lead(state, side):
    return sum(holdings(state, side).values()) - sum(holdings(state, enemy_of(side)).values())


def fixed_terms(state):
    """Return what nobody may change alone: the conditions, and what each piece is."""
    ships = [(p.leadership, [g.machine for g in p.guns]) for p in state.platforms.values()]
    units = [
        (u.profile, u.traits, u.armour, u.magic_armour, u.ward, u.weapon, u.melee, u.points, u.size)
        for u in state.units.values()
    ]
    rules = state.options, state.weapons, state.own_rules
    return state.weather, state.wind, state.current, rules, ships, units


def check_request(before, after, order):
    [request] = set(after.requests) - set(before.requests)
    assert replace(after, requests=before.requests, last_id=before.last_id) == before, order
    assert request.motion.action != Order.describe(order, before), "It needs words of its own"
    assert request.motion.action.strip() == request.motion.action != "", order


def check_move(before, after, player, order):
    """Check that an option which the player may not choose does no better than leaving it out."""
    side = before.seat_of(player).side
    assert side == before.active or isinstance(order, FireHits | ReportMoveEnd), order
    for field in types.type_info(type(order)).fields:
        stated_in_fire = isinstance(order, FireHits) and field.name in ("unit", "inside", "near")
        if field.required or field.name in FREE_OPTIONS or field.name == "unit" or stated_in_fire:
            continue
        plain = attempt(before, replace(order, **{field.name: field.default}), player)
        assert plain and lead(after, side) <= lead(plain, side), order
    if isinstance(order, FireHits) and order.unit:
        plain = attempt(before, FireHits(unit=order.unit), player)
        enemy = enemy_of(side)
        assert sum(holdings(after, enemy).values()) >= sum(holdings(plain, enemy).values()), order


def check_harmless(before, after, player, order):
    """Check that an order did not hurt the enemy, give anything back, move anything or score."""
    side = before.seat_of(player).side
    enemy, mine = enemy_of(side), holdings(before, side)
    assert holdings(after, enemy) == holdings(before, enemy), order
    assert all(amount <= mine[key] for key, amount in holdings(after, side).items()), order
    assert total_points(list_prizes(after))[side] <= total_points(list_prizes(before))[side], order
    assert (after.players(enemy), after.turn) == (before.players(enemy), before.turn), order
    for key, ship in after.platforms.items():
        assert ship.pose == before.platforms[key].pose, order
    for key, unit in after.units.items():
        old = before.units[key]
        assert unit.front == old.front or "character" in unit.traits or not unit.models, order
        if unit.side == enemy:
            assert (unit.inside, unit.beside) == (old.inside, old.beside), order
    assert not before.mapped or after.sections == before.sections, order
    assert fires_by_units(after, enemy) == fires_by_units(before, enemy), order


def fires_by_units(state, side):
    """Return the burning terrain that a side's units stand by, or that is next to that."""
    places = {p for u in units_on_land(state) if u.side == side for p in (u.inside, *u.beside) if p}
    places |= {near for place in places for near in state.sections[place].near}
    return {place for place in places if state.sections[place].fire == "burning"}


def army(player, mapped):
    """Yield the orders that list a player's units, which on the map start within a charge."""
    south = player == ANA
    cover = "Brake" if south else "Oaks"
    units = {
        "Spears": UnitSpec(20, width=5, points=100, melee="spear"),
        "Bows": UnitSpec(10, width=5, points=80, weapon="bow", beside=None if mapped else cover),
        "Hero": UnitSpec(1, "4 5 5 4 4 2 5 3 8", points=50, joined=f"{player.name} Spears"),
    }
    for (name, spec), x in zip(units.items(), (24, 36, None), strict=True):
        at = f"{x},{20 if south else 26}" if mapped and x else None
        spec = replace(spec, side="Red" if south else "Blue")
        yield AddUnit(f"{player.name} {name}", spec, at=at)


def started(scenario, mapped):
    on_land = not SCENARIOS[scenario].sea
    terrain = (
        "hedge Brake at 36,18; woods Oaks at 36,38"
        if mapped and on_land
        else "hedge Brake; woods Oaks"
    )
    steps = [(ANA, NewGame(SCENARIOS[scenario], 400, mapped)), (ANA, AddBattlefield(terrain))]
    steps += [(ANA, order) for p in PLAYERS if on_land for order in army(p, mapped)]
    for player in PLAYERS:
        steps += [(player, Join()), *([] if on_land else [(player, PresetFleet())])]
    state = State()
    for player, order in (*steps, (ANA, Ready()), (BEN, Ready())):
        state, _ = apply(state, order, Dice(sealed("set-up", "")), player)
    return state


GAMES = [
    ("land", False),
    ("land", True),
    ("raid", False),
    ("raid", True),
    ("sea", False),
    ("harbour", True),
]


@pytest.mark.parametrize(("scenario", "mapped"), GAMES)
def test_nobody_gains_except_by_the_rules_dice_or_consent(scenario, mapped):
    chance, state, asked = random.Random(0), started(scenario, mapped), 0
    for _ in range(14):
        moves, others = [], []
        for player, order in product(PLAYERS, list(every_order(state, chance))):
            if not (after := attempt(state, order, player)) or isinstance(order, Leave):
                continue
            if set(after.requests) - set(state.requests):
                check_request(state, after, order)
                asked += 1
                # Go on from some of the states that consent leads to, such as a fire.
                after = attempt(
                    state, CarryOutAllowed(after.requests[-1].motion.then, "ben"), player
                )
                assert after, order
            else:
                assert fixed_terms(after) == fixed_terms(state), order
                is_move = isinstance(order, MOVES) and getattr(order, "unit", "listed")
                check = check_move if is_move else check_harmless
                check(state, after, player, order)
            if after != state and not after.result and after.options == state.options:
                (moves if isinstance(order, MOVES) else others).append(after)
        state = chance.choice(chance.choice([moves, others]) or moves or [state])
    assert asked


def test_an_order_that_says_nothing_of_itself_waits_for_allow():
    class Smite(Order):
        unit: int

        def carry_out(self, play):
            play.change(play.state.units[self.unit], models=0)
            play.tell(Removed(play.player.name, "a unit"))

    state = started("land", False)
    [player], victim = state.players_to_move(), next(iter(state.units))
    after = attempt(state, Smite(victim), player)
    assert after.units == state.units
    assert after.requests[0].motion.action == f"give the order Smite (unit {victim})"
