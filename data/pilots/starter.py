#!/usr/bin/env python3
"""A first spaceballs pilot: take the nearest fuel, and with five, catch the other ball.

It knows nothing of walls or mines, so fly it under the guard:

    spaceballs match 'guard:exec:python3 starter.py' idle --games 10
"""
import sys

SPEED = 0.1


def main() -> None:
    side = ""
    tick = 0
    balls: dict[str, list[float]] = {}
    fuel: list[complex] = []  # complex numbers make handy vectors
    for line in sys.stdin:
        keyword, *words = line.split()
        if keyword == "side":
            side = words[0]
        elif keyword == "start":
            print("ready starter", flush=True)
        elif keyword == "tick":
            tick, fuel = int(words[0]), []
        elif keyword == "ball":
            balls[words[0]] = [float(word) for word in words[1:]]
        elif keyword == "fuel":
            fuel.append(complex(float(words[0]), float(words[1])))
        elif keyword == "go":
            own, other = balls[side], balls["blue" if side == "red" else "red"]
            here, velocity = complex(own[0], own[1]), complex(own[2], own[3])
            targets = fuel if fuel and own[6] < 5 else [complex(other[0], other[1])]
            goal = min(targets, key=lambda target: abs(target - here))
            way = goal - here
            thrust = way / (abs(way) or 1) * SPEED - velocity
            # Whoever watches sees the drawing in the arena, and the log beside it.
            print("draw line", here.real, here.imag, goal.real, goal.imag)
            print("draw label", goal.real, goal.imag, "target")
            if tick % 25 == 0:
                print(f"{abs(way):.2f} to go, at {abs(velocity):.2f}", file=sys.stderr)
            print(thrust.real, thrust.imag, flush=True)


if __name__ == "__main__":
    main()
