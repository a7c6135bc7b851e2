"""The greatest and the least of some numbers, or of the cells."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

from magic_algebra.core.forms import Rational
from magic_algebra.language.evaluation import Subject
from magic_algebra.language.lowering import Algebra
from magic_algebra.language.scopes import MeaningError, Scope
from magic_algebra.language.terms import Function, Sort, Term, bare

__all__ = ["FUNCTIONS"]

Scalar = TypeVar("Scalar")
_NUMBER = Sort.NUMBER


def _extreme(name: str, pick: Callable[[Iterable[Rational]], Rational], flag: str) -> Iterator[Function]:
    """Bare, of a body, and of several numbers."""

    def lowered(algebra: Algebra[Scalar], values: Sequence[Scalar]) -> Scalar:
        return algebra.greatest(values) if pick is max else algebra.least(values)

    def of_the_body(body: Subject) -> Rational:
        return pick([1, body.shape.size] if body.domain.is_normal else body.values)

    def lowered_of_the_body(algebra: Algebra[Scalar]) -> Scalar:
        if algebra.domain.is_normal:
            return algebra.number(int(of_the_body(Subject(algebra.domain))))
        return lowered(algebra, algebra.body)

    def require_several(_scope: Scope, *args: Term) -> None:
        if len(args) == 1:
            advice = f'For its best value over all bodies, use find {flag} "{args[0]}"'
            raise MeaningError(f"{name}(...) picks among several numbers, and this is one. {advice}")

    yield Function(name, (), _NUMBER, of_the_body, lowered_of_the_body, bare, modular=False, example=name)
    yield Function(name, (Sort.BODY,), _NUMBER, lambda _, x: pick(x), lowered, modular=False, example=f"{name}(a)")
    yield Function(
        name,
        (_NUMBER,),
        _NUMBER,
        value=lambda _, *values: pick(values),
        algebra=lambda algebra, *values: lowered(algebra, values),
        repeats=True,
        require=require_several,
        modular=False,
        example=f"{name}(a11, a12)",
    )


FUNCTIONS = (*_extreme("max", max, "--maximize"), *_extreme("min", min, "--minimize"))
