"""The private page that asks a player about their army, one question at a time.

Its blue button always gives the proposed answer.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bot.features.armies.narration import applied_sentence, names_that_fit
from bot.stored_records import to_json
from bot.ui.fitting import menu_page
from bot.ui.markup import bold, small
from bot.ui.queries.general import ShowArmies
from bot.ui.queries.review import AnswerReview, AskReviewText, Review
from bot.ui.reply import Button, Reply
from rules.armies.review_answers import AcceptProfiles, ChooseGeneral, LeaveRules
from rules.armies.review_questions import (
    GeneralQuestion,
    ProfilesQuestion,
    Question,
    RuleQuestion,
    RulesQuestion,
    WeaponQuestion,
    review_questions,
    side_to_review,
    unanswered_rules,
)
from rules.armies.unit_names import unnumbered
from rules.core.orders import Order
from rules.core.permissions import Actor
from rules.core.pieces import Side, enemy_of
from rules.core.state import State
from rules.core.units import Unit
from rules.core.words import capitalise, count
from rules.land.army import units_of
from rules.parsing.names import fold_name
from rules.record import replace
from rules.units.custom_weapons import (
    DefineWeapon,
    similar_weapon,
    sort_lines,
    sorts_without_consent,
)
from rules.units.own_rules import DefineRule
from rules.units.profiles import HEADINGS, write_profile

LEAVE_ALL = "Leave them all to us"
RULE_NAMES_ROOM = 200  # characters
BEARERS_ROOM = 70


class QuestionPage(NamedTuple):
    """One question's text and buttons."""

    lines: Sequence[str]
    proposal: Button
    others: Sequence[Button] = ()
    menu: Sequence[Button] = ()


class Reviewing(NamedTuple):
    """The army under review, and the query that shows its page again."""

    state: State
    side: Side
    at: Review

    @property
    def then(self) -> Review:
        """Return the query for the page that follows an answer."""
        return Review(self.side, self.at.skipped)

    def answer(self, label: str, order: Order) -> Button:
        """Return a button that gives this order, and then shows the next question."""
        return Button(label, AnswerReview(to_json(order), self.then), "game")


def review_page(actor: Actor, at: Review) -> Reply:
    """Return the page for the next question, or the last page if none is left."""
    state, side = actor.state, side_to_review(actor, at.side)
    at, questions = replace(at, side=side), review_questions(state, side)
    if not (waiting := questions[at.skipped :]):
        return _last_page(state, side, len(questions))
    reviewing, question = Reviewing(state, side, at), waiting[0]
    way_out = Button("Skip", Review(side, at.skipped + 1), "game")
    if isinstance(question, RulesQuestion):
        for rule in question.rules:
            if rule.name == at.rule:
                question, way_out = rule, Button("Back", reviewing.then, "game")
    page = _question_page(reviewing, question)
    left = f"{count(len(waiting), 'step')} left" if waiting[1:] else "last step"
    buttons = [
        *_menu_page(page.menu, at),
        *page.others,
        replace(way_out, starts_row=True),
        replace(page.proposal, primary=True),
    ]
    lines = [small(f"Review of {side}'s army: {left}"), *page.lines]
    return Reply(lines, buttons, private=True, again=at)


def _last_page(state: State, side: Side, skipped: int) -> Reply:
    army = units_of(state, side)
    if not army:
        return Reply([f"{side} has no army to review. `/army import` reads a list."], private=True)
    outcome = f"{count(skipped, 'step')} left for later" if skipped else "nothing more needs you"
    applied = sum(not unit.notes for unit in army)
    lines = [bold(f"{side}'s army: {outcome}."), applied_sentence(applied, len(army))]
    if applied < len(army):
        lines.append(small("`/rule list` has the rest, and `/rule define` teaches me one."))
    again = [Button("Review again", Review(side), "game")] if skipped else []
    return Reply(lines, [Button("Show the army", ShowArmies(side), "game"), *again], private=True)


def _menu_page(choices: Sequence[Button], at: Review) -> Sequence[Button]:
    """Return as many choices as a menu holds. If there are more, its last leads to the rest."""

    def more(start: int) -> Button:
        return Button("More choices…", replace(at, start=start), "game", menu=choices[0].menu)

    return menu_page(choices, at.start, more)


def _question_page(reviewing: Reviewing, question: Question) -> QuestionPage:
    match question:
        case ProfilesQuestion():
            return _profiles_page(reviewing, question)
        case GeneralQuestion():
            return _general_page(reviewing, question)
        case WeaponQuestion():
            return _weapon_page(reviewing, question)
        case RuleQuestion():
            return _rule_page(reviewing, question)
        case RulesQuestion():
            return _rules_page(reviewing, question)


