"""What the names in a claim mean at a given shape, and whether its parts fit together."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Literal, NamedTuple, TypeAlias

from magic_algebra.core import limits
from magic_algebra.core.digits import limited_power, limited_product
from magic_algebra.core.errors import InputError, unknown_name
from magic_algebra.core.expressions import COMPARISONS, Node, number, pointed
from magic_algebra.core.forms import Rational, ratio
from magic_algebra.core.kinds import KINDS
from magic_algebra.core.shapes import LETTERS, SQUARE, Cell, Shape, cell_name
from magic_algebra.language.grammar import FUNCTIONS

__all__ = ["BODY", "DOMAINS", "Claim", "Domain", "OneShapeError", "group_cells", "mentions", "resolve"]

Domain: TypeAlias = Literal["space", "normal", "jumps"]
DOMAINS: tuple[Domain, ...] = ("space", "normal", "jumps")
BODY = Node("name", name="a")

_NUMBER, _BODY, _PLACE, _TRUTH = "a number", "a body", "a position", "a statement"
_PREDICATES = (*KINDS, "normal", "distinct", "bimagic")
_GROUPS = ("corners", "edges", "diagonal", "antidiagonal")
_SYNONYMS = {"C": "corners", "E": "edges", "center": "centre", "col": "column", "most_perfect": "most-perfect"}
_SIGNATURES = {
    **dict.fromkeys(_PREDICATES, (_BODY, _TRUTH)),
    **dict.fromkeys(("det", "trace", "sum"), (_BODY, _NUMBER)),
    **dict.fromkeys(("inverse", "transpose"), (_BODY, _BODY)),
    **dict.fromkeys(("even", "odd"), (_NUMBER, _TRUTH)),
    **dict.fromkeys(("pos", "step", "block"), (_NUMBER, _PLACE)),
    **dict.fromkeys(("row", "column", "diagonal", "abs"), (_NUMBER, _NUMBER)),
    "opposite": (_PLACE, _PLACE),
}
_SQUARES_ONLY = ("det", "trace", "inverse", "transpose", "row", "column", "diagonal", "antidiagonal")


class OneShapeError(InputError):
    """The claim is written for one shape, and was put to another. A range must not skip that shape."""


def mentions(tree: Node, *names: str) -> bool:
    """Does any of these names or functions occur?"""
    return any(node.name in names for node in tree.walk())


def _is_body(node: Node) -> bool:
    return node.name in ("a", "inverse", "transpose") or (node.op != "call" and any(map(_is_body, node.args)))


def _calculate(operation: str, values: Sequence[Rational]) -> Rational:
    """One operation on constants, within the limit on digits."""
    first, last = values[0], values[-1]
    if not first and (operation == "over" or (operation == "^" and last < 0)):
        raise InputError("the claim divides by zero")
    match operation:
        case "+":
            return ratio(sum(values))
        case "*":
            return limited_product(values)
        case "^":
            return limited_power(first, int(last))
        case "over":
            return ratio(1, first)
        case "mod":
            return ratio(first % last)
    return -first if operation == "neg" else max(first, -first)


@dataclass(frozen=True)
class Claim:
    """A claim whose names are resolved for a shape and a domain."""

    tree: Node
    shape: Shape
    domain: Domain

    def constant(self, node: Node) -> Rational | None:
        """The value of a part that is the same for all bodies, or None."""
        if node.op == "number":
            return node.value
        if node.op == "name":
            fixed = {"max": self.shape.size, "S": self.shape.magic_constant} if self.domain != "space" else {}
            return (fixed | {"n": self.shape.order, "d": self.shape.dim}).get(node.name)
        if node.op not in ("+", "*", "neg", "over", "^", "mod") and node.name != "abs":
            return None
        values = []
        for arg in node.args:
            if (value := self.constant(arg)) is None:
                return None
            values.append(value)
        return _calculate(node.name or node.op, values)

    @cached_property
    def assumptions(self) -> tuple[Node, ...]:
        """That no denominator is zero. Each holds for the whole claim, wherever the division stands."""
        denominators = []
        for node in self.tree.walk():
            if node.name == "inverse" or node.op == "over" or (node.op == "^" and self.whole(node.args[1]) < 0):
                divisor = node.args[0]
                if self.constant(divisor) is None:
                    denominators.append(Node("call", (divisor,), "det") if _is_body(divisor) else divisor)
        conditions = (Node("!=", (denominator, number(0))) for denominator in denominators)
        return tuple({str(condition): condition for condition in conditions}.values())

    @property
    def hypothesis(self) -> Node | None:
        """What stands before ``implies``, if that joins the whole claim."""
        return self.tree.args[0] if self.tree.op == "implies" else None

    def whole(self, node: Node) -> int:
        """The value of a part that resolving has found to be a whole constant."""
        return int(self.constant(node) or 0)


@lru_cache(maxsize=256)
def group_cells(name: str, index: int, shape: Shape) -> tuple[Cell, ...]:
    """The cells of a row, a column, a diagonal, the corners, the edge middles or the centre."""
    n = shape.order
    if name in ("row", "column"):
        return tuple((index - 1, k) if name == "row" else (k, index - 1) for k in range(n))
    if name == "diagonal":
        return tuple((k, k if index == 1 else n - 1 - k) for k in range(n))
    return tuple(shape.corners() if name == "corners" else (c for c in shape.cells() if sum(c) % 2))


def _factors(node: Node) -> tuple[Node, ...]:
    """The letters of a name such as ``PQ`` or ``nS``, which is their product; nothing for any other part."""
    if node.op != "name" or not re.fullmatch(r"[PQRUMWXYZCESn]{2,}(a\d\d+)?", node.name):
        return ()
    return tuple(Node("name", name=letter, at=node.at) for letter in re.findall(r"a\d+|.", node.name))


class _Part(NamedTuple):
    node: Node
    sort: str
    degree: int = 1


@dataclass(frozen=True)
class _Resolver:
    claim: Claim
    text: str

    def fail(self, message: str, node: Node) -> InputError:
        return pointed(message, self.text, node.at)

    def expect(self, part: _Part, sort: str) -> Node:
        if sort == _PLACE and part.node.op == "cell":
            coordinates = tuple(number(x + 1) for x in part.node.cell)
            return Node("tuple", coordinates, at=part.node.at, label=str(part.node))
        if sort == _PLACE != part.sort and part.node.op in ("neg", "+"):
            return replace(part.node, args=tuple(self.expect(_Part(arg, _NUMBER), sort) for arg in part.node.args))
        if part.sort != sort:
            advice = " Compare it with something, as in a11 = a22." if sort == _TRUTH else ""
            raise self.fail(f"this is {part.sort}, but {sort} is needed here.{advice}", part.node)
        return part.node

    def whole(self, node: Node, what: str, low: int | None = None, high: int | None = None) -> int:
        value = self.claim.constant(node)
        if not isinstance(value, int) or (low is not None and value < low) or (high is not None and value > high):
            span = f" from {low} to {high}" if high is not None else f" from {low} up" if low is not None else ""
            raise self.fail(f"{what} must be a fixed whole number{span}", node)
        return value

    def cell(self, cell: Cell, node: Node, label: str = "") -> _Part:
        shape = self.claim.shape
        if len(cell) != shape.dim or not all(0 <= x < shape.order for x in cell):
            raise self.fail(f"a {shape} has no cell {cell_name(cell)}; --order and --dim choose another size", node)
        return _Part(Node("cell", cell=cell, at=node.at, label=label), _NUMBER)

    def name(self, node: Node) -> _Part:
        shape, name = self.claim.shape, _SYNONYMS.get(node.name, node.name)
        letters = {letter: cell for cell, letter in LETTERS.items()}
        if (name in letters or node.name == "C" or name == "edges") and shape != SQUARE:
            advice = "Give --order 3, or write cells like a[1,2], centre and corners"
            raise OneShapeError(str(self.fail(f"{node.name} has a meaning at 3x3 only. {advice}", node)))
        if name in letters:
            return self.cell(letters[name], node)
        if short := re.fullmatch(r"a_?(\d{2,})", name):
            if shape.order > 9 and len(short[1]) != shape.dim:
                raise self.fail("past order 9, write cells with brackets, like a[1,12]", node)
            return self.cell(tuple(int(x) - 1 for x in short[1]), node)
        if name == "centre" and shape.order % 2:
            return self.cell((shape.order // 2,) * shape.dim, node, "centre")
        if name in _PREDICATES or (name.endswith("diagonal") and name in _GROUPS):
            argument = BODY if name in _PREDICATES else number(1 + (name != "diagonal"))
            return self.part(Node("call", (argument,), name if name in _PREDICATES else "diagonal", at=node.at))
        if name in ("a", "S", "n", "d", "max", "corners", "edges"):
            return _Part(replace(node, name=name), _BODY if name == "a" else _NUMBER)
        if line := re.fullmatch(r"(row|column|col)_?(\d{1,9})", name):
            return self.part(Node("call", (number(int(line[2]), node.at),), line[1], at=node.at))
        if factors := _factors(node):
            return self.part(Node("*", factors, at=node.at))
        if name == "centre":
            raise self.fail(f"a {shape} has no centre cell", node)
        known = ("S", "n", "d", "max", "a11", "centre", *_GROUPS[:1], *FUNCTIONS[1:])
        raise self.fail(
            str(unknown_name("name", name, known)).partition(" Choose")[0] + " claim --list shows the language.", node
        )

    def call(self, node: Node, parts: list[_Part]) -> _Part:
        shape, name = self.claim.shape, _SYNONYMS.get(node.name, node.name)
        if name == "entrywise" and len(parts) == 2:
            return self.power(replace(node, op=".^", name=""), parts)
        if name == "sum" and all(part.sort == _NUMBER for part in parts):
            return parts[0] if len(parts) == 1 else self.sum(Node("+", at=node.at), parts)
        if name == "opposite" and len(parts) == 1 and parts[0].node.op == "cell":
            return self.cell(shape.opposite(parts[0].node.cell), node, f"opposite({parts[0].node})")
        if name not in _SIGNATURES or len(parts) != 1:
            raise self.fail(
                f"claims have no function {name} of {len(parts)} argument(s); claim --list shows the language", node
            )
        (part,), (takes, gives) = parts, _SIGNATURES[name]
        argument = self.expect(part, takes)
        if name in _SQUARES_ONLY and shape.dim != 2:
            raise self.fail(f"{name} has a meaning for squares only", node)
        if name in ("pos", "step", "block") and self.claim.domain not in ("jumps", "normal" if name == "pos" else ""):
            raise self.fail(f"{name} needs --over jumps" + " or --over normal" * (name == "pos"), node)
        highest = {
            "row": shape.order,
            "column": shape.order,
            "diagonal": 2,
            "pos": shape.size,
            "step": shape.dim,
            "block": shape.dim,
        }
        if name in highest:
            self.whole(argument, f"the number in {name}(...)", 1, highest[name])
        if name == "bimagic":
            both = [Node("call", (x,), "magic") for x in (argument, Node(".^", (argument, number(2))))]
            return _Part(Node("and", tuple(both), at=node.at), _TRUTH, 2 * part.degree)
        degree = part.degree * shape.order if name in ("det", "inverse") else max(part.degree, 1)
        return _Part(Node("call", (argument,), name, at=node.at), gives, degree)

    def power(self, node: Node, parts: list[_Part]) -> _Part:
        base, exponent = parts[0], self.whole(parts[1].node, "an exponent")
        sort = _BODY if node.op == ".^" or base.sort == _BODY else _NUMBER
        if sort == _BODY and node.op == "^" and self.claim.shape.dim != 2:
            raise self.fail("a matrix power needs a square; a.^2 squares each cell", node)
        if node.op == ".^":
            self.whole(parts[1].node, "an entrywise exponent", 0)
        result = replace(node, args=(self.expect(base, sort), parts[1].node))
        times = abs(exponent) * (self.claim.shape.order if sort == _BODY and exponent < 0 else 1)
        return _Part(result, sort, 0 if self.claim.constant(result) is not None else max(base.degree, 1) * times)

    def sum(self, node: Node, parts: list[_Part]) -> _Part:
        sort = _PLACE if any(part.sort == _PLACE for part in parts) else _BODY if parts[0].sort == _BODY else _NUMBER
        return _Part(
            replace(node, args=tuple(self.expect(part, sort) for part in parts)), sort, max(p.degree for p in parts)
        )

    def product(self, node: Node, parts: list[_Part]) -> _Part:
        others = [part for part in parts if part.sort != _NUMBER]
        sort = others[0].sort if others else _NUMBER
        for part in others:
            self.expect(part, _PLACE if sort == _PLACE else _BODY)
        if len(others) > 1 and (sort == _PLACE or self.claim.shape.dim != 2):
            raise self.fail("only numbers, and squares as matrices, can be multiplied together", others[1].node)
        for part in parts if sort == _PLACE else ():
            if part.sort == _NUMBER:
                self.whole(part.node, "a factor of a position")
        result = replace(node, args=tuple(part.node for part in parts))
        self.claim.constant(result)
        return _Part(result, sort, sum(part.degree for part in parts))

    def combine(self, node: Node, parts: list[_Part]) -> _Part:
        match node.op:
            case "call":
                return self.call(node, parts)
            case "^" | ".^":
                return self.power(node, parts)
            case "*":
                return self.product(node, parts)
            case "+" | "neg":
                return self.sum(node, parts)
            case "tuple":
                if len(parts) != self.claim.shape.dim:
                    raise self.fail(f"a position has {self.claim.shape.dim} coordinates here", node)
                for part in parts:
                    self.whole(part.node, "a coordinate")
                return _Part(replace(node, args=tuple(part.node for part in parts)), _PLACE)
            case "mod" if parts[0].sort == _PLACE:
                if self.claim.constant(parts[1].node) != self.claim.shape.order:
                    raise OneShapeError(str(self.fail("positions wrap round the body: write mod n", parts[1].node)))
                return parts[0]
            case "mod" | "over":
                if node.op == "mod":
                    self.whole(parts[1].node, "a modulus", 1)
                if node.op == "over" and self.claim.constant(parts[0].node) == 0:
                    raise self.fail("the claim divides by zero", node)
                return _Part(
                    replace(node, args=tuple(self.expect(p, _NUMBER) for p in parts)), _NUMBER, parts[0].degree
                )
            case op if op in COMPARISONS:
                sides = self.sum(node, parts)
                if op not in ("=", "!="):
                    self.expect(sides, _NUMBER)
                return _Part(sides.node, _TRUTH, sides.degree)
        return _Part(replace(node, args=tuple(self.expect(part, _TRUTH) for part in parts)), _TRUTH)

    def part(self, node: Node) -> _Part:
        if node.op == "number":
            return _Part(node, _NUMBER, 0)
        if node.op in ("name", "cell"):
            return self.name(node) if node.op == "name" else self.cell(node.cell, node)
        if node.op == "^" and (factors := _factors(node.args[0])) and not self.text[: node.at].rstrip().endswith(")"):
            raised = replace(node, args=(factors[-1], node.args[1]))  # as in PQ^2, where P is not raised
            return self.part(Node("*", (*factors[:-1], raised), at=node.at))
        found = self.combine(node, [self.part(arg) for arg in node.args])
        limits.DEGREE.require(found.degree)
        return found


def resolve(tree: Node, text: str, shape: Shape, domain: Domain) -> Claim:
    """Give the names their meaning. An error points at its place in the text."""
    resolver = _Resolver(Claim(tree, shape, domain), text)
    return Claim(resolver.expect(resolver.part(tree), _TRUTH), shape, domain)
