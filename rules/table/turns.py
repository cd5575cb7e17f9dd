"""Ends a turn, warns of orders left ungiven, and runs all that happens at the start of the next."""

from rules.combat.contact import face_in_contact
from rules.combat.fire_hits import drive_units_from_fires, roll_outstanding_fire_hits
from rules.combat.lightning import roll_turn_lightning
from rules.combat.phase_records import begin_phase, end_start_of_turn
from rules.combat.rallying import offer_rallies
from rules.core.characters import units_on_land
from rules.core.dice import trial_dice
from rules.core.orders import Event, Order, Play
from rules.core.permissions import (
    check_no_decision_waits,
    check_referee_or_manager,
    check_turn,
    own_platforms,
)
from rules.core.pieces import SIDES, SectionTurn, ShipTurn, Side, Spent, UnitTurn
from rules.core.players import COMPUTER, Seat
from rules.core.state import State
from rules.fire.spreading import roll_to_burn_out, spread_fires
from rules.fire.units_in_fire import warn_of_fire
from rules.land.animosity import roll_animosity_tests
from rules.land.army import units_of
from rules.land.army_tests import roll_army_tests_before_fights, roll_remaining_army_tests
from rules.land.charges import resolve_charge
from rules.land.close_combat import resolve_fight
from rules.land.compulsory_charges import (
    OrderHeldUp,
    charges_due_from,
    compulsory_charges,
    make_charges,
    remind_of_compulsory_charges,
)
from rules.land.crumbling import roll_crumbling_as_turn_starts
from rules.land.deployment import try_deploy_army, unplaced_units
from rules.land.losing_rules import forfeit_rules
from rules.land.move_rates import (
    keep_to_slowest_models,
    lend_movement,
    note_march_blockers,
    roll_random_movements,
)
from rules.land.psychology import pursue_those_who_fled, roll_start_of_turn_tests
from rules.land.pursuit import return_pursuers
from rules.land.riderless_monsters import move_riderless_monsters
from rules.land.stumbling import move_stupid_units
from rules.land.unit_choices import UnitChoices, army_choices, fights_to_roll
from rules.land.unruly_troops import move_wild_packs, roll_bicker_tests, roll_unruly_tests
from rules.magic.choosing_spells import roll_all_missing_spells
from rules.magic.enchantments import expire_enchantments, roll_to_resist_spells
from rules.magic.kinds.comet import roll_for_comets
from rules.magic.miscasts import roll_to_recover
from rules.magic.planning import MagicChoices
from rules.magic.spare_dice import roll_spare_dispel_dice
from rules.record import replace
from rules.sea.boarding import fight_boardings
from rules.sea.fleeing_and_drifting import flee_and_drift, rally_ships
from rules.sea.gunnery.aiming import has_shot
from rules.sea.ship_fires import burn_ships, spread_fire_between_ships_and_shore
from rules.sea.ships import reload_guns
from rules.table.declarations import still_asks_the_same
from rules.table.ending import end_if_last_turn, end_if_wiped_out
from rules.table.moving_scouts import part_scouts
from rules.table.phases import side_open_phases
from rules.table.prayer import pray_before_battle
from rules.table.roll_off import roll_off
from rules.table.secrets import open_secrets
from rules.table.showing_lists import show_lists
from rules.table.unanswered import settle_by_standing_orders
from rules.weather.rolling import change_weather

# The rules that happen by themselves at the start of every turn, in the order that they happen.
START_OF_TURN = (
    expire_enchantments,
    roll_to_resist_spells,
    forfeit_rules,
    change_weather,
    lend_movement,
    keep_to_slowest_models,
    note_march_blockers,
    roll_turn_lightning,
    roll_for_comets,
    roll_to_burn_out,
    spread_fires,
    spread_fire_between_ships_and_shore,
    warn_of_fire,
    drive_units_from_fires,
    burn_ships,
    roll_to_recover,
    roll_crumbling_as_turn_starts,
    roll_start_of_turn_tests,
    roll_animosity_tests,
    roll_bicker_tests,
    roll_remaining_army_tests,
    end_start_of_turn,
    offer_rallies,
    roll_random_movements,
    move_stupid_units,
    move_riderless_monsters,
    return_pursuers,
    roll_unruly_tests,
    move_wild_packs,
    remind_of_compulsory_charges,
    rally_ships,
    flee_and_drift,
    reload_guns,
    fight_boardings,
)


class TurnBegan(Event):
    pictured = "on any map"
    rules = ("turns",)

    round: int
    side: Side


