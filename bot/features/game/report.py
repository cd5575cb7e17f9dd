"""Handles `/game report`, which writes a battle report in Markdown for a club's forum."""

from collections.abc import Collection, Iterator, Sequence

from bot.base.spool import Spool
from bot.features.context import Context, answer
from bot.features.game.entry_pages import for_each_page
from bot.features.game.narration.campaigns import campaign_lines
from bot.features.game.narration.entries import event_lines
from bot.features.game.narration.game import is_league_ruling, running_score
from bot.features.land.unit_lines import armies_in_brief
from bot.stored_records import Entry, Game
from bot.ui.markup import SMALL, bold, to_markdown
from bot.ui.narration import turn_title
from bot.ui.queries.general import Report
from bot.ui.reply import Button, Reply, Scene
from rules.core.pieces import SIDES
from rules.core.state import State
from rules.core.words import count, join_words
from rules.land.victory import is_scored
from rules.table.ending import is_land_battle
from rules.table.turns import TurnBegan

MOST_MAPS = 9  # Discord takes ten files, and one is the report


@answer.register
async def _write_report(query: Report, context: Context) -> Reply:
    game, games = await context.load_game(query.game), context.store.games
    context.rate_limit("reports and exports")
    writer, pictures = ReportWriter(game, set(await games.standing(game, 0))), {}
    await for_each_page(games, game, writer.add, context.in_worker)
    mapped = [
        round_number
        for round_number in writer.ends
        if round_number >= query.maps_from and game.state.can_be_drawn
    ]
    for number in mapped[:MOST_MAPS]:
        then, _ = await context.load_step(game.number, writer.ends[number])
        pictures[_map_name(number)] = Scene(then.state)
    later = mapped[MOST_MAPS:][:1]
    return Reply(
        [
            bold(f"Battle report. {turn_title(game.state)}"),
            *_score_lines(game.state),
            *luck_lines(game.state),
            *campaign_lines(game.state),
        ],
        [
            Button(f"Maps from round {round_number}", Report(game.number, round_number))
            for round_number in later
        ],
        files={"report.md": writer.finish()},
        pictures=pictures,
    )


def _map_name(number: int) -> str:
    return f"round-{number}.png"


def _score_lines(state: State) -> list[str]:
    return [running_score(state)] if is_land_battle(state) and is_scored(state) else []


def _section(title: str, lines: Sequence[str]) -> Iterator[str]:
    if lines:
        yield from ("", f"## {title}")
    for line in lines:
        if line.startswith("• "):
            yield f"- {to_markdown(line.removeprefix('• '))}"
        else:
            yield from ("", to_markdown(line), "")


def luck_lines(state: State) -> Iterator[str]:
    """Yield each side's wounds dealt and tests passed, against the numbers expected."""
    for side in SIDES:
        if luck := state.luck.get(side):
            tallies = {
                f"dealt {count(luck.wounds, 'wound')}": luck.wounds_due,
                f"passed {luck.passed} of {count(luck.tests, 'test')}": luck.passes_due,
            }
            parts = (f"{got} against {due:.1f} expected" for got, due in tallies.items() if due)
            yield f"{side}'s luck: {join_words(parts) or 'even'}."


class ReportWriter:
    """Writes a report a few entries at a time, so that a long game is never all in memory."""

    def __init__(self, game: Game, standing: Collection[int]) -> None:
        self.ends: dict[int, int] = {}  # each round's last entry
        self._game, self._standing, self._file = game, standing, Spool()
        self._round = 0  # set-up
        state = game.state
        seated = (side for side in SIDES if state.players(side))
        sides = (f"{side}: {join_words(p.name for p in state.players(side))}." for side in seated)
        title = to_markdown(state.scenario.title) if state.scenario else "A battle"
        summary = to_markdown(" ".join((f"{bold(turn_title(state))}.", *sides)))
        self._write([f"# {title}", "", summary])

    def add(self, entries: Sequence[Entry]) -> None:
        lines: list[str] = []
        listed = (entry for entry in entries if entry.is_listed)
        for entry in (e for e in listed if e.version in self._standing or is_league_ruling(e)):
            number = next((e.round for e in entry.events if isinstance(e, TurnBegan)), self._round)
            if number not in self.ends:
                lines += [*self._map(), "", f"## Round {number}" if number else "## Set-up", ""]
            self._round, self.ends[number] = number, entry.version
            lines += _entry_bullets(entry)
        self._write(lines)

    def finish(self) -> Spool:
        game = self._game
        luck = [f"- {to_markdown(line)}" for line in luck_lines(game.state)] or [
            "Nothing has been rolled that one side wanted more than the other."
        ]
        seed = f", seed: `{game.seed}`" if game.state.result else ""
        armies = [*armies_in_brief(game.state), *_score_lines(game.state)]
        campaign = list(campaign_lines(game.state, in_full=True))
        self._write(
            [*self._map(), *_section("The armies", armies), *_section("The campaign", campaign)]
        )
        self._write(["", "## Luck", "", *luck, "", f"Dice seal: `{game.seal}`{seed}"])
        return self._file

    def _map(self) -> list[str]:
        if not (self._round and self._game.state.can_be_drawn):
            return []
        return ["", f"![The table after round {self._round}]({_map_name(self._round)})"]

    def _write(self, lines: Sequence[str]) -> None:
        self._file.append("".join(f"{line}\n" for line in lines).encode())


def _entry_bullets(entry: Entry) -> Iterator[str]:
    """Yield an entry as a Markdown bullet, with its details nested and no small print."""
    for place, line in enumerate(event_lines(entry.events)):
        if not line.startswith(SMALL):
            yield f"{'  ' if place else ''}- {to_markdown(line.removeprefix('• '))}"
