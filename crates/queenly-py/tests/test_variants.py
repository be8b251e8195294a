import pickle
from collections import Counter
from itertools import chain

import numpy as np
import pytest
import queenly
from queenly import Board, Variant


def test_every_function_takes_the_rules():
    assert queenly.count(11, rules="super") == 44
    assert queenly.count(12, rules=["super"], symmetry="quarter-turn", unique=True) == 2
    assert queenly.count(4, place="any") == 87
    assert queenly.count((3, 5)) == len(list(queenly.solutions((5, 3))))
    board = queenly.solve(1001, rules="toroidal")
    assert queenly.check(board, rules="toroidal") and queenly.check(board).toroidal
    assert "multiple of 2" in queenly.why_impossible(8, rules="toroidal")
    assert queenly.check([1, 3, 0, 2], rules="super").attacks[0] == ((0, 1), (1, 3), "knight's move")
    assert queenly.mark("2 4 0 0", 4, place=2) and not queenly.mark("2 4 0 0", 4, place=3)
    assert queenly.mark("1 3", (2, 3), all=True).attendance.missing == [[2, 0]]


def test_a_printed_variant_states_its_rules() -> None:
    assert str(Variant((2, 3), rules="toroidal", place=1)) == "rules: toroidal\nplace: 1\n...\n..."
    clash = Variant(5, queens=[(0, 0)], blocks=[(0, 0)], rules="semi")
    assert str(clash) == clash.export().strip()


def test_rectangles_and_empty_rows_are_boards():
    board = queenly.solve((3, 5), method="first")
    assert (board.shape, list(board), board.columns.tolist()) == ((3, 5), [0, 2, 4], [0, 2, 4])
    assert pickle.loads(pickle.dumps(board)) == board == Board.from_squares((3, 5), board.queens)
    assert board.rotated().shape == (5, 3) and len(board.images()) == 2
    assert queenly.check([0, 2, 4], (3, 5)) and queenly.check(np.eye(5)[[0, 2, 4]], (3, 5))
    assert queenly.check([1, None, -1, 2], 4, place=2) and not queenly.check([1, None, -1, 1], 4, place=2)
    assert next(queenly.solutions(4, place=1)).format("json") == "[-1,-1,-1,0]"


def test_regions_come_from_files_text_and_labels(data):
    path = data / "regions/letters-9.txt"
    variant = Variant(path)
    assert variant == Variant(path.read_text()) == Variant.from_regions(np.array(variant.regions))
    assert variant == pickle.loads(pickle.dumps(variant))
    assert queenly.count(path) == 4 and 'class="region"' in queenly.solve(variant)._repr_svg_()
    assert "p cnf" in variant.export("dimacs")
    with pytest.raises(ValueError, match="has 2 regions"):
        Variant.from_regions(["AAB", "AAB", "BBB"])


@pytest.mark.parametrize(
    "call, cause",
    [
        (lambda: queenly.count(8, rules="bishops"), "no rules are called"),
        (lambda: queenly.count(8, rules="super", plan="ranks", ledger="never"), "takes the colour split"),
        (lambda: queenly.count((5, 8), symmetry="quarter-turn"), "square board"),
        (lambda: queenly.trace(8, place="any"), "a variable for each queen"),
        (lambda: Variant((5, 8), queens=[(6, 0)]), "off the 5 x 8 board"),
    ],
)
def test_what_has_no_meaning_says_why(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
    with pytest.raises(TypeError, match="plcae"):
        queenly.count(8, plcae=3)


def test_stars_walls_and_the_most_queens() -> None:
    assert queenly.count(8, stars=2) == 2
    assert queenly.count(6, rules="no-touch") == 90
    assert queenly.count(3, place="most") == 8
    board = queenly.solve(9, stars=2)
    assert board is not None and len(board.queens) == 18 and queenly.check(board, 9, stars=2)
    short = queenly.Board.from_squares(9, board.queens[1:])
    assert ("row", 0, 1) in queenly.check(short, 9, stars=2).miscounts

    walled = queenly.Variant((1, 4), walls=[(0, 1)], place="most")
    assert walled.walls == [(0, 1)]
    assert [found.queens for found in queenly.solutions(walled)] == [[(0, 0), (0, 2)], [(0, 0), (0, 3)]]
    assert not queenly.check(queenly.Board.from_squares((1, 4), [(0, 0)]), walled)
    with pytest.raises(ValueError, match="a row can hold several"):
        queenly.solutions_array(walled)


def test_a_square_may_lie_in_no_region() -> None:
    rows = [[0, None, 0, 0], [1, 1, 1, 1], [2, 2, 2, 2], [3, 3, 3, 3]]
    holed = queenly.Variant.from_regions(rows)
    assert holed.regions == rows
    assert list(queenly.solutions(holed)) == [[2, 0, 3, 1]]


def test_every_function_takes_other_rules() -> None:
    for problem, rules in [
        (queenly.Puzzle.from_regions(["AABBB", "ACCBB", "ACCDB", "EEDDB", "EEEDD"]), {}),
        (queenly.Puzzle((3, 5)), {}),
        (7, {"rules": "toroidal"}),
        (8, {"stars": 2}),
    ]:
        solutions = [board.queens for board in queenly.solutions(problem, **rules)]
        counts = queenly.count_map(problem, **rules)
        assert {square: count for square, count in np.ndenumerate(counts) if count} == Counter(
            chain(*solutions)
        )
        assert queenly.estimate(problem, **rules).exact == len(solutions) > 0
        assert all(board.queens in solutions for board in queenly.sample(problem, 5, **rules))
        steps = queenly.trace(problem, "forward-checking", **rules)
        assert [step.board.queens for step in steps if step.kind == "solution"] == solutions
        assert queenly.compare(problem, "mrv", **rules)[0]["solved"] == 100


def test_a_puzzle_keeps_the_symmetries_that_it_has() -> None:
    centre = queenly.Puzzle(9, queens=[(4, 4)])
    classes = {board.least_of_class() for board in queenly.solutions(centre)}
    assert list(queenly.solutions(centre, unique=True)) == sorted(classes)
    assert queenly.count(centre, unique=True) == len(classes) == 7


def test_stars_and_walls_survive_a_pickle_and_are_marked() -> None:
    stars = queenly.Puzzle(8, stars=2)
    for puzzle in [stars, queenly.Puzzle(4, walls=[(1, 1)], place="most")]:
        assert pickle.loads(pickle.dumps(puzzle)) == puzzle
    first, second = queenly.solutions(stars)
    attendance = queenly.mark(str(first), stars, all=True).attendance
    assert attendance is not None and attendance.missing == [second]


def test_shifts_count_as_symmetries_of_a_torus(tmp_path):
    assert queenly.count(13, rules="toroidal", shifts=True) == 11
    assert queenly.count(13, rules="toroidal", unique=True, shifts=True, ledger=tmp_path / "ledger") == 11
    with pytest.raises(ValueError, match="torus"):
        queenly.count(30, shifts=True)