class RolledOff(Event):
    """The sides rolled for the first turn."""

    rules = ("seats",)

    faces: tuple[tuple[int, int], ...]  # Red's, then Blue's
    first: Side


class TurnForced(Event):
    """The referee or a manager moved the game on without waiting for the players."""

    rules = ("referee",)

    by: str


class PlayerDone(Event):
    """A player finished their part of a turn, which still waits for their allies."""

    player: str
    waiting: tuple[str, ...]


class ShotsUnfired(Event):
    """A warning that these ships could still fire this turn."""

    is_warning = True
    aside = True

    ships: tuple[str, ...]


class FightsUnfought(Event):
    """A warning that these pairs of units have not yet fought this turn."""

    is_warning = True
    aside = True

    fights: tuple[tuple[str, str], ...]


class RequestsUnanswered(Event):
    """A warning that these requests would lapse if the player's turn ended."""

    is_warning = True
    aside = True

    actions: tuple[str, ...]


class OrdersUngiven(Event):
    """A warning that these units on the map could still charge, move, shoot or cast."""

    is_warning = True
    aside = True

    charge: tuple[str, ...]
    move: tuple[str, ...]
    shoot: tuple[str, ...]
    cast: tuple[str, ...] = ()


class EndTurn(Order):
    """End the player's turn. The next begins once all of the side's players have ended theirs."""

    is_quick = True
    is_declaration = False
    is_allowed_while_waiting = True  # only if it is forced, which `carry_out` checks

    force: bool = False
    warned: bool = False  # the player has just been shown what is left undone

    def carry_out(self, play: Play) -> None:
        seat = play.state.seat_of(play.player)
        if play.state.is_open:
            if not play.state.turn:
                pray_before_battle(play)
            begin_turn(play)
        elif seat and not self.force:
            _end_players_turn(play, seat, self.warned)
        else:
            check_referee_or_manager(play, "force the game on")
            play.tell(TurnForced(play.player.name))
            if play.state.turn:
                begin_turn(play)
            else:
                start_game(play)


def _end_players_turn(play: Play, seat: Seat, warned: bool) -> None:
    """Mark a player as done, unless they must first be warned of what they have left undone."""
    check_no_decision_waits(play.state)
    check_turn(play, seat.side)
    if not (warned or seat.warned) and seat.player != COMPUTER and _warn_of_unused_orders(play):
        play.put_seat(replace(seat, warned=True))
        return
    make_charges(play, charges_due_from(play))
    if play.state.decision:
        play.tell(OrderHeldUp("turn"))
        return
    play.put_seat(replace(seat, done=True, missed=seat.missed if seat.late else 0))
    if waiting := play.state.players_to_move():
        play.tell(PlayerDone(seat.player.name, tuple(player.name for player in waiting)))
    else:
        begin_turn(play)


def _warn_of_unused_orders(play: Play) -> bool:
    """Warn of the orders that ending the turn would give up, and return whether there are any."""
    loaded = [ship for ship in own_platforms(play) if has_shot(play.state, ship)]
    if loaded:
        play.tell(ShotsUnfired(tuple(ship.label for ship in loaded)), *loaded)
    if lapsing := _requests_for_this_turn(play):
        play.tell(RequestsUnanswered(lapsing))
    if len(play.state.players_to_move()) > 1:  # an ally can still give the troops their orders
        return bool(loaded or lapsing)
    ungiven, fights = orders_ungiven(play.state), fights_to_roll(play.state)
    if any_ungiven := ungiven.charge or ungiven.move or ungiven.shoot or ungiven.cast:
        play.tell(ungiven)
    if fights:
        play.tell(FightsUnfought(tuple((unit.name, enemy.name) for unit, enemy, _ in fights)))
    return bool(loaded or lapsing or any_ungiven or fights)


def _requests_for_this_turn(play: Play) -> tuple[str, ...]:
    """Return what this player has asked for that could not be done in the enemy's turn."""
    next_turn = replace(play.state, turn=play.state.turn + 1)
    motions = (request.motion for request in play.state.requests)
    own = (
        motion for motion in motions if motion.by.id == play.player.id and motion.what == "correct"
    )
    return tuple(motion.action for motion in own if not still_asks_the_same(next_turn, motion))


