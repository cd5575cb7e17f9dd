"""The colours used on maps, as red, green and blue. A fourth number is opacity."""

from rules.core.pieces import Side

Colour = tuple[int, ...]

PAPER = (243, 234, 210)
INK = (43, 38, 34)
FADED = (120, 108, 90)
WHITE = (255, 253, 246)

SEA = (168, 202, 208)
SHALLOWS = ((182, 212, 213), (199, 223, 217), (217, 233, 221))
GRID = (146, 183, 192)
SAND = (233, 214, 163)
GRASS = (201, 208, 150)
HILLS = (181, 193, 132)
SHORE = (112, 92, 58)

REEDS = (196, 176, 96)
TIMBER = (160, 116, 70)
DECK = (226, 192, 138)
IRON = (132, 142, 152)
ROOF = (178, 104, 72)
STONE = (176, 172, 162)
ASH = (72, 66, 64)
WRECK = (104, 118, 120)
FLAME = (240, 104, 20)
FLAME_HEART = (255, 214, 70)
SMOKE = (60, 56, 56, 90)

GOLD = (255, 204, 64)
MAGIC = (142, 52, 196)
SHADOW = (30, 34, 24, 70)
LOST = (206, 200, 190)  # the empty part of a bar
ARC = (255, 252, 236, 130)  # a ship's arc of fire
RHUMB = (160, 194, 201)  # the compass lines that decorate the sea
CRIPPLED = (240, 150, 30)
# Allies' badges alternate light and dark, and differ from each other and from the sides' colours.
OF_ALLIES = (
    (250, 210, 60),
    (60, 56, 56),
    (130, 214, 160),
    (112, 48, 140),
    (250, 170, 200),
    (16, 104, 84),
)
OF_SIDE: dict[Side, Colour] = {"Red": (184, 40, 36), "Blue": (24, 70, 150)}


def mix(colour: Colour, other: Colour, share: float) -> Colour:
    """Return a colour blended with this share, from 0 to 1, of another."""
    return tuple(round(a + (b - a) * share) for a, b in zip(colour, other, strict=True))
