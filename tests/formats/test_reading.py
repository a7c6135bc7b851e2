import json
from fractions import Fraction
from random import Random

import pytest
import sympy
from openpyxl import Workbook

from magic_algebra import Body, InputError, LimitError, Shape, read_body, read_grid
from magic_algebra.core.reasons import Figure
from magic_algebra.formats.cells import read_value
from magic_algebra.formats.numbers import read_numbers, read_whole
from magic_algebra.views.bodies import csv_lines
from magic_algebra.views.documents import Figures, Paragraph, cells_json
from magic_algebra.views.latex import latex
from magic_algebra.views.markdown import markdown
from magic_algebra.views.terminal import Screen

PUZZLE = "15 * 35; 50 * ?; 25 * *"
FORMS = [
    "15,,35;50,,?;25,,",
    "15,,35;\n50,,?;\n25,,",
    "Q1,,\n15,NA,35\n50,NA,?\n25,NA,NA",
    "x,y,z\n15,,35\n50,,?\n25,,",
    "15,,35,,see page 3\n50,,?\n25,,",
    "Row 1: 15 * 35\nRow 2: 50 * ?\nRow 3: 25 * *",
    "[[15,,35],[50,,?],[25,,]]  # from class",
    '[["15,0", null, 35], [50, null, "?"], [25, null, null]]',
    r"\begin{pmatrix} \color{red}{15} & * & 35 \\ 50 & * & ? \\ 25 & * & * \end{pmatrix}",
    "15, *, 35; 50, *, ?; 25, *, *;",
    "\t15  *  35\n\t50  *   ?\n\t25  *   *\n\t\t\t\n",
    "15 . 35\r\r50 _ ?\r\r25 xx □",
    "15 - 35\n50 – ?\n25 - -\n",
    "15,,35,\n50,,?,\n25,,,\n",
    "15,,35\n50,,?\n25\n",
    "15,,35\n50,,?\n25,,\n,,\n,,\n",
    '"15","","35"\n"50","","?"\n"25","",""\n',
    "Übung 3: Zauberquadrat;;\n;;\n15,0;;35\n50;;?\n25;;\n",
    "# saved today\nsep=;\n1.5E+01;;35\n50;;?\n25;;\n",
    "15\t\t35\n50\t\t?\n25\n",
    ",0,1,2\n0,15,,35\n1,50,,?\n2,25,,\n",
    "A,B,C\n15,,35\n50,,?\n25,,\n",
    "row 1,15,,35\nrow 2,50,,?\nrow 3,25,NaN,\n",
    "   0  1   2\n0 15 NaN 35\n1 50 NaN ?\n2 25 NaN NaN\n",
    "     [,1] [,2] [,3]\n[1,]   15    *   35\n[2,]   50    *    ?\n[3,]   25    *    *\n",
    "| 15 |   | 35 |\n|----|---|----|\n| 50 |   | ?  |\n| 25 |   |    |\n",
    "Puzzle\n\n| A | B | C |\n|-|-|-|\n| **15** | \\* | 35 |\n| 50 | | ? |\n| 25 | | |\n",
    "+----+---+----+\n| 15 |   | 35 |\n+----+---+----+\n| 50 |   | ?  |\n+----+---+----+\n| 25 |   |    "
    "|\n+----+---+----+",
    "15 | * | 35\n---+---+---\n50 | * | ?\n25 | * | *",
    '```json\n[[15, null, 35], [50, null, "?"], [25, null, null],]\n```',
    '{"cells": [["15", null, 35.0], [50, "", "?"], [25, "*", null]]}',
    "a = np.array([[15, None, 35],\n [50, None, '?'],\n [25, None, None]])",
    "A = [15 NaN 35; 50 NaN ?; 25 NaN NaN];",
    "{{15, _, 35}, {50, _, ?}, {25, _, _}}",
    r"\[\begin{array}{|c|c|c|}\hline \frac{30}{2} & & 35 \\ \hline 50 & \square & ? \\ 25 & & \\ \hline\end{array}\]",
]


