"""Units of troops: their profiles, their equipment and the size of their formations."""

import math
from functools import cached_property
from typing import Literal, get_args

import msgspec

from rules.core.magic import Enchantment, Wizardry
from rules.core.pieces import Extent, History, Pose, Side, UnitTurn
from rules.data.core import CORE, Base, Characteristic
from rules.data.special_rules import EffectKind, OwnRules, RuleSet, rule_set
from rules.record import Record

Position = Literal["ground", "high-ground", "flying-high"]
# Troops are ashore, and squads and gun crews serve a ship. Unlisted troops are in no game's state:
# a player has only described them by their numbers.
UnitKind = Literal["troops", "squad", "gun crew", "unlisted"]
Face = Literal["front", "flank", "rear"]
Reaction = Literal["hold", "shoot", "flee"]
ChallengeOrder = Literal["issue", "accept", "refuse"]
# Under "monsters", a unit strikes a ridden monster and not its rider.
StrikeOrder = Literal["troops", "characters", "monsters"]
# A monster that has lost its rider awaits its test, has passed it, or is out of control.
Riderless = Literal["untested", "obeys", "leaves", "attacks", "stays"]
CHARACTERISTICS: tuple[Characteristic, ...] = get_args(Characteristic)


class Profile(Record, array_like=True):
    """A model's nine characteristics, from Movement to Leadership."""

    move: int
    weapon_skill: int
    ballistic_skill: int
    strength: int
    toughness: int
    wounds: int
    initiative: int
    attacks: int
    leadership: int
    # The dice for each random characteristic. Its field above holds their average, for estimates.
    random: tuple[tuple[Characteristic, str], ...] = ()

    @classmethod
    def of(cls, numbers: str) -> "Profile":
        """Return the profile that is written as nine numbers, like "4 3 3 3 3 1 3 1 7"."""
        return msgspec.convert(numbers.split(), cls, strict=False)

    def dice_for(self, name: Characteristic) -> str | None:
        """Return the dice for a random characteristic, or None if it is fixed."""
        return dict(self.random).get(name)


class Crewman(Record):
    """The one of a chariot's crew whose profile or weapon differs from the others'."""

    profile: Profile
    melee: str | None = None


