"""The wording of dispelling."""

from collections.abc import Iterator

from bot.ui.narration import faces_text, tell
from rules.magic.dispelling import DispelRolled


@tell.register
def _tell_dispel(event: DispelRolled) -> Iterator[str]:
    result = "dispels" if event.dispelled else "fails to dispel"
    yield f"{event.side} {result} it ({faces_text(event.faces)}, needs {event.needs})."
