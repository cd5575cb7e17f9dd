"""The orders that light and put out a fire."""

from typing import get_args

from rules.base.names import exact_matches, fold, near_misses, part_matches
from rules.base.refusal import Refusal, Remedy
from rules.base.words import capital, quoted, series
from rules.board.terrain.kinds import KIND_WORDS, category_of, kind_of
from rules.board.terrain.sections import (
    TerrainAdded,
    check_not_fixed,
    find_section,
    lay,
    section_names,
)
from rules.fire.burning import is_spent, note_loners, try_to_catch
from rules.fire.caught import warn_of_fire
from rules.model.authority import check_may_correct, side_of
from rules.model.fire import Category
from rules.model.pieces import Section
from rules.model.play import Order, Play


class Ignite(Order):
    sets_up = True

    target: str
    category: Category | None = None
    force: bool = False

    def carry_out(self, play: Play) -> None:
        known = self._on_the_table(play)
        section = known or self._add(play)
        self._light(play, section)
        if not known:
            play.tell(TerrainAdded.of(play.state, section.piece))
        if play.fresh(section).fire == "burning":
            warn_of_fire(play, section)
            note_loners(play, [play.fresh(section)])

    def _light(self, play: Play, section: Section) -> None:
        if section.fire == "burning":
            raise Refusal(f"{section.label} is already burning.", remedy=Remedy.SEE_FIRES)
        # On the players' own map, only they can see that a flame has reached it.
        if section.worth and (self.force or self.category or play.state.mapped):
            check_not_fixed(play, section)
        if self.force or self.category not in (None, section.category):
            check_may_correct(play)
        if self.category and self.category != section.category:
            play.correct(
                section.label, {"category": section.category}, {"category": self.category}, section
            )
            section = play.change(section, category=self.category)
        if self.force:
            play.correct(section.label, {"fire": section.fire}, {"fire": "burning"}, section)
            play.change(section, fire="burning")
        elif section.this_turn.tested:
            raise Refusal(
                f"{section.label} has had its one test this turn.", remedy=Remedy.NEXT_TURN
            )
        elif is_spent(play.state, section):
            raise Refusal(
                f"{section.label} has burnt out, and in this game it stays out. "
                "`force:true` lights it all the same."
            )
        else:
            play.tally_test(side_of(play), try_to_catch(play, section))

    def _on_the_table(self, play: Play) -> Section | None:
        sections = list(play.state.sections.values())
        if exact_matches(self.target, sections, section_names):
            return find_section(play.state, self.target)
        word = fold(self.target).removeprefix("the ")
        # Only a kind's own name stands for it: a barn is not the mill just because both are houses.
        if (kind := KIND_WORDS.get(word)) == word:
            pieces = [s for s in sections if s.kind == kind and s.number < 2]
            if len(pieces) > 1:
                choices = series((piece.label for piece in pieces), "or")
                raise Refusal(f"{quoted(self.target)} could be {choices}. Say which.")
            return next(iter(pieces), None)
        if part_matches(self.target, sections, section_names):
            return find_section(play.state, self.target)
        return None

    def _add(self, play: Play) -> Section:
        name = self.target
        sections, words = list(play.state.sections.values()), set(fold(name).split())
        # "Oakwood forest" is Oakwood, but a North Hedge need not be the plain Hedge.
        named = (s.piece for s in sections if fold(s.piece) not in KIND_WORDS)
        close = [piece for piece in dict.fromkeys(named) if set(fold(piece).split()) <= words]
        close = close or near_misses(name, sections, section_names)
        if not kind_of(name):
            close = close or near_misses(name, list(KIND_WORDS), lambda word: (word,))[:1]
        if close and fold(name) not in KIND_WORDS:
            raise Refusal(
                f"There is no terrain called {quoted(name)}. Did you mean {series(close, 'or')}?",
                remedy=Remedy.ADD_TERRAIN,
            )
        offers = {capital(each): Ignite(name, each, self.force) for each in get_args(Category)}
        return lay(play, name, None, category_of(name, self.category, offers))[0]


class Extinguish(Order):
    target: str

    def carry_out(self, play: Play) -> None:
        section = find_section(play.state, self.target)
        if section.fire != "burning":
            raise Refusal(f"{section.label} is not burning.", remedy=Remedy.SEE_FIRES)
        check_not_fixed(play, section)
        play.correct(section.label, {"fire": "burning"}, {"fire": "put out"}, section)
        play.change(section, fire="burnt")
