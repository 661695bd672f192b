"""Seeded damage to every request and message: an answer or an error, and never a wild command."""

import copy
import math
import random
import shutil

from action_msgs.srv import CancelGoal
from client import place
from geometry_msgs.msg import Point, Pose, PoseStamped, TransformStamped, Vector3, WrenchStamped
from hover_nav import srv
from hover_nav.action import Navigate
from hover_nav.msg import Link, Preference
from nav_msgs.msg import Odometry
from rcl_interfaces import srv as parameter_srv
from rclpy.parameter import Parameter
from rclpy.serialization import serialize_message
from rig import HOUSE_MAP, PLACED, publisher
from ros_gz_interfaces.msg import Contact, Contacts
from rosgraph_msgs.msg import Clock
from std_msgs.msg import Header
from tf2_msgs.msg import TFMessage

# Python can send no string that is not UTF-8, so this is swapped for one after serialising.
MARK = "MARK"
WORDS = ["", "\0", "hall\0x", "x" * 300_000, "é" * 90, "%s%n{}", "\n\x01\u202e", ":", "node:", "item:", "..", "/", MARK]
WORDS += ["hall", "hall_door", "charger", "odom", "base_link", "map", "recursive", "explore", "wander", "water"]
VALUES = {
    "string": WORDS,
    "double": [math.nan, math.inf, -math.inf, 0.0, -0.0, -1.0, 5e-324, 1e-9, 3.0, 1e9, -1e9, 1.7e308],
    "boolean": [False, True],
    "int32": [0, -1, 2**31 - 1, -(2**31)],
    "int64": [0, -1, 2**63 - 1],
    "uint8": [0, 3, 255],
    "uint32": [0, 2, 100, 10**9, 2**32 - 1],
    "uint64": [0, 1, 2**64 - 1],
}
OPTIONS = {
    "environments": ["air"],
    "prefer": [Preference(item="toolbox", bonus=1.0)],
    "closed": ["attic_s"],
    "closed_links": [Link(a="hall_mid", b="hall_s")],
}
SETTING = [Parameter("seed", value=0).to_parameter_msg()]
REQUESTS = {
    "plan_route": (srv.PlanRoute, {"start": place((2, 2, 1), "odom"), "goal": place("charger"), **OPTIONS}),
    "set_mode": (srv.SetMode, {"mode": "hover"}),
    "set_closed": (srv.SetClosed, {"names": ["attic_s"], "links": OPTIONS["closed_links"]}),
    "set_pose": (srv.SetPose, {"pose": Pose(position=Point(x=2.5, y=2.5, z=1.2))}),
    "load_map": (srv.LoadMap, {"path": "house.yaml"}),
    "save_map": (srv.SaveMap, {"path": "copy.yaml"}),
    "navigate/_action/cancel_goal": (CancelGoal, {}),
    "list_parameters": (parameter_srv.ListParameters, {"prefixes": ["wander"]}),
    "get_parameters": (parameter_srv.GetParameters, {"names": ["seed"]}),
    "get_parameter_types": (parameter_srv.GetParameterTypes, {"names": ["seed"]}),
    "describe_parameters": (parameter_srv.DescribeParameters, {"names": ["seed"]}),
    "set_parameters": (parameter_srv.SetParameters, {"parameters": SETTING}),
    "set_parameters_atomically": (parameter_srv.SetParametersAtomically, {"parameters": SETTING}),
}
MESSAGES = {
    "odom": Odometry(header=Header(frame_id="odom")),
    "contacts": Contacts(contacts=[Contact(positions=[Vector3(x=2.7, y=2.5, z=1.2)], normals=[Vector3(x=1.0)])]),
    "wrench": WrenchStamped(),
    "goal_pose": PoseStamped(pose=Pose(position=Point(x=4.0, y=2.5))),
    "/tf": TFMessage(transforms=[TransformStamped(header=Header(frame_id="map"), child_frame_id="odom")]),
    "/clock": Clock(),
}


