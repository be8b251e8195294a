#!/usr/bin/env python3
"""Checks a proof from `queenly solve --proof`, with nothing but Python. docs/proofs.md has the format.

Exits with 0 if the proof holds, 1 if it does not, and 2 if a file cannot be read.
"""

from __future__ import annotations

import argparse
import json
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

# 4 * number + family. The number is a row, a column, row - column or row + column.
Line = int
# The four lines through it.
Square = tuple[Line, Line, Line, Line]
Steps = Iterator[list[str]]

ROW, COLUMN, DIFFERENCE, SUM = range(4)
FAMILIES = {"r": ROW, "c": COLUMN, "d": DIFFERENCE, "s": SUM}


class Rejected(Exception):
    pass


def demand(holds: bool, complaint: str) -> None:
    if not holds:
        raise Rejected(complaint)


def line_of(family: int, number: int) -> Line:
    return 4 * number + family


def square_at(row: int, column: int) -> Square:
    return (
        line_of(ROW, row),
        line_of(COLUMN, column),
        line_of(DIFFERENCE, row - column),
        line_of(SUM, row + column),
    )


def numbers_of(family: int, lines: Iterable[Line]) -> list[int]:
    return sorted(line // 4 for line in lines if line % 4 == family)


@dataclass
class Position:
    """Stands for the ways to put peaceful queens on `squares` that meet the other two fields."""

    squares: list[Square]
    # Lines that must get a queen.
    required: set[Line]
    # Diagonals that are not required, and exactly how many of them must get a queen.
    quotas: list[tuple[set[Line], int]] = field(default_factory=list)

    @cached_property
    def all_lines(self) -> range:
        """A list of this length has a place for each line, since negative ones count from its end.

        The row and the column of every square are required, so they bound the others.
        """
        size = max(self.required, default=0) // 4 + 1
        return range(-4 * size, 8 * size)

    @cached_property
    def lengths(self) -> dict[Line, int]:
        """The number of squares of each line that has any, with the lines ascending."""
        lengths = [0] * len(self.all_lines)
        for r, c, d, s in self.squares:
            lengths[r] += 1
            lengths[c] += 1
            lengths[d] += 1
            lengths[s] += 1
        return {line: lengths[line] for line in self.all_lines if lengths[line]}

    def numbers(self, family: int) -> list[int]:
        return numbers_of(family, self.required)

    def optional(self, family: int) -> set[Line]:
        return {square[family] for square in self.squares} - self.required

    def requiring(self, lines: set[Line]) -> Position:
        quotas = [(group - lines, wanted - len(group & lines)) for group, wanted in self.quotas]
        return Position(self.squares, self.required | lines, quotas)

    def closing(self, lines: set[Line]) -> Position:
        squares = [s for s in self.squares if lines.isdisjoint(s)] if lines else self.squares
        return Position(squares, self.required, self.quotas)

    def with_queen(self, queen: Square) -> Position:
        after = self.requiring(set(queen)).closing(set(queen))
        return Position(after.squares, after.required - set(queen), after.quotas)


def settle(position: Position) -> Position | None:
    """Makes every forced move. None if the position is stuck."""
    while True:
        lengths = position.lengths
        quotas = [(group & lengths.keys(), wanted) for group, wanted in position.quotas]
        diagonals = min(len(numbers_of(family, lengths)) for family in (DIFFERENCE, SUM))
        if (
            not position.required <= lengths.keys()
            or diagonals < len(position.numbers(ROW))
            or not all(0 <= wanted <= len(group) for group, wanted in quotas)
        ):
            return None
        position.quotas = [quota for quota in quotas if quota[0]]
        last = {line for line in position.required if lengths[line] == 1}
        full = {line for group, wanted in quotas if wanted == len(group) for line in group}
        empty = {line for group, wanted in quotas if wanted == 0 for line in group}
        if last:
            position = position.with_queen(next(s for s in position.squares if not last.isdisjoint(s)))
        elif full or empty:
            position = position.requiring(full).closing(empty)
        else:
            return position


def apply_prices(position: Position, numbers: list[int]) -> Position | None:
    """What is left once no solution may cost more than its lines can pay. None if all would."""
    lines = [line for family in range(4) for line in position.lengths if line % 4 == family]
    demand(len(numbers) == len(lines), f"{len(lines)} prices are needed")
    price = [0] * len(position.all_lines)
    for line, number in zip(lines, numbers, strict=True):
        price[line] = number

    slack = sum(price[line] for line in position.required)
    # The prices of the last diagonal that the best choice takes, and of the first that it leaves.
    bounds = dict.fromkeys(set(lines) - position.required, (0, 0))
    for group, wanted in position.quotas:
        dearest = sorted((price[line] for line in group), reverse=True)
        bounds.update(dict.fromkeys(group, (dearest[wanted - 1], dearest[wanted])))
        slack += wanted * dearest[wanted - 1]
    slack += sum(max(0, price[line] - last) for line, (last, _) in bounds.items())

    # What comes off the price of a row or column comes off the cost of each of its squares.
    for family in (ROW, COLUMN):
        cheapest = [4 * max(price)] * len(price)
        for r, c, d, s in position.squares:
            line, cost = r if family == ROW else c, price[r] + price[c] + price[d] + price[s]
            if cost < cheapest[line]:
                cheapest[line] = cost
        for line in lines:
            if line % 4 == family:
                price[line] -= cheapest[line]
                slack -= cheapest[line]
    if slack < 0:
        return None
    taken = {line for line, (_, first) in bounds.items() if price[line] - first > slack}
    left = {line for line, (last, _) in bounds.items() if last - price[line] > slack}
    squares = [s for s in position.squares if price[s[0]] + price[s[1]] + price[s[2]] + price[s[3]] <= slack]
    return Position(squares, position.required, position.quotas).requiring(taken).closing(left)


@dataclass
class Choice:
    """To choose `count` of the ascending `numbers`, with the sum `total`."""

    numbers: list[int]
    count: int
    total: int

    def is_in_range(self) -> bool:
        lowest, highest = self.numbers[: self.count], self.numbers[len(self.numbers) - self.count :]
        return 0 <= self.count <= len(self.numbers) and sum(lowest) <= self.total <= sum(highest)

    def tariff(self) -> tuple[int, dict[int, int]]:
        """A constant, and a cost for each number, that add up to the sum of squares of any right choice.

        That is so for any a and b. Those at the edges of the best run of neighbours keep the table small.
        """
        padded = [*self.numbers, max(self.numbers, default=0) + 1]
        starts = range(1, len(self.numbers) - self.count)
        start = sum(sum(padded[start : start + self.count]) <= self.total for start in starts)
        a, b = padded[start], padded[start + self.count]
        return (a + b) * self.total - self.count * a * b, {x: (x - a) * (x - b) for x in self.numbers}

    def floor(self) -> int:
        constant, costs = self.tariff()
        return constant + sum(cost for cost in costs.values() if cost < 0)

    def least_above_floor(self, budget: int) -> int:
        """Of the sum of squares. Anything past the budget is given as budget + 1."""
        costs = self.tariff()[1]
        start = [x for x, cost in costs.items() if cost < 0]
        # The least cost of each count and sum, as more and more numbers may differ from the start.
        table = {(len(start), sum(start)): 0}
        for x, cost in sorted(costs.items(), key=lambda item: -abs(item[1])):
            sign = -1 if cost < 0 else 1
            for (count, total), spent in list(table.items()):
                entry, spent = (count + sign, total + sign * x), spent + abs(cost)
                if spent < table.get(entry, budget + 1):
                    table[entry] = spent
        return table.get((self.count, self.total), budget + 1)


def sums_are_out_of_reach(position: Position) -> bool:
    rows, columns = position.numbers(ROW), position.numbers(COLUMN)
    budget, choices = 2 * sum(x * x for x in rows + columns), []
    for family, total in (DIFFERENCE, sum(rows) - sum(columns)), (SUM, sum(rows) + sum(columns)):
        taken, optional = position.numbers(family), numbers_of(family, position.optional(family))
        choice = Choice(optional, len(rows) - len(taken), total - sum(taken))
        if not choice.is_in_range():
            return True
        budget -= sum(x * x for x in taken) + choice.floor()
        choices.append(choice)
    for choice in choices:
        if budget >= 0:
            budget -= choice.least_above_floor(budget)
    return budget < 0


def has_solution(position: Position) -> bool:
    """Tries everything, on the shortest required line first, and as if there were no quotas."""
    bits = dict.fromkeys(position.lengths, 0)
    for place, square in enumerate(position.squares):
        for line in square:
            bits[line] |= 1 << place
    safe = [~(bits[r] | bits[c] | bits[d] | bits[s]) for r, c, d, s in position.squares]

    def search(open_squares: int, required: list[int]) -> bool:
        if not required:
            return True
        choices = min((line & open_squares for line in required), key=int.bit_count)
        while choices:
            place = choices.bit_length() - 1
            choices ^= 1 << place
            if search(open_squares & safe[place], [line for line in required if not line >> place & 1]):
                return True
        return False

    return search(-1, [bits[line] for line in position.required])


def cut(position: Position, line: Line) -> dict[str, Position]:
    """A case for each number of queens on the optional diagonals that come before this one in its quota."""
    family = line % 4
    demand(line in position.optional(family), "only an optional diagonal can start a quota")
    own = [quota for quota in position.quotas if line in quota[0]]
    whole = position.optional(family), len(position.numbers(ROW)) - len(position.numbers(family))
    group, wanted = own[0] if own else whole
    others, before = [quota for quota in position.quotas if quota not in own], {x for x in group if x < line}
    demand(bool(before), "no optional diagonal of its quota comes before this one")
    return {
        f"quota {queens}": Position(
            position.squares,
            position.required,
            [*others, (before, queens), (group - before, wanted - queens)],
        )
        for queens in range(len(before) + 1)
    }


def queen_cases(position: Position, squares: Iterable[Square]) -> dict[str, Position]:
    return {f"queen {s[ROW] // 4} {s[COLUMN] // 4}": position.with_queen(s) for s in squares}


def refute_all(cases: dict[str, Position], steps: Steps) -> None:
    while cases:
        name = " ".join(next(steps))
        demand(name in cases, f"expected a case that is still open, such as '{next(iter(cases))}'")
        refute(cases.pop(name), steps)


def refute(start: Position | None, steps: Steps) -> None:
    """Reads the steps that show the position to have no solution."""
    position = start
    while position := position and settle(position):
        match next(steps):
            case ["prices", *numbers]:
                if not (position := apply_prices(position, list(map(int, numbers)))):
                    return
            case ["sums"]:
                return demand(sums_are_out_of_reach(position), "whole diagonals can reach the sums")
            case ["search"]:
                return demand(not has_solution(position), "the search finds a solution")
            case ["split", letter, number] if letter in FAMILIES:
                line = line_of(FAMILIES[letter], int(number))
                demand(line in position.required, "this line need not get a queen")
                return refute_all(queen_cases(position, (s for s in position.squares if line in s)), steps)
            case ["cut", letter, number] if letter in FAMILIES:
                return refute_all(cut(position, line_of(FAMILIES[letter], int(number))), steps)
            case _:
                raise Rejected("expected prices, sums, search, split or cut")
    demand(next(steps) == ["stuck"], "expected stuck")


@dataclass
class Puzzle:
    size: int
    queens: set[Square]
    blocks: set[Square]
    excluded: set[Line]

    @staticmethod
    def read(name: str) -> Puzzle:
        data = {"n": int(name)} if name.isdecimal() else json.loads(Path(name).read_bytes())
        if not isinstance(data, dict) or not {"n"} <= data.keys() <= {"n", "queens", "blocks", "diags"}:
            raise ValueError("expected an object with n, and perhaps queens, blocks and diags")
        size, pairs = data["n"], [data.get(key, []) for key in ("queens", "blocks", "diags")]
        if type(size) is not int or not 1 <= size <= 10**7:
            raise ValueError("n must be a whole number from 1 to 10^7")
        ranges = [(size, size), (size, size), (2 * size - 1, 2)]
        for listed, (firsts, seconds) in zip(pairs, ranges, strict=True):
            if not all(first in range(firsts) and second in range(seconds) for first, second in listed):
                raise ValueError("a square or a diagonal is off the board; they count from 0")
        queens, blocks = ({square_at(*pair) for pair in listed} for listed in pairs[:2])
        excluded = {
            line_of(SUM, k) if is_sum else line_of(DIFFERENCE, k - size + 1) for k, is_sum in pairs[2]
        }
        return Puzzle(size, queens, blocks, excluded)

    def position(self) -> Position | None:
        """With the given queens on the board. None if they break a rule."""
        taken = {line for queen in self.queens for line in queen}
        if len(taken) < 4 * len(self.queens) or self.queens & self.blocks or taken & self.excluded:
            return None
        rows, columns = (
            [x for x in range(self.size) if line_of(side, x) not in taken] for side in (ROW, COLUMN)
        )
        closed, squares = taken | self.excluded, (square_at(r, c) for r in rows for c in columns)
        open_squares = [s for s in squares if s not in self.blocks and closed.isdisjoint(s)]
        return Position(open_squares, {line_of(ROW, r) for r in rows} | {line_of(COLUMN, c) for c in columns})


def confirm_first(puzzle: Puzzle, columns: list[int], steps: Steps) -> None:
    board, position = [square_at(row, column) for row, column in enumerate(columns)], puzzle.position()
    if position is None or len(board) != puzzle.size or not puzzle.queens <= set(board):
        raise Rejected("the board does not solve the puzzle")
    for queen in board:
        if queen not in puzzle.queens:
            demand(queen in position.squares, f"the queen of row {queen[ROW] // 4} breaks a rule")
            earlier = (s for s in position.squares if s[ROW] == queen[ROW] and s < queen)
            refute_all(queen_cases(position, earlier), steps)
            position = position.with_queen(queen)


def check(puzzle: Puzzle, lines: Iterable[str]) -> str:
    """What the proof shows, or else Rejected."""
    number = 0

    def read() -> Steps:
        nonlocal number
        for line in lines:
            number += 1
            if words := line.split():
                yield words

    steps = read()
    try:
        demand(next(steps) == ["queenly", "proof", "1"], "expected 'queenly proof 1'")
        match next(steps):
            case ["impossible"]:
                refute(puzzle.position(), steps)
                shown = "the puzzle has no solution"
            case ["first", *words]:
                confirm_first(puzzle, columns := list(map(int, words)), steps)
                shown = "the first solution is " + " ".join(str(column + 1) for column in columns)
            case _:
                raise Rejected("expected impossible or first")
        demand(next(steps, None) is None, "the proof goes on after its end")
    except StopIteration:
        raise Rejected("the proof ends too soon") from None
    except (Rejected, ValueError) as complaint:
        raise Rejected(f"line {number}: {complaint}") from None
    return shown


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "puzzle", help="a board size, or a JSON puzzle file as from `queenly export --to json`"
    )
    parser.add_argument("proof", type=Path)
    options = parser.parse_args()
    try:
        puzzle = Puzzle.read(options.puzzle)
    except (OSError, ValueError, TypeError, RecursionError) as error:
        parser.error(f"{options.puzzle} is neither a size nor a JSON puzzle: {error}")
    # Every case decides a row or cuts a quota, so the size of the board bounds the depth.
    sys.setrecursionlimit(1000 + 20 * puzzle.size)
    try:
        with options.proof.open(encoding="utf-8") as lines:
            print("confirmed:", check(puzzle, lines))
    except OSError as error:
        parser.error(str(error))
    except Rejected as complaint:
        print("rejected:", complaint)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
