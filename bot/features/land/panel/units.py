"""The pages outside the phases: all units, one unit, its standing orders, its place, and hits."""

from collections.abc import Sequence

from bot.features.land.panel.magic import ALL_MAGIC
from bot.features.land.panel.reasons import why_no_action
from bot.features.land.panel.rolls import fire_reach_choices
from bot.features.land.panel.turn import ARMY, LandTurn, can_act, piece_choice
from bot.features.land.rules_left import rules_left_lines
from bot.features.land.unit_lines import (
    can_still_lines,
    charge_reaction,
    possible_reactions,
    standing_orders_text,
    tagged_name,
    unit_heading,
)
from bot.features.panel_page import Page, page_button, plan_button
from bot.ui.markup import bold, small
from bot.ui.narration import turn_title, unit_place
from bot.ui.next_steps import CATCH_UP, due_roll_lines, roll_button
from bot.ui.queries.land import AskDetails
from bot.ui.queries.panel import Panel
from bot.ui.reply import Button
from rules.combat.fire_hits import FireHits
from rules.combat.leadership import TestLeadership
from rules.combat.rallying import Rally
from rules.core.characters import host_of, is_with_unit, units_on_land
from rules.core.permissions import side_of
from rules.core.pieces import Section
from rules.core.players import Phase
from rules.core.state import State
from rules.core.units import Position, Reaction, Unit
from rules.core.words import capitalise, inches, join_words
from rules.data.land import FIELD
from rules.fire.flaming_attacks import why_not_burn
from rules.fire.units_in_fire import fire_with_hits_due
from rules.land.listing_units import SetUnit
from rules.land.unit_choices import UnitChoices, units_to_join
from rules.magic.wizards import casters_of
from rules.record import replace
from rules.table.legal_orders import may_play, own_units
from rules.table.phases import open_phases
from rules.units.custom_weapons import write_weapon
from rules.units.effects import effects_on
from rules.units.joining import why_must_stay
from rules.units.unit_spec import UnitSpec
from rules.weather.tables import current_weather, weather_name

REACTIONS: dict[Reaction, str] = {"hold": "Hold", "shoot": "Stand and shoot", "flee": "Flee"}
POSITIONS: dict[Position, str] = {
    "ground": "Level ground",
    "high-ground": "High ground",
    "flying-high": "Flying high",
}


def army_page(turn: LandTurn, at: Panel) -> Page:
    """Return the page that lists the army's units, and what is left to do."""
    state, army = turn.state, turn.step.army
    units = [piece_choice(state, choices.unit, Panel(choices.unit.id, "unit")) for choices in army]
    return Page(
        replace(ARMY, start=at.start),
        [bold(turn_title(state)), "Pick a unit for its orders, tests and standing orders."],
        page_button("Back to the turn", Panel()),
        [*can_still_lines(turn.step), *due_roll_lines(state)],
        "Pick a unit…",
        [*units, *fire_reach_choices(state)],
        [choice for choice in turn.ways_out() if choice.request != ARMY],
        beside_primary=[page_button("Spell or breath", Panel(view="hits"))],
    )


def waiting_page(turn: LandTurn, own: Sequence[Unit], at: Panel) -> Page:
    """Return the page that a player sees during the enemy's turn."""
    state = turn.state
    hosts = (unit for unit in own if not is_with_unit(state, unit))
    caught = [unit for unit in own if fire_with_hits_due(state, unit)]
    rolls = [plan_button(f"Fire hits on {u.name}", [FireHits(unit=u.id)], ARMY) for u in caught]
    units = [piece_choice(state, unit, Panel(unit.id, "orders")) for unit in hosts]
    lines = [
        bold(turn_title(state)),
        "While you wait, you can change what a unit does when it is charged or wins a fight.",
    ]
    return Page(
        replace(ARMY, start=at.start),
        lines,
        CATCH_UP,
        [f"• {bold('Due:')} a fire's hits for {unit.name}." for unit in caught],
        "Standing orders for…",
        [*units, *fire_reach_choices(state), *rolls[1:]],
        beside_primary=rolls[:1],
    )


