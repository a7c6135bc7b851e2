"""Proofs, and the checker that decides whether one is sound. It needs the standard library alone."""
