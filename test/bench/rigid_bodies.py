"""Each body with each touch sensor, in MuJoCo through `hover-nav drive`. `docs/figures.md` has the method.

Usage: python3 test/bench/rigid_bodies.py goals|marks|inspect|perfect
       [--space NAME] [--seeds FIRST COUNT] [--bodies ...] [--sensors ...]
"""

import argparse
import statistics
import sys
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[2] / "examples/rigid_bodies"))
from flight import SPACES, Flight, Outcome, Setup
from sensors import SENSORS
from vehicles import DESIGNS

FIRST_UNTUNED = 7200
GOALS = 20
EXPLORING_TIME = 4500
NOISY_TIME = 1200
NOISY_TOUCH = 0.25
WITHIN = 0.5
FALSE_CLAIM = 0.75


@dataclass
class Run:
    outcomes: list[Outcome]
    # Of the goals over that on perfect odometry, or of exploring or inspecting in minutes.
    time: float
    honest_share: float
    worst_error: float
    faults: set[str]


def judged(flight, outcomes, time):
    honest_share = statistics.mean(error <= 3 * uncertainty for error, uncertainty in flight.errors)
    return Run(outcomes, time, honest_share, max(error for error, _ in flight.errors), flight.faults)


def goals(setup):
    with tempfile.TemporaryDirectory() as folder:
        with Flight(replace(setup, drift=0), Path(folder), "--set=localization=off") as ideal:
            ideal.tour(GOALS)
        with Flight(setup, Path(folder)) as flight:
            return judged(flight, flight.tour(GOALS), flight.vehicle.time / ideal.vehicle.time)


def inspect(setup):
    with tempfile.TemporaryDirectory() as folder, Flight(setup, Path(folder)) as flight:
        return judged(flight, [flight.inspect()], flight.vehicle.time / 60)


def marks(setup):
    with Flight(setup) as flight:
        places = flight.explore(EXPLORING_TIME)
        minutes = flight.vehicle.time / 60
        return judged(flight, [flight.go(name, truly) for name, truly in places.items()], minutes)


def perfect(setup):
    with Flight(replace(setup, drift=0, touch_noise=NOISY_TOUCH)) as flight:
        places = flight.explore(NOISY_TIME)
        return judged(flight, [flight.go(name, truly) for name, truly in places.items()], NOISY_TIME / 60)


def row(runs):
    outcomes = [outcome for run in runs for outcome in run.outcomes]
    claims = [outcome.miss for outcome in outcomes if not outcome.error]
    trouble = Counter(outcome.error for outcome in outcomes if outcome.error)
    trouble.update(fault for run in runs for fault in run.faults)
    return (
        f"{sum(miss <= WITHIN for miss in claims)} of {len(outcomes)} | {sum(miss > FALSE_CLAIM for miss in claims)} | "
        f"{statistics.median(run.time for run in runs):.2f} | {statistics.mean(run.honest_share for run in runs):.1%} | "
        f"{max(run.worst_error for run in runs):.2f} | {dict(trouble)}"
    )


def main():
    trials = {trial.__name__: trial for trial in (goals, marks, inspect, perfect)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("trial", choices=trials)
    parser.add_argument("--space", choices=SPACES, default="house")
    parser.add_argument("--seeds", type=int, nargs=2, default=[FIRST_UNTUNED, 6], metavar=("FIRST", "COUNT"))
    parser.add_argument("--bodies", nargs="+", choices=DESIGNS, default=list(DESIGNS))
    parser.add_argument("--sensors", nargs="+", choices=SENSORS, default=SENSORS)
    arguments = parser.parse_args()
    first, count = arguments.seeds
    print("| Body | Sensor | Within 0.5 m | False claims | Time | Honest | Worst error, m | Trouble |")
    with ProcessPoolExecutor() as pool:
        cells = {
            (body, sensor): pool.map(
                trials[arguments.trial],
                [Setup(body, sensor, seed, space=arguments.space) for seed in range(first, first + count)],
            )
            for body in arguments.bodies
            for sensor in arguments.sensors
        }
        for (body, sensor), runs in cells.items():
            print(f"| {body} | {sensor} | {row(list(runs))} |", flush=True)


if __name__ == "__main__":
    main()
