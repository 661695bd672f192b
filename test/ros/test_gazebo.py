"""Real robots' bodies in real Gazebo, through gazebo.launch.xml."""

import json
import math
import signal
import subprocess

import pytest
import yaml
from client import Client, place, position, seconds
from geometry_msgs.msg import Quaternion, Twist
from hover_nav.action import Navigate
from hover_nav.srv import PlanRoute
from mock_robot import turned
from nav_msgs.msg import Odometry
from rclpy.qos import qos_profile_sensor_data
from rig import CHARGER, HOUSE_WORLD, LATCHED, node_command, speed, wait_for_diagnostic, with_parameters
from ros_gz_interfaces.msg import Contacts
from std_msgs.msg import String
from visualization_msgs.msg import MarkerArray

DIRECTIONS = {"forward": (1, 0, 0), "backward": (-1, 0, 0), "left": (0, 1, 0), "right": (0, -1, 0)}
DIRECTIONS |= {"up": (0, 0, 1), "down": (0, 0, -1)}
PLUGS = {
    "landing_door": ("5.1 3.5 4.25", "0.2 1.3 2.1"),
    "west_hatch": ("1.5 3.5 3.1", "1.6 1.6 0.2"),
    "east_hatch": ("13.9 3.5 3.1", "1.6 1.6 0.2"),
}


def longest_stillness(odometry):
    since, longest = odometry[0], 0.0
    for sample in odometry:
        since = sample if math.dist(position(sample), position(since)) > 0.1 else since
        longest = max(longest, seconds(sample) - seconds(since))
    return longest


def house_without(folder, *pipes):
    plugs = "".join(
        f'<model name="{pipe}_plug"><static>true</static><pose>{PLUGS[pipe][0]} 0 0 0</pose><link name="l">'
        f'<collision name="c"><geometry><box><size>{PLUGS[pipe][1]}</size></box></geometry></collision></link></model>'
        for pipe in pipes
    )
    (folder / "world.sdf").write_text(HOUSE_WORLD.read_text().replace("</world>", plugs + "</world>"))
    return folder / "world.sdf"


def take_off(client):
    """The quadrotor may have reached the floor before its first command."""
    client.wait_until_ready()
    client.pass_time(2)
    assert client.navigate(place("hall_mid")).error_code == 0
    client.pass_time(1)


@pytest.mark.soak
def test_the_blimp_wanders_for_300_seconds_while_the_node_plans(gazebo, processes, client):
    commands = gazebo(speed=6, seed=1)
    # With no slant, each state's velocity can be checked against its own axis.
    processes.start(commands | {"hover_nav": with_parameters(commands["hover_nav"], wander__max_slant=0.0)})
    contacts = client.record(Contacts, "contacts", 1)
    client.wait_until_ready()
    end, codes = client.now() + 300, PlanRoute.Response
    while client.now() < end:
        by_name = client.call("plan_route", start=place("hall_e"), goal=place("kitchen"))
        assert by_name.routes[0].nodes == ["hall_e", "hall_door", "kitchen_w"]
        by_position = client.call("plan_route", start=place((4, 2.5, 1)), goal=place((11.4, 1, 4)))
        assert (by_position.routes[0].nodes[0], by_position.routes[0].nodes[-1]) == ("hall_e", "attic_dock")
        from_here = client.call("plan_route", goal=place("charger"))
        first = from_here.routes[0].path.poses[0].pose.position
        assert math.dist((first.x, first.y, first.z), position(client.odometry[-1])) < 4.5
        assert client.call("plan_route", goal=place("cellar")).error_code == codes.UNKNOWN_PLACE
        assert client.call("plan_route").error_code == codes.INVALID_REQUEST
        assert client.call("plan_route", goal=place((99, 0, 0))).error_code == codes.TOO_FAR
        client.pass_time(15)

    assert {status.wanderer_state for status in client.statuses} >= DIRECTIONS.keys()
    body_velocities = [
        (o.twist.twist.linear.x, o.twist.twist.linear.y, o.twist.twist.linear.z) for o in client.odometry
    ]
    for name, axis in DIRECTIONS.items():
        assert any(math.dist(velocity, [0.5 * part for part in axis]) < 0.05 for velocity in body_velocities), name
    assert all(abs(sum(status.probabilities) - 1) < 1e-9 for status in client.statuses)
    assert contacts
    assert client.statuses[-1].bumps > 20
    assert len({tuple(status.probabilities) for status in client.statuses}) > 10
    assert longest_stillness(client.odometry) < 10


@pytest.mark.soak
def test_the_stall_timer_alone_keeps_it_moving(gazebo, processes, client):
    commands = gazebo(speed=6, map="none")
    commands["hover_nav"] += ["-r", "contacts:=cut_off"]
    processes.start(commands)
    client.wait_until_ready()
    client.pass_time(120)
    assert client.statuses[-1].bumps == 0
    assert client.statuses[-1].stalls > 5
    assert longest_stillness(client.odometry) < 10
    wait_for_diagnostic(client, "contacts", "no contact has ever been seen")


