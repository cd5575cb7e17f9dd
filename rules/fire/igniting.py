"""The orders that light and put out a fire."""

import re
from typing import get_args

from rules.board.terrain.sections import (
    FUEL_WORDS,
    TerrainAdded,
    category_of,
    check_burns,
    check_not_fixed,
    check_not_scoring,
    find_section,
    kind_of,
    lay,
    relink,
    section_names,
)
from rules.board.terrain.typed_terrain import check_all_placed
from rules.core.limits import LIMITS, check_number
from rules.core.orders import Order, Play
from rules.core.permissions import Actor, check_may_correct, check_turn, side_of
from rules.core.pieces import Section
from rules.core.refusal import Refusal, Remedy
from rules.core.state import State
from rules.core.words import capital, quoted, series, with_details
from rules.data.fire import Category
from rules.fire.flaming_attacks import fire_scores, linked_terrain, units_by
from rules.fire.spreading import is_spent, note_loners, try_to_catch
from rules.fire.units_in_fire import warn_of_fire
from rules.parsing.names import exact_matches, fold, near_misses, part_matches, plain
from rules.record import replace


class Ignite(Order):
    is_quick = True
    sets_up = True

    target: str
    category: Category | None = None
    force: bool = False

    def declares(self, actor: Actor) -> bool:
        """Return False only on the players' own map, where the fire can harm or score nothing."""
        state = actor.state
        if self.force or state.mapped or fire_scores(state):
            return True
        known = filter(None, (each._on_the_table(state) for each in self._each(state)))
        exposed = units_by(state, linked_terrain(state, known))
        return any(unit.side != side_of(actor) for unit in exposed)

    def describe(self, state: State) -> str:
        targets = ((each, each._on_the_table(state)) for each in self._each(state))
        names = series(known.label if known else f"a new {each.target}" for each, known in targets)
        action = f"set {names} alight with no test" if self.force else f"roll to set {names} alight"
        return with_details(action, self.category and f"as {self.category}")

    def carry_out(self, play: Play) -> None:
        orders = self._each(play.state)
        known = set(play.state.sections)
        sections = [each._on_the_table(play.state) or each._add(play) for each in orders]
        if len({section.id for section in sections}) < len(sections):
            raise Refusal(f"{quoted(self.target)} names one thing twice, and each has one test.")
        for order, section in zip(orders, sections, strict=True):
            order._check(play, section)
        for order, section in zip(orders, sections, strict=True):
            order._light(play, section)
        for section in sections:
            if section.id not in known:
                play.tell(TerrainAdded.of(play.state, section.piece))
        burning = [section for section in map(play.fresh, sections) if section.fire == "burning"]
        for section in burning:
            warn_of_fire(play, section)
        note_loners(play, burning)

    def _each(self, state: State) -> list["Ignite"]:
        """An order for each target. Among several, a category is for the one of no known kind."""
        sections = list(state.sections.values())

        def is_known(name: str) -> bool:
            return bool(kind_of(name, burns=True) or part_matches(name, sections, section_names))

        if exact_matches(self.target, sections, section_names):
            return [self]
        check_number("The length of a list of targets", len(self.target), 0, LIMITS.line_length)
        names: list[str] = []
        for part in filter(str.strip, re.split(r"[;\n]|(?<!\d),|,(?!\d)", plain(self.target))):
            # The Rose and Crown Inn is one house.
            halves = [each.strip() for each in re.split(r"&|\+|\band\b", part) if each.strip()]
            names += halves if halves and all(map(is_known, halves)) else [part.strip()]
        check_number("The number of targets", len(names), 1, LIMITS.ignitions)
        if len(names) == 1:
            return [replace(self, target=names[0])]
        strange = [name for name in names if not is_known(name)]
        if self.category and len(strange) != 1:
            raise Refusal("A `category` is for one piece. Light that one by itself.")
        for name in strange:
            category_of(name, self.category, self._offers() if len(strange) == 1 else {})
        return [
            Ignite(name, self.category if name in strange else None, self.force) for name in names
        ]

    def _offers(self) -> dict[str, "Ignite"]:
        return {capital(each): replace(self, category=each) for each in get_args(Category)}

    def _check(self, play: Play, section: Section) -> None:
        if not self.category:
            check_burns(section)
        if section.fire == "burning":
            raise Refusal(f"{section.label} is already burning.", remedy=Remedy.SEE_FIRES)
        # On the players' own map, only they can see that a flame has reached it.
        corrects = self.force or self.category
        if self.category and play.state.has_land_map:
            check_not_fixed(play, section)
        elif corrects or play.state.mapped:
            check_not_scoring(play, section)
        among_troops = section.pose and any(unit.front for unit in play.state.units.values())
        if play.state.kind == "land" and (section.worth or among_troops):
            check_turn(play, side_of(play))
        if self.force or self.category not in (None, section.category):
            check_may_correct(play)
        if section.this_turn.tested and not self.force:
            raise Refusal(
                f"{section.label} has had its one test this turn.", remedy=Remedy.NEXT_TURN
            )
        if is_spent(play.state, section) and not self.force:
            raise Refusal(
                f"{section.label} has burnt out, and in this game it stays out. "
                "`force:true` lights it all the same."
            )

    def _light(self, play: Play, section: Section) -> None:
        if self.category and self.category != section.category:
            play.correct(
                section.label, {"category": section.category}, {"category": self.category}, section
            )
            section = play.change(section, category=self.category)
            relink(play, section.piece)
        if self.force:
            play.correct(section.label, {"fire": section.fire}, {"fire": "burning"}, section)
            play.change(section, fire="burning")
        else:
            play.tally_test(side_of(play), try_to_catch(play, section))

    def _on_the_table(self, state: State) -> Section | None:
        sections = list(state.sections.values())
        if exact_matches(self.target, sections, section_names):
            return find_section(state, self.target)
        word = fold(self.target).removeprefix("the ")
        # Only a kind's own name stands for it: a barn is not the mill just because both are houses.
        if (kind := FUEL_WORDS.get(word)) == word:
            pieces = [s for s in sections if s.kind == kind and s.number < 2]
            if len(pieces) > 1:
                choices = series((piece.label for piece in pieces), "or")
                raise Refusal(f"{quoted(self.target)} could be {choices}. Say which.")
            return next(iter(pieces), None)
        if part_matches(self.target, sections, section_names):
            return find_section(state, self.target)
        return None

    def _add(self, play: Play) -> Section:
        name = self.target
        sections, words = list(play.state.sections.values()), set(fold(name).split())
        # "Oakwood forest" is Oakwood, but a North Hedge need not be the plain Hedge.
        named = (s.piece for s in sections if fold(s.piece) not in FUEL_WORDS)
        close = [piece for piece in dict.fromkeys(named) if set(fold(piece).split()) <= words]
        close = close or near_misses(name, sections, section_names)
        if not kind_of(name):
            close = close or near_misses(name, list(FUEL_WORDS), lambda word: (word,))[:1]
        if close and fold(name) not in FUEL_WORDS:
            raise Refusal(
                f"There is no terrain called {quoted(name)}. Did you mean {series(close, 'or')}?",
                remedy=Remedy.ADD_TERRAIN,
            )
        check_all_placed(plain(name))
        return lay(play, name, None, category_of(name, self.category, self._offers()))[0]


class Extinguish(Order):
    is_quick = True
    is_correction = True

    target: str

    def describe(self, state: State) -> str:
        return f"put out {find_section(state, self.target).label}"

    def carry_out(self, play: Play) -> None:
        section = find_section(play.state, self.target)
        if section.fire != "burning":
            raise Refusal(f"{section.label} is not burning.", remedy=Remedy.SEE_FIRES)
        check_not_scoring(play, section)
        play.correct(section.label, {"fire": "burning"}, {"fire": "put out"}, section)
        play.change(section, fire="burnt")
