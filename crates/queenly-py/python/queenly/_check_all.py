"""Verdicts on many answers, as arrays."""

from __future__ import annotations

import contextlib
from typing import Any, Unpack

from . import _answers, _arguments, _arrays
from ._arrays import Scores
from ._check import demand, shape_of
from ._mark import Problems, demand_one_each, mark
from ._puzzle import are_several, resolve_all
from ._rules import Rules


def check_all(
    boards: Any,
    problem: Problems = None,
    *,
    base: int | None = None,
    threads: int | None = None,
    **rules: Unpack[Rules],
) -> Scores:
    """Checks a table with the columns of a board in each row, against one problem or a puzzle for each.

    Columns count from 0, with -1 for no queen. With `base=1` they count from 1, with 0 for no queen.
    A list or a column may also hold boards of several sizes, None, and replies, which are read as by
    `mark(last=True)`.

    >>> check_all([[1, 3, 0, 2], [0, 1, 2, 3]]).attacking_pairs.tolist()
    [0, 6]
    >>> check_all([[1, 3, 0, 2], None, "I think it is 1 3 5 2 4"], [4, 4, 5]).valid.tolist()
    [True, False, True]
    """
    import numpy as np

    base, problems = _arguments.base(base), [] if problem is None else resolve_all(problem, threads, **rules)
    is_set = are_several(problem) or len(problems) > 1
    boards = boards if hasattr(boards, "__len__") else list(boards)
    if is_set:
        demand_one_each(len(boards), problems)
    shapes, values = np.array([shape_of(one) for one in problems]).reshape(-1, 2), None
    # NumPy would copy each text into room for the longest.
    if getattr(boards, "ndim", 1) == 2 or not any(
        isinstance(one, str) or _answers.is_missing(one) for one in boards
    ):
        # Rows of several lengths are no table.
        with contextlib.suppress(ValueError):
            values = _arrays.table(boards)
    is_table = values is not None and values.dtype != object and values.ndim < 3
    if values is not None and is_table and (not is_set or (shapes[:, 0] == values.shape[-1]).all()):
        demanded = demand(problems, 0, are_many=is_set, **rules)
        return _arrays.score(values, demanded, shapes[:, 1:] if problems else None, base, threads)

    puzzles = problems if is_set else next(iter(problems), None)
    marks = mark(_answers.listed(boards), puzzles, last=True, base=base, threads=threads, **rules)
    counts = np.array([one._counts() for one in marks], np.int64).reshape(-1, 2)
    return Scores(
        valid=np.array([bool(one) for one in marks], bool),
        attacking_pairs=counts[:, 0],
        empty_rows=counts[:, 1],
        score=np.array([one.score for one in marks], np.float64),
        readable=np.array([one.verdict != "unreadable" for one in marks], bool),
    )
