"""Levels, hints and new boards of regions."""

import pytest
import queenly


def test_a_star_battle_board_has_its_level_and_symmetry_and_hints_solve_it():
    (record,) = queenly.puzzles(9, stars=2, level=2, symmetry="half-turn", seed=1)
    regions = [region for row in record["puzzle"]["regions"] for region in row]
    assert len(set(zip(regions, reversed(regions), strict=True))) == 9
    explanation = queenly.explain(record, lang="zh")
    assert (explanation.level, explanation.score) == (2, record["score"]) and "皇后" in str(explanation)

    moves, crosses = [], []
    while (hint := queenly.hint(record, moves, crosses)).kind == "place":
        struck = [tuple(square) for step in hint.steps for square in step["struck"]]
        assert not set(struck) & set(crosses)
        moves.append(hint.square)
        crosses += struck
    assert hint.kind == "solved" and sorted(map(list, moves)) == record["solution"]
    wrong = queenly.hint(record, crosses=moves[:1])
    assert (wrong.kind, wrong.square, wrong.enough) == ("unblock", moves[0], True)


def test_what_cannot_be_made_says_why():
    with pytest.raises(ValueError, match="level"):
        queenly.puzzles(8, level=6)
    with pytest.raises(ValueError, match="second solution"):
        queenly.year_of_puzzles(2027, symmetry="mirror")
    with pytest.raises(ValueError, match="upwards"):
        queenly.year_of_puzzles(2027, (9, 7))
    with pytest.raises(TimeoutError):
        queenly.year_of_puzzles(2027, timeout=0.05)
