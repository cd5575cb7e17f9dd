"""The pages of `/help` that are about no one rule or command."""

from collections.abc import Iterator

from bot.store.retention import KEPT_DAYS, UPGRADE_COPY_DAYS
from bot.ui.markup import bold, small
from rules.core.rulebook import about_trait
from rules.core.words import series
from rules.data.core import CORE
from rules.data.weather import WEATHER

AIR = {"humid": "humidity", "heat": "heat"}
WELCOME = (
    bold("Weathergage referees weather, fire and battles for Warhammer Fantasy."),
    "Each channel is its own game, and needs no set-up:",
    "• `/weather roll summer` rolls the battle's weather.",
    "• `/fire ignite hedge` tests whether something catches.",
    "• `/ship add` two ships, then `/ship fire-broadside`.",
    "• `/turn next` starts the next turn and rolls all that happens by itself.",
    "• `/game status` says where things stand.",
    "`/game new` starts a whole battle, at sea or on land. `/help land` is a guide for armies.",
)
PRIVACY = (
    bold("Privacy"),
    "I cannot read messages. I see only my own commands, buttons and forms.",
    "I store each order with its dice, what was typed into it, and the Discord id and display name "
    "of whoever gave it; reminder settings; open challenges; leagues' players and results; "
    "and the ids of the channels and servers that use me. It all stays on my host's machine.",
    "Saved fleets, armies and rules stay until they are forgotten, or their owner is erased.",
    "Anyone who can use me in a channel can read and export its games.",
    "• `/game delete` erases this channel's games now. `/league end` erases a finished league.",
    f"• Games are erased {KEPT_DAYS} days after I find that their channel is deleted, or I am "
    "removed from the server.",
    "• To have your id and names erased from every game, send your user id to my host.",
    f"When I am upgraded I make a copy of all this, and delete it after {UPGRADE_COPY_DAYS} days. "
    "Until then, that copy still holds what is erased.",
    "Messages that I have posted stay in Discord, and my host's backups keep what they held.",
)
LAND = (
    bold("A land battle"),
    "I keep the armies, dice, weather and fire. On my map I also measure and move, and on your "
    "own you say how far things are.",
    "1. `/game new` and pick Land or Raid. Take seats, and roll the weather.",
    "2. `/army import` reads your list, or `/army preset` lends one. `/terrain random` lays "
    "the ground. Press Ready.",
    f"3. Each turn, press {bold('Play my turn')}. On my map, take the plan or change it. On "
    "yours, pick a unit to charge, shoot or cast a spell, and say when it enters terrain.",
    "4. A charged unit follows its standing order, so nobody waits. Change yours at any time.",
    "5. `/game status` has both armies and the score.",
    "I know no army book, spell, challenge or impact hit, nor fear and the like. `/unit hit` and "
    "`/unit test` roll for those, and `/unit set` corrects anything.",
    small("`/help traits` lists the special rules that I do apply."),
)


def trait_lines() -> Iterator[str]:
    yield bold("Traits")
    for trait in CORE.traits:
        yield f"• {bold(trait)}: {'; '.join(filter(None, _effects(trait)))}."
    yield small("`/unit set` gives a unit its `traits`. Any other rule is only a note.")


def _effects(trait: str) -> Iterator[str]:
    yield about_trait(trait)
    if trait in CORE.fearless:
        yield "never panics"
    for kind, test in WEATHER.charges.items():
        if trait in (test.only or ()):
            yield f"tests to charge in {AIR[kind]}"
    spares = {AIR[kind]: test.spares for kind, test in WEATHER.charges.items()}
    spares["cold"] = WEATHER.cold.spares
    if spared := [weather for weather, traits in spares.items() if trait in traits]:
        yield f"ignores {series(spared)}"
