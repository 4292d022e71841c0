#!/bin/sh
# Puts the training photos, which Debian 12 packages, into a new folder.
set -eu
mkdir "$1"
photos=$(realpath "$1")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
apt-get download lomiri-wallpapers-16.04 lomiri-wallpapers-20.04 python3-skimage
for package in *.deb; do dpkg-deb -x "$package" .; done
for name in Bridge Dragonfly Kleiber Picture_0B Picture_1A Wine aitzgorri analogpattern free \
    friends greentock life picosdeeuropa seeding sunset umang; do
    cp usr/share/backgrounds/"$name"_by_*.jpg "$photos"
done
cd usr/lib/python3/dist-packages/skimage/data
cp astronaut.png brick.png camera.png chelsea.png coffee.png grass.png gravel.png rocket.jpg "$photos"
