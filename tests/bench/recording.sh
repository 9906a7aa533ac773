#!/bin/sh
# Usage: recording.sh SPACEBALLS. What keeping the best games costs: the processor time of a
# tournament with --results and without, and the replays that are left.
set -eu

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
spaceballs=$1
pilots=$(dirname "$0")/../../data/pilots
for name in starter melee asteroids; do
    cc -O2 -o "$work/$name" "$pilots/$name.c" -lm
done

# Prints the seconds that a tournament and all its programs take.
seconds() {
    XDG_STATE_HOME=$work "$spaceballs" tournament --seed 1 --jobs 1 "$@" >/dev/null 2>&1
    times >"$work/times"
    awk -F '[ms ]+' 'NR == 2 { print 60 * ($1 + $3) + $2 + $4 }' "$work/times"
}

measure() {
    title=$1
    shift
    rm -rf "$work/r" "$work/r.best"
    without=$(seconds "$@")
    with=$(seconds "$@" --results "$work/r")
    printf '%-28s %5.2f s without, %5.2f s with; %2d replays, %s KiB\n' "$title" "$without" "$with" \
        "$(find "$work/r.best" -type f | wc -l)" "$(du -sk "$work/r.best" | cut -f 1)"
}

c=exec:$work
python="exec:python3 $pilots"
measure "duel, built-in" classic rookie idle --games 400
measure "duel, C" "a=$c/starter" "b=guard:$c/starter" --games 10
measure "Melee, built-in" --game melee easy normal hard idle --games 50
measure "Melee, C" --game melee "a=$c/melee" "b=$c/melee" "c=guard:$c/melee" "d=guard:$c/melee" --games 3
measure "Melee, Python" --game melee "a=$python/melee.py" "b=guard:$python/melee.py" --games 3
measure "Asteroids, built-in" --game asteroids gunner idle --games 50
measure "Asteroids, C" --game asteroids "a=$c/asteroids" "b=guard:$c/asteroids" --games 5
measure "Asteroids, Python" --game asteroids "a=$python/asteroids.py" "b=guard:$python/asteroids.py" --games 2
