"""The faults of docs/faults.md, and unusual frames, with a mock robot over DDS."""

import itertools
import math

import pytest
from client import place
from diagnostic_msgs.msg import DiagnosticArray
from geometry_msgs.msg import Point, Pose, Quaternion, TransformStamped, Vector3, WrenchStamped
from hover_nav.action import Navigate
from mock_robot import spoilt
from rig import LATCHED, PLACED, publish_until, publisher, speed, wait_for_diagnostic, wait_until_moving
from ros_gz_interfaces.msg import Contact, Contacts
from std_msgs.msg import Bool
from tf2_msgs.msg import TFMessage

CODES = Navigate.Result
UPSIDE_DOWN = Quaternion(x=1.0, w=0.0)
HALF_TURN = Quaternion(z=1.0, w=0.0)


def link(parent, child, x=0.0, rotation=None):
    made = TransformStamped(child_frame_id=child)
    made.header.frame_id = parent
    made.transform.translation.x = x
    made.transform.rotation = rotation or Quaternion()
    return TFMessage(transforms=[made])


def wait_for_fault(client, check, name):
    """Until both ~/status and /diagnostics name it."""
    arrays = client.record(DiagnosticArray, "/diagnostics")
    wait_for_diagnostic(client, check, name)
    client.wait(lambda: any(pair.value == name for a in arrays for s in a.status for pair in s.values), "its key")
    client.wait(lambda: client.statuses[-1].fault.startswith(f"{name}: "), f"the status to say {name}")


def test_a_frozen_position_is_named_within_three_metres(start_node, client, robot):
    start_node(mode="wander")
    wait_until_moving(client, robot)
    frozen_at = list(robot.position)
    frozen = Point(x=frozen_at[0], y=frozen_at[1], z=frozen_at[2])
    robot.spoil = spoilt(lambda odometry: setattr(odometry.pose.pose, "position", frozen))
    wait_for_fault(client, "odometry", "frozen_position")
    client.pass_time(3)
    assert math.dist(robot.position, frozen_at) < 3
    assert client.statuses[-1].mode == "hover"


def test_a_robot_that_is_held_explores_again_when_freed(start_node, client, robot):
    start_node("", mode="explore")
    wait_until_moving(client, robot)
    robot.is_stuck = True
    wait_for_fault(client, "vehicle", "held")
    robot.is_stuck = False
    wait_until_moving(client, robot)
    assert client.statuses[-1].mode == "explore"
    assert not client.statuses[-1].exploration_complete


def test_a_stuck_bumper_is_named_and_the_goal_is_flown(start_node, client, robot):
    start_node(**PLACED)
    bump = publisher(client, Bool, "bump")
    client.node.create_timer(0.05, lambda: bump.publish(Bool(data=True)))
    client.wait_until_ready()
    assert client.navigate(place("kitchen_e")).error_code == 0
    wait_for_fault(client, "contacts", "stuck_bumper")
    assert not client.statuses[-1].closed


def test_a_transform_that_flaps_or_stops_is_named(start_node, client, robot):
    start_node(tf_timeout=3.0)
    tf = publisher(client, TFMessage, "/tf")
    offsets = [itertools.repeat(0.0)]
    timer = client.node.create_timer(0.1, lambda: tf.publish(link("map", "odom", next(offsets[-1]))))
    wait_for_diagnostic(client, "transform", "OK")
    goal = client.send_goal(place("charger"))
    offsets.append(itertools.cycle([0.0, 0.6]))
    assert "flapping_transform" in client.outcome(goal).result.error_msg
    wait_for_fault(client, "transform", "flapping_transform")
    offsets.pop()
    wait_for_diagnostic(client, "transform", "OK")
    goal = client.send_goal(place("charger"))
    timer.cancel()
    assert client.outcome(goal).result.error_code == CODES.NO_TRANSFORM
    wait_for_fault(client, "transform", "stale_transform")


