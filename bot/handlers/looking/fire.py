"""Looking at fires and terrain."""

from collections.abc import Iterator

from bot.handlers.context import Context, looking
from bot.present.narration.telling import percent, tell
from bot.present.why import why
from bot.protocol.markup import bold
from bot.protocol.queries import FireStatus, ListTerrain
from bot.protocol.reply import Reply
from rules import State
from rules.base.words import series
from rules.board.places import write_position
from rules.fire.burning import NoNeighbours, fires, loners
from rules.fire.caught import fire_at
from rules.fire.scores import needs_to_burn_on
from rules.model.companies import ashore
from rules.model.dice import chance
from rules.model.pieces import Section
from rules.naval.ships.burning import fire_threats


@looking
def _fire_status(query: FireStatus, context: Context) -> Reply:
    state = context.state
    burning, needs = fires(state), needs_to_burn_on(state)
    names = [fire.label for fire in burning] + [s.label for s in state.afloat() if s.burning]
    if not names:
        return Reply(["Nothing is burning. `/fire ignite` tests whether something catches."])
    lines = [
        f"{bold('Burning:')} {series(names, most=len(names))}.",
        *([f"Terrain burns on with a {needs}+ ({percent(chance(needs))})."] if burning else []),
        *_threat_lines(state),
    ]
    for unit in ashore(state):
        if found := fire_at(state, unit):
            lines.append(f"{unit.name}: {'inside' if found[1] else 'beside'} {found[0].label}.")
    if alone := loners(burning):
        lines += tell(NoNeighbours(tuple(fire.label for fire in alone)))
    return Reply(lines, [why("burning-out", "spreading")])


def _threat_lines(state: State) -> Iterator[str]:
    at_risk = fire_threats(state)
    if at_risk:
        yield bold("Threatened next turn")
    for threat in at_risk:
        yield (
            f"• {threat.name}: {bold(percent(threat.chance))}, from {series(threat.sources)} "
            f"(needs {threat.needs}+)."
        )


@looking
def _list_terrain(query: ListTerrain, context: Context) -> Reply:
    state = context.state
    if not state.sections:
        return Reply(["There is no terrain. `/terrain add` adds a piece, or a whole list."])
    lines = [section_line(state, section) for section in state.sections.values()]
    return Reply(lines, [why("terrain")])


def section_line(state: State, section: Section) -> str:
    fire = "" if section.fire == "unburnt" else f", {bold(section.fire)}"
    near = series(state.sections[each].label for each in section.near)
    at = f", at {write_position(section.pose)}" if section.pose else ""
    return (
        f"{bold(section.label)}: {section.kind}, {section.category}{fire}{at}"
        f"{f'; near {near}' if near else ''}."
    )
