"""Firing a war machine on land: its hits, the panic and fires that they cause, and its delays.

Where the shot goes is rolled as it is at sea, in `rules/combat/war_machines.py`.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from rules.board.geometry import gap
from rules.board.shapes import footprint, placed_terrain
from rules.combat.attack_numbers import Attack
from rules.combat.missile_fire import Aiming, characteristics_to_roll
from rules.combat.panic import resolve_losses, resolve_panic, roll_panic_test
from rules.combat.shooting_weather import check_shooting_weather
from rules.combat.shots_at_characters import inflict_shots
from rules.combat.spells_on_shots import score_to_fire, spell_effects
from rules.combat.war_machines import (
    Aimed,
    AnyFlight,
    Ball,
    Hail,
    Jet,
    Lob,
    Misfire,
    ShotParameters,
    roll_machine_shot,
)
from rules.combat.wounds import Harm, Hits, inflict_hits, remove_models, wounds_left_in
from rules.core.characters import host_of
from rules.core.dice import ScoreRolls, Test
from rules.core.orders import Event, Play
from rules.core.pieces import SIDES, Section, Side
from rules.core.state import State
from rules.core.units import Unit
from rules.data.core import CORE, Machine
from rules.data.special_rules import EffectKind
from rules.fire.flaming_attacks import terrain_hit_by_flames
from rules.fire.spreading import light_terrain
from rules.land.machine_odds import better_grapeshot
from rules.land.shot_hits import (
    HitsOnUnit,
    Impact,
    LineOfFire,
    could_light,
    impact_of,
    landing_point,
    shot_area,
    shot_parameters,
    units_struck,
    with_characters,
)
from rules.record import Record, replace
from rules.units.effects import own_effects, use_up, with_living_characters
from rules.units.profiles import with_rolled
from rules.weather.shooting import permission_to_shoot

OUTLINE_ERROR = 0.05  # inches by which a template's stored outline may be simplified


class NearMiss(Record):
    """The rolls for models that are partly under a template, or for "Look out, Sir"."""

    unit: str
    rolls: ScoreRolls
    is_look_out: bool = False


class MachineFired(Event):
    unit: str
    target: str
    machine: str
    range: float
    range_assumed: bool
    weather: Test | None
    flight: AnyFlight | None = None  # None if the weather stopped it
    harms: tuple[Harm, ...] = ()
    at_terrain: bool = False
    near_misses: tuple[NearMiss, ...] = ()
    is_grapeshot: bool = False
    is_short_handed: bool = False  # it has lost so many crew that it must miss a turn
    special_rules: tuple[str, ...] = ()  # the spells and its crew's rules that changed the shot
    spell_test: Test | None = None  # that a spell made it take before it could fire

    @property
    def topics(self) -> tuple[str, ...]:
        applies = {
            "land-machines": True,
            "hitting": self.flight and not self.is_grapeshot,
            "templates": isinstance(self.flight, Lob | Jet),
            "look-out-sir": any(miss.is_look_out for miss in self.near_misses),
            "weather-shooting": self.weather,
            "misfires": isinstance(self.flight, Misfire),
            "wounding": self.harms,
            **{harm.mount.topic: True for harm in self.harms if harm.mount},
            "shooting-at-characters": any(harm.shared for harm in self.harms),
        }
        return tuple(topic for topic, applied in applies.items() if applied)


class Landing(NamedTuple):
    """What a shot has done, before any panic or fire."""

    is_on_target: bool
    near_misses: tuple[NearMiss, ...]
    harms: tuple[Harm, ...]
    victims: tuple[Unit, ...]  # as they were before it
    terrain: Sequence[Section]  # that it may set alight


def fire_machine(play: Play, aiming: Aiming, name: str, machine: Machine, line: LineOfFire) -> None:
    """Fire a war machine along a line, from the weather's test to casualties, panic and fires."""
    unit, target = aiming.unit, aiming.target
    permission = permission_to_shoot(play.state, machine, aiming.range)
    allowed, weather = check_shooting_weather(play, permission, unit)
    event = MachineFired(unit.name, target.label, name, aiming.range, aiming.assumed, weather)
    event = replace(event, at_terrain=isinstance(target, Section))
    if not allowed:
        play.tell(event, unit, target)
        return
    if needs := score_to_fire(unit, machine):
        test = play.dice.to("fire", unit.name).test(needs)
        play.tally_test(unit.side, test)
        spells = spell_effects(unit).rules("fires on")
        event = replace(event, spell_test=test, special_rules=spells)
        if not test.passed:
            play.tell(event, unit, target)
            return
    grapeshot = better_grapeshot(play.state, aiming, machine, line)
    machine = grapeshot or machine
    if machine.is_guessed:
        line = with_characters(play.state, line, target.id)
    crew = with_rolled(play, unit, *characteristics_to_roll(machine))
    shot = shot_parameters(aiming._replace(unit=crew), machine, line)
    earlier = len(play.dice.rolls)
    flight = roll_machine_shot(shot, play.dice, unit.name)
    rules = _rules_used(unit, shot, any(roll.reroll for roll in play.dice.rolls[earlier:]))
    use_up(play, unit, rules)
    rules += event.special_rules + _spells_used(aiming, shot)
    event = replace(event, special_rules=rules)
    misfire = flight.result if isinstance(flight, Misfire) else None
    is_short_handed = misfire != "destroyed" and _is_short_handed(unit)
    event = replace(
        event, flight=flight, is_grapeshot=bool(grapeshot), is_short_handed=is_short_handed
    )
    _miss_turns(play, unit, is_short_handed + (misfire == "jammed"))
    if misfire:
        play.tell(event, unit, target)
        if misfire == "destroyed":
            _blow_up(play, unit, machine)
        return
    landing = roll_shot_hits(play, aiming, machine, impact_of(unit, machine), flight, line)
    hits = flight.hits if isinstance(flight, Aimed | Hail) else int(landing.is_on_target)
    event = replace(event, harms=landing.harms, near_misses=landing.near_misses)
    play.tell(replace(event, flight=flight.__replace__(hits=hits)), unit, target)
    resolve_landing(play, unit, machine, landing)


