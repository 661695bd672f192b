#!/usr/bin/env python3
"""Writes config/worlds/ballast_tank.sdf and round_tank.sdf. Lengths are in metres."""

import math
from collections.abc import Iterator
from pathlib import Path

WORLDS = Path(__file__).resolve().parents[1] / "config/worlds"
PLATE = 0.02

BAY = (3.2, 3.0, 2.6)
# The y and z of the middle of each bulkhead's manhole, and a manhole's width and height.
MANHOLES = [(1.0, 1.1), (2.0, 1.5), (1.2, 1.6), (1.9, 1.0)]
MANHOLE = (0.6, 0.8)
# Stiffeners run along each side, the floor and the roof at these shares of the way across.
STIFFENERS = (0.25, 0.5, 0.75)
STIFFENER_DEPTH = 0.15

RADIUS = 4.5
HEIGHT = 5.0
SHELL_PLATES = 72
COLUMN_RADIUS = 0.25
LADDER_WIDTH = 0.44
LADDER_STANDOFF = 0.2
STRINGER = 0.06
RUNG = 0.025
RUNG_SPACING = 0.3

Triple = tuple[float, float, float]


def numbers(*values: float) -> str:
    return " ".join(f"{round(value, 4) + 0.0:g}" for value in values)


def box(middle: Triple, size: Triple, yaw: float = 0.0) -> str:
    return f"<pose>{numbers(*middle, 0, 0, yaw)}</pose><geometry><box><size>{numbers(*size)}</size></box></geometry>"


def block(low: Triple, high: Triple) -> str:
    x, y, z = ((a + b) / 2 for a, b in zip(low, high))
    length, width, height = (b - a for a, b in zip(low, high))
    return box((x, y, z), (length, width, height))


def ballast_tank() -> Iterator[str]:
    bay, width, height = BAY
    length = bay * (len(MANHOLES) + 1)
    for x in (-PLATE, length):
        yield block((x, -PLATE, -PLATE), (x + PLATE, width + PLATE, height + PLATE))
    for y in (-PLATE, width):
        yield block((0, y, -PLATE), (length, y + PLATE, height + PLATE))
    for z in (-PLATE, height):
        yield block((0, 0, z), (length, width, z + PLATE))
    for index, (y, z) in enumerate(MANHOLES, start=1):
        near, far = index * bay - PLATE / 2, index * bay + PLATE / 2
        left, right = y - MANHOLE[0] / 2, y + MANHOLE[0] / 2
        yield block((near, 0, 0), (far, left, height))
        yield block((near, right, 0), (far, width, height))
        yield block((near, left, 0), (far, right, z - MANHOLE[1] / 2))
        yield block((near, left, z + MANHOLE[1] / 2), (far, right, height))
    for share in STIFFENERS:
        for y in (0, width - STIFFENER_DEPTH):
            yield block((0, y, share * height), (length, y + STIFFENER_DEPTH, share * height + PLATE))
        for z in (0, height - STIFFENER_DEPTH):
            yield block((0, share * width, z), (length, share * width + PLATE, z + STIFFENER_DEPTH))


def round_tank() -> Iterator[str]:
    def cylinder(z: float, radius: float, length: float) -> str:
        shape = f"<cylinder><radius>{radius:g}</radius><length>{length:g}</length></cylinder>"
        return f"<pose>{numbers(0, 0, z, 0, 0, 0)}</pose><geometry>{shape}</geometry>"

    for z in (-PLATE / 2, HEIGHT + PLATE / 2):
        yield cylinder(z, RADIUS + 2 * PLATE, PLATE)
    yield cylinder(HEIGHT / 2, COLUMN_RADIUS, HEIGHT)
    reach = RADIUS + PLATE / 2
    # The plates overlap a little, so that no seam is open.
    size = (PLATE, RADIUS * math.tau / (SHELL_PLATES - 1), HEIGHT)
    for bearing in (index * math.tau / SHELL_PLATES for index in range(SHELL_PLATES)):
        yield box((reach * math.cos(bearing), reach * math.sin(bearing), HEIGHT / 2), size, bearing)
    x = RADIUS - LADDER_STANDOFF
    for y in (-LADDER_WIDTH / 2, LADDER_WIDTH / 2):
        yield box((x, y, HEIGHT / 2), (STRINGER, PLATE, HEIGHT))
    for rung in range(1, int(HEIGHT / RUNG_SPACING)):
        yield box((x, 0, rung * RUNG_SPACING), (RUNG, LADDER_WIDTH, RUNG))


def write(name: str, description: str, solids: Iterator[str]) -> None:
    look = "<transparency>0.75</transparency><material><diffuse>0.6 0.4 0.3 1</diffuse></material>"
    parts = "".join(
        f'        <collision name="c{index}">{solid}</collision>\n        <visual name="v{index}">{solid}{look}</visual>\n'
        for index, solid in enumerate(solids)
    )
    (WORLDS / f"{name}.sdf").write_text(f"""<?xml version="1.0"?>
<!-- {description} scripts/make_tanks.py writes this file. -->
<sdf version="1.9">
  <world name="{name}">
    <physics name="10ms" type="ignored"><max_step_size>0.01</max_step_size></physics>
    <light name="lamp" type="directional"><direction>0.3 0.5 -0.8</direction></light>
    <model name="steel">
      <static>true</static>
      <link name="steel">
{parts}      </link>
    </model>
  </world>
</sdf>
""")


if __name__ == "__main__":
    write("ballast_tank", "Five bays with stiffeners, joined by manholes of 600 x 800 mm.", ballast_tank())
    write("round_tank", "A round tank with a column in the middle, and a ladder up the wall.", round_tank())
