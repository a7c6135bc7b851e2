"""A weighted sum of equations that stands alone, outside any proof, and its check."""

from dataclasses import dataclass

from magic_algebra.core.drawn import Drawn
from magic_algebra.core.errors import CheckError
from magic_algebra.core.forms import Form, Rational
from magic_algebra.core.kinds import Equation, Kinds, equations
from magic_algebra.core.shapes import Shape

__all__ = ["FORMAT_VERSION", "Certificate", "Term", "checked", "find_flaw"]

FORMAT_VERSION = 2


@dataclass(frozen=True)
class Term:
    """An equation, taken so many times."""

    weight: Rational
    equation: Equation


@dataclass(frozen=True)
class Certificate(Drawn):
    """Weighted equations that add up to ``identity``.

    So the identity is zero in every body of the shape and kinds in which each hypothesis is zero.
    With a prime ``modulus``, all this is meant mod that prime.
    """

    shape: Shape
    kinds: Kinds
    identity: Form
    terms: tuple[Term, ...]
    hypotheses: tuple[Form, ...] = ()
    modulus: int | None = None


def _flaw_mod(prime: int, certificate: Certificate, total: Form) -> str | None:
    numbers = [*certificate.identity.values()]
    numbers += (x for term in certificate.terms for x in (term.weight, *term.equation.form.values()))
    if any(x.denominator % prime == 0 for x in numbers):
        return f"it divides by {prime}, which is 0 mod {prime}"
    if any(x.numerator % prime for x in (total - certificate.identity).values()):
        return f"the terms add up to {total}, not to {certificate.identity} mod {prime}"
    return None


def find_flaw(certificate: Certificate) -> str | None:
    """Why the certificate is unsound, or None if it is sound. The equations are rebuilt here."""
    allowed = {equation.form for equation in equations(certificate.shape, certificate.kinds)}
    allowed.update(certificate.hypotheses)
    for place, term in enumerate(certificate.terms, 1):
        if term.equation.form not in allowed:
            return f"term {place} uses {term.equation.form} = 0, which is no equation of this kind"
    total = Form.combine((term.weight, term.equation.form) for term in certificate.terms)
    if certificate.modulus is not None:
        return _flaw_mod(certificate.modulus, certificate, total)
    if total != certificate.identity:
        return f"the terms add up to {total}, not to {certificate.identity}"
    return None


def checked(certificate: Certificate) -> Certificate:
    """The certificate itself, once the checker has accepted it."""
    flaw = find_flaw(certificate)
    if flaw is not None:
        raise CheckError(f"a certificate failed its check: {flaw}")
    return certificate
