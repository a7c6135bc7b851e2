"""The count for every line sum: its polynomials, its first values and its generating function."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from magic_algebra.cones.formulas import CountFormula
from magic_algebra.cones.polynomials import Polynomial
from magic_algebra.cones.series import Series
from magic_algebra.core import limits
from magic_algebra.core.forms import ONE, SUM, join_terms
from magic_algebra.core.values import plural, pretty, show
from magic_algebra.views.cone_answers import cone_answer_json
from magic_algebra.views.documents import Document, Json, Paragraph, Table, count_json
from magic_algebra.views.spaces import bodies_before_a_verb, empty_line
from magic_algebra.views.wording.cones import WORD_OF_NORMALIZ, comparison_text, ranges_text

__all__ = ["count_formula_document", "count_formula_json", "terms_csv"]

_SHOWN_PERIOD = 30  # past this, only the first few polynomials are shown
_FIRST_FEW = 3
_SHOWN_TERMS = 60  # of a numerator
_LISTED_REMAINDERS, _LINE = 20, 80  # characters


def _power(base: str, exponent: int) -> str:
    if not exponent:
        return ONE
    return base if exponent == 1 else f"{base}**{exponent}"


def _sum_text(letter: str, terms: Iterable[tuple[int, int]]) -> str:
    """Exponents with their coefficients, in the order given. The first coefficient that is not 0 is positive."""
    return join_terms((_power(letter, exponent), weight) for exponent, weight in terms if weight)


def _bracketed(text: str) -> str:
    return f"({text})" if " " in text else text


def _polynomial_text(polynomial: Polynomial) -> str:
    content, factors = polynomial
    sums = [_sum_text(SUM, reversed(list(enumerate(reversed(x.coefficients))))) for x in factors]
    if content == 1 and [x.power for x in factors] == [1]:
        return sums[0]
    parts = [_power(_bracketed(text), x.power) for text, x in zip(sums, factors, strict=True)]
    if content.numerator != 1 or not parts:
        parts.insert(0, str(content.numerator))
    return "*".join(parts) + ("" if content.denominator == 1 else f"/{content.denominator}")


def _numerator_terms(series: Series) -> list[tuple[int, int]]:
    return [(exponent, weight) for exponent, weight in enumerate(series.numerator) if weight]


def _denominator_factors(series: Series) -> list[str]:
    return [_power(f"(1 - {_power('x', k)})", times) for k, times in Counter(series.exponents).items()]


def _series_text(series: Series) -> str:
    top, factors = _sum_text("x", _numerator_terms(series)), _denominator_factors(series)
    if not factors:
        return top
    return f"{_bracketed(top)}/{factors[0] if len(factors) == 1 else _bracketed('*'.join(factors))}"


def _polynomial_rows(polynomials: Sequence[Polynomial]) -> list[tuple[str, str]]:
    """Remainders with the same polynomial share a row. If one row has very many, it comes last, as the others."""
    remainders: dict[Polynomial, list[int]] = defaultdict(list)
    for remainder, polynomial in enumerate(polynomials):
        remainders[polynomial].append(remainder)
    rows = [(ranges_text(found), pretty(_polynomial_text(x))) for x, found in remainders.items()]
    longest = max(rows, key=lambda row: len(row[0]))
    if len(longest[0]) <= _LISTED_REMAINDERS:
        return rows
    return [*(row for row in rows if row != longest), ("others", longest[1])]


def _polynomials_document(formula: CountFormula) -> Document:
    period, nouns = formula.period, f"{formula.domain.shape.noun}s"
    every_sum = f"every line sum S from {formula.valid_from} up"
    lead = f"For {every_sum}, the number of {bodies_before_a_verb(formula.domain)}"
    if period == 1:
        (polynomial,) = formula.first_polynomials(1)
        return [Paragraph(f"{lead} is:", "yes"), Paragraph(pretty(_polynomial_text(polynomial)))]
    lead += f" is a polynomial in S. Which one depends on the remainder of S when divided by {period:,}"
    if period > limits.PERIOD.most:
        return [
            Paragraph(f"{lead}.", "yes"),
            Paragraph("They are too many to list. --sum S gives the count at any S."),
        ]
    polynomials = formula.first_polynomials(period if period <= _SHOWN_PERIOD else _FIRST_FEW)
    table = Table((f"S mod {period}", nouns), _polynomial_rows(polynomials), words=(0, 1))
    if period <= _SHOWN_PERIOD:
        return [Paragraph(f"{lead}:", "yes"), table]
    rest = f"These are the first {_FIRST_FEW} of {period:,}. --json has them all, and --sum S gives the count at any S."
    return [Paragraph(f"{lead}:", "yes"), table, Paragraph(rest)]


def _terms_document(formula: CountFormula) -> Document:
    rows = [(str(line_sum), f"{count:,}") for line_sum, count in enumerate(formula.terms) if count]
    last = len(formula.terms) - 1
    if not rows:
        return [Paragraph(f"There is none with a line sum up to {last}.")]
    gaps = "" if len(rows) == len(formula.terms) else f". For each other S up to {last}, there is none"
    return [Paragraph(f"These are the first counts{gaps}:"), Table(("S", f"{formula.domain.shape.noun}s"), rows)]


def _series_document(series: Series) -> Document:
    """A quotient that would not fit on a line comes in two parts."""
    lead = Paragraph("The count is also the coefficient of x^S in this generating function:")
    if len(whole := pretty(_series_text(series))) <= _LINE:
        return [lead, Paragraph(whole)]
    terms = _numerator_terms(series)
    if len(terms) <= _SHOWN_TERMS:
        top = _sum_text("x", terms)
    else:
        top = f"{_sum_text('x', terms[:_FIRST_FEW])} and {len(terms) - _FIRST_FEW:,} more terms, which --json has"
    bottom = " * ".join(factor.replace(" ", "") for factor in _denominator_factors(series))  # no line ends in a factor
    return [lead, Paragraph(pretty(top)), Paragraph(f"divided by {pretty(bottom)}")]


def _count_document(formula: CountFormula) -> Document:
    if formula.line_sum is None or formula.count is None:
        return []
    bodies = plural(formula.count, formula.domain.shape.noun)
    return [Paragraph(f"At S = {show(formula.line_sum)}, that is {bodies}.", "yes")]


def count_formula_document(formula: CountFormula) -> Document:
    """Long lists of polynomials and of terms are cut short, and say so."""
    if formula.reason:
        return [empty_line(formula.domain, formula.reason), Paragraph("So the count is 0 for every line sum.")]
    text = f"Evidence: solver, {WORD_OF_NORMALIZ}. {comparison_text(formula.compared, 'the same')}"
    evidence = [Paragraph(text, "aside")] if formula.evidence else []
    if not formula.fraction.exponents:
        only = f"Among the {bodies_before_a_verb(formula.domain)} there is only the one that is all zeros."
        return [Paragraph(only, "yes"), Paragraph("So the count is 1 at S = 0, and else 0."), *evidence]
    return [
        *_polynomials_document(formula),
        *_count_document(formula),
        *_terms_document(formula),
        *_series_document(formula.fraction),
        *evidence,
    ]


def count_formula_json(formula: CountFormula) -> Json:
    """The same for programs, in full."""
    own_keys = {
        "series": _series_text(formula.fraction),
        "terms": list(map(str, formula.terms)),
        "period": formula.period,
        "polynomials": list(map(_polynomial_text, formula.first_polynomials(formula.period))) or None,
        "valid_from": formula.valid_from,
        "sum": None if formula.line_sum is None else show(formula.line_sum),
        "count": count_json(formula.count),
    }
    return cone_answer_json(formula, own_keys)


def terms_csv(formula: CountFormula) -> list[str]:
    """A header, a line for each of the first line sums, and one for that which was asked for."""
    counts: dict[object, int | None] = dict(enumerate(formula.terms))
    if formula.line_sum is not None:
        counts[formula.line_sum] = formula.count
    return [f"{line_sum},{count}\n" for line_sum, count in [("S", "count"), *counts.items()]]
