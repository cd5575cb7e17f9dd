"""The shots on offer."""

from bot.markup import bold
from bot.query import Query
from bot.reply import Button, Reply
from bot.sitting import Sitting
from rules import FireBroadside, Refusal
from rules.naval.aiming import legal_shots
from rules.words import count, inches


class ListShots(Query):
    async def answer(self, sitting: Sitting) -> Reply:
        shots = list(legal_shots(sitting.state, sitting.state.in_play()))
        if not shots:
            raise Refusal("No ship has a shot. `/ship add` adds one; `/turn next` reloads.")
        lines, buttons = [bold("Pick a shot")], []
        for shot in shots:
            guns = count(len(shot.guns), f"{shot.facing} gun")
            lines.append(
                f"{shot.ship.label} at {shot.target.label}: {guns} at {inches(shot.range)}"
            )
            order = FireBroadside(shot.ship.tag, shot.target.tag, shot.facing)
            buttons.append(Button(f"{shot.ship.tag} at {shot.target.label}", order, "turn"))
        return Reply(lines, buttons, private=True)
