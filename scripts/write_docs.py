"""Write the pages that come from the data and the cogs: `make docs`. A test keeps them current."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from pathlib import Path

from msgspec.structs import asdict

from bot.features.game.explanations import topics
from bot.features.weather.handlers import seasonal_die, table_rows
from bot.ui.commands import catalogue, usage
from rules.core.limits import LIMITS
from rules.core.rulebook import RULEBOOK
from rules.core.words import capitalise, number
from rules.data.core import CORE
from rules.data.sea import WARSHIP
from rules.data.special_rules import ARMY_BOOKS
from rules.data.weather import BUILT_IN, WEATHER

DOCS = Path(__file__).parents[1] / "docs"


def markdown_table(headings: Sequence[str], rows: Iterable[Iterable[object]]) -> str:
    lines = [headings, ["---"] * len(headings), *rows]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)


def anchor(heading: str) -> str:
    """Return the name by which GitHub links to this heading."""
    return re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")


def rules_page() -> Iterator[str]:
    """Yield the paragraphs of docs/rules.md."""
    chapters = list(_chapters())
    yield "# Rules"
    yield "<!-- Written by `make docs` from rules/data. -->"
    yield (
        "The rules as the bot applies them, in our words. Fire is by squigger, Warship is by "
        "Royal_Marine_Machine, and the weather tables are by an unnamed author. Core Warhammer "
        "is the sixth edition. In a game, **Why?** and `/help` give these same passages."
    )
    titles = (text.removeprefix("## ") for text in chapters if text.startswith("## "))
    yield " · ".join(f"[{title}](#{anchor(title)})" for title in titles)
    yield from chapters


def _chapters() -> Iterator[str]:
    books = {book.title for book in ARMY_BOOKS.values()}
    core = (topic for topic in topics().values() if topic.chapter not in books)
    for chapter, found in groupby(core, lambda topic: topic.chapter):
        yield f"## {chapter}"
        for topic in found:
            yield f"### {topic.title}"
            yield from (f"*{source}.* {text}" for source, text in topic.passages.items())
    yield from _army_rules()
    yield "## Core rules left to the players"
    yield markdown_table(("Rule", "What to do"), RULEBOOK.left_to_players.items())
    yield "## Tables"
    yield from _weather_tables()
    yield from _hull_and_weapon_tables()


def _army_rules() -> Iterator[str]:
    yield "## Army rules and magic items"
    yield (
        "These are from Games Workshop's sixth-edition army books, in our words. A unit gets one "
        "from its list, or by name as one of its `traits`. If your book differs, "
        "[`/rule define`](house-rules.md#special-rules) replaces it for a game."
    )
    for book in ARMY_BOOKS.values():
        yield f"### {book.title}"
        for heading, rules in (("Rule", book.rules), ("Magic item", book.items)):
            rows = [(capitalise(name), rule.text) for name, rule in rules.items()]
            if rows:
                yield markdown_table((heading, "What it does"), rows)


def _weather_tables() -> Iterator[str]:
    seasons = ((capitalise(name), seasonal_die(season)) for name, season in WEATHER.seasons.items())
    yield markdown_table(("Season or region", "Table, by D6"), seasons)
    for name in WEATHER.tables:
        yield markdown_table(("D66", name), (row[:2] for row in table_rows(BUILT_IN, name)))


def _hull_and_weapon_tables() -> Iterator[str]:
    fields = ("capacity", "toughness", "speed", "wounds", "crippled_at", "guns", "masts", "points")
    yield markdown_table(
        ("Hull", *(capitalise(field.replace("_", " ")) for field in fields), "Inches"),
        (
            (name, *(getattr(hull, field) for field in fields), f"{hull.length:g} × {hull.beam:g}")
            for name, hull in WARSHIP.hulls.items()
        ),
    )
    yield (
        "The weapons' figures come from fan transcriptions and army lists, not the printed books. "
        "The skull catapult, the thrown ranges and which machines use gunpowder are unconfirmed. "
        "A lobbed shot's figures are for the centre of its template. "
        "`/fleet define-gun` adds a table's own machine."
    )
    yield markdown_table(
        ("War machine", "Method", "Range", "S", "Wounds", "Points", "Gunpowder", "Flaming"),
        (
            (
                name,
                gun.method,
                f"{gun.min_range:g}–{gun.range:g}".removeprefix("0–"),
                gun.strength,
                gun.wounds,
                gun.points,
                "yes" * gun.gunpowder,
                "yes" * gun.flaming,
            )
            for name, gun in CORE.machines.items()
        ),
    )
    yield markdown_table(
        ("Missile weapon", "Kind", "Range", "S", "Shots", "Armour piercing"),
        (
            (
                name,
                weapon.kind,
                number(weapon.range),
                f"user + {weapon.strength}" if weapon.kind == "thrown" else weapon.strength,
                weapon.shots,
                "yes" * weapon.piercing,
            )
            for name, weapon in CORE.missiles.items()
        ),
    )


def commands_page() -> Iterator[str]:
    """Yield the paragraphs of docs/commands.md."""
    yield "# Commands"
    yield "<!-- Written by `make docs` from cogs. -->"
    yield (
        "Options in brackets may be left out. `/help` gives these same descriptions. "
        "[Typing](playing.md#typing) says how values are read, and [Limits](#limits) says how "
        "much a game may hold."
    )
    for group, found in groupby(sorted(catalogue()), lambda name: name.split()[0]):
        yield f"## /{group}"
        for command in (catalogue()[name] for name in found):
            yield f"`{usage(command)}`  \n{command.description}"
            rows = [
                (
                    f"`{option.display_name}`",
                    option.description,
                    ", ".join(choice.name for choice in option.choices),
                )
                for option in command.parameters
            ]
            if rows:
                yield markdown_table(("Option", "Meaning", "Choices"), rows)
    yield from limits_table()


def limits_table() -> Iterator[str]:
    yield "## Limits"
    yield "Going over one is refused, and changes nothing."
    meanings = {
        "name_length": "Characters in a name",
        "ships": "Ships and batteries in a game",
        "units": "Units in a game, not counting gun crews",
        "sections": "Sections of terrain in a game",
        "machines": "A game's own war machines",
        "players": "Players in a game",
        "requests": "Unanswered requests from a game's players, and as many from others",
        "entries": "Entries in a game's log; it can then only be ended",
        "games": "Games kept in a channel",
        "saved": "Fleets saved by a player, and as many armies; sets of rules saved by a server",
        "listed_games": "Games that `/game mine` lists; it says if there are more",
        "rounds": "Rounds in a game that has a last one",
        "models": "Models in a unit",
        "points": "Points for one machine or squad",
        "army_points": "Points for an army, or one unit of it",
        "dice": "Dice in a `/roll`",
        "die_sides": "Sides on a die",
        "inches": "Inches in a distance",
        "legs": "Legs in a course",
        "ignitions": "Targets of one `/fire ignite`",
        "import_bytes": "Bytes in a fleet, a terrain list or a typed army",
        "file_bytes": "Bytes in an army's file",
        "line_length": "Characters in a line of a list or a scenario",
        "list_lines": "Lines in a list",
        "unpacked_bytes": "Bytes in a zipped roster, once unpacked",
        "nesting": "Levels of nesting in an army's XML or JSON",
        "file_parts": "Elements, lists and objects in an army's XML or JSON",
        "chariot_models": "A chariot's crew, or its steeds",
        "impact_hits": "A chariot's impact hits",
        "notes": "Notes that a unit takes from its list",
        "note_length": "Characters in a unit's note, or in a rule's name",
        "own_rules": "Rules that a game defines for itself",
        "effects_length": "Characters in a rule's effects",
        "effect_conditions": "Conditions on one effect",
        "rule_hits": "Hits from a rule's attack",
        "long_buttons": "Buttons in a channel that hold much typed text; older ones then lapse",
        "scenario_bytes": "Bytes in an attached scenario",
        "shores": "Islands and coasts in a scenario",
        "corners": "Corners of a scenario's islands and coasts, in all",
        "scenario_pieces": "Pieces of terrain in a scenario",
        "emplacements": "Places for batteries in a scenario",
        "own_conditions": "Weather conditions of a game's own",
        "own_tables": "Weather tables of a game's own",
        "own_seasons": "Seasons and regions of a game's own",
        "weather_name_length": "Characters in the name of a condition, table or season",
        "weather_spellings": "Other spellings of such a name",
        "orders": "Orders from one Discord user in a minute",
        "pictures": "Pictures for one Discord user in a minute; results then come without",
        "reports": "Reports, exports and lists of games for one user in a minute",
        "challenges": "Challenges made or accepted by one user in a minute",
        "league_players": "Players in a league",
        "campaign_battles": "Battles in a campaign",
        "open_challenges": "One player's open challenges in a channel",
        "challenge_days": "Days for which a challenge stays open",
        "replays": "Replays for one user in a minute",
        "all_replays": "Replays for all users together in a minute",
        "replay_turns": "Turns that a replay shows; a longer game's are picked evenly",
        "replay_bytes": "Bytes in a replay",
        "computer_turns": "Computer turns for one user in a minute",
        "processor_seconds": "Seconds of processor time for one user in a minute, maps included",
    }
    limits = asdict(LIMITS)
    yield markdown_table(
        ("What", "At most"), ((meanings[key], f"{most:,}") for key, most in limits.items())
    )


def pages() -> dict[Path, str]:
    """Return the text that each generated page should have, by its path."""
    writers = {"rules.md": rules_page, "commands.md": commands_page}
    return {DOCS / name: "\n\n".join(write()) + "\n" for name, write in writers.items()}


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, encoding="utf-8")
