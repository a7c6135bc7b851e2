"""Multiplicative puzzles. Exponents add up as cells do in an ordinary puzzle, prime by prime; signs add up mod 2."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice, product
from math import lcm, prod

import sympy

from magic_algebra.core import limits
from magic_algebra.core.bodies import Body
from magic_algebra.core.clock import TimeUpError
from magic_algebra.core.errors import CheckError, InputError
from magic_algebra.core.forms import SUM, Form, Rational, Variable, ratio, variables_of
from magic_algebra.core.kinds import equations
from magic_algebra.core.shapes import cell_name, spoken
from magic_algebra.core.values import Value, is_rational, is_zero, listing, pretty, tidy
from magic_algebra.language.domain import Domain
from magic_algebra.linear.elimination import eliminate
from magic_algebra.puzzles.algebra import Reduction, linear_form, reduce
from magic_algebra.puzzles.letters import TooHardError
from magic_algebra.puzzles.product_steps import product_steps
from magic_algebra.puzzles.searching import Wishes
from magic_algebra.puzzles.statement import Answer, Findings, Puzzle, letters_in, put
from magic_algebra.search.enumeration import solution_batches
from magic_algebra.search.problems import Problem

__all__ = ["solve_products"]

_FACTORED_DIGITS = 30
_SIGN_PATTERNS = 1 << 12


def _exponents(value: Value) -> Form:
    """The exponent of each prime, named "#p", and of each letter in a value's size."""
    terms: list[tuple[Variable, Rational]] = []
    for base, power in (sympy.S.One * value).as_powers_dict().items():
        times = ratio(int(sympy.numer(power)), int(sympy.denom(power)))
        if base == 0:
            raise InputError(
                "with --product no cell may be 0: every line would need a 0, and nothing else would be fixed"
            )
        if base.is_Symbol:
            terms.append((base.name, times))
        elif base.is_Rational and len(str(base)) <= _FACTORED_DIGITS:
            terms += [(f"#{p}", int(k) * times) for p, k in sympy.factorrat(abs(base)).items()]
        else:
            raise TooHardError(
                f"with --product, cells are products of letters and numbers of up to {_FACTORED_DIGITS} digits"
            )
    return Form(terms)


def _size(exponents: Form) -> Value:
    bases = {v: sympy.Integer(int(v[1:])) if v[0] == "#" else sympy.Symbol(str(v)) for v in map(str, exponents)}
    value = sympy.Mul(*(bases[str(v)] ** sympy.Rational(w.numerator, w.denominator) for v, w in exponents.items()))
    return tidy(value) if value.is_Rational else value


def _is_negative(value: Value) -> bool:
    return bool((sympy.S.One * value).as_coeff_Mul()[0] < 0)


def _letter_powers(value: Value) -> dict[str, Rational]:
    return {str(name): times for name, times in _exponents(value).items() if str(name)[0] != "#"}


def _sign_patterns(puzzle: Puzzle, first: Iterable[Variable]) -> Iterator[set[Variable]]:
    """Each set of cells, and of letters as "=x", that can be the negative ones.

    Only the letters among ``first`` have a sign, and all signs of ``first`` turn up before any other changes.
    This is elimination mod 2 on bit masks, in which bit 0 is the constant.
    """
    variables = list(dict.fromkeys([*first, *variables_of(puzzle.shape)]))
    bit = {variable: 2 << place for place, variable in enumerate(variables)}
    rows = [
        sum(bit[v] for v, w in line.form.primitive().items() if w % 2) for line in equations(puzzle.shape, puzzle.kinds)
    ]
    for variable, value in puzzle.knowns.items():
        odd_letters = sum(bit.get(f"={name}", 0) for name, times in _letter_powers(value).items() if times % 2)
        rows.append(bit[variable] | odd_letters | _is_negative(value))
    if puzzle.positive or (puzzle.numbers and puzzle.numbers[0] >= 0):
        rows += [bit[variable] for variable in variables_of(puzzle.shape)]
    pivots: dict[int, int] = {}
    for row in rows:
        while row and (top := 1 << row.bit_length() - 1) in pivots:
            row ^= pivots[top]
        if row:
            pivots[top] = row
    free = [mask for mask in bit.values() if mask not in pivots]
    for choice in product((0, 1), repeat=len(free)) if 1 not in pivots else ():
        chosen = 1 | sum(mask for mask, negative in zip(reversed(free), choice, strict=True) if negative)
        for top in sorted(pivots):
            chosen |= top * ((pivots[top] & chosen).bit_count() % 2)
        yield {variable for variable in variables if chosen & bit[variable]}


