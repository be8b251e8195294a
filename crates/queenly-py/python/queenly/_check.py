"""Whether a board is a solution, and why not."""

from __future__ import annotations

import json
import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, Unpack

from . import _arguments, _arrays, _native
from ._arguments import Square
from ._board import Board, BoardLike, with_width
from ._puzzle import Problem, Puzzle, handle, resolve
from ._rules import Rules, native_rules


class Attack(NamedTuple):
    """Two queens that share a `line`: a row, column, diagonal or anti-diagonal.

    Under other rules it may be a wrapped diagonal or anti-diagonal, a region, a knight's move or a touch.
    """

    first: Square
    second: Square
    line: str


@dataclass(frozen=True, kw_only=True)
class Report:
    """What `check` found. It is true for a solution.

    Its lists hold the first faults of each kind, and count from 0. `str` gives the verdict in words for
    people, which count from 1.
    """

    valid: bool
    n: int
    queens: int
    attacking_pairs: int
    """All pairs that share a line, listed or not."""
    attacks: list[Attack]
    empty_rows: list[int]
    forbidden_queens: list[Square]
    """Queens on blocked squares, excluded diagonals, walls or squares in no region."""
    missing_queens: list[Square]
    """The puzzle's given queens that are not on the board."""
    miscounts: list[tuple[str, int, int]]
    """With several stars, each `row`, `column` or `region` that is wrong, its number, and its queens."""
    symmetry: str | None
    """For a solution, the turn that leaves it as it is."""
    toroidal: bool | None
    """For a solution, whether it stays one when diagonals wrap around."""
    _words: str = field(repr=False)

    def __bool__(self) -> bool:
        return self.valid

    def __str__(self) -> str:
        return self._words


def check(
    board: BoardLike,
    problem: Problem | None = None,
    *,
    base: int | None = None,
    most: int = 20,
    **rules: Unpack[Rules],
) -> Report | Any:
    """Checks anything that makes a `Board`, in linear time, and lists up to `most` faults of each kind.

    With a `problem`, it also demands that size and those constraints. Columns count from 0 unless `base`
    is 1. Text is read as `mark` reads it, and must hold one board. An array in the shape of the board is
    its matrix. Any other table has the columns of a board in each row, and gives `Scores` as `check_all`
    does.

    >>> check([1, 3, 0, 2]).valid, check([2, 4, 1, 3], base=1).valid
    (True, True)
    >>> check([1, 3, 2, 0]).attacks
    [Attack(first=(1, 3), second=(2, 2), line='anti-diagonal')]
    """
    base, problems = _arguments.base(base), [] if problem is None else [resolve(problem, **rules)]
    demanded, shape = demand(problems, most, **rules), shape_of(problems[0]) if problems else None
    if isinstance(board, str | os.PathLike):
        return _check_text(_arguments.source(board), demanded, base)
    if _arrays.are_many(board, shape):
        return _arrays.score(_arrays.table(board), demanded, shape[1] if shape else None, base)
    has_other_rules = any(isinstance(one, Puzzle) and not one._handle.is_classic() for one in problems)
    if has_other_rules or not native_rules(**rules).is_classic():
        return report(*demanded.check(with_width(board, shape[1] if shape else None, base)._handle))
    return report(*demanded.check(Board(board, base=base)._handle))


def shape_of(problem: int | Puzzle) -> tuple[int, int]:
    return problem.shape if isinstance(problem, Puzzle) else (problem, problem)


def _check_text(source: str | Path, demanded: _native.Demand, base: int | None) -> Report:
    if isinstance(source, Path) and not source.is_fifo():
        # To `mark`, a file that cannot be opened is a verdict. Here it is the system's error.
        source.open("rb").close()
    reading = _native.Reading("each", False, base, None, False)
    summary, verdicts, _ = _native.mark(source, demanded, reading, _arguments.job(None))
    if (found := json.loads(summary))["verdict"] == "unreadable":
        _arguments.refuse_file_name(source)
        raise ValueError(f"{source}: {found['reason']}" if isinstance(source, Path) else found["reason"])
    if len(verdicts) != 1:
        raise ValueError(f"this is {len(verdicts)} boards, not one: read_boards gives them all")
    return report(*verdicts[0])


def demand(
    problems: Sequence[int | Puzzle],
    most: int,
    *,
    as_puzzle: bool = False,
    are_many: bool = False,
    **rules: Unpack[Rules],
) -> _native.Demand:
    """`rules` count only if there is no problem."""
    most = _arguments.whole("most", most, 0, 10**9)
    if len(problems) == 1 and isinstance(problems[0], int) and not as_puzzle and not are_many:
        return _native.Demand(problems[0], native_rules(), [], False, most)
    return _native.Demand(
        None, native_rules(**rules), [handle(problem) for problem in problems], are_many, most
    )


def report(text: str, words: str) -> Report:
    found = json.loads(text)
    return Report(
        valid=found["valid"],
        n=found["n"],
        queens=found["queens"],
        attacking_pairs=found["attacking_pairs"],
        attacks=[Attack._make([*_squares(attack["queens"]), attack["line"]]) for attack in found["attacks"]],
        empty_rows=found["empty_rows"],
        forbidden_queens=_squares(found["forbidden_queens"]),
        missing_queens=_squares(found["missing_queens"]),
        miscounts=[(one["group"], one["number"], one["queens"]) for one in found.get("miscounts", [])],
        symmetry=found["symmetry"],
        toroidal=found["toroidal"],
        _words=words,
    )


def _squares(pairs: list[list[int]]) -> list[Square]:
    return [(row, column) for row, column in pairs]
