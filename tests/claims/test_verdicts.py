"""A verdict says no more than was shown: its orders, its domain, its reading of the text, and its denominators."""

import pytest
from oracles import SYMMETRY

from magic_algebra import InputError, LimitError, check, claim, read_grid, solve
from magic_algebra.core.values import pretty


@pytest.mark.parametrize("text", ["C = 4S/n", "2P = W + Y", "E + C + M = 3S", "nM = S", "pos(5) = M"])
@pytest.mark.parametrize("sizes", [{"order": range(3, 9)}, {"order": 5}, {"order": 3, "dim": range(2, 4)}])
def test_the_letters_of_the_3x3_square_are_refused_elsewhere(text, sizes):
    with pytest.raises(InputError, match="3x3 only"):
        claim(text, **sizes)


@pytest.mark.parametrize("text", ["pos(5) = M", "pos(2) - pos(1) = step(1) (mod 3)"])
def test_what_is_written_for_one_order_is_not_proved_for_every_order(text):
    assert claim(text, 3).verdict == "proved"
    with pytest.raises(InputError):
        claim(text)


def test_a_summary_names_the_orders_that_it_covers(cli):
    done = cli("claim", "centre = S/n", "--order", "3..7", "--kind", "associative")
    assert "bodies of order 3, 5 and 7 in" in done.words and "Proved at order 3, 5 and 7." in done.words
    assert "4 2 skipped A square of order 4 has no centre cell." in done.words
    assert "of order 3 and 5 in" in claim("jump-back", range(2, 7)).domain_text
    assert claim("corners = S", range(3, 7)).scope == "at order 3, 5 and 6"
    assert claim("pandiagonal", range(3, 6), kind="most-perfect").scope == "at order 4"
    assert "every order at which the claim has a meaning" in claim("pos(1) = pos(1) or a55 = 1").domain_text
    assert "has a meaning" in claim("pos(1) = pos(1) or 1/(n - 71) = 1").scope
    with pytest.raises(InputError, match="no cell"):
        claim("a55 = 1", range(3, 5))


@pytest.mark.slow
@pytest.mark.parametrize(
    "text, options",
    [
        ("associative implies centre = S/n", {"order": range(3, 8)}),
        ("a11 + opposite(a11) = 2S/n", {"order": range(3, 6), "kind": "associative"}),
        ("a11 = a11 and n < 10", {"order": range(9, 11)}),
        ("pos((max+1)/2) = centre", {"order": range(3, 8), "kind": "associative"}),
        ("pos(1) != a55 or n = 5", {"order": range(3, 6)}),
        ("centre = S/n", {"order": 3, "dim": range(2, 4)}),
        ("pos((max+1)/2) = centre", {}),
    ],
)
def test_the_claim_as_read_is_the_same_claim(text, options):
    first = claim(text, **options)
    for wording in (first.read_as, pretty(first.read_as)):
        again = claim(wording, **options)
        assert (again.read_as, again.verdict, again.domain_text) == (first.read_as, first.verdict, first.domain_text)
        assert [row.verdict for row in again.rows] == [row.verdict for row in first.rows]


@pytest.mark.parametrize(
    "arguments, line",
    [
        (["centre = S/n"], "Proved at order 3. For every odd order, give --order odd."),
        (["centre = S/n", "--order", 3], "Proved."),
        (["3a222 = S"], "Proved at order 3 for cubes."),
        (["semimagic implies magic", "--order", 4], "Refuted for semimagic squares."),
        (
            ["semimagic implies magic", "--kind", "magic"],
            "Proved at order 3. It holds at every order too: see --order all.",
        ),
        (["jump-back"], "Proved at every order for squares built by jumps."),
        ([SYMMETRY, "--over", "jumps", "--dim", 2], "Refuted at order 5."),
    ],
)
def test_the_verdict_line_says_what_no_flag_did(cli, arguments, line):
    assert line in cli("claim", *arguments, status=None).out.splitlines()


@pytest.mark.parametrize(
    "text, words",
    [
        ("max(det(a)) = 360", "use find --maximize"),
        ("min (a11) = 9", "use find --minimize"),
        ("corners(2) = 40", "no function"),
        ("antidiagonal(1) = S", "no function"),
    ],
)
def test_a_call_is_not_read_as_a_product(text, words):
    with pytest.raises(InputError, match=words):
        claim(text, over="normal")


def test_products_without_a_sign():
    assert claim("2S = n(max + 1) and S(n - 1) = 30 and a11 = corners (mod 2)", over="normal").verdict == "proved"
    assert claim("PQ^2 = P*Q*Q and (PQ)^2 = P*P*Q*Q").verdict == "proved"
    assert str(read_grid("xy(x+1)")) == "x**2*y+x*y"
    for cell in ("sin(x)", "2ln(3)", "max(x)"):
        with pytest.raises(InputError, match=r"no function|a value is made of"):
            read_grid([[cell]])


