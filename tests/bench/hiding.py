#!/usr/bin/env python3
"""Usage: hiding.py SPACEBALLS. What OpenSSH's hiding of the timing of keys costs a player."""

import contextlib
import os
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass, field
from pathlib import Path

sys.dont_write_bytecode = True
from lag import SKIPPED, Link, connect  # noqa: E402
from ssh_server import serving  # noqa: E402
from wire_terminal import DUEL, Report, pump  # noqa: E402

FIRST_HIDING_VERSION = (9, 5)
SETTLING_SECONDS, MEASURED_SECONDS = 6, 60
SESSIONS = 4
UNUSED_KEY = b"~"
# The least and the most seconds between keys.
HABITS = {"a key now and then": (4, 10), "steady typing": (0.2, 0.6), "watching": (999, 999)}


@dataclass
class Typist:
    link: Link
    gaps: tuple[float, float]
    next_key: float = 0
    pressed: tuple[float, int] | None = None  # when, and the bytes that ssh had sent by then
    delays: list[float] = field(default_factory=list)

    def play(self, chance: random.Random) -> None:
        """A key's delay lasts until ssh next sends anything."""
        self.link.carry()
        now = time.monotonic()
        if self.pressed and self.link.sent_up > self.pressed[1]:
            self.delays.append(now - self.pressed[0])
            self.pressed = None
        if now >= self.next_key:
            if self.next_key:
                self.link.terminal.type(UNUSED_KEY)
                self.pressed = (now, self.link.sent_up)
            self.next_key = now + chance.uniform(*self.gaps)


def play(typists: list[Typist], seconds: float) -> None:
    chance = random.Random(1)
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        pump([typist.link.terminal for typist in typists])
        for typist in typists:
            typist.play(chance)


def main(binary: str) -> int:
    banner = subprocess.run(["ssh", "-V"], capture_output=True, text=True, check=True).stderr
    if tuple(map(int, re.findall(r"\d+", banner)[:2])) < FIRST_HIDING_VERSION:
        print("skipped: this needs OpenSSH 9.5 or later first on the PATH")
        return SKIPPED
    report = Report()
    for habit, gaps in HABITS.items():
        with contextlib.ExitStack() as stack:
            scratch = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
            folder = Path(stack.enter_context(scratch))
            port = stack.enter_context(serving(folder))
            links = [connect(stack, folder, port, [binary, *DUEL]) for _ in range(SESSIONS)]
            for link in links:
                link.slows_down = False
            typists = [Typist(link, gaps) for link in links]
            play(typists, SETTLING_SECONDS)
            for link in links:
                link.sent_up = link.terminal.queries = 0
            typists = [Typist(link, gaps) for link in links]
            play(typists, MEASURED_SECONDS)
        seconds = SESSIONS * MEASURED_SECONDS
        if delays := [delay for typist in typists for delay in typist.delays]:
            report.add(habit, "a key's delay in ssh, mean ms", 1000 * statistics.mean(delays))
            report.add(habit, "and the median", 1000 * statistics.median(delays))
        report.add(habit, "queries a second", sum(k.terminal.queries for k in links) / seconds)
        report.add(habit, "bytes a second to the server", sum(k.sent_up for k in links) // seconds)
    return report.finish()


if __name__ == "__main__":
    sys.exit(main(os.path.abspath(sys.argv[1])) if len(sys.argv) == 2 else __doc__)
