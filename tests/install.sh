#!/bin/sh
# Usage: tests/install.sh BUILD. Makes a release archive of the last commit, and uses it as a
# newcomer would: built, installed and played outside the checkout, and linked with -Dstatic=true
# and no arcade.
set -eu

build=$(cd "$1" && pwd)
# shellcheck source=tests/support/play.sh
. "$(dirname "$0")/support/play.sh"

quietly meson dist -C "$build" --no-tests --allow-dirty --formats gztar
cd "$work"
mkdir source empty
tar -xf "$build"/meson-dist/spaceballs-*.tar.gz -C source --strip-components 1

cd source
quietly meson setup --prefix /usr build
quietly ninja -C build src/spaceballs
quietly env DESTDIR="$work/root" meson install -C build --no-rebuild
quietly meson configure build -Dstatic=true -Darcade=disabled
quietly ninja -C build src/spaceballs
cd ..
cp source/build/src/spaceballs empty
rm -rf source

check_shared_files "$work/root/usr/share"
play "env -i HOME=$work/home TERM=tmux-256color LANG=C.UTF-8 $work/root/usr/bin/spaceballs" '▄.*◆\|◆.*▄'
echo 'installed: plays, and has its manual'

# glibc needs its locale files for UTF-8, so here the picture is ASCII.
play "env -i HOME=/ TERM=xterm-256color LANG=C.UTF-8 $(enter_root "$work/empty") /spaceballs" '###'
empty/spaceballs arcade arcade 2>&1 | grep -q 'needs SQLite' || fail 'arcade does not say what it lacks'
echo 'static with glibc, and without SQLite: plays in an empty root'
