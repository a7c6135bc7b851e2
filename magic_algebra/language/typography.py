"""Signs as they are printed or pasted, and those on a keyboard that they stand for."""

import re

__all__ = ["plain_text"]

_LOOK_ALIKES = str.maketrans(
    {chr(code + 0xFEE0): chr(code) for code in range(0x21, 0x7F)}  # full-width forms
    | dict.fromkeys("−–—‐‑‒﹣", "-")
    | dict.fromkeys("×·⋅∗∙", "*")
    | dict.fromkeys("÷⁄∕", "/")
    | dict.fromkeys("\xa0\u2007\u2009\u202f\u3000", " ")
    | dict.fromkeys("\u200b\u200e\u200f\u2060\ufeff", "")
    | {"≠": "!=", "≤": "<=", "≥": ">=", "⇒": " implies ", "→": " implies ", "⇔": " iff "}
    | {"∧": " and ", "∨": " or ", "¬": " not ", "’": "'"}
    | dict(zip("₀₁₂₃₄₅₆₇₈₉", "0123456789", strict=True))
)
_RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")


def plain_text(text: str) -> str:
    """The text with typographic signs replaced by those on a keyboard."""
    if text.isascii():
        return text
    text = re.sub("[⁰¹²³⁴-⁹⁻]+", lambda raised: "^" + raised[0].translate(_RAISED), text.translate(_LOOK_ALIKES))
    return re.sub(r"√\s*(\w+)", r"sqrt(\1)", text).replace("√", "sqrt")
