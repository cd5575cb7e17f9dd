"""Correcting and removing ships."""

from rules.board.positions import parse_heading, parse_pose, write_pose
from rules.board.shapes import check_mapped
from rules.core.limits import check_number
from rules.core.orders import Order, Play, Removed
from rules.core.permissions import check_owner, check_set_up
from rules.core.pieces import Battery, Fate, Platform, Ship
from rules.core.refusal import Refusal
from rules.core.state import State
from rules.data.core import CORE
from rules.data.warship import WARSHIP
from rules.parsing.names import Ref, find_key
from rules.record import replace
from rules.sea.convoy import check_not_merchantman
from rules.sea.damage import Standing
from rules.sea.fleets.adding import arm, ship_name
from rules.sea.fleets.deployment import check_berth, check_zone
from rules.sea.fleets.limits import check_capacity, check_points
from rules.sea.ships import berthed, cast_off, find_ship
from rules.sea.typed_guns import parse_guns, write_guns

STATES = {
    "afloat": ("steady", "normal", "none", "ok", "sailing", "rallied"),
    "drifting": ("dismasted", "disabled"),
    "aground": ("grounded",),
    "fleeing": ("broken",),
    "fled": (),
    "captured": ("taken",),
    "sunk": ("destroyed",),
}
AFLOAT_ONLY = ("drifting", "aground", "fleeing")
FATES: dict[str, Fate] = {"fled": "fled", "captured": "captured"}


class SetShip(Order):
    is_quick = True
    is_correction = True

    ship: Ref
    wounds: int | None = None
    masts: int | None = None
    burning: bool | None = None
    state: str | None = None
    mast_wounds: int | None = None
    name: str | None = None
    leadership: int | None = None
    guns: str | None = None
    at: str | None = None
    heading: str | None = None

    def describe(self, state: State) -> str:
        return f"change {find_ship(state, self.ship).label}"

    def carry_out(self, play: Play) -> None:
        old = find_ship(play.state, self.ship)
        check_owner(play, old)
        if self.leadership:
            check_set_up(play, "A captain's Leadership is")
            check_not_merchantman(old)
        check_number(f"{old.label}'s wounds", self.wounds, 0, old.hull.wounds)
        check_number(f"{old.label}'s {old.spar}s", self.masts, 0, old.hull.masts)
        check_number(f"A {old.spar}'s wounds", self.mast_wounds, 1, WARSHIP.mast_wounds)
        check_number("Leadership", self.leadership, 1, CORE.highest_characteristic)
        state = find_key(self.state, STATES, "state") if self.state else None
        piece = replace(
            old,
            name=ship_name(play.state, self.name, old) if self.name else old.name,
            leadership=self.leadership or old.leadership,
            wounds=old.wounds if self.wounds is None else self.wounds,
        )
        piece = play.add(self._placed(play, _with_fate(piece, state)))
        if isinstance(piece, Ship):
            self._refit(play, self._rigged(piece, state))
            if piece.fate or piece.pose != old.pose:
                cast_off(play, piece)
        elif self.guns:
            raise Refusal("A pair of batteries shares its machine. Remove them and buy another.")
        elif state in AFLOAT_ONLY:
            raise Refusal(f"{piece.label} is a shore battery, which cannot be {state}.")
        if piece.leadership > old.leadership and not play.state.turn:
            check_points(play.state, piece)
        play.correct(old.label, _describe(old), _describe(play.fresh(piece)), piece)

    def _rigged(self, ship: Ship, state: str | None) -> Ship:
        """Apply what only a ship has: masts, fire, grounding and morale."""
        burning = ship.burning if self.burning is None else self.burning
        ship = replace(ship, masts=self._masts(ship), burning=burning and not ship.fate)
        states: dict[str | None, Ship] = {
            "afloat": replace(ship, aground=False, morale="steady"),
            "drifting": replace(ship, aground=False, masts=(0,) * len(ship.masts)),
            "aground": replace(ship, aground=True),
            "fleeing": replace(ship, morale="broken" if ship.morale == "steady" else ship.morale),
        }
        return states.get(state, ship)

    def _refit(self, play: Play, ship: Ship) -> None:
        play.add(ship)
        if self.guns:
            if play.state.turn or ship.grapples:
                raise Refusal("Guns are fixed once play starts. Leave out `guns`.")
            ship = arm(play, ship, parse_guns(self.guns, play.state.machines))
            check_points(play.state, ship)
            check_capacity(play.state, ship)

    def _placed(self, play: Play, ship: Platform) -> Platform:
        if not (pose := ship.pose):
            if self.at or self.heading:
                check_mapped(play.state)
            return ship
        if self.at:
            pose = parse_pose(self.at, self.heading, pose.heading)
        elif self.heading:
            pose = replace(pose, heading=parse_heading(self.heading))
        if not ship.fate:  # one that is brought back needs its water as much as one that is moved
            check_berth(play.state, ship, pose)
        if pose != ship.pose:
            check_zone(play, ship, pose)
        return replace(ship, pose=pose)

    def _masts(self, ship: Ship) -> tuple[int, ...]:
        masts = sorted(ship.masts, reverse=True)
        standing = ship.masts_standing if self.masts is None else self.masts
        if standing != ship.masts_standing:
            masts = [WARSHIP.mast_wounds] * standing + [0] * (len(masts) - standing)
        if self.mast_wounds and standing:
            masts[standing - 1] = self.mast_wounds
        return ship.masts if sorted(masts) == sorted(ship.masts) else tuple(sorted(masts))


class RemoveShip(Order):
    ship: Ref

    def carry_out(self, play: Play) -> None:
        ship = find_ship(play.state, self.ship)
        check_owner(play, ship)
        check_set_up(play, "Fleets are")
        check_not_merchantman(ship)
        pair = ship.pair if isinstance(ship, Battery) else None
        bought_together: list[Platform] = [
            b for b in play.state.batteries.values() if b.pair == pair
        ]
        for each in bought_together or [ship]:
            scrap(play, each)
            play.tell(Removed(play.player.name, each.label), each)


def scrap(play: Play, ship: Platform) -> None:
    if isinstance(ship, Ship):
        cast_off(play, ship)
    for unit in berthed(play.state, ship):
        play.remove(unit)
    play.remove(ship)


def _with_fate(piece: Platform, state: str | None) -> Platform:
    """A piece is sunk or destroyed exactly when it has no wounds."""
    if state and state != "sunk" and not piece.wounds:
        raise Refusal(f"{piece.label} has no wounds left. Give it `wounds` as well.")
    if state == "sunk" or not piece.wounds:
        return replace(piece, wounds=0, fate=piece.wrecked)
    if state or piece.fate == piece.wrecked:
        return replace(piece, fate=FATES.get(state or ""))
    return piece


def _describe(ship: Platform) -> dict[str, str]:
    masts = Standing.of(ship).masts
    damaged = (f" ({w}/{WARSHIP.mast_wounds})" for w in masts if 0 < w < WARSHIP.mast_wounds)
    return {
        "name": ship.name,
        "wounds": f"{ship.wounds}/{ship.hull.wounds}",
        f"{ship.spar}s": f"{sum(map(bool, masts))}{''.join(damaged)}",
        "state": " and ".join(ship.states) or "afloat",
        "Leadership": str(ship.leadership),
        "guns": write_guns(ship.guns),
        "position": write_pose(ship.pose) if ship.pose else "none",
    }
