"""Other people's robots: frames, message types, parameters and faults, with a mock robot over DDS."""

import math
import signal
import subprocess

import pytest
from action_msgs.msg import GoalStatus
from client import place
from geometry_msgs.msg import Point, Pose, PoseStamped, Quaternion, TransformStamped, WrenchStamped
from hover_nav.action import Navigate
from hover_nav.srv import PlanRoute
from nav_msgs.msg import Path
from rcl_interfaces.srv import GetParameters, SetParameters
from rclpy.parameter import Parameter
from rig import LATCHED, PLACED, node_command, speed, wait_for_diagnostic
from std_msgs.msg import Bool
from tf2_msgs.msg import TFMessage

CODES = Navigate.Result
HALL_E = (4.2, 2.5, 1.2)


def wait_until_moving(client, robot):
    robot.commands.clear()
    client.wait(lambda: robot.commands and speed(robot.commands[-1]) > 0.3, "the robot to move")


def publisher(client, kind, topic, qos=10):
    made = client.node.create_publisher(kind, topic, qos)
    client.wait(made.get_subscription_count, f"a listener to {topic}")
    return made


def test_stamped_commands_in_the_world_frame(start_node, client, robot):
    robot.yaw, robot.world_frame = 2.0, True
    start_node(cmd_vel_stamped=True, cmd_vel_frame="world", odom_twist_frame="world", **PLACED)
    wait_for_diagnostic(client, "cmd_vel", "nobody is listening to cmd_vel as TwistStamped")
    robot.listen_stamped()
    wait_for_diagnostic(client, "cmd_vel", "OK")
    assert client.navigate(place("hall_e")).error_code == 0 and math.dist(robot.position, HALL_E) < 0.15


def test_it_refuses_to_fly_until_it_is_placed_by_tf_or_set_pose(start_node, client, robot):
    robot.position = [0.0, 0.0, 0.0]
    start_node()
    client.wait_until_ready()
    refused = client.navigate(place("hall_e"))
    assert refused.error_code == CODES.NO_TRANSFORM and "set_pose" in refused.error_msg

    quarter_turn = Quaternion(z=math.sqrt(0.5), w=math.sqrt(0.5))
    assert (
        client.call("set_pose", pose=Pose(position=Point(x=3.2, y=2.5, z=1.2), orientation=quarter_turn)).error_code
        == 0
    )
    assert client.navigate(place("hall_e")).error_code == 0 and math.dist(robot.position, (0, -1, 0)) < 0.15

    # Through a chain, map > site > odom, which puts the robot back at (3.2, 2.5, 1.2).
    links = [TransformStamped(child_frame_id=child) for child in ("site", "odom")]
    links[0].header.frame_id, links[1].header.frame_id = "map", "site"
    links[0].transform.translation.x, links[1].transform.translation.y, links[1].transform.translation.z = 3.2, 3.5, 1.2
    static = publisher(client, TFMessage, "/tf_static", LATCHED)
    static.publish(TFMessage(transforms=links[:1]))
    dynamic = publisher(client, TFMessage, "/tf")
    client.node.create_timer(0.05, lambda: dynamic.publish(TFMessage(transforms=links[1:])))
    poses = client.record(PoseStamped, "hover_nav/pose")
    client.wait(lambda: poses and abs(poses[-1].pose.position.x - 3.2) < 0.2, "the transform")
    assert (
        client.navigate(place((1, 2.5, 1.2), "site")).error_code == 0 and math.dist(robot.position, (1, -1, 0)) < 0.15
    )
    assert client.navigate(place((1, 1, 1), "mars")).error_code == CODES.NO_TRANSFORM


def test_goal_pose_keeps_the_height_and_is_ignored_in_idle(start_node, client, robot):
    start_node(**PLACED)
    client.wait_until_ready()
    goals, plans = publisher(client, PoseStamped, "goal_pose"), client.record(Path, "plan", LATCHED)
    goal = PoseStamped(
        pose=Pose(position=Point(x=3.5, y=2.5), orientation=Quaternion(z=math.sin(0.25), w=math.cos(0.25)))
    )
    goals.publish(goal)
    client.pass_time(1)
    assert len(robot.commands) <= 1 and not plans
    client.call("set_mode", mode="hover")
    goals.publish(goal)
    client.wait(lambda: len(plans) == 2, "the route to be published, and then cleared")
    assert math.dist(robot.position, (3.5, 2.5, 1.2)) < 0.15 and abs(robot.yaw - 0.5) < 0.1 and plans[0].poses


