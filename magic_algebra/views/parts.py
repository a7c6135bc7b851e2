"""What is usually part of another result, shown by itself: a body, a certificate, a jump combination."""

from __future__ import annotations

from typing import TYPE_CHECKING

from magic_algebra.core.reasons import Figure
from magic_algebra.core.shapes import place
from magic_algebra.core.values import listing
from magic_algebra.views.documents import Document, Figures, Paragraph
from magic_algebra.views.wording.certificates import certificate_figures, recipe_text, statement_text

if TYPE_CHECKING:
    from magic_algebra.checker.certificates import Certificate
    from magic_algebra.core.bodies import Body
    from magic_algebra.jumps.listing import Combination
    from magic_algebra.jumps.whole_lists import WholeCombination

__all__ = ["body_document", "certificate_document", "combination_document", "whole_combination_document"]


def body_document(body: Body) -> Document:
    """Its planes."""
    return [Figures([Figure.of(body)])]


def certificate_document(certificate: Certificate) -> Document:
    """What it sets out to show, and from which lines. Showing a certificate does not check it."""
    return [
        Paragraph(f"A certificate for {statement_text(certificate)}."),
        Paragraph(f"To derive it, {recipe_text(certificate.terms)}."),
        Figures(certificate_figures(certificate)),
    ]


def combination_document(combination: Combination) -> Document:
    """The moves in both notations, and a start."""
    moves, start, start_count = combination
    text = f"step {moves.text('step')}, block {moves.text('block')}, start {place(start)}"
    return [Paragraph(text if start_count is None else f"{text}, one of {start_count:,}")]


def whole_combination_document(combination: WholeCombination) -> Document:
    """The moves in both notations, and the orders at which they are valid."""
    moves, excluded = combination
    orders = f"orders not divisible by {listing(map(str, excluded), 'or')}"
    return [Paragraph(f"step {moves.text('step')}, block {moves.text('block')}, {orders}")]
