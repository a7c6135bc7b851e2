"""The errors that the library raises. A "no" is a result, never an error."""

from collections.abc import Iterable
from difflib import get_close_matches

__all__ = ["CheckError", "InputError", "LimitError", "clip", "unknown_name"]


class InputError(ValueError):
    """The input makes no sense. The message names the cause and what would work."""

    cell_index: int | None = None  # the place in reading order, if one cell of a grid is the cause


class LimitError(InputError):
    """The input makes sense, but is past a stated limit."""


class CheckError(RuntimeError):
    """One of our own results failed its re-check, and is withheld."""


def clip(text: str, length: int = 40) -> str:
    """Quote user text for a message, shortened and with control characters made visible."""
    return repr(text if len(text) <= length else text[: length - 3] + "...")


def unknown_name(what: str, name: str, known: Iterable[str]) -> InputError:
    """The error for a name that is not among the known ones."""
    names = list(known)
    close = get_close_matches(name.lower()[:100], names, n=1)
    guess = f" Did you mean '{close[0]}'?" if close else ""
    return InputError(f"unknown {what} {clip(name)}.{guess} Choose from: {', '.join(names)}")
