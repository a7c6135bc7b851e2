"""Claims about infinitely many orders: proofs by weights and by theorems, least counterexamples, and refusals."""

import shlex
from itertools import islice

import pytest
from open_formulas import SQUARE_KINDS, Texts, open_claim
from oracles import flat, is_of_kind, shell

from magic_algebra import InputError, build, claim
from magic_algebra.claims.every_order.citing import by_theorems
from magic_algebra.claims.every_order.knowledge import Knowledge
from magic_algebra.claims.jump_bodies import sampled_jump_bodies
from magic_algebra.core.clock import Deadline
from magic_algebra.core.orders import OpenRange
from magic_algebra.core.shapes import Shape
from magic_algebra.language.domain import Domain
from magic_algebra.language.evaluation import truth_of
from magic_algebra.language.open_claims import OpenClaim
from magic_algebra.language.reading import read_statement
from magic_algebra.language.statements import Statement

slow = pytest.mark.slow
BORDER = "sum(a[i,j] for i, j if i = 1 or i = n or j = 1 or j = n) = 4S - corners"
INERTIA = "sum(((i - (n + 1)/2)^2 + (j - (n + 1)/2)^2)*a[i,j] for i, j) = S*n*(n^2 - 1)/6"
JUMPS = {"order": None, "over": "jumps"}


def decided(text, options):
    return claim(text, **{"order": "all"} | options)


def case(*values):
    return pytest.param(*values, marks=slow)


@pytest.mark.parametrize(
    "text, options",
    [
        (BORDER, {}),
        ("sum(a[i,j] for i, j in 1..n/2) = sum(a[i,j] for i, j in n/2+1..n)", {"order": "even", "kind": "semimagic"}),
        ("centre = (n^3 + 1)/2", {"order": "odd", "kind": "associative", "dim": 3, "normal": True}),
        ("sum(a[2i,2j-1] for i, j in 1..n/2) = n*S/4", {"order": "even", "kind": "pandiagonal"}),
        ("corners = 4S/n", {"kind": "most-perfect"}),
        ("all(row(i) = column(j) for i, j)", {"order": "1.."}),
        ("a11 = 0 implies a[n,n] = 30/n", {"kind": "associative", "line_sum": 15}),
        ("magic(x*a + transpose(b))", {}),
        ("corners = 4S/n", {"where": "n <= 4"}),
        ("centre = S/n", {"kind": "associative", "where": "prime(n)"}),
        ("a*ones = S*ones", {}),
        ("S mod n = n/2", {"order": "even", "normal": True}),
        case("a*ones = ones*a", {"kind": "semimagic"}),
        case("sum(k for k in 2..n^2 - 1) = sum(a) - 1 - n^2", {"normal": True}),
        case("a11 + a14 + a41 + a44 = 4S/n", {"kind": "most-perfect"}),
        case("most-perfect implies pandiagonal", {}),
        case(
            "sum(a[i,j,k] for i, j, k if even(i) and even(j) and even(k)) = n^2*S/8",
            {"order": "even", "kind": "nasik", "dim": 3},
        ),
        case("sum(a[i,i,k] for i, k) = n*S", {"kind": "perfect", "dim": 3}),
        case(
            "3 divides n implies sum(a[i,j] for i, j if 3 divides i and 3 divides j) = n*S/9", {"kind": "pandiagonal"}
        ),
        case("sum(a[i,j] for i, j if i < 1000) = min(n, 999)*S", {}),
        case("sum(a) = n^(d - 1)*S", {"dim": range(2, 6)}),
    ],
)
def test_a_linear_claim_is_proved_by_weights(text, options):
    verdict = decided(text, options)
    assert (verdict.verdict, verdict.evidence) == ("proved", "symbolic")


def test_the_proof_reads_as_in_a_textbook(cli):
    done = cli("claim", INERTIA, "--order", "all")
    assert "Proved at every order from 3." in done.out.splitlines()
    assert "Take each row i with weight (2i - n - 1)^2/4; and each column j with weight (2j - n - 1)^2/4." in done.words
    assert "│ 8 │ 5 │ 4 │ 5 │ 8 │" in done.out and max(map(len, done.out.splitlines())) <= 80
    assert (
        "Take row 1, row n, column 1 and column n, all with weight 1." in cli("claim", BORDER, "--order", "3..").words
    )


