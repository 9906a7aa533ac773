#!/usr/bin/env python3
"""Usage: lag.py SPACEBALLS. How far behind the picture is on a slow link, through a real sshd."""

import contextlib
import math
import os
import re
import shlex
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.dont_write_bytecode = True
from ssh_server import LOOPBACK, SSHD, client_command, serving  # noqa: E402
from wire_terminal import (  # noqa: E402
    ASTEROIDS,
    DUEL,
    LOOKS,
    SLOW_LINK_BYTES,
    SMALL,
    Report,
    Screen,
    Terminal,
    pump,
    running,
)

SKIPPED = 77  # as Meson knows it
SETTLING_SECONDS, MEASURED_SECONDS, RECOVERY_SECONDS = 10, 60, 20
MOST_LAG, MOST_UNTIL_PLAYABLE = 0.5, 1.5
STILL_SECONDS = 2.0  # nothing in a person's game moves before this
ARENA_COLUMNS = slice(17, 63)
PLAYABLE_SHARE = 0.98
RELAYING_TMUX = (3, 6)
PAINTED = (b"48;5;", b"48;2;")


class Link:
    """Between ssh and sshd. It takes what the server sends at once, and passes it on slowly."""

    def __init__(self, terminal: Terminal, client: socket.socket, server: socket.socket) -> None:
        self.terminal, self.client, self.server = terminal, client, server
        self.rate = math.inf
        self.slows_down = True  # once the login is over
        self.sent_up = 0  # bytes, from the client
        self.queue = bytearray()
        self.free_at = 0.0  # when it will have carried what it has passed on
        self.lags: list[tuple[float, float]] = []  # each with its time
        self.rich: list[bool] = []  # for each second

    def carry(self) -> None:
        now = time.monotonic()
        if not self.queue:
            self.free_at = now
        with contextlib.suppress(BlockingIOError):
            typed = self.client.recv(1 << 16, socket.MSG_DONTWAIT)
            self.server.sendall(typed)
            self.sent_up += len(typed)
        with contextlib.suppress(BlockingIOError):
            self.queue += self.server.recv(1 << 16, socket.MSG_DONTWAIT)
        if self.terminal.shown and not self.lags:  # the login is over, and the game may start
            self.rate = SLOW_LINK_BYTES if self.slows_down else math.inf
            self.terminal.type(b"\r")
        if self.terminal.shown:
            self.lags.append((now, len(self.queue) / self.rate))
        count = int(min(len(self.queue), (now - self.free_at + 1e-9) * self.rate))
        self.client.sendall(self.queue[:count])
        del self.queue[:count]
        self.free_at += count / self.rate


def run_links(links: list[Link], seconds: int) -> None:
    for _ in range(seconds):
        marks = [len(link.terminal.shown) for link in links]
        end = time.monotonic() + 1
        while time.monotonic() < end:
            pump([link.terminal for link in links])
            for link in links:
                link.carry()
        for link, mark in zip(links, marks):
            fresh = link.terminal.shown[mark:]
            painted = any(code in fresh for code in PAINTED)
            link.rich.append(painted if fresh or not link.rich else link.rich[-1])


def connect(stack: contextlib.ExitStack, folder: Path, port: int, command: list[str]) -> Link:
    with socket.create_server((LOOPBACK, 0)) as near:
        ssh = client_command(folder, near.getsockname()[1], folder / "user")
        ssh.append(f"echo; read -r _; exec {shlex.join(command)}")
        terminal = stack.enter_context(running(ssh, SMALL, survives=False))
        near.settimeout(10)
        client = stack.enter_context(near.accept()[0])
    server = stack.enter_context(socket.create_connection((LOOPBACK, port)))
    for end in (client, server):
        end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return Link(terminal, client, server)


