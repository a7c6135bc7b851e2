"""The theorems in words. Importing a part registers its sentences."""

from magic_algebra.views.wording.theorems import givens, jumps, lemmas, remarks, space

__all__ = ["givens", "jumps", "lemmas", "remarks", "space"]
