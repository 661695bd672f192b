"""Flies a rigid body in MuJoCo through `hover-nav drive`, on odometry that drifts.

It needs hover-nav on the PATH, and `pip install mujoco`.
"""

import argparse
import sys
import tempfile
from pathlib import Path

from flight import SPACES, Flight, Outcome, Setup
from sensors import SENSORS
from vehicles import DESIGNS

# A goal counts as reached within this many metres.
NEAR_ENOUGH = 0.5


def fly(setup: Setup, goals: int, exploring_minutes: float, options: list[str]) -> list[Outcome]:
    if exploring_minutes:
        with Flight(setup, None, *options) as flight:
            marks = flight.explore(60 * exploring_minutes)
            print(f"It explored for {flight.vehicle.time / 60:.0f} minutes, and marked {len(marks)} rooms.")
            return [flight.go(name, truly) for name, truly in marks.items()]
    with tempfile.TemporaryDirectory() as folder, Flight(setup, Path(folder), *options) as flight:
        return flight.tour(goals)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("body", choices=DESIGNS)
    parser.add_argument("sensor", choices=SENSORS)
    parser.add_argument("--space", choices=SPACES, default="house")
    parser.add_argument("--seed", type=int, default=0, help="it chooses the space's details, the goals and the noise")
    parser.add_argument("--goals", type=int, default=5, help="how many to fly to, on an imported map")
    parser.add_argument(
        "--explore", type=float, default=0, metavar="MINUTES", help="make its own map, and fly to marks"
    )
    parser.add_argument("--record", metavar="FILE", help="record the flight, for `hover-nav view`")
    arguments = parser.parse_args()
    options = ["--record", arguments.record] if arguments.record else []
    setup = Setup(arguments.body, arguments.sensor, arguments.seed, space=arguments.space)
    outcomes = fly(setup, arguments.goals, arguments.explore, options)
    if not outcomes:
        sys.exit(
            "It had no goal to fly to. It marks a room only as it crosses the middle, so let it explore for longer."
        )
    for outcome in outcomes:
        print(f"{outcome.error or 'reached'} after {outcome.seconds:.0f} s, truly {outcome.miss:.2f} m from the goal")
    sys.exit(any(outcome.error or outcome.miss > NEAR_ENOUGH for outcome in outcomes))


if __name__ == "__main__":
    main()
