"""Stored checkpoints hold these very texts. If a test here fails, mend the code and leave the test."""

import sqlite3
from contextlib import closing

import pytest

from magic_algebra import Effort, Shape, tabulate_jumps
from magic_algebra.core.kinds import KINDS, Rule, read_kinds, rules_of
from magic_algebra.jumps.checkpoint_keys import job_key, task_key
from magic_algebra.jumps.subspaces import MoebiusSum
from magic_algebra.jumps.weights import Weighing


def test_the_job_key_names_the_kinds_in_a_frozen_order():
    shapes = [Shape(4), Shape(8)]
    assert job_key(shapes, read_kinds(sorted(KINDS), shapes[0])) == (
        "jumps count: semimagic magic associative pandiagonal perfect nasik most-perfect 4^2 8^2"
    )


def test_every_rule_has_a_frozen_name():
    assert task_key(Weighing(5, 2, 4, frozenset(Rule), bodies=True), [1, 20, 3]) == (
        "subspaces/1 5^2 d=4 AXES+BLOCKS+BROKEN_DIAGONALS+BROKEN_SLICE_DIAGONALS+DIAGONALS+HALF_DIAGONALS+MIRROR"
        "+SLICE_DIAGONALS bodies=True /1+20+3"
    )


@pytest.mark.parametrize(
    "p, dim, kind, key",
    [
        (3, 10, "magic", "subspaces/1 3^1 d=10 AXES+DIAGONALS bodies=False /2+2+5+5+14+14+41+41+7503"),
        (11, 5, "pandiagonal", "subspaces/1 11^1 d=5 AXES+BROKEN_DIAGONALS+DIAGONALS bodies=False /6+6+61+61"),
    ],
)
def test_long_sums_keep_their_split(p, dim, kind, key):
    assert MoebiusSum(Weighing(p, 1, dim, rules_of([kind]), bodies=False)).key == key


def test_a_table_is_stored_under_its_keys(tmp_path):
    list(tabulate_jumps([3, 7], [2, 4], effort=Effort(checkpoint=tmp_path / "table.db")))
    with closing(sqlite3.connect(tmp_path / "table.db")) as database:
        assert database.execute("SELECT description FROM job").fetchall() == [("jumps count: magic 3^2 7^2 3^4 7^4",)]
        assert {task for (task,) in database.execute("SELECT task FROM parts")} == {
            "subspaces/1 3^1 d=4 AXES+DIAGONALS bodies=False /2+2+5",
            "subspaces/1 7^1 d=4 AXES+DIAGONALS bodies=False /2+2+9",
            "subspaces/1 7^1 d=4 AXES+DIAGONALS bodies=True /4+4+25",
        }