@dataclass(frozen=True)
class _Sizes:
    """The exponents of each cell and of the line product, in primes, open letters and parameters.

    ``letters`` has the size of each forced letter, and ``named`` the letters that are solved as blanks.
    """

    puzzle: Puzzle
    forms: Mapping[Variable, Form]
    letters: Mapping[str, Value]
    named: Mapping[str, Value]

    @cached_property
    def positive_letters(self) -> set[str]:
        """The letters whose sign is not looked into: those that stay open, and those under a root."""
        powers = (pair for value in self.puzzle.knowns.values() for pair in _letter_powers(value).items())
        return {name for name, times in powers if name not in self.letters or times.denominator > 1}

    @cached_property
    def watched(self) -> list[Variable]:
        """The letters and cells whose signs decide the values of the letters, and of what is asked."""
        shape, asks = self.puzzle.shape, self.puzzle.asks
        names = letters_in([*self.named.values(), *(ask.expression for ask in asks)])
        signed = [f"={name}" for name in sorted(self.letters.keys() - self.positive_letters)]
        return [*signed, *(v for v in variables_of(shape) if (v if isinstance(v, str) else cell_name(v)) in names)]

    @cached_property
    def signs(self) -> list[set[Variable]]:
        return list(islice(_sign_patterns(self.puzzle, self.watched), _SIGN_PATTERNS + 1))

    @cached_property
    def telling_signs(self) -> list[set[Variable]]:
        """The first pattern for each choice of signs of what is watched."""
        firsts: dict[frozenset[Variable], set[Variable]] = {}
        for negative in self.signs:
            firsts.setdefault(frozenset(negative.intersection(self.watched)), negative)
        return list(firsts.values())

    def _letters_in(self, body: Body, negative: set[Variable]) -> dict[str, Value]:
        signed = {name: -size if f"={name}" in negative else size for name, size in self.letters.items()}
        held = {cell_name(cell): body[cell] for cell in body.shape.cells()} if self.named else {}
        return signed | {name: put(value, held) for name, value in self.named.items()}

    def answers(self, sizes: list[Value], signs: Iterable[set[Variable]]) -> Iterator[Answer]:
        """The bodies of these sizes, with each pattern of signs, once their lines are multiplied out."""
        shape = self.puzzle.shape
        for negative in signs:
            values: dict[Variable, Value] = {
                c: -x if c in negative else x for c, x in zip(shape.cells(), sizes, strict=True)
            }
            cells = list(values.values())
            values[SUM] = prod(cells[: shape.order])
            for line in equations(shape, self.puzzle.kinds):
                form = line.form.primitive()
                if not is_zero(prod(values[c] ** form[c] for c in line.cells) - values[SUM] ** -form[SUM]):
                    raise CheckError("a multiplicative solution failed its check")
            body = Body.from_flat(shape, cells)
            letters = self._letters_in(body, negative)
            if self.puzzle.zero_denominator(letters) is None:
                yield Answer(body, tidy(values[SUM]), letters)


def _candidates(puzzle: Puzzle, sizes: _Sizes) -> tuple[list[Rational], bool]:
    """The sizes that a cell may have, and whether the puzzle itself implies that list."""
    if puzzle.numbers is not None:
        return sorted({max(x, -x) for x in puzzle.numbers if x}), True
    total = _size(sizes.forms[SUM])
    fixed = [x for x in map(_size, sizes.forms.values()) if isinstance(x, int)]
    multiple = total if isinstance(total, int) else 6**puzzle.shape.order * lcm(*fixed) ** 2
    limits.NUMBERS.require(int(sympy.divisor_count(multiple)))
    return [int(x) for x in sympy.divisors(multiple)], isinstance(total, int)


