#!/bin/sh
# Usage: match.sh SPACEBALLS [GAMES]. Speed, scaling and memory of `match classic rookie`.
set -eu

game=$1
games=${2:-5000}
few_games=100
least_rate=200
least_speedup=1.7
slack_kb=256 # how much the peak of one and the same run varies
skipped=77

if [ ! -x /usr/bin/time ] || [ "$(nproc)" -lt 2 ]; then
    echo "this needs GNU time and two cores"
    exit "$skipped"
fi
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT

# measure NAME GAMES JOBS adds a line of seconds and peak kB to the figures.
measure() {
    /usr/bin/time -f '%e %M' -a -o "$folder/figures" \
        "$game" match classic rookie --seed 1 --json --games "$2" --jobs "$3" >"$folder/$1"
}

measure few "$few_games" 1
measure one "$games" 1
measure two "$games" 2
cmp "$folder/one" "$folder/two"
awk -v games="$games" -v few="$few_games" -v least_rate="$least_rate" \
    -v least_speedup="$least_speedup" -v slack="$slack_kb" '
    { seconds[NR] = $1; peak[NR] = $2 }
    END {
        rate = games / seconds[2]
        speedup = seconds[2] / seconds[3]
        printf "games a second on one core: %d (target at least %d)\n", rate, least_rate
        printf "speed-up with --jobs 2, same output: %.2f (target at least %s)\n", speedup, least_speedup
        printf "peak memory: %d kB for %d games, %d kB for %d (target the same, within %d)\n",
            peak[1], few, peak[2], games, slack
        exit !(rate >= least_rate && speedup >= least_speedup && peak[2] <= peak[1] + slack)
    }' "$folder/figures"
