import subprocess
import sys
from pathlib import Path

import queenly

EXAMPLES = Path(__file__).parents[3] / "examples"


def run(name, *arguments):
    done = subprocess.run([sys.executable, EXAMPLES / name, *arguments], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_marking_a_class(tmp_path):
    (tmp_path / "roster.csv").write_text("Name\nAnn Lee\nBen Okafor\n")
    assert run("mark_a_class.py", tmp_path) == ""
    _, second = queenly.read_puzzles(tmp_path / "key.svg")
    (tmp_path / "answers").mkdir()
    for name in ("okafor.txt", "ann_lee.txt"):
        (tmp_path / "answers" / name).write_text(str(queenly.solve(second)))
    _, ann, ben = run("mark_a_class.py", tmp_path).splitlines()
    assert ann.split()[:2] == ["Ann", "Lee"] and ann.endswith("it solves puzzle 2")
    assert ben.split()[:2] == ["Ben", "Okafor"] and float(ben.split()[2]) == 1


def test_a_data_set_with_a_scorer():
    model, its_scores, key, key_scores = run("data_set.py").splitlines()
    assert "'wrong'" in model and "'unreadable'" in model and "'wrong'" not in key
    assert its_scores == "{'easy': 0.0, 'hard': 0.0, 'medium': 0.0}" == key_scores.replace("1.0", "0.0")


def test_a_heat_map(tmp_path):
    assert run("heat_map.py", "10", tmp_path / "map.png") == "724\n"
    assert (tmp_path / "map.png").read_bytes().startswith(b"\x89PNG")