def test_a_large_variance_is_a_warning_and_a_huge_one_is_a_fault(start_node, client, robot):
    start_node(mode="wander")
    robot.spoil = spoilt(lambda odometry: odometry.pose.covariance.put(7, 4.0))
    wait_for_diagnostic(client, "odometry", "a deviation of 2.0 m")
    wait_until_moving(client, robot)
    robot.spoil = spoilt(lambda odometry: odometry.pose.covariance.put(7, 1e6))
    wait_for_fault(client, "odometry", "uncertain_odometry")
    client.pass_time(0.3)
    assert speed(robot.commands[-1]) == 0


def in_z_down_frame(odometry):
    """The same pose, in a frame that is half a turn about x from the true one."""
    pose = odometry.pose.pose
    pose.position.y, pose.position.z = -pose.position.y, -pose.position.z
    pose.orientation = Quaternion(x=pose.orientation.w, y=-pose.orientation.z, w=0.0)


def test_a_z_down_frame_is_flown_if_tf_joins_it_and_refused_if_not(start_node, client, robot):
    robot.spoil = spoilt(in_z_down_frame)
    start_node(**PLACED)
    wait_for_fault(client, "vehicle", "capsized")
    assert "z up" in client.navigate(place("hall_e")).error_msg
    static = publisher(client, TFMessage, "/tf_static", LATCHED)
    static.publish(link("map", "odom", rotation=UPSIDE_DOWN))
    client.wait_until_ready()
    assert client.navigate(place((3.5, 3.0, 2.2), "map"), use_final_yaw=True, final_yaw=1.0).error_code == 0
    assert math.dist(robot.position, (3.5, 3.0, 2.2)) < 0.15
    assert robot.yaw == pytest.approx(1.0, abs=0.1)


def test_odometry_of_a_camera_is_moved_to_the_body(start_node, client, robot):
    def of_camera(odometry):
        """The camera looks backward, from 0.5 m ahead of the centre. The robot does not turn."""
        odometry.child_frame_id = "camera"
        odometry.pose.pose.position.x += 0.5
        odometry.pose.pose.orientation = HALF_TURN
        linear = odometry.twist.twist.linear
        linear.x, linear.y = -linear.x, -linear.y

    robot.spoil = spoilt(of_camera)
    start_node(**PLACED)
    static = publisher(client, TFMessage, "/tf_static", LATCHED)
    static.publish(link("base_link", "camera", 0.5, HALF_TURN))
    client.pass_time(1)
    assert client.navigate(place("hall_e")).error_code == 0
    assert math.dist(robot.position, (4.2, 2.5, 1.2)) < 0.15


@pytest.mark.parametrize("topic", ["contacts", "wrench"])
def test_a_touch_in_a_sensors_frame_is_turned_by_tf(start_node, client, robot, topic):
    """The sensor faces backward, so what it reports behind it is ahead of the robot."""
    start_node(**PLACED)
    static = publisher(client, TFMessage, "/tf_static", LATCHED)
    static.publish(link("base_link", "skin", rotation=HALF_TURN))
    message = Contacts(contacts=[Contact(positions=[Vector3(x=-0.25)])])
    if topic == "wrench":
        message = WrenchStamped()
        message.wrench.force.x = 10.0
    message.header.frame_id = "skin"
    sensor = publisher(client, type(message), topic)
    client.wait_until_ready()
    client.send_goal(place("kitchen_e"))
    wait_until_moving(client, robot)
    publish_until(client, sensor, message, lambda: client.statuses[-1].bumps == 1, "the bump", 5)


def test_after_a_jump_goals_wait_for_set_pose(start_node, client, robot):
    start_node(**PLACED)
    client.wait_until_ready()
    client.pass_time(0.5)
    robot.position[0] += 1.8
    wait_for_fault(client, "transform", "lost")
    assert client.navigate(place("hall_e")).error_code == CODES.NO_TRANSFORM
    assert client.call("set_pose", pose=Pose(position=Point(x=2.5, y=2.5, z=1.2))).error_code == 0
    assert client.navigate(place("hall_e")).error_code == 0
    assert math.dist(robot.position, (6.0, 2.5, 1.2)) < 0.15
