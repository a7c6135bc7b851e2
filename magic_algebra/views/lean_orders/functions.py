"""From Lean's terms to the piecewise polynomials of the checker, and back. Lean checks all that is worked out so."""

from collections import Counter
from collections.abc import Sequence
from functools import reduce
from math import prod

from magic_algebra.checker.polynomials import Polynomial, letter
from magic_algebra.checker.symbolic import guards
from magic_algebra.checker.symbolic.comparisons import has_sign, is_multiple, remainder
from magic_algebra.checker.symbolic.forms import CONSTANT, LinearForm
from magic_algebra.checker.symbolic.guards import ONE, Condition, Guard, N, put_in
from magic_algebra.checker.symbolic.piecewise import Piece, Piecewise
from magic_algebra.core.forms import ratio
from magic_algebra.language.lowering import InexpressibleError
from magic_algebra.language.terms import NEGATIVE, POSITIVE, ZERO
from magic_algebra.views.lean_orders import syntax
from magic_algebra.views.lean_orders.syntax import Index, IndexOperation, Operation, Operator, Span, Term, Test
from magic_algebra.views.lean_orders.translation import SIGNS

__all__ = ["LINE_SUM", "condition_of", "guard_of", "index_of", "name_of", "sums_as_far_as", "term_of", "value_of"]

LINE_SUM = "S"
_RUNNING = "running"
_LARGEST_SHIFT = 100


def name_of(variable: syntax.Variable) -> str:
    """Its name in a polynomial."""
    return str(variable.number) if variable.number else guards.ORDER


def _variable(name: str) -> syntax.Variable:
    return syntax.ORDER if name == guards.ORDER else syntax.Variable(int(name), name)


def _joined(operator: Operator, x: Piecewise, y: Piecewise, context: Guard) -> Piecewise:
    match operator:
        case Operator.ADD:
            return x + y
        case Operator.SUB:
            return x - y
        case Operator.MUL:
            return x * y
        case Operator.DIV:  # a claim has a meaning only where its indices are whole
            return x.times(ratio(1, y.polynomial.constant))
        case Operator.MOD:
            return remainder(x, y.polynomial, context)
        case Operator.MIN:
            return x + (y - x) * has_sign(x - y, POSITIVE)
        case Operator.MAX:
            return x + (y - x) * has_sign(x - y, NEGATIVE)


def _index_value(index: Index, context: Guard) -> Piecewise:
    match index:
        case syntax.Whole(value):
            return Piecewise.of(value)
        case syntax.Variable():
            return Piecewise.of(letter(name_of(index)))
        case syntax.Opposite(x):
            return _index_value(x, context).times(-1)
        case IndexOperation(operator, left, right):
            return _joined(operator, _index_value(left, context), _index_value(right, context), context)


def condition_of(test: Test, context: Guard) -> Piecewise:
    """1 where the test holds, and 0 where it fails."""
    match test:
        case syntax.Comparison(relation, left, right):
            return has_sign(_index_value(left, context) - _index_value(right, context), SIGNS[relation])
        case syntax.Denial(denied):
            return condition_of(denied, context).denied()
        case syntax.Both(p, q):
            return condition_of(p, context) * condition_of(q, context)
        case syntax.Either(p, q):
            return (condition_of(p, context).denied() * condition_of(q, context).denied()).denied()


def guard_of(test: Test, context: Guard = ()) -> Guard:
    """The context, with as much of the test as one guard can say."""
    if isinstance(test, syntax.Both):
        return guard_of(test.right, guard_of(test.left, context))
    regions = [guard for guard, value in condition_of(test, context).regions() if value]
    shared = [x for x in regions[0] if all(x in guard for guard in regions)] if regions else []
    return (*context, *shared)


def _summed_value(term: syntax.Sum, last: Index, context: Guard) -> LinearForm:
    """The sum as far as ``last``, which may be its own variable."""
    name, running = name_of(term.span.variable), Piecewise.of(letter(_RUNNING))
    addend = value_of(term.addend, guard_of(syntax.Both(*term.span.bounds), context))
    from_first = has_sign(running - _index_value(term.span.first, context), POSITIVE | ZERO)
    to_last = has_sign(_index_value(last, context) - running, POSITIVE | ZERO)
    renamed = addend.mapped(lambda part: part.substituted({name: letter(_RUNNING)}))
    return renamed.times(from_first * to_last).summed([_RUNNING])


def _atom_value(term: Term, context: Guard) -> Piecewise:
    match term:
        case syntax.Numeral(value):
            return Piecewise.of(value)
        case syntax.Cast(index):
            return _index_value(index, context)
        case syntax.LineSum():
            return Piecewise.of(letter(LINE_SUM))
        case syntax.Sign(exponent):
            return is_multiple(_index_value(exponent, context), 2).times(2) - Piecewise.of(1)
    return Piecewise()


def _operation_value(operator: Operator, x: LinearForm, y: LinearForm) -> LinearForm:
    if operator in (Operator.ADD, Operator.SUB):
        return x + y if operator is Operator.ADD else x - y
    return x * y if operator is Operator.MUL else x * y.reciprocal()


