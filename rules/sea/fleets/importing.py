"""Adding a whole fleet at once, from a list."""

import math
import re
from collections.abc import Sequence
from contextlib import suppress

from rules.core.limits import LIMITS, check_game_limit, check_number
from rules.core.orders import Event, Order, Play
from rules.core.permissions import check_owner
from rules.core.pieces import SIDES, Battery, Platform, Side
from rules.core.refusal import Refusal, Remedy
from rules.core.state import State
from rules.core.units import Unit
from rules.core.words import number
from rules.data.core import CORE
from rules.data.sea import WARSHIP
from rules.parsing.lists import Faults, Line, lines_in
from rules.parsing.names import first_free_name, fold_name, new_name
from rules.record import replace
from rules.sea.fleets.adding import (
    AddBatteries,
    AddShip,
    DefineGun,
    ShipAdded,
    roll_wind_and_warn_of_weather,
    validated_ship_name,
)
from rules.sea.fleets.corrections import delete_ship
from rules.sea.fleets.limits import (
    add_squad,
    check_points,
    check_squad,
    fleet_of,
    fleet_points,
    new_ships,
    points_limit,
    ships_bought_by,
    side_and_owner_for,
)
from rules.sea.fleets.name_clashes import names_set_aside, rename_clashing_ships
from rules.sea.fleets.typed_fleets import (
    BATTERIES,
    EXAMPLE,
    HULL,
    ListedCrew,
    RefitBattery,
    group_entries,
    parse_fleet_line,
)
from rules.sea.prices import ship_points
from rules.units.unit_spec import UnitSpec

NO_SHIP = f"That list has no ship in it. Write a ship a line, like {EXAMPLE}."
FEW_LINES = 3  # a list this short has its faults reported, even if no line names a hull


def is_fleet_list(text: str, state: State) -> bool:
    """Return whether a text is a fleet list: mostly ships, with no line that counts models."""
    try:
        lines = lines_in(text)
    except Refusal:  # too large for a fleet
        return False
    if len(lines) > LIMITS.list_lines or not HULL.search(text):
        return False
    entries, skipped = group_entries(lines, state.machines)
    parsed = 0
    for line in entries:
        with suppress(Refusal):
            parse_fleet_line(line.text, state.machines)
            parsed += 1
    # An army list has lines like "20 Spearmen" or "Spearmen x20". "300 points" is not one.
    counts_models = any(re.search(r"^\d{1,3}x? (?!p)|\bx\d", line) for line in skipped)
    return 2 * parsed > len(entries) and not counts_models and len(skipped) <= parsed + FEW_LINES


def _suggest_army_import(refusal: Refusal, text: str) -> Refusal:
    """Return the refusal, pointing to the army import instead if the list names no ship."""
    is_roster = text.lstrip().startswith(("<", "{"))
    if not is_roster and (HULL.search(text) or any(map(BATTERIES.match, text.splitlines()))):
        return refusal
    brief = is_roster or len(text.splitlines()) > FEW_LINES
    return Refusal(NO_SHIP if brief else str(refusal), remedy=Remedy.IMPORT_ARMY)


class FleetAdded(Event):
    """A whole fleet was added, from a list or a preset."""

    secrecy = "lists"
    pictured = "on any map"
    rules = ("fleets", "ships")

    side: Side
    points: float
    limit: int | None
    ships: tuple[ShipAdded, ...]
    skipped: tuple[str, ...] = ()
    replaced: bool = False  # it took the place of the ships that the owner had bought before
    renamed: tuple[str, ...] = ()  # the new names of pieces whose listed names were taken

    @property
    def is_whole_fleet(self) -> bool:
        """False if the ships joined others, such as a campaign's survivors."""
        return math.isclose(sum(ship.points for ship in self.ships), self.points)


class ImportFleet(Order):
    """Add every ship in a typed or attached list, or none if any line has a fault."""

    sets_up = True

    text: str
    side: Side | None = None
    replacing: bool = False  # remove the owner's fleet first, unless play has started

    def carry_out(self, play: Play) -> None:
        state = play.state
        side, owner = side_and_owner_for(play, self.side)
        old = new_ships(state, side, owner) if self.replacing and not state.turn else []
        chosen = self.side or state.seat_of(play.player)
        if old and not chosen and all(ships_bought_by(state, colour) for colour in SIDES):
            raise Refusal("Both sides have a fleet. Say with `side` which one this replaces.")
        try:
            self._import(play, side, owner, old)
        except Refusal as refusal:
            raise _suggest_army_import(refusal, self.text) from None

    def _import(self, play: Play, side: Side, owner: str | None, old: Sequence[Platform]) -> None:
        is_first_ship = not play.state.platforms
        for ship in old:
            delete_ship(play, ship)
        old_ids, lines = set(play.state.platforms), lines_in(self.text)
        check_game_limit("lines in a fleet list", len(lines), LIMITS.list_lines)
        entries, skipped = group_entries(lines, play.state.machines)
        check_game_limit("entries in a fleet list", len(entries), LIMITS.ships + LIMITS.machines)
        own = {ship.id for ship in fleet_of(play.state, side, owner)}
        others = [ship for ship in play.state.platforms.values() if ship.id not in own]
        with names_set_aside(play, others):
            _add_entries(play, entries, side, owner)
        headings = "\n".join(skipped)
        if all(re.search(rf"\b{colour}\b", headings, re.I) for colour in SIDES):
            raise Refusal("That list has both sides' fleets. Import them one at a time.")
        if len(play.state.platforms) == len(old_ids):
            raise Refusal(NO_SHIP)
        renamed = rename_clashing_ships(play, fleet_of(play.state, side, owner), others)
        _check_list_points(play.state, fleet_of(play.state, side, owner))
        report_fleet(play, side, owner, old_ids, tuple(skipped), bool(old), renamed)
        roll_wind_and_warn_of_weather(play, is_first_ship)


