"""Verdicts on whole files: a class's answers, or a model's run."""

import json
import os
import warnings
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, TypeAlias, Unpack, overload

from . import _answers, _arguments, _native
from ._arguments import FilePath, Star
from ._board import Board, with_width, wrap
from ._check import Report, demand, report, shape_of
from ._puzzle import STUDENT_KEYS, Problem, Puzzle, are_several, resolve_all
from ._rules import Rules

Problems: TypeAlias = "Problem | Iterable[Problem] | None"


@dataclass(frozen=True, kw_only=True)
class Coverage:
    """Whether a file has every solution, or every class, once. It is true if so."""

    complete: bool
    present: int
    missing_count: int
    missing_is_exact: bool
    """False if more are missing than counted, which happens only past 18 open rows."""
    missing: list[Board]
    repeated_count: int
    repeated: list[Board]

    def __bool__(self) -> bool:
        return self.complete


@dataclass(frozen=True, kw_only=True)
class Mark:
    """What `mark` made of an answer. It is true if that is right, and `str` gives the verdict in words."""

    file: Path | None = None
    verdict: Literal["right", "wrong", "unreadable"]
    reason: str
    score: float
    """From 0 to 1, and 1 only if it is right."""
    scores: list[float | None] = field(default_factory=list, repr=False)
    """For a set, the score on each puzzle, or None if that has no answer."""
    board: Board | None = None
    """The last board that was judged, without any queens that are off it."""
    line: int | None = None
    """The line, from 1, on which that board starts, or that of a form's row."""
    span: tuple[int, int] | None = None
    """In a string, `text[start:stop]` is the lines of that board, as far as they are inside its tag."""
    attendance: Coverage | None = None
    """The result of `all`."""
    notes: list[str] = field(default_factory=list)
    """Lines with digits that were passed over, and totals that do not match."""
    student: str | None = field(default=None, repr=False)
    """The name that the set or the form gives, as are the next two."""
    student_id: str | None = field(default=None, repr=False)
    student_email: str | None = field(default=None, repr=False)
    puzzles: list[int] = field(default_factory=list, repr=False)
    """With `one_each`, the numbers of its own puzzles."""
    paired_by: str | None = field(default=None, repr=False)
    """With `one_each`, what paired it with them."""
    _verdicts: list[tuple[str, str]] = field(repr=False)

    @cached_property
    def reports(self) -> list[Report]:
        """One for each board that was judged. In an unreadable file, those above the fault."""
        return [report(*verdict) for verdict in self._verdicts]

    def _counts(self) -> tuple[int, int]:
        """The attacking pairs and the empty rows of its board."""
        if self.board is None:
            return 0, 0
        found = json.loads(self._verdicts[-1][0])
        return found["attacking_pairs"], found["empty_row_count"]

    def __bool__(self) -> bool:
        return self.verdict == "right"

    def __str__(self) -> str:
        return f"{self.verdict}: {self.reason}"


class _Options(Rules, total=False):
    all: bool
    unique: bool
    last: bool
    tagged: bool
    strict: bool
    base: int | None
    star: Star | None
    most: int
    threads: int | None
    timeout: float | None


class _Marker:
    """A call's problem and options, checked and in the native half's terms."""

    def __init__(
        self,
        problem: Problems,
        *,
        as_set: bool = False,
        all: bool = False,
        unique: bool = False,
        last: bool = False,
        tagged: bool = False,
        strict: bool = False,
        base: int | None = None,
        star: Star | None = None,
        most: int = 20,
        threads: int | None = None,
        timeout: float | None = None,
        **rules: Unpack[Rules],
    ) -> None:
        if all and problem is None:
            raise ValueError("all needs a problem, such as 8")
        if unique and not all:
            raise ValueError("unique needs all")
        if all and last:
            raise ValueError("all and last cannot be used together")
        scope = "unique" if unique else "all" if all else "last" if last else "each"
        self.reading = _native.Reading(scope, bool(tagged), _arguments.base(base), star, strict)
        self.job = _arguments.job(threads, timeout)
        self.problems = [] if problem is None else resolve_all(problem, threads, **rules)
        self.is_set = as_set or are_several(problem) or len(self.problems) > 1
        self.demand = demand(self.problems, most, as_puzzle=all, are_many=self.is_set, **rules)

    def mark(self, marked: Any, place: int = 0, **fields: Any) -> Mark:
        """From the native half's. `place` is that of its puzzle."""
        summary, verdicts, last = marked
        found = json.loads(summary)
        if last:
            fields = {"board": wrap(last[0]), "line": last[1], "span": last[2]} | fields
        return Mark(
            verdict=found["verdict"],
            reason=found["reason"],
            score=found["score"],
            scores=found.get("scores", []),
            attendance=found["all"] and _coverage(found["all"], self.problems[place if self.is_set else 0]),
            notes=found["notes"],
            _verdicts=verdicts,
            **fields,
        )


