"""The panel's pages for ships and batteries."""

from bot.features.panel_page import Page
from bot.ui.queries.panel import Panel
from rules.core.permissions import Actor
from rules.table.legal_orders import TurnStep


def sea_page(actor: Actor, step: TurnStep, at: Panel) -> Page | None:
    """Return the page for the selected ship or the next with work to do, if any."""
    return None
