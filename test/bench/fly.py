"""What `hover-nav fly` costs while it explores with an IMU of 200 Hz. `docs/figures.md` has the method.

Usage: python3 test/bench/fly.py [SECONDS]
"""

import itertools
import os
import re
import sys
import tempfile
import threading
import time
from pathlib import Path

ROOT = Path(__file__).parents[2]
sys.path[:0] = [str(ROOT / "examples/rigid_bodies"), str(ROOT / "test/mavlink")]
from flight_rig import Rig, UdpIn
from stand_in import mavlink

# Of a process's `stat`, after its name.
CPU_FIELDS = slice(11, 13)
# Of a MAVLink 2 packet.
MESSAGE_ID = slice(7, 10)


class TimedUdp(UdpIn):
    """Notes when each setpoint comes, on a thread that does not wait for the simulation."""

    def __init__(self):
        super().__init__()
        self.socket.setblocking(True)
        self.packets, self.setpoint_times = [], []
        threading.Thread(target=self.listen, daemon=True).start()

    def listen(self):
        while packet := self.socket.recv(4096):
            if int.from_bytes(packet[MESSAGE_ID], "little") == mavlink.MAVLINK_MSG_ID_SET_POSITION_TARGET_LOCAL_NED:
                self.setpoint_times.append(time.monotonic())
            self.packets.append(packet)

    def receive(self):
        return b"".join(self.packets.pop(0) for _ in range(len(self.packets)))


def cpu_seconds(process):
    fields = Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()
    return sum(map(int, fields[CPU_FIELDS])) / os.sysconf("SC_CLK_TCK")


def main(seconds):
    wire = TimedUdp()
    with (
        tempfile.TemporaryDirectory() as folder,
        Rig("px4", wire, Path(folder), "--mode=explore", has_map=False) as rig,
    ):
        rig.take_control()
        processes = {"hover-nav fly": rig.process.pid, "the stand-in, in pymavlink and MuJoCo": os.getpid()}
        before = {name: cpu_seconds(process) for name, process in processes.items()}
        rig.run(seconds)
        assert rig.answers[-1]["mode"] == "explore"
        for name, process in processes.items():
            kibibytes = int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{process}/status").read_text())[1])
            share = (cpu_seconds(process) - before[name]) / seconds
            print(f"{name}: {share:.1%} of a core, {kibibytes / 1024:.0f} MiB")
        gaps = [later - earlier for earlier, later in itertools.pairwise(wire.setpoint_times)]
        print(f"the longest of {len(gaps)} gaps between setpoints: {1000 * max(gaps):.0f} ms")


if __name__ == "__main__":
    main(float(sys.argv[1]) if sys.argv[1:] else 600)
