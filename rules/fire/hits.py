"""What a fire does to the models in and beside it."""

from collections.abc import Iterable
from functools import reduce
from operator import add

from msgspec.structs import replace

from rules.authority import check_owner
from rules.combat import IMPOSSIBLE, Blows, note_wounded, strike, take_wounds, to_wound
from rules.fire.materials import FIRE
from rules.limits import LIMITS, check_number
from rules.pieces import Section, Unit
from rules.play import Event, Order, Play
from rules.record import Record
from rules.refusal import Refusal
from rules.state import State
from rules.troops.units import characters_with, host_of, save, troops
from rules.words import count


class UnitCaught(Event):
    rules = ("fire-hits",)

    unit: str
    models: int
    section: str
    inside: bool


class Scorching(Record):
    """The hits on all the models inside a fire, or on all those near it."""

    inside: bool
    each: tuple[int, ...]  # hits, by model
    blows: Blows


class FireHitsTaken(Event):
    rules = ("fire-hits", "wounding", "saves")

    unit: str | None
    toughness: int
    immune: bool
    scorchings: tuple[Scorching, ...] = ()
    fallen: int = 0
    left: int = 0  # of a listed unit, or else of the models that were hit


class FireHits(Order):
    inside: int | None = None
    near: int | None = None
    toughness: int | None = None
    traits: str | None = None
    unit: str | None = None
    magic_armour: int | None = None
    ward: int | None = None
    wounds: int | None = None

    def carry_out(self, play: Play) -> None:
        unit = troops(play, self.unit, self.traits, toughness=self.toughness, wounds=self.wounds)
        # Anyone may roll the hits that the record calls for, but only its side may say otherwise.
        if unit.listed and (self != FireHits(unit=self.unit) or not fire_at(play.state, unit)):
            check_owner(play, unit)
        inside, near = self._models(play.state, unit)
        unit = replace(
            unit,
            models=unit.models if unit.listed else inside + near,
            magic_armour=save("magic armour", self.magic_armour, unit.magic_armour),
            ward=save("ward", self.ward, unit.ward),
        )
        name, toughness = unit.name or None, unit.profile.toughness
        if "fire-immune" in unit.traits:
            play.tell(FireHitsTaken(name, toughness, immune=True))
            return
        groups = [
            [_scorch(play, unit, within) for _ in range(models)]
            for within, models in ((True, inside), (False, near))
        ]
        # One model's wounds never pass to another.
        wounds = sum(min(each.wounds, unit.profile.wounds) for group in groups for each in group)
        fallen = take_wounds(play, unit, wounds)
        if unit.listed:
            survivors = max(0, inside + near - fallen)
            _step_clear(play, unit, survivors)
        scorchings = tuple(
            Scorching(within, tuple(each.hits for each in group), reduce(add, group))
            for within, group in zip((True, False), groups, strict=True)
            if group
        )
        play.tell(FireHitsTaken(name, toughness, False, scorchings, fallen, unit.models - fallen))
        note_wounded(play, unit)

    def _models(self, state: State, unit: Unit) -> tuple[int, int]:
        for stated in (self.inside, self.near):
            check_number("The number of models", stated, 0, LIMITS.models)
        inside, near = self.inside or 0, self.near or 0
        fresh = unit.models - unit.scorched
        if unit.listed and fresh < max(1, inside + near):
            raise Refusal(
                f"{unit.name} has {count(fresh, 'model')} that fire has not hit this turn, "
                "and a model takes these hits only once a turn."
            )
        if inside or near:
            return inside, near
        if found := fire_at(state, unit):
            return (fresh, 0) if found[1] else (0, fresh)
        raise Refusal("Say how many models are `inside` the fire, or `near` it, like `inside:3`.")


def _step_clear(play: Play, unit: Unit, survivors: int) -> None:
    """A character who was with it still has the fire to face."""
    for character in characters_with(play.state, unit):
        if not (character.scorched or character.inside or character.beside):
            play.change(character, inside=unit.inside, beside=unit.beside)
    play.change(unit, scorched=unit.scorched + survivors, inside=None, beside=())


def _scorch(play: Play, unit: Unit, inside: bool) -> Blows:
    strength = FIRE.inside_strength if inside else FIRE.near_strength
    harmless = to_wound(strength, unit.profile.toughness, play.state.options) == IMPOSSIBLE
    hits = 0 if harmless else play.dice.d3() if inside else 1
    return strike(play, unit, hits, strength, unit.magic_armour, flaming=True)


def fire_at(state: State, unit: Unit) -> tuple[Section, bool] | None:
    """The worst fire that the unit is on record as standing by, and whether it is inside it."""
    place = unit if unit.inside or unit.beside else host_of(state, unit)
    for each in (place.inside, *place.beside):
        if each and state.sections[each].fire == "burning":
            return state.sections[each], each == place.inside
    return None


def warn_units(play: Play, units: Iterable[Unit], only: Section | None = None) -> None:
    for unit in units:
        found = fire_at(play.state, unit)
        spared = "fire-immune" in unit.traits or unit.position == "flying-high"
        if found and unit.models > unit.scorched and not spared:
            section, inside = found
            if only is None or only.id == section.id:
                play.tell(UnitCaught(unit.name, unit.models - unit.scorched, section.label, inside))


def warn_of_fire(play: Play, only: Section | None = None) -> None:
    """The bot cannot see how many models are in reach, so it only offers the roll."""
    warn_units(play, play.state.units.values(), only)
