"""Measures whether the club rules are fair, and whether each level beats the one below."""

import itertools
import statistics
from collections.abc import AsyncIterator, Sequence
from pathlib import Path

from benchmarks.duels import Admiral, Duel, series
from benchmarks.figures import Figure
from benchmarks.sea_games import Battle
from rules.core.pieces import Side, enemy_of
from rules.core.players import Level
from rules.core.words import capitalise
from rules.data.sea import WARSHIP, Direction
from rules.record import replace
from rules.sea.fleets.limits import ships_bought_by
from rules.sea.fleets.presets import PRESETS
from rules.table.ending import leading_side
from rules.table.switches import RULE_SETS

FIRST_SEED = 600_000  # well clear of those that the club rules and the admirals were tuned on
KINDS = ("line", "great-ship", "swarm", "boarders", "fire", "bow-chasers", "cruisers", "dwarf")
CLUB_BATTLE = Battle(points=PRESETS.ready_made)
GAMES_A_PAIR, GAMES_A_KIND, GAMES_A_LEVEL = 10, 6, 300
UPWIND: dict[Direction | None, Side] = {"east": "Red", "west": "Blue"}


def _share(what: str, shares: Sequence[float], most: int | None, least: int | None) -> Figure:
    detail = f"{sum(shares):g} of {len(shares)}"
    return Figure(what, 100 * statistics.mean(shares), "%", most, least, detail)


async def balance(folder: Path) -> AsyncIterator[Figure]:
    """Match every pair of fleets, each on its own seeds so that no weather counts twice."""
    shares: dict[str, list[float]] = {kind: [] for kind in KINDS}
    hulls: dict[str, set[str]] = {hull: set() for hull in WARSHIP.hulls}
    played: list[Duel] = []
    for one, other in itertools.combinations(KINDS, 2):
        admirals = Admiral("hard", one), Admiral("hard", other)
        for game in series(*admirals, CLUB_BATTLE, GAMES_A_PAIR, FIRST_SEED + len(played)):
            shares[one].append(game.share())
            shares[other].append(1 - game.share())
            for side, kind in ((game.side, one), (enemy_of(game.side), other)):
                flagship = ships_bought_by(game.state, side)[0]
                hulls[flagship.kind].add(kind)
            played.append(game)
    for kind in KINDS:
        yield _share(f"The {kind} fleet against the others", shares[kind], 65, None)
    best = {hull: max(statistics.mean(shares[k]) for k in kinds) for hull, kinds in hulls.items()}
    weakest = min(best, key=best.__getitem__)
    yield Figure("The weakest hull's best fleet", 100 * best[weakest], "%", None, 40, weakest)
    yield _share("Moving first", [game.share(game.state.first) for game in played], 55, 45)
    upwind = [g.share(UPWIND[g.state.wind]) for g in played if g.state.wind in UPWIND]
    yield _share("Starting upwind", upwind, None, 55)


async def harbours(folder: Path) -> AsyncIterator[Figure]:
    """Play the raid with the fleets that the hard admiral brings to it."""
    raider, defender = (
        Admiral("hard", PRESETS.answers["club"][role][0]) for role in ("harbour", "defence")
    )
    battle = CLUB_BATTLE._replace(scenario="harbour", side="Red")
    games = series(raider, defender, battle, GAMES_A_KIND * len(KINDS), FIRST_SEED)
    ends = [game.state for game in games]
    decided = [leading_side(replace(end, sections={})) != leading_side(end) for end in ends]
    yield _share("Harbour games that the raider wins", [game.share() for game in games], 70, 30)
    yield _share("…that its targets decide", decided, None, 34)


async def convoys(folder: Path) -> AsyncIterator[Figure]:
    """Play the convoy with each kind of fleet against itself."""
    games = _mirror_matches(CLUB_BATTLE._replace(scenario="convoy"))
    yield _share("Convoy games that the escort wins", [g.share("Red") for g in games], 70, 30)


async def fogs(folder: Path) -> AsyncIterator[Figure]:
    """Play in the fog with each kind of fleet against itself."""
    games = _mirror_matches(CLUB_BATTLE._replace(scenario="fog"))
    yield _share("Moving first in the fog", [g.share(g.state.first) for g in games], 70, 30)
    yield _share("…games that are drawn", [g.share() == 0.5 for g in games], 25, None)


def _mirror_matches(battle: Battle) -> list[Duel]:
    games: list[Duel] = []
    for kind in KINDS:
        admiral = Admiral("hard", kind)
        games += series(admiral, admiral, battle, GAMES_A_KIND, FIRST_SEED + len(games))
    return games


async def levels(folder: Path) -> AsyncIterator[Figure]:
    """Match each level against the one below, with the usual preset on both sides.

    Under the rules as written every gun is in range, so good sailing counts for little.
    """
    pairs: list[tuple[Level, Level]] = [("hard", "normal"), ("normal", "easy")]
    for better, worse in pairs:
        for battle, least in ((CLUB_BATTLE, 65), (CLUB_BATTLE._replace(rules="written"), None)):
            games = series(Admiral(better), Admiral(worse), battle, GAMES_A_LEVEL, FIRST_SEED)
            what = f"{capitalise(better)} beats {worse}, {RULE_SETS[battle.rules]}"
            yield _share(what, [game.share() == 1 for game in games], None, least)