def _coverage(found: dict[str, Any], problem: int | Puzzle) -> Coverage:
    def solution(queens: list[Any]) -> Board:
        """Where a row can hold several queens, they come as rows and columns."""
        if not queens or isinstance(queens[0], list):
            return Board.from_squares(shape_of(problem), queens)
        return with_width(queens, shape_of(problem)[1])

    return Coverage(
        complete=found["complete"],
        present=found["present"],
        missing_count=found["missing_count"],
        missing_is_exact=found["missing_is_exact"],
        missing=[solution(columns) for columns in found["missing"]],
        repeated_count=found["repeated_count"],
        repeated=[solution(repeat["columns"]) for repeat in found["repeated"]],
    )


def demand_one_each(answers: int, problems: Sequence[object]) -> None:
    if answers != len(problems):
        raise ValueError(f"each answer takes one puzzle, and these are {answers} for {len(problems)}")


@overload
def mark(source: FilePath | Board | None, problem: Problems = None, **options: Unpack[_Options]) -> Mark: ...
@overload
def mark(source: Iterable[Any], problem: Problems = None, **options: Unpack[_Options]) -> list[Mark]: ...
def mark(source: Any, problem: Problems = None, **options: Unpack[_Options]) -> Mark | list[Mark]:
    """Judges every board in a text, or in the file at a `pathlib.Path`, as `queenly check` does.

    `all` demands each solution of the `problem` once, or with `unique`, one of each class. `last` judges only
    the last board, and `tagged` only what is in the last `<answer>` tag. `strict` refuses what would get a
    note. `base` and `star` say how to read, and `most` how many faults to list. What cannot be read is a
    verdict, not an error, and so is None. For a list of puzzles or records, or a file of many, a text has an
    answer to each.

    A list, an array or a column of answers gives a list of marks, made on all cores or on `threads`. They all
    answer one problem, or each the puzzle at its own place. Such an answer may also be a board's columns.

    >>> mark("2 4 1 3\\n3 1 4 2", 4, all=True).verdict
    'right'
    >>> print(mark("[1, 3, 0, -1]", 4))
    wrong: 1 board: 0 valid, 1 wrong; board 1 (line 1): 1 row without a queen: 4
    >>> [one.score for one in mark(["2 4 1 3", "1 3 5", None], [4, 5, 6])]
    [1.0, 0.6, 0.0]
    """
    marker = _Marker(problem, **options)
    are_many = _answers.are_many(source)
    answers = [_answers.native(answer) for answer in (_answers.listed(source) if are_many else [source])]
    if not are_many:
        found = [_native.mark(answers[0], marker.demand, marker.reading, marker.job)]
    else:
        if marker.is_set:
            demand_one_each(len(answers), marker.problems)
        found = _native.mark_each(answers, marker.demand, marker.reading, marker.job)
    marks = [
        marker.mark(marked, place, file=answer if isinstance(answer, Path) else None)
        for place, (marked, answer) in enumerate(zip(found, answers, strict=True))
    ]
    if marks and marks[0].verdict == "unreadable":
        _arguments.refuse_file_name(answers[0])
    return marks if are_many else marks[0]


def mark_files(
    paths: Iterable[FilePath],
    problem: Problems = None,
    *,
    one_each: bool = False,
    **options: Unpack[_Options],
) -> list[Mark]:
    """`mark` for each of these files, named by strings or paths, and for each row of a form's export.

    An unreadable one does not stop the rest. With `one_each`, each is held against its own puzzle of the set,
    as by `queenly check --one-each`. Whoever is missing, or came twice, gets a warning.
    """
    if isinstance(paths, str | os.PathLike):
        raise TypeError("mark_files takes several paths, such as Path('class').glob('*.txt')")
    marker, files = _Marker(problem, as_set=one_each, **options), [Path(path) for path in paths]
    found, notes = _native.mark_class(files, marker.demand, marker.reading, one_each, marker.job)
    for note in notes:
        warnings.warn(note, stacklevel=2)
    marks = []
    for marked, file, line, student, numbers, paired_by in found:
        fields: dict[str, Any] = {key: text or None for key, text in zip(STUDENT_KEYS, student, strict=True)}
        fields |= {"line": line} if line else {}
        marks.append(marker.mark(marked, file=files[file], puzzles=numbers, paired_by=paired_by, **fields))
    return marks
