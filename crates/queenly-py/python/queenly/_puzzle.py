"""Puzzles, and the problems that functions take."""

from __future__ import annotations

import json
import os
import warnings
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Literal, SupportsIndex, TypeAlias, Unpack

from . import _arguments, _board, _native
from ._answers import is_missing
from ._arguments import FilePath, Square, Star
from ._rules import Rules, native_rules

Problem: TypeAlias = "SupportsIndex | tuple[int, int] | Puzzle | FilePath | bytes | Mapping[str, Any]"

LARGEST_PUZZLE = 10**7
_MOST_CONSTRAINTS_SHOWN = 100
STUDENT_KEYS = ("student", "student_id", "student_email")
_to_json = json.JSONEncoder(default=_arguments.plain, check_circular=False).encode


class Puzzle:
    """A board with its rules, regions, walls, given queens, blocked squares and excluded diagonals.

    It starts from a size, a shape such as `(5, 8)`, a file, or another puzzle. The keywords `rules`, `stars`,
    `symmetry` and `place` are those of `count`. It cannot be changed, and a notebook shows it as a picture.

    Squares are (row, column) pairs. A wall holds no queen, and stops attacks. As in puzzle files, the
    diagonal (k, 1) is row + column = k, and (k, 0) is row - column + n - 1 = k.

    >>> from queenly import count
    >>> count(Puzzle(8, queens=[(3, 1), (4, 3)])), count(Puzzle(7, rules="toroidal", queens=[(0, 0)]))
    (2, 4)
    """

    __slots__ = ("_handle",)
    _handle: _native.Puzzle

    def __init__(
        self,
        n: Problem,
        queens: Iterable[Square] = (),
        blocks: Iterable[Square] = (),
        diagonals: Iterable[tuple[int, int]] = (),
        *,
        walls: Iterable[Square] = (),
        **rules: Unpack[Rules],
    ) -> None:
        start = handle(resolve(n, **rules))
        side = max(start.shape())
        lines = [
            (
                _arguments.whole("a diagonal", k, 0, 2 * side - 2),
                _arguments.whole("a diagonal's kind", kind, 0, 1),
            )
            for k, kind in diagonals
        ]
        given, blocked, walled = (_arguments.squares(some, side) for some in (queens, blocks, walls))
        self._handle = _native.Puzzle(start, native_rules(), given, blocked, lines, walled)

    @staticmethod
    def from_regions(rows: Iterable[Iterable[Any]]) -> Puzzle:
        """A board of the daily game, from text or its lines, or from lists or an array of labels.

        In lists, `None` is a square in no region.

        >>> Puzzle.from_regions(["AABB", "ACCB", "DDCB", "DDDB"]).regions[2]
        [3, 3, 2, 1]
        """
        given: list[Any] = [rows] if isinstance(rows, str) else list(rows)
        if given and all(isinstance(row, str) for row in given):
            return Puzzle(_board.as_text(given), rules="regions")
        labels = [list(row) for row in given]
        names = sorted({label for row in labels for label in row} - {None})
        numbers = {label: at for at, label in enumerate(names)}
        return wrap(_native.Puzzle.of_regions([[numbers.get(label) for label in row] for row in labels]))

    @staticmethod
    def read(
        path: FilePath, *, diagonals: int | None = None, base: int | None = None, star: Star | None = None
    ) -> Puzzle:
        """Reads a file: a screenshot, a saved page, a grid, regions, CSPLib parameters, JSON or ASP facts.

        `diagonals` keeps only the first so many of its diagonals, `base` says what its numbers count from,
        and `star` what `*` means in a grid.
        """
        return _read(Path(path), diagonals, base, star)

    @staticmethod
    def parse(
        text: str | bytes, *, diagonals: int | None = None, base: int | None = None, star: Star | None = None
    ) -> Puzzle:
        """As `read`, from the text itself or the bytes of a file."""
        return _read(text, diagonals, base, star)

    @staticmethod
    def generate(
        n: int, *, seed: int | None = None, threads: int | None = None, timeout: float | None = None
    ) -> Puzzle:
        """Given queens that have exactly one completion, and none of which can be spared.

        It is the first puzzle that `puzzles` gives for this size and seed.
        """
        job = _arguments.job(threads, timeout)
        found = _native.Puzzle.generate(_arguments.size(n), _arguments.seed(seed), job)
        if found is None:
            raise ValueError(f"there is no solution for {n}, and so no puzzle")
        return wrap(found)

    @property
    def id(self) -> str:
        """Twelve letters that follow from the puzzle alone, as in its record and on its page."""
        return self._handle.id()

    @property
    def n(self) -> int:
        """The number of rows and of columns, or the longer side of a rectangle."""
        return max(self.shape)

    @property
    def shape(self) -> tuple[int, int]:
        """The number of rows, and of columns."""
        return self._handle.shape()

    @property
    def walls(self) -> list[Square]:
        """The walls, row by row."""
        return self._handle.walls()

    @property
    def regions(self) -> list[list[int | None]] | None:
        """The region of each square that has one, numbered from 0 in the order of their labels."""
        return self._handle.regions()

    @property
    def queens(self) -> list[Square]:
        """The given queens, row by row."""
        return self._handle.queens()

    @property
    def blocks(self) -> list[Square]:
        """The blocked squares, row by row."""
        return self._handle.blocks()

    @property
    def diagonals(self) -> list[tuple[int, int]]:
        """The excluded diagonals."""
        return self._handle.diagonals()

    def export(self, to: Literal["dimacs", "opb", "minizinc", "asp", "json", "puzzlink"] = "json") -> str:
        """A puzzle file, or a model for another solver."""
        return self._handle.export(to)

    def __reduce__(self) -> tuple[object, ...]:
        return Puzzle, self._parts()

    def __eq__(self, other: object) -> bool:
        return self._parts() == other._parts() if isinstance(other, Puzzle) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._parts())

    def __repr__(self) -> str:
        if not self._handle.is_classic():
            return f"<Puzzle of {self._handle.describe()}>"
        named = {"queens": self.queens, "blocks": self.blocks, "diagonals": self.diagonals}
        if sum(map(len, named.values())) > _MOST_CONSTRAINTS_SHOWN:
            counts = ", ".join(f"{len(items)} {name}" for name, items in named.items() if items)
            return f"<Puzzle of size {self.n}: {counts}>"
        return f"Puzzle({self.n}{''.join(f', {name}={items}' for name, items in named.items() if items)})"

    def __str__(self) -> str:
        return self._handle.text().rstrip("\n") if self.n <= _board.LARGEST_GRID else repr(self)

    def _repr_svg_(self) -> str | None:
        return self._handle.picture() if self.n <= _arguments.LARGEST_PICTURE else None

    def _parts(self) -> tuple[object, ...]:
        """Arguments that make it again."""
        if not self._handle.is_classic():
            return (self.export(),)
        return self.n, tuple(self.queens), tuple(self.blocks), tuple(self.diagonals)


