"""Other people's robots: frames, message types and goals, with a mock robot over DDS."""

import math
import shutil

import pytest
from action_msgs.msg import GoalStatus
from client import place
from geometry_msgs.msg import Point, Pose, PoseStamped, Quaternion, TransformStamped, WrenchStamped
from hover_nav.action import Navigate
from hover_nav.srv import PlanRoute
from nav_msgs.msg import Path
from rclpy.duration import Duration
from rig import LATCHED, PLACED, publish_until, publisher, speed, wait_for_diagnostic, wait_until_moving
from sensor_msgs.msg import Imu
from std_msgs.msg import Bool, UInt8MultiArray
from tf2_msgs.msg import TFMessage

CODES = Navigate.Result
START, HALL_E = (2.5, 2.5, 1.2), (4.2, 2.5, 1.2)


def test_stamped_commands_in_the_world_frame(start_node, client, robot):
    robot.yaw, robot.world_frame = 2.0, True
    start_node(cmd_vel_stamped=True, cmd_vel_frame="world", odom_twist_frame="world", **PLACED)
    wait_for_diagnostic(client, "cmd_vel", "nobody is listening to cmd_vel as TwistStamped")
    robot.listen_stamped()
    wait_for_diagnostic(client, "cmd_vel", "OK")
    assert client.navigate(place("hall_e")).error_code == 0
    assert math.dist(robot.position, HALL_E) < 0.15


def test_it_refuses_to_fly_until_it_is_placed_by_tf_or_set_pose(start_node, client, robot):
    robot.position = [0.0, 0.0, 0.0]
    start_node()
    client.wait_until_ready()
    refused = client.navigate(place("hall_e"))
    assert refused.error_code == CODES.NO_TRANSFORM
    assert "set_pose" in refused.error_msg

    quarter_turn = Quaternion(z=math.sqrt(0.5), w=math.sqrt(0.5))
    assert (
        client.call("set_pose", pose=Pose(position=Point(x=3.2, y=2.5, z=1.2), orientation=quarter_turn)).error_code
        == 0
    )
    assert client.navigate(place("hall_e")).error_code == 0
    assert math.dist(robot.position, (0, -1, 0)) < 0.15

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
    assert client.navigate(place((1, 2.5, 1.2), "site")).error_code == 0
    assert math.dist(robot.position, (1, -1, 0)) < 0.15
    assert client.navigate(place((1, 1, 1), "mars")).error_code == CODES.NO_TRANSFORM


def wait_until_at(client, x):
    poses = client.record(PoseStamped, "hover_nav/pose")
    client.wait(lambda: poses and poses[-1].pose.position.x == pytest.approx(x), f"the robot to be at x = {x}")


@pytest.mark.parametrize(("given", "x"), [({}, 2.5), ({"map_to_odom": [1.0, 0.0, 0.0, 0.0]}, 3.5)])
def test_odometry_named_map_is_on_the_map_unless_told_otherwise(start_node, client, robot, given, x):
    robot.frame = "map"
    start_node(**given)
    wait_until_at(client, x)


def test_a_reload_does_not_undo_set_pose(start_node, client, robot):
    start_node()
    link = TransformStamped(child_frame_id="odom")
    link.header.frame_id, link.transform.translation.x = "map", 1.0
    publisher(client, TFMessage, "/tf_static", LATCHED).publish(TFMessage(transforms=[link]))
    wait_until_at(client, 3.5)
    assert client.call("set_pose", pose=Pose(position=Point(x=7.0))).error_code == 0
    assert client.call("load_map", path="house.yaml").error_code == 0
    wait_until_at(client, 7.0)


@pytest.mark.parametrize(("name", "code"), [("learned.yaml", CODES.NONE), ("copy.yaml", CODES.NO_TRANSFORM)])
def test_only_the_map_just_saved_needs_no_placing(start_node, client, robot, tmp_path, name, code):
    start_node("", mode="explore", map_folder=str(tmp_path))
    client.wait(lambda: client.statuses[-1].map_revision and math.dist(robot.position, START) > 1, "a learned map")
    client.call("set_mode", mode="hover")
    shutil.copy(client.call("save_map", path="learned.yaml").path, tmp_path / "copy.yaml")
    assert client.call("load_map", path=name).error_code == 0
    assert client.navigate(place(START)).error_code == code


