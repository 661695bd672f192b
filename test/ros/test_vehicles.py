"""The vehicles that forces push, and a user's own model, in real Gazebo."""

import json
import math
import subprocess

import pytest
from client import place, position
from missions import Battery
from rig import CHARGER, ROOT

SUMP_TOP = (42, 0, -21)
WATER_LEVEL = -20
OWN_MODEL = ROOT / "examples/own_robot.sdf"


@pytest.mark.soak
def test_the_underwater_vehicle_patrols_the_mine_and_comes_home_on_a_low_battery(
    gazebo, processes, client, missions, tmp_path
):
    world, mine = ROOT / "config/worlds/mine.sdf", ROOT / "config/maps/mine.yaml"
    processes.start(
        gazebo(speed=10, robot="rov", mode="hover", world=world, map=mine, map_folder=tmp_path, start="42,0,-21")
    )
    client.wait_until_ready()
    battery = Battery(client, duration=500, charger=SUMP_TOP)
    assert "air" in missions.run("steps: [{go: ore}]").error_msg
    result = missions.run((ROOT / "config/missions/mine.yaml").read_text())
    report = json.loads(result.report)
    assert result.error_code == 0, result.error_msg
    assert report["rounds"] == 2, result.error_msg
    assert report["recharges"]
    assert battery.least > 0.05
    assert {"returning", "charging"} <= {feedback.state for feedback in missions.feedback}
    assert max(position(odometry)[2] for odometry in client.odometry) < WATER_LEVEL - 0.25
    assert client.statuses[-1].bumps == 0


@pytest.mark.soak
def test_the_inertial_blimp_reaches_its_charger(gazebo, processes, client, missions):
    processes.start(gazebo(speed=5, robot="inertial_blimp", mode="hover"))
    client.wait_until_ready()
    result = missions.run("steps: [{go: charger, wait: 3}]")
    assert result.error_code == 0, result.error_msg
    assert math.dist(position(client.odometry[-1]), CHARGER) < 0.25


@pytest.mark.soak
def test_a_users_own_model_flies(gazebo, processes, client, tmp_path):
    folder = tmp_path / "my robot"
    folder.mkdir()
    (folder / "model.sdf").write_text(OWN_MODEL.read_text())
    processes.start(gazebo(speed=3, robot=folder, mode="hover"))
    client.wait_until_ready()
    assert client.navigate(place("kitchen_n")).error_code == 0
    assert math.dist(position(client.odometry[-1]), (7.7, 3.8, 1.5)) < 0.15


@pytest.mark.parametrize("ending", ["<topic>touch</topic></contact>", "</contact><topic>${prefix}/contacts</topic>"])
def test_a_model_that_lacks_something_is_refused_with_its_name(gazebo, tmp_path, ending):
    model = tmp_path / "no_contact.sdf"
    model.write_text(OWN_MODEL.read_text().replace("<topic>${prefix}/contacts</topic></contact>", ending))
    refusal = subprocess.run(gazebo(robot=model)["gazebo"], capture_output=True, text=True, timeout=60, check=False)
    assert refusal.returncode == 2
    assert "inside its <contact>" in refusal.stderr
