"""The menu of a bare `/game new`."""

from collections.abc import Mapping, Sequence

from bot.store.scenarios_scenarios import OFFERED
from bot.ui.markup import bold
from bot.ui.queries.general import OpenGame
from bot.ui.reply import Button, Reply
from rules.core.limits import LIMITS
from rules.core.words import capital
from rules.data.battlefields import BATTLEFIELDS
from rules.data.warship import WARSHIP
from rules.record import replace
from rules.sea.fleets.presets import PRESETS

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
