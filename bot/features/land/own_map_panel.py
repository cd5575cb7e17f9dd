"""Which page of the land panel to show, and the pages that are about the whole army."""

from collections.abc import Iterator, Sequence

from bot.features.land.page_parts import back_to, menu, page, pick, press
from bot.features.land.stated_distances import (
    aim_at,
    changes_of_height,
    charge_page,
    fire_page,
    place_page,
    range_page,
)
from bot.features.land.unit_lines import (
    can_still_lines,
    reaction_of,
    standing_orders,
    tagged,
    unit_heading,
)
from bot.ui.markup import bold, small
from bot.ui.narration import condition, turn_title
from bot.ui.next_steps import (
    CATCH_UP,
    FIGHTS,
    MOST_OWED_BUTTONS,
    PLAY,
    fight_button,
    owed_lines,
    roll_button,
    turn_steps,
)
from bot.ui.queries.panel import AskDetails, FieldPanel, PreviewUnitMove, UnitPanel
from bot.ui.reply import Button, Reply
from rules.combat.contact import whole_fight
from rules.combat.fire_hits import FireHits
from rules.combat.leadership import Rally, TestLeadership
from rules.core.characters import ashore, host_of
from rules.core.permissions import Actor, side_of
from rules.core.pieces import Section, UnitTurn
from rules.core.state import State
from rules.core.units import Reaction, Unit
from rules.core.words import capital, inches, series
from rules.data.core import Missile
from rules.fire.flaming_attacks import why_not_burn
from rules.fire.units_in_fire import caught_by
from rules.land.charges import longest_charge
from rules.land.listing_units import SetUnit
from rules.land.shooting import UnitShoot, why_not_shoot
from rules.land.targets import both_placed
from rules.land.unit_choices import UnitChoices, army_choices, fights_to_roll
from rules.record import Record, replace
from rules.table.legal_orders import may_play, owed, own_units, plays_on_field
from rules.units.custom_weapons import write_weapon
from rules.units.unit_spec import UnitSpec
from rules.weather.shooting import permission_to_shoot

REACTIONS: dict[Reaction, str] = {"hold": "Hold", "shoot": "Stand and shoot", "flee": "Flee"}
MOST_FIGHT_BUTTONS = 4


def unit_page(hand: UnitChoices, at: UnitPanel) -> Reply:
    state, unit = hand.state, hand.unit
    charges = (pick(state, each, _charge_at(hand, each), "Charge") for each in hand.charge_targets)
    shots = (pick(state, each, _shot_at(hand, each), "Shoot at") for each in hand.shot_targets)
    buttons = [
        *menu(f"Charge, up to {inches(longest_charge(unit))}…", charges, at),
        *menu("Shoot at…", shots, at),
        *([press("Move", PreviewUnitMove(unit.id))] if hand.mover else []),
        *_due(state, host_of(state, unit), unit),
        press("Spell or breath", UnitPanel(unit.id, "hits")),
        press("Leadership test", TestLeadership(unit.id)),
    ]
    if host_of(state, unit) is unit:
        buttons.append(press("Standing orders", UnitPanel(unit.id, "orders")))
        if unit.pose:
            buttons += changes_of_height(state, unit)
        elif not caught_by(state, unit):
            buttons.append(press("Where it stands", UnitPanel(unit.id, "place")))
    lines = [*_heading(state, unit), *_weapon_line(hand)]
    return page(lines, buttons, press("All units", UnitPanel()))


def _charge_at(hand: UnitChoices, target: Unit) -> Record:
    if both_placed(hand.state, hand.unit, target):
        return FieldPanel("charges", (), hand.unit.id, target.id)
    return UnitPanel(hand.unit.id, "charge", target.id)


def _shot_at(hand: UnitChoices, target: Unit | Section) -> Record:
    if not both_placed(hand.state, hand.unit, target):
        return aim_at(hand, target)
    if not hand.weapon:  # the order asks what sort it is
        return UnitShoot(hand.unit.id, target.id)
    return FieldPanel("shots", (), hand.unit.id, target.id)


def _heading(state: State, unit: Unit) -> Iterator[str]:
    yield unit_heading(state, unit)
    if host_of(state, unit) is unit:
        yield standing_orders(state, unit)


def _weapon_line(hand: UnitChoices) -> Iterator[str]:
    state, unit, weapon = hand.state, hand.unit, hand.weapon
    if unit.weapon:
        figures = write_weapon(weapon) if weapon else "I will ask what sort of weapon it is"
        yield f"{capital(unit.weapon)}: {figures}."
    if weapon and not hand.shot_targets:
        if barred := permission_to_shoot(state, weapon, None).barred:
            yield small(f"It cannot shoot: {barred}.")
        elif refusal := why_not_shoot(state, unit):
            yield small(str(refusal))


def _due(state: State, host: Unit, unit: Unit) -> Iterator[Button]:
    involved = {each.id for each in whole_fight(state, [host])}
    yield from (fight_button(*each) for each in fights_to_roll(state) if each[0].id in involved)
    for each, order in owed(state):
        if isinstance(order, Rally) and each is host:
            yield roll_button(each, order)
    yield from _fire_button(state, unit)


def _fire_button(state: State, unit: Unit) -> Iterator[Button]:
    if caught_by(state, unit):
        yield press("Fire hits…", UnitPanel(unit.id, "fire"))


