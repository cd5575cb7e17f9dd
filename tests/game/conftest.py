import pytest


@pytest.fixture
async def duel(table):
    """ana (Red) against ben (Blue), on land, in Red's first turn."""
    await table.play("""/game new land
        press Join Red
        /game ready
        as ben
        press Join Blue
        dice 6 1
        press Ready
        as ana""")
    return table
