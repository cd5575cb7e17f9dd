"""Saving a game's rules for its server, and finding them for a new game."""

import msgspec

from bot.handlers.acting.shelves import check_may_change, fetch, keep
from bot.handlers.context import Context, answer
from bot.present.rule_lines import rule_changes
from bot.protocol.club_queries import ListSaved, SaveRules
from bot.protocol.history import to_json
from bot.protocol.queries import OpenGame
from bot.protocol.reply import Button, Reply
from rules.base.names import exact_matches, find_key, new_name
from rules.base.record import replace
from rules.base.refusal import Refusal
from rules.base.words import quoted
from rules.game.rule_sets import RULE_SETS, HouseRules

BUILT_IN = {str(name): (words,) for name, words in RULE_SETS.items()}


async def with_rules(query: OpenGame, context: Context) -> OpenGame:
    """The same terms, with the rules that were typed found by their name."""
    if query.house or query.rules in RULE_SETS:
        return query
    saved = await context.store.saved.names(context.caller, "rules")
    name = find_key(query.rules, BUILT_IN | dict.fromkeys(saved, ()), "set of rules")
    if name in RULE_SETS:
        return replace(query, rules=name)
    house = msgspec.json.decode(await fetch(context, "rules", name), type=HouseRules)
    return replace(query, rules=name, house=house)


@answer.register
async def _save_rules(query: SaveRules, context: Context) -> Reply:
    check_may_change(context.caller, "rules")
    name, house = new_name(query.name), HouseRules.of(context.state)
    if exact_matches(name, list(BUILT_IN), lambda each: (each, *BUILT_IN[each])):
        raise Refusal(f"{quoted(name)} means rules that I come with. Give yours another name.")
    if not (house.switches or house.machines):
        raise Refusal(
            "This game's rules are as written, so there is nothing to save. `/game option` sets "
            "a switch, and `/fleet define-gun` adds a gun."
        )
    done = await keep(context, "rules", name, rule_changes(context.state), to_json(house))
    use = "Anyone here can choose it as the `rules` of `/game new`."
    return Reply([done, use], [Button("Saved rules", ListSaved("rules"))])
