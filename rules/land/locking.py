"""Being locked in a fight, and saying that a unit is not."""

from rules.base.names import Ref
from rules.base.refusal import Refusal
from rules.base.words import series
from rules.model.companies import host_of
from rules.model.play import Order, Play
from rules.model.state import State
from rules.model.units import Unit
from rules.troops.contact import disengage, engaged_with
from rules.troops.units import find_living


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
