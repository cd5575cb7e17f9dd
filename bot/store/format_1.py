"""Bringing a state that format 1 stored up to date."""

from typing import Any

import msgspec

from bot.store.encoding import compress, pack_state
from rules.core.pieces import Battery, SectionTurn, ShipTurn, Spent, UnitTurn
from rules.core.state import State
from rules.parsing.names import first_free, fold
from rules.record import Record

Json = dict[str, Any]


def from_format_1(text: bytes) -> bytes:
    """Pack a state for format 2. One that cannot be read is packed as it is, and stays damaged."""
    try:
        return pack_state(upgrade_state(text))
    except Exception:  # damage can take any shape
        return compress(text)


def upgrade_state(text: bytes | str) -> State:
    state: Json = msgspec.json.decode(text, type=Json)
    ships = state.get("ships", {})
    state["batteries"] = {
        key: ships.pop(key) for key in list(ships) if ships[key]["kind"] == "battery"
    }
    for key, battery in state["batteries"].items():  # it was stored with a ship's fields
        state["batteries"][key] = {
            k: v for k, v in battery.items() if k in Battery.__struct_fields__
        }
    for ship in ships.values():
        ship |= {"this_turn": _gather(ship, ShipTurn), "spent": _gather(ship, Spent)}
    units = state.get("units", {})
    _mend(units)
    for unit in units.values():
        unit["this_turn"] = _gather(unit, UnitTurn)
    for section in state.get("sections", {}).values():
        section["this_turn"] = _gather(section, SectionTurn)
    return msgspec.convert(state, State, str_keys=True)


def _gather(piece: Json, record: type[Record]) -> Json:
    """Take out of a piece the loose fields that now make up this record."""
    return {name: piece.pop(name) for name in record.__struct_fields__ if name in piece}


def _mend(units: Json) -> None:
    """Format 1 could leave a character with a crew that was gone, and give a crew a taken name."""
    taken = {fold(unit["name"]) for unit in units.values() if not unit.get("gun_crew")}
    for unit in units.values():
        if str(unit.get("joined")) not in units:
            unit.pop("joined", None)
        if unit.get("gun_crew"):
            unit["name"] = first_free([unit["name"]], taken)
            taken.add(fold(unit["name"]))
