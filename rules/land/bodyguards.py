"""Puts a character with the unit that must guard him, like a Slann with the Temple Guard."""

from rules.board.unit_positions import take_off_map
from rules.core.characters import characters_with, units_on_land
from rules.core.orders import Event, Play
from rules.units.joining import joined_to, rules_guarding, why_must_stay, why_wrong_kind_to_join


class JoinedBodyguard(Event):
    character: str
    unit: str
    special_rules: tuple[str, ...]


def join_bodyguards(play: Play) -> None:
    """In set-up, give each bodyguard that has nobody to guard a character who needs one."""
    if play.state.turn:
        return
    for guard in units_on_land(play.state):
        state = play.state
        is_hidden = guard.side in state.secrets and state.secrets[guard.side].places
        if not guard.has_effect("guards") or guard.joined or is_hidden:
            continue
        if any(why_must_stay(state, one) for one in characters_with(state, guard)):
            continue
        free = (
            one
            for one in units_on_land(state)
            if one.side == guard.side and one.id != guard.id and rules_guarding(guard, one)
            if not (why_must_stay(state, one) or characters_with(state, one))
            if one.models == 1 and not why_wrong_kind_to_join(one, guard)
        )
        if character := next(free, None):
            joined = play.add(joined_to(character, guard, state))
            take_off_map(play, joined)
            rules = rules_guarding(guard, character)
            play.tell(JoinedBodyguard(character.name, guard.name, rules), character, guard)
