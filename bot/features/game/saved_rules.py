"""Saves a game's rules for its server, and finds saved rules for a new game."""

import msgspec

from bot.features.context import Context, answer
from bot.features.game.checklist import rule_changes
from bot.features.saved_items import check_may_change, load_item, save_item
from bot.stored_records import to_json
from bot.ui.queries.club import ListSaved, SaveRules
from bot.ui.queries.general import OpenGame
from bot.ui.reply import Button, Reply
from rules.core.permissions import players_may_set_switches
from rules.core.refusal import Refusal
from rules.core.words import quoted
from rules.parsing.names import exact_matches, find_key, new_name
from rules.record import replace
from rules.table.switches import RULE_SETS, HouseRules

BUILT_IN = {str(name): (words,) for name, words in RULE_SETS.items()}


async def with_saved_rules(query: OpenGame, context: Context) -> OpenGame:
    """Return the query with its named set of rules looked up and filled in."""
    if query.house or query.rules in RULE_SETS:
        return query
    saved = await context.store.saved.names(context.caller, "rules")
    name = find_key(query.rules, BUILT_IN | dict.fromkeys(saved, ()), "set of rules")
    if name in RULE_SETS:
        return replace(query, rules=name)
    house = msgspec.json.decode(await load_item(context, "rules", name), type=HouseRules)
    return replace(query, rules=name, house=house)


@answer.register
async def _save_rules(query: SaveRules, context: Context) -> Reply:
    check_may_change(context.caller, "rules")
    name, house = new_name(query.name), HouseRules.of(context.state)
    if exact_matches(name, list(BUILT_IN), lambda key: (key, *BUILT_IN[key])):
        raise Refusal(f"{quoted(name)} means rules that I come with. Give yours another name.")
    if not (house.switches or house.machines or house.rules or house.weather):
        nothing = "This game's rules are as written, so there is nothing to save."
        advice = " `/game option`, `/rule define` and `/fleet define-gun` change them."
        raise Refusal(nothing + advice if players_may_set_switches(context.state) else nothing)
    done = await save_item(context, "rules", name, rule_changes(context.state), to_json(house))
    use = "Anyone here can choose it as the `rules` of `/game new`."
    return Reply([done, use], [Button("Saved rules", ListSaved("rules"))])
