#!/bin/sh
# Usage: ncurses.sh FOLDER COMPILER
# Builds a static ncurses in FOLDER from the source package of this machine's own distribution, which
# ships none for musl.
set -eu

here=$(cd "$(dirname "$0")" && pwd)
mkdir -p "$1"
folder=$(cd "$1" && pwd)
compiler=$2
[ ! -f "$folder/lib/pkgconfig/ncursesw.pc" ] || exit 0

work=$folder/work
rm -rf "$work"
mkdir "$work"
cd "$work"
"$here/source.sh" ncurses-bin
cd ncurses-*/
# The binary will run on other systems, so it looks wherever any keeps its terminal descriptions.
CC=$compiler ./configure --prefix="$folder" --enable-widec --without-ada --without-cxx \
    --without-debug --without-gpm --without-manpages --without-progs --without-tests \
    --disable-db-install --enable-pc-files --with-pkg-config-libdir="$folder/lib/pkgconfig" \
    --with-default-terminfo-dir=/usr/share/terminfo \
    --with-terminfo-dirs=/etc/terminfo:/lib/terminfo:/usr/lib/terminfo:/usr/share/terminfo
make -C include install
make -C ncurses -j "$(nproc)"
make -C ncurses install
cp COPYING "$folder"
make -C misc install.libs
rm -rf "$work"
