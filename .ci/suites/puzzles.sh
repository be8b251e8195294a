# Puzzles against the outside world: published instances, and other solvers on our exports.
source .ci/suites/lib/program.sh
export PYTHONDONTWRITEBYTECODE=1

published=${QUEENLY_PUZZLES:-../shared/puzzles}
# A count above this is left to the benchmarks.
most_counted=100000000
if [[ -f $published/expected.tsv ]]; then
  # Tabs would merge around an empty field.
  while IFS='|' read -r file options verdict count; do
    read -ra problem <<<"$published/$file $options"
    code=0
    solution=$("$QUEENLY" solve "${problem[@]}" 2>/dev/null) || code=$?
    case $verdict/$code in
      solvable/0) "$QUEENLY" check --problem "${problem[@]}" <<<"$solution" >/dev/null ;;
      impossible/1) ;;
      *) echo "$file $options: expected $verdict, got exit code $code" && exit 1 ;;
    esac
    if ((count > most_counted)); then
      echo "SKIPPED the count of $file: slow"
    elif [[ -n $count && $("$QUEENLY" count "${problem[@]}") != "$count" ]]; then
      echo "$file $options: expected $count solutions" && exit 1
    fi
  done < <(tail -n +2 $published/expected.tsv | tr '\t' '|')
else
  echo "SKIPPED the published puzzles: $published is absent"
fi

.ci/suites/lib/apt.sh minizinc
tools=$PWD/target/puzzle-tools
python3 -m venv "$tools"
"$tools/bin/pip" install --quiet --disable-pip-version-check --no-compile -r benches/puzzles/requirements.txt

cd benches/puzzles
"$tools/bin/ruff" check --no-cache
"$tools/bin/ruff" format --no-cache --check
"$tools/bin/mypy" --cache-dir "$tools/mypy-cache" .
"$tools/bin/python" confirm.py
