"""Two games differ only in Red's secrets, and nobody but Red can tell them apart.

The commands come from the catalogue and the buttons from the replies, so a new one is tried without
being listed. `ONE_VIEW_SEED` and `ONE_VIEW_SIZE` in the environment give another or a longer run.
"""

import os
import random
from collections import Counter

import msgspec
import pytest
from discord import AppCommandOptionType as OptionType

from bot.base import clock
from bot.maps.drawing import draw
from bot.ui.buttons import Press, read_press
from bot.ui.commands import catalogue, names_for, request_from
from bot.ui.queries.general import ShowMap
from rules.core.players import Player
from rules.core.refusal import Refusal
from rules.land.charges import UnitCharged
from rules.land.close_combat import Fought
from rules.record import replace
from rules.table.secrets import open_secrets, view_for
from tests.rules.table.test_no_unfair_gain import NUMBERS, TEXTS
from tests.support.twin_games import CHANNEL, contents, first_difference, open_twin, public_part

SEED, SIZE = int(os.environ.get("ONE_VIEW_SEED", 0)), int(os.environ.get("ONE_VIEW_SIZE", 1))
MOST_OF_A_KIND = 4  # buttons with the same kind of request that the opponent presses
OWNER, OPPONENT, REFEREE, STRANGER = (Player(name, name) for name in ("ana", "ben", "ref", "sam"))
SEATS = "as ref\n/game referee\nas ben\n/game join Blue\nas ana\n/game join Red"
RED_ARMY = """/unit add Spears 10 width:5 points:80 traits:champion
    /unit add Bows 10 width:5 points:80 weapon:bow
    /unit add Hero 1 "4 5 5 4 4 2 5 3 8" points:50 traits:character"""
BLUE_ARMY = """as ben
    /unit add Orcs 10 width:5 points:80 weapon:bow
    /unit add Boss 1 "4 5 5 4 4 2 5 3 8" points:50 traits:character"""
LAND = f"/game new land map:true\n/terrain add woods Oaks at:60,24\n{SEATS}"
SEA = f"/game new sea\n{SEATS}"
START = "as ana\n/game ready\nas ben\ndice 1 6\n/game ready"
SEALED = "/game option sealed-lists on"
RED_ORDERS = (
    """/unit set Bows reaction:flee
    /unit set Spears pursue:false
    /unit orders Hero challenge:refuse strike:characters""",
    """/unit set Spears reaction:flee
    /unit set Bows reaction:hold pursue:false
    /unit orders Spears challenge:issue""",
)
# For each secret: what the games share, and then what Red does in the one and in the other.
GAMES = {
    "land deployment": (
        f"{LAND}\n{RED_ARMY}\n{BLUE_ARMY}\n/unit deploy Orcs 36,40",
        """/unit deploy Spears 20,8
        /unit set Hero with:Spears
        /unit set Bows width:10
        /unit deploy Bows 36,10
        /unit add Axes 6 at:6,4 width:3 reaction:flee
        /unit set Axes armour:5 width:2""",
        """/unit deploy Bows 50,6 NE
        /unit set Spears width:4
        /unit deploy Hero 20,8
        /unit set Bows reaction:flee
        /unit add Axes 6 at:66,9 width:6
        /unit set Axes armour:5 pursue:false""",
    ),
    "sea deployment": (
        f"{SEA}\n/ship add sloop Wren\n/ship add sloop Lark\nas ben\n/ship add sloop Crow",
        "/ship deploy Wren 8,20 N\n/ship deploy Lark 8,36 E\n/game ready",
        "/ship deploy Lark 8,10 W\n/ship deploy Lark 8,20 N\n/game ready",
    ),
    "sealed army": (
        f"{LAND}\n{SEALED}\n{BLUE_ARMY}",
        f"""/rule define Grim "+1 S"
        /unit weapon Longrifle handgun range:36
        {RED_ARMY}
        /unit set Bows traits:Grim weapon:Longrifle""",
        """/unit add Knights 5 points:120 armour:2
        /rule define Swift "+1 M"
        /unit set Knights traits:Swift reaction:flee
        /rule define Grim "+1 T"
        /unit add Orcs 20 points:100
        /unit set Orcs models:15""",
    ),
    "sealed fleet": (
        f"{SEA}\n{SEALED}\nas ben\n/ship add sloop Crow",
        """/fleet define-gun Thumper ball 24 7 D3 30
        /ship add sloop Wren "1 Thumper"
        /ship add sloop Lark""",
        """/fleet preset
        /fleet define-gun Popper ball 12 5 1 10
        /fleet define-gun Thumper ball 30 8 D3 40""",
    ),
    "standing orders": (
        f"""{LAND}\n{RED_ARMY}
        /unit set Hero with:Spears
        {BLUE_ARMY}
        /unit deploy Orcs 36,40
        {START}
        as ref
        /unit deploy Spears 34,33
        /unit deploy Bows 41,33""",
        f"{RED_ORDERS[0]}\n/turn orders charges:ask",
        f"{RED_ORDERS[1]}\n/unit orders Hero strike:characters",
    ),
    "standing orders while a decision waits, on the players' own map": (
        f"""/game new land
        /unit add Shaman side:Blue points:50 traits:"character, wizard 2"
        /magic spells Shaman fire "Fire Ball, Fiery Blast"
        {SEATS}\n{RED_ARMY}
        /turn orders charges:ask
        {BLUE_ARMY}
        {START}
        /unit charge Orcs Bows distance:7""",
        f'{RED_ORDERS[0]}\n/turn orders stop:"Fire Ball"\n/turn orders spells:ask',
        f'{RED_ORDERS[1]}\n/turn orders stop:"Fiery Blast"\n/turn orders scrolls:save',
    ),
}
TYPED = TEXTS | {
    "at": ["20,8", "8,20", "36,8", "50,6", "36,40"],  # mostly where Red has something in one game
    "name": ["Extra", "Grim", "Thumper", "Knights", "Wren", "Longrifle"],
    "orders": ["3", "forward 2"],
    "handlers": ["2"],
    "label": ["luck"],
    "special": ["D6"],
    "text": [*TEXTS["text"], "Knights: 4 3 3 3 3 1 3 1 7", "sloop Wren"],
}


