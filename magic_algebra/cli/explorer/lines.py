"""From a typed line to the arguments of a command."""

import re
import shlex
from collections.abc import Collection, Sequence
from difflib import get_close_matches
from itertools import pairwise, takewhile

from magic_algebra.cli.shown import Shown
from magic_algebra.core.errors import InputError

__all__ = ["LAST", "arguments_of", "hint_for_claim", "require_no_standard_input", "split", "with_last"]

LAST = "@last"
_TAKE_ONE_TEXT = ("claim", "find", "solve", "check", "assume")
_PROGRAM = re.compile(r"(\$ +)?(magic-algebra|python3? run\.py)( +|$)")
_FLAG = re.compile(r"--[A-Za-z]|-h$")
_TYPO = 0.75  # how alike a word and a command must be
_QUOTES = str.maketrans("“”„‘’", '"""\'\'')


def split(line: str) -> list[str]:
    """The words of a line, which may be pasted from the manual. A backslash is plain, as in a Windows path.

    >>> split('$ magic-algebra solve "? * *; * * 47; * 63 *" --hint  # first try')
    ['solve', '? * *; * * 47; * 63 *', '--hint']
    """
    text = line.strip().translate(_QUOTES)
    if program := _PROGRAM.match(text):
        text = text[program.end() :]
    lexer = shlex.shlex(text, posix=True)
    lexer.whitespace_split, lexer.escape = True, ""
    lexer.whitespace += "\u00a0"
    lexer.commenters = "#" if re.search(r"(^|\s)#(\s|$)|^#", text) else ""
    try:
        return list(lexer)
    except ValueError:
        raise InputError("a quotation mark is not closed") from None


def arguments_of(words: Sequence[str], commands: Collection[str]) -> list[str]:
    """What the shell would need. A line with no command is a claim, and a statement or a grid needs no quotes.

    >>> arguments_of(["corners", "=", "S", "--order", "4"], ["claim"])
    ['claim', 'corners = S', '--order', '4']
    """
    first, *rest = words
    if _FLAG.match(first):
        return list(words)
    if first.lower() not in commands:
        first, rest = "claim", list(words)
    text = list(takewhile(lambda word: not _FLAG.match(word), rest))
    if first.lower() in _TAKE_ONE_TEXT and text:
        rest = [" ".join(text), *rest[len(text) :]]
    return [first.lower(), *rest]


def with_last(arguments: Sequence[str], shown: Shown) -> list[str]:
    """The arguments with the last body in place of ``@last``."""
    pattern = re.compile(rf"(--[\w-]+=)?{LAST}", re.IGNORECASE)
    matches = ((argument, pattern.fullmatch(argument)) for argument in arguments)
    return [(match[1] or "") + shown.as_text() if match else argument for argument, match in matches]


def hint_for_claim(words: Sequence[str], commands: Collection[str]) -> str:
    """What else a line may have been meant for, if it made no sense as a claim."""
    if close := get_close_matches(words[0].lower()[:100], commands, n=1, cutoff=_TYPO):
        return f"This line was read as a claim. Did you mean the command {close[0]}?"
    if words[0].startswith("@") or any(";" in word for word in words):
        return "This line was read as a claim. For a grid, put solve or check before it."
    if any(sign in word for word in words for sign in "=<>"):
        return ""
    return "This line was read as a claim. help shows what else you can type."


def require_no_standard_input(arguments: Sequence[str]) -> None:
    """A command that read it would swallow the lines to come."""
    if any(word == "-" and before != "--out" for before, word in pairwise(arguments)):
        raise InputError("in the explorer, - cannot stand for standard input. Name a file, or type the grid")
