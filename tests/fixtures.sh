#!/bin/sh
# Usage: tests/fixtures.sh COMMAND... Holds a build that cannot run the suite, such as one for
# another processor, to the stored files. Paths in the command must be absolute.
set -eu

cd "$(dirname "$0")/fixtures"

fail() {
    echo "fixtures.sh: $*" >&2
    exit 1
}

for replay in *.replay; do
    "$@" replay --check "$replay" >/dev/null
done

# It looks for a terminal only once the save has opened.
for save in *.save; do
    "$@" resume "$save" </dev/null 2>&1 | grep -q 'not a terminal' || fail "$save does not open"
done

# A code expands rightly only if every step of its model's arithmetic is the same.
for code in *.code; do
    held=${code#*-}
    "$@" open "$code" --print | cmp - "${held%.code}" || fail "$code holds something else"
done

sed -n 's/^\$ //p' v1-output.txt | while read -r arguments; do
    printf '$ %s\n' "$arguments"
    eval '"$@"' "$arguments" </dev/null 2>/dev/null
done | cmp - v1-output.txt || fail 'match or arena prints something else'
