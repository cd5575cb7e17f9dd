"""Opens a game: from the menu of battles, a command or a scenario file."""

from collections.abc import Mapping, Sequence
from functools import partial

from bot.features.context import Context, answer
from bot.features.game.ending import ask_to_end, confirm_end
from bot.features.game.saved_rules import with_saved_rules
from bot.features.game.scenario_files import OFFERED, read_attached_scenario
from bot.stored_records import Step, to_json
from bot.ui.markup import bold
from bot.ui.queries.general import NewBattle, OpenFromFile, OpenGame
from bot.ui.reply import Button, Reply
from rules.armies.presets import ARMIES, PresetArmy
from rules.core.limits import LIMITS
from rules.core.refusal import Refusal, Remedy
from rules.core.state import State
from rules.core.words import capitalise
from rules.data.random_terrain import BATTLEFIELDS, THEMES
from rules.data.sea import WARSHIP
from rules.parsing.names import find_key
from rules.record import replace
from rules.sea.fleets.presets import PRESETS, PresetFleet
from rules.table.consent import ending_without_consent
from rules.table.ending import EndGame
from rules.table.new_game import NewGame, usual_rounds
from rules.table.random_terrain import RandomTerrain
from rules.table.seats import Join, Ready
from rules.table.switches import SetOption
from rules.weather.rolling import RollWeather
from rules.weather.tables import current_weather

# Four menus leave one row for buttons, so these battles share a menu.
BATTLES_IN_MENU, MORE_BATTLES = ("Convoy", "Fog"), "More battles, or armies on land…"
ARMY_SIZES = (None, 500, 750, 1000, 1500, 2000, 2500, 3000, 5000, LIMITS.army_points)
QUICK_BATTLE = Button(
    "Battle the computer",
    OpenGame("sea", PRESETS.ready_made, opponent="computer", at_once=True, rules="club"),
    primary=True,
)
QUICK_LAND_BATTLE = Button(
    "Fight on land",
    OpenGame("land", BATTLEFIELDS.points, True, BATTLEFIELDS.rounds, "computer", at_once=True),
)


def battle_menu(query: OpenGame) -> Reply:
    """Return the menu of battles, with choices for the terms and a button for each scenario."""
    if query.scenario == "land" or (query.points or 0) > WARSHIP.max_points:
        return _land_battle_menu(replace(query, scenario="land", browsing=True))
    chosen, browsing = replace(query, browsing=False), replace(query, browsing=True)
    fleets = {
        f"{points} points": replace(
            browsing, points=None if points == WARSHIP.max_points else points
        )
        for points in range(WARSHIP.max_points, WARSHIP.min_points - 1, -WARSHIP.min_points)
    }
    on_land = OpenGame(
        "land",
        rounds=query.rounds,
        opponent=query.opponent,
        browsing=True,
        level=query.level,
        side=query.side,
        rules=_rules_on_land(query.rules),
        sealed_lists=query.sealed_lists,
        clock=query.clock,
    )
    lines, starts = _scenario_lines_and_buttons(list(OFFERED), chosen)
    choices = [
        *_term_menus(browsing, {"Fleets": fleets}),
        *(
            replace(button, menu=MORE_BATTLES)
            for button in starts
            if button.label in BATTLES_IN_MENU
        ),
        *_army_size_choices(on_land, MORE_BATTLES),
    ]
    starts = [button for button in starts if button.label not in BATTLES_IN_MENU]
    quick = Button("Start at sea", replace(chosen, scenario="sea"), primary=True)
    primary = QUICK_BATTLE if chosen == OpenGame() else quick
    return Reply([bold("Choose a battle"), *lines], [*choices, *starts, primary], private=True)


