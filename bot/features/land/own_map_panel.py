"""The land panel for players who keep their own map: its army, unit and standing-order pages.

The map panel also leads here, for standing orders, spells and tests.
"""

from collections.abc import Iterator, Sequence

from bot.features.land.page_parts import (
    back_button,
    paged_menu,
    panel_page,
    piece_choice,
    turn_button,
)
from bot.features.land.stated_distances import (
    charge_page,
    fire_page,
    height_buttons,
    place_page,
    range_page,
    range_query,
)
from bot.features.land.unit_lines import (
    can_still_lines,
    charge_reaction,
    standing_orders_text,
    tagged_name,
    unit_heading,
)
from bot.ui.markup import bold, small
from bot.ui.narration import turn_title, unit_condition
from bot.ui.next_steps import (
    CATCH_UP,
    MOST_OWED_BUTTONS,
    ON_TO_FIGHTS,
    PLAY_MY_TURN,
    due_roll_lines,
    fight_button,
    roll_button,
    turn_steps,
)
from bot.ui.queries.land import AskDetails, FieldPanel, PreviewUnitMove, UnitPanel
from bot.ui.reply import Button, Reply
from rules.combat.contact import whole_fight
from rules.combat.fire_hits import FireHits
from rules.combat.leadership import Rally, TestLeadership
from rules.core.characters import host_of, units_on_land
from rules.core.permissions import Actor, side_of
from rules.core.pieces import Section, UnitTurn
from rules.core.state import State
from rules.core.units import Reaction, Unit
from rules.core.words import capitalise, inches, join_words
from rules.data.core import Missile
from rules.fire.flaming_attacks import why_not_burn
from rules.fire.units_in_fire import fire_with_hits_due
from rules.land.charges import longest_charge
from rules.land.listing_units import SetUnit
from rules.land.measuring import measurer_for
from rules.land.shooting import UnitShoot, why_not_shoot
from rules.land.unit_choices import UnitChoices, army_choices, fights_to_roll
from rules.record import Record, replace
from rules.table.legal_orders import has_turn_on_land_map, may_play, own_units, rolls_due
from rules.units.custom_weapons import write_weapon
from rules.units.unit_spec import UnitSpec
from rules.weather.shooting import permission_to_shoot

REACTIONS: dict[Reaction, str] = {"hold": "Hold", "shoot": "Stand and shoot", "flee": "Flee"}
MOST_FIGHT_BUTTONS = 4


def unit_page(choices: UnitChoices, at: UnitPanel) -> Reply:
    """Return the page of everything that one unit can do this turn."""
    state, unit = choices.state, choices.unit
    charges = (
        piece_choice(state, target, _charge_request(choices, target), "Charge")
        for target in choices.charge_targets
    )
    shots = (
        piece_choice(state, target, _shot_request(choices, target), "Shoot at")
        for target in choices.shot_targets
    )
    buttons = [
        *paged_menu(f"Charge, up to {inches(longest_charge(unit))}…", charges, at),
        *paged_menu("Shoot at…", shots, at),
        *([turn_button("Move", PreviewUnitMove(unit.id))] if choices.mover else []),
        *_due_roll_buttons(state, host_of(state, unit), unit),
        turn_button("Spell or breath", UnitPanel(unit.id, "hits")),
        turn_button("Leadership test", TestLeadership(unit.id)),
    ]
    if host_of(state, unit) is unit:
        buttons.append(turn_button("Standing orders", UnitPanel(unit.id, "orders")))
        if unit.pose:
            buttons += height_buttons(state, unit)
        elif not fire_with_hits_due(state, unit):
            buttons.append(turn_button("Where it stands", UnitPanel(unit.id, "place")))
    lines = [*_heading_lines(state, unit), *_weapon_lines(choices)]
    return panel_page(lines, buttons, turn_button("All units", UnitPanel()))


def _charge_request(choices: UnitChoices, target: Unit) -> Record:
    if measurer_for(choices.state, choices.unit, target).uses_map:
        return FieldPanel("charges", (), choices.unit.id, target.id)
    return UnitPanel(choices.unit.id, "charge", target.id)


