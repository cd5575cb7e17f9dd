"""The wording of a miscast."""

from collections.abc import Iterator

from bot.ui.narration import faces_text, tell
from rules.magic.miscasts import Miscast


@tell.register
def _tell_miscast(event: Miscast) -> Iterator[str]:
    yield f"{event.wizard} casts no more in this phase (miscast {faces_text(event.faces)})."
