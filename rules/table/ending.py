"""Ends a game, adds up its victory points and names the winner.

`rules.sea.victory` says what a ship scores, and `rules.land.victory` what a unit scores.
"""

from typing import Literal

from rules.core.orders import Event, Order, Play
from rules.core.pieces import SIDES, Section, Side, enemy_of
from rules.core.players import Player
from rules.core.refusal import Refusal
from rules.core.scenario import SCENARIOS
from rules.core.state import Ending, Result, State
from rules.data.club_rules import CLUB
from rules.data.sea import WARSHIP
from rules.data.victory import VICTORY
from rules.land.army import units_of
from rules.land.table_quarters import held_quarters
from rules.land.victory import (
    has_priced_units,
    is_scored,
    points_lost,
    size_of_win,
    winning_lead,
    wiped_out,
)
from rules.record import Record, replace
from rules.sea.victory import score_ship


class Prize(Record):
    """A ship, unit, table quarter or piece of terrain that scores victory points for a side."""

    side: Side
    name: str
    why: str
    points: float


class GameEnded(Event):
    pictured = "on any map"
    rules = ("victory", "sealed-dice")

    result: Result
    by: str | None
    prizes: tuple[Prize, ...]
    winners: tuple[Player, ...] = ()
    winning_lead: float | None = None  # on land
    unscored: bool = False  # nothing had points, so the result is the players' to agree

    @property
    def topics(self) -> tuple[str, ...]:
        on_land = ("land-victory", "table-quarters", "sealed-dice")
        return self.rules if self.winning_lead is None else on_land


class EndGame(Order):
    """End the game. The caller must already have any consent that this needs."""

    is_declaration = False
    is_allowed_while_waiting = True
    for_players = False

    how: Literal["conceded", "agreed", "ended"] = "ended"
    winner: Side | None = None  # as the players agreed, in a game that has no score

    def carry_out(self, play: Play) -> None:
        if self.how == "ended" and (absent := abandoned_side(play.state)):
            end_game(play, Result(enemy_of(absent), "conceded"), absent)
            return
        result = result_by_score(play.state, self.how)
        if self.how == "conceded":
            if not (seat := play.state.seat_of(play.player)):
                raise Refusal("Only a player can concede.")
            result = Result(enemy_of(seat.side), self.how)
        elif players_must_agree_result(play.state):
            result = Result(self.winner, self.how)
        end_game(play, result, play.player.name)


def abandoned_side(state: State) -> Side | None:
    """Return the side whose players have all left a battle that has a clock, if its enemy stays.

    Its clock has stopped, so it concedes if the game is ended. Otherwise a player who was ahead
    could leave, and make the other side choose between waiting for ever and losing on points.
    """
    if not (state.turn and state.options.clock_days and state.past_players):
        return None
    if state.unseated_players:  # they were removed by a rival
        return None
    empty = (side for side in SIDES if not state.players(side) and state.people(enemy_of(side)))
    return next(empty, None)


def result_by_score(state: State, how: Ending) -> Result:
    """Return the result that the score gives, with the size of the win if units have points."""
    winner = leading_side(state)
    if not (winner and is_land_battle(state) and has_priced_units(state)):
        return Result(winner, how)
    points = total_points(list_prizes(state))
    return Result(winner, how, size_of_win(state, points[winner] - points[enemy_of(winner)]))


def end_game(play: Play, result: Result, by: str | None = None) -> None:
    """Record the result, and report it with the final score."""
    play.state = replace(play.state, result=result, decision=None)
    winners = play.state.players(result.winner) if result.winner else []
    ended = GameEnded(result, by, list_prizes(play.state), tuple(winners))
    if is_land_battle(play.state):
        unscored = not (is_scored(play.state) or result.winner or result.how == "agreed")
        ended = replace(ended, winning_lead=winning_lead(play.state), unscored=unscored)
    play.tell(ended)


def end_if_wiped_out(play: Play) -> None:
    """End a game in progress if one side has no ships, or no units, left."""
    state = play.state
    if state.turn and not state.result and (_is_fleet_lost(state) or _is_army_lost(state)):
        end_game(play, result_by_score(state, "wiped out"))


