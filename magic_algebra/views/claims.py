"""Verdicts and discoveries."""

from __future__ import annotations

from itertools import groupby, islice
from typing import TYPE_CHECKING

from magic_algebra.claims.named import NAMED
from magic_algebra.claims.verdicts import Counterexample, Verdict
from magic_algebra.core.facts import written
from magic_algebra.core.kinds import describe
from magic_algebra.core.reasons import Figure
from magic_algebra.core.values import listing, plural, pretty, sentence
from magic_algebra.language.functions import SHORTHANDS, TOPICS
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
    place_json,
    steps_json,
)
from magic_algebra.views.proofs import proof_json
from magic_algebra.views.wording.certificates import recipe_text

if TYPE_CHECKING:
    from magic_algebra.claims.discovery import Discovery

__all__ = [
    "discovery_document",
    "discovery_json",
    "language_document",
    "language_json",
    "verdict_document",
    "verdict_json",
]


def _examples(topic: str) -> str:
    examples = [function.example for function in TOPICS[topic] if function.example]
    return ", ".join(examples)


def _shorthands(only_3x3: bool) -> str:
    names = (name for (name, _), shorthand in SHORTHANDS.items() if shorthand.only_3x3 == only_3x3 and name != "sqrt")
    return ", ".join(dict.fromkeys(names))


def language_document() -> Document:
    """The named claims, and the language in brief."""
    named = Table(("name", "claim"), [(name, entry.text) for name, entry in NAMED.items()], words=(0, 1))
    rows = [(topic, _examples(topic)) for topic in TOPICS]
    rows += [("also", _shorthands(only_3x3=False)), ("at 3x3", _shorthands(only_3x3=True))]
    return [named, Paragraph("Or write your own:"), Table(("part", "examples"), rows, words=(0, 1))]


def language_json() -> Json:
    """The named claims."""
    return {"claims": [{"name": name, "text": entry.text} for name, entry in NAMED.items()]}


def _counterexample(example: Counterexample, reason: str) -> Document:
    document: Document = [Paragraph(f"This {example.shape} is a counterexample:")]
    if example.body:
        document.append(Figures([Figure.of(example.body, marked=example.marked)]))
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
    if verdict.verdict == "proved":
        return Paragraph(text, "yes")
    return Paragraph(text, "no" if verdict.verdict == "refuted" else "open")


def verdict_document(verdict: Verdict) -> Document:
    """The claim as it was read, its domain, the verdict and what it rests on."""
    assumed = f", assuming {listing(verdict.assumptions)}" if verdict.assumptions else ""
    document: Document = [
        Paragraph(f"Claim: {pretty(verdict.read_as)}"),
        Paragraph(f"Domain ({verdict.domain}): {verdict.domain_text}{assumed}."),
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
        "kinds": verdict.kinds,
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
    return versioned(found | ({"rows": list(map(verdict_json, verdict.rows))} if verdict.rows else {}))


def discovery_document(found: Discovery, limit: int | None = None) -> Document:
    """One small grid for each class, with the weights in its cells."""
    shape = found.shape
    if found.size is None:
        what = f"{plural(found.count, 'set')} of {plural(shape.order, 'cell')} whose sum is always S"
    else:
        what = f"{plural(found.count, 'minimal relation')} among at most {plural(found.size, 'cell')}"
    headline = (
        f"The {describe(shape, found.kinds)} have {what}: {plural(found.classes, 'class')} under rotation and "
        "reflection."
    )
    steps = []
    for _, (first, *images) in islice(groupby(found.relations, lambda relation: relation.family), limit):
        text = pretty(first.identity.equation())
        text += f", and {plural(len(images), 'mirror image')}." if images else "."
        if first.certificate:
            text += f" Proof: {recipe_text(first.certificate.terms)}."
        weights = {cell: "x" if found.size is None else f"{first.identity[cell]:+}" for cell in first.cells}
        steps.append(written(text, figures=(Figure(shape, weights),) if shape.size <= 256 else ()))
    return [Paragraph(headline, "yes"), Steps(steps), evidence_line("exhaustive")]


def discovery_json(found: Discovery, limit: int | None = None) -> Json:
    """Every relation, with the number of its class."""
    relations = [
        {"identity": str(r.identity), "cells": list(map(place_json, r.cells)), "class": r.family}
        | ({"certificate": certificate_json(r.certificate)} if r.certificate else {})
        for r in found.relations[:limit]
    ]
    return versioned({"relations": relations, "count": str(found.count), "classes": str(found.classes)})
