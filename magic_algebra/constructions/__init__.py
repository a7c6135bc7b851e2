"""Constructions of normal magic bodies."""
