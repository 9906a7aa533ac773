#!/usr/bin/env python3
"""A melee of eight players and eight spectators, each on a terminal of their own.

usage: room.py SPACEBALLS
"""

import contextlib
import random
import statistics
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

from wire_terminal import LOOKS, PATIENCE_SECONDS, QUERY, SMALL, Report, Terminal
from wire_terminal import pump, running, watch_all

PLAYERS, WATCHERS = 8, 8
PLAY_SECONDS, IDLE_SECONDS, KEY_SECONDS = 30, 10, 1.0
LEAST_FPS, MOST_DELAY_MS = 29.5, 40  # a picture that has not changed is not sent
ARROWS = {b"\x1b[A": "↑", b"\x1b[B": "↓", b"\x1b[C": "→", b"\x1b[D": "←"}


def gather(stack: contextlib.ExitStack, binary: str, look: list[str]) -> list[Terminal]:
    """Returns the host, the other players and the spectators, all in the lobby."""
    sockets = stack.enter_context(tempfile.TemporaryDirectory())
    start = ["/usr/bin/env", f"SPACEBALLS_SOCKET_DIR={sockets}", binary, *look]
    commands = [["host", "melee", "--players", str(PLAYERS), "--seed", "1"]]
    commands += [["join", "--name", f"p{seat}"] for seat in range(1, PLAYERS)]
    commands += [["join", "--watch"]] * WATCHERS
    terminals = []
    for command in commands:
        terminals.append(stack.enter_context(running(start + command, SMALL, survives=False)))
        deadline = time.monotonic() + PATIENCE_SECONDS
        while "●".encode() not in terminals[-1].shown:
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


def play(terminals: Sequence[Terminal]) -> list[float]:
    """Returns the delays from a key to the end of the frame that shows its arrow."""
    chance = random.Random(1)
    deadline = time.monotonic() + PLAY_SECONDS
    next_key = [time.monotonic() + chance.uniform(0, KEY_SECONDS) for _ in range(PLAYERS)]
    keys = [b""] * PLAYERS
    awaited: dict[int, tuple[float, int]] = {}
    delays = []
    while time.monotonic() < deadline:
        for seat, terminal in enumerate(terminals[:PLAYERS]):
            if seat in awaited:
                pressed, start = awaited[seat]
                arrow = terminal.shown.find(ARROWS[keys[seat]].encode(), start)
                if arrow >= 0 and terminal.shown.find(QUERY, arrow) >= 0:
                    delays.append(time.monotonic() - pressed)
                    del awaited[seat]
                    terminal.type(b"\t")  # flies on at speed, as a player would
            if time.monotonic() >= next_key[seat]:
                if seat in awaited:  # it never showed, which counts as the whole wait
                    delays.append(time.monotonic() - awaited[seat][0])
                keys[seat] = chance.choice([key for key in ARROWS if key != keys[seat]])
                awaited[seat] = (time.monotonic(), len(terminal.shown))
                terminal.type(keys[seat])
                next_key[seat] = time.monotonic() + chance.uniform(0.75, 1.25) * KEY_SECONDS
        pump(terminals)
    return delays


def measure(report: Report, binary: str, name: str) -> None:
    who = f"8 + 8 in a melee, {name}"
    with contextlib.ExitStack() as stack:
        terminals = gather(stack, binary, LOOKS[name])
        room = room_of(terminals[0])
        report.add(who, "wakes while waiting", count_wakes(terminals, room), most=0)
        for terminal in terminals[:PLAYERS]:
            terminal.type(b"\r")
        watch_all(terminals, 3)
        before = [(each.queries, len(each.shown), each.cpu_seconds()) for each in terminals]
        room_before = room.cpu_seconds()
        delays = [1000 * delay for delay in play(terminals)]
        frames = min(each.queries - was[0] for each, was in zip(terminals, before))
        sent = max(len(each.shown) - was[1] for each, was in zip(terminals, before))
        cpu = max(each.cpu_seconds() - was[2] for each, was in zip(terminals, before))
        report.add(who, "frames a second, the slowest", frames / PLAY_SECONDS, least=LEAST_FPS)
        report.add(who, "key to picture, median ms", statistics.median(delays))
        report.add(
            who, "key to picture, 99% ms", statistics.quantiles(delays, n=100)[-1], MOST_DELAY_MS
        )
        report.add(who, "key to picture, longest ms", max(delays))
        report.add(who, "bytes a second, the most", sent / PLAY_SECONDS)
        report.add(who, "% of a core, a client", 100 * cpu / PLAY_SECONDS)
        report.add(
            who, "% of a core, the room", 100 * (room.cpu_seconds() - room_before) / PLAY_SECONDS
        )
        report.add(who, "resident kB, the room", room.status("VmHWM"))
        for terminal in terminals:
            terminal.type(b"q")
        watch_all(terminals, 1)


def main() -> int:
    report = Report()
    for name in LOOKS:
        measure(report, str(Path(sys.argv[1]).resolve()), name)
    return report.finish()


if __name__ == "__main__":
    sys.exit(main())
