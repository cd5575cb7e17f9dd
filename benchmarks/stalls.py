"""Measures how long the worst case of each command keeps other channels waiting."""

import asyncio
import itertools
import time
from collections.abc import AsyncIterator, Awaitable, Sequence
from functools import partial
from pathlib import Path

from benchmarks.figures import Figure, seconds
from bot.service.dispatcher import Dispatcher
from bot.service.render_pool import picture_files
from bot.store.store import open_store
from bot.terminal.parsing import find_command
from bot.terminal.session import Session
from bot.ui.commands import catalogue, names_for
from rules import State
from rules.core.limits import LIMITS
from rules.core.pieces import SIDES
from rules.data.magic import MAGIC

TARGET_MS = 100
WIZARDS = LIMITS.units // 2 - 30  # a side, beside its 30 regiments
LONG = "{} with a name of forty letters".ljust(38, "x")


def _sloops(side: str, ships: int) -> str:
    lines = (f"sloop {side} {n}: 2 organ gun, squad 4 Marines" for n in range(ships))
    return f'/fleet import "{"; ".join(lines)}" side:{side}'


def _terrain(sections: int) -> str:
    return (
        '/terrain add "'
        + "; ".join(f"hedge H{n} near H{n + 1}" for n in range(sections - 1))
        + f'; hedge H{sections - 1}"'
    )


def _regiments(side: str) -> str:
    return "; ".join(f"10 {side} {n} (bow)" for n in range(1, 31))


def _wizards(side: str) -> str:
    wizards = (f"1 {side} Mage {n}, wizard 4, dispel scroll" for n in range(WIZARDS))
    return "; ".join([*wizards, _regiments(side)])


