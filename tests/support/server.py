"""A simulated Discord server with the bot and two players in it."""

from bot.gateway.client import Weathergage
from bot.terminal.parsing import find_command, read_options
from tests.support.discord_limits import file_faults


class Server:
    def __init__(self, env, dispatcher):
        self.env, self.dispatcher = env, dispatcher
        self.guild = env.create_guild("Club")
        self.channel = self.guild.create_text_channel("table")
        self.ana = self.guild.add_member(env.create_user("ana"))
        self.ben = self.guild.add_member(env.create_user("ben"))

    async def slash(self, line, by=None, channel=None, **extra):
        """Send a command, written as in the terminal, and return the message that answers it."""
        command, rest = find_command(line)
        spelled = {option.name: option.display_name for option in command.parameters}
        options = {spelled[name]: value for name, value in read_options(command, rest).items()}
        actor, channel = by or self.ana, channel or self.channel
        return answer(await actor.slash(channel, command.qualified_name, **options, **extra))

    async def click(self, message, label, by=None):
        return answer(await (by or self.ana).click(message, label=label))

    async def play_duel(self):
        """Start a seated game. Return the player to move, the other, and the turn's message."""
        for player, side in ((self.ana, "Red"), (self.ben, "Blue")):
            await self.slash(f"/game join {side}", by=player)
            turn = await self.slash("/game ready", by=player)
        up, other = (self.ana, self.ben) if "Red's" in turn.content else (self.ben, self.ana)
        return up, other, turn

    async def restart(self):
        await self.env.restart_bot(Weathergage(self.dispatcher))


def answer(result):
    assert result.acknowledged, "the interaction was never answered"
    message = next(reversed(result.followups), None) or result.response
    assert not list(file_faults({each.filename: each.size for each in message.attachments}))
    return message
