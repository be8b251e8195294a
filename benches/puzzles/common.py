"""What the puzzle scripts share: the program, and a puzzle's open squares."""

import json
import os
import resource
import signal
import subprocess
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
QUEENLY = os.environ.get("QUEENLY", str(ROOT / "target/release/queenly"))
VERDICTS = {0: "solvable", 1: "impossible", -signal.SIGPROF: "undecided"}

Square = tuple[int, int]


@dataclass(frozen=True)
class Run:
    verdict: str
    seconds: float


@dataclass(frozen=True)
class Puzzle:
    size: int
    queens: list[Square]
    blocks: set[Square]
    diagonals: set[tuple[int, int]]

    @staticmethod
    def read(arguments: list[str]) -> "Puzzle":
        data = json.loads(export(arguments, "json"))
        queens, blocks, diagonals = (
            [(first, second) for first, second in data.get(key, [])] for key in ("queens", "blocks", "diags")
        )
        return Puzzle(data["n"], queens, set(blocks), set(diagonals))

    def diagonals_of(self, square: Square) -> list[tuple[int, int]]:
        row, column = square
        return [(row - column + self.size - 1, 0), (row + column, 1)]

    def open_squares(self) -> list[Square]:
        rows, columns = (
            sorted(set(range(self.size)) - {queen[axis] for queen in self.queens}) for axis in (0, 1)
        )
        closed = self.diagonals.union(*map(self.diagonals_of, self.queens))
        squares = ((row, column) for row in rows for column in columns)
        return [
            square
            for square in squares
            if square not in self.blocks and closed.isdisjoint(self.diagonals_of(square))
        ]


def export(arguments: list[str], to: str) -> str:
    return subprocess.check_output([QUEENLY, "export", *arguments, "--to", to], text=True)


def end_after(cpu_seconds: float) -> None:
    """The signal ends this process, whatever it is doing by then."""
    signal.setitimer(signal.ITIMER_PROF, cpu_seconds)


def timed(
    command: list[str], text: str = "", cap: float = 0
) -> tuple[subprocess.CompletedProcess[str], float]:
    """Runs a command on `text`, and gives its CPU seconds too. A cap other than 0 ends it after so many."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    result = subprocess.run(
        command, input=text, capture_output=True, text=True, check=False, preexec_fn=lambda: end_after(cap)
    )
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return result, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def solve(arguments: list[str], text: str = "", cap: float = 0) -> Run:
    result, seconds = timed([QUEENLY, "solve", *arguments, "--threads", "1"], text, cap)
    if result.returncode not in VERDICTS:
        raise SystemExit(result.stderr)
    return Run(VERDICTS[result.returncode], seconds)
