"""Of a piece that burns, hill, wall, rock, ruin and water are only words in its name."""

import pytest


@pytest.mark.parametrize(
    ("lines", "piece"),
    [
        ('/terrain add "Water Mill"', ("Water Mill", "normal", (4, 3))),
        ('/terrain add "Hill, woods"', ("Hill", "normal", (6, 5))),
        ('/terrain add "Rock Fort, normal"', ("Rock Fort", "normal", (6, 3))),
        ('/terrain add "River Camp" category:tinder', ("River Camp", "tinder", (6, 3))),
        ("/terrain add hill category:normal", ("Hill", "normal", (6, 3))),
        ("/terrain add wall category:wet", ("Wall", "wet", (6, 3))),
        ('/terrain add "Hill Farm"\n/fire ignite hill', ("Hill Farm", "normal", (4, 3))),
        ('/fire ignite "Hill and Dale Farm"', ("Hill and Dale Farm", "normal", (4, 3))),
        ("/fire ignite Hall category:normal", ("Hall", "normal", (6, 3))),
        ("/terrain add hill Beacon", ("Beacon", "fireproof", (10, 6))),
    ],
)
async def test_a_line_keeps_its_meaning(table, lines, piece):
    await table.play(lines)
    sections = (await table.state()).sections.values()
    assert [(each.label, each.category, each.extent) for each in sections] == [piece]