@pytest.mark.parametrize(
    "text, options, theorem",
    [
        ("rank(a) < n", {"order": "even", "kind": "associative"}, "associative-singular"),
        ("pandiagonal implies n mod 4 != 2", {"normal": True}, "singly-even"),
        case("semimagic(a^-2*b)", {}, "semimagic-inverse"),
        ("pos(n+1) - pos(1) = block(2)", JUMPS, "jump-position"),
        ("gcd(n, 6) = 1", JUMPS | {"kind": "pandiagonal"}, "jump-existence"),
        ("associative implies all(pos(k) = opposite(pos(max + 1 - k)) for k in 1..max)", JUMPS, "jump-position"),
        ("jump-back", JUMPS | {"dim": 40}, "jump-position"),
        ("all(pos(k + 1) - pos(k) = step(2) for k in 1..n^2 - 1 if n divides k)", {"order": "odd"}, "jump-position"),
        case("all(pos(k + n) - pos(k) = block(2) for k in 1..n^2 - n)", JUMPS, "jump-position"),
        case("all(sum((a^2)[j,i] for j) = S^2 for i)", {}, "semimagic-products"),
        case("all(sum(inverse(a)[i,j] for j) = 1/S for i)", {}, "semimagic-inverse"),
        case("associative and det(a*b)^2 > 0 implies odd(n)", {}, "associative-singular"),
        case("det(S*identity - a) = 0", {}, "line-sum-eigenvalue"),
        case("sum(a*a) = n*S^2", {}, "semimagic-products"),
        case("det(a) = 0", {"kind": "most-perfect"}, "most-perfect-rank"),
        case("odd(n) or 4 divides n", {"normal": True, "kind": "associative"}, "singly-even"),
        case("nasik implies n >= 11", JUMPS | {"dim": 3}, "jump-existence"),
        case("centre = (n^2 + 1)/2 iff pos(1) = opposite(pos(max))", JUMPS, "jump-point-symmetry"),
        case("singly-even", {"order": None}, "singly-even"),
        case("semimagic(inverse(a))", {"order": 12}, "semimagic-inverse"),
    ],
)
def test_a_theorem_is_cited_in_whatever_words(text, options, theorem):
    verdict = decided(text, options)
    assert verdict.verdict == "proved" and verdict.evidence in ("argument", "solver")
    assert any(f"(prove {theorem})" in step.text for step in verdict.steps)


def test_the_word_of_z3_is_labelled():
    assert claim("det(a) = 0", "even", kind="associative").evidence == "argument"
    verdict = claim("sum(a)^2 = n^2*S^2", "all")
    assert verdict.evidence == "solver" and "z3" in verdict.steps[-1].text


@pytest.mark.slow
@pytest.mark.parametrize(
    "text, options, order",
    [
        ("corners = 4S/n", {}, 5),
        ("det(a) = 0", {"order": "4..", "kind": "associative"}, 5),
        ("sum(a[i,j] for i, j if i <= 17) = n*S", {}, 18),
        ("row(1) + sum(a[i,j] for i, j if i = 40 and j = 3) = S", {}, 40),
        ("pos(4) - pos(1) = block(2)", JUMPS, 5),
        case("n > 5 implies all(pos(k + 1) - pos(k) = step(1) for k in 1..n^2 - 1)", JUMPS, 7),
        case("n > 3 implies sum((a^2)[j,j] for j) = S^2", {}, 4),
        case("n > 3 implies sum((a^2)[1,j] for j in 2..n) = S^2", {}, 4),
        case("n > 3 implies sum((a.^2)[1,j] for j) = sum(a.^2)/n", {}, 4),
        case("n > 3 and all(1/a11 = i for i in 9..n) implies a11 != 0", {}, 4),
        case("n != 2", {"order": "1.."}, 2),
        case("prime(n^2 - n + 41)", {}, 41),
        case("a11*sum(a[i,j] for i, j if i = 18 and j = 1) = 0", {}, 18),
        case("row(1) + sum(a[i,j] for i, j if i = 18 and j = 3) = S", {"kind": "pandiagonal"}, 18),
        case("sum(a[i,j,k] for i, j, k if i < 18) = n^2*S", {"dim": 3}, 18),
        case("pandiagonal implies not 49 divides n", JUMPS, 49),
        case("pos(max) = opposite(pos(1))", JUMPS | {"dim": 12}, 17),
        case("row(1) + sum(a[i,j] for i, j if i = 1000 and j = 3) = S", {"timeout": 300}, 1000),
    ],
)
def test_the_counterexample_is_of_the_least_order(text, options, order):
    verdict = decided(text, options)
    assert (verdict.verdict, verdict.counterexample.shape.order) == ("refuted", order)
    if 2 < order < 50 and verdict.counterexample.shape.dim == 2:
        cells = verdict.counterexample.body.shape.nest(verdict.counterexample.body.values())
        statement = read_statement(text, Domain(Shape(order))) if "pos" not in text else None
        assert is_of_kind(cells) and (not statement or statement.truth_for(statement.subject_at(flat(cells))) is False)


