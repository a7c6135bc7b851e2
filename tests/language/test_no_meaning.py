"""A text that has a meaning for no body at all is refused as bad input."""

import pytest

from magic_algebra import InputError, claim


@pytest.mark.parametrize(
    "text, options",
    [
        ("max(inverse(ones)) = 1", {}),
        ("magic(inverse(identity - identity))", {}),
        ("(ones^-2)[n,2] < 2", {"order": "odd"}),
        ("S = S or inverse((n - 5)*identity) = a", {"order": "all"}),
        ("S = S or ((n - 5)*identity)^-1 = a", {"order": "all"}),
        ("inverse(5identity) = a", {"modulus": 5}),
    ],
)
def test_the_inverse_of_a_fixed_singular_matrix(text, options):
    with pytest.raises(InputError, match="divides by zero"):
        claim(text, **options)


@pytest.mark.parametrize(
    "text, options, words",
    [
        ("1/trace(a) = 1", {"order": "all"}, "squares only"),
        ("1/(a*ones)[1,1,1] = 1", {"order": "all"}, "squares as matrices"),
        ("S = S", {"order": "all", "where": "diagonal(1) = S"}, "squares only"),
        ("S = S", {"order": "all", "where": "a[1,1] = 0"}, "no cell"),
        ("pos(1) = (1,2)", {}, "3 coordinates"),
        ("pos(1) != pos(2) or det(a) = 0", {}, "squares only"),
        ("pos(1) != pos(2) or det(a) = a[5,5,5]", {}, "no cell|squares only"),
        ("pos(1) != pos(2) or a^2 = a", {}, "needs a square"),
        ("pos(1) != pos(2) or a*a = a", {}, "squares as matrices"),
        ("pos(1) != pos(2) or a[1,1] = 0", {}, "no cell"),
        ("pos(1) != pos(2) or b111 = 0", {}, "one body"),
        ("pos(1) != pos(2) or max(S) = 0", {}, "several numbers"),
    ],
)
def test_what_fits_no_order_of_cubes(text, options, words):
    with pytest.raises(InputError, match=words):
        claim(text, dim=3, **options)
