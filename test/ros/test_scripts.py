"""The launch files, the scripts and the build, held to one another."""

import os
import re
import signal
import subprocess
import time
from pathlib import Path
from xml.etree import ElementTree

import pytest
import yaml
from launching import LaunchFile, launch_commands
from rig import ROOT


def test_the_scripts_understand_all_of_each_launch_file(tmp_path):
    for path in (ROOT / "launch").iterdir():
        declared = {arg.attrib["name"] for arg in ElementTree.parse(path).iter("arg")}
        assert all(f"$(var {name})" in path.read_text() for name in declared), "an argument is never used"
        assert "--ros-args -r __ns:=/a" in " ".join(launch_commands(path.name, namespace="a")["hover_nav"])
    (tmp_path / "new.xml").write_text('<launch><node exec="a" respawn="true"/></launch>')
    with pytest.raises(ValueError, match="not understood"):
        LaunchFile(tmp_path / "new.xml", {})
    with pytest.raises(ValueError, match="no argument"):
        launch_commands("gazebo.launch.xml", wrold="a")


def test_both_bridges_are_given_the_same_arguments():
    real, private = (
        [(child.tag, child.attrib) for child in node]
        for node in ElementTree.parse(ROOT / "launch/gazebo.launch.xml").iterfind("node[@name='ros_gz_bridge']")
    )
    assert real == private
    bridged = {entry["ros_topic_name"] for entry in yaml.safe_load((ROOT / "config/bridge.yaml").read_text())}
    assert bridged == {"/clock", "odom", "contacts", "imu", "cmd_vel", *(f"thrust_{index}" for index in range(4))}


def test_error_codes_mean_the_same_everywhere():
    rust = re.findall(r"(\w+) = (\d+),", (ROOT / "src/base/failure.rs").read_text())
    wanted = {(re.sub("(?<=.)([A-Z])", r"_\1", name).upper(), number) for name, number in rust} | {("NONE", "0")}
    interfaces = [*ROOT.glob("srv/*"), *ROOT.glob("action/*")]
    in_ros = {pair for path in interfaces for pair in re.findall(r"uint16 (\w+)=(\d+)", path.read_text())}
    assert in_ros | {("REPLAY_DIFFERS", "20")} == wanted
    explained = re.findall(r"^\| (\d+) \| `(\w+)`", (ROOT / "docs/errors.md").read_text(), re.MULTILINE)
    assert {(name.upper(), number) for number, name in explained} == wanted - {("NONE", "0")}


def test_an_old_rust_is_named_as_such(tmp_path):
    (tmp_path / "cargo").write_text("#!/bin/sh\necho 'cargo 1.75.0'\n")
    (tmp_path / "cargo").chmod(0o755)
    environment = {**os.environ, "PATH": f"{tmp_path}:{os.environ['PATH']}", "HOVER_NAV_PREPARED": ""}
    for command in ([ROOT / "scripts/run", "true"], ["cmake", "-P", ROOT / "cmake/find_cargo.cmake"]):
        run = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
        assert run.returncode
        assert re.search(r"Rust 1\.75.*too\s+old.*rustup", run.stderr, re.DOTALL)


def test_the_demo_wanders_plans_and_flies():
    run = subprocess.run(
        [ROOT / "scripts/demo", "--headless", "--seconds", "20"], capture_output=True, text=True, check=False
    )
    assert run.returncode == 0, run.stderr
    assert re.search(r"bumps.*regions: \w+ > .*attic.*reached the charger", run.stdout, re.DOTALL)


@pytest.mark.soak
def test_the_demo_corrects_drift_in_gazebo(tmp_path):
    command = [ROOT / "scripts/demo", "--headless", "--drift", "--trips", "2", "--picture", tmp_path / "tracks.svg"]
    run = subprocess.run(command, capture_output=True, text=True, check=False)
    assert run.returncode == 0, run.stderr
    drifts = map(float, re.findall(r"odometry is ([\d.]+) m out", run.stdout))
    misses = map(float, re.findall(r"truly ([\d.]+) m", run.stdout))
    assert max(drifts) > 0.3, run.stdout
    assert max(misses) < 0.75, run.stdout
    assert len(ElementTree.parse(tmp_path / "tracks.svg").findall("{*}polyline")) == 8


@pytest.mark.soak
def test_the_demo_takes_the_rov_through_the_ballast_tank_and_back():
    run = subprocess.run(
        [ROOT / "scripts/demo", "--headless", "--ballast"], capture_output=True, text=True, check=False
    )
    assert run.returncode == 0, run.stderr
    assert "2 of 2 goals ended within" in run.stdout


def test_ctrl_c_leaves_no_process_behind(namespace):
    def marked():
        found = []
        for path in Path("/proc").glob("[0-9]*/environ"):
            try:
                found += [path] if f"DEMO_MARK={namespace}".encode() in path.read_bytes() else []
            except OSError:
                continue
        return found

    environment = {**os.environ, "DEMO_MARK": namespace}
    with subprocess.Popen(
        [ROOT / "scripts/demo", "--headless"], env=environment, stdout=subprocess.PIPE, text=True
    ) as demo:
        assert any("bumps" in line for line in demo.stdout)
        assert len(marked()) >= 5
        demo.send_signal(signal.SIGINT)
        assert demo.wait(60) == 130
    deadline = time.monotonic() + 10
    while marked() and time.monotonic() < deadline:
        time.sleep(0.1)
    assert not marked()
