"""The single flags that commands share. Each means the same everywhere."""

from pathlib import Path
from typing import Annotated

from typer import Option

__all__ = ["Limit", "Plot", "Seed", "Timeout", "span", "unshielded", "whole"]

Limit = Annotated[int | None, Option("--limit", metavar="K", min=0, help="At most K results.")]
Seed = Annotated[int | None, Option("--seed", metavar="S", help="Makes random choices repeatable.")]
Timeout = Annotated[float | None, Option("--timeout", metavar="SECONDS", min=0, help="Give up after this long.")]
Plot = Annotated[Path | None, Option("--plot", metavar="FILE", help="Also draw it, as PNG, SVG or PDF.")]


def unshielded(text: str) -> str:
    """A value as it was typed. One with a leading minus was given a space, so as not to be taken for a flag."""
    return text.removeprefix(" ") if text.startswith(" -") else text


def whole(text: str | None, flag: str, default: int) -> int:
    """The value of a flag that takes a whole number, which may be written as ``10^9+1``."""
    from magic_algebra.formats.numbers import read_whole

    return default if text is None else read_whole(text, flag)


def span(text: str | None, flag: str) -> range | None:
    """The same where a range is allowed."""
    from magic_algebra.formats.numbers import read_range

    return None if text is None else read_range(text, flag)
