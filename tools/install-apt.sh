#!/bin/sh
# Installs Debian packages for the tests. The first one names the program that is missing.
set -eu

if ! command -v apt-get >/dev/null; then
    echo "Install $1, so that '$1' is on PATH, then try again." >&2
    exit 1
fi
sudo=sudo
[ "$(id -u)" = 0 ] && sudo=
$sudo apt-get -qq update || true  # one broken third-party source must not stop us
$sudo env DEBIAN_FRONTEND=noninteractive apt-get -qq install --yes --no-install-recommends "$@"
