"""`hover-nav fly` against a stand-in autopilot, judged by the truth and by what goes over the wire."""

import importlib.util
import json
import math
import os
import signal
import subprocess

import pytest

for needed in ["mujoco", "pymavlink"]:
    if not importlib.util.find_spec(needed) and "HOVER_NAV_PRIVATE" not in os.environ:
        pytest.skip(f"{needed} is not installed", allow_module_level=True)

from flight_rig import Rig, Serial, Tcp, UdpIn, UdpOut
from stand_in import StandIn, mavlink

FAR_CORNER = (4.0, 4.0, 2.0)
NEAR_CORNER = (1.0, 1.0, 1.0)


def speed(setpoint):
    return math.hypot(setpoint.vx, setpoint.vy, setpoint.vz)


@pytest.mark.parametrize(
    ("manner", "wire", "name"), [("px4", Serial, "PX4"), ("copter", UdpOut, "ArduCopter"), ("sub", UdpIn, "ArduSub")]
)
def test_it_flies_a_goal_through_a_reset_of_the_estimator_and_only_ever_asks_for_streams(manner, wire, name, tmp_path):
    with Rig(manner, wire(), tmp_path) as rig:
        rig.take_control()
        assert f"{name}, with system id 1" in rig.log.read_text()
        rig.set_out(FAR_CORNER)
        rig.autopilot.reset_estimator(shift=[0.7, -0.5, 0.3], turn=0.9)
        assert rig.miss() < 0.5
        assert "estimate was reset" in rig.log.read_text()
        rig.order(status=True)
        assert rig.answer("status")["battery"]["charge"] == pytest.approx(0.8, abs=0.02)
        kinds = {(message.get_type(), getattr(message, "command", None)) for _, message in rig.autopilot.heard}
        interval = mavlink.MAV_CMD_SET_MESSAGE_INTERVAL
        assert kinds == {("HEARTBEAT", None), ("SET_POSITION_TARGET_LOCAL_NED", None), ("COMMAND_LONG", interval)}


@pytest.mark.parametrize("manner", ["px4", "copter"])
def test_it_lets_go_for_the_pilot_and_for_a_lost_link_and_ends_with_zero(manner, tmp_path):
    with Rig(manner, UdpIn(), tmp_path) as rig:
        autopilot = rig.autopilot
        rig.take_control()
        rig.set_out(FAR_CORNER)
        autopilot.is_handed_over = False
        rig.until_told("the pilot has control", times=2)
        rig.run(0.3)
        autopilot.heard.clear()
        rig.run(1)
        # PX4 must be able to enter offboard again.
        assert {speed(setpoint) for _, setpoint in autopilot.setpoints()} == ({0} if manner == "px4" else set())
        autopilot.hand_over()
        assert rig.miss() < 0.5

        rig.set_out(NEAR_CORNER)
        autopilot.is_connected = False
        assert rig.answer("ended")["error"] == "no_odometry"
        assert "link lost" in rig.log.read_text()
        autopilot.is_connected = True
        rig.until_told("hover-nav has control", times=3)

        rig.set_out(FAR_CORNER if math.dist(autopilot.body.position, rig.goal) < 2 else NEAR_CORNER)
        assert speed(autopilot.setpoint) > 0.1
        rig.process.send_signal(signal.SIGTERM)
        rig.until(lambda: rig.process.poll() is not None)
        rig.step()
        assert (rig.process.returncode, speed(autopilot.setpoint)) == (0, 0)
    (recording,) = tmp_path.rglob("*.mcap")
    subprocess.run(["hover-nav", "replay", recording], check=True)


def test_after_a_reboot_it_connects_and_asks_again_and_knows_that_it_is_lost(tmp_path):
    wire = Tcp()
    with Rig("sub", wire, tmp_path) as rig:
        autopilot = rig.autopilot
        rig.take_control()
        rig.set_out(FAR_CORNER)
        wire.hang_up()
        autopilot.boot()
        autopilot.reset_estimator(shift=[0.3, 0, 0], turn=0)
        assert not rig.answer("ended")["reached"]
        rig.until_told("place on it is unknown")
        autopilot.is_armed = autopilot.is_airborne = autopilot.is_handed_over = True
        rig.until_told("hover-nav has control", times=2)
        rig.order(goal=rig.goal)
        assert rig.answer("refused")["error"] == "no_transform"
        rig.order(set_pose=[*autopilot.body.position, autopilot.body.data.qpos[3]])
        rig.set_out(NEAR_CORNER)
        assert rig.miss() < 0.5


