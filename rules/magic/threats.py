"""Reads from a game what a side has to dispel with, and what each enemy spell could cost it."""

from collections.abc import Iterator
from heapq import nlargest

from rules.core.magic import Cast, DispelOrders, MagicPhase, SpellInPlay
from rules.core.pieces import SIDES, Side, enemy_of
from rules.core.state import State
from rules.core.units import Unit
from rules.magic.aiming import Aim
from rules.magic.dispel_choice import Defence, Threat, share_dice
from rules.magic.in_play import ended_by_casting
from rules.magic.kinds import kind_of, legal_aims
from rules.magic.odds import casting_odds, dispel_bonus, magic_resistance
from rules.magic.wizards import (
    casters_of,
    dice_of,
    level_of,
    magic_phase,
    scrolls_left,
    spells_of,
    steady_units,
    why_cannot_cast,
)

# A spell with no forecast, such as one in play, is worth this for each point of its casting value.
POINTS_PER_CASTING_VALUE = 2
# A spell that seems useless is still worth this share of that, since its caster chose to cast it.
LEAST_SHARE = 0.25
# A spell that a player has named outweighs any other, and a scroll that is kept for it does too.
NAMED_SPELL_POINTS = 1_000_000
SCROLL_KEPT_FOR_NAMED_SPELL = 10_000
PHASES_WITHOUT_LAST_ROUND = 3  # how many more are expected in a game of no fixed length
# These keep a search short when there are far more wizards than any real army has.
MOST_SPELLS_FORESEEN = 6
MOST_WIZARDS_WEIGHED = 7
MOST_DICE_WEIGHED = 20  # of a pool


def dispel_orders(state: State, side: Side) -> DispelOrders:
    """Return a side's standing orders to dispel. Those of allies all apply."""
    each = [seat.dispelling for seat in state.seats if seat.side == side]
    named = dict.fromkeys(name for orders in each for name in orders.always_stops)
    return DispelOrders(tuple(named), any(orders.saves_scrolls for orders in each))


def scroll_readers(state: State, side: Side) -> list[Unit]:
    """Return those who could read a scroll now, starting with any whose own spell would not end."""
    bearers = (unit for unit in steady_units(state, side) if scrolls_left(unit))
    return sorted(bearers, key=lambda unit: _points_kept_in_play(state, unit))


def _points_kept_in_play(state: State, wizard: Unit) -> float:
    return POINTS_PER_CASTING_VALUE * sum(one.casting for one in ended_by_casting(state, wizard))


def spells_to_attack(state: State, phase: MagicPhase, side: Side) -> list[SpellInPlay]:
    """Return the enemy's spells in play that a side may still try to dispel in this phase."""
    older = (spell for spell in state.spells_in_play if spell.id <= phase.last_id)
    untried = (spell for spell in older if spell.id not in phase.attacked)
    return [spell for spell in untried if spell.side != side and not phase.is_over]


def threat_in_play(spell: SpellInPlay, orders: DispelOrders) -> Threat:
    """Return what a spell in play is taken to cost, and the total that dispels it."""
    threat = Threat(spell.casting * POINTS_PER_CASTING_VALUE, spell.casting)
    return _as_ordered(threat, spell.spell, orders)


def threat_of_cast(state: State, cast: Cast) -> Threat:
    """Return what a spell that has been cast would cost its enemy."""
    aim = Aim.of(state, cast)
    least = aim.spell.casting * POINTS_PER_CASTING_VALUE * LEAST_SHARE
    points = max(least, kind_of(aim.spell).forecast(state, aim).points)
    threat = Threat(points, cast.total, free_dice=magic_resistance(state, aim).amount)
    return _as_ordered(threat, aim.name, dispel_orders(state, enemy_of(aim.wizard.side)))


def _as_ordered(threat: Threat, spell: str, orders: DispelOrders) -> Threat:
    if spell in orders.always_stops:
        return threat._replace(points=threat.points + NAMED_SPELL_POINTS)
    return threat._replace(may_scroll=not orders.saves_scrolls)


