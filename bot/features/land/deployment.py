"""The private page on which a player adjusts an army's deployment."""

from collections.abc import Iterator, Sequence

from bot.features.deployment_page import (
    KEEPS_READY,
    TURNS,
    Control,
    arrow,
    control,
    grey_lines,
    menu,
    next_piece_buttons,
    page_button,
    typed_pose,
)
from bot.ui.markup import bold, small
from bot.ui.queries.general import Status
from bot.ui.queries.land import AskPlace, Deployment
from bot.ui.reply import Button, Reply, Scene
from rules.board.free_space import MARGIN, blockers_for, deployment_zone_of, nearest_free_pose
from rules.board.positions import write_pose
from rules.board.shapes import TABLE
from rules.board.unit_positions import land_unit_tags
from rules.core.characters import characters_with, host_of, is_with_unit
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
from rules.record import replace
from rules.units.joining import why_wrong_kind_to_join
from rules.units.unit_spec import UnitSpec

LINE = BATTLEFIELDS.line
# Each step's degrees clockwise from the unit's heading, and its inches.
STEPS = {
    "Left": (-90, LINE.sidestep),
    "Right": (90, LINE.sidestep),
    "Forward": (0, LINE.pace),
    "Back": (180, LINE.pace),
}


def army_deployment_page(actor: Actor, at: Deployment) -> Reply:
    """Return an army's deployment page. The actor must have units to deploy."""
    state, army = actor.state, deployable_units(actor)
    waiting = unplaced_units(state, army)
    unit = next((own_unit for own_unit in army if own_unit.id == at.unit), (waiting or army)[0])
    at, tag = Deployment(unit.id, at.start), land_unit_tags(state)
    picks = (
        page_button(f"{tag[u.id]} {u.name}", Deployment(u.id), _placement_text(state, u))
        for u in army
    )
    controls = [*_nudge_controls(actor, unit), *_formation_controls(state, unit)]
    buttons = [
        *menu("Another unit…", picks, at),
        *_join_or_scout_menu(state, unit, army, at),
        *(each.button for each in controls),
        replace(page_button("Redeploy all", DeployArmy(unit.side, afresh=True)), starts_row=True),
    ]
    lines = [
        f"{bold(f'Deploying {tag[unit.id]} {unit.name}')}: {_placement_text(state, unit)}.",
        *_scout_lines(state, unit),
        *_unplaced_lines(waiting),
        *grey_lines(controls),
        small(f"Left and right are the unit's own. {KEEPS_READY}" if unit.pose else KEEPS_READY),
    ]
    buttons += next_piece_buttons("Next unit", [own.id for own in army], unit.id)
    done = page_button("Done", Status())
    primary = page_button("Deploy the rest", DeployArmy(waiting[0].side)) if waiting else done
    buttons += [*([done] if waiting else []), replace(primary, primary=True)]
    pictures = {"map.png": Scene(state, selected=unit)}
    return Reply(lines, buttons, private=True, pictures=pictures, again=at)


def _unplaced_lines(units: Sequence[Unit]) -> Iterator[str]:
    if units:
        yield f"Not on the map: {join_words((unit.name for unit in units), most=5)}."


def _placement_text(state: State, unit: Unit) -> str:
    if is_with_unit(state, unit):
        return f"with {host_of(state, unit).name}"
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
    return menu(title if places else "Join a unit…", [*places, *joins], at)


def _scout_choices(state: State, unit: Unit) -> Iterator[Button]:
    """Yield a choice for each piece of terrain that a unit may scout at, and one to come back."""
    if unit.pose and is_out_scouting(state, unit):
        zone = deployment_zone_of(state, unit.side).buffer(-MARGIN)
        if back := nearest_free_pose(unit, unit.pose, blockers_for(state, unit), zone):
            yield page_button("Back to your zone", _deploy_order(unit, back), write_pose(back))
    for piece, pose in scouting_places(state, unit):
        yield page_button(f"Scout at {piece}", _deploy_order(unit, pose), write_pose(pose))


def _deploy_order(unit: Unit, pose: Pose) -> DeployUnit:
    return DeployUnit(unit.id, *typed_pose(pose))


def _join_choices(state: State, unit: Unit, army: Sequence[Unit]) -> Iterator[Button]:
    """Yield a choice for each unit that this character could join."""
    if "character" in unit.traits and not characters_with(state, unit):
        for host in army:
            free = host.id not in (unit.id, unit.joined) and not (host.joined or host.artillery)
            is_right_kind = not ("character" in host.traits or why_wrong_kind_to_join(unit, host))
            can_reach = unit.has_effect("scouts") or not is_out_scouting(state, host)
            if free and host.side == unit.side and is_right_kind and can_reach:
                yield page_button(f"Join {host.name}", SetUnit(unit.id, UnitSpec(joined=host.name)))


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
        pose = shifted_pose(state, unit, bearing, pace, within)
        yield _deploy_control(f"{arrow(bearing)} {name}", unit, pose, no_room)
    for label, way in TURNS.items():
        pose = turned_pose(state, unit, way * LINE.turn, within)
        yield _deploy_control(label, unit, pose, "no room to turn").starting_row(way < 0)


def _deploy_control(label: str, unit: Unit, pose: Pose | None, why_not: str) -> Control:
    return control(label, unit.id, _deploy_order(unit, pose) if pose else None, why_not)


def _formation_controls(state: State, unit: Unit) -> Iterator[Control]:
    """Yield the buttons that change a unit's width, leave its host, or type its position."""
    if unit.pose and unit.models > 1 and not unit.artillery:
        for label, width, why_not in (
            ("Wider", unit.files + 1, "every model is in the front rank"),
            ("Narrower", unit.files - 1, "it is one model wide"),
        ):
            order = SetUnit(unit.id, UnitSpec(width=width)) if 0 < width <= unit.models else None
            yield control(label, unit.id, order, why_not)
    if is_with_unit(state, unit):
        host = host_of(state, unit)
        yield Control(page_button(f"Leave {host.name}", SetUnit(unit.id, UnitSpec(joined="none"))))
    yield Control(page_button("Position…", AskPlace(unit.id)))
