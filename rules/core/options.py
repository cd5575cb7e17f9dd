"""The optional rules that `/game option` switches on and off."""

from typing import Literal, get_args

from rules.record import Record

Switch = Literal["off", "on"]
ClockDays = Literal[
    "off", "1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11", "12", "13", "14"
]
LONGEST_CLOCK = int(get_args(ClockDays)[-1])


class Options(Record, rename="kebab"):
    """A game's switches. rulebook/contents.toml explains each one."""

    sixes_always_wound: Switch = "off"
    changing_weather: Switch = "off"
    covered_gun_decks: Switch = "off"
    fire_downgrade: Literal["0", "1", "2"] = "0"
    burnt_out_stays_out: Switch = "off"
    rain_wets_terrain: Switch = "off"
    exploding_guns_ignite: Switch = "off"
    ship_fire_turns: Literal["every", "own"] = "every"
    ship_fire_goes_out: Switch = "off"
    fire_crosses_to_ships: Switch = "off"
    gun_arc: Literal["45", "90"] = "45"
    battery_price: Literal["each-half", "pair-half"] = "each-half"
    wet_morning: Switch = "off"
    fire_escape: Literal["free", "march"] = "free"
    sea_prices: Switch = "off"
    close_action: Switch = "off"
    rich_harbour: Literal["off", "on", "raid"] = "off"
    sealed_lists: Switch = "off"
    declarations: Literal["ask", "trusted"] = "ask"
    decision_hours: Literal["1", "2", "4", "8", "12", "24", "48", "72"] = "12"
    clock: ClockDays = "off"

    @property
    def clock_days(self) -> int:
        """Return the days that a player has for each turn, or 0 if there is no limit."""
        return 0 if self.clock == "off" else int(self.clock)
