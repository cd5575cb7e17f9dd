"""The deployment page, and its box."""

from bot.handlers.context import Context, answer
from bot.present.deployment import deployment_page
from bot.protocol.panel_queries import AskPlace, Deployment
from bot.protocol.queries import Status
from bot.protocol.reply import Button, Form, Reply, form_reply
from rules.board.places import write_pose
from rules.game.deployment import to_deploy
from rules.game.set_up import is_setting_up
from rules.land.deploying import DeployUnit
from rules.troops.units import find_own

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
