import zipfile
from datetime import date

import pytest
from openpyxl import Workbook

from magic_algebra import InputError, Shape, check_each, read_grid

LO_SHU = [[8, 1, 6], [3, 5, 7], [4, 9, 2]]
TEXT = "8 1 6; 3 5 7; 4 9 2"


@pytest.fixture
def saved(tmp_path):
    def save(*sheets, hidden=0):
        book = Workbook()
        book.remove(book.active)
        for place, rows in enumerate(sheets):
            sheet = book.create_sheet(f"S{place + 1}")
            sheet.sheet_state = "hidden" if place < hidden else "visible"
            for row in rows:
                sheet.append(row)
        book.active = hidden
        book.save(tmp_path / "book.xlsx")
        return tmp_path / "book.xlsx"

    return save


@pytest.mark.parametrize(
    "rows",
    [
        [["Homework", date(2026, 1, 2)], [], *LO_SHU],
        [["Homework", date(2026, 1, 2)], *LO_SHU],
        [[date(2026, 1, 2)], *LO_SHU],
        [["Order", 3], *LO_SHU],
        [[3], *LO_SHU],
        [[*row, 15] for row in LO_SHU],
        [*([None, *row, 15] for row in LO_SHU), [None, 15, 15, 15]],
        [[k, x] for k, x in enumerate([8, 1, 6, 3, 5, 7, 4, 9, 2], 1)],
    ],
)
def test_what_stands_around_the_grid(saved, rows):
    assert str(read_grid(saved(rows))) == TEXT


@pytest.mark.parametrize(
    "value, text",
    [
        (8.2 - 7.4, "0.8"),
        (1000.1 - 1000, "0.1"),
        (0.1 + 0.2 - 0.3, "0"),
        (1234567890.1234, "1234567890.1234"),
        (0.1234567890123, "0.1234567890123"),
        (1.5e-12, "0.0000000000015"),
        (1234567 / 3, "1234567/3"),
        (-5 / 7, "-5/7"),
    ],
)
def test_a_number_is_what_was_meant(saved, value, text):
    assert read_grid(saved([[value, 1, 6], *LO_SHU[1:]])).values == read_grid(f"{text} 1 6; 3 5 7; 4 9 2").values


def test_numbers_and_texts_keep_their_own_marks(saved):
    assert str(read_grid(saved([[1.125, "2,5", 6], *LO_SHU[1:]]))).startswith("1.125 2.5 6")
    file = saved([["1.500", None, 3500], ["5.000", None, "?"], ["2.500", None, 0.125]])
    with pytest.raises(InputError, match="--decimal"):
        read_grid(file)
    assert str(read_grid(file, decimal="comma")) == "1500 * 3500; 5000 * ?; 2500 * 0.125"


@pytest.mark.parametrize("first", [["blank", None, 6], ["blank"], [None, "empty", None]])
def test_a_word_in_the_first_row_does_not_shift_the_grid(saved, first):
    file = saved([first, [3, 5, "?"], [None, 9, None]])
    with pytest.raises(InputError, match="--blank"):
        read_grid(file)
    assert str(read_grid(file, blank=["blank", "empty"])).endswith("; 3 5 ?; * 9 *")
    assert str(read_grid(file, header=True)) == "3 5 ?; * 9 *; * * *"


def test_four_cells_may_be_part_of_a_larger_square(saved):
    file = saved([[], [None, 5, 7], [None, 9, "?"]])
    with pytest.raises(InputError, match="--order"):
        read_grid(file)
    assert str(read_grid(file, order=3)) == "* * *; * 5 7; * 9 ?" and read_grid(file, order=2).shape == Shape(2)


def test_a_puzzle_may_have_empty_edges(saved):
    assert "--order" in read_grid(saved([[], [None, 10, 11, 8], [None, 6, 7, 12], [None, 15, 14, "?"]])).notes[0]


def test_hidden_sheets_and_notes_are_passed_over(saved):
    grid = read_grid(
        saved([[1, 2], [3, 4]], [["Read me first"], ["Version", 2], [1, "Open it"]], [["Hi"]], LO_SHU, hidden=1)
    )
    assert str(grid) == TEXT and "'S4'" in grid.notes[0]


def test_a_date_in_the_grid_is_refused(saved):
    with pytest.raises(InputError, match=r"a\[2,2\].* is a date"):
        read_grid(saved([[8, 1, 6], [3, date(2026, 1, 2), 7], [4, 9, 2]]))


def test_a_formula_that_gave_an_empty_text_is_a_blank(saved, tmp_path):
    with zipfile.ZipFile(saved([[8, '=""', 6], *LO_SHU[1:]])) as old, zipfile.ZipFile(tmp_path / "b.xlsx", "w") as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b'<c r="B1">', b'<c r="B1" t="str">'))
    assert str(read_grid(tmp_path / "b.xlsx")) == "8 * 6; 3 5 7; 4 9 2"


def test_lists(saved, cli):
    file = saved([["First"], *LO_SHU, [], ["Second"], *LO_SHU])
    assert [entry.line for entry in check_each(file)] == [2, 7] and "Both are magic" in cli("check", str(file)).out
    with pytest.raises(InputError, match="several bodies"):
        read_grid(file)
    file = saved(LO_SHU, [["Notes"]], LO_SHU)
    assert "--each" in cli("check", str(file)).out and len(list(check_each(file))) == 2
