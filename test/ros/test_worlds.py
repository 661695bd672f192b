"""Worlds as hover_nav reads them, held to Gazebo's own libraries and flown in Gazebo."""

import math
import os
import shlex
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from client import place, position
from rig import ROOT
from ros_gz_interfaces.msg import Contacts

SHARED = ROOT.parent / "shared/data/worlds"
STL_FACET = np.dtype([("normal", "<3f4"), ("corners", "<f4", (3, 3)), ("extra", "<u2")])
TOLERANCE = 0.002
# Round shapes are written as facets, whose corners are within this share of the radius of any point.
FACETING = 0.22


@pytest.fixture(scope="module")
def gazebo_prefix():
    if "HOVER_NAV_PRIVATE" not in os.environ:
        pytest.skip("needs the private environment's libsdformat")
    return Path(os.environ["HOVER_NAV_BUILD"]).parents[1] / "gazebo"


@pytest.fixture(scope="module")
def oracle(gazebo_prefix, tmp_path_factory):
    """Gives each solid of a world as its radius of curvature and its points, or None if libsdformat refuses it."""
    folder = tmp_path_factory.mktemp("oracle")
    environment = {"PATH": os.environ["PATH"], "HOME": str(folder)}
    includes = [
        f"-I{gazebo_prefix}/include/{part}" for part in ("", "gz/sdformat14", "gz/common5", "gz/math7", "gz/utils2")
    ]
    libraries = ["-lsdformat14", "-lgz-common5-graphics", "-lgz-common5", "-lgz-math7"]
    linking = [f"-L{gazebo_prefix}/lib", f"-Wl,-rpath,{gazebo_prefix}/lib", *libraries]
    compiler = shlex.split(os.environ.get("CXX", "c++"))
    source = ROOT / "test/ros/sdf_oracle.cc"
    subprocess.run(
        [*compiler, "-std=c++17", source, "-o", folder / "oracle", *includes, *linking], env=environment, check=True
    )
    (folder / "nothing.sdf").write_text('<sdf version="1.9"><light name="nothing" type="point"/></sdf>')

    def solids(world, models):
        command = [folder / "oracle", world, models, folder / "nothing.sdf"]
        run = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
        rows = [line.split()[1:] for line in run.stdout.splitlines() if line.startswith("solid ")]
        found = [(float(row[0]), np.unique(np.array(row[1:], float).reshape(-1, 3), axis=0)) for row in rows]
        return None if run.returncode else found

    return solids


def our_corners(world, folder):
    mesh = folder / "out.sdf.stl"
    mesh.unlink(missing_ok=True)
    subprocess.run(["hover-nav", "world", world, "--allow-missing", "-o", folder / "out.sdf"], check=True)
    facets = np.fromfile(mesh, STL_FACET, offset=84) if mesh.exists() else np.zeros(0, STL_FACET)
    return np.unique(facets["corners"].reshape(-1, 3), axis=0)


def differences(solids, corners):
    """How many of their solids have a point that is not ours, and how many of our corners are in none of theirs."""
    misplaced, is_stray = 0, np.ones(len(corners), bool)
    for radius, points in solids:
        slack = TOLERANCE + FACETING * radius
        is_near = ((corners >= points.min(0) - slack) & (corners <= points.max(0) + slack)).all(1)
        is_stray &= ~is_near
        near = corners[is_near]
        misplaced += not all((np.linalg.norm(near - point, axis=1) <= slack).any() for point in points)
    return misplaced, int(is_stray.sum())


@pytest.mark.parametrize("step", [10, pytest.param(1, marks=pytest.mark.soak)])
def test_gazebos_example_worlds_load_and_stand_where_libsdformat_puts_them(gazebo_prefix, oracle, tmp_path, step):
    compared, wrong = [], {}
    # One of them is shipped as an empty file.
    worlds = sorted(path for path in gazebo_prefix.glob("share/gz/gz-sim*/worlds/*.sdf") if path.stat().st_size)
    for world in worlds[::step]:
        corners, solids = our_corners(world, tmp_path), oracle(world, tmp_path)
        if solids is not None:
            compared.append(len(solids))
            wrong |= {world.name: found} if any(found := differences(solids, corners)) else {}
    print(f"{sum(compared)} solids in {len(compared)} worlds")
    assert not wrong
    assert len(compared) > 100 / step
    assert sum(compared) > 500 / step