def test_goal_pose_keeps_the_height_and_is_ignored_in_idle(start_node, client, robot):
    start_node(**PLACED)
    client.wait_until_ready()
    goals, plans = publisher(client, PoseStamped, "goal_pose"), client.record(Path, "plan", LATCHED)
    goal = PoseStamped(
        pose=Pose(position=Point(x=3.5, y=2.5), orientation=Quaternion(z=math.sin(0.25), w=math.cos(0.25)))
    )
    goals.publish(goal)
    client.pass_time(1)
    assert len(robot.commands) <= 1
    assert not plans
    client.call("set_mode", mode="hover")
    goals.publish(goal)
    client.wait(lambda: len(plans) == 2, "the route to be published, and then cleared")
    assert math.dist(robot.position, (3.5, 2.5, 1.2)) < 0.15
    assert abs(robot.yaw - 0.5) < 0.1
    assert plans[0].poses


def test_a_goal_can_be_replaced_cancelled_and_timed_out(start_node, client, robot):
    start_node(**PLACED)
    client.wait_until_ready()
    first = client.send_goal(place("charger"))
    client.wait(lambda: client.feedback, "feedback")
    assert client.feedback[0].region == "hall"
    assert 14 < client.feedback[0].distance_left < client.feedback[0].time_left
    second = client.send_goal(place("toolbox"))
    replaced = client.outcome(first)
    assert (replaced.status, replaced.result.error_code) == (GoalStatus.STATUS_ABORTED, CODES.PREEMPTED)
    wait_until_moving(client, robot)
    assert client.result(second.cancel_goal_async(), "the cancel").goals_canceling
    assert client.outcome(second).status == GoalStatus.STATUS_CANCELED
    client.pass_time(3)
    assert speed(robot.commands[-1]) < 0.02
    assert client.statuses[-1].mode == "hover"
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
    # A real switch repeats itself. One message alone may come before the node has found its publisher.
    enable = publisher(client, Bool, "enable")
    client.node.create_timer(0.1, lambda: enable.publish(Bool(data=False)))
    wait_for_diagnostic(client, "enable", "`enable` is false")
    client.pass_time(0.5)
    assert speed(robot.commands[-1]) == 0


def test_switches_and_an_imu(start_node, client, robot):
    facing = [1.0, 0.0, 0.0, -1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, -1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, -1.0]
    start_node("", mode="wander", wander__turn_after_bump=False, switches=facing)
    switches, imu = publisher(client, UInt8MultiArray, "switches"), publisher(client, Imu, "imu")
    wait_until_moving(client, robot)
    command = robot.commands[-1].linear
    ahead = [sign * value > 0.1 for value in (command.x, command.y, command.z) for sign in (1, -1)]
    pressed = UInt8MultiArray(data=ahead)
    publish_until(client, switches, pressed, lambda: client.statuses[-1].bumps == 1, "the switch to count")
    client.pass_time(1.5)

    began, samples = client.node.get_clock().now(), []
    quiet_samples = 150

    def send_sample():
        """They are stamped 10 ms apart, however late the timer is. After the quiet ones, each second has a knock."""
        knock = 50 * (len(samples) > quiet_samples and len(samples) % 100 < 2)
        sample, command = Imu(), robot.commands[-1].linear
        sample.header.stamp = (began + Duration(seconds=0.01 * len(samples))).to_msg()
        force = sample.linear_acceleration
        force.x, force.y, force.z = -knock * command.x, -knock * command.y, 9.81 - knock * command.z
        samples.append(sample)
        imu.publish(sample)

    client.node.create_timer(0.01, send_sample)
    client.wait(lambda: len(samples) >= quiet_samples, "the quiet samples")
    assert client.statuses[-1].bumps == 1
    client.wait(lambda: client.statuses[-1].bumps >= 2, "a knock to count")


def test_a_client_learns_the_status_of_every_goal(start_node, client, robot):
    start_node(**PLACED)
    client.wait_until_ready()
    for _ in range(40):
        goal = client.send_goal(place("charger"))
        client.wait(lambda goal=goal: goal.status == GoalStatus.STATUS_EXECUTING, "the goal's status", 5)
    assert client.result(goal.cancel_goal_async(), "the cancel").goals_canceling
    assert client.outcome(goal).status == GoalStatus.STATUS_CANCELED
    again = client.result(goal.cancel_goal_async(), "the cancel")
    assert again.return_code == again.ERROR_GOAL_TERMINATED
