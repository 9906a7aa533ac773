#!/bin/sh
# Usage: sqlite.sh FOLDER COMPILER. Builds a static SQLite in FOLDER from the source package of this
# machine's own distribution, which ships none for musl. Its makefile needs tclsh.
set -eu

here=$(cd "$(dirname "$0")" && pwd)
mkdir -p "$1/include" "$1/lib/pkgconfig"
folder=$(cd "$1" && pwd)
[ ! -f "$folder/lib/pkgconfig/sqlite3.pc" ] || exit 0

work=$folder/work
rm -rf "$work"
mkdir "$work"
cd "$work"
"$here/source.sh" libsqlite3-dev
cd sqlite3-*/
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