def test_a_parameter_need_not_be_whole():
    verdict = claim("n > 3 implies x mod 1 = 0", "all")
    assert (verdict.verdict, verdict.counterexample.shape.order) == ("refuted", 4)


@pytest.mark.parametrize(
    "text, words",
    [
        ("n < 10^6", "holds at each of its orders below 1,000,000"),
        case("sum(a[i,j] for i, j if i < 1000) = n*S", "may fail at order 1,000"),
        case("prime(n^2 - 79n + 1601)", "no argument here covers every order"),  # it first fails at 80
        case("max(a) >= S/n", "It holds at orders 3"),
    ],
)
def test_no_number_of_orders_is_a_proof(text, words):
    verdict = claim(text, "all", timeout=8)
    assert (verdict.verdict, verdict.evidence) == ("undecided", None) and words in verdict.reason


@pytest.mark.parametrize(
    "options",
    [
        {"where": "n = 2"},
        {"order": "even", "over": "jumps"},
        {"order": "odd", "kind": "most-perfect"},
        case({"normal": True, "kind": "pandiagonal", "where": "n mod 4 = 2"}),
    ],
)
def test_no_body_at_any_order(options):
    assert decided("a11 = 0", options).verdict == "vacuous"


@pytest.mark.parametrize(
    "line, order, advice",
    [
        ("'centre = S/n' --order all", 4, "--order odd"),
        ("'centre = S/n' --order even", 4, "--order odd"),
        ("'odd(n) implies centre = S/n' --order all --kind associative", 4, "--order odd"),
        ("'a11 = a11' --order all --where 'centre = 0'", 4, "--order odd"),
        ("'sum(a[i,1] for i in 1..n/2) = 0' --order all", 3, "--order even"),
        ("'sum(a[i,1] for i in 1..n/2) = 0' --order all --over jumps", 3, "odd orders only"),
        ("'a[1,5] = a[1,5]' --order all", 3, "--order 5.."),
        ("'a[1,30-n] = a[1,30-n]' --order 15..", 30, "no cell a[1,0]"),
        ("'sum(a[i,i+1] for i) = 0' --order odd", 3, "no cell a[3,4]"),
        ("'pos(10) = pos(10)' --order odd", 3, '--where "n >= 5"'),
        ("'sum(a[i,1] for i in 1..n/4) = 0' --order all", 3, "Leave such orders out"),
        ("'S/(n - 700) = S/(n - 700)' --order all", 700, "divides by zero"),
    ],
)
def test_an_order_without_a_meaning_is_refused(cli, line, order, advice):
    words = " ".join(cli("claim", *shlex.split(line), status=2).err.split())
    assert f"at order {order} the claim has no meaning" in words and advice in words


@pytest.mark.parametrize(
    "text, options",
    [
        ("row(1) = S", {"dim": 3}),
        ("a11 = a11", {"dim": 3}),
        ("a11/0 = 1", {}),
        ("all(a[i,i+1] = 0 for i)", {}),
        ("step(3) = step(3)", {"order": "odd"}),
    ],
)
def test_no_other_orders_are_advised_where_none_would_do(text, options):
    with pytest.raises(InputError, match="has no meaning") as refusal:
        decided(text, options)
    assert not any(word in str(refusal.value) for word in ("--order", "--where", "Jumps"))


def test_a_verdict_names_the_conditions_on_the_order(cli):
    done = cli("claim", "not pandiagonal", "--order", "all", "--normal", "--where", "n mod 4 = 2 and a11 = 1")
    assert "Proved at every order from 3 for which n mod 4 = 2." in done.out.splitlines()
    steps = claim("n = 3 implies a22 = S/3", "all").steps
    assert any("it holds at every order for which n <= 3." in step.text for step in steps)


@slow
@pytest.mark.parametrize("text, options", [("0 < a12 < S", {"positive": True}), ("a11 <= S", {"nonnegative": True})])
def test_the_signs_of_the_cells_bound_them(text, options):
    assert (decided(text, options).verdict, claim(text, "all").verdict) == ("proved", "refuted")


@pytest.mark.parametrize("order", ["every", "0..", "x..", "..5"])
def test_a_bad_range_is_refused(order):
    with pytest.raises(InputError):
        claim("S = S", order)


