from fractions import Fraction
from itertools import pairwise, product

import pytest

import magic_algebra as ma
from magic_algebra.jumps.named import named_moves
from magic_algebra.jumps.recipes import read_moves
from magic_algebra.jumps.runs import runs
from magic_algebra.views.paths import body_route, doors, legend, marks, pieces, walk_route
from magic_algebra.views.pictures import body_figure, walk_figure, walk_picture

HALF = Fraction(1, 2)
STUCK = (read_moves("0,1,1; 1,0,0; 1,1,1", 3), (0, 0, 0))
CUBE_PLANES = [(0,), (1,), (2,)]


def route_of(moves, start):
    return walk_route(moves, list(runs(moves, start)))


def labels(drawn):
    return [key.label for key in legend(drawn)]


@pytest.mark.parametrize("n", [2, 3, 4, 5])
def test_pieces_stay_in_the_frame_and_add_up_to_the_jump(n):
    steps = range(-(n // 2), n // 2 + 1)
    for source, vector in product(product(range(n), repeat=2), product(steps, repeat=2)):
        found = pieces(source, vector, n)
        assert found[0].tail == source
        assert found[-1].head == tuple((x + s) % n for x, s in zip(source, vector, strict=True))
        assert all(-HALF <= x <= n - HALF for piece in found for point in piece for x in point)
        assert tuple(sum(head[axis] - tail[axis] for tail, head in found) for axis in (0, 1)) == vector
        for tail, head in found:
            assert (head.row - tail.row) * vector[1] == (head.column - tail.column) * vector[0]
        for leaving, entering in pairwise(found):
            gaps = {abs(x - y) for x, y in zip(leaving.head, entering.tail, strict=True)}
            assert n in gaps and gaps <= {0, n}


def test_a_corner_is_crossed_once_and_a_knight_may_cross_twice():
    assert len(pieces((0, 4), (-1, 1), 5)) == 2
    assert len(pieces((0, 4), (-2, 1), 5)) == 3


def test_a_body_of_jumps_has_the_route_of_its_walk():
    moves, start = named_moves("knight", 7)
    assert body_route(ma.Recipe(moves, start).body()) == route_of(moves, start)


@pytest.mark.parametrize("order, dim", [(4, 2), (6, 2), (8, 2), (4, 3)])
def test_other_bodies_take_the_short_way(order, dim):
    body = ma.build(order, dim).body
    legs = body_route(body).legs
    assert [(body[leg.source], body[leg.target]) for leg in legs] == list(pairwise(range(1, order**dim + 1)))
    for leg in legs:
        assert tuple((x + s) % order for x, s in zip(leg.source, leg.vector, strict=True)) == leg.target
        assert max(map(abs, leg.vector)) <= order // 2


def test_each_wrap_of_the_siamese_square_is_labelled():
    drawn = marks(route_of(*named_moves("siamese", 5)), 5, [()], labelled=True)
    wraps = {mark.leg.number: doors(mark) for mark in drawn if mark.key.form == "wrap"}
    assert sorted(wraps) == [2, 4, 9, 10, 17, 18, 23, 25]
    assert wraps[2] == ((-HALF, 2 + HALF), (4 + HALF, 2 + HALF))


def test_the_path_leads_from_plane_to_plane():
    route = route_of(*named_moves("cube", 3))
    drawn = marks(route, 3, CUBE_PLANES, labelled=True)
    leaving = [leg for leg in route.legs if leg.source[0] != leg.target[0]]
    assert [mark.cell for mark in drawn if mark.key.form == "departure"] == [leg.source for leg in leaving]
    assert [mark.cell for mark in drawn if mark.key.form == "arrival"] == [leg.target for leg in leaving]
    assert labels(drawn)[1:4] == ["move (0,1,-1)", "breakmove 1 (-1,1,0), from another plane", "breakmove 2 (0,-1,0)"]
    assert "breakmove 2 (0,-1,0)" not in labels(marks(route, 3, [(1,)], labelled=True))


def test_a_stuck_walk_names_every_jump():
    assert labels(marks(route_of(*STUCK), 3, CUBE_PLANES, labelled=False))[-4:] == [
        "stuck here",
        "move (0,1,1), blocked by 7",
        "breakmove 1 (1,0,0), blocked by 1",
        "breakmove 2 (1,1,1), blocked by 2",
    ]


def look(line):
    return line.get_marker(), line.get_color()


@pytest.mark.parametrize(
    "draw",
    [
        lambda: walk_figure(*named_moves("siamese", 1)),
        lambda: walk_figure(*named_moves("siamese", 33)),
        lambda: walk_figure(*named_moves("universal", 3, 4)),
        lambda: walk_figure(*STUCK),
        lambda: body_figure(ma.build(3, 3).body),
        lambda: body_figure(ma.build(4).body),
    ],
    ids=["one cell", "long", "hypercube", "stuck", "cube", "no recipe"],
)
def test_the_legend_matches_what_is_drawn(draw):
    pytest.importorskip("matplotlib")
    from matplotlib.colors import same_color

    figure = draw()
    [box] = figure.legends
    keys = {handle.get_label(): handle for handle in box.legend_handles}
    artists = [artist for axes in figure.axes for artist in (*axes.lines, *axes.collections, *axes.texts)]
    assert {artist.get_label() for artist in artists if artist.get_label()[:1] not in ("", "_")} == set(keys)
    for axes in figure.axes:
        assert all(look(line) == look(keys[line.get_label()]) for line in axes.lines)
        for shafts in axes.collections:
            if shafts.get_label() in keys:
                assert same_color(shafts.get_color()[0], keys[shafts.get_label()].get_color())


def test_the_title_says_what_is_left_out():
    pytest.importorskip("matplotlib")
    assert walk_figure(*named_moves("cube", 101)).get_suptitle().endswith("the first 1,010 numbers; 9 of 101 planes")
    assert walk_figure(read_moves("0,1; 3,0", 99), (0, 0)).get_suptitle().endswith("stuck later")
    assert walk_figure(*STUCK).get_suptitle().endswith("stuck at 9")


@pytest.mark.parametrize("form, start", [("png", b"\x89PNG"), ("svg", b"<?xml"), ("pdf", b"%PDF")])
def test_a_walk_is_written_in_each_format(form, start):
    pytest.importorskip("matplotlib")
    assert walk_picture(*named_moves("siamese", 3), form).startswith(start)
