"""The details that a player may give when adding or correcting a unit."""

from rules.board.terrain.sections import find_section, find_sections
from rules.core.limits import LIMITS, check_game_limit, check_number
from rules.core.orders import Play
from rules.core.permissions import own_side
from rules.core.pieces import Side
from rules.core.refusal import Refusal, raise_if_refused
from rules.core.state import State
from rules.core.units import ChallengeOrder, Position, Profile, Reaction, StrikeOrder, Unit
from rules.data.core import CORE, Machine
from rules.parsing.names import fold_name, new_name
from rules.record import Record, replace
from rules.units.crewmen import parse_crewman
from rules.units.finding import find_living, stated_save
from rules.units.handlers import with_typed_handlers
from rules.units.joining import joined_to, why_must_stay
from rules.units.own_rules import split_own_rules, with_own_rules
from rules.units.profiles import USUAL_PROFILE, parse_profile
from rules.units.traits_and_weapons import (
    WORDS_FOR_NONE,
    find_hand_weapon,
    find_weapon,
    in_trait_order,
    parse_base,
    parse_impact,
    parse_traits,
)
from rules.units.typed_lores import read_lore
from rules.weather.tables import current_weather, weather_name


class UnitSpec(Record):
    """The details that a player gave about a unit. A field that is None changes nothing."""

    models: int | None = None
    profile: str | None = None
    traits: str | None = None
    side: Side | None = None
    armour: int | None = None
    magic_armour: int | None = None
    ward: int | None = None
    weapon: str | None = None
    mount_toughness: int | None = None
    position: Position | None = None
    inside: str | None = None
    beside: str | None = None
    joined: str | None = None
    fleeing: bool | None = None
    size: int | None = None
    points: int | None = None
    wounds: int | None = None  # left on the model that falls next, or on a crew's machine
    width: int | None = None  # 0 for a unit that is not formed
    base: str | None = None
    melee: str | None = None
    reaction: Reaction | None = None
    pursue: bool | None = None
    notes: tuple[str, ...] | None = None
    champion: str | None = None  # his profile
    challenges: ChallengeOrder | None = None
    strikes: StrikeOrder | None = None
    impact: str | None = None  # a chariot's hits, like "S5" or "2D6 S4"
    crew_count: int | None = None
    steed_count: int | None = None
    crewman: str | None = None  # the profile of one who differs, and then any weapon: "with spear"
    mount_points: int | None = None
    guessed: bool | None = None  # whether `profile` is only a guess
    handlers: str | None = None  # like "3: 6 3 3 3 3 1 4 1 5 / armour 6+", or only how many
    lore: str | None = None  # like "lore of fire", or "lore of fire: Fire Ball / Fiery Blast"

    @property
    def gives_standing_orders(self) -> bool:
        return bool(self.reaction or self.challenges or self.strikes) or self.pursue is not None

    def applied_to(self, unit: Unit, state: State) -> Unit:
        """Return the unit with these details, or refuse if any of them is impossible."""
        unit = self._with_models(unit, state)
        unit = self._with_traits(unit, state)
        unit = self._with_equipment(unit, state)
        unit = self._with_wounds(unit)
        unit = self._with_place(unit, state)
        unit = with_own_rules(self._with_formation(unit), state.own_rules)
        unit = self._with_lore(self._with_chariot(unit), state)
        unit = with_typed_handlers(unit, self.handlers, has_begun=bool(state.turn))
        check_number("A model's Unit Strength", self.size, 1, CORE.highest_characteristic)
        check_number(
            "Its points", self.points, 0, LIMITS.points if unit.serves_ship else LIMITS.army_points
        )
        points = unit.points if self.points is None else self.points
        check_number("Its monster's points", self.mount_points, 0, points)
        mount_points = min(points, self.mount_points or unit.mount_points)
        unit = replace(unit, size=self.size or unit.size, points=points, mount_points=mount_points)
        if self.joined is not None:
            unit = _join(unit, self.joined, state)
        return unit if self.fleeing is None else replace(unit, fleeing=self.fleeing)

    def _with_lore(self, unit: Unit, state: State) -> Unit:
        """Set a wizard's lore. Between rivals, the spells that it names still need Allow."""
        if not self.lore:
            return unit
        listed = read_lore(self.lore)
        return replace(
            unit, wizardry=replace(listed, spells=() if state.has_rivals else listed.named)
        )

    def _with_chariot(self, unit: Unit) -> Unit:
        if not (self.impact or self.crew_count or self.steed_count or self.crewman):
            return unit
        if not unit.has_effect("impact hits"):
            raise Refusal("Only a chariot has `crew`, `steeds` or `impact`. Add that trait.")
        check_number("A chariot's crew", self.crew_count, 1, LIMITS.chariot_models)
        check_number("A chariot's steeds", self.steed_count, 1, LIMITS.chariot_models)
        if self.impact:
            dice, strength = parse_impact(self.impact)
            unit = replace(unit, impact_dice=dice, impact_strength=strength)
        crewman = parse_crewman(self.crewman) if self.crewman else unit.crewman
        if self.crewman and self.crew_count == 1:
            raise Refusal("A `crewman` is one of the `crew`, so give it at least `2 crew`.")
        crew = self.crew_count or max(unit.crew_count, 2 if crewman else 1)
        return replace(
            unit,
            crew_count=crew,
            crewman=crewman if crew > 1 else None,
            steed_count=self.steed_count or unit.steed_count,
        )

    def _with_formation(self, unit: Unit) -> Unit:
        check_number("The width in models (0 for none)", self.width, 0, LIMITS.models)
        return replace(
            unit,
            width=unit.width if self.width is None else self.width or None,
            base=unit.base if self.base is None else parse_base(self.base),
            reaction=self.reaction or unit.reaction,
            pursues=unit.pursues if self.pursue is None else self.pursue,
            notes=unit.notes if self.notes is None else self.notes,
            challenges=self.challenges or unit.challenges,
            strikes=self.strikes or unit.strikes,
        )

    def _with_models(self, unit: Unit, state: State) -> Unit:
        check_number("The number of models", self.models, 0, LIMITS.models)
        check_number("A mount's Toughness", self.mount_toughness, 0, CORE.highest_characteristic)
        if self.models is not None:
            # Before the battle, a new number is the size of the unit and not its losses.
            mustered = unit.full_strength if state.turn else 0
            unit = replace(
                unit, models=self.models, wounded=0, starting_models=mustered, fled=False
            )
        if self.profile:
            profile, mount = parse_profile(self.profile)
            unit = replace(unit, profile=profile, wounded=0, guessed=bool(self.guessed))
            if mount:
                unit = replace(
                    unit,
                    profile=_with_move_of(mount, profile),
                    mount=mount,
                    mount_toughness=mount.toughness or None,
                    mount_wounded=0,
                )
        if self.mount_toughness is not None:
            mount = unit.mount if self.mount_toughness else None
            unit = replace(unit, mount_toughness=self.mount_toughness or None, mount=mount)
        return replace(unit, side=self.side or unit.side)

    def _with_wounds(self, unit: Unit) -> Unit:
        """Set the wounds left. For a crew with one Wound each, those are their machine's."""
        if self.wounds is None:
            return unit
        if unit.artillery and not unit.serves_ship and unit.profile.wounds == 1:
            check_number("The machine's wounds left", self.wounds, 0, CORE.gunnery.wounds)
            wounded = CORE.gunnery.wounds - self.wounds
            return replace(
                unit, machine_wounded=wounded, machine_lost=None if self.wounds else "destroyed"
            )
        check_number("A model's wounds left", self.wounds, 1, unit.wounds_each)
        return replace(unit, wounded=unit.wounds_each - self.wounds)

    def _with_traits(self, unit: Unit, state: State) -> Unit:
        """Set the traits and the champion. Only giving the same traits again restores lost ones."""
        if self.traits is not None:
            own, others = split_own_rules(self.traits, state.own_rules)
            traits = parse_traits(others)
            given = {*traits, *own}
            lost = () if given == set(unit.rule_names) else unit.lost_rules
            unit = replace(
                unit,
                traits=traits,
                own_rules=tuple((name, state.own_rules[name]) for name in own),
                lost_rules=tuple(rule for rule in lost if rule in given),
            )
        if self.champion:
            champion, _ = parse_profile(self.champion)
            champion = _with_move_of(unit.mount, champion) if unit.mount else champion
            traits = in_trait_order({*unit.traits, "champion"})
            return replace(unit, traits=traits, champion=champion, champion_wounded=0)
        return (
            unit if "champion" in unit.traits else replace(unit, champion=None, champion_wounded=0)
        )

    def _with_equipment(self, unit: Unit, state: State) -> Unit:
        if self.melee is not None:
            unit = replace(unit, melee=find_hand_weapon(self.melee))
        if self.weapon is not None:
            unarmed = fold_name(self.weapon) in WORDS_FOR_NONE
            weapon = None if unarmed else find_weapon(state, self.weapon)
            artillery = isinstance(state.weapons.get(weapon or ""), Machine)
            unit = replace(
                unit, weapon=weapon, artillery=artillery, machine_wounded=0, machine_lost=None
            )
        return replace(
            unit,
            armour=stated_save("armour", self.armour, unit.armour),
            magic_armour=stated_save("magic armour", self.magic_armour, unit.magic_armour),
            ward=stated_save("ward", self.ward, unit.ward),
        )

    def _with_place(self, unit: Unit, state: State) -> Unit:
        # Flying high is a trait only of unlisted troops. A listed unit has a position instead.
        position = "flying-high" if "flying-high" in unit.traits else self.position
        if position == "flying-high" and current_weather(state).no_flying:
            raise Refusal(f"Nothing may fly high in {weather_name(state)}. Use another position.")
        traits = tuple(trait for trait in unit.traits if trait != "flying-high")
        unit = replace(unit, position=position or unit.position, traits=traits)
        if self.inside is not None:
            nowhere = fold_name(self.inside) in WORDS_FOR_NONE
            unit = replace(unit, inside=None if nowhere else find_section(state, self.inside).id)
        if self.beside is not None:
            sections = (
                []
                if fold_name(self.beside) in WORDS_FOR_NONE
                else find_sections(state, self.beside)
            )
            unit = replace(unit, beside=tuple(section.id for section in sections))
        return unit


