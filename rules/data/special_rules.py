"""Loads special_rules.toml and armies/: each rule, item and weapon, as a list of effects."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Literal

import msgspec

from rules.data import FOLDER, load
from rules.data.core import Characteristic
from rules.record import Record

# Each of these changes the attacks that a model makes.
AttackEffect = Literal[
    "to hit",  # adds to the roll
    "hits on",  # in a fight it needs this score, whatever the modifiers
    "cowers",  # in a fight it hits only on 6s, or not at all if it needed them already
    "to wound",  # adds to the roll
    "fixed strength",
    "piercing",  # worsens the target's armour save
    "ignores armour",
    "wounds each",  # each unsaved hit causes this many wounds, or `dice`
    "reroll hits",
    "reroll wounds",
    "reroll 1s to hit",
    "reroll 1s to wound",
    "strength matches toughness",  # its Strength rises to its target's Toughness, up to `amount`
    "poison",  # a 6 to hit wounds with no roll
    "killing blow",  # a 6 to wound slays, with no armour save
    "magical",
    "flaming",
]
# Each of these changes the attacks that are made on a model.
DefenceEffect = Literal[
    "to be hit",  # adds to the attacker's roll
    "hit only on",  # a shot at it needs at least this score
    "armour",  # improves the save
    "fixed armour",  # gives an armour save of this score, which nothing improves
    "reroll armour",
    "ward",  # gives a ward save of this score
    "regeneration",  # each wound is regained on this score
    "wounds taken",  # multiplies the wounds from each hit
    "cannot be wounded",
    "immune to poison",
    "destroyed by strength",  # a wound of at least this Strength destroys it, with no armour save
    "large target",
]
# Each of these changes the figures of a unit's missile weapon or war machine.
WeaponEffect = Literal[
    "extra range",  # small arms reach `dice` further, rolled as they fire; short range is the same
    "flaming shots",
    "reroll misfires",  # each artillery die that shows one is rolled once more
    "machine hits on",  # a machine that rolls to hit needs this score, whatever the modifiers
]
# Each of these changes a round of close combat, its result or the pursuit.
FightEffect = Literal[
    "strikes first",
    "strikes last",
    "strikes when slain",  # once, with no weapon or rule, after all the other blows
    "fighting ranks",  # adds to the ranks that fight
    "rear attacks",  # the most Attacks that a model has when it fights from behind the front rank
    "strikes over beasts",  # once, over `amount` ranks of big ones or any number of small ones
    "stands behind",  # this character does, in a pack
    "standard",  # adds to the combat result, but only one standard counts for a side
    "combat result",
    "wins draws",  # adds to a drawn result, unless the enemy has this too
    "rank bonus",  # adds to the ranks that count, up to the usual most
    "no rank bonus",
    "skirmishing ranks",  # as skirmishers, it still has a rank bonus of up to `amount`
    "multiplies rank bonus",
    "outnumbering bonus",  # adds to the bonus for outnumbering
    "impact hits",  # on a charge: `dice`, and `amount` more
    "impact from ranks",  # each model behind adds `amount` to the Strength of an impact hit
    "reroll impact wounds",
    "crumbles",  # takes a wound for each point that it lost by, in place of a break test
    "unstable",  # takes an instability test in place of a break test
    "fewer crumble",
    "lance formation",  # cavalry `amount` wide count such ranks, and their sides fight on a charge
    "denies charges",  # an enemy that charges its front gains nothing by charging
    "lost when beaten",  # the unit loses this rule when it loses a round
    "lost when refusing",  # the unit loses this rule when its side refuses a challenge in its fight
    "must pursue",
    "never pursues",
    "never overruns",
    "pursuit dice",  # it pursues with this many dice
    "pursuit distance",  # adds inches to a pursuit or an overrun
    "flee distance",
]
# Each of these applies to the kinds of Leadership test that are given as its `tests`.
LeadershipEffect = Literal[
    "immune",
    "test bonus",
    "ranks add leadership",
    "extra test dice",  # the highest dice are then dropped
    "reroll test",
    "unmodified test",
    "passes test",  # whatever it rolls, even a break test that fear would fail for it
    "lends leadership",
    "borrows leadership",  # from any friend who has the rule `near`, and is not fleeing
]
# Each of these changes what a unit may or must do, or how others treat it.
BehaviourEffect = Literal[
    "causes fear",
    "causes terror",
    "fears",  # the enemies that it is `against`, as if they caused fear
    "causes no panic",  # in the friends that it is `against`, or in any
    "death panics army",  # every friend tests at the end of the phase in which it is slain
    "death crumbles army",  # if it is the general: its undead test then, and as each turn starts
    "may be general and bearer",  # of the battle standard
    "guards",  # a character whom it is `against` must be with it, and cannot leave
    "animosity",
    "quells animosity",  # a failed test is rolled again
    "needs prayer",  # the unit has this rule only if its side gave up the first turn to pray
    "lost when fleeing",
    "lost when moved",
    "refuses characters",  # those that it is `against` cannot join it
    "worthless standard",  # capturing it scores no victory points
    "stupid",
    "must charge",
    "cannot flee",  # as a reaction to a charge
    "only holds",
    "marches near general",
    "never marches",
    "marches near enemies",
    "ignores terrain",
    "crosses terrain",  # the kinds in `terrain` do not slow it
    "soft cover",  # while it is in one of the kinds in `terrain`
    "skirmishes",
    "scouts",  # it may deploy at terrain that is over `amount` inches from the enemy's zone
    "keeps to open ground",  # it never chooses to enter difficult ground or cross an obstacle
    "free reforms",
    "shoots all round",
    "shoots after marching",
    "moves after rallying",  # if it fled by choice
    "blocks no sight",
    "charges through",  # and sees through the friendly skirmishers that it is `against`
    "bickers",  # it does nothing in a turn in which it rolls `amount` or less
    "unruly",  # it goes at the enemy in a turn in which it rolls `amount` or less
    "has handlers",  # a missile hit or an impact hit falls on them on a roll of `amount`
    "runs wild",  # it charges the nearest enemy, or else moves toward it
    "frenzied by lightning",  # which does not hurt it
    "joins only",  # the units that it is `against`
    "charge distance",  # its charge reaches `dice` further, rolled once it is declared
    "fixed move",
    "flying move",  # in place of the usual one
    "look out sir",  # this many models are enough to give it
]
# Each of these changes the magic phase.
MagicEffect = Literal[
    "wizard level",
    "power dice",  # adds to its side's pool
    "dispel dice",
    "army dispel dice",  # once for its whole side, whether or not it lives
    "power stones",  # it carries this many
    "dispel scrolls",  # it carries this many
    "to dispel",  # adds to the total of each of its side's dispels
    "magic resistance",  # free dispel dice against each spell at its unit
]
# Only spells give these.
SpellEffect = Literal[
    "half speed",  # its Movement or its flying move is halved, and rounded up
    "runs half as far",  # as it flees or pursues
    "cannot move",
    "counts as moved",  # when it shoots
    "cannot shoot",  # with a missile weapon or a war machine
    "fires on",  # a machine that does not roll to hit needs this score to fire
    "stops shots",  # none of up to this Strength can be aimed at it
    "scatters shots",  # one that can scatter always does, if it is aimed at this unit
    "no weapon",  # it uses neither an ordinary close combat weapon nor a magic one
    "no ordinary weapon",
    "stops magic weapons",  # an enemy's is an ordinary hand weapon against it
    "lost by passing a test",  # of Leadership, as each of its turns starts
]
# A characteristic's name is an effect that adds to that characteristic.
EffectKind = (
    Characteristic
    | AttackEffect
    | DefenceEffect
    | WeaponEffect
    | FightEffect
    | LeadershipEffect
    | BehaviourEffect
    | MagicEffect
    | SpellEffect
)
# A "test" is one that a player asks for, and "monster" is that of a monster that loses its rider.
TestKind = Literal[
    "break", "panic", "fear", "terror", "stupidity", "rally", "restrain", "monster", "test"
]
Condition = Literal[
    "fighting",
    "shooting",
    "short range",  # of a shot with small arms
    "charging",
    "moved",  # this turn, by a charge or otherwise
    "first round",
    "to the front",
    "extra attack",  # this attack is the one that a second weapon gives
    "mounted",
    "steed",  # it is the model's steed that attacks
    "beast",  # it is a steed, a monster or a swarm, and not a rider
    "hand weapon",
    "two hands",
    "man-sized enemy",
    "magical attack",  # the attack on this model is magical
    "flaming attack",
    "out of hand",  # it failed this turn's roll for being unruly
    "fled by choice",  # it is fleeing because that was its reaction to a charge
    "caused by a friend",  # this panic test is, and `against` then means that friend
    "twice as strong",  # for "fears": it has at least twice the enemy's Unit Strength
]
# "unit" includes its mounts and characters, and "friends" are the units `within` some inches.
# "avengers" are the whole army, against the enemy unit that has captured this one's standard.
Bearer = Literal["model", "mount", "model and mount", "unit", "friends", "avengers"]
SpellDuration = Literal["in play", "this turn", "the next turn", "the battle"]


class Effect(Record):
    """One thing that a special rule does, with when and to whom it applies."""

    does: EffectKind
    amount: int = 0
    dice: str | None = None  # a random amount, like "D3"
    when: tuple[Condition, ...] = ()  # all of these must hold
    unless: tuple[Condition, ...] = ()  # none of these may hold
    against: tuple[str, ...] = ()  # the enemy, or the cause of a panic, has one of these rules
    not_against: tuple[str, ...] = ()
    tests: tuple[TestKind, ...] = ()  # with none, it applies to every kind
    applies_to: Bearer = "model"
    near: str | None = None  # a friend with this rule must be `within` some inches, if any
    within: float = 0
    only_for: tuple[str, ...] = ()  # the unit that it affects must have one such rule or weapon
    not_for: tuple[str, ...] = ()
    from_strength: int = 0  # the attack on this model must have at least this Strength
    from_distance: float = 0  # its charge must have been at least this long
    from_models: int = 0  # in a fight, its unit must have this many, characters included
    joined_by: str | None = None  # a character with this rule must be in its unit
    without_handlers: bool = False  # its pack has lost them all, and has no character
    terrain: tuple[str, ...] = ()  # kinds of terrain, like "water"
    per_enemy_rank: bool = False  # it gives 1 for each of the enemy's ranks, up to `amount`
    sets: bool = False  # a characteristic becomes `amount`, whatever else adds to it


class RuleAttack(Record):
    """An attack that a rule gives a unit in place of its shooting, with no roll to hit."""

    strength: int
    flaming: bool = False
    armour: bool = True  # whether the target gets its armour save
    piercing: int = 0
    range: float | None = None  # with none, it uses the flame template
    hits: str = "1"  # if it has a range: a number, or dice like "2D6"
    magical: bool = False


class ArmourSave(Record):
    """What a rule or an item does to the everyday armour save, which an import works out."""

    improves: int = 0  # on top of the unit's suit, shield and mount
    suit: int | None = None  # the save of a suit of armour, which a shield and a mount improve
    fixed: int | None = None  # the whole save, which nothing improves


class Spell(Record):
    """A spell of one of the lores, or one that a rule or an item gives its bearer."""

    casting: int  # the total that casts it
    about: str = ""  # it may use `{attack.hits}` and the like, and `{0.amount}` for an effect
    kind: str = "hits"  # the name of the class in `rules.magic.kinds` that does its work
    lore: str | None = None
    number: int = 0  # in its lore
    spellings: tuple[str, ...] = ()
    # An "area" spell reaches everyone within its range, and a "point" one is aimed at the table.
    target: Literal["enemy", "friend", "self", "area", "point"] = "enemy"
    range: float | None = None  # with none, the whole table
    # Its range is measured from terrain of these kinds, unless the map has none.
    from_terrain: tuple[str, ...] = ()
    is_bound: bool = False  # it is cast with no dice, and `casting` is its power level
    is_missile: bool = False
    needs_sight: bool = False  # as every magic missile does
    picks_model: bool = False  # it may be aimed at a character who is in a unit
    in_fights: Literal["never", "only", "too"] = "never"  # when its target may be in one
    only_for: tuple[str, ...] = ()  # its target must have one of these rules
    not_for: tuple[str, ...] = ()
    attack: RuleAttack | None = None  # its hits; the attack's own `range` is not used
    effects: tuple[Effect, ...] = ()  # that it gives its target, or the friends in its area
    enemy_effects: tuple[Effect, ...] = ()  # that it gives the enemies in its area
    is_weapon: bool = False  # its effects are those of a magic weapon
    grants: tuple[str, ...] = ()
    lasts: SpellDuration | None = None
    # Other numbers that its kind needs, by name. `about` may use them, like `{figures[inches]}`.
    figures: tuple[tuple[str, int], ...] = ()

    @property
    def is_flaming(self) -> bool:
        return bool(self.attack and self.attack.flaming)

    @property
    def must_see(self) -> bool:
        return self.is_missile or self.needs_sight

    def figure(self, name: str) -> int:
        return dict(self.figures)[name]

    @property
    def text(self) -> str:
        """Return what the spell does, in words, with its numbers filled in."""
        filled = self.about.format(*self.effects, attack=self.attack, figures=dict(self.figures))
        return " ".join(filled.split())


class SpecialRule(Record):
    """A core or army rule, a magic item, a close combat weapon, or a table's own rule."""

    about: str = ""  # `{0.amount}` stands for the amount of the first effect, and so on
    effects: tuple[Effect, ...] = ()
    attack: RuleAttack | None = None  # `about` may use its fields, like `{attack.strength}`
    grants: tuple[str, ...] = ()  # other rules that come with this one
    spellings: tuple[str, ...] = ()
    # If this is set, the rule is used up by the first attack, round or test that it changes.
    once: Literal["a turn", "a battle"] | None = None
    no_effect: bool = False  # it does nothing in a battle, like a limit on what an army may take
    leaves: str | None = None  # a name for the part of it that is left to the players
    pips: int = 0  # under the club's sea prices, it costs as much as this many points of profile
    # Which of a rider and his monster keeps the rule when the other is slain.
    kept_by: Literal["rider", "monster", "both", "neither"] = "both"
    # This is counted in a unit's `armour`, so it is no effect. `about` may use `{save.improves}`.
    save: ArmourSave | None = None
    # A magic weapon replaces its bearer's own with this: "hand weapon", or a weapon like "lance".
    weapon: str | None = None
    banner: bool = False  # a magic banner is its whole unit's, and is lost with the standard
    own_army_only: bool = False  # its name means something else in another army's list
    spell: Spell | None = None  # that its bearer can cast
    two_handed: bool = False
    on_foot: bool = False  # a mounted model uses this weapon as a hand weapon

    def has_effect(self, kind: EffectKind) -> bool:
        return any(effect.does == kind for effect in self.effects)

    @property
    def text(self) -> str:
        """Return what the rule does, in words, with its numbers filled in."""
        return " ".join(
            self.about.format(*self.effects, attack=self.attack, save=self.save).split()
        )


