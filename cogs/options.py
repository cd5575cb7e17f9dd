"""Defines the types of the commands' text options, and what each suggests as a player types."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Literal

from bot.features.game.help import help_titles
from bot.features.game.scenario_files import OFFERED
from bot.features.weather.conditions import effects_in_brief
from bot.ui.commands import Names
from rules import Refusal, State
from rules.armies.presets import ARMIES
from rules.board.positions import COMPASS
from rules.board.unit_positions import land_unit_tags
from rules.combat.war_machines import Aim
from rules.core.players import COMPUTER
from rules.data.core import CORE
from rules.data.fire import FIRE
from rules.data.magic import MAGIC, SPELLS
from rules.data.random_terrain import THEMES
from rules.data.sea import WARSHIP
from rules.data.special_rules import HAND_WEAPONS, TRAITS
from rules.magic.wizards import spells_of
from rules.sea.fleets.corrections import STATES
from rules.sea.fleets.presets import PRESETS
from rules.sea.gunnery.aiming import terrain_target_name
from rules.table.switches import RULE_SETS, SWITCHES, allowed_switch_values, switch_value
from rules.units.traits_and_weapons import write_base
from rules.weather.tables import charts_of

# Each suggestion is a value, and a few words that are shown beside it.
Suggestions = Iterator[tuple[str, str]]


def _one_of(values: Iterable[str], listed: bool = False) -> Names:
    """Return a completion that always suggests these values. `listed` allows several at once."""
    suggestions = [(value, "") for value in values]
    return Names(lambda _: suggestions, listed)


def _seasons(state: State) -> Suggestions:
    seasons = charts_of(state).seasons
    return ((name, ", ".join(season.spellings)) for name, season in seasons.items())


def _conditions(state: State) -> Suggestions:
    own, covered = state.own_weather.conditions, state.has_covered_guns
    names = charts_of(state).conditions
    return ((name, effects_in_brief(name, own.get(name), covered)) for name in names)


def _sections(state: State) -> Suggestions:
    return (
        (section.label, f"{section.kind}, {section.category}, {section.fire}")
        for section in state.sections.values()
    )


def _burning_sections(state: State) -> Suggestions:
    return ((section.label, "") for section in state.sections.values() if section.fire == "burning")


def _known_spells(state: State) -> Suggestions:
    return iter(
        {name: unit.name for unit in state.units.values() for name in spells_of(unit)}.items()
    )


def _own_rules(state: State) -> Suggestions:
    return ((name, rule.about) for name, rule in state.own_rules.items())


def _rules_left(state: State) -> Suggestions:
    bearers = {note: unit.name for unit in state.units.values() for note in unit.notes}
    return iter(bearers.items())


def _traits(state: State) -> Suggestions:
    return ((name, "") for name in dict.fromkeys((*state.own_rules, "full command", *TRAITS)))


def _attack_rules(state: State) -> Suggestions:
    return ((name, "") for name, rule in (state.own_rules | TRAITS).items() if rule.attack)


def _terrain_kinds(state: State) -> Suggestions:
    return ((name, kind.category) for name, kind in FIRE.kinds.items())


def _burnable(state: State) -> Suggestions:
    """Suggest the terrain on the table, and then the other kinds that could be added."""
    yield from _sections(state)
    present = {section.kind for section in state.sections.values()}
    yield from (
        (name, f"new, {about}") for name, about in _terrain_kinds(state) if name not in present
    )


def _hulls(state: State) -> Suggestions:
    for name, hull in WARSHIP.hulls.items():
        yield (
            name,
            f"T{hull.toughness}, {hull.wounds} wounds, {hull.guns} guns, {hull.points} points",
        )


def _ships(state: State) -> Suggestions:
    for ship in sorted(state.platforms.values(), key=lambda ship: bool(ship.fate)):
        yield ship.label, " ".join((ship.rating, f"{ship.wounds}/{ship.hull.wounds}", *ship.states))


def _targets(state: State) -> Suggestions:
    """Suggest what a ship or a battery can fire at: ships, batteries and terrain."""
    yield from _ships(state)
    for section, (_, about) in zip(state.sections.values(), _sections(state), strict=True):
        yield terrain_target_name(state, section), about


def _batteries(state: State) -> Suggestions:
    return (
        (battery.label, battery.guns[0].machine)
        for battery in state.batteries.values()
        if not battery.fate
    )


def _machines(state: State) -> Suggestions:
    """Suggest the war machines at their usual prices.

    The club's prices apply only to a ship's guns, which are typed as a list and not completed.
    """
    for name, gun in state.machines.items():
        yield name, f"S{gun.strength}, {gun.wounds} wounds, {gun.points} points"


def _pieces_and_sections(state: State) -> Suggestions:
    long_pieces = dict.fromkeys(
        section.piece for section in state.sections.values() if section.number
    )
    yield from ((piece, "every section") for piece in long_pieces)
    yield from _sections(state)


def _units(state: State) -> Suggestions:
    map_tags = land_unit_tags(state) if state.has_land_map else {}
    for unit in sorted(state.units.values(), key=lambda unit: (not unit.models, unit.is_gun_crew)):
        yield unit.name, f"{map_tags.get(unit.id, unit.side)}, {unit.models}"


def _missiles(state: State) -> Suggestions:
    missiles = CORE.missiles | state.own_missiles | state.land_machines
    return ((name, f"{weapon.range:g}″") for name, weapon in missiles.items())


def _switches(state: State) -> Suggestions:
    return ((name, f"now {switch_value(state.options, name)}") for name in SWITCHES)


def _preset_fleets(state: State) -> Suggestions:
    return ((name, fleet.about) for name, fleet in PRESETS.fleets.items())


def _scenarios(state: State) -> Suggestions:
    return ((name, scenario.title) for name, scenario in OFFERED.items())


def _players(state: State) -> Suggestions:
    return ((seat.player.name, seat.side) for seat in state.seats if seat.player != COMPUTER)


# The game
Scenario = Annotated[str, Names(_scenarios)]
Rules = Annotated[str, Names(lambda _: RULE_SETS.items(), shelf="rules")]
SavedRules = Annotated[str, Names(lambda _: (), shelf="rules")]
Switch = Annotated[str, Names(_switches)]
_SWITCH_VALUES = dict.fromkeys(value for name in SWITCHES for value in allowed_switch_values(name))
SwitchValue = Annotated[str, _one_of(_SWITCH_VALUES)]
Player = Annotated[str, Names(_players)]
Topic = Annotated[str, Names(lambda _: ((topic, "") for topic in help_titles()))]
_EXAMPLE_ROLLS = (
    *("d6", "2d6", "d3", "d66", "10d6 4+", "10d6 4+ reroll 1s", "10d6 3+ 4+ save 5+", "2d6 ld 8"),
    *("3d6 drop lowest", "3x 2d6", "artillery", "scatter", "artillery scatter"),
)
Dice = Annotated[str, _one_of(_EXAMPLE_ROLLS)]

# Weather
Season = Annotated[str, Names(_seasons)]
Condition = Annotated[str, Names(_conditions)]

# Terrain and fire
Section = Annotated[str, Names(_sections)]
Sections = Annotated[str, Names(_sections, listed=True)]
Piece = Annotated[str, Names(_pieces_and_sections)]
Kind = Annotated[str, Names(_terrain_kinds)]
Theme = Annotated[str, _one_of(THEMES)]
Burnable = Annotated[str, Names(_burnable, listed=True)]
Burning = Annotated[str, Names(_burning_sections)]
Heading = Annotated[str, _one_of(COMPASS)]

# Units
Unit = Annotated[str, Names(_units)]
Units = Annotated[str, Names(_units, listed=True)]
UnitOrTerrain = Annotated[str, Names(lambda state: (*_units(state), *_sections(state)))]
AttackRule = Annotated[str, Names(_attack_rules)]
Traits = Annotated[str, Names(_traits, listed=True)]
Lore = Annotated[str, _one_of(MAGIC.lores)]
Spell = Annotated[str, Names(_known_spells)]
Spells = Annotated[str, _one_of(SPELLS, listed=True)]
OwnRule = Annotated[str, Names(_own_rules)]
DefinableRule = Annotated[str, Names(lambda state: (*_rules_left(state), *_own_rules(state)))]
Weapon = Annotated[str, Names(lambda state: (*_missiles(state), *_machines(state)))]
HandWeapon = Annotated[str, _one_of((*HAND_WEAPONS, "hand weapon"))]
Base = Annotated[str, _one_of(map(write_base, CORE.formation.bases.values()))]
Amount = Annotated[str, _one_of(("1", "D3", "D6", "2D6"))]
PresetArmy = Annotated[str, _one_of(ARMIES)]
SavedArmy = Annotated[str, Names(lambda _: (), shelf="army")]

# Ships
Ship = Annotated[str, Names(_ships)]
Hull = Annotated[str, Names(_hulls)]
ShipState = Annotated[str, _one_of(STATES)]
ShipTraits = Annotated[str, _one_of(["no-sails", "ironclad"])]
Battery = Annotated[str, Names(_batteries)]
Machine = Annotated[str, Names(_machines)]
Target = Annotated[str, Names(_targets)]
PresetFleet = Annotated[str, Names(_preset_fleets)]
SavedFleet = Annotated[str, Names(lambda _: (), shelf="fleet")]
Part = Literal["hull", "mast", "funnel"]


def aim_at(part: Part) -> Aim:
    """Return the rules' aim for the part that a player chose. A funnel counts as a mast."""
    return "hull" if part == "hull" else "mast"


def check_one_list(text: str | None, file: bytes | None) -> None:
    """Refuse an import that gives its list both as text and as a file."""
    if text and file is not None:
        raise Refusal("Give the list as `text` or as a `file`, not both.")
