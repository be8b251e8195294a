#!/usr/bin/env bash
# Installs the Debian packages named, unless they are there already.
set -euo pipefail

# Suites run side by side, and apt takes one at a time.
exec 9<"$0"
flock 9

# dpkg also knows a removed package, as long as its configuration is left.
installed=$(dpkg --status "$@" 2>/dev/null | grep -c '^Status: .* installed$' || true)
if ((installed < $#)); then
  as_root=$([[ $EUID == 0 ]] || echo sudo)
  $as_root apt-get update -qq
  $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends "$@" >/dev/null
fi
