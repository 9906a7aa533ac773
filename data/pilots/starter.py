#!/usr/bin/env python3
"""A first pilot for the spaceballs duel: take five fuel, and then catch the other ball.

`man spaceballs-pilot` describes the lines that it reads and writes. Three ways to improve it:

- It is slow, and stops at every fuel. Fly faster, and plan a route through several.
- It races for fuel that the other ball will reach first, and never flees when it is behind.
- It slides round one mine, but can get stuck between two.
"""
import sys

SPEED = 0.08
MINE_REACH = 0.06  # a ball touches a mine at this distance between their centres
WALL_REACH = 0.01


def keep_clear(wish: complex, away: complex, reach: float) -> complex:
    """Slow the part of a velocity that leads at an obstacle. `away` leads from that to the ball."""
    outward = away / abs(away)
    approach = -(wish.real * outward.real + wish.imag * outward.imag)
    allowed = 0.5 * (abs(away) - reach - 0.01)
    return wish + outward * max(0, approach - allowed)


def steer(here: complex, goal: complex, mines: list[complex]) -> complex:
    """Return the velocity that the ball should have."""
    way = goal - here
    wish = way / (abs(way) or 1) * SPEED
    for _ in range(3):  # avoiding one thing may lead into another
        for mine in mines:
            wish = keep_clear(wish, here - mine, MINE_REACH)
        for away in (here.real, here.real - 1, here.imag * 1j, (here.imag - 1) * 1j):
            wish = keep_clear(wish, away, WALL_REACH)
    return wish


def main() -> None:
    side = ""
    tick = 0
    balls: dict[str, list[float]] = {}
    fuel: list[complex] = []  # complex numbers make handy vectors
    mines: list[complex] = []
    for line in sys.stdin:
        keyword, *words = line.split()
        if keyword == "game":  # only the other games name themselves
            sys.exit("This pilot is for the duel: leave out --game.")
        elif keyword == "side":
            side = words[0]
        elif keyword == "start":
            print("ready starter", flush=True)
        elif keyword == "tick":
            tick, fuel, mines = int(words[0]), [], []
        elif keyword == "ball":
            balls[words[0]] = [float(word) for word in words[1:]]
        elif keyword == "fuel":
            fuel.append(complex(float(words[0]), float(words[1])))
        elif keyword == "mine":
            mines.append(complex(float(words[0]), float(words[1])))
        elif keyword == "go":
            own, other = balls[side], balls["blue" if side == "red" else "red"]
            here, velocity = complex(own[0], own[1]), complex(own[2], own[3])
            targets = fuel if fuel and own[6] < 5 else [complex(other[0], other[1])]
            goal = min(targets, key=lambda target: abs(target - here))
            thrust = steer(here, goal, mines) - velocity
            # Whoever watches sees the drawing in the arena, and the log beside it.
            print("draw line", here.real, here.imag, goal.real, goal.imag)
            print("draw label", goal.real, goal.imag, "target")
            if tick % 25 == 0:
                print(f"{abs(goal - here):.2f} to go, at {abs(velocity):.2f}", file=sys.stderr)
            print(thrust.real, thrust.imag, flush=True)


if __name__ == "__main__":
    main()
