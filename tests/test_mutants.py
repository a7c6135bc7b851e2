"""Break the checker and the jump criterion on purpose, and see that the tests notice."""

import shutil
import subprocess
import sys

import pytest
from oracles import ROOT

CERTIFICATES = "checker/certificates.py", "tests/linear/test_linear.py"
RULES = "checker/checking.py", "tests/checker/test_checking.py"
KNOWLEDGE = "checker/knowledge.py", "tests/checker/test_checking.py"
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
    (RULES, "0 not in known.signs_of(rule.quantity)", "rule.quantity"),
    (RULES, "total == known.numerator(rule.quantity)", "total is not None"),
    (RULES, "product.weight > 0", "product.weight"),
    (RULES, "== Polynomial.number(rule.total)", "!= ()"),
    (RULES, "(rule.total == 0 and is_strict)", "rule.total == 0"),
    (RULES, "self.added_up(solved.addends, known) == gap", "gap"),
    (RULES, "if evidence in ON_TRUST", "if evidence"),
    (RULES, "and subject.belongs()", "and subject"),
    (RULES, "statement.truth_for(subject) is False", "not statement.truth_for(subject)"),
    (KNOWLEDGE, "return truth == atom.function.some and len(self.parts(atom)) != 1", "return False"),
    (CERTIFICATES, "if term.equation.form not in allowed:", "if False:"),
    (CERTIFICATES, "if total != certificate.identity:", "if total.keys() != certificate.identity.keys():"),
    (CERTIFICATES, "if total != certificate.identity:", "if not (total - certificate.identity).is_constant:"),
    (CERTIFICATES, "equations(certificate.shape, certificate.kinds)", "equations(certificate.shape, ('magic',))"),
    (CERTIFICATES, "allowed.update(certificate.hypotheses)", "allowed.add(certificate.identity)"),
    (CRITERION, "any(gcd(x, n) != 1 for x in row)", "any(x % n == 0 for x in row) and n > 1"),
    (CRITERION, "while q < p**k and", "while q < p and"),
    (CRITERION, "twice >> x % q | twice >> -x % q", "twice >> x % q"),
    (CRITERION, "2 ** len(row) > p + 1", "2 ** len(row) > p"),
    (CRITERION, "(larger, everything ^ larger)", "(larger,)"),
    (CRITERION, "    if Rule.MIRROR in rules:\n        return n\n", ""),
    (CRITERION, "(digit - n // 2) % n", "digit"),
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
