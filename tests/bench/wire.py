#!/usr/bin/env python3
"""Usage: wire.py SPACEBALLS. What play costs the link and the server; fails on a missed target."""

import contextlib
import itertools
import math
import os
import random
import re
import shutil
import statistics
import sys
import tempfile
import time

sys.dont_write_bytecode = True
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

BUDGETS = {
    "duel": {"lean": 4000, "256": 5000, "rgb": 15000},
    "asteroids": {"lean": 8000, "256": 16000, "rgb": 30000},
}
BUDGETS["melee"] = BUDGETS["asteroids"]
RESTING: dict[str, list[str]] = {"menu, after a minute": [], "bounce, at rest": ["bounce"]}
SEEDS = ["1", "2", "3"]
MINUTE = 60
WINDOW = 10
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
            rate = max(len(run.shown) for run in runs) // MINUTE
            report.add(f"{game}, {look}", "bytes a second", rate, BUDGETS[game][look], least=200)
            share = 1.5 if look == "lean" else 3
            report_load(report, f"{game}, {look}", runs, share, MOST_KILOBYTES)
        for terminal in peer:
            report.add("ninvaders", "bytes a second", len(terminal.shown) // MINUTE)
            report_load(report, "ninvaders", peer, math.inf, math.inf)
        for terminal in everything:
            terminal.type(b"p")
        paused = {f"{game}, rgb, paused": games[game, "rgb"][0] for game in BUDGETS}
        report_rest(report, resting | paused)


def measure_flown_melee(report: Report, binary: str) -> None:
    """With a person's marks and path, and the usual six balls as well as eight."""
    with contextlib.ExitStack() as stack:
        runs = {
            (players, look): stack.enter_context(
                running([binary, "melee", "--players", players, "--seed", SEEDS[0], *flags], SMALL)
            )
            for players in ("6", "8")
            for look, flags in LOOKS.items()
        }
        for _ in range(MINUTE):
            for run in runs.values():
                run.type(b"\t")
            watch_all(list(runs.values()), 1)
        for (players, look), run in runs.items():
            who, rate = f"melee of {players}, flown, {look}", len(run.shown) // MINUTE
            report.add(who, "bytes a second", rate, BUDGETS["melee"][look], least=200)


def crowded_save() -> str:
    """Wave 12, which has the most and the fastest rocks, with its stones split twice."""
    chance = random.Random(1)
    lines = ["spaceballs-save 3", "game asteroids", "revision 2", "seats 1"]
    lines += ["field arcade playing 1 1 0 99 2 off off off", "progress 0 9 12 0 0 0 0 0 0"]
    lines += ["feats" + " 0" * 13, "ship .5 .5 0 0 90 0 0 0 250 0 0 0 0"]
    for number, kind in enumerate(["gold"] + ["iron"] * 4 + ["explosive"] * 3 + ["stone"] * 24):
        x, y, angle = chance.random(), chance.random(), chance.uniform(0, math.tau)
        velocity = f"{0.14 * math.cos(angle)} {0.14 * math.sin(angle)}"
        size = "0.021 small" if kind == "stone" else "0.042 medium"
        lines.append(f"rock {x} {y} {velocity} {size} {number} {kind} 0 0 0")
    lines += [f"enemy 0.1 {y} 0.15 0 drifting 0 0 0 saucer" for y in (0.1, 0.2, 0.9)]
    return "\n".join([*lines, "end", "pilot gunner off off off off hand", "end", ""])


def measure_crowded_waves(report: Report, binary: str) -> None:
    with contextlib.ExitStack() as stack:
        save = stack.enter_context(tempfile.NamedTemporaryFile("w"))
        save.write(crowded_save())
        save.flush()
        runs = [
            stack.enter_context(running([binary, "resume", save.name, *flags], SMALL))
            for flags in LOOKS.values()
        ]
        watch_all(runs, 0.5)
        for run in runs:
            run.type(b"p")
        counts = []
        for _ in range(MINUTE + 1):
            counts.append([(len(run.shown), run.frames) for run in runs])
            watch_all(runs, 1)
        for i, look in enumerate(LOOKS):
            spans = [(early[i], late[i]) for early, late in zip(counts, counts[WINDOW:])]
            most = max(late[0] - early[0] for early, late in spans) // WINDOW
            frames = next(
                (late[1] - early[1]) / WINDOW
                for early, late in spans
                if (late[0] - early[0]) // WINDOW == most
            )
            who = f"crowded waves, {look}"
            report.add(who, "bytes a second, the worst 10 s", most, 2 * BUDGETS["asteroids"][look])
            report.add(who, "frames a second in those", frames, least=29)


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
    """Asteroids changes on nearly every frame, so that the frames are sent and can be counted."""
    seconds = 5
    command = commands(binary, SEEDS[0])["asteroids", "256"]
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
    measure_flown_melee(report, binary)
    measure_crowded_waves(report, binary)
    measure_large_window(report, binary)
    measure_delays(report, binary)
    measure_many_games(report, binary)
    return report.finish()


if __name__ == "__main__":
    sys.exit(main(os.path.abspath(sys.argv[1])) if len(sys.argv) == 2 else __doc__)
