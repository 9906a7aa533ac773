"""Plays the real game in simulated time, with a player who presses keys by chance."""

import math
import os
import random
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


def random_keys(keys: Sequence[bytes], seconds: float, seed: int) -> list[bytes]:
    return random.Random(seed).choices(keys, k=math.ceil(seconds * KEYS_A_SECOND) - 1)


def play(
    library: str, command: Sequence[str], seconds: float, keys: Sequence[bytes] = ()
) -> list[Frame]:
    """`library` is built from simulated_time.c. The window is 80x24, with 256 colours."""
    lines = [f"{beat / KEYS_A_SECOND} {byte}" for beat, key in enumerate(keys, 1) for byte in key]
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