def test_a_goal_can_be_replaced_cancelled_and_timed_out(start_node, client, robot):
    start_node(**PLACED)
    client.wait_until_ready()
    first = client.send_goal(place("charger"))
    client.wait(lambda: client.feedback, "feedback")
    assert client.feedback[0].region == "hall" and 14 < client.feedback[0].distance_left < client.feedback[0].time_left
    second = client.send_goal(place("toolbox"))
    replaced = client.outcome(first)
    assert (replaced.status, replaced.result.error_code) == (GoalStatus.STATUS_ABORTED, CODES.PREEMPTED)
    wait_until_moving(client, robot)
    assert client.result(second.cancel_goal_async(), "the cancel").goals_canceling
    assert client.outcome(second).status == GoalStatus.STATUS_CANCELED
    client.pass_time(3)
    assert speed(robot.commands[-1]) < 0.02 and client.statuses[-1].mode == "hover"
    assert client.navigate(place("charger"), timeout=0.5).error_code == CODES.TIMEOUT
    assert client.navigate(place("charger"), tolerance=math.nan).error_code == CODES.INVALID_REQUEST


def test_bump_wrench_and_enable(start_node, client, robot):
    start_node("", mode="wander", wander__turn_after_bump=False)
    assert client.call("plan_route", goal=place("charger")).error_code == PlanRoute.Response.NO_MAP
    bump, wrench = publisher(client, Bool, "bump"), publisher(client, WrenchStamped, "wrench")
    wait_until_moving(client, robot)
    for pressed in [True] * 20 + [False]:
        bump.publish(Bool(data=pressed))
    client.pass_time(1.5)
    assert client.statuses[-1].bumps == 1
    push, command = WrenchStamped(), robot.commands[-1].linear
    push.wrench.force.x, push.wrench.force.y, push.wrench.force.z = -20 * command.x, -20 * command.y, -20 * command.z
    wrench.publish(push)
    client.wait(lambda: client.statuses[-1].bumps == 2, "the force to count")
    publisher(client, Bool, "enable").publish(Bool(data=False))
    wait_for_diagnostic(client, "enable", "`enable` is false")
    client.pass_time(0.5)
    assert speed(robot.commands[-1]) == 0


def test_each_fault_of_the_odometry_gives_zero_and_a_diagnostic(start_node, client, robot):
    def spoilt(change):
        return lambda odometry: (change(odometry), odometry)[1]

    stamp = client.node.get_clock().now().to_msg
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
        robot.spoil = spoil(stamp())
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
    wait_for_diagnostic(client, "odometry", "jumped")
    assert math.dist(robot.position, (30, 0, 9)) < 0.3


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


def test_a_panic_in_a_worker_sends_zero_and_ends_the_process(start_node, processes, client, robot, monkeypatch):
    monkeypatch.setenv("HOVER_NAV_PANIC_IN", "planning")
    start_node(mode="wander")
    wait_until_moving(client, robot)
    client.service("plan_route").call_async(PlanRoute.Request(start=place("hall"), goal=place("attic")))
    assert processes.running.pop("hover_nav").wait(30) == 101
    client.wait(lambda: speed(robot.commands[-1]) == 0, "the last zero", 10)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["-p", "max_sped:=1"], "unknown parameter 'max_sped'; did you mean 'max_speed'?"),
        (["-p", "wander.floor:=0.5"], "parameter 'wander.floor': 0.5 is outside"),
        (["-p", "map:=absent.yaml"], "absent.yaml: cannot be read"),
        (["--param-file", "p.yaml"], "unknown argument '--param-file'"),
        (["-r", "no rule"], "cannot start"),
    ],
)
def test_a_bad_start_is_refused_by_name(namespace, arguments, cause):
    run = subprocess.run(node_command(namespace) + arguments, capture_output=True, text=True, timeout=60, check=False)
    assert run.returncode == 2 and cause in run.stderr


def test_parameters_come_from_any_section_that_names_the_node_and_are_read_only(namespace, processes, client, tmp_path):
    sections = {"/**/hover_nav": "max_speed: 1", f"/{namespace}/*": "seed: 7", "/elsewhere/hover_nav": "seed: 8"}
    (tmp_path / "p.yaml").write_text(
        "".join(f"{key}:\n  ros__parameters:\n    {line}\n" for key, line in sections.items())
    )
    processes.start({"hover_nav": [*node_command(namespace), "--params-file", str(tmp_path / "p.yaml")]})
    asked = client.service("get_parameters", GetParameters).call_async(
        GetParameters.Request(names=["max_speed", "seed"])
    )
    max_speed, seed = client.result(asked, "the parameters").values
    assert (max_speed.double_value, seed.integer_value) == (1.0, 7)
    change = SetParameters.Request(parameters=[Parameter("max_speed", value=9.0).to_parameter_msg()])
    refusal = client.result(client.service("set_parameters", SetParameters).call_async(change), "the answer").results[0]
    assert not refusal.successful and "restart" in refusal.reason
