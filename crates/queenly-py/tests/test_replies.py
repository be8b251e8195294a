"""Many answers with a puzzle each, as a data set or a class brings them."""

import pickle
import warnings

import numpy as np
import pandas as pd
import pytest
import queenly


@pytest.fixture
def data():
    return pd.DataFrame(queenly.puzzles(7, 6, seed=1, prompt=True, distinct_answers=True))


def test_each_reply_has_its_own_puzzle_from_any_container(data):
    replies = [*data.answer[:3], data.answer[0], None, "half an emoji: \ud83d"]
    expected = ["right"] * 3 + ["wrong", "unreadable", "unreadable"]
    column = pd.Series([*replies[:5], "no board"], index=range(10, 16))
    for answers in (replies, iter(replies), np.array(replies, object), column, column.astype("string")):
        assert [mark.verdict for mark in queenly.mark(answers, data, tagged=True)] == expected
    for puzzles in (
        data.puzzle,
        data.puzzle.to_numpy(),
        data.to_dict("records"),
        map(queenly.Puzzle, data.puzzle),
    ):
        scores = queenly.check_all(replies, puzzles, threads=2)
        assert scores.valid.tolist() == [verdict == "right" for verdict in expected]
        assert scores.readable.tolist() == [verdict != "unreadable" for verdict in expected]
    assert queenly.mark(None, 8).verdict == queenly.mark(float("nan"), 8).verdict == "unreadable"
    assert queenly.mark([], 8) == []
    with pytest.raises(ValueError, match="these are 5 for 6"):
        queenly.mark(replies[:5], data)
    with pytest.raises(ValueError, match="the puzzle at index 1"):
        queenly.mark(replies[:2], [{"n": 4}, {"n": 4, "queens": [[9, 9]]}])
    with pytest.raises(TypeError, match="not int"):
        queenly.mark([1, 3, 0, 2], 4)


def test_a_mark_has_its_score_its_board_and_its_place():
    reply = "Voilà, 1 2 3 4 fails.\n" * 30 + "So: <answer>[1, 3, 0, 0]</answer> voilà"
    for mark in (queenly.mark(reply, 4, last=True), *queenly.mark([reply], [4], tagged=True)):
        assert (mark.score, mark.board, mark.line) == (0.5, [1, 3, 0, 0], 31)
        assert reply[slice(*mark.span)] == "[1, 3, 0, 0]"
        assert pickle.loads(pickle.dumps(mark)) == mark
    assert queenly.mark("2 4 1 3", 4, tagged=True).verdict == "unreadable"


def test_a_table_and_a_ragged_list_get_the_same_scores(data):
    boards = np.array(data.solution.tolist())
    boards[1, 2], boards[2, 0], boards[3] = -1, 9, boards[4]
    table, marks = queenly.check_all(boards, data), queenly.mark(boards, data)
    ragged = queenly.check_all([*boards.tolist(), [1, 3, 0, 2]], [*data.puzzle, 4])
    assert table.valid.tolist() == [True, False, False, False, True, True]
    assert table.score.tolist() == [mark.score for mark in marks] == ragged.score.tolist()[:6]
    assert table.attacking_pairs.tolist() == ragged.attacking_pairs.tolist()[:6]


def test_numpy_numbers_and_odd_arrays_work_without_a_warning():
    puzzle = {"n": np.int64(4), "queens": np.array([[0, 1]], np.uint8)}
    boards = np.array([[1, 3, 0, 2], [2, 0, 3, 1]])
    unaligned = np.frombuffer(b"\0" + boards.astype("<i4").tobytes(), "<i4", offset=1).reshape(2, 4)
    with warnings.catch_warnings(action="error"):
        for table in (unaligned, boards.astype(np.float16), boards.astype(">i8")):
            for problem in (puzzle, [puzzle, {"n": 4, "queens": [(np.int32(0), np.int32(1))]}]):
                assert queenly.check_all(table, problem).valid.tolist() == [True, False]
            assert queenly.check(table[0], puzzle)
    assert queenly.count(puzzle) == 1


def test_the_parts_of_a_set_share_no_answer_up_to_symmetry():
    records = queenly.puzzles(9, 200, seed=1, split={"train": 3, "test": 1})
    parts = queenly.split(pd.DataFrame(records), train=0.75, test=0.25)
    train, test = ({queenly.Board(one).least_of_class() for one in part.solution} for part in parts.values())
    assert train and test and not train & test
    assert [set(part.split) for part in parts.values()] == [{"train"}, {"test"}]
    with pytest.warns(UserWarning, match="is empty"):
        queenly.split(queenly.puzzles(4, 3), a=1, b=1)
    with pytest.raises(ValueError, match="several solutions"):
        queenly.split([8], a=1, b=1)


def test_a_class_is_marked_against_its_sheet(tmp_path):
    records = queenly.puzzles(8, roster=["Ann Lee", "Ben", "李明"], distinct_answers=True, seed=1)
    sheet, form = tmp_path / "sheet.svg", tmp_path / "form.csv"
    sheet.write_text(queenly.worksheet(records, title="Week 3"), encoding="utf-8")
    assert [puzzle.id for puzzle in queenly.read_puzzles(sheet)] == [record["id"] for record in records]
    form.write_text(
        f'Name,Answer\n李明,"{records[2]["solution"]}"\nLee Ann,"{records[1]["solution"]}"\n', "utf-8"
    )
    for problem in (sheet, records, pd.DataFrame(records)):
        with pytest.warns(UserWarning, match="nothing was handed in for Ben"):
            marks = queenly.mark_files([form], problem, one_each=True)
        assert [(mark.student, mark.verdict, mark.line) for mark in marks] == [
            ("李明", "right", 2),
            ("Ann Lee", "wrong", 3),
        ]
    with pytest.warns(UserWarning, match="one_each=True"):
        queenly.mark_files([form], sheet)
