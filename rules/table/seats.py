"""Handles who is at the table: joining, leaving, getting ready, refereeing, and players' names."""

import re
from collections.abc import Sequence
from typing import Literal

from rules.armies.presets import PresetArmy
from rules.core.limits import LIMITS, check_game_limit
from rules.core.orders import Event, Order, Play
from rules.core.permissions import check_referee_or_manager
from rules.core.pieces import SIDES, Side, enemy_of
from rules.core.players import COMPUTER, Player, Seat
from rules.core.refusal import Refusal, Remedy
from rules.core.state import State
from rules.land.army import army_of, check_army_points, lacks_army
from rules.land.deployment import deploy_army, unplaced_units
from rules.magic.choosing_spells import roll_own_missing_spells
from rules.parsing.names import find, first_free_name, fold_name
from rules.record import replace
from rules.sea.fleets.limits import fleet_fault
from rules.sea.fleets.presets import PresetFleet
from rules.table.ending import abandoned_side
from rules.table.keeping_secrets import deploy_by_default
from rules.table.locking_lists import lock_list, show_locked_lists
from rules.table.secrets import open_pieces, without_secrets_of
from rules.table.turns import begin_turn, start_game

MENTION = re.compile(r"<@!?(\d+)>")
LostSecrets = Literal["list", "deployment"]


class Joined(Event):
    """A player took a seat."""

    secrecy = "public"
    overtakes_requests = False
    rules = ("seats",)

    player: str
    side: Side
    ships: tuple[str, ...]  # those taken over, which had no owner or had been left to an ally


class Left(Event):
    """A player or the referee left the game, or was removed from it."""

    secrecy = "public"
    overtakes_requests = False
    rules = ("seats",)

    by: str
    player: str
    side: Side | None  # None for the referee
    heir: str | None = None  # the ally who takes over the ships
    ships: tuple[str, ...] = ()
    leaver: Player | None = None  # to be pinged, if someone else removed them
    lost_secrets: LostSecrets | None = None  # what was forgotten, as nobody is left on the side
    may_lose: bool = False  # the side concedes if the game is ended before someone joins it


class Readied(Event):
    """A player finished setting up."""

    secrecy = "public"

    player: str
    waiting: tuple[str, ...]
    vacant: tuple[Side, ...] = ()
    guessed: int = 0  # how many of the player's units still have guessed profiles


class BecameReferee(Event):
    """A player became the referee."""

    overtakes_requests = False
    rules = ("referee",)

    player: str
    replacing: str | None


class Join(Order):
    """Take a seat, by default on the side with fewer players, or change sides during set-up."""

    shown_in = "checklist"
    is_declaration = False
    is_allowed_while_waiting = True
    for_players = False
    sets_up = True
    sees_own_secrets = False

    side: Side | None = None

    def side_in(self, state: State, player: Player) -> Side:
        """Return the side that this player would join, or refuse if they may not."""
        own_side = _side_in_campaign(state, player)
        side = self.side or own_side or min(SIDES, key=lambda side: len(state.players(side)))
        seat = state.seat_of(player)
        if seat and (state.turn or self.side in (None, seat.side)):
            raise Refusal(f"You already play {seat.side}.", remedy=Remedy.LEAVE)
        if state.league:
            raise Refusal("This is a league game, so its seats are fixed.")
        if own_side and side != own_side:
            raise Refusal(f"You play {own_side} for the whole campaign.")
        if COMPUTER in state.players(side):
            raise Refusal(f"The computer plays {side}. Join {enemy_of(side)}.")
        if player.id in state.past_referees:
            raise Refusal("A referee cannot also play in the same game.")
        check_game_limit("players", len(state.seats) + (not seat), LIMITS.players)
        return side

    def carry_out(self, play: Play) -> None:
        side = self.side_in(play.state, play.player)
        if seat := play.state.seat_of(play.player):
            vacate(play, seat)
        take_seat(play, play.player, side)


