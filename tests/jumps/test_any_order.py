"""Whole-number moves at all orders, against the literal walk."""

from dataclasses import replace
from itertools import product
from random import Random

import pytest
import sympy
from oracles import is_of_kind, shell

from magic_algebra import (
    CheckError,
    InputError,
    LimitError,
    Recipe,
    check_jumps,
    jump_orders,
    list_jumps,
    named_moves,
    read_moves,
)
from magic_algebra.core import limits
from magic_algebra.jumps import formulas
from magic_algebra.jumps.factoring import primes_dividing
from magic_algebra.jumps.modular import adjugate
from magic_algebra.jumps.walking import walk, walked_starts

KINDS = ["semimagic", "magic", "associative", "pandiagonal", "perfect", "nasik"]
HARD = sympy.nextprime(10**27) * sympy.nextprime(3 * 10**29)


def random_moves(random, dim, reach):
    return [[random.randint(-reach, reach) for _ in range(dim)] for _ in range(dim)]


def works(result, order):
    return result.excluded_primes is not None and all(order % p for p in result.excluded_primes)


@pytest.mark.parametrize(
    "dim, orders, tries", [(2, range(2, 16), 12), pytest.param(3, (2, 3, 5, 7, 9, 11), 3, marks=pytest.mark.slow)]
)
@pytest.mark.parametrize("kind", KINDS)
def test_the_orders_are_those_at_which_the_walk_works(kind, dim, orders, tries):
    random = Random(f"{kind}{dim}")
    for _ in range(tries):
        step = random_moves(random, dim, 3)
        result = jump_orders(step, kind)
        for n in orders:
            assert works(result, n) == bool(walked_starts(read_moves(step, n), (kind,))), (step, n)


@pytest.mark.parametrize("kind", KINDS[3:])
@pytest.mark.parametrize("dim", [3, 4, pytest.param(5, marks=pytest.mark.slow)])
def test_the_orders_are_those_of_the_criterion(kind, dim):
    random, verdicts = Random(dim), set()
    for _ in range(5):
        step = random_moves(random, dim, 6)
        result = jump_orders(step, kind)
        for n in [9, 23, 35, *result.first_orders[:1], *(result.excluded_primes or ())[-2:]]:
            verdicts.add(works(result, n))
            assert works(result, n) == check_jumps(read_moves(step, n), kind=kind).valid, (step, n)
    assert verdicts == {True, False}


@pytest.mark.parametrize("dim, reach, tries", [(2, 2, 15), (2, 30, 10), pytest.param(3, 2, 25, marks=pytest.mark.slow)])
def test_the_formula_gives_what_the_walk_writes(dim, reach, tries):
    random = Random(reach)
    results = (jump_orders(random_moves(random, dim, reach)) for _ in range(tries))
    valid = [result for result in results if result.valid]
    assert valid
    for result in valid:
        formula = result.formula
        names = [*map(str, formula.indices), "n", "w"]
        number = sympy.lambdify(sympy.symbols(names), formula.number, "math")
        for n in result.first_orders[:2]:
            start = tuple(int(x.subs("n", n)) - 1 for x in formula.start)
            path = [cell for cell, _ in walk(result.moves.at_order(n), start)]
            w = pow(formula.divisor, -1, n)
            assert [number(*(x + 1 for x in cell), n, w) for cell in path] == list(range(1, n**dim + 1))
            assert is_of_kind(Recipe(result.moves.at_order(n), start).body().tolist(), "associative")


def test_a_wrong_formula_is_caught(monkeypatch):
    right = formulas._digit
    monkeypatch.setattr(formulas, "_digit", lambda *arguments: right(*arguments) + 1)
    with pytest.raises(CheckError):
        jump_orders(recipe="siamese")


def test_the_adjugate_agrees_with_sympy():
    random = Random(0)
    for dim, _ in product(range(1, 6), range(12)):
        rows = random_moves(random, dim, 1)
        matrix, found = sympy.Matrix(rows), adjugate(rows)
        assert (found.determinant if found else 0) == matrix.det()
        assert found is None or sympy.Matrix(found.rows) * matrix == matrix.det() * sympy.eye(dim)


@pytest.mark.parametrize("size, count", [(50, 5), (10**6, 500), (10**12, 40), (10**20, 3)])
def test_the_primes_agree_with_sympy(size, count):
    random = Random(size)
    numbers = {random.randrange(1, size) for _ in range(count)} | {1, 4}
    assert primes_dividing(numbers) == tuple(sorted({p for x in numbers for p in sympy.primefactors(x)}))


@pytest.mark.parametrize("number", [65521**2, 65537**2, 65521 * 65537, 2**64, 3**90 * 65537, 131**2 * 10**9])
def test_the_primes_at_the_edges_of_trial_division(number):
    assert primes_dividing({number}) == tuple(sympy.primefactors(number))


