"""Short flights of MuJoCo's rigid bodies through `hover-nav drive`. `test/bench/rigid_bodies.py` flies the long ones."""

import importlib.util
import os
import subprocess
import sys
from pathlib import Path

import pytest

EXAMPLE = Path(__file__).parents[2] / "examples/rigid_bodies/fly.py"


def fly(*arguments):
    if not importlib.util.find_spec("mujoco"):
        (pytest.fail if "HOVER_NAV_PRIVATE" in os.environ else pytest.skip)("MuJoCo is not installed")
    flight = subprocess.run([sys.executable, EXAMPLE, *arguments], capture_output=True, text=True, check=False)
    assert flight.returncode == 0, flight.stdout + flight.stderr
    return flight.stdout


@pytest.mark.parametrize(("body", "sensor"), [("quad", "imu"), ("rov", "points"), ("blimp", "wrench")])
def test_it_reaches_its_goals_on_an_imported_map(body, sensor):
    assert fly(body, sensor, "--goals=5").count("reached") == 5


def test_the_rov_maps_by_its_imu_and_comes_back_to_its_marks():
    assert "reached" in fly("rov", "imu", "--explore=20")
