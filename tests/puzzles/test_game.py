import sys

import pexpect
import pytest

from magic_algebra import InputError, make_puzzles, solve
from magic_algebra.puzzles.game import HARDEST, challenges
from magic_algebra.puzzles.sheets.choices import read_choices


def round_of(count, level, seed=1, **keywords):
    return list(challenges(read_choices(level, hardest=HARDEST, **keywords), count, seed))


def typed(body, between_cells=", ", between_rows="; "):
    return between_rows.join(between_cells.join(str(x).replace("*", "") for x in row) for row in body.tolist())


def test_the_hardest_level_takes_any_completion():
    for challenge in round_of(40, HARDEST):
        assert challenge.solution[challenge.hints[0].cell] == 0 and challenge.miss(typed(challenge.solution)) is None
        family = solve(challenge.grid).solutions[0]
        other = [x.subs(dict.fromkeys(x.free_symbols, 7)) if hasattr(x, "subs") else x for x in family.values()]
        assert challenge.hints and challenge.miss(" ".join(map(str, other))) is None
        assert "was given as" in str(challenge.miss("0 0 0; 0 0 0; 0 0 0"))
        other[4] += 1
        assert "adds up to" in str(challenge.miss(",".join(map(str, other))))
        with pytest.raises(InputError):
            challenge.miss("1 2")


def test_the_hardest_level_has_no_choices(cli):
    assert "any numbers you like" in cli("play", "--level", "5", "--numbers", "1..20", status=2).words


@pytest.mark.parametrize("keywords", [{}, {"numbers": "-9..5"}, {"terms": True}, {"terms": True, "numbers": "1..20"}])
def test_a_round_is_the_worksheet_and_marks_each_answer(keywords):
    exercises = make_puzzles(8, "1..3", seed=1, **keywords)
    for challenge, exercise in zip(round_of(8, "1..3", **keywords), exercises, strict=True):
        assert challenge.grid == exercise.grid and challenge.miss(f"? = {exercise.answer}") is None
        assert "With" in str(challenge.miss(str(exercise.answer + 1)))


@pytest.mark.parametrize("between_cells", [", ", " ", "   ", "\t", " | "])
@pytest.mark.parametrize("keywords", [{"numbers": "-9..5"}, {"numbers": "1/12..1:1/12"}, {"terms": True}])
def test_whole_squares_as_they_are_typed(keywords, between_cells):
    for challenge in round_of(2, 1, complete=True, **keywords):
        assert challenge.miss(typed(challenge.solution, between_cells)) is None
        assert challenge.miss(typed(challenge.solution + 1, between_cells)) is not None


def test_an_answer_counts_in_any_spelling():
    (decimal,) = round_of(1, 1, numbers="0,1..2:0,1")
    assert [decimal.miss(text) for text in ("0,7", "0.70", "14/20")] == [None] * 3
    (term,) = round_of(1, 1, seed=2, terms=True)
    answer = term.solution[term.grid.asked[0]]
    assert term.miss(f"1 + ({answer}) - 1".upper()) is None
    with pytest.raises(InputError, match="not a term in"):
        term.miss("banana")


def game(*flags):
    return pexpect.spawn(
        sys.executable, ["-m", "magic_algebra", "play", "--seed", "3", *flags], encoding="utf-8", timeout=60
    )


@pytest.mark.slow
def test_a_round_through_a_terminal():
    first, _ = round_of(2, 2, seed=3)
    answer, player = first.solution[first.grid.asked[0]], game("--level", "2", "--limit", "2")
    dialogue = [("hint", "Hint: "), ("banana", "not a number"), (answer + 1, "With"), (f"{answer}.0", "Right!")]
    for text, reply in [*dialogue, ("skip", "Score: 1 of 2")]:
        player.expect("> ")
        player.sendline(str(text))
        player.expect(reply.replace(" ", r"\s+"))
    player.expect(pexpect.EOF)
    assert player.wait() == 0


@pytest.mark.slow
def test_a_whole_square_row_by_row():
    (challenge,) = round_of(1, 1, seed=3, complete=True, terms=True)
    player = game("--complete", "--terms", "--limit", "1")
    player.expect("> ")
    player.sendline(typed(challenge.solution, between_rows="\n"))
    player.expect("Score: 1 of 1")
    player.expect(pexpect.EOF)
    assert player.wait() == 0


@pytest.mark.slow
@pytest.mark.parametrize("key, status", [("c", 130), ("d", 0)])
def test_leaving_a_game(key, status):
    player = game()
    player.expect("> ")
    player.sendcontrol(key)
    player.expect(pexpect.EOF)
    assert "Score: 0 of 0" in player.before and "Traceback" not in player.before and player.wait() == status