def read_puzzles(
    source: FilePath | bytes, *, base: int | None = None, star: Star | None = None, **rules: Unpack[Rules]
) -> list[Puzzle]:
    """Every puzzle in a text, or in the file at a `pathlib.Path`, such as `queenly puzzle --count` writes."""
    found, notes = _native.Puzzle.read_all(
        source if isinstance(source, bytes) else _arguments.source(source),
        native_rules(**rules),
        _arguments.base(base),
        star,
    )
    for note in notes:
        warnings.warn(note, stacklevel=2)
    return [wrap(puzzle) for puzzle in found]


def are_several(problems: Any) -> bool:
    """Whether it is a list, a column or a data frame of problems, and not one such as a record or a shape."""
    if isinstance(problems, str | bytes | Mapping) or not isinstance(problems, Iterable):
        return False
    if isinstance(problems, tuple):
        return not all(hasattr(side, "__index__") for side in problems)
    is_row_of_frame = getattr(problems, "ndim", None) == 1 and "puzzle" in getattr(problems, "index", ())
    return getattr(problems, "ndim", 1) > 0 and not is_row_of_frame


def several(problems: Any) -> list[Any]:
    if hasattr(problems, "columns") and hasattr(problems, "to_dict"):
        wanted = [key for key in ("puzzle", "difficulty", *STUDENT_KEYS) if key in problems.columns]
        problems = (problems[wanted] if "puzzle" in wanted else problems).to_dict("records")
    found = list(problems)
    if not found:
        raise ValueError("the list of puzzles is empty")
    return found


