"""The verdict on jumps for all orders at once."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from magic_algebra.core.shapes import Shape
from magic_algebra.core.values import listing, pretty
from magic_algebra.jumps.any_order import JumpOrders
from magic_algebra.views.documents import Code, Document, Json, Paragraph, Table
from magic_algebra.views.jumps import cause_blocks, matrix_lines, moves_json, moves_table
from magic_algebra.views.wording.jumps import one_of_kind

if TYPE_CHECKING:
    from sympy import Expr

    from magic_algebra.jumps.formulas import CellFormula

__all__ = ["orders_document", "orders_json"]

_LISTED_PRIMES = 30
_DRAWN_CELLS = 400


def _divisors(primes: Sequence[int]) -> str:
    """Such as "2 or 3"."""
    if len(primes) <= _LISTED_PRIMES:
        return listing(map(str, primes), "or")
    first = ", ".join(map(str, primes[:_LISTED_PRIMES]))
    return f"{first} or any of {len(primes) - _LISTED_PRIMES:,} more primes up to {primes[-1]} (--json lists them)"


def _orders(primes: Sequence[int] | None) -> str:
    if primes is None:
        return "no order"
    return "every odd order" if len(primes) == 1 else f"every order that is not divisible by {_divisors(primes)}"


def _headline(result: JumpOrders) -> Paragraph:
    what = one_of_kind(f"{' '.join(result.kinds)} {Shape(3, result.moves.dim).noun}")
    if result.excluded_primes is None:
        return Paragraph(f"Not valid at any order: these jumps never give {what} of more than one cell.", "no")
    gives = f"give {what} at {_orders(result.excluded_primes)}, and at no other."
    if result.valid:
        return Paragraph(f"Valid: these jumps {gives}", "yes")
    return Paragraph(f"Not at every odd order. These jumps {gives}", "no")


def _first_orders(result: JumpOrders) -> Paragraph:
    works = f"They work at the orders {', '.join(map(str, result.first_orders))}, ... "
    first, odd = result.first_failing_order, result.first_failing_odd_order
    if first is None:
        return Paragraph(f"{works}No jumps at all work at an even order.")
    and_odd = f", and the first odd one is {odd}" if odd not in (None, first) else ""
    return Paragraph(f"{works}The first order that fails is {first}{and_odd}.")


def _failure(result: JumpOrders) -> Document:
    if result.failure is None:
        return []
    shape = result.failure.moves.shape
    _, *drawn = cause_blocks(result.failure, with_grid=shape.size <= _DRAWN_CELLS)
    return [Paragraph(f"Take order {shape.order}. {result.failure.cause}"), *drawn]


def _coordinate(x: Expr) -> str:
    """A coordinate of the start, which may have to be taken round the edge."""
    from sympy import Mod

    if remainders := x.atoms(Mod):
        return f"1 + ({pretty(str(remainders.pop().args[0]))}) mod n"
    return pretty(str(x))


def _formula(formula: CellFormula) -> Document:
    start = ", ".join(map(_coordinate, formula.start))
    names = [f"t{place}" for place in range(1, len(formula.digits) + 1)]
    worth = ["t1", "n*t2", *(f"n^{place}*{name}" for place, name in enumerate(names[2:], 2))]
    lines = [f"a[{','.join(map(str, formula.indices))}] = 1 + {' + '.join(worth)}"]
    lines += [f"{name} = ({pretty(str(digit))}) mod n" for name, digit in zip(names, formula.digits, strict=True)]
    document: Document = [
        Paragraph(f"At each order n that works, write 1 in cell ({start}). Then the cells hold these numbers:"),
        Code(lines),
    ]
    if formula.divisor != 1:
        document.append(Paragraph(f"Here w is the number for which {formula.divisor}w leaves the remainder 1 mod n."))
    return document


def _kinds(result: JumpOrders) -> Document:
    rows = [(kind, _orders(primes)) for kind, primes in result.by_kind.items()]
    return [Table(("kind", "works at"), rows, words=(0, 1))] if rows else []


def _algebra(result: JumpOrders) -> Document:
    inverse = result.moves.inverse
    rule = "In algebra (prove jump-orders): let J have the block moves as its columns."
    if inverse is None:
        return [Paragraph(f"{rule} {result.reason}", "aside")]
    lines = matrix_lines("adj J", inverse.rows)
    document: Document = [
        Paragraph(f"{rule} Its inverse A is the matrix adj J divided by det J = {inverse.determinant}.", "aside"),
        Code(lines) if lines else Paragraph("adj J is too wide to show. --json has it.", "aside"),
    ]
    document += [Paragraph(str(cause), "aside") for cause in result.causes]
    if len(result.excluded_primes or ()) > len(result.causes):
        document.append(Paragraph("And so on for the larger primes.", "aside"))
    return document


def orders_document(result: JumpOrders) -> Document:
    """The orders that work, the first that fails, a start and the formula, and the algebra behind them."""
    document: Document = [_headline(result), moves_table(result.moves)]
    document += [Paragraph(note, "aside") for note in result.notes]
    if result.excluded_primes is not None:
        document.append(_first_orders(result))
    document += _failure(result)
    if result.formula:
        document += _formula(result.formula)
    return [*document, *_kinds(result), *_algebra(result)]


def orders_json(result: JumpOrders) -> Json:
    """The same for programs."""
    formula, inverse = result.formula, result.moves.inverse
    return {
        "order": result.order,
        "dim": result.moves.dim,
        "kinds": result.kinds,
        "valid": result.valid,
        "excluded_primes": result.excluded_primes,
        "first_failing_order": result.first_failing_order,
        "first_failing_odd_order": result.first_failing_odd_order,
        "moves": moves_json(result.moves),
        "reason": result.reason,
        "determinant": str(inverse.determinant if inverse else 0),
        "adjugate": inverse.rows if inverse else None,
        "start": list(map(str, formula.start)) if formula else None,
        "formula": str(formula.number) if formula else None,
        "divisor": str(formula.divisor) if formula else None,
        "by_kind": result.by_kind,
        "notes": result.notes,
    }