class Leave(Order):
    """Give up a seat or stop refereeing. With `player`, remove that person instead."""

    is_declaration = False
    is_allowed_while_waiting = True
    for_players = False
    sees_own_secrets = False

    player: str | None = None

    def carry_out(self, play: Play) -> None:
        state = play.state
        people = [person for person in players_and_referee(state) if person != COMPUTER]
        leaver = next((person for person in people if person.id == play.player.id), None)
        if self.player:
            leaver = find_player(self.player, people)
        if not leaver:
            raise Refusal("You have no seat in this game.", remedy=Remedy.JOIN)
        if state.league and state.seat_of(leaver):
            raise Refusal(
                "This is a league game, so its seats are fixed.", remedy=Remedy.SETTLE_FIXTURE
            )
        if leaver.id != play.player.id:
            check_referee_or_manager(play, "unseat another player")
        if seat := state.seat_of(leaver):
            play.state = replace(
                play.state, past_players=tuple(dict.fromkeys((*state.past_players, leaver.id)))
            )
            vacate(play, seat)
            if _is_rival(state, play.player, seat) and not play.state.people(seat.side):
                play.state = replace(play.state, unseated_players=(*state.unseated_players, leaver))
            _advance_if_nobody_is_awaited(play, seat.side)
        else:
            play.state = replace(play.state, referee=None)
            play.tell(Left(play.player.name, leaver.name, None, leaver=leaver))


class Ready(Order):
    """Finish setting up, or lock a sealed list. The game starts once every player is ready."""

    shown_in = "checklist"
    is_declaration = False
    for_players = False

    def carry_out(self, play: Play) -> None:
        seat = play.state.seat_of(play.player)
        if not seat:
            raise Refusal("Take a seat first.", {"Join": Join()}, Remedy.JOIN)
        seat = replace(seat, late=False)  # if Ready is taken back, the player has time again
        if play.state.lists_are_sealed:
            lock_list(play, seat)
            return
        if play.state.turn or seat.ready:
            raise Refusal("You are ready already.", remedy=Remedy.SEE_STATUS)
        if fault := fleet_fault(play.state, seat):
            raise Refusal(fault, {"Preset fleet": PresetFleet()}, Remedy.GET_FLEET)
        army = army_of(play.state, seat.side, seat.player.id)
        if play.state.has_survivors:
            if lacks_army(play.state, seat):
                raise Refusal("You have no unit left. Buy one.", {"Preset army": PresetArmy()})
            check_army_points(play.state, seat.side, seat.player.id)
        if play.state.has_land_map:
            deploy_army(play, seat.side, unplaced_units(play.state, army))
        play.put_seat(replace(seat, ready=True))
        # A player whose fleet has become illegal since pressing Ready is no longer ready.
        for other in play.state.seats:
            play.put_seat(replace(other, ready=other.ready and not fleet_fault(play.state, other)))
        guessed = sum(unit.guessed for unit in army)
        play.tell(Readied(seat.player.name, *unready_players_and_empty_sides(play.state), guessed))
        roll_own_missing_spells(play)
        _advance_if_nobody_is_awaited(play, seat.side)


class BecomeReferee(Order):
    """Become the game's referee, in place of any other."""

    is_declaration = False
    is_allowed_while_waiting = True
    for_players = False
    sets_up = True

    def check(self, state: State, player: Player) -> None:
        """Refuse a player who has a seat or is the referee already."""
        if state.seat_of(player):
            raise Refusal("A player cannot also be the referee. Ask someone with no seat.")
        if state.referee and state.referee.id == player.id:
            raise Refusal("You are the referee already.", remedy=Remedy.LEAVE)

    def carry_out(self, play: Play) -> None:
        self.check(play.state, play.player)
        old = play.state.referee
        play.state = replace(
            play.state,
            referee=play.player,
            past_referees=(*play.state.past_referees, play.player.id),
        )
        play.tell(BecameReferee(play.player.name, old.name if old else None))


def players_and_referee(state: State) -> list[Player]:
    """Return the seated players and the referee."""
    return [*state.players(), *([state.referee] if state.referee else [])]


def with_unique_name(state: State, player: Player) -> Player:
    """Return the player under the name that this game uses: a second Sam becomes Sam 2."""
    everyone = players_and_referee(state)
    taken = {fold_name(other.name) for other in everyone if other.id != player.id}
    numbered_name = rf"{re.escape(player.name)} \d+"
    for known in everyone:
        # A player who has been given a number keeps it, even after the first Sam has left.
        has_number = known.id == player.id and re.fullmatch(numbered_name, known.name)
        if has_number and fold_name(known.name) not in taken:
            return known
    return Player(player.id, first_free_name([player.name], taken)) if taken else player


def update_player_name(play: Play) -> None:
    """Update the name on the player's seat, or the referee's name, if it has changed."""
    state, player = play.state, play.player
    if (seat := state.seat_of(player)) and seat.player != player:
        play.put_seat(replace(seat, player=player))
    if state.referee and state.referee.id == player.id:
        play.state = replace(play.state, referee=player)


