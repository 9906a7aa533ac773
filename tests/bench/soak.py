#!/usr/bin/env python3
"""Whether an arcade keeps every entry that it has acknowledged, through all that can strike it.

usage: soak.py SPACEBALLS [SECONDS]

An entry is acknowledged once a visitor's screen has shown its rank. A restore may undo only those
that the restored backup was not bound to hold, and none that is acknowledged after the restore.
"""

import asyncio
import contextlib
import itertools
import json
import math
import os
import random
import re
import select
import shutil
import signal
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, NamedTuple

sys.dont_write_bytecode = True
from arcade import BACK, CROWD, DOWN, ENTER, TAB, UP, new_arcade, visit_command  # noqa: E402
from kills import kill_with_writers  # noqa: E402
from wire_terminal import (  # noqa: E402
    FRAME_END,
    LOOKS,
    SMALL,
    WIDTH,
    Report,
    Screen,
    Terminal,
    running,
)

SEED, USUAL_SECONDS, ROUND_SECONDS, LEAST_ROUNDS = 1, 120, 40, 2
MEAN_VISIT_SECONDS, MELEE_SECONDS, FULL_SECONDS, STUCK_SECONDS, POLL_SECONDS = 25, 5, 6, 45, 0.05
LEAST_ON, LEAST_CHECKED, LEAST_KEPT = CROWD // 2, 2 * CROWD, CROWD
LEAST_COUNTS = {
    "visits": 2 * CROWD,
    "drops by a closed terminal": 10,
    "drops by SIGKILL": 10,
    "games of public melee": 10,
    "continued games that ranked": 10,
    "refused while the disk was full": 1,
    "backups": LEAST_ROUNDS,
    "restores": LEAST_ROUNDS,
    "bans": LEAST_ROUNDS,
    "full disks": LEAST_ROUNDS,
}
DISK_MEGABYTES_A_ROUND = 32
FLAGS = [*LOOKS["lean"], "--fps", "10"]
INSIDE, SKIPPED = "SOAK_IN_NAMESPACE", 77
HOME, QUIT = b"\x1bOH", b"\x03"
ANGLE_STEP, POWER_STEP, WASTED_SHOT = 3, 2, (270, 2)
CHOSEN = r"\A[^▸]*▸ +{}[^▸]*\Z"
# The menu's last line is matched too, since a frame may arrive in parts.
MENU = r"(?s:Start  Games  More.*← → (?:page|change))"
IN_GAME, DISK_FULL = r"m (menu|leave)", "disk is full"
RANK_IN_TITLE = re.compile(r"★ \d+\w\w on the board ★.*\n.*LEVEL (\d+) of")
RANK_IN_NOTICE = re.compile(r"You are \d+\w\w on the board: Bounce (\w+)")


class Level(NamedTuple):
    number: int
    name: str
    mined: bool  # A wasted throw might hit a mine, and so count twice.
    shots: list[tuple[int, int]]  # Each of the shots to come is an angle and a power.
    thrown: int = 0


class Entry(NamedTuple):
    player: str
    board: str
    throws: int


def read_levels() -> Iterator[Level]:
    for path in sorted(Path(__file__).resolve().parents[2].glob("data/levels/*.level")):
        number, name = path.stem.split("-")
        text = path.read_text()
        shots = [(int(a), int(b)) for a, b in re.findall(r"\nsolution (\d+) (\d+)", text)]
        yield Level(int(number), name, "\nmine " in text, shots)


LEVELS = list(read_levels())


@dataclass
class Soak:
    """What the visitors and the operator share."""

    binary: str
    arcade: Path
    counts: Counter[str] = field(default_factory=Counter)
    faults: list[str] = field(default_factory=list)
    visits: dict[str, "Visit"] = field(default_factory=dict)
    acknowledged: set[Entry] = field(default_factory=set)
    owed: set[Entry] = field(default_factory=set)  # The arcade must hold these now.
    copies: dict[Path, set[Entry]] = field(default_factory=dict)  # Each must hold its entries.
    banned: set[str] = field(default_factory=set)  # These have been banned at some time.
    crowds: list[int] = field(default_factory=list)  # So many were on as each event struck.
    full_until: float = 0
    closing: bool = False

    def fault(self, text: str) -> None:
        self.faults.append(text)
        print("FAULT:", text, flush=True)


