"""Writes the set-up checklist, and describes the rules that a game is played by."""

from collections.abc import Container, Iterable, Iterator

from bot.features.armies.narration import army_totals
from bot.features.game.narration.game import waiting_sentence
from bot.features.game.turn_clock import clock_length, clock_term
from bot.features.panel_page import shortened
from bot.features.sea.narration import count_hulls
from bot.features.weather.conditions import effects_in_brief
from bot.maps.hidden_zones import unseen_sides
from bot.ui.markup import bold, small
from bot.ui.set_up_buttons import can_choose_club_rules, has_armies
from rules.core.pieces import SIDES, Side
from rules.core.players import COMPUTER, Player
from rules.core.state import State
from rules.core.words import count, join_words, number
from rules.land.army import army_points, units_of
from rules.land.deployment import unplaced_units
from rules.magic.choosing_spells import without_spells
from rules.magic.spell_rolls import wizards_of
from rules.sea.fleets.limits import ships_bought_by
from rules.sea.prices import ship_points
from rules.table.new_game import NewGame
from rules.table.reinforcements import may_reinforce, points_to_spend
from rules.table.seats import unready_players_and_empty_sides
from rules.table.set_up import next_set_up_step, seats_without_fleets
from rules.table.switches import CLOCK, RULE_SETS, SEALED_LISTS, HouseRules, rules_in_force

DONE, TO_DO = "✅", "⬜"
MOST_OWN_RULES = 5
LONGEST_OWN_RULE = 100  # characters


def rules_in_words(state: State, leave_out: Container[str] = ()) -> str:
    """Describe a game's rules, and the computer's level if it has one."""
    level = f". The computer's level is {state.level}" if COMPUTER in state.players() else ""
    return rule_changes(state, leave_out) + level


def rule_changes(state: State, leave_out: Container[str] = ()) -> str:
    """Name a game's set of rules, with the switches and guns that differ from it.

    `leave_out` names switches that are described elsewhere.
    """
    name, departures = rules_in_force(state)
    named = (switch for switch in departures if switch != CLOCK and switch not in leave_out)
    switches = [f"{switch} {departures[switch]}" for switch in named]
    switches += [] if CLOCK in leave_out else clock_term(state.options)
    own = (f"our own {name}" for name in _own_names(HouseRules.of(state)))
    others = join_words((*switches, *own), most=5)
    words = RULE_SETS[name] + (" (ours)" if name == "club" else "")
    return words + (f", with {others}" if others else "")


def house_rules_text(house: HouseRules) -> str:
    """Describe a saved set of house rules."""
    switches = (f"{name} {value}" for name, value in house.switches.items())
    own = (f"our own {name}" for name in _own_names(house))
    return f"house rules ({join_words((*switches, *own), most=8)})"


def _own_names(house: HouseRules) -> list[str]:
    """Return a name for each thing that a table defines for itself."""
    return [*(["weather"] if house.weather else []), *house.machines, *house.rules]


def sealed_lists_term(terms: NewGame) -> list[str]:
    """Return what a challenge or league says about its lists, if it chose."""
    if terms.sealed_lists is None:
        return []
    return ["sealed lists" if terms.sealed_lists else "open lists"]


def _own_rule_lines(state: State) -> Iterator[str]:
    """Yield what the game's own rules do, since Ready agrees to them. The newest are shown."""
    rules = list(state.own_rules.items())
    for name, rule in rules[-MOST_OWN_RULES:]:
        yield small(shortened(f"{name}: {rule.text}", LONGEST_OWN_RULE))
    if more := len(rules[:-MOST_OWN_RULES]):
        yield small(f"`/rule list` has these and {more} more.")


def checklist_lines(state: State, weather_roll: Iterable[str] = ()) -> Iterator[str]:
    """Yield a ticked or unticked line for each step of the set-up."""
    seats = (
        f"{side} {join_words(p.name for p in state.players(side)) or 'is free'}" for side in SIDES
    )
    yield _checklist_line(all(map(state.players, SIDES)), "Seats", ", ".join(seats))
    if weather := state.weather:
        effects = effects_in_brief(weather.condition, weather.own, state.has_covered_guns)
        yield _checklist_line(True, "Weather", f"{weather.condition} ({effects})")
        yield from weather_roll
    else:
        yield _checklist_line(False, "Weather", "not rolled")
    if state.kind == "land":
        yield _checklist_line(
            bool(state.sections) or not state.mapped, "Battlefield", _battlefield_text(state)
        )
    yield from _sealed_list_lines(state) if state.lists_are_sealed else _force_lines(state)
    own_lines = (CLOCK, SEALED_LISTS) if state.lists_are_sealed else (CLOCK,)
    yield _checklist_line(True, "Rules", rules_in_words(state, leave_out=own_lines))
    yield from _own_rule_lines(state)
    if state.options.clock_days:
        yield _checklist_line(True, "Clock", clock_length(state.options))
    if state.options.declarations == "trusted":
        yield (
            f"{bold('Declarations are trusted:')} nothing that a player declares or corrects will "
            "wait for Allow. An undo still does."
        )
    if can_choose_club_rules(state):
        yield small("We recommend our club rules at sea. Choose before buying: they change prices.")
    ready = "after the lists are shown" if state.lists_are_sealed else _ready_players(state)
    yield _checklist_line(bool(state.turn), "Ready", "everyone" if state.turn else ready)


