#!/usr/bin/env python3
"""Starts Gazebo on a world, with hover_nav's robots and the systems that they need added to it."""

import argparse
import ctypes
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from string import Template

SYSTEMS = {
    "physics": "Physics",
    "user-commands": "UserCommands",
    "scene-broadcaster": "SceneBroadcaster",
    "contact": "Contact",
}
# Of what each floating robot is built for, kg/m3.
FLUID_DENSITIES = {"blimp": 1.2, "inertial_blimp": 1.2, "rov": 1000.0}
SUN = '<light type="directional" name="sun"><direction>-0.5 0.2 -0.9</direction></light>'
PLANE = "<geometry><plane><normal>0 0 1</normal><size>100 100</size></plane></geometry>"
GROUND = (
    '<model name="ground_plane"><static>true</static><link name="link">'
    f'<collision name="collision">{PLANE}</collision><visual name="visual">{PLANE}</visual></link></model>'
)
# Worlds often include these, and do not ship them.
STAND_INS = {"sun": SUN, "ground_plane": GROUND, "ground plane": GROUND, "ground%20plane": GROUND}
PR_SET_PDEATHSIG = 1
# A server that ends by itself within this many seconds has refused its world.
LOADING_TIME = 30


def models_folder() -> Path:
    """In the checkout, or installed as PREFIX/lib/hover_nav/start_gazebo."""
    here = Path(__file__).absolute().parent
    installed = here.parent.parent / "share/hover_nav/config/models"
    return installed if installed.is_dir() else here.parent / "config/models"


def plugin(file: str, name: str, body: str = "") -> str:
    return f'<plugin filename="gz-sim-{file}-system" name="gz::sim::systems::{name}">{body}</plugin>'


class Robot:
    """One that is given as ROBOT:NAMESPACE:X,Y,Z[,YAW]. ROBOT is a shipped one's name, or the path of a model."""

    def __init__(self, text: str) -> None:
        number = r"[-+]?[\d.]+(?:e[-+]?\d+)?"
        parts = re.fullmatch(rf"(.+):([\w/]*):({number}),({number}),({number})(?:,({number}))?", text)
        if not parts:
            raise ValueError(f"a robot is ROBOT:NAMESPACE:X,Y,Z or ROBOT:NAMESPACE:X,Y,Z,YAW, not {text}")
        self.kind, namespace, x, y, z, yaw = parts.groups("0")
        self.file = model_file(self.kind)
        self.pose = f"{x} {y} {z} 0 0 {yaw}"
        self.frames = "".join(f"{part}/" for part in namespace.split("/") if part)
        self.is_shipped = self.file.parent == models_folder()
        self.name = self.frames.replace("/", "_") + (self.file.stem if self.is_shipped else "robot")

    def model(self, friction: float, touch: str, folder: Path) -> str:
        """Its SDF, for a world. The user's own model is included from a copy in `folder`."""
        prefix = f"/{self.frames}robot"
        template = Template(self.file.read_text(encoding="utf-8-sig"))
        text = template.safe_substitute(
            name=self.name, pose=self.pose, prefix=prefix, frames=self.frames, friction=friction
        )
        if touch == "imu" and not re.search(rf"<topic>\s*/?{prefix[1:]}/imu", text):
            raise ValueError(f"the robot {self.file} needs an IMU sensor whose <topic> is {prefix}/imu")
        if self.is_shipped:
            return text
        self.check(re.sub(r"<!--.*?-->", "", text, flags=re.DOTALL), prefix, touch)
        if "<sdf" not in text:
            text = f'<sdf version="1.9">{text}</sdf>'
        # Its meshes are still found, since its own folder is among the resource folders.
        copy = folder / f"{self.name}.sdf"
        copy.write_text(text, encoding="utf-8")
        return f"<include><uri>{copy.as_uri()}</uri><name>{self.name}</name><pose>{self.pose}</pose></include>"

    def check(self, text: str, prefix: str, touch: str) -> None:
        """Gazebo would run a model that lacks these without a word."""
        contacts = "".join(re.findall(r"<contact\s*>.*?</contact\s*>", text, flags=re.DOTALL))
        needs = {
            "a <model>": "<model" in text and "<world" not in text,
            f"a controller that listens on {prefix}/cmd_vel, or thrusters on {prefix}/thrust_0": any(
                topic in text for topic in ("cmd_vel", "thrust_0")
            ),
            f"an OdometryPublisher whose <odom_topic> is {prefix}/odom": f"{prefix[1:]}/odom" in text,
            "<dimensions>3</dimensions> in its OdometryPublisher": re.search(r"<dimensions>\s*3", text),
            f"a contact sensor with <topic>{prefix}/contacts</topic> inside its <contact>": (
                touch == "imu" or f"{prefix[1:]}/contacts" in contacts
            ),
        }
        if missing := [need for need, is_met in needs.items() if not is_met]:
            raise ValueError(f"the robot {self.file} needs {'; and '.join(missing)}")


