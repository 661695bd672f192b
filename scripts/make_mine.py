#!/usr/bin/env python3
"""Writes config/worlds/mine.sdf: rock round galleries that follow the links and pipes of config/maps/mine.yaml."""

import itertools
import math
from collections.abc import Iterator
from pathlib import Path

import yaml

CONFIG = Path(__file__).resolve().parents[1] / "config"
# The rock is made of cubes of this side, m.
CUBE = 2
# A gallery leaves at least this much room round its line, m.
CLEARANCE = 1.0
WATER_LEVEL = -20

Cube = tuple[int, ...]

HEAD = f"""<?xml version="1.0"?>
<!-- The part-flooded mine of config/maps/mine.yaml. scripts/make_mine.py writes this file. -->
<sdf version="1.9">
  <world name="mine">
    <physics name="10ms" type="ignored"><max_step_size>0.01</max_step_size></physics>
    <light name="lamp" type="directional"><direction>0.3 0.5 -0.8</direction></light>
    <plugin filename="gz-sim-buoyancy-system" name="gz::sim::systems::Buoyancy">
      <graded_buoyancy>
        <default_density>1000</default_density>
        <density_change><above_depth>{WATER_LEVEL}</above_depth><density>1.2</density></density_change>
      </graded_buoyancy>
    </plugin>
    <model name="rock">
      <static>true</static>
      <link name="rock">
"""
TAIL = "      </link>\n    </model>\n  </world>\n</sdf>\n"


def lines() -> Iterator[tuple[list[float], list[float]]]:
    mine = yaml.safe_load((CONFIG / "maps/mine.yaml").read_text())
    nodes = {name: at for region in mine["regions"] for name, at in region["nodes"].items()}
    for link in (link for region in mine["regions"] for link in region["links"]):
        first, second = link["between"] if isinstance(link, dict) else link
        yield nodes[first], nodes[second]
    for pipe in mine["pipes"]:
        middle = [pipe["at"]] if "at" in pipe else []
        yield from itertools.pairwise([nodes[pipe["from"]], *middle, nodes[pipe["to"]]])


def cubes(low: Cube, high: Cube) -> set[Cube]:
    """Both corners are included."""
    return set(itertools.product(*(range(first, last + 1) for first, last in zip(low, high, strict=True))))


def galleries() -> set[Cube]:
    dug: set[Cube] = set()
    for start, end in lines():
        steps = math.ceil(4 * math.dist(start, end))
        for step in range(steps + 1):
            point = [a + (b - a) * step / steps for a, b in zip(start, end, strict=True)]
            low = tuple(math.floor((value - CLEARANCE) / CUBE) for value in point)
            dug |= cubes(low, tuple(math.ceil((value + CLEARANCE) / CUBE) - 1 for value in point))
    return dug


def around(dug: set[Cube], reach: int) -> set[Cube]:
    return {
        near for x, y, z in dug for near in cubes((x - reach, y - reach, z - reach), (x + reach, y + reach, z + reach))
    } - dug


def blocks(dug: set[Cube]) -> Iterator[tuple[Cube, Cube]]:
    """Each grows from a bare cube of the galleries' lining, for as long as it stays in the rock nearby."""
    bare, rock = around(dug, 1), around(dug, 3)
    while bare:
        corners = [list(min(bare)), list(min(bare))]
        for axis, (side, step) in itertools.product(range(3), ((1, 1), (0, -1))):
            while cubes(tuple(corners[0]), tuple(corners[1])) <= rock:
                corners[side][axis] += step
            corners[side][axis] -= step
        low, high = map(tuple, corners)
        bare -= cubes(low, high)
        yield low, high


def solid(index: int, low: Cube, high: Cube) -> str:
    middle = " ".join(f"{(first + last + 1) * CUBE / 2:g}" for first, last in zip(low, high, strict=True))
    size = " ".join(f"{(last + 1 - first) * CUBE}" for first, last in zip(low, high, strict=True))
    shape = f"<pose>{middle} 0 0 0</pose><geometry><box><size>{size}</size></box></geometry>"
    return (
        f'        <collision name="c{index}">{shape}</collision>\n'
        f'        <visual name="v{index}">{shape}<transparency>0.9</transparency></visual>\n'
    )


if __name__ == "__main__":
    solids = (solid(index, *block) for index, block in enumerate(blocks(galleries())))
    (CONFIG / "worlds/mine.sdf").write_text(HEAD + "".join(solids) + TAIL)
