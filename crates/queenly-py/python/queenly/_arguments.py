"""Checks of arguments, so that a bad one is a TypeError or ValueError that names it."""

import operator
import os
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Literal, SupportsIndex, TypeAlias

from . import _native

Square: TypeAlias = tuple[int, int]
FilePath: TypeAlias = str | os.PathLike[str]
Star: TypeAlias = Literal["queen", "blocked"]

LARGEST_CONSTRUCTION = 10**18
LARGEST_BOARD = 10**9
LARGEST_PICTURE = 200
"""Past this, a notebook shows text: the squares would be smaller than its pixels."""


def whole(name: str, value: SupportsIndex, least: int, most: int = 2**64 - 1) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise TypeError(f"{name} must be an integer, not {type(value).__name__}")
    number = operator.index(value)
    if number < least:
        raise ValueError(f"{name} must be at least {least}, not {number}")
    if number > most:
        raise ValueError(f"{name} goes up to {most}, and this is {number}")
    return number


def size(value: SupportsIndex, most: int = LARGEST_CONSTRUCTION) -> int:
    return whole("the board size", value, 1, most)


def squares(pairs: Iterable[Iterable[SupportsIndex]], n: int) -> list[Square]:
    return [(whole("a row", row, 0, n - 1), whole("a column", column, 0, n - 1)) for row, column in pairs]


def base(value: int | None) -> int | None:
    return None if value is None else whole("base", value, 0, 1)


def limit(value: int | None) -> int:
    return sys.maxsize if value is None else min(whole("limit", value, 0), sys.maxsize)


def seed(value: int | None) -> int:
    return int.from_bytes(os.urandom(8)) if value is None else whole("seed", value, 0)


def plain(value: Any) -> Any:
    """NumPy's numbers and arrays as those that JSON can hold."""
    if not hasattr(value, "tolist"):
        raise TypeError(f"a {type(value).__name__} is no part of a puzzle or a board")
    return value.tolist()


def source(text_or_file: FilePath) -> str | Path:
    """A string is the text itself, and a path is a file."""
    return text_or_file if isinstance(text_or_file, str) else Path(text_or_file)


def refuse_file_name(unreadable: object) -> None:
    """For text that could not be read, since it may have been meant as a path."""
    if isinstance(unreadable, str) and os.path.isfile(unreadable):
        raise ValueError(f"a string is the text itself: to read the file, pass Path({unreadable!r})")


def job(threads: int | None, timeout: float | None = None) -> _native.Job:
    if timeout is not None and not timeout >= 0:
        raise ValueError(f"timeout must be at least 0 seconds, not {timeout}")
    return _native.Job(0 if threads is None else whole("threads", threads, 1, 4096), timeout)
