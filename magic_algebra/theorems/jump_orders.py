"""Jumps as whole numbers: the orders at which they are valid. Here the instances of the proof are checked."""

from magic_algebra.core.kinds import KINDS
from magic_algebra.jumps.orders import excluded_primes
from magic_algebra.jumps.whole_moves import WholeMoves
from magic_algebra.theorems import jump_facts as facts
from magic_algebra.theorems.jump_trials import JUMP_KINDS, ROW_WALKS, Trial, row_trials
from magic_algebra.theorems.results import Derivation, argued, confirm

__all__ = ["orders"]

_KNIGHT = WholeMoves(((-2, 1), (1, 0)))
_SQUARES = facts.OrderRange(
    moves=(
        WholeMoves(((-1, 1), (1, 0))),
        _KNIGHT,
        WholeMoves(((1, 2), (3, -1))),  # 7 divides the determinant
        WholeMoves(((1, 0), (0, 1))),  # adj J holds a zero
        WholeMoves(((1, 1), (2, 2))),  # the determinant is zero
    ),
    orders=range(2, 12),
)


def _confirm_at_order(moves: WholeMoves, trial: Trial) -> None:
    """The trial is the walk of these moves at some order."""
    n = trial.shape.order
    start = tuple((n - 1) // 2 * (1 - x) % n for x in moves.step[-1])
    for kind in JUMP_KINDS:
        excluded = excluded_primes(moves, KINDS[kind])
        is_valid = excluded is not None and all(n % p for p in excluded)
        trial.confirm(is_valid == bool(trial.starts_for(kind)), f"the {kind} orders")
        trial.confirm(is_valid == (start in trial.starts_for(kind)), "the start for every order")


def orders() -> Derivation:
    """Whole moves are valid exactly at the orders that are prime to det J and to some signed sums in adj J."""
    for moves in _SQUARES.moves:
        for order in _SQUARES.orders:
            _confirm_at_order(moves, Trial.of(moves.at_order(order)))
    for trial in row_trials():
        _confirm_at_order(WholeMoves(trial.moves.step), trial)
    excluded = excluded_primes(_KNIGHT, KINDS["pandiagonal"])
    confirm(bool(excluded), "the knight's move excludes some orders, but not all")
    return argued(facts.ValidOrders(_KNIGHT, excluded or ()), ROW_WALKS, _SQUARES)
