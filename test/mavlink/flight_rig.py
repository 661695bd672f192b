"""Joins `hover-nav fly` to a stand-in autopilot, over loopback or a pseudo-terminal."""

import contextlib
import json
import math
import os
import socket
import subprocess
import time
import tty

from stand_in import StandIn
from vehicles import PERIOD

LOOPBACK = "127.0.0.1"


def bound_socket(kind):
    made = socket.socket(type=kind)
    made.bind((LOOPBACK, 0))
    made.setblocking(False)
    return made


def drained(read):
    data = b""
    with contextlib.suppress(OSError):
        while more := read():
            data += more
    return data


class UdpIn:
    """Sends to the port at which `fly` listens."""

    def __init__(self, port=None):
        if port is None:
            with bound_socket(socket.SOCK_DGRAM) as probe:
                port = probe.getsockname()[1]
        self.port = port
        self.socket = bound_socket(socket.SOCK_DGRAM)
        self.connection = f"udpin:{LOOPBACK}:{port}"

    def send(self, packet):
        self.socket.sendto(packet, (LOOPBACK, self.port))

    def receive(self):
        return drained(lambda: self.socket.recv(4096))


class UdpOut:
    """Answers whoever has written to it."""

    def __init__(self):
        self.socket = bound_socket(socket.SOCK_DGRAM)
        self.connection = f"udpout:{LOOPBACK}:{self.socket.getsockname()[1]}"
        self.peer = None

    def send(self, packet):
        if self.peer:
            self.socket.sendto(packet, self.peer)

    def receive(self):
        def read():
            data, self.peer = self.socket.recvfrom(4096)
            return data

        return drained(read)


class Tcp:
    def __init__(self):
        self.listener = bound_socket(socket.SOCK_STREAM)
        self.listener.listen()
        self.connection = f"tcpout:{LOOPBACK}:{self.listener.getsockname()[1]}"
        self.stream = None

    def hang_up(self):
        self.stream.close()
        self.stream = None

    def send(self, packet):
        with contextlib.suppress(OSError):
            if self.stream:
                self.stream.send(packet)

    def receive(self):
        with contextlib.suppress(BlockingIOError):
            self.stream, _ = self.listener.accept()
            self.stream.setblocking(False)
        return drained(lambda: self.stream and self.stream.recv(4096))


class Serial:
    def __init__(self, baud=921600):
        self.port, self.device = os.openpty()
        tty.setraw(self.device)
        os.set_blocking(self.port, False)
        self.connection = f"serial:{os.ttyname(self.device)}:{baud}"

    def send(self, packet):
        with contextlib.suppress(BlockingIOError):
            os.write(self.port, packet)

    def receive(self):
        return drained(lambda: os.read(self.port, 4096))


class Rig:
    """Use it in a `with` statement. The house's map is in `folder`, and so is all that the flight saves."""

    def __init__(self, manner, wire, folder, *options, has_map=True):
        self.autopilot = StandIn(manner, wire)
        self.bystanders = []
        self.answers = []
        self.unread = b""
        self.log = folder / "log.txt"
        design = self.autopilot.body.design
        parameters = design.parameters() | {"map_folder": folder}
        if has_map:
            (folder / "house.sdf").write_text(self.autopilot.house.sdf())
            radius = f"--radius={math.ceil(100 * design.radius) / 100}"
            subprocess.run(
                ["hover-nav", "import", folder / "house.sdf", "-o", folder / "house.yaml", radius], check=True
            )
            parameters |= {"map": folder / "house.yaml", "map_to_odom": "0,0,0,0"}
        settings = [f"--set={name}={value}" for name, value in parameters.items()]
        with self.log.open("w") as log:
            command = ["hover-nav", "fly", wire.connection, *settings, *options]
            self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=log)
        os.set_blocking(self.process.stdout.fileno(), False)
        self.next_step = time.monotonic()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.communicate()
        print(self.log.read_text())

    def step(self):
        # After a hold-up the simulation goes on from where it was, and does not race to catch up.
        self.next_step = max(self.next_step + PERIOD, time.monotonic() - PERIOD)
        time.sleep(max(0, self.next_step - time.monotonic()))
        for autopilot in [self.autopilot, *self.bystanders]:
            autopilot.step()
        *lines, self.unread = (self.unread + (self.process.stdout.read() or b"")).split(b"\n")
        self.answers += map(json.loads, lines)

    def run(self, seconds):
        for _ in range(round(seconds / PERIOD)):
            self.step()

    def until(self, holds, seconds=60):
        for _ in range(round(seconds / PERIOD)):
            if found := holds():
                return found
            self.step()
        raise AssertionError(f"it did not happen within {seconds} s")

    def until_told(self, words, times=1):
        self.until(lambda: self.log.read_text().count(words) >= times)

    def order(self, **orders):
        self.answers.clear()
        self.process.stdin.write(json.dumps(orders).encode() + b"\n")
        self.process.stdin.flush()

    def answer(self, key, seconds=60):
        """The value of this key in the first answer since the last order that has it."""
        return self.until(lambda: next((answer[key] for answer in self.answers if key in answer), None), seconds)

    def take_control(self):
        self.until_told("ready:")
        self.autopilot.hand_over()
        self.until_told("hover-nav has control")

    def set_out(self, local):
        """For this spot in the house's own frame. Returns once the vehicle is well under way."""
        self.goal = self.autopilot.house.in_world(local)
        self.order(goal=self.goal)
        start = self.autopilot.body.position
        self.until(lambda: math.dist(self.autopilot.body.position, start) > 0.4)

    def miss(self):
        """Waits for the goal to be claimed, and gives the true distance from it."""
        assert self.answer("ended", 120) == {"reached": True}
        return math.dist(self.autopilot.body.position, self.goal)