def _land_battle_menu(query: OpenGame) -> Reply:
    chosen = replace(query, browsing=False)
    lines, starts = _scenario_lines_and_buttons(
        [name for name, scenario in OFFERED.items() if not scenario.sea], chosen
    )
    sizes = _army_size_choices(query, f"Armies: {_army_size_label(query.points).lower()}")
    primary = Button("Start on land", _start_query(chosen, "land"), primary=True)
    others = [button for button in starts if button.request != primary.request]
    buttons = [
        *_term_menus(query, {}),
        *sizes,
        Button(
            "At sea…",
            OpenGame(rules=query.rules, sealed_lists=query.sealed_lists, clock=query.clock),
        ),
        *others,
        primary,
    ]
    return Reply([bold("Choose a land battle"), *lines], buttons, private=True)


def _term_menus(browsing: OpenGame, more: Mapping[str, Mapping[str, OpenGame]]) -> list[Button]:
    """Return the menus for the opponent and the map, with `more` menus between them."""
    terms = {
        "Opponent": {
            "Another player": replace(browsing, opponent=None, level="normal", side=None),
            "The computer": replace(browsing, opponent="computer", side=None),
            "The computer, with me as Blue": replace(browsing, opponent="computer", side="Blue"),
        },
        **more,
        "Positions": {
            "On the bot's map": replace(browsing, map=None),
            "We keep our own": replace(browsing, map=False),
        },
    }
    return [
        Button(label, request, menu=f"{what}: {_chosen_label(browsing, options)}")
        for what, options in terms.items()
        for label, request in options.items()
    ]


def _scenario_lines_and_buttons(
    names: Sequence[str], chosen: OpenGame
) -> tuple[list[str], list[Button]]:
    return (
        [f"• {bold(capitalise(name))}: {OFFERED[name].objective}" for name in names],
        [Button(capitalise(name), _start_query(chosen, name)) for name in names],
    )


def _start_query(chosen: OpenGame, name: str) -> OpenGame:
    """Return the query that starts a scenario from the menu, on the terms chosen.

    The bot's map is the default on land too. Players who keep their own still get a picture of the
    terrain, as when they type the command.
    """
    if not OFFERED[name].sea:
        rounds = chosen.rounds or usual_rounds(OFFERED[name])
        chosen = replace(chosen, rules=_rules_on_land(chosen.rules), rounds=rounds)
    if not OFFERED[name].sea and not chosen.opponent:
        chosen = replace(chosen, map=None if chosen.map is False else True)
    return replace(chosen, scenario=name)


def _rules_on_land(rules: str) -> str:
    """Return the rules to use on land, where the club rules do not apply."""
    return "written" if rules == "club" else rules


def _army_size_choices(query: OpenGame, title: str) -> list[Button]:
    return [
        Button(_army_size_label(size), replace(query, points=size), menu=title)
        for size in ARMY_SIZES
    ]


def _army_size_label(points: int | None) -> str:
    return f"{points:,} points each" if points else "No limit"


def _chosen_label(query: OpenGame, options: Mapping[str, OpenGame]) -> str:
    """Return the label of the option that is now chosen, for its menu's title."""
    return next(
        (label.lower() for label, option in options.items() if option == query), "as you typed"
    )


@answer.register
async def _open_from_file(query: OpenFromFile, context: Context) -> Reply:
    scenario = await context.in_worker(read_attached_scenario, query.file)
    return await _open_or_offer_game(replace(query.game, attached=scenario), context)


@answer.register
async def _open_or_offer_game(query: OpenGame, context: Context) -> Reply:
    query = await with_saved_rules(query, context)
    if query.browsing or not (query.scenario or query.opponent or query.attached):
        return battle_menu(replace(query, house=None))  # its name is enough for a button
    _new_game_order(query).check()
    game = context.game
    if game.state.result or not game.version:
        return await open_game(query, context, None)
    if game.state.league:
        raise Refusal("This league game needs a result first.", remedy=Remedy.SETTLE_FIXTURE)
    if query.choice == "ask":
        return await ask_to_end(context, to_json(query))
    untouched = replace(game.state, last_id=0) == State() or (
        game.state.scenario and game.basis == 1 and not game.state.campaign
    )
    if query.choice or untouched:
        return await open_game(query, context, ending_without_consent(context))
    scenario = find_scenario_name(query.scenario)
    return confirm_end(context, replace(query, scenario=scenario, house=None))


