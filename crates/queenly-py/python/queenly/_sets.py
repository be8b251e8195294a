"""Sets of puzzles, their pages, and the reasoning that solves them."""

from __future__ import annotations

import json
import os
import warnings
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, NotRequired, TypeAlias, TypedDict, Unpack

from . import _arguments, _native
from ._answers import is_missing
from ._arguments import FilePath, Square
from ._board import Board, wrap
from ._puzzle import Problem, are_several, handle, resolve, resolve_all, several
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
    id: str
    student: NotRequired[str]
    student_id: NotRequired[str]
    student_email: NotRequired[str]
    split: NotRequired[str]
    prompt: NotRequired[str]
    answer: NotRequired[str]
    """The solution, written as the prompt asks."""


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
    distinct_answers: bool = False,
    roster: FilePath | Iterable[str] | None = None,
    split: Mapping[str, float] | None = None,
    prompt: bool = False,
    lang: Literal["en", "zh"] = "en",
    threads: int | None = None,
    timeout: float | None = None,
) -> list[Record]:
    """Different puzzles with one solution each, as the records of `queenly puzzle --json`.

    `level` runs from 1 to 5. `stars` makes boards of Star Battle, and `symmetry` symmetric regions.
    `pandas.DataFrame` takes them as they are. `givens` is a number of clues, or the fewest and the most.
    `rules="regions"` makes boards of the daily game. If they run out, there is a warning.

    A `roster` is a file or a list of names, and each student gets `count` puzzles. `split` names each
    record's part, as the function `split` would. `prompt` adds a prompt in the language `lang`, and its
    `answer`.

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
        "distinct_answers": bool(distinct_answers),
        "students": (students := _students(roster)),
        "split": None if split is None else list(split.items()),
        "prompt": _is_chinese(lang) if prompt else None,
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
    if len(lines) < count * len(students):
        how = "there are only" if is_complete else "many tries found only"
        warnings.warn(f"the puzzles ran out: {how} {len(lines)} of this kind", stacklevel=2)
    return [json.loads(line) for line in lines]


def _students(roster: FilePath | Iterable[str] | None) -> list[list[str]]:
    """Without a roster, there is one of whom nothing is known."""
    if roster is None:
        return [["", "", ""]]
    if isinstance(roster, str | os.PathLike):
        students, notes = _native.read_roster(Path(roster), [])
    elif hasattr(roster, "columns"):
        raise TypeError("a roster is a file or a list of names: pass one column of the data frame")
    else:
        students, notes = _native.read_roster(
            None, ["" if is_missing(name) else str(name) for name in roster]
        )
    for note in notes:
        warnings.warn(note, stacklevel=3)
    return students


def worksheet(
    problems: Problem | Iterable[Problem],
    *,
    key: bool = False,
    title: str = "",
    per_page: int | None = None,
    lang: Literal["en", "zh"] = "en",
) -> str:
    """Printable pages of puzzles or records as SVG, or with `key`, of their answers.

    Each student of a roster gets a page. The text holds the puzzles, so its file can be marked against.
    """
    records: list[Any] = several(problems) if are_several(problems) else [problems]
    found = resolve_all(records if are_several(problems) else problems)
    captions = [one.get("difficulty", "") if hasattr(one, "get") else "" for one in records]
    pages = [(handle(one), captions[at % len(captions)]) for at, one in enumerate(found)]
    boards = None if per_page is None else _arguments.whole("per_page", per_page, 1, 2**31)
    return _native.worksheet(pages, key, _is_chinese(lang), title, boards)


def prompt(problem: Problem, *, lang: Literal["en", "zh"] = "en", **rules: Unpack[Rules]) -> str:
    """The rules, the board and the form of the answer in words, for a language model.

    >>> prompt(5, rules="toroidal").splitlines()[0]
    'Place queens on this 5 x 5 board.'
    """
    return handle(resolve(problem, **rules)).prompt(_is_chinese(lang))


def split(problems: Any, /, **shares: float) -> dict[str, Any]:
    """Parts of a list or a data frame of puzzles that share no puzzle, image or answer, by name.

    A puzzle's part follows from its solution, so the sizes are only near the shares. An empty part gets a
    warning.

    >>> sorted(split(puzzles(10, 50, seed=1), train=80, test=20))
    ['test', 'train']
    """
    if not are_several(problems):
        raise TypeError("split takes a list or a data frame of puzzles: read_puzzles gives those of a file")
    is_frame = hasattr(problems, "iloc")
    problems = problems if is_frame else list(problems)
    names = _native.parts_of([handle(one) for one in resolve_all(problems)], list(shares.items()))
    parts = {}
    for name in shares:
        places = [at for at, part in enumerate(names) if part == name]
        if not places:
            warnings.warn(
                f"the part {name} is empty: the puzzles have too few different answers", stacklevel=2
            )
        parts[name] = problems.iloc[places] if is_frame else [problems[at] for at in places]
    return parts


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
