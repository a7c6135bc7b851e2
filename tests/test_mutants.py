"""Break the checker and the jump criterion on purpose, and see that the tests notice.

Here conditions are weakened. ``checker/test_refusals.py`` leaves out each refusal of the checker altogether.
"""

import shutil
import subprocess
import sys

import pytest
from oracles import ROOT

CERTIFICATES = "checker/certificates.py", "tests/linear/test_linear.py"
RULES = "checker/checking.py", "tests/checker/test_checking.py"
KNOWLEDGE = "checker/knowledge.py", "tests/checker/test_checking.py"
MORE_RULES = "checker/checking.py", "tests/checker/test_lemmas.py"
WHOLENESS = "checker/knowledge.py", "tests/checker/test_lemmas.py"
LEMMAS = "checker/lemmas.py", "tests/checker/test_lemmas.py"
NAMES = "checker/names.py", "tests/checker/test_lemmas.py"
POLYNOMIALS = "checker/polynomials.py", "tests/checker/test_lemmas.py"
CERTIFICATES_MOD = "checker/certificates.py", "tests/checker/test_certificates_mod.py"
GUARDS, SUMMATION, WEIGHTS, GROUPS, GOALS = (
    (f"checker/symbolic/{name}.py", "tests/checker/test_symbolic.py")
    for name in ("guards", "summation", "weights", "groups", "goals")
)
ORDERS = "jumps/orders.py", "tests/jumps/test_any_order.py"
CRITERION = "jumps/criterion.py", "tests/jumps/test_jumps.py"
MUTANTS = [
    (RULES, "_require(has_truth,", "_require(True,"),
    (RULES, "0 <= quantity.part <", "quantity.part <"),
    (RULES, "for equation in self.domain.equations", "for equation in Domain.normal(self.domain.shape).equations"),
    (RULES, "known.signs_of(source) <= ZERO", "0 in ZERO"),
    (RULES, "addend.polynomial == zero", "zero"),
    (RULES, "{bound.sign} if bound.strict else {bound.sign, 0}", "{bound.sign, 0}"),
    (RULES, "bound.polynomial == actual", "actual"),
    (RULES, "_require(is_both,", "_require(1,"),
    (RULES, "known.knows(rule.on)", "rule.on"),
    (RULES, "== known.cases(rule.on)", "is not None"),
    (RULES, "_require(0 not in known.signs_of(rule.quantity)", "_require(rule.quantity"),
    (RULES, "self.are_equal(total, known.numerator(rule.quantity))", "total is not None"),
    (RULES, "product.weight > 0", "product.weight"),
    (RULES, "self.are_equal(Polynomial.total(addends), total)", "addends"),
    (RULES, "(rule.total == 0 and is_strict)", "rule.total == 0"),
    (RULES, "self.are_equal(self.added_up(solved.addends, known), gap)", "gap"),
    (RULES, "proof.evidence in ON_TRUST", "proof.evidence"),
    (RULES, "statement.is_about(subject)", "subject"),
    (RULES, "statement.truth_for(subject) is False", "not statement.truth_for(subject)"),
    (RULES, "premises_of(statement, uses_hypothesis)", "failure_of(statement)"),
    (RULES, "premises_of(statement, uses_hypothesis)", "premises_of(statement, True)"),
    (RULES, 'weakest(["certificate", *labels])', '"certificate"'),
    (MORE_RULES, "known.is_whole(actual) and not bound.strict", "not bound.strict"),
    (MORE_RULES, "known.is_whole(actual) and not bound.strict", "known.is_whole(actual)"),
    (MORE_RULES, "strict=0 not in known.signs_of(bound.quantity)", "strict=True"),
    (MORE_RULES, "not rule.products and bool(self.reduced(total))", "bool(self.reduced(total))"),
    (MORE_RULES, "not rule.products and bool(self.reduced(total))", "not rule.products"),
    (MORE_RULES, "bool(divisions) and 0 not in known.signs_of(rule.quantity)", "bool(divisions)"),
    (MORE_RULES, "known.is_whole(rule.factor)", "rule.factor"),
    (MORE_RULES, "== gap.top", "is not None"),
    (MORE_RULES, "known.is_whole(total - Polynomial.number(total.constant))", "total"),
    (MORE_RULES, "total.constant.denominator != 1", "total.constant"),
    (MORE_RULES, " or not known.knows(rule.literal)", " or not rule.literal"),
    (MORE_RULES, "len({places[-1] for places in used if places})", "len([places for places in used if places])"),
    (MORE_RULES, "if self.reduced(Polynomial.number(x))]", "if x]"),
    (MORE_RULES, "< needed.least", "<= needed.least"),
    (MORE_RULES, "self.are_equal(self.added_up(addends, known), entry)", "entry is not None"),
    (MORE_RULES, "_require(has_value,", "_require(2,"),
    (MORE_RULES, " and known.knows(Holds(rule.bound, True))", " and rule.bound"),
    (MORE_RULES, "is_cell_bound(rule.bound) and ", "rule.places and "),
    (MORE_RULES, "known.knows(Holds(DISTINCT(body), True))", "body"),
    (MORE_RULES, "_require(are_apart,", "_require(3,"),
    (MORE_RULES, "0 < len(places) == len(rule.places)", "places"),
    (MORE_RULES, "_IN_ANY_FIELD if self.domain.modulus is not None else ", "{} | "),
    (WHOLENESS, "polynomial.denominator == 1 and all(", "all("),
    (WHOLENESS, "WHOLE_CELLS(BODIES[body]())", "WHOLE_CELLS(BODIES['a']())"),
    (WHOLENESS, "not dividend.bottom and self.is_whole(dividend.top)", "not dividend.bottom"),
    (WHOLENESS, "domain.modulus is not None and not is_residue(atom))", "False)"),
    (WHOLENESS, "bool(evaluate(atom, any_body))", "not literal.truth"),
    (LEMMAS, '">=" if applies(term, "min") else "<="', '"<=" if applies(term, "min") else ">="'),
    (LEMMAS, "for rest in range(modulus)", "for rest in range(2)"),
    (LEMMAS, "for x in (1, 0)", "for x in (0, 1)"),
    (LEMMAS, "steps = sum(range(count)) if", "steps = count if"),
    (LEMMAS, "domain.numbers[::-1]", "domain.numbers"),
    (LEMMAS, "None if literal.truth else RankNeeded", "RankNeeded"),
    (LEMMAS, "None if fits[0] else RankNeeded", "None if False else RankNeeded"),
    (LEMMAS, "and value == 0", "and value is not None"),
    (NAMES, "0 <= wanted < (constant(divisor, domain) or 0)", "0 <= wanted"),
    (NAMES, "within(_written_out(term), level)", "within(term, level)"),
    (POLYNOMIALS, "(times - 1) % (prime - 1) + 1", "times % prime"),
    (KNOWLEDGE, "return truth == atom.function.some and len(self.parts(atom)) != 1", "return False"),
    (CERTIFICATES, "if term.equation.form not in allowed:", "if False:"),
    (CERTIFICATES, "if total != certificate.identity:", "if total.keys() != certificate.identity.keys():"),
    (CERTIFICATES, "if total != certificate.identity:", "if not (total - certificate.identity).is_constant:"),
    (CERTIFICATES, "equations(certificate.shape, certificate.kinds)", "equations(certificate.shape, ('magic',))"),
    (CERTIFICATES, "allowed.update(certificate.hypotheses)", "allowed.add(certificate.identity)"),
    (CERTIFICATES_MOD, "x.denominator % prime == 0 for", "x.denominator == 0 for"),
    (CERTIFICATES_MOD, "x.numerator % prime for", "x.numerator % 1 for"),
    (GUARDS, "-self.constant - 1)]", "-self.constant - 2)]"),
    (GUARDS, "return min(first, second)", "return max(first, second)"),
    (SUMMATION, "first.value - ONE", "first.value"),
    (SUMMATION, "value * value", "value"),
    (SUMMATION, "orders.starting_at(first)", "orders.starting_at(first + 1)"),
    (WEIGHTS, "if groups not in groups_of(goal.rules.get(body, frozenset()), dim):", "if not groups:"),
    (WEIGHTS, "if not weight.variables <= known.union(groups.free):", "if weight is None:"),
    (WEIGHTS, "multiplier.variables <= known for", "multiplier for"),
    (WEIGHTS, "for unknown, x in faults.items())", "for unknown, x in faults.items() if not unknown.is_mean)"),
    (GROUPS, "else (-1, 0, 1)", "else (0, 1)"),
    (GOALS, "if literal.truth and isinstance(first, Apply)", "if isinstance(first, Apply)"),
    (GOALS, "if _signs_for(literal) == ZERO and", "if _signs_for(literal) and"),
    (GOALS, "else form.top.times(form.bottom)", "else form.top.times(1)"),
    (GOALS, " + has_sign(x - Piecewise.of(2), ZERO)", " + Piecewise()"),
    (GOALS, "yield from self.where(_is_defined(kind, dim).denied())._impossible()", "yield from ()"),
    (CRITERION, "any(gcd(x, n) != 1 for x in row)", "any(x % n == 0 for x in row) and n > 1"),
    (CRITERION, "while q < p**k and", "while q < p and"),
    (CRITERION, "twice >> x % q | twice >> -x % q", "twice >> x % q"),
    (CRITERION, "2 ** len(row) > p + 1", "2 ** len(row) > p"),
    (CRITERION, "(larger, everything ^ larger)", "(larger,)"),
    (CRITERION, "    if Rule.MIRROR in rules:\n        return n\n", ""),
    (CRITERION, "(digit - n // 2) % n", "digit"),
    (ORDERS, "{abs(determinant)}", "{1}"),
    (ORDERS, " | {abs(size - entry) for size in sizes}", ""),
    (ORDERS, "without_it = whole | partial", "without_it = partial"),
    (ORDERS, " | _further(partial, entry)", ""),
]


@pytest.mark.slow
@pytest.mark.parametrize("place, old, new", MUTANTS, ids=[new or "no mirror" for _, _, new in MUTANTS])
def test_a_mutant_is_noticed(tmp_path, place, old, new):
    for folder in ("magic_algebra", "tests"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    path = tmp_path / "magic_algebra" / place[0]
    assert path.read_text().count(old) == 1
    path.write_text(path.read_text().replace(old, new))
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-xq", place[1]], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.returncode == 1 and "1 failed" in done.stdout, done.stdout[-500:]
