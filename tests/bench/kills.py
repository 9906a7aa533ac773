#!/usr/bin/env python3
"""What a game loses when it is killed or its line dies, and what saving costs the picture.

usage: kills.py SPACEBALLS [--kills-only]
"""

import contextlib
import os
import random
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

from wire_terminal import FRAME_END, Terminal, pump, running

KILLS, AT_ONCE, LATEST_KILL = 200, 40, 14.0
MOST_LOST, MOST_STALL_SECONDS, LONGEST_GAP = 10.0, 5.0, 0.15
MOST_LOST_OF_REPLAY = 4.0
SLOW_SYNC_MICROSECONDS = 500_000
SIZE = (80, 24)

# Its arguments, its countdown in seconds, and the line and the word of a save that hold the tick.
GAMES = [
    (["duel", "--blue", "idle"], 2.1, "clock", 1),
    (["asteroids", "--seed", "1"], 2.1, "field", 5),
]


def start(stack: contextlib.ExitStack, command: list[str]) -> tuple[Terminal, float]:
    """Returns the game, once somebody has touched it, and when its clock began."""
    terminal = stack.enter_context(running(command, SIZE, survives=False))
    terminal.wait_for(FRAME_END)
    terminal.type(b"a")
    return terminal, time.monotonic()


def saves(terminal: Terminal) -> list[Path]:
    return list(terminal.home.rglob("*.save"))


def seconds_saved(binary: str, terminal: Terminal, line: str, word: int) -> float:
    """Raises if a file is damaged. Without a terminal, `resume` stops just after opening one."""
    seconds = 0.0
    for path in saves(terminal):
        said = subprocess.run([binary, "resume", path], input=b"", capture_output=True)
        if b"not a terminal" not in said.stderr:
            raise ValueError(said.stderr.decode())
        words = next(each for each in path.read_text().splitlines() if each.startswith(line))
        seconds = max(seconds, int(words.split()[word]) / 100)
    return seconds


def seconds_replayed(binary: str, terminal: Terminal) -> float:
    """Raises if a replay does not check."""
    seconds = 0.0
    for path in terminal.home.rglob("*.replay"):
        said = subprocess.run([binary, "replay", "--check", path], capture_output=True)
        if said.returncode != 0:
            raise ValueError(said.stderr.decode())
        seconds = max(seconds, path.read_text().count("\ntick ") / 100)
    return seconds


def kill_with_writers(terminal: Terminal) -> None:
    """As when the machine's sessions are swept: the processes that write its files die too."""
    os.kill(terminal.pid, signal.SIGSTOP)
    # Until it has really stopped, it may still start a writer, or reap one that is on the list.
    os.waitid(os.P_PID, terminal.pid, os.WSTOPPED | os.WEXITED | os.WNOWAIT)
    children = Path(f"/proc/{terminal.pid}/task/{terminal.pid}/children").read_text().split()
    for pid in [*map(int, children), terminal.pid]:
        os.kill(pid, signal.SIGKILL)


def kill_some(binary: str, chance: random.Random) -> list[tuple[float, float]]:
    """Returns the seconds that each game has lost from its save and from its replay.

    Half of the kills come at any time, and half just as a key has asked for a save."""
    with contextlib.ExitStack() as stack:
        alive, dead = [], []
        for number in range(AT_ONCE):
            game = GAMES[number % len(GAMES)]
            terminal, began = start(stack, [binary, *game[0], "--fps", "10"])
            alive.append((began + chance.uniform(0, LATEST_KILL), number, terminal, began, game))
        for due, number, terminal, began, game in sorted(alive):
            while time.monotonic() < due:
                pump([each[2] for each in alive if each[0] >= due])
            if number % 4 >= 2:
                terminal.type(b"p")
                time.sleep(chance.uniform(0, 0.003))
            kill_with_writers(terminal)
            dead.append((terminal, time.monotonic() - began - game[1], game))
        lost = [
            (
                played - seconds_saved(binary, each, *game[2:]),
                played - seconds_replayed(binary, each),
            )
            for each, played, game in dead
        ]
    return lost


def stall_seconds(binary: str) -> float:
    """From the last read of the terminal until the disk holds the game that paused for it."""
    with contextlib.ExitStack() as stack:
        terminal, _ = start(stack, [binary, *GAMES[0][0]])
        terminal.watch(3)
        stopped = time.time()
        time.sleep(MOST_STALL_SECONDS + 1)
        saved = saves(terminal)[0].stat().st_mtime
    return saved - stopped


def longest_gap(binary: str) -> float:
    """Between two frames, over three saves, a changed setting and a disk that is slow to sync."""
    slow = f"inject=fsync:delay_enter={SLOW_SYNC_MICROSECONDS}"
    tracer = ["strace", "-DDf", "--seccomp-bpf", "-o", os.devnull, "-e", "trace=fsync", "-e", slow]
    with contextlib.ExitStack() as stack:
        terminal, _ = start(stack, [*tracer, binary, *GAMES[1][0]])
        terminal.watch(GAMES[1][1])  # the countdown's picture changes only with its digit
        began = time.monotonic()
        terminal.type(b"vv\t")  # with bullets in flight, hardly a frame is left out as unchanged
        frames = [began]
        while frames[-1] < began + 10:
            terminal.wait_for(FRAME_END)
            frames.append(time.monotonic())
        if not saves(terminal):
            raise ValueError("nothing was saved")
    return max(after - before for before, after in zip(frames, frames[1:]))


def report(what: str, seconds: float, most: float) -> bool:
    print(f"{what}: {seconds:.2f} s (target: at most {most:g})")
    return seconds <= most


def main(binary: str, kills_only: bool) -> int:
    chance = random.Random(1)
    lost = [each for _ in range(KILLS // AT_ONCE) for each in kill_some(binary, chance)]
    of_save, of_replay = (max(each) for each in zip(*lost))
    met = [
        report(f"most lost in {len(lost)} kills, with no file damaged", of_save, MOST_LOST),
        report("most lost of a replay", of_replay, MOST_LOST_OF_REPLAY),
    ]
    if kills_only:
        return 0 if all(met) else 1
    met.append(report("from a stall to its save", stall_seconds(binary), MOST_STALL_SECONDS))
    if shutil.which("strace"):
        gap = longest_gap(binary)
        met.append(report("longest gap between frames on a slow disk", gap, LONGEST_GAP))
    else:
        print("strace is not installed, so the slow disk is left out")
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main(os.path.abspath(sys.argv[1]), sys.argv[2:] == ["--kills-only"]))
