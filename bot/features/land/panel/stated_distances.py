"""The pages that ask for what only the players' own map shows: a shot's range or a charge's length.

No primary button here rolls a die, since the bot cannot guess a distance.
"""

from itertools import product
from typing import get_args

from bot.features.land.panel.odds import charge_odds, shot_odds
from bot.features.land.panel.turn import LandTurn
from bot.features.land.rules_left import attack_parts, rules_left_lines
from bot.features.panel_page import Page, page_button, plan_button
from bot.ui.markup import bold, small
from bot.ui.queries.land import AskDetails
from bot.ui.queries.panel import Panel
from bot.ui.reply import Button
from rules.combat.missile_fire import Aiming, count_shots, why_shot_impossible
from rules.combat.shooting_weather import shooting_weather_odds
from rules.core.pieces import Section
from rules.core.units import Face, Unit
from rules.core.words import capitalise, count, inches
from rules.data.core import Cover, Missile
from rules.land.charge_forecast import forecast_from_distances
from rules.land.charges import Approach, UnitCharge, longest_charge
from rules.land.measuring import measurer_for
from rules.land.shooting import UnitShoot
from rules.land.unit_choices import UnitChoices
from rules.record import Record, replace
from rules.weather.shooting import permission_to_shoot
from rules.weather.tables import current_weather


def stated_attack_request(choices: UnitChoices, target: Unit | Section, at: Panel) -> Record:
    """Return the request that goes on with an attack that the map has not measured.

    Small arms need only short or long range, and any other weapon gets a form for the inches.
    """
    unit = choices.unit
    if at.phase == "charges" or isinstance(choices.weapon, Missile):
        return Panel(unit.id, phase=at.phase, target=target.id, skipped=at.skipped)
    if measurer_for(choices.state, unit, target).uses_map:
        return UnitShoot(unit.id, target.id)  # the order asks what sort of weapon it is
    return AskDetails("shot", target.id, unit.id, then=Panel(phase="shots", skipped=at.skipped))


def stated_attack_page(
    turn: LandTurn, choices: UnitChoices, target: Unit | Section, at: Panel
) -> Page | None:
    """Return the page that asks how far off a target is, or None if that must be typed."""
    if at.phase == "charges" and isinstance(target, Unit):
        return _charge_page(turn, choices.unit, target, at)
    if isinstance(choices.weapon, Missile):
        return _range_page(turn, choices, choices.weapon, target, at)
    return None


def _range_page(
    turn: LandTurn, choices: UnitChoices, weapon: Missile, target: Unit | Section, at: Panel
) -> Page:
    """Return the page that asks whether a shot is at short or long range, and about cover."""
    unit, permission = choices.unit, permission_to_shoot(choices.state, weapon, None)
    short, then = min(weapon.range / 2, permission.reach), Panel(phase="shots", skipped=at.skipped)
    long = min(weapon.range, permission.reach)
    bands = {short: "Short"} | ({long: "Long"} if long > short else {})
    plain: list[Button] = []
    hindered: list[Button] = []
    faults = [permission_to_shoot(turn.state, weapon, weapon.range).barred]
    notes = [f"{capitalise(fault)}." for fault in faults if fault]
    if permission.reach > long:
        notes.append(f"This volley may reach {weapon.extra_range}″ further: type the distance.")
    notes += rules_left_lines(turn.state, attack_parts(unit, target, "shots"))
    for moved, cover, distance in product((False, True), (None, *get_args(Cover)), bands):
        aiming = Aiming(unit, target, distance, False, moved, cover)
        terms = ", moved" * moved + (f", {cover} cover" if cover else "")
        label = bands[distance] + (terms or f": up to {inches(distance)}")
        if not (refusal := why_shot_impossible(turn.state, aiming, unit.weapon or "", weapon)):
            order = UnitShoot(unit.id, target.id, distance, None, moved, cover)
            button = plan_button(label, [order], then, capitalise(shot_odds(choices, aiming)))
            (hindered if terms else plain).append(button)
        elif not any(str(refusal) in note for note in notes):
            notes.append(small(f"{label}: {refusal}"))
    shots = count(count_shots(Aiming(unit, target, permission.reach), weapon), "shot")
    shots = f"up to {shots}" if weapon.shots > 1 else shots
    _, needs = shooting_weather_odds(turn.state, permission, unit)
    weather = f" The weather allows it on a {needs}+." if needs else ""
    lines = [
        bold(f"Shooting by {unit.name} at {target.label}"),
        f"{capitalise(unit.weapon or '')}, {shots}.{weather} How far is it on your map?",
        *turn.closing_lines("shots"),
    ]
    typed = Button("Type it…", AskDetails("shot", target.id, unit.id, then=then), "turn")
    menu = "It moved, or they have cover…"
    ways_out = turn.ways_out("shots")
    return Page(at, lines, _back(at), notes, menu, hindered, ways_out, [[*plain, typed]])


def _charge_page(turn: LandTurn, unit: Unit, target: Unit, at: Panel) -> Page:
    """Return the page that asks for a charge's distance. Its `route` is the face to be hit.

    Whole inches are enough, since every limit on a charge is a whole number.
    """
    faces: tuple[Face, ...] = get_args(Face)
    face = next((name for name in faces if name == at.route), faces[0])
    reach, then = longest_charge(unit), Panel(phase="charges", skipped=at.skipped)
    reach = min(reach, int(current_weather(turn.state).sight or reach))
    lines = [
        bold(f"Charge by {unit.name} at {target.name}, into the {face}"),
        f"How far is it on your map, rounded up? The most is {inches(reach)}.",
    ]
    notes = [small(turn.reaction_note(target))]
    notes += rules_left_lines(turn.state, attack_parts(unit, target, "charges"))
    lengths = range(1, reach + 1)
    forecasts = forecast_from_distances(turn.state, Approach(unit, target, None, face), lengths)
    distances = [
        plan_button(
            f"{capitalise(face)}, {inches(far)}",
            [UnitCharge(unit.id, target.id, None, far, face)],
            then,
            capitalise(charge_odds(forecast)),
        )
        for far, forecast in zip(lengths, forecasts, strict=True)
    ]
    others = [
        page_button(f"Into the {other}", replace(at, route=other))
        for other in faces
        if other != face
    ]
    ways_out = turn.ways_out("charges")
    return Page(at, lines, _back(at), notes, "Charge from…", distances, ways_out, [others])


def _back(at: Panel) -> Button:
    return page_button("Back", Panel(at.piece, phase=at.phase, skipped=at.skipped))
