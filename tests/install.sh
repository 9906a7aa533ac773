#!/bin/sh
# Usage: tests/install.sh BUILD. Makes a release archive of the last commit, and uses it as a
# newcomer would: built, installed and played outside the checkout, and static in an empty root.
set -eu

most_static_bytes=2000000
build=$(cd "$1" && pwd)
work=$(mktemp -d)
screen() { tmux -u -S "$work/tmux" -f /dev/null "$@"; }
trap 'screen kill-server 2>/dev/null || true; rm -rf "$work"' EXIT

fail() {
    echo "install.sh: $*" >&2
    exit 1
}

quietly() {
    "$@" >"$work/log" 2>&1 || { cat "$work/log" && false; }
}

await() {
    for _ in $(seq 100); do
        screen capture-pane -p | grep -q "$1" && return
        sleep 0.1
    done
    screen capture-pane -p
    fail "the screen never showed $1"
}

# play COMMAND SIGN: a round of Asteroids must show the sign, score, and end well on q.
play() {
    screen new-session -d -x 80 -y 24 "$1 asteroids --demo --seed 1; echo status \$?; sleep 60"
    await "$2"
    await 'score  [1-9]'
    screen send-keys q
    await 'status 0'
    screen kill-session
}

quietly meson dist -C "$build" --no-tests --allow-dirty --formats gztar
cd "$work"
mkdir source home empty
tar -xf "$build"/meson-dist/spaceballs-*.tar.gz -C source --strip-components 1
# The server would otherwise end with each session, and race with the next.
screen start-server \; set-option -g exit-empty off

quietly meson setup --prefix /usr build source
quietly ninja -C build src/spaceballs
quietly env DESTDIR="$work/root" meson install -C build --no-rebuild
for file in man/man5/spaceballs.5 man/man6/spaceballs.6 man/man7/spaceballs-pilot.7 \
    spaceballs/pilots/starter.c spaceballs/pilots/starter.py \
    spaceballs/pilots/octave/beschleunigung.m bash-completion/completions/spaceballs \
    zsh/site-functions/_spaceballs fish/vendor_completions.d/spaceballs.fish; do
    [ -s "root/usr/share/$file" ] || fail "$file is not installed"
done

quietly meson configure build -Dstatic=true
quietly ninja -C build src/spaceballs
cp build/src/spaceballs empty
rm -rf build source

play "env -i HOME=$work/home TERM=tmux-256color LANG=C.UTF-8 root/usr/bin/spaceballs" '▲'
PATH=$work/root/usr/bin:$PATH MANPATH='' man spaceballs | grep -q 'SPACEBALLS(6)' ||
    fail 'man spaceballs does not open the page on playing'
echo 'installed: plays, and has its manual'

bytes=$(wc -c <empty/spaceballs)
[ "$bytes" -le $most_static_bytes ] || fail "the static build has $bytes bytes"
enter=$(PATH=$PATH:/usr/sbin command -v chroot)
[ "$(id -u)" = 0 ] || enter="$(command -v unshare) --map-root-user $enter"
play "env -i TERM=xterm-256color $enter empty /spaceballs" 'ships  AAA'
play "env -i TERM=xterm-256color LANG=en_GB.UTF-8 $enter empty /spaceballs" '▲'
echo "static: $bytes bytes, plays in an empty root"
