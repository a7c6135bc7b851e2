"""One thin wrapper for each outside solver."""
