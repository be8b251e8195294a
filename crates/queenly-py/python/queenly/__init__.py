"""The N-Queens toolkit: list, count, build, check and complete boards.

Rows and columns count from 0, and row 0 is the top row.

>>> import queenly
>>> queenly.count(12)
14200
>>> queenly.solve(4)
Board([1, 3, 0, 2])
"""

from . import ledger
from ._arrays import Scores, solution_batches, solutions_array
from ._board import Board, read_boards
from ._check import Attack, Report, check
from ._check_all import check_all
from ._count import count, count_map, dry_run
from ._estimate import Estimate, estimate, sample
from ._mark import Coverage, Mark, mark, mark_files
from ._native import VERSION as __version__
from ._puzzle import Puzzle, read_puzzles
from ._sets import Explanation, Hint, explain, hint, prompt, puzzles, split, worksheet
from ._solve import compose, solutions, solve, solve_rows, why_impossible
from ._textbook import Step, compare, trace
from ._year import year_of_puzzles

Variant = Puzzle
"""Another name for `Puzzle`. A variant is a puzzle under other rules."""

__all__ = [
    "Attack",
    "Board",
    "Coverage",
    "Estimate",
    "Explanation",
    "Hint",
    "Mark",
    "Puzzle",
    "Report",
    "Scores",
    "Step",
    "Variant",
    "__version__",
    "check",
    "check_all",
    "compare",
    "compose",
    "count",
    "count_map",
    "dry_run",
    "estimate",
    "explain",
    "hint",
    "ledger",
    "mark",
    "mark_files",
    "prompt",
    "puzzles",
    "read_boards",
    "read_puzzles",
    "sample",
    "solution_batches",
    "solutions",
    "solutions_array",
    "solve",
    "solve_rows",
    "split",
    "trace",
    "why_impossible",
    "worksheet",
    "year_of_puzzles",
]
