"""The order that starts a round of close combat."""

from rules.base.limits import LIMITS, check_number
from rules.base.names import Ref
from rules.base.refusal import Refusal, Remedy
from rules.base.words import inches
from rules.game.units.reach import apart, check_foes, find_fighting, find_target
from rules.model.authority import check_command
from rules.model.companies import characters_with, host_of
from rules.model.core import CORE
from rules.model.pieces import Unit
from rules.model.play import Event, Order, Play
from rules.model.state import State
from rules.model.warship import WARSHIP
from rules.troops.charging import Charge, ChargeJudged
from rules.troops.melee import Fight, resolve
from rules.troops.wounds import note_wounded


class Fought(Event):
    rules = ("close-combat", "wounding", "saves")

    fight: Fight
    left: tuple[int, int]
    bonus: int


class UnitFight(Order):
    unit: Ref
    target: Ref
    charging: bool = False
    models: int | None = None
    target_models: int | None = None
    bonus: int = 0

    def carry_out(self, play: Play) -> None:
        unit, target = find_fighting(play.state, self.unit), find_target(play.state, self.target)
        check_command(play, unit)
        check_foes(play.state, unit, target)
        for fighting in (self.models, self.target_models):
            check_number("The number of models that fight", fighting, 1, LIMITS.models)
        check_number("The bonus", self.bonus, -CORE.melee.most_bonus, CORE.melee.most_bonus)
        if self.bonus and unit.home:
            raise Refusal(
                "Squads aboard ship skirmish, and have no ranks or standards. Leave out `bonus`."
            )
        if unit.this_turn.has_fought:
            raise Refusal(f"{unit.name} already fought this turn.", remedy=Remedy.NEXT_TURN)
        if (gap := apart(play.state, unit, target)) and gap > WARSHIP.grapple_reach:
            reach = inches(WARSHIP.grapple_reach)
            raise Refusal(
                f"Their ships are {inches(gap)} apart, and a fight needs {reach} or less."
            )
        if self.charging and not _charges(play, unit):
            return
        ours, theirs = _company(play.state, unit), _company(play.state, target)
        front = {ours[0].id: self.models, theirs[0].id: self.target_models}
        theirs.sort(key=lambda each: each.id != target.id)  # the blows fall on the first
        chargers = [each.id for each in ours if self.charging]
        fight = resolve(play, ours, theirs, chargers, front, self.bonus)
        left = (play.fresh(ours[0]).models, play.fresh(target).models)
        play.tell(Fought(fight, left, self.bonus), *ours, *theirs)
        note_wounded(play, *ours, *theirs)


def _company(state: State, unit: Unit) -> list[Unit]:
    """Those who fight together: on land, a unit and its characters; at sea, one squad."""
    if unit.home:
        return [unit]
    host = host_of(state, unit)
    return [host, *(each for each in characters_with(state, host) if each.models and not each.home)]


def _charges(play: Play, unit: Unit) -> bool:
    """Test for the weather, and say whether the charge arrives.

    Unless a check has found it short, it is taken to be a long one.
    """
    if host_of(play.state, unit).this_turn.charged_short or unit.home:
        return True
    Charge(unit=unit.id).carry_out(play)
    verdict = play.events[-1]
    assert isinstance(verdict, ChargeJudged)
    if verdict.allowed and not verdict.test:
        play.events.pop()
    return verdict.allowed
