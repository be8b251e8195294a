"""Long counts in slices, and the ledgers that record them, as `queenly ledger` has them."""

import json
import os
import warnings
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias, Unpack

from . import _arguments, _native
from ._arguments import FilePath
from ._count import recording, shard_of, to_count
from ._puzzle import Problem
from ._rules import Rules

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

__all__ = ["Audit", "audit", "count_shard", "merge", "merge_map", "status"]

Files: TypeAlias = FilePath | Iterable[FilePath]


@dataclass(frozen=True, kw_only=True)
class Audit:
    """What `audit` found. It is true if no record is wrong, and no work is lost to a damaged line."""

    blocks: int
    """How many were recomputed."""
    engine: str
    mismatches: list[str]
    has_damage: bool

    def __bool__(self) -> bool:
        return not self.mismatches and not self.has_damage


def count_shard(
    problem: Problem,
    shard: tuple[int, int],
    ledger: FilePath,
    *,
    plan: str | None = None,
    threads: int | None = None,
    kernel: str | None = None,
    device: str | None = None,
    timeout: float | None = None,
    progress: Callable[[float], object] | None = None,
    **rules: Unpack[Rules],
) -> None:
    """Counts slice `(i, k)`, with i from 1 to k, into a ledger. The same call resumes.

    All the shards of a count need the same `plan`, which they have by default. That of a map is `map`.
    """
    puzzle, part = to_count(problem, **rules), shard_of(shard)
    counter = _native.Counter(puzzle, kernel, device, _arguments.job(threads, timeout), progress)
    with recording(ledger, puzzle, plan) as recorder:
        counter.resume(recorder, part)


def status(files: Files) -> dict[str, Any]:
    """The progress, the time left and what is missing, with the keys of `queenly ledger status --json`."""
    state: dict[str, Any] = json.loads(_read(files).status())
    return state


def merge(
    files: Files,
    *,
    unique: bool = False,
    into: FilePath | None = None,
    threads: int | None = None,
    timeout: float | None = None,
) -> int | None:
    """The total, or None while a block is missing. `into` also gathers the records in that one ledger."""
    return _read(files).merge(unique, None if into is None else Path(into), _arguments.job(threads, timeout))


def merge_map(files: Files) -> "NDArray[np.int64] | None":
    """The solutions through each square, from the ledgers of a map, or None while a block is missing."""
    import numpy as np

    rows = _read(files).map()
    return None if rows is None else np.array(rows, np.int64)


def audit(
    files: Files,
    *,
    sample: int | None = 20,
    seed: int | None = None,
    threads: int | None = None,
    kernel: str | None = None,
    device: str | None = None,
    timeout: float | None = None,
    progress: Callable[[float], object] | None = None,
) -> Audit:
    """Recomputes so many blocks, drawn at random, by another route. A `sample` of None is every block."""
    ledger = _read(files)
    state = json.loads(ledger.status())
    if state["recorded"] == 0 < state["blocks"] and not state["damaged"]:
        raise ValueError("nothing to audit: the ledger has no records")
    counter = _native.Counter(ledger.puzzle(), kernel, device, _arguments.job(threads, timeout), progress)
    size = None if sample is None else _arguments.whole("sample", sample, 1, 2**32)
    blocks, engine, mismatches = ledger.audit(counter, size, _arguments.seed(seed))
    return Audit(blocks=blocks, engine=engine, mismatches=mismatches, has_damage=ledger.has_unmended_damage())


def _read(files: Files) -> _native.Ledger:
    ledger = _native.Ledger(
        [Path(path) for path in ([files] if isinstance(files, str | os.PathLike) else files)]
    )
    for note in ledger.notes:
        warnings.warn(note, stacklevel=3)
    return ledger