@pytest.mark.parametrize("robot", ["blimp", "quad"])
def test_it_flies_upstairs_touching_nothing(gazebo, processes, client, robot):
    processes.start(gazebo(speed=3, robot=robot, mode="hover", start="2.5,2.5,1.2,2.0"))
    contacts = client.record(Contacts, "contacts")
    take_off(client)
    contacts.clear()
    assert client.navigate(place("charger")).error_code == 0
    client.pass_time(2)
    assert math.dist(position(client.odometry[-1]), CHARGER) < 0.15
    assert not contacts
    assert client.statuses[-1].mode == "hover"
    assert client.feedback[-1].region == "attic"


def test_the_quad_feels_its_bumps_with_its_imu_alone(gazebo, processes, client):
    processes.start(gazebo(speed=3, robot="quad", touch="imu", mode="hover"))
    take_off(client)
    client.pass_time(2)
    before = client.statuses[-1].bumps
    assert client.navigate(place("hall_e")).error_code == 0
    assert client.statuses[-1].bumps == before
    assert client.call("set_mode", mode="wander").error_code == 0
    client.wait(lambda: client.statuses[-1].bumps >= before + 3, "three bumps", 90)
    assert client.statuses[-1].stalls <= 1


@pytest.mark.parametrize("robot", ["blimp", pytest.param("quad", marks=pytest.mark.soak)])
def test_it_goes_round_a_walled_up_door(gazebo, processes, client, robot, tmp_path):
    processes.start(gazebo(speed=4, robot=robot, mode="hover", world=house_without(tmp_path, "landing_door")))
    take_off(client)
    result = client.navigate(place("charger"))
    client.pass_time(1)
    assert (result.error_code, client.statuses[-1].closed) == (0, ["pipe:landing_door"])
    assert result.replans >= 1
    assert math.dist(position(client.odometry[-1]), CHARGER) < 0.15


@pytest.mark.soak
@pytest.mark.parametrize("robot", ["blimp", "quad"])
def test_with_every_way_shut_it_stops_and_says_so(gazebo, processes, client, robot, tmp_path):
    processes.start(
        gazebo(speed=4, robot=robot, mode="hover", world=house_without(tmp_path, "west_hatch", "east_hatch"))
    )
    take_off(client)
    result = client.navigate(place("charger"))
    assert result.error_code == Navigate.Result.NO_ROUTE
    assert "west_hatch" in result.error_msg
    assert "east_hatch" in result.error_msg
    client.pass_time(4)
    assert speed(client.odometry[-1].twist.twist) < 0.05
    assert client.statuses[-1].mode == "hover"


@pytest.mark.soak
def test_it_flies_a_map_imported_from_the_world(gazebo, processes, client, tmp_path):
    subprocess.run(["hover-nav", "import", HOUSE_WORLD, "-o", tmp_path / "imported.yaml"], check=True)
    processes.start(gazebo(speed=3, mode="hover", map=tmp_path / "imported.yaml"))
    contacts = client.record(Contacts, "contacts")
    client.wait_until_ready()
    assert client.navigate(place(CHARGER)).error_code == 0
    # It touches on purpose until it knows its odometry, and that is no bump.
    assert math.dist(position(client.odometry[-1]), CHARGER) < 0.15
    assert contacts
    assert client.statuses[-1].bumps == 0


@pytest.mark.soak
def test_it_maps_rooms_by_touch_and_flies_them_after_a_restart(gazebo, processes, client, namespace, tmp_path):
    commands = gazebo(speed=6, mode="explore", map="none", world=house_without(tmp_path, "west_hatch", "east_hatch"))
    processes.start(commands | {"hover_nav": with_parameters(commands["hover_nav"], map_folder=str(tmp_path))})
    markers = client.record(MarkerArray, "hover_nav/markers", LATCHED)
    client.wait_until_ready()
    client.wait(lambda: client.statuses[-1].explored_volume > 130, "two rooms' worth", 600)
    client.call("set_mode", mode="hover")
    client.pass_time(3)
    assert client.call("save_map", path="learned.yaml").error_code == 0
    assert len(yaml.safe_load((tmp_path / "learned.yaml").read_text())["regions"]) >= 2
    assert len(markers) > 2
    processes.stop("hover_nav")

    # The odometry starts anew, as at a boot: its origin is where the robot is, and turned.
    origin, turn, relay = position(client.odometry[-1]), 1.0, client.node.create_publisher(Odometry, "new_odom", 10)

    def pass_on(odometry):
        pose = odometry.pose.pose
        x, y, pose.position.z = (now - then for now, then in zip(position(odometry), origin, strict=True))
        pose.position.x, pose.position.y = turned(x, y, -turn)
        yaw = 2 * math.atan2(pose.orientation.z, pose.orientation.w) - turn
        pose.orientation = Quaternion(z=math.sin(yaw / 2), w=math.cos(yaw / 2))
        relay.publish(odometry)

    client.node.create_subscription(Odometry, "odom", pass_on, 1)
    again = node_command(namespace, tmp_path / "learned.yaml", use_sim_time=True, contact_frame="map", mode="hover")
    client.statuses.clear()
    processes.start({"hover_nav": [word.replace("odom:=odom", "odom:=new_odom") for word in again]})
    client.wait(lambda: client.statuses and client.statuses[-1].map_revision == 1, "the new node")
    client.wait_until_ready()
    assert client.navigate(place((2, 2, 1.2))).error_code == Navigate.Result.NO_TRANSFORM
    assert client.call("set_pose", pose=client.odometry[-1].pose.pose).error_code == 0
    for goal in ((2, 2, 1.2), (7.5, 2.5, 1.2)):
        assert client.navigate(place(goal)).error_code == 0
        assert math.dist(position(client.odometry[-1]), goal) < 0.2


