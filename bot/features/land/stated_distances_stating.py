"""The box in which a player states a range, a spell's hits, or how many a fire reaches."""

from bot.features.context import Context, answer
from bot.ui.queries.panel import AskDetails, GiveDetails
from bot.ui.reply import Button, Form, Reply, form_reply
from rules.core.state import State
from rules.core.words import inches
from rules.data.core import Machine
from rules.land.targets import find_unit_or_terrain
from rules.land.typed_attacks import FIRE_EXAMPLE, HITS_EXAMPLE, SHOT_EXAMPLE
from rules.units.finding import find_living
from rules.weather.shooting import permission_to_shoot

LONGEST_TITLE = 45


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
