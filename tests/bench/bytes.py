#!/usr/bin/env python3
"""Usage: bytes.py SPACEBALLS LIBRARY [SEEDS]. The bytes of play at 80x24, on many seeds and in the
busiest four seconds. LIBRARY is built from simulated_time.c. Fails on a missed target."""

import math
import os
import random
import statistics
import sys
import tempfile
from collections.abc import Callable

sys.dont_write_bytecode = True
from simulation import (  # noqa: E402
    BALL_KEYS,
    KEYS_A_SECOND,
    SHIP_KEYS,
    Frame,
    play,
    random_keys,
)
from wire_terminal import ASTEROIDS, DUEL, LOOKS, MELEE, Report  # noqa: E402

DUEL_BUDGETS = {"lean": 4000, "256": 5000, "rgb": 15000}
CROWD_BUDGETS = {"lean": 8000, "256": 16000, "rgb": 30000}
MINUTE, WINDOW = 60, 4
MELEE_SECONDS = 120  # a whole round, since its finale is the most crowded part
FIRST_SEED = 1001
LEAST_CROWDED_FRAMES = 29
# The demo flies this much of a voyage, with each ship in turn. The second half has heavy builds.
VOYAGE_SECONDS, SEEDS_PER_VOYAGE = 900, 5
SHIPS = ["wren", "heron", "ox", "moth"]
SLOW_RATE, LEAST_SLOW_WRITES = 2000, 5

Player = Callable[[list[str], int], list[Frame]]  # plays a game with these options and this seed


def crowded_save(seed: int, ships: int) -> str:
    """Wave 12, which has the most and the fastest rocks, with its stones split twice."""
    chance = random.Random(seed)
    lines = ["spaceballs-save 4", "game asteroids", "revision 2", f"seats {ships}"]
    lines += [f"field arcade playing {seed} 1 0 99 2 off off off", "progress 0 9 12 0 0 0 0 0 0"]
    lines += ["feats" + " 0" * 13, "ship .5 .5 0 0 90 0 0 0 250 0 0 0 0"]
    lines += [f"partner {x} .3 0 0 90 0 0 0 250 0 0 0 0 0" for x in (0.2, 0.5, 0.8)[: ships - 1]]
    for number, kind in enumerate(["gold"] + ["iron"] * 4 + ["explosive"] * 3 + ["stone"] * 24):
        x, y, angle = chance.random(), chance.random(), chance.uniform(0, math.tau)
        velocity = f"{0.14 * math.cos(angle)} {0.14 * math.sin(angle)}"
        size = "0.021 small" if kind == "stone" else "0.042 medium"
        lines.append(f"rock {x} {y} {velocity} {size} {number} {kind} 0 0 0")
    lines += [f"enemy 0.1 {y} 0.15 0 drifting 0 0 0 saucer" for y in (0.1, 0.2, 0.9)]
    return "\n".join([*lines, "end", *["pilot gunner off off off off hand", "end"] * ships, ""])


def busiest(frames: list[Frame]) -> list[Frame]:
    """Returns the frames of the WINDOW that has the most bytes. The first picture counts too."""
    best, most, first, size = (0, 0), 0, 0, 0
    for last, (time, written) in enumerate(frames):
        size += len(written)
        while frames[first][0] <= time - WINDOW:
            size -= len(frames[first][1])
            first += 1
        if size > most:
            best, most = (first, last + 1), size
    return frames[best[0] : best[1]]


def rate(frames: list[Frame], seconds: int) -> int:
    return sum(len(written) for _, written in frames) // seconds


def by_second(frames: list[Frame]) -> list[list[int]]:
    """Returns the sizes of the frames in each second of a voyage."""
    seconds: list[list[int]] = [[] for _ in range(VOYAGE_SECONDS + 1)]
    for time, written in frames:
        seconds[int(time)].append(len(written))
    return seconds[:VOYAGE_SECONDS]


