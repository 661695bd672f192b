"""Bounded soaks, which time things and so stay out of CI. docs/figures.md has their figures.

HOVER_NAV_BUILD_TYPE=Release scripts/test test/ros/soak.py --capture=no [-k NAME]
"""

import itertools
import math
import os
import random
import statistics
import subprocess
import sys
import time
import uuid
from collections import Counter, defaultdict
from pathlib import Path

import pytest
from action_msgs.msg import GoalStatus, GoalStatusArray
from client import place, seconds
from geometry_msgs.msg import PoseStamped, TwistStamped, Vector3
from hover_nav.action import Navigate
from hover_nav.srv import PlanRoute, SetMode
from rclpy.serialization import serialize_message
from rig import HOUSE_WORLD, PLACED, deaf_client, grid_map, tower_map
from ros_gz_interfaces.msg import Contact, Contacts

UNDER_WAY = {GoalStatus.STATUS_EXECUTING, GoalStatus.STATUS_CANCELING}
CALLER = """
import collections, random, sys, rclpy
from client import Client, place
rclpy.init()
client, rng, tally = Client(sys.argv[1]), random.Random(int(sys.argv[2])), collections.Counter()
for subscription in list(client.node.subscriptions):
    client.node.destroy_subscription(subscription)
for _ in range(500):
    x, y, u, v = (rng.randrange(317) for _ in range(4))
    answer = client.call("plan_route", start=place(f"n{x}_{y}"), goal=place(f"n{u}_{v}"))
    steps = abs(x - u) + abs(y - v)
    is_right = answer.routes and answer.routes[0].cost in (steps, 2 * steps) and len(answer.routes[0].nodes) == steps + 1
    print("right" if is_right else "busy" if answer.error_code == answer.BUSY else "wrong")
"""


