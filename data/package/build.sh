#!/bin/sh
# Usage: build.sh FOLDER. Makes a .deb and a static archive there, and prints their paths.
# `./run package` installs what this needs, and calls it.
set -eu
umask 022

here=$(cd "$(dirname "$0")" && pwd)
root=$here/../..
mkdir -p "$1"
out=$(cd "$1" && pwd)
work=$out/work

quietly() {
    "$@" >"$work/log" 2>&1 </dev/null || { cat "$work/log" >&2 && false; }
}

# stage NAME [MESON-OPTION...]: builds the game, and installs it under $work/NAME. The build is
# beside FOLDER, as deep as that of ./run, so that a compiler cache sees the same paths in both.
stage() (
    name=$1
    shift
    build=$(mktemp -d "$out-XXXXXX")
    trap 'rm -rf "$build"' EXIT
    quietly meson setup --strip -Darcade=enabled "$@" "$build" "$root"
    quietly ninja -C "$build" src/spaceballs
    quietly env DESTDIR="$work/$name" meson install -C "$build" --no-rebuild
)

# dpkg-shlibdeps wants to be in a source package, and an empty control file will do for one.
dependencies() (
    mkdir "$work/debian"
    cd "$work"
    : >debian/control
    dpkg-shlibdeps -O deb/usr/bin/spaceballs 2>log | sed 's/^shlibs:Depends=//' | grep .
)

debian_changelog() {
    cat <<END
spaceballs ($version) unstable; urgency=medium

  * CHANGELOG.md, in this folder, lists the changes and how to upgrade.

 -- ${maintainer:-none <>}  $(date -R)
END
}

make_deb() {
    share=$work/deb/usr/share
    architecture=$(dpkg --print-architecture)
    # dpkg complains for ever of a package with no such field. It names whoever builds, if they say.
    maintainer=${DEBEMAIL:+${DEBFULLNAME-} <$DEBEMAIL>}
    debian_changelog | gzip -9n >"$share/doc/spaceballs/changelog.gz"
    mv "$share/zsh/site-functions" "$share/zsh/vendor-completions"
    mkdir -p "$share/man/man1"
    rm -f "$share/man/man1/spaceballs.1"
    find "$share/man" -type f -exec gzip -9n {} +
    ln -s ../man6/spaceballs.6.gz "$share/man/man1/spaceballs.1.gz"
    depends=$(dependencies)
    size=$(du -sk "$work/deb" | cut -f 1)
    mkdir "$work/deb/DEBIAN"
    VERSION=$version ARCHITECTURE=$architecture MAINTAINER=${maintainer:-none} SIZE=$size \
        DEPENDS=$depends awk -F @ 'NF == 3 { $0 = $1 ENVIRON[$2] } { print }' \
        "$here/control.in" >"$work/deb/DEBIAN/control"
    deb=$out/spaceballs_${version}_$architecture.deb
    quietly dpkg-deb --root-owner-group --build "$work/deb" "$deb"
    echo "$deb"
}

make_archive() {
    name=spaceballs-$version-$(uname -m)-linux-musl
    mv "$work/static/usr/local" "$work/$name"
    # The binary holds copies of these, whose terms ask that their notices go with it. SQLite's do not.
    notices=$work/$name/share/doc/spaceballs
    cp "$out/ncurses/COPYING" "$notices/ncurses.copyright"
    cp /usr/share/doc/musl/copyright "$notices/musl.copyright"
    tar -czf "$out/$name.tar.gz" --owner=0 --group=0 --sort=name -C "$work" "$name"
    echo "$out/$name.tar.gz"
}

rm -rf "$work" "$out"/spaceballs*.deb "$out"/spaceballs*.tar.gz
mkdir "$work"

stage deb --prefix=/usr
version=$("$work/deb/usr/bin/spaceballs" --version | cut -d ' ' -f 2)
make_deb

quietly "$here/ncurses.sh" "$out/ncurses" musl-gcc
quietly "$here/sqlite.sh" "$out/sqlite" musl-gcc
export CC=musl-gcc PKG_CONFIG_PATH=
export PKG_CONFIG_LIBDIR="$out/ncurses/lib/pkgconfig:$out/sqlite/lib/pkgconfig"
stage static --prefix=/usr/local -Dstatic=true
make_archive
rm -rf "$work"