def report_voyages(report: Report, binary: str, library: str, count: int) -> None:
    def voyages(options: list[str]) -> list[list[list[int]]]:
        demo = [binary, "asteroids", "--rules", "voyage", "--demo", *options]
        setups = (["--seed", str(FIRST_SEED + i), "--ship", SHIPS[i % 4]] for i in range(count))
        return [by_second(play(library, demo + setup, VOYAGE_SECONDS)) for setup in setups]

    half = VOYAGE_SECONDS // 2
    for look, options in LOOKS.items():
        games = voyages(options)
        for part, span in {"early": slice(half), "late": slice(half, None)}.items():
            sizes = [sum(second) for game in games for second in game[span]]
            who, high = f"voyage, {part}, {look}", statistics.quantiles(sizes, n=20)[-1]
            report.add(who, "bytes a second, the mean", round(statistics.mean(sizes)), least=200)
            report.add(who, "bytes in 95% of seconds", round(high), CROWD_BUDGETS[look])
    # A frame may take several writes, each of which brings warnings and ships up to date.
    # A second with few bytes has few writes because little moves.
    seconds = [second for game in voyages(["--rate", str(SLOW_RATE)]) for second in game]
    writes = [len(second) for second in seconds if sum(second) > SLOW_RATE / 2]
    who, low = f"voyage, {SLOW_RATE} bytes a second", statistics.quantiles(writes, n=20)[0]
    report.add(who, "writes a second, the mean", statistics.mean(writes))
    report.add(who, "writes in 95% of seconds", low, least=LEAST_SLOW_WRITES)


def main(binary: str, library: str, seeds: int) -> int:
    def new_game(words: list[str], keys: list[bytes], seconds: int = MINUTE) -> Player:
        def player(options: list[str], seed: int) -> list[Frame]:
            command = [binary, *words, *options, "--seed", str(seed)]
            return play(library, command, seconds, random_keys(keys, seconds, seed) if keys else [])

        return player

    def crowded(ships: int) -> Player:
        def player(options: list[str], seed: int) -> list[Frame]:
            with tempfile.NamedTemporaryFile("w") as save:
                save.write(crowded_save(seed, ships))
                save.flush()
                return play(library, [binary, "resume", save.name, *options], MINUTE, [b"p"])

        return player

    scenes = {
        "duel": new_game(DUEL, []),
        "duel, flown": new_game(["duel"], BALL_KEYS),
        "asteroids": new_game(ASTEROIDS, []),
        "asteroids, flown": new_game(["asteroids"], SHIP_KEYS),
        "crowded waves": crowded(1),
        "crowded, four ships": crowded(4),
        "melee": new_game(MELEE, [], MELEE_SECONDS),
        "melee, flown": new_game(["melee", "--players", "8"], BALL_KEYS, MELEE_SECONDS),
    }
    report = Report()
    for name, player in scenes.items():
        for look, options in LOOKS.items():
            games = [player(options, FIRST_SEED + i) for i in range(seeds)]
            peak = max((busiest(game) for game in games), key=lambda span: rate(span, WINDOW))
            budget = (DUEL_BUDGETS if name.startswith("duel") else CROWD_BUDGETS)[look]
            seconds = MELEE_SECONDS if name.startswith("melee") else MINUTE
            who, mean = f"{name}, {look}", statistics.mean(rate(game, seconds) for game in games)
            report.add(who, "bytes a second, the mean", round(mean), least=200)
            report.add(who, "the busiest 4 s of any seed", rate(peak, WINDOW), budget)
            if name == "crowded waves":
                playing = [time for time, _ in peak if time > 1 / KEYS_A_SECOND]  # it opens paused
                frames = (len(playing) - 1) / (playing[-1] - playing[0])
                report.add(who, "frames a second in those", frames, least=LEAST_CROWDED_FRAMES)
    report_voyages(report, binary, library, math.ceil(seeds / SEEDS_PER_VOYAGE))
    return report.finish()


if __name__ == "__main__":
    if len(sys.argv) not in (3, 4):
        sys.exit(__doc__)
    paths = [os.path.abspath(path) for path in sys.argv[1:3]]
    sys.exit(main(paths[0], paths[1], int(sys.argv[3]) if len(sys.argv) == 4 else 20))
