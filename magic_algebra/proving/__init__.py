"""The search for proofs by algebra. Nothing here is trusted: what it finds goes to the checker."""
