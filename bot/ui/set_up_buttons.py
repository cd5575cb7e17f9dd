"""Chooses the buttons of a game's set-up. The last in each list is the primary (blue) one."""

from collections.abc import Iterator

from bot.ui.queries.club import ListSaved
from bot.ui.queries.general import (
    AskProfiles,
    ListOptions,
    PasteArmy,
    PasteFleet,
    ShowArmies,
    ShowFleets,
    ShowWeather,
    Status,
    TakeSeat,
)
from bot.ui.queries.land import Deployment, PickLores
from bot.ui.queries.review import Review
from bot.ui.reply import Button
from rules.armies.presets import PresetArmy
from rules.armies.review_questions import review_questions
from rules.core.pieces import SIDES, Side
from rules.core.players import COMPUTER, Player
from rules.core.state import State
from rules.core.words import capitalise
from rules.land.army import army_of, lacks_army, may_choose_computers_army, units_of
from rules.magic.spell_rolls import wizards_of
from rules.record import replace
from rules.sea.fleets.limits import ships_bought_by
from rules.sea.fleets.presets import PRESETS, PresetFleet, defends_harbour
from rules.table.new_game import LEVELS, SetLevel
from rules.table.random_terrain import RandomTerrain, replaceable_sections, why_not_random_terrain
from rules.table.reinforcements import may_reinforce
from rules.table.seats import Ready
from rules.table.set_up import SetUpStep, next_set_up_step, seats_without_fleets
from rules.table.switches import SEALED_LISTS, ChooseRules, SetOption, rules_in_force
from rules.table.turns import EndTurn

NEWCOMER = Player("", "")  # stands for anyone who has no seat
JOIN_AS_ALLY = "Join as an ally…"
PRESET_FLEET = Button("Preset fleet", PresetFleet(), "game")
PASTE_FLEET = Button("Paste a fleet", PasteFleet(), "game")
PRESET_ARMY = Button("Preset army", PresetArmy(), "game")
PASTE_ARMY = Button("Paste an army", PasteArmy(), "game")
SAVED_ARMY = Button("Saved army", ListSaved("army"), "game")
PICK_A_FLEET = "Pick a fleet…"
SAVED_FLEET = Button(
    "Saved fleet", ListSaved("fleet"), "game", menu=PICK_A_FLEET, about="One of your own"
)
PROFILES = Button("Profiles", AskProfiles(), "game")
CLUB_RULES = Button("Use club rules", ChooseRules("club"), "game")
MY_LIST = Button("My list", Status())
SEAL_LISTS = Button("Seal the lists", SetOption(SEALED_LISTS, "on"), "game")
# The keys of the set-up buttons that change a force, besides those in the menu of fleets.
CHANGES_A_FORCE = ("fleet", "paste", "army", PASTE_ARMY.label, SAVED_ARMY.label, PROFILES.label)
MOST_OTHER_STEPS = 4  # of set-up, besides Why?, All options and the primary button
ALL_OPTIONS = Button("All options", Status())  # during set-up, the status has every button


def can_choose_club_rules(state: State) -> bool:
    """Return whether this is a sea game in set-up that could switch to the club rules."""
    return (
        state.kind == "sea"
        and not (state.turn or state.league or state.has_survivors)
        and rules_in_force(state)[0] != "club"
    )


def review_button(side: Side | None = None) -> Button:
    """Return the button that opens the review of an army."""
    return Button("Review", Review(side), "game")


def has_armies(state: State) -> bool:
    """Return whether both sides, and every seated player, have units."""
    seated = (army_of(state, seat.side, seat.player.id) for seat in state.seats)
    return all(units_of(state, side) for side in SIDES) and all(seated)


def _rules_buttons(state: State) -> Iterator[Button]:
    yield Button("Rules", ListOptions(), "game")
    if can_choose_club_rules(state):
        yield CLUB_RULES
    if state.options.sealed_lists == "off" and not state.league:
        yield SEAL_LISTS
    if seat := state.seat_of(COMPUTER):
        yield from _computer_menu(state, seat.side)


