"""Typed terms. A term keeps ``n``, ``centre`` and the like as symbols, so it is the same at every order."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, IntEnum, auto
from importlib import import_module
from typing import ClassVar, NamedTuple, TypeAlias

from magic_algebra.core.forms import Rational

__all__ = [
    "ANY_SIGN",
    "NEGATIVE",
    "NOT_ZERO",
    "POSITIVE",
    "ZERO",
    "Apply",
    "Binding",
    "Clause",
    "Function",
    "Letter",
    "Level",
    "Meaning",
    "Notation",
    "Number",
    "Signs",
    "Sort",
    "Term",
    "applies",
    "bare",
    "infix",
    "letters_in",
    "open_letters_in",
    "open_subterms",
    "subterms",
    "within",
]

Signs: TypeAlias = frozenset[int]
NEGATIVE, ZERO, POSITIVE = frozenset({-1}), frozenset({0}), frozenset({1})
NOT_ZERO = NEGATIVE | POSITIVE
ANY_SIGN = NOT_ZERO | ZERO

# A body is its values in reading order, and a position its coordinates, counted from 1.
Meaning: TypeAlias = bool | Rational | Sequence[Rational]


class Sort(Enum):
    """What a term stands for."""

    NUMBER = "a number"
    BODY = "a body"
    PLACE = "a position"
    TRUTH = "a statement"


class Level(IntEnum):
    """How tightly a notation binds, loosest first."""

    IMPLIES = auto()
    OR = auto()
    AND = auto()
    NOT = auto()
    COMPARISON = auto()
    MOD = auto()
    SUM = auto()
    PRODUCT = auto()
    POWER = auto()
    ATOM = auto()


@dataclass(frozen=True)
class Notation:
    """How a function is printed, from its name and arguments."""

    level: Level
    write: Callable[[str, Sequence[Term]], str]


def within(term: Term, level: int) -> str:
    """The term, in brackets unless it binds this tightly."""
    own = term.level if isinstance(term, Apply) else Level.ATOM
    return str(term) if own >= level else f"({term})"


def infix(level: Level, space: str = " ") -> Notation:
    """The name between the arguments."""
    return Notation(level, lambda name, args: f"{space}{name}{space}".join([within(x, level + 1) for x in args]))


bare = Notation(Level.ATOM, lambda name, _args: name)
_called = Notation(Level.ATOM, lambda name, args: f"{name}({', '.join([str(x) for x in args])})")


@dataclass(frozen=True, eq=False)
class Function:
    """A row of the table of functions: all that the language knows about one of them.

    A comparison or property has ``signs``. Its ``value`` and ``algebra`` give a list of numbers, its *parts*, and
    it holds when each part has one of these signs; or, with ``some``, when one part has.
    """

    name: str
    takes: tuple[Sort, ...]
    gives: Sort
    # From a Subject and the values of the arguments.
    value: Callable[..., object]
    # From an Algebra and the lowered arguments. A statement among these is 1 if it is true, else 0.
    algebra: Callable[..., object] | None = None
    notation: Notation = _called
    # Whether it takes any number of arguments of its one sort.
    repeats: bool = False
    # The places of the arguments that are the same for all bodies. Lowering gets their values.
    fixed: tuple[int, ...] = ()
    # From a Scope and the argument terms. Raises MeaningError where the function has no meaning.
    require: Callable[..., None] | None = None
    # From a Domain, the argument terms and their degrees; by default the highest of those.
    degree: Callable[..., int] | None = None
    # From a Domain and the argument terms: the number that it divides by, or None.
    divisor: Callable[..., Term | None] | None = None
    signs: Signs | None = None
    some: bool = False
    # Like value, but giving its truth, where going through the parts would be slow.
    quick: Callable[..., bool] | None = None
    # Whether it has a meaning for residues mod a prime, which have no size; and whether it counts something.
    modular: bool = True
    counts: bool = False
    # What claim --list shows.
    example: str = ""

    _by_signature: ClassVar[dict[tuple[str, tuple[Sort, ...]], Function]] = {}

    def __post_init__(self) -> None:
        self._by_signature[self.name, self.takes] = self

    @property
    def is_called(self) -> bool:
        """Is it written as its name, with its arguments in brackets?"""
        return self.notation is _called

    @property
    def reads_the_body(self) -> bool:
        """Does it look at the body by itself, as S and row(1) do, and not through an argument?"""
        return not self.counts and len(self.fixed) == len(self.takes)

    def signs_when(self, truth: bool) -> Signs:
        """The signs that a part has if it holds, or if it fails."""
        signs = self.signs or frozenset()
        return signs if truth else ANY_SIGN - signs

    def __call__(self, *args: Term) -> Apply:
        """The term that applies it."""
        return Apply(self, args)

    def __reduce__(self) -> tuple[object, ...]:
        """Results can be pickled and copied, though a function holds lambdas."""
        return _function, (self.name, self.takes)

    def __repr__(self) -> str:
        return f"<Function {self.name}>"


def _function(name: str, takes: tuple[Sort, ...]) -> Function:
    import_module("magic_algebra.language.functions")
    return Function._by_signature[name, takes]


@dataclass(frozen=True)
class Number:
    """A whole number, from 0 up."""

    value: int
    sort: ClassVar[Sort] = Sort.NUMBER

    def __str__(self) -> str:
        return str(self.value)


@dataclass(frozen=True)
class Letter:
    """One of the user's own letters, or a parameter of a claim."""

    name: str
    sort: ClassVar[Sort] = Sort.NUMBER

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True, repr=False)
class Apply:
    """A function with its arguments. Its text reads back as the same term."""

    function: Function
    args: tuple[Term, ...]
    _hash: int = field(init=False, compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "_hash", hash((self.function, self.args)))

    @property
    def sort(self) -> Sort:
        """What it stands for."""
        return self.function.gives

    @property
    def level(self) -> Level:
        """How tightly its text binds."""
        return self.function.notation.level

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[object, ...]:
        return Apply, (self.function, self.args)

    def __str__(self) -> str:
        return self.function.notation.write(self.function.name, self.args)

    def __repr__(self) -> str:
        return f"<Term {self}>"


