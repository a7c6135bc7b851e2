"""Random text that is nearly mathematics, for the writers of paper."""

from random import Random

_OPERANDS = ["x", "S", "a11", "a[i,n+1-i]", "e_j", "i'", "x''", "α", "Ω", "ä", "pi", "sum", "dot", "a_b_c", "x²", "Ж"]
_OPERANDS += ["2", "0,5", "1.5", "?", "...", "1/2", "-3", "2x", "det J", "A_j.v"]
_FORMS = ["({})", "sqrt({})", "f({}, {})", "a[{}]", "({};{})", "({},{})", "g({} in {})", "-{}", "{}{}", "{} {}", "{}!"]
_FORMS += [f"{{}}{sign}{{}}" for sign in ("^", "**", "/", "/", "*", "×", " + ", "-", " <= ", "<", " != ", "->", "..")]


def _scrap(random, depth):
    if depth == 0:
        return random.choice(_OPERANDS)
    return random.choice(_FORMS).format(*(_scrap(random, random.randrange(depth)) for _ in range(2)))


def scraps(seed, count):
    random = Random(seed)
    return [_scrap(random, 4) for _ in range(count)]
