"""Opens the deployment page of a player's army or fleet, and words what deploying keeps hidden."""

from collections.abc import Iterator

from bot.features.context import Context, answer
from bot.features.land.deployment import army_deployment_page
from bot.features.sea.deployment import fleet_deployment_page
from bot.ui.markup import bold
from bot.ui.narration import tell
from bot.ui.queries.general import Status
from bot.ui.queries.land import AskPlace, Deployment
from bot.ui.reply import Button, Form, Reply, form_reply
from rules.board.positions import write_pose
from rules.core.permissions import Actor
from rules.core.words import join_words
from rules.land.deployment import DeployArmy, DeployUnit, deployable_units
from rules.land.listing_units import SetUnit
from rules.record import Record
from rules.sea.fleets.deployment import Deploy, deployable_ships
from rules.table.keeping_secrets import GroundChanged
from rules.table.set_up import is_setting_up
from rules.units.finding import find_own
from rules.units.unit_spec import UnitSpec

UNIT_EXAMPLE, SHIP_EXAMPLE = "30,8 N", "10,24 E"


def is_deployment_page_order(request: Record) -> bool:
    """Return whether an order came from the deployment page.

    Unlike a command, the page names a piece by its id.
    """
    if isinstance(request, SetUnit):
        spec = request.spec
        if spec != UnitSpec(width=spec.width, joined=spec.joined):
            return False
    return _piece_id(request) is not None or isinstance(request, DeployArmy)


def _piece_id(request: Record) -> int | None:
    match request:
        case DeployUnit(unit=int(key)) | SetUnit(unit=int(key)) | Deploy(ship=int(key)):
            return key
    return None


def deployment_page_after(request: Record) -> Deployment:
    """Return the deployment page to show after an order, with the same piece selected."""
    return Deployment(_piece_id(request))


def _has_army_to_deploy(actor: Actor) -> bool:
    return actor.state.has_land_map and bool(deployable_units(actor))


def deployment_page(actor: Actor, at: Deployment) -> Reply:
    """Return the deployment page. The actor must have an army or a fleet to deploy."""
    page = army_deployment_page if _has_army_to_deploy(actor) else fleet_deployment_page
    return page(actor, at)


@answer.register
async def _show_deployment(query: Deployment, context: Context) -> Reply:
    has_pieces = _has_army_to_deploy(context) or deployable_ships(context)
    if not (is_setting_up(context.state) and has_pieces):
        return await answer(Status(), context)
    return await context.compute(lambda: deployment_page(context, query), query)


@answer.register
async def _ask_for_position(query: AskPlace, context: Context) -> Reply:
    order: Record
    if ship := context.state.platforms.get(query.unit):
        kind, example, order, pose = "ship", SHIP_EXAMPLE, Deploy(ship.id, ""), ship.pose
    else:
        unit = find_own(context, query.unit)
        kind, example, order, pose = "unit", UNIT_EXAMPLE, DeployUnit(unit.id, ""), unit.pose
    prompt, now = "Its centre, east and north, and a heading", write_pose(pose) if pose else ""
    form = Form(Button("Position", order, "turn"), example, prompt, now)
    line = f"Give `/{kind} deploy` the {kind} and where it is `at`, like `{example}`."
    return form_reply(form, line)


@tell.register
def _tell_ground_changed(event: GroundChanged) -> Iterator[str]:
    names = join_words(player.name for player in event.players)
    yield (
        f"That may have moved hidden pieces, so {names} should look at {bold('Deployment')} again."
    )
