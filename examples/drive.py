"""Explores a toy room through `hover-nav drive`, saves the map, and flies to a corner of it.

Usage: python3 examples/drive.py MAP_TO_WRITE, with hover-nav on the PATH.
Replace `Vehicle` with your own simulator or driver, and keep the rest.
"""

import json
import subprocess
import sys
from typing import Any

PERIOD = 0.05  # Seconds between lines.
RADIUS = 0.25
ROOM = (4.0, 3.0, 2.5)
CORNER = [3.0, 2.0, 1.8]


class Vehicle:
    """A ball in a box. It does as it is told, and never turns."""

    def __init__(self) -> None:
        self.time = 0.0
        self.position = [1.0, 1.0, 1.0]
        self.velocity = [0.0, 0.0, 0.0]
        self.contacts: list[list[float]] = []

    def measure(self) -> dict[str, Any]:
        return {
            "t": self.time,
            "position": self.position,
            "orientation": [0, 0, 0, 1],
            "velocity": self.velocity,
            "contacts": self.contacts,
        }

    def move(self, command: list[float]) -> None:
        self.time += PERIOD
        self.contacts = []
        for axis, side in enumerate(ROOM):
            wanted = self.position[axis] + command[axis] * PERIOD
            reached = min(max(wanted, RADIUS), side - RADIUS)
            if reached != wanted:
                point = [0.0, 0.0, 0.0]
                point[axis] = RADIUS if wanted > reached else -RADIUS
                self.contacts.append(point)
            self.velocity[axis] = (reached - self.position[axis]) / PERIOD
            self.position[axis] = reached


def tick(navigator: "subprocess.Popen[str]", vehicle: Vehicle, **orders: Any) -> Any:
    """Sends one line, and moves the vehicle by the answer."""
    assert navigator.stdin and navigator.stdout
    print(json.dumps(vehicle.measure() | orders), file=navigator.stdin, flush=True)
    answer = json.loads(navigator.stdout.readline())
    if "refused" in answer:
        sys.exit(answer["refused"]["message"])
    vehicle.move(answer["velocity"])
    return answer


def main(map_file: str) -> None:
    vehicle = Vehicle()
    command = ["hover-nav", "drive", "--set", "missing_axes=yaw"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as navigator:
        answer = tick(navigator, vehicle, mode="explore")
        while not answer["exploration_complete"]:
            answer = tick(navigator, vehicle)
        print(f"Explored the room in {vehicle.time:.0f} s.")

        answer = tick(navigator, vehicle, goal=CORNER, save_map=map_file)
        while "ended" not in answer:
            answer = tick(navigator, vehicle)
    if not answer["ended"]["reached"]:
        sys.exit(answer["ended"]["message"])
    print("Reached", json.dumps([round(value, 2) for value in vehicle.position]))


if __name__ == "__main__":
    main(sys.argv[1] if len(sys.argv) == 2 else sys.exit(__doc__))