def test_two_robots_swap_rooms_through_one_door_and_never_touch(gazebo, processes, client, namespace):
    ends = (2.5, 2.5, 1.2), (9.4, 1.5, 1.2)
    other = Client(f"{namespace}_b", processes.check)
    processes.start(gazebo(speed=2, mode="hover", robot_name="a", others=f"quad:{namespace}_b:9.4,1.5,1.2"))
    second = gazebo(namespace=f"{namespace}_b", robot_name="b", robot="quad", mode="hover", gazebo="false")
    processes.start({f"second {name}": command for name, command in second.items()})
    clients = client, other
    heard = client.record(String, "/hover_nav/peers", qos_profile_sensor_data)
    for each in clients:
        each.wait_until_ready()
    client.wait(lambda: len({json.loads(message.data)["name"] for message in heard}) == len(clients), "both to speak")
    client.pass_time(5)
    contacts = client.record(Contacts, "contacts")
    goals = client.send_goal(place(ends[1])), other.send_goal(place(ends[0]))
    assert [each.outcome(goal).result.error_code for each, goal in zip(clients, goals, strict=True)] == [0, 0]
    for each, goal in zip(clients, reversed(ends), strict=True):
        each.pass_time(2)
        assert math.dist(position(each.odometry[-1]), goal) < 0.15
    assert not [contact for message in contacts for contact in message.contacts]
    other.close()


@pytest.mark.soak
def test_the_node_outlives_a_pause_a_reset_and_a_restart_of_gazebo(gazebo, processes, client):
    def control(request):
        types = ["--reqtype", "gz.msgs.WorldControl", "--reptype", "gz.msgs.Boolean"]
        subprocess.run(
            ["gz", "service", "-s", "/world/house/control", *types, "--timeout", "20000", "--req", request], check=True
        )

    def fly_off():
        goal = client.send_goal(place("charger"))
        client.wait(lambda: position(client.odometry[-1])[2] > 2.4, "the robot to set off")
        return goal

    commands = gazebo(speed=2, mode="hover")
    processes.start(commands)
    sent = client.record(Twist, "cmd_vel")
    client.wait_until_ready()

    goal = fly_off()
    control("pause: true")
    wait_for_diagnostic(client, "clock", "no clock")
    assert client.outcome(goal).result.error_code == Navigate.Result.NO_ODOMETRY
    assert speed(sent[-1]) == 0
    control("pause: false")
    wait_for_diagnostic(client, "clock", "OK")
    take_off(client)

    goal = fly_off()
    control("reset: {all: true}")
    assert client.outcome(goal).result.error_code in (Navigate.Result.ODOMETRY_JUMP, Navigate.Result.NO_ODOMETRY)

    processes.stop("gazebo", by=signal.SIGKILL)
    wait_for_diagnostic(client, "clock", "no clock")
    processes.start({"gazebo": commands["gazebo"]})
    wait_for_diagnostic(client, "clock", "OK")
    client.pass_time(3)
    assert client.statuses[-1].mode == "hover"
    assert math.dist(position(client.odometry[-1]), (2.5, 2.5, 1.2)) < 0.1
    assert client.navigate(place("hall_e")).error_code == Navigate.Result.NO_TRANSFORM
    assert client.call("set_pose", pose=client.odometry[-1].pose.pose).error_code == 0
    assert client.navigate(place("hall_e")).error_code == 0


@pytest.mark.soak
def test_a_quad_that_lies_on_its_side_is_sent_zero(gazebo, processes, client):
    processes.start(gazebo(speed=3, robot="quad", mode="hover"))
    sent = client.record(Twist, "cmd_vel")
    take_off(client)
    goal = client.send_goal(place("charger"))
    types = ["--reqtype", "gz.msgs.Pose", "--reptype", "gz.msgs.Boolean", "--timeout", "20000"]
    capsize = f'name: "{client.node.get_namespace()[1:]}_quad" position {{x: 2.5 y: 2.5 z: 0.26}} orientation {{x: 1}}'
    subprocess.run(["gz", "service", "-s", "/world/house/set_pose", *types, "--req", capsize], check=True)
    assert client.outcome(goal).result.error_code != 0
    wait_for_diagnostic(client, "vehicle", "capsized")
    assert speed(sent[-1]) == 0
