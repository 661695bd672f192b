"""Runs hover_nav's launch files, and leaves no process behind.

The private environment has no `ros2 launch`. There, the files themselves are read, so that the
scripts cannot drift from them. Only what they use is understood, and anything else is an error.
"""

import contextlib
import ctypes
import os
import re
import shlex
import signal
import subprocess
import time
from pathlib import Path
from typing import IO, Self
from xml.etree import ElementTree

from ament_index_python import get_package_prefix, get_package_share_directory

ATTRIBUTES = {
    "arg": {"name", "default", "description"},
    "let": {"name", "value", "if"},
    "executable": {"cmd", "name", "output", "if", "on_exit"},
    "node": {"pkg", "exec", "name", "namespace", "args", "output", "if", "unless", "on_exit"},
    "param": {"name", "value", "type", "from"},
    "remap": {"from", "to"},
    "env": {"name", "value"},
}
PR_SET_PDEATHSIG = 1


def is_private() -> bool:
    return "HOVER_NAV_PRIVATE" in os.environ


class LaunchFile:
    def __init__(self, path: Path, arguments: dict[str, str]) -> None:
        self.root = ElementTree.parse(path).getroot()
        self.values = dict(arguments)
        for element in self.root.findall(".//*"):
            if element.tag not in ATTRIBUTES or element.attrib.keys() - ATTRIBUTES[element.tag]:
                raise ValueError(f"{path.name}: <{element.tag}> with {list(element.attrib)} is not understood")
        if unknown := arguments.keys() - {arg.attrib["name"] for arg in self.root.iter("arg")}:
            raise ValueError(f"{path.name} has no argument {', '.join(unknown)}")

    def substitute(self, call: re.Match[str]) -> str:
        match call[1].split(" ", 1):
            case ["var", name]:
                return self.values[name]
            case ["env", operands]:
                return os.environ.get(*operands.split(" ", 1)) or ""
            case ["find-pkg-share", package]:
                return str(get_package_share_directory(package))
            case ["find-pkg-prefix", package]:
                return str(get_package_prefix(package))
            case ["equals", operands]:
                left, right = operands.rsplit(" ", 1)
                return str(left == right)
        raise ValueError(f"{call[0]} is not understood")

    def expand(self, text: str) -> str:
        while "$(" in text:
            text = re.sub(r"\$\(((?:(?!\$\()[^)])*)\)", self.substitute, text)
        return text

    def words(self, text: str) -> list[str]:
        """Split before expanding, so that a value with spaces stays one word."""
        return [self.expand(word) for word in re.findall(r"(?:\$\([^)]*\)|\S)+", text)]

    def is_wanted(self, element: ElementTree.Element) -> bool:
        wanted, unwanted = (self.expand(element.get(key, other)) for key, other in (("if", "1"), ("unless", "0")))
        return wanted.lower() in ("true", "1") and unwanted.lower() in ("false", "0")

    def node(self, node: ElementTree.Element) -> list[str]:
        program = node.attrib["exec"]
        if package := node.get("pkg"):
            program = f"{get_package_prefix(package)}/lib/{package}/{program}"
        command = [program, *self.words(node.get("args", "")), "--ros-args"]
        command += ["-r", f"__ns:=/{self.expand(node.get('namespace', '')).strip('/')}"]
        if name := node.get("name"):
            command += ["-r", f"__node:={name}"]
        for child in node:
            given = {key: self.expand(value) for key, value in child.attrib.items()}
            if child.tag == "env":
                command = ["env", f"{given['name']}={given['value']}", *command]
            elif child.tag == "remap":
                command += ["-r", f"{given['from']}:={given['to']}"]
            elif "from" in given:
                # As launch_ros does.
                if Path(given["from"]).is_file():
                    command += ["--params-file", given["from"]]
            else:
                quote = "'" if given.get("type") == "str" else ""
                command += ["-p", f"{given['name']}:={quote}{given['value']}{quote}"]
        return command

    def commands(self) -> dict[str, list[str]]:
        """Each process's command line, by its name."""
        commands = {}
        for element in filter(self.is_wanted, self.root):
            name = element.get("name", element.get("exec", ""))
            if element.tag == "arg":
                self.values.setdefault(name, self.expand(element.attrib["default"]))
            elif element.tag == "let":
                self.values[name] = self.expand(element.attrib["value"])
            else:
                commands[name] = self.node(element) if element.tag == "node" else self.words(element.attrib["cmd"])
        return commands


def launch_commands(file: str, **arguments: object) -> dict[str, list[str]]:
    """The processes of one of the package's launch files."""
    given = {name: str(value) for name, value in arguments.items()}
    if file == "gazebo.launch.xml" and is_private():
        given["private_bridge"] = "true"
    return LaunchFile(Path(get_package_share_directory("hover_nav")) / "launch" / file, given).commands()


def stop_with_parent() -> None:
    ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGINT)


class Processes:
    """Named processes, each in a group of its own, all ended on leaving a `with`."""

    def __init__(self, log: IO[str] | None = None) -> None:
        self.log = log
        self.running: dict[str, subprocess.Popen[bytes]] = {}

    def start(self, commands: dict[str, list[str]]) -> None:
        for name, command in commands.items():
            self.running[name] = subprocess.Popen(
                command,
                stdin=subprocess.DEVNULL,
                stdout=self.log,
                stderr=self.log,
                start_new_session=True,
                preexec_fn=stop_with_parent,  # noqa: PLW1509
            )

    def check(self) -> None:
        for process in self.running.values():
            if process.poll() is not None:
                command = shlex.join(map(str, process.args)) if isinstance(process.args, list) else process.args
                raise RuntimeError(f"ended with status {process.returncode}: {command!s}")

    def stop(self, *names: str, by: int = signal.SIGINT) -> list[int]:
        """Ends these, or all, and gives their exit statuses."""
        stopping = [self.running.pop(name) for name in names or list(self.running)]
        for process in stopping:
            process.send_signal(by)
        deadline = time.monotonic() + 10
        for process in stopping:
            with contextlib.suppress(subprocess.TimeoutExpired):
                process.wait(max(0.0, deadline - time.monotonic()))
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
        return [process.wait() for process in stopping]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()
