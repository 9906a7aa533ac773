"""Plays the real game in simulated time, and photographs what it drew in a real xterm."""

import math
import os
import random
import re
import struct
import subprocess
import tempfile
from collections.abc import Sequence
from fcntl import ioctl
from pathlib import Path
from termios import TIOCSWINSZ

Frame = tuple[float, bytes]  # a time in seconds, and what was written then

UP, DOWN, RIGHT, LEFT, TAB, SPACE = b"\x1b[A", b"\x1b[B", b"\x1b[C", b"\x1b[D", b"\t", b" "
# A key that is listed twice is pressed twice as often. Enter starts the next round.
BALL_KEYS = [TAB] * 5 + [UP, DOWN, RIGHT, LEFT, b"\r"]
SHIP_KEYS = [LEFT, LEFT, LEFT, RIGHT, UP, SPACE, SPACE, SPACE, b"\r"]
KEYS_A_SECOND = 3

QUERIES = re.compile(rb"\x1b\[[>?]?[0-9]*(\$p|[cnqu])|\x1bP.*?\x1b\\")
# Shows each file, and photographs the window once xterm has answered a query that follows it.
SHOW = r"""stty raw -echo; for file; do cat "$file"; printf '\033[5n'; head -c 4 >/dev/null
import -silent -window "$WINDOWID" "$file.png"; done"""


def random_keys(keys: Sequence[bytes], seconds: float, seed: int) -> list[bytes]:
    return random.Random(seed).choices(keys, k=math.ceil(seconds * KEYS_A_SECOND) - 1)


def play(
    library: str, command: Sequence[str], seconds: float, keys: Sequence[bytes] = ()
) -> list[Frame]:
    """`library` is built from simulated_time.c. The window is 80x24, with 256 colours."""
    times = (beat / KEYS_A_SECOND for beat in range(1, math.ceil(seconds * KEYS_A_SECOND)))
    lines = [f"{time} {byte}" for time, key in zip(times, keys) for byte in key]
    line, device = os.openpty()
    ioctl(line, TIOCSWINSZ, struct.pack("HHxxxx", 24, 80))
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        Path(home, "keys").write_text("\n".join([*lines, f"{seconds} 0"]))
        variables = {"HOME": home, "SIMULATION": home, "LD_PRELOAD": library}
        variables |= {"TERM": "xterm-256color", "LANG": "C.UTF-8"}
        subprocess.run(command, stdin=device, stdout=device, env=variables, check=True)
        os.close(line)
        os.close(device)
        with Path(home, "frames").open("rb") as log:
            heads = (head.split() for head in log)
            return [(float(time), log.read(int(size))) for time, size in heads]


def photograph(
    frames: list[Frame], shots: dict[Path, float], colors: tuple[str, str] = ("black", "gray90")
) -> None:
    """Writes the screen at each time to PATH.png. `colors` are xterm's background and foreground.
    Needs an X server, xterm, DejaVu Sans Mono and ImageMagick."""
    last = -math.inf
    for path, time in shots.items():
        written = b"".join(written for at, written in frames if last < at <= time)
        path.write_bytes(QUERIES.sub(b"", written))
        last = time
    xterm = ["xterm", "-geometry", "80x24", "-b", "0", "-bg", colors[0], "-fg", colors[1]]
    xterm += ["-fa", "DejaVu Sans Mono:pixelsize=16.5", "-e", "sh", "-c", SHOW, "sh"]
    subprocess.run([*xterm, *shots], env=os.environ | {"LC_ALL": "C.UTF-8"}, check=True)
    for path in shots:
        path.unlink()
