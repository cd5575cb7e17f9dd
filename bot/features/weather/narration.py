"""The wording of weather events, and of the tests and lightning that weather causes."""

from collections.abc import Iterator, Sequence

from bot.features.combat.shooting import harm_lines
from bot.features.combat.units_and_wounds import blows_text
from bot.features.weather.conditions import TROOPS, effects_in_brief, effects_in_full, troops_with
from bot.ui.markup import bold, small
from bot.ui.narration import (
    Advice,
    SummaryItem,
    does,
    roll_text,
    signed,
    summarise,
    tell,
)
from rules.combat.charge_weather import ChargeJudged
from rules.combat.lightning import LightningDue, LightningRolled
from rules.combat.rallying import RallyDue, RallyTested
from rules.combat.shooting_weather import ShotJudged
from rules.combat.wounds import Harm
from rules.core.dice import TotalTest
from rules.core.orders import Event
from rules.core.words import capitalise, count, inches, join_words
from rules.data.core import CORE
from rules.data.weather import WEATHER, Condition
from rules.weather.rolling import (
    ChangeTested,
    FlurriesRolled,
    FlyersGrounded,
    Forecast,
    GunsSilenced,
    WeatherRolled,
    WeatherSet,
    WeatherStands,
)


def effect_bullets(condition: str, own: Condition | None, covered: bool) -> list[str]:
    """Return a bulleted line for each of a condition's effects."""
    return [f"• {effect}" for effect in effects_in_full(condition, own, covered)]


def _table_roll_text(forecast: Forecast) -> str:
    die = f", then {forecast.desert_die} for the {forecast.region}" if forecast.desert_die else ""
    return f"D66 of {forecast.d66} on the {forecast.table} table{die}"


@tell.register
def _tell_weather_rolled(event: WeatherRolled) -> Iterator[str]:
    yield bold(f"Weather: {event.forecast.condition}")
    yield from effect_bullets(event.forecast.condition, event.own, event.covered)
    *too_cold, last = event.season_dice or (None,)
    again = f" (after {join_words(map(str, too_cold))}, too cold for Lizardmen)" if too_cold else ""
    seasonal = f"rolled {last}{again}, then " if last else ""
    yield small(f"{capitalise(event.season)}: {seasonal}{_table_roll_text(event.forecast)}.")


@tell.register
def _tell_weather_set(event: WeatherSet) -> Iterator[str]:
    old = f"from {event.old} " if event.old else ""
    change = "kept the weather" if event.old == event.condition else f"set the weather {old}to"
    yield f"{event.by} {change} {bold(event.condition)}."
    yield from effect_bullets(event.condition, event.own, event.covered)


@tell.register
def _tell_guns_silenced(event: GunsSilenced) -> Iterator[str]:
    ways = ["agree in set-up on `/game option covered-gun-decks on`"] if event.may_cover else []
    ways += ["change it with `/weather set`"] if event.may_set else []
    advice = f" To fight anyway, {', or '.join(ways)}." if ways else ""
    cause = "rain" if event.by_rain else "weather"
    yield f"{bold('No cannon can fire')} while this {cause} lasts.{advice}"


@tell.register
def _tell_flyers_grounded(event: FlyersGrounded) -> Iterator[str]:
    yield f"Nothing may fly high now, which brings down {join_words(event.units)}."


@tell.register
def _tell_flurries_rolled(event: FlurriesRolled) -> Iterator[str]:
    outcome = (
        f"The weather turns to {bold(event.becomes)}" if event.becomes else "The weather holds"
    )
    yield f"{outcome} (rolled {event.rolled} for {event.condition})."


@tell.register
def _tell_change_tested(event: ChangeTested) -> Iterator[str]:
    if forecast := event.forecast:
        yield (
            f"The weather changes {roll_text(event.test)} to {bold(forecast.condition)}: "
            f"{_table_roll_text(forecast)}."
        )
    else:
        yield f"The weather holds {roll_text(event.test)}."


def without_repeated_weather(events: Sequence[Event]) -> list[Event]:
    """Return one message's events with at most one reminder of the weather, the last.

    There is none if the message rolls or sets that weather, which lists its effects in full.
    """
    told = {event.condition for event in events if isinstance(event, WeatherRolled | WeatherSet)}
    reminders = [event for event in events if isinstance(event, WeatherStands)]
    kept = reminders[-1] if reminders and reminders[-1].condition not in told else None
    return [event for event in events if event is kept or not isinstance(event, WeatherStands)]


@tell.register
def _tell_weather_stands(event: WeatherStands) -> Iterator[str]:
    effects = effects_in_brief(event.condition, event.own, event.covered)
    yield f"Weather: {event.condition} ({effects})."


@tell.register
def _tell_shot_judged(event: ShotJudged) -> Iterator[str]:
    who, permission = event.unit or f"The {event.weapon}", event.permission
    verdict = f"may shoot, up to {inches(permission.reach)}" if event.allowed else "cannot shoot"
    yield bold(f"{who} {verdict}")
    if permission.barred:
        yield f"{capitalise(permission.barred)}."
    elif event.test:
        spent = "" if event.allowed else " The shot is spent."
        yield f"{event.condition} calls for a roll {roll_text(event.test)}.{spent}"
    elif permission.needs:
        yield "This turn's roll is already made."
    else:
        yield f"No roll is needed in {event.condition} weather."


