"""The order that casts a spell: its checks, its casting roll, and what follows from that."""

from rules.board.positions import parse_pose
from rules.board.unit_positions import as_placed_on_map
from rules.core.characters import host_of
from rules.core.limits import LIMITS, check_number
from rules.core.orders import Event, Order, Play
from rules.core.permissions import check_owner_and_turn
from rules.core.pieces import Point, Section
from rules.core.refusal import Refusal, Remedy, raise_if_refused
from rules.core.state import State
from rules.core.units import Unit
from rules.core.words import count
from rules.data.magic import MAGIC
from rules.land.targets import MOST_TARGET_BUTTONS, find_unit_or_terrain
from rules.magic.aiming import Aim
from rules.magic.dispelling import answer_cast
from rules.magic.in_play import end_spells_of
from rules.magic.kinds import apply_spell, kind_of, legal_aims
from rules.magic.miscasts import roll_miscast
from rules.magic.odds import Outcome, Tally, casting_odds, chance_to_get_through
from rules.magic.wizards import (
    casters_of,
    dice_of,
    find_wizard,
    magic_phase,
    most_dice,
    spells_of,
    spend_dice,
    uses_stone,
    why_cannot_cast,
)
from rules.parsing.names import Ref, find
from rules.record import replace

# In choosing dice, these are the costs of a miscast, and of a die that another spell could use.
# Each is a share of what the spell is worth.
MISCAST_COST = 0.75
DIE_COST = 0.15


class CastingRolled(Event):
    """A wizard has rolled to cast a spell, or a bound spell has been cast with no dice."""

    wizard: str
    spell: str
    target: str | None
    faces: tuple[int, ...]
    needs: int
    outcome: Outcome
    range: float | None = None
    used_stone: bool = False

    @property
    def topics(self) -> tuple[str, ...]:
        items = ("stones-and-bound-spells",) if self.used_stone or not self.faces else ()
        return (f"spell {self.spell}", f"rule {self.spell}", *items, "casting")


class CastSpell(Order):
    """Cast one of a wizard's spells. On the bot's map, `range` is measured and not stated."""

    phase = "magic"
    shown_in = "turn record"
    is_declaration = False

    wizard: Ref
    spell: str
    target: Ref | None = None
    dice: int | None = None
    range: float | None = None
    at: str | None = None  # a point or a unit on the bot's map, for a spell that needs one

    def carry_out(self, play: Play) -> None:
        check_number("The number of dice", self.dice, 0, LIMITS.units)
        check_owner_and_turn(play, find_wizard(play.state, self.wizard))
        aim = self.aim(play.state)
        dice = usual_dice(play.state, aim) if self.dice is None else self.dice
        raise_if_refused(why_not_with_dice(play.state, aim, dice))
        _cast(play, aim, dice)

    def aim(self, state: State) -> Aim:
        """Return what this order asks for, or refuse if it cannot be cast."""
        check_number("The range in inches", self.range, 0, LIMITS.inches)
        wizard = find_wizard(state, self.wizard)
        if not (spells := spells_of(wizard)):
            raise Refusal(f"{wizard.name} knows no spell.", remedy=Remedy.CHOOSE_SPELLS)
        name = find(self.spell, spells, lambda key: (key, *spells[key].spellings), "spell of his")
        raise_if_refused(why_cannot_try(state, wizard, name))
        takes_point = kind_of(spells[name]).takes_point
        if takes_point and not self.at and state.has_land_map and _is_position(self.target):
            return replace(self, target=None, at=str(self.target)).aim(state)
        if self.at and not takes_point:
            raise Refusal(f"{name} takes no `at`. Give whatever it is cast at as `target`.")
        point = _point_at(state, self.at) if self.at else None
        aim = Aim(wizard, name, spells[name], None, point, self.range)
        if self.target is None and aim.spell.target in ("enemy", "friend"):
            return self._only_aim(state, aim)
        target = None if self.target is None else find_unit_or_terrain(state, self.target)
        aim = aim._replace(target=target or (wizard if aim.spell.target == "self" else None))
        return raise_if_refused(kind_of(aim.spell).check(state, aim))

    def _only_aim(self, state: State, untargeted: Aim) -> Aim:
        """Return the aim at the only unit that the spell can reach, or ask which is meant."""
        aims = [aim for aim in legal_aims(state, untargeted) if not isinstance(aim.target, Section)]
        if len(aims) == 1:
            return aims[0]
        if not aims:
            raise Refusal(f"{untargeted.name} can reach no unit. Give a `target` to see why.")
        buttons = {
            f"At {aim.unit.name}": replace(self, target=aim.unit.id)
            for aim in aims[:MOST_TARGET_BUTTONS]
        }
        raise Refusal(f"{untargeted.name} could reach several units. Give a `target`.", buttons)


def _is_position(target: Ref | None) -> bool:
    """Return whether a player has typed a position, like 30,20, as a spell's target."""
    try:
        return isinstance(target, str) and bool(parse_pose(target, None, 0))
    except Refusal:
        return False


