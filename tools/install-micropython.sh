#!/usr/bin/env bash
# Unpacks Debian 13's 32-bit MicroPython, and qemu to run it, into a folder. Needs no root.
set -euo pipefail
target=$1
[ -x "$target/qemu-arm" ] && exit 0

if ! command -v apt-get > /dev/null; then
    command -v micropython > /dev/null && exit 0
    echo "Without apt, install 'micropython' with your own package manager." >&2
    exit 1
fi

echo "Installing 32-bit MicroPython in $target"
mkdir -p "$(dirname "$target")"
work=$(mktemp -d "$target.XXXXXX")
trap 'rm -rf "$work"' EXIT
cd "$work"

# Package lists of our own leave the system's untouched.
mkdir -p lists/partial cache result
apt=(-o "Dir::State::lists=$work/lists" -o "Dir::Cache=$work/cache" -o Debug::NoLocking=1
     -o "APT::Sandbox::User=$(id -un)" -o Acquire::Retries=3)
apt-get -qq "${apt[@]}" update || true  # one broken third-party source must not stop us
apt-get -qq "${apt[@]}" download mmdebstrap debian-archive-keyring qemu-user-static
for package in *.deb; do dpkg-deb --extract "$package" tools; done

# Debian's own mirror setting if there is one, and otherwise mmdebstrap's default.
mirror=$(apt-get "${apt[@]}" indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)

unpack() {  # architecture, package, folder
    tools/usr/bin/mmdebstrap --quiet --mode=chrootless --variant=extract --skip=check/qemu \
        --keyring="$work/tools/usr/share/keyrings/debian-archive-keyring.gpg" \
        --aptopt='Acquire::Retries "3"' --arch="$1" --include="$2" trixie "$3" ${mirror:+"$mirror"} \
        < /dev/null
}
unpack armhf micropython result/root
ln -s usr/lib result/root/lib
if [ -f tools/usr/bin/qemu-arm-static ]; then
    cp tools/usr/bin/qemu-arm-static result/qemu-arm
else  # since Debian 13 that package holds only links, and qemu-user is static itself
    unpack "$(dpkg --print-architecture)" qemu-user qemu
    cp qemu/usr/bin/qemu-arm result/
fi

result/qemu-arm -L result/root result/root/usr/bin/micropython -c pass
mv --no-target-directory result "$target" || [ -x "$target/qemu-arm" ]  # another run may have won