def _computer_menu(state: State, side: Side) -> Iterator[Button]:
    """Yield the computer's other levels and, on land, the ways to give it another army."""
    chooses_army = may_choose_computers_army(state, side)
    menu = f"Computer: {state.level}, and its army" if chooses_army else f"Computer: {state.level}"
    for level in LEVELS:
        if level != state.level:
            yield Button(capitalise(level), SetLevel(level), "game", menu=menu)
    if chooses_army:
        yield Button("Paste a list for it", PasteArmy(side), "game", menu=menu)
        yield Button("Give it a saved list", ListSaved("army", side), "game", menu=menu)


def _army_buttons(state: State) -> Iterator[Button]:
    units = [unit for side in SIDES for unit in units_of(state, side)]
    if state.kind == "land":
        yield from (PASTE_ARMY, PRESET_ARMY, SAVED_ARMY)
    if units:
        yield Button("Armies", ShowArmies(), "game")
    if (state.has_land_map and units) or (state.mapped and state.platforms):
        yield Button("Deployment", Deployment(), "game")
    if any(unit.guessed for unit in units):
        yield PROFILES
    if any(review_questions(state, side) for side in SIDES):
        yield review_button()


def _terrain_buttons(state: State, in_full: bool) -> dict[str, Button]:
    """Return Random terrain, unless one tap would replace what the players laid by hand."""
    wanted = not replaceable_sections(state) or (in_full and state.theme)
    offered = state.kind == "land" and wanted and not why_not_random_terrain(state)
    return {"terrain": Button("Random terrain", RandomTerrain(), "game")} if offered else {}


def set_up_buttons(
    state: State, player: Player, in_full: bool = False, private: bool = False
) -> list[Button]:
    """Return the next few steps of set-up and All options, or with `in_full` every button.

    The last is this player's next step, or else someone else's. `private` is for a message that
    only this player sees.
    """
    buttons: dict[SetUpStep | str, Button] = {
        side: Button(
            f"Join {side}", TakeSeat(side), "game", menu=JOIN_AS_ALLY if state.players(side) else ""
        )
        for side in SIDES
        if not state.players(side)
        or (in_full and COMPUTER not in state.players(side) and not state.league)
    }
    buttons |= _terrain_buttons(state, in_full)
    if not state.weather:
        buttons["weather"] = Button("Roll the weather", ShowWeather(), "game")
    if state.kind == "sea":
        buttons |= _preset_fleet_choices(state) | {"saved": SAVED_FLEET}
        buttons["fleet"] = PRESET_FLEET
        buttons["paste"] = PASTE_FLEET
    if state.platforms:
        buttons["fleets"] = Button("Fleets", ShowFleets(), "game")
    buttons |= {
        "army" if button is PRESET_ARMY else button.label: button for button in _army_buttons(state)
    }
    buttons |= _reinforcement_buttons(state, buttons)
    buttons |= {button.label: button for button in _rules_buttons(state)}
    if state.forces_are_fixed:
        kept = (key for key in buttons if key not in CHANGES_A_FORCE)
        buttons = {key: buttons[key] for key in kept if buttons[key].menu != PICK_A_FLEET}
    if not state.lists_are_sealed and any(wizards_of(state, side) for side in SIDES):
        buttons["spells"] = Button("Spells", PickLores(), "game")
    buttons["ready"] = Button(
        "Lock my list" if state.lists_are_sealed else "Ready", Ready(), "game"
    )
    if state.is_open and (state.platforms or state.kind != "sea"):
        buttons["start"] = Button("Start without seats", EndTurn(), "turn")
    # A full message loses its last menu, so that is the one which a command does as easily.
    buttons = dict(sorted(buttons.items(), key=lambda pair: pair[1].menu == JOIN_AS_ALLY))
    shown = buttons if in_full else _next_few_steps(state, player, private)
    if private and not (state.is_open or next_set_up_step(state, player)):
        few = (button for key, button in buttons.items() if key in shown)
        return [*few, replace(ALL_OPTIONS, primary=True)]
    needs = (next_set_up_step(state, person) for person in (player, *state.people(), NEWCOMER))
    primary: str = next(filter(None, needs), "ready")  # a key of `buttons`, or "seat"
    primary = _force_key(state) if primary == "reinforcements" else primary
    unopposed = state.has_land_map and not (state.points or has_armies(state))
    if (
        state.is_open
        and (state.platforms or state.units)
        and primary != "terrain"
        and not unopposed
    ):
        primary = (
            "start"
            if state.kind != "sea" or all(ships_bought_by(state, s) for s in SIDES)
            else "fleet"
        )
        primary = (
            "army" if state.kind == "land" and state.points and not has_armies(state) else primary
        )
    elif primary == "seat":
        primary = vacant = next(side for side in SIDES if not state.players(side))
        buttons[primary] = Button(f"Join {vacant}", TakeSeat(vacant, newcomer=True), "game")
    if state.lists_are_sealed and state.people() and not private:
        # Whoever presses this may have a sealed list already, which a preset would replace.
        buttons["army"] = buttons["fleet"] = MY_LIST
        shown = set(shown) - {"army", "fleet"}
    last = buttons.pop(primary, PRESET_FLEET)
    if not in_full and len(buttons.keys() & shown) > MOST_OTHER_STEPS:
        buttons.pop(SEAL_LISTS.label, None)  # All options has it
    few = (button for key, button in buttons.items() if key in shown)
    return [*few, *([] if in_full else [ALL_OPTIONS]), replace(last, primary=True)]


