"""Ships coming, going and taking damage."""

from collections.abc import Iterator

from bot.markup import bold
from bot.narration.telling import tell
from rules.naval.broadside import ShipStands, Standing
from rules.naval.damage import ShipLost
from rules.naval.shipyard import ShipAdded
from rules.naval.wind import FlowRolled
from rules.warship import WARSHIP, Direction
from rules.words import capital, number

ARROWS: dict[Direction, str] = {"north": "↑", "east": "→", "south": "↓", "west": "←"}
FATES = {
    "sunk": "is sunk, with all aboard",
    "fled": "has fled the battle",
    "captured": "is captured",
    "destroyed": "is destroyed",
}


def toward(direction: Direction) -> str:
    return f"toward the {direction} {ARROWS[direction]}"


def masts(wounds: tuple[int, ...]) -> str:
    each = ", ".join(f"{left}/{WARSHIP.mast_wounds}" for left in wounds)
    return f"{'mast' if len(wounds) == 1 else 'masts'} {each}"


def standing(ship: Standing) -> str:
    return ", ".join((bold(f"{ship.wounds}/{ship.full}"), *ship.states))


@tell.register
def _added(event: ShipAdded) -> Iterator[str]:
    yield f"{bold(event.ship)} joins {event.side}: a {event.kind}, {number(event.points)} points."
    yield f"Guns: {event.guns}."


@tell.register
def _flow(event: FlowRolled) -> Iterator[str]:
    yield f"{capital(event.what)}: {toward(event.toward)} (rolled {event.rolled})."


@tell.register
def _lost(event: ShipLost) -> Iterator[str]:
    yield bold(f"{event.ship} {FATES[event.fate]}.")


@tell.register
def _stands(event: ShipStands) -> Iterator[str]:
    rigging = f"{masts(event.standing.masts)}; hull " if event.show_masts else ""
    yield f"{event.ship}: {rigging}{standing(event.standing)}."