def _as_json(record: Any) -> str | None:
    """A record's puzzle with its student, unless it is no record, or holds its puzzle in another form."""
    puzzle = record.get("puzzle", record) if hasattr(record, "get") else None
    if not isinstance(puzzle, Mapping):
        return None
    student = {key: str(record[key]) for key in STUDENT_KEYS if key in record and not is_missing(record[key])}
    return _to_json({"puzzle": puzzle, **student} if student else puzzle)


def resolve_all(problem: Any, threads: int | None = None, /, **rules: Unpack[Rules]) -> list[int | Puzzle]:
    """As `resolve`, for a file that may hold many puzzles, or for several problems."""
    if are_several(problem):
        problems = several(problem)
        texts = {at: text for at, text in enumerate(map(_as_json, problems)) if text}
        read = iter(_native.read_records(list(texts.items()), native_rules(**rules), _arguments.job(threads)))
        return [wrap(next(read)) if at in texts else resolve(one, **rules) for at, one in enumerate(problems)]
    if hasattr(problem, "get"):
        text = _as_json(problem)
        problem = f"{text}\n" if text else problem["puzzle"]
    if isinstance(problem, str | bytes | os.PathLike):
        if isinstance(problem, str) and not ("\n" in problem or "://" in problem or problem.startswith("{")):
            problem = Path(problem)
        return [_simplest(one) for one in read_puzzles(problem, **rules)]
    added = native_rules(**rules)
    start: tuple[int, int] | _native.Puzzle
    if isinstance(problem, tuple):
        height, width = (_arguments.size(side, LARGEST_PUZZLE) for side in problem)
        start = (height, width)
    elif added.is_classic():
        return [_simplest(problem) if isinstance(problem, Puzzle) else _arguments.size(problem)]
    else:
        start = handle(problem)
    return [_simplest(wrap(_native.Puzzle(start, added, [], [], [], [])))]


def resolve(problem: Problem, **rules: Unpack[Rules]) -> int | Puzzle:
    """The size of an empty classic board, or any other puzzle."""
    if are_several(problem):
        raise TypeError(f"one problem is wanted here, not a {type(problem).__name__}; a shape is a tuple")
    first, *others = resolve_all(problem, **rules)
    if others:
        raise ValueError(f"this is {1 + len(others)} puzzles, not one: read_puzzles gives them all")
    return first


def handle(problem: int | Puzzle) -> _native.Puzzle:
    if isinstance(problem, Puzzle):
        return problem._handle
    n = _arguments.size(problem, LARGEST_PUZZLE)
    return _native.Puzzle((n, n), native_rules(), [], [], [], [])


def target(problem: int | Puzzle) -> int | _native.Puzzle:
    """For the work that takes a size past any puzzle's."""
    return problem if isinstance(problem, int) else problem._handle


def _simplest(puzzle: Puzzle) -> int | Puzzle:
    return puzzle.n if puzzle._handle.is_classic() and puzzle._handle.is_plain() else puzzle


def _read(source: str | bytes | Path, diagonals: int | None, base: int | None, star: Star | None) -> Puzzle:
    kept = None if diagonals is None else _arguments.whole("diagonals", diagonals, 0)
    return wrap(_native.Puzzle.read(source, kept, _arguments.base(base), star))


def wrap(native: _native.Puzzle) -> Puzzle:
    puzzle = object.__new__(Puzzle)
    puzzle._handle = native
    return puzzle
