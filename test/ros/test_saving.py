"""Saving maps when the node is killed, the disk is full or the folder is read-only."""

import math
import os
import shlex
import shutil
import signal
import subprocess
import time
from pathlib import Path

import pytest
import yaml
from hover_nav.srv import SaveMap
from rig import HOUSE_MAP, PLACED, grid_map, node_command, wait_until_moving

OWN_MOUNTS = ["unshare", "--user", "--map-root-user", "--mount"]


def freeze(process):
    process.send_signal(signal.SIGSTOP)
    threads = list(Path(f"/proc/{process.pid}/task").iterdir())
    while any((thread / "stat").read_text().rsplit(") ", 1)[1][0] != "T" for thread in threads):
        time.sleep(0.001)


def test_a_kill_in_the_middle_of_a_save_leaves_the_old_map(start_node, processes, client, tmp_path):
    start_node(grid_map(tmp_path / "grid.yaml", 300))
    node, site = processes.running["hover_nav"], tmp_path / "site.yaml"

    def is_frozen_while_writing():
        """A save that ends before it is caught must have left the new map."""
        shutil.copy(HOUSE_MAP, site)
        saving = client.service("save_map").call_async(SaveMap.Request(path=site.name))
        while not saving.done():
            if any(tmp_path.glob(".*.part")):
                freeze(node)
                if any(part.stat().st_size for part in tmp_path.glob(".*.part")):
                    return True
                node.send_signal(signal.SIGCONT)
            processes.check()
            client.executor.spin_once(timeout_sec=0)
        assert saving.result().error_code == 0
        assert site.read_text().endswith("[n299_298, n299_299]\n")
        return False

    client.wait(is_frozen_while_writing, "a save to be caught under way")
    assert processes.stop(by=signal.SIGKILL) == [-signal.SIGKILL]
    assert site.read_text() == HOUSE_MAP.read_text()

    start_node(site)
    assert client.call("save_map", path=site.name).error_code == 0
    assert sorted(path.name for path in tmp_path.iterdir()) == ["grid.yaml", "site.yaml"]


@pytest.mark.parametrize(
    ("remount", "cause"), [("size=64k", "No space left on device"), ("ro", "Read-only file system")]
)
def test_a_save_that_cannot_be_written_says_what_is_left(namespace, processes, client, tmp_path, remount, cause):
    if subprocess.run([*OWN_MOUNTS, "mount", "-t", "tmpfs", "none", tmp_path], check=False).returncode:
        pytest.skip("this user may not mount a file system in a namespace of their own")
    folder = tmp_path / "maps"
    folder.mkdir()
    script = f"""folder={shlex.quote(str(folder))}
        mount -t tmpfs none "$folder"
        cp {shlex.quote(str(HOUSE_MAP))} "$folder/site.yaml"
        mount --options-mode ignore -o remount,{remount} "$folder"
        exec "$@"
    """
    node = node_command(namespace, grid_map(tmp_path / "grid.yaml", 100), map_folder=str(folder))
    processes.start({"hover_nav": [*OWN_MOUNTS, "sh", "-ec", script, "sh", *node]})
    for name, left in {"site.yaml": "the old file is unchanged", "new.yaml": "no file was made"}.items():
        answer = client.call("save_map", path=name)
        assert answer.error_code == answer.FILE_ERROR
        assert cause in answer.error_msg
        assert left in answer.error_msg
    seen = Path(f"/proc/{processes.running['hover_nav'].pid}/root{folder}")
    assert {path.name: path.read_text() for path in seen.iterdir()} == {"site.yaml": HOUSE_MAP.read_text()}
    assert client.call("load_map", path="site.yaml").error_code == 0


@pytest.mark.parametrize(("number", "period"), [(signal.SIGKILL, 2.0), (signal.SIGTERM, 1000.0)])
def test_what_was_learned_outlives_a_signal(start_node, processes, client, robot, tmp_path, number, period):
    text = "version: 1\nregions: [{name: hall, nodes: {start: [2.5, 2.5, 1.2]}}]"
    given, taken = tmp_path / "house.yaml", tmp_path / "house.autosave-1.yaml"
    given.write_text(text)
    taken.write_text("the user's own")
    start_node(given, mode="explore", autosave_period=period, **PLACED)
    wait_until_moving(client, robot)
    client.pass_time(8)
    processes.stop(by=number)
    regions = yaml.safe_load((tmp_path / "house.autosave-2.yaml").read_text())["regions"]
    learned = [at for region in regions for at in region["nodes"].values()]
    assert max(math.dist(at, (2.5, 2.5, 1.2)) for at in learned) > 2
    assert taken.read_text() == "the user's own"
    assert given.read_text() == text


def test_an_installed_map_is_saved_in_the_users_own_folder(gazebo, processes, client, tmp_path):
    default = Path(os.environ["ROS_HOME"], "hover_nav")
    for given, folder in (({}, default), ({"map_folder": tmp_path}, tmp_path)):
        processes.start({"hover_nav": gazebo(**given)["hover_nav"]})
        assert client.call("save_map", path="site.yaml").error_code == 0
        assert (folder / "site.yaml").exists()
        processes.stop()
        client.wait(lambda: not client.services["save_map"].service_is_ready(), "the node to be gone")
