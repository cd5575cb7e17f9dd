"""Ending a turn, and all that happens at the start of the next."""

from rules.combat.contact import face_held
from rules.combat.fire_hits import clear_fires, settle_fires
from rules.combat.leadership import offer_rallies
from rules.combat.lightning import lightning
from rules.core.characters import ashore
from rules.core.dice import trial_dice
from rules.core.orders import Event, Order, Play
from rules.core.permissions import check_may_unstick, check_turn, commanded
from rules.core.pieces import SIDES, SectionTurn, ShipTurn, Side, Spent, UnitTurn
from rules.core.players import COMPUTER, Seat
from rules.core.state import State
from rules.fire.spreading import burn_out, spread
from rules.fire.units_in_fire import warn_of_fire
from rules.land.army import units_of
from rules.land.close_combat import fight
from rules.land.deployment import draw_up, unplaced
from rules.land.movement import roll_movement
from rules.land.unit_choices import army_choices, fights_to_roll
from rules.record import replace
from rules.sea.boarding import fight_boardings
from rules.sea.fleeing_and_drifting import flee_and_drift, rally_ships
from rules.sea.gunnery.aiming import has_shot
from rules.sea.ship_fires import cross, ship_fires
from rules.sea.ships import reload
from rules.table.declarations import still_asks_the_same
from rules.table.ending import end_if_last_turn, end_if_wiped_out
from rules.weather.rolling import change_weather

START_OF_TURN = (
    change_weather,
    lightning,
    burn_out,
    spread,
    cross,
    warn_of_fire,
    clear_fires,
    ship_fires,
    offer_rallies,
    roll_movement,
    rally_ships,
    flee_and_drift,
    reload,
    fight_boardings,
)


class TurnBegan(Event):
    pictured = "on any map"
    rules = ("turns",)

    round: int
    side: Side


class RolledOff(Event):
    rules = ("seats",)

    faces: tuple[tuple[int, int], ...]  # Red's, then Blue's
    first: Side


class TurnForced(Event):
    rules = ("referee",)

    by: str


class PlayerDone(Event):
    player: str
    waiting: tuple[str, ...]


class ShotsUnfired(Event):
    is_warning = True
    aside = True

    ships: tuple[str, ...]


class FightsUnfought(Event):
    is_warning = True
    aside = True

    fights: tuple[tuple[str, str], ...]


class RequestsUnanswered(Event):
    """A player's requests that would lapse if their turn ended."""

    is_warning = True
    aside = True

    actions: tuple[str, ...]


class OrdersUngiven(Event):
    """Units on the map, by what each could still do."""

    is_warning = True
    aside = True

    charge: tuple[str, ...]
    move: tuple[str, ...]
    shoot: tuple[str, ...]


class EndTurn(Order):
    is_quick = True
    is_declaration = False

    force: bool = False
    warned: bool = False  # the player has just been shown what is left undone

    def carry_out(self, play: Play) -> None:
        seat = play.state.seat_of(play.player)
        if play.state.is_open:
            begin_turn(play)
        elif seat and not self.force:
            _finish_seat(play, seat, self.warned)
        else:
            check_may_unstick(play, "force the game on")
            play.tell(TurnForced(play.player.name))
            (begin_turn if play.state.turn else roll_off)(play)


def _finish_seat(play: Play, seat: Seat, warned: bool) -> None:
    check_turn(play, seat.side)
    if not (warned or seat.warned) and seat.player != COMPUTER and _warn(play):
        play.put_seat(replace(seat, warned=True))
        return
    play.put_seat(replace(seat, done=True))
    if waiting := play.state.awaited():
        play.tell(PlayerDone(seat.player.name, tuple(player.name for player in waiting)))
    else:
        begin_turn(play)


