"""The battle report, for a club's forum."""

from collections.abc import Iterator, Sequence

from bot.handlers.context import Context, answer
from bot.present.narration.entry import lines_of
from bot.present.narration.turns import turn_title
from bot.protocol.history import Entry, Game
from bot.protocol.markup import SMALL, bold, to_markdown
from bot.protocol.queries import Report
from bot.protocol.reply import Button, Reply
from bot.protocol.scene import Scene
from rules import State
from rules.base.words import count, series
from rules.game.turn import TurnBegan
from rules.model.pieces import SIDES

MOST_MAPS = 9  # Discord takes ten files, and one is the report

Rounds = dict[int, list[Entry]]  # 0 is set-up


@answer.register
async def _report(query: Report, context: Context) -> Reply:
    game, games = await context.numbered(query.game), context.store.games
    standing = set(await games.standing(game, 0))
    entries = [e for e in await games.entries(game, 1, game.version) if e.version in standing]
    rounds, pictures = _rounds(entries), {}
    mapped = [each for each in rounds if each >= query.maps_from and game.state.has_chart]
    for number in mapped[:MOST_MAPS]:
        then, _ = await context.load_step(game.number, rounds[number][-1].version)
        pictures[_map_name(number)] = Scene(then.state)
    text = await context.off_loop(write_report, game, rounds)
    later = mapped[MOST_MAPS:][:1]
    return Reply(
        [bold(f"Battle report. {turn_title(game.state)}"), *luck_lines(game.state)],
        [Button(f"Maps from round {each}", Report(game.number, each)) for each in later],
        files={"report.md": text.encode()},
        pictures=pictures,
    )


def _rounds(entries: Sequence[Entry]) -> Rounds:
    rounds: Rounds = {}
    number = 0
    for entry in entries:
        number = next((e.round for e in entry.events if isinstance(e, TurnBegan)), number)
        rounds.setdefault(number, []).append(entry)
    return rounds


def _map_name(number: int) -> str:
    return f"round-{number}.png"


def luck_lines(state: State) -> Iterator[str]:
    for side in SIDES:
        if luck := state.luck.get(side):
            tallies = {
                f"dealt {count(luck.wounds, 'wound')}": luck.wounds_due,
                f"passed {luck.passed} of {count(luck.tests, 'test')}": luck.passes_due,
            }
            parts = (f"{got} against {due:.1f} expected" for got, due in tallies.items() if due)
            yield f"{side}'s luck: {series(parts) or 'even'}."


def write_report(game: Game, rounds: Rounds) -> str:
    state = game.state
    sides = (f"{s}: {series(p.name for p in state.players(s))}." for s in SIDES if state.players(s))
    blocks = [
        f"# {to_markdown(state.scenario.title) if state.scenario else 'A battle'}",
        to_markdown(" ".join((f"{bold(turn_title(state))}.", *sides))),
    ]
    for number, entries in rounds.items():
        blocks.append(f"## Round {number}" if number else "## Set-up")
        blocks.append("\n".join(line for entry in entries for line in _item(entry)))
        if number and state.has_chart:
            blocks.append(f"![The table after round {number}]({_map_name(number)})")
    luck = "\n".join(f"- {to_markdown(line)}" for line in luck_lines(state))
    blocks += [
        "## Luck",
        luck or "Nothing has been rolled that one side wanted more than the other.",
    ]
    blocks.append(f"Dice seal: `{game.seal}`" + (f", seed: `{game.seed}`" if state.result else ""))
    return "\n\n".join(blocks) + "\n"


def _item(entry: Entry) -> Iterator[str]:
    for place, line in enumerate(lines_of(entry.events)):
        if not line.startswith(SMALL):
            yield f"{'  ' if place else ''}- {to_markdown(line.removeprefix('• '))}"