def _shot_request(choices: UnitChoices, target: Unit | Section) -> Record:
    if not measurer_for(choices.state, choices.unit, target).uses_map:
        return range_query(choices, target)
    if not choices.weapon:  # the order asks what sort it is
        return UnitShoot(choices.unit.id, target.id)
    return FieldPanel("shots", (), choices.unit.id, target.id)


def _heading_lines(state: State, unit: Unit) -> Iterator[str]:
    yield unit_heading(state, unit)
    if host_of(state, unit) is unit:
        yield standing_orders_text(state, unit)


def _weapon_lines(choices: UnitChoices) -> Iterator[str]:
    state, unit, weapon = choices.state, choices.unit, choices.weapon
    if unit.weapon:
        figures = write_weapon(weapon) if weapon else "I will ask what sort of weapon it is"
        yield f"{capitalise(unit.weapon)}: {figures}."
    if weapon and not choices.shot_targets:
        if barred := permission_to_shoot(state, weapon, None).barred:
            yield small(f"It cannot shoot: {barred}.")
        elif refusal := why_not_shoot(state, unit):
            yield small(str(refusal))


def _due_roll_buttons(state: State, host: Unit, unit: Unit) -> Iterator[Button]:
    """Yield buttons for the fights, rally test and fire hits that are due for a unit."""
    involved = {unit.id for unit in whole_fight(state, [host])}
    yield from (fight_button(*fight) for fight in fights_to_roll(state) if fight[0].id in involved)
    for due_unit, order in rolls_due(state):
        if isinstance(order, Rally) and due_unit is host:
            yield roll_button(due_unit, order)
    yield from _fire_button(state, unit)


def _fire_button(state: State, unit: Unit) -> Iterator[Button]:
    if fire_with_hits_due(state, unit):
        yield turn_button("Fire hits…", UnitPanel(unit.id, "fire"))


def standing_orders_page(state: State, unit: Unit, its_turn: bool) -> Reply:
    """Return the page for a unit's standing orders, which is its only page in the enemy's turn."""
    now = charge_reaction(state, unit)
    buttons = [
        turn_button(f"{label} if charged", SetUnit(unit.id, UnitSpec(reaction=reaction)))
        for reaction, label in REACTIONS.items()
        if reaction != now and reaction == charge_reaction(state, replace(unit, reaction=reaction))
    ]
    if not unit.artillery:
        label = "Do not pursue" if unit.pursues else "Pursue"
        buttons.append(turn_button(label, SetUnit(unit.id, UnitSpec(pursue=not unit.pursues))))
    lines = [
        *_heading_lines(state, unit),
        small("I carry these out for you, so that nobody waits."),
    ]
    return panel_page(
        lines, [*buttons, *_fire_button(state, unit)], back_button(unit if its_turn else None)
    )


def land_panel(actor: Actor, at: UnitPanel) -> Reply:
    """Return the page asked for or, if that no longer applies, the unit's or the army's page."""
    state, own = actor.state, own_units(actor)
    named = state.units.get(at.unit or 0)
    if at.page == "fire" and named and (caught := fire_with_hits_due(state, named)):
        return fire_page(named, *caught)
    unit = named if named in own else None
    if not may_play(actor):
        return (
            standing_orders_page(state, unit, its_turn=False)
            if unit
            else _waiting_page(state, own, at)
        )
    if at.page == "hits":
        return _hits_page(actor, unit, at)
    return (
        _selected_unit_page(UnitChoices(state, unit), at)
        if unit
        else _army_page(state, at, has_turn_on_land_map(actor))
    )


def _selected_unit_page(choices: UnitChoices, at: UnitPanel) -> Reply:
    match at.page:
        case "shoot" if isinstance(choices.weapon, Missile):
            for target in (target for target in choices.shot_targets if target.id == at.target):
                return range_page(choices, choices.weapon, target)
        case "charge":
            for enemy in (target for target in choices.charge_targets if target.id == at.target):
                return charge_page(choices, enemy, at)
        case "orders":
            return standing_orders_page(choices.state, choices.unit, its_turn=True)
        case "place":
            return place_page(choices.state, choices.unit, at)
    return unit_page(choices, UnitPanel(choices.unit.id, start=at.start))