def _warn(play: Play) -> bool:
    """Tell of the orders that ending the turn would give up. Say whether there are any."""
    loaded = [ship for ship in commanded(play) if has_shot(play.state, ship)]
    if loaded:
        play.tell(ShotsUnfired(tuple(ship.label for ship in loaded)), *loaded)
    if lapsing := _requests_for_this_turn(play):
        play.tell(RequestsUnanswered(lapsing))
    if len(play.state.awaited()) > 1:  # an ally who is still playing commands the same troops
        return bool(loaded or lapsing)
    left, fights = orders_ungiven(play.state), fights_to_roll(play.state)
    if idle := left.charge or left.move or left.shoot:
        play.tell(left)
    if fights:
        play.tell(FightsUnfought(tuple((unit.name, enemy.name) for unit, enemy, _ in fights)))
    return bool(loaded or lapsing or idle or fights)


def _requests_for_this_turn(play: Play) -> tuple[str, ...]:
    """Return what this player has asked for that could not be done in the enemy's turn."""
    next_turn = replace(play.state, turn=play.state.turn + 1)
    motions = (request.motion for request in play.state.requests)
    own = (m for m in motions if m.by.id == play.player.id and m.what == "correct")
    return tuple(motion.action for motion in own if not still_asks_the_same(next_turn, motion))


def orders_ungiven(state: State) -> OrdersUngiven:
    """A unit that was told to hold, or has a shot from where it stands, needs no move."""
    army = army_choices(state, state.active) if state.has_land_map else []
    return OrdersUngiven(
        tuple(each.unit.name for each in army if each.charges),
        tuple(each.unit.name for each in army if each.awaits_move and not each.shots),
        tuple(each.unit.name for each in army if each.shots),
    )


def roll_off(play: Play) -> None:
    for side in (
        SIDES if play.state.has_land_map else ()
    ):  # a start may be forced, with nobody Ready
        draw_up(play, side, unplaced(play.state, units_of(play.state, side)))
    faces = [play.dice.to("roll-off").two()]
    while faces[-1][0] == faces[-1][1]:
        faces.append(play.dice.to("roll-off").two())
    first = SIDES[faces[-1][0] < faces[-1][1]]
    play.state = replace(play.state, first=first)
    play.tell(RolledOff(tuple(faces), first))
    begin_turn(play)


def begin_turn(play: Play) -> None:
    _settle_fights(play)
    settle_fires(play)
    end_if_wiped_out(play)
    end_if_last_turn(play)
    if play.state.result:
        return
    play.state = replace(play.state, turn=play.state.turn + 1)
    _forget_last_turn(play)
    play.tell(TurnBegan(play.state.round, play.state.active))
    for step in START_OF_TURN:
        step(play)
    _excuse_the_shipless(play)


def _settle_fights(play: Play) -> None:
    """Roll the fights that are due. At an open table off the map, they may have been by hand."""
    for unit, enemy, _ in fights_to_roll(play.state) if play.state.turn else ():
        if (unit.front or not play.state.is_open) and face_held(play.fresh(unit), enemy):
            fight(play, unit, play.fresh(enemy))


def _excuse_the_shipless(play: Play) -> None:
    """Mark allies with nothing left to command as done, so that nobody waits for them."""
    state = play.state
    owners = {ship.owner for ship in state.in_play(state.active)}
    if owners and state.kind == "sea" and not ashore(state):
        for seat in state.seats:
            if seat.side == state.active and seat.player.id not in owners:
                play.put_seat(replace(seat, done=True))


def _forget_last_turn(play: Play) -> None:
    state = play.state
    play.state = replace(
        play.state,
        tested_names=(),
        lightning_rolled=False,
        traces=tuple(trace for trace in state.traces if trace.turn >= state.turn - 1),
        seats=tuple(Seat(seat.player, seat.side) for seat in state.seats),
    )
    idle = UnitTurn()
    for unit in [each for each in state.units.values() if each.this_turn != idle]:
        play.change(unit, this_turn=idle)
    for section in list(state.sections.values()):
        play.change(section, this_turn=SectionTurn())
    for ship in state.afloat():
        play.change(ship, this_turn=ShipTurn())
    for ship in state.afloat(state.active):
        play.change(ship, spent=Spent())


def as_if_reloaded(state: State, side: Side) -> State:
    """The game with this side's guns as they will be in its next turn, for looking at odds."""
    play = Play(replace(state, first=side, turn=1), trial_dice(), COMPUTER)
    reload(play)
    for ship in state.afloat(side):
        play.change(ship, spent=Spent())
    return play.state
