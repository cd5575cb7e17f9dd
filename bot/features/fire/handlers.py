"""Handles `/fire status` and `/terrain list`."""

from collections.abc import Iterator

from bot.features.context import Context, answer_from_state
from bot.ui.markup import bold
from bot.ui.narration import percent, tell, why_button
from bot.ui.queries.general import FireStatus, ListTerrain
from bot.ui.reply import Reply
from rules.board.positions import write_position
from rules.core.characters import units_on_land
from rules.core.dice import d6_chance
from rules.core.pieces import Section
from rules.core.state import State
from rules.core.words import join_words
from rules.fire.spreading import NoNeighbours, fires, isolated_fires, needs_to_burn_on
from rules.fire.units_in_fire import fire_at
from rules.sea.ship_fires import fire_threats


@answer_from_state
def _show_fire_status(query: FireStatus, context: Context) -> Reply:
    state = context.state
    burning, needs = fires(state), needs_to_burn_on(state)
    names = [fire.label for fire in burning] + [s.label for s in state.afloat() if s.burning]
    if not names:
        return Reply(["Nothing is burning. `/fire ignite` tests whether something catches."])
    lines = [
        f"{bold('Burning:')} {join_words(names, most=len(names))}.",
        *([f"Terrain burns on with a {needs}+ ({percent(d6_chance(needs))})."] if burning else []),
        *_threat_lines(state),
    ]
    for unit in units_on_land(state):
        if found := fire_at(state, unit):
            lines.append(f"{unit.name}: {'inside' if found[1] else 'beside'} {found[0].label}.")
    if alone := isolated_fires(burning):
        lines += tell(NoNeighbours(tuple(fire.label for fire in alone)))
    return Reply(lines, [why_button("burning-out", "spreading")])


def _threat_lines(state: State) -> Iterator[str]:
    at_risk = fire_threats(state)
    if at_risk:
        yield bold("Threatened next turn")
    for threat in at_risk:
        yield (
            f"• {threat.name}: {bold(percent(threat.chance))}, from {join_words(threat.sources)} "
            f"(needs {threat.needs}+)."
        )


@answer_from_state
def _list_terrain(query: ListTerrain, context: Context) -> Reply:
    state = context.state
    if not state.sections:
        return Reply(["There is no terrain. `/terrain add` adds a piece, or a whole list."])
    lines = [section_line(state, section) for section in state.sections.values()]
    return Reply(lines, [why_button("terrain")])


def section_line(state: State, section: Section) -> str:
    """Write a terrain section's kind, fire, position and neighbours on one line."""
    fire = "" if section.fire == "unburnt" else f", {bold(section.fire)}"
    near = join_words(state.sections[section_id].label for section_id in section.near)
    at = f", at {write_position(section.pose)}" if section.pose else ""
    return (
        f"{bold(section.label)}: {section.kind}, {section.category}{fire}{at}"
        f"{f'; near {near}' if near else ''}."
    )
