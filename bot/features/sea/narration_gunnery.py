"""A volley: the result, then a line a gun."""

from collections.abc import Iterator

from bot.ui.markup import bold, small
from bot.ui.narration import at_range, rolled, tell
from rules.combat.war_machines import Aimed, AnyFlight, Ball, Hail, Jet, Lob, Misfire, PointBlank
from rules.core.words import capital, count, inches
from rules.sea.gunnery.broadside import GunFired, Volley

MISFIRES = {
    "destroyed": "it is destroyed with its crew",
    "jammed": "it loses this shot and its next turn's",
    "fizzled": "it loses this shot",
}


@tell.register
def _volley(event: Volley) -> Iterator[str]:
    damage = sum(gun.damage for gun in event.guns)
    target = event.target + (f"'s {event.spar}" if event.aim == "mast" else "")
    if damage:
        yield bold(f"{event.ship} hits {target} for {count(damage, 'wound')}")
    elif any(gun.hits for gun in event.guns):
        unharmed = any(gun.wound for gun in event.guns)
        yield bold(f"{event.ship} hits {target}{', but does no harm' if unharmed else ''}")
    elif any(gun.flight and not isinstance(gun.flight, Misfire) for gun in event.guns):
        yield bold(f"{event.ship} misses {target}")
    elif any(gun.flight for gun in event.guns):
        yield bold(f"{event.ship} misfires at {target}")
    else:
        yield bold(f"{event.ship} fails to fire on {target}")
    guns = count(len(event.guns), f"{event.facing} gun" if event.facing else "gun")
    yield small(at_range(guns, event.range, event.range_assumed))
    for gun in event.guns:
        yield f"• {capital(gun.gun)} {', '.join(_story(gun))}."
    for reason in event.held:
        yield f"• Held fire: {reason}."


def _story(gun: GunFired) -> Iterator[str]:
    if gun.weather:
        outcome = "beats" if gun.weather.passed else "is stopped by"
        yield f"{outcome} the weather {rolled(gun.weather)}"
    if gun.flight:
        yield flight_text(gun.flight)
    if gun.wound and gun.damage:
        die = "" if gun.damage_die == "1" else f" ({gun.damage_die})"
        yield f"wounds {rolled(gun.wound)} for {bold(str(gun.damage))}{die}"
    elif gun.wound:
        yield f"does not wound {rolled(gun.wound)}"


def flight_text(flight: AnyFlight) -> str:
    result = "hits" if flight.hits else "misses"
    match flight:
        case PointBlank():
            return "hits at point-blank"
        case Aimed(test=test):
            return f"{result} {rolled(test)}"
        case Ball():
            return _ball(flight)
        case Lob(clock=None):
            return "lands on target"
        case Lob():
            return f"scatters {inches(flight.scatter)} to {flight.clock} o'clock and {result}"
        case Hail():
            return f"scores {count(flight.hits, 'hit')}"
        case Jet():
            return f"flames from {inches(flight.start)} to {inches(flight.end)} and {result}"
        case Misfire():
            return f"misfires ({flight.rolled}): {MISFIRES[flight.result]}"


def _ball(ball: Ball) -> str:
    lands = f"lands at {inches(ball.lands)}"
    if ball.stops is None:
        return f"{lands} and {'hits' if ball.hits else 'overshoots'}"
    if ball.stops == ball.lands:
        return f"{lands} and stops short"
    return f"{lands}, bounces to {inches(ball.stops)} and {'hits' if ball.hits else 'falls short'}"
