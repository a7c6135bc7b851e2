"""The steps of a checked proof, in words. Importing the modules registers their sentences."""

from magic_algebra.views.wording.proving import algebra, lemmas

__all__ = ["algebra", "lemmas"]
