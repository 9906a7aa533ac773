#!/bin/sh
# Usage: tests/packages.sh DEB ARCHIVE. Installs each outside the checkout, and plays it.
# It needs lintian and Octave.
set -eu

most_static_bytes=3500000
oldest_sqlite=3051003 # 3.51.3, which mended a race between writers
tests=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=tests/support/play.sh
. "$tests/support/play.sh"

# visit COMMAND FOLDER KEY-FILE: signs up in an arcade, whose operator then finds the player.
visit() {
    echo 'publickey ssh-ed25519 AAAA' >"$3"
    start "$1 arcade $2"
    await 'What shall we call you'
    screen send-keys Ann Enter
    await 'Public melee'
    quit
    sh -c "$1 arcade $2 --json" | grep -q '"players":.{"name":"Ann"' || fail 'the arcade has no Ann'
}

# check_changelog FOLDER: that share/ folder holds the source's changelog.
check_changelog() {
    cmp -s "$tests/../CHANGELOG.md" "$1/doc/spaceballs/CHANGELOG.md" ||
        fail 'the changelog is not installed'
}

# no-copyright-file: the project's owner has chosen no licence.
# malformed-contact: the package names no maintainer, unless whoever builds it gives one.
# bogus-mail-host-in-debian-changelog: for that reason, its changelog has no address either.
quietly lintian --fail-on error,warning \
    --suppress-tags no-copyright-file,malformed-contact,bogus-mail-host-in-debian-changelog "$1"

# Into a root of its own, so apt is only asked whether it could meet the dependencies.
quietly apt-get install --simulate "$1"
mkdir -p "$work/root/var/lib/dpkg"
quietly env PATH="$PATH:/usr/sbin:/sbin" dpkg --root="$work/root" --log=/dev/null \
    --force-depends,not-root --install "$1"
check_shared_files "$work/root/usr/share"
check_changelog "$work/root/usr/share"
play "env -i HOME=$work/home TERM=tmux-256color LANG=C.UTF-8 $work/root/usr/bin/spaceballs" '▄.*◆\|◆.*▄'
visit "env -i TERM=xterm-256color SSH_USER_AUTH=$work/auth $work/root/usr/bin/spaceballs" "$work/deb-arcade" "$work/auth"
echo "${1##*/}: installs, plays, and has its manual"

mkdir "$work/archive" "$work/empty"
tar -xf "$2" -C "$work/archive" --strip-components 1
check_shared_files "$work/archive/share"
check_changelog "$work/archive/share"
cp "$work/archive/bin/spaceballs" "$work/empty"
bytes=$(wc -c <"$work/empty/spaceballs")
[ "$bytes" -le $most_static_bytes ] || fail "the static binary has $bytes bytes"
game="$(enter_root "$work/empty") /spaceballs"
play "env -i HOME=/ TERM=xterm-256color LANG=en_GB.UTF-8 $game" '▄.*◆\|◆.*▄'
# musl would call each of these UTF-8.
for locale in '' LANG=de_DE.ISO-8859-1; do
    start "env -i TERM=xterm-256color $locale $game duel"
    await '@ RED'
    quit
done
visit "env -i TERM=xterm-256color SSH_USER_AUTH=/auth $game" /arcade "$work/empty/auth"
# SQLite writes its version into the header of a database.
sqlite=$(($(od -A n -j 96 -N 4 -t u4 --endian=big "$work/empty/arcade/arcade.db")))
[ $sqlite -ge $oldest_sqlite ] || fail "the static binary has SQLite $sqlite"
mkdir -m 1777 "$work/empty/tmp"
start "env -i TERM=xterm-256color $game host"
await 'spaceballs join'
screen new-window "env -i TERM=xterm-256color $game join"
await 'I am ready'
mkdir "$work/scratch"
quietly env TMPDIR="$work/scratch" "$work/empty/spaceballs" match idle \
    "octave:$work/archive/share/spaceballs/pilots/octave"
rmdir "$work/scratch" || fail 'a Matlab team has left its temporary folder behind'
"$tests/fixtures.sh" "$work/empty/spaceballs"
echo "${2##*/}: $bytes bytes, SQLite $sqlite, plays and hosts in an empty root, with braille"
