"""Opening a new game in a channel."""

from collections.abc import Mapping, Sequence
from functools import partial

from bot.features.context import Context, answer
from bot.features.game.ending import ask_to_end, confirm_end
from bot.features.game.saved_rules import with_rules
from bot.records import Step, to_json
from bot.store.scenarios import OFFERED, read_attached_scenario
from bot.ui.markup import bold
from bot.ui.queries.general import OpenFromFile, OpenGame, Rematch
from bot.ui.reply import Button, Reply
from rules.armies.presets import ARMIES, PresetArmy
from rules.core.limits import LIMITS
from rules.core.players import COMPUTER
from rules.core.refusal import Refusal, Remedy
from rules.core.state import State
from rules.core.words import capital
from rules.data.battlefields import BATTLEFIELDS, THEMES
from rules.data.warship import WARSHIP
from rules.data.weather import WEATHER
from rules.parsing.names import find_key
from rules.record import replace
from rules.sea.fleets.presets import PRESETS, PresetFleet
from rules.table.consent import ending_by
from rules.table.ending import EndGame
from rules.table.new_game import NewGame
from rules.table.random_terrain import RandomTerrain
from rules.table.rematch import OpenOnTerms, same_terms
from rules.table.seats import Join, Ready, present
from rules.table.set_up import is_complete
from rules.table.switches import RuleSet, SetOption
from rules.weather.rolling import RollWeather
from rules.weather.tables import today

# Four menus leave one row for buttons, so these battles share a menu.
IN_MENU, MORE = ("Convoy", "Fog"), "More battles, or armies on land…"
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
    """The terms so far, menus that change them, and a button that starts each scenario on them."""
    if query.scenario == "land" or (query.points or 0) > WARSHIP.max_points:
        return _land_menu(replace(query, scenario="land", browsing=True))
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
        side=query.side,
        rules=_rules_on_land(query.rules),
    )
    lines, starts = _scenarios(list(OFFERED), chosen)
    choices = [
        *_term_menus(browsing, {"Fleets": fleets}),
        *(replace(each, menu=MORE) for each in starts if each.label in IN_MENU),
        *_army_sizes(on_land, MORE),
    ]
    starts = [each for each in starts if each.label not in IN_MENU]
    quick = Button("Start at sea", replace(chosen, scenario="sea"), primary=True)
    blue = QUICK_BATTLE if chosen == OpenGame() else quick
    return Reply([bold("Choose a battle"), *lines], [*choices, *starts, blue], private=True)


def _land_menu(query: OpenGame) -> Reply:
    chosen = replace(query, browsing=False)
    lines, starts = _scenarios([name for name, each in OFFERED.items() if not each.sea], chosen)
    sizes = _army_sizes(query, f"Armies: {_size(query.points).lower()}")
    blue = Button("Start on land", _start(chosen, "land"), primary=True)
    others = [each for each in starts if each.request != blue.request]
    buttons = [
        *_term_menus(query, {}),
        *sizes,
        Button("At sea…", OpenGame(rules=query.rules)),
        *others,
        blue,
    ]
    return Reply([bold("Choose a land battle"), *lines], buttons, private=True)


def _term_menus(browsing: OpenGame, more: Mapping[str, Mapping[str, OpenGame]]) -> list[Button]:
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


def _scenarios(names: Sequence[str], chosen: OpenGame) -> tuple[list[str], list[Button]]:
    return (
        [f"• {bold(capital(name))}: {OFFERED[name].objective}" for name in names],
        [Button(capital(name), _start(chosen, name)) for name in names],
    )


def _start(chosen: OpenGame, name: str) -> OpenGame:
    """From the menu, the bot's map is the default on land too.

    Players who keep their own still get a picture of the terrain, as when they type the command.
    """
    if not OFFERED[name].sea:
        chosen = replace(chosen, rules=_rules_on_land(chosen.rules), level="normal")
    if not OFFERED[name].sea and not chosen.opponent:
        chosen = replace(chosen, map=None if chosen.map is False else True)
    return replace(chosen, scenario=name)


def _rules_on_land(rules: str) -> str:
    return "written" if rules == "club" else rules


def _army_sizes(query: OpenGame, title: str) -> list[Button]:
    return [Button(_size(each), replace(query, points=each), menu=title) for each in ARMY_SIZES]


def _size(points: int | None) -> str:
    return f"{points:,} points each" if points else "No limit"


def _chosen_label(query: OpenGame, options: Mapping[str, OpenGame]) -> str:
    return next((label.lower() for label, each in options.items() if each == query), "as you typed")


@answer.register
async def _rematch(query: Rematch, context: Context) -> Reply:
    if not (context.state.result and context.state.scenario):
        raise Refusal("A rematch follows a game that is over.", remedy=Remedy.SEE_STATUS)
    set_up = await _last_set_up(context)
    return await context.commit(*await context.in_worker(_steps, context, set_up))


