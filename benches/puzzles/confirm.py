"""Demands that CaDiCaL, clingo and MiniZinc find just Queenly's solutions in its exported models."""

import re
import subprocess

import clingo
from pysat.formula import CNF
from pysat.solvers import Cadical195

from common import QUEENLY, ROOT, export
from frontier import instance

SAMPLES = ROOT / "crates/queenly/tests/data/puzzles"

Solutions = list[list[int]]


def by_cadical(model: str) -> Solutions:
    squares = {
        int(variable): int(column)
        for variable, column in re.findall(r"^c square (\d+) \d+ (\d+)$", model, re.MULTILINE)
    }
    formula = CNF(from_string=model)
    if f"p cnf {formula.nv} {len(formula.clauses)}\n" not in model:
        raise SystemExit("the DIMACS header disagrees with the clauses")
    with Cadical195() as solver:
        for clause in formula.clauses:
            solver.add_clause(clause)
        return [
            [squares[literal] for literal in found if literal in squares] for found in solver.enum_models()
        ]


def by_clingo(model: str) -> Solutions:
    control = clingo.Control(["--models=0"])
    control.add(model)
    control.ground()
    with control.solve(yield_=True) as answers:
        return [
            [queen.arguments[1].number for queen in sorted(answer.symbols(shown=True))] for answer in answers
        ]


def by_minizinc(model: str) -> Solutions:
    command = ["minizinc", "--solver", "gecode", "--all-solutions", "--input-from-stdin"]
    output = subprocess.run(command, input=model, capture_output=True, text=True, check=True).stdout
    if "=====" not in output:
        raise SystemExit(f"MiniZinc did not finish: {output}")
    return [
        [int(column) for column in found.split(",")] for found in re.findall(r"queen = \[(.*)\];", output)
    ]


def problems() -> list[list[str]]:
    typed = ["1", "3", "8", "10 --block 1,1 --block 5,6", "6 --queen 1,1", "5 --queen 1,1 --queen 3,3"]
    typed += [
        "5 --queen 1,1 --queen 1,4",
        "5 --queen 2,2 --block 2,2",
        "4 --queen 1,1 --block 2,3 --block 2,4",
    ]
    files = ["nauck-1850.param", "blocked-4.lp", "blocked-6.json", "colours-14.txt"]
    files += ["completion-30-17-1.param", "completion-30-17-10.param", "completion-100-77-1.param"]
    found = [text.split() for text in typed] + [[str(SAMPLES / name)] for name in files]
    for seed in range(1, 5):
        path = ROOT / f"target/diag-12-{seed}.param"
        path.write_text(instance(12, seed))
        found += [[str(path), "--diagonals", "7"], [str(path), "--diagonals", "3", "--queen", "3,5"]]
    return found


def main() -> None:
    for arguments in problems():
        listed = subprocess.run([QUEENLY, "list", *arguments], capture_output=True, text=True, check=False)
        if listed.returncode not in (0, 1):
            raise SystemExit(listed.stderr)
        expected = [[int(column) for column in line.split()] for line in listed.stdout.splitlines()]
        for to, solver in [("dimacs", by_cadical), ("asp", by_clingo), ("minizinc", by_minizinc)]:
            if sorted(solver(export(arguments, to))) != expected:
                raise SystemExit(f"{to} has other solutions for {' '.join(arguments)}")
        print(f"{len(expected):5} solutions, confirmed by all three: {' '.join(arguments)}")


if __name__ == "__main__":
    main()