def _point_at(state: State, typed: str) -> Point:
    """Return a typed position, or the middle of the unit or terrain that has this name."""
    if not state.has_land_map:
        raise Refusal("This game is on your own map. Leave out `at`.")
    try:
        return parse_pose(typed, None, 0).centre
    except Refusal:
        if not typed.lstrip()[:1].isalpha():
            raise
    piece, remedy = find_unit_or_terrain(state, typed), None
    if isinstance(piece, Unit):
        piece, remedy = host_of(state, piece), Remedy.PLACE_UNIT
    if not piece.pose:
        raise Refusal(f"{piece.label} is not on the map.", remedy=remedy)
    return piece.pose.centre


def why_cannot_try(state: State, wizard: Unit, spell: str) -> Refusal | None:
    """Return why a wizard cannot try this spell now, at any target, or None."""
    if (wizard.id, spell) in magic_phase(state, wizard.side).tried:
        return Refusal(f"{wizard.name} has tried {spell} in this phase already.")
    return why_cannot_cast(state, wizard)


def usual_dice(state: State, aim: Aim) -> int:
    """Return a sensible number of dice, given the risk of a miscast and the spells to come."""
    if aim.spell.is_bound:
        return 0
    side, most = aim.wizard.side, max(1, most_dice(state, aim.wizard))
    has_other_spells = any(
        (caster.id, name) != (aim.wizard.id, aim.name) and not why_cannot_try(state, caster, name)
        for caster in casters_of(state, side)
        for name in spells_of(caster)
    )
    spare = magic_phase(state, side).power - MAGIC.matching_dice  # a last die casts little

    def worth(dice: int) -> float:
        risk = casting_odds(dice, aim.spell.casting).miscast * MISCAST_COST
        taken = min(dice, spare + 1) * DIE_COST if has_other_spells else 0
        return chance_to_get_through(state, aim, dice) - risk - taken

    likely = [n for n in range(1, most + 1) if casting_odds(n, aim.spell.casting).cast >= 0.5]
    return max(likely, key=worth, default=most)


def why_not_with_dice(state: State, aim: Aim, dice: int) -> Refusal | None:
    """Return why a spell cannot be tried with this many dice, or None."""
    wizard, power = aim.wizard, magic_phase(state, aim.wizard.side).power
    if aim.spell.is_bound:
        return Refusal(f"{aim.name} is a bound spell. Leave out `dice`.") if dice else None
    if not power:
        return Refusal("No power dice are left in this phase.")
    if uses_stone(state, wizard, dice):
        least, most = 1 + MAGIC.stone_dice, most_dice(state, wizard) + MAGIC.stone_dice
        span = f"from {least} to {most}" if most > least else least
        refusal = Refusal(f"With a power stone, {wizard.name} may roll {span} dice.")
        return None if least <= dice <= most else refusal
    if not 1 <= dice <= dice_of(wizard).most:
        return Refusal(f"{wizard.name} may put from 1 to {dice_of(wizard).most} dice into a spell.")
    if dice > power:
        return Refusal(f"That is more than the {count(power, 'power die', 'power dice')} left.")
    if dice < MAGIC.matching_dice and dice * 6 < aim.spell.casting:
        return Refusal(f"{aim.name} needs {aim.spell.casting}, which one die cannot roll.")
    return None


def _cast(play: Play, aim: Aim, dice: int) -> None:
    """Roll to cast a spell, and go on to its miscast, its dispel or its effect."""
    wizard, target, needs = aim.wizard, aim.target, aim.spell.casting
    if with_stone := uses_stone(play.state, wizard, dice):
        used = wizard.wizardry.stones_used + 1
        play.change(wizard, wizardry=replace(wizard.wizardry, stones_used=used))
    spend_dice(play, wizard.side, power=dice - MAGIC.stone_dice * with_stone)
    phase = magic_phase(play.state, wizard.side)
    play.state = replace(
        play.state, magic=replace(phase, tried=(*phase.tried, (wizard.id, aim.name)))
    )
    faces = play.dice.to("cast", wizard.name).faces(dice, needs=needs) if dice else ()
    outcome = Tally.of(faces).outcome(needs, with_stone) if dice else "cast"
    event = CastingRolled(
        wizard.name, aim.name, aim.target_name, faces, needs, outcome, aim.range, with_stone
    )
    play.tell(event, wizard, *filter(None, [target]))
    if outcome in ("cast", "irresistible"):
        _trace_spell(play, aim)
    if not aim.spell.is_bound:
        end_spells_of(play, wizard)
    if outcome == "miscast":
        roll_miscast(play, aim)
    elif outcome == "irresistible":
        apply_spell(play, aim)
    elif outcome == "cast":
        answer_cast(play, aim.as_cast(play.new_id(), sum(faces) or needs))


def _trace_spell(play: Play, aim: Aim) -> None:
    """Record the line from a wizard on the bot's map to whatever he casts a spell at."""
    wizard = as_placed_on_map(play.state, aim.wizard)
    target = host_of(play.state, aim.target) if isinstance(aim.target, Unit) else aim.target
    if wizard and wizard.pose:
        end = target.pose.centre if target and target.pose else aim.point
        play.trace("spell", wizard.side, (wizard.pose.centre, end or wizard.pose.centre))
