"""Theorems, and the proof book."""

from collections import defaultdict
from collections.abc import Sequence

from magic_algebra.core.values import listing
from magic_algebra.theorems.catalogue import ENTRIES, Entry
from magic_algebra.theorems.formal import FORMAL
from magic_algebra.theorems.results import Theorem
from magic_algebra.views.certificates import certificate_json, versioned
from magic_algebra.views.documents import Document, Heading, Json, Paragraph, Steps, Table, evidence_line, steps_json
from magic_algebra.views.markdown import markdown
from magic_algebra.views.proofs import proof_json

__all__ = ["book", "graph_document", "graph_json", "theorems_document", "theorems_json"]

_INSTANCES = "What the machine tried"


def _label(name: str) -> str:
    return name.replace("-", " ").capitalize() if name[-1].isdigit() else name


def _evidence(theorem: Theorem) -> str:
    """The ranges of an argument are left out, as many share them."""
    if theorem.evidence != "argument":
        return evidence_line(theorem.evidence, theorem.checked).text
    if theorem.formal is None:
        return evidence_line(theorem.evidence).text
    return "Evidence: argument, a written proof for every size, with a counterpart in Lean."


def _in_lean(theorem: Theorem) -> Document:
    if theorem.formal is None:
        return []
    name, file, companions, caveat = FORMAL[theorem.name]
    beside = f", with {listing(companions)}" if companions else ""
    sentences = (f"In Lean: {name}{beside}, in {file}.", caveat, "The project's tests run Lean; prove does not.")
    return [Paragraph(" ".join(filter(None, sentences)), "aside")]


def _instances(theorems: Sequence[Theorem]) -> Document:
    """Each range on which written proofs were tried, once, with the theorems that share it."""
    names: dict[str, list[str]] = defaultdict(list)
    for theorem in theorems:
        if theorem.evidence == "argument":
            for tried in theorem.ranges:
                names[tried].append(theorem.name)
    if not names:
        return []
    return [
        Heading(_INSTANCES),
        Paragraph("A written proof holds for every size. These instances only guard it against slips."),
        *(Paragraph(f"For {listing(sharing)}: checked {tried}.", "aside") for tried, sharing in names.items()),
    ]


def _theorem_document(theorem: Theorem) -> Document:
    """Statement, numbered steps, and what the verdict rests on."""
    formula = [Paragraph(f"As a claim: {theorem.formula}")] if theorem.formula else []
    uses = f" It uses {', '.join(theorem.uses)}." if theorem.uses else ""
    return [
        Heading(f"{_label(theorem.name)}: {theorem.title}"),
        Paragraph(theorem.statement, "yes"),
        *formula,
        Steps(theorem.steps),
        Paragraph(_evidence(theorem) + uses, "aside"),
        *_in_lean(theorem),
    ]


def theorems_document(theorems: Sequence[Theorem]) -> Document:
    """One after another, and then the instances that were tried."""
    return [*(block for theorem in theorems for block in _theorem_document(theorem)), *_instances(theorems)]


def theorems_json(theorems: Sequence[Theorem]) -> Json:
    """Each theorem after those it uses."""
    entries = [
        {
            "name": theorem.name,
            "title": theorem.title,
            "statement": theorem.statement,
            "formula": theorem.formula,
            "evidence": theorem.evidence,
            "formal": theorem.formal,
            "formal_file": FORMAL[theorem.name].file if theorem.formal else None,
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


def _page(theorem: Theorem) -> str:
    page = markdown(_theorem_document(theorem)).removeprefix("#")
    if theorem.evidence != "argument":
        return page
    return f"{page}\nThe [index](README.md#{_INSTANCES.lower().replace(' ', '-')}) says which instances were tried.\n"


def _lean_link(theorem: Theorem) -> str:
    if theorem.formal is None:
        return ""
    path = FORMAL[theorem.name].file.removeprefix("proofs/")
    return f"`{theorem.formal}` in [{path}]({path})"


def book(theorems: Sequence[Theorem]) -> dict[str, str]:
    """The files of the proof book, by name."""
    from magic_algebra.views.lean_theorems import lean_theorems  # it loads the claim engines, which prove does not need

    files = {f"{theorem.name}.md": _page(theorem) for theorem in theorems}
    lean = {theorem.name: text for theorem in theorems if (text := lean_theorems([theorem]))}
    index = [
        "# The proof book",
        "",
        "Written by `magic-algebra prove --book proofs`. Change the derivations, not these files.",
        "The library in `lean/` is not generated.",
        "",
        "| Theorem | About | Evidence | Uses | Lean |",
        "|:--|:--|:--|:--|:--|",
    ]
    for theorem in theorems:
        name, link = theorem.name, _lean_link(theorem)
        index.append(
            f"| [{name}]({name}.md) | {theorem.title} | {theorem.evidence} | {', '.join(theorem.uses)} | {link} |"
        )
    if instances := _instances(theorems):
        index += ["", markdown(instances).rstrip()]
    return files | {f"{name}.lean": text for name, text in lean.items()} | {"README.md": "\n".join(index) + "\n"}
