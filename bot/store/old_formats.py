"""Rewrites the JSON that earlier formats stored. The migrations call these functions from SQL.

They work on plain JSON and never on today's classes, so that changing a class cannot change what a
released migration does. Anything that cannot be read is kept as it is, and stays damaged.
"""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import msgspec

from bot.store.encoding import compress, decompress
from bot.store.old_notes import apply_notes, saved_army_from_format_2
from bot.stored_records import to_json
from rules.core.players import COMPUTER
from rules.parsing.names import first_free_name, fold_name

Json = dict[str, Any]

# Format 1 kept these as loose fields of a piece. Format 2 gathers them into records.
UNIT_TURN = (
    "may_charge",
    "charged_short",
    "may_shoot",
    "tried_rally",
    "has_shot",
    "has_fought",
    "scorched",
)
SHIP_TURN = ("tested", "carried")
SHIP_SPENT = ("moved", "fired", "has_boarded", "silenced")
SECTION_TURN = ("tested",)
BATTERY_FIELDS = (
    "id",
    "tag",
    "name",
    "kind",
    "side",
    "guns",
    "wounds",
    "leadership",
    "owner",
    "minded",
    "pose",
    "fate",
    "pair",
)

# What format 3 calls the events and orders of format 2.
RENAMED_TYPES = {
    "BattleLaid": "ReadyMadeBattleSetUp",
    "Carried": "RolledMoveMade",
    "ChairTaken": "BecameReferee",
    "FleetMustered": "FleetAdded",
    "FlowRolled": "WindOrCurrentRolled",
    "LeaveAsked": "ConsentAsked",
    "LeaveRefused": "ConsentRefused",
    "PassedOver": "LinesSkipped",
    "ShipStands": "ShipConditionReported",
    "UnitCaught": "UnitCaughtInFire",
}
# By the old type, the path to each field that format 3 renames. A path passes through lists.
RENAMED_FIELDS = {
    "AddUnit": {"particulars": "spec"},
    "BoardingFought": {"fights.nerves": "break_tests"},
    "BurnTested": {"section": "piece"},
    "Carried": {"stopped_by": "obstacle", "offing": "nearest_enemy"},
    "ChargeJudged": {"ground": "reason"},
    "FleetMustered": {"ships.hands": "squad_models"},
    "Fought": {"fight.nerves": "break_tests"},
    "IgnitionTested": {"source": "origin"},
    "Pursued": {"quarry": "target"},
    "Sailed": {"offing": "nearest_enemy"},
    "SetUnit": {"particulars": "spec"},
    "ShipAdded": {"hands": "squad_models"},
    "ShotJudged": {"leave": "permission"},
    "UnitAdded": {"particulars": "description"},
}
RENAMED_STATE_FIELDS = {
    "chaired": "past_referees",
    "former": "past_players",
    "ousted": "unseated_players",
}


def from_format_1(text: bytes) -> bytes:
    """Return a state of format 1 as format 2 stores it."""
    try:
        return compress(msgspec.json.encode(state_to_format_2(msgspec.json.decode(text))))
    except Exception:  # damage can take any shape
        return compress(text)


def players_in(packed: bytes | None) -> str | None:
    """Return the `players` column for a state of format 2."""
    try:
        state = msgspec.json.decode(decompress(packed or b""))
        seated = (seat["player"] for seat in state.get("seats", ()))
        people = filter(None, (*seated, *state.get("ousted", ()), state.get("referee")))
        ids = sorted({each["id"] for each in people} - {COMPUTER.id})
        return to_json(ids) if ids and not state.get("result") else None
    except Exception:
        return None


def state_from_format_2(packed: bytes, first_events: bytes | None) -> bytes:
    """Return a state of format 2 as format 3 stores it, given its game's first entry's events."""
    try:
        state = state_to_format_3(msgspec.json.decode(decompress(packed)))
    except Exception:
        return packed
    with suppress(Exception):
        for event in msgspec.json.decode(first_events or b"[]"):
            if event["type"] == "Paired":
                state["reserved_for"] = [player["id"] for player in event["players"]]
    return compress(msgspec.json.encode(state))


def events_from_format_2(text: bytes) -> str | None:
    """Return an entry's events as format 3 stores them, or None if they cannot be read."""
    try:
        return to_json([record_to_format_3(event) for event in msgspec.json.decode(text)])
    except Exception:
        return None


SQL_FUNCTIONS = (
    from_format_1,
    players_in,
    state_from_format_2,
    events_from_format_2,
    saved_army_from_format_2,
)


