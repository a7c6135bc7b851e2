"""The checker for every order says of each order what plain evaluation says, and rejects false weights."""

from contextlib import suppress
from itertools import islice, product
from random import Random

import pytest
from open_formulas import SQUARE_KINDS, Texts, open_claim

from magic_algebra import CheckError, InputError
from magic_algebra.checker.polynomials import Polynomial, letter
from magic_algebra.checker.symbolic.comparisons import has_sign
from magic_algebra.checker.symbolic.forms import CONSTANT, Unknown, coordinates, inside
from magic_algebra.checker.symbolic.goals import goals_of, situation_of
from magic_algebra.checker.symbolic.groups import Groups, groups_of
from magic_algebra.checker.symbolic.guards import ONE, N, at_least, between, multiple_of
from magic_algebra.checker.symbolic.meaning import doubtful_orders
from magic_algebra.checker.symbolic.piecewise import Piecewise, value_at
from magic_algebra.checker.symbolic.summation import summed, support
from magic_algebra.checker.symbolic.weights import Weighting, Weights, gaps
from magic_algebra.core.kinds import KINDS, Rule, families
from magic_algebra.core.orders import OpenRange, Orders, Run
from magic_algebra.core.shapes import Shape
from magic_algebra.language.domain import Domain
from magic_algebra.language.evaluation import Subject, evaluate, sign
from magic_algebra.language.lowering import InexpressibleError
from magic_algebra.language.reading import read_statement

SEEDS = [range(12), pytest.param(range(12, 120), marks=pytest.mark.slow)]
ROWS, COLUMNS = Groups(Rule.AXES, 2, (0, 1)), Groups(Rule.AXES, 2, (1, 0))
ROW = letter("@1")


def random_function(random):
    def linear():
        return Polynomial([*(((name,), random.randint(-2, 2)) for name in "ijn"), ((), random.randint(-6, 6))])

    def condition():
        return at_least(linear()) if random.random() < 0.7 else multiple_of(linear(), random.randint(2, 3))

    return Piecewise(([condition(), condition()], linear() * random.choice([ONE, linear()])) for _ in range(2))


@pytest.mark.parametrize("seeds", [range(4), pytest.param(range(4, 30), marks=pytest.mark.slow)])
def test_sums_and_supports_are_those_of_plain_loops(seeds):
    for seed in seeds:
        function = random_function(Random(seed))
        total = summed(function * Piecewise.where(*inside("ij")), "ij")
        orders = support(function, (*inside("ij"), at_least(N, ONE)))
        for n in range(1, 13):
            values = [function.at({"n": n, "i": i, "j": j}) for i, j in product(range(1, n + 1), repeat=2)]
            assert total.at({"n": n}) == sum(values), seed
            assert n in orders or not any(values), seed


def test_a_function_that_is_zero_by_parity_or_by_equal_indices_has_no_support():
    i, j = letter("i"), letter("j")
    halves = Piecewise.where(at_least(N, i.times(2))) + Piecewise.where(at_least(i - ONE, N.times(1) - i + ONE))
    assert not support(halves.denied(), (*inside("i"), multiple_of(N, 2)))
    assert list(islice(support(halves.denied(), inside("i")), 3)) == [1, 3, 5]
    assert not support(Piecewise.where(*between(j, i, j)).times(i * i - j * j), inside("ij"))


def test_the_sign_of_a_polynomial_in_n():
    random = Random(0)
    for _ in range(40):
        polynomial = Polynomial.number(random.choice([1, -2]))
        for _ in range(random.randint(2, 4)):
            polynomial *= N.times(random.randint(1, 2)) - Polynomial.number(random.randint(-3, 30))
        signs = frozenset(random.sample([-1, 0, 1], random.randint(1, 2)))
        condition = has_sign(Piecewise.of(polynomial), signs)
        assert all(condition.at({"n": n}) == (sign(value_at(polynomial, {"n": n})) in signs) for n in range(1, 40))


def test_sets_of_orders():
    random = Random(0)
    for _ in range(200):
        runs = [Run(random.randint(1, 20), random.choice([None, 35, 60]), random.randint(1, 6)) for _ in range(2)]
        both = Orders.of(runs[:1]) & Orders.of(runs[1:])
        assert [n for n in range(120) if n in both] == [n for n in range(120) if all(n in run for run in runs)]


