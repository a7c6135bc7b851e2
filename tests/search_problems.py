"""A short way to name the problem behind a search."""

from magic_algebra.search.problems import Problem
from magic_algebra.search.requests import read_domain


def make_problem(order, dim, kind, numbers):
    return Problem(read_domain(order, dim, kind, numbers=numbers))
