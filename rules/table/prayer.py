"""Praying before a battle, by which a side gives up the first turn and gains a blessing."""

from rules.core.orders import Event, Order, Play
from rules.core.permissions import own_side
from rules.core.pieces import SIDES, Side, enemy_of
from rules.core.refusal import Refusal
from rules.core.state import State
from rules.record import replace
from rules.units.effects import own_effects


class PrayerPlanned(Event):
    """A side will pray for these rules when the battle starts, or has chosen not to."""

    secrecy = "lists"
    rules = ("praying",)

    side: Side
    prays: bool
    special_rules: tuple[str, ...]


class Prayed(Event):
    """These sides have prayed. If only one did, the other goes first."""

    rules = ("praying",)

    sides: tuple[Side, ...]
    special_rules: tuple[str, ...]


class Pray(Order):
    """Choose whether one's side prays when the battle starts."""

    is_quick = True
    is_declaration = False

    prays: bool
    side: Side | None = None

    def carry_out(self, play: Play) -> None:
        state = play.state
        if state.turn:
            raise Refusal("The battle has started, so it is too late to choose whether to pray.")
        able = [side for side in SIDES if rules_prayed_for(state, side)]
        side = own_side(play, self.side, (able or SIDES)[0])
        if side not in able:
            raise Refusal(f"{side} has no knights with a vow, and so nothing to pray for.")
        others = tuple(other for other in state.not_praying if other != side)
        play.state = replace(state, not_praying=others if self.prays else (*others, side))
        play.tell(PrayerPlanned(side, self.prays, rules_prayed_for(state, side)))


def rules_prayed_for(state: State, side: Side) -> tuple[str, ...]:
    """Return the rules that a side's units have only if it prays."""
    units = (unit for unit in state.units.values() if unit.side == side and unit.models)
    able = (unit for unit in units if unit.has_effect("needs prayer"))
    return tuple(
        dict.fromkeys(rule for unit in able for rule in own_effects(unit).rules("needs prayer"))
    )


def announce_prayers(play: Play, before: State) -> None:
    """In set-up, say whether a side will pray, as soon as it has something to pray for."""
    for side in () if play.state.turn else SIDES:
        was_sealed = before.lists_are_sealed and not play.state.lists_are_sealed
        is_news = was_sealed or not rules_prayed_for(before, side)
        if (rules := rules_prayed_for(play.state, side)) and is_news:
            play.tell(PrayerPlanned(side, side not in play.state.not_praying, rules))


def pray_before_battle(play: Play) -> bool:
    """Have the sides pray that mean to, and return whether that settled who goes first."""
    state = play.state
    willing = (side for side in SIDES if side not in state.not_praying)
    praying = {side: rules for side in willing if (rules := rules_prayed_for(state, side))}
    if not state.is_open:  # so that knights who are listed later are not blessed for nothing
        play.state = replace(state, not_praying=tuple(one for one in SIDES if one not in praying))
    if praying:
        names = dict.fromkeys(rule for rules in praying.values() for rule in rules)
        play.tell(Prayed(tuple(praying), tuple(names)))
    if is_settled := len(praying) == 1:
        play.state = replace(play.state, first=enemy_of(*praying))
    return is_settled
