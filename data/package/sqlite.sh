#!/bin/sh
# Usage: sqlite.sh FOLDER COMPILER. Builds a static SQLite in FOLDER from a source package, since no
# binary package is for musl. It takes that of Debian's testing if this machine's own is too old.
set -eu

oldest=3.51.3 # before it, a race between writers in WAL mode can damage the database

recent() {
    dpkg --compare-versions "$1" ge $oldest
}

fail() {
    echo "the static archive needs SQLite $oldest or later, $1" >&2
    exit 1
}

here=$(cd "$(dirname "$0")" && pwd)
mkdir -p "$1/include" "$1/lib/pkgconfig"
folder=$(cd "$1" && pwd)
! pkg-config --atleast-version=$oldest "$folder/lib/pkgconfig/sqlite3.pc" || exit 0

work=$folder/work
rm -rf "$work"
mkdir "$work"
cd "$work"
recent "$(dpkg-query -W -f '${Version}' "libsqlite3-dev:$(dpkg --print-architecture)")" &&
    suite= || suite=testing
"$here/source.sh" libsqlite3-dev "$suite" || fail "and apt could not fetch its source"
cd sqlite3-*/
recent "$(cat VERSION)" || fail "and apt has only $(cat VERSION)"
sh ./configure --disable-tcl
make sqlite3.c
# The game has one thread, and loads no extension. Without usleep, a busy wait is of whole seconds.
"$2" -Os -ffunction-sections -fdata-sections -DSQLITE_THREADSAFE=0 -DSQLITE_OMIT_LOAD_EXTENSION \
    -DHAVE_USLEEP -c sqlite3.c
ar rcs "$folder/lib/libsqlite3.a" sqlite3.o
cp sqlite3.h "$folder/include"
cat >"$folder/lib/pkgconfig/sqlite3.pc" <<END
Name: SQLite
Description: SQL database engine
Version: $(cat VERSION)
Libs: -L$folder/lib -lsqlite3
Cflags: -I$folder/include
END
rm -rf "$work"
