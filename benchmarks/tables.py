"""Builds game states for the benchmark to measure."""

import itertools
from collections.abc import Iterable

from bot.terminal.session import Session
from rules import AddShip, Dice, Order, State, apply, sealed
from rules.core.pieces import Pose, Trace
from rules.core.scenario import SCENARIOS
from rules.data.sea import WARSHIP
from rules.record import replace
from rules.sea.fleets.corrections import SetShip
from rules.table.new_game import NewGame


def after(state: State, *orders: Order) -> State:
    """Return the state that these orders lead to, with seeded dice."""
    for number, order in enumerate(orders):
        state, _ = apply(state, order, Dice(sealed("benchmark", str(number))))
    return state


async def run_lines(session: Session, lines: Iterable[str], room: str | None = None) -> None:
    """Type these lines, in another room if one is given, and fail if any is refused."""
    session.room = room or session.room
    for line in lines:
        reply = await session.run(line)
        assert reply.ok if reply else line.startswith("as "), (line, reply)


def crowded_sea(ships: int) -> State:
    """Build a mêlée of up to twenty ships, with damage, fires, tracks and shots."""
    kinds = itertools.cycle(WARSHIP.hulls)
    adding = (AddShip(next(kinds), f"Ship {number}") for number in range(ships))
    state = after(State(), NewGame(SCENARIOS["sea"]), *adding)
    placed, traces = {}, []
    for number, ship in enumerate(state.ships.values()):
        row, column = divmod(number, 5)
        pose = Pose(8 + 13.5 * column, 13 + 7 * row, 90 + 180 * (number % 2) + 7 * (row - 1.5))
        placed[ship.id] = replace(ship, pose=pose)
        traces.append(Trace("track", ship.side, 1, ((pose.x - 8, pose.y - 3), pose.centre)))
        traces.append(Trace("hit", ship.side, 1, ((36, 24), pose.centre)))
    damage = (SetShip(ship.tag, wounds=3, burning=True) for ship in list(placed.values())[::4])
    return after(replace(state, ships=placed, traces=tuple(traces), turn=1), *damage)
