import pytest

from rules.core.words import half_inches


@pytest.mark.parametrize(
    ("distance", "written"),
    [(13.57, "13½″"), (13.99, "14″"), (0.4, "½″"), (0.1, "0″"), (6.25, "6½″"), (-2.5, "-2½″")],
)
def test_distances_are_written_to_half_an_inch(distance, written):
    assert half_inches(distance) == written
