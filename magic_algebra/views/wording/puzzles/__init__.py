"""Solving, in words. Importing the modules registers their sentences."""

from magic_algebra.views.wording.puzzles import form, placing, reasons, steps

__all__ = ["form", "placing", "reasons", "steps"]
