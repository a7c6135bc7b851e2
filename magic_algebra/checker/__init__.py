"""Certificates and their checker, in plain exact arithmetic."""
