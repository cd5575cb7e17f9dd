"""The animosity tests of orcs and goblins at the start of their turn, and what a failure does."""

from rules.board.forced_moves import advance_until_blocked
from rules.board.shapes import distance, pose_of
from rules.board.unit_positions import placed_units
from rules.combat.attack_numbers import FIGHTING, Attack, attack_numbers
from rules.combat.missile_fire import Aiming, resolve_shooting, why_shot_impossible
from rules.combat.wounds import Harm, Hits, inflict_hits, report_wounded, roll_hits
from rules.core.characters import is_with_unit, units_on_land
from rules.core.dice import ScoreRolls, Test, trial_dice
from rules.core.orders import Event, Play
from rules.core.state import State
from rules.core.units import Unit
from rules.data.animosity import ANIMOSITY, AnimosityResult
from rules.data.core import Missile
from rules.data.land import FIELD
from rules.land.straight_moves import advance_toward, length_over_terrain
from rules.land.targets import units_in_sight
from rules.record import replace
from rules.units.effects import effects_on, with_living_characters
from rules.units.profiles import charge_reach, roll_unit_movement, with_rolled
from rules.units.shooting_weapons import weapon_of


class AnimosityPassed(Event):
    """These units have passed their animosity tests at the first roll."""

    rules = ("animosity",)

    units: tuple[str, ...]
    faces: tuple[int, ...]


class AnimosityFailed(Event):
    """A unit has failed its first roll for animosity. With no `result`, it passed a second."""

    rules = ("animosity",)

    unit: str
    tests: tuple[Test, ...]
    special_rules: tuple[str, ...] = ()  # those that gave it a second roll
    face: int | None = None  # of the roll for the result
    result: AnimosityResult | None = None
    victim: str | None = None  # the friend that it attacks
    inches: float | None = None  # of its extra move
    by_hand: bool = False  # off the map, its player must make that move or attack


class Brawled(Event):
    """A unit's front rank, or their steeds, have struck at a friend out of animosity."""

    rules = ("animosity",)

    unit: str
    hit: ScoreRolls
    harm: Harm
    by_mounts: bool = False


def roll_animosity_tests(play: Play) -> None:
    """Test each of the active side's units that must, and carry out the failures."""
    passed: list[tuple[Unit, Test]] = []
    first_event = len(play.events)
    for unit in map(play.current, _units_that_test(play.state)):
        if unit.this_turn.squabbling or not _must_test(play.state, unit):
            continue
        test = _roll_test(play, unit)
        if test.passed:
            passed.append((unit, test))
        else:
            _resolve_failure(play, unit, test)
    if passed:
        names = tuple(unit.name for unit, _ in passed)
        faces = tuple(test.rolled or 0 for _, test in passed)
        play.tell_at(first_event, AnimosityPassed(names, faces), *(unit for unit, _ in passed))


def _units_that_test(state: State) -> list[Unit]:
    return [unit for unit in units_on_land(state) if _must_test(state, unit)]


def _must_test(state: State, unit: Unit) -> bool:
    if unit.side != state.active or not unit.has_effect("animosity"):
        return False
    is_busy = unit.contacts or unit.fleeing or unit.is_stupid or unit.position == "flying-high"
    is_absent = unit.returns_at or (state.has_land_map and not unit.pose)
    is_exempt = unit.artillery or unit.is_chariot or unit.has_effect("quells animosity")
    if is_busy or is_absent or is_exempt or is_with_unit(state, unit):
        return False
    models = sum(member.models for member in with_living_characters(state, unit))
    return bool(unit.models) and models >= ANIMOSITY.fewest_models


def _roll_test(play: Play, unit: Unit) -> Test:
    test = play.dice.to("animosity", unit.name).test(ANIMOSITY.passes_on)
    play.tally_test(unit.side, test)
    return test


