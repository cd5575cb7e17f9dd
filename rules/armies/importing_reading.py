"""Choosing the reader for an army list."""

import re

from rules.armies.formats.detection import FENCE, read_text_list
from rules.armies.listing_listing import Listing
from rules.armies.typed_armies import read_typed_list
from rules.armies.unit_names import cleaned
from rules.core.state import State

# An export's names and notes may hold anything, even what marks another program's list.
EXPORTED = re.compile(r'\s*\d+ "[^"\n]+"(?: \(|\s*$)', re.M)


def read_army(text: str, state: State) -> Listing:
    text = FENCE.sub("", text.replace("'''", "```"))  # as a chat's code block arrives
    made = None if EXPORTED.match(text) else read_text_list(text)
    return cleaned(made or read_typed_list(text, state))
