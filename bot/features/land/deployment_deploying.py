"""The deployment page, and its box."""

from bot.features.context import Context, answer
from bot.features.land.deployment import deployment_page
from bot.ui.queries.general import Status
from bot.ui.queries.panel import AskPlace, Deployment
from bot.ui.reply import Button, Form, Reply, form_reply
from rules.board.positions import write_pose
from rules.land.deployment import DeployUnit
from rules.land.deployment_deployment import to_deploy
from rules.table.set_up import is_setting_up
from rules.units.finding import find_own

EXAMPLE = "30,8 N"


@answer.register
async def _deployment(query: Deployment, context: Context) -> Reply:
    if not (is_setting_up(context.state) and to_deploy(context)):
        return await answer(Status(), context)
    return await context.compute(lambda: deployment_page(context, query), query)


@answer.register
async def _ask_place(query: AskPlace, context: Context) -> Reply:
    unit = find_own(context, query.unit)
    submit = Button("Position", DeployUnit(unit.id, ""), "turn")
    now = write_pose(unit.pose) if unit.pose else ""
    form = Form(submit, EXAMPLE, "Its centre, east and north, and a heading", now)
    line = f"Give `/unit deploy` the unit and where it is `at`, like `{EXAMPLE}`."
    return form_reply(form, line)
