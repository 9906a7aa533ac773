#!/usr/bin/env python3
"""A first pilot for Melee: take three fuel, and then catch a ball that has less.

Three ways to improve it:
  - Steer round the mines. A crash costs a point, and all the fuel.
  - Keep away from balls with more fuel, and aim where the prey will be.
  - Add the word `boost` to an answer, to get away or to ram the crown.
"""
import sys
from typing import NamedTuple

SPEED = 0.12
ENOUGH_FUEL = 3


class Ball(NamedTuple):
    place: complex  # complex numbers make handy vectors
    velocity: complex
    fuel: int
    shielded: bool


def read_ball(words: list[str]) -> Ball:
    """Reads the words after `ball`. The manual, spaceballs-pilot(7), has them all."""
    place = complex(float(words[1]), float(words[2]))
    velocity = complex(float(words[3]), float(words[4]))
    return Ball(place, velocity, fuel=int(words[7]), shielded=words[11] != "0")


def steer(tick: int, own: Ball, rivals: list[Ball], fuel: list[complex]) -> complex:
    """Returns the direction in which to thrust."""
    prey = [ball.place for ball in rivals if ball.fuel < own.fuel and not ball.shielded]
    hunting = own.fuel >= ENOUGH_FUEL and len(prey) > 0
    targets = prey if hunting else fuel
    goal = min(targets, key=lambda place: abs(place - own.place), default=own.place)
    way = goal - own.place
    # Whoever watches sees the drawing in the arena, and the log beside it.
    print(f"draw line {own.place.real} {own.place.imag} {goal.real} {goal.imag}")
    if tick % 100 == 1:
        print("hunting" if hunting else "collecting", f"{abs(way):.2f} away", file=sys.stderr)
    return way / (abs(way) or 1) * SPEED - own.velocity


def main() -> None:
    game = side = ""
    tick = 0
    balls: dict[str, Ball] = {}
    fuel: list[complex] = []
    for line in sys.stdin:
        keyword, *words = line.split()
        if keyword == "ball":
            balls[words[0]] = read_ball(words)
        elif keyword == "fuel":
            fuel.append(complex(float(words[0]), float(words[1])))
        elif keyword == "tick":
            tick, balls, fuel = int(words[0]), {}, []
        elif keyword == "go":
            own = balls.pop(side, None)  # a ball that is out of play has no `ball` line
            print("draw clear")
            thrust = steer(tick, own, list(balls.values()), fuel) if own else 0j
            print(f"{thrust.real:.4f} {thrust.imag:.4f}", flush=True)
        elif keyword == "side":
            side = words[0]
        elif keyword == "game":
            game = words[0]
        elif keyword == "start":
            if game != "melee":
                sys.exit("This pilot needs --game melee.")
            print("ready starter", flush=True)


if __name__ == "__main__":
    main()