def _rules_used(crew: Unit, shot: ShotParameters, rerolled: bool) -> tuple[str, ...]:
    """Return the rules of a machine's crew that changed this shot."""
    used: dict[EffectKind, bool] = {
        "flaming shots": True,
        "reroll misfires": rerolled,
        "machine hits on": shot.uses_fixed_score,
    }
    return own_effects(crew).rules(*filter(used.get, used))


def _spells_used(aiming: Aiming, shot: ShotParameters) -> tuple[str, ...]:
    """Return the spells on a machine or its target that changed where this shot went."""
    ours, theirs = spell_effects(aiming.unit), spell_effects(aiming.target)
    if shot.by_skill:
        return ours.rules("to hit", "ballistic_skill") + theirs.rules("hit only on")
    return theirs.rules("scatters shots") if shot.machine.method == "lob" else ()


def roll_shot_hits(
    play: Play,
    aiming: Aiming,
    machine: Machine,
    impact: Impact,
    flight: AnyFlight,
    line: LineOfFire,
) -> Landing:
    """Roll the hits of a shot whose flight is known, and remove the casualties."""
    unit, target, area = aiming.unit, aiming.target, shot_area(flight, line, machine)
    on_target = not gap(area, line.target_shape)
    reached = terrain_hit_by_flames(play.state, target) if machine.flaming and on_target else []
    if line.mapped:
        _trace_shot(play, unit, machine, flight, line, area, on_target)
        reached = _terrain_near_shot(play.state, area, line) if machine.flaming else []
    struck = units_struck(flight, line, area, target.id, impact)
    return Landing(on_target, *roll_hits_on_units(play, unit, struck), reached)


def roll_hits_on_units(
    play: Play, unit: Unit, all_struck: Iterable[HitsOnUnit]
) -> tuple[tuple[NearMiss, ...], tuple[Harm, ...], tuple[Unit, ...]]:
    """Roll the hits that a unit has caused. Return the rolls, and the victims as they were."""
    harms: list[Harm] = []
    before: dict[int, Unit] = {}
    near_misses: list[NearMiss] = []
    for struck in all_struck:
        for victim in with_living_characters(play.state, play.current(struck.unit)):
            before.setdefault(victim.id, victim)
        hits, rolled = _roll_near_misses(play, struck, unit.name)
        near_misses += rolled
        harms += _inflict(play, struck, hits, unit.side)
    return tuple(near_misses), tuple(harms), tuple(before.values())


def resolve_landing(play: Play, shooter: Unit, machine: Machine, landing: Landing) -> None:
    """Roll the panic and the fires that follow a shot."""
    alarmed = [
        victim for victim in landing.victims if _forces_panic(machine, victim, play.current(victim))
    ]
    resolve_losses(play, *landing.victims, by=shooter)
    roll_forced_panic(play, alarmed, shooter)
    light_terrain(play, landing.terrain, shooter.name, "shot")


