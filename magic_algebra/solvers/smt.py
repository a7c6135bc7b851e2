"""z3, for what our own certificates do not reach. Its "none" is a solver's word, and is labelled so."""

import json
import subprocess
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from tempfile import TemporaryFile

from magic_algebra.checker.proofs import Holds
from magic_algebra.core.clock import Deadline
from magic_algebra.core.forms import ONE, Form, Rational, Variable, ratio, variables_of
from magic_algebra.language.domain import Domain
from magic_algebra.language.lowering import Algebra, InexpressibleError, lower_parts
from magic_algebra.language.terms import NEGATIVE, POSITIVE, ZERO, Apply, Signs
from magic_algebra.solvers.cpsat import UnfitError
from magic_algebra.solvers.formulas import Formulas

__all__ = ["RealPoint", "real_point"]

_MOST_DEFINITIONS = 200_000
_TICK = 0.05
_LONGEST_SECONDS = 10**6
_TESTS = {
    NEGATIVE: "<",
    ZERO: "=",
    POSITIVE: ">",
    NEGATIVE | ZERO: "<=",
    POSITIVE | ZERO: ">=",
    NEGATIVE | POSITIVE: "distinct",
}


@dataclass(frozen=True)
class RealPoint:
    """A value for each cell and for S. Unless ``is_exact``, some are irrational, and were rounded."""

    values: dict[Variable, Rational]
    is_exact: bool


class _Script(Algebra[str], Formulas[str, str]):
    """SMT-LIB text in which each value and formula is defined once, under a name."""

    def __init__(self, domain: Domain) -> None:
        super().__init__(domain)
        self.names = {variable: f"x{k}" for k, variable in enumerate(variables_of(domain.shape))}
        self.lines = [f"(declare-const {name} Real)" for name in self.names.values()]
        self._defined: dict[str, str] = {}

    def _define(self, sort: str, operator: str, *args: str) -> str:
        text = f"({operator} {' '.join(args)})"
        if text not in self._defined:
            if sort == "Real" and len(self._defined) > _MOST_DEFINITIONS:
                raise InexpressibleError
            name = self._defined[text] = f"t{len(self._defined)}"
            self.lines.append(f"(define-fun {name} () {sort} {text})")
        return self._defined[text]

    def number(self, value: int) -> str:
        return f"{value}.0" if value >= 0 else f"(- {-value}.0)"

    def variable(self, variable: Variable) -> str:
        return self.names[variable]

    def total(self, addends: Sequence[str]) -> str:
        return self._define("Real", "+", "0.0", *addends)

    def product(self, factors: Sequence[str]) -> str:
        return self._define("Real", "*", "1.0", *factors)

    def reciprocal(self, x: str) -> str:
        return self._define("Real", "/", "1.0", x)

    def larger(self, x: str, y: str) -> str:
        return self._define("Real", "ite", f"(> {x} {y})", x, y)

    def remainder(self, x: str, modulus: int) -> str:
        return self._define("Real", "-", x, f"(* {modulus}.0 (to_real (to_int (/ {x} {modulus}.0))))")

    def lacks(self, values: Sequence[str], number: int) -> str:
        present = self.any_of([f"(= {x} {number}.0)" for x in values])
        return self._define("Real", "ite", present, "0.0", "1.0")

    def parts(self, atom: Apply) -> list[str]:
        return lower_parts(atom, self)

    def has_sign(self, x: str, signs: Signs) -> str:
        return f"({_TESTS[signs]} {x} 0.0)"

    def all_of(self, truths: Sequence[str]) -> str:
        return self._define("Bool", "and", "true", *truths)

    def negation(self, truth: str) -> str:
        return f"(not {truth})"

    def unknown(self) -> str:
        name = f"p{len(self.lines)}"
        self.lines.append(f"(declare-const {name} Bool)")
        return name

    def is_zero(self, form: Form) -> str:
        """That a linear form is zero."""
        terms = form.primitive().items()
        addends = [self.number(int(x)) if v == ONE else self.times(int(x), self.variable(v)) for v, x in terms]
        return self.has_sign(self.total(addends), ZERO)


def _run(script: str, deadline: Deadline) -> str:
    """What z3's process writes. It is killed when the time runs out, or on Ctrl-C."""
    seconds = min(deadline.left + 1, _LONGEST_SECONDS)
    command = [sys.executable, "-P", str(Path(__file__).with_name("z3_process.py")), str(seconds)]
    with TemporaryFile("w+") as source:
        source.write(script)
        source.seek(0)
        with subprocess.Popen(
            command, stdin=source, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
        ) as process:
            try:
                while True:
                    deadline.check()
                    with suppress(subprocess.TimeoutExpired):
                        return process.communicate(timeout=_TICK)[0]
            finally:
                process.kill()


def real_point(domain: Domain, premises: Iterable[Holds], deadline: Deadline) -> RealPoint | None:
    """A real body of the domain's equations that meets the premises, or None if z3 says that there is none.

    A part that cannot be put to z3 may have either truth value, so the caller evaluates the body again.
    Raises ``TimeUpError``, or ``UnfitError`` if z3 gives up.
    """
    script = _Script(domain)
    asserted = [script.is_zero(equation.form) for equation in domain.equations]
    asserted += map(script.literal, premises)
    written = _run("\n".join([*script.lines, *(f"(assert {truth})" for truth in asserted)]), deadline)
    if not written:  # as when it runs out of memory
        raise UnfitError
    reply = json.loads(written)
    if reply["answer"] == "unsat":
        return None
    if reply["answer"] != "sat":
        raise UnfitError
    values = {variable: ratio(Fraction(reply["values"].get(name, 0))) for variable, name in script.names.items()}
    return RealPoint(values, reply["is_exact"])
