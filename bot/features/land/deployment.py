"""The private page on which a player adjusts a deployment."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from bot.features.context import Context, answer
from bot.ui.fitting import CHOICES_PER_MENU
from bot.ui.markup import bold, small
from bot.ui.queries.general import Status
from bot.ui.queries.land import AskPlace, Deployment
from bot.ui.reply import Button, Form, Reply, Scene, form_reply
from rules.board.free_space import MARGIN, blockers_for, deployment_zone_of, nearest_free_pose
from rules.board.positions import write_pose
from rules.board.shapes import TABLE
from rules.board.unit_positions import land_unit_tags
from rules.core.characters import characters_with, host_of
from rules.core.permissions import Actor, may_do_anything
from rules.core.pieces import Pose
from rules.core.state import State
from rules.core.units import Unit
from rules.core.words import count, inches, join_words
from rules.data.random_terrain import BATTLEFIELDS
from rules.land.deployment import (
    DeployArmy,
    DeployUnit,
    deployable_units,
    shifted_pose,
    turned_pose,
    unplaced_units,
)
from rules.land.listing_units import SetUnit
from rules.land.scouting import (
    characters_not_scouting,
    is_out_scouting,
    scouting_distance,
    scouting_places,
)
from rules.record import Record, replace
from rules.table.set_up import is_setting_up
from rules.units.finding import find_own
from rules.units.unit_spec import UnitSpec, why_wrong_kind_to_join

LINE = BATTLEFIELDS.line
EXAMPLE = "30,8 N"
ARROWS = "↑↗→↘↓↙←↖"  # clockwise from north
# Each step's degrees clockwise from the unit's heading, and its inches.
STEPS = {
    "Left": (-90, LINE.sidestep),
    "Right": (90, LINE.sidestep),
    "Forward": (0, LINE.pace),
    "Back": (180, LINE.pace),
}


class Control(NamedTuple):
    """A button that adjusts the selected unit, with the reason if it is disabled."""

    button: Button
    why_grey: str = ""


def is_deployment_page_order(request: Record) -> bool:
    """Return whether an order came from the deployment page.

    Unlike a command, the page names a unit by its id.
    """
    if isinstance(request, SetUnit):
        spec = request.spec
        return isinstance(request.unit, int) and spec == UnitSpec(
            width=spec.width, joined=spec.joined
        )
    placing = isinstance(request, DeployUnit) and isinstance(request.unit, int)
    return placing or isinstance(request, DeployArmy)


def deployment_page_after(request: Record) -> Deployment:
    """Return the deployment page to show after an order, with the same unit selected."""
    unit = request.unit if isinstance(request, DeployUnit | SetUnit) else None
    return Deployment(unit if isinstance(unit, int) else None)


def deployment_page(actor: Actor, at: Deployment) -> Reply:
    """Return the deployment page. The actor must have units to deploy."""
    state, army = actor.state, deployable_units(actor)
    waiting = unplaced_units(state, army)
    unit = next((own_unit for own_unit in army if own_unit.id == at.unit), (waiting or army)[0])
    at, tag = Deployment(unit.id, at.start), land_unit_tags(state)
    picks = (
        _button(f"{tag[u.id]} {u.name}", Deployment(u.id), _placement_text(state, u)) for u in army
    )
    controls = [*_nudge_controls(actor, unit), *_formation_controls(state, unit)]
    buttons = [
        *_menu("Another unit…", picks, at),
        *_join_or_scout_menu(state, unit, army, at),
        *(control.button for control in controls),
        replace(_button("Redeploy all", DeployArmy(unit.side, afresh=True)), starts_row=True),
    ]
    lines = [
        f"{bold(f'Deploying {tag[unit.id]} {unit.name}')}: {_placement_text(state, unit)}.",
        *_scout_lines(state, unit),
        *_unplaced_lines(waiting),
        *_grey_lines(controls),
        small("Left and right are the unit's own. Deploying takes back nobody's Ready."),
    ]
    if len(army) > 1:
        buttons.append(
            _button("Next unit", Deployment(army[(army.index(unit) + 1) % len(army)].id))
        )
    done = _button("Done", Status())
    primary = _button("Deploy the rest", DeployArmy(waiting[0].side)) if waiting else done
    buttons += [*([done] if waiting else []), replace(primary, primary=True)]
    pictures = {"map.png": Scene(state, selected=unit)}
    return Reply(lines, buttons, private=True, pictures=pictures, again=at)


def _button(label: str, request: Record, about: str = "") -> Button:
    """Return a button that stops working when the battle begins."""
    return Button(label, request, "turn", about=about)


def _menu(title: str, choices: Iterable[Button], at: Deployment) -> Iterator[Button]:
    """Return one menu. If the choices do not fit, the last is More, which shows the next ones."""
    shown = list(choices)
    if len(shown) > CHOICES_PER_MENU:
        start = at.start if at.start < len(shown) else 0
        end = start + CHOICES_PER_MENU - 1
        more = _button("More…", replace(at, start=end if end < len(shown) else 0))
        shown = [*shown[start:end], more]
    return (replace(choice, menu=title) for choice in shown)


def _unplaced_lines(units: Sequence[Unit]) -> Iterator[str]:
    if units:
        yield f"Not on the map: {join_words((unit.name for unit in units), most=5)}."


def _placement_text(state: State, unit: Unit) -> str:
    if (host := host_of(state, unit)).id != unit.id:
        return f"with {host.name}"
    if not unit.pose:
        return "not on the map"
    shape = "" if unit.artillery or unit.models == 1 else f", {unit.files} wide"
    high = ", on a hill" if unit.position == "high-ground" else ""
    scouting = ", scouting" if is_out_scouting(state, unit) else ""
    return f"{count(unit.models, 'model')}{shape}, at {write_pose(unit.pose)}{high}{scouting}"


def _scout_lines(state: State, unit: Unit) -> Iterator[str]:
    """Yield a line that says where a unit of scouts may go, or who keeps it in its zone."""
    if not unit.has_effect("scouts"):
        return
    if others := characters_not_scouting(state, unit):
        yield f"{unit.name} cannot scout while with {others[0].name}, who is not a scout."
    else:
        yield (
            "Scouts may stand in or touching terrain that is more than "
            f"{inches(scouting_distance(unit))} from the enemy's zone."
        )


def _join_or_scout_menu(
    state: State, unit: Unit, army: Sequence[Unit], at: Deployment
) -> Iterator[Button]:
    """Return one menu of the units to join and the terrain to scout at, as only one more fits."""
    joins, places = list(_join_choices(state, unit, army)), list(_scout_choices(state, unit))
    title = "Scout, or join a unit…" if joins else "Scout at…"
    return _menu(title if places else "Join a unit…", [*places, *joins], at)


def _scout_choices(state: State, unit: Unit) -> Iterator[Button]:
    """Yield a choice for each piece of terrain that a unit may scout at, and one to come back."""
    if unit.pose and is_out_scouting(state, unit):
        zone = deployment_zone_of(state, unit.side).buffer(-MARGIN)
        if back := nearest_free_pose(unit, unit.pose, blockers_for(state, unit), zone):
            yield _button("Back to your zone", _deploy_order(unit, back), write_pose(back))
    for piece, pose in scouting_places(state, unit):
        yield _button(f"Scout at {piece}", _deploy_order(unit, pose), write_pose(pose))


def _deploy_order(unit: Unit, pose: Pose) -> DeployUnit:
    return DeployUnit(unit.id, f"{pose.x:.2f},{pose.y:.2f}", f"{pose.heading:.2f}")


def _join_choices(state: State, unit: Unit, army: Sequence[Unit]) -> Iterator[Button]:
    """Yield a choice for each unit that this character could join."""
    if "character" in unit.traits and not characters_with(state, unit):
        for host in army:
            free = host.id not in (unit.id, unit.joined) and not (host.joined or host.artillery)
            is_right_kind = not ("character" in host.traits or why_wrong_kind_to_join(unit, host))
            can_reach = unit.has_effect("scouts") or not is_out_scouting(state, host)
            if free and host.side == unit.side and is_right_kind and can_reach:
                yield _button(f"Join {host.name}", SetUnit(unit.id, UnitSpec(joined=host.name)))


def _nudge_controls(actor: Actor, unit: Unit) -> Iterator[Control]:
    """Yield the buttons that shift a unit a step in each of its own directions, or turn it."""
    if not unit.pose:
        return
    state, anywhere = actor.state, may_do_anything(actor)
    within = TABLE if anywhere else deployment_zone_of(state, unit.side)
    allowed = "where scouts may stand" if is_out_scouting(state, unit) else "in your zone"
    no_room = f"no room that way {'on the table' if anywhere else allowed}"
    for name, (turn, pace) in STEPS.items():
        bearing = (unit.pose.heading + turn) % 360
        arrow = ARROWS[round(bearing / 45) % len(ARROWS)]
        pose = shifted_pose(state, unit, bearing, pace, within)
        yield _deploy_control(f"{arrow} {name}", unit, pose, no_room)
    for label, degrees in (("↺ Turn", -LINE.turn), ("↻ Turn", LINE.turn)):
        pose = turned_pose(state, unit, degrees, within)
        button, why = _deploy_control(label, unit, pose, "no room to turn")
        yield Control(replace(button, starts_row=degrees < 0), why)


def _deploy_control(label: str, unit: Unit, pose: Pose | None, why_not: str) -> Control:
    """Return a button that deploys a unit at a pose, or with no pose a grey one."""
    if not pose:
        return _grey_control(label, unit, why_not)
    return Control(_button(label, _deploy_order(unit, pose)))


def _grey_control(label: str, unit: Unit, why: str) -> Control:
    """Return a disabled button, which stays on the page so that the others keep their places."""
    return Control(replace(_button(label, Deployment(unit.id)), disabled=True), why)


def _formation_controls(state: State, unit: Unit) -> Iterator[Control]:
    """Yield the buttons that change a unit's width, leave its host, or type its position."""
    if unit.pose and unit.models > 1 and not unit.artillery:
        for label, width, why_not in (
            ("Wider", unit.files + 1, "every model is in the front rank"),
            ("Narrower", unit.files - 1, "it is one model wide"),
        ):
            if 0 < width <= unit.models:
                yield Control(_button(label, SetUnit(unit.id, UnitSpec(width=width))))
            else:
                yield _grey_control(label, unit, why_not)
    if (host := host_of(state, unit)).id != unit.id:
        yield Control(_button(f"Leave {host.name}", SetUnit(unit.id, UnitSpec(joined="none"))))
    yield Control(_button("Position…", AskPlace(unit.id)))


def _grey_lines(controls: Sequence[Control]) -> Iterator[str]:
    """Yield a line for each reason that some buttons are grey."""
    for why in dict.fromkeys(control.why_grey for control in controls if control.why_grey):
        labels = [control.button.label for control in controls if control.why_grey == why]
        yield f"{join_words(labels)} {'are' if labels[1:] else 'is'} grey: {why}."


@answer.register
async def _show_deployment(query: Deployment, context: Context) -> Reply:
    if not (is_setting_up(context.state) and deployable_units(context)):
        return await answer(Status(), context)
    return await context.compute(lambda: deployment_page(context, query), query)


@answer.register
async def _ask_for_position(query: AskPlace, context: Context) -> Reply:
    unit = find_own(context, query.unit)
    submit = Button("Position", DeployUnit(unit.id, ""), "turn")
    now = write_pose(unit.pose) if unit.pose else ""
    form = Form(submit, EXAMPLE, "Its centre, east and north, and a heading", now)
    line = f"Give `/unit deploy` the unit and where it is `at`, like `{EXAMPLE}`."
    return form_reply(form, line)
