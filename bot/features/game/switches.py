"""Shows a game's switches, which turn optional rules on and off."""

from bot.features.context import Context, answer
from bot.features.game.checklist import rules_in_words
from bot.ui.markup import bold
from bot.ui.queries.general import ListOptions
from bot.ui.reply import Button, Reply
from bot.ui.set_up_buttons import CLUB_RULES
from rules.core.rulebook import RULEBOOK, about_switch
from rules.core.state import State
from rules.data.club_rules import CLUB
from rules.table.set_up import is_setting_up
from rules.table.switches import (
    FIXED_BY_LEAGUE,
    SWITCHES,
    ChooseRules,
    SetOption,
    allowed_switch_values,
    find_switch,
    rules_in_force,
    switch_value,
    why_switch_is_fixed,
)


@answer.register
async def _list_options(query: ListOptions, context: Context) -> Reply:
    state = context.state
    if not query.name:
        return _all_switches_reply(state)
    name = find_switch(query.name)
    if fixed := why_switch_is_fixed(context, name):
        return Reply([_switch_line(state, name), fixed], private=True)
    others = (
        value for value in allowed_switch_values(name) if value != switch_value(state.options, name)
    )
    buttons = [Button(f"Set to {value}", SetOption(name, value), "game") for value in others]
    return Reply([_switch_line(state, name)], buttons, private=True)


def _all_switches_reply(state: State) -> Reply:
    names = _relevant_switches(state)
    club = [] if state.kind == "land" else [name for name in CLUB.switches if name in names]
    lines = [_switch_line(state, name) for name in names if name not in club]
    if club:
        heading = bold("The club rules are ours, and not the authors'")
        lines = [
            heading,
            *(_switch_line(state, name) for name in club),
            bold("Other switches"),
            *lines,
        ]
    written = Button("Play as written", ChooseRules("written"), "game")
    other = written if rules_in_force(state)[0] == "club" else CLUB_RULES
    buttons = [other] if state.kind == "sea" and is_setting_up(state) and not state.league else []
    fixed = [FIXED_BY_LEAGUE] if state.league else []
    return Reply([f"Rules: {rules_in_words(state)}.", *fixed, *lines], buttons, private=True)


def _switch_line(state: State, name: str) -> str:
    return f"{bold(name)}: {switch_value(state.options, name)}. {about_switch(name)}"


def _relevant_switches(state: State) -> list[str]:
    """Return the names of the switches, without the naval ones in a land game with no ships."""
    on_land = state.scenario and state.kind != "sea" and not state.platforms
    return [name for name in SWITCHES if not (on_land and name in RULEBOOK.naval_switches)]
