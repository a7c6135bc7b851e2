import pytest

from magic_algebra import Effort, Shape, count_jumps, tabulate_jumps
from magic_algebra.core.kinds import rules_of
from magic_algebra.jumps import facts
from magic_algebra.jumps.criterion import why_no_jumps


@pytest.mark.parametrize(
    "shape, kind, obstacle",
    [
        (Shape(5), "pandiagonal", None),
        (Shape(4), "magic", facts.EvenOrder()),
        (Shape(15), "pandiagonal", facts.SignedSumsCover(dim=2, prime=3)),
        (Shape(5, 3), "perfect", facts.SubsetsCollide(dim=3, prime=5)),
        (Shape(7, 3), "perfect", None),
        (Shape(7, 3), "nasik", facts.SubsetsCollide(dim=3, prime=7)),
    ],
)
def test_why_no_jumps(shape, kind, obstacle):
    assert why_no_jumps(shape, rules_of([kind])) == obstacle


def test_the_note_of_a_census_words_its_cause():
    counted, empty = tabulate_jumps([3, 4])
    (skipped,) = tabulate_jumps(3, 12, skip_after=3)
    partial = count_jumps(3, 11, effort=Effort(timeout=0.1))
    assert (counted.cause, counted.note) == (None, "")
    assert skipped.cause == facts.CountSkipped(Shape(3, 12), ("magic",), needs_force=True)
    assert all(row.note == str(row.cause) for row in (empty, skipped, partial))
    assert [row.timed_out for row in (counted, empty, skipped, partial)] == [False, False, False, True]
