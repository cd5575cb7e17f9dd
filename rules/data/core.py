"""Loads core.toml: the parts of core Warhammer that the house rules depend on."""

from typing import Literal

from rules.data import load
from rules.record import Record

# How a machine's shot flies: like that of a cannon, a stone thrower, a bolt thrower, an organ gun
# or a flame cannon.
Method = Literal["ball", "lob", "bolt", "volley", "jet"]
Damage = Literal["1", "D3", "D6"]
Cover = Literal["soft", "hard"]
# The weather treats each of these sorts of weapon differently.
Sort = Literal["ordinary", "crossbow", "thrown", "gunpowder machine", "other machine"]
Characteristic = Literal[
    "move",
    "weapon_skill",
    "ballistic_skill",
    "strength",
    "toughness",
    "wounds",
    "initiative",
    "attacks",
    "leadership",
]
Base = tuple[int, int]  # frontage and depth, in millimetres


class Missile(Record):
    """A missile weapon that troops carry."""

    range: float
    strength: int
    kind: Literal["ordinary", "crossbow", "thrown"] = "ordinary"
    shots: int = 1
    to_hit: int = 0  # its modifier when it fires all its `shots`, and not just one
    piercing: int = 0
    spellings: tuple[str, ...] = ()
    move_or_fire: bool = False
    twice_within: float | None = None
    flaming: bool = False
    own_strength: bool = False  # it is thrown, but does not add its user's Strength
    handy: bool = False  # like a thrown weapon, it has no penalty for long range or for moving
    extra_range: str | None = None  # dice that its unit's rules add to `range`, like "D6"

    @property
    def adds_strength(self) -> bool:
        """Return whether its Strength is added to its user's."""
        return self.kind == "thrown" and not self.own_strength


class Machine(Record):
    """A war machine, on land or as a ship's gun."""

    method: Method
    range: float
    strength: int
    wounds: Damage
    points: int
    min_range: float = 0
    gunpowder: bool = False
    flaming: bool = False
    # The rest apply only on land.
    magical: bool = False
    piercing: int = 0  # worsens any armour save, on top of its Strength
    panics_on: Literal["casualty", "wound"] | None = None  # one of these forces a panic test
    must_see: bool = False  # it lobs its shot, but only at a target that it can see
    blast: float = 3  # the width of a lobbed shot's template
    # Away from that template's centre, hits have half Strength and these figures.
    outer_wounds: Damage | None = None  # if they differ from `wounds`
    outer_armour: bool = False
    left_out: str = ""  # the part of its rules that these figures do not play
    # Only its crew's special rules set these two.
    rerolls_misfires: bool = False
    hits_on: int | None = None  # the score to hit, whatever the modifiers

    @property
    def allows_armour(self) -> bool:
        """Return whether troops may take an armour save against a hit at its full Strength."""
        return self.method in ("volley", "jet")

    @property
    def is_guessed(self) -> bool:
        """Return whether its gunner guesses the range."""
        return self.method in ("ball", "lob", "jet")

    @property
    def shoots_unseen(self) -> bool:
        """Return whether, on land, it may shoot at a target that it cannot see."""
        return self.method == "lob" and not self.must_see


class Shooting(Record):
    """The score to hit with a missile weapon, and its modifiers."""

    base: int  # Ballistic Skill is subtracted from this to give the score to hit
    large_target: int
    long_range: int
    moved: int
    skirmishers: int
    lone_model: int
    at_charger: int
    marched: int
    high_ground_ranks: int
    sheltering_models: int
    sheltering_reach: float
    cover: dict[Cover, int]
    after_a_six: tuple[int, ...]


class Formation(Record):
    usual_width: int
    millimetres_an_inch: int
    shortest_base: int
    longest_base: int
    large_strength: int
    bases: dict[str, Base]


class Flight(Record):
    """The numbers for fleeing and rallying."""

    dice: int
    swift_dice: int
    swift_over: int  # a unit with more Movement than this rolls `swift_dice`
    rally_share: float


class Passenger(Record):
    """The numbers for a character who rides in a chariot."""

    hit: int
    save_bonus: int
    crash_strength: int


class Melee(Record):
    """The numbers for close combat. The first three are scores to hit, by Weapon Skill."""

    better: int
    even: int
    outclassed: int
    most_bonus: int
    rank_models: int
    most_ranks: int
    flanker_strength: int
    bonuses: dict[str, int]
    champion_attacks: int
    most_overkill: int
    most_on_one_model: int


class MisfireChart(Record):
    destroyed: int
    jammed: int


class Gunnery(Record):
    """The numbers for war machines' crews, guesses and templates."""

    flaming_points: int
    crew: int
    crew_profile: str
    toughness: int
    wounds: int
    crew_hit: int
    slow_after_losing: int
    guess_short: float
    jet_guess: float
    jet_flame: float
    jet_width: float
    partial: int
    look_out: int
    grapeshot: Machine


class Core(Record):
    to_wound: tuple[int, ...]
    to_wound_from: int
    armour_ignores_strength: int
    charge_moves: int
    panic_share: float
    flying_move: int
    rider_hit: int
    formation: Formation
    flight: Flight
    passenger: Passenger
    likenesses: dict[Sort, dict[str, str]]
    highest_characteristic: int
    highest_move: int
    profile: str
    shooting: Shooting
    melee: Melee
    misfire: MisfireChart
    gunnery: Gunnery
    missiles: dict[str, Missile]
    machines: dict[str, Machine]
    land_machines: dict[str, Machine]


CORE = load("core", Core)
