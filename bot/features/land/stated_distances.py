"""The pages and forms that ask for what only the players' own map shows, such as a range.

No primary button here rolls a die. The rules list a unit's targets without distances, so only these
pages depend on who measures.
"""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from typing import get_args

from bot.features.context import Context, answer
from bot.features.land.page_parts import (
    back_button,
    paged_menu,
    panel_page,
    piece_choice,
    turn_button,
)
from bot.features.land.unit_lines import charge_reaction
from bot.ui.markup import bold, small
from bot.ui.narration import unit_place
from bot.ui.queries.land import AskDetails, GiveDetails, UnitPanel
from bot.ui.reply import Button, Form, Reply, form_reply
from rules.combat.fire_hits import FireHits
from rules.combat.missile_fire import Aiming, count_shots
from rules.core.orders import Order
from rules.core.pieces import Section
from rules.core.state import State
from rules.core.units import Face, Position, Unit
from rules.core.words import capitalise, count, inches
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
    read_fire_hits,
    read_hits,
    read_shot,
)
from rules.land.unit_choices import UnitChoices
from rules.units.finding import find_living
from rules.units.unit_spec import UnitSpec
from rules.weather.shooting import permission_to_shoot
from rules.weather.tables import current_weather

POSITIONS: dict[Position, str] = {
    "ground": "Level ground",
    "high-ground": "High ground",
    "flying-high": "Flying high",
}
LONGEST_TITLE = 45


def range_query(choices: UnitChoices, target: Unit | Section) -> UnitPanel | AskDetails:
    """Return the query that asks for a shot's range.

    Small arms need only short or long, and anything else gets a form for the inches.
    """
    if isinstance(choices.weapon, Missile):
        return UnitPanel(choices.unit.id, "shoot", target.id)
    return AskDetails("shot", target.id, choices.unit.id)


def range_page(choices: UnitChoices, weapon: Missile, target: Unit | Section) -> Reply:
    """Return the page that asks whether a shot is at short or long range, and about cover."""
    unit, permission = choices.unit, permission_to_shoot(choices.state, weapon, None)
    short = min(weapon.range / 2, permission.reach)
    bands = {short: "Short"} | ({permission.reach: "Long"} if permission.reach > short else {})
    buttons = []
    for moved, cover, distance in product((False, True), (None, *get_args(Cover)), bands):
        if choices.can_make_shot(Aiming(unit, target, distance, False, moved, cover)):
            order = UnitShoot(unit.id, target.id, distance, None, moved, cover)
            terms = ", moved" * moved + (f", {cover} cover" if cover else "")
            label = bands[distance] + (terms or f": up to {inches(distance)}")
            title = "It moved, or they have cover…" if terms else ""
            buttons.append(Button(label, order, "turn", menu=title))
    shots = count(count_shots(Aiming(unit, target, permission.reach), weapon), "shot")
    weather = f" The weather allows it on a {permission.needs}+." if permission.needs else ""
    lines = [
        bold(f"Shooting by {unit.name} at {target.label}"),
        f"{capitalise(unit.weapon or '')}, {shots}.{weather} How far is it on your map?",
    ]
    typed = turn_button("Type it…", AskDetails("shot", target.id, unit.id))
    return panel_page(lines, [*buttons, typed], back_button(unit))


def charge_page(choices: UnitChoices, target: Unit, at: UnitPanel) -> Reply:
    """Return the page that asks for a charge's distance and face.

    Whole inches are enough, since every limit on a charge is a whole number.
    """
    unit, reach = choices.unit, longest_charge(choices.unit)
    lines = [
        bold(f"Charge by {unit.name} at {target.name}"),
        f"How far is it on your map, rounded up? The most is {inches(reach)}.",
        small(f"Their standing order is to {charge_reaction(choices.state, target)}."),
    ]
    buttons: list[Button] = []
    for face in get_args(Face):
        orders = (UnitCharge(unit.id, target.id, None, d, face) for d in range(1, reach + 1))
        distances = (
            turn_button(f"{capitalise(face)}, {inches(o.distance or 0)}", o) for o in orders
        )
        buttons += paged_menu(f"Into its {face}, from…", distances, at)
    return panel_page(lines, buttons, back_button(unit))


