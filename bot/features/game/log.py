"""The numbered history."""

from collections.abc import Collection, Iterator
from functools import partial

from bot.features.context import Context, answer
from bot.features.game.explanations import explanation, keys_of
from bot.features.game.narration.entries import attributed, lines_of
from bot.features.game.narration.game import is_league_ruling
from bot.features.game.results import story_lines
from bot.records import Entry
from bot.ui.markup import bold, small, when
from bot.ui.queries.general import Log, Retell
from bot.ui.reply import Button, Reply
from rules.core.dice import NamedRoll
from rules.core.limits import check_number
from rules.core.words import capital, with_details

PAGE = 8  # entries
MOST_DICE_SHOWN = 30
SEALED = "sealed-dice"


@answer.register
async def _log(query: Log, context: Context) -> Reply:
    game = await context.numbered(query.game)
    check_number("The entry", query.entry, 1, game.version)
    last = min(query.entry or query.until or game.version, game.version)
    first = query.entry or max(1, last - PAGE + 1)
    entries = [e for e in await context.store.games.entries(game, first, last) if e.is_public]
    standing = set(await context.store.games.standing(game, first - 1))
    lines = [bold(f"Game {game.number}: #{first} to #{last} of {game.version}")]
    told = (line for e in entries for line in _entry_lines(e, standing, in_full=bool(query.entry)))
    lines += await context.compute(partial(list, told))
    lines.append(small("`/game log` with an `entry` gives it in full."))
    turns = {"Older": first > 1 and first - 1, "Newer": last < game.version and last + PAGE}
    buttons = [Button(k, Log(None, game.number, until)) for k, until in turns.items() if until]
    return Reply(lines, buttons, private=True, again=Log(query.entry, game.number, last))


def undone_mark(entry: Entry, standing: Collection[int]) -> str:
    undone = entry.is_order and entry.version not in standing and not is_league_ruling(entry)
    return " (undone)" if undone else ""


def _entry_lines(entry: Entry, standing: Collection[int], in_full: bool) -> Iterator[str]:
    head = bold(f"#{entry.version}") + undone_mark(entry, standing)
    if in_full:
        yield from (f"{head} {entry.player.name}, {when(entry.at)}", *lines_of(entry.events))
    else:
        yield f"{head} {attributed(entry.player.name, entry.events)}"
    if entry.dice:
        shown = entry.dice if in_full else entry.dice[:MOST_DICE_SHOWN]
        faces = " ".join(str(face) for _, face in shown) + (" …" if shown != entry.dice else "")
        hand = f" ({entry.by_hand} entered by hand)" if entry.by_hand else ""
        yield small(f"Dice: {faces}{hand}")


@answer.register
async def _retell(query: Retell, context: Context) -> Reply:
    game, _ = await context.load_step(query.game, query.last)
    entries = await context.store.games.entries(game, query.first, query.last)
    if query.how == "why":
        keys = keys_of(event for entry in entries for event in entry.events)
        if query.first > 1:
            return Reply(list(explanation(keys)), private=True)
        lines = explanation([*(key for key in keys if key != SEALED), SEALED])
        return Reply([*lines, f"This game's seal is {game.seal}."], private=True)
    steps = [(game, entry) for entry in entries if entry.is_public]
    told = list(story_lines(steps, brief=query.how == "again"))
    rolls = [roll for _, entry in steps for roll in entry.rolls if query.how == "in full"]
    listed = [bold("The dice, in order"), *map(_roll_line, rolls)] if rolls else []
    return Reply([*told, *listed], private=True)


def _roll_line(roll: NamedRoll) -> str:
    what = f"{roll.purpose} re-roll" if roll.reroll else roll.purpose
    faces = " ".join(map(str, roll.faces))
    line = with_details(faces, roll.needs and f"needs {roll.needs}")
    return small(f"{roll.by}, {what}: {line}" if roll.by else f"{capital(what)}: {line}")
