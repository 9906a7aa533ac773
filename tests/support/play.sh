# shellcheck shell=sh
# For the scripts that try a built game as a newcomer would. Sourcing it makes the folder $work, and
# a tmux of its own; both go when the script ends.

work=$(mktemp -d)
mkdir "$work/home"
screen() { tmux -u -S "$work/tmux" -f /dev/null "$@"; }
trap 'screen kill-server 2>/dev/null || true; rm -rf "$work"' EXIT
# The server would otherwise end with each session, and race with the next.
screen start-server \; set-option -g exit-empty off

fail() {
    echo "${0##*/}: $*" >&2
    exit 1
}

quietly() {
    "$@" >"$work/log" 2>&1 || { tail -n 40 "$work/log" && false; }
}

# start COMMAND: runs it in a new window, which the others then use.
start() {
    screen kill-session 2>/dev/null || true
    screen new-session -d -x 80 -y 24 "$1; echo status \$?; sleep 60"
}

await() {
    for _ in $(seq 300); do
        screen capture-pane -p | LC_ALL=C grep -q "$1" && return
        sleep 0.1
    done
    screen capture-pane -p
    fail "the screen never showed $1"
}

quit() {
    screen send-keys q
    await 'status 0'
}

# play COMMAND SIGN: the game that the command starts must show a duel's mines with that sign, obey
# keys, save and resume; and in Asteroids a rock must split.
play() {
    start "$1 duel --seed 4711 --blue idle"
    await "$2"
    screen send-keys Tab
    await '0:5'
    quit
    start "$1 resume"
    await 'seed 4711'
    screen send-keys p g Down
    await 'red hit a'
    quit
    start "$1 asteroids --demo --seed 1"
    await 'rocks  [4-9]'
    quit
}

# Prints a command that runs what follows it with that folder as the root.
enter_root() {
    [ "$(id -u)" = 0 ] || printf '%s --map-root-user ' "$(command -v unshare)"
    echo "$(PATH=$PATH:/usr/sbin command -v chroot) $1"
}

# check_shared_files FOLDER: it is a share/ with all that an installation brings.
check_shared_files() {
    for file in man/man5/spaceballs.5 man/man6/spaceballs.6 man/man7/spaceballs-pilot.7 \
        man/man8/spaceballs-arcade.8 \
        spaceballs/pilots/starter.c spaceballs/pilots/starter.py \
        spaceballs/themes/1-default.theme \
        spaceballs/pilots/octave/beschleunigung.m bash-completion/completions/spaceballs \
        fish/vendor_completions.d/spaceballs.fish; do
        [ -s "$1/$file" ] || [ -s "$1/$file.gz" ] || fail "$file is not installed"
    done
    find "$1/zsh" -name _spaceballs | grep -q . || fail 'the completion for zsh is not installed'
    MANPATH=$1/man man spaceballs | grep -q 'SPACEBALLS(6)' ||
        fail 'man spaceballs does not open the page on playing'
}
