"""The wording of shooting, war machines and declared hits."""

from collections import Counter
from collections.abc import Iterator, Sequence

from bot.features.combat.units_and_wounds import blows_text, fate_text
from bot.ui.markup import bold, small
from bot.ui.narration import (
    MOST_FACES,
    at_range,
    does,
    faces_text,
    roll_text,
    signed,
    summarise,
    tell,
)
from rules.combat.missile_fire import UnitShot
from rules.combat.war_machines import Aimed, AnyFlight, Ball, Hail, Jet, Lob, Misfire, PointBlank
from rules.combat.wounds import Blows, Harm, MountHarm, SharedHits
from rules.core.dice import ScoreRolls, Test
from rules.core.words import capitalise, count, half_inches, inches, join_words
from rules.data.core import CORE
from rules.land.declared_hits import HitsDeclared
from rules.land.rule_attacks import RuleUsed
from rules.land.war_machines import MachineFired, NearMiss
from rules.units.custom_weapons import WeaponDefined, write_weapon

MISFIRES = {
    "destroyed": "it is destroyed with its crew",
    "jammed": "it loses this shot and its next turn's",
    "fizzled": "it loses this shot",
}


def flight_text(flight: AnyFlight, distance: float) -> str:
    """Write where a war machine's shot at a target this far away went, and whether it hit."""
    result = "hits" if flight.hits else "misses"
    match flight:
        case PointBlank():
            return "hits at point-blank"
        case Aimed(test=test):
            return f"{result} {roll_text(test)}"
        case Ball():
            return _cannonball_text(flight, distance)
        case Lob(clock=None):
            return "lands on target"
        case Lob():
            return f"scatters {half_inches(flight.scatter)} to {flight.clock} o'clock and {result}"
        case Hail():
            return f"scores {count(flight.hits, 'hit')}"
        case Jet():
            start, end = (_reach_text(at, flight, distance) for at in (flight.start, flight.end))
            return f"flames from {start} to {end} and {result}"
        case Misfire():
            return f"misfires ({flight.rolled}): {MISFIRES[flight.result]}"


def _reach_text(reach: float, flight: AnyFlight, distance: float) -> str:
    """Write how far a shot went: to half an inch, or exactly if it missed by less than one."""
    if not flight.hits and abs(reach - distance) < 1:
        return f"{inches(reach)} (the target is at {inches(distance)})"
    return half_inches(reach)


def _cannonball_text(ball: Ball, distance: float) -> str:
    lands = f"lands at {_reach_text(ball.lands, ball, distance)}"
    if ball.stops is None:
        return f"{lands} and {'hits' if ball.hits else 'overshoots'}"
    if ball.stops == ball.lands:
        return f"{lands} and stops short"
    stops = _reach_text(ball.stops, ball, distance)
    return f"{lands}, bounces to {stops} and {'hits' if ball.hits else 'falls short'}"


def _shot_headline(event: UnitShot | MachineFired, *actions: str, toll: str = "") -> str:
    """Write who shot at what, with what else the shooter did or the toll that it took."""
    sentence = does(event, event.unit, f"shoot at {event.target}", *actions)
    return bold(f"{sentence}: {toll}" if toll else sentence)


def _stopped_headline(event: UnitShot | MachineFired) -> str:
    by_spell = isinstance(event, MachineFired) and event.spell_test
    cause = join_words(event.special_rules) if by_spell else "the weather"
    actions = (f"aim at {event.target}", f"be stopped by {cause}")
    return bold(does(event, event.unit, *actions, last="but"))


@tell.register
def _tell_unit_shot(event: UnitShot) -> Iterator[str]:
    if event.fell_short:
        yield _shot_headline(event, "fall short")
    elif not event.hit:
        yield _stopped_headline(event)
    elif not event.hits:
        yield _shot_headline(event, "miss")
    elif event.blows:
        yield _shot_headline(event, toll=casualties_text(event.target, _volley_harms(event)))
    else:
        yield _shot_headline(event, toll=count(event.hits, "hit"))
    modifiers = "".join(f"; {signed(amount)} {what}" for what, amount in event.modifiers.items())
    spells = [rule for rule in event.special_rules if rule != "champion"]
    modifiers += f"; with {join_words(spells)}" if spells else ""
    yield small(at_range(event.weapon, event.range, event.range_assumed) + modifiers)
    if event.weather:
        yield _weather_roll_line(event.weather)
    if extra := event.extra_range:
        rules = capitalise(join_words(extra.special_rules))
        yield f"• {rules}: {inches(extra.rolled)} more range, making {inches(extra.reach)}."
    if event.hit and (event.hit[0].faces or not event.champion_hit):
        yield f"• {_hits_text(event.hit) or 'No roll could hit'}."
    if event.champion_hit:
        yield f"• The champion: {_hits_text(event.champion_hit) or 'no roll could hit'}."
    if event.hits:
        yield from harm_lines(_volley_harms(event))


