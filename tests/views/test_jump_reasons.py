"""What ``jumps check`` tells a pupil at one order."""

import re
import shlex
from random import Random

import pytest

from magic_algebra import check_jumps, read_moves
from magic_algebra.jumps.walking import walk
from magic_algebra.views.documents import Figures, Paragraph
from magic_algebra.views.results import document_of


def check(cli, line, status):
    return cli("jumps", "check", *shlex.split(line), status=status)


def test_a_wrong_start_shows_its_line_and_the_starts_that_work(cli):
    done = check(cli, "--recipe siamese --order 5 --start 1,1", 1)
    assert re.findall(r"\[(\d+)\]", done.out) == ["24", "23", "22", "21", "25"]
    assert "24 + 23 + 22 + 21 + 25 = 115, not 65" in done.out
    assert "Starts that work: (1,3) (2,2) (3,1) (4,5) (5,4)." in done.out
    assert "offset" not in done.out


@pytest.mark.parametrize("kind", ["magic", "pandiagonal", "perfect", "nasik"])
def test_the_marked_line_is_the_one_that_is_added_up(kind):
    random, shown = Random(kind), 0
    for _ in range(40):
        n, d = random.choice([(4, 2), (5, 2), (9, 2), (5, 3), (7, 3)])
        moves = read_moves([[random.randrange(n) for _ in range(d)] for _ in range(d)], n)
        start = tuple(random.randrange(n) for _ in range(d))
        result = check_jumps(moves, start, kind)
        if result.magic or not result.fills:
            continue
        document = document_of(result)
        (figure,) = next(block.figures for block in document if isinstance(block, Figures))
        (addition,) = (block.text for block in document if isinstance(block, Paragraph) and block.text[0].isdigit())
        *addends, total, right = map(int, re.findall(r"\d+", addition))
        written = {cell: number for number, (cell, _) in enumerate(walk(moves, start), 1)}
        assert sorted(addends) == sorted(written[cell] for cell in figure.marked)
        assert sum(addends) == total != right == moves.shape.magic_constant
        shown += 1
    assert shown > 5


def test_a_long_line_is_cut_short(cli):
    assert " + ... + " in check(cli, "--recipe knight --order 999999999", 1).words


def test_a_wrong_centre_is_marked(cli):
    done = check(cli, "--recipe siamese --order 5 --start 2,2 --kind associative", 1)
    assert "not the middle number 13" in done.words and len(re.findall(r"\[ ?\d+\]", done.out)) == 1


@pytest.mark.parametrize("line, status", [("--order 5", 0), ("--order 4", 1), ("--order 5 --kind pandiagonal", 1)])
def test_the_matrix_is_printed_where_it_is_named(cli, line, status):
    assert "A = [ 1  2 ]\n    [ 1  1 ]" in check(cli, f"--recipe siamese {line}", status).out


def test_a_wide_matrix_is_left_to_json(cli):
    line = "--recipe universal --dim 30 --order 101"
    assert "--json has it" in check(cli, line, 0).words
    assert len(check(cli, f"{line} --json", 0).json["inverse"]) == 30


def test_a_typed_move_is_said_to_be_the_same_mod_n(cli):
    words = check(cli, "--moves '4,1; 1,0' --order 5", 0).words
    assert "(4,1) is shown as (-1,1). They are the same mod 5" in words
    assert "(2,-1) is shown as (-1,-1)" in check(cli, "--moves '-1,1; 2,-1' --notation block", 0).words
    assert "the same mod" not in check(cli, "--moves '-1,1; 1,0' --order 5", 0).words
    assert read_moves("4,1; 1,0", 5) == read_moves("-1,1; 1,0", 5)


def test_the_walk_is_drawn_even_if_it_fails(cli, tmp_path):
    check(cli, f"--moves '1,1; 2,2' --order 5 --plot {tmp_path / 'stuck.png'}", 1)
    assert (tmp_path / "stuck.png").read_bytes().startswith(b"\x89PNG")
    assert "PNG, SVG or PDF" in check(cli, f"--recipe siamese --plot {tmp_path / 'walk.txt'}", 2).words


def test_a_line_of_a_large_square_is_drawn_alone(cli):
    out = check(cli, "--recipe siamese --order 15 --start 1,1", 1).out
    grid = [line.split() for line in out.splitlines() if line.count(".") == 14]
    assert [row[i] != "." for i, row in enumerate(grid)] == [True] * 15
    assert f"= {sum(int(row[i]) for i, row in enumerate(grid))}, not 1695" in out


@pytest.mark.parametrize(
    "line, status, words",
    [
        ("--moves '0,2,1; -3,0,1; 1,0,0' --order 7 --kind perfect", 0, "subtracting some, but not all, entries"),
        ("--recipe knight --order 5 --kind pandiagonal", 0, "subtracting all entries"),
        ("--recipe siamese --order 5 --kind perfect", 0, "shares a factor with 5. A ="),
        ("--recipe siamese --order 5 --kind pandiagonal", 1, "in row 2, 1 - 1 = 0 does"),
    ],
)
def test_the_algebra_names_the_sums_that_the_kind_needs(cli, line, status, words):
    assert words in check(cli, line, status).words


def test_a_list_says_that_its_first_move_is_the_same_mod_n(cli):
    done = cli("jumps", "list", "--order", 5, "--first-move", "4,1", "--json")
    assert "(4,1) is shown as (-1,1)" in done.err and done.lines[0]["moves"]["step"][0] == [-1, 1]


def test_a_matrix_keeps_its_columns_in_latex(cli):
    assert r"\texttt{\ \ \ \ " in check(cli, "--recipe siamese --format latex", 0).out
