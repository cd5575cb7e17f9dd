"""The pages for the magic phase: the plan for the whole phase, and one spell's targets and odds."""

from collections.abc import Iterable, Iterator, Sequence

from bot.features.land.panel.turn import (
    WHOLE_PHASE,
    LandTurn,
    leave_phase_button,
    short_name,
)
from bot.features.land.unit_lines import tagged_name
from bot.features.panel_page import Page, has_room, page_button, plan_button
from bot.ui.markup import bold, small
from bot.ui.narration import percent, range_text
from bot.ui.queries.panel import Panel
from bot.ui.reply import Button
from rules.core.pieces import Point, Side
from rules.core.state import State
from rules.core.units import Unit
from rules.core.words import capitalise, count, inches, join_words
from rules.magic.aiming import Aim
from rules.magic.in_play import ended_by_casting
from rules.magic.odds import casting_odds, chance_to_get_through
from rules.magic.planning import PlannedCast, PlannedDispel, PlanStep, best_dice, best_option
from rules.magic.spell_choices import SpellChoices, SpellOption
from rules.magic.wizards import casters_of, magic_phase, spells_of, stones_left, why_cannot_cast
from rules.record import replace
from rules.table.magic_orders import order_for_step

MAGIC_PHASE = Panel(phase="magic")
ALL_MAGIC = Panel(view=WHOLE_PHASE, phase="magic")
THROUGH_NOTE = small("To get through, it must be cast and beat all their dispel dice.")


def magic_page(turn: LandTurn, at: Panel) -> Page | None:
    """Return the page for one spell or the whole phase, or None if there is nothing to show."""
    state, magic = turn.state, turn.step.magic
    if not (magic.is_open and casters_of(state, magic.side)):
        return None
    for spell in magic.spells:
        if (spell.wizard.id, spell.name) == (at.piece, at.spell) and (best := best_option(spell)):
            return _spell_page(turn, spell, best, at)
    # Off the bot's map, the player may see a use for a spell that the bot cannot.
    may_be_useful = not (state.has_land_map or magic_phase(state, magic.side).tried) and any(
        spell.options for spell in magic.spells
    )
    if magic.plan or at.view == WHOLE_PHASE or may_be_useful:
        return _phase_page(turn, replace(ALL_MAGIC, start=at.start))
    return None


def dice_text(dice: int, kind: str = "") -> str:
    """Write a number of dice, like "1 die" or "4 power dice"."""
    return count(dice, f"{kind} die".strip(), f"{kind} dice".strip())


def point_text(point: Point) -> str:
    """Write a point on the bot's map, to a tenth of an inch."""
    return "the point {:g},{:g}".format(*(round(inch, 1) for inch in point))


def _pools_text(state: State, side: Side) -> str:
    """Write the dice that are left to both sides in one side's magic phase."""
    phase = magic_phase(state, side)
    return f"{dice_text(phase.power, 'power')} against {dice_text(phase.dispel, 'dispel')}"


def _phase_page(turn: LandTurn, at: Panel) -> Page:
    state, magic = turn.state, turn.step.magic
    spells = list(_spell_menu(turn))
    choices = [*spells, *_dispel_menu(turn)]
    primary, beside, notes = leave_phase_button("magic"), [], list(_reasons(turn))
    if magic.plan:
        lines, steps = _fitted_plan(turn, magic.plan)
        casts = [step for step in steps if isinstance(step, PlannedCast)]
        label = "Cast as planned" if steps == magic.plan else "Cast these spells"
        label = label if casts else "Dispel as planned"
        primary, beside = plan_button(label, map(order_for_step, steps), MAGIC_PHASE), [primary]
        endings = (line for step in casts for line in _ending(state, step.option.aim))
        notes = [*dict.fromkeys(endings), *notes]
        if any(_is_unmeasured(step.option) for step in casts):
            notes.insert(0, "Check range and sight on your map. The menu has other targets.")
        notes += [THROUGH_NOTE] if casts else []
    else:
        advice = "No spell seems worth its risk." if spells else "Nobody can cast."
        lines = [f"{bold('Magic:')} {_pools_text(state, magic.side)}.", advice]
    notes += _stone_notes(casters_of(state, magic.side))
    return Page(
        at,
        lines,
        primary,
        notes,
        "Cast one spell, or go to…" if choices else "Go to…",
        choices,
        turn.ways_out("magic"),
        beside_primary=beside,
        scene=turn.scene(),
    )


