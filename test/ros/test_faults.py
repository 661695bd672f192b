"""Faults of the odometry, the clock, the clients and the node itself, with a mock robot over DDS."""

import math
import os
import signal
from pathlib import Path

import pytest
from action_msgs.msg import GoalStatus
from client import place
from hover_nav.action import Navigate
from hover_nav.srv import PlanRoute, SetMode
from mock_robot import spoilt
from rcl_interfaces.srv import GetParameters
from rig import PLACED, deaf_client, node_command, speed, wait_for_diagnostic, wait_until_moving

CODES = Navigate.Result
PANICKING_NODE = f"{os.environ['HOVER_NAV_BUILD']}/build/hover_nav/cargo/debug/examples/panicking_node"


def test_each_fault_of_the_odometry_gives_zero_and_a_diagnostic(start_node, client, robot):
    faults = {
        "has stopped": lambda _: lambda _: None,
        "repeats": lambda now: spoilt(lambda odometry: setattr(odometry.header, "stamp", now)),
        "not finite": lambda _: spoilt(lambda odometry: setattr(odometry.pose.pose.position, "y", math.nan)),
        "unit quaternion": lambda _: spoilt(lambda odometry: setattr(odometry.pose.pose.orientation, "w", 0.0)),
    }
    healthy, robot.spoil = robot.spoil, lambda _: None
    start_node(**PLACED)
    wait_for_diagnostic(client, "odometry", "no odometry")
    for words, spoil in faults.items():
        robot.spoil = healthy
        client.wait_until_ready()
        goal = client.send_goal(place("toolbox"))
        wait_until_moving(client, robot)
        robot.spoil = spoil(client.node.get_clock().now().to_msg())
        wait_for_diagnostic(client, "odometry", words)
        client.pass_time(0.3)
        assert speed(robot.commands[-1]) == 0
        client.call("set_mode", mode="hover")
        assert client.outcome(goal).status == GoalStatus.STATUS_ABORTED

    robot.spoil = healthy
    client.wait_until_ready()
    goal = client.send_goal(place("toolbox"))
    wait_until_moving(client, robot)
    robot.position = [30.0, 0.0, 9.0]
    assert client.outcome(goal).result.error_code == CODES.ODOMETRY_JUMP
    wait_for_diagnostic(client, "transform", "lost")
    assert math.dist(robot.position, (30, 0, 9)) < 0.3


def test_a_stuck_height_does_not_fly_a_hovering_robot_away(start_node, client, robot):
    start_node(mode="hover")
    client.wait_until_ready()
    client.pass_time(0.5)
    robot.spoil = spoilt(lambda odometry: setattr(odometry.pose.pose.position, "z", 0.9))
    wait_for_diagnostic(client, "odometry", "frozen on z")
    client.pass_time(3)
    assert 1.4 < robot.position[2] < 2.5


def test_no_clock_is_diagnosed_and_nothing_flies(start_node, client, robot):
    start_node(use_sim_time=True, mode="wander")
    wait_for_diagnostic(client, "clock", "no clock")
    client.wait(lambda: len(robot.commands) > 60, "commands")
    assert not any(map(speed, robot.commands))


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_sends_zero_and_ends_the_goal(start_node, processes, client, robot, number):
    start_node(**PLACED)
    client.wait_until_ready()
    result = client.send_goal(place("charger")).get_result_async()
    wait_until_moving(client, robot)
    assert processes.stop(by=number) == [0]
    client.wait(lambda: speed(robot.commands[-1]) == 0, "the last zero", 10)
    assert "shutting down" in client.result(result, "the result").result.error_msg


@pytest.mark.parametrize("thread", ["spin", "control", "planning", "replying"])
def test_a_panic_sends_zero_and_ends_the_process(namespace, processes, client, robot, monkeypatch, thread):
    monkeypatch.setenv("HOVER_NAV_PANIC_IN", thread)
    command = node_command(namespace, mode="wander")
    program = next(word for word in command if word.endswith("hover_nav_node"))
    assert b"HOVER_NAV_PANIC_IN" not in Path(program).read_bytes()
    processes.start({"hover_nav": [PANICKING_NODE if word == program else word for word in command]})
    wait_until_moving(client, robot)
    client.service("plan_route").call_async(PlanRoute.Request(start=place("hall"), goal=place("attic")))
    node = processes.running.pop("hover_nav")
    client.wait(lambda: node.poll() is not None, "the node to end")
    client.wait(lambda: speed(robot.commands[-1]) == 0, "the last zero", 10)
    assert node.returncode == 101


def test_a_client_that_cannot_be_answered_does_not_end_the_flight(start_node, client, robot):
    start_node(mode="wander")
    wait_until_moving(client, robot)
    asking, ordering = deaf_client(client, GetParameters, "get_parameters"), deaf_client(client, SetMode, "set_mode")
    calls = []

    def call():
        calls.append(asking.call_async(GetParameters.Request(names=["seed"])))
        calls.append(ordering.call_async(SetMode.Request(mode="hover")))

    timer = client.node.create_timer(0.5, call)
    client.wait(lambda: len(calls) > 6 and client.statuses[-1].mode == "hover", "the calls to arrive")
    timer.cancel()
    assert client.call("plan_route", start=place("hall"), goal=place("attic")).routes
    assert not any(call.done() for call in calls)
