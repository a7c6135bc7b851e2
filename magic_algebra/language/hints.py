"""What to write in place of signs and words that other notations have."""

__all__ = ["advice_on"]

_INSTEAD = {
    "|": "3 divides S, or abs(S)",
    "%": "S mod 3",
    "≡": "S = 1 (mod 3)",
    "A": "det(a), with a in lower case",
    "B": "magic(a + b), in lower case",
    "I": "identity",
    "J": "ones",
    "T": "transpose(a)",
    "'": "transpose(a)",
    "tr": "trace(a)",
    "symmetric": "a = transpose(a), or associative",
    "eigenvalues": "eigenvalue(S, a), which says that S is one",
    "forall": "all(a[1,i] > 0 for i)",
    "exists": "any(x = 0 for x in a)",
}


def advice_on(word: str) -> str:
    """A sentence to add to the complaint about a word or a sign, or nothing."""
    return f". Write it like {_INSTEAD[word]}" if word in _INSTEAD else ""