def orders_page(state: State, unit: Unit, its_turn: bool) -> Reply:
    """In the enemy's turn, this is all of a unit's page."""
    now = reaction_of(state, unit)
    buttons = [
        press(f"{label} if charged", SetUnit(unit.id, UnitSpec(reaction=reaction)))
        for reaction, label in REACTIONS.items()
        if now != reaction == reaction_of(state, replace(unit, reaction=reaction))
    ]
    if not unit.artillery:
        label = "Do not pursue" if unit.pursues else "Pursue"
        buttons.append(press(label, SetUnit(unit.id, UnitSpec(pursue=not unit.pursues))))
    lines = [*_heading(state, unit), small("I carry these out for you, so that nobody waits.")]
    return page(lines, [*buttons, *_fire_button(state, unit)], back_to(unit if its_turn else None))


def land_panel(actor: Actor, at: UnitPanel) -> Reply:
    """A page that no longer applies gives way to its unit's, or to the army's."""
    state, own = actor.state, own_units(actor)
    named = state.units.get(at.unit or 0)
    if at.page == "fire" and named and (caught := caught_by(state, named)):
        return fire_page(named, *caught)
    unit = named if named in own else None
    if not may_play(actor):
        return orders_page(state, unit, its_turn=False) if unit else _waiting_page(state, own, at)
    if at.page == "hits":
        return _hits_page(actor, unit, at)
    return (
        _in_hand(UnitChoices(state, unit), at)
        if unit
        else _army_page(state, at, plays_on_field(actor))
    )


def _in_hand(hand: UnitChoices, at: UnitPanel) -> Reply:
    match at.page:
        case "shoot" if isinstance(hand.weapon, Missile):
            for target in (each for each in hand.shot_targets if each.id == at.target):
                return range_page(hand, hand.weapon, target)
        case "charge":
            for enemy in (each for each in hand.charge_targets if each.id == at.target):
                return charge_page(hand, enemy, at)
        case "orders":
            return orders_page(hand.state, hand.unit, its_turn=True)
        case "place":
            return place_page(hand.state, hand.unit, at)
    return unit_page(hand, UnitPanel(hand.unit.id, start=at.start))


def _army_page(state: State, at: UnitPanel, on_field: bool) -> Reply:
    """A fight is the blue button only once charges are passed over, as none can join it later."""
    army = sorted(army_choices(state, state.active), key=lambda each: not each.can_attack)
    fights = [fight_button(*each) for each in fights_to_roll(state)[:MOST_FIGHT_BUTTONS]]
    free = any(each.can_attack for each in army)
    begun = at.page == "fights" or any(each.unit.this_turn.has_fought for each in army)
    work = None if not fights else fights.pop(0) if begun or not free else FIGHTS
    work = press("Back to the turn", PLAY.request) if on_field else work
    left = [*can_still_lines(army), *owed_lines(state)] or ["No charge, shot or fight is left."]
    untouched = all(each.unit.this_turn == UnitTurn() for each in army)
    fresh = free and untouched and not on_field
    hint = [small("Move on your own map, and pick a unit.")] if fresh else []
    lines = [bold(turn_title(state)), *left, *hint]
    buttons = [
        *menu("Pick a unit…", map(_unit_choice, army), at),
        *_fewer_in_reach(state, at),
        press("Spell or breath", UnitPanel(page="hits")),
        *([] if work is FIGHTS else fights),
    ]
    *steps, blue = turn_steps(state, (), work, troops=False)
    return page(lines, [*buttons, *steps], blue)


def _unit_choice(hand: UnitChoices) -> Button:
    can = {"charge": hand.charge_targets, "shoot": hand.shot_targets}
    deeds = series((what for what in can if can[what]), "or")
    about = (f"Can {deeds}. " if deeds else "") + condition(hand.state, hand.unit)
    return press(tagged(hand.state, hand.unit), UnitPanel(hand.unit.id), about)


def _waiting_page(state: State, own: Sequence[Unit], at: UnitPanel) -> Reply:
    hosts = (unit for unit in own if host_of(state, unit) is unit)
    units = (pick(state, unit, UnitPanel(unit.id)) for unit in hosts)
    caught = [unit for unit in own if caught_by(state, unit)][:MOST_OWED_BUTTONS]
    lines = [
        bold(turn_title(state)),
        "While you wait, you can change what a unit does when it is charged or wins a fight.",
        *(f"• {bold('Due:')} a fire's hits for {unit.name}." for unit in caught),
    ]
    buttons = [
        *menu("Standing orders for…", units, at),
        *_fewer_in_reach(state, at),
        *(roll_button(unit, FireHits(unit=unit.id)) for unit in caught),
    ]
    return page(lines, buttons, CATCH_UP)


def _fewer_in_reach(state: State, at: UnitPanel) -> Iterator[Button]:
    caught = (unit for unit in ashore(state) if caught_by(state, unit))
    choices = (pick(state, unit, UnitPanel(unit.id, "fire"), "Fewer of") for unit in caught)
    return menu("The fire reaches fewer models…", choices, at)


def _hits_page(actor: Actor, unit: Unit | None, at: UnitPanel) -> Reply:
    state, side = actor.state, side_of(actor)
    groups: dict[str, Sequence[Unit | Section]] = {
        "At an enemy…": [each for each in ashore(state) if each.side != side],
        "At terrain…": [s for s in state.sections.values() if not why_not_burn(state, s, True)],
        "At your own troops…": own_units(actor),
    }
    buttons: list[Button] = []
    for title, targets in groups.items():
        choices = (pick(state, each, AskDetails("hits", each.id), "Hit") for each in targets)
        buttons += menu(title, choices, at)
    lines = [
        bold("A spell, a breath, or other hits"),
        "I know no spells. Pick the target, then say what hits it, like `2D6 S4 flaming`.",
    ]
    return page(lines, buttons, back_to(unit))