class Handlers(Record):
    """The models that drive a pack of beasts, and stand behind them."""

    count: int  # that the pack began with
    profile: Profile
    armour: int | None = None
    traits: tuple[str, ...] = ()
    wounds_taken: int = 0  # by all of them together

    @property
    def left(self) -> int:
        return max(0, self.count - self.wounds_taken // self.profile.wounds)


class Contact(Record):
    """An enemy that a unit is fighting, and which of that enemy's faces it is against."""

    enemy: int
    face: Face = "front"


class LastRound(Record):
    """What a unit must remember from the last round of close combat that it fought."""

    turn: int
    enemies: tuple[int, ...]  # their ids
    outcome: Literal["won", "drew", "lost"] = "drew"
    duel_with: int | None = None  # the id of the enemy that it is in a challenge with
    over_obstacle: bool = False  # it has won a round, so an obstacle no longer hinders it


class Unit(Record, dict=True):  # `dict=True` lets `cached_property` work
    """A regiment, a character, a squad aboard a ship, or a gun's crew."""

    id: int
    name: str
    side: Side
    models: int
    profile: Profile
    traits: tuple[str, ...] = ()
    armour: int | None = None
    magic_armour: int | None = None
    ward: int | None = None
    weapon: str | None = None  # its missile weapon or war machine
    mount_toughness: int | None = None
    size: int = 1  # Unit Strength of one model
    points: int = 0  # what the whole squad cost
    wounded: int = 0  # wounds on the model that falls next
    fleeing: bool = False
    position: Position = "ground"
    inside: int | None = None  # the id of the section of terrain that it stands in
    beside: tuple[int, ...] = ()  # the ids of other sections from which a fire could reach it
    joined: int | None = None  # the id of the unit that this character has joined
    home: int | None = None  # the id of the ship that it belongs to
    aboard: int | None = None  # the id of the ship that it is on: its own, or one that it boarded
    kind: UnitKind = "troops"
    this_turn: UnitTurn = UnitTurn()
    width: int | None = None  # models in its front rank, if it is formed
    base: Base | None = None  # set only if it differs from `usual_base`
    melee: str | None = None  # its close combat weapon
    mount: Profile | None = None
    mount_wounded: int = 0
    reaction: Reaction | None = None  # its reaction to a charge; by default it shoots if it can
    pursues: bool = True
    notes: tuple[str, ...] = ()  # the names of its rules that are left to the players
    guessed: bool = False  # its army list gave no profile, so the bot guessed one
    starting_models: int = 0  # the models that it began with, once it has lost any
    jammed_through: int | None = None  # the last turn in which its machine cannot fire
    contacts: tuple[Contact, ...] = ()
    fled: bool = False  # it has fled off the table, and so has no models
    artillery: bool = False  # its weapon is a war machine, and its models are the crew
    owner: str | None = None  # the id of the ally whose army it is in; any ally may command it

    # The middle of its front edge on the map, which stays put as losses come off the rear.
    front: Pose | None = None
    champion: Profile | None = None  # its champion's profile, if its list gave one
    champion_wounded: int = 0
    lost_rules: tuple[str, ...] = ()  # traits that no longer apply, like frenzy after a defeat
    challenges: ChallengeOrder = "accept"
    strikes: StrikeOrder = "troops"
    # Off the map, the friends' rules that it is too far away to use, like "general".
    out_of_range: tuple[str, ...] = ()
    last_round: LastRound | None = None
    pursued_in: int | None = None  # the turn in which it pursued or overran into a fresh enemy
    charge_distance: float | None = None  # of its last charge that arrived, if that is known
    tested_terror: bool = False
    is_stupid: bool = False  # it failed its last stupidity test
    captured_standards: tuple[int, ...] = ()  # the ids of the units that they were taken from
    last_pursuit: int | None = None  # the last turn in which it pursued or overran
    chose_to_flee_in: int | None = None  # the last turn in which it fled from a charge by order
    returns_at: Pose | None = None  # where it will come back, while it is off the table in pursuit
    riderless: Riderless | None = None
    machine_wounded: int = 0
    machine_lost: Literal["destroyed", "spiked"] | None = None  # its crew may outlive it
    # A chariot's profile has its body's Movement, Toughness and Wounds, and one crewman's skills.
    # Its steeds' profile is `mount`.
    impact_strength: int | None = None  # if that is not the Strength in its profile
    impact_dice: str | None = None  # if they are not the usual ones
    crew_count: int = 1
    steed_count: int = 1
    crewman: Crewman | None = None  # he is counted in `crew_count`
    mount_points: int = 0  # the part of `points` that a rider's monster cost
    slain_part: Literal["rider", "monster"] | None = None  # of a rider and monster listed as one
    has_tested_army: bool = False  # its friends have taken the tests that its death causes
    carried_general: bool = False  # it is a monster whose slain rider was the general
    own_rules: OwnRules = ()  # those of the game's own rules that it has
    handlers: Handlers | None = None  # if it is a pack, whose `models` are the beasts
    wizardry: Wizardry = Wizardry()
    enchantments: tuple[Enchantment, ...] = ()  # the rules that spells have given it
    history: History = History()

    @cached_property
    def pose(self) -> Pose | None:
        """Return its centre and heading, or None if it is not on the map."""
        if not (self.front and self.models):
            return None
        angle, back = math.radians(self.front.heading), self.extent.length / 2
        x, y = self.front.x - back * math.sin(angle), self.front.y - back * math.cos(angle)
        return Pose(round(x, 6), round(y, 6), self.front.heading)

    @property
    def label(self) -> str:
        return self.name

    @property
    def full_strength(self) -> int:
        """Return the number of models that it began with."""
        return max(self.starting_models, self.models)

    @property
    def handlers_left(self) -> int:
        """Return how many handlers it has. They leave the battle with the last of their beasts."""
        return self.handlers.left if self.handlers and self.models else 0

    @property
    def headcount(self) -> int:
        """Return the number of its models, with any handlers."""
        return self.models + self.handlers_left

    @property
    def full_headcount(self) -> int:
        """Return the number of models that it began with, with any handlers."""
        return self.full_strength + (self.handlers.count if self.handlers else 0)

    @property
    def is_mounted(self) -> bool:
        return bool(self.mount or self.mount_toughness or "cavalry" in self.traits)

    @property
    def flies(self) -> bool:
        return "flyer" in self.rules or "flying-high" in (*self.traits, self.position)

    @property
    def is_large(self) -> bool:
        return bool({"large-monster", "rides-large-monster"} & {*self.traits})

    @cached_property
    def rules(self) -> RuleSet:
        """Return the special rules that it has now, with those that they grant."""
        spells = (one for one in self.enchantments if one.rule.effects or not one.stops)
        given = self.own_rules + tuple((one.spell, one.rule) for one in spells)
        stopped = tuple(one.stops for one in self.enchantments if one.stops)
        return rule_set(self.traits, given, self.lost_rules + self.this_turn.used_rules + stopped)

    @property
    def rule_names(self) -> tuple[str, ...]:
        """Return the names of its traits and own rules, including any that it has lost."""
        return (*self.traits, *(name for name, _ in self.own_rules))

    def is_a(self, kind: str) -> bool:
        """Return whether it has this rule, or is a "war machine" or "beasts", ridden or not."""
        if kind == "beasts":
            is_monster = "large-monster" in self.traits
            return self.is_mounted or self.is_chariot or is_monster or "swarm" in self.rules
        return self.has_machine if kind == "war machine" else kind in self.rules

    def has_effect(self, kind: EffectKind) -> bool:
        """Return whether one of its own rules has this effect, whatever the effect's conditions."""
        return kind in self.rules.kinds

    def _constant_amounts(self, kind: EffectKind) -> list[int]:
        """Return the amounts of its own effects of a kind that has no conditions."""
        effects = (effect for _, effect in self.rules.effects if effect.does == kind)
        return [one.amount for one in effects if one.applies_to not in ("mount", "friends")]

    @cached_property
    def wounds_each(self) -> int:
        """Return the Wounds of one of its models, with any that its rules add."""
        if not self.has_effect("wounds"):
            return self.profile.wounds
        return max(1, self.profile.wounds + sum(self._constant_amounts("wounds")))

    @property
    def flying_move(self) -> int:
        """Return how far it flies, if it is a flyer."""
        return min(self._constant_amounts("flying move"), default=CORE.flying_move)

    def charges_through(self, other: "Unit") -> bool:
        """Return whether it sees and charges through another unit, which is a skirmish screen."""
        if not self.has_effect("charges through") or self.skirmishes:
            return False
        kinds = (one.against for _, one in self.rules.effects if one.does == "charges through")
        is_screen = other.side == self.side and other.skirmishes and not other.fleeing
        return is_screen and any(rule in other.rules for rules in kinds for rule in rules)

    @property
    def is_large_target(self) -> bool:
        return self.has_effect("large target")

    @property
    def is_chariot(self) -> bool:
        return "chariot" in self.traits

    @property
    def has_machine(self) -> bool:
        """Return whether it is the crew of a war machine on land that is not lost."""
        return self.artillery and not (self.machine_lost or self.serves_ship)

    @property
    def machine_wounds_left(self) -> str:
        """Return the wounds left on its war machine, like "2/3"."""
        return f"{CORE.gunnery.wounds - self.machine_wounded}/{CORE.gunnery.wounds}"

    @cached_property
    def skirmishes(self) -> bool:
        """Return whether it is skirmishers, a unit of flyers, or a lone man-sized model on foot."""
        if self.artillery:
            return False
        is_on_foot = self.is_man_sized and not (self.is_mounted or self.is_large)
        is_flock = self.flies and self.full_strength > 1
        return self.has_effect("skirmishes") or is_flock or (self.headcount == 1 and is_on_foot)

    @property
    def faces_all_ways(self) -> bool:
        """Return whether it sees all round, and has no flank or rear until it is in a fight."""
        return self.skirmishes or self.has_machine

    @property
    def pivots_freely(self) -> bool:
        """Return whether it turns on the spot at no cost, and so has no need to wheel."""
        return self.faces_all_ways or self.models == 1

    @property
    def is_man_sized(self) -> bool:
        """Return whether its models are no bigger than men, whatever they ride."""
        if "rides-large-monster" in self.traits:
            return True
        is_big = self.is_large or self.is_chariot
        return not is_big and self.size < CORE.formation.large_strength

    @property
    def unit_strength(self) -> int:
        return self.models * self.size + self.handlers_left

    @property
    def is_safe_from_fire(self) -> bool:
        """Return whether it may stand in or over burning terrain."""
        return "fire-immune" in self.rules or self.position == "flying-high"

    @property
    def files(self) -> int:
        """Return the number of models in its front rank."""
        width = self.models if self.artillery else self.width or self.usual_width
        return max(1, min(width, self.models))

    @property
    def lance_width(self) -> int | None:
        """Return the width at which it forms a lance, or None if it cannot form one."""
        if not self.has_effect("lance formation") or self.skirmishes or not self.is_mounted:
            return None
        return next(one.amount for _, one in self.rules.effects if one.does == "lance formation")

    @property
    def is_lance(self) -> bool:
        """Return whether it stands in lance formation."""
        return self.is_formed and self.width == self.lance_width

    @property
    def usual_width(self) -> int:
        """Return the width that it is given if its player states none."""
        return min(self.models, self.lance_width or CORE.formation.usual_width)

    @property
    def ranks(self) -> int:
        return max(1, math.ceil(self.models / self.files))

    @property
    def usual_base(self) -> Base:
        """Return the size of base that a model of its kind normally has."""
        bases = CORE.formation.bases
        if self.is_chariot:
            return bases["chariot"]
        if self.is_large or self.artillery:
            return bases["monster"]
        if self.is_mounted:
            return bases["cavalry"]
        return bases["large" if self.size >= CORE.formation.large_strength else "infantry"]

    @cached_property
    def extent(self) -> Extent:
        """Return the size of its formation. A war machine and its crew share one base."""
        frontage, depth = self.base or self.usual_base
        frontage *= 1 if self.artillery else self.files
        scale = CORE.formation.millimetres_an_inch
        return Extent(depth * self.ranks / scale, frontage / scale)

    @property
    def is_listed(self) -> bool:
        return self.kind != "unlisted"

    @property
    def serves_ship(self) -> bool:
        return self.kind in ("squad", "gun crew")

    @property
    def is_gun_crew(self) -> bool:
        return self.kind == "gun crew"

    @property
    def is_formed(self) -> bool:
        """Return whether it stands in ranks, so that the bot knows who fights and how it flees."""
        return self.width is not None

    @property
    def wounds_left(self) -> str:
        """Return the wounds left on the model that falls next, like "4/6"."""
        return f"{self.wounds_each - self.wounded}/{self.wounds_each}"

    @property
    def best_armour(self) -> int | None:
        """Return the lower score of its ordinary and magic armour, or None if it has neither."""
        return min(filter(None, (self.armour, self.magic_armour)), default=None)