def _check_list_points(state: State, fleet: Sequence[Platform]) -> None:
    """Refuse a fleet that costs too much once its whole list is read, giving each ship's price."""
    try:
        check_points(state, fleet[0])
    except Refusal as refusal:
        prices = ", ".join(f"{ship.name} {number(ship_points(state, ship))}" for ship in fleet)
        raise Refusal(f"{refusal} Nothing was added.\nEach ship's points: {prices}.") from None


def _add_entries(play: Play, entries: Sequence[Line], side: Side, owner: str | None) -> None:
    """Add every entry of a list, then refuse with all the faults that were found."""
    faults = Faults()
    listed: list[tuple[Line, ListedCrew, Unit]] = []
    for line in entries:
        with faults.on(line):
            trial = Play(play.state, play.dice, play.player, play.manager)
            added = add_list_entry(trial, line.text, side, owner)
            listed += [(line, squad, unit) for squad, unit in added]
            play.state = trial.state
    faults.check()
    # Characters join their squads last, because a squad may be listed later or have been renamed.
    names = {fold_name(squad.name or unit.name): unit.name for _, squad, unit in listed}
    for line, squad, unit in listed:
        if host := squad.spec.joined:
            with faults.on(line):
                spec = UnitSpec(joined=names.get(fold_name(host), host))
                play.add(spec.applied_to(play.current(unit), play.state))
    faults.check()


def add_list_entry(
    play: Play, line: str, side: Side, owner: str | None
) -> list[tuple[ListedCrew, Unit]]:
    """Add one entry of a list, and return each squad or crew in it with the unit that it became."""
    entry, aboard = parse_fleet_line(line, play.state.machines)
    if isinstance(entry, DefineGun):
        entry.define(play)
    elif isinstance(entry, AddBatteries):
        entry.build(play, side, owner)
    else:
        ship = (
            entry.build(play, side, owner)
            if isinstance(entry, AddShip)
            else _edit_battery(play, entry)
        )
        return [(squad, _add_squad_or_crew(play, squad, ship)) for squad in aboard]
    return []


def _edit_battery(play: Play, refit: RefitBattery) -> Platform:
    """Set the name or Leadership of one battery in the pair that was just added."""
    newest = list(play.state.platforms.values())[-WARSHIP.batteries_bought :]
    if not newest or not isinstance(newest[-1], Battery):
        raise Refusal("That must come straight after its pair, like `battery: cannon`.")
    battery = newest[refit.place]
    check_owner(play, battery)
    check_number("Leadership", refit.leadership, 1, CORE.highest_characteristic)
    name = validated_ship_name(play.state, refit.name, battery) if refit.name else battery.name
    return play.change(battery, name=name, leadership=refit.leadership or battery.leadership)


def _add_squad_or_crew(play: Play, squad: ListedCrew, ship: Platform) -> Unit:
    """Add a listed squad to a ship, or apply a listed profile to one of its gun crews.

    Most lists repeat their squads' names, so a name that is taken gets a number.
    """
    taken = {fold_name(unit.name) for unit in play.state.units.values()}
    name = first_free_name([new_name(squad.name)], taken) if squad.name else ""
    spec = replace(squad.spec, joined=None)
    if squad.gun is None:
        return add_squad(play, ship, name, spec)
    check_number("The number of a gun", squad.gun, 1, len(ship.guns))
    crew = play.state.units[ship.guns[squad.gun - 1].crew]
    crew = play.add(replace(spec.applied_to(crew, play.state), name=name or crew.name))
    check_squad(play.state, crew)
    return crew


def report_fleet(
    play: Play,
    side: Side,
    owner: str | None,
    old_ids: set[int],
    skipped: tuple[str, ...] = (),
    replaced: bool = False,
    renamed: tuple[str, ...] = (),
) -> None:
    """Report as one fleet every ship whose id is not in `old_ids`."""
    state = play.state
    new = [ship for ship in state.platforms.values() if ship.id not in old_ids]
    ships = tuple(ShipAdded.of(state, ship) for ship in new)
    points = fleet_points(state, side, owner)
    limit = points_limit(state, side, owner)
    play.tell(FleetAdded(side, points, limit, ships, skipped, replaced, renamed), *new)