@tell.register
def _tell_charge_judged(event: ChargeJudged) -> Iterator[str]:
    who = event.character or event.unit or "The unit"
    failure = does(event, who, f"make a failed charge{weather_to_blame(event)}")
    yield bold(f"{who} may charge" if event.allowed else failure)
    if event.character:
        yield f"{event.character} goes with {event.unit}, and takes no test alone."
    yield charge_reason(event)


def weather_to_blame(event: ChargeJudged) -> str:
    """Write an ending like " in the heat" if a charge failed the weather's Toughness test."""
    if event.allowed or event.reason not in ("test", "tested"):
        return ""
    built_in = WEATHER.conditions.get(event.condition)
    return " in the heat" if built_in and built_in.charge else f" in the {event.condition}"


def charge_reason(event: ChargeJudged) -> str:
    """Write why the weather did or did not allow a charge."""
    reach = event.reach or event.move * CORE.charge_moves
    armour = troops_with(WEATHER.charges["heat"].only or (), "or")
    return {
        "too far": f"With Movement {event.move}, a charge reaches only {inches(reach)}.",
        "fair": f"{event.condition} weather does not hinder a charge.",
        "short": f"With Movement {event.move}, up to {inches(reach / 2)} needs no test.",
        "spared": f"{event.condition} weather spares {TROOPS.get(event.spared_by or '')}.",
        "unarmoured": f"{event.condition} tests only troops with {armour}.",
        "tested": "This turn's Toughness test is already taken.",
        "test": f"{event.condition}: Toughness test for a long charge "
        f"{roll_text(event.test) if event.test else ''}.",
    }[event.reason]


@tell.register
def _tell_rally_tested(event: RallyTested) -> Iterator[str]:
    cold = f", at {signed(event.cold)} for the cold" if event.cold else ""
    yield f"{bold(rally_outcome(event))} {roll_text(event.test)}{cold}."


def rally_outcome(event: RallyTested) -> str:
    """Write a rally test's result, without the dice."""
    if event.is_ship:
        return f"{event.who} {'rallies' if event.test.passed else 'keeps fleeing'}"
    outcome = does(event, event.who, "rally" if event.test.passed else "keep fleeing")
    return f"{outcome}, and may still move" if event.may_move else outcome


@tell.register
def _tell_rally_due(event: RallyDue) -> Iterator[str]:
    yield f"{does(event, event.unit, 'be fleeing')}, and may try to rally."


@tell.register
def _tell_lightning_rolled(event: LightningRolled) -> Iterator[str]:
    faces = "{} and {}".format(*event.faces)
    if event.special_rules:
        rules = join_words(event.special_rules)
        struck = bold(f"Lightning strikes {event.unit}")
        yield f"{struck} ({faces}): unhurt and now frenzied, because of {rules}."
        return
    if not event.blows:
        yield f"Lightning misses {event.unit} ({faces})."
        return
    if event.mount:
        yield f"{bold(f'Lightning strikes {event.unit}')} ({faces})."
        yield from harm_lines(
            [Harm(event.unit, event.blows, (), event.fallen or 0, event.left or 0, event.mount)]
        )
    else:
        yield f"{bold(f'Lightning strikes {event.unit}')} ({faces}): {blows_text(event.blows)}."
    if event.fallen is not None and not event.mount:
        yield f"{event.unit}: {event.fallen} slain, {event.left} left."
    elif event.fallen is None and event.blows.wounds:
        yield (
            f"{bold(count(event.blows.wounds, 'wound'))}, with no armour save. If that slays "
            f"{CORE.panic_share:.0%} of the unit, test for panic: `/roll 2d6`."
        )
    if event.panic:
        yield f"{bold(panic_outcome(event, event.unit, event.panic))} {roll_text(event.panic)}."


def panic_outcome(event: Event, unit: str, test: TotalTest) -> str:
    """Write a panic test's result, without the dice."""
    if test.passed:
        return does(event, unit, "pass a panic test")
    return does(event, unit, "fail a panic test, so the unit flees")


@tell.register
def _tell_lightning_due(event: LightningDue) -> Iterator[str]:
    yield Advice(
        f"{event.side} rolls for lightning if it has units on high ground or flying high: "
        "press for how many, or use `/weather lightning`."
    )


@summarise.register
def _summarise_rally_due(event: RallyDue) -> Iterator[SummaryItem]:
    yield SummaryItem(f"{event.unit} may try to rally", "{} units may try to rally", event.unit)


@summarise.register
def _summarise_rally_tested(event: RallyTested) -> Iterator[str]:
    yield rally_outcome(event)


@summarise.register
def _summarise_lightning_due(event: LightningDue) -> Iterator[str]:
    yield f"{event.side} rolls for lightning if it has units on high ground or flying high"


@summarise.register
def _summarise_lightning_rolled(event: LightningRolled) -> Iterator[str | SummaryItem]:
    if not event.blows:
        yield SummaryItem(f"Lightning misses {event.unit}", "Lightning misses {} units", event.unit)
        return
    toll = "" if event.fallen is None else f", {event.fallen} slain, {event.left} left"
    yield f"Lightning strikes {event.unit}: {count(event.blows.wounds, 'wound')}{toll}"
    if event.panic:
        yield panic_outcome(event, event.unit, event.panic)


@summarise.register
def _summarise_weather_change(event: ChangeTested | FlurriesRolled) -> Iterator[str]:
    if isinstance(event, FlurriesRolled):
        becomes = event.becomes
    else:
        becomes = event.forecast.condition if event.forecast else None
    yield f"The weather turns to {becomes}" if becomes else "The weather holds"
