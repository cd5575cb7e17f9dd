"""The records in which a game keeps its wizards' spells, its magic phase and its spells in play."""

from rules.core.pieces import Point, Side
from rules.data.special_rules import SpecialRule, Spell
from rules.record import Record


class Wizardry(Record):
    """What a wizard knows, and what miscasts have done to him."""

    lore: str | None = None
    spells: tuple[str, ...] = ()
    levels_lost: int = 0
    forgotten: tuple[str, ...] = ()
    is_dazed: bool = False  # he cannot cast until he recovers
    scrolls_read: int = 0
    stones_used: int = 0
    silent_through: int | None = None  # the last turn in which he cannot cast
    named: tuple[str, ...] = ()  # the spells that his list or his player names, in place of a roll
    places_filled: int = 0  # how many spells he was due when he was given them
    roll: int | None = None  # between rivals, the id of the `SpellRoll` that he holds

    @property
    def is_chosen(self) -> bool:
        """Return whether he has been given his spells."""
        return bool(self.places_filled or self.spells)

    @property
    def as_listed(self) -> "Wizardry":
        """Return only what an army list says about him."""
        return Wizardry(self.lore, named=self.named)


class SpellRoll(Record):
    """The spells that one wizard was given between rivals. It outlasts him."""

    id: int
    side: Side
    player: str  # the id of whoever rolled, if they play that side
    lore: str
    spells: tuple[str, ...]


class Enchantment(Record):
    """A rule that a spell has given to a unit, under the spell's name."""

    spell: str
    rule: SpecialRule
    last_turn: int | None = None  # with none, it lasts the battle, or while it is in play
    in_play: int | None = None  # the id of the spell in play that it ends with
    stops: str | None = None  # a magic item of the unit's that does not work while this lasts


class SpellInPlay(Record):
    """A spell that lasts until it is dispelled or ended."""

    id: int
    spell: str
    wizard: int
    side: Side
    casting: int  # the total that dispels it
    target: int | None = None  # the id of a unit
    point: Point | None = None
    outlives_wizard: bool = False
    markers: int = 0  # of a comet
    line: tuple[Point, ...] = ()  # the ends of a wall on the bot's map
    definition: Spell | None = None  # of a comet or a wall, which causes hits later


class MagicPhase(Record):
    """What is left of one side's magic phase in this turn."""

    side: Side
    power: int  # the dice left to this side
    dispel: int  # the dice left to its enemy
    tried: tuple[tuple[int, str], ...] = ()  # each wizard's id, with a spell that he has tried
    is_over: bool = False  # a miscast has ended it
    last_id: int = 0  # the game's as the phase began, so a spell with a higher id was cast in it
    attacked: tuple[int, ...] = ()  # the ids of the spells in play that dice were rolled against

    def dice_to_dispel(self, side: Side) -> int:
        """Return the dice that a side could dispel with, which in its own phase are power dice."""
        return self.power if side == self.side else self.dispel


class DispelOrders(Record):
    """How a player has changed the standing order to dispel. This is secret until the game ends."""

    always_stops: tuple[str, ...] = ()  # the names of spells
    saves_scrolls: bool = False  # except against those spells


class Cast(Record):
    """A spell whose casting roll has succeeded, and which may yet be dispelled."""

    id: int  # an answer names it, so that no answer can be taken for another spell's
    wizard: int
    spell: str
    total: int  # that a dispel must equal
    target: int | None = None  # the id of a unit or a section of terrain
    point: Point | None = None
    range: float | None = None
