"""Reading saved claims, proofs and certificates back, and checking them again."""
