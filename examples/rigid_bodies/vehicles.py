"""Three rigid bodies in MuJoCo, each with an autopilot that follows a velocity."""

import math
from dataclasses import dataclass
from typing import Any

import mujoco
import numpy as np
from space import Point

Array = Any

GRAVITY = 9.81
FRICTION = 0.3
# MuJoCo takes this many steps of this many seconds for each line to `drive`. The IMU gives a sample at each.
STEP = 0.005
STEPS_A_LINE = 10
PERIOD = STEP * STEPS_A_LINE
# The quad's velocity loop has an integrator with this time constant, s, which winds up to at most this many m/s².
INTEGRAL_TIME = 3.0
MOST_INTEGRAL = 0.5
# It leans to accelerate by at most this many m/s².
MOST_ACCELERATION = 2.0


@dataclass(frozen=True)
class Design:
    shape: str
    # The whole length, width and height, m.
    size: Point
    mass: float
    # It reaches 63% of a commanded velocity in this many seconds.
    lag: float
    # Its roll and pitch swing back at this many rad/s.
    righting: float
    # MuJoCo's `solref`: the time constant and the damping ratio of a contact.
    softness: str
    # The least force that its wrench sensor can be trusted for, N.
    wrench_threshold: float
    floats: bool = True
    max_speed: float = 0.5
    max_acceleration: float = 0.5

    @property
    def radius(self) -> float:
        return (math.hypot(*self.size) if self.shape == "box" else max(self.size)) / 2

    @property
    def cross_radius(self) -> float:
        """Of the body as it is seen from ahead."""
        return (math.hypot(*self.size[1:]) if self.shape == "box" else max(self.size[1:])) / 2

    def parameters(self) -> dict[str, object]:
        """What its owner would tell hover_nav."""
        return {
            "body.shape": self.shape,
            "body.size": ",".join(map(str, self.size)),
            "response_time": self.lag,
            "max_speed": self.max_speed,
            "max_acceleration": self.max_acceleration,
            "wrench_threshold": self.wrench_threshold,
        }


DESIGNS = {
    "quad": Design("sphere", (0.45, 0.45, 0.45), 1.0, 0.3, 20.0, "0.01 0.4", 1.0, floats=False, max_acceleration=1.0),
    "rov": Design("box", (0.46, 0.34, 0.25), 20.0, 0.6, 5.0, "0.015 1", 8.0),
    "blimp": Design("ellipsoid", (0.8, 0.46, 0.46), 0.2, 1.5, 4.0, "0.06 0.7", 0.04, max_speed=0.4),
}


def mjcf(design: Design, walls: str) -> str:
    """Roll and pitch are sprung toward what the autopilot asks, and the yaw rate is damped toward it."""
    half = [side / 2 for side in design.size]
    inertia = design.mass * design.radius**2 / 4
    drag = design.mass / design.lag * design.floats
    lean = f'kp="{inertia * design.righting**2}" kv="{1.6 * inertia * design.righting}"'
    return f"""<mujoco>
  <compiler angle="radian"/>
  <option timestep="{STEP}" integrator="implicitfast" cone="elliptic"/>
  <default><geom friction="{FRICTION}" solref="{design.softness}"/></default>
  <worldbody>
    {walls}
    <body gravcomp="{int(design.floats)}">
      <inertial pos="0 0 0" mass="{design.mass}" diaginertia="{inertia} {inertia} {inertia}"/>
      <joint type="slide" axis="1 0 0" damping="{drag}"/>
      <joint type="slide" axis="0 1 0" damping="{drag}"/>
      <joint type="slide" axis="0 0 1" damping="{drag}"/>
      <joint name="yaw" axis="0 0 1"/>
      <joint name="pitch" axis="0 1 0"/>
      <joint name="roll" axis="1 0 0"/>
      <geom type="{design.shape}" size="{half[0]} {half[1]} {half[2]}"/>
      <site name="centre"/>
    </body>
  </worldbody>
  <actuator>
    <motor site="centre" gear="1 0 0 0 0 0"/>
    <motor site="centre" gear="0 1 0 0 0 0"/>
    <general site="centre" gear="0 0 1 0 0 0" dyntype="filter" dynprm="0.03"/>
    <velocity joint="yaw" kv="{inertia / min(design.lag, 0.5)}"/>
    <position joint="pitch" {lean}/>
    <position joint="roll" {lean}/>
  </actuator>
  <sensor><accelerometer site="centre"/><gyro site="centre"/></sensor>
</mujoco>"""


class Vehicle:
    """The truth. `fly` leaves in it what the body has felt meanwhile."""

    def __init__(self, design: Design, walls: str, start: Point, yaw: float) -> None:
        self.design = design
        self.model = mujoco.MjModel.from_xml_string(mjcf(design, walls))
        self.data = mujoco.MjData(self.model)
        self.data.qpos[:4] = [*start, yaw]
        self.data.act[0] = design.mass * GRAVITY * (not design.floats)
        self.integral = np.zeros(3)
        mujoco.mj_forward(self.model, self.data)
        # Each row is a time, the specific force and the spin.
        self.imu = np.zeros((0, 7))
        # In the body's frame: the points that were last touched, and the mean force of the contacts.
        self.points = np.zeros((0, 3))
        self.force = np.zeros(3)

    @property
    def time(self) -> float:
        return float(self.data.time)

    @property
    def position(self) -> Point:
        x, y, z = self.data.qpos[:3].tolist()
        return x, y, z

    @property
    def rotation(self) -> Array:
        return self.data.xmat[1].reshape(3, 3)

    def fly(self, velocity: list[float], yaw_rate: float) -> None:
        """For one line. `velocity` is in the body's level frame."""
        data = self.data
        data.ctrl[3] = yaw_rate
        if self.design.floats:
            # Its thrusters balance its drag.
            data.ctrl[:3] = np.multiply(velocity, self.design.mass / self.design.lag)
        else:
            self.lean_toward(velocity)
        self.imu = np.empty((STEPS_A_LINE, 7))
        self.points = np.zeros((0, 3))
        force = np.zeros(3)
        for sample in self.imu:
            mujoco.mj_step(self.model, data)
            sample[0] = data.time
            sample[1:] = data.sensordata
            if data.ncon:
                force += data.qfrc_constraint[:3]
                self.points = (data.contact.pos - data.xpos[1]) @ self.rotation
        self.force = force @ self.rotation / STEPS_A_LINE

    def lean_toward(self, velocity: list[float]) -> None:
        cos, sin = math.cos(self.data.qpos[3]), math.sin(self.data.qpos[3])
        level = np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]])
        push = (level @ velocity - self.data.qvel[:3]) / self.design.lag
        self.integral = (self.integral + push * PERIOD / INTEGRAL_TIME).clip(-MOST_INTEGRAL, MOST_INTEGRAL)
        forward, left, up = ((push + self.integral) @ level).clip(-MOST_ACCELERATION, MOST_ACCELERATION)
        self.data.ctrl[2] = self.design.mass * (GRAVITY + up) / self.rotation[2, 2]
        self.data.ctrl[4] = math.atan2(forward, GRAVITY + up)
        self.data.ctrl[5] = math.atan2(-left, GRAVITY + up)