def unit_page(turn: LandTurn, choices: UnitChoices, at: Panel) -> Page:
    """Return the page of what one unit can do this turn, and why it cannot do the rest."""
    state, unit = turn.state, choices.unit
    host, here = host_of(state, unit), Panel(unit.id, "unit", at.phase)
    able: dict[Phase, tuple[str, object]] = {"charges": ("Charge…", choices.charge_targets)}
    if state.has_land_map:
        able["moves"] = ("Move", choices.mover)
    if unit.weapon or choices.breaths:
        able["shots"] = ("Shoot…", can_act(choices, "shots"))
    actions = [
        page_button(label, Panel(unit.id, phase=p)) for p, (label, can) in able.items() if can
    ]
    reasons = (why_no_action(turn, choices, p) for p, (_, can) in able.items() if not can)
    notes = [f"• {reason}" for reason in dict.fromkeys(reasons)]
    notes += rules_left_lines(state, [(unit, None)])
    if unit.weapon:
        figures = write_weapon(choices.weapon) if choices.weapon else "I will ask what sort it is"
        notes.append(f"{capitalise(unit.weapon)}: {figures}.")
    actions.append(page_button("Spell or breath", replace(here, view="hits")))
    actions.append(plan_button("Leadership test", [TestLeadership(unit.id)], here))
    settings = _fire_button(state, unit)
    if host is unit:
        notes.append(standing_orders_text(state, unit))
        settings.append(page_button("Standing orders", replace(here, view="orders")))
        if unit.pose:
            settings += _height_buttons(state, unit, here)
            notes += _no_flying_lines(state, unit)
        elif not fire_with_hits_due(state, unit):
            settings.append(page_button("Where it stands", replace(here, view="place")))
    if "character" in unit.traits:
        settings.append(page_button("Join or leave a unit", replace(here, view="join")))
    rallies = [
        plan_button(roll_button(due, order).label, [order], here)
        for due, order in turn.step.rolls
        if isinstance(order, Rally) and due.id == host.id
    ]
    casts = []
    if unit in casters_of(state, state.active) and "magic" in open_phases(turn.actor):
        casts.append(page_button("Cast…", ALL_MAGIC))
    others = (other.unit for other in turn.step.army if other.unit.id != unit.id)
    return Page(
        replace(here, start=at.start),
        [unit_heading(state, unit)],
        page_button("Back to the turn", Panel(phase=at.phase)),
        notes,
        "Another unit, or go to…",
        [piece_choice(state, other, replace(here, piece=other.id)) for other in others],
        turn.ways_out(),
        [row for row in (actions, settings) if row],
        [*rallies, *casts],
        turn.scene(unit),
    )


def _fire_button(state: State, unit: Unit) -> list[Button]:
    due = fire_with_hits_due(state, unit)
    return [page_button("Fire hits…", Panel(unit.id, "fire"))] if due else []


def _change(label: str, unit: Unit, spec: UnitSpec, then: Panel) -> Button:
    return plan_button(label, [SetUnit(unit.id, spec)], replace(then, start=0))


def _back_to_unit(turn: LandTurn, at: Panel) -> Button:
    in_turn = at.piece and may_play(turn.actor)
    return page_button("Back", Panel(at.piece, "unit", at.phase) if in_turn else ARMY)


def standing_orders_page(turn: LandTurn, unit: Unit, at: Panel) -> Page:
    """Return the page for a unit's standing orders, which is its only page in the enemy's turn."""
    state = turn.state
    now = charge_reaction(state, unit)
    effects = effects_on(state, unit)
    holds = join_words(effects.rules("only holds"))
    possible = possible_reactions(state, unit)
    row = [
        _change(f"{REACTIONS[reaction]} if charged", unit, UnitSpec(reaction=reaction), at)
        for reaction in possible
        if reaction != now and not holds
    ]
    notes = [small("`/turn orders` has them all, and can have me ask you about each charge.")]
    if holds:
        notes.append(f"• It can only hold: {holds}.")
    elif "flee" not in possible:
        notes.append(f"• It never flees by choice: {join_words(effects.rules('cannot flee'))}.")
    if not holds and "shoot" not in possible:
        notes.append("• It has no small arms to stand and shoot with.")
    if unit.has_machine:
        notes.append("• A machine's crew never pursue.")
    else:
        label = "Do not pursue" if unit.pursues else "Pursue"
        row.append(_change(label, unit, UnitSpec(pursue=not unit.pursues), at))
    lines = [unit_heading(state, unit), standing_orders_text(state, unit)]
    row += _fire_button(state, unit)
    back = _back_to_unit(turn, at)
    return Page(at, lines, back, notes, "Go to…", (), turn.ways_out(), [row] if row else [])


