"""Ready-made armies."""

from functools import cache

from rules.armies.importing import muster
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


class PresetArmy(Order):
    shown_in = "checklist"
    sets_up = True

    side: Side | None = None
    army: str | None = None
    replacing: bool = False

    def carry_out(self, play: Play) -> None:
        state, (side, owner) = play.state, army_for(play, self.side)
        name = find(self.army or _unused(state, side), ARMIES, lambda each: (each,), "preset army")
        if army_of(state, side, owner) and state.turn:
            raise Refusal(f"{side} has an army, and play has started.", remedy=Remedy.ADD_UNIT)
        if army_of(state, side, owner) and not self.replacing:
            raise Refusal(
                f"{side} already has an army, which a preset would replace.",
                {"Replace it": replace(self, side=side, replacing=True)},
            )
        muster(play, _within(preset_army(name), army_limit(state)), side, owner)


@cache
def preset_army(name: str) -> Listing:
    """It is read when first wanted, since reading them all would slow every start."""
    return read_typed_list("\n".join(ARMIES[name]), State())


def _unused(state: State, side: Side) -> str:
    """The first that the enemy has not taken."""
    theirs = {unit.name for unit in units_of(state, enemy_of(side))}
    return min(ARMIES, key=lambda name: sum(u.name in theirs for u in preset_army(name).units))


def _within(army: Listing, limit: int | None) -> Listing:
    """A smaller game gets each unit in turn that it can still afford."""
    units, spent = list[ListedUnit](), 0
    for unit in army.units:
        points, host = unit.spec.points or 0, unit.spec.joined
        if not limit or spent + points <= limit:
            alone = replace(unit, spec=replace(unit.spec, joined=None))
            units.append(unit if any(each.name == host for each in units) else alone)
            spent += points
    return Listing(tuple(units))
