"""Weapons that the bot does not know: asking what sort one is, and giving it figures."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import get_args

from rules.board.geometry import round_measurement
from rules.core.characters import host_of
from rules.core.limits import LIMITS, check_game_limit, check_number
from rules.core.orders import Event, Order, Play
from rules.core.pieces import Side
from rules.core.refusal import Refusal, Remedy
from rules.core.state import State
from rules.core.units import Unit
from rules.core.words import capitalise, inches
from rules.data.core import CORE, Machine, Missile, Sort
from rules.data.posted_lists import POSTS
from rules.parsing.names import exact_matches, find, fold_name, new_name
from rules.record import replace
from rules.units.traits_and_weapons import weapon_names
from rules.units.vocabulary import (
    LONGEST_PHRASE,
    VOCABULARY,
    WORDS,
    ends_with,
    is_one_of,
    match_key,
    names_by_key,
    without_brackets,
)

SORTS: tuple[Sort, ...] = get_args(Sort)
KNOWN_MACHINES = CORE.machines | CORE.land_machines
MACHINES = names_by_key({name: VOCABULARY.weapons.get(name, ()) for name in KNOWN_MACHINES})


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
        return f"define the {fold_name(self.name)}"

    def carry_out(self, play: Play) -> None:
        state, name = play.state, fold_name(new_name(self.name))
        if exact_matches(name, [*CORE.missiles, *state.machines], weapon_names):
            raise Refusal(f"The {name} has its figures already. Give this one another name.")
        like = find(self.like, state.weapons, weapon_names, "weapon")
        weapon = self._figures(state.weapons[like])
        missiles = dict(state.own_missiles)
        machines = dict(state.land_machines)
        missiles.pop(name, None)
        machines.pop(name, None)
        check_game_limit("weapons of its own", len(missiles) + len(machines) + 1, LIMITS.machines)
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
        reach, strength = (
            round_measurement(self.range or like.range),
            self.strength or like.strength,
        )
        flaming = like.flaming if self.flaming is None else self.flaming
        if isinstance(like, Machine):
            longest = like.range if like.method == "jet" else LIMITS.inches
            check_number("Its range", self.range, max(1, like.min_range), longest)
            return replace(like, range=reach, strength=strength, flaming=flaming)
        check_number("Its range", self.range, 1, LIMITS.inches)
        own = like.own_strength or bool(self.strength)
        return replace(like, range=reach, strength=strength, flaming=flaming, own_strength=own)


def known_weapon(
    play: Play, name: str, sort: Sort | None, order_with_sort: Callable[[Sort], Order]
) -> Missile | Machine:
    """Return a weapon's figures. An unknown weapon is first defined from its `sort`.

    If no sort is given, the refusal asks for one, with a button for each from `order_with_sort`.
    """
    if name not in play.state.weapons:
        if not sort:
            raise _ask_for_sort(name, order_with_sort)
        DefineWeapon(name, similar_weapon(name, sort)).carry_out(play)
    return play.state.weapons[name]


def _ask_for_sort(name: str, order_with_sort: Callable[[Sort], Order]) -> Refusal:
    question = f"What sort of weapon is the {name}? I will ask only once."
    return Refusal(
        "\n".join((question, *sort_lines(name), "")),
        {capitalise(sort): order_with_sort(sort) for sort in SORTS},
        Remedy.DEFINE_WEAPON,
    )


def sort_lines(name: str, sorts: Iterable[Sort] = SORTS) -> Iterator[str]:
    """Yield a line for each sort, giving the figures that this weapon would then have."""
    known = State().weapons
    for sort in sorts:
        like = similar_weapon(name, sort)
        yield f"• {capitalise(sort)}: like the {like}, {write_weapon(known[like])}."


def similar_weapon(name: str, sort: Sort) -> str:
    """Return the name of the known weapon whose figures this one takes if it is of this sort."""
    return next(like for pattern, like in CORE.likenesses[sort].items() if re.search(pattern, name))


def write_weapon(weapon: Missile | Machine) -> str:
    """Return a weapon's range, Strength and special rules in words."""
    strength = f"S{weapon.strength}"
    if isinstance(weapon, Missile) and weapon.adds_strength:
        strength = "the thrower's Strength" + (f" +{weapon.strength}" if weapon.strength else "")
    wounds = isinstance(weapon, Machine) and weapon.wounds != "1" and f"{weapon.wounds} wounds"
    extra = (
        f" + {weapon.extra_range}″" if isinstance(weapon, Missile) and weapon.extra_range else ""
    )
    parts = (inches(weapon.range) + extra, strength, wounds, weapon.flaming and "flaming")
    return ", ".join(part for part in parts if part)


def known_machine(name: str) -> str | None:
    """Return the known war machine that a list's name means, even after its owners' name.

    A Goblin Rock Lobba is a stone thrower, but a Swamp Gas Cannon is no cannon.
    """
    words = without_brackets(name).split()
    for start in range(LONGEST_PHRASE + 1):
        owners, machine = " ".join(words[:start]), match_key(" ".join(words[start:]))
        if machine in MACHINES and (not owners or is_one_of(owners, POSTS.machine_owners)):
            return MACHINES[machine]
    return None


def is_machine_name(name: str) -> bool:
    """Return whether a weapon's name looks like a war machine's."""
    return bool(known_machine(name)) or ends_with(name, WORDS.machines)


def is_crew(unit: Unit) -> bool:
    """Return whether a unit looks like a war machine's crew, even if the machine is unknown."""
    few = unit.full_strength <= 2 * CORE.gunnery.crew
    return (
        few and not {"character", "chariot"} & {*unit.traits} and is_machine_name(unit.weapon or "")
    )


def weapon_to_ask_about(state: State, unit: Unit) -> str | None:
    """Return the name of a unit's weapon, if it is unknown and its sort can be asked now.

    A machine that comes with a regiment is never asked about, since its sort would turn that
    regiment into a crew.
    """
    name = unit.weapon
    if not name or name in state.weapons or unit.contacts or host_of(state, unit).fleeing:
        return None
    bearers = (other for other in state.units.values() if other.weapon == name)
    has_room = len(state.own_missiles) + len(state.land_machines) < LIMITS.machines
    return name if has_room and (not is_machine_name(name) or all(map(is_crew, bearers))) else None


def fitting_sorts(name: str) -> list[Sort]:
    """Return the sorts of machine or of small arms that suit this name, the likeliest last."""
    known, machine = State().weapons, is_machine_name(name)
    sorts = [
        sort for sort in SORTS if isinstance(known[similar_weapon(name, sort)], Machine) == machine
    ]
    named = (
        sort
        for sort in sorts
        if any(pattern and re.search(pattern, name) for pattern in CORE.likenesses[sort])
    )
    usual: Sort = "other machine" if machine else "ordinary"
    likely = next(named, usual)
    return [*(sort for sort in sorts if sort != likely), likely]


def sorts_without_consent(state: State, side: Side, name: str) -> list[Sort]:
    """Return the sorts that a side may choose for a weapon without consent.

    If the enemy carries the weapon too, it gets the same figures, so only the likeliest is free.
    """
    shared = any(unit.weapon == name and unit.side != side for unit in state.units.values())
    return fitting_sorts(name)[-1:] if shared else fitting_sorts(name)
