"""A closed space that is built of boxes, for MuJoCo and for `hover-nav import`."""

import math
import random
from abc import ABC, abstractmethod
from dataclasses import dataclass

Point = tuple[float, float, float]


@dataclass(frozen=True)
class Box:
    middle: Point
    size: Point
    # It is rolled about its own x, and then turned about z, rad.
    roll: float = 0.0
    yaw: float = 0.0

    def quaternion(self) -> str:
        """As w, x, y and z."""
        roll, yaw = self.roll / 2, self.yaw / 2
        parts = (
            math.cos(yaw) * math.cos(roll),
            math.cos(yaw) * math.sin(roll),
            math.sin(yaw) * math.sin(roll),
            math.sin(yaw) * math.cos(roll),
        )
        return " ".join(map(str, parts))


def turned(point: Point, yaw: float) -> Point:
    cos, sin = math.cos(yaw), math.sin(yaw)
    return cos * point[0] - sin * point[1], sin * point[0] + cos * point[1], point[2]


def words(point: Point, scale: float = 1.0) -> str:
    return " ".join(str(scale * value) for value in point)


class Space(ABC):
    """A seed chooses its details and its heading. Subclasses work in its own frame, and callers in the world's."""

    # A long body must turn to face some opening.
    has_manholes = False

    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.yaw = self.random.uniform(-math.pi, math.pi)
        self.boxes = [Box(self.in_world(box.middle), box.size, box.roll, box.yaw + self.yaw) for box in self.build()]

    @abstractmethod
    def build(self) -> list[Box]: ...

    @abstractmethod
    def own_spot(self, margin: float) -> Point: ...

    @abstractmethod
    def own_part_at(self, spot: Point, margin: float) -> int | None: ...

    def in_world(self, own_point: Point) -> Point:
        return turned(own_point, self.yaw)

    def random_spot(self, margin: float) -> Point:
        """At least `margin` from every wall."""
        return self.in_world(self.own_spot(margin))

    def part_at(self, spot: Point, margin: float) -> int | None:
        """The room or the stretch that holds this spot, at least `margin` from every wall."""
        return self.own_part_at(turned(spot, -self.yaw), margin)

    def mjcf(self) -> str:
        return "".join(
            f'<geom type="box" pos="{words(box.middle)}" quat="{box.quaternion()}" size="{words(box.size, 0.5)}"/>'
            for box in self.boxes
        )

    def sdf(self) -> str:
        collisions = "".join(
            f'<collision name="box_{index}"><pose>{words(box.middle)} {box.roll} 0 {box.yaw}</pose>'
            f"<geometry><box><size>{words(box.size)}</size></box></geometry></collision>"
            for index, box in enumerate(self.boxes)
        )
        model = f'<model name="space"><static>true</static><link name="walls">{collisions}</link></model>'
        return f'<sdf version="1.9"><world name="space">{model}</world></sdf>'
