"""Loads campaign.toml: what carries over from one battle to the next."""

from rules.data import load
from rules.record import Record


class CampaignRules(Record):
    seasons: tuple[str, ...]
    recovered: float
    reinforcements_divisor: int
    veteran_leadership: int
    least_purchase: int


CAMPAIGN = load("campaign", CampaignRules)
