# The Python package: its wheel in a fresh virtual environment, then lints, types and tests.
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
python3 -m venv "$scratch/venv"
source "$scratch/venv/bin/activate"
pip() { command pip --quiet --disable-pip-version-check "$@"; }

# The dev profile is optimised, and shares its dependencies with the tests that ran before.
pip install maturin
source .ci/suites/lib/program.sh
maturin build --quiet --profile dev --out "$scratch/wheels"
wheel=$(echo "$scratch"/wheels/queenly-*-abi3-*.whl)
pip install --no-compile "$wheel[dev]"

ruff check
ruff format --check
mypy --cache-dir "$scratch/mypy"
python -m mypy.stubtest queenly._native
pytest -q

# The manual's examples, and both checkers of proofs.
source .ci/suites/lib/veripb.sh
pytest -q tools
