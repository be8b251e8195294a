"""What a stranger can do with docs/ledger-format.md and "The plan" in docs/counting.md.

This file imports nothing from queenly: it reads a ledger, and recomputes its records by backtracking.
"""

import json
import zlib
from collections import Counter

import pytest


def read_ledger(path):
    title, *lines = path.read_text().splitlines()
    assert title == "queenly ledger 1"
    texts, seed = [], 0
    for line in lines:
        text, stated = line.rsplit(" ", 1)
        assert stated == f"{zlib.crc32(text.encode(), seed):08x}"
        seed = seed if texts else int(stated, 16)
        texts.append(text.split())
    (_, problem), (_, _, *plan), _fields, *entries = texts
    plan = {name: int(value) for name, value in (setting.split("=") for setting in plan)}
    sums = {int(entry[0]): int(entry[1]) for entry in entries if entry[0] != "shard"}
    return Problem(json.loads(problem)), plan, sums


class Problem:
    def __init__(self, problem):
        self.n = n = problem["n"]
        self.kind = "puzzle" if len(problem) > 1 else "odd" if n % 2 else "even"
        self.all_odd = (1 << n // 2) - 1
        self.all_even = (1 << (n + 1) // 2) - 1
        self.open = [
            (row, column)
            for row in range(n)
            for column in range(n)
            if [row, column] not in problem.get("blocks", [])
            and [row + column, 1] not in problem.get("diags", [])
            and [row - column + n - 1, 0] not in problem.get("diags", [])
            and all(
                (r, c) == (row, column) or (r != row and c != column and abs(r - row) != abs(c - column))
                for r, c in problem.get("queens", [])
            )
        ]

    def reverse(self, mask):
        return int(f"{mask:0{self.n // 2}b}"[::-1], 2)

    def key(self, mask):
        return min(mask, self.all_odd ^ mask)

    def possible_sets(self, axis, parity, size):
        """Sets of lines whose members have an open white square, while the others have a black one."""
        has = {(square[axis], sum(square) % 2 == 0) for square in self.open}
        lines = range(parity, self.n, 2)
        return [
            mask
            for mask in range(1 << len(lines))
            if mask.bit_count() == size and all((line, bool(mask >> line // 2 & 1)) in has for line in lines)
        ]

    def blocks(self, run):
        """Each block, as its list of (a, b)."""
        for k in range(self.n // 2 + 1):
            a, c = (self.possible_sets(axis, 0, k + self.n % 2) for axis in (0, 1))
            b, d = (self.possible_sets(axis, 1, k) for axis in (0, 1))
            leaders, partners = a, b
            if self.kind == "odd":
                leaders, partners = [mask for mask in b if mask <= self.reverse(mask)], a
            if self.kind == "even":
                leaders = [mask for mask in a if mask == self.key(mask)]
                partners = sorted(b, key=lambda mask: (self.key(self.reverse(mask)), mask))
            for start in range(0, len(partners) if c and d else 0, run):
                for leader in leaders:
                    if block := [
                        (partner, leader) if self.kind == "odd" else (leader, partner)
                        for partner in partners[start : start + run]
                        if self.kind != "even" or self.key(self.reverse(partner)) <= leader
                    ]:
                        yield block

    def weight(self, a, b, c, d):
        if self.kind == "odd":
            kept = d <= self.reverse(d) and d <= b
            return kept << (b != self.reverse(b)) + (d != self.reverse(d)) + (d != b)
        if self.kind == "even":
            keys = [self.key(mask) for mask in (a, self.reverse(b), c, self.reverse(d))]
            return 24 // keys.count(a) if max(keys) == a else 0
        return 1

    def placements(self, colour, even_rows, odd_rows):
        """The placements of one colour's queens on these rows, by their even and odd columns."""
        rows = [row for row in range(self.n) if (even_rows, odd_rows)[row % 2] >> row // 2 & 1]
        choices = {row: [c for r, c in self.open if r == row and (r + c) % 2 == colour] for row in rows}
        found = Counter()

        def place(queens):
            if len(queens) == len(rows):
                found[tuple(sum(1 << c // 2 for _, c in queens if c % 2 == parity) for parity in (0, 1))] += 1
                return
            row = rows[len(queens)]
            for column in choices[row]:
                if all(c != column and row - r != abs(c - column) for r, c in queens):
                    place([*queens, (row, column)])

        place([])
        return found

    def block_sum(self, block):
        total = 0
        for a, b in block:
            black = self.placements(1, self.all_even ^ a, self.all_odd ^ b)
            for (c, d), white in self.placements(0, a, b).items():
                total += self.weight(a, b, c, d) * white * black[self.all_even ^ c, self.all_odd ^ d]
        return total


@pytest.mark.parametrize(
    ("name", "step", "total"), [("10", 1, 724), ("puzzle", 1, 67), ("15", 70, 2279184), ("16", 90, 14772512)]
)
def test_a_stranger_can_recompute_the_records(data, name, step, total):
    problem, plan, sums = read_ledger(data / f"ledgers/{name}.ledger")
    blocks = list(problem.blocks(plan["row-sets"]))
    assert sorted(sums) == list(range(len(blocks))) == list(range(plan["blocks"]))
    chosen = range(step // 2, len(blocks), step)
    assert [problem.block_sum(blocks[number]) for number in chosen] == [sums[number] for number in chosen]
    assert any(sums[number] for number in chosen)
    assert sum(sums.values()) == total * plan["divisor"]


@pytest.mark.parametrize("n", [1, 2, 3, 8, 9, 11])
def test_and_those_that_the_program_writes_today(program, tmp_path, n):
    assert program("count", n, "--ledger", tmp_path / "ledger").returncode == 0
    problem, plan, sums = read_ledger(tmp_path / "ledger")
    assert dict(enumerate(map(problem.block_sum, problem.blocks(plan["row-sets"])))) == sums