def _fitted_plan(turn: LandTurn, plan: Sequence[PlanStep]) -> tuple[list[str], Sequence[PlanStep]]:
    """Return the fullest wording of the plan that fits a page, and the steps that it names."""
    state, closing = turn.state, turn.closing_lines("magic")
    title = f"{bold('Magic: the plan')}, for {_pools_text(state, turn.step.magic.side)}"
    wordings = [_step_wordings(state, step) for step in plan]
    for told in zip(*wordings, strict=True):
        if has_room(lines := [title, *told, *closing]):
            return lines, plan
    for shown in range(len(plan), 0, -1):
        rest = [f"{len(plan) - shown} more come next."] if plan[shown:] else []
        if has_room(lines := [title, *told[:shown], *rest, *closing]):
            break
    return lines, plan[:shown]


def _step_wordings(state: State, step: PlanStep) -> tuple[str, str, str]:
    """Return a step of the plan in full, more briefly, and in the fewest words."""
    if isinstance(step, PlannedDispel):
        dispel = f"• {_dispel_text(step)}"
        return f"{dispel}: {percent(step.chance)}.", f"{dispel}.", f"{dispel}."
    aim, likely = step.option
    through = percent(chance_to_get_through(state, aim, step.dice))
    dice = "bound" if aim.spell.is_bound else dice_text(step.dice)
    brief = f"{aim.name}{_aim_text(state, step.option, brief=True)}"
    return (
        f"• {aim.wizard.name}: {aim.name}{_aim_text(state, step.option)}, {dice}: "
        f"{through} to get through ({likely.words}).",
        f"• {brief}, {dice}: {through} ({likely.words}).",
        f"• {brief}, {dice}.",
    )


def _dispel_text(step: PlannedDispel) -> str:
    return f"Dispel {step.spell.spell}, {dice_text(step.dice)}"


def _dispel_menu(turn: LandTurn) -> Iterator[Button]:
    """Yield a choice for each number of dice against each of the enemy's spells in play."""
    for step in turn.step.magic.dispels:
        bearer = turn.state.units.get(step.spell.target or 0)
        about = f"{percent(step.chance)} to end it{f' on {bearer.name}' if bearer else ''}"
        yield plan_button(_dispel_text(step), [order_for_step(step)], MAGIC_PHASE, about)


def _aim_text(state: State, option: SpellOption, brief: bool = False) -> str:
    """Write where a spell is aimed, with its range, as words to follow the spell's name."""
    aim, name = option.aim, short_name if brief else tagged_name
    places = [name(state, aim.target)] if aim.target and option.target else []
    places += [point_text(aim.point)] if aim.point else []
    text = f" {'on' if aim.spell.target == 'friend' else 'at'} {', to '.join(places)}"
    if not places:
        return ""
    if aim.spell.range and _is_unmeasured(option):
        return f"{text} (if within {inches(aim.spell.range)})"
    return text if brief or not aim.range else f"{text} ({range_text(aim.range)})"


def _is_unmeasured(option: SpellOption) -> bool:
    """Return whether only the players can tell that a spell reaches its target."""
    aim = option.aim
    return bool(option.target and aim.range is None and (aim.spell.range or aim.spell.must_see))


def _ending(state: State, aim: Aim) -> Iterator[str]:
    """Yield a warning if casting this spell would end its wizard's spell in play."""
    names = [lasting.spell for lasting in ended_by_casting(state, aim.wizard)]
    if names and not aim.spell.is_bound:
        yield f"If {aim.wizard.name} casts, his {join_words(names)} ends."


def _stone_notes(wizards: Iterable[Unit]) -> Iterator[str]:
    """Yield how to use a power stone, which no button spends."""
    if names := [wizard.name for wizard in wizards if stones_left(wizard)]:
        yield small(
            f"To use a power stone, give {join_words(names, 'or')} more `/magic cast` dice."
        )


