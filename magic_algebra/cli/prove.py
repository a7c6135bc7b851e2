"""``prove``."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from magic_algebra.cli.files import writing
from magic_algebra.cli.formats import DOCUMENTS
from magic_algebra.cli.output import Output, OutputFlags
from magic_algebra.core.errors import InputError

if TYPE_CHECKING:
    from magic_algebra.theorems.results import Theorem


def _write_book(files: dict[str, str], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        with writing(folder / name) as file:
            file.write(text)


def _lean(theorems: Sequence[Theorem]) -> str:
    from magic_algebra.views.lean_theorems import lean_theorems, left_out_text

    if not (text := lean_theorems(theorems)):
        raise InputError(f"there is no Lean file to write for these theorems. {left_out_text(theorems)}")
    return text


def prove(
    names: Annotated[
        list[str] | None, Argument(metavar="NAME...", help="Theorems or chapters, such as lemma-2. Default: all.")
    ] = None,
    *,
    show_list: Annotated[bool, Option("--list", help="List the chapters, their theorems, and what each uses.")] = False,
    book: Annotated[Path | None, Option("--book", metavar="DIR", help="Write the proof book into this folder.")] = None,
    brief: Annotated[bool, Option("--brief", help="Leave out the cross-checks and the evidence.")] = False,
    destination: OutputFlags,
) -> int:
    """Derive and check theorems, step by step.

    Without a name, it checks them all and prints the first chapter. --format or --out writes every proof.

    \b
    Examples:
      magic-algebra prove lemma-2
      magic-algebra prove theorem-2 --brief
      magic-algebra prove every-order
      magic-algebra prove lemma-1 --format lean
    """
    from magic_algebra.theorems import catalogue
    from magic_algebra.views import book as view
    from magic_algebra.views.notices import Notice, book_notice

    output = Output(destination, DOCUMENTS if show_list or book else (*DOCUMENTS, "lean"))
    if show_list and names:
        raise InputError("--list shows all theorems, so it takes no names")
    if brief and book is not None:
        raise InputError("the book always holds its checks and evidence. For the proofs alone, give --brief --out FILE")
    if show_list:
        output.show(Notice(view.graph_document(), view.graph_json()))
        return 0
    theorems = catalogue.prove(*names or (), brief=brief)
    if book is not None:
        files = view.book_files(theorems)
        _write_book(files, book)
        output.show(book_notice(files))
    elif output.form == "lean":
        output.write([_lean(theorems)])
    elif names:
        output.show(theorems)
    else:
        output.show(view.Book(theorems, in_full=bool(destination.form or destination.out)))
    return 0
