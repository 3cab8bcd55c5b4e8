#!/bin/sh
# apt-install.sh WHAT PACKAGE...: installs Debian's packages, or elsewhere asks for WHAT.
set -eu

what=$1
shift
if ! command -v apt-get >/dev/null; then
    echo "Install $what, then try again." >&2
    exit 1
fi
sudo=sudo
[ "$(id -u)" = 0 ] && sudo=
$sudo apt-get -qq update || true  # one broken third-party source must not stop us
$sudo env DEBIAN_FRONTEND=noninteractive apt-get -qq install --yes --no-install-recommends "$@"
