"""The fleets that the search tries: known ones, random ones, and small changes to either."""

from contextlib import suppress
from functools import cache
from random import Random
from typing import NamedTuple

from benchmarks.sea_games import Battle
from rules import Player, State, apply
from rules.core.dice import trial_dice
from rules.core.refusal import Refusal
from rules.core.scenario import SCENARIOS
from rules.data.club_rules import CLUB
from rules.data.sea import WARSHIP
from rules.sea.fleets.importing import ImportFleet
from rules.sea.fleets.limits import fleet_points
from rules.table.new_game import NewGame
from rules.table.seats import Join

# A fleet has at most this many ships and pairs of batteries, since larger ones play too slowly.
NAMES = ("Auk", "Bream", "Cod", "Dab", "Eel", "Fulmar", "Gull", "Hake", "Ibis", "Jack")
OWNER = Player("owner", "Owner")
SQUADS = {
    "marines": "",
    "veterans": "(4 4 3 3 4 1 3 1 7)",
    "champions": "(4 4 3 4 4 1 4 2 7, armour 5+)",
    "handgunners": "(handgun)",
    "crossbowmen": "(crossbow)",
}
# The two cannon are tried most, since they do the most damage for their price.
GUNS = (*CLUB.gun_points, *["cannon", "great cannon"] * 4)


class Design(NamedTuple):
    """One kind of ship."""

    hull: str
    guns: int = 0
    gun: str = "cannon"
    flaming: int = 0
    facing: str = "bow"
    ironclad: bool = False
    squads: int = 0
    squad: str = "marines"
    leadership: int = WARSHIP.captain

    def line(self, name: str) -> str:
        """Return the design as a line of a fleet list."""
        flaming = min(self.flaming, self.guns)
        counts = (("", self.guns - flaming), ("flaming ", flaming))
        guns = [f"{count} {kind}{self.gun} {self.facing}" for kind, count in counts if count]
        squads = [f"squad 4 {self.squad} {SQUADS[self.squad]}".strip()] * self.squads
        captain = [f"Ld {self.leadership}"] * (self.leadership != WARSHIP.captain)
        parts = ", ".join((*(guns or ["no guns"]), *squads, *captain))
        return f"{'ironclad ' * self.ironclad}{self.hull} {name}: {parts}"


# These use up the points that a fleet's own design leaves.
FILLERS = (Design("frigate", 2, flaming=1), Design("sloop", 1, "great cannon"), Design("sloop", 1))


class Entrant(NamedTuple):
    """A fleet of any size, and how it is played."""

    design: Design
    moves: bool = True  # by the blue button; otherwise it never moves
    batteries: float = 0  # the share of its points spent on them, if it defends a harbour


KNOWN = (
    Entrant(Design("sloop", 2, "screaming skull catapult")),
    Entrant(Design("frigate", 3)),
    Entrant(Design("man'o'war", 3, flaming=2), batteries=0.5),
    Entrant(Design("man'o'war", 3, "great cannon", flaming=1)),
    Entrant(Design("man'o'war", 3, flaming=1), moves=False, batteries=1),
    Entrant(Design("man'o'war", squads=4)),
    Entrant(Design("dreadnought", squads=3)),
    Entrant(Design("dreadnought", 3, "great cannon", flaming=1, squads=1, leadership=10)),
    Entrant(Design("frigate", 2, "great cannon", flaming=1, ironclad=True), batteries=0.5),
)


def random_entrant(chance: Random) -> Entrant:
    hull = chance.choice(list(WARSHIP.hulls))
    facing = chance.choice(("bow", "bow", "bow", "port", "starboard"))
    most = min(WARSHIP.hulls[hull].guns, CLUB.chase_guns if facing == "bow" else 6)
    guns = chance.choice((0, most, most, chance.randint(1, most)))
    design = Design(
        hull,
        guns,
        chance.choice(GUNS),
        flaming=chance.randint(0, 2),
        facing=facing,
        ironclad=chance.random() < 0.2,
        squads=chance.choice((0, 0, 1, 2)) if guns else chance.randint(1, 4),
        squad=chance.choice(list(SQUADS)),
        leadership=chance.choice((8, 8, 8, 9, 10)),
    )
    return Entrant(design, chance.random() < 0.85, chance.choice((0, 0.5, 1)))


def varied(entrant: Entrant, chance: Random) -> Entrant:
    """Return the entrant with one thing about its ships changed."""
    while True:
        field, other = chance.choice(Design._fields), random_entrant(chance).design
        design = entrant.design._replace(**{field: getattr(other, field)})
        if design.line("") != entrant.design.line(""):
            return entrant._replace(design=design)


@cache
def fleet_list(entrant: Entrant, battle: Battle) -> str:
    """Return a legal list: any batteries, the design as often as it fits, and then small ships."""
    scenario, side = SCENARIOS[battle.scenario], battle.side or "Red"
    dice = trial_dice()
    state = apply(State(), NewGame(scenario, battle.points, rules=battle.rules), dice)[0]
    state = apply(state, Join(side), dice, OWNER)[0]  # a seated fleet must fit in its own zone
    lines: list[str] = []

    def buy(line: str, most: float) -> None:
        """Add as many of these as are legal and keep the fleet within this share of its points."""
        nonlocal state
        with suppress(Refusal):
            for name in NAMES[len(lines) :]:
                bought = apply(state, ImportFleet(line.format(name)), dice, OWNER)[0]
                if fleet_points(bought, side, OWNER.id) > most * battle.points:
                    return
                state = bought
                lines.append(line.format(name))

    if side == scenario.defender:
        buy("battery {}: great cannon", entrant.batteries)
    for design in (*_cut_down(entrant.design), *FILLERS):
        buy(design.line("{}"), 1)
    return "; ".join(lines)


def _cut_down(design: Design) -> list[Design]:
    """Return the design, and then the same with a gun or a squad fewer, and then two fewer."""
    smaller = (
        design._replace(guns=max(0, design.guns - cut), squads=max(0, design.squads - cut))
        for cut in range(3)
    )
    return [each for each in smaller if each.guns or each.squads]
