#!/bin/sh
# Usage: source.sh PACKAGE [SUITE]. Unpacks, in the working folder, the source of a binary package of
# this machine's own distribution, or of another suite on the same mirror. It needs no privilege, and
# changes nothing of apt's.
set -eu

mkdir -p lists/partial cache

private_apt() {
    apt-get -qq -o Dir::Etc::SourceList="$PWD/sources.list" -o Dir::Etc::SourceParts=- \
        -o Dir::State::Lists="$PWD/lists" -o Dir::Cache="$PWD/cache" "$@"
}

# Wherever the binary package comes from, its source is beside it. Security updates have a mirror of
# their own, which lacks the other suites.
apt-cache madison "$1" | awk -v suite="${2-}" '$NF == "Packages" && !(suite && $6 ~ /-security/) {
    sub("/", " ", $6)
    print "deb-src", $5, suite ? suite " main" : $6
}' | sort -u >sources.list
[ -s sources.list ] || { echo "apt knows no source of $1; run apt-get update" >&2 && false; }
private_apt update
private_apt source "$1"