async def _last_set_up(context: Context) -> State:
    """The game just before its first turn. Over the orders that stand, turns only go up."""
    game = context.game
    standing = (await context.store.games.standing(game, 0))[::-1]
    found, _ = await context.load_step(game.number, standing.pop(0))
    while standing:
        middle = len(standing) // 2
        then, _ = await context.load_step(game.number, standing[middle])
        if then.state.turn:
            standing = standing[:middle]
        else:
            found, standing = then, standing[middle + 1 :]
    return found.state


def _steps(context: Context, set_up: State) -> list[Step]:
    """An onlooker gets the same terms, and cannot sign others up for them."""
    end, terms = context.state, same_terms(set_up, context.state)
    seats = end.seats
    if context.player.id not in (each.id for each in present(end)):
        seats = tuple(seat for seat in seats if seat.player == COMPUTER)
        terms = replace(terms, referee=None, chaired=())
    steps = [context.resolve(context.next_game(), OpenOnTerms(terms, seats))]
    state = steps[0][0].state
    if COMPUTER in state.players() and state.seat_of(context.player) and is_complete(state):
        if (old := set_up.weather) and old.season and not state.weather:
            cold = old.table == WEATHER.climate.too_cold_for_lizardmen
            context.follow(steps, RollWeather(old.season, cold_anyway=cold))
        context.follow(steps, Ready())
    return steps


@answer.register
async def _from_file(query: OpenFromFile, context: Context) -> Reply:
    scenario = await context.in_worker(read_attached_scenario, query.file)
    return await _new_game(replace(query.game, attached=scenario), context)


@answer.register
async def _new_game(query: OpenGame, context: Context) -> Reply:
    query = await with_rules(query, context)
    if query.browsing or not (query.scenario or query.opponent or query.attached):
        return battle_menu(replace(query, house=None))  # its name is enough for a button
    _order(query).check()
    game = context.game
    if game.state.result or not game.version:
        return await open_game(query, context, None)
    if game.state.league:
        raise Refusal("This league game needs a result first.", remedy=Remedy.SETTLE_FIXTURE)
    if query.choice == "ask":
        return await ask_to_end(context, to_json(query))
    untouched = replace(game.state, last_id=0) == State() or (
        game.state.scenario and game.basis == 1
    )
    if query.choice or untouched:
        return await open_game(query, context, ending_by(context))
    return confirm_end(context, replace(query, scenario=_name(query), house=None))


async def fix_terms(
    context: Context, scenario: str | None, points: int | None, rules: str | None
) -> NewGame:
    """Typed options as terms that can be stored, and that no later edit of a file changes.

    As from the menu, a land battle is on the bot's map.
    """
    terms = _order(await with_rules(OpenGame(scenario, points, rules=rules or "written"), context))
    terms.check()
    return replace(terms, map=True)


async def open_game(query: OpenGame, context: Context, end: EndGame | None) -> Reply:
    """The old game's end and the new one's opening are saved together or not at all."""
    steps = await context.compute(partial(_steps_game, query, context, end), _order(query))
    return await context.commit(*steps)


def _steps_game(query: OpenGame, context: Context, end: EndGame | None) -> list[Step]:
    steps = [context.resolve(context.next_game(), _order(query))]
    if query.at_once and steps[0][0].state.kind == "land":
        context.follow(steps, Join())
        context.follow(steps, RandomTerrain())
        game = steps[-1][0]
        context.follow(steps, RollWeather(THEMES[game.state.theme or ""].seasons[0]))
        army = list(ARMIES)[(game.number - 1) % len(ARMIES)]  # another one each game
        context.follow(steps, PresetArmy(army=army))
        context.follow(steps, Ready())
    elif query.at_once:
        context.follow(steps, Join())
        if not steps[-1][0].state.weather:
            context.follow(steps, RollWeather(PRESETS.season))
        state = steps[-1][0].state
        # A first battle should have its guns.
        if today(state).gunpowder == "never" and not state.has_covered_guns:
            context.follow(steps, SetOption("covered-gun-decks", "on"))
        context.follow(steps, PresetFleet())
        context.follow(steps, Ready())
    cause = steps[0][1].cause
    closing = [context.resolve(context.game, end, f"{cause}-end")] if end else []
    return [*closing, *steps]


def _name(query: OpenGame) -> str:
    spellings = {name: scenario.spellings for name, scenario in OFFERED.items()}
    return find_key(query.scenario or "sea", spellings, "scenario")


def _order(query: OpenGame) -> NewGame:
    scenario = query.attached or OFFERED[_name(query)]
    terms = (query.points, query.map, query.rounds, bool(query.opponent))
    rules: RuleSet = "club" if query.rules == "club" else "written"
    return NewGame(scenario, *terms, rules, query.level, query.side, query.house)
