"""How many solutions there are."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from . import _arguments, _native
from ._arguments import FilePath
from ._puzzle import Problem, Puzzle, resolve
from ._rules import Rules

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_MOST_DAMAGE_NAMED = 10


def count(
    problem: Problem,
    *,
    unique: bool = False,
    shifts: bool = False,
    threads: int | None = None,
    kernel: str | None = None,
    device: str | None = None,
    ledger: FilePath | None = None,
    plan: str | None = None,
    timeout: float | None = None,
    progress: Callable[[float], object] | None = None,
    **rules: Unpack[Rules],
) -> int:
    """The number of solutions of a size, a shape such as `(5, 8)`, a `Puzzle` or a file.

    Args:
        unique: count as one those rotations and reflections of a solution that solve the problem too.
        shifts: on a torus, count as one those that are shifts of each other as well. It implies `unique`.
        threads: all cores by default.
        kernel: force an instruction set, such as `scalar` or `avx2`.
        device: count on GPUs: `cuda`, `opencl`, or some of them, as in `cuda:0,2`.
        ledger: a file that records finished work. The same call, or the program, resumes from it.
        plan: the way that the count is cut into blocks, such as `ranks`. A ledger keeps its own.
        timeout: seconds after which to raise TimeoutError.
        progress: called some 20 times a second with the fraction done.
        rules: `toroidal`, `super`, `semi`, `no-touch` or `regions`, or several.
        stars: so many queens in each row, column and region, and no two touch.
        symmetry: `half-turn` or `quarter-turn`, which must leave a solution unchanged.
        place: how many queens, `any` number, or the `most` that fit.

    >>> count(8), count(8, unique=True)
    (92, 12)
    >>> count(13, rules="toroidal"), count(9, place=8)
    (4524, 13848)
    """
    if progress is not None and not callable(progress):
        raise TypeError("progress must be a function of the fraction done")
    resolved, job = resolve(problem, **rules), _arguments.job(threads, timeout)
    try:
        puzzle = to_count(resolved)
    except ValueError as error:
        if isinstance(resolved, int):
            error.add_note("queenly.estimate gives a number with an error bar, for sizes up to 1000")
        raise
    counter = _native.Counter(puzzle, kernel, device, job, progress, plan)
    if shifts:
        counter.classes_with_shifts(None)
    if ledger is None:
        found = counter.count(unique and not shifts)
    else:
        with recording(ledger, puzzle, plan) as recorder:
            counter.resume(recorder, (1, 1))
            found = recorder.total(unique and not shifts, job)
    return counter.classes_with_shifts(found) if shifts else found


def count_map(
    problem: Problem,
    *,
    threads: int | None = None,
    kernel: str | None = None,
    ledger: FilePath | None = None,
    timeout: float | None = None,
    progress: Callable[[float], object] | None = None,
    **rules: Unpack[Rules],
) -> NDArray[np.int64]:
    """For each square, how many solutions have a queen on it. An empty classic board can be up to 25 wide.

    >>> count_map(4)[0].tolist()
    [0, 1, 1, 0]
    """
    import numpy as np

    puzzle = to_count(problem, **rules)
    counter = _native.Counter(puzzle, kernel, None, _arguments.job(threads, timeout), progress)
    if ledger is None:
        return np.array(counter.map(), np.int64)
    with recording(ledger, puzzle, "map") as recorder:
        counter.resume(recorder, (1, 1))
        return np.array(recorder.map(), np.int64)


def dry_run(
    problem: Problem,
    *,
    seconds: float = 4.0,
    shard: tuple[int, int] | None = None,
    plan: str | None = None,
    threads: int | None = None,
    kernel: str | None = None,
    device: str | None = None,
    **rules: Unpack[Rules],
) -> float:
    """Samples a count or a shard for about `seconds`, and gives the seconds that it would take here."""
    counter = _native.Counter(to_count(problem, **rules), kernel, device, _arguments.job(threads), None, plan)
    return counter.dry_run(seconds, None if shard is None else shard_of(shard))


def shard_of(shard: tuple[int, int]) -> tuple[int, int]:
    number, count = shard
    count = _arguments.whole("the number of shards", count, 1, 2**32 - 1)
    return _arguments.whole("a shard's number", number, 1, count), count


def to_count(problem: Problem, **rules: Unpack[Rules]) -> _native.Puzzle:
    problem = resolve(problem, **rules)
    return problem._handle if isinstance(problem, Puzzle) else _native.Puzzle.to_count(problem)


@contextmanager
def recording(path: FilePath, puzzle: _native.Puzzle, plan: str | None) -> Iterator[_native.Recorder]:
    with closing(_native.Recorder(Path(path), puzzle, plan)) as recorder:
        if damage := recorder.damage():
            more = "; ..." if len(damage) > _MOST_DAMAGE_NAMED else ""
            named = "; ".join(damage[:_MOST_DAMAGE_NAMED]) + more
            warnings.warn(f"damaged lines are left out of the count: {named}", stacklevel=4)
        yield recorder
