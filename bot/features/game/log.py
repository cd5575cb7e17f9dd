"""Handles `/game log`, and the buttons that show earlier entries again."""

from collections.abc import Collection, Iterator, Sequence
from functools import partial

from bot.features.context import Context, answer
from bot.features.game.explanations import explanation_lines, topic_keys
from bot.features.game.narration.entries import attributed_summary, event_lines
from bot.features.game.narration.game import is_league_ruling
from bot.features.game.results import details_buttons
from bot.features.game.story import story_lines
from bot.stored_records import Entry, Game
from bot.ui.markup import bold, relative_time, small
from bot.ui.queries.general import Log, Retell
from bot.ui.reply import Button, Reply
from rules.core.dice import NamedRoll
from rules.core.limits import check_number
from rules.core.words import capitalise, with_details
from rules.table.ending import GameEnded

ENTRIES_SHOWN = 8
MOST_DICE_SHOWN = 30
SEALED_DICE_TOPIC = "sealed-dice"


@answer.register
async def _show_log(query: Log, context: Context) -> Reply:
    game = await context.load_game(query.game)
    check_number("The entry", query.entry, 1, game.version)
    last = min(query.entry or query.until or game.version, game.version)
    first = query.entry or max(1, last - ENTRIES_SHOWN + 1)
    seen = await context.store.games.entries(game, first, last, context.player)
    entries = [entry for entry in seen if entry.is_listed]
    standing = set(await context.store.games.standing(game, first - 1))
    lines = [bold(f"Game {game.number}: #{first} to #{last} of {game.version}")]
    entry_lines = (
        line for e in entries for line in _entry_lines(e, standing, in_full=bool(query.entry))
    )
    lines += await context.compute(partial(list, entry_lines))
    if not query.entry:
        lines.append(small("`/game log` with an `entry` gives it in full."))
    elif not entries:
        lines.append("That entry is private.")
    buttons = list(details_buttons(game, entries)) if query.entry else []
    if first > 1:
        buttons.append(Button("Older", Log(None, game.number, first - 1)))
    if last < game.version:
        buttons.append(Button("Newer", Log(None, game.number, last + ENTRIES_SHOWN)))
    return Reply(lines, buttons, private=True, again=Log(query.entry, game.number, last))


def undone_label(entry: Entry, standing: Collection[int]) -> str:
    """Return " (undone)" for an order that has been taken back, or else an empty string."""
    undone = entry.is_order and entry.version not in standing and not is_league_ruling(entry)
    return " (undone)" if undone else ""


def _entry_lines(entry: Entry, standing: Collection[int], in_full: bool) -> Iterator[str]:
    head = bold(f"#{entry.version}") + undone_label(entry, standing)
    if in_full:
        yield from (
            f"{head} {entry.player.name}, {relative_time(entry.at)}",
            *event_lines(entry.events),
        )
    else:
        yield f"{head} {attributed_summary(entry.player.name, entry.events)}"
    if entry.dice:
        shown = entry.dice if in_full else entry.dice[:MOST_DICE_SHOWN]
        faces = " ".join(str(face) for _, face in shown) + (" …" if shown != entry.dice else "")
        hand_note = f" ({entry.by_hand} entered by hand)" if entry.by_hand else ""
        yield small(f"Dice: {faces}{hand_note}")


@answer.register
async def _retell_entries(query: Retell, context: Context) -> Reply:
    game, _ = await context.load_step(query.game, query.last)
    entries = await context.store.games.entries(game, query.first, query.last, context.player)
    if query.how == "why":
        return Reply(_why_lines(game, entries), private=True)
    steps = [(game, entry) for entry in entries if entry.is_listed]
    story = list(story_lines(steps, brief=query.how == "again"))
    dice = [line for _, entry in steps for line in _dice_lines(entry) if query.how == "in full"]
    return Reply([*story, *([bold("The dice, in order"), *dice] if dice else [])], private=True)


def _why_lines(game: Game, entries: Sequence[Entry]) -> list[str]:
    """Return the rules behind these entries, with the seal or seed at a game's start or end."""
    events = [event for entry in entries for event in entry.events]
    keys, ended = topic_keys(events), any(isinstance(event, GameEnded) for event in events)
    if entries[0].version > 1 and not ended:
        return list(explanation_lines(keys, game.state))
    others = (key for key in keys if key != SEALED_DICE_TOPIC)
    seed = [f"Dice seed: {game.seed}"] if ended else []
    rules = explanation_lines([*others, SEALED_DICE_TOPIC], game.state)
    return [*rules, f"This game's seal is {game.seal}.", *seed]


def _dice_lines(entry: Entry) -> list[str]:
    """Return a line for each roll, or one for all if the entry was saved before rolls had names."""
    if entry.rolls or not entry.dice:
        return [_roll_line(roll) for roll in entry.rolls]
    return [small(" ".join(str(face) for _, face in entry.dice))]


def _roll_line(roll: NamedRoll) -> str:
    what = f"{roll.purpose} re-roll" if roll.reroll else roll.purpose
    faces = " ".join(map(str, roll.faces))
    line = with_details(faces, roll.needs and f"needs {roll.needs}")
    return small(f"{roll.by}, {what}: {line}" if roll.by else f"{capitalise(what)}: {line}")
