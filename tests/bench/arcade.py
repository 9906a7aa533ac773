#!/usr/bin/env python3
"""How many visitors an arcade holds, what each costs, and how quick a large one is.

usage: arcade.py SPACEBALLS [size|cost|capacity]...
"""

import contextlib
import datetime
import itertools
import os
import random
import select
import shutil
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

sys.dont_write_bytecode = True
from ssh_server import SSHD, client_command, make_key, serving  # noqa: E402
from wire_terminal import FRAME_END, LOOKS, PATIENCE_SECONDS, SMALL  # noqa: E402
from wire_terminal import Report, Terminal, running  # noqa: E402

CROWD, LEAST_FPS, CROWD_STEP, MOST_VISITORS = 100, 25, 20, 400
OPENING_SECONDS, PLAY_SECONDS, KEY_SECONDS, KEY_GROUPS = 6, 20, 0.5, 10
PLAYERS, BOARDS, ONE_BANNED_IN, MOST_MS, SAMPLES = 100_000, 50, 100, 100, 15
FASTEST_TICKS, SLOWEST_TICKS = 1500, 6000
ENTER, TAB, DOWN, UP, BACK, REPAINT = b"\r", b"\t", b"\x1b[B", b"\x1b[A", b"m", b"\x0c"
TO_GAMES, TO_BOARDS = b"\x1b[C", DOWN * 4
# Asteroids and Melee: the way from the menu's first row, and the keys that play them.
TO_ARCADE_RULES = DOWN * 4 + b"\x1b[C"
GAMES = [(TO_GAMES + TO_ARCADE_RULES + ENTER, b"wad\r"), (TO_GAMES + DOWN * 7 + ENTER, TAB)]
CROWD_LOOKS = {**LOOKS, "256": ["--look", "rich"], "rgb": ["--look", "rich", *LOOKS["rgb"]]}


@dataclass
class Visitor:
    terminal: Terminal
    keys: bytes = b""  # of which it presses one twice a second
    frame_times: list[float] = field(default_factory=list)
    received: int = 0


def play(visitors: Sequence[Visitor], seconds: float) -> None:
    by_line = {visitor.terminal.line: visitor for visitor in visitors}
    chance = random.Random(1)
    groups = itertools.cycle(range(KEY_GROUPS))
    next_keys, end = 0.0, time.monotonic() + seconds
    with select.epoll() as lines:
        for line in by_line:
            lines.register(line, select.EPOLLIN)
        while (now := time.monotonic()) < end:
            for line, _ in lines.poll(0.05):
                visitor = by_line[line]
                fresh = os.read(line, 1 << 16)
                before = visitor.terminal.frames
                visitor.terminal.answer(fresh)
                visitor.frame_times += [time.monotonic()] * (visitor.terminal.frames - before)
                visitor.received += len(fresh)
            if now >= next_keys:
                next_keys = now + KEY_SECONDS / KEY_GROUPS
                for visitor in visitors[next(groups) :: KEY_GROUPS]:
                    visitor.terminal.type(bytes(chance.sample(visitor.keys, bool(visitor.keys))))


