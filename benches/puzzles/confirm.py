"""Demands that CaDiCaL, clingo and MiniZinc find just Queenly's solutions in its exported models."""

import json
import re
import subprocess

import clingo
from pysat.card import CardEnc
from pysat.formula import CNF, IDPool
from pysat.solvers import Cadical195

from common import QUEENLY, ROOT, export
from frontier import instance

SAMPLES = ROOT / "crates/queenly/tests/data/puzzles"

Solutions = list[list[tuple[int, int]]]
"""The row and the column of each queen, from 1."""


def of_columns(columns: list[int]) -> list[tuple[int, int]]:
    """A 0 is a row without a queen."""
    return [(row, column) for row, column in enumerate(columns, 1) if column > 0]


def of_matrix(rows: list[list[int]]) -> list[tuple[int, int]]:
    return [
        (row, column) for row, line in enumerate(rows, 1) for column, queen in enumerate(line, 1) if queen
    ]


def of_coordinates(line: str) -> list[tuple[int, int]]:
    return [(int(row), int(column)) for row, column in re.findall(r"\((\d+),(\d+)\)", line)]


def by_cadical(model: str) -> Solutions:
    squares = {
        int(variable): (int(row), int(column))
        for variable, row, column in re.findall(r"^c square (\d+) (\d+) (\d+)$", model, re.MULTILINE)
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


def by_cardinalities(model: str) -> Solutions:
    """The OPB model, in CaDiCaL. All its factors are 1 or -1."""
    squares, constraints = map(int, re.findall(r"\d+", model.splitlines()[0]))
    width = int(re.findall(r"x\((\d+) ", model)[0])
    lines = [line.split() for line in model.splitlines() if not line.startswith("*")]
    if len(lines) != constraints:
        raise SystemExit("the OPB header disagrees with the constraints")
    pool, found = IDPool(start_from=squares + 1), []
    with Cadical195() as solver:
        for *terms, relation, bound, _ in lines:
            literals = [
                int(factor) * int(name[1:]) for factor, name in zip(terms[::2], terms[1::2], strict=True)
            ]
            least = int(bound) + sum(literal < 0 for literal in literals)
            bounds = [([-literal for literal in literals], len(literals) - least), (literals, least)]
            for few, most in bounds[: 1 + (relation == "=")]:
                for clause in CardEnc.atmost(few, most, vpool=pool).clauses if most >= 0 else [[]]:
                    solver.add_clause(clause)
        while solver.solve():
            chosen = {literal for literal in solver.get_model() if 0 < literal <= squares}
            found.append([((square - 1) // width + 1, (square - 1) % width + 1) for square in sorted(chosen)])
            solver.add_clause([-square if square in chosen else square for square in range(1, squares + 1)])
    return found


def confirm_reading(arguments: list[str]) -> None:
    """A SAT solver's answer, with all its variables, reads back as a solution."""
    with Cadical195() as solver:
        for clause in CNF(from_string=export(arguments, "dimacs")).clauses:
            solver.add_clause(clause)
        if solver.solve():
            answer = f"s SATISFIABLE\nv {' '.join(map(str, solver.get_model()))} 0\n"
            subprocess.run(
                [QUEENLY, "check", "--problem", *arguments],
                input=answer,
                text=True,
                check=True,
                stdout=subprocess.DEVNULL,
            )


def by_clingo(model: str) -> Solutions:
    control = clingo.Control(["--models=0"])
    control.add(model)
    control.ground()
    with control.solve(yield_=True) as answers:
        return [
            [
                (queen.arguments[0].number, queen.arguments[1].number)
                for queen in sorted(answer.symbols(shown=True))
            ]
            for answer in answers
        ]


def by_minizinc(model: str) -> Solutions:
    command = ["minizinc", "--solver", "gecode", "--all-solutions", "--input-from-stdin"]
    command += ["--output-mode", "json"]
    output = subprocess.run(command, input=model, capture_output=True, text=True, check=True).stdout
    if "=====" not in output:
        raise SystemExit(f"MiniZinc did not finish: {output}")
    found = [json.loads(text)["queen"] for text in output.split("----------")[:-1]]
    return [of_matrix(queen) if isinstance(queen[0], list) else of_columns(queen) for queen in found]


def problems() -> list[list[str]]:
    typed = ["1", "3", "8", "9", "10 --block 1,1 --block 5,6", "6 --queen 1,1", "5 --queen 1,1 --queen 3,3"]
    typed += [
        "5 --queen 1,1 --queen 1,4",
        "5 --queen 2,2 --block 2,2",
        "4 --queen 1,1 --block 2,3 --block 2,4",
    ]
    typed += [
        "7 --rules toroidal",
        "10 --rules super",
        "5 --rules semi --block 2,2",
        "4x6",
        "6x3 --queen 2,2",
    ]
    typed += ["4 --place any", "7 --place 2 --rules super,toroidal", "4x6 --rules toroidal --place 2"]
    typed += ["8 --symmetry half-turn", "9 --symmetry quarter-turn --place 5", "3 --place 4", "10 --place 1"]
    typed += [
        "6 --rules no-touch",
        "4x6 --rules no-touch --place 3",
        "8 --stars 2",
        "9 --stars 2 --block 1,2",
    ]
    typed += ["6 --stars 2 --place most", "4 --stars 2 --place any", "9 --stars 2 --symmetry half-turn"]
    typed += ["3 --place most", "6 --rules toroidal --place most", "6 --wall 3,3 --wall 4,5 --place most"]
    typed += ["5 --wall 2,2 --wall 4,3", "5 --wall 3,3 --wall 1,2 --rules toroidal,super --place most"]
    typed += ["4x5 --wall 2,2 --place any --symmetry half-turn"]
    files = ["nauck-1850.param", "blocked-4.lp", "blocked-6.json", "colours-14.txt"]
    files += ["completion-30-17-1.param", "completion-30-17-10.param", "completion-100-77-1.param"]
    files += ["../regions/letters-9.txt", "../regions/spreadsheet-8.csv"]
    found = [text.split() for text in typed] + [[str(SAMPLES / name)] for name in files]
    found += [[str(SAMPLES / "../regions/two-stars-9.txt"), "--stars", "2"]]
    found += [[str(SAMPLES / "../saved/holes.txt"), "--rules", "regions", "--place", k] for k in ["6", "4"]]
    for seed in range(1, 5):
        path = ROOT / f"target/diag-12-{seed}.param"
        path.write_text(instance(12, seed))
        found += [[str(path), "--diagonals", "7"], [str(path), "--diagonals", "3", "--queen", "3,5"]]
    return found


def main() -> None:
    for arguments in problems():
        command = [QUEENLY, "list", *arguments, "--format", "coordinates"]
        listed = subprocess.run(command, capture_output=True, text=True, check=False)
        if listed.returncode not in (0, 1):
            raise SystemExit(listed.stderr)
        expected = sorted(map(of_coordinates, listed.stdout.splitlines()))
        solvers = {"dimacs": by_cadical, "opb": by_cardinalities, "asp": by_clingo, "minizinc": by_minizinc}
        for to, solver in solvers.items():
            if sorted(solver(export(arguments, to))) != expected:
                raise SystemExit(f"{to} has other solutions for {' '.join(arguments)}")
        confirm_reading(arguments)
        print(f"{len(expected):5} solutions, confirmed in every model: {' '.join(arguments)}")


if __name__ == "__main__":
    main()