def place_page(turn: LandTurn, unit: Unit, at: Panel) -> Page:
    """Return the page that asks what terrain a unit is inside or beside, and how high it is."""
    state, then = turn.state, Panel(unit.id, "unit", at.phase)
    safe_from_fire = "fire-immune" in unit.traits or unit.position == "flying-high"
    ground = [s for s in state.sections.values() if safe_from_fire or s.fire != "burning"]
    choices = []
    for section in ground:
        name = section.label
        if section.id != unit.inside:
            choices.append(
                _change(f"Inside {name}", unit, UnitSpec(inside=name, beside="none"), then)
            )
        if section.id not in unit.beside:
            choices.append(
                _change(f"Beside {name}", unit, UnitSpec(inside="none", beside=name), then)
            )
    lines = [
        bold(f"{unit.name}: {unit_place(state, unit) or 'in the open'}"),
        "Where does it stand now? Fire finds those in or beside terrain, and lightning those "
        "who are high up.",
    ]
    notes = _no_flying_lines(state, unit)
    notes += (
        ["• It cannot go to terrain that is burning."] if len(ground) < len(state.sections) else []
    )
    notes += [] if state.sections else [small("`/terrain add` lists the terrain that can burn.")]
    row = _height_buttons(state, unit, then)
    if unit.inside or unit.beside:
        row.insert(0, _change("In the open", unit, UnitSpec(inside="none", beside="none"), then))
    back = _back_to_unit(turn, at)
    return Page(at, lines, back, notes, "Inside or beside…", choices, turn.ways_out(), [row])


def _no_flying_lines(state: State, unit: Unit) -> list[str]:
    """Return why a flyer cannot fly high now, if it cannot."""
    if unit.flies and current_weather(state).no_flying:
        return [f"• It cannot fly high in {weather_name(state)}."]
    return ["• It cannot fly high while in a fight."] if unit.flies and unit.contacts else []


def _height_buttons(state: State, unit: Unit, then: Panel) -> list[Button]:
    """Return the buttons that change a unit's height.

    The bot's map knows who is on a hill, so a unit on that map can only fly high or land.
    """
    if unit.pose and unit.position == "flying-high":
        return [_change("Land", unit, UnitSpec(position="ground"), then)]
    can_fly = unit.flies and not _no_flying_lines(state, unit)
    return [
        _change(label, unit, UnitSpec(position=position), then)
        for position, label in POSITIONS.items()
        if position != unit.position and (can_fly if position == "flying-high" else not unit.pose)
    ]


def join_page(turn: LandTurn, unit: Unit, at: Panel) -> Page:
    """Return the page on which a character joins a unit, or leaves his own."""
    state, host = turn.state, host_of(turn.state, unit)
    then, hosts = Panel(phase=at.phase, skipped=at.skipped), units_to_join(state, unit)
    joins = [
        _change(f"Join {tagged_name(state, other)}", unit, UnitSpec(joined=other.name), then)
        for other in hosts
    ]
    lines = [unit_heading(state, unit)]
    if state.has_land_map:
        lines.append(
            f"A character joins a unit within {inches(FIELD.keep_clear)}, and leaves by moving."
        )
    lines.append("Pick the unit to join from the menu." if hosts else "There is none to join now.")
    stays = host is unit or state.has_land_map or why_must_stay(state, unit)
    leave = _change(f"Leave {host.name}", unit, UnitSpec(joined="none"), then)
    return Page(
        at,
        lines,
        page_button("Back to the turn", then),
        menu="Join a unit, or go to…" if hosts else "Go to…",
        choices=joins,
        fixed_choices=turn.ways_out(),
        beside_primary=[] if stays else [leave],
        scene=turn.scene(unit),
    )


def hits_page(turn: LandTurn, at: Panel) -> Page:
    """Return the page for picking the target of a spell, a breath or other declared hits."""
    state, side = turn.state, side_of(turn.actor)
    targets: list[Unit | Section] = [
        *(unit for unit in units_on_land(state) if unit.side != side),
        *(s for s in state.sections.values() if not why_not_burn(state, s, True)),
        *own_units(turn.actor),
    ]
    then = Panel(phase=at.phase)
    choices = [piece_choice(state, t, AskDetails("hits", t.id, then=then), "Hit") for t in targets]
    lines = [
        bold("A spell, a breath, or other hits"),
        "For a spell or attack that I do not know, pick the target, then say what hits it, like "
        "`Fireball 2D6 S4 flaming`.",
    ]
    return Page(
        at, lines, _back_to_unit(turn, at), (), "Pick the target…", choices, turn.ways_out()
    )
