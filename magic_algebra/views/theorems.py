"""Theorems, and the proof book."""

from collections.abc import Sequence

from magic_algebra.theorems.catalogue import ENTRIES, Entry
from magic_algebra.theorems.results import Theorem
from magic_algebra.views.certificates import certificate_json, versioned
from magic_algebra.views.documents import Document, Heading, Json, Paragraph, Steps, Table, evidence_line, steps_json
from magic_algebra.views.markdown import markdown
from magic_algebra.views.proofs import proof_json

__all__ = ["book", "graph_document", "graph_json", "theorem_document", "theorems_document", "theorems_json"]


def _label(name: str) -> str:
    return name.replace("-", " ").capitalize() if name[-1].isdigit() else name


def theorem_document(theorem: Theorem) -> Document:
    """Statement, numbered steps, and what the verdict rests on."""
    formula = [Paragraph(f"As a claim: {theorem.formula}")] if theorem.formula else []
    uses = f" It uses {', '.join(theorem.uses)}." if theorem.uses else ""
    return [
        Heading(f"{_label(theorem.name)}: {theorem.title}"),
        Paragraph(theorem.statement, "yes"),
        *formula,
        Steps(theorem.steps),
        Paragraph(evidence_line(theorem.evidence, theorem.checked).text + uses, "aside"),
    ]


def theorems_document(theorems: Sequence[Theorem]) -> Document:
    """One after another."""
    return [block for theorem in theorems for block in theorem_document(theorem)]


def theorems_json(theorems: Sequence[Theorem]) -> Json:
    """Each theorem after those it uses."""
    entries = [
        {
            "name": theorem.name,
            "title": theorem.title,
            "statement": theorem.statement,
            "formula": theorem.formula,
            "evidence": theorem.evidence,
            "checked": theorem.checked or None,
            "uses": theorem.uses,
            "steps": steps_json(theorem.steps),
            "certificates": list(map(certificate_json, theorem.certificates)),
            "proof": None if theorem.proof is None else proof_json(theorem.proof),
        }
        for theorem in theorems
    ]
    return versioned({"theorems": entries})


def _with_uses(entry: Entry) -> str:
    return f"{entry.title} (uses {', '.join(entry.uses)})" if entry.uses else entry.title


def graph_document() -> Document:
    """The names, and what each theorem uses."""
    rows = [(entry.name, _with_uses(entry)) for entry in ENTRIES.values()]
    return [Table(("name", "theorem"), rows, words=(0, 1))]


def graph_json() -> Json:
    """The same for programs."""
    return {"theorems": [{"name": entry.name, "title": entry.title, "uses": entry.uses} for entry in ENTRIES.values()]}


def book(theorems: Sequence[Theorem]) -> dict[str, str]:
    """The files of the proof book, by name."""
    from magic_algebra.views.lean_theorems import lean_theorems  # it loads the claim engines, which prove does not need

    files = {f"{theorem.name}.md": markdown(theorem_document(theorem)).removeprefix("#") for theorem in theorems}
    lean = {theorem.name: text for theorem in theorems if (text := lean_theorems([theorem]))}
    index = [
        "# The proof book",
        "",
        "Written by `magic-algebra prove --book proofs`. Change the derivations, not these files.",
        "",
        "| Theorem | About | Evidence | Uses | Lean |",
        "|:--|:--|:--|:--|:--|",
    ]
    for theorem in theorems:
        name = theorem.name
        link = f"[{name}.lean]({name}.lean)" if name in lean else ""
        index.append(
            f"| [{name}]({name}.md) | {theorem.title} | {theorem.evidence} | {', '.join(theorem.uses)} | {link} |"
        )
    return files | {f"{name}.lean": text for name, text in lean.items()} | {"README.md": "\n".join(index) + "\n"}
