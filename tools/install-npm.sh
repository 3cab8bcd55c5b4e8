#!/bin/sh
# Installs npm, which fetches the scripts that pages are built from, unless it is on PATH.
set -eu

command -v npm >/dev/null && exit
exec "$(dirname "$0")/apt-install.sh" "Node.js, so that 'npm' is on PATH" npm
