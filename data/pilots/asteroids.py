#!/usr/bin/env python3
"""A first Asteroids pilot: stand still, and shoot at the nearest rock or enemy.

Three ways to improve it:
- Fire only what will hit, and only once at each rock: a miss ends the multiplier.
- Use the engine: dodge what is coming, and fetch the pick-ups.
- In a voyage, take cards of one family, since each adds damage for the others.
"""
import cmath
import math
import sys

FULL_TURN = 22.5  # the degrees that an answer of 1 turns, under all rules but classic
SHOT_SPEED = 0.9  # the usual one; the `fit` line has the true one
TOO_CLOSE = 0.04  # a danger whose edge is this near to the ship's middle is about to hit

Thing = tuple[str, complex, complex, float]  # what it is, its place, velocity and radius


def fly(here: complex, heading: float, dangers: list[Thing]) -> str:
    """Returns the answer: a turn, a thrust, and the buttons to press."""
    def gap(thing: Thing) -> float:
        return abs(thing[1] - here) - thing[3]

    jump = "jump" if any(gap(thing) < TOO_CLOSE for thing in dangers) else ""
    targets = [thing for thing in dangers if thing[0] in ("rock", "enemy")]
    if not targets:
        print("draw clear")
        return f"0 0 {jump}"
    _, place, velocity, radius = min(targets, key=gap)
    aim = place + velocity * abs(place - here) / SHOT_SPEED  # where the shot will meet it
    # Whoever watches sees the drawing on the field.
    print("draw circle", aim.real, aim.imag, radius + 0.03)
    bearing = math.degrees(cmath.phase(aim - here))
    error = (bearing - heading + 180) % 360 - 180
    fire = "fire" if abs(error) < 3 else ""
    return f"{error / FULL_TURN} 0 {fire} {jump}"


def main() -> None:
    greeting: dict[str, list[str]] = {}
    while "start" not in greeting:
        keyword, *words = input().split()
        greeting[keyword] = words
    if greeting.get("game") != ["asteroids"]:
        sys.exit("This pilot needs --game asteroids.")
    print("ready starter", flush=True)
    side, wave = greeting["side"][0], ""
    here, heading = 0j, 0.0  # complex numbers make handy vectors
    dangers: list[Thing] = []
    cards: list[str] = []
    for line in sys.stdin:
        keyword, *words = line.split()
        if keyword == "tick":
            dangers, cards = [], []
        elif keyword == "wave" and words[0] != wave:
            wave = words[0]
            print("wave", wave, "begins", file=sys.stderr)  # the log is shown beside the field
        elif keyword == "ship" and words[5] == side:
            here, heading = complex(float(words[0]), float(words[1])), float(words[6])
        elif len(words) > 5 and words[5] == "hostile":  # X Y VX VY RADIUS hostile ...
            x, y, vx, vy, radius = map(float, words[:5])
            dangers.append((keyword, complex(x, y), complex(vx, vy), radius))
        elif keyword == "card" and words[0] == side:
            cards.append(" ".join(words[3:]))
        elif keyword == "go" and cards:  # in a draft, the first number is the card to take
            print(cards.index("repair") if "repair" in cards else 0, 0, flush=True)
        elif keyword == "go":
            print(fly(here, heading, dangers), flush=True)


if __name__ == "__main__":
    main()
