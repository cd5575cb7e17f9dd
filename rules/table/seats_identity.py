"""Players are known by id. Their names follow Discord's, and are kept apart within a game."""

import re
from collections.abc import Sequence

from rules.core.orders import Play
from rules.core.players import Player
from rules.core.refusal import Refusal, Remedy
from rules.core.state import State
from rules.parsing.names import find, first_free, fold
from rules.record import replace

MENTION = re.compile(r"<@!?(\d+)>")


def present(state: State) -> list[Player]:
    return [*state.players(), *([state.referee] if state.referee else [])]


def known_as(state: State, player: Player) -> Player:
    """The player by the name that this game calls them: a second Sam is Sam 2."""
    if not (everyone := present(state)):
        return player
    taken = {fold(each.name) for each in everyone if each.id != player.id}
    same = rf"{re.escape(player.name)} \d+"
    for each in everyone:
        if each.id == player.id and re.fullmatch(same, each.name) and fold(each.name) not in taken:
            return each
    return Player(player.id, first_free([player.name], taken)) if taken else player


def take_new_name(play: Play) -> None:
    state, player = play.state, play.player
    if (seat := state.seat_of(player)) and seat.player != player:
        play.put_seat(replace(seat, player=player))
    if state.referee and state.referee.id == player.id:
        play.state = replace(play.state, referee=player)


def find_player(typed: str, among: Sequence[Player]) -> Player:
    """By a mention, an id or a name."""
    mention = MENTION.fullmatch(typed.strip())
    if found := [each for each in among if each.id == (mention[1] if mention else typed)]:
        return found[0]
    if mention:
        raise Refusal("Whoever that mention names has no seat here.", remedy=Remedy.SEE_STATUS)
    return find(typed.removeprefix("@"), among, lambda each: (each.name,), "player")