@pytest.mark.parametrize(
    "text, options, outcome, words",
    [
        ("a11 != 0 or 1/a11 = a11", {}, "proved", "But the claim assumes a[1,1] != 0."),
        ("det(a) != 0 or inverse(a) = a", {}, "proved", "But the claim assumes det(a) != 0."),
        ("a11 >= 0 implies 1/a11 > 0", {}, "proved", ""),
        ("a11^-1 = a11", {}, "refuted", ""),
        ("S = 0 implies magic(inverse(a))", {}, "vacuous", "meets that and the hypothesis"),
        ("a11 = 0 implies 1/a11 = 7", {}, "vacuous", "meets that and the hypothesis"),
        ("a11 = a11 or 1/(row(1) - S) = 7", {}, "vacuous", "meets that."),
        ("1/(S - 15) = 7", {}, "refuted", ""),
        ("pos(1) = pos(1) or 1/(a22 - 5) = 1", {"order": 3}, "vacuous", "assumptions"),
        ("pos(1) = pos(1) or a11/a12 = 1", {}, "proved", ""),
        ("pos(max) = opposite(pos(1)) and 1/(a11 - 23) != 0", {"order": 5}, "refuted", ""),
    ],
)
def test_denominators_are_assumed_not_to_be_zero(text, options, outcome, words):
    verdict = claim(text, **options)
    assert verdict.verdict == outcome and verdict.assumptions
    assert words in " ".join([verdict.reason, *(step.text for step in verdict.steps)])


@pytest.mark.parametrize("part", ["a11/0", "a11/(n - 3)", "a11*0^-1", "a11/(4 mod 2)", "a11/abs(0)", "a11/(S - 15)"])
def test_a_constant_zero_is_no_denominator(part):
    with pytest.raises(InputError, match="divides by zero"):
        claim(f"pos(1) = pos(1) or {part} = 1", 3)


@pytest.mark.parametrize(
    "grid, options, values",
    [
        ("(x^2-1)/(x-1) * *; * 2 *; * * 2", {}, ()),
        ("x*(x-1)*(x-1)^-1 * *; * 2 *; * * 3", {}, ()),
        ("x x/x *; * 2 *; * * 4", {}, ()),
        ("x (S-6)/(S-6) *; * 2 *; * * 3", {}, ()),
        ("x * *; * 2 *; * * 3", {"line_sum": "6(x-1)/(x-1)"}, ()),
        ("x^2*(x-1)/(x-1) * *; * 2 *; * * 3", {}, (-1,)),
        ("(x^2-4)/(x-2) * *; * 5 *; * * *", {"normal": True}, (0, 4, 6)),
        ("x * *; * 2 *; * * x", {"product": True}, (-2, 2)),
        ("x * *; * 2 *; * * x", {"product": True, "positive": True}, (2,)),
        ("x * *; * 2 *; * * x", {"product": True, "integers": True}, (-2, 2)),
        ("x^2 * *; * 2 *; * * 1", {"product": True, "positive": True}, (-2, 2)),
        ("x x 1 1 1" + "; * * * * *" * 4, {"product": True, "line_sum": 9}, (-3, 3)),
        ("x^3 * *; * 4 *; * * -2", {"product": True}, (-2,)),
        ("x*(x-2)/(x-2) * *; * 2 *; * * x", {"product": True}, (-2,)),
    ],
)
def test_solve_keeps_every_root_and_adds_none(grid, options, values):
    solution = solve(grid, ask="x", **options)
    assert solution.asked[0].values == values and (solution.status == "none") == (not values)
    assert len(values) == 1 or "x" not in solution.letters


def test_solve_and_check_say_what_they_assume(cli):
    done = cli("solve", "(x^2-1)/(x-1) * *; * 2 *; * * 2", status=1)
    assert "assumes x - 1 != 0" in done.words and "need x = 1, and then the denominator x - 1 is 0" in done.words
    assert "assumes x != 0" in cli("check", "x/x 1; 1 1").words
    assert "allows x = 2 or -2" in cli("solve", "x * *; * 2 *; * * x", "--product").words
    done = cli("solve", "x * *; * y *; x * *", "--product")
    assert "no cell is 0" in done.words and "takes x and y to be positive" in done.words
    with pytest.raises(InputError, match="divides by zero"):
        solve("x * *; * 2 *; * * 3", ask="(x^2-1)/(x-1)")


@pytest.mark.parametrize(
    "text, words",
    [
        ("pos(1) + step(1) = pos(3)", "pos(1) + step(1) is cell (4,1)"),
        ("2pos(2) - pos(1) = pos(4)", "2pos(2) - pos(1) is cell (2,4)"),
        ("pos(2) - pos(1) = (1,1)", "pos(2) - pos(1) is the move (-2,-2) and (1, 1) is the move (1,1)"),
        ("pos(1) + (1,0) = pos(2)", "is cell (2,3)"),
        ("pos(1) + pos(2) = (0,0)", "is (0,4) mod 5"),
    ],
)
def test_cells_and_moves_are_told_apart(text, words):
    verdict = claim(text, 5)
    assert (verdict.counterexample.recipe.start, verdict.counterexample.recipe.moves.step[0]) == ((0, 2), (-2, -2))
    assert words in verdict.reason


@pytest.mark.parametrize(
    "grid, has_one", [("1 2 4; 8 16 32; 64 128 256", False), ("1 1; 2 2", True), ("1 2; 2 4", False)]
)
def test_check_names_a_commonest_sum_only_if_there_is_one(cli, grid, has_one):
    assert ("commonest" in cli("check", grid, status=1).out) == has_one


@pytest.mark.parametrize("read", [lambda text: check([[text]]), lambda text: claim(f"{text} > 0")])
def test_digits_are_counted_rightly(read):
    for text in ("10^3400", "2*10^3999", "10^3000/10^2999", "9" * 4000, "2^13000"):
        read(text)
    for text, digits in (("10^4000", "4,001"), ("3^9000", "4,295"), ("10^3000*10^2000", "5,001")):
        with pytest.raises(LimitError, match=f"{digits} is past"):
            read(text)
