#!/bin/sh
# Installs the browser that the tests of the pages drive, unless there is one on PATH.
set -eu

for name in chromium chromium-browser google-chrome; do
    command -v "$name" >/dev/null && exit
done
"$(dirname "$0")/install-apt.sh" chromium fonts-dejavu-core
