"""Queenly's proofs are confirmed, and nothing false is. QUEENLY names the program."""

import itertools
import json
import os
import random
import subprocess
import sys
from collections import Counter
from pathlib import Path

import check_proof
import pytest
from check_proof import Choice, Position, Puzzle, Rejected, check, square_at

QUEENLY = os.environ.get("QUEENLY", str(Path(__file__).parents[1] / "target/debug/queenly"))


def prove(folder, data, *options):
    """The puzzle, and the lines of its proof, or None if it has a solution and needs none."""
    puzzle, proof = folder / "puzzle.json", folder / "proof"
    puzzle.write_text(json.dumps(data))
    proof.unlink(missing_ok=True)
    run = subprocess.run([QUEENLY, "solve", puzzle, "--proof", proof, *options], capture_output=True)
    assert run.returncode in (0, 1), run.stderr
    return Puzzle.read(str(puzzle)), proof.read_text().splitlines() if proof.exists() else None


def random_puzzle(size, generator):
    def squares(count):
        return [[generator.randrange(size), generator.randrange(size)] for _ in range(count)]

    diagonals = [[generator.randrange(2 * size - 1), generator.randrange(2)] for _ in range(size)]
    return {"n": size, "queens": squares(generator.randrange(3)), "blocks": squares(size), "diags": diagonals}


def test_proofs_of_random_puzzles_hold(tmp_path):
    generator, steps = random.Random(1), Counter()
    for size in [*range(1, 21)] * 7:
        puzzle, lines = prove(tmp_path, random_puzzle(size, generator), "--method", "first")
        assert ("no solution" in check(puzzle, lines)) == (lines[1] == "impossible")
        steps.update(line.split()[0] for line in lines)
    assert all(steps[word] > 5 for word in ("first", "impossible", "prices", "search", "stuck", "sums")), (
        steps
    )


@pytest.mark.parametrize("size", [2, 8, 48, 62])
def test_first_solutions_are_confirmed(tmp_path, size):
    puzzle, lines = prove(tmp_path, {"n": size}, "--method", "first")
    listed = subprocess.run([QUEENLY, "solve", str(size), "-m", "first"], capture_output=True, text=True)
    expected = f"the first solution is {listed.stdout.strip()}" if size > 2 else "the puzzle has no solution"
    assert check(puzzle, lines) == expected


# After these rows of a board of 56, the proof needs every kind of step.
PREFIX = [0, 2, 4, 1, 3, 8, 10, 12, 14, 5, 7, 18, 6, 21, 9, 24, 26, 28, 30, 32, 41, 43, 45, 42]


def after(columns):
    return {"n": 56, "queens": list(enumerate(columns))}


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    puzzle, lines = prove(tmp_path_factory.mktemp("sound"), after([*PREFIX, 48]))
    assert {line.split()[0] for line in lines} >= {"cut", "quota", "split", "queen", "prices", "stuck"}
    assert check(puzzle, lines) == "the puzzle has no solution"
    return puzzle, lines


def test_a_proof_that_is_cut_short_or_runs_on_is_rejected(sound):
    puzzle, lines = sound
    for damaged in [*(lines[:end] for end in range(0, len(lines), 7)), lines[:-1], [*lines, "stuck"]]:
        with pytest.raises(Rejected):
            check(puzzle, damaged)


def test_a_proof_without_one_of_its_cases_is_rejected(sound):
    puzzle, lines = sound
    starts = [place for place, line in enumerate(lines) if line.startswith(("queen ", "quota "))]
    for start, end in list(itertools.pairwise(starts))[::2]:
        for damaged in (
            lines[:start] + lines[end:],
            lines[:start] + lines[end : end + 1] + lines[start + 1 :],
        ):
            with pytest.raises(Rejected):
                check(puzzle, damaged)


@pytest.mark.parametrize("instead", ["stuck", "sums", "prices", "prices x", "split d 999", "cut r 30", "?"])
def test_a_false_first_step_is_rejected(sound, instead):
    puzzle, lines = sound
    with pytest.raises(Rejected, match="line 3"):
        check(puzzle, [*lines[:2], instead])


