"""The space of the bodies of a domain: its dimension, a basis and the general form."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import count, islice

from magic_algebra.core import limits
from magic_algebra.core.bodies import Body
from magic_algebra.core.drawn import Drawn
from magic_algebra.core.errors import InputError
from magic_algebra.core.facts import Fact
from magic_algebra.core.forms import ONE, SUM, Form, Rational, Variable, variables_in, variables_of
from magic_algebra.core.kinds import Kinds, describe, read_kinds
from magic_algebra.core.shapes import Cell, Shape
from magic_algebra.core.sums import first_sum
from magic_algebra.core.values import Value, exact, form_value, tidy
from magic_algebra.formats.reading import GridLike, read_body
from magic_algebra.language.domain import BodiesOf, Domain
from magic_algebra.linear.elimination import eliminate, system
from magic_algebra.linear.lattices import short_forms, why_not_whole
from magic_algebra.linear.outsiders import flaw_in
from magic_algebra.linear.subtractions import Part, Subtraction, subtract_in_turn
from magic_algebra.linear.systems import as_system, cell_forms, why_unsolvable

__all__ = ["MEAN", "Space", "forms_of", "general_forms", "parameter_names", "plain_space", "space_of"]

MEAN = "M"


def parameter_names(how_many: int, taken: Iterable[str] = ()) -> list[str]:
    """Names for new parameters: A, B, ... while they are few, else t1, t2, ..."""
    avoid = set(taken)
    letters = [letter for letter in "ABCDFGHJKL" if letter not in avoid]
    if how_many <= len(letters):
        return letters[:how_many]
    numbered = (f"t{k}" for k in count(1))
    return list(islice((name for name in numbered if name not in avoid), how_many))


def general_forms(
    shape: Shape, kinds: Kinds, extra: Iterable[Form] = (), modulus: int | None = None
) -> dict[Variable, Form] | None:
    """Each cell, ``SUM`` and each letter of the extra equations, in terms of the free ones; None if these clash."""
    lines = [equation.form for equation in system(shape, kinds)]
    top_corners = shape.corners()[:2]
    order: list[Variable] = [cell for cell in reversed(list(shape.cells())) if cell not in top_corners]
    order += [*reversed(top_corners), SUM]
    extra = list(extra)
    letters = sorted(set(variables_in(extra)).difference(order), key=str, reverse=True)
    solved = eliminate([*lines, *extra], [*letters, *order], modulus)
    if ONE in solved:
        return None
    return {v: solved[v] if v in solved else Form.of(v) for v in [*variables_of(shape), *reversed(letters)]}


def forms_of(domain: Domain) -> dict[Variable, Form] | None:
    """The general forms that the equations of a domain leave; None if they contradict each other."""
    extra = (condition.form for condition in domain.conditions)
    return general_forms(domain.shape, domain.kinds, extra, domain.modulus)


@dataclass(frozen=True, repr=False)
class Space(Drawn):
    """All bodies of a domain whose conditions are linear equations: the ``offset`` plus multiples of the ``basis``.

    On the reals, ``mean`` is the mean of the cells: the first parameter M, or a number where the line sum is fixed.
    Each other parameter says how far its free cell lies above it. Mod a prime, each parameter is a free cell.
    On the whole numbers the parameters are whole, and without a ``mean`` they stand for no single cell.

    If there is no such body, ``reason`` says why.
    """

    domain: Domain
    parameters: tuple[str, ...]
    free_cells: tuple[Cell, ...]
    forms: Mapping[Cell, Form]
    mean: Form | None = None
    reason: str | None = None

    @property
    def shape(self) -> Shape:
        """The shape of the bodies."""
        return self.domain.shape

    @property
    def kinds(self) -> Kinds:
        """Their kinds."""
        return self.domain.kinds

    @property
    def is_plain(self) -> bool:
        """Does it hold all real bodies of its shape and kinds?"""
        return self.domain == Domain(self.shape, self.kinds)

    @property
    def dimension(self) -> int:
        """The number of parameters. As usual, a single body has 0 and the empty set has -1."""
        return -1 if self.reason else len(self.parameters)

    @property
    def count(self) -> int | None:
        """The number of bodies; None if they never end."""
        if self.reason:
            return 0
        if self.domain.modulus is None:
            return None if self.parameters else 1
        return int(self.domain.modulus**self.dimension)

    def _require_bodies(self) -> None:
        if self.reason:
            raise InputError(f"there are no {BodiesOf(self.domain)}: {self.reason}")

    @property
    def general(self) -> Body:
        """The body in the parameters that every body of the space is a case of."""
        self._require_bodies()
        return Body.from_flat(self.shape, map(form_value, self.forms.values()))

    @property
    def offset(self) -> Body | None:
        """The body at which all parameters are 0; None if that is the body of zeros, or if there is no body."""
        constants = [form.constant for form in self.forms.values()]
        return Body.from_flat(self.shape, constants) if any(constants) else None

    def vectors(self) -> Iterator[list[Rational]]:
        """The basis as flat lists, one for each parameter."""
        columns: dict[Variable, list[tuple[int, Rational]]] = {name: [] for name in self.parameters}
        for index, form in enumerate(self.forms.values()):
            for name, weight in form.items():
                if name != ONE:
                    columns[name].append((index, weight))
        for entries in columns.values():
            vector: list[Rational] = [0] * self.shape.size
            for index, weight in entries:
                vector[index] = weight
            yield vector

    @property
    def basis(self) -> tuple[Body, ...]:
        """The basis bodies, one for each parameter."""
        return tuple(Body.from_flat(self.shape, vector) for vector in self.vectors())

    def member(self, coefficients: Sequence[object]) -> Body:
        """The body with these values for the parameters."""
        self._require_bodies()
        if len(coefficients) != self.dimension:
            raise InputError(f"this space has {self.dimension} parameters, got {len(coefficients)} values")
        values = dict(zip(self.parameters, map(exact, coefficients), strict=True))
        modulus = self.domain.modulus
        if (self.domain.integers or modulus) and not all(isinstance(x, int) for x in values.values()):
            raise InputError(f"the {BodiesOf(self.domain)} take whole numbers for their parameters")
        cells = (form.at(values) for form in self.forms.values())
        return Body.from_flat(self.shape, (x % modulus for x in cells) if modulus else cells)

    def why_outside(self, body: Body) -> str | None:
        """Why a body of this shape is not in the space, or None if it is."""
        if body.shape != self.shape:
            raise InputError(f"this is a {body.shape}, but the space is of {describe(self.shape, self.kinds)}")
        flaw = self.reason or flaw_in(body, as_system(self.domain))
        return None if flaw is None else str(flaw)

    def express(self, grid: GridLike) -> tuple[Value, ...]:
        """The coefficients of a body in the basis."""
        body = read_body(grid)
        if reason := self.why_outside(body):
            wanted = " and ".join(self.kinds) if self.is_plain else f"among the {BodiesOf(self.domain)}"
            raise InputError(f"the {body.shape.noun} is not {wanted}: {reason}")
        if self.mean is None:
            equations = (self.forms[cell] - body[cell] for cell in self.free_cells)
            solved = eliminate(equations, self.parameters, self.domain.modulus)
            return tuple(solved[name].constant for name in self.parameters)
        mean = tidy(first_sum(body) * Fraction(1, body.order))
        above_mean = tuple(tidy(body[cell] - mean) for cell in self.free_cells)
        return above_mean if self.mean.is_constant else (mean, *above_mean)

    def _cell_of(self, parameter: str) -> Cell | None:
        """The cell that shows a parameter's value, once the offset and the earlier multiples are subtracted."""
        if parameter == MEAN:
            centre = (self.shape.order // 2,) * self.shape.dim
            return centre if self.shape.order % 2 and self.forms[centre] == Form.of(MEAN) else None
        if self.mean is None and self.domain.integers:
            return None
        others = [name for name in self.parameters if name != MEAN]
        return self.free_cells[others.index(parameter)]

    def _parts(self, coefficients: Sequence[Value]) -> Iterator[Part]:
        if (offset := self.offset) is not None:
            yield Part(None, 1, offset)
        for name, coefficient, vector in zip(self.parameters, coefficients, self.vectors(), strict=True):
            yield Part(name, coefficient, Body.from_flat(self.shape, vector), self._cell_of(name))

    def subtractions(self, grid: GridLike) -> Iterator[Subtraction]:
        """Take a body apart, as Theorem 2 does: subtract the offset and each multiple, until only zeros are left.

        >>> [step.left.tolist()[0] for step in plain_space(3).subtractions("8 1 6; 3 5 7; 4 9 2")]
        [[3, -4, 1], [0, -1, 1], [0, 0, 0]]
        """
        body = read_body(grid)
        return subtract_in_turn(body, self._parts(self.express(body)), self.domain.modulus)

    def __repr__(self) -> str:
        bodies = describe(self.shape, self.kinds) if self.is_plain else BodiesOf(self.domain)
        return f"<Space of {bodies}: {'empty' if self.reason else f'dimension {self.dimension}'}>"


def _free_cells(forms: Mapping[Cell, Form]) -> tuple[Cell, ...]:
    return tuple(cell for cell, form in forms.items() if form == {cell: 1})


def _real_space(domain: Domain, general: Mapping[Variable, Form]) -> Space:
    """The general forms, with n times the mean for the line sum, and the mean plus a parameter for each free cell."""
    forms = {cell: general[cell] for cell in domain.shape.cells()}
    order, free = domain.shape.order, _free_cells(forms)
    names = dict(zip(free, parameter_names(len(free)), strict=True))
    mean = general[SUM].substitute({SUM: order * Form.of(MEAN)}) * Fraction(1, order)

    def in_parameters(form: Form) -> Form:
        above_mean = [(names[cell], form[cell]) for cell in sorted(v for v in form if isinstance(v, tuple))]
        means = order * form.get(SUM, 0) + sum(weight for _, weight in above_mean)
        return Form([*(means * mean).items(), *above_mean, (ONE, form.constant)])

    parameters = tuple(names.values()) if mean.is_constant else (MEAN, *names.values())
    return Space(domain, parameters, free, {cell: in_parameters(form) for cell, form in forms.items()}, mean)


def _named_space(domain: Domain, free: tuple[Cell, ...], forms: Mapping[Cell, Form]) -> Space:
    """The space with these forms, in which each variable is named after a free cell so far."""
    names: dict[Variable, str] = dict(zip(free, parameter_names(len(free)), strict=True))
    places = {variable: place for place, variable in enumerate([*free, ONE])}
    named = {
        cell: Form((names.get(v, v), form[v]) for v in sorted(form, key=places.__getitem__))
        for cell, form in forms.items()
    }
    return Space(domain, tuple(names.values()), free, named)


def _weights(space: Space) -> list[Rational]:
    return [max(weight, -weight) for form in space.forms.values() for weight in form.values()]


def _lattice(real: Space, forms: Mapping[Cell, Form]) -> Space:
    """The whole bodies of a real space. They keep its basis if that reaches just these, and is as small as ours."""
    if flaw := why_not_whole(real.domain, forms):
        return _empty(real.domain, flaw)
    short = _named_space(real.domain, _free_cells(forms), short_forms(forms))
    first_row = list(short.forms.values())[: real.shape.order]
    mean = Form.combine((Fraction(1, real.shape.order), form) for form in first_row)
    is_whole = all(weight.denominator == 1 for weight in [*mean.values(), *_weights(real)])
    return real if is_whole and sum(_weights(real)) <= sum(_weights(short)) else short


def _empty(domain: Domain, reason: Fact) -> Space:
    return Space(domain, (), (), {}, reason=str(reason))


def _require_space(linear: Domain) -> None:
    """Refuse a domain whose bodies cannot be added and scaled, or for which no basis is worked out here."""
    instead = "To list such bodies use enumerate, and for one of them use find"
    if linear.numbers is not None or linear.distinct:
        flag = "--distinct" if linear.numbers is None else "--normal" if linear.is_normal else "--numbers"
        raise InputError(
            f"with {flag} there is no basis, as sums and differences of such bodies need not be such bodies. "
            f"Leave {flag} out, or give --integers or --modulus P in its place. {instead}"
        )
    if linear.where:
        raise InputError(
            f'basis takes only linear equations for --where, such as "S = 0", "a = transpose(a)" or "bordered", '
            f'and "{linear.where[0]}" is none. {instead}'
        )


@lru_cache(maxsize=8)
def space_of(domain: Domain) -> Space:
    """The bodies of a domain without a sign. One whose conditions are not all linear equations is refused."""
    linear = as_system(domain)
    _require_space(linear)
    if domain.modulus is not None:
        forms = cell_forms(linear)
        return _named_space(domain, _free_cells(forms), forms) if forms else _empty(domain, why_unsolvable(domain))
    if domain.integers:
        limits.LATTICE_CELLS.require(domain.shape.size, "Without --integers, the basis may be larger")
    general = forms_of(linear)
    if general is None:
        return _empty(domain, why_unsolvable(domain))
    real = _real_space(domain, general)
    return _lattice(real, cell_forms(linear) or {}) if domain.integers else real


def plain_space(order: int, dim: int = 2, kind: str | Iterable[str] = "magic") -> Space:
    """All real bodies of a kind."""
    shape = Shape(order, dim)
    return space_of(Domain(shape, read_kinds(kind, shape)))