@dataclass
class Player:
    """A player never comes back to a level, so that no later game can hide a lost entry.

    The one exception is a better game, straight after one in which a throw was wasted."""

    name: str  # It is their key too.
    chance: random.Random
    levels: list[Level]
    finished: dict[str, int] = field(default_factory=dict)  # Each board has its latest throws.
    unfinished: tuple[Level, str] | None = None  # The text is its throw_count().


class Visit:
    def __init__(self, soak: Soak, player: Player, terminal: Terminal) -> None:
        self.soak, self.player, self.terminal = soak, player, terminal
        self.screen, self.text = Screen(), ""
        self.changed = asyncio.Event()
        self.ranked_boards: set[str] = set()  # The screen shows a rank on each of these.
        self.farewell = ""
        self.admitted = self.hung_up = self.killed = False

    def read(self) -> None:
        """Looks at each whole frame that has come, and at the last words of an ended visit."""
        terminal, ended = self.terminal, self.status() is not None
        while not self.hung_up and select.select([terminal.line], [], [], 0)[0]:
            terminal.queued += os.read(terminal.line, 1 << 16)
            terminal.deliver()
        *frames, terminal.shown = terminal.shown.split(FRAME_END)
        for frame in frames:
            before, self.text = self.text, self.look_at(frame)
            if "PAUSED" in self.text and "PAUSED" not in before:
                terminal.type(b"p")
            self.changed.set()
        if ended and terminal.shown:
            self.farewell += terminal.shown.decode(errors="replace")
            self.look_at(terminal.shown)
            terminal.shown.clear()

    def look_at(self, output: bytearray) -> str:
        """Notes each rank that appears, and returns the text on the screen."""
        self.screen.feed(output.decode(errors="replace"))
        text = self.screen.text()
        boards = {LEVELS[int(number) - 1].name for number in RANK_IN_TITLE.findall(text)}
        boards.update(RANK_IN_NOTICE.findall(text))
        for board in boards - self.ranked_boards:
            entry = Entry(self.player.name, board, self.player.finished[board])
            self.soak.acknowledged.add(entry)
            self.soak.owed.add(entry)
        self.ranked_boards = boards
        return text

    async def see(self, pattern: str, seconds: float = STUCK_SECONDS) -> re.Match[str]:
        try:
            async with asyncio.timeout(seconds):
                while not (found := re.search(pattern, self.text)):
                    self.changed.clear()
                    await self.changed.wait()
        except TimeoutError:
            raise TimeoutError(f"waited in vain for {pattern!r}") from None
        return found

    async def press(self, keys: bytes, pattern: str) -> re.Match[str]:
        self.terminal.type(keys)
        return await self.see(pattern)

    async def select_row(self, label: str, key: bytes) -> None:
        while (row := (await self.see(CHOSEN.format(r"(\w+)")))[1]) != label:
            await self.press(key, CHOSEN.format(rf"(?!{row}\b)\w"))

    async def arrive(self) -> bool:
        """Returns whether the visitor has reached the menu."""
        if "Welcome" in (await self.see(f"Welcome|{MENU}|{IN_GAME}"))[0]:
            name = self.player.name.encode()
            answer = (await self.press(name + ENTER, f"{MENU}|{DISK_FULL}|busy"))[0]
            if answer in (DISK_FULL, "busy"):
                self.soak.counts["sign-ups put off"] += 1
                return False
        self.admitted = True
        if not re.search(MENU, self.text):
            self.soak.counts["seats in the melee taken again"] += 1
            await self.press(BACK, MENU)
        return True

    def throw_count(self) -> str:
        """Returns a pattern for the level's number and the large digits of its count of throws."""
        lines = [line[WIDTH - 16 :] for line in self.text.splitlines()[1:7]]
        return r"\n.*".join(map(re.escape, lines))

    async def throw(self, angle: int, power: int) -> None:
        aim = await self.see(r"angle +(\d+).*\n power +(\d+)%")
        turns = ((angle - int(aim[1]) + 180) % 360 - 180) // ANGLE_STEP
        pushes = (power - int(aim[2])) // POWER_STEP
        keys = b"a" * turns + b"d" * -turns + b"w" * pushes + b"s" * -pushes
        await self.press(keys, rf"angle +{angle} .*\n power +{power}%")
        await self.press(b"t", rf"\A(?![\s\S]*{self.throw_count()})")
        await self.see("at rest|CLEARED")

    async def solve(self, level: Level, may_stop: bool) -> bool:
        """Plays the level's shots, and returns whether the title shows a rank."""
        player = self.player
        while len(level.shots) > 1:
            player.unfinished = None
            await self.throw(*level.shots[0])
            level = level._replace(shots=level.shots[1:], thrown=level.thrown + 1)
            player.unfinished = level, self.throw_count()
            if may_stop and player.chance.random() < 0.15:
                return False
        player.unfinished = None
        player.finished[level.name] = level.thrown + 1
        await self.throw(*level.shots[0])
        if player.chance.random() < 0.1:  # The visitor does not wait for the rank.
            return False
        return (await self.see("on the board ★|not on the board:"))[0].endswith("★")

    async def play_level(self, level: Level, wasted: bool) -> bool:
        began = time.monotonic()
        await self.select_row("level", DOWN)
        await self.press(ENTER, "par  best")
        await self.press(HOME + DOWN * (level.number - 1) + ENTER, f"LEVEL {level.number} of")
        shots = [WASTED_SHOT] * wasted + level.shots
        ranked = await self.solve(level._replace(shots=shots), may_stop=not wasted)
        excused = began < self.soak.full_until or self.player.name in self.soak.banned
        if "not on the board:" in self.text and not excused:
            self.soak.fault(f"{self.player.name} was refused a rank:\n{self.text}")
        await self.press(BACK, "par  best")
        await self.press(BACK, MENU)
        return ranked

    async def continue_level(self, rest: Level, throw_count: str) -> None:
        """A kill, a restore or a full disk may have left an older save, which is not played."""
        self.player.unfinished = None
        await self.select_row("Campaign", UP)
        if "Continue" not in self.text:
            return
        await self.select_row("Continue", UP)
        await self.press(ENTER, r"LEVEL \d+ of")
        if re.search(throw_count, self.text) and "at rest" in self.text:
            await self.see(r"\A(?![\s\S]*PAUSED)")
            ranked = await self.solve(rest, may_stop=False)
            self.soak.counts["continued games that ranked"] += ranked
        await self.press(BACK, MENU)

    async def play_melee(self) -> None:
        await self.select_row("Public", DOWN)
        self.terminal.type(ENTER)
        with contextlib.suppress(TimeoutError):  # The melee may be full, or closed by a full disk.
            await self.see(IN_GAME, MELEE_SECONDS)
        flown = False
        for _ in range(MELEE_SECONDS):
            await asyncio.sleep(1)
            flying = "tab    target" in self.text
            self.soak.counts["games of public melee"] += flying and not flown
            flown |= flying
            asked = re.search("I am ready|take over", self.text)
            self.terminal.type(ENTER if asked else TAB * flying)
        await self.press(BACK, MENU)

    async def play(self) -> None:
        """Returns when the visitor wants to quit."""
        player, chance = self.player, self.player.chance
        if not await self.arrive():
            return
        while player.levels and chance.random() > 0.05:
            if player.unfinished:
                await self.continue_level(*player.unfinished)
            elif chance.random() < 0.1:
                await self.play_melee()
            else:
                level = player.levels.pop()
                wasted = chance.random() < 0.2 and not level.mined
                if await self.play_level(level, wasted) and wasted:
                    bettered = await self.play_level(level, wasted=False)
                    self.soak.counts["entries bettered"] += bettered

    def status(self) -> int | None:
        """Returns the exit status, or the negated signal, once the process has ended."""
        ended = os.waitid(os.P_PID, self.terminal.pid, os.WEXITED | os.WNOHANG | os.WNOWAIT)
        if not ended:
            return None
        return ended.si_status if ended.si_code == os.CLD_EXITED else -ended.si_status

    def hang_up(self) -> None:
        """Closes the terminal, but leaves its number open for `running` to close."""
        self.hung_up = True
        asyncio.get_running_loop().remove_reader(self.terminal.line)
        with open(os.devnull) as nothing:
            os.dup2(nothing.fileno(), self.terminal.line)
        os.kill(self.terminal.pid, signal.SIGHUP)

    async def last(self) -> str:
        """Plays until either side ends the visit, and returns how the visitor has ended it."""
        chance = self.player.chance
        drop_at = time.monotonic() + chance.expovariate(1 / MEAN_VISIT_SECONDS)
        playing = asyncio.create_task(self.play())
        while self.status() is None and not playing.done():
            if self.admitted and (time.monotonic() > drop_at or self.soak.closing):
                break
            await asyncio.sleep(POLL_SECONDS)
        done = not playing.cancel()
        self.read()
        if done and playing.exception():
            self.soak.fault(f"{self.player.name} {playing.exception()!r}:\n{self.text}")
        if self.status() is not None:
            return ""
        if done or self.soak.closing:
            self.terminal.type(QUIT)
            return "visits that were quit"
        if chance.random() < 0.3:
            self.killed = True
            kill_with_writers(self.terminal)
            return "drops by SIGKILL"
        self.hang_up()
        return "drops by a closed terminal"

    async def attend(self) -> None:
        """Sees the visit through, and requires a good reason for the way in which it has ended."""
        soak, name = self.soak, self.player.name
        ending = await self.last()
        deadline = time.monotonic() + STUCK_SECONDS
        while (status := self.status()) is None and time.monotonic() < deadline:
            await asyncio.sleep(POLL_SECONDS)
        self.read()
        statuses, expected = [0, 1], True
        if "being restored" in self.farewell:
            ending, statuses = "visits ended by a restore", [0]
        elif "is banned" in self.farewell:
            ending, expected = "visits ended or refused by a ban", name in soak.banned
        elif DISK_FULL in self.farewell and not (self.admitted or ending):
            ending = "refused while the disk was full"
            expected = self.terminal.started < soak.full_until
        elif not ending:
            ending, expected = "visits that ended otherwise", False
        elif name not in soak.banned:
            statuses = [0]
        soak.counts[ending] += 1
        if not expected or status not in statuses + [-signal.SIGKILL] * self.killed:
            soak.fault(f"{name}, among the {ending}, had status {status}: {self.farewell[-300:]!r}")


