"""Print the table of jump counts, and confirm each entry by every other method that reaches it (some minutes)."""

from every_subspace import moebius_sum

from magic_algebra import Shape, count_jumps
from magic_algebra.core.kinds import rules_of
from magic_algebra.jumps.moebius import plain_moebius_sum
from magic_algebra.jumps.walking import walked_census

ORDERS = {2: (3, 5, 7, 9), 3: (3, 5, 7, 9, 101, 1009), 4: (3, 5, 7, 11), 5: (3, 5, 7, 11), 6: (3, 5, 7)}
ORDERS |= {7: (3, 5, 7), 8: (3,), 9: (3,), 10: (3,)}


def other_counts(n: int, d: int) -> dict[str, tuple[int, ...]]:
    """The combinations and bodies by each method that ends within minutes."""
    found = {}
    if n ** (d * d) < 20_000:
        found["walk"] = walked_census(Shape(n, d), ("magic",))
    if n == 9:
        found["plain sum"] = tuple(plain_moebius_sum(3, 2, d, rules_of(["magic"]), b) for b in (False, True))
    elif n ** (d * d // 4) < 50_000_000 and n**d < 2_000_000:
        found["plain sum"] = tuple(moebius_sum(n, d, bodies) for bodies in (False, True))
    return found


def main() -> None:
    """Print the table."""
    print("| Order | Dimension | Combinations | Bodies | Confirmed by |\n|--:|--:|--:|--:|:--|")
    for d, orders in ORDERS.items():
        for n in orders:
            census, others = count_jumps(n, d), other_counts(n, d)
            if set(others.values()) - {(census.combinations, census.bodies)}:
                raise RuntimeError(f"the methods disagree at order {n}, dimension {d}: {census!r}, {others}")
            bodies = "the same" if census.bodies == census.combinations else f"{census.bodies:,}"
            print(f"| {n} | {d} | {census.combinations:,} | {bodies} | {', '.join(others)} |", flush=True)


if __name__ == "__main__":
    main()
