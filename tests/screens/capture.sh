#!/bin/sh
# Films the README's picture from a real xterm. Needs Xvfb, xterm, DejaVu Sans Mono and ffmpeg.
# usage: xvfb-run -a capture.sh SPACEBALLS GIF
set -eu

game=$1
gif=$2
most_bytes=1000000
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT

# usage: film SECONDS_TO_WAIT SECONDS_TO_FILM [ARGUMENT...]
film() {
    wait_seconds=$1 seconds=$2
    shift 2
    clip=$(mktemp "$folder/XXXXXX")
    LC_ALL=C.UTF-8 xterm -geometry 80x24+0+0 -b 0 -bw 0 -bg black -fg gray90 -tn xterm-256color \
        -fa 'DejaVu Sans Mono:pixelsize=16.5' -e env -i HOME="$folder" TERM=xterm-256color \
        LANG=C.UTF-8 COLORTERM=truecolor "$game" "$@" &
    terminal=$!
    sleep "$wait_seconds"
    ffmpeg -v error -nostdin -y -f x11grab -draw_mouse 0 -framerate 20 -video_size 800x480 \
        -t "$seconds" -i "$DISPLAY" -codec:v rawvideo -f nut "$clip"
    kill $terminal
    wait $terminal || true
    echo "file $clip" >>"$folder/clips"
}

film 4 7 duel --red ace --blue classic --seed 4711
film 13.5 7 asteroids --demo --seed 1
film 3 3

ffmpeg -v error -nostdin -y -f concat -safe 0 -i "$folder/clips" -filter_complex \
    'split [a][b]; [a] palettegen [colors]; [b][colors] paletteuse=dither=none' "$gif"
if [ "$(wc -c <"$gif")" -gt $most_bytes ]; then
    echo "$gif is larger than $most_bytes bytes" >&2
    exit 1
fi
