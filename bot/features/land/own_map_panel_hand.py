"""The unit in hand: how it stands, and all that it can be told."""

from collections.abc import Iterator

from bot.features.land.page_parts import back_to, menu, page, pick, press
from bot.features.land.stated_distances import aim_at, changes_of_height
from bot.features.land.unit_lines import reaction_of, standing_orders, unit_heading
from bot.ui.markup import small
from bot.ui.next_steps import fight_button, roll_button
from bot.ui.queries.panel import FieldPanel, PreviewUnitMove, UnitPanel
from bot.ui.reply import Button, Reply
from rules.combat.contact import whole_fight
from rules.combat.leadership import TestLeadership
from rules.combat.leadership_rallying import Rally
from rules.core.characters import host_of
from rules.core.pieces import Section
from rules.core.state import State
from rules.core.units import Reaction, Unit
from rules.core.words import capital, inches
from rules.fire.units_in_fire import caught_by
from rules.land.charges import longest_charge
from rules.land.listing_units import SetUnit
from rules.land.shooting import UnitShoot, why_not_shoot
from rules.land.targets_measuring import both_placed
from rules.land.unit_choices import UnitChoices, fights_to_roll
from rules.record import Record, replace
from rules.table.legal_orders import owed
from rules.units.custom_weapons import write_weapon
from rules.units.unit_spec import UnitSpec
from rules.weather.shooting import permission_to_shoot

REACTIONS: dict[Reaction, str] = {"hold": "Hold", "shoot": "Stand and shoot", "flee": "Flee"}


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