def _with_move_of(mount: Profile, rider: Profile) -> Profile:
    """Return a rider's profile with his mount's Movement, if the mount has one."""
    mover = mount if mount.move else rider
    random = [roll for roll in rider.random if roll[0] != "move"]
    random += [roll for roll in mover.random if roll[0] == "move"]
    return replace(rider, move=mover.move, random=tuple(random))


def _join(unit: Unit, typed: str, state: State) -> Unit:
    if fold_name(typed) in WORDS_FOR_NONE:
        raise_if_refused(why_must_stay(state, unit))
        return replace(unit, joined=None)
    return joined_to(unit, find_living(state, typed), state)


def make_blank_unit(play: Play, name: str, spec: UnitSpec) -> Unit:
    """Return a new unit of one ordinary model, for `spec` to be applied to."""
    units = play.state.units.values()
    check_game_limit("units", sum(not unit.is_gun_crew for unit in units) + 1, LIMITS.units)
    check_number("The number of models", spec.models, 1, LIMITS.models)
    name = new_name(name, (unit.name for unit in units))
    return Unit(play.new_id(), name, own_side(play, spec.side, "Red"), 1, USUAL_PROFILE)


def apply_spec(spec: UnitSpec, old: Unit, play: Play) -> Unit:
    """Apply a spec to a unit. A squad's price follows its size only while it is bought."""
    new = spec.applied_to(old, play.state)
    buying = not play.state.turn or old.id not in play.state.units
    if buying and old.models and spec.points is None:
        return replace(new, points=round(old.points * new.models / old.models))
    return new
