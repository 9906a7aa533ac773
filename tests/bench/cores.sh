#!/bin/sh
# Usage: cores.sh SPACEBALLS [SCALE]. How much faster a tournament of each game is on two cores than
# on one. SCALE multiplies the number of seeds.
set -eu

game=$1
scale=${2:-1}
starters=$(dirname "$0")/../../data/pilots
rounds=3 # of which the median counts
least_speedup=1.8

if ! command -v taskset >/dev/null || [ "$(nproc)" -lt 2 ]; then
    echo "this needs taskset and two cores"
    exit 77 # skipped
fi
two=$(python3 -c 'import os; print(*sorted(os.sched_getaffinity(0))[:2], sep=",")')
one=${two%,*}
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
export XDG_STATE_HOME="$folder/state"
missed=0

# class STARTER COUNT makes a folder of so many entrants, and prints its path.
class() {
    for number in $(seq "$2"); do
        mkdir -p "$folder/$1/$number"
        cp "$starters/$1" "$folder/$1/$number"
    done
    echo "$folder/$1"
}

# play CORES ARGUMENT... adds a tournament's milliseconds to the times of those cores, and keeps its
# standings without the pilots' measured times.
play() {
    cores=$1
    shift
    began=$(date +%s%N)
    taskset -c "$cores" "$game" tournament "$@" --seed 1 --json >"$folder/output" 2>/dev/null
    echo $((($(date +%s%N) - began) / 1000000)) >>"$folder/times-$cores"
    sed 's/"thinking":{[^}]*}//g' "$folder/output" >"$folder/standings-$cores"
}

median() {
    sort -n "$folder/times-$1" | sed -n "$(((rounds + 1) / 2))p"
}

# compare TITLE SEEDS ARGUMENT... plays on one core and on two in turn, so that a slow moment of the
# machine costs them alike.
compare() {
    title=$1
    seeds=$(($2 * scale))
    shift 2
    rm -f "$folder"/times-*
    for _ in $(seq $rounds); do
        play "$one" "$@" --games "$seeds"
        play "$two" "$@" --games "$seeds"
    done
    cmp "$folder/standings-$one" "$folder/standings-$two"
    awk -v title="$title" -v one="$(median "$one")" -v two="$(median "$two")" \
        -v least="$least_speedup" 'BEGIN {
        printf "%-30s %5.1f s on one core, %5.1f s on two: %.2f (target at least %s)\n",
            title, one / 1000, two / 1000, one / two, least
        exit one / two < least
    }' || missed=1
}

compare "duel, built-in pilots" 800 classic rookie idle
compare "duel, 4 C entrants" 2 --entrants "$(class starter.c 4)"
compare "Melee, built-in pilots" 80 --game melee easy normal hard idle
compare "Melee, 8 C entrants" 8 --game melee --entrants "$(class melee.c 8)"
compare "Melee, 8 Python entrants" 3 --game melee --entrants "$(class melee.py 8)"
compare "Asteroids, 4 C entrants" 12 --game asteroids --entrants "$(class asteroids.c 4)"
compare "Asteroids, 4 Python entrants" 6 --game asteroids --entrants "$(class asteroids.py 4)"
exit "$missed"
