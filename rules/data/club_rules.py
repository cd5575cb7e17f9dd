"""Loads club_rules.toml: a set of switches, and the numbers that they bring in."""

from rules.data import load
from rules.record import Record


class Club(Record):
    switches: dict[str, str]
    gun_points: dict[str, int]
    mountings: dict[str, int]  # added to each gun's price, by hull
    ironclad_mounting: int
    model_points: int
    dearer: float  # multiplies a model's price for each point of a better characteristic
    double_pips: tuple[str, ...]  # the characteristics whose points count twice
    leadership_points: int
    range: float  # the longest range of a ship's guns
    gage_range: float  # the same, at a target to leeward
    chase_guns: int  # the most guns at the bow, and the most at the stern
    fighters: int  # the most models aboard, besides gun crews
    harbour_worth: int  # multiplies the score for a harbour's targets
    raid_points: int  # in a raid, a target scores its worth for each this many of a fleet's points
    battery_range: float  # the longest range of a battery in a raid, in close action


CLUB = load("club_rules", Club)