def _hits_text(hit: Sequence[ScoreRolls]) -> str:
    """Write how many shots hit, with their dice, or nothing if none was rolled."""
    rolls = ", then ".join(roll_text(roll) for roll in hit if roll.faces)
    shots, hits = count(len(hit[0].faces), "shot"), hit[-1].passed
    return rolls and f"{hits} of {shots} {'hits' if hits == 1 else 'hit'} {rolls}"


def _volley_harms(event: UnitShot) -> list[Harm]:
    """Return the harm that a volley did to its target, and then to the characters with it."""
    if not event.blows:
        return []
    harm = Harm(event.target, event.blows, (), event.fallen, event.left, event.mount, event.shared)
    return [harm, *event.characters]


@tell.register
def _tell_machine_fired(event: MachineFired) -> Iterator[str]:
    if not event.flight:
        yield _stopped_headline(event)
    elif isinstance(event.flight, Misfire):
        yield _shot_headline(event, "misfire")
    elif event.harms:
        yield _shot_headline(event, toll=casualties_text(event.target, event.harms))
    elif event.flight.hits and not event.at_terrain:
        yield _shot_headline(event, toll="on the mark, but no model hit")
    else:
        yield _shot_headline(event, "hit" if event.flight.hits else "miss")
    weapon = f"{event.machine}, firing grapeshot" if event.is_grapeshot else event.machine
    rules = f", with {join_words(event.special_rules)}" if event.special_rules else ""
    yield small(at_range(weapon, event.range, event.range_assumed) + rules)
    if event.weather:
        yield _weather_roll_line(event.weather)
    if test := event.spell_test:
        yield f"• The spell {'allows' if test.passed else 'stops'} the shot {roll_text(test)}."
    if event.flight:
        yield f"• It {flight_text(event.flight, event.range)}."
    yield from map(near_miss_line, event.near_misses)
    yield from harm_lines(event.harms)
    if event.is_short_handed:
        yield f"{event.unit}: with so few crew, reloading takes a turn longer."


@tell.register
def _tell_rule_used(event: RuleUsed) -> Iterator[str]:
    sentence = does(event, event.unit, f"use {event.rule} on {event.target}")
    toll = casualties_text(event.target, event.harms) if event.harms else "no model hit"
    yield bold(sentence if event.at_terrain and not event.harms else f"{sentence}: {toll}")
    yield small(at_range(event.rule, event.range, event.range_assumed))
    yield from map(near_miss_line, event.near_misses)
    yield from harm_lines(event.harms)


def near_miss_line(miss: NearMiss) -> str:
    rolls = miss.rolls
    if miss.is_look_out:
        result = (
            f"a trooper takes the hit for {miss.unit}" if rolls.passed else f"{miss.unit} is hit"
        )
        return f"• Look out, Sir: {result} {roll_text(rolls)}."
    models = count(len(rolls.faces), "model")
    return f"• {miss.unit}: {models} partly under, {rolls.passed or 'none'} hit {roll_text(rolls)}."


def _weather_roll_line(test: Test) -> str:
    return f"• The weather {'allows' if test.passed else 'stops'} the shot {roll_text(test)}."


def casualties_text(target: str, harms: Sequence[Harm]) -> str:
    """Write the chariots and machines that some hits destroyed, and the models that they slew."""
    fallen, handlers, damage = Counter[str](), Counter[str](), {}
    for harm in harms:
        whose = "" if harm.unit == target else f" of {harm.unit}"
        if harm.mount and harm.mount.is_machine and harm.mount.blows.unsaved:
            damage[harm.unit] = (
                f"the machine{whose} {'damaged' if harm.mount.left else 'destroyed'}"
            )
        if harm.mount and harm.mount.handlers_slain:
            handlers[whose] += harm.mount.handlers_slain
        if harm.blows.destroys and harm.fallen and not harm.left:
            damage[harm.unit] = f"{harm.unit} destroyed" if whose else "destroyed"
        else:
            fallen[target if _is_of_rider(harm) else harm.unit] += harm.fallen
    if target in damage and not fallen[target]:  # so "none slain" would mislead
        killed = join_words(f"{slain} of {name}" for name, slain in fallen.items() if slain)
        return "; ".join((*damage.values(), *([f"it also kills {killed}"] if killed else [])))
    slain = (
        [_slain_text(target, fallen, harms)] if fallen.total() or not (damage or handlers) else []
    )
    slain += [f"{count(number, 'handler')}{whose} slain" for whose, number in handlers.items()]
    return "; ".join((*damage.values(), *slain))


def _is_of_rider(harm: Harm) -> bool:
    return bool(harm.mount and not (harm.mount.is_machine or harm.mount.handlers_on))