async def keep_visiting(soak: Soak, number: int) -> None:
    """A player who has taken up every level makes way for a newcomer."""
    chance, loop = random.Random(f"{SEED} {number}"), asyncio.get_running_loop()
    await asyncio.sleep(chance.uniform(0, 5))
    for serial in itertools.count(number, CROWD):
        # The shorter levels tend to come last in the list, and so are played first.
        levels = sorted(LEVELS, key=lambda level: -len(level.shots) * chance.uniform(1, 3))
        player = Player(f"v{serial}", chance, levels)
        command = visit_command(soak.binary, soak.arcade, player.name, FLAGS)
        while player.levels:
            if soak.closing:
                return
            with running(command, SMALL, survives=False) as terminal:
                soak.counts["visits"] += 1
                visit = soak.visits[player.name] = Visit(soak, player, terminal)
                loop.add_reader(terminal.line, visit.read)
                await visit.attend()
                loop.remove_reader(terminal.line)
                del soak.visits[player.name]
            await asyncio.sleep(chance.uniform(0.2, 2))


class Operator:
    def __init__(self, soak: Soak) -> None:
        self.soak, self.chance = soak, random.Random(SEED)
        self.shelf = soak.arcade.parent  # This is on another disk than the arcade.

    async def run(self, *words: str | Path, works: bool = True) -> str | None:
        """Returns the action's output, or None if it has failed."""
        command = [self.soak.binary, "arcade", str(self.soak.arcade), *map(str, words)]
        said = await asyncio.to_thread(
            subprocess.run, command, capture_output=True, text=True, timeout=STUCK_SECONDS
        )
        if said.returncode != (0 if works else 1):
            self.soak.fault(f"`{words[0]}` had status {said.returncode}: {said.stderr}")
        return None if said.returncode else said.stdout

    def read_screens(self) -> None:
        """Whatever has been shown by now counts as acknowledged by now."""
        for visit in self.soak.visits.values():
            visit.read()

    async def back_up(self) -> Path:
        soak = self.soak
        folder = self.shelf / f"backup-{len(soak.copies)}"
        self.read_screens()
        owed = set(soak.owed)
        if await self.run("backup", folder):
            soak.counts["backups"] += 1
            soak.copies[folder] = owed
        return folder

    async def restore(self, backup: Path) -> None:
        """The data that is replaced must still hold even the entries that the restore undoes."""
        soak = self.soak
        if not await self.run("restore", backup):
            return
        soak.counts["restores"] += 1
        self.read_screens()
        replaced = self.shelf / f"replaced-{len(soak.copies)}"
        soak.copies[replaced], soak.owed = soak.owed, set(soak.copies[backup])
        await asyncio.to_thread(shutil.move, max(soak.arcade.glob("replaced-*")), replaced)

    async def ban(self) -> None:
        """Bans somebody who has entries, and who is on if any such player is."""
        soak = self.soak
        names = {entry.player for entry in soak.owed} - soak.banned
        if not names:
            return
        name = self.chance.choice(sorted(names & soak.visits.keys() or names))
        soak.banned.add(name)
        if not await self.run("ban", name):
            return
        soak.counts["bans"] += 1
        for board in json.loads(await self.run("--json") or "{}").get("boards", []):
            if any(entry["name"] == name for entry in board["entries"]):
                soak.fault(f"{name} is banned, but is shown on {board['name']}")

    async def keep_full(self, filling: IO[bytes], seconds: float) -> None:
        """Takes all the room, and takes again whatever the arcade frees in that time."""
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline:
            await asyncio.sleep(POLL_SECONDS)
            await asyncio.to_thread(fill_disk, filling)

    async def strike_full_disk(self, backup: Path) -> Path:
        """Meanwhile `backup` and `ban` must work, and `restore` must fail and change nothing."""
        self.soak.full_until = math.inf
        with tempfile.TemporaryFile(dir=self.soak.arcade, buffering=0) as filling:
            await self.keep_full(filling, FULL_SECONDS / 3)
            self.soak.counts["full disks"] += 1
            await self.run("restore", backup, works=False)
            await self.keep_full(filling, FULL_SECONDS / 3)
            backup = await self.back_up()
            await self.keep_full(filling, FULL_SECONDS / 3)
            await self.ban()
        self.soak.full_until = time.monotonic()
        return backup

    async def work(self, seconds: float) -> None:
        """The rounds take turns to restore an ordinary backup, and one made on a full disk."""
        rounds = max(LEAST_ROUNDS, round(seconds / ROUND_SECONDS))
        # A round has five steps, of which the full disk takes two. The crowd gathers in two more.
        start, steps = time.monotonic(), itertools.count(2)
        step_seconds = seconds / (5 * rounds + 2)

        async def pause() -> None:
            due = start + step_seconds * (next(steps) + self.chance.uniform(-0.2, 0.2))
            await asyncio.sleep(max(due - time.monotonic(), FULL_SECONDS / 2))
            self.soak.crowds.append(sum(visit.admitted for visit in self.soak.visits.values()))
            reap_orphans(self.soak)

        for number in range(rounds):
            await pause()
            backups = [await self.back_up()]
            await pause()
            await self.ban()
            await pause()
            backups.append(await self.strike_full_disk(backups[0]))
            next(steps)
            await pause()
            await self.restore(backups[number % 2])
        await asyncio.sleep(max(start + seconds - time.monotonic(), ROUND_SECONDS / 4))


