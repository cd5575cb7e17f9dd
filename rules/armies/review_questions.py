"""Finds what an army still needs from its player: profiles, a general, weapons and rules."""

from collections.abc import Iterator

from rules.armies.guessed_profiles import group_guesses
from rules.core.permissions import Actor, check_player
from rules.core.pieces import SIDES, Side
from rules.core.players import COMPUTER
from rules.core.state import State
from rules.core.units import Unit
from rules.core.words import count
from rules.land.army import units_of
from rules.parsing.names import fold_name
from rules.record import Record
from rules.units.custom_weapons import weapon_to_ask_about

PROFILES_A_QUESTION = 5


class ProfilesQuestion(Record):
    """Asks whether some guessed profiles are right. Units that share a name are in one group."""

    groups: tuple[tuple[Unit, ...], ...]


class GeneralQuestion(Record):
    """Asks who the general is. The proposed one is the first of the candidates."""

    candidates: tuple[Unit, ...]


class WeaponQuestion(Record):
    """Asks what sort of weapon this is."""

    name: str
    bearers: tuple[Unit, ...]


class RuleQuestion(Record):
    """Asks what to do about a rule that the bot does not apply."""

    name: str
    bearers: tuple[Unit, ...]
    suggested: str = ""  # the effects that its list's text states


class RulesQuestion(Record):
    """Asks at once about several rules that have no suggested effects."""

    rules: tuple[RuleQuestion, ...]


Question = ProfilesQuestion | GeneralQuestion | WeaponQuestion | RuleQuestion | RulesQuestion


def review_questions(state: State, side: Side) -> list[Question]:
    """Return what a side's player has yet to answer about its army, in the order of asking."""
    if state.result or state.players(side) == [COMPUTER]:
        return []
    rules = unanswered_rules(state, side)
    plain = tuple(rule for rule in rules if not rule.suggested)
    return [
        *_profile_questions(state, side),
        *_general_questions(state, side),
        *_weapon_questions(state, side),
        *(rule for rule in rules if rule.suggested),
        *([RulesQuestion(plain)] if plain[1:] else plain),
    ]


def side_to_review(actor: Actor, asked: Side | None) -> Side:
    """Return a seated player's own side, or else the one asked for, or the first with questions."""
    check_player(actor)
    if seat := actor.state.seat_of(actor.player):
        return seat.side
    return asked or next((s for s in SIDES if review_questions(actor.state, s)), SIDES[0])


def _living(state: State, side: Side) -> list[Unit]:
    return [unit for unit in units_of(state, side) if unit.models]


def _profile_questions(state: State, side: Side) -> Iterator[ProfilesQuestion]:
    groups = [tuple(group) for group in group_guesses(_living(state, side)).values()]
    for start in range(0, len(groups), PROFILES_A_QUESTION):
        yield ProfilesQuestion(tuple(groups[start : start + PROFILES_A_QUESTION]))


def possible_generals(state: State, side: Side) -> list[Unit]:
    """Return a side's general, then its characters and other lone models, best first."""
    lone = (
        unit
        for unit in _living(state, side)
        if unit.full_strength == 1 and "battle standard" not in unit.traits
        if {"character", "general"} & {*unit.traits} or (unit.is_man_sized and not unit.artillery)
    )
    return sorted(
        lone,
        key=lambda u: (
            "general" in u.traits,
            "character" in u.traits,
            u.profile.leadership,
            u.points,
        ),
        reverse=True,
    )


def _general_questions(state: State, side: Side) -> Iterator[GeneralQuestion]:
    candidates, units = possible_generals(state, side), units_of(state, side)
    if generals := [unit for unit in units if "general" in unit.traits or unit.carried_general]:
        is_open = generals[0].id in state.review.guessed_generals and generals[0] in candidates
    else:
        is_open = any(unit.id not in state.review.not_generals for unit in candidates)
    if is_open:
        yield GeneralQuestion(tuple(candidates))


def _weapon_questions(state: State, side: Side) -> Iterator[WeaponQuestion]:
    """Yield a question for each unknown weapon.

    Once a seated battle has begun the turn's panel asks instead, since it needs no Allow there.
    """
    bearers: dict[str, list[Unit]] = {}
    for unit in () if state.turn and not state.is_open else _living(state, side):
        if name := weapon_to_ask_about(state, unit):
            bearers.setdefault(name, []).append(unit)
    return (WeaponQuestion(name, tuple(units)) for name, units in bearers.items())


def unanswered_rules(state: State, side: Side) -> list[RuleQuestion]:
    """Return a side's rules that are not applied, and that it has not agreed to apply by hand."""
    left = {name for whose, name in state.review.left_rules if whose == side}
    suggested = {name: text for whose, name, text in state.review.suggested if whose == side}
    names: dict[str, str] = {}
    bearers: dict[str, list[Unit]] = {}
    for unit in _living(state, side):
        for note in unit.notes:
            if (key := fold_name(note)) not in left:
                names.setdefault(key, note)
                bearers.setdefault(key, []).append(unit)
    return [RuleQuestion(names[k], tuple(bearers[k]), suggested.get(k, "")) for k in names]


def review_topics(state: State, side: Side) -> tuple[str, ...]:
    """Return what a side's review would ask about, like "2 guessed profiles" and "the general"."""
    questions = review_questions(state, side)
    profiles = sum(len(q.groups) for q in questions if isinstance(q, ProfilesQuestion))
    weapons = sum(isinstance(question, WeaponQuestion) for question in questions)
    rules = len(unanswered_rules(state, side)) if questions else 0
    topics = (
        profiles and count(profiles, "guessed profile"),
        any(isinstance(question, GeneralQuestion) for question in questions) and "the general",
        weapons and count(weapons, "unknown weapon"),
        rules and count(rules, "rule"),
    )
    return tuple(str(topic) for topic in topics if topic)
