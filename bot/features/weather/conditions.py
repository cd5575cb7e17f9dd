"""Describes a weather condition's effects, from the same data that decides them."""

from collections.abc import Iterable, Iterator

from bot.ui.narration import signed
from rules.core.words import capitalise, inches, join_words
from rules.data.weather import WEATHER, Condition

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


def _effects(weather: Condition, covered: bool) -> Iterator[tuple[str, str]]:
    """Yield each effect as a pair: in a few words, and in full."""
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
    if weather.becomes:
        turns = join_words(f"{name} on a {face}" for face, name in weather.becomes.items())
        yield (
            "may change each turn",
            f"At the start of each turn a D6 turns it to {turns}, for good.",
        )


def effects_in_brief(name: str, covered: bool) -> str:
    """Write a condition's effects in a few words. `covered` is true with covered gun decks."""
    return (
        ", ".join(brief for brief, _ in _effects(WEATHER.conditions[name], covered)) or "no effect"
    )


def effects_in_full(name: str, covered: bool = False) -> list[str]:
    """Return a sentence for each of a condition's effects."""
    effects = [full for _, full in _effects(WEATHER.conditions[name], covered)]
    return effects or ["The weather has no effect on the battle."]