class Clause(NamedTuple):
    """``for name in source``: a body, two ends, or nothing for 1..n. Without a name, it is ``if source``."""

    name: str
    source: tuple[Term, ...]


@dataclass(frozen=True, repr=False)
class Binding(Apply):
    """A binder such as ``sum(a[i,i] for i)``. Its ``args`` are written out for one shape.

    The rest is the same at every order: its ``text``, what it repeats, and its clauses. There, bound names are letters.
    """

    text: str
    inner: Term = field(compare=False)
    clauses: tuple[Clause, ...] = field(compare=False)

    @property
    def level(self) -> Level:
        """It stands in brackets."""
        return Level.ATOM

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[object, ...]:
        return Binding, (self.function, self.args, self.text, self.inner, self.clauses)

    def __str__(self) -> str:
        return self.text


Term: TypeAlias = Number | Letter | Apply


def subterms(term: Term) -> Iterator[Apply]:
    """Each application in a term, the outermost first."""
    waiting = [term]
    while waiting:
        part = waiting.pop()
        if isinstance(part, Apply):
            yield part
            waiting.extend(reversed(part.args))


def _open_parts(term: Apply) -> tuple[Term, ...]:
    if isinstance(term, Binding):
        return term.inner, *(x for clause in term.clauses for x in clause.source)
    return term.args


def open_subterms(term: Term) -> Iterator[Apply]:
    """The same with no binder written out, and with what stands in its clauses."""
    if not isinstance(term, Apply):
        return
    yield term
    for part in _open_parts(term):
        yield from open_subterms(part)


def letters_in(term: Term) -> set[str]:
    """The names of its letters."""
    parts = [term, *(arg for part in subterms(term) for arg in part.args)]
    return {part.name for part in parts if isinstance(part, Letter)}


def open_letters_in(term: Term) -> set[str]:
    """The same with no binder written out, so that its bound names count too."""
    parts = [term, *(part for outer in open_subterms(term) for part in _open_parts(outer))]
    return {part.name for part in parts if isinstance(part, Letter)}


def applies(term: Term, *names: str) -> bool:
    """Is the term's outermost function one of these?"""
    return isinstance(term, Apply) and term.function.name in names