EFFECTS = "unit: +1 S when charging, unit: reroll misses in the first round, ward 5+"
GREAT_SHIPS = (
    "/game option sixes-always-wound on",
    *(f'/ship add dreadnought "Great {side}" "10 flaming organ gun port" {side}' for side in SIDES),
)
MAP_HOLDS = 34  # sloops a side, beside those two
AT_SEA = (
    "/ship add sloop Last",
    "/ship show R1",
    "/ship odds R1 B1",
    "/ship odds",
    "/ship fire-broadside R1",
    "/fleet show",
    "/fleet export",
    "/fleet save All",
    "/fleet load All",
    "/turn next",
    "/ship move R1",
    "/ship run R3",
    "/ship fire-broadside R1 B1",
    "/ship board R4 B4",
    "/ship cut-loose R4",
    "/ship set R2 burning:true",
    "/ship remove R5",
    "/fleet preset",
    "/fleet define-gun doom volley 200 10 D6 0",
    "/unit list",
    "/game status",
    "/turn next",
    "/game undo",
)
STRONG = "10 10 10 10 10 10 10 10 10"
# Each is one channel's commands, in order. Some are refused, after doing their worst.
CASES: dict[str, Sequence[str]] = {
    "a map with no room for another ship": (
        "/game new sea",
        *GREAT_SHIPS,
        "/ship deploy R1 41,24 N",
        "/ship deploy B1 31,24 S",
        *(_sloops(side, MAP_HOLDS) for side in SIDES),
        _sloops("Red", LIMITS.ships - 2 * MAP_HOLDS - 2).replace("sloop Red", "sloop More"),
        "/map",
        "/map R1",
        "/ship move R1 engage:B1",
        "press Confirm",
        '/ship move R2 "1, port 5, 1, port 5, 1, port 5, 1"',
        *AT_SEA,
        "/game report",
        "/game replay",
    ),
    "100 ships without a map": (
        "/game new sea map:false",
        *GREAT_SHIPS,
        *(_sloops(side, LIMITS.ships // 2 - 2) for side in SIDES),
        *AT_SEA,
    ),
    "two ships of ten volley guns": (
        "/fleet define-gun doom volley 200 10 D6 0 flaming:true",
        "/game save-rules Doom",
        *(f'/ship add dreadnought {name} "10 doom bow"' for name in ("Hammer", "Anvil")),
        "/ship odds",
        "/ship fire-broadside R1 B1",
    ),
    "the computer's harbour": (
        "/game new harbour opponent:computer",
        "/game join Red",
        '/fleet import "' + "; ".join(f"sloop S{n}: no guns" for n in range(14)) + '"',
        "/game ready",
        "/turn next",
        "/turn remind 5",
        "/turn away",
        "/game mine",
        "/game leave",
        "/game referee",
        "/battery add cannon",
        "/battery fire B1",
    ),
    "300 sections in a chain": (
        _terrain(LIMITS.sections),
        *(f"/fire ignite H{n} force:true" for n in range(0, LIMITS.sections, 2)),
        "/fire ignite Hx",
        "/fire status",
        "/turn next",
        "/terrain link H1 H9",
        "/terrain unlink H1 H9",
        "/terrain list",
    ),
    "300 houses on one spot": (
        '/terrain add "' + "; ".join(f"house H{n} at 30,20" for n in range(LIMITS.sections)) + '"',
        "/fire ignite H1 force:true",
        "/turn next",
        "/turn next",
        "/fire status",
        "/fire extinguish H1",
        "/terrain set H2 at:31,20",
        "/terrain remove H3",
        "/terrain list",
        "/map",
        "/game undo to:1",
    ),
    "two units of 200": (
        f'/unit add Ours {LIMITS.models} "{STRONG}" armour:2 ward:2 weapon:"repeater crossbow"',
        f'/unit add Theirs {LIMITS.models} "{STRONG}" side:Blue armour:2 ward:2',
        "/game option sixes-always-wound on",
        "/unit shoot Ours Theirs",
        "/unit fight Ours Theirs",
        f"/fire hits {LIMITS.models} {LIMITS.models} magic-armour:2 ward:2",
        '/weather set "Severe Lightning"',
        f"/weather lightning {LIMITS.units} models:{LIMITS.models}",
        f'/roll "{LIMITS.dice}d{LIMITS.die_sides}"',
        "/game log",
    ),
    "300 units in a storm": (
        "/weather roll summer",
        '/weather set "Severe Lightning"',
        *(
            f'/unit add "{LONG.format(n)}" {LIMITS.models} position:high-ground'
            for n in range(LIMITS.units)
        ),
        "/turn next",
        "/unit list",
        "/army save All",
        "/army load All",
        f'/unit set "{LONG.format("?")}" models:1',
        f'/weather charge unit:"{LONG.format(1)}"',
        f'/weather rally unit:"{LONG.format(1)}"',
        f'/weather shoot bow unit:"{LONG.format(1)}"',
        f'/unit remove "{LONG.format(1)}"',
        "/weather show",
        "/weather chart",
        "/weather wind north",
        f'/help "{"fire and " * 600}"',
    ),
    "two great armies on the map": (
        f"/game new land points:{LIMITS.army_points} map:true",
        "/terrain random forest",
        "/army preset side:Red",
        *(f'/army import "{_regiments(side)}" side:{side}' for side in SIDES),
        "/army show",
        "/army export",
        '/unit deploy "Red 1" at:36,11',
        "/turn next",
        '/unit show "Red 1"',
        '/unit move "Red 1" to:"Blue 1"',
        "press Confirm",
        '/unit charge "Red 2" "Blue 1"',
        f'/unit hit "Blue 1" {LIMITS.models} 10',
        '/unit test "Red 3"',
        "/unit weapon blowpipe bow",
        "/game status",
        "/game replay",
    ),
    "240 wizards and 60 rules of the game's own": (
        f"/game new land points:{LIMITS.army_points} map:true",
        *(f'/rule define "Rule {n}" "{EFFECTS}"' for n in range(LIMITS.own_rules - 1)),
        f'/rule define Flask "attack: {LIMITS.rule_hits} S4 flaming, range 48"',
        *(f'/army import "{_wizards(side)}" side:{side}' for side in SIDES),
        '/unit set "Red 1" traits:"Flask, Rule 1, Rule 2, Rule 3"',
        *(
            f'/magic spells "{side} Mage {n}" {MAGIC.lores[n % len(MAGIC.lores)]}'
            for side in SIDES
            for n in range(1, WIZARDS)
        ),
        '/magic spells "Red Mage 0" heavens "Storm of Cronos, Comet of Casandora"',
        "/army pray false",
        "/rule list",
        "/turn next",
        "/game status",
        "press Play my turn",
        "press Go to the magic",
        "press Cast as planned",
        "/magic show",
        '/magic cast "Red Mage 0" "Comet of Casandora" at:36,36 dice:5',
        "/magic dispel",
        '/unit use "Red 1" Flask "Blue 1"',
        '/unit orders "Red Mage 1" challenge:refuse',
        '/unit pursue "Red 2" "Blue 29"',
        '/unit handlers "Red 3" "3: 6 3 3 3 3 1 4 1 5"',
        '/rule remove "Rule 1"',
        *["/map"] * 10,
        "/turn next",
    ),
    "a campaign of great armies, with sealed lists and a clock": (
        f"/game new land points:{LIMITS.army_points} map:true rounds:1 clock:1",
        "/game option sealed-lists on",
        *(
            line
            for player, side in zip(("ana", "ben"), SIDES, strict=True)
            for line in (f"as {player}", "/game join", f'/army import "{_regiments(side)}"')
        ),
        *["as ana", "/game ready", "as ben", "/game ready"] * 2,
        "/turn orders charges:ask spells:ask",
        *["as ana", "/turn next", "/turn next", "as ben", "/turn next", "/turn next"] * 2,
        "/game next",
        "/game status",
    ),
    "a full league": (
        "/game challenge",
        "/league new Cup",
        *(line for n in range(LIMITS.players) for line in (f"as p{n}", "/league join")),
        "as ana",
        "/league start",
        "/league table",
        "/league award p0",
        "press Confirm",
        "as p1",
        "/league leave",
        "press Confirm",
        "as ana",
        "/league end",
        "press Confirm",
    ),
    "a game of 20,000 entries": (
        *["/turn next"] * (LIMITS.entries - 2),
        "/game log 1",
        "/game status",
        "/game report",
        "/game replay",
        "/game export",
        "/game undo to:1",
        "/game end",
        "press Confirm",
        "/game delete",
        "press Confirm",
    ),
}


async def longest_hold(work: Awaitable[object]) -> float:
    """Return the longest that the event loop was blocked during this work, in milliseconds."""
    task, longest = asyncio.ensure_future(work), 0.0
    while not task.done():
        start = time.perf_counter()
        await asyncio.wait([task], timeout=0.002)
        longest = max(longest, time.perf_counter() - start)
    await task
    return longest * 1000


async def _serve(session: Session, line: str) -> None:
    if reply := await session.run(line):
        await picture_files(reply.pictures)


def _complete(state: State) -> float:
    """Return the milliseconds that the slowest option takes to complete."""
    options = (
        names_for(each, option) for each in catalogue().values() for option in each.parameters
    )
    return max(seconds(partial(names.suggest, state, "e")) for names in options if names) * 1000


async def stalls(folder: Path) -> AsyncIterator[Figure]:
    tried = {
        find_command(line)[0].qualified_name
        for lines in CASES.values()
        for line in set(lines)
        if line[0] == "/"
    }
    assert tried == set(catalogue()), f"no worst case for {set(catalogue()) - tried}"
    async with open_store(folder / "stalls.db") as store:
        dispatcher = Dispatcher(store, map(str, itertools.count()).__next__)
        for case, lines in CASES.items():
            session = Session(dispatcher, room=case)
            holds = []
            for line in lines:
                holds.append((await longest_hold(_serve(session, line)), line))
                del session.shown[:-3]
            holds.append((_complete(await dispatcher.state_of(session.channel)), "completion"))
            longest, line = max(holds)
            detail = " ".join(line.split()[:2])
            yield Figure(
                f"Longest hold on the loop: {case}", longest, " ms", TARGET_MS, detail=detail
            )
        yield await _short_jobs_among_long(dispatcher)


async def _short_jobs_among_long(dispatcher: Dispatcher) -> Figure:
    """Time one player's short jobs while another has long ones in eight channels."""
    importers = [Session(dispatcher, "importer", f"importer {number}") for number in range(8)]
    other = Session(dispatcher, room="other")
    for session in (*importers, other):
        await session.run("/game new sea")
    await other.run("/ship fire-broadside")
    await other.run("press Ready-made")
    jobs = asyncio.gather(
        *(importer.run(_sloops("Red", LIMITS.ships // 2)) for importer in importers)
    )
    waits = []
    while not jobs.done():
        start = time.perf_counter()
        await other.run("/ship move R1 engage:B1")
        waits.append(time.perf_counter() - start)
    what = "A plotted move while another player imports eight fleets, slowest"
    return Figure(what, max(waits) * 1000, " ms", 1500, detail=f"of {len(waits)}")