def phase_of_cast(state: State, cast: Cast) -> MagicPhase:
    """Return the phase that a spell was cast in, which after a miscast may be its enemy's."""
    return state.magic or magic_phase(state, state.units[cast.wizard].side)


def defence_against(state: State, cast: Cast) -> Defence:
    """Return what the enemy of a spell's caster has left, and what it must keep something for."""
    caster, phase = state.units[cast.wizard].side, phase_of_cast(state, cast)
    side = enemy_of(caster)
    orders = dispel_orders(state, side)
    aims = list(_best_aims(state, caster))
    to_come = _spells_to_come(state, phase, aims, orders) if phase.side == caster else ()
    in_play = (threat_in_play(spell, orders) for spell in spells_to_attack(state, phase, side))
    return Defence(
        min(phase.dice_to_dispel(side), MOST_DICE_WEIGHED),
        dispel_bonus(state, side).amount,
        _worth_of_scrolls(state, side, aims, orders),
        to_come,
        tuple(nlargest(MOST_SPELLS_FORESEEN, in_play, key=lambda threat: threat.points)),
    )


def _best_aims(state: State, side: Side) -> Iterator[tuple[Aim, float | None]]:
    """Yield the best wizards' spells at their best targets, with points if they have a target."""
    for wizard in nlargest(MOST_WIZARDS_WEIGHED, casters_of(state, side), key=level_of):
        for name, spell in spells_of(wizard).items():
            kind, untargeted = kind_of(spell), Aim(wizard, name, spell)
            legal = legal_aims(state, untargeted)
            forecasts = ((aim, kind.forecast(state, aim).points) for aim in legal)
            best = max(forecasts, key=lambda pair: pair[1], default=None)
            yield best or (untargeted, None)


def _spells_to_come(
    state: State, phase: MagicPhase, aims: list[tuple[Aim, float | None]], orders: DispelOrders
) -> tuple[Threat, ...]:
    """Return any bound spells, and the spells that would best use the caster's remaining dice."""
    possible = [
        (aim, _as_ordered(Threat(max(points, 0), aim.spell.casting), aim.name, orders))
        for aim, points in aims
        if points is not None
        and (aim.wizard.id, aim.name) not in phase.tried
        and not why_cannot_cast(state, aim.wizard)
    ]
    possible.sort(key=lambda pair: -pair[1].points)
    possible = [pair for pair in possible[:MOST_SPELLS_FORESEEN] if pair[1].points]
    gains = [
        [
            threat.points * casting_odds(dice, threat.needs).cast if dice else 0
            for dice in range(1 if aim.spell.is_bound else dice_of(aim.wizard).most + 1)
        ]
        for aim, threat in possible
    ]
    return tuple(
        threat._replace(dice=dice, free_dice=magic_resistance(state, aim).amount)
        for (aim, threat), dice in zip(possible, share_dice(phase.power, gains)[1], strict=True)
        if dice or aim.spell.is_bound
    )


def _worth_of_scrolls(
    state: State, side: Side, aims: list[tuple[Aim, float | None]], orders: DispelOrders
) -> tuple[float, ...]:
    """Return what is given up by reading each of a side's scrolls, the next to be read last.

    A scroll is worth a share of the enemy's worst spell, which grows with the phases that are left
    for each scroll. In the enemy's last phase it is worth nothing.
    """
    turns = state.rounds * len(SIDES) - state.turn if state.rounds else None
    phases = PHASES_WITHOUT_LAST_ROUND if turns is None else max(0, turns) // len(SIDES)
    worst = max(
        max(points or 0, aim.spell.casting * POINTS_PER_CASTING_VALUE) for aim, points in aims
    )
    if any(aim.name in orders.always_stops for aim, _ in aims):
        worst = SCROLL_KEPT_FOR_NAMED_SPELL
    readers = [unit for unit in scroll_readers(state, side) for _ in range(scrolls_left(unit))]
    return tuple(
        worst * phases / (phases + 2 * held) + _points_kept_in_play(state, reader)
        for held, reader in enumerate(reversed(readers), 1)
    )