def state_to_format_2(state: Json) -> Json:
    """Give batteries a table of their own, and gather what lasts a turn into records."""
    ships, units = state.get("ships", {}), state.get("units", {})
    batteries = {key: ships.pop(key) for key in list(ships) if ships[key]["kind"] == "battery"}
    state["batteries"] = {
        key: {name: value for name, value in battery.items() if name in BATTERY_FIELDS}
        for key, battery in batteries.items()
    }
    for ship in ships.values():
        ship |= {"this_turn": _take(ship, SHIP_TURN), "spent": _take(ship, SHIP_SPENT)}
    _repair_units(units)
    for unit in units.values():
        unit["this_turn"] = _take(unit, UNIT_TURN)
    for section in state.get("sections", {}).values():
        section["this_turn"] = _take(section, SECTION_TURN)
    return state


def _take(piece: Json, names: Iterable[str]) -> Json:
    """Remove these fields from a piece, and return those that it had."""
    return {name: piece.pop(name) for name in names if name in piece}


def _repair_units(units: Json) -> None:
    """Free a character whose unit is gone, and rename a crew whose name is taken.

    Format 1 could store both.
    """
    taken = {fold_name(unit["name"]) for unit in units.values() if not unit.get("gun_crew")}
    for unit in units.values():
        if str(unit.get("joined")) not in units:
            unit.pop("joined", None)
        if unit.get("gun_crew"):
            unit["name"] = first_free_name([unit["name"]], taken)
            taken.add(fold_name(unit["name"]))


def state_to_format_3(state: Json) -> Json:
    """State the kind of the game and of each unit, which format 2 inferred, and rename fields.

    Notes that name special rules become those rules, and fights under way are marked as such.
    """
    if scenario := state.get("scenario"):
        # Format 2 let a ship turn a land map into sea. Only a free game can hold both.
        flooded = state.get("mapped") and state.get("ships")
        state["kind"] = "sea" if scenario.get("sea") else "free" if flooded else "land"
    roles_taken: dict[str, set[str]] = {"Red": set(), "Blue": set()}
    for unit in state.get("units", {}).values():
        if unit.pop("gun_crew", False):
            unit["kind"] = "gun crew"
        elif unit.get("home"):
            unit["kind"] = "squad"
        _rename(unit, ["mustered"], "starting_models")
        apply_notes(unit, roles_taken[unit["side"]])
        _add_last_round(state, unit)
    for ship in (*state.get("ships", {}).values(), *state.get("batteries", {}).values()):
        _rename(ship, ["minded"], "awaits_substitute")
    for old_name, new_name in RENAMED_STATE_FIELDS.items():
        _rename(state, [old_name], new_name)
    if state.get("options", {}).get("sea-prices") == "on":  # its fleets were bought at these
        state["kept_gun_points"] = {"cannon": 16, "organ gun": 16}
    state.pop("struck_off", None)  # listing a unit during play now always needs consent
    for request in state.get("requests", ()):
        _upgrade_motion(request["motion"])
    return state


def _add_last_round(state: Json, unit: Json) -> None:
    """Record that a unit has already fought its enemies, so that it gets no first-round bonus."""

    def charged(fighter: Json) -> bool:
        return bool(fighter.get("this_turn", {}).get("charged") == "arrived")

    has_fought = unit.get("this_turn", {}).get("has_fought", False)
    enemies = [
        contact["enemy"]
        for contact in unit.get("contacts", ())
        if has_fought
        or not (charged(unit) or charged(state["units"].get(str(contact["enemy"]), {})))
    ]
    if enemies:
        turn = state.get("turn", 0)
        unit["last_round"] = {"turn": turn if has_fought else max(0, turn - 1), "enemies": enemies}


def record_to_format_3(record: Json) -> Json:
    """Give an event or an order the names that format 3 uses."""
    old_type = record["type"]
    for path, new_name in RENAMED_FIELDS.get(old_type, {}).items():
        _rename(record, path.split("."), new_name)
    if "motion" in record:
        _upgrade_motion(record["motion"])
    return record | {"type": RENAMED_TYPES.get(old_type, old_type)}


def _rename(value: Any, path: list[str], new_name: str) -> None:
    name, *rest = path
    if isinstance(value, list):
        for item in value:
            _rename(item, path, new_name)
    elif value and name in value:
        if rest:
            _rename(value[name], rest, new_name)
        else:
            value[new_name] = value.pop(name)


def _upgrade_motion(motion: Json) -> None:
    """Word a request for a correction, and rename what is in the order that it holds."""
    if motion["what"] == "correct":
        verb = "change" if all(each["old"] for each in motion.get("changes", ())) else "list"
        subject = motion.get("subject")
        motion["action"] = f"{verb} {subject}" if subject else "make a correction"
    if then := motion.get("then"):
        motion["then"] = to_json(record_to_format_3(msgspec.json.decode(then)))