def _bearers(units: Iterable[Unit]) -> str:
    return names_that_fit(list(dict.fromkeys(unnumbered(u.name) for u in units)), BEARERS_ROOM)


def _profiles_page(reviewing: Reviewing, question: ProfilesQuestion) -> QuestionPage:
    several = len(question.groups) > 1
    lines = [
        bold("Are these profiles right?" if several else "Is this profile right?"),
        f"The list gives none, so I guessed {'them' if several else 'it'}.",
        small(" ".join(HEADINGS)),
    ]
    for unit, *alike in question.groups:
        mount = f", mount `{write_profile(unit.mount)}`" if unit.mount else ""
        name = unnumbered(unit.name) if alike else unit.name
        lines.append(f"`{write_profile(unit.profile)}` {name}{mount}")
    shown = tuple(unit.id for group in question.groups for unit in group)
    every = tuple(u.id for u in units_of(reviewing.state, reviewing.side) if u.guessed and u.models)
    others = [Button("Edit profiles", AskReviewText(reviewing.then), "game")]
    if len(every) > len(shown):
        others.append(reviewing.answer("Accept every guess", AcceptProfiles(every)))
    label = "Accept these" if several else "Accept it"
    return QuestionPage(lines, reviewing.answer(label, AcceptProfiles(shown)), others)


def _general_page(reviewing: Reviewing, question: GeneralQuestion) -> QuestionPage:
    side, (best, *rest) = reviewing.side, question.candidates
    lines = [
        bold(f"Is {best.name} your general?"),
        "The list names none. Units near a general use his Leadership, which here is "
        f"{best.profile.leadership}.",
    ]
    menu = [
        replace(
            reviewing.answer(unit.name, ChooseGeneral(side, unit.id)),
            menu="Another general…",
            about=f"Ld {unit.profile.leadership}",
        )
        for unit in rest
    ]
    nobody = reviewing.answer("No general", ChooseGeneral(side))
    return QuestionPage(
        lines, reviewing.answer("Yes", ChooseGeneral(side, best.id)), [nobody], menu
    )


def _weapon_page(reviewing: Reviewing, question: WeaponQuestion) -> QuestionPage:
    name = question.name
    sorts = sorts_without_consent(reviewing.state, reviewing.side, name)[::-1]
    lines = [
        bold(f"What sort of weapon is the {name}?"),
        f"{_bearers(question.bearers)} cannot shoot until I know.",
        *sort_lines(name, sorts),
        small("`/unit weapon` gives it other figures."),
    ]
    likeliest, *others = (
        reviewing.answer(capitalise(sort), DefineWeapon(name, similar_weapon(name, sort)))
        for sort in sorts
    )
    return QuestionPage(lines, likeliest, others)


def _rule_page(reviewing: Reviewing, question: RuleQuestion) -> QuestionPage:
    state, side, name = reviewing.state, reviewing.side, question.name
    lines = [f"{bold(name)} ({_bearers(question.bearers)})"]
    if question.suggested:
        lines.append(f"From its text in your list, I think it means: {bold(question.suggested)}")
    else:
        lines.append("I do not apply this rule. Left to you, it is named wherever it could matter.")
    theirs = (note for unit in units_of(state, enemy_of(side)) for note in unit.notes)
    if fold_name(name) in map(fold_name, theirs):
        lines.append(small(f"{enemy_of(side)} has it too, and a definition is for both sides."))
    form = AskReviewText(reviewing.then, name, question.suggested)
    others = [
        Button("Change it" if question.suggested else "Define it", form, "game"),
        reviewing.answer("No effect", DefineRule(name, "no effect")),
    ]
    leave = reviewing.answer("Leave it to us", LeaveRules(side, name))
    if not question.suggested:
        return QuestionPage(lines, leave, others)
    others.append(leave)
    if unanswered_rules(state, side)[1:]:
        others.append(reviewing.answer(LEAVE_ALL, LeaveRules(side)))
    return QuestionPage(
        lines, reviewing.answer("Apply it", DefineRule(name, question.suggested)), others
    )


def _rules_page(reviewing: Reviewing, question: RulesQuestion) -> QuestionPage:
    names = [rule.name for rule in question.rules]
    lines = [
        bold(f"I do not apply these {len(names)} rules"),
        f"{names_that_fit(names, RULE_NAMES_ROOM)}.",
        "Left to you, each is named wherever it could matter.",
    ]
    menu = [
        Button(
            rule.name,
            replace(reviewing.then, rule=rule.name),
            "game",
            menu="Pick one to define…",
            about=_bearers(rule.bearers),
        )
        for rule in question.rules
    ]
    leave = LeaveRules(reviewing.side, keeps_suggested=True)
    return QuestionPage(lines, reviewing.answer(LEAVE_ALL, leave), menu=menu)