def model_file(kind: str) -> Path:
    shipped = sorted(path.stem for path in models_folder().glob("*.sdf"))
    if kind in shipped:
        return models_folder() / f"{kind}.sdf"
    path = Path(kind).expanduser().absolute()
    file = path / "model.sdf" if path.is_dir() else path
    if not file.is_file():
        raise ValueError(f"the robot is {', '.join(shipped)} or the path of a model, not {kind}")
    return file


def buoyancy(robots: list[Robot]) -> list[str]:
    """Only for those that float: a cage would otherwise count as a solid ball."""
    floating = [robot for robot in robots if robot.kind in FLUID_DENSITIES]
    densities = {FLUID_DENSITIES[robot.kind] for robot in floating}
    if len(densities) > 1:
        raise ValueError("a blimp and an underwater vehicle need a world with a Buoyancy system of its own")
    enabled = "".join(f"<enable>{robot.name}</enable>" for robot in floating)
    fluids = (f"<uniform_fluid_density>{density}</uniform_fluid_density>" for density in densities)
    return [plugin("buoyancy", "Buoyancy", fluid + enabled) for fluid in fluids]


def resource_folders(world: Path, model_paths: list[Path]) -> list[Path]:
    """Where `hover-nav import` looks for models. Gazebo is given a copy of the world, which is elsewhere."""
    variables = (os.environ.get(name, "") for name in ("GZ_SIM_RESOURCE_PATH", "GAZEBO_MODEL_PATH"))
    listed = [Path(folder) for value in variables for folder in value.split(os.pathsep) if folder]
    above = world.resolve().parents
    nearby = [folder / "models" for folder in above if (folder / "models").is_dir()]
    packages = [folder.parent for folder in above if (folder / "package.xml").exists()]
    return [*model_paths, *listed, *nearby, above[0], *(folder.parent for folder in nearby), *packages]


def with_stand_ins(world: str, folders: list[Path]) -> str:
    def replaced(include: re.Match[str]) -> str:
        uri = re.search(r"<uri>(.*?)</uri>", include[0], flags=re.DOTALL)
        name = uri[1].strip().rstrip("/").rpartition("/")[2] if uri else ""
        is_shipped = any((folder / name).is_dir() for folder in folders)
        return include[0] if is_shipped else STAND_INS.get(name.lower(), include[0])

    return re.sub(r"<include\b.*?</include>", replaced, world, flags=re.DOTALL)


def convert(building: Path, options: list[str], world: Path) -> tuple[bool, str]:
    """Writes a world of the building's solids alone. Gives whether that worked, and the warnings."""
    program = Path(__file__).with_name("hover-nav")
    command: list[str | Path] = [program, "world", "-o", world, *options, "--", building]
    run = subprocess.run(command, check=False, capture_output=True, text=True)
    return run.returncode == 0, run.stderr


def compose(world: str, args: argparse.Namespace, folder: Path) -> str:
    """Edits the world as text, since many that Gazebo accepts are not strict XML."""
    before, end, after = re.sub(r"<!--.*?-->", "", world, flags=re.DOTALL).partition("</world>")
    if not end:
        raise ValueError("the file has no <world>")
    models = {robot.name: robot.model(args.friction, args.touch, folder) for robot in args.robots}
    if len(models) < len(args.robots):
        raise ValueError("two robots have one namespace")
    systems = SYSTEMS | ({"imu": "Imu"} if args.touch == "imu" else {})
    added = [
        plugin(file, name) for file, name in systems.items() if f'systems::{name}"' not in before.replace("'", '"')
    ]
    if "systems::Buoyancy" not in before:
        added += buoyancy(args.robots)
    factor = f"<real_time_factor>{args.speed}</real_time_factor>"
    before = re.sub(r"<real_time_factor>[^<]*</real_time_factor>", "", before)
    before, has_physics = re.subn("</physics>", factor + "</physics>", before, count=1)
    if not has_physics:
        added.append(f'<physics name="4ms" type="ignored"><max_step_size>0.004</max_step_size>{factor}</physics>')
    return "\n".join([before, *added, *models.values(), end + after])