@pytest.mark.parametrize(
    "kind, shape",
    [
        *((kind, Shape(n)) for kind in SQUARE_KINDS[2:4] for n in (3, 4)),
        ("most-perfect", Shape(8)),
        ("nasik", Shape(3, 3)),
    ],
)
def test_the_groups_are_those_of_the_kinds(kind, shape):
    names, n = coordinates(shape.dim), shape.order
    for groups, family in zip(groups_of(KINDS[kind], shape.dim), families(shape, KINDS[kind]), strict=True):
        weight = Piecewise.of(Polynomial(((name,) * k, 10**k) for k, name in enumerate(groups.free, 1)) + ONE)
        counts, total = dict.fromkeys(shape.cells(), 0), 0
        for start in product(*family.starts) if family.direction else shape.cells():
            times = weight.at({name: x + 1 for name, x in zip(names, start, strict=True)})
            total += times
            for cell in family.cells(start):
                counts[cell] += times
        spread = groups.spread(weight)
        assert {x: spread.at({"n": n} | {k: y + 1 for k, y in zip(names, x, strict=True)}) for x in counts} == counts
        assert (groups.total(weight).at({"n": n}), value_at(groups.size, {"n": n})) == (total, len(family.stencil))


def value_on(form, subject):
    point, names = {"n": subject.shape.order}, coordinates(subject.shape.dim)
    counts = form.part(Unknown("a"))
    cells = sum(
        counts.at(point | {name: x + 1 for name, x in zip(names, cell, strict=True)}) * subject.at(cell)
        for cell in subject.shape.cells()
    )
    mean = form.part(Unknown("a", is_mean=True)).at(point) * subject.line_sum
    return cells * point["n"] + mean + form.part(CONSTANT).at(point) * point["n"], value_at(form.bottom * N, point)


@pytest.mark.parametrize("seeds", SEEDS)
def test_a_form_has_the_value_of_its_term(seeds):
    expressed = 0
    for seed in seeds:
        texts, dim = Texts(seed), 2 + (seed % 4 == 3)
        claim = open_claim(text := f"{texts.number(dim)} = 0", dim=dim)
        with suppress(InexpressibleError):
            form = situation_of(claim).setting.number(claim.formula.args[0])
            expressed += 1
            for n in (3, 4, 5, 6, 9)[: 9 - 2 * dim]:
                domain = Domain(Shape(n, dim))
                subject = Subject(domain, [texts.random.randrange(10**6) for _ in range(n**dim)])
                top, bottom = value_on(form, subject)
                assert top == bottom * evaluate(read_statement(text, domain).formula.args[0], subject), (text, n)
    assert expressed > 0.8 * len(seeds)


@pytest.mark.parametrize(
    "term",
    [
        "sum(k*k for k in 2..n^2 - 1)",
        "sum(k mod n for k in n + 2..n^2 - n - 1 if odd(k))",
        "count(n divides k for k in 2n..n^2)",
        "(n^3/2 + n/2 + 2) mod n",
        "(ones*transpose(a)*(identity + ones))[2,n]",
        "trace(a*ones) + sum(ones*a*identity)",
    ],
)
def test_long_ranges_remainders_and_products_have_their_values(term):
    claim = open_claim(f"{term} = 0")
    form = situation_of(claim).setting.number(claim.formula.args[0])
    for n in range(3, 8):
        subject = Subject(Domain(Shape(n)), Random(n).sample(range(10**6), n * n))
        top, bottom = value_on(form, subject)
        assert top == bottom * evaluate(read_statement(f"{term} = 0", subject.domain).formula.args[0], subject), n


@pytest.mark.parametrize(
    "term",
    ["x mod 1", "(x*n^2) mod n", "gcd(x, 1)", "sum(k for k in 1..n^2 + 1)", "sum(k for k in 0..n^2)", "(a*a)[1,1]"],
)
def test_what_a_form_cannot_say_is_refused(term):
    claim = open_claim(f"{term} = 0")
    with pytest.raises(InexpressibleError):
        situation_of(claim).setting.number(claim.formula.args[0])


@pytest.mark.parametrize("span, is_doubted", [("1..n^2 - 1", False), ("1..n^2", True)])
def test_a_carry_leaves_a_number_in_the_body_unless_it_is_the_last(span, is_doubted):
    claim = open_claim(f"all(pos(k + 1) = pos(k) for k in {span})", normal=True)
    assert bool(doubtful_orders(claim)) == is_doubted


@pytest.mark.parametrize("seeds", SEEDS)
def test_a_claim_has_a_meaning_at_all_but_the_doubtful_orders(seeds):
    doubted = cleared = 0
    for seed in seeds:
        doubts = doubtful_orders(open_claim(text := f"{Texts(seed).number(safe=False)} = 0"))
        for n in range(3, 12):
            try:
                read_statement(text, Domain(Shape(n)))
                cleared += n not in doubts
            except InputError:
                doubted += 1
                assert n in doubts, (text, n)
    assert doubted and cleared


def rows_and_columns(rows=1, columns=0):
    weights = [x if isinstance(x, Piecewise) else Piecewise.of(x) for x in (rows, columns)]
    return Weights((Weighting("a", ROWS, weights[0]), Weighting("a", COLUMNS, weights[1])))


