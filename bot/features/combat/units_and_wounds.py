"""The wording of units: their descriptions, their moves and the wounds that they take."""

from collections.abc import Iterator, Mapping

from bot.ui.markup import bold, small
from bot.ui.narration import (
    SummaryItem,
    does,
    range_text,
    roll_text,
    round_distances,
    summarise,
    tell,
    verb,
)
from rules.board.positions import write_pose
from rules.combat.attack_numbers import IMPOSSIBLE
from rules.combat.fire_hits import MachineScorched
from rules.combat.wounds import Blows, ModelWounded, PassengerThrown, RiderSlain
from rules.core.words import capitalise, count, half_inches, inches, join_words
from rules.data.core import CORE
from rules.land.deployment import UnitDeployed
from rules.land.movement import UnitMoved
from rules.land.pursuit import MachineSpiked
from rules.units.descriptions import UnitAdded
from rules.units.profiles import CharacteristicRolled

# Fields of a unit's description that its headline and profile already show.
HEADLINE_FIELDS = ("name", "side", "models", "handlers", "profile")
# Fields whose values are shown without the field's name.
UNLABELLED_FIELDS = ("traits", "weapon", "melee", "position", "morale")
# Values that are not worth showing.
DEFAULT_VALUES = ("none", "ground", "steady")


def unit_line(unit: Mapping[str, str]) -> str:
    """Write a unit's whole description on one line."""
    details = [
        value if what in UNLABELLED_FIELDS else f"{what} {value}"
        for what, value in unit.items()
        if what not in HEADLINE_FIELDS and value not in DEFAULT_VALUES
    ]
    return "; ".join((unit_headline(unit), unit["profile"], *details))


def unit_headline(unit: Mapping[str, str]) -> str:
    """Write a unit's name, side and number of models."""
    models, handlers = int(unit["models"]), int(unit.get("handlers", "0").replace("none", "0"))
    parts = f": {count(models, 'beast')} and {count(handlers, 'handler')}" if handlers else ""
    return f"{bold(unit['name'])}, {unit['side']}: {count(models + handlers, 'model')}{parts}"


def blows_text(blows: Blows) -> str:
    """Write some hits, with their rolls to wound, their saves and the rules that changed them."""
    of_saves = blows.armour_rules + blows.ward_rules
    others = [rule for rule in blows.special_rules if rule not in of_saves]
    rules = f", with {join_words(others)}" if others else ""
    if blows.wound.needs == IMPOSSIBLE and not blows.poisoned:
        return f"S{blows.strength} cannot wound{rules}"
    if not blows.hits:
        return "no hits"
    parts = [f"{blows.poisoned} poisoned"] if blows.poisoned else []
    if rolled := blows.hits - blows.poisoned:
        passed, hits = blows.wound.passed, f"{count(rolled, 'hit')} at S{blows.strength}"
        if rolled == 1:
            wounding = f"{hits} {'wounds' if passed else 'fails to wound'}"
        else:
            wounding = f"{passed} of {hits} {'wounds' if passed == 1 else 'wound'}"
        parts.append(f"{wounding} {roll_text(blows.wound)}")
    armour = f"armour with {join_words(blows.armour_rules)}" if blows.armour_rules else "armour"
    ward = f"the ward from {join_words(blows.ward_rules)}" if blows.ward_rules else "ward"
    for save, rolls in ((armour, blows.armour), (ward, blows.ward)):
        if rolls.faces:
            parts.append(f"{save} saves {rolls.passed} {roll_text(rolls)}")
    if blows.killing_blows:
        parts.append(count(blows.killing_blows, "killing blow"))
    if blows.doubled and blows.wounds:
        parts.append(f"doubled to {blows.wounds} as flammable")
    if blows.regenerated and blows.regenerated.faces:
        parts.append(f"{blows.regenerated.passed} regenerated {roll_text(blows.regenerated)}")
    if blows.destroys and blows.unsaved and not (blows.regenerated and blows.regenerated.passed):
        return ", ".join(parts) + ", and the chariot is destroyed"
    return ", ".join(parts) + rules


def fate_text(left: int, fate: str) -> str:
    """Write how many wounds a monster or a machine has left, or its fate if it has none."""
    return f"it has {count(left, 'wound')} left" if left else bold(f"it is {fate}")


@tell.register
def _tell_unit_added(event: UnitAdded) -> Iterator[str]:
    yield f"Listed {unit_line(event.description)}."


@tell.register
def _tell_unit_deployed(event: UnitDeployed) -> Iterator[str]:
    yield f"{bold(event.unit)} {verb(event, event.unit, 'deploy')} at {write_pose(event.pose)}."


@tell.register
def _tell_unit_moved(event: UnitMoved) -> Iterator[str]:
    action = "hold" if event.steps == "hold" else "march" if event.marched else "move"
    leaving = f", leaving {event.left}" if event.left else ""
    gap = f"be {range_text(event.apart or 0)} from {event.nearest}"
    near = f", and {verb(event, event.unit, gap)}" if event.nearest else ""
    yield f"{bold(does(event, event.unit, action))}{leaving}{near}."
    if event.special:
        yield f"• By a special rule: {event.special}."
    if action != "hold":
        slowed = f", slowed by {join_words(event.slowed_by)}" if event.slowed_by else ""
        straight = event.steps == inches(event.cost)
        cost = " ahead" if straight else f": {half_inches(event.cost)} in all"
        yield small(f"{capitalise(round_distances(event.steps))}{cost}{slowed}")


@tell.register
def _tell_characteristic_rolled(event: CharacteristicRolled) -> Iterator[str]:
    results = ", ".join(map(str, event.results))
    yield f"• {event.heading} {event.dice} for {event.unit}: rolled {results}."


@tell.register
def _tell_rider_slain(event: RiderSlain) -> Iterator[str]:
    yield f"The rider of {event.unit} is slain, and the monster fights on."


@tell.register
def _tell_passenger_thrown(event: PassengerThrown) -> Iterator[str]:
    outcome = f"goes on foot with {count(event.left, 'wound')} left" if event.left else "is slain"
    yield f"{bold(f'{event.unit} is thrown from the chariot, and {outcome}')}."
    yield f"• {blows_text(event.blows)}."


@tell.register
def _tell_machine_scorched(event: MachineScorched) -> Iterator[str]:
    yield f"The fire reaches the machine of {event.unit}: {fate_text(event.left, 'destroyed')}."
    yield f"• T{CORE.gunnery.toughness}: {blows_text(event.blows)}."


@tell.register
def _tell_machine_spiked(event: MachineSpiked) -> Iterator[str]:
    yield f"{bold(does(event, event.by, f'spike the machine of {event.unit}'))}."


@tell.register
def _tell_model_wounded(event: ModelWounded) -> Iterator[str]:
    who = f"One of {event.unit}" if event.is_plural(event.unit) else event.unit
    who = f"The monster of {event.unit}" if event.is_monster else who
    yield f"{who} has {bold(event.wounds)} wounds left."


@summarise.register
def _summarise_unit_added(event: UnitAdded) -> Iterator[SummaryItem]:
    unit = event.description
    yield SummaryItem(f"Listed {unit_headline(unit)}", "Listed {} units", unit["name"])


@summarise.register
def _summarise_characteristic_rolled(event: CharacteristicRolled) -> Iterator[str]:
    results = join_words(map(str, event.results))
    yield does(event, event.unit, f"have {event.heading} {results} this time")
