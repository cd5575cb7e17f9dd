"""The private page on which a player adjusts a fleet's deployment."""

from collections.abc import Iterator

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
from bot.ui.reply import Reply, Scene
from rules.board.positions import write_pose
from rules.board.shapes import TABLE
from rules.core.permissions import Actor, may_do_anything
from rules.core.pieces import Platform, Pose, Ship
from rules.data.sea import WARSHIP
from rules.record import replace
from rules.sea.fleets.deployment import (
    Deploy,
    deployable_ships,
    sea_deployment_zone,
    shifted_ship_pose,
    turned_ship_pose,
)

# Each step's degrees clockwise from the piece's heading.
SHIP_STEPS = {"Port": -90, "Starboard": 90, "Ahead": 0, "Astern": 180}
BATTERY_STEPS = {"Left": -90, "Right": 90, "Forward": 0, "Back": 180}


def fleet_deployment_page(actor: Actor, at: Deployment) -> Reply:
    """Return a fleet's deployment page. The actor must have ships to deploy."""
    fleet = deployable_ships(actor)
    ship = next((own for own in fleet if own.id == at.unit), fleet[0])
    at = Deployment(ship.id, at.start)
    picks = (page_button(own.label, Deployment(own.id), _placement_text(own)) for own in fleet)
    controls = list(_nudge_controls(actor, ship))
    buttons = [
        *menu("Another ship…", picks, at),
        *(each.button for each in controls),
        page_button("Position…", AskPlace(ship.id)),
        *next_piece_buttons("Next ship", [own.id for own in fleet], ship.id),
        replace(page_button("Done", Status()), primary=True),
    ]
    lines = [
        f"{bold(f'Deploying {ship.label}')}: {_placement_text(ship)}.",
        *grey_lines(controls),
        small(KEEPS_READY),
    ]
    pictures = {"map.png": Scene(actor.state, selected=ship)}
    return Reply(lines, buttons, private=True, pictures=pictures, again=at)


def _placement_text(ship: Platform) -> str:
    return f"{ship.rating}, {f'at {write_pose(ship.pose)}' if ship.pose else 'not on the map'}"


def _nudge_controls(actor: Actor, ship: Platform) -> Iterator[Control]:
    """Yield the buttons that shift a ship or battery a step in each direction, or turn a ship."""
    if not ship.pose:
        return
    state, anywhere = actor.state, may_do_anything(actor)
    within = TABLE if anywhere else sea_deployment_zone(state, ship.side)
    no_room = f"no room that way {'on the table' if anywhere else 'in your zone'}"
    for name, turn in (SHIP_STEPS if isinstance(ship, Ship) else BATTERY_STEPS).items():
        bearing = (ship.pose.heading + turn) % 360
        pose = shifted_ship_pose(state, ship, bearing, within)
        yield _deploy_control(f"{arrow(bearing)} {name}", ship, pose, no_room)
    for label, way in TURNS.items() if isinstance(ship, Ship) else ():
        pose = turned_ship_pose(state, ship, way * WARSHIP.deployment_turn, within)
        yield _deploy_control(label, ship, pose, "no room to turn").starting_row(way < 0)


def _deploy_control(label: str, ship: Platform, pose: Pose | None, why_not: str) -> Control:
    return control(label, ship.id, Deploy(ship.id, *typed_pose(pose)) if pose else None, why_not)