def _army_page(state: State, at: UnitPanel, on_field: bool) -> Reply:
    """Return the page that lists the army's units and what is left to do.

    A fight is the primary button only once the player has finished charging, since no unit can join
    it afterwards.
    """
    army = sorted(army_choices(state, state.active), key=lambda choices: not choices.can_attack)
    fights = [fight_button(*fight) for fight in fights_to_roll(state)[:MOST_FIGHT_BUTTONS]]
    can_attack = any(choices.can_attack for choices in army)
    begun = at.page == "fights" or any(choices.unit.this_turn.has_fought for choices in army)
    work = None
    if fights:
        work = fights.pop(0) if begun or not can_attack else ON_TO_FIGHTS
    work = turn_button("Back to the turn", PLAY_MY_TURN.request) if on_field else work
    left = [*can_still_lines(army), *due_roll_lines(state)] or ["No charge, shot or fight is left."]
    untouched = all(choices.unit.this_turn == UnitTurn() for choices in army)
    fresh = can_attack and untouched and not on_field
    hint = [small("Move on your own map, and pick a unit.")] if fresh else []
    lines = [bold(turn_title(state)), *left, *hint]
    buttons = [
        *paged_menu("Pick a unit…", map(_unit_choice, army), at),
        *_fire_reach_menu(state, at),
        turn_button("Spell or breath", UnitPanel(page="hits")),
        *([] if work is ON_TO_FIGHTS else fights),
    ]
    *steps, primary = turn_steps(state, (), work, troops=False)
    return panel_page(lines, [*buttons, *steps], primary)


def _unit_choice(choices: UnitChoices) -> Button:
    can = {"charge": choices.charge_targets, "shoot": choices.shot_targets}
    actions = join_words((what for what in can if can[what]), "or")
    about = (f"Can {actions}. " if actions else "") + unit_condition(choices.state, choices.unit)
    return turn_button(tagged_name(choices.state, choices.unit), UnitPanel(choices.unit.id), about)


def _waiting_page(state: State, own: Sequence[Unit], at: UnitPanel) -> Reply:
    """Return the page that a player sees during the enemy's turn."""
    hosts = (unit for unit in own if host_of(state, unit) is unit)
    units = (piece_choice(state, unit, UnitPanel(unit.id)) for unit in hosts)
    caught = [unit for unit in own if fire_with_hits_due(state, unit)][:MOST_OWED_BUTTONS]
    lines = [
        bold(turn_title(state)),
        "While you wait, you can change what a unit does when it is charged or wins a fight.",
        *(f"• {bold('Due:')} a fire's hits for {unit.name}." for unit in caught),
    ]
    buttons = [
        *paged_menu("Standing orders for…", units, at),
        *_fire_reach_menu(state, at),
        *(roll_button(unit, FireHits(unit=unit.id)) for unit in caught),
    ]
    return panel_page(lines, buttons, CATCH_UP)


def _fire_reach_menu(state: State, at: UnitPanel) -> Iterator[Button]:
    """Return a menu of the units caught in a fire, for saying that it reaches fewer models."""
    caught = (unit for unit in units_on_land(state) if fire_with_hits_due(state, unit))
    choices = (piece_choice(state, unit, UnitPanel(unit.id, "fire"), "Fewer of") for unit in caught)
    return paged_menu("The fire reaches fewer models…", choices, at)


def _hits_page(actor: Actor, unit: Unit | None, at: UnitPanel) -> Reply:
    """Return the page for picking the target of a spell, a breath or other declared hits."""
    state, side = actor.state, side_of(actor)
    groups: dict[str, Sequence[Unit | Section]] = {
        "At an enemy…": [unit for unit in units_on_land(state) if unit.side != side],
        "At terrain…": [s for s in state.sections.values() if not why_not_burn(state, s, True)],
        "At your own troops…": own_units(actor),
    }
    buttons: list[Button] = []
    for title, targets in groups.items():
        choices = (
            piece_choice(state, target, AskDetails("hits", target.id), "Hit") for target in targets
        )
        buttons += paged_menu(title, choices, at)
    lines = [
        bold("A spell, a breath, or other hits"),
        "I know no spells. Pick the target, then say what hits it, like `2D6 S4 flaming`.",
    ]
    return panel_page(lines, buttons, back_button(unit))
