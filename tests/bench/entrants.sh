#!/bin/sh
# Usage: entrants.sh SPACEBALLS [GAMES]. What copying and confinement add to a game of two small
# entrants.
set -eu

game=$1
games=${2:-100}
rounds=7
most_ms=10
starter=$(dirname "$0")/../../data/pilots/starter.c

folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
mkdir "$folder/ann"
cp "$starter" "$folder/ann"
cc -O2 -o "$folder/ann/run" "$starter" -lm
cp -R "$folder/ann" "$folder/bob"
# Both balls start too fast to miss the mine, so that little but starting is timed.
printf '%s\n' 'fuel 0.5 0.5' 'mine 0.5 0.06' 'red 0.2 0.06' 'red-velocity 0.25 0' \
    'blue 0.8 0.06' 'blue-velocity -0.25 0' >"$folder/arena"

# measure NAME ARGUMENT... adds the microseconds that one game takes to that name's times.
measure() {
    name=$1
    shift
    began=$(date +%s%N)
    "$game" match "$@" --arena "$folder/arena" --seed 1 --games "$games" --json >"$folder/$name"
    echo $((($(date +%s%N) - began) / 1000 / games)) >>"$folder/$name.times"
}

median() {
    sort -n "$folder/$1.times" | sed -n "$(((rounds + 1) / 2))p"
}

# The three kinds take turns, so that a slow moment of the machine costs them alike.
for _ in $(seq $rounds); do
    measure plain "exec:exec $folder/ann/run" "exec:exec $folder/bob/run"
    measure copied "$folder/ann" "$folder/bob" --trust
    measure confined "$folder/ann" "$folder/bob"
done
cmp "$folder/copied" "$folder/confined"
grep -q '"reason":"both"' "$folder/confined"
awk -v plain="$(median plain)" -v copied="$(median copied)" -v confined="$(median confined)" \
    -v most="$most_ms" 'BEGIN {
    printf "a game of two commands: %.1f ms\n", plain / 1000
    printf "copying adds %.1f ms\n", (copied - plain) / 1000
    printf "copying and confinement add %.1f ms (target under %d)\n", (confined - plain) / 1000, most
    exit !(confined - plain < most * 1000)
}'
