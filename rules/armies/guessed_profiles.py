"""Lets a player fill in, in one form, every profile that their list left out."""

import re
from collections.abc import Iterable, Iterator, Mapping

from rules.armies.unit_names import unnumbered
from rules.core.orders import Corrected, Order, Play
from rules.core.permissions import Actor
from rules.core.pieces import SIDES
from rules.core.players import Change
from rules.core.refusal import Refusal, Remedy
from rules.core.state import State
from rules.core.units import Unit
from rules.land.army import may_choose_computers_army
from rules.land.deployment import deploy_army
from rules.parsing.lists import Faults, lines_in
from rules.parsing.names import find, fold_name
from rules.units.profiles import write_profile
from rules.units.unit_spec import UnitSpec

# This ends a line that is still a guess. Deleting it confirms even an unchanged profile.
GUESS_MARK = "?"


def group_guesses(units: Iterable[Unit]) -> dict[str, list[Unit]]:
    """Group guessed units by name without any number, unless their guesses differ."""
    by_name: dict[str, list[Unit]] = {}
    for unit in units:
        if unit.guessed:
            by_name.setdefault(unnumbered(unit.name), []).append(unit)
    groups: dict[str, list[Unit]] = {}
    for name, alike in by_name.items():
        agree = len({(unit.profile, unit.mount) for unit in alike}) == 1
        groups |= {name: alike} if agree else {unit.name: [unit] for unit in alike}
    return groups


def guessed_units(actor: Actor) -> dict[str, list[Unit]]:
    """Return the guessed units that this player may correct, in groups that share a guess."""
    state, seat = actor.state, actor.state.seat_of(actor.player)
    found = group_guesses(
        unit
        for unit in state.units.values()
        if not seat or unit.side == seat.side or may_choose_computers_army(state, unit.side)
    )
    if not found:
        raise Refusal("None of your units has a guessed profile.", remedy=Remedy.CORRECT_UNIT)
    return found


def guessed_profile_lines(actor: Actor) -> Iterator[str]:
    """Yield a line for the player to edit for each guessed profile."""
    for name, (unit, *_) in guessed_units(actor).items():
        yield f'"{name}": {_write_with_mount(unit)} {GUESS_MARK}'


def _write_with_mount(unit: Unit) -> str:
    return " / ".join(write_profile(row) for row in (unit.profile, unit.mount) if row)


class SetProfiles(Order):
    """Replaces guessed profiles with those in the edited lines."""

    is_correction = True

    text: str

    def describe(self, state: State) -> str:
        return "change profiles"

    def carry_out(self, play: Play) -> None:
        guessed, faults, changes = guessed_units(play), Faults("changed"), dict[str, Change]()
        for line in lines_in(self.text):
            with faults.on(line):
                name, typed = _split_name_and_profile(line.text, guessed)
                if name in changes:
                    raise Refusal(f"{name} has two lines. Keep one.")
                if profile := _set_profile(play, guessed[name], typed):
                    changes[name] = Change(name, "a guess", profile)
        faults.check()
        if not changes:
            raise Refusal(
                f"That changes no profile. Where a guess is right, delete its {GUESS_MARK}"
            )
        units = [unit for name in changes for unit in guessed[name]]
        for side in () if play.state.turn else SIDES:  # a mount makes a unit larger
            placed = (unit for unit in units if unit.side == side and unit.pose)
            grown = [
                play.current(unit) for unit in placed if play.current(unit).extent != unit.extent
            ]
            deploy_army(play, side, grown)
        play.tell(Corrected(play.player.name, "profiles", tuple(changes.values())), *units)


def _split_name_and_profile(line: str, guessed: Mapping[str, list[Unit]]) -> tuple[str, str]:
    parts = re.fullmatch(r'(?:"([^"]+)"|([^:]+(?=:)|\D*)) ?:?(.*)', line)
    if not parts or not fold_name(name := parts[1] or parts[2]):
        raise Refusal("A line begins with its unit's name.")
    return find(
        name, guessed, lambda unit_name: (unit_name,), "unit with a guessed profile"
    ), parts[3]


def _set_profile(play: Play, units: list[Unit], typed: str) -> str | None:
    """Give these units the typed profile and return it, or return None if the line is unedited."""
    spec = UnitSpec(profile=typed.strip(f" {GUESS_MARK}"))
    first = spec.applied_to(units[0], play.state)
    same = first.profile == units[0].profile and first.mount == units[0].mount
    if not spec.profile or (same and typed.endswith(GUESS_MARK)):
        return None
    for unit in units:
        play.add(spec.applied_to(unit, play.state))
    return _write_with_mount(first)