def report_slow_link(report: Report, who: str, link: Link) -> None:
    start = link.lags[0][0]
    settled = max((at for at, lag in link.lags if lag > MOST_LAG), default=start) - start
    lag = max(lag for at, lag in link.lags if at > start + SETTLING_SECONDS)
    rate = len(link.terminal.shown) // (SETTLING_SECONDS + MEASURED_SECONDS)
    report.add(who, "bytes a second", rate, least=500)
    report.add(who, "worst lag, s", lag, MOST_LAG)
    report.add(who, "until it is within that, s", settled)
    report.add(who, "seconds back in the rich look", sum(link.rich[SETTLING_SECONDS + 2 :]), 0)


def arena_cells(output: bytearray) -> set[tuple[int, int]]:
    """The places in the arena and its frame that show something, but for the frame's words."""
    screen = Screen()
    screen.feed(output.decode(errors="replace"))
    rows = [row[ARENA_COLUMNS] for row in screen.text().split("\n")]
    for edge in (0, -1):
        rows[edge] = re.sub("[^─╭╮╰╯]", " ", rows[edge])
    return {(x, y) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell != " "}


def measure_first_picture(report: Report, who: str, link: Link) -> None:
    """It is playable once it has nearly all that the arena shows at the end of the countdown."""
    sizes: list[tuple[float, int]] = []
    while not sizes or sizes[-1][0] < 3 * STILL_SECONDS:
        pump([link.terminal])
        link.carry()
        if link.lags:
            sizes.append((time.monotonic() - link.lags[0][0], len(link.terminal.shown)))
    shown = link.terminal.shown
    whole = arena_cells(shown[: next(size for at, size in sizes if at > STILL_SECONDS)])
    arrivals = sorted({size: at for at, size in reversed(sizes)}.items())
    playable = next(
        at
        for size, at in arrivals
        if len(arena_cells(shown[:size]) & whole) >= PLAYABLE_SHARE * len(whole)
    )
    report.add(who, "first playable picture, s", playable, MOST_UNTIL_PLAYABLE)
    report.add(who, "worst lag at the start, s", max(lag for _, lag in link.lags), MOST_LAG)


def tmux_flags() -> list[str]:
    """What the game must be told in the tmux that is on the PATH."""
    version = re.findall(r"\d+", subprocess.check_output(["tmux", "-V"], text=True))
    return [] if tuple(map(int, version)) >= RELAYING_TMUX else ["--rate", str(SLOW_LINK_BYTES)]


def main(binary: str) -> int:
    if not all(shutil.which(program) for program in (SSHD, "ssh", "tmux")):
        print("skipped: this needs OpenSSH's server and client, and tmux")
        return SKIPPED
    report = Report()
    with contextlib.ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
        port = stack.enter_context(serving(folder))
        for name in ("duel", "asteroids", "melee"):
            with contextlib.ExitStack() as alone:
                link = connect(alone, folder, port, [binary, name, "--seed", "1"])
                measure_first_picture(report, name, link)
        direct, hidden = {}, {}
        for game in (DUEL, ASTEROIDS):
            command = [binary, *game, "--seed", "1"]
            for look, flags in LOOKS.items():
                direct[f"{game[0]}, {look}"] = connect(stack, folder, port, [*command, *flags])
            tmux = [shutil.which("tmux") or "tmux", "-f", os.devnull, "-S", str(folder / game[0])]
            stack.callback(subprocess.call, [*tmux, "kill-server"])
            inside = [*tmux, "new-session", *command, *tmux_flags()]
            who = " ".join([f"{game[0]}, in tmux", *tmux_flags()])
            hidden[who] = connect(stack, folder, port, inside)
        links = direct | hidden
        run_links(list(links.values()), SETTLING_SECONDS + MEASURED_SECONDS)
        for who, link in links.items():
            report_slow_link(report, who, link)
            link.rate, link.rich = math.inf, []
        run_links(list(links.values()), RECOVERY_SECONDS)
        for who, link in direct.items():
            if "lean" not in who:
                lean = link.rich.count(False)
                report.add(who, "lean after the link recovers, s", lean, RECOVERY_SECONDS / 2)
    return report.finish()


if __name__ == "__main__":
    sys.exit(main(os.path.abspath(sys.argv[1])) if len(sys.argv) == 2 else __doc__)
