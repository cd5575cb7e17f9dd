"""Says why a unit cannot charge, move or shoot."""

from bot.features.land.panel.turn import LandTurn
from bot.ui.narration import range_text
from rules.board.shapes import distance
from rules.board.unit_positions import as_placed_on_map, nearest_enemy
from rules.combat.missile_fire import Aiming, why_shot_impossible
from rules.core.characters import host_of, is_with_unit, units_on_land
from rules.core.players import Phase
from rules.core.refusal import Refusal
from rules.core.words import join_words
from rules.land.charges import longest_charge, measure_charge, why_not_charge
from rules.land.measuring import measure_shot
from rules.land.movement import ready_to_move
from rules.land.shooting import usual_range, why_not_shoot, why_not_shoot_at
from rules.land.unit_choices import UnitChoices
from rules.table.phases import open_phases
from rules.units.effects import effects_on
from rules.weather.shooting import permission_to_shoot


def why_no_action(turn: LandTurn, choices: UnitChoices, phase: Phase) -> str:
    """Return a sentence that says why a unit can do nothing in this phase."""
    state, unit = choices.state, choices.unit
    if phase not in open_phases(turn.actor):
        return f"It is too late for {phase}: you have gone on to the {turn.step.phase}."
    if host_of(state, unit).fleeing:
        return f"{unit.name} is fleeing."
    if phase != "charges" and choices.must_charge:
        host = host_of(state, unit)
        rules = join_words(effects_on(state, host).rules("must charge"))
        return f"{host.name} must charge, because of {rules}."
    if phase == "moves":
        found = ready_to_move(state, unit)
        return str(found) if isinstance(found, Refusal) else f"{unit.name} has been told to hold."
    return _why_no_charge(choices) if phase == "charges" else why_no_shot(choices)


def _why_no_charge(choices: UnitChoices) -> str:
    state, unit = choices.state, choices.unit
    if is_with_unit(state, unit):
        return f"{unit.name} charges only with {host_of(state, unit).name}."
    if refusal := why_not_charge(state, unit):
        return str(refusal)
    if not (enemy := nearest_enemy(state, unit) if unit.pose else None):
        return f"{unit.name} has no enemy that can be charged."
    if (apart := distance(unit, enemy)) > (reach := longest_charge(unit)):
        return f"{unit.name} can charge {reach}″, and the nearest enemy is {range_text(apart)} off."
    # The rest of a refusal is advice about the typed command.
    return str(measure_charge(state, unit, enemy)).partition(" If a rule")[0]


def weather_ban(choices: UnitChoices) -> str | None:
    """Return why the weather forbids a unit's weapon at any range, as a clause, or None."""
    weapon = choices.weapon
    return permission_to_shoot(choices.state, weapon, None).barred if weapon else None


def why_no_shot(choices: UnitChoices) -> str:
    """Return a sentence that says why a unit has no shot, going by the nearest enemy."""
    state, unit, weapon = choices.state, choices.unit, choices.weapon
    if barred := weather_ban(choices):
        return f"{unit.name} cannot shoot: {barred}."
    if refusal := why_not_shoot(state, unit):
        return str(refusal)
    if not weapon:
        return f"{unit.name} cannot shoot until I know what sort of weapon it has."
    placed = as_placed_on_map(state, unit)
    enemies = [other for other in units_on_land(state) if other.side != unit.side]
    on_map = [other for other in enemies if other.pose]
    if placed and on_map:
        enemy = min(on_map, key=lambda other: distance(placed, other))
        apart = distance(placed, enemy)
        if barred := permission_to_shoot(state, weapon, apart).barred:
            return f"{unit.name} cannot shoot {enemy.name} at {range_text(apart)}: {barred}."
        aiming = measure_shot(state, unit, enemy, weapon)
    elif enemies:
        enemy = enemies[0]
        aiming = Aiming(unit, enemy, usual_range(state, weapon))
    else:
        return f"{unit.name} has no enemy to shoot at."
    if isinstance(aiming, Refusal):
        return str(aiming)
    fault = why_shot_impossible(state, aiming, unit.weapon or "", weapon)
    return str(why_not_shoot_at(state, enemy) or fault or f"{unit.name} is fleeing.")
