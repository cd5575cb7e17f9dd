"""Looking at fires and terrain."""

from collections.abc import Iterator

from bot.markup import bold
from bot.narration.telling import percent, tell
from bot.queries.why import why
from bot.query import Query
from bot.reply import Reply
from bot.sitting import Sitting
from rules import State
from rules.dice import chance
from rules.fire.burning import NoNeighbours, chance_to_spread, fires, is_spent, loners, threats
from rules.fire.hits import fire_at
from rules.fire.materials import needs_to_burn_on, needs_to_catch
from rules.pieces import Section
from rules.troops.units import ashore
from rules.words import series


class FireStatus(Query):
    async def answer(self, sitting: Sitting) -> Reply:
        state = sitting.state
        if not (burning := fires(state)):
            return Reply(["Nothing is burning. `/fire ignite` tests whether something catches."])
        needs = needs_to_burn_on(state)
        lines = [
            f"{bold('Burning:')} {series((fire.label for fire in burning), most=len(burning))}.",
            f"Each burns on with a {needs}+ ({percent(chance(needs))}).",
            *_threat_lines(state),
        ]
        for unit in ashore(state):
            if found := fire_at(state, unit):
                lines.append(f"{unit.name}: {'inside' if found[1] else 'beside'} {found[0].label}.")
        if alone := loners(burning):
            lines += tell(NoNeighbours(alone))
        return Reply(lines, [why("burning-out", "spreading")])


def _threat_lines(state: State) -> Iterator[str]:
    at_risk = {k: v for k, v in threats(state).items() if not is_spent(state, state.sections[k])}
    if at_risk:
        yield bold("Threatened next turn")
    for threatened, sources in at_risk.items():
        section = state.sections[threatened]
        risk = percent(chance_to_spread(state, section, len(sources)))
        yield (
            f"• {section.label}: {bold(risk)}, from {series(fire.label for fire in sources)} "
            f"(needs {needs_to_catch(state, section.category)}+)."
        )


class ListTerrain(Query):
    async def answer(self, sitting: Sitting) -> Reply:
        state = sitting.state
        if not state.sections:
            return Reply(["There is no terrain. `/terrain add` adds a piece, or a whole list."])
        lines = [section_line(state, section) for section in state.sections.values()]
        return Reply(lines, [why("terrain")])


def section_line(state: State, section: Section) -> str:
    fire = "" if section.fire == "unburnt" else f", {bold(section.fire)}"
    near = series(state.sections[each].label for each in section.near)
    return (
        f"{bold(section.label)}: {section.kind}, {section.category}{fire}"
        f"{f'; near {near}' if near else ''}."
    )
