#!/usr/bin/env python3
"""Usage: xvfb-run -a stills.py SPACEBALLS LIBRARY FOLDER SEED [OPTION...]

Takes stills at random from play, in a real xterm, for the one-second test. LIBRARY is built from
simulated_time.c."""

import os
import random
import sys
from pathlib import Path

sys.dont_write_bytecode = True
from simulation import BALL_KEYS, SHIP_KEYS, photograph, play, random_keys  # noqa: E402

STILLS = 24  # the test takes the first 20 in which the player has a craft
GAMES = [("duel", BALL_KEYS), ("melee", BALL_KEYS), ("asteroids", SHIP_KEYS)]
# The terminal's background and foreground, and the game's theme.
SCREENS = [("black", "gray90", "default"), ("white", "black", "default")]
SCREENS += [("black", "gray90", "default"), ("white", "black", "light")]


def main(binary: str, library: str, folder: str, seed: str, *options: str) -> None:
    chance = random.Random(int(seed))
    for number in range(STILLS):
        game, keys = GAMES[number % len(GAMES)]
        background, foreground, theme = SCREENS[number % len(SCREENS)]
        game_seed, seconds = chance.randrange(1_000_000), chance.uniform(4, 20)
        command = [binary, game, "--seed", str(game_seed), "--theme", theme, *options]
        frames = play(os.path.abspath(library), command, seconds, random_keys(keys, seconds, game_seed))
        photograph(frames, {Path(folder, f"{number + 1:02}"): seconds}, (background, foreground))


if __name__ == "__main__":
    if len(sys.argv) < 5:
        sys.exit(__doc__)
    main(*sys.argv[1:])