def fire_page(unit: Unit, fire: Section, inside: bool) -> Reply:
    """Return the page that asks how many of a unit's models a fire reaches."""
    models = count(unit.models - unit.this_turn.scorched, "model")
    lines = [
        bold(f"{unit.name}: caught {'inside' if inside else 'beside'} burning {fire.label}"),
        f"How many of its {models} are in the fire, or within {inches(FIRE.reach)} of it?",
    ]
    buttons = [
        turn_button("None in reach", FireHits(0, 0, unit=unit.id)),
        turn_button("Some of them…", AskDetails("fire", unit.id)),
        turn_button("All of them", FireHits(unit=unit.id)),
    ]
    return panel_page(lines, buttons, back_button(None))


def place_page(state: State, unit: Unit, at: UnitPanel) -> Reply:
    """Return the page that asks what terrain a unit is inside or beside, and how high it is."""
    safe_from_fire = "fire-immune" in unit.traits or unit.position == "flying-high"
    ground = [
        section
        for section in state.sections.values()
        if safe_from_fire or section.fire != "burning"
    ]
    inside = (
        piece_choice(
            state,
            section,
            SetUnit(unit.id, UnitSpec(inside=section.label, beside="none")),
            "Inside",
        )
        for section in ground
        if section.id != unit.inside
    )
    beside = (
        piece_choice(
            state,
            section,
            SetUnit(unit.id, UnitSpec(inside="none", beside=section.label)),
            "Beside",
        )
        for section in ground
        if section.id not in unit.beside
    )
    lines = [
        bold(f"{unit.name}: {unit_place(state, unit) or 'in the open'}"),
        "Where does it stand now? Fire finds those in or beside terrain, and lightning those "
        "who are high up.",
        *([] if state.sections else [small("`/terrain add` lists the terrain that can burn.")]),
    ]
    buttons = [
        *paged_menu("Inside…", inside, at),
        *paged_menu("Beside…", beside, at),
        *_place_buttons(state, unit),
    ]
    return panel_page(lines, buttons, back_button(unit))


def _place_buttons(state: State, unit: Unit) -> Iterator[Button]:
    if unit.inside or unit.beside:
        yield turn_button("In the open", SetUnit(unit.id, UnitSpec(inside="none", beside="none")))
    yield from height_buttons(state, unit)


def height_buttons(state: State, unit: Unit) -> Iterator[Button]:
    """Yield the buttons that change a unit's height.

    The bot's map knows who is on a hill, so a unit on that map can only fly high or land.
    """
    if unit.pose and unit.position == "flying-high":
        yield turn_button("Land", SetUnit(unit.id, UnitSpec(position="ground")))
    can_fly = unit.flies and not (current_weather(state).no_flying or unit.contacts)
    for position, label in POSITIONS.items():
        if position != unit.position and (can_fly if position == "flying-high" else not unit.pose):
            yield turn_button(label, SetUnit(unit.id, UnitSpec(position=position)))


@answer.register
async def _ask_details(query: AskDetails, context: Context) -> Reply:
    target = find_unit_or_terrain(context.state, query.target).label
    if query.what == "shot":
        title, command = f"Shoot at {target}", "`/unit shoot` takes the `range`"
        prompt, example = _range_prompt(context.state, query.unit)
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


def _range_prompt(state: State, unit: int) -> tuple[str, str]:
    """Return the prompt and the example for the form that asks for a shot's range."""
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
        "fire": read_fire_hits,
    }
    order = await context.in_worker(readers[query.what], query.target, query.text)
    return await context.carry_out(order)