def _placed(puzzle: Puzzle, sizes: _Sizes, candidates: list[Rational], wishes: Wishes) -> Iterator[Answer]:
    """Pack each candidate's exponents into one whole number, so that the ordinary search can add them up."""
    exponents = [_exponents(x) for x in candidates]
    fixed = {v: form for v, form in sizes.forms.items() if all(str(name)[0] == "#" for name in form)}
    if any(v not in fixed for v in puzzle.knowns):
        raise TooHardError("with --product, no method here places numbers while letters stay open")
    forms = [*exponents, *fixed.values()]
    base = 8 * puzzle.shape.order * int(max((max(w, -w) for form in forms for w in form.values()), default=0) + 1)
    worth = {prime: base**place for place, prime in enumerate(sorted({str(v) for form in forms for v in form}))}
    size_of = dict(sorted((form.at(worth), x) for form, x in zip(exponents, candidates, strict=True)))
    repeats = len(sizes.signs) > 1 or bool(sizes.signs[0]) or not (puzzle.distinct or puzzle.numbers)
    extra = tuple(Form.of(v) - fixed[v].at(worth) for v in puzzle.knowns)
    ordered = list(size_of.values())
    domain = Domain(puzzle.shape, puzzle.kinds, tuple(size_of), distinct=not repeats, givens=extra)
    for rows in solution_batches(Problem(domain), wishes.deadline):
        for row in rows.tolist():
            wishes.deadline.check()
            yield from sizes.answers([ordered[place] for place in row], sizes.signs)


def _collect(puzzle: Puzzle, answers: Iterable[Answer], implied: bool, wishes: Wishes) -> Findings:
    findings, bodies = Findings(evidence="witness"), set[Body]()
    values: list[set[Value]] = [set() for _ in puzzle.asks]
    thorough = implied and (wishes.count or bool(puzzle.asks))
    try:
        for answer in answers:
            if puzzle.has_conditions and not puzzle.accepts(answer.body):
                continue
            bodies.add(answer.body)  # a letter that is squared gives one body with either sign
            if len(bodies) <= max(wishes.keep, 2):
                findings.answers.append(answer)
            for seen, ask in zip(values, puzzle.asks, strict=True):
                seen.add(answer.value_of(ask))
            if len(bodies) > max(wishes.keep, 2) and not thorough:
                break
        else:
            if implied:
                findings.count, findings.evidence = len(bodies), "exhaustive"
    except TimeUpError:
        findings.reason = "the time ran out during the search"
    findings.values = [None if findings.count is None else seen for seen in values]
    if len(bodies) < 2 and findings.count != 1 and not findings.reason:
        findings.reason = (
            "no placing of the numbers works"
            if implied
            else "the numbers could be of any size, and those tried settle nothing"
        )
    return findings


def _open_signs(answers: Sequence[Answer]) -> str:
    """Words for the letters that can have more than one value; nothing if there is none."""
    values = {name: dict.fromkeys(pretty(a.letters[name]) for a in answers) for name in sorted(answers[0].letters)}
    choices = [f"{name} = {listing(texts, 'or')}" for name, texts in values.items() if len(texts) > 1]
    return f"the grid allows {listing(choices)}" if choices else ""


def _family(puzzle: Puzzle, sizes: _Sizes, parameters: list[str]) -> Findings:
    cells = [sizes.forms[cell] for cell in puzzle.shape.cells()]
    if puzzle.distinct and len(set(cells)) < len(cells):
        if len(sizes.signs) > 1 or sizes.signs[0]:
            raise TooHardError("two cells have the same size, and no method here tells whether signs can part them")
        return Findings.impossible(puzzle, "two cells would be equal", "symbolic")
    answers = list(sizes.answers([_size(form) for form in cells], sizes.telling_signs if parameters else sizes.signs))
    if not answers:
        return Findings.impossible(puzzle, "a denominator would be 0", "symbolic")
    count = None if parameters or len(sizes.signs) > _SIGN_PATTERNS else len({answer.body for answer in answers})
    findings = Findings(answers, count, reason=_open_signs(answers), evidence="symbolic")
    for ask in puzzle.asks:
        seen = {answer.value_of(ask) for answer in answers}
        is_open = letters_in(seen) & set(parameters) or len(sizes.telling_signs) > _SIGN_PATTERNS
        findings.values.append(None if is_open else seen)
    if parameters:
        families: dict[frozenset[tuple[str, Value]], Answer] = {}  # one for each set of values of the letters
        for answer in answers:
            families.setdefault(frozenset(answer.letters.items()), answer)
        plain = {name: sympy.prime(1000 + k) if puzzle.distinct else 1 for k, name in enumerate(parameters)}
        findings.parameters, findings.answers = parameters, list(families.values())
        findings.example = Body.from_flat(puzzle.shape, [put(x, plain) for x in answers[0].body.values()])
        if len(sizes.signs) > 1:
            findings.reason = ": ".join(filter(None, ["other patterns of signs work too", findings.reason]))
    return findings