def is_revealed(outcome):
    """Return whether the rules themselves have just shown some of Red's secrets."""
    before, after = outcome.before.state, outcome.after.state
    events = [event for _, entry in outcome.steps for event in entry.events]
    return bool(
        after.result
        or outcome.after.id != outcome.before.id  # it has ended, and another has begun
        or (after.turn and not before.turn)
        or (before.lists_are_sealed and after.lists_shown)
        or (after.decision and after.decision != before.decision)  # Red is asked about a charge
        or any(isinstance(event, UnitCharged | Fought) for event in events)
    )


def is_red(outcome, player):
    return player in outcome.after.state.players("Red")


class Comparison:
    """Gives the same requests in both games, and collects the differences that anyone can see."""

    def __init__(self, twins):
        self.twins, self.chance = twins, random.Random(SEED)
        self.leaks, self.pressed, self.counts = {}, Counter(), Counter()
        self.wholes = [open_secrets(twin.game.state) for twin in twins]

    def compare(self, story, one, other):
        if difference := first_difference(one, other):
            self.leaks.setdefault(difference, story)
        return not difference

    def sample(self, command, option):
        """Pick a value for an option. A name may be one that only Red should know."""
        if option.choices:
            return self.chance.choice(option.choices).value
        if names := names_for(command, option):
            offered = [value for whole in self.wholes for _, value in names.suggest(whole, "")]
            return self.chance.choice(offered or TYPED.get(option.name) or ["Extra"])
        match option.type:
            case OptionType.string:
                return self.chance.choice(TYPED.get(option.name, ["Extra"]))
            case OptionType.boolean:
                return self.chance.random() < 0.7
            case OptionType.user:
                return self.chance.choice([OWNER, OPPONENT])
            case OptionType.attachment:
                return self.chance.choice(TYPED["text"]).encode()
        return self.chance.choice(NUMBERS)

    def typed_commands(self, rounds):
        """Yield every command with up to two sampled options besides those that it needs."""
        for name, command in catalogue().items():
            optional = [option for option in command.parameters if not option.required]
            given = []
            for _ in range(rounds):
                extra = self.chance.sample(optional, min(len(optional), self.chance.randrange(3)))
                wanted = [one for one in command.parameters if one.required or one in extra]
                options = {option.name: self.sample(command, option) for option in wanted}
                if options not in given:
                    given.append(options)
                    try:
                        yield f"/{name} {options}", Press(request_from(command, options))
                    except Refusal:  # refused before any game is read
                        continue

    async def check_completions(self, player):
        views = [await twin.dispatcher.state_of(CHANNEL, player) for twin in self.twins]
        for name, command in catalogue().items():
            for option in command.parameters:
                if names := names_for(command, option):
                    offers = (names.suggest(view, "") for view in views)
                    self.compare(f"{player.name} completes /{name} {option.name}", *offers)

    async def follow(self, story, player, press, pressed=None):
        """Give a request in both games, press what comes back, and put the games back."""
        story = f"{story} > {player.name}"
        snapshots = [twin.snapshot() for twin in self.twins]
        outcomes = [await twin.give(player, press, pressed) for twin in self.twins]
        self.counts["requests"] += 1
        if await self.check(story, player, outcomes):
            for by, label, onward, where in self.presses(player, outcomes[0].reply):
                await self.follow(f"{story} [{label}]", by, onward, where)
        for twin, snapshot in zip(self.twins, snapshots, strict=True):
            twin.restore(snapshot)

    async def check(self, story, player, outcomes):
        """Compare what a request has shown, and return whether the games are still alike."""
        replies = [outcome.reply for outcome in outcomes]
        for reply in replies:
            if "went wrong" in reply.text:
                self.leaks.setdefault(reply.text, story)
        if not all(outcome.after for outcome in outcomes):  # erased
            self.compare(story, *[await contents(reply) for reply in replies])
            return False
        if any(map(is_revealed, outcomes)):
            self.counts["revealed"] += 1
            return False
        if is_red(outcomes[0], player) or player == OWNER:
            # Red's own secrets may refuse an order, or make it needless, in only one of the games.
            if len({(one.reply.ok, one.after.version) for one in outcomes}) > 1:
                return False
            replies = [public_part(reply) for reply in replies]
        seen = [[await contents(reply)] for reply in replies]
        if outcomes[0].steps:
            self.counts["orders"] += 1
            for twin, outcome, shown in zip(self.twins, outcomes, seen, strict=True):
                shown += [await contents(post) for post in await twin.posts(outcome)]
                viewer = None if is_red(outcome, OPPONENT) else OPPONENT
                shown.append(view_for(outcome.after.state, viewer))
                first, last = outcome.before.version + 1, outcome.after.version
                entries = await twin.games.entries(outcome.after, first, last, viewer)
                shown.append([replace(entry, given=None) for entry in entries])
        return self.compare(story, *seen)

    def presses(self, player, reply):
        """Yield the presses that a reply offers. The other side presses public buttons too."""
        rival = OPPONENT if player == OWNER else OWNER
        for message in filter(None, (reply, reply.panel)):
            where = "private" if message.private else "public"
            if form := message.form:
                press = read_press(form.button.id).filled(form.text or form.example)
                if self.is_new(player, form.button, "form"):
                    yield player, "form", press, "private"
            for button in self.chance.sample(message.buttons, len(message.buttons)):
                for by in (player,) if message.private else (player, rival):
                    if not button.disabled and self.is_new(by, button, self.waiting_motions()):
                        yield by, button.label, read_press(button.id), where

    def waiting_motions(self):
        requests = self.twins[0].game.state.requests
        return tuple((one.motion.what, one.motion.action.partition(" ")[0]) for one in requests)

    def is_new(self, player, button, occasion):
        """Return whether to press a button, as it is unlike those that have been pressed."""
        role = STRANGER if player == REFEREE and SIZE == 1 else player
        kind = (role, type(button.request), occasion)
        shape = (*kind, *map(bool, msgspec.structs.astuple(button.request)), button.page)
        most = (MOST_OF_A_KIND if player == OPPONENT else 1) * SIZE**2
        if self.pressed[shape] >= SIZE or self.pressed[kind] >= most:
            return False
        self.pressed.update([shape, kind])
        return True