def die_with_parent(by: int = signal.SIGKILL) -> None:
    ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, by)


def run(commands: list[list[str]]) -> int | None:
    """Until the first command, the server, ends or a signal comes. Closing the window leaves the server.

    Gives the server's exit status, or None after a signal.
    """
    signals: list[int] = []
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda number, _: signals.append(number))
    # A launcher that crashes or is killed sends no signal of its own.
    die_with_parent(by=signal.SIGTERM)
    children = [subprocess.Popen(command, preexec_fn=die_with_parent) for command in commands]  # noqa: PLW1509
    while children[0].poll() is None and not signals:
        time.sleep(0.1)
    for child in children:
        child.send_signal(signal.SIGINT)
    for child in children:
        try:
            child.wait(2)
        except subprocess.TimeoutExpired:
            child.kill()
            child.wait()
    return None if signals else children[0].returncode


def simulate(source: Path, args: argparse.Namespace, folders: list[Path]) -> int | None:
    """The first of the resource `folders` is for the copy of the world."""
    text = source.read_text(encoding="utf-8-sig", errors="replace")
    world = folders[0] / "world.sdf"
    composed = compose(text, args, folders[0])
    world.write_text(with_stand_ins(composed, folders), encoding="utf-8")
    commands = [["gz", "sim", "-s", "-r", str(world)]]
    if args.gui and (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        commands.append(["gz", "sim", "-g", "--gui-config", str(models_folder().parent / "gazebo_gui.config")])
    return run(commands)


def simulate_building(args: argparse.Namespace, folders: list[Path]) -> int:
    options = shlex.split(args.world_options)
    solids = folders[0] / "building.sdf"
    is_converted, warnings = convert(args.world, options, solids)
    is_misread = is_converted and "Gazebo's physics misreads" in warnings
    if not options and not is_misread and b"</world>" in args.world.read_bytes():
        began = time.monotonic()
        status = simulate(args.world, args, folders)
        if status is None or status < 0 or time.monotonic() - began > LOADING_TIME:
            return status or 0
        # One missing texture or visual mesh is enough for that.
        print(f"Gazebo has refused {args.world}, so it is given the world's solids alone", file=sys.stderr)
    print(warnings, end="", file=sys.stderr)
    if not is_converted:
        raise ValueError("it cannot be read as a building")
    return simulate(solids, args, folders) or 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--world", type=Path, required=True)
    parser.add_argument("--robot", action="append", default=[], metavar="ROBOT:NAMESPACE:X,Y,Z[,YAW]")
    parser.add_argument("--friction", type=float, default=0.3, help="of a shipped robot's hull")
    parser.add_argument("--touch", choices=["contacts", "imu"], default="contacts", help="what the robots feel with")
    parser.add_argument("--robots", action="append", default=[], metavar="ROBOT:NAMESPACE:X,Y,Z[,YAW] ...")
    parser.add_argument("--gui", type=lambda word: word.lower() in ("true", "1"), default=False)
    parser.add_argument("--speed", type=float, default=1.0, help="simulated seconds for each real one")
    parser.add_argument("--model-path", default="", help="folders of models, with colons between")
    parser.add_argument("--world-options", default="", help="options of `hover-nav world`")
    args = parser.parse_args()
    if not shutil.which("gz"):
        parser.error("gz was not found; install Gazebo Harmonic (ros-jazzy-ros-gz)")
    try:
        args.robots = [Robot(text) for text in args.robot + " ".join(args.robots).split()]
    except ValueError as error:
        parser.error(str(error))
    model_paths = [Path(folder).absolute() for folder in args.model_path.split(os.pathsep) if folder]
    model_paths += [folder for robot in args.robots if not robot.is_shipped for folder in robot.file.parents[:2]]
    with tempfile.TemporaryDirectory(prefix="hover_nav-") as folder:
        folders = [Path(folder), *resource_folders(args.world, model_paths)]
        os.environ["GZ_SIM_RESOURCE_PATH"] = os.pathsep.join(map(str, folders))
        try:
            return simulate_building(args, folders)
        except (OSError, ValueError) as error:
            parser.error(f"{args.world}: {error}")


if __name__ == "__main__":
    sys.exit(main())
