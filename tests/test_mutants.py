"""Break the checker and the jump criterion on purpose, and see that the tests notice."""

import shutil
import subprocess
import sys

import pytest
from oracles import ROOT

CHECKER = "checker/certificates.py", "tests/linear/test_linear.py"
CRITERION = "jumps/criterion.py", "tests/jumps/test_jumps.py"
MUTANTS = [
    (CHECKER, "if term.equation.form not in allowed:", "if False:"),
    (CHECKER, "if total != certificate.identity:", "if total.keys() != certificate.identity.keys():"),
    (CHECKER, "if total != certificate.identity:", "if not (total - certificate.identity).is_constant:"),
    (CHECKER, "equations(certificate.shape, certificate.kinds)", "equations(certificate.shape, ('magic',))"),
    (CHECKER, "allowed.update(certificate.hypotheses)", "allowed.add(certificate.identity)"),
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
