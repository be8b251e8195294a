"""VeriPB accepts Queenly's proofs, and rejects damaged ones. QUEENLY and VERIPB name the programs."""

import json
import os
import random
import re
import shutil
import subprocess
from collections import Counter
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
QUEENLY = os.environ.get("QUEENLY", str(ROOT / "target/debug/queenly"))
VERIPB = os.environ.get("VERIPB") or shutil.which("veripb")
DATA = ROOT / "crates/queenly/tests/data"
# More rounds make a longer hunt for faults.
ROUNDS = int(os.environ.get("VERIPB_ROUNDS", "1"))

pytestmark = pytest.mark.skipif(not VERIPB, reason="VeriPB is not installed: cargo install veripb --locked")


def queenly(*arguments):
    run = subprocess.run([QUEENLY, *map(str, arguments)], capture_output=True, text=True, timeout=60)
    assert run.returncode in (0, 1), run.stderr
    return run


def prove(folder, *arguments):
    """The solution's queens, from 1, and the path of the proof. Either may be None."""
    proof = folder / "proof.pbp"
    proof.unlink(missing_ok=True)
    run = queenly("solve", *arguments, "-f", "coordinates", "--proof", proof, "--proof-format", "veripb")
    queens = [(int(row), int(column)) for row, column in re.findall(r"\((\d+),(\d+)\)", run.stdout)]
    return queens if run.returncode == 0 else None, proof if proof.exists() else None


def verdict(proof):
    """What VeriPB confirms, or None."""
    run = subprocess.run([VERIPB, proof.with_suffix(".opb"), proof], capture_output=True, text=True)
    found = re.search(r"^s VERIFIED (.*)$", run.stdout, re.MULTILINE)
    assert bool(found) == (run.returncode == 0), run.stdout + run.stderr
    return found and found[1]


def least(value):
    return f"BOUNDS {int(value)} <= obj <= {int(value)}"


def spelling(data, queens):
    """The first solution as the manual says that the objective spells it."""
    height, width = data["height"], data["width"]
    if not data.get("walls") and data.get("stars", 1) == 1:
        rows = sorted(set(range(1, height + 1)) - {row + 1 for row, _ in data.get("queens", [])})
        return "0" + "".join(str(dict(queens).get(row, 0)).zfill(len(str(width))) for row in rows)
    last = {row: column for row, column in sorted(queens)}
    return "".join(
        "1" if (row, column) in queens else "2" if column < last.get(row, 0) else "0"
        for row in range(1, height + 1)
        for column in range(1, width + 1)
    )


def confirm(folder, data):
    """Proves all that there is to prove of a puzzle, and says how many solutions it has, up to 2."""
    puzzle = folder / "puzzle.json"
    puzzle.write_text(json.dumps(data))
    solutions = queenly("list", puzzle, "--limit", 2, "-f", "grid").stdout.count("\n\n")
    queens, proof = prove(folder, puzzle)
    if solutions == 0:
        assert verdict(proof) == "UNSATISFIABLE", data
        return solutions
    assert (proof is not None) == (solutions == 1), data
    assert not proof or verdict(proof) == least(len(queens)), data
    queens, proof = prove(folder, puzzle, "--method", "first")
    assert verdict(proof) == least(spelling(data, queens)), data
    return solutions


def squares(generator, height, width, count):
    return [[generator.randrange(height), generator.randrange(width)] for _ in range(count)]


def regions(generator, size):
    centres = generator.sample([(row, column) for row in range(size) for column in range(size)], size)

    def nearest(row, column):
        return min(range(size), key=lambda at: abs(centres[at][0] - row) + abs(centres[at][1] - column))

    return [[nearest(row, column) for column in range(size)] for row in range(size)]


def classic(generator):
    size = generator.randrange(1, 19)
    count = generator.randrange(size + 1)
    diagonals = [[generator.randrange(2 * size - 1), generator.randrange(2)] for _ in range(count)]
    return {"height": size, "width": size, "diags": diagonals}


def long_moves(generator):
    height = generator.randrange(1, 9)
    data = {"height": height, "width": generator.choice([height, height, generator.randrange(1, 9)])}
    if rules := [name for name in ("toroidal", "super", "semi") if generator.random() < 0.3]:
        data["rules"] = ",".join(rules)
    if generator.random() < 0.4:
        data["walls"] = squares(generator, height, data["width"], generator.randrange(1, 4))
    return data


def stars(generator):
    count = generator.choice([1, 2])
    size = generator.randrange(2, 9) + 3 * (count - 1)
    data = {"height": size, "width": size, "stars": count}
    return data | {"regions": regions(generator, size)} if generator.random() < 0.7 else data