def _slain_text(target: str, fallen: Counter[str], harms: Sequence[Harm]) -> str:
    """Write how many models a shot slew, since it may also hit other units or characters."""
    own = fallen.pop(target, 0)
    characters = {name for harm in harms if harm.shared for name in harm.shared.characters}
    others = [
        name if name in characters else f"{slain} of {name}"
        for name, slain in fallen.items()
        if slain
    ]
    if others and not own:
        return f"none slain, but it kills {join_words(others)}"
    if others and characters:
        return f"{join_words((str(own), *others))} slain"
    return join_words((f"{own or 'none'} slain", *others))


@tell.register
def _tell_hits_declared(event: HitsDeclared) -> Iterator[str]:
    what, harm = capitalise(event.label or ("flames" if event.flaming else "hits")), event.harm
    toll = f": {casualties_text(event.target, [harm])}" if harm else ""
    yield bold(f"{does(event, what, 'strike')} {event.target}{toll}")
    terms = (
        event.dice and harm and f"{event.dice} hits",
        event.flaming and "flaming",
        event.magical and "magical",
        event.no_armour and "no armour save",
        event.wounds != "1" and f"{event.wounds} wounds each",
    )
    stated = ", ".join(term for term in terms if term)
    yield small(f"Declared by {event.by}" + (f": {stated}" if stated else ""))
    yield from harm_lines([harm] if harm else [])


@tell.register
def _tell_weapon_defined(event: WeaponDefined) -> Iterator[str]:
    yield f"The {bold(event.name)} works like the {event.like}: {write_weapon(event.weapon)}."


def harm_lines(harms: Sequence[Harm]) -> Iterator[str]:
    """Yield the wound rolls against each unit, and then the models that it has left."""
    left = {harm.unit: harm for harm in harms}
    for harm in harms:
        who = f"{harm.unit}: " if len(left) > 1 else ""
        if harm.shared:
            yield _shared_hits_line(harm.shared)
        yield from mount_lines(harm.mount)
        part = "The rider: " if _is_of_rider(harm) else "The crew: " if harm.mount else ""
        part = "The beasts: " if harm.mount and harm.mount.handlers_on else part
        yield f"• {capitalise(who + part + _wounds_text(harm.blows, harm.each))}."
    for name, harm in left.items():
        # Of a lone model that still stands, "1 left" would read as his wounds.
        is_lone = harm.left == 1 and not any(one.fallen for one in harms if one.unit == name)
        if not (_is_of_rider(harm) or is_lone):
            yield f"{name}: {harm.left} left."
        elif harm.fallen:
            yield f"{name}: the rider is slain."


def _shared_hits_line(shared: SharedHits) -> str:
    owners = (f"{name} on {face}" for face, name in enumerate(shared.characters, shared.troops + 1))
    die = f"D{shared.troops + len(shared.characters)}"
    return f"• Who is hit, on a {die} ({faces_text(shared.faces)}; {join_words(owners)})."


def mount_lines(mount: MountHarm | None) -> Iterator[str]:
    """Yield how hits were shared with a monster, a machine or handlers, and the wounds taken."""
    if not mount:
        return
    faces, wounds = faces_text(mount.faces), _wounds_text(mount.blows, mount.each)
    if mount.handlers_on:
        yield f"• Beasts or handlers ({faces}, a handler on {mount.handlers_on}+)."
        yield f"• The handlers: {wounds}; {mount.left} left."
    elif mount.is_machine:
        if mount.faces:
            yield f"• Machine or crew ({faces}, the crew on {CORE.gunnery.crew_hit}+)."
        yield f"• The machine: {wounds}; {fate_text(mount.left, 'destroyed')}."
    else:
        if mount.faces:
            yield f"• Monster or rider ({faces}, the rider on {CORE.rider_hit}+)."
        yield f"• The monster: {wounds}; {fate_text(mount.left, 'slain')}."


def _wounds_text(blows: Blows, wounds_per_hit: Sequence[int]) -> str:
    if len(wounds_per_hit) > MOST_FACES:
        return f"{blows_text(blows)}, for {sum(wounds_per_hit)} wounds in all"
    noun = "wound" if list(wounds_per_hit) == [1] else "wounds"
    each = f", for {join_words(map(str, wounds_per_hit))} {noun}" if wounds_per_hit else ""
    return blows_text(blows) + each


@summarise.register
def _summarise_unit_shot(event: UnitShot) -> Iterator[str]:
    yield next(tell(event)) + (f", {event.left} left" if event.fallen else "")


@summarise.register
def _summarise_machine_or_declared_hits(
    event: MachineFired | RuleUsed | HitsDeclared,
) -> Iterator[str]:
    harms = filter(None, [event.harm]) if isinstance(event, HitsDeclared) else event.harms
    left = {harm.unit: harm.left for harm in harms if harm.fallen and not _is_of_rider(harm)}
    if list(left) == [event.target]:
        yield f"{next(tell(event))}, {left[event.target]} left"
    else:
        yield next(tell(event))
        yield from (f"{name}: {models} left" for name, models in left.items())
    if isinstance(event, MachineFired) and isinstance(event.flight, Misfire):
        yield capitalise(MISFIRES[event.flight.result])
