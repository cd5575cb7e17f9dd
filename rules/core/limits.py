"""The limits on what one game may hold and one user may do, and the checks that enforce them."""

from rules.core.refusal import Refusal
from rules.data import load
from rules.record import Record


class Limits(Record):
    """The contents of limits.toml."""

    name_length: int
    ships: int
    units: int
    sections: int
    machines: int
    players: int
    requests: int
    entries: int
    games: int
    open_challenges: int
    challenge_days: int
    models: int
    dice: int
    die_sides: int
    inches: int
    points: int
    army_points: int
    rounds: int
    legs: int
    ignitions: int
    import_bytes: int
    file_bytes: int
    line_length: int
    list_lines: int
    unpacked_bytes: int
    nesting: int
    file_parts: int
    chariot_models: int
    impact_hits: int
    notes: int
    note_length: int
    own_rules: int
    effects_length: int
    effect_conditions: int
    rule_hits: int
    long_buttons: int
    replay_turns: int
    replay_bytes: int
    league_players: int
    campaign_battles: int
    scenario_bytes: int
    shores: int
    corners: int
    scenario_pieces: int
    emplacements: int
    own_conditions: int
    own_tables: int
    own_seasons: int
    weather_name_length: int
    weather_spellings: int
    saved: int
    listed_games: int
    orders: int
    pictures: int
    reports: int
    replays: int
    all_replays: int
    computer_turns: int
    challenges: int
    processor_seconds: int


LIMITS = load("limits", Limits)


def check_number(what: str, value: float | None, low: float, high: float) -> None:
    """Refuse a number that is out of bounds or NaN. An option that was left out passes."""
    if value is not None and not low <= value <= high:
        typed = f"{value:g}" if abs(value) < 1e15 or isinstance(value, float) else "that"
        raise Refusal(f"{what} must be from {low:g} to {high:g}, and {typed} is not.")


def check_game_limit(what: str, count: int, limit: int) -> None:
    """Refuse if the game would hold `count` of something, and that is over its limit."""
    if count > limit:
        raise Refusal(f"A game holds at most {limit} {what}, and that would make {count}.")
