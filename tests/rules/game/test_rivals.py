"""Each player tries every order at every moment, and gains nothing for free."""

import random
from itertools import product

import pytest

from rules import (
    AddShip,
    Dice,
    EndTurn,
    Extinguish,
    FireBroadside,
    Ignite,
    Player,
    Refusal,
    RollWeather,
    SetWeather,
    State,
    apply,
    sealed,
)
from rules.ai.fitting import Refit
from rules.armies.guesses import SetProfiles
from rules.armies.mustering import MusterArmy
from rules.armies.presets import PresetArmy, preset_army
from rules.board.terrain.laying import AddBattlefield, AddTerrain
from rules.game.battlefield import RandomTerrain
from rules.game.deployment import DeployArmy
from rules.game.ending import EndGame
from rules.game.league_games import SettleForLeague
from rules.game.levels import SetLevel
from rules.game.opening import NewGame
from rules.game.pairing import OpenPaired
from rules.game.rematch import OpenOnTerms
from rules.game.requests import Ask, Decline
from rules.game.rivalry import Correction, MakeAllowed
from rules.game.rolling import Roll
from rules.game.rule_sets import ChooseRules
from rules.game.seats import Join, Leave, Ready, TakeChair
from rules.game.switches import SetOption
from rules.game.terrain import LinkTerrain, RemoveTerrain, SetTerrain
from rules.game.units.fighting import UnitCharge, UnitFight
from rules.game.units.roster import AddUnit, RemoveUnit, SetUnit
from rules.game.units.shooting import UnitShoot
from rules.game.units.unknown_weapons import SortWeapon
from rules.kinds import ORDERS
from rules.land.declared_hits import UnitHit
from rules.land.deploying import DeployUnit
from rules.land.locking import Disengage
from rules.land.moving import MoveUnit
from rules.model.core import Machine
from rules.model.pieces import enemy_of
from rules.model.players import Motion
from rules.model.scenario import SCENARIOS
from rules.naval.boarding import Board, CutLoose
from rules.naval.fleet.batteries import AddBatteries
from rules.naval.fleet.corrections import STATES, RemoveShip, SetShip
from rules.naval.fleet.deployment import Deploy
from rules.naval.fleet.machines import DefineGun
from rules.naval.fleet.mustering import ImportFleet
from rules.naval.fleet.presets import PresetFleet, ReadyMadeBattle
from rules.naval.movement.flight import Landfall, Run
from rules.naval.movement.sailing import Sail
from rules.naval.ships.wind import SetWind
from rules.troops.charging import Charge
from rules.troops.fire_hits import FireHits
from rules.troops.foul_weather import MayShoot
from rules.troops.lightning import RollLightning
from rules.troops.nerve import TestLeadership
from rules.troops.rallying import Rally
from rules.troops.unit_spec import UnitSpec
from rules.troops.weapons import DefineWeapon

ANA, BEN = PLAYERS = Player("1", "ana"), Player("2", "ben")
# Only the bot gives these, once it has the consent or the confirmation that each needs.
GUARDED = {MakeAllowed, EndGame, NewGame, OpenOnTerms, OpenPaired, SettleForLeague}


