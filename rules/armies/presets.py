"""Ready-made armies."""

from functools import cache

from rules.armies.importing import add_army
from rules.armies.listing import ListedUnit, Listing
from rules.armies.typed_armies import read_typed_list
from rules.core.orders import Order, Play
from rules.core.pieces import Side, enemy_of
from rules.core.refusal import Refusal, Remedy
from rules.core.state import State
from rules.data import load
from rules.land.army import army_for, army_limit, army_of, units_of
from rules.parsing.names import find
from rules.record import replace

ARMIES = load("preset_armies", dict[str, list[str]])  # the lines of each one's list
MOST_COPIES = 3  # of a preset's units, since more would not fit a deployment zone


class PresetArmy(Order):
    """Gives a side a ready-made army, cut down or repeated to fit the game's points."""

    shown_in = "checklist"
    sets_up = True

    side: Side | None = None
    army: str | None = None
    replacing: bool = False

    def carry_out(self, play: Play) -> None:
        state, (side, owner) = play.state, army_for(play, self.side)
        name = find(
            self.army or _unused_preset(state, side), ARMIES, lambda army: (army,), "preset army"
        )
        if army_of(state, side, owner) and state.turn:
            raise Refusal(f"{side} has an army, and play has started.", remedy=Remedy.ADD_UNIT)
        if army_of(state, side, owner) and not self.replacing:
            raise Refusal(
                f"{side} already has an army, which a preset would replace.",
                {"Replace it": replace(self, side=side, replacing=True)},
            )
        limit = army_limit(state)
        army = _with_copies(preset_army(name)) if limit else preset_army(name)
        add_army(play, cut_to_points(army, limit), side, owner)


@cache
def preset_army(name: str) -> Listing:
    """Read a preset army on first use, since reading them all would slow every start."""
    return read_typed_list("\n".join(ARMIES[name]), State())


def _with_copies(army: Listing) -> Listing:
    """Repeat an army's units, apart from its general, so that it can fill a larger game."""
    units = list(army.units)
    for number in range(2, MOST_COPIES + 1):
        for unit in army.units:
            if "general" not in (unit.spec.traits or ""):
                host = unit.spec.joined and f"{unit.spec.joined} {number}"
                spec = replace(unit.spec, joined=host)
                units.append(replace(unit, name=f"{unit.name} {number}", spec=spec))
    return Listing(tuple(units))


def _unused_preset(state: State, side: Side) -> str:
    """Return the first preset that shares the fewest units with the enemy's army."""
    theirs = {unit.name for unit in units_of(state, enemy_of(side))}
    return min(
        ARMIES, key=lambda name: sum(unit.name in theirs for unit in preset_army(name).units)
    )


def cut_to_points(army: Listing, limit: int | None) -> Listing:
    """Keep each unit, in the list's order, that still fits within the points limit."""
    units, spent = list[ListedUnit](), 0
    for unit in army.units:
        points, host = unit.spec.points or 0, unit.spec.joined
        if not limit or spent + points <= limit:
            alone = replace(unit, spec=replace(unit.spec, joined=None))
            units.append(unit if any(kept.name == host for kept in units) else alone)
            spent += points
    return Listing(tuple(units))
