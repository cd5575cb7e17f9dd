"""The orders that light and put out a fire."""

import re

from rules.board.terrain.sections import (
    FUEL_WORDS,
    TerrainAdded,
    add_terrain_piece,
    category_of,
    category_offers,
    check_can_burn,
    check_not_fixed,
    check_not_scoring,
    find_section,
    kind_of,
    relink_from_map,
    section_names,
)
from rules.board.terrain.typed_terrain import check_no_stray_number
from rules.core.limits import LIMITS, check_number
from rules.core.orders import Order, Play
from rules.core.permissions import Actor, check_may_correct, check_turn, side_of
from rules.core.pieces import Section
from rules.core.refusal import Refusal, Remedy
from rules.core.state import State
from rules.core.words import join_words, quoted, with_details
from rules.data.fire import Category
from rules.fire.flaming_attacks import has_scoring_terrain, linked_terrain, units_in_or_beside
from rules.fire.spreading import hint_at_isolated_fires, roll_to_catch_fire, stays_burnt_out
from rules.fire.units_in_fire import warn_of_fire
from rules.parsing.names import exact_matches, fold_name, near_misses, part_matches, plain_text
from rules.record import replace


class Ignite(Order):
    """Roll to set terrain alight, or with `force` light it without a roll.

    `target` may list several pieces. Any that is not on the table yet is added first.
    """

    is_quick = True
    sets_up = True

    target: str
    category: Category | None = None
    force: bool = False

    def declares(self, actor: Actor) -> bool:
        """Return False only on the players' own map, where the fire can harm or score nothing."""
        state = actor.state
        if self.force or state.mapped or has_scoring_terrain(state):
            return True
        known = filter(None, (order._find_target(state) for order in self._split_targets(state)))
        exposed = units_in_or_beside(state, linked_terrain(state, known))
        return any(unit.side != side_of(actor) for unit in exposed)

    def describe(self, state: State) -> str:
        targets = ((order, order._find_target(state)) for order in self._split_targets(state))
        names = join_words(
            section.label if section else f"a new {order.target}" for order, section in targets
        )
        action = f"set {names} alight with no test" if self.force else f"roll to set {names} alight"
        return with_details(action, self.category and f"as {self.category}")

    def carry_out(self, play: Play) -> None:
        orders = self._split_targets(play.state)
        old_ids = set(play.state.sections)
        sections = [order._find_target(play.state) or order._add_target(play) for order in orders]
        if len({section.id for section in sections}) < len(sections):
            raise Refusal(f"{quoted(self.target)} names one thing twice, and each has one test.")
        for order, section in zip(orders, sections, strict=True):
            order._check_may_light(play, section)
        for order, section in zip(orders, sections, strict=True):
            order._light(play, section)
        for section in sections:
            if section.id not in old_ids:
                play.tell(TerrainAdded.of(play.state, section.piece))
        burning = [section for section in map(play.current, sections) if section.fire == "burning"]
        for section in burning:
            warn_of_fire(play, section)
        hint_at_isolated_fires(play, burning)

    def _split_targets(self, state: State) -> list["Ignite"]:
        """Return an order for each target that is listed.

        If there are several, `category` applies to the one whose kind is unknown.
        """
        sections = list(state.sections.values())

        def is_known(name: str) -> bool:
            return bool(kind_of(name, burns=True) or part_matches(name, sections, section_names))

        if exact_matches(self.target, sections, section_names):
            return [self]
        check_number("The length of a list of targets", len(self.target), 0, LIMITS.line_length)
        names: list[str] = []
        # A comma between two digits belongs to a number, and does not separate targets.
        for part in filter(str.strip, re.split(r"[;\n]|(?<!\d),|,(?!\d)", plain_text(self.target))):
            # Split at "and" only between known things, since the Rose and Crown Inn is one house.
            halves = [half.strip() for half in re.split(r"&|\+|\band\b", part) if half.strip()]
            names += halves if halves and all(map(is_known, halves)) else [part.strip()]
        check_number("The number of targets", len(names), 1, LIMITS.ignitions)
        if len(names) == 1:
            return [replace(self, target=names[0])]
        unknown = [name for name in names if not is_known(name)]
        if self.category and len(unknown) != 1:
            raise Refusal("A `category` is for one piece. Light that one by itself.")
        for name in unknown:
            category_of(name, self.category, category_offers(self) if len(unknown) == 1 else {})
        return [
            Ignite(name, self.category if name in unknown else None, self.force) for name in names
        ]

    def _check_may_light(self, play: Play, section: Section) -> None:
        if not self.category:
            check_can_burn(section)
        if section.fire == "burning":
            raise Refusal(f"{section.label} is already burning.", remedy=Remedy.SEE_FIRES)
        # On the players' own map only they can see that a flame has reached terrain that scores,
        # so a plain roll for it is allowed there.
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
        if stays_burnt_out(play.state, section) and not self.force:
            raise Refusal(
                f"{section.label} has burnt out, and in this game it stays out. "
                "`force:true` lights it all the same."
            )

    def _light(self, play: Play, section: Section) -> None:
        if self.category and self.category != section.category:
            play.record_correction(
                section.label, {"category": section.category}, {"category": self.category}, section
            )
            section = play.change(section, category=self.category)
            relink_from_map(play, section.piece)
        if self.force:
            play.record_correction(
                section.label, {"fire": section.fire}, {"fire": "burning"}, section
            )
            play.change(section, fire="burning")
        else:
            play.tally_test(side_of(play), roll_to_catch_fire(play, section))

    def _find_target(self, state: State) -> Section | None:
        """Return the section that the target names, or None if it is not on the table."""
        sections = list(state.sections.values())
        if exact_matches(self.target, sections, section_names):
            return find_section(state, self.target)
        word = fold_name(self.target).removeprefix("the ")
        # Only a kind's own name stands for it: a barn is not the mill just because both are houses.
        if (kind := FUEL_WORDS.get(word)) == word:
            pieces = [
                section for section in sections if section.kind == kind and section.number < 2
            ]
            if len(pieces) > 1:
                choices = join_words((piece.label for piece in pieces), "or")
                raise Refusal(f"{quoted(self.target)} could be {choices}. Say which.")
            return next(iter(pieces), None)
        if part_matches(self.target, sections, section_names):
            return find_section(state, self.target)
        return None

    def _add_target(self, play: Play) -> Section:
        """Add the target as new terrain, unless it looks like a misspelling of something known."""
        name = self.target
        sections, words = list(play.state.sections.values()), set(fold_name(name).split())
        # "Oakwood forest" is Oakwood, but a North Hedge need not be the plain Hedge.
        named = (
            section.piece for section in sections if fold_name(section.piece) not in FUEL_WORDS
        )
        similar = [
            piece for piece in dict.fromkeys(named) if set(fold_name(piece).split()) <= words
        ]
        similar = similar or near_misses(name, sections, section_names)
        if not kind_of(name):
            similar = similar or near_misses(name, list(FUEL_WORDS), lambda word: (word,))[:1]
        if similar and fold_name(name) not in FUEL_WORDS:
            raise Refusal(
                f"There is no terrain called {quoted(name)}. "
                f"Did you mean {join_words(similar, 'or')}?",
                remedy=Remedy.ADD_TERRAIN,
            )
        check_no_stray_number(plain_text(name))
        return add_terrain_piece(
            play, name, None, category_of(name, self.category, category_offers(self))
        )[0]


class Extinguish(Order):
    """Put out a fire by hand."""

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
        play.record_correction(section.label, {"fire": "burning"}, {"fire": "put out"}, section)
        play.change(section, fire="burnt")
