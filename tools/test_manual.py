"""The manual's Python and shell examples work as they are printed. `cargo test` runs those in Rust."""

import doctest
import os
import re
import shutil
import subprocess
import textwrap
from pathlib import Path
from typing import NamedTuple

import pytest
import queenly

ROOT = Path(__file__).parents[1]
PROGRAM = Path(os.environ.get("QUEENLY", ROOT / "target/debug/queenly"))
PAGES = [*sorted(ROOT.glob("README*.md")), *sorted(ROOT.glob("docs/**/*.md"))]

FILES = {
    "mine.txt": ".Q..Q\n.....\nQ....\n...Q.\n.Q...\n",
    "answers.txt": "2 4 6 1 3 5\n2 4 6 1 3 5\n4 1 5 2 6 3\n5 3 1 6 4 2\n",
    "ann.txt": "2 4 1 3\n3 1 4 2\n",
    "ben.txt": "2 4 1 3\n[2, 0, 3\n",
    "cy.txt": "2 4 1 3\n3 1 4 2\n2 4 1 9\n",
    "class/ann.txt": "1 5 8 6 3 7 2 4\n",
    "daily.txt": "AABBB\nACCBB\nACCDB\nEEDDB\nEEEDD\n",
}
"""What the examples take the reader to have."""

VARIABLES = {"SLURM_CPUS_PER_TASK": "1", "SLURM_ARRAY_TASK_ID": "1"}

SMALLER = {
    "count 24 --ledger": "count 12 --ledger",
    "count 26 --threads": "count 16 --threads",
    "count 23 --queen": "count 13 --queen",
    "count 24-45 ": "count 24-25 ",
    "count 22-30 ": "count 12-13 ",
    " 18 --place 8 ": " 10 --place 8 ",
    "compare 4-24 ": "compare 4-8 ",
    "estimate 200 --map --error 0.3%": "estimate 20 --map --error 3%",
    "--count 100000 ": "--count 100 ",
    "solve N ": "solve 12 ",
    "check_proof.py N ": "check_proof.py 12 ",
}
"""Long jobs, whose output the manual does not show, and what runs in their place."""

ONLY_PARSED = {
    "--device ": "it needs a GPU",
    "--year ": "a year of boards takes half a minute",
    "--ladder ": "it needs a GPU",
    "ledger status 22-": "it shows the times of a long count",
    "queenly.dask.count(": "it needs a cluster",
}

OTHER_TOOLS = ("cargo ", "cc ", "node web/", "pip ", "python benches/", "python3 -m venv")
"""Installing, building and benchmarks, which are no use of the product."""


class Command(NamedTuple):
    line: str
    output: str | None
    """None if the manual does not show it."""


def blocks(page: Path, *languages: str) -> list[tuple[str, str]]:
    found = re.findall(r"^ *```(\w*)\n(.*?)^ *```", page.read_text(), re.MULTILINE | re.DOTALL)
    return [(language, textwrap.dedent(text)) for language, text in found if language in languages]


def pages_with(*languages: str) -> pytest.MarkDecorator:
    pages = [page for page in PAGES if blocks(page, *languages)]
    assert pages
    return pytest.mark.parametrize("page", pages, ids=[page.name for page in pages])


def commands(page: Path) -> list[Command]:
    found = []
    for language, text in blocks(page, "sh", "console"):
        if language == "console":
            shown = (part.partition("\n") for part in re.split(r"^\$ ", text, flags=re.MULTILINE)[1:])
            found += [Command(line, output or None) for line, _, output in shown]
        else:
            lines = text.replace("\\\n", "").splitlines()
            found += [Command(line, None) for line in lines if line and not line.startswith("#")]
    return [command for command in found if not command.line.startswith(OTHER_TOOLS)]


def is_only_parsed(example: str) -> bool:
    return any(part in example for part in ONLY_PARSED)


def run(line: str, folder: Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        ["bash", "-o", "pipefail", "-c", line],
        cwd=folder,
        env=os.environ | VARIABLES | {"PATH": f"{PROGRAM.resolve().parent}{os.pathsep}{os.environ['PATH']}"},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=600,
    )


def is_shown_as(done: subprocess.CompletedProcess[str], shown: str) -> bool:
    """A line of three dots stands for any lines. The notes of standard error may follow the answer."""
    pattern = "".join("(?:.*\n)*" if line == "..." else re.escape(line) + "\n" for line in shown.splitlines())
    outputs = (done.stdout, done.stdout + done.stderr)
    return any(re.fullmatch(pattern, output.rstrip("\n") + "\n") for output in outputs)


@pages_with("sh", "console")
def test_shell_examples(page: Path, tmp_path: Path) -> None:
    shutil.copytree(ROOT / "tools", tmp_path / "tools")
    for name, text in FILES.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    if not shutil.which("veripb") and any(line.startswith("veripb ") for line, _ in commands(page)):
        pytest.skip("VeriPB is not installed: cargo install veripb --locked")
    for line, shown in commands(page):
        if is_only_parsed(line):
            # Options are parsed before --help is seen.
            line, shown = line.partition(" #")[0] + " --help", None
        for long, short in SMALLER.items():
            line = line.replace(long, short)
        done = run(line, tmp_path)
        works = done.returncode == 0 if shown is None else is_shown_as(done, shown)
        assert works, f"$ {line}\n{done.stdout}{done.stderr}"


@pages_with("pycon")
def test_python_sessions(page: Path, tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)
    text = "\n".join(text for _, text in blocks(page, "pycon"))
    outcome = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(text, {}, page.name, None, 0))
    assert outcome.attempted > 0 and outcome.failed == 0


@pages_with("python")
def test_python_scripts(page: Path, tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)
    for _, text in blocks(page, "python"):
        script = compile(text, page.name, "exec")
        if not is_only_parsed(text):
            exec(script, {"queenly": queenly})


@pages_with("rust")
def test_cargo_runs_the_rust_examples(page: Path) -> None:
    assert f'/{page.relative_to(ROOT).as_posix()}")]' in (ROOT / "crates/queenly/src/manual.rs").read_text()


def test_every_exception_belongs_to_an_example() -> None:
    examples = "".join(text for page in PAGES for _, text in blocks(page, "sh", "console", "python"))
    assert [part for part in [*SMALLER, *ONLY_PARSED, *OTHER_TOOLS] if part not in examples] == []
