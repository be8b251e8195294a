"""The textbook algorithms: one step by step, or all of them side by side."""

from __future__ import annotations

import json
import numbers
import warnings
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias, TypedDict, Unpack, cast

from . import _arguments, _native
from ._arguments import Square
from ._board import Board
from ._puzzle import Problem, Puzzle, are_several, resolve, target
from ._rules import Rules, rules_among

Algorithm: TypeAlias = Literal[
    "backtracking", "forward-checking", "mrv", "min-conflicts", "hill-climbing", "annealing", "genetic"
]

_WHOLE_OPTIONS = ("max_steps", "max_checks", "sideways", "restarts", "population")
_REAL_OPTIONS = ("temperature", "cooling", "mutation")


class Options(Rules, total=False):
    seed: int | None
    max_steps: int | None
    max_checks: int | None
    sideways: int | None
    restarts: int | None
    temperature: float | None
    cooling: float | None
    population: int | None
    mutation: float | None


class Summary(TypedDict):
    algorithm: str
    n: int
    runs: int
    solved: int
    rate: float
    steps: float | None
    checks: float | None
    failed_steps: float | None
    failed_checks: float | None
    capped: int
    impossible: bool


@dataclass(frozen=True, slots=True)
class Step:
    """One thing that a search does, and the state after it. It prints as `queenly trace` words it."""

    kind: str
    """Such as "try", "place", "move" or "solution"."""
    row: int | None
    column: int | None
    text: str = field(repr=False)
    """In words, which count from 1."""
    details: dict[str, Any] = field(repr=False, hash=False)
    """The other keys of this step in `queenly trace --json`."""
    shape: tuple[int, int] = field(repr=False)
    queens: tuple[Square, ...] = field(repr=False)
    attacks: int = field(repr=False)
    """The pairs of those queens that break a rule."""
    steps: int = field(repr=False)
    """So far, as `compare` counts them."""
    checks: int = field(repr=False)

    @property
    def n(self) -> int:
        """The number of rows and of columns, or the longer side of a rectangle."""
        return max(self.shape)

    @property
    def board(self) -> Board:
        """The queens as a board, which a notebook draws."""
        return Board.from_squares(self.shape, self.queens)

    def __str__(self) -> str:
        return self.text


def trace(
    problem: Problem,
    algorithm: Algorithm = "backtracking",
    *,
    limit: int | None = None,
    **options: Unpack[Options],
) -> Iterator[Step]:
    """The steps of a textbook search, lazily, up to its end or to its solution number `limit`.

    The options are `max_steps` and `max_checks`; `seed` for the local searches; `sideways` and `restarts` for
    hill climbing; `temperature` and `cooling` for annealing; and `population` and `mutation` for genetic.
    `rules`, `stars`, `symmetry` and `place` are as in `count`.
    A search that gives up ends with a step of the kind "give-up".

    >>> next(trace(4))
    Step(kind='try', row=0, column=0)
    >>> *_, last = trace(8, "mrv", limit=1)
    >>> print(last)
    solution 1: 1 5 8 6 3 7 2 4
    >>> last.steps
    75
    """
    is_local = _native.Trace.is_local(algorithm)
    limit = None if limit is None else _arguments.whole("limit", limit, 0)
    problem = resolve(problem, **rules_among(options))
    search = _native.Trace(target(problem), algorithm, _checked(options, is_local), limit)
    if is_local and limit is not None and limit > 1:
        warnings.warn(f"limit changes nothing: {algorithm} ends at its first solution", stacklevel=2)
    return _Steps(search, problem.shape if isinstance(problem, Puzzle) else (problem, problem))


def compare(
    problem: Problem | Iterable[Problem],
    algorithms: Algorithm | Iterable[Algorithm] | None = None,
    *,
    runs: int = 100,
    threads: int | None = None,
    timeout: float | None = None,
    **options: Unpack[Options],
) -> list[Summary]:
    """A record for each algorithm, as in `queenly compare --json`. `pandas.DataFrame` takes them as they are.

    `problem` may be several, such as `range(4, 21)`. `solved` counts runs, and `steps` and `checks` are the
    means of those runs. The options are those of `trace`. Without a cap, a run gives up after 10**7 checks,
    or 10**8 for a systematic search.

    >>> [(one["algorithm"], one["steps"]) for one in compare(8, ["backtracking", "mrv"])]
    [('backtracking', 113.0), ('mrv', 75.0)]
    """
    names = None if algorithms is None else [algorithms] if isinstance(algorithms, str) else list(algorithms)
    is_local = names is None or any(_native.Trace.is_local(name) for name in names)
    problems = (target(resolve(one, **rules_among(options))) for one in _several(problem))
    runs, job = _arguments.whole("runs", runs, 1), _arguments.job(threads, timeout)
    lines = _native.compare(problems, names, runs, _checked(options, is_local), job)
    return [json.loads(line) for line in lines]


class _Steps(Iterator[Step]):
    """Not a generator, which Ctrl-C would end for good as if the search were complete."""

    def __init__(self, search: _native.Trace, shape: tuple[int, int]) -> None:
        self._search = search
        self._shape = shape

    def __next__(self) -> Step:
        found = self._search.step()
        if found is None:
            raise StopIteration
        line, text, queens, attacks, steps, checks = found
        details = json.loads(line)
        kind, row, column = details.pop("step"), details.pop("row", None), details.pop("column", None)
        return Step(kind, row, column, text, details, self._shape, tuple(queens), attacks, steps, checks)


def _several(problem: Problem | Iterable[Problem]) -> Iterable[Problem]:
    """Here a tuple is several sizes, so a rectangle must be a `Puzzle`."""
    is_many = are_several(problem) or isinstance(problem, tuple)
    return cast("Iterable[Problem]", problem if is_many else [problem])


def _checked(options: Mapping[str, Any], is_local: bool) -> dict[str, float | None]:
    """Every option by name, with a seed. The library checks their ranges, and whom they belong to."""
    checked: dict[str, float | None] = dict.fromkeys(_WHOLE_OPTIONS + _REAL_OPTIONS)
    checked["seed"] = _arguments.seed(options.get("seed"))
    for name, value in options.items():
        if name in Rules.__annotations__:
            continue
        if name not in checked:
            raise TypeError(f"no option is called {name!r}: choose from {', '.join(checked)}")
        if value is None:
            continue
        if name in _WHOLE_OPTIONS:
            checked[name] = _arguments.whole(name, value, 0)
        elif name in _REAL_OPTIONS:
            checked[name] = _real(name, value)
        elif not is_local:
            warnings.warn("seed changes nothing: only the local searches draw random numbers", stacklevel=3)
    return checked


def _real(name: str, value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, numbers.Real):
        raise TypeError(f"{name} must be a number, not {type(value).__name__}")
    return float(value)
