"""Makes boards of size n with n - 1 random diagonals excluded, and prints how soon they are decided."""

import argparse
import random
from collections import Counter
from pathlib import Path

from common import Puzzle, solve

LEAST_OPEN = 4


def is_roomy(size: int, diagonals: list[tuple[int, int]]) -> bool:
    squares = Puzzle(size, [], set(), set(diagonals)).open_squares()
    counts = Counter((axis, square[axis]) for square in squares for axis in (0, 1))
    return len(counts) == 2 * size and min(counts.values()) >= LEAST_OPEN


def instance(size: int, seed: int) -> str:
    """A CSPLib file. A diagonal that would leave a row or column too few squares is passed over."""
    # Of the generator's methods, only random() is promised to repeat in every version of Python.
    generator = random.Random(1000 * size + seed)
    candidates = [(number, direction) for number in range(2 * size - 1) for direction in (0, 1)]
    excluded: list[tuple[int, int]] = []
    for diagonal in sorted(candidates, key=lambda _: generator.random()):
        if len(excluded) < size - 1 and is_roomy(size, [*excluded, diagonal]):
            excluded.append(diagonal)
    return f"n = {size}\nnumdiags = {len(excluded)}\ndiags = {[list(pair) for pair in excluded]}\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", type=int, nargs="+")
    parser.add_argument("--seeds", type=int, default=10, help="boards of each size")
    parser.add_argument("--cap", type=float, default=60, help="CPU seconds a board, on one thread")
    parser.add_argument("--save", type=Path, help="write the files to this folder, and solve nothing")
    options = parser.parse_args()

    if options.save:
        options.save.mkdir(parents=True, exist_ok=True)
    else:
        print("| n | Solvable | Impossible | Undecided | CPU seconds, sorted |\n" + "|---" * 5 + "|")
    for size in options.sizes:
        files = [instance(size, seed) for seed in range(1, options.seeds + 1)]
        if options.save:
            for seed, text in enumerate(files, 1):
                (options.save / f"diag-{size}-{seed}.param").write_text(text)
            continue
        runs = [solve([], text, options.cap) for text in files]
        tally = Counter(run.verdict for run in runs)
        seconds = " ".join(f"{seconds:.2f}" for seconds in sorted(run.seconds for run in runs))
        cells = [size, tally["solvable"], tally["impossible"], tally["undecided"], seconds]
        print("|", " | ".join(map(str, cells)), "|", flush=True)


if __name__ == "__main__":
    main()
