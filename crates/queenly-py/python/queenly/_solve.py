"""One solution, or all of them."""

from __future__ import annotations

import os
import threading
import warnings
from collections import deque
from collections.abc import Iterator
from typing import TYPE_CHECKING, Literal, SupportsIndex, Unpack

from . import _arguments, _native
from ._arguments import FilePath
from ._board import Board, BoardLike, wrap
from ._puzzle import Problem, Puzzle, resolve, target
from ._rules import Rules

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_MOST_ROWS = 10**8


def solve(
    problem: Problem,
    *,
    method: Literal["formula", "divide", "random", "first"] | None = None,
    seed: int | None = None,
    checkpoint: FilePath | None = None,
    proof: FilePath | None = None,
    proof_format: Literal["queenly", "veripb"] = "queenly",
    threads: int | None = None,
    timeout: float | None = None,
    **rules: Unpack[Rules],
) -> Board | None:
    """One solution, or None if there is proved to be none. Giving up at `timeout` raises TimeoutError.

    `formula` and `divide` build empty boards, `random` gives another solution for each `seed`, and `first`
    the lexicographically first. The default is `random` if there is a seed, else `formula` for a size and a
    search for a puzzle. `rules`, `stars`, `symmetry` and `place` are as in `count`.

    With `first`, the file `checkpoint` keeps the work done, and the same call goes on from it. The file
    `proof` gets the argument that there is no solution, or that this is the first or, for `veripb`, the only
    one. VeriPB's model goes beside it, with the extension `.opb`. If nothing is proved, a warning says why.

    >>> solve(8, method="first")
    Board([0, 4, 7, 5, 2, 6, 1, 3])
    >>> solve(3) is None
    True
    """
    if method not in (None, "formula", "divide", "random", "first"):
        raise ValueError(f"no method is called {method!r}: choose formula, divide, random or first")
    if seed is not None and method not in (None, "random"):
        raise ValueError(f"the method {method} takes no seed")
    if checkpoint is not None and method != "first":
        raise ValueError('a checkpoint is for method="first"')
    if proof_format not in ("queenly", "veripb"):
        raise ValueError(f"no proof format is called {proof_format!r}: choose queenly or veripb")
    if proof is None and proof_format == "veripb":
        raise ValueError("proof_format needs the file of the proof")
    wanted, job = target(resolve(problem, **rules)), _arguments.job(threads, timeout)
    if isinstance(wanted, int) and wanted > _arguments.LARGEST_BOARD:
        raise ValueError(f"a board in memory goes up to {_arguments.LARGEST_BOARD}: solve_rows goes further")
    files: dict[str, FilePath | bool | None] = {
        "checkpoint": checkpoint,
        "proof": proof,
        "is_for_veripb": proof_format == "veripb",
    }
    if seed is not None or method == "random":
        found = _native.solve(wanted, "random", _arguments.seed(seed), job, files)
    else:
        found = _native.solve(wanted, method, 0, job, files)
    return wrap(found) if isinstance(found, _native.Board) else None


def why_impossible(
    problem: Problem, *, threads: int | None = None, timeout: float | None = None, **rules: Unpack[Rules]
) -> str | None:
    """Why a problem has no solution, in words that count from 1, or None if it has one.

    >>> why_impossible(Puzzle(4, blocks=[(0, 0), (0, 1), (0, 2), (0, 3)]))
    'row 1 has no open square'
    """
    resolved = resolve(problem, **rules)
    found = _native.solve(
        target(Puzzle(resolved) if isinstance(resolved, int) else resolved),
        None,
        0,
        _arguments.job(threads, timeout),
    )
    return found if isinstance(found, str) else None


def solve_rows(
    n: int, start: int, stop: int, *, method: Literal["formula", "divide"] = "formula"
) -> NDArray[np.int64]:
    """The columns of rows `start` up to `stop` of a solution, at once for any n up to 10**18.

    >>> solve_rows(10**18, 0, 3).tolist()
    [1, 3, 5]
    """
    import numpy as np

    if method not in ("formula", "divide"):
        raise ValueError(f"only formula and divide build single rows, not {method!r}")
    n = _arguments.size(n)
    start = _arguments.whole("start", start, 0, n)
    stop = _arguments.whole("stop", stop, start, min(n, start + _MOST_ROWS))
    columns = _native.construct_rows(n, method == "divide", start, stop)
    if columns is None:
        raise ValueError(f"there is no solution for {n}")
    return np.frombuffer(columns, np.int64)


def compose(outer: SupportsIndex | BoardLike, inner: SupportsIndex | BoardLike) -> Board:
    """A copy of `inner` on each queen of `outer`. A size stands for a solution, toroidal where one exists.

    A product that is no solution, such as `compose(4, 4)`, comes with a warning that says why.

    >>> len(compose(4, 5))
    20
    """
    product, flaw = _native.compose(_factor(outer), _factor(inner))
    if flaw is not None:
        warnings.warn(f"the product is not a solution: {flaw}", stacklevel=2)
    return wrap(product)


def solutions(
    problem: Problem,
    *,
    unique: bool = False,
    any_order: bool = False,
    limit: int | None = None,
    threads: int | None = None,
    timeout: float | None = None,
    **rules: Unpack[Rules],
) -> Iterator[Board]:
    """Every solution, lazily, in lexicographic order and constant memory.

    `unique` gives the least of each class of rotations and reflections. `any_order` is faster on tight
    puzzles. The search runs a little ahead, and ends when the iterator is dropped. Threads may share it.
    It ends after `limit` solutions, and raises TimeoutError `timeout` seconds after the call.

    >>> list(solutions(4))
    [Board([1, 3, 0, 2]), Board([2, 0, 3, 1])]
    """
    wanted, job = target(resolve(problem, **rules)), _arguments.job(threads, timeout)
    return _Solutions(_native.Solutions(wanted, unique, any_order, _arguments.limit(limit), job))


class _Solutions(Iterator[Board]):
    """Not a generator, which Ctrl-C would end for good as if the list were complete."""

    def __init__(self, search: _native.Solutions) -> None:
        self._search = search
        self._ready: deque[_native.Board] = deque()
        self._lock = threading.Lock()
        self._process = os.getpid()

    def __next__(self) -> Board:
        while True:
            try:
                return wrap(self._ready.popleft())
            except IndexError:
                self._refill()

    def _refill(self) -> None:
        if self._search.is_finished and not self._ready:
            raise StopIteration
        if os.getpid() != self._process:
            raise RuntimeError("this search runs in the parent process: call solutions() again after a fork")
        with self._lock:
            if not self._ready and not self._search.is_finished:
                self._search.take(self._ready)


def _factor(factor: SupportsIndex | BoardLike) -> int | _native.Board:
    # A NumPy array has `__index__` too, and a length.
    if isinstance(factor, SupportsIndex) and not hasattr(factor, "__len__"):
        return _arguments.size(factor)
    return Board(factor)._handle  # type: ignore[arg-type]
