"""Measures whether the club rules are fair, and whether each level beats the one below."""

import itertools
import statistics
from collections.abc import AsyncIterator, Sequence
from pathlib import Path

from benchmarks.admiral import FIRST_SEED
from benchmarks.duels import USUAL, Duel, Entrant, Terms, series
from benchmarks.figures import Figure
from rules.core.pieces import Side, enemy_of
from rules.core.state import State
from rules.core.words import capitalise
from rules.data.sea import WARSHIP, Direction
from rules.record import replace
from rules.sea.fleets.limits import ships_bought_by
from rules.table.ending import leading_side

KINDS = ("line", "great-ship", "swarm", "boarders", "fire", "bow-chasers")
CLUB_RULES, AS_WRITTEN = Terms(club=True), Terms(club=False)
UPWIND: dict[Direction | None, Side] = {"east": "Red", "west": "Blue"}


def _marines(*squads: int) -> str:
    ships = (
        f"dreadnought {{0}} {name}: no guns" + ", squad 4 Marines" * n
        for name, n in zip("ABC", squads, strict=False)
    )
    return ";".join(ships)


# The two ways in which the rules as written are broken, and the same at the club's prices.
MARINES = {
    AS_WRITTEN: _marines(9, 9),
    CLUB_RULES: _marines(4, 4, 2),
}
BOW_GUNS = {
    AS_WRITTEN: "dreadnought {0} A: 4 great cannon bow, 1 flaming great cannon bow",
    CLUB_RULES: "dreadnought {0} A: 2 great cannon bow, 1 flaming great cannon bow, "
    "2 great cannon port, 2 great cannon starboard, 1 cannon stern",
}


def _share(what: str, shares: Sequence[float], most: int | None, least: int | None) -> Figure:
    detail = f"{sum(shares):g} of {len(shares)}"
    return Figure(what, 100 * statistics.mean(shares), "%", most, least, detail)


async def balance(folder: Path) -> AsyncIterator[Figure]:
    """Match every pair of fleets, each on its own seeds so that no weather counts twice."""
    shares: dict[str, list[float]] = {kind: [] for kind in KINDS}
    hulls: dict[str, set[str]] = {hull: set() for hull in WARSHIP.hulls}
    played: list[Duel] = []
    for one, other in itertools.combinations(KINDS, 2):
        entrants = Entrant("hard", one), Entrant("hard", other)
        for game in series(*entrants, CLUB_RULES, 32, FIRST_SEED + len(played)):
            shares[one].append(game.share())
            shares[other].append(1 - game.share())
            for side, kind in ((game.side, one), (enemy_of(game.side), other)):
                hulls[ships_bought_by(game.state, side)[0].kind].add(
                    kind
                )  # the hull that it is built on
            played.append(game)
    for kind in KINDS:
        yield _share(f"The {kind} fleet against the other five", shares[kind], 65, None)
    best = {hull: max(statistics.mean(shares[k]) for k in kinds) for hull, kinds in hulls.items()}
    weakest = min(best, key=best.__getitem__)
    yield Figure("The weakest hull's best fleet", 100 * best[weakest], "%", None, 40, weakest)
    yield _share("Moving first", [game.share(game.state.first) for game in played], 55, 45)
    upwind = [g.share(UPWIND[g.state.wind]) for g in played if g.state.wind in UPWIND]
    yield _share("Starting upwind", upwind, None, 55)


async def anchored(folder: Path) -> AsyncIterator[Figure]:
    games = [
        game.share()
        for place, kind in enumerate(KINDS)
        for entrants in [(Entrant("motionless", kind), Entrant("hard", kind))]
        for game in series(*entrants, CLUB_RULES, 16, FIRST_SEED + 16 * place)
    ]
    wins, draws = ([share == each for share in games] for each in (1, 0.5))
    yield _share("A fleet that never moves beats the same fleet sailing", wins, 25, None)
    yield _share("…or draws with it", draws, None, None)


async def harbours(folder: Path) -> AsyncIterator[Figure]:
    games = series(Entrant("hard"), Entrant("hard"), Terms(True, scenario="harbour"), 100)
    decided = [_winner_afloat(game.state) != leading_side(game.state) for game in games]
    yield _share("Harbour games that its targets decide", decided, None, 34)
    yield _share("…that the raider wins", [game.share("Red") for game in games], 70, 30)


def _winner_afloat(state: State) -> Side | None:
    return leading_side(replace(state, sections={}))


async def levels(folder: Path) -> AsyncIterator[Figure]:
    """Match each level against the one below, with the usual preset on both sides.

    Under the rules as written every gun is in range, so good sailing counts for little.
    """
    for better, worse in (("hard", "normal"), ("normal", "easy")):
        for terms, least in ((CLUB_RULES, 65), (AS_WRITTEN, None)):
            games = series(Entrant(better, USUAL), Entrant(worse, USUAL), terms, 200)
            wins = [game.share() == 1 for game in games]
            yield _share(f"{capitalise(better)} beats {worse}, {terms.rules}", wins, None, least)


async def exploits(folder: Path) -> AsyncIterator[Figure]:
    """Match scripted tactics against the hard admiral, which sees their fleet first."""
    for terms, most in ((AS_WRITTEN, 50), (CLUB_RULES, 30)):
        for what, mind, fleets in (
            ("Scripted boarders", "boarder", MARINES),
            ("A motionless dreadnought", "motionless", BOW_GUNS),
        ):
            games = series(Entrant(mind, fleets[terms]), Entrant("hard"), terms, 60)
            wins = [game.share() == 1 for game in games]
            yield _share(f"{what} against hard, {terms.rules}", wins, most, None)
