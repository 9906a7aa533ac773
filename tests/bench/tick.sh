#!/bin/sh
# Usage: tick.sh PROGRAM. Counts the instructions of a headless tick under callgrind.
set -eu

target=1000
skipped=77

if ! command -v valgrind >/dev/null; then
    echo "valgrind is not installed"
    exit "$skipped"
fi
profile=$(mktemp)
trap 'rm -f "$profile"' EXIT
ticks=$(valgrind -q --tool=callgrind --toggle-collect=main --callgrind-out-file="$profile" "$1")
total=$(sed -n 's/^summary: //p' "$profile")
each=$(((total + ticks - 1) / ticks))
echo "instructions per headless tick: $each (target at most $target)"
[ "$each" -gt 0 ] && [ "$each" -le "$target" ]
