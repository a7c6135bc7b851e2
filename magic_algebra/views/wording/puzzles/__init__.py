"""Solving and playing, in words. Importing the modules registers their sentences."""

from magic_algebra.views.wording.puzzles import form, placing, practice, reasons, steps

__all__ = ["form", "placing", "practice", "reasons", "steps"]
