# Installs what the web page needs, and builds it. Only one run at a time may change its folder.
exec 9<web
flock 9

missing=()
[ -n "${CHROMIUM:-}" ] || command -v chromium chromium-browser google-chrome >/dev/null || missing+=(chromium)
[ -n "${FIREFOX:-}" ] || command -v firefox firefox-esr >/dev/null || missing+=(firefox-esr)
[ ${#missing[@]} -eq 0 ] || .ci/suites/lib/apt.sh "${missing[@]}" fonts-dejavu-core
toolchain=$(.ci/suites/lib/rust-for.sh wasm32-unknown-unknown)

cd web
npm ci --no-audit --no-fund --loglevel=error
# A folder of its own, so that no other build for release has to wait for this one, or this one for it.
CARGO_TARGET_DIR=$PWD/../target/web PATH=$toolchain:$PATH npm run --silent build