def test_prices_that_prove_nothing_are_rejected(sound):
    puzzle, lines = sound
    zeroed = ["prices" + " 0" * line.count(" ") if line.startswith("prices") else line for line in lines]
    with pytest.raises(Rejected):
        check(puzzle, zeroed)


def test_the_proof_of_another_puzzle_is_rejected(sound, tmp_path):
    solvable, none = prove(tmp_path, after([*PREFIX, 50]))
    assert none is None
    with pytest.raises(Rejected):
        check(solvable, sound[1])


def test_only_the_first_solution_can_be_called_so(tmp_path):
    puzzle, lines = prove(tmp_path, {"n": 8}, "--method", "first")
    with pytest.raises(Rejected, match="finds a solution"):
        check(puzzle, [lines[0], "first 0 5 7 2 6 3 1 4", *lines[2:6], "queen 1 4", "search"])
    for board in ["0 4 7 5 2 6 1", "0 4 7 5 2 6 1 2", "0 4 7 5 2 6 1 3 8", "-1 4 7 5 2 6 1 3"]:
        with pytest.raises(Rejected):
            check(puzzle, [lines[0], f"first {board}", *lines[2:]])


def solutions(size):
    boards = ([square_at(*square) for square in enumerate(p)] for p in itertools.permutations(range(size)))
    return [board for board in boards if len({line for queen in board for line in queen}) == 4 * size]


def holds(position, board):
    lines, left = {line for queen in board for line in queen}, set(board) & set(position.squares)
    return position.required <= {line for queen in left for line in queen} and all(
        len(group & lines) == wanted for group, wanted in position.quotas
    )


def test_no_rule_of_the_checker_loses_a_solution():
    generator, boards, narrowed = random.Random(2), solutions(7), 0
    every = [square_at(row, column) for row in range(7) for column in range(7)]
    for _ in range(600):
        board = generator.choice(boards)
        squares = [square for square in every if square in board or generator.random() < 0.4]
        position = Position(squares, {line for queen in board for line in queen[:2]})
        while (position := check_proof.settle(position)).squares:
            assert holds(position, board) and not check_proof.sums_are_out_of_reach(position)
            assert check_proof.has_solution(position)
            before = len(position.squares)
            for _ in range(6):
                prices = generator.choices([-2, 0, 1], [1, 12, 1], k=len(position.lengths))
                position = check_proof.settle(check_proof.apply_prices(position, prices))
            narrowed += len(position.squares) < before
            optional = sorted(position.optional(2) | position.optional(3))
            if not optional:
                break
            line = generator.choice(optional)
            group = next(
                (group for group, _ in position.quotas if line in group), position.optional(line % 4)
            )
            cases = check_proof.cut(position, line).values() if line > min(group) else [position]
            [position] = [case for case in cases if holds(case, board)]
            if generator.random() < 0.4:
                position = position.with_queen(generator.choice([s for s in board if s in position.squares]))
    assert narrowed > 20


def test_the_table_has_the_least_squares():
    generator = random.Random(3)
    for _ in range(500):
        numbers = sorted(generator.sample(range(-12, 12), generator.randrange(10)))
        chosen = generator.sample(numbers, generator.randint(0, len(numbers)))
        choice = Choice(numbers, len(chosen), sum(chosen))
        sets = [s for s in itertools.combinations(numbers, len(chosen)) if sum(s) == sum(chosen)]
        assert choice.is_in_range()
        assert choice.floor() + choice.least_above_floor(10**6) == min(sum(x * x for x in s) for s in sets)


def test_exit_codes(tmp_path):
    prove(tmp_path, {"n": 3})
    for name, text in [
        ("half", '{"n": 8.5}'),
        ("deep", "[" * 200_000),
        ("off", '{"n": 3, "blocks": [[3, 0]]}'),
    ]:
        (tmp_path / name).write_text(text)
    unreadable = [(puzzle, "proof", 2) for puzzle in ("proof", "half", "deep", "off", "0", "200000000")]
    for puzzle, proof, code in [("3", "proof", 0), ("4", "proof", 1), ("3", "none", 2), *unreadable]:
        command = [sys.executable, check_proof.__file__, puzzle, proof]
        assert subprocess.run(command, cwd=tmp_path, capture_output=True).returncode == code
