"""A cell with spaces gets advice, and the advice works."""

import pytest

from magic_algebra import InputError, read_grid

REST = "; * 5 *; * * 3"


@pytest.mark.parametrize(
    ("row", "advised", "meant"),
    [
        ("2x + 1 * *", "2x + 1, *, *", "2x+1 * *"),
        ("2 x * ?", "2 x, *, ?", "2x * ?"),
        ("* 1 1/2 4", "*, 1 1/2, 4", "* 3/2 4"),
        ("x - 1 - -", "x - 1, -, -", "x-1 * *"),
        ("x - 1 x + 1 2 x", "x - 1, x + 1, 2 x", "x-1 x+1 2x"),
        ("2x + 1,5 * 2,5", "2x + 1,5, *, 2,5", "2x+1.5 * 2.5"),
        ("3 (x + 1) 2 *", "3 (x + 1), 2, *", "3x+3 2 *"),
    ],
)
@pytest.mark.parametrize("between", [";", "\n"])
def test_the_advice_works(row, advised, meant, between):
    with pytest.raises(InputError) as caught:
        read_grid((row + REST).replace(";", between))
    assert str(caught.value).endswith(f"separate the cells by commas: {advised}")
    for rest in (REST, "; *, 5, *; *, *, 3"):
        assert read_grid((advised + rest).replace(";", between)).values == read_grid(meant + REST).values


def test_a_row_that_is_just_too_long_gets_none():
    with pytest.raises(InputError) as caught:
        read_grid("1 2 3 4" + REST)
    assert "commas" not in str(caught.value)
