"""One player's land turn, and the parts that all of its pages share."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from bot.features.land.unit_lines import charge_reaction, tagged_name
from bot.features.panel_page import END, END_EARLY, page_button
from bot.ui.narration import unit_condition
from bot.ui.queries.panel import Panel
from bot.ui.reply import Button, Scene
from rules.board.unit_positions import land_unit_tags
from rules.core.permissions import Actor
from rules.core.pieces import Section
from rules.core.players import PHASES, Phase
from rules.core.state import State
from rules.core.units import Unit
from rules.core.words import join_words
from rules.land.compulsory_charges import charges_due_from
from rules.land.standing_orders import may_know_orders
from rules.land.unit_choices import UnitChoices, fights_to_roll
from rules.magic.wizards import casters_of
from rules.record import Record
from rules.table.legal_orders import TurnStep, may_play
from rules.table.phases import open_phases

ARMY = Panel(view="army")
WHOLE_PHASE = "phase"  # the view that shows a phase's page even if nobody can act in it


class LandTurn(NamedTuple):
    """A player, and what they may do in the turn as it stands."""

    actor: Actor
    step: TurnStep

    @property
    def state(self) -> State:
        return self.actor.state

    def scene(self, unit: Unit | None = None) -> Scene | None:
        """Return the picture of the bot's map, if the game has one, with this unit in focus."""
        focus = unit if unit and unit.pose else None
        return Scene(self.state, focus) if self.state.has_land_map else None

    def reaction_note(self, target: Unit) -> str:
        """Say how a charge's odds suppose that its target will react, if it has any choice."""
        if target.fleeing:
            return "They will flee again."
        if target.contacts:
            return "They can only hold."
        reaction = charge_reaction(self.state, target)
        reaction += " if they can" if reaction == "shoot" else ""
        if may_know_orders(self.actor, target):
            return f"If charged, they {reaction}."
        return f"Their orders are secret, so the odds suppose that they {reaction}."

    def closing_lines(self, phase: Phase) -> list[str]:
        """Return the charges that an order in this phase would force, and what it would close."""
        earlier = PHASES[: PHASES.index(phase)] if self.state.seat_of(self.actor.player) else ()
        magic = self.step.magic
        free = [choices for choices in self.step.army if not choices.must_charge]
        unused = [
            "spells" if name == "magic" else name
            for name in earlier
            if (magic.wizards_to_cast if name == "magic" else any(_forgoes(u, name) for u in free))
        ]
        due = charges_due_from(self.actor) if phase != "charges" else []
        pairs = (f"{charge.unit.name} must charge {charge.target.name}" for charge in due)
        forced = [f"First, {join_words(pairs, most=3)}."] if due else []
        if "magic" in earlier and (spells := magic.spells_to_dispel):
            forced.append(f"After this, it is too late to `/magic dispel` {join_words(spells)}.")
        if not unused or self.state.kind == "sea":
            return forced
        return [*forced, f"This ends your {join_words(unused)}, though some are still possible."]

    def ways_out(self, phase: Phase | None = None) -> list[Button]:
        """Return the choices that end every menu: the other phases, the army and the turn's end."""
        all_units = page_button("All units", ARMY, "Standing orders, other hits and tests")
        if self.state.decision and may_play(self.actor):
            return []
        if not may_play(self.actor):
            return [all_units]
        phases = (name for name in open_phases(self.actor) if name != phase and self._has(name))
        return [
            *(page_button(f"Go to the {p}", Panel(view=WHOLE_PHASE, phase=p)) for p in phases),
            all_units,
            page_button("Go to the turn's end", END_EARLY),
        ]

    def _has(self, phase: Phase) -> bool:
        if phase == "fights":
            return bool(fights_to_roll(self.state))
        if phase == "magic":
            return bool(casters_of(self.state, self.state.active))
        return any(
            phase != "shots" or choices.unit.weapon or choices.breaths for choices in self.step.army
        )


def can_act(choices: UnitChoices, phase: Phase) -> bool:
    """Return whether a unit still has a charge, a move or a shot, whichever the phase is for."""
    if phase == "moves":
        return choices.awaits_move
    return bool(targets_of(choices, phase) or (phase == "shots" and choices.breaths))


def _forgoes(choices: UnitChoices, phase: Phase) -> bool:
    """Return whether a unit loses anything if this phase ends. Shooters stand still on purpose."""
    return not (phase == "moves" and choices.weapon) and can_act(choices, phase)


def targets_of(choices: UnitChoices, phase: Phase) -> list[Unit | Section]:
    """Return what a unit may charge or shoot at, whichever the phase is for."""
    return [*choices.charge_targets] if phase == "charges" else choices.shot_targets


def page_after(phase: Phase) -> Panel:
    """Return the query for what follows a phase."""
    return END if phase == PHASES[-1] else Panel(phase=PHASES[PHASES.index(phase) + 1])


def leave_phase_button(phase: Phase) -> Button:
    return page_button(f"No more {phase}", page_after(phase))


def piece_choice(state: State, piece: Unit | Section, request: Record, verb: str = "") -> Button:
    """Return a menu choice for a unit or terrain section, with its condition or kind under it."""
    about = unit_condition(state, piece) if isinstance(piece, Unit) else piece.kind
    return Button(f"{verb} {tagged_name(state, piece)}".strip(), request, "turn", about=about)


def unit_menu(army: Iterable[UnitChoices], verb: str, at: Panel) -> Iterator[Button]:
    """Yield a choice for each unit but the selected one, which selects it in the same phase."""
    for choices in army:
        if (unit := choices.unit).id != at.piece:
            skipped = tuple(other for other in at.skipped if other != unit.id)
            request = Panel(unit.id, phase=at.phase, skipped=skipped)
            yield piece_choice(choices.state, unit, request, verb)


def short_name(state: State, piece: Unit | Section) -> str:
    """Return a unit's tag on the bot's map, or else the piece's name."""
    return land_unit_tags(state).get(piece.id, piece.label) if state.has_land_map else piece.label
