"""The proof book: its contents, its chapters, and its files."""

from collections.abc import Sequence
from typing import NamedTuple

from magic_algebra.theorems.catalogue import CHAPTERS, Chapter, Entry
from magic_algebra.theorems.formal import FORMAL
from magic_algebra.theorems.results import Theorem
from magic_algebra.views.documents import Document, Heading, Json, Paragraph, Table
from magic_algebra.views.markdown import markdown
from magic_algebra.views.theorems import INSTANCES, instances_document, proofs_document, theorem_document, theorems_json

__all__ = ["Book", "book_document", "book_files", "book_json", "graph_document", "graph_json"]


class Book(NamedTuple):
    """All theorems. Unless it is shown ``in_full``, only the first chapter has its proofs."""

    theorems: Sequence[Theorem]
    in_full: bool


def _title(chapter: Chapter) -> str:
    return f"Chapter {CHAPTERS.index(chapter) + 1}: {chapter.title}"


def _theorems_of(chapter: Chapter, theorems: Sequence[Theorem]) -> list[Theorem]:
    return [theorem for theorem in theorems if theorem.chapter == chapter.name]


def _contents() -> Document:
    rows = [(_title(chapter), str(len(chapter.entries)), f"prove {chapter.name}") for chapter in CHAPTERS]
    return [Heading("The proof book"), Table(("chapter", "theorems", "to read it"), rows, words=(0, 2))]


def _in_full(chapter: Chapter, theorems: Sequence[Theorem]) -> Document:
    return [Heading(_title(chapter)), *proofs_document(_theorems_of(chapter, theorems))]


def _as_a_list(chapter: Chapter, theorems: Sequence[Theorem]) -> Document:
    rows = [(theorem.name, theorem.title) for theorem in _theorems_of(chapter, theorems)]
    return [
        Heading(_title(chapter)),
        Table(("name", "theorem"), rows, words=(0, 1)),
        Paragraph(f"For these proofs: prove {chapter.name}. For one of them: prove NAME.", "aside"),
    ]


def book_document(book: Book) -> Document:
    """The contents, and then the chapters."""
    if book.in_full:
        chapters = (block for chapter in CHAPTERS for block in _in_full(chapter, book.theorems))
        return [*_contents(), *chapters, *instances_document(book.theorems)]
    first, *others = CHAPTERS
    note = (
        "The first chapter follows in full, and the others as a list. --format text, or --out FILE, writes every proof."
    )
    if not any(theorem.brief for theorem in book.theorems):
        note = f"The checks of all {len(book.theorems)} theorems have just passed. {note}"
    lists = (block for chapter in others for block in _as_a_list(chapter, book.theorems))
    return [*_contents(), Paragraph(note), *_in_full(first, book.theorems), *lists]


def book_json(book: Book) -> Json:
    """Every theorem in full."""
    return theorems_json(book.theorems)


def _with_uses(entry: Entry) -> str:
    return f"{entry.title} (uses {', '.join(entry.uses)})" if entry.uses else entry.title


def graph_document() -> Document:
    """The names in each chapter, and what each theorem uses."""
    document: Document = []
    for chapter in CHAPTERS:
        rows = [(entry.name, _with_uses(entry)) for entry in chapter.entries]
        document.append(Heading(f"{_title(chapter)} (prove {chapter.name})"))
        document.append(Table(("name", "theorem"), rows, words=(0, 1)))
    return document


def graph_json() -> Json:
    """The same for programs."""
    return {
        "chapters": [{"name": chapter.name, "title": chapter.title} for chapter in CHAPTERS],
        "theorems": [
            {"name": entry.name, "title": entry.title, "uses": entry.uses, "chapter": chapter.name}
            for chapter in CHAPTERS
            for entry in chapter.entries
        ],
    }


def _page(theorem: Theorem) -> str:
    page = markdown(theorem_document(theorem)).removeprefix("#")
    if theorem.evidence != "argument":
        return page
    return f"{page}\nThe [index](README.md#{INSTANCES.lower().replace(' ', '-')}) says which instances were tried.\n"


def _lean_link(theorem: Theorem) -> str:
    if theorem.formal is None:
        return ""
    path = FORMAL[theorem.name].file.removeprefix("proofs/")
    return f"`{theorem.formal}` in [{path}]({path})"


def _index_row(theorem: Theorem) -> str:
    link = f"[{theorem.name}]({theorem.name}.md)"
    return f"| {link} | {theorem.title} | {theorem.evidence} | {', '.join(theorem.uses)} | {_lean_link(theorem)} |"


def _index(theorems: Sequence[Theorem]) -> str:
    lines = [
        "# The proof book",
        "",
        "Written by `magic-algebra prove --book proofs`. Change the derivations, not these files.",
        "The library in `lean/` is not generated.",
    ]
    for chapter in CHAPTERS:
        if members := _theorems_of(chapter, theorems):
            lines += ["", f"## {_title(chapter)}", ""]
            lines += ["| Theorem | About | Evidence | Uses | Lean |", "|:--|:--|:--|:--|:--|"]
            lines += map(_index_row, members)
    if instances := instances_document(theorems):
        lines += ["", markdown(instances).rstrip()]
    return "\n".join(lines) + "\n"


def book_files(theorems: Sequence[Theorem]) -> dict[str, str]:
    """The files of the proof book, by name."""
    from magic_algebra.views.lean_theorems import lean_theorems  # it loads the claim engines, which prove does not need

    pages = {f"{theorem.name}.md": _page(theorem) for theorem in theorems}
    lean = {f"{theorem.name}.lean": text for theorem in theorems if (text := lean_theorems([theorem]))}
    return pages | lean | {"README.md": _index(theorems)}
