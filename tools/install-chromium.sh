#!/bin/sh
# Installs the browser that the tests of the pages drive, unless there is one on PATH.
set -eu

for name in chromium chromium-browser google-chrome; do
    command -v "$name" >/dev/null && exit
done
exec "$(dirname "$0")/apt-install.sh" "Chromium, so that 'chromium' is on PATH" \
    chromium fonts-dejavu-core
