#!/usr/bin/env python3
"""Usage: wire.py SPACEBALLS. What play costs the link and the server; fails on a missed target."""

import contextlib
import itertools
import math
import os
import re
import shlex
import shutil
import statistics
import sys
import tempfile
import time
from pathlib import Path

sys.dont_write_bytecode = True
from ssh_server import SSHD, client_command, serving  # noqa: E402
from wire_terminal import (  # noqa: E402
    ASTEROIDS,
    DUEL,
    FRAME_END,
    LARGE,
    LOOKS,
    MELEE,
    SMALL,
    Report,
    Terminal,
    running,
    watch_all,
)

RESTING: dict[str, list[str]] = {"menu, after a minute": [], "bounce, at rest": ["bounce"]}
SEEDS = ["1", "2", "3"]
MINUTE = 60
MOST_COMPRESSED = 2800
MOST_KILOBYTES = 5120
SAMPLES = 15
CROWD = 20


def commands(binary: str, seed: str) -> dict[tuple[str, str], list[str]]:
    return {
        (game[0], look): [binary, *game, *flags, "--seed", seed]
        for game in (DUEL, ASTEROIDS, MELEE)
        for look, flags in LOOKS.items()
    }


def report_load(report: Report, who: str, runs: list[Terminal], share: float, kb: float) -> None:
    seconds = time.monotonic() - runs[0].started
    report.add(who, "% of a core", max(100 * run.cpu_seconds() / seconds for run in runs), share)
    report.add(who, "resident kB", max(run.status("VmHWM") for run in runs), kb)


def report_rest(report: Report, resting: dict[str, Terminal]) -> None:
    terminals = list(resting.values())
    watch_all(terminals, 1)
    before = [(len(each.shown), each.status("voluntary_ctxt_switches")) for each in terminals]
    watch_all(terminals, 3)
    for (who, terminal), (sent, woken) in zip(resting.items(), before):
        report.add(who, "bytes in 3 s", len(terminal.shown) - sent, 0)
        report.add(who, "wake-ups", terminal.status("voluntary_ctxt_switches") - woken, 0)


def start_peer(stack: contextlib.ExitStack) -> list[Terminal]:
    path = shutil.which("ninvaders", path=os.pathsep.join([*os.get_exec_path(), "/usr/games"]))
    if not path:
        print("ninvaders is not installed, so it is left out")
        return []
    terminal = stack.enter_context(running([path], SMALL))
    terminal.watch(0.3)
    terminal.type(b" ")  # leaves the title screen
    return [terminal]


def measure_first_minute(report: Report, binary: str) -> None:
    """All at once. Of the seeds, the worst is reported."""
    with contextlib.ExitStack() as stack:
        peer = start_peer(stack)
        games: dict[tuple[str, str], list[Terminal]] = {}
        for seed in SEEDS:
            for key, command in commands(binary, seed).items():
                games.setdefault(key, []).append(stack.enter_context(running(command, SMALL)))
        resting = {
            who: stack.enter_context(running([binary, *words, *LOOKS["rgb"]], SMALL))
            for who, words in RESTING.items()
        }
        everything = [run for runs in games.values() for run in runs]
        watch_all([*everything, *peer, *resting.values()], MINUTE)
        for (game, look), runs in games.items():
            share = 1.5 if look == "lean" else 3
            report_load(report, f"{game}, {look}", runs, share, MOST_KILOBYTES)
        for terminal in peer:
            report.add("ninvaders", "bytes a second", len(terminal.shown) // MINUTE)
            report_load(report, "ninvaders", peer, math.inf, math.inf)
        for terminal in everything:
            terminal.type(b"p")
        paused = {f"{game}, rgb, paused": games[game, "rgb"][0] for game, _ in games}
        report_rest(report, resting | paused)


def bytes_read(terminal: Terminal) -> int:
    """All that the program has read, which for ssh is the wire and a few replies."""
    return int(Path(f"/proc/{terminal.pid}/io").read_text().split()[1])


def measure_compressed(report: Report, binary: str) -> None:
    if not os.path.exists(SSHD) or not shutil.which("ssh"):
        print("OpenSSH is not installed, so ssh -C is left out")
        return
    with contextlib.ExitStack() as stack:
        scratch = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)  # the games still save
        folder = Path(stack.enter_context(scratch))
        ssh = client_command(folder, stack.enter_context(serving(folder)), folder / "user")
        games: dict[tuple[str, str], list[Terminal]] = {}
        for seed in SEEDS:
            for key, command in commands(binary, seed).items():
                run = stack.enter_context(running([*ssh, "-C", shlex.join(command)], SMALL))
                games.setdefault(key, []).append(run)
                while not run.frames:
                    watch_all([each for runs in games.values() for each in runs], 0.05)
        before = {run: bytes_read(run) for runs in games.values() for run in runs}
        watch_all(list(before), MINUTE)
        for (game, look), runs in games.items():
            rate = statistics.mean(bytes_read(run) - before[run] for run in runs) // MINUTE
            most = MOST_COMPRESSED if (game, look) == ("asteroids", "256") else math.inf
            report.add(f"{game}, {look}", "bytes a second under ssh -C", rate, most, least=200)


