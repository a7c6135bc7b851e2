"""Re-checking what was saved as JSON: each certificate by itself, then each theorem and verdict with its proof."""

import json
import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeAlias

from magic_algebra.checker.certificates import Certificate, find_flaw
from magic_algebra.claims.deciding import DEFAULT_TIMEOUT
from magic_algebra.claims.verdicts import Verdict
from magic_algebra.core.clock import Deadline
from magic_algebra.core.drawn import Drawn
from magic_algebra.core.errors import InputError
from magic_algebra.core.facts import Fact
from magic_algebra.formats.sources import decode, opened
from magic_algebra.language.syntax import deep_recursion
from magic_algebra.saved.auditing import Audit
from magic_algebra.saved.certificates import certificates_in_file, identities_shown, version_of
from magic_algebra.saved.keys import FlawError, Keys
from magic_algebra.saved.rows import RowAudit
from magic_algebra.saved.theorems import ProvedTheorem, proved_theorems
from magic_algebra.saved.verdicts import SavedVerdict, read_verdict

__all__ = ["Verification", "verify"]

Source: TypeAlias = str | os.PathLike[str] | Mapping[str, object]


@dataclass(frozen=True)
class Verification(Drawn):
    """The certificates of a file, each with its flaw or None, and what became of its claim.

    ``claim_flaw`` says why its verdict does not stand, and ``claim_gap`` why one without a flaw is not confirmed
    either. ``shown`` has the verdict at each shape where it is confirmed. ``theorems`` are those whose proofs the
    checker accepted, and ``theorem_flaw`` says why one does not stand.
    """

    certificates: tuple[Certificate, ...]
    flaws: tuple[str | None, ...]
    claim_flaw: str | None = None
    claim_gap: str | None = None
    shown: tuple[Verdict, ...] = ()
    theorems: tuple[ProvedTheorem, ...] = ()
    theorem_flaw: str | None = None

    @property
    def sound(self) -> bool:
        """Is the file free of flaws?"""
        return not any(self.flaws) and not self.claim_flaw and not self.theorem_flaw

    @property
    def claim_checked(self) -> bool:
        """Does the file hold a claim, and is its verdict confirmed?"""
        return self.sound and bool(self.shown) and not self.claim_gap


class _Claim(NamedTuple):
    saved: SavedVerdict
    version: int


def _claims_in(document: object) -> Iterator[_Claim]:
    """The claims of a file: the file itself, or those that a program has gathered in it."""
    waiting = [document]
    while waiting:
        part = waiting.pop()
        if isinstance(part, dict) and part.keys() >= {"status", "claim"} and "verdict" not in part:
            waiting.append(part["claim"])  # from find
        elif isinstance(part, dict) and part.keys() & {"verdict", "read_as"}:
            version = version_of(Keys(part))
            yield _Claim(read_verdict(Keys(part), version), version)
        elif isinstance(part, dict | list):
            waiting += reversed(part.values() if isinstance(part, dict) else part)


def _document(source: Source) -> object:
    if isinstance(source, Mapping):
        return dict(source)
    with opened(source) as file:
        data = file.whole()
    try:
        return json.loads(decode(data), parse_float=str)
    except InputError:
        raise InputError("this is no text, and so not JSON. Save a certificate with claim ... --json") from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"this is not JSON ({error}). Save a certificate with claim ... --json") from None


def _with_theorems(result: Verification, document: object) -> Verification:
    try:
        return replace(result, theorems=proved_theorems(document))
    except FlawError as flaw:
        return replace(result, theorem_flaw=str(flaw))


def _added_up(source: Source) -> tuple[Verification, list[_Claim]]:
    document = _document(source)
    certificates = tuple(dict.fromkeys(certificates_in_file(document)))
    result = Verification(certificates, tuple(map(find_flaw, certificates)))
    return _with_theorems(result, document), list(_claims_in(document))


def _audited(result: Verification, claims: list[_Claim], deadline: Deadline) -> Verification:
    if claims and any(result.flaws):
        return replace(result, claim_flaw="its claim rests on a certificate that is unsound")
    shown, gaps = dict[tuple[str, str], Verdict](), list[Fact]()
    listed = identities_shown(result.certificates)
    for saved, version in claims:
        audit = Audit(RowAudit(version, listed, deadline))
        try:
            audit.check(saved)
        except FlawError as flaw:
            return replace(result, claim_flaw=str(flaw))
        shown |= {(row.read_as, row.domain_text): row for row in audit.shown}
        gaps += audit.gaps
    return replace(result, claim_gap=str(gaps[0]) if gaps else None, shown=tuple(shown.values()))


def verify(source: Source, *, timeout: float | None = None) -> Verification:
    """Re-check a file written with ``--json``, or its parsed content.

    Each certificate is added up from equations that are rebuilt here. The proof of a claim goes to the checker, and
    must give its verdict and its evidence on the domain that it states. So does the proof of a theorem, with the
    formula that the theorem has. The wording of steps, reasons and notes is not checked.

    With no timeout, the claims get a minute. Raises ``TimeUpError`` if a timeout passes before the certificates and
    theorems are checked.
    """
    deadline = Deadline(timeout)
    try:
        with deep_recursion():
            result, claims = deadline.run(lambda: _added_up(source))
            if result.sound and not result.certificates and not claims:
                raise InputError("this file holds no certificate and no claim. Save one with claim ... --json")
            return _audited(result, claims, Deadline(DEFAULT_TIMEOUT) if timeout is None else deadline)
    except RecursionError:
        raise InputError("this file is nested too deeply to be one that claim wrote") from None