@pytest.mark.parametrize("text", FORMS)
def test_forms(text):
    assert str(read_grid(text)) == PUZZLE


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_encodings(tmp_path, encoding):
    (tmp_path / "p.csv").write_bytes("Übung für heute\r\n15;;35\r\n50;;?\r\n25;;\r\n".encode(encoding))
    assert str(read_grid(tmp_path / "p.csv")) == PUZZLE


def test_spreadsheets(tmp_path):
    book = Workbook()
    for cell, value in {"A1": "Homework", "B3": 0.1 + 0.2, "C3": 2 / 3, "D3": "2x", "C4": "?"}.items():
        book.active[cell] = value
    book.save(tmp_path / "p.xlsx")
    assert str(read_grid(tmp_path / "p.xlsx")) == "0.3 2/3 2*x; * ? *; * * *"
    book.active["B4"] = "=1+1"
    book.save(tmp_path / "p.xlsx")
    with pytest.raises(InputError, match="B4 has no saved result"):
        read_grid(tmp_path / "p.xlsx")


@pytest.mark.parametrize("corner", [(1, 1), (2, 2), (4, 4), (2, 3)])
def test_a_grid_anywhere_on_a_sheet(tmp_path, corner):
    book = Workbook()
    for (i, j), value in {(0, 0): 15, (0, 2): 35, (1, 0): 50, (1, 2): "?", (2, 0): 25, (2, 4): "Name:"}.items():
        book.active.cell(corner[0] + i, corner[1] + j, value)
    book.save(tmp_path / "p.xlsx")
    assert str(read_grid(tmp_path / "p.xlsx")) == PUZZLE
    assert read_grid(tmp_path / "p.xlsx", order=4).shape == Shape(4)


def test_options_do_no_more_than_they_say():
    assert str(read_grid("left,mid,right\n15,,35\n50,,?\n25,,", header=True)) == PUZZLE
    assert str(read_grid("15.0,0.0,35\n50,0,?\n25,0.0,0", blank="0")) == PUZZLE
    assert str(read_grid(",,,\n,15,,35\n,50,,?\n,25,,", order=3)) == PUZZLE
    assert str(read_grid("2e-1 e; 1,5 *", decimal="comma")) == "2*e-1 e; 1.5 *"


@pytest.mark.parametrize(
    "text, flag, option, first",
    [
        ("2e3 * *; * * *; * * *", "--decimal", {"decimal": "point"}, 2000),
        ("1,008;1;2\n3;4;5\n6;7;8", "--decimal", {"decimal": "comma"}, Fraction(1008, 1000)),
        ("1.008;1;2\n3;4;5\n6;7;8", "--decimal", {"decimal": "comma"}, 1008),
        ("1,2,3\n4,?,\n,,\n,,", "--header", {"header": True}, 4),
    ],
)
def test_two_readings_get_a_message_and_a_flag(text, flag, option, first):
    with pytest.raises(InputError, match=flag):
        read_grid(text)
    assert read_grid(text, **option).values[0] == first


def test_a_repeated_letter_gets_a_note():
    assert "--blank x" in read_grid("15 x 35; 50 x ?; 25 x x").notes[0]
    assert str(read_grid("15 x 35; 50 x ?; 25 x x", blank="x")) == PUZZLE


@pytest.mark.parametrize(
    "text, words",
    [
        ("1 2 3; 4 5; 6 7 8", "row 2 has 2 cells"),
        ("1 2 3; 4 5 6", "2 rows of 3"),
        ("1 2 3; 4 5 6; 7 8 9; 10 11 12", "4 rows of 3"),
        ("8,1,6\nblank,5,7\n4,?,2\n,,", "--blank"),
        ("[[1, 2], [3]]", "row 2 has 1"),
        ("1/0 *; * *", "divides by zero"),
        ("1/(x-x) *; * *", "divides by zero"),
        ("1,about 15\n2,3", r"a\[1,2\]"),
        ("n/a,1\n2,3", "--blank"),
        ("(2.5) 1; 2 3", "accounts"),
        ("missing.csv", "no such file"),
        ("@dürrer", "@durer"),
        ("", "no grid"),
        ("__import__('os') 1; 2 3", r"a\[1,1\]"),
    ],
)
def test_bad_grids_name_the_cause(text, words):
    with pytest.raises(InputError, match=words):
        read_grid(text)