@answer.register
async def _start_new_battle(query: NewBattle, context: Context) -> Reply:
    """Roll the next game's weather and end the open table's game. Both are saved, or neither is."""
    if not (context.state.is_open or context.state.result):
        raise Refusal("Players have taken seats in this game since. `/game new` starts another.")

    def steps() -> list[Step]:
        # The roll may be for one of the old game's own seasons.
        cleared = State(own_weather=context.state.own_weather)
        opening = context.resolve(replace(context.next_game(), state=cleared), query.roll)
        if context.state.result:
            return [opening]
        end = ending_without_consent(context)
        return [context.resolve(context.game, end, f"{opening[1].cause}-end"), opening]

    return await context.commit(*await context.compute(steps, query))


async def resolve_terms(
    context: Context,
    scenario: str | None,
    points: int | None,
    rules: str | None,
    sealed_lists: bool | None,
    clock: int | None,
) -> NewGame:
    """Turn typed options into terms that can be stored, and that no later edit of a file changes.

    As from the menu, a land battle is on the bot's map and has a last round.
    """
    terms = _new_game_order(
        await with_saved_rules(
            OpenGame(scenario, points, rules=rules or "written", clock=clock), context
        )
    )
    terms.check()
    return replace(terms, map=True, rounds=usual_rounds(terms.scenario), sealed_lists=sealed_lists)


async def open_game(query: OpenGame, context: Context, end: EndGame | None) -> Reply:
    """Open a new game and, given `end`, end the old one. Both are saved, or neither is."""
    steps = await context.compute(
        partial(_opening_steps, query, context, end), _new_game_order(query)
    )
    return await context.commit(*steps)


def _opening_steps(query: OpenGame, context: Context, end: EndGame | None) -> list[Step]:
    """Return the steps that end the old game, open the new one and do any one-tap set-up."""
    steps = [context.resolve(context.next_game(), _new_game_order(query))]
    if query.at_once and steps[0][0].state.kind == "land":
        context.add_step(steps, Join())
        context.add_step(steps, RandomTerrain())
        game = steps[-1][0]
        context.add_step(steps, RollWeather(THEMES[game.state.theme or ""].seasons[0]))
        army = list(ARMIES)[(game.number - 1) % len(ARMIES)]  # another one each game
        context.add_step(steps, PresetArmy(army=army))
        context.add_step(steps, Ready())
    elif query.at_once:
        context.add_step(steps, Join())
        if not steps[-1][0].state.weather:
            context.add_step(steps, RollWeather(PRESETS.season))
        state = steps[-1][0].state
        # A first battle should have its guns.
        if current_weather(state).gunpowder == "never" and not state.has_covered_guns:
            context.add_step(steps, SetOption("covered-gun-decks", "on"))
        context.add_step(steps, PresetFleet())
        context.add_step(steps, Ready())
    cause = steps[0][1].cause
    closing = [context.resolve(context.game, end, f"{cause}-end")] if end else []
    return [*closing, *steps]


def find_scenario_name(typed: str | None) -> str:
    """Return the name in `OFFERED` of the scenario that a player typed, which by default is sea."""
    spellings = {name: scenario.spellings for name, scenario in OFFERED.items()}
    return find_key(typed or "sea", spellings, "scenario")


def _new_game_order(query: OpenGame) -> NewGame:
    return NewGame(
        query.attached or OFFERED[find_scenario_name(query.scenario)],
        points=query.points,
        map=query.map,
        rounds=query.rounds,
        computer=bool(query.opponent),
        rules="club" if query.rules == "club" else "written",
        level=query.level,
        side=query.side,
        house=query.house,
        sealed_lists=query.sealed_lists,
        clock=query.clock,
    )
