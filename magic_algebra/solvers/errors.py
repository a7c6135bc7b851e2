"""How an outside solver declines."""

__all__ = ["UnfitError"]


class UnfitError(Exception):
    """The solver cannot take the question, or gave up on it with time to spare."""