def megabytes(process):
    return int(Path(f"/proc/{process.pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6


def cpu_seconds(process):
    return sum(map(int, Path(f"/proc/{process.pid}/stat").read_text().split()[13:15])) / os.sysconf("SC_CLK_TCK")


def longest_gap(commands):
    return max(seconds(b) - seconds(a) for a, b in itertools.pairwise(commands))


def test_sixteen_clients_while_it_flies_and_reloads(start_node, client, robot, namespace, tmp_path):
    maps = itertools.cycle([grid_map(tmp_path / "dear.yaml", 317, 2.0), grid_map(tmp_path / "cheap.yaml", 317)])
    robot.listen_stamped()
    start_node(tmp_path / "cheap.yaml", cmd_vel_stamped=True, odom_timeout=2.0, odom_max_outage=20.0, **PLACED)
    client.wait_until_ready()
    commands = client.record(TwistStamped, "cmd_vel")
    flight = client.send_goal(place("n316_316")).get_result_async()
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
    callers = [
        subprocess.Popen(
            [sys.executable, "-c", CALLER, namespace, str(seed)], env=environment, stdout=subprocess.PIPE, text=True
        )
        for seed in range(16)
    ]
    reloads = 0
    while any(caller.poll() is None for caller in callers):
        assert client.call("load_map", path=next(maps).name).error_code == 0
        client.pass_time(3)
        reloads += 1
    tally = Counter(word for caller in callers for word in caller.communicate()[0].split())
    gap = longest_gap(commands)
    print(f"\n{dict(tally)}; {reloads} reloads; longest gap in cmd_vel {gap * 1e3:.0f} ms; flew to {robot.position}")
    assert tally["right"] + tally["busy"] == 8000
    assert tally["busy"] <= 80
    assert gap <= 0.15
    assert not flight.done()


def test_a_client_that_cannot_be_answered(start_node, client, robot):
    robot.listen_stamped()
    start_node(mode="wander", cmd_vel_stamped=True)
    client.wait_until_ready()
    deaf, commands = deaf_client(client, SetMode, "set_mode"), client.record(TwistStamped, "cmd_vel")
    calls = []
    client.node.create_timer(0.1, lambda: calls.append(deaf.call_async(SetMode.Request(mode="wander"))))
    client.pass_time(30)
    gap, faults = longest_gap(commands), {status.fault for status in client.statuses[-140:]}
    print(f"\n{len(calls)} calls; longest gap in cmd_vel {gap * 1e3:.0f} ms; faults {faults}")
    assert gap <= 0.15
    assert faults == {""}
    assert not any(call.done() for call in calls)


def test_contacts_at_1_khz_and_odometry_at_500_hz(start_node, client, robot):
    start_node("", mode="wander", wander__turn_after_bump=False, wander__max_leg_time=0.0)
    contacts, poses = (
        client.node.create_publisher(Contacts, "contacts", 1000),
        client.record(PoseStamped, "hover_nav/pose"),
    )
    client.wait(lambda: contacts.get_subscription_count() and client.statuses[-1].wanderer_state != "default", "a leg")
    robot.timer.cancel()
    began, lags, track = time.monotonic(), [], {}
    for count in range(40_000):
        time.sleep(max(0.0, began + count / 1000 - time.monotonic()))
        if count % 2 == 0:
            robot.step()
            track[tuple(robot.position)] = client.node.get_clock().now().nanoseconds * 1e-9
        # One message in 2,000 is a wall ahead. The others are a wall beside it, which it slides along.
        linear = robot.commands[-1].linear
        ahead = (linear.x, linear.y, linear.z)
        # It flies along one axis, so this is at a right angle to that.
        beside = (linear.y, linear.z, linear.x)
        toward = ahead if count % 2000 == 1999 else beside
        x, y, z = (at + 0.5 * rate for at, rate in zip(robot.position, toward, strict=True))
        is_steady = math.hypot(*ahead) > 0.49 and count % 2000 > 1200
        contacts.publish(Contacts(contacts=[Contact(positions=[Vector3(x=x, y=y, z=z)])] if is_steady else []))
        if count % 10 == 0:
            client.executor.spin_once(timeout_sec=0)
    rate = 40_000 / (time.monotonic() - began)
    robot.timer.reset()
    client.pass_time(1)
    for pose in poses:
        sent = track.get((pose.pose.position.x, pose.pose.position.y, pose.pose.position.z))
        lags += [seconds(pose) - sent] if sent else []
    print(f"\n{rate:.0f} contacts a second; {client.statuses[-1].bumps} of 20 bumps; the odometry in use was at most")
    print(f"{max(lags) * 1e3:.1f} ms old")
    assert client.statuses[-1].bumps == 20
    assert max(lags) < 0.05


def test_a_thousand_goals(start_node, processes, client, robot):
    start_node(**PLACED)
    client.wait_until_ready()
    node, rng, endings, results, memory = processes.running["hover_nav"], random.Random(1), defaultdict(set), [], []

    def note(array):
        for goal in array.status_list:
            endings[bytes(goal.goal_info.goal_id.uuid)] |= {goal.status} - UNDER_WAY

    client.node.create_subscription(GoalStatusArray, "hover_nav/navigate/_action/status", note, 1000)
    get_result = client.service("navigate/_action/get_result", Navigate.Impl.GetResultService)
    for count in range(3000):
        handle = client.send_goal(place(rng.choice(["charger", "toolbox", "hall", "hall", "cellar"])))
        results.append((bytes(handle.goal_id.uuid), handle.get_result_async()))
        pause = time.monotonic() + rng.choice([0, 0, 0, 0.02, 0.2])
        client.wait(lambda pause=pause: time.monotonic() > pause, "a moment")
        if rng.random() < 0.4 or count == 2999:
            client.result(handle.cancel_goal_async(), "the cancel")
        if rng.random() < 0.2:
            unknown = Navigate.Impl.GetResultService.Request()
            unknown.goal_id.uuid = list(uuid.uuid4().bytes)
            assert client.result(get_result.call_async(unknown), "the result").status == GoalStatus.STATUS_UNKNOWN
        memory += [megabytes(node)] if count % 1000 == 999 else []
    client.pass_time(1)
    assert [endings[key] for key, _ in results] == [{client.result(result, "a result").status} for _, result in results]
    client.call("set_mode", mode="idle")
    before = cpu_seconds(node)
    client.pass_time(30)
    cpu = (cpu_seconds(node) - before) / 30
    print(f"\nfinal states {Counter(result.result().status for _, result in results)}; MB {memory}; idle CPU {cpu:.1%}")
    assert memory[2] - memory[1] < 1
    assert cpu < 0.02


def test_eight_hours_of_wandering(gazebo, processes, client, tmp_path):
    (tmp_path / "world.sdf").write_text(HOUSE_WORLD.read_text().replace(">0.004<", ">0.01<"))
    for subscription in list(client.node.subscriptions):
        if subscription.topic_name.endswith("/odom"):
            client.node.destroy_subscription(subscription)
    commands = gazebo(speed=25, world=tmp_path / "world.sdf")
    # At 25 times real time, the default's 3 s would be a pause of 0.12 s in this machine.
    commands["hover_nav"] += ["-p", "odom_max_outage:=60.0"]
    processes.start(commands)
    poses, memory, since, longest = client.record(PoseStamped, "hover_nav/pose"), [], None, 0.0
    for minute in range(480):
        client.pass_time(60)
        for pose in poses:
            at = (pose.pose.position.x, pose.pose.position.y, pose.pose.position.z)
            since = since if since and math.dist(at, since[1]) < 0.1 else (seconds(pose), at)
            longest = max(longest, seconds(pose) - since[0])
        del poses[:], client.statuses[:-1]
        memory += [round(megabytes(processes.running["hover_nav"]), 1)] if minute % 60 == 59 else []
    status = client.statuses[-1]
    print(f"\nstill for at most {longest:.1f} s; {status.bumps} bumps, {status.stalls} stalls; MB each hour {memory}")
    assert status.mode == "wander"
    assert longest < 10
    assert memory[-1] - memory[0] < 1


def test_the_quad_explores_for_twenty_minutes_on_rough_walls(gazebo, processes, client):
    processes.start(gazebo(speed=8, robot="quad", friction=0.8, mode="explore", map="none"))
    client.wait_until_ready()
    del client.statuses[:-1]
    tilt, volume = 0.0, 0.0
    for _ in range(20):
        client.pass_time(60)
        leans = (math.hypot(each.pose.pose.orientation.x, each.pose.pose.orientation.y) for each in client.odometry)
        tilt = max(tilt, 2 * math.asin(max(leans)))
        status = client.statuses[-1]
        print(f"tilt at most {math.degrees(tilt):.0f} degrees; {status.explored_volume} m3; {status.stalls} stalls")
        assert status.mode == "explore"
        assert tilt < 1.05
        assert {each.fault for each in client.statuses} == {""}
        assert status.explored_volume > volume
        volume = status.explored_volume
        del client.odometry[:-1], client.statuses[:-1]


@pytest.mark.parametrize("rooms", [(4, 5, 2), (9, 9, 5), (20, 20, 10)])
def test_round_trip(start_node, processes, client, namespace, tmp_path, rooms):
    build = Path(os.environ["HOVER_NAV_BUILD"]) / "build/hover_nav"
    subprocess.run([build / "cargo-ros", "build", "--release", "--features=ros", "--example=stored_reply"], check=True)
    start_node(tower_map(tmp_path / "tower.yaml", rooms))

    def timed(service, request):
        began = time.perf_counter()
        answer = client.result(service.call_async(request), "a route")
        return time.perf_counter() - began, answer

    rng, ours, requests = random.Random(1), client.service("plan_route"), []
    (tmp_path / "replies").mkdir()
    for start, goal in itertools.pairwise(f"n{node}" for node in rng.sample(range(math.prod(rooms) * 245), 301)):
        requests.append(PlanRoute.Request(start=place(start), goal=place(goal)))
        (tmp_path / "replies" / start).write_bytes(serialize_message(timed(ours, requests[-1])[1]))
    renaming = ["--ros-args", "-r", f"__ns:=/{namespace}"]
    processes.start({"peer": [build / "cargo/release/examples/stored_reply", tmp_path / "replies", *renaming]})
    stored = client.service("stored_route", PlanRoute)
    client.pass_time(2)
    pairs = [[timed(service, request) for service in (ours, stored)] for request in requests]
    assert all(own[1].routes[0].nodes == peer[1].routes[0].nodes for own, peer in pairs)
    own, peer = (statistics.median(pair[side][0] for pair in pairs) * 1e3 for side in (0, 1))
    planning = statistics.median(own[1].planning_time for own, _ in pairs) * 1e6
    print(f"\n{rooms}: {own:.2f} ms, {own / peer:.2f} times the stored reply's {peer:.2f}; planning {planning:.0f} us")
