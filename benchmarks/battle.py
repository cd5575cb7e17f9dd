"""Builds a land battle to draw: fifteen units a side, in round three, with a wood alight."""

import shapely

from benchmarks.tables import after
from rules import Order, State
from rules.board.terrain.adding import AddTerrain
from rules.board.unit_positions import blast_template, flame_template
from rules.core.pieces import Side, Trace
from rules.core.scenario import SCENARIOS
from rules.core.units import Contact
from rules.land.listing_units import AddUnit
from rules.record import replace
from rules.table.new_game import NewGame
from rules.units.unit_spec import UnitSpec

# Kind, name, length, place and heading.
TERRAIN = (
    ("hill", "Beacon Hill", 12, "13,6.5", "85"),
    ("hill", "Crow Hill", 11, "55,42", "100"),
    ("woods", "Oak Wood", 12, "9,30", "20"),
    ("woods", "Copse", 6, "67,8", "80"),
    ("woods", "Spinney", 6, "68,43", "95"),
    ("hedge", "Hedge", 12, "19.4,36.4", "100"),
    ("house", "Mill", 4, "28,36.4", "10"),
    ("fence", "Fence", 6, "33.4,38", "80"),
    ("wall", "Wall", 8, "46,11.5", "95"),
    ("water", "Mere", 8, "66,26", "15"),
    ("reeds", "Reeds", 4, "69,32", "120"),
    ("ruins", "Abbey", 5, "6,43", "10"),
    ("rocks", "Rocks", 3, "4,15", "30"),
)
MONSTER = "6 4 0 5 5 5 3 4 8"
# Name, place, heading and the rest.
ARMIES: dict[Side, tuple[tuple[str, str, str, UnitSpec], ...]] = {
    "Red": (
        ("Spearmen", "35,20.4", "0", UnitSpec(models=28, width=7)),
        ("Halberdiers", "44,18", "350", UnitSpec(models=24, width=6)),
        ("Swordsmen", "26,16", "10", UnitSpec(models=18, width=5, base="25")),
        ("Archers", "17,14", "15", UnitSpec(models=14, width=7, weapon="longbow")),
        ("Crossbowmen", "46,9.6", "5", UnitSpec(models=16, width=8, weapon="crossbow")),
        ("Lancers", "56,22", "330", UnitSpec(models=10, traits="cavalry")),
        ("Outriders", "61,14", "340", UnitSpec(models=5, traits="cavalry")),
        ("Scouts", "8,20", "20", UnitSpec(models=8, width=4, traits="skirmisher", weapon="bow")),
        ("Cannon", "10.5,6.5", "30", UnitSpec(models=3, weapon="cannon")),
        ("Stone Thrower", "15.5,6.5", "20", UnitSpec(models=3, weapon="stone thrower")),
        ("Flame Cannon", "17,22.5", "330", UnitSpec(models=3, weapon="flame cannon")),
        ("Griffon", "63,36", "290", UnitSpec(profile=MONSTER, traits="monster, flyer")),
        ("Militia", "34,6", "170", UnitSpec(models=11, width=5)),
        ("Wizard", "26,8", "0", UnitSpec(profile="4 3 3 3 3 2 3 1 7", traits="character")),
        ("Captain", "", "", UnitSpec(traits="character", joined="Spearmen")),
    ),
    "Blue": (
        ("Reavers", "35.4,24", "180", UnitSpec(models=22, width=6, base="25x25")),
        ("Axemen", "44,29", "190", UnitSpec(models=25, width=5, base="25")),
        ("Brutes", "26,26", "170", UnitSpec(models=6, width=3, size=3)),
        ("Slingers", "20,30.5", "175", UnitSpec(models=10, traits="skirmisher", weapon="sling")),
        ("Bowmen", "40,39", "180", UnitSpec(models=16, width=8, weapon="bow")),
        ("Wolf Riders", "53,31", "160", UnitSpec(models=6, width=6, traits="cavalry")),
        ("Chariot", "60,29", "200", UnitSpec(traits="chariot")),
        ("Giant", "34,32", "185", UnitSpec(profile=MONSTER, traits="monster", base="65")),
        (
            "Harpies",
            "55,5",
            "290",
            UnitSpec(models=3, traits="flyer", base="40", position="flying-high"),
        ),
        ("Bolt Thrower", "52.5,42.4", "200", UnitSpec(models=3, weapon="bolt thrower")),
        ("Rock Lobber", "57.5,41.6", "205", UnitSpec(models=3, weapon="stone thrower")),
        ("Thralls", "18,43", "10", UnitSpec(models=13, width=5)),
        ("Hearthguard", "30,43.5", "180", UnitSpec(models=15, width=5, base="25")),
        ("Seer", "46.5,37", "180", UnitSpec(profile="4 3 3 3 3 2 3 1 7", traits="character")),
        ("Chieftain", "", "", UnitSpec(traits="character", joined="Axemen")),
    ),
}
TRACES = (
    Trace("track", "Red", 4, ((34.5, 13), (35, 16), (35, 22))),
    Trace("track", "Red", 4, ((57, 11), (58, 17), (55, 23.7))),
    Trace("track", "Red", 4, ((70, 17), (68, 30), (63, 36))),
    Trace("track", "Blue", 4, ((45.5, 35), (43.6, 26.5))),
    Trace("flight", "Red", 4, ((32.5, 14), (34, 6))),
    Trace("flight", "Blue", 4, ((14.5, 34), (18, 43))),
    Trace("hit", "Red", 4, ((17.2, 14.8), (25, 24.6))),
    Trace("miss", "Red", 4, ((46, 10.4), (51.5, 28))),
    Trace("hit", "Blue", 4, ((52, 41.5), (45.5, 19.6))),
    Trace(
        "template", "Red", 4, tuple(shapely.get_coordinates(blast_template((42, 30.5), 3)).tolist())
    ),
    Trace(
        "flame", "Red", 4, tuple(shapely.get_coordinates(flame_template((16.2, 24), 325)).tolist())
    ),
)


def pitched_battle() -> State:
    orders: list[Order] = [NewGame(SCENARIOS["land"], map=True)]
    orders += (
        AddTerrain(kind, name, length=length, at=at, heading=heading)
        for kind, name, length, at, heading in TERRAIN
    )
    state = after(State(), *orders)
    for side, army in ARMIES.items():
        for name, at, heading, spec in army:
            # Each is formed up alone, since some are closer to the enemy than a player may deploy.
            own = replace(state, units={k: u for k, u in state.units.items() if u.side == side})
            own = after(
                own, AddUnit(name, replace(spec, side=side), at=at or None, heading=heading or None)
            )
            state = replace(own, units=state.units | own.units)
    units = {unit.name: unit for unit in state.units.values()}
    for one, other in ("Spearmen", "Reavers"), ("Reavers", "Spearmen"):
        units[one] = replace(units[one], contacts=(Contact(units[other].id),))
    for name in "Militia", "Thralls":
        units[name] = replace(units[name], fleeing=True, starting_models=20)
    sections = {section.label: section for section in state.sections.values()}
    sections["Oak Wood 1"] = replace(sections["Oak Wood 1"], fire="burnt")
    for label in "Oak Wood 2", "Hedge 1":
        sections[label] = replace(sections[label], fire="burning")
    return replace(
        state,
        turn=5,
        theme="farmland",
        units={unit.id: unit for unit in units.values()},
        sections={section.id: section for section in sections.values()},
        traces=TRACES,
    )
