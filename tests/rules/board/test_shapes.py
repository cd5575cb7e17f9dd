"""Ruling pieces out by their centres must lose none that is in reach."""

from types import SimpleNamespace

from hypothesis import example, given
from hypothesis import strategies as st

from rules.board.shapes import distance, pieces_within
from rules.core.pieces import Extent, Pose


def piece(x, y, heading, length, width):
    return SimpleNamespace(pose=Pose(x, y, heading), extent=Extent(length, width))


PLACES, SIZES = st.floats(0, 48), st.floats(0.5, 14)
PIECES = st.builds(piece, PLACES, PLACES, st.floats(0, 359), SIZES, SIZES)


@given(PIECES, PIECES)
@example(piece(0, 0, 0, 2, 2), piece(2.71, 2.71, 0, 2, 2))  # corner to corner, at 1.004″
def test_a_piece_is_within_its_own_distance_and_no_less(first, second):
    apart = distance(first, second)
    assert list(pieces_within(apart, first, [second])) == [second]
    assert not list(pieces_within(apart - 0.01, first, [second]))
