"""Detects which program exported a list, and calls the reader for that format."""

import re

from rules.armies.formats.old_world_builder import SECTIONS, read_builder_file
from rules.armies.formats.rosters import read_roster
from rules.armies.formats.text_exports import read_text_export
from rules.armies.formats.zip_xml_json import read_json, read_xml
from rules.armies.listing import Listing
from rules.core.refusal import Refusal

XML = re.compile(r"<(?:\?xml|!|roster\b|html\b)", re.I)
JSON = re.compile(r"""\{\s*(?:["“}]|$)|\[\s*[\[{]""")


def read_exported_list(text: str) -> Listing | None:
    """Read another program's list. Return None if it is in no such format, and so may be typed."""
    text = text.strip()
    if XML.match(text):
        document = read_xml(text)
    elif JSON.match(text):
        document = read_json(text)
    else:
        return read_text_export(text)
    if isinstance(document, dict):
        if "roster" in document:
            return read_roster(document["roster"])
        if any(section in document for section in SECTIONS):
            return read_builder_file(document)
    raise Refusal(
        "That file is not an army list. Send one roster from BattleScribe or New Recruit, one "
        "list from Old World Builder, or the text that they export."
    )