def _resolve_failure(play: Play, unit: Unit, test: Test) -> None:
    """Roll again if a friend quells the failure. If it stands, roll its result and carry it out."""
    quelling = effects_on(play.state, unit).rules("quells animosity")
    tests = (test, _roll_test(play, unit)) if quelling else (test,)
    event = AnimosityFailed(unit.name, tests, quelling)
    if tests[-1].passed:
        play.tell(event, unit)
        return
    (face,) = play.dice.to("quarrel", unit.name).faces(1)
    event = replace(event, face=face, result=ANIMOSITY.results[face - 1])
    if event.result == "we'll show 'em":
        play.tell(replace(event, inches=_surge(play, unit), by_hand=not unit.pose), unit)
        return
    play.mark_this_turn(unit, squabbling=True)
    if event.result == "get 'em":
        _attack_friend(play, play.current(unit), event)
    else:
        play.tell(event, unit)


def _surge(play: Play, unit: Unit) -> float:
    """Make a unit's extra move toward the nearest enemy in sight, and return its length."""
    move, state = roll_unit_movement(play, unit), play.state
    if not unit.pose:
        return move
    enemies = [other for other in placed_units(state) if other.side != unit.side]
    if enemy := next(units_in_sight(state, unit, enemies), None):
        return advance_toward(play, play.current(unit), enemy, move)
    heading = pose_of(unit).heading
    length = length_over_terrain(state, unit, heading, move)
    return advance_until_blocked(play, unit, heading, length)


def _attack_friend(play: Play, unit: Unit, event: AnimosityFailed) -> None:
    """Shoot at or charge the nearest friend that also tests, if there is one within reach."""
    friends = [friend for friend in _units_that_test(play.state) if friend.id != unit.id]
    weapon = weapon_of(play.state, unit)
    if not (unit.pose and friends):
        play.tell(replace(event, by_hand=bool(friends)), unit)
    elif isinstance(weapon, Missile):
        friend = min(friends, key=lambda friend: distance(unit, friend))
        aiming, name = Aiming(unit, friend, distance(unit, friend)), unit.weapon or ""
        if why_shot_impossible(play.state, aiming, name, weapon):
            play.tell(event, unit)
        else:
            play.tell(replace(event, victim=friend.name), unit, friend)
            resolve_shooting(play, aiming, name, weapon)
    elif victim := _charge_friend(play, unit, friends):
        play.tell(replace(event, victim=victim.name), unit, victim)
        _brawl(play, play.current(unit), victim)
    else:
        play.tell(event, unit)


def _charge_friend(play: Play, unit: Unit, friends: list[Unit]) -> Unit | None:
    """Move a unit up to the nearest of these friends that its charge reaches, and return it."""
    reach = charge_reach(unit, roll_unit_movement(play, unit))
    unit = play.current(unit)
    near = [friend for friend in friends if distance(unit, friend) <= reach]
    for friend in units_in_sight(play.state, unit, near):
        trial = Play(play.state, trial_dice(), play.player)
        advance_toward(trial, unit, friend, reach)
        if distance(trial.current(unit), friend) <= FIELD.keep_clear:
            advance_toward(play, unit, friend, reach)
            return friend
    return None


def _brawl(play: Play, unit: Unit, friend: Unit) -> None:
    """Have two friends' front ranks strike each other at once, with no result and no panic."""
    play.mark_this_turn(friend, squabbling=True)
    models = min(unit.files, friend.files)
    _strike(play, unit, friend, models, is_charging=True)
    _strike(play, friend, unit, models, is_charging=False)
    report_wounded(play, unit, friend)


def _strike(play: Play, unit: Unit, friend: Unit, models: int, is_charging: bool) -> None:
    situation = FIGHTING.including("first round", "to the front")
    situation = situation.including("charging", "moved") if is_charging else situation
    strikers = [(unit, situation)]
    if unit.mount and unit.mount.weapon_skill:
        steeds = replace(unit, profile=unit.mount, melee=None)
        strikers.append((steeds, situation._replace(is_mount=True)))
    for listed, when in strikers:
        if not (target := play.current(friend)).models:
            return
        striker = with_rolled(play, listed, "attacks", "weapon_skill", "strength")
        attack = Attack(0, True, striker, when, by=unit.name)
        attacks = effects_on(play.state, striker, when).characteristic(striker, "attacks") * models
        (hit,) = roll_hits(play, attack_numbers(play.state, attack, target), attacks, unit.name)
        harm = inflict_hits(play, target, Hits(hit.passed, attack, hit.sixes))
        play.tell(Brawled(unit.name, hit, harm, when.is_mount), unit, friend)
