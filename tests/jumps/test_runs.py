import pytest

from magic_algebra.core.shapes import Shape
from magic_algebra.jumps.recipes import read_moves
from magic_algebra.jumps.runs import runs
from magic_algebra.jumps.walking import all_moves, walk


@pytest.mark.parametrize("shape", [Shape(1), Shape(2), Shape(3), Shape(4), Shape(2, 3)], ids=str)
def test_runs_are_the_walk_with_what_blocks_it(shape):
    start = shape.cell(shape.size - 1)
    for moves in all_moves(shape):
        found = list(runs(moves, start))
        written = [landing for run in found for landing in run.written]
        assert [(landing.cell, landing.used) for landing in written] == list(walk(moves, start))
        assert [landing.number for landing in written] == list(range(1, len(written) + 1))
        assert [run.is_stuck for run in found] == [False] * (len(found) - 1) + [moves.digit_rows is None]
        assert [len(run.blocked) + 1 for run in found[:-1]] == [run.written[0].used for run in found[1:]]
        for run in found:
            assert all(landing.used == 1 for landing in run.written[1:])
            for landing, step in zip(run.blocked, moves.step, strict=False):
                assert landing.aim == tuple(x + s for x, s in zip(run.last.cell, step, strict=True))
                assert landing.number <= run.last.number
                assert written[landing.number - 1].cell == landing.cell == tuple(x % shape.order for x in landing.aim)


def test_a_full_body_blocks_nothing():
    *_, last = runs(read_moves("-1,1; 1,0", 3), (0, 1))
    assert last.last.number == 9 and last.blocked == ()