def roll_forced_panic(play: Play, victims: Iterable[Unit], by: Unit) -> None:
    """Test the units of these victims for panic, however few models they have lost."""
    for victim in victims:
        unit = host_of(play.state, play.current(victim))
        cause = by if by.side != unit.side else None
        if unit.models and (test := roll_panic_test(play, unit, cause)):
            resolve_panic(play, unit, test)


def _forces_panic(machine: Machine, before: Unit, after: Unit) -> bool:
    """Return whether this machine's own rule makes a unit test for the harm that it has taken."""
    if machine.panics_on == "wound":
        return wounds_left_in([after]) < wounds_left_in([before])
    return machine.panics_on == "casualty" and after.models < before.models


def _terrain_near_shot(state: State, area: BaseGeometry, line: LineOfFire) -> list[Section]:
    """Return the terrain on the map that a flaming shot could set alight."""
    return [part for part in placed_terrain(state) if could_light(area, line, footprint(part))]


def _trace_shot(
    play: Play,
    unit: Unit,
    machine: Machine,
    flight: AnyFlight,
    line: LineOfFire,
    area: BaseGeometry,
    hit: bool,
) -> None:
    """Record a shot's path and template, for the map to draw."""
    end = line.target_shape.centroid.coords[0]
    if isinstance(flight, Ball | Jet):
        end = line.at(flight.start if isinstance(flight, Jet) else flight.stops or flight.lands)
    elif isinstance(flight, Lob):
        end = landing_point(flight, line)
    play.trace("hit" if hit else "miss", unit.side, (line.origin, (end[0], end[1])))
    if isinstance(flight, Lob | Jet):
        outline = shapely.get_coordinates(area.simplify(OUTLINE_ERROR)).tolist()
        play.trace("flame" if machine.flaming else "template", unit.side, outline)


def _roll_near_misses(
    play: Play, struck: HitsOnUnit, by: str
) -> tuple[Counter[tuple[Unit, Attack]], list[NearMiss]]:
    """Roll for models partly under a template and for "Look out, Sir", and count the hits left."""
    hits, rolled = Counter[tuple[Unit, Attack]](), []
    for group in struck.groups:
        victim, number = group.stand.character if group.stand else struck.unit, group.number
        if group.is_partial:
            rolls = play.dice.to("partial", by).handful(number, CORE.gunnery.partial)
            rolled.append(NearMiss(victim.name, rolls))
            number = rolls.passed
        if number and group.stand and group.stand.is_sheltered:
            rolls = play.dice.to("look-out", victim.name).handful(number, CORE.gunnery.look_out)
            rolled.append(NearMiss(victim.name, rolls, is_look_out=True))
            victim = struck.unit if rolls.passed else victim
        if number:
            hits[victim, group.attack] += number
    return hits, rolled


def _inflict(
    play: Play, struck: HitsOnUnit, counted: Counter[tuple[Unit, Attack]], side: Side
) -> Iterator[Harm]:
    """Inflict a shot's hits on one unit and its characters, and yield the harm from each group."""
    for place, ((victim, attack), number) in enumerate(counted.items()):
        if not play.current(victim).models:
            continue
        is_deep = struck.pierces and place and victim.handlers
        hits = Hits(number, attack, dealt_by=side, falls_on="beasts" if is_deep else None)
        if struck.is_shared and not place:
            harms = inflict_shots(play, victim, hits)
        else:
            harms = [inflict_hits(play, victim, hits)]
        yield from harms
        slain = (harm.fallen or (harm.mount and harm.mount.handlers_slain) for harm in harms)
        if struck.pierces and not any(slain):
            return


def _is_short_handed(crew: Unit) -> bool:
    return crew.full_strength - crew.models >= CORE.gunnery.slow_after_losing


def _miss_turns(play: Play, unit: Unit, turns: int) -> None:
    """Keep a machine from firing in this many of its side's next turns."""
    state = play.state
    if turns:
        own_next = state.turn + (len(SIDES) if unit.side == state.active and state.turn else 1)
        play.change(unit, jammed_through=own_next + (turns - 1) * len(SIDES))


def _blow_up(play: Play, unit: Unit, machine: Machine) -> None:
    """Destroy a machine that has misfired, with its crew."""
    reached = terrain_hit_by_flames(play.state, unit)
    play.change(unit, machine_lost="destroyed")
    remove_models(play, unit, unit.models)
    if machine.gunpowder and play.state.options.exploding_guns_ignite == "on":
        light_terrain(play, reached, unit.name, "exploding gun")