def orders_ungiven(state: State) -> OrdersUngiven:
    """Return the active side's units on the bot's map that could still charge, move, shoot or cast.

    A unit is not listed as needing a move if it was told to hold, or can shoot from where it is.
    """

    def can_shoot(choices: UnitChoices) -> bool:
        return bool(choices.shots or choices.breaths)

    phases = side_open_phases(state)
    army = army_choices(state, state.active, phases) if state.has_land_map else []
    magic = MagicChoices(state, state.active, state.has_land_map and "magic" in phases)
    return OrdersUngiven(
        tuple(choices.unit.name for choices in army if choices.charges and not choices.must_charge),
        tuple(
            choices.unit.name for choices in army if choices.awaits_move and not can_shoot(choices)
        ),
        tuple(choices.unit.name for choices in army if can_shoot(choices)),
        tuple(magic.wizards_to_cast),
    )


def start_game(play: Play) -> None:
    """Deploy any unplaced units, settle who has the first turn, and begin it."""
    if play.state.lists_are_sealed:  # the start was forced
        show_lists(play)
    play.state = open_secrets(play.state)
    if play.state.has_land_map:
        part_scouts(play)
        for side in SIDES:  # Ready does this too, but a start can be forced without it
            try_deploy_army(play, side, unplaced_units(play.state, units_of(play.state, side)))
    roll_all_missing_spells(play)
    if not pray_before_battle(play):
        _roll_for_first_turn(play)
    begin_turn(play)


def _roll_for_first_turn(play: Play) -> None:
    faces, first = roll_off(play, "roll-off")
    play.state = replace(play.state, first=first)
    play.tell(RolledOff(faces, first))


def begin_turn(play: Play) -> None:
    """Finish what is left of the current turn. Then, unless the game is over, start the next."""
    settle_by_standing_orders(play)
    make_charges(play, compulsory_charges(play.state), resolve_charge)
    pursue_those_who_fled(play)
    roll_spare_dispel_dice(play)
    roll_army_tests_before_fights(play)
    pursue_those_who_fled(play)
    _roll_remaining_fights(play)
    roll_outstanding_fire_hits(play)
    roll_remaining_army_tests(play)
    pursue_those_who_fled(play)
    end_if_wiped_out(play)
    end_if_last_turn(play)
    if play.state.result:
        return
    play.state = replace(play.state, turn=play.state.turn + 1)
    _reset_turn_records(play)
    play.tell(TurnBegan(play.state.round, play.state.active))
    for step in START_OF_TURN:
        step(play)
        pursue_those_who_fled(play)
    _skip_players_without_ships(play)


def _roll_remaining_fights(play: Play) -> None:
    """Roll the fights that are still due this turn.

    At an open table off the bot's map they are skipped, as the players may have rolled by hand.
    """
    if not play.state.turn:
        return
    for unit, enemy, _ in fights_to_roll(play.state):
        if (unit.front or not play.state.is_open) and face_in_contact(play.current(unit), enemy):
            begin_phase(play, "close combat")
            resolve_fight(play, unit, play.current(enemy))


def _skip_players_without_ships(play: Play) -> None:
    """Mark allies with nothing left to command as done, so that nobody waits for them."""
    state = play.state
    owners = {ship.owner for ship in state.in_play(state.active)}
    if owners and state.kind == "sea" and not units_on_land(state):
        for seat in state.seats:
            if seat.side == state.active and seat.player.id not in owners:
                play.put_seat(replace(seat, done=True))


def _reset_turn_records(play: Play) -> None:
    """Clear everything that lasts only a turn, and let the active side's ships act again."""
    state = play.state
    play.state = replace(
        play.state,
        tested_names=(),
        lightning_rolled=False,
        open_table_phase="charges",
        magic=None,
        traces=tuple(trace for trace in state.traces if trace.turn >= state.turn - 1),
        seats=tuple(
            Seat(
                seat.player,
                seat.side,
                asks_about=seat.asks_about,
                dispelling=seat.dispelling,
                missed=seat.missed if state.turn > 1 else 0,  # set-up has its own count
            )
            for seat in state.seats
        ),
    )
    fresh_turn = UnitTurn()
    for unit in [unit for unit in state.units.values() if unit.this_turn != fresh_turn]:
        play.change(unit, this_turn=fresh_turn)
    for section in list(state.sections.values()):
        play.change(section, this_turn=SectionTurn())
    for ship in state.afloat():
        play.change(ship, this_turn=ShipTurn())
    for ship in state.afloat(state.active):
        play.change(ship, spent=Spent())


def as_if_reloaded(state: State, side: Side) -> State:
    """Return the game with this side's guns as they will be in its next turn, for showing odds."""
    play = Play(replace(state, first=side, turn=1), trial_dice(), COMPUTER)
    reload_guns(play)
    for ship in state.afloat(side):
        play.change(ship, spent=Spent())
    return play.state
