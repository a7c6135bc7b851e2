"""The theorems in words. Importing a part registers its sentences."""

from magic_algebra.views.wording.theorems import givens, jump_kinds, jump_ranges, jumps, lemmas, remarks, space

__all__ = ["givens", "jump_kinds", "jump_ranges", "jumps", "lemmas", "remarks", "space"]
