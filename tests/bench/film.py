#!/usr/bin/env python3
"""Usage: xvfb-run -a film.py SPACEBALLS LIBRARY GIF

Makes the README's film. LIBRARY is built from simulated_time.c. Needs ffmpeg."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

sys.dont_write_bytecode = True
from simulation import DOWN, KEYS_A_SECOND, RIGHT, TAB, UP, photograph, play  # noqa: E402

FRAMES_A_SECOND = 20
MOST_BYTES = 1_000_000
WAIT = b""
SECOND = [WAIT] * KEYS_A_SECOND

# Each clip has the game's arguments, the keys, and the seconds at which it starts and ends.
CLIPS: list[tuple[str, list[bytes], float, float]] = [
    ("asteroids --demo --rules voyage --seed 4", [], 498.5, 502.5),
    ("asteroids --demo --rules voyage --seed 4", [], 0.3, 1.6),
    ("asteroids --demo --rules timed --seed 3", [], 43.5, 46.5),
    ("campaign coward", [b"u", *SECOND, RIGHT, *SECOND, TAB, *SECOND, UP], 1.5, 6),
    ("melee --players 8 --seed 3", [TAB, *[WAIT] * 8] * 36, 102, 106.5),
    ("campaign", [WAIT, RIGHT, WAIT, RIGHT, WAIT, DOWN], 0.3, 1.9),
    ("", [], 3, 5),
]


def main(binary: str, library: str, gif: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        count = 0
        for arguments, keys, start, end in CLIPS:
            command = [binary, *arguments.split(), "--colors", "rgb"]
            times = range(round(start * FRAMES_A_SECOND), round(end * FRAMES_A_SECOND))
            shots = {Path(folder, str(n)): t / FRAMES_A_SECOND for n, t in enumerate(times, count)}
            photograph(play(os.path.abspath(library), command, end, keys), shots)
            count += len(shots)
        palette = "split [a][b]; [a] palettegen [colors]; [b][colors] paletteuse=dither=none"
        ffmpeg = ["ffmpeg", "-v", "error", "-nostdin", "-y", "-framerate", str(FRAMES_A_SECOND)]
        subprocess.run([*ffmpeg, "-i", f"{folder}/%d.png", "-lavfi", palette, gif], check=True)
    if os.path.getsize(gif) > MOST_BYTES:
        sys.exit(f"{gif} is larger than {MOST_BYTES} bytes")


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    main(*sys.argv[1:])
