"""Text options, each with its completion."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Literal

from bot.features.game.help import help_titles
from bot.features.weather.conditions import in_brief
from bot.store.scenarios import OFFERED
from bot.ui.commands import Names
from rules import Refusal, State
from rules.armies.presets import ARMIES
from rules.board.positions import COMPASS
from rules.board.unit_positions import tags
from rules.combat.war_machines import Aim
from rules.core.players import COMPUTER
from rules.data.battlefields import THEMES
from rules.data.core import CORE
from rules.data.fire import FIRE
from rules.data.warship import WARSHIP
from rules.data.weather import WEATHER
from rules.sea.fleets.corrections import STATES
from rules.sea.fleets.presets import PRESETS
from rules.sea.gunnery.aiming import mark_name
from rules.table.switches import RULE_SETS, SWITCHES, setting, values_of
from rules.units.traits_and_weapons import write_base

Offers = Iterator[tuple[str, str]]


def fixed(values: Iterable[str], listed: bool = False) -> Names:
    offers = [(value, "") for value in values]
    return Names(lambda _: offers, listed)


def check_one_list(text: str | None, file: bytes | None) -> None:
    if text and file is not None:
        raise Refusal("Give the list as `text` or as a `file`, not both.")


def _seasons(state: State) -> Offers:
    return ((name, ", ".join(season.spellings)) for name, season in WEATHER.seasons.items())


def _conditions(state: State) -> Offers:
    return ((name, in_brief(name, state.has_covered_guns)) for name in WEATHER.conditions)


def _sections(state: State) -> Offers:
    return ((s.label, f"{s.kind}, {s.category}, {s.fire}") for s in state.sections.values())


def _fires(state: State) -> Offers:
    return ((s.label, "") for s in state.sections.values() if s.fire == "burning")


def _kinds(state: State) -> Offers:
    return ((name, kind.category) for name, kind in FIRE.kinds.items())


def _burnable(state: State) -> Offers:
    yield from _sections(state)
    present = {section.kind for section in state.sections.values()}
    yield from ((name, f"new, {about}") for name, about in _kinds(state) if name not in present)


def _hulls(state: State) -> Offers:
    for name, hull in WARSHIP.hulls.items():
        yield (
            name,
            f"T{hull.toughness}, {hull.wounds} wounds, {hull.guns} guns, {hull.points} points",
        )


def _ships(state: State) -> Offers:
    for ship in sorted(state.platforms.values(), key=lambda ship: bool(ship.fate)):
        yield ship.label, " ".join((ship.rating, f"{ship.wounds}/{ship.hull.wounds}", *ship.states))


def _marks(state: State) -> Offers:
    yield from _ships(state)
    for section, (_, about) in zip(state.sections.values(), _sections(state), strict=True):
        yield mark_name(state, section), about


def _batteries(state: State) -> Offers:
    return ((s.label, s.guns[0].machine) for s in state.batteries.values() if not s.fate)


def _machines(state: State) -> Offers:
    """At their prices ashore: the club's are for a ship's guns, which are typed as a list."""
    for name, gun in state.machines.items():
        yield name, f"S{gun.strength}, {gun.wounds} wounds, {gun.points} points"


def _pieces(state: State) -> Offers:
    long = dict.fromkeys(section.piece for section in state.sections.values() if section.number)
    yield from ((piece, "every section") for piece in long)
    yield from _sections(state)


def _units(state: State) -> Offers:
    known = tags(state) if state.has_land_map else {}
    for unit in sorted(state.units.values(), key=lambda unit: (not unit.models, unit.is_gun_crew)):
        yield unit.name, f"{known.get(unit.id, unit.side)}, {unit.models}"


def _missiles(state: State) -> Offers:
    missiles = CORE.missiles | state.own_missiles | state.land_machines
    return ((name, f"{weapon.range:g}″") for name, weapon in missiles.items())


def _switches(state: State) -> Offers:
    return ((name, f"now {setting(state.options, name)}") for name in SWITCHES)


Section = Annotated[str, Names(_sections)]
Sections = Annotated[str, Names(_sections, listed=True)]
Piece = Annotated[str, Names(_pieces)]
Kind = Annotated[str, Names(_kinds)]
Theme = Annotated[str, fixed(THEMES)]
Unit = Annotated[str, Names(_units)]
UnitOrTerrain = Annotated[str, Names(lambda state: (*_units(state), *_sections(state)))]
Amount = Annotated[str, fixed(("1", "D3", "D6", "2D6"))]
PresetFleet = Annotated[str, Names(lambda _: ((k, v.about) for k, v in PRESETS.fleets.items()))]
PresetArmy = Annotated[str, fixed(ARMIES)]
Traits = Annotated[str, fixed(CORE.traits, listed=True)]
HandWeapon = Annotated[str, fixed((*CORE.melee.weapons, "hand weapon"))]
Base = Annotated[str, fixed(map(write_base, CORE.formation.bases.values()))]
Weapon = Annotated[str, Names(lambda state: (*_missiles(state), *_machines(state)))]
Switch = Annotated[str, Names(_switches)]
SwitchValue = Annotated[str, fixed(dict.fromkeys(v for name in SWITCHES for v in values_of(name)))]
Rules = Annotated[str, Names(lambda _: RULE_SETS.items(), shelf="rules")]
SavedFleet = Annotated[str, Names(lambda _: (), shelf="fleet")]
SavedArmy = Annotated[str, Names(lambda _: (), shelf="army")]
SavedRules = Annotated[str, Names(lambda _: (), shelf="rules")]
Scenario = Annotated[str, Names(lambda _: ((k, v.title) for k, v in OFFERED.items()))]
_ROLLS = (
    *("d6", "2d6", "d3", "d66", "10d6 4+", "10d6 4+ reroll 1s", "10d6 3+ 4+ save 5+", "2d6 ld 8"),
    *("3d6 drop lowest", "3x 2d6", "artillery", "scatter", "artillery scatter"),
)
Dice = Annotated[str, fixed(_ROLLS)]
Season = Annotated[str, Names(_seasons)]
Condition = Annotated[str, Names(_conditions)]
Burnable = Annotated[str, Names(_burnable, listed=True)]
Burning = Annotated[str, Names(_fires)]
Hull = Annotated[str, Names(_hulls)]
Ship = Annotated[str, Names(_ships)]
ShipState = Annotated[str, fixed(STATES)]
Heading = Annotated[str, fixed(COMPASS)]
Player = Annotated[
    str, Names(lambda state: ((s.player.name, s.side) for s in state.seats if s.player != COMPUTER))
]
Mark = Annotated[str, Names(_marks)]
Battery = Annotated[str, Names(_batteries)]
Machine = Annotated[str, Names(_machines)]
Units = Annotated[str, Names(_units, listed=True)]
ShipTraits = Annotated[str, fixed(["no-sails", "ironclad"])]
Topic = Annotated[str, Names(lambda _: ((topic, "") for topic in help_titles()))]
Part = Literal["hull", "mast", "funnel"]


def aim_at(part: Part) -> Aim:
    return "hull" if part == "hull" else "mast"