def _ready_players(state: State) -> str:
    return join_words(seat.player.name for seat in state.seats if seat.ready) or "nobody yet"


def _sealed_list_lines(state: State) -> Iterator[str]:
    """Yield who has locked a list, and any force that this view of the game holds."""
    yield _checklist_line(False, "Sealed lists", f"locked by {_ready_players(state)}")
    for side in SIDES:
        if ships_bought_by(state, side):
            yield f"• {_fleet_text(state, side)}"
        if units_of(state, side):
            yield f"• {_army_text(state, side)}"


def _force_lines(state: State) -> Iterator[str]:
    if state.kind == "sea" or state.platforms:
        have_ships = all(ships_bought_by(state, side) for side in SIDES)
        fleets = "; ".join(_fleet_text(state, side) for side in SIDES)
        yield _checklist_line(have_ships and not seats_without_fleets(state), "Fleets", fleets)
    if state.kind == "land" or any(units_of(state, side) for side in SIDES):
        guessed = any(unit.guessed for side in SIDES for unit in units_of(state, side))
        armies = "; ".join(_army_text(state, side) for side in SIDES)
        yield _checklist_line(has_armies(state) and not guessed, "Armies", armies)
    if state.has_survivors and not (state.turn or state.forces_are_fixed):
        yield from _reinforcement_lines(state)
    if wizards := [wizard for side in SIDES for wizard in wizards_of(state, side)]:
        unrolled = join_words((wizard.name for wizard in without_spells(wizards)), most=3)
        yield _checklist_line(
            not unrolled, "Spells", f"to roll for {unrolled}" if unrolled else "chosen"
        )
    if any(state.hides_places(side) and state.pieces_of(side) for side in SIDES):
        yield small(f"Places are hidden until the battle begins. {bold('Deployment')} shows yours.")


def _reinforcement_lines(state: State) -> Iterator[str]:
    """Yield what each person who is not ready may still spend in a campaign."""
    unready = (seat for seat in state.seats if not seat.ready and seat.player != COMPUTER)
    left = {seat: points_to_spend(state, seat.side, seat.player.id) for seat in unready}
    if parts := [
        f"{seat.player.name} has {number(n)} points left" for seat, n in left.items() if n
    ]:
        is_done = not any(may_reinforce(state, seat) for seat in left)
        yield _checklist_line(is_done, "Reinforcements", ", ".join(parts))


def own_checklist_lines(state: State, player: Player) -> Iterator[str]:
    """Yield the checklist, and then a line that tells this player who the game waits for."""
    yield from checklist_lines(state)
    seat = state.seat_of(player)
    if seat and not (seat.ready or next_set_up_step(state, player)):
        when = "the lists are shown" if state.lists_are_sealed else "the other side is ready"
        yield f"You have done your part for now. You will be pinged when {when}."
    else:
        yield waiting_sentence(*unready_players_and_empty_sides(state))


def _checklist_line(done: bool, what: str, how: str) -> str:
    return f"{DONE if done else TO_DO} {bold(f'{what}:')} {how}"


def _battlefield_text(state: State) -> str:
    if not (pieces := {section.piece for section in state.sections.values()}):
        return "no terrain yet" if state.mapped else "on your own map"
    return ", ".join(filter(None, (state.theme, f"{count(len(pieces), 'piece')} of terrain")))


def _fleet_text(state: State, side: Side) -> str:
    fleet = ships_bought_by(state, side)
    if not fleet:
        return f"{side} none"
    hulls = count_hulls(piece.rating for piece in fleet)
    return f"{side} {hulls} ({number(sum(ship_points(state, piece) for piece in fleet))} points)"


def _army_text(state: State, side: Side) -> str:
    if not (units := units_of(state, side)):
        return f"{side} none"
    guessed = sum(unit.guessed for unit in units)
    doubt = f" ({count(guessed, 'profile')} guessed)" if guessed else ""
    is_seen = state.has_land_map and side not in unseen_sides(state)
    waiting = len(unplaced_units(state, units)) if is_seen else 0
    off = f" ({waiting} not on the map)" if waiting else ""
    return f"{side} {army_totals(len(units), army_points(units))}{doubt}{off}"
