#!/bin/sh
# Usage: ncurses.sh FOLDER COMPILER [CONFIGURE-OPTION...]
# Builds a static ncurses in FOLDER from the source package of this machine's own distribution, which
# ships none for musl. It needs no privilege, and changes nothing of apt's.
set -eu

mkdir -p "$1"
folder=$(cd "$1" && pwd)
compiler=$2
shift 2
[ ! -f "$folder/lib/pkgconfig/ncursesw.pc" ] || exit 0

work=$folder/work
rm -rf "$work"
mkdir -p "$work/lists/partial" "$work/cache"
cd "$work"

private_apt() {
    apt-get -qq -o Dir::Etc::SourceList="$work/sources.list" -o Dir::Etc::SourceParts=- \
        -o Dir::State::Lists="$work/lists" -o Dir::Cache="$work/cache" "$@"
}

# Wherever the binary package comes from, its source is beside it.
source_lines() {
    apt-cache madison ncurses-bin | awk '$NF == "Packages" {
        sub("/", " ", $6)
        print "deb-src", $5, $6
    }' | sort -u
}

source_lines >sources.list
[ -s sources.list ] || { echo "apt knows no source of ncurses; run apt-get update" >&2 && false; }
private_apt update
private_apt source ncurses
cd ncurses-*/
# The binary will run on other systems, so it looks wherever any keeps its terminal descriptions.
CC=$compiler ./configure --prefix="$folder" --enable-widec --without-ada --without-cxx \
    --without-debug --without-gpm --without-manpages --without-progs --without-tests \
    --disable-db-install --enable-pc-files --with-pkg-config-libdir="$folder/lib/pkgconfig" \
    --with-default-terminfo-dir=/usr/share/terminfo \
    --with-terminfo-dirs=/etc/terminfo:/lib/terminfo:/usr/lib/terminfo:/usr/share/terminfo "$@"
make -C include install
make -C ncurses -j "$(nproc)"
make -C ncurses install
cp COPYING "$folder"
make -C misc install.libs
rm -rf "$work"
