"""Ships on fire."""

from rules.combat import to_wound
from rules.dice import Test
from rules.fire.burning import BurnTested, IgnitionTested
from rules.fire.materials import FIRE, category_today, needs_to_burn_on, needs_to_catch
from rules.naval.damage import Standing, take_stock, wound_hull
from rules.pieces import Ship
from rules.play import Event, Play
from rules.warship import WARSHIP


class SetAlight(Event):
    rules = ("ship-fires",)

    ship: str


class ShipBurned(Event):
    rules = ("ship-fires",)

    ship: str
    test: Test
    standing: Standing


def can_burn(ship: Ship) -> bool:
    return ship.wounds > 0 and not (ship.burning or ship.is_battery or ship.fate)


def set_alight(play: Play, ship: Ship) -> None:
    if can_burn(play.fresh(ship)):
        play.change(ship, burning=True)
        play.tell(SetAlight(ship.label))


def try_to_light(play: Play, ship: Ship, source: str) -> None:
    """A flame beside a ship tests it as it would terrain, once a turn."""
    ship = play.fresh(ship)
    if can_burn(ship) and not ship.tested:
        test = play.dice.test(needs_to_catch(play.state, FIRE.ships_are))
        play.change(ship, tested=True, burning=test.passed)
        category = category_today(play.state, FIRE.ships_are)
        play.tell(IgnitionTested(ship.label, category, test, source))


def ship_fires(play: Play) -> None:
    options = play.state.options
    for ship in play.state.in_play(play.state.active if options.ship_fire_turns == "own" else None):
        # One that has only now caught from the shore burns from the next turn.
        if not ship.burning or ship.tested:
            continue
        if options.ship_fire_goes_out == "on" and not _burns_on(play, ship):
            continue
        test = play.dice.test(to_wound(WARSHIP.fire_strength, ship.hull.toughness, options))
        play.tell(ShipBurned(ship.label, test, Standing.of(wound_hull(play, ship, test.passed))))
        take_stock(play, ship)


def _burns_on(play: Play, ship: Ship) -> bool:
    test = play.dice.test(needs_to_burn_on(play.state))
    play.change(ship, burning=test.passed)
    play.tell(BurnTested(f"The fire aboard {ship.label}", test))
    return test.passed
