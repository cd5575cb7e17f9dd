"""The wording of locking sealed lists, and of showing them."""

from collections.abc import Iterator

from bot.features.armies.narration import army_totals, names_that_fit
from bot.features.game.narration.game import waiting_sentence
from bot.features.panel_page import shortened
from bot.ui.markup import bold, small
from bot.ui.narration import tell
from rules.core.secrets import Definitions
from rules.core.words import count, join_words, number
from rules.data.core import Machine, Missile
from rules.sea.fleets.adding import ShipAdded
from rules.table.locking_lists import GuessesLocked, ListLocked, LocksOpened
from rules.table.showing_lists import ListsShown, ShownForce
from rules.units.custom_weapons import write_weapon

ROOM_FOR_A_FORCE = 500  # characters
LONGEST_DEFINITION = 100
MOST_DEFINITIONS = 5


@tell.register
def _tell_list_locked(event: ListLocked) -> Iterator[str]:
    waiting = waiting_sentence((player.name for player in event.waiting), event.vacant)
    yield f"{event.player}'s list is locked. {waiting}".rstrip()


@tell.register
def _tell_guesses_locked(event: GuessesLocked) -> Iterator[str]:
    yield (
        f"Your army has {count(event.guessed, 'guessed profile')}. You can correct that only "
        "until the lists are shown."
    )


@tell.register
def _tell_locks_opened(event: LocksOpened) -> Iterator[str]:
    names = join_words(player.name for player in event.players)
    why = "A list is no longer legal" if event.is_illegal else "The rules have changed"
    yield f"{why}, so {bold(f'{names} must lock again')}."


@tell.register
def _tell_lists_shown(event: ListsShown) -> Iterator[str]:
    yield bold("The lists are shown.")
    yield from map(_force_line, event.forces)
    yield from _definition_lines(event.definitions)
    if defined := [one for one in event.renamed if one.what != "piece"]:
        changes = join_words(
            (f"{one.side}'s {one.old} is now {one.new}" for one in defined), most=3
        )
        yield small(f"The sides defined one name differently, and each keeps its own: {changes}.")
    if names := [one.new for one in event.renamed if one.what == "piece"]:
        yield small(f"Renamed, because both sides used the name: {join_words(names, most=3)}.")


def _ship_text(ship: ShipAdded) -> str:
    hands = f", {count(ship.squad_models, 'fighting hand')}" if ship.squad_models else ""
    return f"{ship.ship} ({ship.kind}, {ship.guns}{hands})"


def _force_line(force: ShownForce) -> str:
    points = sum(ship.points for ship in force.ships)
    totals = [f"{count(len(force.ships), 'ship')}, {number(points)} points"] if force.ships else []
    if force.units:
        totals.append(army_totals(len(force.units), sum(unit.points for unit in force.units)))
    pieces = [
        *map(_ship_text, force.ships),
        *(f"{unit.name} ({unit.models})" if unit.models > 1 else unit.name for unit in force.units),
    ]
    if not pieces:
        return f"{bold(f'{force.side}:')} nothing."
    heading = bold(f"{force.side}, {join_words(totals)}:")
    return f"{heading} {names_that_fit(pieces, ROOM_FOR_A_FORCE)}."


def _definition_lines(defined: Definitions) -> Iterator[str]:
    weapons: tuple[tuple[str, Missile | Machine], ...] = (
        *defined.own_missiles.items(),
        *defined.land_machines.items(),
        *defined.own_machines.items(),
    )
    meanings = [
        *((name, rule.text) for name, rule in defined.own_rules.items()),
        *((name, write_weapon(weapon)) for name, weapon in weapons),
    ]
    for name, meaning in meanings[:MOST_DEFINITIONS]:
        yield small(shortened(f"{name}: {meaning}", LONGEST_DEFINITION))
    if more := [name for name, _ in meanings[MOST_DEFINITIONS:]]:
        yield small(f"Also defined: {names_that_fit(more, LONGEST_DEFINITION)}.")
