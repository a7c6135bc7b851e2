"""The relations and patterns that ``discover`` finds."""

from itertools import groupby, islice

from magic_algebra.claims.discovery import Discovery, Relation
from magic_algebra.core.facts import Step, written
from magic_algebra.core.reasons import Figure
from magic_algebra.core.values import listing, plural, pretty
from magic_algebra.language.domain import BodiesOf, Domain
from magic_algebra.views.certificates import certificate_json, versioned
from magic_algebra.views.documents import Document, Json, Paragraph, Steps, evidence_line, place_json
from magic_algebra.views.spaces import bodies_as_subject, empty_line
from magic_algebra.views.wording.certificates import recipe_text
from magic_algebra.views.wording.phrases import first_equations, mod_clause

__all__ = ["discovery_document", "discovery_json"]

_DRAWN_CELLS = 256
_SPELLED_LEMMAS = 8
_INCOMPLETE = (
    "Each of these holds. But it stayed undecided what else the conditions force, or whether any body meets them, so "
    "there may be more relations, or shorter ones. A longer --timeout may settle it."
)


def _classes_text(found: Discovery) -> str:
    classes = plural(found.classes, "class")
    if found.symmetries is None:
        return f": {classes} under rotation and reflection"
    if found.symmetries == 1:
        return ""
    return f": {classes} under the {found.symmetries} symmetries that keep the equations"


def _headline(found: Discovery) -> Paragraph:
    if found.size is None:
        what = f"{plural(found.count, 'set')} of {plural(found.shape.order, 'cell')} whose sum is always S"
    else:
        what = f"{plural(found.count, 'minimal relation')} among at most {plural(found.size, 'cell')}"
    if found.complete:
        return Paragraph(f"{bodies_as_subject(found.domain)} have {what}{_classes_text(found)}.", "yes")
    return Paragraph(f"Incomplete. {bodies_as_subject(found.domain)} show {what} so far{_classes_text(found)}.", "open")


def _lemma_lines(found: Discovery) -> Document:
    if not found.lemmas:
        return []
    lemmas = first_equations(found.lemmas, _SPELLED_LEMMAS)
    text = f"Beyond their linear equations, the conditions force {listing(lemmas)}."
    return [Paragraph(f"{text} This was proved as a claim, and what follows takes it as a lemma.")]


def _class_step(found: Discovery, first: Relation, images: int) -> Step:
    text = pretty(first.identity.equation()) + mod_clause(found.domain.modulus)
    text += f", and {plural(images, 'mirror image')}." if images else "."
    if first.certificate:
        text += f" Proof: {recipe_text(first.certificate.terms)}."
    weights = {cell: "x" if found.size is None else f"{first.identity[cell]:+}" for cell in first.cells}
    return written(text, figures=(Figure(found.shape, weights),) if found.shape.size <= _DRAWN_CELLS else ())


def discovery_document(found: Discovery, limit: int | None = None) -> Document:
    """One small grid for each class, with the weights in its cells."""
    evidence = [] if found.evidence is None else [evidence_line(found.evidence)]
    if found.reason:
        return [empty_line(found.domain, found.reason), *evidence]
    classes = islice(groupby(found.relations, lambda relation: relation.family), limit)
    steps = [_class_step(found, first, len(images)) for _, (first, *images) in classes]
    ending = evidence if found.complete else [Paragraph(_INCOMPLETE)]
    return [_headline(found), *_lemma_lines(found), Steps(steps), *ending]


def discovery_json(found: Discovery, limit: int | None = None) -> Json:
    """Every relation, with the number of its class. Conditions add keys."""
    relations = [
        {"identity": str(r.identity), "cells": list(map(place_json, r.cells)), "class": r.family}
        | ({"certificate": certificate_json(r.certificate)} if r.certificate else {})
        for r in found.relations[:limit]
    ]
    keys = versioned({"relations": relations, "count": str(found.count), "classes": str(found.classes)})
    if found.domain == Domain(found.shape, found.kinds):
        return keys
    return keys | {
        "domain_text": str(BodiesOf(found.domain)),
        "modulus": found.domain.modulus,
        "lemmas": list(map(str, found.lemmas)),
        "complete": found.complete,
        "evidence": found.evidence,
        "reason": found.reason,
    }