class SpecialRules(Record):
    traits: dict[str, SpecialRule]
    weapons: dict[str, SpecialRule]


class UnlistedTraits(Record):
    """Traits that some of an army's units have, though a list may not say so."""

    traits: tuple[str, ...]
    # Each of these is a phrase of at most three words, found anywhere in a name.
    armies: tuple[str, ...] = ()  # with none, its book's `names`, and with none of those, any army
    units: tuple[str, ...] = ()  # with none, every unit of the army
    mounts: tuple[str, ...] = ()  # with any, only a unit that rides one of these
    not_units: tuple[str, ...] = ()
    unless: tuple[str, ...] = ()  # a unit with one of these traits does not get them


class ArmyBook(Record):
    """The special rules and magic items of one army, or those that several armies share."""

    title: str
    names: tuple[str, ...] = ()  # phrases of at most three words by which lists name this army
    gives: tuple[UnlistedTraits, ...] = ()
    rules: dict[str, SpecialRule] = msgspec.field(default_factory=dict)
    items: dict[str, SpecialRule] = msgspec.field(default_factory=dict)


# A table's own rules, as pairs of a name and its definition.
OwnRules = tuple[tuple[str, SpecialRule], ...]

_LOADED = load("special_rules", SpecialRules)
ARMY_BOOKS = {
    path.stem: load(f"armies/{path.stem}", ArmyBook)
    for path in sorted(FOLDER.glob("armies/*.toml"))
}
CORE_TRAITS = _LOADED.traits
ARMY_RULES = {name: rule for book in ARMY_BOOKS.values() for name, rule in book.rules.items()}
MAGIC_ITEMS = {name: rule for book in ARMY_BOOKS.values() for name, rule in book.items.items()}
TRAITS = CORE_TRAITS | ARMY_RULES | MAGIC_ITEMS
HAND_WEAPONS = _LOADED.weapons
SPECIAL_RULES = TRAITS | HAND_WEAPONS


