import os
import signal
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]

# A shell's background job ignores Ctrl-C, and so do its children: the tests of Ctrl-C would never end.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def data():
    return ROOT / "crates/queenly/tests/data"


@pytest.fixture
def program():
    """Runs the `queenly` program of this checkout."""
    path = ROOT / os.environ.get("CARGO_TARGET_DIR", "target") / "debug/queenly"
    if not path.exists():
        pytest.skip("the program is not built: run `cargo build`")
    return lambda *arguments: subprocess.run([path, *map(str, arguments)], capture_output=True, text=True)
