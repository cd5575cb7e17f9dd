"""The computer's orders, a line each."""

from collections.abc import Sequence

from bot.markup import BOLD
from bot.narration.entry import lines_of
from bot.narration.telling import tell
from rules import Event
from rules.game.ending import GameEnded
from rules.game.seats import Readied
from rules.naval.broadside import ShipStands, Volley
from rules.naval.deployment import Deployed
from rules.naval.mustering import FleetMustered
from rules.naval.sailing import Sailed
from rules.turn import TurnBegan


def in_brief(events: Sequence[Event]) -> list[str]:
    told = [event for event in events if not isinstance(event, Deployed | Readied)]
    if any(isinstance(event, TurnBegan | FleetMustered) for event in told):
        return lines_of(told)
    if any(isinstance(e, Volley) and not any(gun.damage for gun in e.guns) for e in told):
        told = [event for event in told if not isinstance(event, ShipStands)]
    ending = [event for event in told if isinstance(event, GameEnded)]
    parts = [part for event in told if event not in ending and (part := _outcome(event))]
    return [*([f"• {'. '.join(parts)}."] if parts else []), *lines_of(ending)]


def _outcome(event: Event) -> str | None:
    if isinstance(event, Sailed):
        return f"{event.ship} sails {event.course}" if event.cost else None
    return next(tell(event)).replace(BOLD, "").rstrip(".")