@pytest.mark.skipif(not SHARED.is_dir(), reason="needs ../shared/data")
def test_other_peoples_worlds_stand_where_gazebo_puts_them(oracle, tmp_path):
    for world in sorted([*SHARED.glob("**/*.world"), *SHARED.glob("*.sdf"), *SHARED.glob("*/worlds/*.sdf")]):
        solids = oracle(world, SHARED / world.relative_to(SHARED).parts[0] / "models")
        assert solids, world
        assert differences(solids, our_corners(world, tmp_path)) == (0, 0), world


def fly_round(gazebo, processes, client, tmp_path, building, start, goal, options=""):
    """Something stands between the start and the goal. Gazebo must have it, and the imported map must avoid it."""
    subprocess.run(["hover-nav", "import", building, "-o", tmp_path / "map.yaml", *options.split()], check=True)
    words = ",".join(map(str, start))
    launch = {"world": building, "world_options": options, "start": words, "speed": 3, "mode": "hover"}
    processes.start(gazebo(map=tmp_path / "map.yaml", **launch))
    contacts = client.record(Contacts, "contacts")
    client.wait_until_ready()
    assert client.navigate(place(goal)).error_code == 0
    assert math.dist(position(client.odometry[-1]), goal) < 0.15
    assert client.statuses[-1].bumps == 0
    # It has touched only on purpose.
    contacts.clear()

    (tmp_path / "straight.yaml").write_text(
        f"version: 1\nregions: [{{name: line, nodes: {{a: {list(start)}, b: {list(goal)}}}, links: [[a, b]]}}]"
    )
    assert client.call("load_map", path=str(tmp_path / "straight.yaml")).error_code == 0
    client.send_goal(place("a"))
    client.wait(lambda: contacts, "the wall to be met")


def test_it_flies_a_goal_under_a_ceiling(gazebo, processes, client, tmp_path):
    world = ROOT / "test/cases/open.sdf"
    fly_round(gazebo, processes, client, tmp_path, world, (-2, 0, 1), (2, 0, 1), "--ceiling 7")


@pytest.mark.soak
def test_it_flies_under_a_plane_that_gazebo_misreads(gazebo, processes, client, tmp_path):
    world = ROOT / "test/cases/formats/sdf_plane_down.sdf"
    fly_round(gazebo, processes, client, tmp_path, world, (-2, 0, 0.4), (2, 0, 0.4))


@pytest.mark.soak
def test_it_flies_an_imported_world_of_meshes_and_includes(gazebo, processes, client, tmp_path):
    world = ROOT / "test/cases/site/worlds/site.sdf"
    fly_round(gazebo, processes, client, tmp_path, world, (-2, 0, 1), (2, 0, 1))


@pytest.mark.soak
def test_a_world_that_gazebo_refuses_is_flown_by_its_solids(gazebo, processes, client, tmp_path):
    site = shutil.copytree(ROOT / "test/cases/site", tmp_path / "site")
    model = site / "models/screen/screen.sdf"
    visual = '<visual name="v"><geometry><mesh><uri>model://screen/gone.dae</uri></mesh></geometry></visual>'
    model.write_text(model.read_text().replace("</link>", visual + "</link>"))
    fly_round(gazebo, processes, client, tmp_path, site / "worlds/site.sdf", (-2, 0, 1), (2, 0, 1))


@pytest.mark.soak
def test_it_flies_a_floor_plan(gazebo, processes, client, tmp_path):
    rows = ["255 " * 8 + ("0 " if row > 3 else "255 ") + "255 " * 8 for row in range(10)]
    (tmp_path / "plan.pgm").write_text("\n".join(["P2 17 10 255", *rows]))
    (tmp_path / "plan.yaml").write_text("image: plan.pgm\nresolution: 0.4\norigin: [0, 0, 0]")
    fly_round(gazebo, processes, client, tmp_path, tmp_path / "plan.yaml", (2, 1, 1), (5, 1, 1), "--ceiling 2")
