"""Units, and the blows that they take."""

from collections.abc import Iterator, Mapping

from bot.ui.markup import bold, small
from bot.ui.narration import Item, changes, rolled, tell, unit_does
from rules.board.positions import write_pose
from rules.combat.wounds import IMPOSSIBLE, Blows, ModelWounded, RiderSlain
from rules.core.words import capital, count, inches, series
from rules.land.deployment import UnitDeployed
from rules.land.movement import UnitMoved
from rules.units.profiles import CharacteristicRolled
from rules.units.unit_spec import UnitAdded

HEADLINE = ("name", "side", "models", "profile")
BARE = ("traits", "weapon", "melee", "position", "morale")
UNREMARKABLE = ("none", "ground", "steady")


def unit_line(unit: Mapping[str, str]) -> str:
    details = [
        value if what in BARE else f"{what} {value}"
        for what, value in unit.items()
        if what not in HEADLINE and value not in UNREMARKABLE
    ]
    return "; ".join((unit_headline(unit), unit["profile"], *details))


def unit_headline(unit: Mapping[str, str]) -> str:
    return f"{bold(unit['name'])}, {unit['side']}: {count(int(unit['models']), 'model')}"


def blows_text(blows: Blows) -> str:
    if blows.wound.needs == IMPOSSIBLE:
        return f"S{blows.strength} cannot wound"
    parts = [f"{count(blows.hits, 'hit')} at S{blows.strength}"]
    if blows.hits:
        parts.append(f"{blows.wound.passed} wounding {rolled(blows.wound)}")
    for save, rolls in (("armour", blows.armour), ("ward", blows.ward)):
        if rolls.faces:
            parts.append(f"{save} saves {rolls.passed} {rolled(rolls)}")
    if blows.doubled and blows.wounds:
        parts.append(f"doubled to {blows.wounds} as flammable")
    return ", ".join(parts)


@tell.register
def _added(event: UnitAdded) -> Iterator[str]:
    yield f"Listed {unit_line(event.description)}."


@tell.register
def _deployed(event: UnitDeployed) -> Iterator[str]:
    yield f"{bold(event.unit)} deployed at {write_pose(event.pose)}."


@tell.register
def _moved(event: UnitMoved) -> Iterator[str]:
    deed = "holds" if event.steps == "hold" else "marches" if event.marched else "moves"
    leaving = f", leaving {event.left}" if event.left else ""
    near = f", and is {inches(event.apart or 0)} from {event.nearest}" if event.nearest else ""
    yield f"{bold(unit_does(event.unit, deed))}{leaving}{near}."
    if event.special:
        yield f"• By a special rule: {event.special}."
    if deed != "holds":
        slowed = f", slowed by {series(event.slowed_by)}" if event.slowed_by else ""
        cost = " ahead" if event.steps == inches(event.cost) else f": {inches(event.cost)} in all"
        yield small(f"{capital(event.steps)}{cost}{slowed}")


@tell.register
def _random(event: CharacteristicRolled) -> Iterator[str]:
    results = ", ".join(map(str, event.results))
    yield f"• {event.heading} {event.dice} for {event.unit}: rolled {results}."


@tell.register
def _riderless(event: RiderSlain) -> Iterator[str]:
    yield f"{event.unit}: the monster fights on without its rider."


@tell.register
def _wounded(event: ModelWounded) -> Iterator[str]:
    yield f"{event.unit}: a wounded model stands at {bold(event.wounds)}."


@changes.register
def _unit(event: UnitAdded) -> Iterator[Item]:
    unit = event.description
    yield Item(f"Listed {unit_headline(unit)}", "Listed {} units", unit["name"])


@changes.register
def _random_changes(event: CharacteristicRolled) -> Iterator[str]:
    yield f"{event.unit} has {event.heading} {series(map(str, event.results))} this time."
