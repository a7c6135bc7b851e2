"""The theorems of the proof book in Lean 4."""

from collections.abc import Callable, Sequence

from magic_algebra.core.forms import SUM, Form, variables_of
from magic_algebra.core.shapes import SQUARE
from magic_algebra.core.values import listing
from magic_algebra.linear.spaces import plain_space
from magic_algebra.theorems.formal import FORMAL, LIBRARY
from magic_algebra.theorems.results import Theorem
from magic_algebra.theorems.space import readings_of
from magic_algebra.theorems.statements import MAGIC_3X3
from magic_algebra.views.lean import (
    EACH_PART,
    binders,
    comment,
    form_term,
    is_magic,
    key_step,
    theorem,
    variable,
    witness,
)

__all__ = ["lean_theorems", "left_out_text"]

_SUM_TO = "def sumTo : Nat → Nat\n  | 0 => 0\n  | k + 1 => sumTo k + (k + 1)\n"


def _magic_constant(name: str, _found: Theorem) -> list[str]:
    induction = ["induction N with", "| zero => rfl", "| succ k ih => simp only [sumTo]; grind only"]
    share = [
        "have total := sum_to (n * rows)",
        "have both : rows * (2 * S) = rows * (n * (n * rows + 1)) := by grind only",
        "exact Nat.eq_of_mul_eq_mul_left positive both",
    ]
    square = [f"have h := {name}_rows n n S positive shared", "grind only"]
    body = [
        "have size : n * n ^ (d - 1) = n ^ d := by rw [← Nat.pow_succ']; congr 1; omega",
        f"have h := {name}_rows n (n ^ (d - 1)) S (Nat.pow_pos positive) (by rw [size]; exact shared)",
        "rw [size] at h",
        "exact h",
    ]
    return [
        _SUM_TO,
        theorem("sum_to", ["(N : Nat)"], "2 * sumTo N = N * (N + 1)", induction),
        theorem(
            f"{name}_rows",
            ["(n rows S : Nat) (positive : 0 < rows) (shared : rows * S = sumTo (n * rows))"],
            "2 * S = n * (n * rows + 1)",
            share,
        ),
        theorem(
            f"{name}_square",
            ["(n S : Nat) (positive : 0 < n) (shared : n * S = sumTo (n * n))"],
            "2 * S = n ^ 3 + n",
            square,
        ),
        theorem(
            name,
            ["(n d S : Nat) (positive : 0 < n) (axes : 0 < d) (shared : n ^ (d - 1) * S = sumTo (n ^ d))"],
            "2 * S = n * (n ^ d + 1)",
            body,
        ),
    ]


def _certified(name: str, found: Theorem) -> list[str]:
    head = [binders(SQUARE), *is_magic(MAGIC_3X3)]
    goals = [f"{form_term(certificate.identity)} = (0 : Rat)" for certificate in found.certificates]
    parts = [
        theorem(f"{name}_{k}", head, goal, [key_step(certificate, "key"), "grind only"])
        for k, (certificate, goal) in enumerate(zip(found.certificates, goals, strict=True), 1)
    ]
    hypotheses = (f"ha{k}" for k in range(1, len(MAGIC_3X3.equations) + 1))
    arguments = " ".join([*map(variable, variables_of(SQUARE)), *hypotheses])
    each = ",\n    ".join(f"{name}_{k} {arguments}" for k in range(1, len(parts) + 1))
    whole = theorem(name, head, " ∧\n      ".join(goals), [f"exact ⟨{each}⟩"])
    return [*parts, whole, witness(MAGIC_3X3, f"{name}_has_squares")]


def _theorem_1(name: str, _found: Theorem) -> list[str]:
    head = [
        binders(SQUARE),
        binders(SQUARE, "b"),
        "(x y : Rat)",
        *is_magic(MAGIC_3X3),
        *is_magic(MAGIC_3X3, "b"),
    ]
    mixed = {v: f"(x * {variable(v)} + y * {variable(v, 'b')})" for v in variables_of(SQUARE)}
    lines = [f"{' + '.join(mixed[cell] for cell in line.cells)} = {mixed[SUM]}" for line in MAGIC_3X3.equations]
    return [
        theorem(name, head, " ∧\n      ".join(lines), [EACH_PART]),
        witness(MAGIC_3X3, f"{name}_has_squares"),
    ]


def _theorem_2(name: str, found: Theorem) -> list[str]:
    space = plain_space(3)
    readings = [form_term(form) for form in readings_of(space).values()]
    parameters = f"({' '.join(space.parameters)} : Rat)"
    cells = [f"{variable(cell)} = {form_term(form)}" for cell, form in space.forms.items()]
    keys = [key_step(certificate, f"key{k}") for k, certificate in enumerate(found.certificates, 1)]
    exists = [*keys, f"refine ⟨{', '.join(readings)}, ?_⟩", EACH_PART]
    given = [f"(h{k} : {text})" for k, text in enumerate(cells, 1)]
    top_row = Form.of(*MAGIC_3X3.equations[0].cells)
    line_sum = f"(hS : S = {form_term(top_row)})"
    unique = " ∧ ".join(
        f"{parameter} = {reading}" for parameter, reading in zip(space.parameters, readings, strict=True)
    )
    lines = " ∧\n      ".join(f"{form_term(line.form)} = (0 : Rat)" for line in MAGIC_3X3.equations)
    return [
        theorem(
            f"{name}_exists",
            [binders(SQUARE), *is_magic(MAGIC_3X3)],
            f"∃ {parameters},\n      " + " ∧\n      ".join(cells),
            exists,
        ),
        theorem(f"{name}_unique", [binders(SQUARE), parameters, *given], unique, [EACH_PART]),
        theorem(f"{name}_is_magic", [binders(SQUARE), parameters, *given, line_sum], lines, [EACH_PART]),
        witness(MAGIC_3X3, f"{name}_has_squares"),
    ]


_WRITERS = {"magic-constant": _magic_constant, "theorem-1": _theorem_1, "theorem-2": _theorem_2}


def _writer_for(found: Theorem) -> Callable[[str, Theorem], list[str]] | None:
    if found.name in _WRITERS:
        return _WRITERS[found.name]
    return _certified if found.certificates else None


def left_out_text(theorems: Sequence[Theorem]) -> str:
    """Where to find those for which no Lean is written here; nothing if there are none."""
    left_out = [found for found in theorems if _writer_for(found) is None]
    in_library = [f"{found.name} as {FORMAL[found.name].name}" for found in left_out if found.formal]
    without = [found.name for found in left_out if not found.formal]
    sentences = []
    if in_library:
        sentences.append(f"The library {LIBRARY} in the project's source proves {listing(in_library)}.")
    if without:
        sentences.append(f"There is no Lean form of {listing(without)}.")
    return " ".join(sentences)


def lean_theorems(theorems: Sequence[Theorem]) -> str:
    """One file with those theorems whose Lean form is generated; nothing if there are none."""
    parts = []
    for found in theorems:
        writer = _writer_for(found)
        if writer is None:
            continue
        lean_name = found.name.replace("-", "_").replace(".", "_")
        parts.append(comment(f"{found.name}: {found.statement}") + "\n")
        parts += writer(lean_name, found)
    if not parts:
        return ""
    if left_out := left_out_text(theorems):
        parts.append(comment(f"Some theorems are not in this file. {left_out}") + "\n")
    return "\n".join(["set_option linter.unusedVariables false\n", *parts])