def test_other_vehicles_ground_stations_and_noise_change_nothing(tmp_path):
    wire = UdpIn()
    with Rig("copter", wire, tmp_path) as rig:
        rig.until_told("ready:")
        # One has the same system id at another address, and one another id at the same address.
        rig.bystanders = [StandIn("copter", UdpIn(wire.port), seed=2), StandIn("px4", wire, seed=3, system=2)]
        rig.bystanders[1].wire = type("Deaf", (), {"send": staticmethod(wire.send), "receive": staticmethod(bytes)})
        for other in rig.bystanders:
            other.is_handed_over = True
            other.rates = dict(rig.autopilot.rates)
        rig.until_told("is ignored", times=2)
        assert "hover-nav has control" not in rig.log.read_text()
        rig.take_control()
        rig.set_out(FAR_CORNER)
        station = mavlink.MAVLink(None, srcSystem=255, srcComponent=190)
        stranger = UdpIn(wire.port)
        stranger.send(station.heartbeat_encode(mavlink.MAV_TYPE_GCS, 8, 0, 0, 0).pack(station))
        stranger.send(station.command_long_encode(1, 191, mavlink.MAV_CMD_NAV_LAND, *[0] * 8).pack(station))
        disarmed = rig.autopilot.link.heartbeat_encode(2, 3, 1, 5, 3).pack(rig.autopilot.link)
        wire.send(disarmed[:-1] + bytes([disarmed[-1] ^ 1]) + bytes(range(256)))
        assert rig.miss() < 0.5
        assert "disarmed" not in rig.log.read_text()
        assert (stranger.receive(), rig.bystanders[0].heard) == (b"", [])


@pytest.mark.parametrize("manner", ["px4", "copter"])
def test_a_mission_waits_for_the_pilots_take_off(manner, tmp_path):
    wire = UdpIn()
    goal = StandIn(manner, wire).house.in_world((3.5, 2.5, 2.0))
    (tmp_path / "mission.yaml").write_text(f"steps: [{{go: {list(goal)}}}]")
    with Rig(
        manner, wire, tmp_path, "--mission", tmp_path / "mission.yaml", "--report", tmp_path / "report.json"
    ) as rig:
        autopilot = rig.autopilot
        autopilot.is_airborne = False
        rig.until_told("ready:")
        autopilot.hand_over()
        rig.run(2)
        assert math.dist(autopilot.body.position, autopilot.start) < 0.1
        if manner == "copter":
            autopilot.take_off(0.8)
            rig.until(autopilot.setpoints)
            assert autopilot.body.position[2] > autopilot.start[2] + 0.75
        autopilot.is_airborne = True
        assert rig.answer("report")["reached"]
        assert math.dist(autopilot.body.position, goal) < 0.5
        rig.until((tmp_path / "report.json").exists)
        assert json.loads((tmp_path / "report.json").read_text())["whole"]


def test_the_check_names_what_must_be_mended_and_a_bad_order_is_refused(tmp_path):
    with Rig("copter", Serial(baud=57600), tmp_path, has_map=False) as rig:
        rig.autopilot.charges = [-1]
        rig.until_told("to mend: RAW_IMU")
        rig.until_told("to mend: no battery")
        assert "ready:" not in rig.log.read_text()
        rig.order(position=[0, 0, 0])
        assert "position" in rig.answer("refused")["message"]


@pytest.mark.parametrize(
    ("connection", "cause"),
    [("udp:127.0.0.1:14550", "udpin:HOST:PORT"), ("serial:/dev/null:fast", "baud"), ("serial:absent:57600", "absent")],
)
def test_a_bad_connection_is_named(connection, cause, tmp_path):
    result = subprocess.run(["hover-nav", "fly", connection], capture_output=True, text=True, check=False, cwd=tmp_path)
    assert result.returncode == 2
    assert cause in result.stderr


def test_it_tells_other_robots_of_itself_and_a_flood_of_theirs_holds_up_no_order(tmp_path):
    with Rig("copter", UdpIn(), tmp_path, "--set=robot_name=a") as rig:
        rig.take_control()
        other = rig.answer("broadcast") | {"name": "b", "map": 0}
        for _ in range(100):
            rig.order(peers=[other])
        rig.order(status=True)
        rig.answer("status")
        assert len(rig.answers) < 50
        rig.until_told("'b' has another map")
