"""The hits on a chariot that is forced into difficult ground or over an obstacle."""

from rules.board.forced_moves import first_crossed, forbidden_ground
from rules.combat.attack_numbers import Attack
from rules.combat.wounds import Harm, Hits, inflict_hits, report_wounded
from rules.core.orders import Event, Play
from rules.core.units import Unit
from rules.data.collisions import COLLISIONS
from rules.parsing.numbers import read_amount


class Collided(Event):
    rules = ("collisions", "wounding", "saves")

    unit: str
    terrain: str
    harm: Harm


def roll_collision(play: Play, before: Unit) -> None:
    """Roll any hits for the terrain that a unit has just been forced through on the map.

    The unit is given as it was `before` that move.
    """
    unit = play.current(before)
    if not (before.pose and unit.pose) or before.pose.centre == unit.pose.centre:
        return
    if section := first_crossed(before, unit.pose, forbidden_ground(play.state, unit)):
        number = read_amount(COLLISIONS.hits).roll(play.dice.to("hits", unit.name))
        harm = inflict_hits(play, unit, Hits(number, Attack(COLLISIONS.strength)))
        play.tell(Collided(unit.name, section.piece, harm), unit)
        report_wounded(play, unit)