def fill_disk(filling: IO[bytes]) -> None:
    with contextlib.suppress(OSError):
        while filling.write(bytes(1 << 20)):
            pass


def reap_orphans(soak: Soak) -> None:
    """Rooms and jobs that outlive their visits fall to process 1, which sees how they end."""
    children = set(map(int, Path("/proc/1/task/1/children").read_text().split()))
    for pid in children - {visit.terminal.pid for visit in soak.visits.values()}:
        ended, status = os.waitpid(pid, os.WNOHANG)
        if ended and os.waitstatus_to_exitcode(status) not in (0, -signal.SIGKILL):
            soak.fault(f"a room or a job had status {os.waitstatus_to_exitcode(status)}")


async def run_soak(soak: Soak, seconds: float) -> None:
    asyncio.get_running_loop().set_exception_handler(lambda _, error: soak.fault(str(error)))
    async with asyncio.TaskGroup() as tasks:
        for number in range(CROWD):
            tasks.create_task(keep_visiting(soak, number))
        await Operator(soak).work(seconds)
        soak.closing = True
    await asyncio.sleep(1)
    reap_orphans(soak)


def check(soak: Soak, folder: Path, owed: set[Entry], sound_replays: set[str]) -> set[Entry]:
    """Checks one database, and returns the acknowledged entries that it holds or has bettered."""
    with contextlib.closing(sqlite3.connect(folder / "arcade.db")) as tables:
        damage = [row for row in tables.execute("PRAGMA integrity_check") if row != ("ok",)]
        damage += tables.execute("PRAGMA foreign_key_check")
        rows = tables.execute(
            "SELECT key, boards.name, score, coalesce(text, '') FROM entries"
            " JOIN boards ON boards.id = board LEFT JOIN keys USING (player)"
            " LEFT JOIN replays ON entry = entries.id"
        ).fetchall()
    if damage:
        soak.fault(f"{folder.name} is damaged: {damage}")
    path = soak.arcade.parent / "entry.replay"
    for key, board, _, replay in rows:
        if replay in sound_replays:
            continue
        path.write_text(replay)
        said = subprocess.run([soak.binary, "replay", "--check", path], capture_output=True)
        if said.returncode == 0:
            sound_replays.add(replay)
        else:
            soak.fault(f"{folder.name} has no sound replay for {key} on {board}: {said.stderr!r}")
    best = {(key, board): throws for key, board, throws, _ in rows}
    held = set()
    for entry in sorted(soak.acknowledged):
        throws = best.get((f"ssh-ed25519 {entry.player}", entry.board))
        if throws is not None and throws <= entry.throws:
            held.add(entry)
        elif entry in owed:
            soak.fault(f"{folder.name} has lost {entry}; the throws that it holds are {throws}")
    return held


