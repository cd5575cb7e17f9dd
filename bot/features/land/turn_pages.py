"""The panel's pages for units on land."""

from bot.features.panel_page import Page
from bot.ui.queries.panel import Panel
from rules.core.permissions import Actor
from rules.table.legal_orders import TurnStep


def land_page(actor: Actor, step: TurnStep, at: Panel) -> Page | None:
    """Return the page for the selected unit or the next phase, or None if nothing is left."""
    return None
