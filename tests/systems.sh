#!/bin/sh
# Usage: tests/systems.sh FOLDER ZIG [SYSTEM...]. Builds the game there for other systems, with
# warnings as errors, and runs what this machine can.
set -eu

tests=$(cd "$(dirname "$0")" && pwd)
mkdir -p "$1"
out=$(cd "$1" && pwd)
zig=$2
shift 2
[ $# -gt 0 ] || set -- aarch64 glibc macos freebsd
# shellcheck source=tests/support/play.sh
. "$tests/support/play.sh"
export ZIG_GLOBAL_CACHE_DIR="$out/zig-cache" ZIG_LOCAL_CACHE_DIR="$out/zig-cache"

# zig_tools TARGET: writes a compiler and an archiver for it, as $out/TARGET-cc and $out/TARGET-ar.
# Meson 1.0 knows neither zig's name for its linker, nor that it must be told what it is reading,
# nor that it takes no thin archive.
zig_tools() {
    cat >"$out/$1-cc" <<END
#!/bin/sh
case " \$* " in
*' -Wl,--version '*) echo 'LLD 14.0.0 (compatible with GNU linkers)' ;;
*' -dM '*) exec '$zig' cc -target $1 -x c "\$@" ;;
*) exec '$zig' cc -target $1 "\$@" ;;
esac
END
    cat >"$out/$1-ar" <<END
#!/bin/sh
mode=\${1%T}
shift
exec '$zig' ar "\$mode" "\$@"
END
    chmod +x "$out/$1-cc" "$out/$1-ar"
}

# cross NAME SYSTEM PROCESSOR COMPILER ARCHIVER [MESON-OPTION...], with the curses in $curses.
cross() {
    cat >"$work/cross" <<END
[binaries]
c = '$4'
ar = '$5'
pkgconfig = 'pkg-config'
[properties]
pkg_config_libdir = '$curses'
[host_machine]
system = '$2'
cpu_family = '$3'
cpu = '$3'
endian = 'little'
END
    build=$out/$1
    shift 5
    rm -rf "$build"
    quietly meson setup --cross-file "$work/cross" --werror "$@" "$build" "$tests/.."
}

# Describes copies of this machine's curses headers, which are portable, and any libraries named.
borrow_curses() {
    curses=$out/curses
    mkdir -p "$curses"
    for header in curses.h ncurses_dll.h term.h unctrl.h; do
        cp "/usr/include/$header" "$curses"
    done
    printf 'Name: ncursesw\nDescription: borrowed\nVersion: 6\nCflags: -isystem %s\nLibs: %s\n' \
        "$curses" "$*" >"$curses/ncursesw.pc"
}

# GCC fuses multiplications and additions on this processor unless it is told not to.
system_aarch64() {
    quietly "$tests/../data/package/ncurses.sh" "$out/aarch64-ncurses" aarch64-linux-gnu-gcc \
        --host=aarch64-linux-gnu
    curses=$out/aarch64-ncurses/lib/pkgconfig
    cross aarch64 linux aarch64 aarch64-linux-gnu-gcc aarch64-linux-gnu-ar -Dstatic=true
    quietly ninja -C "$build" src/spaceballs
    "$tests/fixtures.sh" qemu-aarch64 "$build/src/spaceballs"
    echo 'aarch64: the fixtures check under qemu'
}

system_glibc() {
    libraries=$(pkg-config --variable=libdir ncursesw)
    borrow_curses "$libraries/libncursesw.so.6" "$libraries/libtinfo.so.6"
    target=x86_64-linux-gnu.2.31
    zig_tools $target
    cross glibc linux x86_64 "$out/$target-cc" "$out/$target-ar" --buildtype=plain -Db_lundef=false
    quietly ninja -C "$build" src/spaceballs
    newest=$(objdump -T "$build/src/spaceballs" | grep -o 'GLIBC_2\.[0-9]*' | cut -d . -f 2 |
        sort -n | tail -n 1)
    [ "$newest" -le 31 ] || fail "the build for glibc 2.31 needs 2.$newest"
    play "env -i HOME=$work/home TERM=tmux-256color LANG=C.UTF-8 $build/src/spaceballs" '▄.*◆\|◆.*▄'
    echo "glibc 2.31: links, needs nothing newer than 2.$newest, and plays here"
}

# compile NAME SYSTEM PROCESSOR: there is no curses to link with, and nothing to run it on.
compile() {
    borrow_curses
    zig_tools "$3-$1"
    cross "$1" "$2" "$3" "$out/$3-$1-cc" "$out/$3-$1-ar" --buildtype=plain \
        -Dc_args=-fno-sanitize=undefined # zig's default, which only slows the build
    quietly ninja -C "$build" src/libspaceballs.a src/spaceballs.p/cli_main.c.o
    grep -q HAVE_GETPEEREID "$build/build.ninja" || fail "$1 has no way to tell who joins"
    echo "$1: compiles"
}

system_macos() {
    compile macos darwin aarch64
}

system_freebsd() {
    compile freebsd freebsd x86_64
}

for system; do
    "system_$system"
done