def report_soak(soak: Soak) -> int:
    report, counts = Report(), soak.counts
    replays: set[str] = set()
    held = check(soak, soak.arcade, soak.owed, replays)
    for folder, owed in soak.copies.items():
        check(soak, folder, owed, replays)
    for what, least in LEAST_COUNTS.items():
        report.add("the run", what, counts.pop(what, 0), least=least)
    for what, count in sorted(counts.items()):
        report.add("the run", what, count)
    report.add("the run", "fewest on as an event struck", min(soak.crowds), least=LEAST_ON)
    checked = soak.owed.union(*soak.copies.values())
    hidden = sum(entry.player in soak.banned for entry in checked)
    report.add("entries", "acknowledged", len(soak.acknowledged))
    report.add("entries", "checked, in any database", len(checked), least=LEAST_CHECKED)
    report.add("entries", "of those, banned players'", hidden, least=LEAST_ROUNDS)
    report.add("entries", "checked in the final database", len(soak.owed), least=LEAST_KEPT)
    report.add("entries", "undone by a restore", len(soak.acknowledged - soak.owed - held), least=1)
    report.add("the check", "databases", 1 + len(soak.copies))
    report.add("the check", "different replays", len(replays))
    report.add("the check", "faults", len(soak.faults), 0)
    return report.finish()


