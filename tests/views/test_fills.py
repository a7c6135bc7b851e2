import random
import re
import shutil
import subprocess

import pytest

from magic_algebra.core.errors import LimitError
from magic_algebra.jumps.named import named_moves
from magic_algebra.jumps.recipes import read_moves
from magic_algebra.jumps.walking import walk
from magic_algebra.views.documents import Figures, Paragraph
from magic_algebra.views.fills import fill_document
from magic_algebra.views.latex import latex
from magic_algebra.views.markdown import markdown
from magic_algebra.views.terminal import Screen

THIRD_RUN = """\
  ~    ~   ~   ~   2   9  >11<
    +--------------------+
  ~ |  .   .   1   8 [15]|  ~
  ~ |  .   5   7 [14]  . |  ~
  ~ |  4   6 [13]  .   . |  4
  ~ | 10 [12]  .   .   3 | 10
  ~ |>11<  .   .   2   9 |  ~
    +--------------------+
  ~    ~   ~   ~   ~   ~    ~
"""


def named(name, order, dim=None):
    return fill_document(*named_moves(name, order, dim))


def text_of(document):
    return "\n".join(line.plain for line in Screen(80, unicode=False).lines(document))


def prose(document):
    return " ".join(block.text for block in document if isinstance(block, Paragraph))


def grids(document):
    return [block.figures for block in document if isinstance(block, Figures)]


def random_walks(count):
    rng = random.Random(14)
    for _ in range(count):
        n, dim = rng.choice([(1, 2), (2, 2), (4, 2), (5, 2), (9, 2), (12, 2), (17, 2), (2, 3), (3, 3), (5, 3), (3, 4)])
        vectors = [[rng.randrange(n) for _ in range(dim)] for _ in range(dim)]
        yield read_moves(vectors, n), tuple(rng.randrange(n) for _ in range(dim))


def test_the_siamese_square_grows_in_its_border():
    document = named("siamese", 5)
    assert THIRD_RUN in text_of(document)
    assert len(grids(document)) == 5
    assert (
        "Run 2. The breakmove (1 down) puts 6 in row 3, column 2. The move writes 7 to 10. "
        "On the way, 9 wraps from top to bottom; 10 wraps from right to left. "
        "From 10, the move is blocked by the 6. So 11 needs the breakmove."
    ) in prose(document)
    last = grids(document)[-1][0].content
    assert [last.get((-1, j)) for j in range(5)] == [None, "18", "25", "2", "9"]
    assert [last.get((i, 5)) for i in range(5)] == ["17", "23", "4", "10", None]


def test_each_grid_holds_the_walk_so_far():
    for moves, start in random_walks(30):
        n, document = moves.shape.order, fill_document(moves, start)
        numbers = {cell: k for k, (cell, _) in enumerate(walk(moves, start), 1)}
        for figures in grids(document):
            new = [int(figure.content[cell]) for figure in figures for cell in figure.marked]
            assert set(new) == set(range(min(new), max(new) + 1))
            for figure in figures:
                plane = tuple(int(x) - 1 for x in re.findall(r"\d+", figure.caption))
                wanted = {cell[-2:]: str(k) for cell, k in numbers.items() if cell[:-2] == plane and k <= max(new)}
                assert wanted.items() <= figure.content.items()
                assert all(wanted[i % n, j % n] == text for (i, j), text in figure.content.items())
                if any(figure.border):
                    assert all(i in figure.border.rows(n) and j in figure.border.columns(n) for i, j in figure.content)
        text = text_of(document)
        assert text.isascii() and max(map(len, text.splitlines())) <= 80
        assert ("stuck" in prose(document)) == (len(numbers) < moves.shape.size)


def test_a_knight_has_a_deeper_border():
    [first], *_ = grids(named("knight", 7))
    assert first.border == (2, 1, 1, 1)
    assert first.content[-2, 4] == first.content[5, 4] == "2"


def test_a_stuck_walk_shows_all_that_blocks_it():
    document = fill_document(read_moves("1,1; 2,2", 5), (0, 0))
    [[figure]] = grids(document)
    assert figure.blocked == {(0, 0), (1, 1), (5, 5), (6, 6)}
    assert prose(document).endswith(
        "From 5, the move wraps and is blocked by the 1. The breakmove is blocked too, by the 2. "
        "So the walk is stuck in row 5, column 5, with 20 cells still empty."
    )


def test_a_cube_grows_plane_by_plane():
    document = named("cube", 3)
    assert len(re.findall(r"^plane 1 +plane 2 +plane 3$", text_of(document), re.MULTILINE)) == 9
    assert "7 wraps past the first plane" in prose(document)
    assert "Breakmove 1 is blocked too, by the 1 in plane 2. So 10 needs breakmove 2." in prose(document)
    assert [figure.caption for figure in grids(named("cube", 5))[4]] == ["plane 3", "plane 4"]


def test_wide_grids_give_way_and_say_so():
    assert all(any(figure.border) for [figure] in grids(named("siamese", 13)))
    assert len(grids(named("siamese", 15))) == 15
    assert prose(named("siamese", 15)).count("no room for the border") == 1
    assert prose(named("siamese", 17)).count("too wide to show") == 1
    assert not grids(named("siamese", 21)) and "told in words" in prose(named("siamese", 21))


@pytest.mark.parametrize("name, order, dim", [("siamese", 51, 2), ("cube", 9, 3), ("universal", 3, 6)])
def test_a_long_walk_accounts_for_every_run(name, order, dim):
    words = prose(named(name, order, dim))
    told = [int(number) for number in re.findall(r"Run (\d+)\b", words)]
    for first, last in re.findall(r"Runs (\d+) (?:to|and) (\d+) are left out", words):
        told += range(int(first), int(last) + 1)
    assert sorted(told) == list(range(1, order ** (dim - 1) + 1))
    assert "left out" in words and words.endswith("is full.")


def test_a_fill_past_the_limit_is_refused():
    with pytest.raises(LimitError, match="--steps"):
        named("siamese", 317)


def test_paper_has_the_same_marks():
    document = named("siamese", 5)
    assert "  ~ │>11<  .   .   2   9 │  ~\n" in markdown(document)
    assert latex(document).count("$>$11$<$") == 2 and "{[}15{]}" in latex(document)


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("pdflatex"), reason="LaTeX is not installed")
def test_latex_compiles_and_stays_on_the_page(tmp_path):
    fills = [named("siamese", 17), named("cube", 5), *(fill_document(*each) for each in random_walks(20))]
    (tmp_path / "a.tex").write_text(latex(block for fill in fills for block in fill), encoding="utf-8")
    done = subprocess.run(
        ["pdflatex", "-halt-on-error", "-interaction=batchmode", "a.tex"], cwd=tmp_path, capture_output=True
    )
    log = (tmp_path / "a.log").read_text(errors="replace")
    assert done.returncode == 0 and "Overfull" not in log, log[-1500:]
