"""How a game ends, and who has won it."""

from typing import Literal

from rules.core.orders import Event, Order, Play
from rules.core.pieces import SIDES, Section, Side, enemy_of
from rules.core.players import Player
from rules.core.refusal import Refusal
from rules.core.scenario import SCENARIOS
from rules.core.state import Result, State
from rules.data.club import CLUB
from rules.land.victory import army, is_scored, spoils, winning_lead, wiped_out
from rules.record import Record, replace
from rules.sea.victory import lesser_harm as lesser_harm
from rules.sea.victory import score_ship


class Prize(Record):
    """Something that scores for a side."""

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
        return self.rules if self.winning_lead is None else ("land-victory", "sealed-dice")


class EndGame(Order):
    """End the game. Whoever gives this has found that the other side agrees, or need not."""

    is_declaration = False
    for_players = False

    how: Literal["conceded", "agreed", "ended"] = "ended"
    winner: Side | None = None  # as agreed, where there is no score

    def carry_out(self, play: Play) -> None:
        winner = self.winner if is_left_to_players(play.state) else leader(play.state)
        if self.how == "conceded":
            if not (seat := play.state.seat_of(play.player)):
                raise Refusal("Only a player can concede.")
            winner = enemy_of(seat.side)
        finish(play, Result(winner, self.how), play.player.name)


def finish(play: Play, result: Result, by: str | None = None) -> None:
    play.state = replace(play.state, result=result)
    winners = play.state.players(result.winner) if result.winner else []
    ended = GameEnded(result, by, prizes(play.state), tuple(winners))
    if is_land_battle(play.state):
        unscored = not (is_scored(play.state) or result.winner or result.how == "agreed")
        ended = replace(ended, winning_lead=winning_lead(play.state), unscored=unscored)
    play.tell(ended)


def is_land_battle(state: State) -> bool:
    """Whether it is scored by its units: a land game, or a table with no ships on it."""
    return state.kind == "land" or bool(state.units and not (state.scenario or state.platforms))


def end_if_wiped_out(play: Play) -> None:
    state = play.state
    sides = {ship.side for ship in state.platforms.values()}
    fighting = state.kind == "sea" and state.turn and not state.result
    if fighting and not all(map(state.in_play, sides)):
        finish(play, Result(leader(state), "wiped out"))
    # Without points, players may have listed only the few units that the weather touches.
    priced = all(any(unit.points for unit in army(state, side)) for side in SIDES)
    # A rival must have the chance to question hits that were only declared.
    doubtful = not state.is_open and any(u.this_turn.declared_on for u in state.units.values())
    fighting = state.kind == "land" and state.turn and not (state.result or doubtful)
    if fighting and priced and wiped_out(state):
        finish(play, Result(leader(state), "wiped out"))


def end_if_last_turn(play: Play) -> None:
    state = play.state
    if state.rounds and state.turn >= state.rounds * len(SIDES) and not state.result:
        over = replace(state, result=Result(None, "rounds"))  # late merchantmen score only now
        finish(play, Result(leader(over), "rounds"))


def prizes(state: State) -> tuple[Prize, ...]:
    ships = (
        Prize(scored.side, ship.label, scored.why, scored.points)
        for ship in state.platforms.values()
        if (scored := score_ship(state, ship))
    )
    burnt = (
        Prize(
            enemy_of(state.defender or "Blue"),
            section.label,
            "set alight",
            prize_for(state, section),
        )
        for section in state.sections.values()
        if section.worth and section.fire != "unburnt"
    )
    units = (
        Prize(enemy_of(unit.side), unit.name, *won)
        for unit in state.units.values()
        if is_land_battle(state) and (won := spoils(state, unit))
    )
    return (*ships, *units, *burnt)


def prize_for(state: State, section: Section) -> int:
    """What the attacker scores for setting it alight."""
    rich = state.options.rich_harbour == "on" and state.kind == "sea"
    return section.worth * (CLUB.harbour_worth if rich else 1)


def score(found: tuple[Prize, ...]) -> dict[Side, float]:
    return {side: sum(prize.points for prize in found if prize.side == side) for side in SIDES}


def leader(state: State) -> Side | None:
    points = score(prizes(state))
    lead, on_land = abs(points["Red"] - points["Blue"]), is_land_battle(state)
    if on_land and len(gone := wiped_out(state)) == 1:
        return enemy_of(gone[0])
    if not lead or (on_land and lead < winning_lead(state)):
        return None
    return max(SIDES, key=points.__getitem__)


def is_left_to_players(state: State) -> bool:
    """Whether nothing on record says who is winning a land battle."""
    return is_land_battle(state) and not (is_scored(state) or leader(state))


def is_played_out(state: State) -> bool:
    """Whether a fight between ships, in a game that has no end of its own, has run its course."""
    sides = {piece.side for piece in state.platforms.values()}
    if state.scenario or state.result or len(sides) < len(SIDES):
        return False
    return not all(map(state.in_play, SIDES)) or state.round > (SCENARIOS["sea"].rounds or 0)
