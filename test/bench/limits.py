"""What `hover-nav` takes to refuse too much, and how its cost grows below the limits.

scripts/run python3 test/bench/limits.py [WORD]    # only the cases whose name has WORD
"""

import json
import math
import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

HEAD = "version: 1\nregions:\n"
PLAN = "plan {file} --from n0 --to n1 --alternatives 3"
IMPORT = "import {file} -o {file}.yaml"


def region(count, links=(), spread=1):
    side = math.isqrt(count)
    yield HEAD + "- name: r\n  nodes:\n"
    yield from (f"    n{i}: [{i % side * spread}, {i // side * spread}, 1.5]\n" for i in range(count))
    yield "  links:\n"
    yield from (f"  - {link}\n" for link in links)


def grid_links(count):
    side = math.isqrt(count)
    yield from ((i, i + 1) for i in range(count - 1) if (i + 1) % side)
    yield from ((i, i + side) for i in range(count - side))


def grid(count, form="[n{}, n{}]"):
    return region(count, (form.format(a, b, 1 + a / count) for a, b in grid_links(count)))


def tangle(count):
    rng = random.Random(1)
    return region(count, (f"[n{i % count}, n{rng.randrange(count)}]" for i in range(2 * count)))


def rooms(count, extra="", start=lambda i: i - 1):
    yield HEAD
    yield from (f"- {{name: r{i}, nodes: {{n{i}: [{i}, 0, 0]}}{extra.format(i)}}}\n" for i in range(count))
    yield "pipes:\n"
    yield from (f"- {{name: p{i}, from: n{start(i)}, to: n{i}}}\n" for i in range(1, count))


def one_line(count, quote=""):
    yield '{"version": 1, "regions": [{"name": "r", "links": [["n0", "n1"]], "nodes": {'.replace('"', quote)
    yield from (f"{', ' * (i > 0)}{quote}n{i}{quote}: [{i % 1000}, {i // 1000}, 1.5]" for i in range(count))
    yield "}}]}"


def route_graph(count):
    def feature(kind, coordinates, **properties):
        return json.dumps({"properties": properties, "geometry": {"type": kind, "coordinates": coordinates}})

    yield '{"features": [' + feature("Point", [0, 0], id=0)
    for i in range(1, count):
        yield "," + feature("Point", [i, 0], id=i) + "," + feature("LineString", [], startid=i - 1, endid=i)
    yield "]}"


def world(boxes):
    yield "<sdf><world name='w'><model name='m'><static>true</static><link name='l'>"
    for at, size in boxes:
        yield f"<collision><pose>{at} 0 0 0</pose><geometry><box><size>{size}</size></box></geometry></collision>\n"
    yield "</link></model></world></sdf>"


def pillars(count, pitch=4):
    side = math.isqrt(count)
    return world((f"{i % side * pitch} {i // side * pitch} 1.5", "1 1 3") for i in range(count))


def alias_bomb():
    yield HEAD + "metadata:\n  k0: &k0 [x]\n"
    yield from (f"  k{i}: &k{i} [{', '.join([f'*k{i - 1}'] * 9)}]\n" for i in range(1, 30))


REFUSED = {
    "A map of 129 MiB": (PLAN, lambda: ("#" * 1023 + "\n" for _ in range(129 << 10))),
    "2,000,001 nodes": (PLAN, lambda: region(2_000_001)),
    "2,000,001 nodes, on one line": (PLAN, lambda: one_line(2_000_001)),
    "2,000,001 nodes, as JSON": (PLAN, lambda: one_line(2_000_001, '"')),
    "An alias bomb": (PLAN, alias_bomb),
    "Lists nested 10 million deep": (PLAN, lambda: ("[" * 1000 for _ in range(10_000))),
    "A world 1,000 km across": (IMPORT, lambda: world([("0 0 0", "1e6 1e6 1e6")])),
    "A scan 6 km across": (IMPORT, lambda: ["# Octomap OcTree binary file\nres 0.1\ndata\nUU"]),
    "A billion alternatives": (PLAN + "000000000", lambda: grid(100)),
}
# Each with its smaller size.
GROWN = {
    "A grid": (PLAN, grid, 50_000),
    "A grid, checked": ("check {file}", grid, 50_000),
    "A grid with a radius on each link": (
        PLAN + " --radius 1",
        lambda count: grid(count, "{{between: [n{}, n{}], max_radius: {}}}"),
        30_000,
    ),
    "Nodes on one line": (PLAN, one_line, 50_000),
    "Nodes as JSON": (PLAN, lambda count: one_line(count, '"'), 50_000),
    "A corridor": (PLAN, lambda count: region(count, (f"[n{i - 1}, n{i}]" for i in range(1, count))), 50_000),
    "A star of links": (PLAN, lambda count: region(count, (f"[n0, n{i}]" for i in range(1, count))), 50_000),
    "Random links": (PLAN, tangle, 20_000),
    "One link, repeated": (PLAN, lambda count: region(4, ["[n0, n1]"] * count), 50_000),
    "Nodes at one position": (PLAN, lambda count: region(count, ["[n0, n1]"], spread=0), 50_000),
    "A row of regions": (PLAN, rooms, 20_000),
    "A star of regions": (PLAN, lambda count: rooms(count, start=lambda _: 0), 20_000),
    "Regions with one box, and items": (
        PLAN.replace("n0", "0,0,0"),
        lambda count: rooms(count, ", bounds: {{min: [0, 0, 0], max: [1, 1, 1]}}, items: {{dock: n{0}, i{0}: n{0}}}"),
        10_000,
    ),
    "An environment for each region": (
        PLAN + " --environment e0 --environment e1",
        lambda count: rooms(count, ", environment: e{}"),
        20_000,
    ),
    "A route graph": (IMPORT, route_graph, 10_000),
    "A world of pillars, imported": (IMPORT, pillars, 25),
    "A world of pillars, flown": ("simulate {file} --seconds 1 --start 2,2,1", pillars, 20_000),
}


def run(command, pieces):
    """The exit status, what it said, the seconds of CPU, and the peak resident MB."""
    with tempfile.TemporaryDirectory() as folder:
        file, said = Path(folder, "input"), Path(folder, "said")
        with file.open("w") as text:
            text.writelines(pieces)
        with said.open("w") as errors:
            words = ["hover-nav", *command.format(file=file).split()]
            process = subprocess.Popen(words, stdout=subprocess.DEVNULL, stderr=errors)
            _, status, usage = os.wait4(process.pid, 0)
            process.returncode = os.waitstatus_to_exitcode(status)
        return process.returncode, said.read_text(), usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def main(word=""):
    print("| Refusal | s | MB | It says |\n|---|---|---|---|")
    for name, (command, make) in REFUSED.items():
        if word in name:
            status, said, seconds, megabytes = run(command, make())
            assert status == 2, said
            print(f"| {name} | {seconds:.2f} | {megabytes:.0f} | {said.strip().rsplit(': ', 1)[1]} |", flush=True)
    print("\n| Input | Count | s | MB | Ten times it: time | Memory |\n|---|---|---|---|---|---|")
    for name, (command, make, count) in GROWN.items():
        if word in name:
            small, large = run(command, make(count)), run(command, make(10 * count))
            assert small[0] == large[0] == 0, small[1] + large[1]
            growth = f"x{large[2] / small[2]:.1f} | x{large[3] / small[3]:.1f}"
            print(f"| {name} | {count:,} | {small[2]:.2f} | {small[3]:.0f} | {growth} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
