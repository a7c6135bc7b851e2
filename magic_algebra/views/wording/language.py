"""A domain in words.

These words are saved as a claim's ``domain_text``, and ``verify`` holds a file to them. So they are part of the stored
format, and cannot change without a migration.
"""

from collections.abc import Sequence
from itertools import pairwise

from magic_algebra.core.forms import Rational
from magic_algebra.core.kinds import describe
from magic_algebra.core.values import listing, pretty
from magic_algebra.language.domain import BodiesOf, Domain
from magic_algebra.language.terms import Level, within
from magic_algebra.views.wording import words

_SPELLED_NUMBERS = 9


def _numbers_text(numbers: Sequence[Rational]) -> str:
    if not numbers:
        return "no numbers at all"
    steps = {later - earlier for earlier, later in pairwise(numbers)}
    if steps == {1} and len(numbers) > 2:
        return f"the numbers {numbers[0]} to {numbers[-1]}"
    if len(numbers) <= _SPELLED_NUMBERS:
        return f"the {'numbers' if len(numbers) > 1 else 'number'} {listing(map(str, numbers))}"
    return f"the {len(numbers):,} numbers {', '.join(map(str, numbers[:4]))}, ..., {numbers[-1]}"


def adjective(domain: Domain) -> str:
    """What stands before the kinds: "real ", "normal " or nothing."""
    if domain.is_called_normal:
        return "" if domain.jumps else "normal "
    return "" if values_clause(domain) else "real "


def values_clause(domain: Domain) -> str:
    """Such as " on distinct whole numbers"; nothing where the adjective says it all."""
    if domain.is_called_normal:
        return ""
    if domain.numbers is not None:
        return f" on {_numbers_text(domain.numbers)}, {'each at most once' if domain.distinct else 'with repeats'}"
    if domain.modulus is not None:
        return f" mod {domain.modulus}" + (", with distinct cells" if domain.distinct else "")
    flags = {"distinct": domain.distinct, "positive": domain.positive, "non-negative": domain.nonnegative}
    said = [word for word, is_set in flags.items() if is_set]
    if not said and not domain.integers:
        return ""
    return f" on {' '.join([*said, 'whole' if domain.integers else 'real'])} numbers"


def conditions_clause(domain: Domain) -> str:
    """Such as ", where S = 15 and odd(a[1,1])"; or nothing."""
    said = [pretty(form.equation()) for form in domain.givens]
    alone = len(domain.where) == 1 and not said
    said += [pretty(str(formula) if alone else within(formula, Level.NOT)) for formula in domain.where]
    return f", where {listing(said)}" if said else ""


@words.register
def _bodies_of(fact: BodiesOf) -> str:
    domain = fact.domain
    bodies = f"{adjective(domain)}{describe(domain.shape, domain.kinds)}{' that jumps build' if domain.jumps else ''}"
    return f"{bodies}{values_clause(domain)}{conditions_clause(domain)}"
