"""Placing a set of numbers into a body: listing, counting and finding."""
