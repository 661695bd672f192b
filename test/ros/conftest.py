"""Fixtures for the tests over real DDS. Run them with scripts/test, which isolates them."""

import itertools
import os
import sys
from pathlib import Path

import pytest
import rclpy
from client import Client
from launching import Processes, launch_commands
from missions import Missions
from mock_robot import MockRobot
from rig import HOUSE_MAP, node_command

namespaces = (f"t{os.getpid()}_{number}" for number in itertools.count())


@pytest.fixture(scope="session", autouse=True)
def ros():
    assert os.environ.get("ROS_AUTOMATIC_DISCOVERY_RANGE") == "LOCALHOST", "run these with scripts/test"
    rclpy.init(args=[])
    yield
    rclpy.shutdown()


@pytest.fixture
def namespace(monkeypatch, tmp_path_factory):
    name = next(namespaces)
    monkeypatch.setenv("ROS_HOME", str(tmp_path_factory.mktemp("ros_home")))
    monkeypatch.setenv("GZ_PARTITION", name)
    return name


@pytest.fixture
def processes():
    with Processes(sys.stdout) as running:
        yield running


@pytest.fixture
def client(namespace, processes):
    connected = Client(namespace, processes.check)
    yield connected
    connected.close()


@pytest.fixture
def missions(client):
    connected = Missions(client)
    yield connected
    connected.action.destroy()


@pytest.fixture
def robot(client):
    return MockRobot(client)


@pytest.fixture
def start_node(namespace, processes, client):
    """Starts the node through navigator.launch.xml, with these parameters too."""

    def start(map_file: Path | str = HOUSE_MAP, **parameters):
        client.statuses.clear()
        processes.start({"hover_nav": node_command(namespace, map_file, **parameters)})
        client.wait(lambda: client.statuses, "the node")

    return start


@pytest.fixture
def gazebo(namespace):
    """The commands of gazebo.launch.xml, headless."""
    return lambda **given: launch_commands("gazebo.launch.xml", **{"namespace": namespace, "gui": "false", **given})
