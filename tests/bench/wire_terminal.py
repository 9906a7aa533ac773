"""A program on a pseudo-terminal, at the far end of a link that may be slow. Needs /proc."""

import contextlib
import math
import os
import re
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
WIDTH, HEIGHT = SMALL
DUEL = ["duel", "--red", "classic", "--blue", "classic"]
ASTEROIDS = ["asteroids", "--demo"]
MELEE = ["melee", "--demo", "--players", "8", "--rules", "hard"]
LOOKS: dict[str, list[str]] = {"lean": ["--look", "lean"], "256": [], "rgb": ["--colors", "rgb"]}
SLOW_LINK_BYTES = 2000
QUERY, REPLY = b"\x1b[5n", b"\x1b[0n"
FRAME_END = b"\x1b[?2026l"  # of synchronized output, which a slow link goes without
ANSWERS = {
    QUERY: REPLY,
    b"\x1b[?2026$p": b"\x1b[?2026;2$y",
    b"\x1b]4;0;?": b"\x1b]4;0;rgb:0000/0000/0000\a",
}
NOTICED = re.compile(b"|".join(map(re.escape, [*ANSWERS, FRAME_END])))
LONGEST_NOTICED = max(map(len, ANSWERS))
CONTROL = re.compile(r"\x1b\[([?<=>]?)([\d;]*)[ $]?([@-~])|\x1b[()].|\x1b([^\[()])|([^\x1b]+)")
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


class Screen:
    """The text on a terminal. Only changed cells are sent, so the bytes alone do not show it."""

    def __init__(self) -> None:
        self.rows = [self.blank() for _ in range(HEIGHT)]
        self.x = self.y = self.top = 0
        self.bottom = HEIGHT - 1
        self.last = " "

    @staticmethod
    def blank() -> list[str]:
        return [" "] * WIDTH

    def text(self) -> str:
        return "\n".join(map("".join, self.rows)).replace("\xa0", " ")

    def scroll(self, top: int, lines: int) -> None:
        """Moves the rows from `top` to the bottom of the region up, or down if `lines` < 0."""
        for _ in range(abs(lines)):
            del self.rows[top if lines > 0 else self.bottom]
            self.rows.insert(self.bottom if lines > 0 else top, self.blank())

    def put(self, character: str) -> None:
        if character == "\r":
            self.x = 0
        elif character == "\b":
            self.x = max(0, min(self.x, WIDTH - 1) - 1)
        elif character == "\n" and self.y == self.bottom:
            self.scroll(self.top, 1)
        elif character == "\n":
            self.y = min(self.y + 1, HEIGHT - 1)
        elif character >= " ":
            if self.x == WIDTH:
                self.put("\r")
                self.put("\n")
            self.rows[self.y][self.x] = self.last = character
            self.x += 1

    def obey(self, command: str, first: int, second: int) -> None:
        count, x, y = max(first, 1), min(self.x, WIDTH - 1), self.y
        places = {
            "A": (x, y - count),
            "B": (x, y + count),
            "C": (x + count, y),
            "D": (x - count, y),
            "G": (count - 1, y),
            "H": (second - 1, count - 1),
            "d": (x, count - 1),
        }
        if command in places:
            x, y = places[command]
            self.x, self.y = max(0, min(x, WIDTH - 1)), max(0, min(y, HEIGHT - 1))
        elif command in "JKX":
            start = 0 if first and command != "X" else x
            end = x + count if command == "X" else x + 1 if first == 1 else WIDTH
            self.rows[y][start:end] = self.blank()[start:end]
            if command == "J":
                below = 0 if first else y + 1
                self.rows[below:] = [self.blank() for _ in range(below, HEIGHT)]
        elif command in "LMST":
            self.scroll(y if command in "LM" else self.top, count if command in "MS" else -count)
        elif command == "b":
            self.feed(self.last * count)
        elif command == "r":
            self.top, self.bottom, self.x, self.y = count - 1, (second or HEIGHT) - 1, 0, 0

    def feed(self, output: str) -> None:
        for private, numbers, command, escaped, characters in CONTROL.findall(output):
            if command and command != "m" and not private:
                self.obey(command, *[int(each or 0) for each in (numbers + ";").split(";")[:2]])
            elif escaped == "M" and self.y == self.top:
                self.scroll(self.top, -1)
            elif escaped == "M":
                self.y -= 1
            for character in characters:
                self.put(character)


class Terminal:
    def __init__(self, line: int, pid: int, started: float, home: Path) -> None:
        self.line, self.pid, self.started, self.home = line, pid, started, home
        self.rate = math.inf  # bytes a second
        self.queued = bytearray()  # taken from the program at once, as sshd does
        self.shown = bytearray()
        self.frames = self.queries = 0
        self.tail = b""  # the last bytes shown, which may begin a query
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
        fresh = bytes(self.queued[:count])
        self.shown += fresh
        del self.queued[:count]
        self.allowance = earned - count if self.queued else 0
        self.delivered_at = now
        self.answer(fresh)

    def answer(self, fresh: bytes) -> None:
        """Replies to the queries in bytes that have just arrived, and counts the frames."""
        text = self.tail + fresh
        found = [each[0] for each in NOTICED.finditer(text) if each.end() > len(self.tail)]
        self.tail = text[-LONGEST_NOTICED:]
        self.frames += found.count(FRAME_END)
        self.queries += found.count(QUERY)
        if replies := b"".join(ANSWERS.get(each, b"") for each in found):
            self.type(replies)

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
