"""A program on a pseudo-terminal, at the far end of a link that may be slow. Needs /proc."""

import contextlib
import math
import os
import select
import signal
import struct
import subprocess
import tempfile
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fcntl import ioctl
from pathlib import Path
from termios import TIOCSWINSZ

Size = tuple[int, int]

SMALL, LARGE = (80, 24), (200, 60)
DUEL = ["duel", "--red", "classic", "--blue", "classic"]
ASTEROIDS = ["asteroids", "--demo"]
MELEE = ["melee", "--demo", "--players", "8", "--rules", "hard"]
LOOKS: dict[str, list[str]] = {"lean": ["--look", "lean"], "256": [], "rgb": ["--colors", "rgb"]}
SLOW_LINK_BYTES = 2000
QUERY, REPLY = b"\x1b[5n", b"\x1b[0n"
NAP_SECONDS = 0.002
PATIENCE_SECONDS = 10


@dataclass
class Report:
    missed: int = 0

    def add(
        self, who: str, what: str, figure: float, most: float = math.inf, least: float = 0
    ) -> None:
        held = least <= figure <= most
        self.missed += not held
        verdict = f"at least {least:g}" if least > 0 else ""
        if most < math.inf:
            verdict = f"at most {most:g}"
        line = f"{who:30}{what:36}{round(figure, 2):8g}  {verdict}{'' if held else '  MISSED'}"
        print(line.rstrip(), flush=True)

    def finish(self) -> int:
        print(f"targets missed: {self.missed}")
        return int(self.missed > 0)


class Terminal:
    def __init__(self, line: int, pid: int, started: float, home: Path) -> None:
        self.line, self.pid, self.started, self.home = line, pid, started, home
        self.rate = math.inf  # bytes a second
        self.queued = bytearray()  # taken from the program at once, as sshd does
        self.shown = bytearray()
        self.queries = 0  # one comes first, and one ends each frame
        self.worst_lag = 0.0
        self.allowance = 0.0
        self.delivered_at = started

    def type(self, keys: bytes) -> None:
        os.write(self.line, keys)

    def deliver(self) -> None:
        now = time.monotonic()
        self.worst_lag = max(self.worst_lag, len(self.queued) / self.rate)
        earned = self.allowance + (now - self.delivered_at) * self.rate
        count = int(min(len(self.queued), earned))
        unread = max(0, len(self.shown) - len(QUERY) + 1)
        self.shown += self.queued[:count]
        del self.queued[:count]
        self.allowance = earned - count if self.queued else 0
        self.delivered_at = now
        asked = self.shown.count(QUERY, unread)
        self.queries += asked
        self.type(REPLY * asked)

    def watch(self, seconds: float) -> int:
        """Returns the number of bytes that arrive in that time."""
        before = len(self.shown)
        watch_all([self], seconds)
        return len(self.shown) - before

    def wait_for(self, text: bytes, times: int = 1) -> None:
        start, deadline = len(self.shown), time.monotonic() + PATIENCE_SECONDS
        while self.shown.count(text, start) < times:
            if time.monotonic() > deadline:
                raise TimeoutError(f"no {text!r} after {bytes(self.shown[-200:])!r}")
            pump([self])

    def status(self, name: str) -> int:
        lines = Path(f"/proc/{self.pid}/status").read_text().splitlines()
        return next(int(line.split()[1]) for line in lines if line.startswith(name + ":"))

    def cpu_seconds(self) -> float:
        return int(Path(f"/proc/{self.pid}/schedstat").read_text().split()[0]) / 1e9


def pump(terminals: Sequence[Terminal]) -> None:
    ready = select.select([each.line for each in terminals], [], [], NAP_SECONDS)[0]
    for terminal in terminals:
        if terminal.line in ready:
            terminal.queued += os.read(terminal.line, 1 << 16)
        terminal.deliver()


def watch_all(terminals: Sequence[Terminal], seconds: float) -> None:
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        pump(terminals)


@contextlib.contextmanager
def running(command: Sequence[str], size: Size, survives: bool = True) -> Iterator[Terminal]:
    line, device = os.openpty()
    ioctl(line, TIOCSWINSZ, struct.pack("HHxxxx", size[1], size[0]))
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        started = time.monotonic()
        child = subprocess.Popen(
            command,
            stdin=device,
            stdout=device,
            stderr=device,
            env={"HOME": home, "TERM": "xterm-256color", "LANG": "C.UTF-8"},
            start_new_session=True,
        )
        try:
            yield Terminal(line, child.pid, started, Path(home))
            if survives and child.poll() is not None:
                raise ChildProcessError(f"{command[0]} ended early")
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(child.pid, signal.SIGKILL)
            child.wait()
            os.close(line)
            os.close(device)