class RuleSet:
    """The special rules that a unit has, by name. Units with the same rules share one set."""

    def __init__(self, by_name: dict[str, SpecialRule]) -> None:
        self.by_name = by_name
        self.effects = tuple(
            (name, effect) for name, rule in by_name.items() for effect in rule.effects
        )
        self.kinds = frozenset(effect.does for _, effect in self.effects)
        # The kind of weapon that its magic weapon is, if it has one.
        self.magic_weapon = next((rule.weapon for rule in by_name.values() if rule.weapon), None)

    def __contains__(self, name: object) -> bool:
        return name in self.by_name

    def __iter__(self) -> Iterator[str]:
        return iter(self.by_name)

    def __len__(self) -> int:
        return len(self.by_name)

    def __getitem__(self, name: str) -> SpecialRule:
        return self.by_name[name]


@lru_cache(maxsize=1024)
def rule_set(traits: tuple[str, ...], own: OwnRules = (), lost: tuple[str, ...] = ()) -> RuleSet:
    """Return these traits and own rules, less any that are lost, with the rules that they grant."""
    given = {trait: SPECIAL_RULES[trait] for trait in traits} | dict(own)
    kept = {name: rule for name, rule in given.items() if name not in lost}
    if any(given[name].has_effect("standard") for name in lost if name in given):
        kept = {name: rule for name, rule in kept.items() if not rule.banner}
    if disarming := [name for name, rule in kept.items() if rule.has_effect("no weapon")]:
        kept = {name: rule for name, rule in kept.items() if not rule.weapon or name in disarming}

    def add_grants(giver: str, rule: SpecialRule) -> None:
        for name in rule.grants:
            if name == giver:  # a definition that adds to the built-in rule which it replaces
                add_grants(name, SPECIAL_RULES[name])
            elif name not in kept and name not in lost:
                kept[name] = SPECIAL_RULES[name]
                add_grants(name, kept[name])

    for name, rule in list(kept.items()):
        add_grants(name, rule)
    return RuleSet(kept)
