"""Where the game stands, for one player coming back to it."""

from collections.abc import Iterator, Sequence

from bot import clock
from bot.markup import bold, small
from bot.narration.conditions import in_brief
from bot.narration.entry import gist
from bot.narration.game import score_line
from bot.narration.turns import turn_title
from bot.proceedings import LeaveAsked
from bot.queries.asking import people
from bot.queries.consent import Answer, answer_buttons
from bot.queries.help import Help
from bot.queries.log import Log, undone_mark
from bot.queries.maps import ShowMap
from bot.queries.moving import PreviewMove
from bot.queries.report import Report
from bot.queries.seating import TakeSeat
from bot.queries.ships import ship_line, wind_lines
from bot.queries.shots import ListShots
from bot.queries.weather import ShowWeather
from bot.query import Query
from bot.reply import Button, Reply
from bot.sitting import Sitting
from bot.store.records import Entry
from rules import EndTurn, State
from rules.base.words import series
from rules.fire.burning import fires
from rules.game.ending import prizes
from rules.game.seats import Ready, not_ready
from rules.model.authority import commanded
from rules.model.pieces import SIDES, Ship, enemy_of
from rules.model.state import COMPUTER
from rules.naval.boarding import boardable
from rules.naval.fleet.presets import PresetFleet
from rules.naval.gunnery.aiming import legal_shots
from rules.naval.movement.flight import Landfall
from rules.naval.movement.speed import may_move

MOST_MISSED = 12
MOST_MOVE_BUTTONS = 10


class Status(Query):
    async def answer(self, sitting: Sitting) -> Reply:
        game, state = sitting.game, sitting.state
        if not game.version:
            return await Help().answer(sitting)
        recent = await sitting.store.games.entries(game, game.version - MOST_MISSED, game.version)
        standing = await sitting.store.games.standing(game, max(0, game.version - MOST_MISSED - 1))
        to_do, buttons = _to_do(sitting)
        if recent and isinstance(asked := recent[-1].events[0], LeaveAsked):
            own = asked.motion.by.id == sitting.player.id
            withdraw = [Button("Withdraw request", Answer(False), "version")]
            buttons = [*(withdraw if own else answer_buttons()), *buttons]
        lines = [
            bold(turn_title(state)) + (f", of {state.rounds} rounds" if _counting(state) else ""),
            *await _seat_lines(sitting),
            *to_do,
            *_missed(recent, standing, sitting.player.id),
            *_table_lines(state),
        ]
        return Reply(lines, [Button("Log", Log()), *buttons], private=True)


def set_up_buttons(state: State) -> Iterator[Button]:
    for side in SIDES:
        if COMPUTER not in state.players(side) and not (state.turn and state.players(side)):
            yield Button(f"Join {side}", TakeSeat(side), "game")
    if not state.turn and state.players() != [COMPUTER]:
        if not state.weather:
            yield Button("Weather", ShowWeather(), "game")
        if state.is_sea_game:
            yield Button("Preset fleet", PresetFleet(), "game")
        yield Button("Ready", Ready(), "game", primary=True)


def turn_buttons(state: State, ships: Sequence[Ship]) -> Iterator[Button]:
    for ship in list(filter(may_move, ships))[: MOST_MOVE_BUTTONS * state.mapped]:
        yield Button(f"Move {ship.label}", PreviewMove(ship.tag), "turn")
    for ship in ships:
        yield from landfall_buttons(ship)
    if ships and state.in_play(enemy_of(state.active)):
        yield Button("Shots", ListShots())
    if state.has_chart:
        yield Button("Map", ShowMap())
    label = "Done (end turn)" if len(state.players(state.active)) > 1 else "End turn"
    yield Button(label, EndTurn(), "turn", primary=True)


def landfall_buttons(ship: Ship) -> Iterator[Button]:
    if ship.carried == "drift":
        yield Button(f"{ship.tag} hit the shore", Landfall(ship.tag, "shore"), "turn")
    if ship.carried:
        yield Button(f"{ship.tag} left the table", Landfall(ship.tag, "edge"), "turn")


def _counting(state: State) -> bool:
    return bool(state.turn and state.rounds and not state.result)


def _to_do(sitting: Sitting) -> tuple[list[str], list[Button]]:
    state, seat = sitting.state, sitting.state.seat_of(sitting.player)
    looking = [Button("Map", ShowMap())] if state.has_chart else []
    if state.result:
        return [], [*looking, Button("Report", Report())]
    if state.seats and not state.turn:
        return [f"Waiting for {series(not_ready(state))}."], [*looking, *set_up_buttons(state)]
    if state.seats and not (seat and seat.player in state.awaited()):
        waiting = series(each.name for each in state.awaited()) or f"a {state.active} player"
        return [f"Waiting for {waiting}."], [*looking, *set_up_buttons(state)]
    ships = [ship for ship in commanded(sitting) if ship.side == state.active]
    can = {
        "move": [ship.tag for ship in ships if may_move(ship)],
        "fire": [ship.tag for ship in ships if any(legal_shots(state, [ship]))],
        "board": [ship.tag for ship in ships if state.mapped and boardable(state, ship)],
        "cut loose": [ship.tag for ship in ships if ship.boarding],
    }
    lines = [f"• Can still {what}: {series(tags)}." for what, tags in can.items() if tags]
    return [*([bold("It is your turn.")] if seat else []), *lines], [*turn_buttons(state, ships)]


async def _seat_lines(sitting: Sitting) -> list[str]:
    state, names = sitting.state, {COMPUTER: COMPUTER.name}
    for player in people(state):
        habit = await sitting.store.reminders.habit(sitting.game.channel, player.id)
        names[player] = player.name + " (away)" * (habit.away_until > clock.now())
    parts = [
        f"{s}: {series(names[p] for p in state.players(s))}" for s in SIDES if state.players(s)
    ]
    parts += [f"Referee: {state.referee.name}"] if state.referee else []
    return [f"{'. '.join(parts)}."] if parts else []


def _missed(recent: Sequence[Entry], standing: Sequence[int], player: str) -> Iterator[str]:
    public = [entry for entry in recent if entry.is_public]
    own = [e.version for e in public if e.player.id == player]
    missed = [entry for entry in public if entry.version > max(own, default=0)]
    if missed:
        yield bold("Since your last order" if own else "Lately")
    for entry in missed:
        yield f"• #{entry.version}{undone_mark(entry, standing)} {gist(entry.events)}"
    if missed and not own and missed[0].version > 1:
        yield small("`/game log` has what came before.")


def _table_lines(state: State) -> Iterator[str]:
    if state.weather or state.ships or fires(state):
        yield bold("On the table")
    if state.weather:
        yield f"{state.weather.condition}: {in_brief(state.weather.condition)}."
    yield from wind_lines(state)
    if burning := fires(state):
        yield f"Burning: {series(fire.label for fire in burning)}."
    yield from map(ship_line, state.ships.values())
    if state.ships:
        yield f"Score: {score_line(prizes(state))}."
