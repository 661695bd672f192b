"""Joins a vehicle and its sensors to `hover-nav drive`, and judges by the truth."""

import json
import math
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np
from house import BallastTank, House
from round_spaces import Culvert, RoundTank
from sensors import Odometry, Touch
from space import Point, Space
from vehicles import DESIGNS, Vehicle

SPACES: dict[str, type[Space]] = {"house": House, "ballast": BallastTank, "tank": RoundTank, "culvert": Culvert}
# An inspection ends this near to where it began, m.
HOME_TOLERANCE = 0.4
# A goal that takes longer than this has failed, s.
GOAL_TIME = 600
# The start, the goals and the marks have this much room to spare around the body, m.
SPARE_ROOM = 0.15
# The chance on each line that the robot marks its place in a room that has no mark yet.
MARKING_CHANCE = 0.002


@dataclass(frozen=True)
class Setup:
    body: str
    sensor: str
    seed: int
    # 0 is perfect odometry, and 1 is ordinary.
    drift: float = 1.0
    touch_noise: float = math.radians(2)
    space: str = "house"


@dataclass(frozen=True)
class Outcome:
    # None if the robot says that it is there.
    error: str | None
    # The true distance from the goal, m.
    miss: float
    seconds: float


class Flight:
    """Use it in a `with` statement. With a `folder`, the space is imported there, and is the robot's map."""

    def __init__(self, setup: Setup, folder: Path | None = None, *options: str) -> None:
        design = DESIGNS[setup.body]
        self.random = np.random.default_rng(setup.seed)
        self.space = SPACES[setup.space](setup.seed)
        self.map_radius = design.cross_radius if self.space.has_manholes else design.radius
        self.margin = design.radius + SPARE_ROOM
        self.start = self.space.random_spot(self.margin)
        self.vehicle = Vehicle(design, self.space.mjcf(), self.start, self.random.uniform(-math.pi, math.pi))
        self.odometry = Odometry(self.vehicle, setup.drift, self.random)
        self.touch = Touch(self.vehicle, setup.sensor, setup.touch_noise, self.random)
        # The error and the uncertainty on each line on which the robot had a pose, m.
        self.errors: list[tuple[float, float]] = []
        self.faults: set[str] = set()

        parameters = design.parameters() | self.touch.parameters() | {"map_to_odom": "0,0,0,0"}
        command = ["hover-nav", "drive", *options, *(f"--set={name}={value}" for name, value in parameters.items())]
        if folder:
            command += ["--map", str(self.imported(folder))]
        self.navigator = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.navigator.communicate()

    def imported(self, folder: Path) -> Path:
        world, map_file = folder / "space.sdf", folder / "space.yaml"
        world.write_text(self.space.sdf())
        # Rounded up to a centimetre, so that the robot fits every link.
        radius = math.ceil(100 * self.map_radius) / 100
        command = ["hover-nav", "import", str(world), "-o", str(map_file), f"--radius={radius}"]
        command.append("--seed-point=" + ",".join(map(str, self.start)))
        subprocess.run(command, check=True, capture_output=True)
        return map_file

    def tick(self, **orders: Any) -> Any:
        """Sends one line, and flies by the answer."""
        assert self.navigator.stdin and self.navigator.stdout
        line = self.odometry.measure() | self.touch.measure() | orders
        print(json.dumps(line), file=self.navigator.stdin, flush=True)
        answer = json.loads(self.navigator.stdout.readline())
        if answer["pose"]:
            self.errors.append((math.dist(answer["pose"][:3], self.vehicle.position), answer["uncertainty"]))
        if "fault" in answer:
            self.faults.add(answer["fault"]["name"])
        self.vehicle.fly(answer["velocity"], answer["yaw_rate"])
        return answer

    def go(self, place: str | Point, truly: Point) -> Outcome:
        return self.carry_out(truly, goal={"place": place, "timeout": GOAL_TIME})

    def inspect(self) -> Outcome:
        """Every region, and then back to the start."""
        inspection = {"inspect": "all", "on_failure": "skip"}
        homeward = {"go": self.start, "tolerance": HOME_TOLERANCE}
        return self.carry_out(self.start, mission={"steps": [inspection, homeward]})

    def carry_out(self, truly: Point, **order: Any) -> Outcome:
        """`truly` is where the order is to end."""
        began = self.vehicle.time
        answer = self.tick(**order)
        while "ended" not in answer and "refused" not in answer:
            answer = self.tick()
        error = (answer.get("refused") or answer["ended"]).get("error")
        return Outcome(error, math.dist(self.vehicle.position, truly), self.vehicle.time - began)

    def tour(self, count: int) -> list[Outcome]:
        goals = [self.space.random_spot(self.margin) for _ in range(count)]
        return [self.go(goal, goal) for goal in goals]

    def explore(self, seconds: float) -> dict[str, Point]:
        """Until it ends or the time is up. Gives the true place of the mark that it has made in each room."""
        marks: dict[str, Point] = {}
        answer = self.tick(mode="explore")
        while self.vehicle.time < seconds and answer["mode"] == "explore" and not answer["exploration_complete"]:
            here = self.vehicle.position
            room = self.space.part_at(here, self.margin) if self.random.random() < MARKING_CHANCE else None
            name = f"spot_{room}"
            if room is None or name in marks:
                answer = self.tick()
            else:
                marks[name] = here
                answer = self.tick(mark=name)
        return marks