@pytest.mark.parametrize(
    "text, weights, first_gaps",
    [
        ("sum(a) = n*S", rows_and_columns(), []),
        ("sum(a) = n*S", rows_and_columns(3, -2), []),
        ("sum(a) = n*S", rows_and_columns(1, 1), [3, 4]),
        ("sum(a) = n*S", Weights(), [3, 4]),
        ("sum(a) = 3S", rows_and_columns(), [4, 5]),
        ("sum(a) = n*S + 1", rows_and_columns(), [3, 4]),
        ("sum(a) + a[n,n] = n*S", rows_and_columns(), [3, 4]),
        ("sum(a[i,j] for i, j if i + j < 2000) = n*S", rows_and_columns(), [1000, 1001]),
        ("sum(a[i,j] for i, j if i != 17 or j != n - 3) = n*S", rows_and_columns(), [17, 18]),
        ("sum(a[i,j] for i, j if 2i != n + 1) = n*S", rows_and_columns(), [3, 5]),
        ("sum(i*a[i,j] for i, j) = S*n*(n + 1)/2", rows_and_columns(ROW), []),
        ("sum(j*a[i,j] for i, j) = S*n*(n + 1)/2", rows_and_columns(ROW), [3, 4]),
        ("sum(a) < n*S + 20 - n", rows_and_columns(), [20, 21]),
        ("sum(a) >= n*S", rows_and_columns(), []),
        ("not sum(a) >= n*S", rows_and_columns(), [3, 4]),
        ("(sum(a) - n*S + 1)/(9 - 2n) > 0", rows_and_columns(N.times(-2) + Polynomial.number(9)), [5, 6]),
        ("sum(a) = n*S + b11", rows_and_columns(), [3, 4]),
        ("x*sum(a) = n*S", rows_and_columns(), [3, 4]),
        ("S = 2 implies sum(a) = 2n", Weights(rows_and_columns().weightings, (N,)), []),
        ("S = 2 implies sum(a) = 3n", Weights(rows_and_columns().weightings, (N,)), [3, 4]),
    ],
)
def test_false_weights_leave_gaps(text, weights, first_gaps):
    (goal,) = goals_of(open_claim(text))
    assert list(islice(gaps(goal, weights), 2)) == first_gaps


@pytest.mark.parametrize(
    "text, weights",
    [
        ("trace(a) = S", Weights((Weighting("a", Groups(Rule.DIAGONALS, 2, (1, 1)), Piecewise.of(1)),))),
        (
            "magic(b) implies trace(a) = S",
            Weights((Weighting("a", Groups(Rule.DIAGONALS, 2, (1, 1)), Piecewise.of(1)),)),
        ),
        (
            "not magic implies trace(a) = S",
            Weights((Weighting("a", Groups(Rule.DIAGONALS, 2, (1, 1)), Piecewise.of(1)),)),
        ),
        ("trace(a) = S", Weights((Weighting("a", Groups(Rule.AXES, 2, (1, 1)), Piecewise.of(1)),))),
        ("a11 = S", rows_and_columns(Piecewise.where(at_least(ONE, letter("@2"))))),
        ("S = 0", Weights((), (ONE,))),
        ("S != 0 implies S = 0", Weights((), (ONE,))),
        ("S = 0 implies a11 = 0", Weights((), (ROW,))),
    ],
)
def test_weights_that_break_the_rules_are_refused(text, weights):
    goal = goals_of(open_claim(text, "semimagic"))[-1]
    with pytest.raises(CheckError):
        gaps(goal, weights)


@pytest.mark.parametrize(
    "text, options, first_gaps",
    [
        ("n < 1000", {}, [1000, 1001]),
        ("n^2 != 49 and n != 12", {}, [7, 12]),
        ("odd(n)", {"orders": OpenRange(3, 2)}, []),
        ("odd(n)", {}, [4, 6]),
        ("n > 6", {"orders": OpenRange(5)}, [5, 6]),
        ("all(i < 9 for i)", {}, [9, 10]),
        ("any(i = 9 for i)", {}, [3, 4]),
        ("any(a[i,1] = a[i,1] for i in 9..n)", {}, [3, 4]),
        ("all(a[i,1] = 0 for i in 9..n)", {}, [9, 10]),
        ("most-perfect(ones)", {}, [3, 5]),
        ("most-perfect implies 4 divides n", {}, []),
        ("magic(identity)", {}, [3, 4]),
        ("a != a + ones", {}, [3, 4]),
        ("S = n*(n^2 + 1)/2", {}, [3, 4]),
        ("S = n*(n^2 + 1)/2", {"normal": True}, []),
        ("normal(b) implies S = n*(n^2 + 1)/2", {}, [3, 4]),
        ("prime(n) implies odd(n)", {}, []),
        ("prime(n - 2) implies odd(n)", {}, [4]),
    ],
)
def test_the_goals_of_a_claim_leave_out_no_order(text, options, first_gaps):
    missed = Orders.union(gaps(goal, Weights()) for goal in goals_of(open_claim(text, **options)))
    assert list(islice(missed, 2)) == first_gaps