def fields(message):
    """Each field that can be damaged, however deep, as its message, its name and its type."""
    for name, kind in message.get_fields_and_field_types().items():
        value = getattr(message, name)
        if kind in VALUES or isinstance(value, list) and value:
            yield message, name, kind
        for inner in value if isinstance(value, list) else [value]:
            yield from fields(inner) if hasattr(inner, "get_fields_and_field_types") else ()


def mutated(sample, rng):
    message = copy.deepcopy(sample)
    chosen = rng.choices(list(fields(message)), k=rng.randint(1, 3))
    for owner, name, kind in chosen:
        if kind in VALUES:
            setattr(owner, name, rng.choice(VALUES[kind]))
        elif len(chosen) == 1:
            setattr(owner, name, getattr(owner, name) * rng.choice([0, 9_000, 20_000]))
        elif kind == "sequence<string>":
            setattr(owner, name, rng.choices(WORDS, k=2))
    return message


def check(answer):
    """Gives its code, which is one that its interface declares, and has a message unless it is success."""
    declared = {getattr(answer, name) for name in dir(type(type(answer))) if name.isupper() and name[0] != "_"}
    assert answer.error_code in declared
    assert bool(answer.error_msg) == bool(answer.error_code)
    assert len(answer.error_msg) < 2000
    return answer.error_code


def assert_tame(commands):
    assert commands
    for twist in commands:
        # The top speed, and the largest trim.
        assert math.hypot(twist.linear.x, twist.linear.y, twist.linear.z) <= 0.7 + 1e-9
        assert abs(twist.angular.z) <= 1


def test_damaged_requests_are_answered(start_node, client, robot, tmp_path):
    start_node(shutil.copy(HOUSE_MAP, tmp_path), **PLACED)
    client.wait_until_ready()
    rng, codes = random.Random(1), set()
    goal = Navigate.Goal(goal=place((4, 2.5, 1.2)), use_final_yaw=True, **OPTIONS)
    client.wait(client.action.server_is_ready, "the action")
    for _ in range(100):
        handle = client.result(client.action.send_goal_async(mutated(goal, rng)), "a goal to be accepted")
        for name, (kind, given) in REQUESTS.items():
            answer = client.result(client.service(name, kind).call_async(mutated(kind.Request(**given), rng)), name)
            codes |= {check(answer)} if hasattr(answer, "error_code") else set()
        client.call("set_mode", mode="hover")
        codes.add(check(client.outcome(handle).result))
    assert len(codes) >= 8, codes
    assert_tame(robot.commands)


def test_damaged_messages_give_no_wild_command(start_node, client, robot):
    start_node(use_sim_time=True, mode="wander", learn_map=True, **PLACED)
    rng = random.Random(1)
    topics = {topic: publisher(client, type(sample), topic, 200) for topic, sample in MESSAGES.items()}
    client.node.create_timer(
        0.01, lambda: topics["/clock"].publish(Clock(clock=client.node.get_clock().now().to_msg()))
    )
    for count in range(1500):
        topic = rng.choice(list(MESSAGES))
        damaged = serialize_message(mutated(MESSAGES[topic], rng))
        topics[topic].publish(damaged.replace(MARK.encode(), rng.choice([b"\xff\xfe\xc3(", b"a\0b\0"])))
        if count % 3 == 0:
            client.call("set_mode", mode=rng.choice(["wander", "explore"]))
            sent = len(robot.commands)
            client.wait(lambda sent=sent: len(robot.commands) > sent, "a command")
    assert_tame(robot.commands)

    client.call("set_mode", mode="hover")
    client.pass_time(1)
    cured_by_placing = ("", "lost", "stale_transform")
    client.wait(lambda: client.statuses[-1].fault.partition(":")[0] in cured_by_placing, "the other faults to clear")
    assert client.call("set_pose", pose=Pose(position=Point(x=3.5, y=2.5, z=1.2))).error_code == 0
    assert client.navigate(place("hall_e")).error_code == 0
