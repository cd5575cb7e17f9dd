"""Choosing the reader for an army list."""

import re

from rules.armies.formats.reading import FENCE, read_text_list
from rules.armies.listing import Listing
from rules.armies.naming import cleaned
from rules.armies.typed_lists import read_typed_list
from rules.model.state import State

# An export's names and notes may hold anything, even what marks another program's list.
EXPORTED = re.compile(r'\s*\d+ "[^"\n]+"(?: \(|\s*$)', re.M)


def read_army(text: str, state: State) -> Listing:
    text = FENCE.sub("", text.replace("'''", "```"))  # as a chat's code block arrives
    made = None if EXPORTED.match(text) else read_text_list(text)
    return cleaned(made or read_typed_list(text, state))
