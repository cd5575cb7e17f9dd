"""Adding a whole fleet at once, from a list."""

import re
from collections.abc import Sequence
from contextlib import suppress

from rules.core.limits import LIMITS, check_number, check_room
from rules.core.orders import Event, Order, Play
from rules.core.permissions import check_owner
from rules.core.pieces import SIDES, Battery, Platform, Side
from rules.core.refusal import Refusal, Remedy
from rules.core.state import State
from rules.core.units import Unit
from rules.data.core import CORE
from rules.data.warship import WARSHIP
from rules.parsing.lists import Faults, Line, lines_in
from rules.parsing.names import first_free, fold, new_name
from rules.record import replace
from rules.sea.fleets.adding import (
    AddBatteries,
    AddShip,
    DefineGun,
    ShipAdded,
    put_to_sea,
    ship_name,
)
from rules.sea.fleets.corrections import scrap
from rules.sea.fleets.limits import (
    add_squad,
    bought,
    check_squad,
    fleet_for,
    fleet_of,
    fleet_points,
    points_limit,
)
from rules.sea.fleets.typed_fleets import (
    BATTERIES,
    EXAMPLE,
    HULL,
    Hands,
    RefitBattery,
    gather,
    names_set_aside,
    parse_line,
    tell_apart,
)
from rules.units.unit_spec import UnitSpec

NO_SHIP = f"That list has no ship in it. Write a ship a line, like {EXAMPLE}."
FEW_LINES = 3  # whose faults are worth telling, even if none names a hull


def is_fleet_list(text: str, state: State) -> bool:
    """Whether most of it is ships, and nothing else in it is a number of models."""
    try:
        lines = lines_in(text)
    except Refusal:  # too large for a fleet
        return False
    if len(lines) > LIMITS.list_lines or not HULL.search(text):
        return False
    entries, skipped = gather(lines, state.machines)
    read = 0
    for line in entries:
        with suppress(Refusal):
            parse_line(line.text, state.machines)
            read += 1
    counted = any(re.search(r"^\d{1,3}x? (?!p)|\bx\d", line) for line in skipped)
    return 2 * read > len(entries) and not counted and len(skipped) <= read + FEW_LINES


def pointing_to_armies(refusal: Refusal, text: str) -> Refusal:
    """A fleet list's refusal, which says where an army goes if the list may be one."""
    is_roster = text.lstrip().startswith(("<", "{"))
    if not is_roster and (HULL.search(text) or any(map(BATTERIES.match, text.splitlines()))):
        return refusal
    brief = is_roster or len(text.splitlines()) > FEW_LINES
    return Refusal(NO_SHIP if brief else str(refusal), remedy=Remedy.IMPORT_ARMY)


class FleetMustered(Event):
    pictured = "on any map"
    rules = ("fleets", "ships")

    side: Side
    points: float
    limit: int | None
    ships: tuple[ShipAdded, ...]
    skipped: tuple[str, ...] = ()
    replaced: bool = False  # the owner's last fleet
    renamed: tuple[str, ...] = ()  # as they now are


class ImportFleet(Order):
    sets_up = True

    text: str
    side: Side | None = None
    replacing: bool = False  # the owner's fleet, unless play has started

    def carry_out(self, play: Play) -> None:
        state, (side, owner) = play.state, fleet_for(play, self.side)
        old = fleet_of(state, side, owner) if self.replacing and not state.turn else []
        chosen = self.side or state.seat_of(play.player)
        if old and not chosen and all(bought(state, each) for each in SIDES):
            raise Refusal("Both sides have a fleet. Say with `side` which one this replaces.")
        try:
            self._muster(play, side, owner, old)
        except Refusal as refusal:
            raise pointing_to_armies(refusal, self.text) from None

    def _muster(self, play: Play, side: Side, owner: str | None, old: Sequence[Platform]) -> None:
        first = not play.state.platforms
        for ship in old:
            scrap(play, ship)
        known, lines = set(play.state.platforms), lines_in(self.text)
        check_room("lines in a fleet list", len(lines), LIMITS.list_lines)
        entries, skipped = gather(lines, play.state.machines)
        check_room("entries in a fleet list", len(entries), LIMITS.ships + LIMITS.machines)
        own = {ship.id for ship in fleet_of(play.state, side, owner)}
        others = [ship for ship in play.state.platforms.values() if ship.id not in own]
        with names_set_aside(play, others):
            _add_all(play, entries, side, owner)
        if all(any(re.search(rf"\b{each}\b", line, re.I) for line in skipped) for each in SIDES):
            raise Refusal("That list has both sides' fleets. Import them one at a time.")
        if len(play.state.platforms) == len(known):
            raise Refusal(NO_SHIP)
        renamed = tell_apart(play, fleet_of(play.state, side, owner), others)
        announce(play, side, owner, known, tuple(skipped), bool(old), renamed)
        put_to_sea(play, first)


