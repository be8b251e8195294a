"""A board of regions for each day of a year."""

from __future__ import annotations

import json
from typing import Literal

from . import _arguments, _native
from ._rules import native_rules
from ._sets import Record


class Day(Record):
    date: str
    """Such as `2027-01-31`."""
    weekday: str


def year_of_puzzles(
    year: int,
    sizes: tuple[int, int] | None = None,
    *,
    stars: int | None = None,
    symmetry: Literal["half-turn", "quarter-turn"] | None = None,
    seed: int | None = None,
    threads: int | None = None,
    timeout: float | None = None,
) -> list[Day]:
    """The records of `queenly puzzle --year`: boards that grow through each week in size and level.

    `sizes` are those of Monday and Sunday: by default 7 and 11 with one star.
    """
    if sizes is not None:
        if not isinstance(sizes, tuple | list) or len(sizes) != 2:
            raise ValueError("sizes are two numbers: those of Monday and Sunday")
        sizes = _arguments.size(sizes[0], 2**31), _arguments.size(sizes[1], 2**31)
    lines = _native.make_year(
        _arguments.whole("year", year, 1, 9999),
        sizes,
        native_rules(rules="regions", stars=stars),
        symmetry or "none",
        _arguments.seed(seed),
        _arguments.job(threads, timeout),
    )
    return [json.loads(line) for line in lines]
