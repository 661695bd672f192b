"""What the ROS tests share."""

import itertools
import json
import math
import random
from pathlib import Path

from diagnostic_msgs.msg import DiagnosticArray
from launching import launch_commands
from rclpy.qos import DurabilityPolicy, QoSProfile

ROOT = Path(__file__).resolve().parents[2]
HOUSE_MAP = ROOT / "config/maps/house.yaml"
HOUSE_MAP_WITH_SURFACES = ROOT / "config/maps/house_with_surfaces.yaml"
HOUSE_WORLD = ROOT / "config/worlds/house.sdf"
CHARGER = (11.4, 0.9, 3.8)
# The mock robot starts at a known place, and its odometry never drifts.
PLACED = {"map_to_odom": [0.0] * 4, "exact_odometry": True}
LATCHED = QoSProfile(depth=1, durability=DurabilityPolicy.TRANSIENT_LOCAL)


def with_parameters(command, **parameters):
    """A double underscore in a name stands for a dot."""
    settings = (f"{name.replace('__', '.')}:={json.dumps(value)}" for name, value in parameters.items())
    return command + [word for setting in settings for word in ("-p", setting)]


def node_command(namespace, map_file=HOUSE_MAP, **parameters):
    command = launch_commands("navigator.launch.xml", namespace=namespace, map=map_file)["hover_nav"]
    # The shipped map's folder is no place for a test's autosaves and recordings.
    return with_parameters(command, **{"autosave_period": 0.0, "recordings_mib": 0.0, **parameters})


def speed(twist):
    return math.hypot(twist.linear.x, twist.linear.y, twist.linear.z, twist.angular.z)


def wait_until_moving(client, robot):
    robot.commands.clear()
    client.wait(lambda: robot.commands and speed(robot.commands[-1]) > 0.3, "the robot to move")


def publisher(client, kind, topic, qos=10):
    made = client.node.create_publisher(kind, topic, qos)
    client.wait(made.get_subscription_count, f"a listener to {topic}")
    return made


def publish_until(client, sender, message, is_heard, what, patience=90):
    """Repeats it, as a real sensor does. One message alone may come before the node has found its publisher."""
    client.wait(lambda: is_heard() or sender.publish(message), what, patience)


def deaf_client(client, kind, service):
    """Its calls arrive, but its reader never matches, as a new client's may not yet."""
    return client.node.create_client(kind, f"hover_nav/{service}", qos_profile=LATCHED)


def wait_for_diagnostic(client, check, words):
    """Until the check of this name says these words."""
    arrays, name = client.record(DiagnosticArray, "/diagnostics"), f"{client.node.get_namespace()}/hover_nav: {check}"

    def is_said():
        return any(s.name == name and words in s.message for array in arrays[-1:] for s in array.status)

    client.wait(is_said, f"the diagnostic {check} to say {words!r}")


def grid_map(path, side, step_cost=1.0):
    """One region of side x side nodes named X_Y, 1 m apart at a height of 1.2 m."""
    cells = [(x, y) for x in range(side) for y in range(side)]
    nodes = "".join(f"    n{x}_{y}: [{x}, {y}, 1.2]\n" for x, y in cells)
    links = "".join(
        f"  - [n{x}_{y}, n{u}_{v}]\n" for x, y in cells for u, v in ((x + 1, y), (x, y + 1)) if max(u, v) < side
    )
    path.write_text(
        f"version: 1\nregions:\n- name: grid\n  cost_factor: {step_cost}\n  nodes:\n{nodes}  links:\n{links}"
    )
    return path


def tower_map(path, rooms):
    """As the planner's benchmark has it, but with no jitter and a two-way door in every wall."""
    size, rng, lines, pipes = (7, 7, 5), random.Random(1), ["version: 1", "regions:"], ["pipes:"]
    cells = list(itertools.product(*map(range, size)))
    first = {room: 245 * index for index, room in enumerate(itertools.product(*map(range, rooms)))}
    number = {cell: index for index, cell in enumerate(cells)}

    def moved(cell, axis, value):
        return (*cell[:axis], value, *cell[axis + 1 :])

    steps = [(number[c], number[moved(c, a, c[a] + 1)]) for c in cells for a in range(3) if c[a] + 1 < size[a]]
    for room, base in first.items():
        lines += [f"- name: r{base}", "  nodes:"]
        lines += [f"    n{base + number[c]}: {[room[a] * size[a] + c[a] for a in range(3)]}" for c in cells]
        lines += ["  links:", *(f"  - [n{base + a}, n{base + b}]" for a, b in steps)]
        for axis in range(3):
            beyond, spot = first.get(moved(room, axis, room[axis] + 1)), rng.choice(cells)
            if beyond and (axis < 2 or rng.random() < 0.05 or room[:2] == (0, 0)):
                ends = base + number[moved(spot, axis, size[axis] - 1)], beyond + number[moved(spot, axis, 0)]
                pipes.append(f"- {{name: p{len(pipes)}, from: n{ends[0]}, to: n{ends[1]}}}")
    path.write_text("\n".join(lines + pipes))
    return path
