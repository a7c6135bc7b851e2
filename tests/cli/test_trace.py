"""``enumerate --trace``: piped, as JSON, and stepped through on a terminal."""

import re

import pytest
from search_problems import make_problem
from terminals import exit_code, on_a_terminal

from magic_algebra.search.backtracking import plain_search
from magic_algebra.search.classroom import classroom, tuned_nodes
from magic_algebra.search.plans import make_plan

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def tries_of_the_recursion(board=(), depth=1):
    """The algorithm as a lesson writes it. Each try is the depth of its call and the board."""
    for number in range(1, 10):
        if number not in board:
            tried = (*board, number)
            yield depth, tried
            if all(sum(tried[f] for f in line) == 15 for line in LINES if max(line) < len(tried)):
                yield from tries_of_the_recursion(tried, depth + 1)


def test_the_visits_are_the_tries_of_the_recursion():
    tries = []
    for visit in classroom(make_problem(3, 2, "magic", None)):
        numbers = [failure.number for failure in visit.failures] + list(visit.board[visit.field :])
        assert visit.nodes == len(numbers)
        tries += [(visit.depth, (*visit.before, number)) for number in numbers]
    assert tries == list(tries_of_the_recursion())


def test_a_run_of_failures_is_one_sentence_beside_the_board(cli):
    out = cli("enumerate", "--trace", "--limit", 1).out
    assert (
        " 1  2 [.]   field 2, depth 3\n"
        " .  .  .    3, 4, 5, 6, 7, 8 and 9 fail: row 1 does not add up to 15.\n"
        " .  .  .    No number is left, so go back to field 1.\n"
    ) in out
    assert "\nfound 2 7 6; 9 5 1; 4 3 8\n" in out and max(map(len, out.splitlines())) <= 80


def test_both_searches_get_the_same_job(cli):
    def nodes(*flags):
        counts = re.search(r"classroom algorithm ([\d,]+), tuned search (\d+)", cli("enumerate", *flags).words)
        return int(counts[1].replace(",", "")), int(counts[2])

    problem = make_problem(3, 2, "magic", None)
    tuned, plain = list(plain_search(make_plan(problem))), [board for _, board in tries_of_the_recursion()]
    first_tuned = next(place for place, step in enumerate(tuned) if step is not None)
    assert nodes("--trace") == (len(plain), tuned.count(None))
    assert nodes("--trace", "--limit", 1) == (plain.index((2, 7, 6, 9, 5, 1, 4, 3, 8)) + 1, first_tuned)
    assert tuned_nodes(problem, 0) == 0


def test_json_keeps_every_single_move(cli):
    *moves, found, end = cli("enumerate", "--trace", "--limit", 1, "--json").lines
    assert moves[2] == {
        "event": "wrong",
        "cell": [1, 3],
        "value": "3",
        "text": "place 3 in a[1,3], undo: row 1 adds up to 6, not 15",
        "field": 2,
        "depth": 3,
        "cells": [["1", "2", None], [None] * 3, [None] * 3],
    }
    assert found["cells"][2] == ["4", "3", "8"]
    assert int(end["nodes"]) == sum(move["event"] != "retreat" for move in moves)


def test_numbers_are_written_as_they_were_typed(cli):
    tenths = ("enumerate", "--numbers", "0,1..0,9:0,1", "--limit", 1)
    assert "0,8 and 0,9 fail: row 1 does not add up to 1,5." in cli(*tenths, "--trace").words
    assert cli(*tenths, "--format", "csv").out.count(";") == 8 and "." not in cli(*tenths).out
    assert cli(*tenths, "--json").json["cells"][1][1] == "0.5"


def test_stepping_needs_a_terminal(cli):
    assert "needs a terminal" in cli("enumerate", "--step", status=2).words


def test_stepping_on_a_terminal():
    with on_a_terminal("enumerate", "--step") as child:
        child.expect_exact("field 0, depth 1, 1 node so far")
        child.expect_exact("┌───┬")
        for keys, shown in [
            ("\r", "field 1, depth 2, 2 nodes"),
            ("\x1b[C", "go back to field 1"),
            ("b", "field 1, depth 2, 2 nodes"),
            ("f", "found 2 7 6; 9 5 1; 4 3 8"),
            ("\r", "Take back 8."),
            ("q", "Nodes for finding 1 square: classroom algorithm 1,625"),
        ]:
            child.send(keys)
            child.expect_exact(shown)
        assert exit_code(child) == 0


@pytest.mark.slow
def test_a_trace_plays_by_itself_and_can_be_stopped():
    with on_a_terminal("enumerate", "--trace", "--limit", 1) as child:
        child.expect_exact("Found 1 square.")
        assert exit_code(child) == 0
    with on_a_terminal("enumerate", "--trace") as child:
        child.expect_exact("Space: pause")
        child.send(" ")
        child.expect_exact("Space: play")
        child.sendintr()
        assert exit_code(child) == 130
