# VeriPB on a sample of proofs, and on damaged ones.
source .ci/suites/lib/program.sh
source .ci/suites/lib/veripb.sh

tools=$PWD/target/proof-tools
python3 -m venv "$tools"
"$tools/bin/pip" install --quiet --disable-pip-version-check --no-compile pytest
PYTHONDONTWRITEBYTECODE=1 "$tools/bin/pytest" -q -p no:cacheprovider tools/test_veripb.py
