import json
import time

import numpy as np
import pandas as pd
import pytest
import queenly
from queenly import Board, ledger


def test_records_are_the_programs_and_fill_a_data_frame(program):
    records = queenly.puzzles(9, 50, seed=5, unique=True)
    printed = program("puzzle", 9, "--count", 50, "--seed", 5, "--unique", "--json").stdout
    assert records == [json.loads(line) for line in printed.splitlines()]
    assert pd.DataFrame(records).shape == (50, 13) and len(queenly.read_puzzles(printed)) == 50
    for record in records:
        assert list(queenly.solutions(record["puzzle"])) == [record["solution"]]
        assert queenly.explain(record).difficulty == record["difficulty"]
    with pytest.warns(UserWarning, match="there are only 8"):
        assert len(queenly.puzzles(4, 100)) == 8


def test_a_data_frame_goes_back_in_as_it_came_out():
    frame = pd.DataFrame(queenly.puzzles(8, 3, seed=1))
    answers = "\n".join(map(str, frame.solution))
    assert queenly.mark(answers, frame) and queenly.mark(answers, frame.puzzle)
    assert queenly.mark(answers, frame[:1]).verdict == "unreadable"
    assert queenly.count(frame.iloc[0]) == 1 and queenly.check_all(frame.solution).valid.all()
    assert queenly.check(pd.DataFrame(list(frame.solution), dtype="Int64")).valid.all()
    assert queenly.worksheet(frame).count('class="puzzle"') == len(
        queenly.read_puzzles(frame.to_json(orient="records"))
    )
    assert queenly.explain(8).difficulty is None
    for one_board in (np.argwhere(np.eye(4)[[1, 3, 0, 2]]), 2 * np.eye(4)):
        with pytest.raises(ValueError, match="neither columns nor"):
            queenly.check(one_board)


def test_hints_lead_through_a_board_of_regions():
    (record,) = queenly.puzzles(8, rules="regions", difficulty="medium", seed=1)
    moves = []
    while (hint := queenly.hint(record, moves)).kind == "place":
        assert tuple(hint.steps[-1]["queen"]) == hint.square
        moves.append(hint.square)
    assert hint.kind == "solved" and sorted(moves) == list(enumerate(record["solution"]))


def test_arrays_hold_the_same_solutions_as_boards():
    for problem, options in [(9, {}), (9, {"unique": True}), (queenly.Puzzle(9, [(0, 1)]), {}), (3, {})]:
        array = queenly.solutions_array(problem, **options)
        assert array.tolist() == [list(board) for board in queenly.solutions(problem, **options)]
        assert array.dtype == np.int8 and array.flags.writeable
    batches = list(queenly.solution_batches(9, 100, limit=250))
    assert [len(batch) for batch in batches] == [100, 100, 50]
    assert (np.concatenate(batches) == queenly.solutions_array(9, limit=250)).all()
    assert queenly.solutions_array((2, 70), place=1)[[0, -1]].tolist() == [[-1, 0], [69, -1]]
    assert len(list(queenly.solutions(30, limit=2))) == 2


def test_a_time_limit_is_never_taken_for_the_end():
    for solutions in (queenly.solutions(20, timeout=0.05), queenly.solution_batches(20, 1000, timeout=0.05)):
        time.sleep(0.06)
        for _ in range(2):
            with pytest.raises(TimeoutError):
                next(solutions)
    with pytest.raises(TimeoutError):
        queenly.solutions_array(22, timeout=0.05)


def test_many_boards_get_the_verdicts_of_each():
    boards = np.random.default_rng(1).integers(0, 6, (300, 6))
    boards[:4] = queenly.solutions_array(6)
    for problem, rules in [(None, {}), (queenly.Puzzle(6, [(0, 1)]), {}), (6, {"rules": "semi"})]:
        scores, reports = (
            queenly.check(boards, problem, **rules),
            [queenly.check(row, problem, **rules) for row in boards],
        )
        assert scores.valid.tolist() == [report.valid for report in reports] and scores.valid.any()
        assert scores.attacking_pairs.tolist() == [report.attacking_pairs for report in reports]
    odd = queenly.check(np.array([[1, 3, 0, 2], [1, 3, 0, -1], [1, 3, 0, 2**32 + 2]]))
    assert (odd.valid.tolist(), odd.empty_rows.tolist()) == ([True, False, False], [0, 1, 1])
    assert queenly.check(np.eye(4)[[1, 3, 0, 2]]).valid is True
    with pytest.raises(ValueError, match="must have 8 rows"):
        queenly.check(boards, 8)


def test_turns_and_mirrors_are_numpys():
    board = queenly.solve(8, method="first")
    matrix = np.eye(8)[board.columns]
    assert [board.rotated(turns) for turns in (1, -1)] == [
        Board(np.rot90(matrix, turns)) for turns in (-1, 1)
    ]
    assert (board.reflected(), board.reflected("diagonal")) == (Board(np.fliplr(matrix)), Board(matrix.T))
    assert {one.least_of_class() for one in queenly.solutions(8)} == set(queenly.solutions(8, unique=True))


def test_shards_are_counted_merged_and_audited(tmp_path, program):
    paths = [tmp_path / f"{number}.ledger" for number in (1, 2, 3)]
    for number in (1, 2):
        ledger.count_shard(14, (number, 3), paths[number - 1])
    assert ledger.merge(paths[:2]) is None and ledger.status(paths[:2])["unfinished_shards"] == [3]
    assert ledger.status(paths[:2]) == json.loads(program("ledger", "status", "--json", *paths[:2]).stdout)
    ledger.count_shard(14, (3, 3), paths[2])
    assert ledger.merge(paths, into=tmp_path / "all") == 365596
    assert ledger.merge(tmp_path / "all", unique=True) == 45752
    audit = ledger.audit(paths, sample=None)
    assert audit and audit.blocks == ledger.status(paths)["blocks"]
    assert 0 < queenly.dry_run(20, seconds=0.1, shard=(1, 64)) < queenly.dry_run(22, seconds=0.1)
