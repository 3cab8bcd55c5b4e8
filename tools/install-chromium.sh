#!/bin/sh
# Installs the browser that the tests of the pages drive, unless there is one on PATH.
set -eu

for name in chromium chromium-browser google-chrome; do
    command -v "$name" >/dev/null && exit
done
if ! command -v apt-get >/dev/null; then
    echo "Install Chromium, so that 'chromium' is on PATH, then try again." >&2
    exit 1
fi
sudo=sudo
[ "$(id -u)" = 0 ] && sudo=
$sudo apt-get -qq update || true  # one broken third-party source must not stop us
$sudo env DEBIAN_FRONTEND=noninteractive \
    apt-get -qq install --yes --no-install-recommends chromium fonts-dejavu-core
