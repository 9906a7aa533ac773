#!/bin/sh
# Prints the README's picture: a real duel in tmux, stepped to the same tick every time.
# usage: capture.sh SPACEBALLS
set -eu

folder=$(mktemp -d)
terminal() {
    tmux -u -f /dev/null -S "$folder/socket" "$@"
}
trap 'terminal kill-server; rm -r "$folder"' EXIT

await() {
    tries=0
    until terminal capture-pane -p | grep -q "$1"; do
        [ $((tries += 1)) -lt 100 ]
        sleep 0.05
    done
}

"$1" match ace classic --seed 4711 --record-dir "$folder" >/dev/null
game="$1 replay $folder/seed-4711.replay"
terminal new-session -d -x 76 -y 20 "env -i HOME=$folder TERM=tmux-256color LANG=C.UTF-8 $game"
await RED
terminal send-keys p Home Right
terminal send-keys -N 70 .
await '5\.70 of'
terminal capture-pane -p
