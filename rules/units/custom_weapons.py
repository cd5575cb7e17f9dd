"""Weapons that the bot does not know until a table tells it."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import get_args

from rules.board.geometry import measured
from rules.core.characters import host_of
from rules.core.limits import LIMITS, check_number, check_room
from rules.core.orders import Event, Order, Play
from rules.core.pieces import Side
from rules.core.refusal import Refusal, Remedy
from rules.core.state import State
from rules.core.units import Unit
from rules.core.words import capital, inches
from rules.data.core import CORE, Machine, Missile, Sort
from rules.parsing.names import exact_matches, find, fold, new_name
from rules.record import replace
from rules.units.traits_and_weapons import weapon_names
from rules.units.vocabulary import ARMIES, WORDS, by_key, ends_with, key

SORTS: tuple[Sort, ...] = get_args(Sort)
MACHINES = by_key({name: ARMIES.weapons.get(name, ()) for name in CORE.machines})


class WeaponDefined(Event):
    rules = ("unknown-weapons",)

    name: str
    like: str
    missile: Missile | None = None
    machine: Machine | None = None

    @property
    def weapon(self) -> Missile | Machine:
        weapon = self.missile or self.machine
        assert weapon
        return weapon


class DefineWeapon(Order):
    """Give a weapon the figures of another, with any that differ."""

    is_correction = True
    sets_up = True

    name: str
    like: str
    range: float | None = None
    strength: int | None = None
    flaming: bool | None = None

    def describe(self, state: State) -> str:
        return f"define the {fold(self.name)}"

    def carry_out(self, play: Play) -> None:
        state, name = play.state, fold(new_name(self.name))
        if exact_matches(name, [*CORE.missiles, *state.machines], weapon_names):
            raise Refusal(f"The {name} has its figures already. Give this one another name.")
        like = find(self.like, state.weapons, weapon_names, "weapon")
        weapon = self._figures(state.weapons[like])
        missiles = {key: each for key, each in state.own_missiles.items() if key != name}
        machines = {key: each for key, each in state.land_machines.items() if key != name}
        check_room("weapons of its own", len(missiles) + len(machines) + 1, LIMITS.machines)
        if isinstance(weapon, Machine):
            machines[name] = weapon
        else:
            missiles[name] = replace(weapon, spellings=())
        play.state = replace(play.state, own_missiles=missiles, land_machines=machines)
        for unit in [unit for unit in state.units.values() if unit.weapon == name]:
            play.change(unit, artillery=name in machines)
        play.tell(WeaponDefined(name, like, missiles.get(name), machines.get(name)))

    def _figures(self, like: Missile | Machine) -> Missile | Machine:
        check_number("Its Strength", self.strength, 1, CORE.highest_characteristic)
        reach, strength = measured(self.range or like.range), self.strength or like.strength
        flaming = like.flaming if self.flaming is None else self.flaming
        if isinstance(like, Machine):
            longest = like.range if like.method == "jet" else LIMITS.inches
            check_number("Its range", self.range, max(1, like.min_range), longest)
            return replace(like, range=reach, strength=strength, flaming=flaming)
        check_number("Its range", self.range, 1, LIMITS.inches)
        own = like.own_strength or bool(self.strength)
        return replace(like, range=reach, strength=strength, flaming=flaming, own_strength=own)


def known_weapon(
    play: Play, name: str, sort: Sort | None, again: Callable[[Sort], Order]
) -> Missile | Machine:
    """Its figures. If there are none, ask its `sort`, offering the order `again` with each."""
    if name not in play.state.weapons:
        if not sort:
            raise _question(name, again)
        DefineWeapon(name, likeness(name, sort)).carry_out(play)
    return play.state.weapons[name]


def _question(name: str, again: Callable[[Sort], Order]) -> Refusal:
    question = f"What sort of weapon is the {name}? I will ask only once."
    return Refusal(
        "\n".join((question, *sort_lines(name), "")),
        {capital(sort): again(sort) for sort in SORTS},
        Remedy.DEFINE_WEAPON,
    )


def sort_lines(name: str, sorts: Iterable[Sort] = SORTS) -> Iterator[str]:
    known = State().weapons
    for sort in sorts:
        like = likeness(name, sort)
        yield f"• {capital(sort)}: like the {like}, {write_weapon(known[like])}."


def likeness(name: str, sort: Sort) -> str:
    return next(like for words, like in CORE.likenesses[sort].items() if re.search(words, name))


def write_weapon(weapon: Missile | Machine) -> str:
    strength = f"S{weapon.strength}"
    if isinstance(weapon, Missile) and weapon.adds_strength:
        strength = "the thrower's Strength" + (f" +{weapon.strength}" if weapon.strength else "")
    wounds = isinstance(weapon, Machine) and weapon.wounds != "1" and f"{weapon.wounds} wounds"
    parts = (inches(weapon.range), strength, wounds, weapon.flaming and "flaming")
    return ", ".join(part for part in parts if part)


def names_machine(name: str) -> bool:
    return key(name) in MACHINES or ends_with(name, WORDS.machines)


def is_crew(unit: Unit) -> bool:
    """Whether it looks like a war machine and its crew, though the bot may not know the machine."""
    few = unit.full_strength <= 2 * CORE.gunnery.crew
    return (
        few and not {"character", "chariot"} & {*unit.traits} and names_machine(unit.weapon or "")
    )


def open_question(state: State, unit: Unit) -> str | None:
    """The unit's weapon, if it is unknown and can be settled now.

    A machine that goes with some regiment cannot: its sort would make that regiment a crew.
    """
    name = unit.weapon
    if not name or name in state.weapons or unit.contacts or host_of(state, unit).fleeing:
        return None
    bearers = (each for each in state.units.values() if each.weapon == name)
    has_room = len(state.own_missiles) + len(state.land_machines) < LIMITS.machines
    return name if has_room and (not names_machine(name) or all(map(is_crew, bearers))) else None


def fitting_sorts(name: str) -> list[Sort]:
    """A machine's or else small arms', with the likeliest last."""
    known, machine = State().weapons, names_machine(name)
    sorts = [each for each in SORTS if isinstance(known[likeness(name, each)], Machine) == machine]
    named = (s for s in sorts if any(w and re.search(w, name) for w in CORE.likenesses[s]))
    usual: Sort = "other machine" if machine else "ordinary"
    likely = next(named, usual)
    return [*(each for each in sorts if each != likely), likely]


def free_sorts(state: State, side: Side, name: str) -> list[Sort]:
    """Those that need no consent. The figures hold for the enemy too, if it has such a weapon."""
    shared = any(each.weapon == name and each.side != side for each in state.units.values())
    return fitting_sorts(name)[-1:] if shared else fitting_sorts(name)
