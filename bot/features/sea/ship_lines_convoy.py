"""How a convoy stands, and what each side must do about it."""

import math
from collections import Counter
from collections.abc import Iterator

from bot.ui.markup import bold
from rules.core.pieces import Pose, Ship, enemy_of
from rules.core.state import State
from rules.core.words import inches
from rules.data.warship import WARSHIP
from rules.sea.convoy import bound_for, merchantmen, still_to_go


def convoy_lines(state: State) -> Iterator[str]:
    if not (convoy := state.convoy):
        return
    ships = merchantmen(state)
    tally = Counter("lost" if s.fate not in (None, "safe") else s.fate or "at sea" for s in ships)
    yield f"{bold('Convoy:')} {', '.join(f'{amount} {how}' for how, amount in tally.items())}."
    if "at sea" in tally and not state.result:
        by = f" by the end of round {state.rounds}" if state.rounds else ""
        yield (
            f"{convoy.side} scores {WARSHIP.merchantman.points} for each merchantman off the "
            f"{convoy.edge} edge{by}, and {enemy_of(convoy.side)} as much for each sunk or taken."
        )


def voyage_line(state: State, ship: Ship, end: Pose) -> Iterator[str]:
    if edge := bound_for(state, ship):
        left = inches(math.ceil(still_to_go(ship, end, edge)))
        yield f"It will be {left} from the {edge} edge. Sail it off there to score."
