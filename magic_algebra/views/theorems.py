"""Theorems, each with its proof."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import Literal

from magic_algebra.core.facts import Step
from magic_algebra.core.values import listing
from magic_algebra.theorems.formal import FORMAL
from magic_algebra.theorems.results import Theorem
from magic_algebra.views.certificates import certificate_json, versioned
from magic_algebra.views.documents import Document, Figures, Heading, Json, Paragraph, Steps, evidence_line, steps_json
from magic_algebra.views.proofs import proof_json
from magic_algebra.views.wording.theorems.prose import label

__all__ = [
    "INSTANCES",
    "instances_document",
    "proofs_document",
    "theorem_document",
    "theorems_document",
    "theorems_json",
]

INSTANCES = "What the machine tried"


def _evidence(theorem: Theorem) -> Paragraph:
    if theorem.evidence == "argument" and theorem.formal:
        return Paragraph("Evidence: argument, a written proof for every size, with a counterpart in Lean.", "aside")
    return evidence_line(theorem.evidence)


def _in_lean(theorem: Theorem) -> Document:
    if theorem.formal is None:
        return []
    name, file, companions, caveat = FORMAL[theorem.name]
    beside = f", with {listing(companions)}" if companions else ""
    sentences = (f"In Lean: {name}{beside}, in {file}.", caveat, "The project's tests run Lean; prove does not.")
    return [Paragraph(" ".join(filter(None, sentences)), "aside")]


def instances_document(theorems: Sequence[Theorem]) -> Document:
    """Each range on which written proofs were tried, once, with the theorems that share it."""
    names: dict[str, list[str]] = defaultdict(list)
    for theorem in theorems:
        if theorem.evidence == "argument" and not theorem.brief:
            for tried in theorem.ranges:
                names[tried].append(theorem.name)
    if not names:
        return []
    return [
        Heading(INSTANCES),
        Paragraph("A written proof holds for every size. These instances only guard it against slips."),
        *(Paragraph(f"For {listing(sharing)}: checked {tried}.", "aside") for tried, sharing in names.items()),
    ]


def _apart(lead: str, steps: Sequence[Step], tone: Literal["plain", "aside"]) -> Document:
    """What is no part of the proof, and so bears no number."""
    document: Document = []
    for step in steps:
        document.append(Paragraph(f"{lead}: {step.text}", tone))
        if step.figures:
            document.append(Figures(step.figures))
    return document


def _checks_and_evidence(theorem: Theorem) -> Document:
    """The checks of a written proof are left to the end of the document, as many share them."""
    checks = () if theorem.evidence == "argument" else theorem.checks
    formula = [Paragraph(f"As a claim: {theorem.formula}", "aside")] if theorem.formula else []
    return [*_apart("Cross-check", checks, "aside"), *formula, _evidence(theorem), *_in_lean(theorem)]


def theorem_document(theorem: Theorem, defined: Collection[str] = ()) -> Document:
    """The notation that is not ``defined`` yet, the statement, the numbered steps, and what stands apart from them."""
    document: Document = [Heading(f"{label(theorem.name)}: {theorem.title}")]
    if new := [definition for definition in theorem.notation if definition not in defined]:
        document.append(Paragraph(" ".join(new)))
    document.append(Paragraph(theorem.statement, "yes"))
    if theorem.figures:
        document.append(Figures(theorem.figures))
    document.append(Steps(theorem.steps))
    if theorem.uses:
        document.append(Paragraph(f"This proof uses {listing(map(label, theorem.uses))}.", "aside"))
    document += _apart("Remark", theorem.remarks, "plain")
    if not theorem.brief:
        document += _checks_and_evidence(theorem)
    if theorem.source:
        document.append(Paragraph(f"Source: {theorem.source}.", "aside"))
    return document


def proofs_document(theorems: Sequence[Theorem]) -> Document:
    """One after another. Each definition stands once, before the first theorem that needs it."""
    document: Document = []
    defined: set[str] = set()
    for theorem in theorems:
        document += theorem_document(theorem, defined)
        defined.update(theorem.notation)
    return document


def theorems_document(theorems: Sequence[Theorem]) -> Document:
    """The proofs, and then the instances that were tried."""
    return [*proofs_document(theorems), *instances_document(theorems)]


def theorems_json(theorems: Sequence[Theorem]) -> Json:
    """Each theorem after those it uses. A brief one has no checks, but keeps what ``verify`` needs."""
    entries = [
        {
            "name": theorem.name,
            "title": theorem.title,
            "chapter": theorem.chapter,
            "source": theorem.source,
            "notation": theorem.notation,
            "statement": theorem.statement,
            "formula": theorem.formula,
            "evidence": theorem.evidence,
            "formal": theorem.formal,
            "formal_file": FORMAL[theorem.name].file if theorem.formal else None,
            "checked": theorem.checked or None,
            "uses": theorem.uses,
            "steps": steps_json(theorem.steps),
            "remarks": steps_json(theorem.remarks),
            "checks": steps_json(theorem.checks),
            "certificates": list(map(certificate_json, theorem.certificates)),
            "proof": None if theorem.proof is None else proof_json(theorem.proof),
        }
        for theorem in theorems
    ]
    return versioned({"theorems": entries})
