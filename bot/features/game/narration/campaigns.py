"""The wording of a campaign: its next battle, its battles so far and its score."""

from collections.abc import Iterable, Iterator, Sequence

from bot.ui.markup import bold, small
from bot.ui.narration import tell
from rules.ai.sea.fleet_choice import NoShipsBought
from rules.core.campaign import (
    BATTLES_A_YEAR,
    Battle,
    Campaign,
    in_years,
    winner_of,
    wins_and_points,
)
from rules.core.pieces import SIDES
from rules.core.state import State
from rules.core.words import count, join_words, number
from rules.table.campaigns import (
    Allowance,
    CampaignScored,
    ForceChanges,
    NextBattleOpened,
    SetUpReplaced,
    battles_so_far,
)

MOST_NAMES = 6


def battle_number(campaign: Campaign) -> str:
    """Write a battle's place in its campaign, like "battle 2 of 4 in year 1 (autumn)"."""
    return (
        f"battle {campaign.number} of {BATTLES_A_YEAR} in year {campaign.year} ({campaign.season})"
    )


@tell.register
def _tell_next_battle_opened(event: NextBattleOpened) -> Iterator[str]:
    yield f"{bold('The campaign:')} {battle_number(event.campaign)}."
    yield from map(_changes_line, event.forces)
    forces, others = ("fleets", "armies") if event.at_sea else ("armies", "fleets")
    if not event.forces:
        yield f"These {forces} are new, so choose them in full."
    if event.campaign.battles[-1].at_sea != event.at_sea:
        yield f"The {others} wait for their next battle."
    if event.burnt:
        yield f"Still burnt from before: {count(event.burnt, 'section')} of terrain."
    if len(event.campaign.battles) == 1:
        yield small("To fight elsewhere, give `/game next` a `scenario` before set-up begins.")


@tell.register
def _tell_set_up_replaced(event: SetUpReplaced) -> Iterator[str]:
    yield f"{event.by} chose another battle in place of the one that was being set up."


def _changes_line(changes: ForceChanges) -> str:
    named = {
        "Back with fewer models:": changes.weakened,
        "Left behind": changes.left_behind,
        "Took": changes.prizes,
        "Had no points to keep": changes.prizes_let_go,
        "New veterans:": changes.veterans,
    }
    sentences = [
        f"Lost {_names(changes.losses) or ('no whole unit' if changes.weakened else 'nothing')}",
        *(f"{what} {_names(names)}" for what, names in named.items() if names),
        *(_allowance_text(each, len(changes.allowances) > 1) for each in changes.allowances),
        *([f"Bought {_names(changes.bought)}"] if changes.bought else []),
    ]
    return f"• {bold(f'{changes.side}:')} {'. '.join(sentences)}."


def _names(names: Sequence[str]) -> str:
    return join_words(names, most=MOST_NAMES)


def _allowance_text(allowance: Allowance, has_allies: bool) -> str:
    who = f"{allowance.player.name} may" if has_allies and allowance.player else "May"
    return f"{who} spend {number(allowance.points)} points"


@tell.register
def _tell_campaign_scored(event: CampaignScored) -> Iterator[str]:
    years = in_years(event.battles)
    yield _year_line(len(years), years[-1])


def _year_line(year: int, battles: Sequence[Battle]) -> str:
    """Write a year's score, with its winner if it is over."""
    scores = [wins_and_points(battles, side) for side in SIDES]
    wins = _by_side(won for won, _ in scores)
    points = _by_side(points for _, points in scores)
    score = f"Battles won: {wins}. Victory points: {points}."
    if len(battles) < BATTLES_A_YEAR:
        fought = count(len(battles), "battle")
        return f"{bold(f'Year {year}, after {fought}.')} {score}"
    winner = winner_of(battles)
    return f"{bold(f'{winner} wins year {year}.' if winner else f'Year {year} is drawn.')} {score}"


def campaign_lines(state: State, in_full: bool = False) -> Iterator[str]:
    """Yield each year's score, with the battles of the newest year or, `in_full`, of them all."""
    if not state.campaign:
        return
    yield f"{bold('The campaign:')} this is {battle_number(state.campaign)}."
    years = in_years(battles_so_far(state))
    for year, battles in enumerate(years, 1):
        yield _year_line(year, battles)
        yield from map(_battle_line, battles) if in_full or year == len(years) else ()


def _battle_line(battle: Battle) -> str:
    season = f" ({battle.season})" if battle.season else ""
    result = f"{battle.winner} won" if battle.winner else "drawn"
    return f"• {battle.title}{season}: {result} ({_by_side(battle.points[s] for s in SIDES)})."


def _by_side(figures: Iterable[float]) -> str:
    return ", ".join(f"{side} {number(each)}" for side, each in zip(SIDES, figures, strict=True))


@tell.register
def _tell_no_ships_bought(event: NoShipsBought) -> Iterator[str]:
    yield "The admiral buys no reinforcements."