def value_of(term: Term, context: Guard) -> LinearForm:
    """The value of a term for the square of zeros, wherever the context holds. S is a letter in it."""
    match term:
        case syntax.Negated(x):
            found = -value_of(x, context)
        case Operation(operator, left, right):
            found = _operation_value(operator, value_of(left, context), value_of(right, context))
        case syntax.Power(base, times):
            found = prod([value_of(base, context)] * times, start=LinearForm.of(ONE))
        case syntax.Choice(test, yes, no):
            holds = condition_of(test, context)
            found = value_of(yes, context).times(holds) + value_of(no, context).times(holds.denied())
        case syntax.Sum(span):
            found = _summed_value(term, span.last, context)
        case _:
            found = LinearForm.of(_atom_value(term, context))
    return found.mapped(lambda part: part.within(context))


def sums_as_far_as(span: Span, addend: Term, context: Guard) -> Term:
    """A closed form for the sum from the first value of the span to that of its variable."""
    value = _summed_value(syntax.Sum(span, addend), span.variable, context)
    return term_of(value, guard_of(syntax.Both(*span.bounds), context))


def _side(weights: Sequence[tuple[str, int]], constant: int) -> Index:
    """The addends that are positive."""
    addends: list[Index] = [
        _variable(name) if weight == 1 else IndexOperation(Operator.MUL, syntax.Whole(weight), _variable(name))
        for name, weight in weights
        if weight > 0
    ]
    if constant > 0 or not addends:
        addends.append(syntax.Whole(max(constant, 0)))
    return reduce(lambda left, right: IndexOperation(Operator.ADD, left, right), addends)


def index_of(linear: Polynomial) -> Index:
    """An index that equals a linear polynomial wherever that is whole."""
    whole = linear.cleared()
    weights = [(monomial[0], int(x)) for monomial, x in sorted(whole.terms.items()) if monomial]
    negated = [(name, -weight) for name, weight in weights]
    top = IndexOperation(Operator.SUB, _side(weights, int(whole.constant)), _side(negated, -int(whole.constant)))
    return top if linear.denominator == 1 else IndexOperation(Operator.DIV, top, syntax.Whole(linear.denominator))


def _test_of(condition: Condition) -> Test:
    weights, constant, modulus = condition
    if modulus:
        rest = IndexOperation(Operator.MOD, _side(weights, 0), syntax.Whole(modulus))
        return syntax.Comparison("=", rest, syntax.Whole(-constant % modulus))
    negated = [(name, -weight) for name, weight in weights]
    return syntax.Comparison("≤", _side(negated, -constant), _side(weights, constant))


def _monomial_term(size: int, letters: Sequence[Term]) -> Term:
    factors = letters if size == 1 and letters else [syntax.Numeral(size), *letters]
    return reduce(lambda left, right: Operation(Operator.MUL, left, right), factors)


def _polynomial_term(polynomial: Polynomial, order: Index = syntax.ORDER) -> Term:
    """With an index in the place of n."""
    letters: dict[str, Term] = {LINE_SUM: syntax.LineSum(), guards.ORDER: syntax.Cast(order)}
    addends = []
    for monomial, x in sorted(polynomial.cleared().terms.items()):
        size = _monomial_term(abs(int(x)), [letters.get(name) or syntax.Cast(_variable(name)) for name in monomial])
        addends.append(size if x > 0 else syntax.Negated(size))
    top = syntax.added(addends)
    return top if polynomial.denominator == 1 else Operation(Operator.DIV, top, syntax.Numeral(polynomial.denominator))


def _positive_term(polynomial: Polynomial) -> Term:
    """A polynomial in n, written in powers of n - k with positive coefficients."""
    for shift in range(_LARGEST_SHIFT):
        shifted = put_in(polynomial, {guards.ORDER: Polynomial.total([N, Polynomial.number(shift)])})
        if all(x > 0 for x in shifted.terms.values()):
            return _polynomial_term(shifted, IndexOperation(Operator.SUB, syntax.ORDER, syntax.Whole(shift)))
    raise InexpressibleError


def _pieces_term(pieces: Sequence[Piece]) -> Term:
    """A condition that several pieces share is tested once. Remainders come last, as they make the most cases."""
    addends = [_polynomial_term(value) for guard, value in pieces if not guard]
    waiting = [piece for piece in pieces if piece.guard]
    while waiting:
        uses = Counter(condition for piece in waiting for condition in piece.guard)
        shared = max(uses, key=lambda x: (uses[x], not x.modulus))
        within = [Piece(tuple(x for x in guard if x != shared), value) for guard, value in waiting if shared in guard]
        addends.append(syntax.Choice(_test_of(shared), _pieces_term(within)))
        waiting = [piece for piece in waiting if shared not in piece.guard]
    return syntax.added(addends)


def term_of(value: LinearForm, context: Guard) -> Term:
    """A term that has this value wherever the context holds."""
    top = _pieces_term(value.part(CONSTANT).within(context).pieces)
    return top if value.bottom == ONE else Operation(Operator.DIV, top, _positive_term(value.bottom))