@pytest.mark.parametrize(
    "moves, kind, order, valid, excluded, failing",
    [
        ("-1,1; 1,0", "magic", "odd", True, (2,), None),
        ("-1,1; 1,0", "magic", "any", True, (2,), 4),
        ("-2,1; 1,0", "pandiagonal", "odd", False, (2, 3), 3),
        ("-1,1; 1,4", "magic", "odd", False, (2, 3, 5), 3),
        ("1,2; 5,3", "magic", "odd", False, (2, 7), 7),
        ("-1,1; 1,0", "pandiagonal", "any", False, None, 3),
        ("-1,1; 1,0", "most-perfect", "any", False, None, 3),
        ("1,1; 2,2", "magic", "any", False, None, 3),
    ],
)
def test_the_verdict_and_the_first_failing_order(moves, kind, order, valid, excluded, failing):
    result = jump_orders(moves, kind, order=order)
    assert (result.valid, result.excluded_primes, result.first_failing_order) == (valid, excluded, failing)
    assert result.reason and (failing is None) == (result.failure is None)
    assert failing is None or not result.failure.valid


def test_listed_moves_can_be_checked_again():
    found = next(list_jumps("any", 3, reach=1))
    assert jump_orders(found.moves).excluded_primes == found.excluded_primes
    assert jump_orders(read_moves("-2,1; 1,0", 7)).excluded_primes == (2, 3)
    with pytest.raises(InputError, match="at_order"):
        check_jumps(found.moves)


def test_block_notation_is_read_as_whole_numbers():
    assert jump_orders("-2,1; 3,-1", notation="block").moves == jump_orders(recipe="knight").moves


@pytest.mark.parametrize("dim", [2, 3, 10])
def test_the_universal_recipe_is_doubled(dim):
    result = jump_orders(recipe="universal", dim=dim, order="odd")
    halves, _ = named_moves("universal", 11, dim)
    assert result.valid and "doubled" in result.notes[0]
    assert result.moves.at_order(11) == read_moves([[2 * x for x in move] for move in halves.step], 11)


def test_numbers_too_hard_to_factor_are_refused(monkeypatch):
    monkeypatch.setattr(limits, "FACTORING_SECONDS", replace(limits.FACTORING_SECONDS, most=0.05))
    with pytest.raises(LimitError, match="too hard to factor"):
        jump_orders([[1, HARD], [2, 1]])
    assert jump_orders([[0, HARD], [2, 1]]).excluded_primes is None  # a zero needs no factoring
    with pytest.raises(LimitError, match="product of large primes"):
        primes_dividing({HARD * (2**89 - 1)})
    with pytest.raises(LimitError, match="digits"):
        jump_orders([[1, 10**500], [2, 1]])


def test_the_answer_as_a_user_gets_it():
    text = " ".join(shell("jumps", "check", "--recipe", "knight", "--order", "any").stdout.split())
    assert "every order that is not divisible by 2 or 3" in text
    assert "The first order that fails is 3" in text and "4 + 1 + 7 = 12, not 15" in text
    assert "write 1 in cell (1, (n + 1)/2)" in text and "t2 = (i + 2j - 2) mod n" in text


def test_a_start_beyond_a_small_square_is_taken_round_the_edge(cli):
    assert "(2, 1 + ((n - 41)/2) mod n)" in cli("jumps", "check", "--moves", "1,2; 3,-40", "--order", "any").words


def test_the_answer_for_programs(cli):
    found = cli("jumps", "check", "--moves", "1,2; 3,-1", "--order", "odd", "--json", status=1).json
    assert (found["valid"], found["excluded_primes"], found["first_failing_order"]) == (False, [2, 3, 7], 3)
    assert (found["determinant"], found["divisor"], found["start"]) == ("-7", "7", ["2", "n"])
    assert found["by_kind"]["pandiagonal"] == [2, 3, 5, 7]
    assert (
        "det J = 0" in cli("jumps", "check", "--moves", "1,1; 2,2", "--order", "any", "--json", status=1).json["reason"]
    )


@pytest.mark.parametrize("form", ["text", "markdown", "latex"])
def test_many_primes_and_a_huge_failing_order_are_shown(cli, form):
    moves = "; ".join(",".join(map(str, move)) for move in random_moves(Random(1), 6, 9))
    assert "more primes" in cli("jumps", "check", "--moves", moves, "--order", "any", "--format", form).words
    huge = f"{2**89},1; {2**89 + 1},2"
    assert str(2**89 - 1) in cli("jumps", "check", "--moves", huge, "--order", "any", "--format", form).out


@pytest.mark.parametrize(
    "line, words",
    [
        ("check --order any --start 1,1", "--start needs one order, such as --order 5"),
        ("check --order odd --steps", "--steps needs one order"),
        ("check --order any --plot walk.png", "--plot needs one order"),
        ("locate --order any --value 5", "jumps locate needs one order"),
        ("check --order all", "no jumps work at any even order"),
        ("check --order even", "no jumps work at any even order"),
        ("check --order any --kind squarish", "kind"),
        ("check --order 3..", "odd or any"),
        ("check --order any --dim 3", "dimension 2"),
        ("check --order any --notation steps", "notation"),
    ],
)
def test_what_needs_one_order_says_so(cli, line, words):
    assert words in cli("jumps", *line.split(), "--recipe", "siamese", status=2).words


def test_the_census_and_the_library_refuse_the_wrong_sort_of_order(cli):
    assert "--order 3..15" in cli("jumps", "count", "--order", "odd", status=2).words
    assert "even order" in cli("jumps", "count", "--order", "all", status=2).words
    with pytest.raises(InputError, match="check_jumps"):
        jump_orders("-1,1; 1,0", order=5)
