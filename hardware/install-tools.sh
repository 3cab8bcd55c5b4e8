#!/bin/sh
# Installs the programs that `make hardware` runs, if any is missing.
set -eu

programs="openscad dot rsvg-convert"
if [ "$(uname)" = Linux ] && [ -z "${DISPLAY:-}" ]; then
    programs="$programs xvfb-run"  # OpenSCAD needs a display to draw pictures
fi
missing=
for program in $programs; do
    command -v "$program" >/dev/null || missing="$missing $program"
done
[ -z "$missing" ] && exit

echo "Missing:$missing"
if command -v apt-get >/dev/null; then
    sudo=sudo
    [ "$(id -u)" = 0 ] && sudo=
    $sudo apt-get update || true  # one broken third-party source must not stop us
    $sudo apt-get install --yes --no-install-recommends \
        openscad graphviz librsvg2-bin fonts-liberation xvfb xauth libgl1-mesa-dri
elif command -v brew >/dev/null; then
    brew install graphviz librsvg openscad
else
    echo "Install OpenSCAD, Graphviz and librsvg (and Xvfb, with no display), then try again." >&2
    exit 1
fi
