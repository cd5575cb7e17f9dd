"""Taking and leaving seats, and getting ready."""

import re
from collections.abc import Sequence

from rules.core.limits import LIMITS, check_room
from rules.core.orders import Event, Order, Play
from rules.core.permissions import check_may_unstick
from rules.core.pieces import SIDES, Side, enemy_of
from rules.core.players import COMPUTER, Player, Seat
from rules.core.refusal import Refusal, Remedy
from rules.core.state import State
from rules.land.army import army_of
from rules.land.deployment import insist_on_line, unplaced
from rules.parsing.names import find, first_free, fold
from rules.record import replace
from rules.sea.fleets.limits import fleet_fault
from rules.sea.fleets.presets import PresetFleet
from rules.table.turns import begin_turn, roll_off

MENTION = re.compile(r"<@!?(\d+)>")


def present(state: State) -> list[Player]:
    return [*state.players(), *([state.referee] if state.referee else [])]


def known_as(state: State, player: Player) -> Player:
    """The player by the name that this game calls them: a second Sam is Sam 2."""
    if not (everyone := present(state)):
        return player
    taken = {fold(each.name) for each in everyone if each.id != player.id}
    same = rf"{re.escape(player.name)} \d+"
    for each in everyone:
        if each.id == player.id and re.fullmatch(same, each.name) and fold(each.name) not in taken:
            return each
    return Player(player.id, first_free([player.name], taken)) if taken else player


def take_new_name(play: Play) -> None:
    state, player = play.state, play.player
    if (seat := state.seat_of(player)) and seat.player != player:
        play.put_seat(replace(seat, player=player))
    if state.referee and state.referee.id == player.id:
        play.state = replace(play.state, referee=player)


def find_player(typed: str, among: Sequence[Player]) -> Player:
    """By a mention, an id or a name."""
    mention = MENTION.fullmatch(typed.strip())
    if found := [each for each in among if each.id == (mention[1] if mention else typed)]:
        return found[0]
    if mention:
        raise Refusal("Whoever that mention names has no seat here.", remedy=Remedy.SEE_STATUS)
    return find(typed.removeprefix("@"), among, lambda each: (each.name,), "player")


class Joined(Event):
    overtakes_requests = False
    rules = ("seats",)

    player: str
    side: Side
    ships: tuple[str, ...]  # that had no owner, or were left to an ally


class Left(Event):
    overtakes_requests = False
    rules = ("seats",)

    by: str
    player: str
    side: Side | None  # None for the referee
    heir: str | None = None
    ships: tuple[str, ...] = ()
    leaver: Player | None = None  # to be pinged, if someone else removed them


class Readied(Event):
    pictured = "on a land map"

    player: str
    waiting: tuple[str, ...]
    vacant: tuple[Side, ...] = ()


class ChairTaken(Event):
    overtakes_requests = False
    rules = ("referee",)

    player: str
    replacing: str | None


class Join(Order):
    shown_in = "checklist"
    is_declaration = False
    for_players = False
    sets_up = True

    side: Side | None = None

    def side_in(self, state: State, player: Player) -> Side:
        """The side that this would join, if it can."""
        side = self.side or min(SIDES, key=lambda side: len(state.players(side)))
        seat = state.seat_of(player)
        if seat and (state.turn or self.side in (None, seat.side)):
            raise Refusal(f"You already play {seat.side}.", remedy=Remedy.LEAVE)
        if state.league:
            raise Refusal("This is a league game, so its seats are fixed.")
        if COMPUTER in state.players(side):
            raise Refusal(f"The computer plays {side}. Join {enemy_of(side)}.")
        if player.id in state.chaired:
            raise Refusal("A referee cannot also play in the same game.")
        check_room("players", len(state.seats) + (not seat), LIMITS.players)
        return side

    def carry_out(self, play: Play) -> None:
        side = self.side_in(play.state, play.player)
        if seat := play.state.seat_of(play.player):
            vacate(play, seat)
        take_seat(play, play.player, side)