def _named_blanks(puzzle: Puzzle) -> dict[str, Value]:
    """Lone letters that are better solved as blanks, so that they may be negative, each in terms of its cell."""
    letters, blanks = {}, list[Variable]()
    for cell, name in reversed(puzzle.lone_letters.items()):
        form = linear_form(puzzle.knowns[cell])
        rest = reduce(puzzle.shape, puzzle.kinds, (v for v in puzzle.knowns if v not in (cell, *blanks)))
        if form and (puzzle.integers or puzzle.numbers or set(rest.known).issuperset(rest.form(cell))):
            blanks.append(cell)
            letters[name] = tidy((sympy.Symbol(cell_name(cell)) - form.constant) / (sympy.S.One * form[f"={name}"]))
    return letters


def solve_products(posed: Puzzle, wishes: Wishes) -> Findings:
    """Solve a puzzle whose lines have one product. No cell is 0, and letters that stay open are positive."""
    letters = _named_blanks(posed)
    cells = {cell: name for cell, name in posed.lone_letters.items() if name in letters}
    asks = [
        replace(
            ask,
            expression=put(ask.expression, letters),
            cells=(*ask.cells, *(c for c, x in cells.items() if x in letters_in([ask.expression, *ask.denominators]))),
            denominators=tuple(put(x, letters) for x in ask.denominators),
        )
        for ask in posed.asks
    ]
    puzzle = replace(posed.without(cells), asks=tuple(asks))
    return _solve(puzzle, reduce(puzzle.shape, puzzle.kinds, puzzle.knowns), letters, wishes)


def _solve(puzzle: Puzzle, reduction: Reduction, named: Mapping[str, Value], wishes: Wishes) -> Findings:
    logs = {variable: _exponents(value) for variable, value in puzzle.knowns.items()}
    relations = [relation.substitute(logs) for relation in reduction.relations]
    primes = sorted({str(v) for form in relations for v in form} - puzzle.letters)
    forced = eliminate(relations, [*sorted(puzzle.letters, key=lambda x: (x == SUM, x), reverse=True), *primes])
    if not forced.keys().isdisjoint(primes):
        involved = [
            v
            for v in puzzle.knowns
            if any(v in r for r, left in zip(reduction.relations, relations, strict=True) if left)
        ]
        clues = listing(
            f"{spoken(v, puzzle.shape).replace('sum', 'product')} = {pretty(puzzle.knowns[v])}" for v in involved
        )
        return Findings.impossible(puzzle, f"the clues {clues} cannot all hold", "symbolic")
    names = reduction.parameters(puzzle.letters)
    values = {v: form.substitute(forced) for v, form in logs.items()}
    values |= {v: Form.of(name) * (puzzle.shape.order if v == SUM else 1) for v, name in names.items()}
    forms = {v: reduction.form(v).substitute(values) for v in reduction.variables}
    sizes = _Sizes(puzzle, forms, {str(name): _size(form) for name, form in forced.items()}, named)
    if not sizes.signs and sizes.positive_letters:
        raise TooHardError("there is no solution with positive letters, and no method here for negative ones")
    if not sizes.signs:
        return Findings.impossible(puzzle, "the signs of the clues cannot all hold", "symbolic")
    fixed = {v: _size(form) for v, form in forms.items() if v not in logs and not form.keys() & set(names.values())}
    for variable, size in fixed.items():
        if (
            (puzzle.integers or puzzle.numbers)
            and not letters_in([size])
            and not (isinstance(size, int) if puzzle.integers else is_rational(size))
        ):
            what = spoken(variable, puzzle.shape).replace("sum", "product")
            return Findings.impossible(puzzle, f"{what} would have the size {pretty(size)}", "symbolic")
    if puzzle.integers or puzzle.numbers is not None:
        candidates, implied = _candidates(puzzle, sizes)
        findings = _collect(
            puzzle, _placed(puzzle, sizes, candidates, wishes), implied and len(sizes.signs) <= _SIGN_PATTERNS, wishes
        )
        for k, ask in enumerate(puzzle.asks):
            settled = not letters_in([ask.expression]) - set(map(cell_name, ask.cells)) and all(
                c in fixed or c in logs for c in ask.cells
            )
            if settled and len(sizes.signs) == 1 and findings.answers:
                findings.values[k] = {findings.answers[0].value_of(ask)}
    else:
        findings = _family(puzzle, sizes, list(names.values()))
    signed = len(sizes.signs) > 1 or bool(sizes.signs[0])
    if sizes.positive_letters:
        assumed = f"this takes {listing(sorted(sizes.positive_letters))} to be positive"
        findings.reason = f"{findings.reason}, and {assumed}" if findings.reason else assumed
    findings.steps = product_steps(puzzle, reduction, fixed, signed)
    return findings