def _force_key(state: State) -> str:
    return "fleet" if state.kind == "sea" else "army"


def _reinforcement_buttons(state: State, buttons: dict[str, Button]) -> dict[str, Button]:
    """Relabel the buttons that choose a force, if they would only add to a campaign's survivors."""
    if not state.has_survivors:
        return {}
    paste = "paste" if state.kind == "sea" else PASTE_ARMY.label
    labels = {_force_key(state): "Preset reinforcements", paste: "Paste reinforcements"}
    return {key: replace(buttons[key], label=label) for key, label in labels.items()}


def _next_few_steps(state: State, player: Player, private: bool) -> set[str]:
    """Return the keys of the set-up buttons that are needed soon, by this player or by anyone."""
    own = state.seat_of(player) if private else None
    seats = [own] if own else [seat for seat in state.seats if seat.player != COMPUTER]
    unready = [seat for seat in seats if not seat.ready]
    no_fleet = [seat for seat in unready if seat in seats_without_fleets(state)]
    no_army = [seat for seat in unready if lacks_army(state, seat)]
    needs_fleet = no_fleet or (state.is_open and state.platforms)
    needs_army = not has_armies(state) and not (own and army_of(state, own.side, own.player.id))
    may_buy = any(may_reinforce(state, seat) for seat in unready)
    # A public message cannot tell who has a sealed list to lock.
    may_lock = state.lists_are_sealed and unready and not own
    has_bought = any(units_of(state, side) or ships_bought_by(state, side) for side in SIDES)
    wanted = {
        (SEAL_LISTS.label,): not (has_bought or COMPUTER in state.players()),
        SIDES: not own,
        ("terrain",): state.has_land_map,
        ("weather", "Deployment", PROFILES.label, CLUB_RULES.label): True,
        (review_button().label,): not own or review_questions(state, own.side),
        ("fleet", "paste"): needs_fleet or may_buy,
        ("army", PASTE_ARMY.label): needs_army or may_buy,
        ("ready",): may_lock or any(seat not in (*no_fleet, *no_army) for seat in unready),
        ("start",): state.platforms or state.units,
    }
    return {key for keys, is_wanted in wanted.items() if is_wanted for key in keys}


def _preset_fleet_choices(state: State) -> dict[str, Button]:
    has_harbour = any(defends_harbour(state, side) for side in SIDES)
    return {
        f"{name} fleet": Button(
            capitalise(name), PresetFleet(fleet=name), "game", menu=PICK_A_FLEET, about=fleet.about
        )
        for name, fleet in PRESETS.fleets.items()
        if has_harbour or not fleet.for_harbour
    }
