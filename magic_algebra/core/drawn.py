"""The hook by which Jupyter draws a result."""

__all__ = ["Drawn"]


class Drawn:
    """A result that draws itself in a notebook."""

    def _repr_markdown_(self) -> str:
        from magic_algebra.views.results import notebook_markdown

        return notebook_markdown(self)
