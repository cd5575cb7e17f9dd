"""Spells on the map, in the replay and in their words."""

from bot.maps import colours
from bot.maps.alt_text import alt_text
from bot.maps.canvas import OVERSAMPLE
from bot.maps.drawing import paint
from bot.maps.land.key import lay_out_icon_key
from bot.maps.replay.frames import moments_between
from bot.maps.viewport import pixel
from bot.ui.reply import Scene

FIELD = """
/game new land map:true
/weather set Clear
/unit add Mage models:1 traits:"character, wizard 4" at:"20,10 N"
/unit add Seer models:1 traits:"character, wizard 4" at:"40,10 N"
/unit add Adept models:1 traits:"character, wizard 2" at:"50,10 N"
/unit add Orcs models:20 width:5 at:"20,25 S" side:Blue
/magic spells Mage fire "Wall of Fire"
/magic spells Seer heavens "Comet of Casandora"
/magic spells Adept fire "Flaming Sword"
/turn next
"""
SPELLS = """
dice cast:6,6 wound:1
/magic cast Mage "Wall of Fire" Orcs dice:2
dice cast:6,6
/magic cast Seer comet at:45,30 dice:2
dice cast:6,6
/magic cast Adept "Flaming Sword" dice:2
"""


def test_the_map_and_its_key_show_wizards_and_their_spells(game):
    game.play(FIELD + SPELLS)
    state = game.state
    key = {icon.words for icon in lay_out_icon_key(state, list(state.units.values()), True)}
    assert key == {"wizard", "spell", "enchanted", "comet", "wall of fire"}
    x, y = pixel((20, 17))  # between the Mage and the Orcs
    image = paint(Scene(state))[0].image
    assert image.getpixel((round(x * OVERSAMPLE), round(y * OVERSAMPLE)))[:3] == colours.MAGIC
    assert "Red's Comet of Casandora has 1 marker at 45,30." in alt_text(Scene(state))


async def test_the_maps_words_name_wizards_and_their_spells(table):
    await table.play(FIELD + SPELLS)
    words = (await table("/map")).text
    for said in ("Wizard: R1, R2, R3.", "Wall of Fire burns from", "Enchanted: R3.", "3 spells"):
        assert said in words


def test_the_replay_shows_each_spell_leaving_its_wizard(game):
    game.play(FIELD)
    before = game.state
    game.play(SPELLS)
    shots = next(one.shots for one in moments_between(before, game.state, 4) if one.shots)
    assert [(shot.kind, shot.points[0][0]) for shot in shots] == [
        ("spell", x) for x in (20, 40, 50)
    ]
