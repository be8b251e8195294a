"""Sets of puzzles, their pages, and the reasoning that solves them."""

from __future__ import annotations

import json
import warnings
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias, TypedDict, Unpack

from . import _arguments, _native
from ._arguments import Square
from ._board import Board, wrap
from ._puzzle import Problem, are_several, handle, resolve, several
from ._rules import Rules, native_rules

Difficulty: TypeAlias = Literal["easy", "medium", "hard"]


class Record(TypedDict):
    puzzle: dict[str, Any]
    """A puzzle file, which every function takes as a problem."""
    solution: list[int] | list[list[int]] | None
    """Its columns, or with several stars its squares."""
    difficulty: Difficulty
    level: int
    score: float
    n: int
    givens: int
    forced: int
    arguments: int
    trials: int
    longest_trial: int
    searches: int


@dataclass(frozen=True, kw_only=True)
class Explanation:
    """What `explain` found. `str` gives its steps in words, which count from 1."""

    steps: list[dict[str, Any]]
    """As in `queenly solve --explain --json`."""
    difficulty: Difficulty | None
    """None if there are several solutions, or the given queens are at fault."""
    level: int | None
    """From 1 to 5, by the hardest technique that it needs. None where `difficulty` is."""
    score: float | None
    """The level, and a fraction that grows with the work."""
    solution: Board | None
    reason: str | None
    """Why there is none."""

    def __str__(self) -> str:
        return "\n".join(step["words"] for step in self.steps)


@dataclass(frozen=True, kw_only=True)
class Hint:
    """What to do next. `str` gives its steps and its advice in words, which count from 1."""

    kind: str
    """`place` a queen, `remove` a queen or `unblock` a cross on `square`; or `solved` or `impossible`."""
    square: Square | None
    steps: list[dict[str, Any]]
    """Only those that the queen needs. Cross out their `struck` squares, and they do not come again."""
    enough: bool | None = field(default=None, repr=False)
    """Whether the wrong queen or cross is the only mistake."""
    words: str = field(default="", repr=False)

    def __str__(self) -> str:
        return "\n".join([*(step["words"] for step in self.steps), self.words])


def _is_chinese(lang: str) -> bool:
    if lang not in ("en", "zh"):
        raise ValueError(f"lang is 'en' or 'zh', not {lang!r}")
    return lang == "zh"


def puzzles(
    n: int,
    count: int = 1,
    *,
    seed: int | None = None,
    level: int | None = None,
    difficulty: Difficulty | None = None,
    stars: int | None = None,
    symmetry: Literal["half-turn", "quarter-turn"] | None = None,
    givens: int | tuple[int, int] | None = None,
    clues: Literal["queens", "blocks"] = "queens",
    rules: str | Iterable[str] | None = None,
    impossible: bool = False,
    unique: bool = False,
    threads: int | None = None,
    timeout: float | None = None,
) -> list[Record]:
    """Different puzzles with one solution each, as the records of `queenly puzzle --json`.

    `level` runs from 1 to 5. `stars` makes boards of Star Battle, and `symmetry` symmetric regions.
    `pandas.DataFrame` takes them as they are. `givens` is a number of clues, or the fewest and the most.
    `rules="regions"` makes boards of the daily game. If they run out, there is a warning.

    >>> [record["difficulty"] for record in puzzles(8, 2, difficulty="easy")]
    ['easy', 'easy']
    """
    if clues not in ("queens", "blocks"):
        raise ValueError(f"clues are 'queens' or 'blocks', not {clues!r}: for regions, use rules='regions'")
    ends = None if givens is None else givens if isinstance(givens, tuple | list) else (givens, givens)
    if ends is not None and len(ends) != 2:
        raise ValueError("givens is a number, or the fewest and the most")
    if stars is not None or symmetry not in (None, "none"):
        rules = [*([rules] if isinstance(rules, str) else rules or []), "regions"]
    wishes = {
        "level": None if level is None else _arguments.whole("level", level, 1, 5),
        "symmetry": symmetry or "none",
        "blocks": clues == "blocks",
        "givens": ends and tuple(_arguments.whole("givens", end, 0, 2**31) for end in ends),
        "difficulty": difficulty,
        "impossible": bool(impossible),
        "unique": bool(unique),
    }
    n, count = _arguments.size(n, 2**31), _arguments.whole("count", count, 0, 10**9)
    lines, is_complete = _native.make_puzzles(
        n,
        count,
        native_rules(rules=rules, stars=stars),
        wishes,
        _arguments.seed(seed),
        _arguments.job(threads, timeout),
    )
    if len(lines) < count:
        how = "there are only" if is_complete else "many tries found only"
        warnings.warn(f"the puzzles ran out: {how} {len(lines)} of this kind", stacklevel=2)
    return [json.loads(line) for line in lines]


def worksheet(problems: Iterable[Problem], *, key: bool = False, lang: Literal["en", "zh"] = "en") -> str:
    """Printable pages of puzzles or records as SVG, or with `key`, of their answers."""
    chosen: list[Any] = several(problems) if are_several(problems) else [problems]
    pages = [
        (handle(resolve(one)), one.get("difficulty", "") if hasattr(one, "get") else "") for one in chosen
    ]
    return _native.worksheet(pages, key, _is_chinese(lang))


def explain(
    problem: Problem,
    *,
    lang: Literal["en", "zh"] = "en",
    timeout: float | None = None,
    **rules: Unpack[Rules],
) -> Explanation:
    """Solves a puzzle of up to 64 rows in steps that a person can follow.

    >>> explain({"n": 4, "queens": [[0, 1]]}).steps[0]["words"]
    'Row 2 has one open square, so a queen goes on (2,4).'
    """
    text, solution = handle(resolve(problem, **rules)).explain(
        _is_chinese(lang), _arguments.job(None, timeout)
    )
    return Explanation(**json.loads(text) | {"solution": None if solution is None else wrap(solution)})


def hint(
    problem: Problem,
    moves: Iterable[Square] = (),
    crosses: Iterable[Square] = (),
    *,
    lang: Literal["en", "zh"] = "en",
    timeout: float | None = None,
    **rules: Unpack[Rules],
) -> Hint:
    """Advice for a player who has put queens and crosses on these squares, oldest first.

    >>> hint(4, [(0, 0)])
    Hint(kind='remove', square=(0, 0), steps=[])
    >>> print(hint(4, [(0, 1)], crosses=[(1, 3)]))
    The cross on (2,4) is wrong. Rub it out, and the board can be completed.
    """
    puzzle = handle(resolve(problem, **rules))
    played, crossed = (_arguments.squares(squares, max(puzzle.shape())) for squares in (moves, crosses))
    advice = json.loads(puzzle.hint(played, crossed, _is_chinese(lang), _arguments.job(None, timeout)))
    return Hint(**advice | {"square": advice["square"] and tuple(advice["square"])})
