"""Reading back the certificates that stand alone in a file."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from magic_algebra.checker.certificates import FORMAT_VERSION, Certificate, Term
from magic_algebra.checker.polynomials import Polynomials
from magic_algebra.core import limits
from magic_algebra.core.errors import InputError, clip
from magic_algebra.core.forms import Form
from magic_algebra.core.kinds import Equation, read_kinds, require_small_system
from magic_algebra.core.shapes import Shape
from magic_algebra.formats.conditions import read_conditions
from magic_algebra.language.domain import Domain
from magic_algebra.language.grammar import parse
from magic_algebra.language.lowering import InexpressibleError, lower
from magic_algebra.language.reading import read_term
from magic_algebra.language.scopes import Scope
from magic_algebra.language.terms import Sort
from magic_algebra.linear.conditions import form_of
from magic_algebra.saved.keys import Keys

__all__ = ["certificates_in_file", "identities_shown", "version_of"]


def version_of(saved: Keys) -> int:
    """The format version, which must be one that this release reads. Where none is stated, it is the first."""
    found = saved.saved.get("format_version", 1)
    if not isinstance(found, int) or not 1 <= found <= FORMAT_VERSION:
        raise InputError(
            f"the certificate has format version {clip(str(found))}; this release reads versions 1 to {FORMAT_VERSION}"
        )
    return found


@lru_cache(maxsize=4096)
def _form(text: str, shape: Shape) -> Form:
    domain = Domain(shape)
    term = read_term(parse(text, longest=limits.FILE_BYTES), text, Scope(domain), Sort.NUMBER)
    try:
        return form_of(lower(term, Polynomials(domain, linear=True)), shape)
    except InexpressibleError:
        raise InputError(f"{clip(text)} is not a linear expression in the cells and S") from None


def _term(saved: Keys, shape: Shape) -> Term:
    text = str(saved.required("weight", object))
    weight = _form(text, shape)
    if not weight.is_constant:
        raise InputError(f"the weight {clip(text)} is not a number")
    return Term(weight.constant, Equation("", _form(saved.required("equation", str), shape)))


def _certificate(saved: Keys) -> Certificate:
    saved.required("format_version", object)
    version_of(saved)
    shape = Shape(saved.required("order", int), saved.required("dim", int))
    saved.required("kinds", list)
    kinds = read_kinds(saved.items("kinds", str), shape)
    require_small_system(shape, kinds)
    terms = tuple(_term(term, shape) for term in saved.children("terms"))
    hypotheses = tuple(_form(text, shape) for text in saved.items("hypotheses", str))
    identity = _form(saved.required("identity", str), shape)
    modulus = read_conditions(modulus=saved.optional("modulus", int)).domain(shape, kinds).modulus
    return Certificate(shape, kinds, identity, terms, hypotheses, modulus)


def identities_shown(certificates: Iterable[Certificate]) -> set[tuple[Shape, Form]]:
    """What these certificates show of real bodies, however each gets there."""
    return {(certificate.shape, certificate.identity) for certificate in certificates if certificate.modulus is None}


def certificates_in_file(document: object) -> Iterator[Certificate]:
    """Each object that has terms, or that stands under a key for certificates."""
    waiting = [(False, document)]
    while waiting:
        is_listed, part = waiting.pop()
        if isinstance(part, list):
            waiting += ((is_listed, item) for item in reversed(part))
        elif isinstance(part, dict) and (is_listed or "terms" in part):
            yield _certificate(Keys(part))
        elif isinstance(part, dict):
            version_of(Keys(part))
            waiting += ((str(key).startswith("certificate"), value) for key, value in reversed(part.items()))
