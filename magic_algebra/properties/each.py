"""``check_each``."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Unpack

from magic_algebra.core.drawn import Drawn
from magic_algebra.formats.readers import Reader, ReadingOptions
from magic_algebra.formats.reading import Path, as_list, one_or_several
from magic_algebra.properties.checking import Report
from magic_algebra.properties.surveys import Damaged, list_kinds, survey

__all__ = ["Checked", "check_each"]


@dataclass(frozen=True)
class Checked(Drawn):
    """An entry of a list: its ``number`` and ``line``, from 1, and its ``report`` or else the ``error`` in it."""

    number: int
    line: int
    report: Report | None
    error: str | None = None


def check_each(
    source: Path, kind: str | Iterable[str] = "magic", **options: Unpack[ReadingOptions]
) -> Iterator[Checked]:
    """Check each body in a file or a text, as it is read. The options are those of ``read_grid``.

    >>> [entry.report.holds for entry in check_each("8,1,6,3,5,7,4,9,2\\n1,2,3,4,5,6,7,8,9")]
    [True, False]
    """
    kinds = list_kinds(kind)
    with one_or_several(source, Reader.of(**options), each=True) as found:
        for part in survey(as_list(found), kinds):
            if isinstance(part, Damaged):
                yield Checked(part.number, part.line, None, part.reason)
                continue
            for place, line in enumerate(part.read.lines):
                yield Checked(part.first + place, line, part.report(place))
