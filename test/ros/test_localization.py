"""The pose that the node publishes, and the orders that change it, over real DDS."""

import math

import yaml
from client import place
from geometry_msgs.msg import PoseWithCovarianceStamped, TransformStamped
from hover_nav.srv import MarkPlace
from rig import HOUSE_MAP_WITH_SURFACES, PLACED, publish_until, publisher
from tf2_msgs.msg import TFMessage


def at(estimate):
    point = estimate.pose.pose.position
    return point.x, point.y, point.z


def test_it_publishes_the_transform_until_another_node_does(start_node, client, robot):
    start_node(HOUSE_MAP_WITH_SURFACES, mode="hover", map_to_odom=[1.0, 0.0, 0.0, 0.0])
    transforms = client.record(TFMessage, "/tf")
    estimates = client.record(PoseWithCovarianceStamped, "hover_nav/pose_with_covariance")
    client.wait(lambda: len(transforms) > 10 and estimates, "the node's own transform")
    own = transforms[-1].transforms[0]
    assert (own.header.frame_id, own.child_frame_id, own.transform.translation.x) == ("map", "odom", 1.0)
    first = estimates[-1].pose.covariance[0]
    assert math.dist(at(estimates[-1]), (3.5, 2.5, 1.2)) < 0.01
    assert first > 0
    client.wait(lambda: estimates[-1].pose.covariance[0] > first, "its uncertainty to grow")

    other = TransformStamped(child_frame_id="odom")
    other.header.frame_id, other.transform.translation.y, other.transform.rotation.w = "map", 1.0, 1.0
    tf, message = publisher(client, TFMessage, "/tf"), TFMessage(transforms=[other])
    publish_until(client, tf, message, lambda: math.dist(at(estimates[-1]), (2.5, 3.5, 1.2)) < 0.01, "it to yield")
    client.pass_time(1)
    transforms.clear()
    client.pass_time(1)
    assert not transforms
    assert "another node" in client.call("set_mode", mode="localize").error_msg


def test_rviz_places_the_robot_at_the_height_that_it_has(start_node, client, robot):
    start_node(HOUSE_MAP_WITH_SURFACES, mode="hover")
    estimates = client.record(PoseWithCovarianceStamped, "hover_nav/pose_with_covariance")
    client.wait_until_ready()
    rough = PoseWithCovarianceStamped()
    rough.header.frame_id, rough.pose.pose.position.x, rough.pose.pose.position.y = "map", 7.0, 3.0
    rough.pose.covariance[0] = rough.pose.covariance[7] = 0.25
    rviz = publisher(client, PoseWithCovarianceStamped, "initialpose")
    publish_until(client, rviz, rough, lambda: estimates, "a pose")
    assert math.dist(at(estimates[0]), (7, 3, 1.2)) < 0.01
    assert abs(estimates[0].pose.covariance[0] - 0.25) < 0.01
    assert estimates[0].pose.covariance[14] > 0.25


def test_a_mark_can_be_flown_to_at_once_and_is_saved(start_node, client, robot, tmp_path):
    start_node(mode="hover", map_folder=str(tmp_path), **PLACED)
    client.wait_until_ready()
    assert client.navigate(place((3, 2, 1))).error_code == 0
    assert client.call("mark_place", name="kitchen").error_code == MarkPlace.Response.INVALID_REQUEST
    assert client.call("mark_place", name="valve").error_code == 0
    assert client.navigate(place("valve")).error_code == 0
    assert client.call("save_map", path="marked.yaml").error_code == 0
    hall = yaml.safe_load((tmp_path / "marked.yaml").read_text())["regions"][0]
    assert math.dist(hall["nodes"][hall["items"]["valve"]], (3, 2, 1)) < 0.15