@pytest.mark.parametrize("kind", [classic, long_moves, stars])
def test_proofs_of_random_puzzles_hold(tmp_path, kind):
    generator, outcomes = random.Random(1), Counter()
    for _ in range(120 * ROUNDS):
        data = kind(generator)
        height, width = data["height"], data["width"]
        data["queens"] = squares(generator, height, width, generator.choice([0, 0, 1, 2]))
        data["blocks"] = squares(generator, height, width, generator.randrange(1 + height * width // 3))
        if kind != classic and generator.random() < 0.5:
            # Showing that one more star does not fit takes long on all but small boards.
            places = ["any", "most", generator.randrange(height + 2)]
            data["place"] = generator.choice(places if height < 8 else ["any", 2 * height - 1, 3])
        if kind != classic and generator.random() < 0.35:
            data["symmetry"] = generator.choice(["half-turn", "quarter-turn"][: 1 + (height == width)])
        outcomes[confirm(tmp_path, data)] += 1
    assert min(outcomes[count] for count in range(3)) >= 3, outcomes


@pytest.mark.parametrize("size", [1, 4, 8, 30, 48])
def test_the_verdict_spells_the_first_solution(tmp_path, size):
    queens, proof = prove(tmp_path, size, "--method", "first")
    assert verdict(proof) == least(spelling({"height": size, "width": size}, queens))


IMPOSSIBLE = [
    "3",
    "40 --rules toroidal",
    "45 --rules toroidal",
    "30 --rules toroidal,semi",
    "9 --rules super",
    "30 --symmetry quarter-turn",
    "31 --symmetry quarter-turn",
    "30 --place 31",
    "8 --rules toroidal --place 7",
    "7 --stars 2",
    "30 --stars 8",
    "7 --stars 2 --place 13",
    f"{DATA}/puzzles/completion-100-77-1.param",
]


@pytest.mark.parametrize("problem", IMPOSSIBLE, ids=lambda problem: Path(problem).name)
def test_impossible_problems_are_confirmed(tmp_path, problem):
    queens, proof = prove(tmp_path, *problem.split())
    assert queens is None and verdict(proof) == "UNSATISFIABLE"
    assert proof.with_suffix(".opb").read_text() == queenly("export", *problem.split(), "--to", "opb").stdout


@pytest.mark.parametrize("extra", [0, 1])
def test_regions_that_lie_within_as_many_rows_take_one_step(tmp_path, extra):
    """Lessons about single squares would never finish this."""
    size, rows = 24, 15
    top = [min(column, rows - 1 + extra) for column in range(size)]
    lower = [max(rows + extra, row) for row in range(rows, size)]
    data = {"regions": [top] * rows + [[region] * size for region in lower]}
    (tmp_path / "puzzle.json").write_text(json.dumps(data))
    queens, proof = prove(tmp_path, tmp_path / "puzzle.json", "--method", "first")
    shape = {"height": size, "width": size}
    assert verdict(proof) == ("UNSATISFIABLE" if extra else least(spelling(shape, queens)))


def without(text, start, count=1):
    """The text without the last few lines that start so."""
    lines = text.splitlines(keepends=True)
    places = [place for place, line in enumerate(lines) if line.startswith(start)][-count:]
    assert places
    return "".join(line for place, line in enumerate(lines) if place not in places)


def test_damaged_proofs_are_rejected(tmp_path):
    _, proof = prove(tmp_path, 30, "--method", "first")
    text, value = proof.read_text(), verdict(proof).split()[1]
    damaged = [
        text[: len(text) // 2],
        without(text, "pol", 10**6),
        text.replace(f"BOUNDS {value} {value}", f"BOUNDS {int(value) + 1} {int(value) + 1}"),
        text.replace("sol x1 ~x2 ", "sol ~x1 x2 "),
        re.sub(r"^pol @l", "pol @m", text, flags=re.MULTILINE),
    ]
    for other in damaged:
        assert other != text
        proof.write_text(other)
        assert verdict(proof) is None


@pytest.mark.parametrize("problem", ["8 --queen 1,1 --queen 2,3", "9 --rules super --block 1,1"])
def test_a_proof_fails_on_a_model_that_has_a_solution(tmp_path, problem):
    _, proof = prove(tmp_path, *problem.split())
    assert verdict(proof) == "UNSATISFIABLE"
    model = proof.with_suffix(".opb")
    # A bound of 2 on each diagonal leaves the numbers of all the constraints as they were.
    model.write_text(model.read_text().replace(">= -1 ;", ">= -2 ;"))
    assert verdict(proof) is None


def test_a_second_solution_gets_no_proof(tmp_path):
    assert prove(tmp_path, 8, "--queen", "b5", "--queen", "d4")[1] is None
    assert list(tmp_path.iterdir()) == []
