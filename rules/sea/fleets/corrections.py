"""Correcting and removing ships."""

from rules.board.positions import parse_heading, parse_pose, write_pose
from rules.board.shapes import check_mapped
from rules.core.limits import check_number
from rules.core.orders import Order, Play, Removed
from rules.core.permissions import check_owner, check_still_setting_up
from rules.core.pieces import Battery, Fate, Platform, Ship
from rules.core.refusal import Refusal
from rules.core.state import State
from rules.data.core import CORE
from rules.data.sea import WARSHIP
from rules.parsing.names import Ref, find_key
from rules.record import replace
from rules.sea.convoy import check_not_merchantman
from rules.sea.damage import ShipCondition
from rules.sea.fleets.adding import set_guns, validated_ship_name
from rules.sea.fleets.deployment import check_position, check_zone
from rules.sea.fleets.limits import check_capacity, check_points
from rules.sea.prices import hull_points
from rules.sea.ships import end_all_boardings, find_ship, units_belonging_to
from rules.sea.typed_guns import parse_guns, write_guns

# The states that `/ship set` accepts, with the other words that players may type for each.
STATES = {
    "afloat": ("steady", "normal", "none", "ok", "sailing", "rallied"),
    "drifting": ("dismasted", "disabled"),
    "aground": ("grounded",),
    "fleeing": ("broken",),
    "fled": (),
    "captured": ("taken",),
    "sunk": ("destroyed",),
}
SHIP_ONLY_STATES = ("drifting", "aground", "fleeing")
FATES: dict[str, Fate] = {"fled": "fled", "captured": "captured"}


class SetShip(Order):
    """Correct a ship or battery by hand. An option that is left out stays as it is."""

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
            check_still_setting_up(play, "A captain's Leadership is")
            check_not_merchantman(old)
        check_number(f"{old.label}'s wounds", self.wounds, 0, old.hull.wounds)
        check_number(f"{old.label}'s {old.spar}s", self.masts, 0, old.hull.masts)
        check_number(f"A {old.spar}'s wounds", self.mast_wounds, 1, WARSHIP.mast_wounds)
        check_number("Leadership", self.leadership, 1, CORE.highest_characteristic)
        state = find_key(self.state, STATES, "state") if self.state else None
        piece = replace(
            old,
            name=validated_ship_name(play.state, self.name, old) if self.name else old.name,
            leadership=self.leadership or old.leadership,
            wounds=old.wounds if self.wounds is None else self.wounds,
        )
        if old.history.wounds and not play.state.turn:  # a survivor's repairs are paid for
            piece = replace(piece, history=replace(old.history, wounds=max(1, piece.wounds)))
        piece = play.add(self._with_pose(play, _with_fate(piece, state)))
        if isinstance(piece, Ship):
            self._store_and_rearm(play, self._with_ship_options(piece, state))
            if piece.fate or piece.pose != old.pose:
                end_all_boardings(play, piece)
        elif self.guns:
            raise Refusal("A pair of batteries shares its machine. Remove them and buy another.")
        elif state in SHIP_ONLY_STATES:
            raise Refusal(f"{piece.label} is a shore battery, which cannot be {state}.")
        is_dearer = piece.leadership > old.leadership or hull_points(piece) > hull_points(old)
        if is_dearer and not play.state.turn:
            check_points(play.state, piece)
        play.record_correction(old.label, _describe(old), _describe(play.current(piece)), piece)

    def _with_ship_options(self, ship: Ship, state: str | None) -> Ship:
        """Return the ship with the changes that no battery has: masts, fire, grounding, morale."""
        burning = ship.burning if self.burning is None else self.burning
        ship = replace(ship, masts=self._corrected_masts(ship), burning=burning and not ship.fate)
        states: dict[str | None, Ship] = {
            "afloat": replace(ship, aground=False, morale="steady"),
            "drifting": replace(ship, aground=False, masts=(0,) * len(ship.masts)),
            "aground": replace(ship, aground=True),
            "fleeing": replace(ship, morale="broken" if ship.morale == "steady" else ship.morale),
        }
        return states.get(state, ship)

    def _store_and_rearm(self, play: Play, ship: Ship) -> None:
        """Store the corrected ship, and replace its guns if new ones were given."""
        play.add(ship)
        if self.guns:
            if play.state.turn or ship.grapples:
                raise Refusal("Guns are fixed once play starts. Leave out `guns`.")
            ship = set_guns(play, ship, parse_guns(self.guns, play.state.machines))
            check_points(play.state, ship)
            check_capacity(play.state, ship)

    def _with_pose(self, play: Play, ship: Platform) -> Platform:
        """Return the ship at its corrected position and heading, refusing an illegal place."""
        if not (pose := ship.pose):
            if self.at or self.heading:
                check_mapped(play.state)
            return ship
        if self.at:
            pose = parse_pose(self.at, self.heading, pose.heading)
        elif self.heading:
            pose = replace(pose, heading=parse_heading(self.heading))
        if not ship.fate:  # check even an unmoved ship, which may be coming back into play
            check_position(play.state, ship, pose)
        if pose != ship.pose:
            check_zone(play, ship, pose)
        return replace(ship, pose=pose)

    def _corrected_masts(self, ship: Ship) -> tuple[int, ...]:
        """Return the wounds left on each mast after the correction."""
        masts = sorted(ship.masts, reverse=True)
        standing = ship.masts_standing if self.masts is None else self.masts
        if standing != ship.masts_standing:
            masts = [WARSHIP.mast_wounds] * standing + [0] * (len(masts) - standing)
        if self.mast_wounds and standing:
            masts[standing - 1] = self.mast_wounds
        return ship.masts if sorted(masts) == sorted(ship.masts) else tuple(sorted(masts))


