"""Certificates as they are saved, and the outcome of verifying them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from magic_algebra.checker.certificates import FORMAT_VERSION, Certificate
from magic_algebra.core.values import plural, pretty, sentence
from magic_algebra.views.documents import Document, Json, Paragraph
from magic_algebra.views.wording.certificates import statement_text
from magic_algebra.views.wording.phrases import assuming_clause

if TYPE_CHECKING:
    from magic_algebra.claims.verdicts import Verdict
    from magic_algebra.saved.theorems import ProvedTheorem
    from magic_algebra.saved.verifying import Verification

__all__ = ["certificate_json", "verification_document", "verification_json", "versioned"]


def versioned(document: Json) -> Json:
    """A document that holds certificates, with the version of their format."""
    return {"format_version": FORMAT_VERSION} | document


def certificate_json(certificate: Certificate) -> Json:
    """All that ``verify`` needs, so that a certificate also stands alone."""
    terms = [
        {"weight": str(t.weight), "equation": str(t.equation.form), "name": t.equation.name} for t in certificate.terms
    ]
    about: Json = {"order": certificate.shape.order, "dim": certificate.shape.dim, "kinds": certificate.kinds}
    if certificate.modulus is not None:
        about["modulus"] = certificate.modulus
    return versioned(
        about
        | {"hypotheses": list(map(str, certificate.hypotheses)), "identity": str(certificate.identity), "terms": terms}
    )


def _headline(result: Verification) -> Paragraph:
    wrong, total = sum(map(bool, result.flaws)), plural(len(result.flaws), "certificate")
    if wrong:
        return Paragraph(f"Unsound: {wrong} of {total}.", "no")
    if flaw := result.claim_flaw or result.theorem_flaw:
        return Paragraph(f"Unsound: {flaw}.", "no")
    if result.claim_gap:
        return Paragraph(f"No flaw was found, but the verdict is not confirmed: {result.claim_gap}.", "open")
    if not result.shown:
        return Paragraph(f"Sound: {total}.", "yes")
    return Paragraph(f"Sound: the verdict and {total}." if result.flaws else "Sound: the verdict.", "yes")


def _verdict_line(row: Verdict) -> Paragraph:
    assumed = assuming_clause(row.assumptions)
    return Paragraph(f"{sentence(row.verdict)} for {row.domain_text}{assumed}: {pretty(row.read_as)}.")


def _theorem_line(theorem: ProvedTheorem) -> Paragraph:
    return Paragraph(f"Proved for all magic squares of order 3, as {theorem.name} says: {theorem.formula}.")


def verification_document(result: Verification) -> Document:
    """Exactly what was confirmed, and what was not."""
    document: Document = [_headline(result), *map(_verdict_line, result.shown), *map(_theorem_line, result.theorems)]
    for certificate, flaw in zip(result.certificates, result.flaws, strict=True):
        statement = statement_text(certificate)
        document.append(Paragraph(f"Not shown: {statement}, as {flaw}." if flaw else f"Shown: {statement}."))
    method = "The equations were rebuilt and added up exactly. " if result.certificates else ""
    if any(row.every_order_in and row.verdict == "proved" and not row.shape for row in result.shown):
        method += "The weights were added up with n as a letter, which reaches every order and takes no solver. "
    return [*document, Paragraph(f"{method}No other text in the file is vouched for.", "aside")]


def verification_json(result: Verification) -> Json:
    """The same for programs."""
    pairs = zip(result.certificates, result.flaws, strict=True)
    return {
        "sound": result.sound,
        "claim_checked": result.claim_checked,
        "claim_flaw": result.claim_flaw,
        "claim_gap": result.claim_gap,
        "theorems_checked": [theorem.name for theorem in result.theorems],
        "theorem_flaw": result.theorem_flaw,
        "checked": [{"statement": statement_text(c), "sound": not flaw, "flaw": flaw} for c, flaw in pairs],
    }
