"""A spell, a breath, or anything else that a player declares as so many hits."""

from rules.base.limits import LIMITS, check_number
from rules.base.names import Ref, tidy_label
from rules.base.record import replace
from rules.base.refusal import Refusal, insist
from rules.fire.burning import light_terrain
from rules.fire.flames import flames_reach, why_not_burn
from rules.land.targets import find_unit_or_terrain
from rules.model.amounts import read_amount
from rules.model.authority import check_turn, is_free, side_of
from rules.model.core import CORE
from rules.model.pieces import Section
from rules.model.play import Event, Order, Play
from rules.model.units import Unit
from rules.troops.harm import Harm, Hits, inflict
from rules.troops.nerve import count_losses


class HitsDeclared(Event):
    by: str
    target: str
    label: str | None
    dice: str | None  # for the number of hits
    flaming: bool
    no_armour: bool
    wounds: str
    harm: Harm | None = None  # None for terrain

    @property
    def topics(self) -> tuple[str, ...]:
        ridden = ("ridden-monsters",) if self.harm and self.harm.mount else ()
        return ("declared-hits", *(("wounding", "saves") if self.harm else ()), *ridden)


class UnitHit(Order):
    target: Ref
    hits: str
    strength: int
    flaming: bool = False
    no_armour: bool = False
    wounds: str = "1"
    label: str | None = None

    def carry_out(self, play: Play) -> None:
        target = find_unit_or_terrain(play.state, self.target)
        number, wounds = read_amount(self.hits), read_amount(self.wounds)
        check_number("The most hits", number.most, 1, LIMITS.models)
        check_number("The most wounds from one hit", wounds.most, 1, LIMITS.models)
        check_number("Strength", self.strength, 1, CORE.highest_characteristic)
        _check_may_declare(play, target)
        told = HitsDeclared(
            play.player.name,
            target.label,
            tidy_label(self.label),
            str(number) if number.dice else None,
            self.flaming,
            self.no_armour,
            str(wounds),
        )
        reached = flames_reach(play.state, target) if self.flaming else []
        if any(section.worth for section in reached):
            check_turn(play, side_of(play))
        if isinstance(target, Section):
            insist(why_not_burn(play.state, target, self.flaming))
            play.tell(told, target)
        else:
            if self.flaming and "fire-immune" in target.traits:
                raise Refusal(f"{target.name} is immune to fire. Leave out `flaming` if it hurts.")
            play.mark(target, declared_on=True)
            rolled = number.roll(play.dice)
            hits = Hits(rolled, self.strength, not self.no_armour, 0, self.flaming, wounds)
            play.tell(replace(told, harm=inflict(play, target, hits)), target)
            count_losses(play, target)
        light_terrain(play, reached, None)


def _check_may_declare(play: Play, target: Unit | Section) -> None:
    """Harm to one's own troops can be declared at any time, and to all else in one's turn."""
    afloat = play.state.is_sea_game or (isinstance(target, Unit) and target.home)
    if afloat and not is_free(play):
        raise Refusal(
            "In a seated game at sea, all that does harm has been paid for, so only the referee "
            "may declare hits."
        )
    if not (isinstance(target, Unit) and target.side == side_of(play)):
        check_turn(play, side_of(play))