class RemoveShip(Order):
    """Remove a ship from its fleet, or a battery together with the other of its pair."""

    ship: Ref

    def carry_out(self, play: Play) -> None:
        ship = find_ship(play.state, self.ship)
        check_owner(play, ship)
        check_still_setting_up(play, "Fleets are")
        check_not_merchantman(ship)
        removed = [ship]
        if isinstance(ship, Battery):
            removed = [other for other in play.state.batteries.values() if other.pair == ship.pair]
        for piece in removed:
            delete_ship(play, piece)
            play.tell(Removed(play.player.name, piece.label), piece)


def delete_ship(play: Play, ship: Platform) -> None:
    """Delete a ship or battery from the game, with its squads and gun crews."""
    if isinstance(ship, Ship):
        end_all_boardings(play, ship)
    for unit in units_belonging_to(play.state, ship):
        play.remove(unit)
    play.remove(ship)


def _with_fate(piece: Platform, state: str | None) -> Platform:
    """Return the piece with its fate set, so that it is wrecked exactly when it has no wounds."""
    if state and state != "sunk" and not piece.wounds:
        raise Refusal(f"{piece.label} has no wounds left. Give it `wounds` as well.")
    if state == "sunk" or not piece.wounds:
        return replace(piece, wounds=0, fate=piece.wrecked)
    if state or piece.fate == piece.wrecked:
        return replace(piece, fate=FATES.get(state or ""))
    return piece


def _describe(ship: Platform) -> dict[str, str]:
    """Return in words each thing that a correction can change, to compare before and after."""
    masts = ShipCondition.of(ship).masts
    full = WARSHIP.mast_wounds
    damaged = (f" ({wounds}/{full})" for wounds in masts if 0 < wounds < full)
    return {
        "name": ship.name,
        "wounds": f"{ship.wounds}/{ship.hull.wounds}",
        f"{ship.spar}s": f"{sum(map(bool, masts))}{''.join(damaged)}",
        "state": " and ".join(ship.states) or "afloat",
        "Leadership": str(ship.leadership),
        "guns": write_guns(ship.guns),
        "position": write_pose(ship.pose) if ship.pose else "none",
    }
