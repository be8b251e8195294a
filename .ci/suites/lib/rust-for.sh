#!/usr/bin/env bash
# Prints the bin directory of a Rust toolchain that can build for a target, installing one if need be.
#
#   bin=$(.ci/suites/lib/rust-for.sh wasm32-unknown-unknown)
#   PATH=$bin:$PATH cargo build --target wasm32-unknown-unknown
set -euo pipefail

target=${1:?usage: rust-for.sh TARGET-TRIPLE}
version=1.94.0
prefix=${XDG_CACHE_HOME:-$HOME/.cache}/queenly/rust-$version-$target

# Ends the script with the answer, if this compiler has the target's standard library.
offer() {
  local sysroot
  sysroot=$("$1" --print sysroot 2>/dev/null) || return 0
  if compgen -G "$sysroot/lib/rustlib/$target/lib/libstd-*" >/dev/null; then
    echo "$sysroot/bin"
    exit 0
  fi
}

offer rustc
offer "$prefix/bin/rustc"

if command -v rustup >/dev/null && RUSTUP_MAX_RETRIES=0 rustup target add "$target" >&2; then
  offer rustc
fi

if command -v micromamba >/dev/null; then
  echo "Installing Rust $version for $target from conda-forge." >&2
  micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge \
    "rust=$version" "rust-std-$target=$version" >&2
  offer "$prefix/bin/rustc"
fi

echo "No Rust toolchain can build for $target: install rustup or micromamba." >&2
exit 1
