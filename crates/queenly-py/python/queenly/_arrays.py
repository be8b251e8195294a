"""Boards by the million as NumPy arrays, with no object for each."""

from __future__ import annotations

import contextlib
import time
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Unpack

from . import _arguments, _native
from ._puzzle import Problem, resolve, target
from ._rules import Rules

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


@dataclass(frozen=True, kw_only=True)
class Scores:
    """What `check` found of many boards: an array each, with an entry for each board."""

    valid: NDArray[np.bool_]
    attacking_pairs: NDArray[np.int64]
    empty_rows: NDArray[np.int64]
    """Rows whose number is no column of the board."""
    score: NDArray[np.float64]
    """From 0 to 1, as in `Mark`."""
    readable: NDArray[np.bool_]
    """False for None, and for text that cannot be read. Such an answer has 0 in the other arrays."""

    def __len__(self) -> int:
        return len(self.valid)

    def __bool__(self) -> bool:
        raise ValueError("many boards are neither true nor false: use .valid.all()")


def solutions_array(
    problem: Problem,
    *,
    unique: bool = False,
    any_order: bool = False,
    limit: int | None = None,
    threads: int | None = None,
    timeout: float | None = None,
    **rules: Unpack[Rules],
) -> NDArray[np.signedinteger[Any]]:
    """The solutions of `solutions` as one array, a row each, with -1 for a row of the board without a queen.

    Its type is `int8` up to a size of 64, and `int32` beyond.

    >>> solutions_array(4).tolist()
    [[1, 3, 0, 2], [2, 0, 3, 1]]
    """
    job = _arguments.job(threads, timeout)
    search = _native.Batches(target(resolve(problem, **rules)), unique, any_order, job)
    return _take(search, _arguments.limit(limit), job)


def solution_batches(
    problem: Problem,
    size: int = 1_000_000,
    *,
    unique: bool = False,
    any_order: bool = False,
    limit: int | None = None,
    threads: int | None = None,
    timeout: float | None = None,
    **rules: Unpack[Rules],
) -> Iterator[NDArray[np.signedinteger[Any]]]:
    """As `solutions_array`, lazily, in arrays of `size` solutions. The last may have fewer.

    >>> [len(batch) for batch in solution_batches(8, 40)]
    [40, 40, 12]
    """
    job = _arguments.job(threads, timeout)
    search = _native.Batches(target(resolve(problem, **rules)), unique, any_order, job)
    return _Batches(search, _arguments.whole("size", size, 1), _arguments.limit(limit), timeout)


class _Batches(Iterator["NDArray[np.signedinteger[Any]]"]):
    """Not a generator, which an error would end as if the list were complete."""

    def __init__(self, search: _native.Batches, size: int, left: int, timeout: float | None) -> None:
        self._search, self._size, self._left = search, size, left
        self._deadline = None if timeout is None else time.monotonic() + timeout

    def __next__(self) -> NDArray[np.signedinteger[Any]]:
        if self._left == 0:
            raise StopIteration
        timeout = None if self._deadline is None else self._deadline - time.monotonic()
        if timeout is not None and timeout < 0:
            raise TimeoutError("gave up at the time limit, before the answer was complete")
        batch = _take(self._search, min(self._size, self._left), _arguments.job(None, timeout))
        self._left = self._left - len(batch) if len(batch) == self._size else 0
        if len(batch) == 0:
            raise StopIteration
        return batch


class _Memory:
    """Lends NumPy the bytes, and keeps them alive."""

    def __init__(self, held: _native.Bytes) -> None:
        self._held = held
        address, length = held.span()
        self.__array_interface__ = {
            "version": 3,
            "shape": (length,),
            "typestr": "|i1",
            "data": (address, False),
        }


def _take(search: _native.Batches, most: int, job: _native.Job) -> NDArray[np.signedinteger[Any]]:
    import numpy as np

    kind: Any = np.int8 if search.item_size == 1 else np.int32
    columns: NDArray[np.signedinteger[Any]] = np.asarray(_Memory(search.take(most, job))).view(kind)
    return columns.reshape(-1, search.height)


def are_many(boards: object, shape: tuple[int, int] | None) -> bool:
    """Whether it is a table of columns, and not one board, whatever it holds. `shape` is the problem's."""
    if not hasattr(boards, "__array__") or len(getattr(boards, "shape", ())) != 2:
        return False
    import numpy as np

    values = np.asarray(boards)
    count, length = map(int, values.shape)
    if values.dtype.kind in "bSU" or values.shape == shape:
        return False
    if shape is not None and length == shape[0]:
        return True
    # A square is a matrix, if of the wrong size. Two numbers a row may be (row, column) pairs.
    return count != length and length > 2


def table(boards: Any) -> NDArray[Any]:
    """Whatever marks a missing number becomes NaN."""
    import numpy as np

    if np.ma.isMaskedArray(boards):
        return np.where(np.ma.getmaskarray(boards), np.nan, np.asarray(boards))
    values = np.asarray(boards)
    if values.dtype != object:
        return values
    if values.ndim == 2 and hasattr(boards, "to_numpy"):
        with contextlib.suppress(ValueError, TypeError):
            return np.asarray(boards.to_numpy(float, na_value=np.nan))
    return np.asarray(values.tolist())


def score(
    values: NDArray[Any], demand: _native.Demand, width: Any, base: int | None, threads: int | None = None
) -> Scores:
    """`width` is that of the problem, or a column of those of each board's puzzle."""
    import numpy as np

    if values.dtype.kind == "f":
        values = np.where(np.isnan(values), (base or 0) - 1, values.astype(np.float64))
    if (
        values.ndim != 2
        or values.dtype.kind not in "iuf"
        or (values.dtype.kind == "f" and (values != np.floor(values)).any())
    ):
        raise ValueError(
            "many boards are a table of whole numbers, with the columns of one board in each row"
        )
    if not np.can_cast(values.dtype, np.int32):
        # A number that does not fit must stay off the board.
        values = np.clip(values, None if values.dtype.kind == "u" else -2, 2**30)
    columns = np.require(values, np.int32, ["C", "A"])
    scores = demand.score_all(columns - 1 if base else columns, columns.shape[1], _arguments.job(threads))
    is_just_off = columns == (columns.shape[1] if width is None else width)
    if base is None and is_just_off.any():
        width = columns[is_just_off][0]
        warnings.warn(
            f"column {width} is off the board, whose columns run from 0 to {width - 1}: "
            "pass base=1 if these count from 1, or base=0 if such boards are wrong",
            stacklevel=3,
        )
    valid, pairs, empty, bits = np.frombuffer(scores, np.int64).reshape(-1, 4).T
    return Scores(
        valid=valid.astype(bool),
        attacking_pairs=pairs,
        empty_rows=empty,
        score=bits.view(np.float64),
        readable=np.ones(len(valid), bool),
    )
