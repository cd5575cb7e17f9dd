"""The colours of the ground in each kind of country, such as desert or snow."""

from typing import Literal, NamedTuple

from bot.maps import colours
from bot.maps.colours import Colour
from bot.maps.weather import weather_style
from rules.core.state import State


class Theme(NamedTuple):
    """The look of one kind of country."""

    ground: Colour
    shade: Colour  # the colour that the ground darkens towards
    summit: Colour
    leaves: Colour
    leaf_highlight: Colour
    tree: Literal["broad", "fir", "palm"] = "broad"
    water: Colour = (140, 190, 206)
    roof: Colour = colours.ROOF
    tilled: bool = False  # whether it has ploughed fields


TEMPERATE = Theme((203, 212, 152), (104, 122, 62), (236, 224, 168), (78, 124, 66), (134, 170, 88))
SNOW = Theme(
    (220, 229, 237),
    (112, 136, 168),
    (255, 255, 255),
    (44, 88, 74),
    (206, 226, 226),
    "fir",
    water=(172, 206, 226),
    roof=(206, 186, 180),
)
THEMES = {
    "farmland": TEMPERATE._replace(ground=(204, 210, 154), tilled=True),
    "village": TEMPERATE._replace(ground=(206, 210, 160)),
    "forest": TEMPERATE._replace(
        ground=(184, 202, 146), leaves=(56, 106, 66), leaf_highlight=(104, 150, 86), tree="fir"
    ),
    "jungle": Theme(
        (172, 202, 142),
        (66, 112, 66),
        (214, 222, 150),
        (36, 112, 70),
        (108, 176, 78),
        "palm",
        (116, 178, 172),
    ),
    "desert": Theme(
        (236, 214, 164),
        (166, 120, 62),
        (250, 236, 198),
        (104, 132, 62),
        (160, 176, 88),
        "palm",
        (110, 188, 200),
        (214, 168, 116),
    ),
    "snow": SNOW,
}


def theme_of(state: State) -> Theme:
    """Return the game's theme, or snow with the same trees if the weather covers the ground."""
    theme, weather = THEMES.get(state.theme or "", TEMPERATE), weather_style(state)
    return SNOW._replace(tree=theme.tree) if weather and weather.snow_settles else theme