def every_order(state, chance):
    pick = chance.choice
    ships, units = list(state.platforms) or ["none"], list(state.units) or ["none"]
    ship, other, unit, foe = pick(ships), pick(ships), pick(units), pick(units)
    place = pick(["Hedge", "Mill", "Tavern"])
    changes = [
        UnitSpec(models=chance.randint(0, 4)),
        UnitSpec(wounds=pick([1, 2])),
        UnitSpec(fleeing=pick([True, False])),
        UnitSpec(profile="9 9 9 9 9 9 9 9 9"),
        UnitSpec(armour=2),
        UnitSpec(weapon="handgun"),
        UnitSpec(points=0),
        UnitSpec(position=pick(["ground", "high-ground"])),
        UnitSpec(inside=pick([place, "none"])),
    ]
    return [
        *(SetUnit(unit, change) for change in changes),
        SetShip(ship, wounds=chance.randint(0, 10)),
        SetShip(ship, masts=pick([0, 1])),
        SetShip(ship, mast_wounds=pick([1, 3])),
        SetShip(ship, burning=pick([True, False])),
        SetShip(ship, state=pick(list(STATES))),
        SetShip(ship, leadership=10),
        SetShip(ship, guns="2 great cannon"),
        SetShip(ship, at="36,24"),
        SetShip(ship, heading="S"),
        SetWeather(pick(["Heavy Downpour", "Blizzard"])),
        SetWind(pick(["north", "south"])),
        SetOption("gun-arc", "90"),
        ChooseRules("club"),
        SetLevel("easy"),
        DefineGun("doom", Machine("ball", 99, 10, "D6", 0)),
        AddShip("sloop", "Extra"),
        AddBatteries("cannon"),
        ImportFleet("sloop Extra"),
        PresetFleet(replacing=True),
        Refit("swarm", None),
        ReadyMadeBattle(),
        MusterArmy(preset_army("Town militia")),
        PresetArmy(replacing=True),
        SetProfiles("Ogres: 9 9 9 9 9 9 9 9 9"),
        RemoveShip(ship),
        Deploy(ship, "8,8"),
        AddUnit(f"Extra {state.last_id}", UnitSpec(4)),
        AddUnit("Stowaways", UnitSpec(4), ship),
        RemoveUnit(unit),
        AddTerrain("house", "Screen"),
        AddBattlefield("fence"),
        LinkTerrain("Hedge", "Mill", pick([True, False])),
        SetTerrain(place, fire=pick(["burning", "unburnt"])),
        SetTerrain(place, category="tinder"),
        RemoveTerrain(place),
        Extinguish(place),
        Ignite(place, pick([None, "wet"]), force=pick([True, False])),
        FireHits(unit=unit),
        FireHits(1, unit=unit, traits="fire-immune"),
        Rally(unit=unit),
        Charge(unit=unit),
        MayShoot("bow", unit=unit),
        RollLightning(1),
        RollWeather("summer"),
        Roll("d6"),
        UnitShoot(unit, foe, weapon="bow"),
        SortWeapon(unit, "gunpowder machine"),
        UnitFight(unit, foe),
        UnitCharge(unit, foe),
        UnitHit(foe, "2", 4),
        TestLeadership(unit),
        Disengage(unit),
        MoveUnit(unit, "3"),
        DeployUnit(unit, "30,30"),
        DeployArmy(pick(["Red", "Blue"]), afresh=True),
        RandomTerrain(),
        DefineWeapon("doom bow", "bow", 99, 10),
        Sail(ship, "3"),
        Run(ship, 2),
        Landfall(ship, "edge"),
        FireBroadside(ship, other),
        Board(ship, other, "all"),
        CutLoose(ship),
        Join(),
        Leave(pick(["ana", "ben"])),
        Ready(),
        TakeChair(),
        Ask(Motion("undo", ANA), ("Blue",)),
        Decline(pick([0, *(each.id for each in state.requests)])),
        EndTurn(),
    ]


def holdings(state, side):
    """All that a side would rather have more of."""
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
            found[unit.id, "steady"] = not unit.fleeing
    return found


def terms(state, ids):
    """What nobody may change alone: the conditions, and what these pieces are."""
    ships = [(p.leadership, [g.machine for g in p.guns]) for p in state.platforms.values()]
    units = [(u.profile, u.armour, u.weapon, u.points) for u in state.units.values() if u.id in ids]
    return state.weather, state.wind, state.options, state.weapons, ships, units


def check_fair(before, after, player, order):
    side = before.seat_of(player).side
    own_turn, ids = side == before.active, before.units.keys() & after.units.keys()
    assert terms(before, ids) == terms(after, ids), order
    if own_turn and isinstance(order, EndTurn | Board):
        return
    mine, theirs = holdings(before, side), holdings(before, enemy_of(side))
    for key, amount in holdings(after, side).items():
        assert amount <= mine.get(key, 0) or (own_turn and isinstance(order, AddUnit)), order
    assert holdings(after, enemy_of(side)) == theirs, order
    assert after.players(enemy_of(side)) == before.players(enemy_of(side)), order
    poses = [[each.pose for each in state.platforms.values()] for state in (before, after)]
    assert poses[0] == poses[1] or (own_turn and isinstance(order, Sail)), order
    assert own_turn or (after.sections, after.turn) == (before.sections, before.turn), order


def started(scenario, mapped):
    steps = [
        (ANA, NewGame(SCENARIOS[scenario], 400, mapped)),
        (ANA, AddBattlefield("hedge; house Mill")),
    ]
    for player in PLAYERS:
        troops = AddUnit(f"{player.name}'s Ogres", UnitSpec(3, "6 3 2 4 4 3 2 3 7", inside="Hedge"))
        steps += [(player, Join()), (player, troops if scenario == "land" else PresetFleet())]
    state = State()
    for player, order in (*steps, (ANA, Ready()), (BEN, Ready())):
        state, _ = apply(state, order, Dice(sealed("set-up", "")), player)
    return state


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize(
    ("scenario", "mapped"), [("land", None), ("sea", False), ("harbour", True)]
)
def test_nobody_gains_without_dice_their_turn_or_consent(scenario, mapped, seed):
    chance, state, asked = random.Random(seed), started(scenario, mapped), 0
    for moment in range(40):
        onward = []
        for player, order in product(PLAYERS, every_order(state, chance)):
            dice = Dice(sealed(str(seed), str(moment)))
            try:
                after, _ = apply(state, order, dice, player)
            except Refusal:
                assert not dice.drawn, order
                continue
            if not dice.drawn:
                check_fair(state, after, player, order)
            asked += isinstance(order, Correction) and len(after.requests) > len(state.requests)
            if not (after.result or isinstance(order, Leave)):
                onward += [after] * (8 if isinstance(order, EndTurn) else 1)
        state = chance.choice(onward)
    assert asked


def test_every_kind_of_order_is_tried():
    assert {type(order) for order in every_order(State(), random.Random(0))} == set(
        ORDERS
    ) - GUARDED
