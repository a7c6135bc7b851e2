"""Which quantities are whole, if some variables are: Euclid's algorithm on their general forms."""

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import NamedTuple

from magic_algebra.checker.polynomials import Polynomial, letter
from magic_algebra.core.forms import ONE, Form, Rational, Variable, name_of, ratio

__all__ = ["Lattice"]


class _Whole(NamedTuple):
    """A sum of whole variables with whole weights, and its ``value`` in the free ones."""

    value: Form
    written: Form

    def less(self, times: Rational, other: "_Whole") -> "_Whole":
        return _Whole(self.value - other.value * times, self.written - other.written * times)


class Lattice:
    """The sums, with whole weights, of 1 and of the whole variables of a general form."""

    def __init__(self, general: Mapping[Variable, Form], is_whole: Callable[[str], bool]) -> None:
        self._forms = {v: form for v, form in general.items() if is_whole(name_of(v))}
        self._is_whole = is_whole

    def _without_whole_terms(self, variable: Variable) -> _Whole:
        """Taking these off at once leaves little for Euclid."""
        form = self._forms[variable]
        whole = Form((v, x) for v, x in form.items() if x.denominator == 1 and (v == ONE or v in self._forms))
        return _Whole(form - whole, Form.of(variable) - whole)

    @cached_property
    def _basis(self) -> dict[Variable, _Whole]:
        """In echelon form: by the first variable of each, with the constant last."""
        free = [v for v, form in self._forms.items() if form == {v: 1}]
        basis = {v: _Whole(Form.of(v), Form.of(v)) for v in [*free, ONE]}
        for row in map(self._without_whole_terms, self._forms):
            while row.value:
                lead = min(row.value, key=_place)
                if lead not in basis:
                    basis[lead] = row
                    break
                row = row.less(row.value[lead] // basis[lead].value[lead], basis[lead])
                if lead in row.value:
                    row, basis[lead] = basis[lead], row
        return basis

    def fraction(self) -> Form | None:
        """A form that the equations make zero, though it is whole but for its constant; or None."""
        if all(form.constant.denominator == 1 for form in self._forms.values()):
            return None
        for variable, form in self._forms.items():  # the plainest reason first
            if form.is_constant and form.constant.denominator > 1:
                return Form.of(variable) - form
        least = self._basis[ONE]
        return least.written - least.value if least.value.constant.denominator > 1 else None

    def _short(self, form: Form) -> Form | None:
        """A multiple of one whole variable, or the sum or the difference of two, that is the form up to a constant."""
        by_slope = {value - value.constant: v for v, value in reversed(self._forms.items())}
        slope = form - form.constant
        lead = next(iter(slope), ONE)
        guesses = [Form.of(v) * ratio(slope[lead], x[lead]) for x, v in by_slope.items() if lead in x]
        for sign in (1, -1):
            others = ((v, by_slope.get((slope - x) * sign)) for x, v in by_slope.items())
            guesses += [Form([(v, 1), (other, sign)]) for v, other in others if other is not None]
        for guess in guesses:
            rest = form - guess.substitute(self._forms)
            if rest.is_constant and Polynomial.linear(guess + rest).denominator == 1:
                return guess + rest
        return None

    @cached_property
    def _coordinates(self) -> dict[str, Polynomial]:
        """Each leading variable in terms of the basis, whose members are named by their leads, with a prime."""
        solved: dict[Variable, Form] = {}
        for lead in sorted(self._basis.keys() - {ONE}, key=_place, reverse=True):
            value = self._basis[lead].value
            rest = (value - Form.of(lead) * value[lead]).substitute(solved)
            solved[lead] = (Form.of(f"{name_of(lead)}'") - rest) * ratio(1, value[lead])
        return {name_of(lead): Polynomial.linear(form) for lead, form in solved.items()}

    def as_whole(self, polynomial: Polynomial) -> Polynomial | None:
        """A polynomial in the free variables, written with whole coefficients in the whole ones; or None."""
        members = {f"{name_of(lead)}'": Polynomial.linear(row.written) for lead, row in self._basis.items()}
        inside = polynomial.substituted(lambda name: self._coordinates.get(name) or letter(name))
        names = {name for monomial in inside.terms for name in monomial} - members.keys()
        if inside.denominator > 1 or not all(map(self._is_whole, names)):
            return None
        return inside.substituted(lambda name: members.get(name) or letter(name))

    def form_as_whole(self, form: Form) -> Polynomial | None:
        """The same for a linear form, in as few variables as is easy."""
        found = self.as_whole(Polynomial.linear(form))
        short = self._short(form) if found is not None and found.degree else None
        return found if short is None else Polynomial.linear(short)


def _place(variable: Variable) -> tuple[bool, str]:
    return variable == ONE, name_of(variable)
