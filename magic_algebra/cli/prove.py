"""``prove``."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from magic_algebra.cli import options as o
from magic_algebra.cli.files import writing
from magic_algebra.cli.formats import DOCUMENTS
from magic_algebra.cli.output import Output
from magic_algebra.core.errors import InputError


def prove(
    names: Annotated[list[str] | None, Argument(metavar="[NAME]...", help="Theorems to prove. Default: all.")] = None,
    show_list: Annotated[bool, Option("--list", help="List the theorems and what each uses.")] = False,
    book: Annotated[Path | None, Option("--book", metavar="DIR", help="Write the proof book into this folder.")] = None,
    as_json: o.Json = False,
    form: o.Format = None,
    out: o.Out = None,
) -> int:
    """Derive and check theorems, step by step.

    \b
    Examples:
      magic-algebra prove lemma-2
      magic-algebra prove lemma-1 --format lean
    """
    from magic_algebra.theorems import catalogue
    from magic_algebra.views import theorems as view
    from magic_algebra.views.documents import Paragraph

    output = Output(as_json, form, out, DOCUMENTS if show_list or book else (*DOCUMENTS, "lean"))
    if show_list and names:
        raise InputError("--list shows all theorems, so it takes no names")
    if show_list:
        output.show(view.graph_document, view.graph_json)
        return 0
    theorems = catalogue.prove(*names or ())
    if book is not None:
        files = view.book(theorems)
        book.mkdir(parents=True, exist_ok=True)
        for name, text in files.items():
            with writing(book / name) as file:
                file.write(text)
        output.show(
            lambda: [Paragraph(f"Wrote {len(files)} files of the proof book.")], lambda: {"files": sorted(files)}
        )
        return 0

    def lean() -> list[str]:
        from magic_algebra.views.lean_theorems import lean_theorems

        if not (text := lean_theorems(theorems)):
            raise InputError(
                "these theorems have no Lean form; the magic constant, Lemmas 1 to 3 and Theorems 1 and 2 do"
            )
        return [text]

    output.show(
        lambda: [block for theorem in theorems for block in view.theorem_document(theorem)],
        lambda: view.theorems_json(theorems),
        lean=lean,
    )
    return 0