@pytest.fixture
async def twins(tmp_path, monkeypatch):
    monkeypatch.setattr(clock, "now", lambda: 1_800_000_000.0)
    async with open_twin(tmp_path / "one.db") as one, open_twin(tmp_path / "other.db") as other:
        yield one, other


@pytest.mark.parametrize("secret", GAMES)
async def test_nobody_else_can_tell_apart_two_games_that_differ_in_a_secret(twins, secret):
    shared, *scripts = GAMES[secret]
    pairs = zip(twins, scripts, strict=True)
    posted = [await twin.start(f"{shared}\nas ana\n{script}") for twin, script in pairs]
    one, other = (twin.game for twin in twins)
    assert one.version == other.version
    assert one.state.secrets["Red"] != other.state.secrets["Red"]
    comparison = Comparison(twins)
    comparison.compare("what Red posted", *posted)
    for player in (OPPONENT, STRANGER, REFEREE, OWNER):
        if player != OWNER:
            await comparison.check_completions(player)
        for line, press in comparison.typed_commands(SIZE):
            await comparison.follow(line, player, press)
    if one.state.can_be_drawn:
        maps = [(await twin.give(OPPONENT, Press(ShowMap()))).reply.pictures for twin in twins]
        comparison.compare("the drawn map", *(draw(each["map.png"]) for each in maps))
    if comparison.leaks:
        pytest.fail("\n".join(f"{story}\n    {leak}" for leak, story in comparison.leaks.items()))
    assert comparison.counts["orders"] > comparison.counts["revealed"]
