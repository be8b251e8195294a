"""Answers as callers hold them: texts, files, boards, and the gaps that failed calls leave."""

import json
import os
import sys
from collections.abc import Iterable, Mapping, Set
from pathlib import Path
from typing import Any, TypeAlias

from . import _arguments
from ._board import Board

Answer: TypeAlias = str | Path | tuple[str] | None
"""As the native half takes it. The tuple holds Python's own numbers as text."""


def is_missing(answer: object) -> bool:
    """Whether it is None, or what pandas and NumPy put in its place."""
    is_na = answer is getattr(sys.modules.get("pandas"), "NA", None)
    return answer is None or is_na or (getattr(answer, "ndim", 0) == 0 and answer != answer)


def are_many(answers: object) -> bool:
    is_one = isinstance(answers, str | bytes | os.PathLike | Board | Mapping | Set)
    return isinstance(answers, Iterable) and not is_one and getattr(answers, "ndim", 1) > 0


def listed(answers: Any) -> list[Any]:
    """The rows of a data frame, and otherwise the items."""
    return list(
        answers.to_numpy() if getattr(answers, "ndim", 1) == 2 and hasattr(answers, "to_numpy") else answers
    )


def native(answer: Any) -> Answer:
    if isinstance(answer, str):
        # A reply that was cut inside an emoji holds half of one, which is no UTF-8.
        return answer if answer.isascii() else answer.encode(errors="replace").decode()
    if isinstance(answer, os.PathLike):
        return Path(answer)
    if isinstance(answer, Board):
        return (answer.format("grid"),)
    if are_many(answer):
        return (json.dumps(_numbers(answer), default=_arguments.plain),)
    if is_missing(answer):
        return None
    raise TypeError(f"an answer is text, a path, a board or None, not {type(answer).__name__}")


def _numbers(items: Any) -> Any:
    """A gap is a row without a queen, and a table with gaps has made floats of its numbers."""
    if are_many(items):
        return [_numbers(item) for item in (items.tolist() if hasattr(items, "tolist") else items)]
    if is_missing(items):
        return -1
    return int(items) if isinstance(items, float) and items.is_integer() else items
