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

# clang_options TARGET: what `zig cc` gives its Clang for that system. It starts a second process
# to do so, which takes longer than compiling does.
clang_options() (
    cd "$work"
    : >empty.c
    ZIG_LOCAL_CACHE_DIR=cache ZIG_VERBOSE_CC=1 "$zig" cc -target "$1" -c empty.c 2>&1 |
        sed -n 's/.* clang empty.c \(.*\) -MD -MV -MF [^ ]*\(.*\) -c -o .*/\1\2/p' | grep .
)

# zig_tools TARGET: writes a compiler and an archiver for it, as $out/TARGET-cc and $out/TARGET-ar.
# Meson 1.0 knows neither zig's name for its linker, nor that it must be told what it is reading,
# nor that it takes no thin archive. With a trap for undefined behaviour, nothing needs the runtime
# libraries that zig would first have to build.
zig_tools() {
    options=$(clang_options "$1")
    cat >"$out/$1-cc" <<END
#!/bin/sh
case " \$* " in
*' -Wl,--version '*) echo 'LLD 14.0.0 (compatible with GNU linkers)' ;;
*' -dM '*) exec '$zig' cc -target $1 -x c "\$@" ;;
*' -c '*) exec '$zig' clang $options -g0 -fsanitize-trap=undefined "\$@" ;;
*) exec '$zig' cc -target $1 -rtlib=none -fsanitize-trap=undefined "\$@" ;;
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

# unpack_for_arm64 PACKAGE: puts its files under $out/arm64, and changes nothing of apt's.
unpack_for_arm64() (
    mkdir -p "$work/apt/lists/partial"
    cd "$work/apt"
    private_apt() {
        apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 \
            -o Dir::State::Lists="$PWD/lists" -o Dir::Cache="$PWD" "$@"
    }
    # One unreachable source fails the update, though the others may have the package.
    private_apt update || true
    private_apt download "$1:arm64" && dpkg-deb --extract ./*.deb "$out/arm64"
)

# GCC fuses multiplications and additions on this processor unless it is told not to.
system_aarch64() {
    libraries=$out/arm64/usr/lib/aarch64-linux-gnu
    [ -d "$libraries" ] || quietly unpack_for_arm64 libncurses-dev
    borrow_curses "$libraries/libncursesw.a" "$libraries/libtinfo.a"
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
