# The web page: types, lint, the build, and tests of the built file in headless Chromium.

install_chromium() {
  [ -n "${CHROMIUM:-}" ] || command -v chromium chromium-browser google-chrome >/dev/null && return
  .ci/suites/lib/apt.sh chromium fonts-dejavu-core
}

# The installs mostly wait, so they go side by side.
install_chromium &
chromium=$!
(cd web && npm ci --no-audit --no-fund --loglevel=error) &
packages=$!
toolchain=$(.ci/suites/lib/rust-for.sh wasm32-unknown-unknown)
wait "$packages"

# Some tests compare the page with the program.
cargo build --locked --quiet

cd web
npm run --silent lint &
lint=$!
PATH=$toolchain:$PATH npm run --silent build
wait "$lint"
wait "$chromium"
npm test
