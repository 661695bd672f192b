"""The node's recordings, which Python's `mcap` must read too."""

import json
import signal
import subprocess

import pytest
from client import place
from rig import HOUSE_MAP_WITH_SURFACES, PLACED, wait_until_moving, with_parameters


def hover_nav(*arguments):
    return subprocess.run(["hover-nav", *arguments], capture_output=True, text=True, check=False)


def test_a_flight_in_gazebo_replays_exactly(gazebo, processes, client, tmp_path):
    make_reader = pytest.importorskip("mcap.reader").make_reader
    commands = gazebo(speed=3, mode="hover", map=HOUSE_MAP_WITH_SURFACES, map_folder=tmp_path, odometry="good")
    processes.start(commands | {"hover_nav": with_parameters(commands["hover_nav"], learn_map=True)})
    client.wait_until_ready()
    assert client.call("mark_place", name="start").error_code == 0
    for goal in ("kitchen_n", "start"):
        assert client.navigate(place(goal)).error_code == 0
    processes.stop("hover_nav")
    replay = hover_nav("replay", tmp_path / "flight-1.mcap")
    assert (replay.returncode, replay.stderr) == (0, "")
    assert int(replay.stdout.split()[1]) > 400

    with (tmp_path / "flight-1.mcap").open("rb") as file:
        messages = list(make_reader(file, validate_crcs=True).iter_messages(topics=["pose", "track", "log"]))
    assert {schema.name for schema, _, _ in messages} == {
        f"foxglove.{name}" for name in ("PoseInFrame", "SceneUpdate", "Log")
    }
    said = [json.loads(message.data)["message"] for _, channel, message in messages if channel.topic == "log"]
    assert said.count("the goal was reached") == 2


def test_a_killed_node_leaves_its_flight(start_node, processes, client, robot, tmp_path):
    start_node(map_folder=str(tmp_path), recordings_mib=10.0, **PLACED)
    client.wait_until_ready()
    client.send_goal(place("charger"))
    wait_until_moving(client, robot)
    client.pass_time(3)
    processes.stop("hover_nav", by=signal.SIGKILL)
    assert hover_nav("replay", tmp_path / "flight-1.mcap").returncode == 0
    assert hover_nav("view", tmp_path / "flight-1.mcap", "-o", tmp_path / "page.html").returncode == 0
    assert "go to charger" in (tmp_path / "page.html").read_text()


def test_a_long_flight_goes_on_in_new_files_and_keeps_under_its_size(start_node, processes, client, robot, tmp_path):
    (tmp_path / "flight-1.mcap").write_text("someone else's")
    start_node(map_folder=str(tmp_path), recordings_mib=0.1, mode="wander", **PLACED)
    client.wait((tmp_path / "flight-5.mcap").exists, "a fourth file", 120)
    processes.stop("hover_nav")
    assert (tmp_path / "flight-1.mcap").read_text() == "someone else's"
    assert not (tmp_path / "flight-2.mcap").exists()
    assert sum(path.stat().st_size for path in tmp_path.glob("*.mcap")) < 0.1 * 2**20
    assert hover_nav("view", tmp_path / "flight-5.mcap", "-o", tmp_path / "page.html").returncode == 0
    assert "began in an earlier file" in hover_nav("replay", tmp_path / "flight-5.mcap").stderr
