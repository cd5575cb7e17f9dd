"""Describes a weather condition's effects, from the same data that decides them."""

from collections.abc import Iterable, Iterator

from bot.ui.narration import signed
from rules.core.words import capitalise, inches, join_words
from rules.data.weather import WEATHER, Condition
from rules.weather.tables import D6
from rules.weather.typed_rolls import rolls_text

TROOPS = {
    "large-monster": "large monsters",
    "rides-large-monster": "riders of large monsters",
    "flying-high": "units flying high",
    "undead": "undead",
    "lizardman": "Lizardmen",
    "daemon": "daemons",
    "heavy-armour": "heavy armour",
    "barding": "barding",
}


def troops_with(traits: Iterable[str], last: str = "and") -> str:
    """Name the troops that have these traits, joined by the word `last`."""
    return join_words((TROOPS[trait] for trait in traits), last)


def _shooting_effects(weather: Condition, covered: bool) -> Iterator[tuple[str, str]]:
    if weather.sight:
        sight = inches(weather.sight)
        lobs = "not even" if weather.hides_from_lobs else "only"
        yield (
            f"sight {sight}",
            f"Nothing can be seen beyond {sight}; {lobs} lobbed shots go further.",
        )
    if weather.missiles == "never":
        yield (
            "no bows, slings or handguns",
            "Of missile weapons, only crossbows and thrown weapons may shoot.",
        )
    elif needs := weather.missiles:
        yield (
            f"bows, slings and handguns need {needs}+",
            f"Missile weapons need a {needs}+ to shoot, except crossbows and thrown weapons.",
        )
    if weather.short_range:
        yield (
            "missiles at short range",
            "Missile weapons reach only short range; war machines are not shortened.",
        )
    if weather.gunpowder == "never" and covered:
        yield (
            "ships' guns still fire",
            "Gunpowder war machines can fire only from ships' covered decks.",
        )
    elif weather.gunpowder == "never":
        yield "no gunpowder machines", "Gunpowder war machines cannot fire."
    elif needs := weather.gunpowder:
        yield (
            f"gunpowder machines need {needs}+",
            f"Gunpowder war machines need a {needs}+ to fire.",
        )


def _fire_effects(weather: Condition) -> Iterator[tuple[str, str]]:
    """Yield what one of a game's own conditions does to fire."""
    if weather.wets_terrain:
        yield "everything is wet", "Everything that can burn counts as wet."
    elif weather.rain:
        yield "rain", "It is rain, so with `rain-wets-terrain` on, everything counts as wet."
    fails = f" A {WEATHER.fire.lowest_score - 1} still fails."
    if modifier := weather.catch_modifier:
        yield (
            f"{signed(modifier)} to catch fire",
            f"Rolls for fire to catch or spread are at {signed(modifier)}.{fails * (modifier > 0)}",
        )
    if modifier := weather.burn_modifier:
        yield (
            f"{signed(modifier)} to keep burning",
            f"Rolls for a fire to keep burning are at {signed(modifier)}.",
        )


def _changes_text(becomes: dict[int, str]) -> str:
    """Write what a condition turns into, like "Clear on a 1 and Fog on a 5–6"."""
    return join_words(
        f"{name} on a {rolls_text((face for face in becomes if becomes[face] == name), D6)}"
        for name in dict.fromkeys(becomes.values())
    )


def _effects(name: str, own: Condition | None, covered: bool) -> Iterator[tuple[str, str]]:
    """Yield each effect as a pair: in a few words, and in full."""
    weather = own or WEATHER.conditions[name]
    yield from _shooting_effects(weather, covered)
    if weather.no_flying:
        yield "no flying high", "Nothing may fly high."
    if weather.charge:
        test = WEATHER.charges[weather.charge]
        who = f"troops in {troops_with(test.only, 'or')}" if test.only else "troops"
        yield (
            f"{'armoured ' if test.only else ''}long charges test Toughness",
            f"To charge more than half their distance, {who} must pass a Toughness test. "
            f"{capitalise(troops_with(test.spares))} need not.",
        )
    if weather.cold:
        penalty = signed(WEATHER.cold.leadership)
        yield (
            f"rallies at {penalty}",
            f"Rallies are at {penalty} Leadership, except for {troops_with(WEATHER.cold.spares)}.",
        )
    if weather.lightning:
        yield (
            "lightning seeks high ground and high flyers",
            "At the start of its turn, each unit on high ground or flying high rolls 2D6. A double "
            f"{WEATHER.lightning.double} means D3 S{WEATHER.lightning.strength} hits, with no "
            "armour save.",
        )
    if own:
        yield from _fire_effects(own)
    if weather.becomes:
        lasting = "" if own else ", for good"  # a game's own may turn into one that turns again
        turns = _changes_text(weather.becomes) + lasting
        yield "may change each turn", f"At the start of each turn a D6 turns it to {turns}."


def effects_in_brief(name: str, own: Condition | None, covered: bool) -> str:
    """Write a condition's effects in a few words.

    `own` is the game's definition of it, if it has one. `covered` is true with covered gun decks.
    """
    return ", ".join(brief for brief, _ in _effects(name, own, covered)) or "no effect"


def effects_in_full(name: str, own: Condition | None, covered: bool = False) -> list[str]:
    """Return a sentence for each of a condition's effects."""
    effects = [full for _, full in _effects(name, own, covered)]
    return effects or ["The weather has no effect on the battle."]
