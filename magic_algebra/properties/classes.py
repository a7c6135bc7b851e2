"""Which bodies of a list are rotations or reflections of each other."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from magic_algebra.core import limits
from magic_algebra.core.bodies import Array, Body
from magic_algebra.core.symmetries import least_image

__all__ = ["ClassTally", "Classes"]

_NAMED_CLASSES = 5
_NAMED_MEMBERS = 8
_LABELLED = 0  # in place of a denominator


class SharedClass(NamedTuple):
    """A class of several bodies, and the numbers of its first ones."""

    size: int
    numbers: list[int]


class Classes(NamedTuple):
    """``sizes`` tells how many classes have each number of bodies. ``shared`` has the first that have several."""

    sizes: dict[int, int]
    shared: list[SharedClass]


class ClassTally:
    """Keeps the canonical forms, in a few bytes for each cell, until they are past the limit."""

    def __init__(self) -> None:
        self._forms: dict[object, list[Array]] = {}
        self._numbers: dict[object, list[Array]] = {}
        self._labels: dict[object, int] = {}
        self._bytes = 0

    def add(self, sort: object, forms: Array, numbers: Array) -> None:
        """Take the canonical forms of the bodies with these numbers. Those of another ``sort`` are never alike."""
        forms = forms.astype(np.min_scalar_type(-1 - int(abs(forms).max())))
        self._bytes += forms.nbytes
        if self._bytes > limits.CLASS_BYTES.most:
            self._forms.clear()
            self._numbers.clear()
            return
        self._forms.setdefault(sort, []).append(forms)
        self._numbers.setdefault(sort, []).append(numbers.astype(np.uint32))

    def add_body(self, body: Body, number: int) -> None:
        """Take any body. Expressions have no order, so they and huge numbers are replaced by labels."""
        array, denominator = body.scaled()
        if array.dtype == object:
            labels = [self._labels.setdefault(value, len(self._labels)) for value in body.values()]
            array, denominator = np.reshape(labels, array.shape), _LABELLED
        self.add((body.shape, denominator), least_image(array).reshape(1, -1), np.array([number]))

    def classes(self) -> Classes | None:
        """The classes so far; None if there were too many cells to keep."""
        if self._bytes > limits.CLASS_BYTES.most:
            return None
        sizes: Counter[int] = Counter()
        shared = []
        for sort, parts in self._forms.items():
            forms, numbers = np.concatenate(parts), np.concatenate(self._numbers[sort])
            keys = forms.view(f"S{forms[0].nbytes}").ravel()
            order = np.argsort(keys, kind="stable")
            keys = keys[order]
            starts = np.flatnonzero(np.r_[True, keys[1:] != keys[:-1]])
            lengths = np.diff(starts, append=len(keys))
            sizes.update(dict(zip(*(part.tolist() for part in np.unique(lengths, return_counts=True)), strict=True)))
            several = np.flatnonzero(lengths > 1)
            for place in several[np.argsort(order[starts[several]])][:_NAMED_CLASSES]:
                members = order[starts[place] :][: min(lengths[place], _NAMED_MEMBERS)]
                shared.append(SharedClass(int(lengths[place]), numbers[members].tolist()))
        return Classes(dict(sorted(sizes.items())), sorted(shared, key=lambda found: found.numbers)[:_NAMED_CLASSES])