def _add_all(play: Play, entries: Sequence[Line], side: Side, owner: str | None) -> None:
    faults, listed = Faults(), list[tuple[Line, Hands, Unit]]()
    for line in entries:
        with faults.on(line):
            trial = Play(play.state, play.dice, play.player, play.manager)
            listed += ((line, *each) for each in add_line(trial, line.text, side, owner))
            play.state = trial.state
    faults.check()
    # A character may be listed before the squad that he is with, which may have been numbered.
    names = {fold(hands.name or unit.name): unit.name for _, hands, unit in listed}
    for line, hands, unit in listed:
        if host := hands.spec.joined:
            with faults.on(line):
                spec = UnitSpec(joined=names.get(fold(host), host))
                play.add(spec.applied_to(play.fresh(unit), play.state))
    faults.check()


def add_line(play: Play, line: str, side: Side, owner: str | None) -> list[tuple[Hands, Unit]]:
    """Add one entry of a list. Returns those aboard it, as listed and as they now are."""
    entry, aboard = parse_line(line, play.state.machines)
    if isinstance(entry, DefineGun):
        entry.define(play)
    elif isinstance(entry, AddBatteries):
        entry.build(play, side, owner)
    else:
        ship = entry.build(play, side, owner) if isinstance(entry, AddShip) else _refit(play, entry)
        return [(hands, _enlist(play, hands, ship)) for hands in aboard]
    return []


def _refit(play: Play, refit: RefitBattery) -> Platform:
    newest = list(play.state.platforms.values())[-WARSHIP.batteries_bought :]
    if not newest or not isinstance(newest[-1], Battery):
        raise Refusal("That must come straight after its pair, like `battery: cannon`.")
    battery = newest[refit.place]
    check_owner(play, battery)
    check_number("Leadership", refit.leadership, 1, CORE.highest_characteristic)
    name = ship_name(play.state, refit.name, battery) if refit.name else battery.name
    return play.change(battery, name=name, leadership=refit.leadership or battery.leadership)


def _enlist(play: Play, hands: Hands, ship: Platform) -> Unit:
    """Most lists repeat their squads' names, so a taken one is numbered."""
    taken = {fold(unit.name) for unit in play.state.units.values()}
    name = first_free([new_name(hands.name)], taken) if hands.name else ""
    spec = replace(hands.spec, joined=None)
    if hands.gun is None:
        return add_squad(play, ship, name, spec)
    check_number("The number of a gun", hands.gun, 1, len(ship.guns))
    crew = play.state.units[ship.guns[hands.gun - 1].crew]
    crew = play.add(replace(spec.applied_to(crew, play.state), name=name or crew.name))
    check_squad(play.state, crew)
    return crew


def announce(
    play: Play,
    side: Side,
    owner: str | None,
    known: set[int],
    skipped: tuple[str, ...] = (),
    replaced: bool = False,
    renamed: tuple[str, ...] = (),
) -> None:
    state = play.state
    new = [ship for ship in state.platforms.values() if ship.id not in known]
    ships = tuple(ShipAdded.of(state, ship) for ship in new)
    points = fleet_points(state, side, owner)
    limit = points_limit(state)
    play.tell(FleetMustered(side, points, limit, ships, skipped, replaced, renamed), *new)