@pytest.mark.parametrize(
    "text, options, wider",
    [
        ("sum(a) = n*S", {}, "It holds at every order too: see --order all."),
        ("centre = S/n", {"kind": "associative"}, "It holds at every odd order too: see --order odd."),
        ("eigenvalue(S, a)", {}, "It holds at every order too: see --order all."),
        ("corners = 4S/n", {}, "For every order, give --order all."),
        ("sum(a) = 3S", {}, ""),
        ("2P = W + Y", {}, ""),
        ("sum(a) = n*S", {"order": 3}, ""),
        ("sum(a) = 3S", {"where": "n = 3"}, ""),
    ],
)
def test_what_lies_beyond_order_3_is_said(text, options, wider):
    assert claim(text, **options).wider == wider


def test_in_a_fresh_process():
    assert (
        "Proved at every even order from 4."
        in shell("claim", "det(a) = 0", "--order", "even", "--kind", "associative").stdout
    )


@pytest.mark.parametrize("seeds", [range(2), case(range(2, 30))])
def test_random_sums_of_lines_are_proved_and_spoilt_ones_refuted(seeds):
    proved = 0
    for seed in seeds:
        texts, kind = Texts(seed), SQUARE_KINDS[seed % len(SQUARE_KINDS)]
        (first, first_total), (second, second_total) = texts.lines(kind), texts.lines(kind)
        text = f"{first} - {second} = ({first_total} - {second_total})*S"
        verdict = claim(text, "all", kind=kind, timeout=20)
        assert verdict.verdict in ("proved", "undecided"), (text, kind)
        proved += verdict.verdict == "proved"
        spoilt = claim(f"{text} + sum(a[i,2] for i if i = 8)", "all", kind=kind)
        assert spoilt.counterexample.shape.order == 8, (text, kind)
    assert proved > 0.9 * len(seeds)


@slow
def test_random_claims_agree_with_single_orders():
    for seed in range(40):
        texts, kind = Texts(seed), SQUARE_KINDS[seed % 4]
        text = f"({texts.condition([])}) or {texts.total()} = {texts.pick(['0', 'S', 'n*S', texts.total()])}"
        verdict = claim(text, "all", kind=kind, timeout=10)
        single = {row.shape.order: row.verdict for row in claim(text, range(3, 10), kind=kind).rows}
        failing = min((order for order in single if single[order] == "refuted"), default=None)
        found = verdict.counterexample and verdict.counterexample.shape.order
        assert found == failing or (failing is None and found > 9), (text, kind)


def random_position(texts):
    numbers = [
        "1",
        "2",
        "3",
        "n",
        "n + 1",
        "2n",
        "2n + 1",
        "max",
        "max - 1",
        "max - n",
        "(max + 1)/2",
        "(n + 1)/2",
        "7",
    ]
    others = ["step(1)", "step(2)", "block(2)", "centre", "(0,1)", "(1,1)", "2*block(1)", "(n - 1)/2*step(2)"]
    return texts.pick([f"pos({texts.pick(numbers)})", f"opposite(pos({texts.pick(numbers)}))", texts.pick(others)])


@slow
def test_what_is_proved_of_positions_is_true_of_jump_bodies():
    covered = 0
    for seed in range(60):
        texts = Texts(seed)
        start, relation = texts.pick(["1", "n", "max"]), texts.pick(["=", "!="])
        equation = f"pos({start}) - {random_position(texts)} {relation} {random_position(texts)}"
        text = texts.pick(["{}", "associative implies {}", "{} implies associative", "{} or n = 5"]).format(equation)
        general = OpenClaim(open_claim(text).formula, Domain.normal(Shape(4), jumps=True), OpenRange(3, 2))
        proof = by_theorems(general, Deadline(20))
        for order in (order for order in (3, 5, 7, 9) if order not in proof.exceptions):
            covered += 1
            statement = read_statement(text, Domain.normal(Shape(order), jumps=True))
            assert all(map(statement.truth_for, islice(sampled_jump_bodies(statement.domain), 80))), (text, order)
    assert covered > 20


@pytest.mark.parametrize("kind, order", [("semimagic", 3), ("associative", 4), ("associative", 5), ("most-perfect", 4)])
def test_what_is_taken_as_known_is_true_of_built_squares(kind, order):
    text = "det(a*b) + det(transpose(a)) + det(2identity - a) + det(a + ones) = rank(-a) + a12"
    text += " and eigenvalue(S, a) and normal"
    general, domain = open_claim(text, kind), Domain(Shape(order), (kind,))
    values = [build(order, kind=kind, seed=seed).body.values() for seed in (1, 2)]
    subject = Statement(domain, general.formula).subject_at([*values[0], *values[1]])
    known = Knowledge(general, (general.formula,)).facts()
    assert len(known) > 100 and [str(x.formula) for x in known if not truth_of(x.formula, subject)] == []
