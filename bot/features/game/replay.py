"""Handles `/game replay`, which animates a battle."""

from collections.abc import Collection, Sequence
from functools import partial

from bot.features.context import Context, answer
from bot.features.game.entry_pages import for_each_page
from bot.features.game.show_map import LAND_MAP_HELP
from bot.store.games import Games
from bot.stored_records import Entry, Game
from bot.ui.markup import bold, small
from bot.ui.narration import turn_title
from bot.ui.queries.general import Replay
from bot.ui.reply import Animation, Reply
from rules.board.shapes import placed_terrain
from rules.board.unit_positions import placed_units
from rules.core.limits import LIMITS
from rules.core.refusal import Refusal
from rules.core.state import State
from rules.table.secrets import view_for
from rules.table.turns import TurnBegan

NOT_BEGUN = "No turn has been played in that game, so there is nothing to replay yet."
# Drawing time grows with the number of models. A ship or piece of terrain counts as this many.
MODELS_A_PIECE = 12
FULL_REPLAY_MODELS = 700  # with more models than this, a replay shows fewer turns
FEWEST_TURNS = 4


@answer.register
async def _show_replay(query: Replay, context: Context) -> Reply:
    game, games = await context.load_game(query.game), context.store.games
    state = view_for(game.state, None)
    if game.damaged:
        raise Refusal("That game is damaged, and I cannot replay it.")
    if not state.can_be_drawn:
        raise Refusal(
            f"That game has no map to replay; `/game report` tells it in words. {LAND_MAP_HELP} "
            "`/game new sea` starts one at sea."
        )
    if not state.turn:
        raise Refusal(NOT_BEGUN)
    context.rate_limit("reports and exports")
    turns = TurnSpans(set(await games.standing(game, 0)))
    await for_each_page(games, game, turns.add, context.in_worker)
    most = _most_turns(state)
    if len(versions := turns.versions(most)) < 2:
        raise Refusal(NOT_BEGUN)
    context.rate_limit("replays")
    lines = [bold(f"Replay of game {game.number}. {turn_title(state)}")]
    if len(turns.spans) > most:
        lines.append(small(f"To keep it short, it shows {most} of the {len(turns.spans):,} turns."))
    animation = Animation(state, versions, partial(_state_at, games, game))
    return Reply(lines, pictures={f"replay-{game.number}.gif": animation})


def _most_turns(state: State) -> int:
    """Return how many turns a replay may show, which is fewer on a crowded table."""
    pieces = len(state.platforms) + len(placed_terrain(state))
    crowd = pieces * MODELS_A_PIECE + sum(unit.full_strength for unit in placed_units(state))
    return max(
        FEWEST_TURNS, LIMITS.replay_turns * FULL_REPLAY_MODELS // max(crowd, FULL_REPLAY_MODELS)
    )


async def _state_at(games: Games, game: Game, version: int) -> State | None:
    then = await games.at(game.channel, game.number, version)
    # Once a channel is erased, its games are numbered afresh.
    return view_for(then.state, None) if then and then.id == game.id and not then.damaged else None


class TurnSpans:
    """Finds each turn's first and last order, among those that have not been undone."""

    def __init__(self, standing: Collection[int]) -> None:
        self.spans: list[tuple[int, int]] = []
        self._standing = standing

    def add(self, entries: Sequence[Entry]) -> None:
        for entry in (entry for entry in entries if entry.version in self._standing):
            if any(isinstance(event, TurnBegan) for event in entry.events):
                self.spans.append((entry.version, entry.version))
            elif self.spans:
                self.spans[-1] = self.spans[-1][0], entry.version

    def versions(self, most: int) -> tuple[int, ...]:
        """Return the versions that a replay shows, which are both ends of every turn.

        With more than `most` turns, they are the battle's start and the ends of `most` evenly
        spaced turns.
        """
        spans = self.spans
        if len(spans) <= most:
            return tuple(sorted({end for span in spans for end in span}))
        picked = (spans[part * len(spans) // most - 1][1] for part in range(1, most + 1))
        return tuple(sorted({spans[0][0], *picked}))
