#!/usr/bin/env python3
"""Usage: wire.py SPACEBALLS. What play costs the link and the server; fails on a missed target."""

import contextlib
import math
import os
import shutil
import statistics
import sys
import tempfile
import time
from dataclasses import dataclass

sys.dont_write_bytecode = True
from wire_terminal import QUERY, Size, Terminal, running, watch_all  # noqa: E402

SMALL, LARGE = (80, 24), (200, 60)
DUEL = ["duel", "--red", "classic", "--blue", "classic", "--seed", "1"]
ASTEROIDS = ["asteroids", "--demo", "--seed", "1"]
PEERS = ["ninvaders", "moon-buggy"]
SLOW_LINK_BYTES = 2000
SAMPLES = 15
CROWD = 20


@dataclass
class Report:
    """The targets are for the small size. At the large one the figures are only shown."""

    size: Size = SMALL
    missed: int = 0

    def add(
        self, who: str, what: str, figure: float, most: float = math.inf, least: float = 0
    ) -> None:
        verdict = ""
        if self.size == SMALL and (most < math.inf or least > 0):
            held = least <= figure <= most
            self.missed += not held
            bound = f"at most {most:g}" if most < math.inf else f"at least {least:g}"
            verdict = bound if held else bound + "  MISSED"
        size = "{}x{}".format(*self.size)
        print(f"{size:7}{who:12}{what:34}{round(figure, 2):8g}  {verdict}".rstrip(), flush=True)


def measure_play(report: Report, who: str, terminal: Terminal, budget: float = math.inf) -> None:
    """A program without a budget has no other targets either."""
    seconds = 4
    slack = 1 if budget < math.inf else math.inf
    cpu = terminal.cpu_seconds()
    report.add(who, "bytes a second", terminal.watch(seconds) // seconds, budget, least=slack == 1)
    report.add(who, "% of a core", 100 * (terminal.cpu_seconds() - cpu) / seconds, 1.5 * slack)
    report.add(who, "resident kB", terminal.status("VmHWM"), 4096 * slack)
    terminal.rate = SLOW_LINK_BYTES
    terminal.watch(seconds)
    terminal.rate = math.inf
    report.add(who, "worst lag at 2 kB/s, s", terminal.worst_lag, 0.5 * slack)


def measure_rest(report: Report, who: str, what: str, terminal: Terminal) -> None:
    terminal.watch(0.5)
    before = terminal.status("voluntary_ctxt_switches")
    report.add(who, f"{what}: bytes in 1 s", terminal.watch(1), 0)
    report.add(who, f"{what}: wake-ups", terminal.status("voluntary_ctxt_switches") - before, 0)


def key_milliseconds(terminal: Terminal, sample: int) -> float:
    terminal.watch(0.05 + sample / SAMPLES / 30)  # keys fall on every part of a frame
    pressed = time.monotonic()
    terminal.type(b"p")
    terminal.wait_for(b"PAUSED")
    shown = time.monotonic()
    terminal.type(b"p")
    return 1000 * (shown - pressed)


def start_milliseconds(command: list[str], size: Size) -> float:
    with running(command, size) as terminal:
        terminal.wait_for(QUERY, times=2)
        return 1000 * (time.monotonic() - terminal.started)


def measure_writes(report: Report, who: str, command: list[str]) -> None:
    strace = shutil.which("strace")
    if not strace:
        print("strace is not installed, so writes are not counted")
        return
    with tempfile.NamedTemporaryFile("r") as log:
        traced = [strace, "-e", "trace=write,writev", "-o", log.name, *command]
        with running(traced, report.size) as terminal:
            terminal.wait_for(QUERY, times=30)
            terminal.type(b"p")
            terminal.wait_for(b"PAUSED")
            terminal.watch(0.2)
        writes = sum(line.startswith(("write(1,", "writev(1,")) for line in log)
    report.add(who, "writes to the terminal a frame", writes / (terminal.queries - 1), 1, 1)


def measure_game(report: Report, command: list[str], budget: int) -> None:
    who = command[1]
    with running(command, report.size) as terminal:
        terminal.watch(3.5)  # past the countdown
        measure_play(report, who, terminal, budget)
        delays = [key_milliseconds(terminal, sample) for sample in range(SAMPLES)]
        report.add(who, "key to picture, ms", statistics.median(delays), 20)
        terminal.type(b"p")
        measure_rest(report, who, "paused", terminal)
    starts = [start_milliseconds(command, report.size) for _ in range(SAMPLES)]
    report.add(who, "start to first frame, ms", statistics.median(starts), 20)
    measure_writes(report, who, command)


def measure_bounce(report: Report, game: str) -> None:
    with running([game, "bounce"], report.size) as terminal:
        terminal.wait_for(QUERY, times=2)
        while terminal.watch(0.5) and time.monotonic() < terminal.started + 30:
            pass
        measure_rest(report, "bounce", "at rest", terminal)


def measure_peer(report: Report, name: str) -> None:
    path = shutil.which(name, path=os.pathsep.join([*os.get_exec_path(), "/usr/games"]))
    if not path:
        print(f"{name} is not installed, so it is left out")
        return
    with running([path], report.size) as terminal:
        terminal.watch(0.3)
        terminal.type(b" ")  # leaves the title screen
        terminal.watch(0.3)
        measure_play(report, name, terminal)


def measure_late_wave(report: Report, game: str) -> None:
    with running([game, *ASTEROIDS], SMALL) as terminal:
        terminal.wait_for(QUERY, times=2)
        terminal.type(b"+" * 3)
        terminal.watch(14)  # at eight times the speed
        terminal.type(b"-" * 3)
        report.add("asteroids", "bytes a second, 2 minutes in", terminal.watch(6) // 6)


def measure_crowd(report: Report, game: str) -> None:
    """Asteroids changes on every frame, so that every frame is sent and can be counted."""
    seconds = 5
    with contextlib.ExitStack() as stack:
        crowd = [stack.enter_context(running([game, *ASTEROIDS], SMALL)) for _ in range(CROWD)]
        watch_all(crowd, 3.5)
        before = [terminal.queries for terminal in crowd]
        watch_all(crowd, seconds)
        fewest = min(terminal.queries - count for terminal, count in zip(crowd, before))
    report.add(f"{CROWD} games", "frames a second, the slowest", fewest / seconds, least=29)


def main(game: str) -> int:
    report = Report()
    for report.size in (LARGE, SMALL):
        measure_game(report, [game, *DUEL], 4000)
        measure_game(report, [game, *ASTEROIDS], 8000)
        measure_bounce(report, game)
        for name in PEERS:
            measure_peer(report, name)
    measure_late_wave(report, game)
    measure_crowd(report, game)
    print(f"targets missed: {report.missed}")
    return int(report.missed > 0)


if __name__ == "__main__":
    sys.exit(main(os.path.abspath(sys.argv[1])) if len(sys.argv) == 2 else __doc__)
