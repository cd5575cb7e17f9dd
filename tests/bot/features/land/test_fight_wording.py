"""What a fight's or a shot's result says about the rules that took part in it."""

import pytest

ARMIES = """/unit add Knights models:5 profile:"8 3 3 3 3 1 5 1 7" traits:cavalry melee:lance
/unit add Guard models:5 side:Blue armour:5 traits:"shield, talisman of protection"
"""


@pytest.mark.parametrize(
    ("charging", "dice", "said", "unsaid"),
    [
        # A 5+ save is 4+ with a hand weapon and shield, and a lance's Strength 5 makes that 6+.
        (
            True,
            "hit:6 wound:6 armour:6",
            ["armour with shield saves 5", "with lance"],
            ["talisman"],
        ),
        (False, "hit:6 wound:6 armour:1 ward:6", ["ward from talisman of protection saves 5"], []),
        (False, "hit:6 wound:1", [], ["shield", "talisman"]),
        (False, "hit:1", [], ["shield", "talisman"]),
    ],
)
async def test_a_rule_for_a_save_is_named_with_that_save(table, charging, dice, said, unsaid):
    await table.play(f"{ARMIES}dice {dice}")
    result = await table(f"/unit fight Knights Guard charging:{charging}")
    assert all(words in result for words in said), result
    assert not any(words in result for words in unsaid), result
