"""Refusals for units that their player cannot command: absent pursuers and riderless monsters."""

from rules.core.refusal import Refusal
from rules.core.units import Riderless, Unit

# What a monster does for the rest of the battle after failing its test, worded to follow its name.
MONSTER_BEHAVIOUR: dict[Riderless | None, str] = {
    "leaves": "makes for the nearest table edge",
    "attacks": "attacks the nearest unit in sight, friend or foe",
    "stays": "stays where its rider fell",
}


def why_off_table(unit: Unit) -> Refusal | None:
    """Return the refusal for a unit that has pursued off the table, or None."""
    if not unit.returns_at:
        return None
    return Refusal(
        f"{unit.name} pursued off the table, and will come back as {unit.side}'s next turn starts."
    )


def why_uncontrolled(unit: Unit) -> Refusal | None:
    """Return why a riderless monster cannot be told to move or charge, or None.

    Off the map, its player must give the charges of one that attacks.
    """
    if unit.riderless not in MONSTER_BEHAVIOUR or (unit.riderless == "attacks" and not unit.pose):
        return None
    behaviour = MONSTER_BEHAVIOUR[unit.riderless]
    return Refusal(f"{unit.name} has lost its rider and takes no orders: it {behaviour}.")
