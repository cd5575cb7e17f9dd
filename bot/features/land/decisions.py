"""Words a decision that waits: its events, its question, and the attacker's panel page."""

from collections.abc import Iterator

from bot.features.land.unit_lines import tagged_name
from bot.features.land.waiting_spell import cast_question, cast_text
from bot.features.panel_page import Page, page_button
from bot.stored_records import Game
from bot.ui.markup import bold, relative_time, small
from bot.ui.narration import does, range_text, tell, turn_title
from bot.ui.next_steps import CATCH_UP
from bot.ui.queries.panel import Panel
from bot.ui.reply import Scene
from rules.core.decisions import Decision, DeclaredCharge
from rules.core.state import State
from rules.core.words import count, join_words
from rules.land.charges import ChargeDeclared
from rules.land.close_combat import FightHeldUp
from rules.land.compulsory_charges import OrderHeldUp
from rules.land.reactions import ChargeLapsed, DecisionEnded
from rules.table.asking import AskingSet
from rules.table.legal_orders import TurnStep
from rules.table.unanswered import DeadlinePassed

MOST_LISTED = 3


@tell.register
def _tell_charge_declared(event: ChargeDeclared) -> Iterator[str]:
    why = f", because of {join_words(event.special_rules)}" if event.special_rules else ""
    yield f"{does(event, event.unit, f'declare a charge at {event.target}')}{why}."


@tell.register
def _tell_charge_lapsed(event: ChargeLapsed) -> Iterator[str]:
    yield f"The charge by {event.unit} at {event.target} is not made: {event.reason}."


@tell.register
def _tell_order_held_up(event: OrderHeldUp) -> Iterator[str]:
    then = "end the turn again" if event.what == "turn" else "give that order again"
    yield f"The charges come first. Once they are answered, {then}."


@tell.register
def _tell_fight_held_up(event: FightHeldUp) -> Iterator[str]:
    yield "The fight is not rolled yet. If the charge arrives, it comes with the other fights."


@tell.register
def _tell_deadline_passed(event: DeadlinePassed) -> Iterator[str]:
    yield bold(f"{event.side} did not answer in time, so its standing orders decide.")


@tell.register
def _tell_decision_ended(event: DecisionEnded) -> Iterator[str]:
    yield f"{event.side}'s turn goes on."


@tell.register
def _tell_asking_set(event: AskingSet) -> Iterator[str]:
    yield f"{event.by} will {'' if event.asks else 'not '}be asked about {event.kind}."


def question_lines(game: Game) -> Iterator[str]:
    """Yield the question that waits, any that follow it, and whom the game waits for until when."""
    state = game.state
    if not (decision := state.decision):
        return
    if decision.cast:
        yield from cast_question(state, decision.cast)
    else:
        yield from _charge_question(state, decision)
    deadline = f" Standing orders decide {relative_time(game.deadline)}." if game.deadline else ""
    yield f"The game waits for {_who_answers(state, decision)}.{deadline}"


def _charge_question(state: State, decision: Decision) -> Iterator[str]:
    first, *later = decision.questions
    distance = "" if first.distance is None else f", from {range_text(first.distance)}"
    choice = join_words(decision.answers, "or").capitalize()
    yield f"{bold(f'Charge by {_pair(state, first)}')}, in the {first.face}{distance}. {choice}?"
    if later:
        yield f"• Then: {join_words((_pair(state, one) for one in later), most=MOST_LISTED)}."


def question_scene(state: State) -> Scene:
    """Return the picture of the bot's map, with the target of what waits marked."""
    assert state.decision
    if cast := state.waiting_cast:
        return Scene(state, selected=state.units.get(cast.target or cast.wizard))
    return Scene(state, selected=state.units[state.decision.questions[0].target])


def waiting_for_answer_page(state: State, decision: Decision, step: TurnStep) -> Page:
    """Return the panel's page for a player whose turn waits for the enemy's answers."""
    pairs = join_words((_pair(state, charge) for charge in decision.questions), most=MOST_LISTED)
    charges = count(len(decision.questions), "charge")
    lines = [
        bold(f"{turn_title(state)}: waiting for {_who_answers(state, decision)}"),
        f"A spell to answer: {cast_text(state, decision.cast)}."
        if decision.cast
        else f"{charges} to answer: {pairs}.",
    ]
    hours = count(int(state.options.decision_hours), "hour")
    notes = [small(f"I will ping you when your turn goes on. They have {hours} to answer.")]
    more = []
    if any(choices.charge_targets for choices in step.army):
        notes.append(small("Declare any other charges now, so that they can answer all at once."))
        more.append(page_button("More charges", Panel(phase="charges")))
    return Page(Panel(), lines, CATCH_UP, notes, beside_primary=more)


def _pair(state: State, charge: DeclaredCharge) -> str:
    unit, target = (tagged_name(state, state.units[key]) for key in (charge.unit, charge.target))
    return f"{unit} at {target}"


def _who_answers(state: State, decision: Decision) -> str:
    names = (player.name for player in state.people(decision.side))
    return join_words(names, "or") or f"a {decision.side} player"
