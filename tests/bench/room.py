#!/usr/bin/env python3
"""A melee of eight players and eight spectators, each on a terminal of their own.

usage: room.py SPACEBALLS
"""

import contextlib
import random
import re
import statistics
import sys
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from wire_terminal import FRAME_END, LARGE, LOOKS, PATIENCE_SECONDS, SMALL, Report, Size, Terminal
from wire_terminal import pump, running, watch_all

PLAYERS, WATCHERS = 8, 8
PLAY_SECONDS, IDLE_SECONDS, KEY_SECONDS = 30, 10, 1.0
OPENING_SECONDS = 5  # the countdown, and for the balls to start moving
LEAST_FPS, MOST_DELAY_MS = 29.5, 40
MOST_UNSEEN_PERCENT = 1  # a catch cancels its victim's order, perhaps before any frame shows it
BRAKE_KEY, BRAKING = b" ", b"brake"  # as the panel says
THRUST_KEYS = b"wasdyubn"
ESCAPE = re.compile(rb"\x1b\[[0-9;:]*m")  # colours may change within a word


@dataclass
class Client:
    terminal: Terminal
    next_key: float = float("inf")
    pressed: tuple[float, int] | None = None  # when, and the bytes shown by then
    frame_times: list[float] = field(default_factory=list)
    frames: int = 0
    delays: list[float] = field(default_factory=list)
    unseen_keys: int = 0

    def count_frames(self, now: float) -> None:
        self.frame_times += [now] * (self.terminal.frames - self.frames)
        self.frames = self.terminal.frames

    def play(self, now: float, chance: random.Random) -> None:
        """Brakes now and then, and flies on once that shows."""
        shown = self.terminal.shown
        if self.pressed:
            word = shown.find(BRAKING, self.pressed[1])
            if word >= 0 and shown.find(FRAME_END, word) >= 0:
                self.delays.append(now - self.pressed[0])
            elif now >= self.next_key:
                self.unseen_keys += 1
            else:
                return
            self.pressed = None
            self.terminal.type(bytes([chance.choice(THRUST_KEYS)]))
            self.next_key = now + chance.uniform(0.75, 1.25) * KEY_SECONDS
        elif now >= self.next_key:
            self.pressed = (now, len(shown))
            self.terminal.type(BRAKE_KEY)
            self.next_key = now + KEY_SECONDS

    def beat(self) -> float:
        """Frames a second by the median gap, which passes over pictures that did not change."""
        return 1 / statistics.median(b - a for a, b in zip(self.frame_times, self.frame_times[1:]))


def gather(stack: contextlib.ExitStack, game: list[str], size: Size) -> list[Terminal]:
    """Returns the host, the other players and the spectators, all in the lobby."""
    sockets = stack.enter_context(tempfile.TemporaryDirectory())
    start = ["/usr/bin/env", f"SPACEBALLS_SOCKET_DIR={sockets}", *game]
    commands = [["host", "melee", "--players", str(PLAYERS), "--seed", "1"]]
    commands += [["join", "--name", f"p{seat}"] for seat in range(1, PLAYERS)]
    commands += [["join", "--watch"]] * WATCHERS
    terminals = []
    for command in commands:
        terminals.append(stack.enter_context(running(start + command, size, survives=False)))
        deadline = time.monotonic() + PATIENCE_SECONDS
        while b"help" not in ESCAPE.sub(b"", terminals[-1].shown):
            if time.monotonic() > deadline:
                raise TimeoutError(f"{command} does not reach the lobby")
            pump(terminals)
    return terminals


def room_of(host: Terminal) -> Terminal:
    """The room's process, for its figures alone."""
    pid = int(Path(f"/proc/{host.pid}/task/{host.pid}/children").read_text().split()[0])
    return Terminal(-1, pid, host.started, host.home)


def count_wakes(terminals: Sequence[Terminal], room: Terminal) -> int:
    watch_all(terminals, 1)
    before = sum(each.status("voluntary_ctxt_switches") for each in [room, *terminals])
    watch_all(terminals, IDLE_SECONDS)
    return sum(each.status("voluntary_ctxt_switches") for each in [room, *terminals]) - before


def play(terminals: Sequence[Terminal]) -> list[Client]:
    chance = random.Random(1)
    start = time.monotonic()
    clients = [Client(each, frames=each.frames) for each in terminals]
    for client in clients[:PLAYERS]:
        client.next_key = start + chance.uniform(0, KEY_SECONDS)
    while time.monotonic() < start + PLAY_SECONDS:
        pump(terminals)
        for client in clients:
            client.count_frames(time.monotonic())
            client.play(time.monotonic(), chance)
    return clients


def measure(report: Report, binary: str, look: str, size: Size) -> None:
    who = f"a room at {size[0]}x{size[1]}, {look}"
    with contextlib.ExitStack() as stack:
        terminals = gather(stack, [binary, *LOOKS[look]], size)
        room = room_of(terminals[0])
        report.add(who, "wakes while waiting", count_wakes(terminals, room), most=0)
        for terminal in terminals[:PLAYERS]:
            terminal.type(b"\r")
        watch_all(terminals, 1)
        for terminal in terminals[:PLAYERS]:
            terminal.type(THRUST_KEYS[:1])
        watch_all(terminals, OPENING_SECONDS - 1)
        before = [each.cpu_seconds() for each in [room, *terminals]]
        clients = play(terminals)
        used = [each.cpu_seconds() - was for each, was in zip([room, *terminals], before)]
        delays = [1000 * delay for each in clients for delay in each.delays]
        unseen = sum(each.unseen_keys for each in clients)
        unseen_percent = 100 * unseen / (unseen + len(delays))
        sent = min(len(each.frame_times) for each in clients) / PLAY_SECONDS
        report.add(who, "frames a second", min(each.beat() for each in clients), least=LEAST_FPS)
        report.add(who, "of them changed, and so sent", sent, least=LEAST_FPS * (size == LARGE))
        report.add(who, "key to picture, median ms", statistics.median(delays))
        report.add(who, "key to picture, longest ms", max(delays), most=MOST_DELAY_MS)
        report.add(who, "% of keys that never showed", unseen_percent, most=MOST_UNSEEN_PERCENT)
        report.add(who, "% of a core, all together", 100 * sum(used) / PLAY_SECONDS)
        report.add(who, "% of a core, the room", 100 * used[0] / PLAY_SECONDS)
        report.add(who, "resident kB, the room", room.status("VmHWM"))
        for terminal in terminals:
            terminal.type(b"q")
        watch_all(terminals, 1)


def main() -> int:
    report = Report()
    binary = str(Path(sys.argv[1]).resolve())
    for look in LOOKS:
        measure(report, binary, look, SMALL)
    measure(report, binary, "256", LARGE)
    return report.finish()


if __name__ == "__main__":
    sys.exit(main())
