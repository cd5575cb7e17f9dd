"""Being locked in a fight, and saying that a unit is not."""

from rules.combat.contact import disengage, engaged_with
from rules.core.characters import host_of
from rules.core.orders import Order, Play
from rules.core.refusal import Refusal
from rules.core.state import State
from rules.core.units import Unit
from rules.core.words import series
from rules.parsing.names import Ref
from rules.units.finding import find_living


class Disengage(Order):
    """A correction, for a fight that ended on the players' own table."""

    is_correction = True

    unit: Ref

    def describe(self, state: State) -> str:
        return f"take {host_of(state, find_living(state, self.unit)).name} out of its fight"

    def carry_out(self, play: Play) -> None:
        unit = host_of(play.state, find_living(play.state, self.unit))
        enemies = series(each.name for each in engaged_with(play.state, unit)) or "nobody"
        disengage(play, unit)
        play.correct(unit.name, {"fighting": enemies}, {"fighting": "nobody"}, unit)


def why_locked(state: State, unit: Unit, so: str) -> Refusal | None:
    if not (enemies := engaged_with(state, unit)):
        return None
    return Refusal(
        f"{unit.name} {so} while in a fight with {series(each.name for each in enemies)}.",
        {"That fight is over": Disengage(unit.id)},
    )
