#!/bin/sh
# Fetches the fonts and the prose (Debian 12) into the given folder. Nothing is installed.
set -eu
packages=$(cat "$(dirname "$0")/packages.txt")
mkdir -p "$1/downloads"
cd "$1/downloads"

# shellcheck disable=SC2086
apt-get download $packages
for archive in *.deb; do
    dpkg -x "$archive" "../${archive%%_*}"
done