def _is_fleet_lost(state: State) -> bool:
    sides = {ship.side for ship in state.platforms.values()}
    return state.kind == "sea" and not all(state.in_play(side) for side in sides)


def _is_army_lost(state: State) -> bool:
    if state.kind != "land":
        return False
    # Without points, players may have listed only the few units that the weather affects.
    if not all(any(unit.points for unit in units_of(state, side)) for side in SIDES):
        return False
    # An opponent must have the chance to question hits that were only declared.
    if not state.is_open and any(unit.this_turn.declared_on for unit in state.units.values()):
        return False
    return bool(wiped_out(state))


def end_if_last_turn(play: Play) -> None:
    """End the game if the turn that is finishing is the last of its last round."""
    state = play.state
    if state.rounds and state.turn >= state.rounds * len(SIDES) and not state.result:
        # A merchantman scores as "too late" only in a state whose last round has ended.
        over = replace(state, result=Result(None, "rounds"))
        end_game(play, result_by_score(over, "rounds"))


def is_land_battle(state: State) -> bool:
    """Return whether units score: in a land game, or a free game with units and no ships."""
    return state.kind == "land" or bool(state.units and not (state.scenario or state.platforms))


def list_prizes(state: State) -> tuple[Prize, ...]:
    """Return everything that scores as the game stands: ships, units, quarters and fires."""
    ships = (
        Prize(scored.side, ship.label, scored.why, scored.points)
        for ship in state.platforms.values()
        if (scored := score_ship(state, ship))
    )
    burnt = (
        _prize_for_burning(state, section)
        for section in state.sections.values()
        if section.worth and section.fire != "unburnt"
    )
    if not is_land_battle(state):
        return (*ships, *burnt)
    units = (
        Prize(enemy_of(unit.side), unit.name, *loss)
        for unit in state.units.values()
        for loss in points_lost(state, unit)
    )
    quarters = (
        Prize(side, f"the {quarter} quarter", "held", VICTORY.quarter)
        for quarter, side in held_quarters(state).items()
    )
    return (*ships, *units, *quarters, *burnt)


def _prize_for_burning(state: State, section: Section) -> Prize:
    attacker = enemy_of(state.defender or "Blue")
    is_raid = state.options.rich_harbour == "raid" and state.kind == "sea"
    if is_raid and not state.in_play(attacker):
        return Prize(attacker, section.label, "set alight, but no raider is left", 0)
    return Prize(attacker, section.label, "set alight", points_for_burning(state, section))


def points_for_burning(state: State, section: Section) -> int:
    """Return the points that the attacker scores for setting this section alight."""
    if state.kind != "sea" or state.options.rich_harbour == "off":
        return section.worth
    if state.options.rich_harbour == "on":
        return section.worth * CLUB.harbour_worth
    return round(section.worth * (state.points or WARSHIP.max_points) / CLUB.raid_points)


def total_points(found: tuple[Prize, ...]) -> dict[Side, float]:
    """Return each side's total of victory points from these prizes."""
    return {side: sum(prize.points for prize in found if prize.side == side) for side in SIDES}


def leading_side(state: State) -> Side | None:
    """Return the side that would win if the game ended now, or None for a draw."""
    points = total_points(list_prizes(state))
    lead = abs(points["Red"] - points["Blue"])
    if is_land_battle(state):
        destroyed = wiped_out(state)
        if len(destroyed) == 1:
            return enemy_of(destroyed[0])
        if lead < winning_lead(state):
            return None
    return max(SIDES, key=lambda side: points[side]) if lead else None


def players_must_agree_result(state: State) -> bool:
    """Return whether a land battle has no score or leader, so the players must agree a result."""
    return is_land_battle(state) and not (is_scored(state) or leading_side(state))


def is_free_sea_fight_over(state: State) -> bool:
    """Return whether a fight between ships in a free game looks finished.

    A free game never ends by itself. It looks finished once a side has no ships in play, or it has
    lasted more rounds than a sea game would.
    """
    sides = {ship.side for ship in state.platforms.values()}
    if state.scenario or state.result or len(sides) < len(SIDES):
        return False
    return not all(map(state.in_play, SIDES)) or state.round > (SCENARIOS["sea"].rounds or 0)
