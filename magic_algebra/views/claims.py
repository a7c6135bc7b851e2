"""Verdicts, and the list of the language."""

from __future__ import annotations

from typing import TYPE_CHECKING

from magic_algebra.claims.named import NAMED
from magic_algebra.claims.verdicts import Counterexample, Verdict
from magic_algebra.core.reasons import Figure
from magic_algebra.core.values import pretty, sentence
from magic_algebra.formats.conditions import keywords_of
from magic_algebra.language.functions import BINDERS, SHORTHANDS, TOPICS
from magic_algebra.language.unknowns import PARAMETERS
from magic_algebra.views.certificates import certificate_json, versioned
from magic_algebra.views.documents import (
    Document,
    Figures,
    Json,
    Paragraph,
    Steps,
    Table,
    cells_json,
    count_json,
    evidence_line,
    steps_json,
)
from magic_algebra.views.proofs import proof_json
from magic_algebra.views.wording.phrases import assuming_clause, letter_values

if TYPE_CHECKING:
    from magic_algebra.claims.every_order.proofs import GeneralProof

__all__ = ["language_document", "language_json", "verdict_document", "verdict_json"]


def _examples(topic: str) -> str:
    examples = [function.example for function in TOPICS[topic] if function.example]
    return ", ".join(examples)


def _shorthands(only_3x3: bool) -> str:
    names = (name for (name, _), shorthand in SHORTHANDS.items() if shorthand.only_3x3 == only_3x3 and name != "sqrt")
    return ", ".join(dict.fromkeys(names))


def language_document() -> Document:
    """The named claims, and the language in brief."""
    named = Table(("name", "claim"), [(name, entry.text) for name, entry in NAMED.items()], (0, 1), typed=(0, 1))
    rows = [(topic, _examples(topic)) for topic in TOPICS]
    rows += [("binders", ", ".join(binder.example for binder in BINDERS.values()))]
    rows += [("any number", ", ".join(PARAMETERS))]
    rows += [("also", _shorthands(only_3x3=False)), ("at 3x3", _shorthands(only_3x3=True))]
    return [named, Paragraph("Or write your own:"), Table(("part", "examples"), rows, (0, 1), typed=(1,))]


def language_json() -> Json:
    """The named claims."""
    return {"claims": [{"name": name, "text": entry.text} for name, entry in NAMED.items()]}


def _counterexample(example: Counterexample, reason: str) -> Document:
    values = letter_values(example.parameters.items())
    opening = f"These {example.shape.noun}s are" if example.further else f"This {example.shape} is"
    document: Document = [Paragraph(f"{opening} a counterexample{f', with {values}' if values else ''}:")]
    if example.body:
        first = Figure.of(example.body, "a" if example.further else "", example.marked)
        document.append(Figures([first, *(Figure.of(body, name) for name, body in example.further.items())]))
    else:
        document.append(Paragraph("It is too large to print."))
    document.append(Paragraph(reason))
    if example.recipe:
        from magic_algebra.views.jumps import recipe_blocks  # it loads the census

        document += recipe_blocks(example.recipe)
    return document


def _counterexample_json(example: Counterexample) -> Json:
    found: Json = {"order": example.shape.order}
    if example.body:
        found["cells"] = cells_json(example.body)
    if example.further:
        found["bodies"] = {name: cells_json(body) for name, body in example.further.items()}
    if example.parameters:
        found["parameters"] = {name: str(value) for name, value in example.parameters.items()}
    if example.recipe:
        from magic_algebra.views.jumps import recipe_json

        found |= recipe_json(example.recipe)
    return found


def _rows_table(verdict: Verdict) -> Table:
    """A row for each shape. One that is neither proved nor refuted says why."""
    counted = any(row.total is not None for row in verdict.rows)
    header = ["order", "dim", "verdict", *(("holds for", "of") if counted else ("evidence",)), "why"]
    rows = []
    for row in verdict.rows:
        counts = ("" if x is None else f"{x:,}" for x in (row.holds, row.total))
        sizes = (str(row.shape.order), str(row.shape.dim)) if row.shape else ("", "")
        why = "" if row.verdict in ("proved", "refuted") else row.reason
        rows.append([*sizes, row.verdict, *(counts if counted else (row.evidence or "",)), why])
    width = len(header) if any(row[-1] for row in rows) else len(header) - 1
    return Table(header[:width], [row[:width] for row in rows], words=(2, 5) if counted else (2, 3, 4))


def _verdict_line(verdict: Verdict) -> Paragraph:
    text = f"{sentence(verdict.verdict)} {verdict.scope}".rstrip() + "."
    if verdict.total:
        text += f" It holds for {verdict.holds:,} of {verdict.total:,}."
    text = f"{text} {verdict.wider}".rstrip()
    if verdict.verdict == "proved":
        return Paragraph(text, "yes")
    return Paragraph(text, "no" if verdict.verdict == "refuted" else "open")


def verdict_document(verdict: Verdict) -> Document:
    """The claim as it was read, its domain, the verdict and what it rests on."""
    document: Document = [
        Paragraph(f"Claim: {pretty(verdict.read_as)}"),
        Paragraph(f"Domain ({verdict.domain}): {verdict.domain_text}{assuming_clause(verdict.assumptions)}."),
        _verdict_line(verdict),
    ]
    if verdict.counterexample:
        document += _counterexample(verdict.counterexample, verdict.reason)
    else:
        document.append(Paragraph(verdict.reason))
    document.append(Steps(verdict.steps))
    if verdict.rows:
        document.append(_rows_table(verdict))
    document += map(Paragraph, verdict.notes)
    if verdict.evidence:
        document.append(evidence_line(verdict.evidence))
    return document


def _general_json(proof: GeneralProof) -> Json:
    from magic_algebra.views.weights import weights_json  # it loads the checker for every order

    return {"weights": None if proof.on_trust else list(map(weights_json, proof.weighted)), "cited": proof.theorems}


def verdict_json(verdict: Verdict) -> Json:
    """The same for programs; ``verify`` reads it back."""
    example, shape = verdict.counterexample, verdict.shape
    found: Json = {
        "verdict": verdict.verdict,
        "read_as": verdict.read_as,
        "domain": verdict.domain,
        "domain_text": verdict.domain_text,
        "scope": verdict.scope or None,
        "order": shape and shape.order,
        "dim": shape and shape.dim,
        "every_order_in": verdict.every_order_in or None,
        "orders": verdict.open_range and verdict.open_range.flag,
        "wider": verdict.wider or None,
        "kinds": verdict.kinds,
        "conditions": keywords_of(verdict.bodies) if verdict.bodies else {},
        "assumptions": verdict.assumptions,
        "evidence": verdict.evidence,
        "reason": verdict.reason or None,
        "steps": steps_json(verdict.steps),
        "certificates": list(map(certificate_json, verdict.certificates)),
        "proof": verdict.proof and proof_json(verdict.proof),
        "counterexample": example and _counterexample_json(example),
        "holds": count_json(verdict.holds),
        "total": count_json(verdict.total),
        "notes": verdict.notes,
    }
    if verdict.general is not None:
        found |= _general_json(verdict.general)
    return versioned(found | ({"rows": list(map(verdict_json, verdict.rows))} if verdict.rows else {}))
