"""Draws the README's picture of a land battle.

python -m scripts.draw_battle
"""

from pathlib import Path

from benchmarks.battle import pitched_battle
from bot.maps.drawing import draw
from bot.ui.reply import Scene

PICTURE = Path(__file__).parent.parent / "docs" / "images" / "field.png"

if __name__ == "__main__":
    PICTURE.write_bytes(draw(Scene(pitched_battle())))
