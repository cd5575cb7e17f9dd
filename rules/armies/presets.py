"""Gives a side one of the ready-made armies in preset_armies.toml."""

from functools import cache

from rules.armies.importing import add_army
from rules.armies.listing import ListedUnit, Listing
from rules.armies.typed.lists import read_typed_list
from rules.core.orders import Order, Play
from rules.core.pieces import Side, enemy_of
from rules.core.refusal import Refusal, Remedy
from rules.core.state import State
from rules.core.units import Unit
from rules.data import load
from rules.land.army import army_for, army_limit, army_of, army_points, new_units, units_of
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
        name = self.army and find(self.army, ARMIES, lambda army: (army,), "preset army")
        if army_of(state, side, owner) and state.turn:
            raise Refusal(f"{side} has an army, and play has started.", remedy=Remedy.ADD_UNIT)
        if new_units(state, side, owner) and not self.replacing:
            raise Refusal(
                f"{side} already has {'reinforcements' if state.has_survivors else 'an army'}, "
                "which a preset would replace.",
                {"Replace it": replace(self, side=side, replacing=True)},
            )
        add_army(play, preset_to_fit(state, side, owner, name), side, owner)


def preset_to_fit(
    state: State, side: Side, owner: str | None, name: str | None = None, is_replacing: bool = True
) -> Listing:
    """Return as much of a preset as a player can afford, beside the units that they keep."""
    army = preset_army(name or _likeliest_preset(state, side))
    if not (limit := army_limit(state, side, owner)):
        return army
    replaced = new_units(state, side, owner) if is_replacing else []
    kept = [unit for unit in army_of(state, side, owner) if unit not in replaced]
    has_general, left = any("general" in unit.traits for unit in kept), limit - army_points(kept)
    units = (one for one in _with_copies(army).units if not (has_general and _is_general(one)))
    affordable = cut_to_points(Listing(tuple(units)), left)
    if not affordable.units:
        raise Refusal(f"No preset unit costs as little as the {left} points that are left.")
    return affordable


def _is_general(unit: ListedUnit) -> bool:
    return "general" in (unit.spec.traits or "")


@cache
def preset_army(name: str) -> Listing:
    """Read a preset army on first use, since reading them all would slow every start."""
    return read_typed_list("\n".join(ARMIES[name]), State())


def _with_copies(army: Listing) -> Listing:
    """Repeat an army's units, apart from its general, so that it can fill a larger game."""
    units = list(army.units)
    for number in range(2, MOST_COPIES + 1):
        for unit in army.units:
            if not _is_general(unit):
                host = unit.spec.joined and f"{unit.spec.joined} {number}"
                spec = replace(unit.spec, joined=host)
                units.append(replace(unit, name=f"{unit.name} {number}", spec=spec))
    return Listing(tuple(units))


def _likeliest_preset(state: State, side: Side) -> str:
    """Return the preset that is most like a side's survivors, or else least like the enemy."""
    ours = [unit for unit in units_of(state, side) if unit.history.battles]
    theirs = units_of(state, enemy_of(side))

    def shared(name: str, army: list[Unit]) -> int:
        return sum(any(one.name in unit.name for unit in army) for one in preset_army(name).units)

    return min(ARMIES, key=lambda name: (-shared(name, ours), shared(name, theirs)))


def cut_to_points(army: Listing, limit: int) -> Listing:
    """Keep each unit, in the list's order, that still fits within the points limit."""
    units, spent = list[ListedUnit](), 0
    for unit in army.units:
        points, host = unit.spec.points or 0, unit.spec.joined
        if spent + points <= limit:
            alone = replace(unit, spec=replace(unit.spec, joined=None))
            units.append(unit if any(kept.name == host for kept in units) else alone)
            spent += points
    return Listing(tuple(units))
