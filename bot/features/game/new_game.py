"""Opening a new game in a channel."""

from functools import partial

from bot.features.context import Context, answer
from bot.features.game.ending import ask_to_end, confirm_end
from bot.features.game.new_game_battle_menu import battle_menu
from bot.features.game.saved_rules import with_rules
from bot.records import Step, to_json
from bot.store.scenarios import read_attached_scenario
from bot.store.scenarios_scenarios import OFFERED
from bot.ui.queries.general import OpenFromFile, OpenGame
from bot.ui.reply import Reply
from rules.armies.presets import ARMIES, PresetArmy
from rules.core.refusal import Refusal, Remedy
from rules.core.state import State
from rules.data.battlefields import THEMES
from rules.data.weather import today
from rules.parsing.names import find_key
from rules.record import replace
from rules.sea.fleets.presets import PRESETS, PresetFleet
from rules.table.consent import ending_by
from rules.table.ending import EndGame
from rules.table.new_game import NewGame
from rules.table.random_terrain import RandomTerrain
from rules.table.seats import Join, Ready
from rules.table.switches import SetOption
from rules.table.switches_rule_sets import RuleSet
from rules.weather.rolling import RollWeather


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
    steps = await context.compute(partial(_steps, query, context, end), _order(query))
    return await context.commit(*steps)


def _steps(query: OpenGame, context: Context, end: EndGame | None) -> list[Step]:
    steps = [context.resolve(context.next_game(), _order(query))]
    if query.at_once and steps[0][0].state.is_land_game:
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
