"""Opening a game on the terms of another.

The terms are a state in which nothing has been played: the scenario and its terrain, the points,
rounds, switches, own weapons and level, and whatever seats and forces it holds.
"""

from rules.core.orders import Event, Order, Play
from rules.core.pieces import SIDES, Platform, SectionTurn, Ship, ShipTurn, Spent, UnitTurn
from rules.core.players import COMPUTER, Player, Seat
from rules.core.state import State
from rules.core.units import Unit
from rules.data.warship import WARSHIP
from rules.land.army import units_of
from rules.land.deployment import draw_up, unplaced
from rules.record import replace
from rules.sea.fleets.deployment import find_berth
from rules.sea.fleets.limits import fleet_fault
from rules.table.new_game import open_table


class TermsKept(Event):
    rules = ("seats",)

    players: tuple[Player, ...]
    forces: bool  # whether there are any
    weather: str | None = None  # that was kept


class OpenOnTerms(Order):
    """Each seat takes the pieces that its player owns, and a side's first seat any others."""

    terms: State
    seats: tuple[Seat, ...] = ()

    def carry_out(self, play: Play) -> None:
        seats = tuple(Seat(seat.player, seat.side) for seat in self.seats)
        seated = {seat.player.id for seat in seats}
        reserved_for = tuple(each for each in self.terms.reserved_for if each in seated)
        terms = replace(self.terms, seats=seats, reserved_for=reserved_for)
        play.state = Play(terms, play.dice, play.player).state
        for ship in list(play.state.platforms.values()):
            _refit(play, play.change(ship, owner=_owner(play.state, ship), minded=False))
        for unit in list(play.state.units.values()):
            _reform(play, unit)
        for section in list(play.state.sections.values()):
            play.change(section, fire="unburnt", this_turn=SectionTurn())
        _place(play)
        state = play.state
        # Being ready keeps the computer from changing the force that it already has.
        if (seat := state.seat_of(COMPUTER)) and _has_force(state, seat):
            play.put_seat(replace(seat, ready=True))
        open_table(play)
        weather = state.weather.condition if state.weather else None
        play.tell(TermsKept(state.people(), bool(state.platforms or state.units), weather))


def same_terms(set_up: State, end: State) -> State:
    """A game's table as it was before the first turn, under the rules that it ended with."""
    solo, exposed = COMPUTER in end.players(), not end.has_covered_guns
    weather = set_up.weather
    # Against the computer play starts at once, with no chance to refit if rain silenced the guns.
    kept = solo and weather and (not weather.season or (end.kind == "sea" and exposed))
    fixed = end.scenario and end.scenario.weather
    owners = {ship.id: ship.owner for ship in end.platforms.values()}
    return replace(
        set_up,
        first="Red",
        seats=(),
        referee=end.referee,
        former=(),
        chaired=(end.referee.id,) if end.referee else (),
        ousted=(),
        requests=(),
        result=None,
        league=None,
        luck={},
        traces=(),
        tested_names=(),
        lightning_rolled=False,
        weather=weather if kept or fixed else None,
        wind=None,
        current=None,
        options=end.options,
        level=end.level,
        own_machines=end.own_machines | set_up.own_machines,
        own_missiles=end.own_missiles | set_up.own_missiles,
        land_machines=end.land_machines | set_up.land_machines,
        ships={k: replace(s, owner=owners.get(k, s.owner)) for k, s in set_up.ships.items()},
        batteries={
            k: replace(b, owner=owners.get(k, b.owner)) for k, b in set_up.batteries.items()
        },
    )


def _has_force(state: State, seat: Seat) -> bool:
    return not fleet_fault(state, seat) if state.kind == "sea" else bool(units_of(state, seat.side))


def _owner(state: State, piece: Platform) -> str | None:
    ids = [player.id for player in state.players(piece.side)]
    return piece.owner if piece.owner in ids else next(iter(ids), None)


def _refit(play: Play, ship: Platform) -> None:
    """At an open table, pieces can be fought with before the first turn."""
    guns = tuple(replace(gun, reloads=0, destroyed=False) for gun in ship.guns)
    pose = None if ship.fate else ship.pose  # another may lie there now
    play.change(ship, guns=guns, wounds=ship.hull.wounds, fate=None, pose=pose)
    if isinstance(ship, Ship):
        play.change(
            ship,
            masts=(WARSHIP.mast_wounds,) * len(ship.masts),
            burning=False,
            aground=False,
            morale="steady",
            grapples=(),
            boarding=None,
            this_turn=ShipTurn(),
            spent=Spent(),
        )


def _reform(play: Play, unit: Unit) -> None:
    seated = unit.owner in [player.id for player in play.state.players(unit.side)]
    play.change(
        unit,
        models=unit.full_strength,
        mustered=0,
        wounded=0,
        mount_wounded=0,
        fleeing=False,
        fled=False,
        jammed_through=None,
        contacts=(),
        this_turn=UnitTurn(),
        aboard=unit.home,
        owner=unit.owner if seated else None,
        front=unit.front if unit.models == unit.full_strength and not unit.contacts else None,
    )


def _place(play: Play) -> None:
    for ship in list(play.state.platforms.values()) if play.state.mapped else ():
        if not ship.pose:
            play.change(ship, pose=find_berth(play.state, ship))
    for side in SIDES if play.state.has_land_map else ():
        draw_up(play, side, unplaced(play.state, units_of(play.state, side)))
