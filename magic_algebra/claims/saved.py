"""Re-checking what was saved as JSON: each certificate with the small checker alone, then each verdict."""

import json
import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from operator import mul
from typing import Any, NamedTuple

from magic_algebra.checker.certificates import FORMAT_VERSION, Certificate, Term, find_flaw
from magic_algebra.claims.auditing import Audit, FlawError
from magic_algebra.claims.deciding import DEFAULT_TIMEOUT
from magic_algebra.claims.saved_verdicts import is_from_release_1_0, read_verdict
from magic_algebra.claims.verdicts import Verdict
from magic_algebra.core import limits
from magic_algebra.core.clock import Deadline
from magic_algebra.core.drawn import Drawn
from magic_algebra.core.errors import InputError, clip
from magic_algebra.core.expressions import Node, deep_recursion
from magic_algebra.core.forms import SUM, Form, NotLinearError, ratio
from magic_algebra.core.kinds import Equation, read_kinds, require_small_system
from magic_algebra.core.shapes import Shape
from magic_algebra.formats.sources import decode, read_bytes
from magic_algebra.language.grammar import parse

__all__ = ["Verification", "verify"]


@dataclass(frozen=True)
class Verification(Drawn):
    """The certificates of a file, each with its flaw or None, and what became of its claim.

    ``claim_flaw`` says why its verdict does not stand, and ``claim_gap`` why one without a flaw is not confirmed
    either. ``shown`` has the verdict at each shape where it is confirmed.
    """

    certificates: tuple[Certificate, ...]
    flaws: tuple[str | None, ...]
    claim_flaw: str | None = None
    claim_gap: str | None = None
    shown: tuple[Verdict, ...] = ()

    @property
    def sound(self) -> bool:
        """Is the file free of flaws?"""
        return not any(self.flaws) and not self.claim_flaw

    @property
    def claim_checked(self) -> bool:
        """Does the file hold a claim, and is its verdict confirmed?"""
        return self.sound and bool(self.shown) and not self.claim_gap


def _linear(node: Node, shape: Shape) -> Form:
    parts = [_linear(arg, shape) for arg in node.args]
    match node.op:
        case "number":
            return Form.lift(node.value)
        case "cell":
            return Form.of(shape.require_cell(node.cell))
        case "name" if node.name == SUM:
            return Form.of(SUM)
        case "+":
            return Form.combine((1, part) for part in parts)
        case "*":
            limits.DIGITS.require(sum(max(map(len, map(str, part.values())), default=0) for part in parts))
            return reduce(mul, parts)
        case "neg":
            return -parts[0]
        case "over" if parts[0].is_constant and parts[0]:
            return Form.lift(ratio(1, parts[0].constant))
    raise NotLinearError


def _form(text: Any, shape: Shape) -> Form:
    try:
        return _linear(parse(str(text), longest=limits.FILE_BYTES), shape)
    except NotLinearError:
        raise InputError(f"{clip(str(text))} is not a linear expression in the cells and S") from None


def _require_version(found: Any) -> None:
    if found != FORMAT_VERSION:
        raise InputError(
            f"the certificate has format version {clip(str(found))}; this release reads version {FORMAT_VERSION}"
        )


def _certificate(saved: Mapping[str, Any]) -> Certificate:
    _require_version(saved["format_version"])
    shape = Shape(saved["order"], saved["dim"])
    kinds = read_kinds(saved["kinds"], shape)
    require_small_system(shape, kinds)
    terms = []
    for term in saved["terms"]:
        if not (weight := _form(term["weight"], shape)).is_constant:
            raise InputError(f"the weight {clip(str(term['weight']))} is not a number")
        terms.append(Term(weight.constant, Equation("", _form(term["equation"], shape))))
    hypotheses = tuple(_form(text, shape) for text in saved["hypotheses"])
    return Certificate(shape, kinds, _form(saved["identity"], shape), tuple(terms), hypotheses)


def _saved_in(document: Any) -> Iterator[Any]:
    waiting = [(False, document)]
    while waiting:
        listed, part = waiting.pop()
        if isinstance(part, list):
            waiting += ((listed, item) for item in reversed(part))
        elif isinstance(part, dict) and (listed or "terms" in part):
            yield part
        elif isinstance(part, dict):
            _require_version(part.get("format_version", FORMAT_VERSION))
            waiting += ((key.startswith("certificate"), value) for key, value in reversed(part.items()))


class _Saved(NamedTuple):
    verdict: Verdict
    is_old: bool


def _verdicts_in(document: Any) -> Iterator[_Saved]:
    """The claims of a file: the file itself, or those that a program has gathered in it."""
    waiting = [document]
    while waiting:
        part = waiting.pop()
        if isinstance(part, dict) and part.keys() & {"verdict", "read_as"}:
            yield _Saved(read_verdict(part), is_from_release_1_0(part))
        elif isinstance(part, dict | list):
            waiting += reversed(part.values() if isinstance(part, dict) else part)


def _content(source: str | os.PathLike[str] | Mapping[str, Any]) -> tuple[tuple[Certificate, ...], list[_Saved]]:
    try:
        document = (
            dict(source) if isinstance(source, Mapping) else json.loads(decode(read_bytes(source)), parse_float=str)
        )
    except InputError:
        raise
    except (ValueError, RecursionError) as error:
        raise InputError(f"this is not JSON ({error}). Save a certificate with claim ... --json") from None
    try:
        return tuple(dict.fromkeys(map(_certificate, _saved_in(document)))), list(_verdicts_in(document))
    except (KeyError, TypeError, AttributeError, RecursionError) as error:
        what = f"lacks the key {error}" if isinstance(error, KeyError) else "has a value of the wrong type"
        raise InputError(f"a certificate in this file {what}. Save one with claim ... --json") from None


def _audited(result: Verification, verdicts: Sequence[_Saved], deadline: Deadline) -> Verification:
    if verdicts and any(result.flaws):
        return replace(result, claim_flaw="its claim rests on a certificate that is unsound")
    shown, gaps = dict[tuple[str, str], Verdict](), list[str]()
    for verdict, is_old in verdicts:
        audit = Audit(result.certificates, deadline, is_old)
        try:
            audit.check(verdict)
        except FlawError as flaw:
            return replace(result, claim_flaw=str(flaw))
        shown |= {(row.read_as, row.domain_text): row for row in audit.shown}
        gaps += audit.gaps
    return replace(result, claim_gap=next(iter(gaps), None), shown=tuple(shown.values()))


def verify(source: str | os.PathLike[str] | Mapping[str, Any], *, timeout: float | None = None) -> Verification:
    """Re-check a file written with ``--json``, or its parsed content.

    Each certificate is added up from equations that are rebuilt here. A claim must have its verdict, and the
    evidence that it names, on the domain that it states. The wording of steps, reasons and notes is not checked.

    With no timeout, deciding claims afresh gets a minute. Raises ``TimeUpError`` if a timeout passes before the
    certificates are added up.
    """

    def added_up() -> tuple[Verification, list[_Saved]]:
        certificates, verdicts = _content(source)
        return Verification(certificates, tuple(map(find_flaw, certificates))), verdicts

    deadline = Deadline(timeout)
    with deep_recursion():
        result, verdicts = deadline.run(added_up)
        if not result.certificates and not verdicts:
            raise InputError("this file holds no certificate and no claim. Save one with claim ... --json")
        return _audited(result, verdicts, Deadline(DEFAULT_TIMEOUT) if timeout is None else deadline)