def _spell_menu(turn: LandTurn, shown: SpellChoices | None = None) -> Iterator[Button]:
    """Yield a choice for each spell that can be cast, except the one that is shown."""
    for spell in turn.step.magic.spells:
        if spell is not shown and (best := best_option(spell)):
            at = Panel(spell.wizard.id, phase="magic", spell=spell.name)
            about = f"{spell.wizard.name}{_aim_text(turn.state, best)}: {best.forecast.words}"
            yield page_button(f"Cast {spell.name} ({spell.wizard.name})", at, about)


def _reasons(turn: LandTurn) -> Iterator[str]:
    """Yield why each wizard, or each of his untried spells, cannot be cast."""
    state, magic = turn.state, turn.step.magic
    reasons, tried = [], magic_phase(state, magic.side).tried
    for wizard in casters_of(state, magic.side):
        if not spells_of(wizard):
            reasons.append(f"{wizard.name} has no spells yet: `/magic spells` rolls them.")
        elif refusal := why_cannot_cast(state, wizard):
            reasons.append(str(refusal))
    for spell in magic.spells:
        if not (spell.options or (spell.wizard.id, spell.name) in tried):
            why, name = str(spell.why_no_option()), spell.wizard.name
            reasons.append(why if spell.refusal else f"{name}: {why}")
    return (f"• {reason}" for reason in dict.fromkeys(reasons))


def _spell_page(turn: LandTurn, spell: SpellChoices, best: SpellOption, at: Panel) -> Page:
    """Return the page for one spell: its aim, its odds with each number of dice, its other aims."""
    state, wizard = turn.state, spell.wizard
    option = next((o for o in spell.options if (o.target, o.point) == (at.target, at.point)), best)
    plan = (step for step in turn.step.magic.plan if isinstance(step, PlannedCast))
    planned = (step.dice for step in plan if step.option == option)
    advised = next(planned, best_dice(spell, option))
    title = f"{bold(f'{wizard.name}: {spell.name}')}{_aim_text(state, option)}"
    top = [title, f"If it gets through: {option.forecast.words}."]
    closing = [*_ending(state, option.aim), *turn.closing_lines("magic")]
    wordings = ([*top, *odds, *closing] for odds in _odds_wordings(spell, option))
    full, brief = wordings
    casts = {
        dice: plan_button(
            f"Cast with {dice_text(dice)}" if dice else "Cast it", [option.order(dice)], MAGIC_PHASE
        )
        for dice in spell.dice
    }
    others = [replace(cast, label=dice_text(n)) for n, cast in casts.items() if n != advised]
    aims = (
        page_button(
            f"Aim{_aim_text(state, other)}",
            replace(at, target=other.target, point=other.point, start=0),
            other.forecast.words,
        )
        for other in spell.options
        if other is not option
    )
    pools = f"{capitalise(_pools_text(state, wizard.side))}."
    return Page(
        at,
        full if has_room(full) else brief,
        casts[advised],
        [pools, *_stone_notes([wizard]), small(spell.spell.text), THROUGH_NOTE],
        "Another target, spell or phase…",
        [*aims, *_spell_menu(turn, spell)],
        turn.ways_out("magic"),
        [others] if others else [],
        [page_button("All the magic", ALL_MAGIC)],
        turn.scene(wizard),
    )


def _odds_wordings(spell: SpellChoices, option: SpellOption) -> tuple[list[str], list[str]]:
    """Return a spell's exact chances with each number of dice, in words and as a table."""
    needs = spell.spell.casting
    if spell.spell.is_bound:
        through = percent(chance_to_get_through(spell.state, option.aim, 0))
        lines = [f"It is bound, at power level {needs}, and takes no dice: {through} through."]
        return lines, lines
    full, brief = [f"It needs {needs}+."], [f"It needs {needs}+. Cast / through / miscast:"]
    for dice in spell.dice:
        odds, name = casting_odds(dice, needs), dice_text(dice)
        cast, miscast = percent(odds.cast), percent(odds.miscast)
        through = percent(chance_to_get_through(spell.state, option.aim, dice))
        risk = f", {miscast} miscast" if odds.miscast else ""
        full.append(f"• {name}: {cast} cast, {through} through{risk}.")
        brief.append(f"• {name}: {cast} / {through} / {miscast}")
    return full, brief
