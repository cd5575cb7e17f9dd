"""A unit's details in words, and the event that announces a new unit with them."""

from collections.abc import Set

from rules.board.positions import write_pose
from rules.core.orders import Event
from rules.core.state import State
from rules.core.units import Unit
from rules.data.special_rules import Effect
from rules.record import replace
from rules.units.crewmen import write_crewman
from rules.units.handlers import write_handlers
from rules.units.prices import unit_points
from rules.units.profiles import write_profile
from rules.units.traits_and_weapons import (
    write_base,
    write_impact,
)

# The headings, in a piece's description, of what may be secret.
STANDING_ORDER_DETAILS = frozenset({"if charged", "pursuit", "challenges", "strikes"})
PLACE_DETAILS = frozenset({"at", "place", "width", "with", "position", "inside", "beside"})


def _everyday_ward(unit: Unit) -> int | None:
    """Return the best ward save that a unit has against any attack, its rules' included."""
    effects = (effect for _, effect in unit.rules.effects)
    always = (effect.amount for effect in effects if effect == Effect("ward", effect.amount))
    return min(filter(None, (unit.ward, *always)), default=None)


def describe_unit(unit: Unit, state: State) -> dict[str, str]:
    """Return a unit's details in words, by heading, with "none" for what it lacks."""
    sections = state.sections
    found = {
        "name": unit.name,
        "side": unit.side,
        "models": str(unit.models),
        "profile": write_profile(unit.profile),
        "handlers": unit.handlers_left,
        "each handler": unit.handlers and write_handlers(unit.handlers),
        "wounded": unit.wounded and unit.wounds_left,
        "traits": ", ".join(unit.rule_names),
        "lore": unit.wizardry.lore,
        "spells": ", ".join(unit.wizardry.spells),
        "has lost": ", ".join(unit.lost_rules),
        "champion": unit.champion and write_profile(unit.champion),
        "armour": unit.armour and f"{unit.armour}+",
        "magic armour": unit.magic_armour and f"{unit.magic_armour}+",
        "ward": (ward := _everyday_ward(unit)) and f"{ward}+",
        "weapon": unit.weapon,
        "its machine": unit.machine_lost
        or (unit.machine_wounded and f"at {unit.machine_wounds_left} wounds"),
        "melee": unit.melee,
        "mount": unit.mount and write_profile(unit.mount),
        "mount's Toughness": unit.mount_toughness,
        "impact": write_impact(unit),
        "crew": unit.crew_count > 1 and unit.crew_count,
        "crewman": unit.crewman and write_crewman(unit.crewman),
        "steeds": unit.steed_count > 1 and unit.steed_count,
        "width": unit.width,
        "base": unit.base and f"{write_base(unit.base)} mm",
        "if charged": unit.reaction,
        "pursuit": not unit.pursues and "held back",
        "challenges": unit.challenges != "accept" and unit.challenges,
        "strikes": unit.strikes != "troops" and unit.strikes,
        "out of range of": " and ".join(unit.out_of_range),
        "captured standards": len(unit.captured_standards),
        "stupidity test": unit.is_stupid and "failed",
        "at": unit.pose and write_pose(unit.pose),
        "position": unit.position,
        "inside": unit.inside and sections[unit.inside].label,
        "beside": ", ".join(sections[section].label for section in unit.beside),
        "with": unit.joined and state.units[unit.joined].name,
        "aboard": unit.aboard and state.platforms[unit.aboard].label,
        "Unit Strength": unit.size > 1 and f"{unit.size} each",
        "points": unit_points(state, unit),
        "morale": "fleeing" if unit.fleeing else "steady",
    }
    return {what: str(value or "none") for what, value in found.items()}


class UnitAdded(Event):
    secrecy = "lists"

    description: dict[str, str]

    def split(self, secret_details: Set[str]) -> tuple[Event | None, Event | None]:
        blank = dict.fromkeys(self.description.keys() & secret_details, "none")
        blank |= {"position": "ground"} if "position" in blank else {}
        public = replace(self, description=self.description | blank)
        return public, None if public == self else self

    @property
    def topics(self) -> tuple[str, ...]:
        return ("units",) if self.description["aboard"] == "none" else ("crews", "units")
