"""The Leadership test of a monster whose rider has been slain, and the table if it fails."""

from rules.combat.contact import engaged_with
from rules.combat.leadership_numbers import roll_leadership_test
from rules.combat.wounds import RiderSlain, rider_of
from rules.core.characters import units_on_land
from rules.core.dice import TotalTest
from rules.core.orders import Event, Play
from rules.core.state import State
from rules.core.units import Riderless, Unit
from rules.data.land import FIELD

GAINED_BY_STAYING = "unbreakable"


class MonsterTested(Event):
    rules = ("riderless-monsters",)

    unit: str
    test: TotalTest
    result: Riderless
    face: int | None = None  # its roll on the table


def roll_monster_tests(play: Play) -> None:
    """Test each monster that has lost its rider, once it is neither fighting nor fleeing."""
    slain = {event.about[0] for event in play.events if isinstance(event, RiderSlain)}
    slain |= monsters_of_slain_characters(play.state)
    for unit in units_on_land(play.state):
        if not (unit.riderless == "untested" or (unit.id in slain and not unit.riderless)):
            continue
        if unit.fleeing or engaged_with(play.state, unit):
            play.change(unit, riderless="untested")
        else:
            _roll_monster_test(play, unit)


def monsters_of_slain_characters(state: State) -> set[int]:
    """Return the ids of the monsters whose riders were listed as characters, and are dead."""
    riders = (unit for unit in state.units.values() if unit.joined and not unit.models)
    mounts = (state.units.get(rider.joined or 0) for rider in riders if rider.is_large)
    return {
        mount.id
        for mount in mounts
        if mount and mount.is_large and mount.full_strength == 1 and not rider_of(state, mount)
    }


def _roll_monster_test(play: Play, monster: Unit) -> None:
    test = roll_leadership_test(play, monster, "monster")
    face = None if test.passed else play.dice.to("riderless", monster.name).one()
    result: Riderless = FIELD.riderless_monsters[face - 1] if face else "obeys"
    play.change(monster, riderless=result)
    if result == "stays" and GAINED_BY_STAYING not in monster.traits:
        play.change(monster, traits=(*monster.traits, GAINED_BY_STAYING))
    play.tell(MonsterTested(monster.name, test, result, face), monster)
