"""The hooks by which a result shows itself, in print and in a notebook."""

__all__ = ["Drawn", "as_text"]


def as_text(result: object) -> str:
    """A result as a terminal of 80 columns shows it."""
    from magic_algebra.views.results import plain_text

    return plain_text(result)


class Drawn:
    """A result that has a row in the table of ``views/results.py``."""

    def __str__(self) -> str:
        return as_text(self)

    def _repr_markdown_(self) -> str:
        from magic_algebra.views.results import notebook_markdown

        return notebook_markdown(self)
