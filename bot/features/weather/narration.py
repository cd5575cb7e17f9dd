"""Weather events."""

from collections.abc import Iterator

from bot.features.weather.conditions import in_brief, in_full
from bot.ui.markup import bold, small
from bot.ui.narration import rolled, tell
from rules.core.words import capital, series
from rules.weather.rolling import FlyersGrounded, Forecast, GunsSilenced, WeatherRolled, WeatherSet
from rules.weather.rolling_changing import ChangeTested, FlurriesRolled, WeatherStands


def effects(condition: str, covered: bool) -> list[str]:
    return [f"• {effect}" for effect in in_full(condition, covered)]


def _table_roll(forecast: Forecast) -> str:
    desert = f", then {forecast.desert_die} for the desert" if forecast.desert_die else ""
    return f"D66 of {forecast.d66} on the {forecast.table} table{desert}"


@tell.register
def _rolled(event: WeatherRolled) -> Iterator[str]:
    yield bold(f"Weather: {event.forecast.condition}")
    yield from effects(event.forecast.condition, event.covered)
    *too_cold, last = event.season_dice or (None,)
    again = f" (after {series(map(str, too_cold))}, too cold for Lizardmen)" if too_cold else ""
    seasonal = f"rolled {last}{again}, then " if last else ""
    yield small(f"{capital(event.season)}: {seasonal}{_table_roll(event.forecast)}.")


@tell.register
def _set(event: WeatherSet) -> Iterator[str]:
    old = f"from {event.old} " if event.old else ""
    change = "kept the weather" if event.old == event.condition else f"set the weather {old}to"
    yield f"{event.by} {change} {bold(event.condition)}."
    yield from effects(event.condition, event.covered)


@tell.register
def _silenced(event: GunsSilenced) -> Iterator[str]:
    yield (
        f"{bold('No cannon can fire')} while this rain lasts. To fight anyway, agree in set-up "
        "on `/game option covered-gun-decks on`, or change it with `/weather set`."
    )


@tell.register
def _grounded(event: FlyersGrounded) -> Iterator[str]:
    yield f"Nothing may fly high now, which brings down {series(event.units)}."


@tell.register
def _flurries(event: FlurriesRolled) -> Iterator[str]:
    outcome = f"The weather turns to {bold(event.becomes)}" if event.becomes else "No change"
    yield f"{event.condition}: rolled {event.rolled}. {outcome}."


@tell.register
def _change(event: ChangeTested) -> Iterator[str]:
    if forecast := event.forecast:
        yield (
            f"The weather changes {rolled(event.test)} to {bold(forecast.condition)}: "
            f"{_table_roll(forecast)}."
        )
    else:
        yield f"The weather holds {rolled(event.test)}."


@tell.register
def _stands(event: WeatherStands) -> Iterator[str]:
    yield f"Weather: {event.condition} ({in_brief(event.condition, event.covered)})."
