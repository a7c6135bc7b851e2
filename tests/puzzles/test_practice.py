import sys
from itertools import islice

import pexpect
import pytest
from oracles import is_of_kind

from magic_algebra import InputError, make_puzzles, solve
from magic_algebra.puzzles.game import challenges


@pytest.mark.parametrize("order", [3, 4, 5])
@pytest.mark.parametrize("level", [1, 2, 3, 4])
def test_puzzles_are_unique_and_graded(level, order):
    exercises = make_puzzles(6, level, order, seed=level)
    assert len({str(e.grid) for e in exercises}) == 6 and exercises == make_puzzles(6, level, order, seed=level)
    needed = {3: [{"line-sum"}, {"lemma-1"}, {"lemma-2", "lemma-3"}, {"lemma-2", "lemma-3"}]}
    needed = needed.get(order, [{"line-sum"}, {"crossing"}, {"elimination"}, {"elimination"}])[level - 1]
    for exercise in exercises:
        solution, rules = solve(str(exercise.grid)), {step.rule for step in exercise.steps}
        assert (solution.status, solution.asked[0].values) == ("unique", (exercise.answer,))
        assert is_of_kind(exercise.solution.tolist()) and rules & needed
        assert level > 2 or rules <= needed | {"line-sum"}


def test_the_hardest_level_takes_any_completion():
    for challenge in islice(challenges(5, seed=1), 12):
        family = solve(challenge.grid).solutions[0]
        other = [x.subs(dict.fromkeys(x.free_symbols, 7)) if hasattr(x, "subs") else x for x in family.values()]
        assert challenge.hints and challenge.miss(" ".join(map(str, other))) is None
        assert "was given as" in str(challenge.miss("0 0 0; 0 0 0; 0 0 0"))
        other[4] += 1
        assert "adds up to" in str(challenge.miss(",".join(map(str, other))))
        with pytest.raises(InputError):
            challenge.miss("1 2")


def game(*flags):
    return pexpect.spawn(
        sys.executable, ["-m", "magic_algebra", "play", "--seed", "3", *flags], encoding="utf-8", timeout=60
    )


def test_a_round_through_a_terminal():
    first, _ = islice(challenges(2, seed=3), 2)
    answer, player = first.solution[first.grid.asked[0]], game("--level", "2", "--limit", "2")
    dialogue = [("hint", "Hint: "), ("banana", "not a number"), (answer + 1, "With"), (f"{answer}.0", "Right!")]
    for typed, reply in [*dialogue, ("skip", "Score: 1 of 2")]:
        player.expect("> ")
        player.sendline(str(typed))
        player.expect(reply.replace(" ", r"\s+"))
    player.expect(pexpect.EOF)
    assert player.wait() == 0


@pytest.mark.parametrize("key, status", [("c", 130), ("d", 0)])
def test_leaving_a_game(key, status):
    player = game()
    player.expect("> ")
    player.sendcontrol(key)
    player.expect(pexpect.EOF)
    assert "Score: 0 of 0" in player.before and "Traceback" not in player.before and player.wait() == status