def test_values():
    a, b, e, i, n, s = sympy.symbols("a b E I n S")
    cases = {
        "−1½": Fraction(-3, 2),
        "－１．５": Fraction(-3, 2),
        "2 1/4": Fraction(9, 4),
        "n²-3n": n**2 - 3 * n,
        "ab^2": a * b**2,
        "E*I+S": e * i + s,
    }
    cases |= {"(ab)^2": a**2 * b**2, "√8": 2 * sympy.sqrt(2), "n(n+1)/2": n**2 / 2 + n / 2, "2^-1": Fraction(1, 2)}
    assert {text: read_value(text) for text in cases} == cases


@pytest.mark.parametrize(
    "text", ["9^9^9^9", "x^1000", "(a+b+c+d+f+g)^40", "1" * 5000, "(" * 201 + "1" + ")" * 201, "1E+9999"]
)
def test_huge_values_are_refused(text):
    with pytest.raises(LimitError):
        read_value(text)


def test_number_sets():
    assert read_numbers("-2..2:2, 0.5, 1/3") == (-2, 0, Fraction(1, 3), Fraction(1, 2), 2)
    assert len(read_numbers("primes:1000")) == 168 and read_whole("10^9+1", "n") == 10**9 + 1
    for text in ("1..5, 3", "5..1", "1..9:0", "x", "", "1..1000000000000"):
        with pytest.raises(InputError):
            read_numbers(text)


def writings(body, marked, decimals):
    document = [Paragraph("Here is one, of order 3."), Figures([Figure.of(body, "it", marked, decimals)])]
    yield "".join(csv_lines(body, decimals))
    yield json.dumps({"cells": cells_json(body, decimals)})
    yield markdown(document)
    yield latex(document)
    for screen in (Screen(200), Screen(200, unicode=False), *[Screen(30)] * body.is_numeric):
        yield "\n".join(line.plain for line in screen.lines(document))


@pytest.mark.parametrize("seed", range(40))
def test_what_is_written_is_read_back(seed):
    random, (x, y) = Random(seed), sympy.symbols("x y")
    shape = random.choice([Shape(1), Shape(2), Shape(3), Shape(4), Shape(7), Shape(2, 3), Shape(3, 3), Shape(3, 4)])
    factors = random.choice(
        [[1], [1, 1000], [Fraction(1, 4), Fraction(1, 3)], [1, x, x * y - 1, x**2 / 2, sympy.sqrt(2)]]
    )
    body = Body.from_flat(shape, [random.randint(-99, 99) * random.choice(factors) for _ in range(shape.size)])
    for text in writings(body, random.sample(list(shape.cells()), 1), decimals=seed % 2 == 0):
        assert read_body(text + "\n") == body, text


@pytest.mark.parametrize("tries", [400, pytest.param(3000, marks=pytest.mark.slow)])
def test_mangled_text_is_read_or_refused_and_never_crashes(tries):
    random, outcomes = Random(0), set()
    for _ in range(tries):
        text = list(random.choice(FORMS))
        for _ in range(random.randint(1, 4)):
            text[random.randrange(len(text))] = random.choice(["", *',;|[]{}()\\\n\t"^/.-e0½x'])
        try:
            outcomes.add(bool(read_grid("".join(text))))
        except InputError:
            outcomes.add(False)
    assert outcomes == {True, False}


def test_a_name_that_no_file_can_have():
    with pytest.raises(InputError, match="no file has such a name"):
        read_grid("a\0.csv")
