"""What Tab offers. Commands and flags come from the parser, and names from the tables that define them."""

import re
from collections.abc import Iterable, Iterator, Sequence

from prompt_toolkit.completion import CompleteEvent, Completer, Completion, PathCompleter
from prompt_toolkit.document import Document
from typer.core import TyperCommand, TyperGroup, TyperOption

from magic_algebra.cli.explorer.lines import LAST
from magic_algebra.cli.explorer.session import Session
from magic_algebra.cli.explorer.standing import command_in
from magic_algebra.cli.formats import DOCUMENTS

__all__ = ["Completions"]

_BETWEEN_WORDS = re.compile(r"""[\s"']+""")
_NAME = re.compile(r"[^\W\d]\w*$")
_STATEMENTS = ("CLAIM", "STATEMENT", "EXPR", "E")  # the metavars of what is written in the language
_FILES = ("FILE", "DIR", "GRID")


def _theorems() -> list[str]:
    from magic_algebra.theorems.catalogue import CHAPTERS, ENTRIES

    return [*ENTRIES, *(chapter.name for chapter in CHAPTERS)]


def _claims() -> list[str]:
    from magic_algebra.claims.named import NAMED

    return list(NAMED)


def _language() -> list[str]:
    from magic_algebra.language.functions import BINDERS, SHORTHANDS, TABLE

    names = [*TABLE, *BINDERS, *(name for name, _ in SHORTHANDS)]
    return [name for name in names if name.isidentifier()]


def _bodies() -> list[str]:
    from magic_algebra.formats.sources import GALLERY

    return [LAST, *(f"@{name}" for name in GALLERY)]


def _choices(command: str | None, flag: str) -> Iterable[str]:
    """The names that a flag takes."""
    from magic_algebra.constructions.methods import METHODS as CONSTRUCTIONS
    from magic_algebra.core.kinds import KINDS
    from magic_algebra.formats.conditions import OVER
    from magic_algebra.jumps.named import RECIPES
    from magic_algebra.puzzles.posing import METHODS as WAYS_TO_SOLVE

    table: dict[str, Iterable[str]] = {
        "--kind": KINDS,
        "--recipe": RECIPES,
        "--format": (*DOCUMENTS, "csv", "lean"),
        "--method": CONSTRUCTIONS if command == "build" else WAYS_TO_SOLVE,
        "--over": OVER,
    }
    return table.get(flag, ())


def _starting_with(typed: str, names: Iterable[str]) -> Iterator[Completion]:
    for name in dict.fromkeys(names):
        if name.startswith(typed):
            yield Completion(name, -len(typed))


def _statement(text: str, with_claims: bool) -> Iterator[Completion]:
    """The name of a claim, which may have several words, or the word of the language that is being typed."""
    claims = list(_starting_with(text, _claims())) if with_claims else []
    yield from claims
    is_within_a_claim = bool(claims) and " " in text
    if not is_within_a_claim and (name := _NAME.search(text)):
        yield from _starting_with(name[0], _language())


def _files(word: str) -> Iterable[Completion]:
    return PathCompleter().get_completions(Document(word), CompleteEvent())


def _value(metavar: str | None, word: str, text: str) -> Iterator[Completion]:
    """For an argument, or the value of a flag. ``text`` is all of it so far, and ``word`` its last word."""
    if metavar in _STATEMENTS:
        yield from _statement(text, with_claims=metavar == "CLAIM")
    if metavar == "GRID":
        yield from _starting_with(word, _bodies())
    if metavar in _FILES:
        yield from _files(word)
    if metavar == "NAME...":
        yield from _starting_with(word, _theorems())


def _after_command(command: TyperCommand | TyperGroup, before: Sequence[str], word: str) -> Iterator[Completion]:
    options = {flag: option for option in command.params if isinstance(option, TyperOption) for flag in option.opts}
    if word.startswith("--") or word == "-":
        yield from _starting_with(word, [*options, "--help"])
        return
    flag = next((earlier for earlier in reversed(before) if earlier in options), None)
    if flag and not options[flag].is_flag:
        yield from _starting_with(word, _choices(command.name, flag))
        yield from _value(options[flag].metavar, word, word)
        return
    for argument in command.params:
        if not isinstance(argument, TyperOption):
            yield from _value(argument.metavar, word, " ".join([*before, word]))


class Completions(Completer):
    """Completes the word before the cursor."""

    def __init__(self, session: Session) -> None:
        self._session = session

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        self._session.warm_up.wait()
        parser, text = self._session.parser, document.text_before_cursor
        *before, word = _BETWEEN_WORDS.split(text.lstrip())
        if before[:1] == ["help"]:
            before = before[1:]
            if not before:
                yield from _starting_with(word, parser.commands)
                return
        command, length = command_in(parser, before)
        if isinstance(command, TyperGroup) and length == len(before):
            names = list(_starting_with(word, command.commands))
            yield from names
            if names or length:
                return
        if length == 0:
            command, _ = command_in(parser, ["claim"])
        yield from _after_command(command, before[length:], word)