def find_player(typed: str, among: Sequence[Player]) -> Player:
    """Return the player whom a mention, an id or a name refers to, or refuse."""
    mention = MENTION.fullmatch(typed.strip())
    if found := [player for player in among if player.id == (mention[1] if mention else typed)]:
        return found[0]
    if mention:
        raise Refusal("Whoever that mention names has no seat here.", remedy=Remedy.SEE_STATUS)
    return find(typed.removeprefix("@"), among, lambda player: (player.name,), "player")


def unready_players_and_empty_sides(state: State) -> tuple[tuple[str, ...], tuple[Side, ...]]:
    """Return the names of the players who are not ready, and the sides that have no player."""
    players = tuple(seat.player.name for seat in state.seats if not seat.ready)
    return players, tuple(side for side in SIDES if not state.players(side))


def _side_in_campaign(state: State, player: Player) -> Side | None:
    """Return the side that a player has in a campaign, even if they have since left their seat."""
    if not state.campaign:
        return None
    if seat := state.seat_of(player):
        return seat.side
    return next((side for who, side in reversed(state.past_sides) if who == player.id), None)


def _is_rival(state: State, player: Player, against: Seat) -> bool:
    """Return whether a player sits on the other side from this seat, or used to have a seat."""
    seat = state.seat_of(player)
    return seat.side != against.side if seat else player.id in state.past_players


def take_seat(play: Play, player: Player, side: Side) -> None:
    """Seat a player, who takes over the side's ships that have no owner of their own."""
    returning = player.id in (ousted.id for ousted in play.state.unseated_players)
    if returning or (player.id not in play.state.past_players and not play.state.players(side)):
        play.state = replace(play.state, unseated_players=())
    play.state = open_pieces(play.state, side)
    play.state = replace(play.state, seats=(*play.state.seats, Seat(player, side)))
    unclaimed = [
        ship
        for ship in play.state.platforms.values()
        if ship.side == side and (ship.awaits_substitute or not ship.owner)
    ]
    ships = tuple(
        play.change(ship, owner=player.id, awaits_substitute=False).label for ship in unclaimed
    )
    if play.state.hides_list(side):
        ships, unclaimed = (), []
    play.tell(Joined(player.name, side, ships), *unclaimed)


def vacate(play: Play, seat: Seat) -> None:
    """Remove a seat. Its ships pass to an ally, if there is one, until somebody else joins."""
    lost_secrets = _vacate_secrets(play, seat)
    others = (other for other in play.state.seats if other.player.id != seat.player.id)
    play.state = replace(play.state, seats=tuple(others))
    heir = next(iter(play.state.players(seat.side)), None)
    fleet = [ship for ship in play.state.platforms.values() if ship.owner == seat.player.id]
    owner = heir.id if heir else None
    ships = tuple(play.change(ship, owner=owner, awaits_substitute=True).label for ship in fleet)
    if ships and heir and not seat.done and (heirs_seat := play.state.seat_of(heir)):
        play.put_seat(replace(heirs_seat, done=False))  # the heir now has more ships to move
    if play.state.hides_list(seat.side):
        ships, fleet = (), []
    left = Left(play.player.name, seat.player.name, seat.side, heir.name if heir else None, ships)
    may_lose = abandoned_side(play.state) == seat.side and play.player.id == seat.player.id
    left = replace(left, leaver=seat.player, lost_secrets=lost_secrets, may_lose=may_lose)
    play.tell(left, *fleet)


def _vacate_secrets(play: Play, seat: Seat) -> LostSecrets | None:
    """Deal with the secrets of a player who is leaving, and return any part of set-up that is lost.

    An ally keeps them. Otherwise they are forgotten, since anyone may take an empty side.
    """
    state, side = open_pieces(play.state, seat.side), seat.side
    past_sides = tuple(dict.fromkeys((*state.past_sides, (seat.player.id, side))))
    if len(state.players(side)) > 1:
        play.state = replace(state, past_sides=past_sides)
        return None
    if not state.campaign:  # in which nobody may ever change sides
        past_sides = tuple(pair for pair in past_sides if pair[1] != side)
    play.state = replace(without_secrets_of(state, side), past_sides=past_sides)
    if state.hides_list(side):
        deploy_by_default(play, side)  # a convoy's merchantmen are still there
        return "list"
    if state.hides_places(side) and state.pieces_of(side):
        deploy_by_default(play, side)
        return "deployment"
    return None


def _advance_if_nobody_is_awaited(play: Play, side: Side) -> None:
    """Start the game, or the next turn, if it no longer waits for anyone."""
    state = play.state
    if not state.turn and not any(unready_players_and_empty_sides(state)):
        (show_locked_lists if state.lists_are_sealed else start_game)(play)
    elif (
        state.turn and side == state.active and state.players(side) and not state.players_to_move()
    ):
        begin_turn(play)