def await_frames(visitors: Sequence[Visitor], count: int) -> None:
    """Of the last of them."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while len(visitors[-1].frame_times) < count:
        if time.monotonic() > deadline:
            raise TimeoutError(f"visitor {len(visitors)} gets no picture")
        play(visitors, 0.02)


def gather(stack: contextlib.ExitStack, commands: Sequence[Sequence[str]]) -> list[Visitor]:
    """Each signs up under the name that is suggested, and starts a game."""
    visitors: list[Visitor] = []
    for command in commands:
        terminal = stack.enter_context(running(command, SMALL))
        visitors.append(Visitor(terminal))
        await_frames(visitors, 1)
        terminal.type(ENTER)
        await_frames(visitors, 2)
    for visitor, (way, _) in zip(visitors, itertools.cycle(GAMES)):
        visitor.terminal.type(way)
    play(visitors, OPENING_SECONDS / 2)
    for visitor, (_, keys) in zip(visitors, itertools.cycle(GAMES)):
        visitor.terminal.type(TAB)
        visitor.keys = keys
    play(visitors, OPENING_SECONDS / 2)
    for visitor in visitors:
        visitor.frame_times.clear()
        visitor.received = 0
    return visitors


def slowest_fps(binary: str, arcade: Path, visitors: Sequence[Visitor]) -> float:
    """By the median gap, since a picture that has not changed is not sent."""
    play(visitors, PLAY_SECONDS)
    listed = subprocess.run([binary, "arcade", arcade, "--json"], capture_output=True, check=True)
    playing = sum(listed.stdout.count(b'false,"doing":"' + game) for game in (b"Ast", b"Mel"))
    if playing != len(visitors):
        raise ChildProcessError(f"only {playing} of {len(visitors)} are playing")
    times = [visitor.frame_times for visitor in visitors]
    if min(map(len, times)) < 2:  # a game pauses when an overloaded terminal falls silent
        return 0
    return 1 / max(statistics.median(b - a for a, b in itertools.pairwise(each)) for each in times)


@contextlib.contextmanager
def new_arcade() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as work:
        arcade = Path(work, "arcade")
        arcade.mkdir()
        (arcade / "limits").write_text(f"visitors {MOST_VISITORS}\naccounts-per-hour 1000\n")
        yield arcade


def visit_command(binary: str, arcade: Path, key: str, flags: Sequence[str] = ()) -> list[str]:
    told = arcade.parent / key
    told.write_text(f"publickey ssh-ed25519 {key}\n")
    return ["/usr/bin/env", f"SSH_USER_AUTH={told}", binary, "arcade", str(arcade), *flags]


def crowd_fps(binary: str, look: str, count: int) -> float:
    with new_arcade() as arcade, contextlib.ExitStack() as stack:
        commands = [visit_command(binary, arcade, f"k{i}", CROWD_LOOKS[look]) for i in range(count)]
        fps = slowest_fps(binary, arcade, gather(stack, commands))
    return fps


def report_capacity(report: Report, binary: str) -> None:
    fps = crowd_fps(binary, "lean", CROWD)
    report.add(f"{CROWD} visitors, lean", "frames a second, slowest", fps, least=LEAST_FPS)
    for look in CROWD_LOOKS:
        low, high = 0, MOST_VISITORS // CROWD_STEP + 1
        while high - low > 1:
            middle = (low + high) // 2
            held = crowd_fps(binary, look, middle * CROWD_STEP) >= LEAST_FPS
            low, high = (middle, high) if held else (low, middle)
        report.add(look, f"visitors at {LEAST_FPS} frames a second", low * CROWD_STEP)


def cpu_seconds(pid: int) -> float:
    """With that of its children that have ended, such as those that write saves."""
    ended = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[13:15]
    own = int(Path(f"/proc/{pid}/schedstat").read_text().split()[0]) / 1e9
    return own + sum(map(int, ended)) / os.sysconf("SC_CLK_TCK")


def megabytes(pid: int) -> float:
    """Its share, in which what several processes use is divided among them."""
    lines = Path(f"/proc/{pid}/smaps_rollup").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith("Pss:")) / 1000


def lasting_processes(sshd: int) -> dict[str, list[int]]:
    """The sessions' own sshd, and the games that they run; not the games' short jobs."""
    found: dict[str, list[int]] = {"game": [], "sshd": []}
    pending = [sshd]
    while pending:
        pid = pending.pop()
        is_sshd = Path(f"/proc/{pid}/comm").read_text().startswith("sshd")
        found["sshd" if is_sshd else "game"].append(pid)
        if is_sshd:
            pending += map(int, Path(f"/proc/{pid}/task/{pid}/children").read_text().split())
    return found


def total(measure: Callable[[int], float], processes: Sequence[int]) -> float:
    return sum(map(measure, processes))


def report_cost(report: Report, binary: str, look: str, count: int) -> None:
    with new_arcade() as arcade, contextlib.ExitStack() as stack:
        work = arcade.parent
        forced = " ".join(["exec", binary, "arcade", str(arcade), *CROWD_LOOKS[look]])
        port = stack.enter_context(serving(work, f"ExposeAuthInfo yes\nForceCommand {forced}\n"))
        keys = [work / f"k{i}" for i in range(count)]
        for key in keys:
            make_key(key)
        (work / "user.pub").write_text("".join(Path(f"{key}.pub").read_text() for key in keys))
        visitors = gather(stack, [client_command(work, port, key) for key in keys])
        processes = lasting_processes(int((work / "pid").read_text()))
        before = {part: total(cpu_seconds, pids) for part, pids in processes.items()}
        fps = slowest_fps(binary, arcade, visitors)
        who = f"{count} through sshd, {look}"
        report.add(who, "frames a second, slowest", fps, least=LEAST_FPS)
        sent = statistics.mean(len(visitor.frame_times) for visitor in visitors) / PLAY_SECONDS
        report.add(who, "changed and sent, on average", sent)
        for part, pids in processes.items():
            used = total(cpu_seconds, pids) - before[part]
            report.add(who, f"% of a core each, {part}", 100 * used / PLAY_SECONDS / count)
            report.add(who, f"MB each, {part}", total(megabytes, pids) / count)
        received = sum(visitor.received for visitor in visitors)
        report.add(who, "bytes a second each", received // (PLAY_SECONDS * count))


def report_costs(report: Report, binary: str) -> None:
    if not os.access(SSHD, os.X_OK) or not shutil.which("ssh"):
        print("OpenSSH is not installed, so the costs are left out")
        return
    for look in CROWD_LOOKS:
        report_cost(report, binary, look, CROWD if look == "lean" else CROWD // 2)


def day_of(board: int) -> str:
    return str(datetime.date(2026, 1, 1) + datetime.timedelta(board - 1))


def fill(arcade: Path) -> None:
    """The worst case: every player is on every board, and all of those are in one section.

    Player 1, who exists already, is last on each board, so that their rank counts every entry."""
    chance = random.Random(1)
    others = list(range(2, PLAYERS + 1))
    with contextlib.closing(sqlite3.connect(arcade / "arcade.db")) as tables, tables:
        tables.execute("PRAGMA journal_mode = OFF")  # The log would double the room on the disk.
        tables.execute("PRAGMA cache_size = -500000")
        tables.executemany(
            "INSERT INTO players (id, name, joined, seen, banned) VALUES (?1, 'p' || ?1, 0, 0, ?2)",
            [(player, player % ONE_BANNED_IN == 0) for player in others],
        )
        tables.executemany("INSERT INTO keys VALUES ('ssh-ed25519 p' || ?1, ?1)", zip(others))
        for board in range(1, BOARDS + 1):
            chance.shuffle(others)
            ticks = chance.choices(range(FASTEST_TICKS, SLOWEST_TICKS), k=len(others))
            tables.execute(
                "INSERT INTO boards VALUES (?, 'daily', 'duel', ?, 1)", (board, day_of(board))
            )
            tables.executemany(
                f"INSERT INTO entries VALUES (NULL, {board}, ?1, ?2, 0, ?2, 0, 0, 1000)",
                [*zip(others, ticks), (1, SLOWEST_TICKS)],
            )
        tables.commit()
        tables.execute("PRAGMA journal_mode = WAL")


def until(terminal: Terminal, text: bytes, start: float) -> float:
    """Milliseconds to the end of the frame that has the text."""
    mark = len(terminal.shown)
    terminal.wait_for(text)
    while FRAME_END not in terminal.shown[terminal.shown.index(text, mark) :]:
        terminal.wait_for(FRAME_END)
    return 1000 * (time.monotonic() - start)


def press(terminal: Terminal, keys: bytes, text: bytes) -> float:
    terminal.watch(0.1)
    terminal.type(keys)
    return until(terminal, text, time.monotonic())


def time_visit(command: Sequence[str]) -> dict[str, float]:
    """Each board is opened while the list is still counting the player's ranks on the others."""
    ranked = PLAYERS - PLAYERS // ONE_BANNED_IN
    last_place = f"{ranked}th".encode()
    with running(command, SMALL) as terminal:
        times = {"a visit starts": until(terminal, b"Campaign", terminal.started)}
        terminal.type(TO_BOARDS)
        times["the boards open"] = press(terminal, ENTER, last_place)
        times["the first board opens"] = press(terminal, ENTER, b"ghost")
        press(terminal, BACK, last_place)
        terminal.type(UP)
        times["the last board opens"] = press(terminal, ENTER, b"ghost")
        terminal.type(REPAINT)
        terminal.wait_for(day_of(1).encode())
    return times


def report_size(report: Report, binary: str) -> None:
    with new_arcade() as arcade:
        command = visit_command(binary, arcade, "first")
        with running(command, SMALL) as terminal:
            terminal.wait_for(b"Welcome")
            press(terminal, ENTER, b"Campaign")
        fill(arcade)
        visits = [time_visit(command) for _ in range(SAMPLES)]
    for what in visits[0]:
        samples = [visit[what] for visit in visits]
        report.add(what, "median ms", statistics.median(samples), MOST_MS)
        report.add(what, "longest ms", max(samples))


def main(binary: str, *wanted: str) -> int:
    parts = {"size": report_size, "cost": report_costs, "capacity": report_capacity}
    report = Report()
    for name in wanted or parts:
        parts[name](report, os.path.abspath(binary))
    return report.finish()


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) > 1 else __doc__)
