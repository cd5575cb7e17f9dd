"""Reads and writes the one of a chariot's crew who differs from the others."""

import re

from rules.core.units import Crewman
from rules.units.profiles import parse_profile, write_profile
from rules.units.traits_and_weapons import find_hand_weapon


def parse_crewman(typed: str) -> Crewman:
    """Read a profile and any weapon after it, like "7 4 0 3 4 4 3 1 7 with spear"."""
    profile, *weapon = re.split(r" with (?:an? )?", typed, maxsplit=1, flags=re.I)
    return Crewman(parse_profile(profile)[0], find_hand_weapon(weapon[0]) if weapon else None)


def write_crewman(crewman: Crewman) -> str:
    """Write a crewman as `parse_crewman` reads him."""
    return write_profile(crewman.profile) + (f" with {crewman.melee}" if crewman.melee else "")