class Leave(Order):
    is_declaration = False
    for_players = False

    player: str | None = None

    def carry_out(self, play: Play) -> None:
        state = play.state
        people = [each for each in present(state) if each != COMPUTER]
        leaver = next((each for each in people if each.id == play.player.id), None)
        if self.player:
            leaver = find_player(self.player, people)
        if not leaver:
            raise Refusal("You have no seat in this game.", remedy=Remedy.JOIN)
        if state.league and state.seat_of(leaver):
            raise Refusal(
                "This is a league game, so its seats are fixed.", remedy=Remedy.SETTLE_FIXTURE
            )
        if leaver.id != play.player.id:
            check_may_unstick(play, "unseat another player")
        if seat := state.seat_of(leaver):
            play.state = replace(
                play.state, former=tuple(dict.fromkeys((*state.former, leaver.id)))
            )
            vacate(play, seat)
            if _is_rival(state, play.player, seat) and not play.state.people(seat.side):
                play.state = replace(play.state, ousted=(*state.ousted, leaver))
            _carry_on(play, seat.side)
        else:
            play.state = replace(play.state, referee=None)
            play.tell(Left(play.player.name, leaver.name, None, leaver=leaver))


class Ready(Order):
    shown_in = "checklist"
    is_declaration = False
    for_players = False

    def carry_out(self, play: Play) -> None:
        seat = play.state.seat_of(play.player)
        if not seat:
            raise Refusal("Take a seat first.", {"Join": Join()}, Remedy.JOIN)
        if play.state.turn or seat.ready:
            raise Refusal("You are ready already.", remedy=Remedy.SEE_STATUS)
        if fault := fleet_fault(play.state, seat):
            raise Refusal(fault, {"Preset fleet": PresetFleet()}, Remedy.GET_FLEET)
        if play.state.has_land_map:
            army = army_of(play.state, seat.side, seat.player.id)
            insist_on_line(play, seat.side, unplaced(play.state, army))
        play.put_seat(replace(seat, ready=True))
        for other in play.state.seats:  # one who has since sold ships is no longer ready
            play.put_seat(replace(other, ready=other.ready and not fleet_fault(play.state, other)))
        play.tell(Readied(seat.player.name, *not_ready(play.state)))
        _carry_on(play, seat.side)


class TakeChair(Order):
    is_declaration = False
    for_players = False
    sets_up = True

    def check(self, state: State, player: Player) -> None:
        if state.seat_of(player):
            raise Refusal("A player cannot also be the referee. Ask someone with no seat.")
        if state.referee and state.referee.id == player.id:
            raise Refusal("You are the referee already.", remedy=Remedy.LEAVE)

    def carry_out(self, play: Play) -> None:
        self.check(play.state, play.player)
        old = play.state.referee
        play.state = replace(
            play.state, referee=play.player, chaired=(*play.state.chaired, play.player.id)
        )
        play.tell(ChairTaken(play.player.name, old.name if old else None))


def not_ready(state: State) -> tuple[tuple[str, ...], tuple[Side, ...]]:
    """What set-up waits for: the players who are not ready, and the sides that have none."""
    players = tuple(seat.player.name for seat in state.seats if not seat.ready)
    return players, tuple(side for side in SIDES if not state.players(side))


def _is_rival(state: State, player: Player, of: Seat) -> bool:
    """Whether someone has a stake against this seat, or has had one."""
    seat = state.seat_of(player)
    return seat.side != of.side if seat else player.id in state.former


def take_seat(play: Play, player: Player, side: Side) -> None:
    returning = player.id in (each.id for each in play.state.ousted)
    if returning or (player.id not in play.state.former and not play.state.players(side)):
        play.state = replace(play.state, ousted=())
    play.state = replace(play.state, seats=(*play.state.seats, Seat(player, side)))
    spare = [
        s for s in play.state.platforms.values() if s.side == side and (s.minded or not s.owner)
    ]
    ships = tuple(play.change(ship, owner=player.id, minded=False).label for ship in spare)
    play.tell(Joined(player.name, side, ships), *spare)


def vacate(play: Play, seat: Seat) -> None:
    play.state = replace(play.state, seats=tuple(each for each in play.state.seats if each != seat))
    heir = next(iter(play.state.players(seat.side)), None)
    fleet = [ship for ship in play.state.platforms.values() if ship.owner == seat.player.id]
    owner = heir.id if heir else None
    ships = tuple(play.change(ship, owner=owner, minded=True).label for ship in fleet)
    if ships and heir and not seat.done and (heirs_seat := play.state.seat_of(heir)):
        play.put_seat(replace(heirs_seat, done=False))  # the heir has more to do than it had
    left = Left(play.player.name, seat.player.name, seat.side, heir.name if heir else None, ships)
    play.tell(replace(left, leaver=seat.player), *fleet)


def _carry_on(play: Play, side: Side) -> None:
    """Start the game or the next turn, if it now waits on nobody."""
    state = play.state
    if not state.turn and not any(not_ready(state)):
        roll_off(play)
    elif state.turn and side == state.active and state.players(side) and not state.awaited():
        begin_turn(play)