def enter_namespace() -> int:
    """Runs this program again as process 1, so that no mount and no process outlasts it."""
    unshare = ["unshare", "--mount", "--pid", "--kill-child", "--mount-proc"]
    unshare += ["--map-root-user"] if os.geteuid() else []
    trial = [*unshare, "mount", "-t", "tmpfs", "soak", tempfile.gettempdir()]
    said = subprocess.run(["/usr/bin/env", *trial], capture_output=True, text=True)
    if said.returncode != 0:
        print(f"the soak needs root or user namespaces for its small disk: {said.stderr.strip()}")
        return SKIPPED
    return subprocess.call([*unshare, sys.executable, *sys.argv], env={**os.environ, INSIDE: "1"})


@contextlib.contextmanager
def small_arcade(megabytes: int) -> Iterator[Path]:
    with new_arcade() as arcade:
        limits = (arcade / "limits").read_text()
        options = f"size={megabytes}m,mode=700"
        subprocess.run(["mount", "-t", "tmpfs", "-o", options, "soak", arcade], check=True)
        try:
            (arcade / "limits").write_text(limits)
            yield arcade
        finally:
            subprocess.run(["umount", "--lazy", arcade], check=True)


def main(binary: str, seconds: str | int = USUAL_SECONDS) -> int:
    if INSIDE not in os.environ:
        return enter_namespace()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # Process 1 would ignore it.
    with small_arcade(DISK_MEGABYTES_A_ROUND * (1 + int(seconds) // ROUND_SECONDS)) as arcade:
        soak = Soak(os.path.abspath(binary), arcade)
        asyncio.run(run_soak(soak, int(seconds)))
        return report_soak(soak)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if 1 < len(sys.argv) < 4 else __doc__)