def measure_large_window(report: Report, binary: str) -> None:
    seconds = 20
    with contextlib.ExitStack() as stack:
        runs = {
            key: stack.enter_context(running(command, LARGE))
            for key, command in commands(binary, SEEDS[0]).items()
        }
        runs["menu", "rgb"] = stack.enter_context(running([binary, *LOOKS["rgb"]], LARGE))
        watch_all(list(runs.values()), seconds)
        for (game, look), run in runs.items():
            report.add(f"{game}, {look}, 200x60", "bytes a second", len(run.shown) // seconds)
            report_load(report, f"{game}, {look}, 200x60", [run], 10, MOST_KILOBYTES)


def key_milliseconds(terminal: Terminal, sample: int) -> float:
    terminal.watch(0.05 + sample / SAMPLES / 30)  # keys fall on every part of a frame
    pressed = time.monotonic()
    terminal.type(b"p")
    terminal.wait_for(b"PAUSED")
    shown = time.monotonic()
    terminal.type(b"p")
    return 1000 * (shown - pressed)


def start_milliseconds(command: list[str]) -> float:
    with running(command, SMALL) as terminal:
        terminal.wait_for(FRAME_END)
        return 1000 * (time.monotonic() - terminal.started)


def measure_writes(report: Report, who: str, command: list[str]) -> None:
    strace = shutil.which("strace")
    if not strace:
        print("strace is not installed, so writes are not counted")
        return
    with tempfile.NamedTemporaryFile("r") as log:
        traced = [strace, "-e", "trace=write", "-o", log.name, *command]
        with running(traced, SMALL) as terminal:
            terminal.wait_for(FRAME_END, times=30)
            terminal.type(b"p")
            terminal.wait_for(b"PAUSED")
            terminal.watch(0.2)
        # The first picture in RGB can be more than a terminal takes at once, and is cut short.
        lines = itertools.dropwhile(lambda line: "2026h" not in line, log)  # the questions
        writes = sum(bool(re.fullmatch(r"write\(1, .*, (\d+)\) += \1\n", line)) for line in lines)
    report.add(who, "writes to the terminal a frame", writes / terminal.frames, 1, 1)


def measure_delays(report: Report, binary: str) -> None:
    for (game, look), command in commands(binary, SEEDS[0]).items():
        who = f"{game}, {look}"
        with running(command, SMALL) as terminal:
            terminal.watch(0.5)
            delays = [key_milliseconds(terminal, sample) for sample in range(SAMPLES)]
        report.add(who, "key to picture, ms", statistics.median(delays), 20)
        starts = [start_milliseconds(command) for _ in range(SAMPLES)]
        report.add(who, "start to first frame, ms", statistics.median(starts), 20)
        measure_writes(report, who, command)


def measure_many_games(report: Report, binary: str) -> None:
    """A melee of eight changes on nearly every frame, so that the frames are sent and can be counted."""
    seconds = 5
    command = commands(binary, SEEDS[0])["melee", "256"]
    with contextlib.ExitStack() as stack:
        crowd = [stack.enter_context(running(command, SMALL)) for _ in range(CROWD)]
        watch_all(crowd, 3.5)
        before = [terminal.frames for terminal in crowd]
        watch_all(crowd, seconds)
        fewest = min(terminal.frames - count for terminal, count in zip(crowd, before))
    report.add(f"{CROWD} games, 256", "frames a second, the slowest", fewest / seconds, least=29)


def main(binary: str) -> int:
    report = Report()
    measure_first_minute(report, binary)
    measure_compressed(report, binary)
    measure_large_window(report, binary)
    measure_delays(report, binary)
    measure_many_games(report, binary)
    return report.finish()


if __name__ == "__main__":
    sys.exit(main(os.path.abspath(sys.argv[1])) if len(sys.argv) == 2 else __doc__)
