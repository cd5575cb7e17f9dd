"""The pages that ask what only the players' own map can tell. No blue button here rolls a die."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from typing import get_args

from bot.features.context import Context, answer
from bot.features.land.page_parts import back_to, menu, page, pick, press
from bot.features.land.unit_lines import reaction_of
from bot.ui.markup import bold, small
from bot.ui.narration import place
from bot.ui.queries.panel import AskDetails, GiveDetails, UnitPanel
from bot.ui.reply import Button, Form, Reply, form_reply
from rules.combat.fire_hits import FireHits
from rules.combat.missile_fire import Aiming, shots_of
from rules.core.orders import Order
from rules.core.pieces import Section
from rules.core.state import State
from rules.core.units import Face, Position, Unit
from rules.core.words import capital, count, inches
from rules.data.core import Cover, Machine, Missile
from rules.data.fire import FIRE
from rules.land.charges import UnitCharge, longest_charge
from rules.land.listing_units import SetUnit
from rules.land.shooting import UnitShoot
from rules.land.targets import find_unit_or_terrain
from rules.land.typed_attacks import (
    FIRE_EXAMPLE,
    HITS_EXAMPLE,
    SHOT_EXAMPLE,
    read_fire,
    read_hits,
    read_shot,
)
from rules.land.unit_choices import UnitChoices
from rules.units.finding import find_living
from rules.units.unit_spec import UnitSpec
from rules.weather.shooting import permission_to_shoot
from rules.weather.tables import today

POSITIONS: dict[Position, str] = {
    "ground": "Level ground",
    "high-ground": "High ground",
    "flying-high": "Flying high",
}
LONGEST_TITLE = 45


def aim_at(hand: UnitChoices, target: Unit | Section) -> UnitPanel | AskDetails:
    """Small arms need only short or long. Anything else goes straight to a box for the inches."""
    if isinstance(hand.weapon, Missile):
        return UnitPanel(hand.unit.id, "shoot", target.id)
    return AskDetails("shot", target.id, hand.unit.id)


def range_page(hand: UnitChoices, weapon: Missile, target: Unit | Section) -> Reply:
    unit, permission = hand.unit, permission_to_shoot(hand.state, weapon, None)
    short = min(weapon.range / 2, permission.reach)
    bands = {short: "Short"} | ({permission.reach: "Long"} if permission.reach > short else {})
    buttons = []
    for moved, cover, distance in product((False, True), (None, *get_args(Cover)), bands):
        if hand.may_loose(Aiming(unit, target, distance, False, moved, cover)):
            order = UnitShoot(unit.id, target.id, distance, None, moved, cover)
            terms = ", moved" * moved + (f", {cover} cover" if cover else "")
            label = bands[distance] + (terms or f": up to {inches(distance)}")
            title = "It moved, or they have cover…" if terms else ""
            buttons.append(Button(label, order, "turn", menu=title))
    shots = count(shots_of(Aiming(unit, target, permission.reach), weapon), "shot")
    weather = f" The weather allows it on a {permission.needs}+." if permission.needs else ""
    lines = [
        bold(f"Shooting by {unit.name} at {target.label}"),
        f"{capital(unit.weapon or '')}, {shots}.{weather} How far is it on your map?",
    ]
    typed = press("Type it…", AskDetails("shot", target.id, unit.id))
    return page(lines, [*buttons, typed], back_to(unit))


def charge_page(hand: UnitChoices, target: Unit, at: UnitPanel) -> Reply:
    """Whole inches lose nothing, since every limit on a charge is a whole number."""
    unit, reach = hand.unit, longest_charge(hand.unit)
    lines = [
        bold(f"Charge by {unit.name} at {target.name}"),
        f"How far is it on your map, rounded up? The most is {inches(reach)}.",
        small(f"Their standing order is to {reaction_of(hand.state, target)}."),
    ]
    buttons: list[Button] = []
    for face in get_args(Face):
        orders = (UnitCharge(unit.id, target.id, None, d, face) for d in range(1, reach + 1))
        choices = (press(f"{capital(face)}, {inches(o.distance or 0)}", o) for o in orders)
        buttons += menu(f"Into its {face}, from…", choices, at)
    return page(lines, buttons, back_to(unit))


def fire_page(unit: Unit, fire: Section, inside: bool) -> Reply:
    models = count(unit.models - unit.this_turn.scorched, "model")
    lines = [
        bold(f"{unit.name}: caught {'inside' if inside else 'beside'} burning {fire.label}"),
        f"How many of its {models} are in the fire, or within {inches(FIRE.reach)} of it?",
    ]
    buttons = [
        press("None in reach", FireHits(0, 0, unit=unit.id)),
        press("Some of them…", AskDetails("fire", unit.id)),
        press("All of them", FireHits(unit=unit.id)),
    ]
    return page(lines, buttons, back_to(None))


def place_page(state: State, unit: Unit, at: UnitPanel) -> Reply:
    proof = "fire-immune" in unit.traits or unit.position == "flying-high"
    ground = [each for each in state.sections.values() if proof or each.fire != "burning"]
    inside = (
        pick(state, each, SetUnit(unit.id, UnitSpec(inside=each.label, beside="none")), "Inside")
        for each in ground
        if each.id != unit.inside
    )
    beside = (
        pick(state, each, SetUnit(unit.id, UnitSpec(inside="none", beside=each.label)), "Beside")
        for each in ground
        if each.id not in unit.beside
    )
    lines = [
        bold(f"{unit.name}: {place(state, unit) or 'in the open'}"),
        "Where does it stand now? Fire finds those in or beside terrain, and lightning those "
        "who are high up.",
        *([] if state.sections else [small("`/terrain add` lists the terrain that can burn.")]),
    ]
    buttons = [*menu("Inside…", inside, at), *menu("Beside…", beside, at), *_moves(state, unit)]
    return page(lines, buttons, back_to(unit))


def _moves(state: State, unit: Unit) -> Iterator[Button]:
    if unit.inside or unit.beside:
        yield press("In the open", SetUnit(unit.id, UnitSpec(inside="none", beside="none")))
    yield from changes_of_height(state, unit)


def changes_of_height(state: State, unit: Unit) -> Iterator[Button]:
    """The map knows who is on a hill, so a unit on it can only fly high or land."""
    if unit.pose and unit.position == "flying-high":
        yield press("Land", SetUnit(unit.id, UnitSpec(position="ground")))
    aloft = unit.flies and not (today(state).no_flying or unit.contacts)
    for position, label in POSITIONS.items():
        if position != unit.position and (aloft if position == "flying-high" else not unit.pose):
            yield press(label, SetUnit(unit.id, UnitSpec(position=position)))


@answer.register
async def _ask_details(query: AskDetails, context: Context) -> Reply:
    target = find_unit_or_terrain(context.state, query.target).label
    if query.what == "shot":
        title, command = f"Shoot at {target}", "`/unit shoot` takes the `range`"
        prompt, example = _about_range(context.state, query.unit)
    elif query.what == "hits":
        title, command = f"Hits on {target}", "`/unit hit` takes the hits"
        prompt, example = "Hits and Strength, like 2D6 S4", HITS_EXAMPLE
    else:
        title, command = f"Fire hits on {target}", "`/fire hits` takes the numbers"
        prompt, example = "Models inside the fire, and near it", FIRE_EXAMPLE
    submit = Button(
        title[:LONGEST_TITLE], GiveDetails(query.what, query.target, query.unit), "turn"
    )
    form = Form(submit, example, prompt, query.text)
    line = f"Where there is no box to type in, {command}."
    return form_reply(form, line)


def _about_range(state: State, unit: int) -> tuple[str, str]:
    if not (weapon := state.weapons.get(find_living(state, unit).weapon or "")):
        return "The range on your map, in inches", SHOT_EXAMPLE
    reach = inches(permission_to_shoot(state, weapon, None).reach)
    example = "18" if isinstance(weapon, Machine) else SHOT_EXAMPLE
    return f"The range on your map, up to {reach}", example


@answer.register
async def _give_details(query: GiveDetails, context: Context) -> Reply:
    readers: dict[str, Callable[[int, str], Order]] = {
        "shot": partial(read_shot, query.unit),
        "hits": read_hits,
        "fire": read_fire,
    }
    order = await context.in_worker(readers[query.what], query.target, query.text)
    return await context.carry_out(order)
