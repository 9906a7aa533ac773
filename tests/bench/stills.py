#!/usr/bin/env python3
"""Usage: xvfb-run -a stills.py SPACEBALLS LIBRARY FOLDER SEED [OPTION...]

Takes stills at random from play, in a real xterm, for the one-second test. LIBRARY is built from
simulated_time.c. Needs Xvfb, xterm, DejaVu Sans Mono and ImageMagick."""

import os
import random
import re
import subprocess
import sys
import tempfile
from pathlib import Path

sys.dont_write_bytecode = True
from simulation import BALL_KEYS, SHIP_KEYS, Frame, play, random_keys  # noqa: E402

STILLS = 24  # the test takes the first 20 in which the player has a craft
GAMES = [("duel", BALL_KEYS), ("melee", BALL_KEYS), ("asteroids", SHIP_KEYS)]
# The terminal's background and foreground, and the game's theme.
SCREENS = [("black", "gray90", "default"), ("white", "black", "default")]
SCREENS += [("black", "gray90", "default"), ("white", "black", "light")]
QUERIES = re.compile(rb"\x1b\[[>?]?[0-9]*(\$p|[cnqu])|\x1bP.*?\x1b\\")
# xterm has drawn everything once it answers the status query.
SHOW = r"""stty raw -echo; cat "$0"; printf '\033[5n'; head -c 4 >/dev/null; sleep 0.2
import -window "$WINDOWID" "$1" """


def photograph(frames: list[Frame], background: str, foreground: str, path: Path) -> None:
    with tempfile.NamedTemporaryFile() as stream:
        stream.write(QUERIES.sub(b"", b"".join(written for _, written in frames)))
        stream.flush()
        xterm = ["xterm", "-geometry", "80x24", "-b", "0", "-bg", background, "-fg", foreground]
        xterm += ["-fa", "DejaVu Sans Mono:pixelsize=16.5", "-e", "sh", "-c", SHOW]
        subprocess.run([*xterm, stream.name, path], env=os.environ | {"LC_ALL": "C.UTF-8"}, check=True)


def main(binary: str, library: str, folder: str, seed: str, *options: str) -> None:
    chance = random.Random(int(seed))
    for number in range(STILLS):
        game, keys = GAMES[number % len(GAMES)]
        background, foreground, theme = SCREENS[number % len(SCREENS)]
        game_seed, seconds = chance.randrange(1_000_000), chance.uniform(4, 20)
        command = [binary, game, "--seed", str(game_seed), "--theme", theme, *options]
        frames = play(library, command, seconds, random_keys(keys, seconds, game_seed))
        photograph(frames, background, foreground, Path(folder, f"{number + 1:02}.png"))


if __name__ == "__main__":
    if len(sys.argv) < 5:
        sys.exit(__doc__)
    main(*sys.argv[1:])
