"""Opens a game on the same terms as another, as for a rematch.

The terms are a state in which nothing has been played: the scenario and its terrain, the points,
rounds, switches, own weapons and level, and any seats and forces. Because they are a whole state,
whatever a game holds is kept without being listed, and any players can be seated at it.
"""

from rules.core.orders import Event, Order, Play
from rules.core.pieces import SIDES, History, Platform, SectionTurn, Ship, ShipTurn, Spent, UnitTurn
from rules.core.players import COMPUTER, Player, Seat
from rules.core.state import State
from rules.core.units import Unit
from rules.data.sea import WARSHIP
from rules.land.army import units_of
from rules.record import replace
from rules.sea.fleets.limits import fleet_fault
from rules.table.keeping_secrets import deploy_by_default
from rules.table.new_game import announce_game
from rules.table.secrets import open_secrets
from rules.units.own_rules import with_own_rules


class TermsKept(Event):
    """A game was opened on the terms of an earlier one."""

    rules = ("seats",)

    players: tuple[Player, ...]
    forces: bool  # whether any ships or units were kept
    weather: str | None = None  # the condition, if it was kept


class OpenOnTerms(Order):
    """Open a game on these terms, with these players seated.

    Each player gets the pieces that they owned. A side's first player also gets any that are left.
    """

    terms: State
    seats: tuple[Seat, ...] = ()

    def carry_out(self, play: Play) -> None:
        seats = tuple(Seat(seat.player, seat.side) for seat in self.seats)
        seated = {seat.player.id for seat in seats}
        reserved_for = tuple(
            player_id for player_id in self.terms.reserved_for if player_id in seated
        )
        terms = replace(self.terms, seats=seats, reserved_for=reserved_for)
        # A new Play copies the dicts of pieces, so the changes below leave `self.terms` alone.
        play.state = Play(terms, play.dice, play.player).state
        for ship in list(play.state.platforms.values()):
            owner = new_owner(play.state, ship)
            reset_ship(
                play, play.change(ship, owner=owner, awaits_substitute=False, history=History())
            )
        for unit in list(play.state.units.values()):
            reset_unit(play, play.change(unit, history=History()))
        for section in list(play.state.sections.values()):
            play.change(section, fire="unburnt", this_turn=SectionTurn())
        for side in SIDES:
            deploy_by_default(play, side)
        state = play.state
        # Being ready keeps the computer from changing the force that it already has.
        if (seat := state.seat_of(COMPUTER)) and _has_force(state, seat):
            play.put_seat(replace(seat, ready=True))
        announce_game(play)
        weather = state.weather.condition if state.weather else None
        play.tell(TermsKept(state.people(), bool(state.platforms or state.units), weather))


def rematch_terms(set_up: State, end: State) -> State:
    """Return the terms for a rematch: the table before the first turn, with the final rules.

    `set_up` is the last game's state before its first turn, and `end` is its last state.
    """
    owners = {ship.id: ship.owner for ship in end.platforms.values()}
    set_up = open_secrets(set_up)
    return replace(
        set_up,
        lists_shown=False,
        past_sides=(),
        first="Red",
        seats=(),
        referee=end.referee,
        past_players=(),
        past_referees=(end.referee.id,) if end.referee else (),
        unseated_players=(),
        requests=(),
        result=None,
        league=None,
        campaign=None,
        luck={},
        spell_rolls=(),
        traces=(),
        magic=None,
        spells_in_play=(),
        tested_names=(),
        lightning_rolled=False,
        open_table_phase="charges",
        weather=set_up.weather if _keeps_weather(set_up, end) else None,
        wind=None,
        current=None,
        options=end.options,
        level=end.level,
        own_machines=end.own_machines | set_up.own_machines,
        own_missiles=end.own_missiles | set_up.own_missiles,
        land_machines=end.land_machines | set_up.land_machines,
        own_rules=end.own_rules,
        units={unit.id: with_own_rules(unit, end.own_rules) for unit in set_up.units.values()},
        ships={
            ship.id: replace(ship, owner=owners.get(ship.id, ship.owner))
            for ship in set_up.ships.values()
        },
        batteries={
            battery.id: replace(battery, owner=owners.get(battery.id, battery.owner))
            for battery in set_up.batteries.values()
        },
    )


def _keeps_weather(set_up: State, end: State) -> bool:
    """Return whether a rematch starts with the same weather as the last game."""
    if end.scenario and end.scenario.weather:
        return True
    if not set_up.weather or COMPUTER not in end.players():
        return False
    # Against the computer, play starts at once. If a new roll brought rain that silenced the guns,
    # the player would have no chance to change fleet.
    was_chosen = not set_up.weather.season
    return was_chosen or (end.kind == "sea" and not end.has_covered_guns)


def _has_force(state: State, seat: Seat) -> bool:
    """Return whether a seat has a legal fleet at sea, or any units on land."""
    return not fleet_fault(state, seat) if state.kind == "sea" else bool(units_of(state, seat.side))


def new_owner(state: State, piece: Platform) -> str | None:
    """Return the id of a ship's owner if they are seated, or else of its side's first player."""
    player_ids = [player.id for player in state.players(piece.side)]
    return piece.owner if piece.owner in player_ids else next(iter(player_ids), None)


def reset_ship(play: Play, ship: Platform) -> None:
    """Repair a ship or battery. At an open table, it may have fought before the first turn."""
    guns = tuple(replace(gun, reloads=0, destroyed=False) for gun in ship.guns)
    pose = None if ship.fate else ship.pose  # another ship may be in a lost one's place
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


def reset_unit(play: Play, unit: Unit) -> None:
    """Bring a unit back to full strength, and take it off the map if it had fought."""
    seated = unit.owner in [player.id for player in play.state.players(unit.side)]
    play.change(
        unit,
        models=unit.full_strength,
        starting_models=0,
        wounded=0,
        mount_wounded=0,
        slain_part=None,
        carried_general=False,
        machine_wounded=0,
        machine_lost=None,
        fleeing=False,
        fled=False,
        jammed_through=None,
        contacts=(),
        champion_wounded=0,
        handlers=unit.handlers and replace(unit.handlers, wounds_taken=0),
        lost_rules=(),
        out_of_range=(),
        last_round=None,
        pursued_in=None,
        charge_distance=None,
        last_pursuit=None,
        chose_to_flee_in=None,
        returns_at=None,
        riderless=None,
        tested_terror=False,
        is_stupid=False,
        enchantments=(),
        captured_standards=(),
        wizardry=unit.wizardry.as_listed,
        this_turn=UnitTurn(),
        aboard=unit.home,
        owner=unit.owner if seated else None,
        front=unit.front if unit.models == unit.full_strength and not unit.contacts else None,
    )
