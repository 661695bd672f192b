"""What the vehicle measures of the truth, as the keys of a line to `drive`."""

import math
from typing import Any

import mujoco
import numpy as np
from vehicles import PERIOD, Array, Vehicle

# Ordinary odometry: its scale error, yaw drift in rad/s, random walk in m per √m, and velocity bias and noise in m/s.
SCALE_ERROR = 0.02
YAW_DRIFT = math.radians(1) / 60
RANDOM_WALK = 0.02
VELOCITY_BIAS = 0.002
VELOCITY_NOISE = 0.01
# The drift and the bias wander with this time constant, s.
WANDER_TIME = 600.0

# Eight round the waist, one above and one below.
SWITCHES = np.array(
    [[math.cos(k * math.pi / 4), math.sin(k * math.pi / 4), 0] for k in range(8)] + [[0, 0, 1], [0, 0, -1]]
)
# The wrench lags by this many seconds, and is biased by this share of its threshold.
WRENCH_LAG = 0.1
WRENCH_BIAS = 0.4
# Standard deviations of the IMU: the quad's vibration and a floating body's, m/s², and the gyroscope's noise, rad/s.
QUAD_VIBRATION = 0.3
FLOATING_VIBRATION = 0.05
GYRO_NOISE = 0.01

SENSORS = ("points", "wrench", "switches", "imu", "bump")


class Odometry:
    """It starts at the true pose. With a `drift` of 0 it stays there, and with 1 it is ordinary."""

    def __init__(self, vehicle: Vehicle, drift: float, random: Any) -> None:
        self.vehicle = vehicle
        self.drift = drift
        self.random = random
        self.scale = 1 + drift * SCALE_ERROR * random.choice([-1, 1])
        # The yaw's drift and the velocity's bias on each axis.
        self.sizes = drift * np.array([YAW_DRIFT, *[VELOCITY_BIAS / math.sqrt(3)] * 3])
        self.biases = self.sizes * random.choice([-1, 1], 4)
        self.yaw_error = 0.0
        self.truth = np.array(vehicle.position)
        self.position = self.truth

    def measure(self) -> dict[str, Any]:
        noise = self.random.standard_normal(10)
        kept = math.exp(-PERIOD / WANDER_TIME)
        self.biases = kept * self.biases + math.sqrt(1 - kept**2) * self.sizes * noise[:4]
        self.yaw_error += self.biases[0] * PERIOD
        truth = np.array(self.vehicle.position)
        step, self.truth = truth - self.truth, truth
        walk = self.drift * RANDOM_WALK * math.sqrt(math.hypot(*step)) * noise[4:7]
        x, y, z = self.scale * step + walk + self.vehicle.rotation @ self.biases[1:] * PERIOD
        cos, sin = math.cos(self.yaw_error), math.sin(self.yaw_error)
        self.position = self.position + (cos * x - sin * y, sin * x + cos * y, z)

        orientation = np.empty(4)
        turn = np.array([math.cos(self.yaw_error / 2), 0, 0, math.sin(self.yaw_error / 2)])
        mujoco.mju_mulQuat(orientation, turn, self.vehicle.data.xquat[1])
        w, *axis = orientation.tolist()
        velocity = self.scale * self.vehicle.data.qvel[:3] @ self.vehicle.rotation + self.biases[1:]
        return {
            "t": self.vehicle.time,
            "position": self.position.tolist(),
            "orientation": [*axis, w],
            "velocity": (velocity + self.drift * VELOCITY_NOISE * noise[7:]).tolist(),
        }


class Touch:
    """One of `SENSORS`. The directions that it feels have `noise` radians of noise."""

    def __init__(self, vehicle: Vehicle, kind: str, noise: float, random: Any) -> None:
        self.vehicle = vehicle
        self.kind = kind
        self.noise = noise
        self.random = random
        direction = random.standard_normal(3)
        self.bias = WRENCH_BIAS * vehicle.design.wrench_threshold * direction / math.hypot(*direction)
        self.force = np.zeros(3)

    def parameters(self) -> dict[str, object]:
        return {"switches": ",".join(map(str, SWITCHES.ravel()))} if self.kind == "switches" else {}

    def measure(self) -> dict[str, Any]:
        vehicle = self.vehicle
        if self.kind == "points":
            return {"contacts": [self.jostled(point).tolist() for point in vehicle.points]}
        if self.kind == "switches":
            pressed = {int((SWITCHES @ self.jostled(point)).argmax()) for point in vehicle.points}
            return {"switches": [index in pressed for index in range(len(SWITCHES))]}
        if self.kind == "wrench":
            self.force = self.force + (self.jostled(vehicle.force) - self.force) * PERIOD / WRENCH_LAG
            return {"force": (self.force + self.bias).tolist()}
        if self.kind == "imu":
            vibration = FLOATING_VIBRATION if vehicle.design.floats else QUAD_VIBRATION
            noise = self.random.standard_normal(vehicle.imu.shape) * [0, *[vibration] * 3, *[GYRO_NOISE] * 3]
            return {"imu": (vehicle.imu + noise).round(4).tolist()}
        return {"bump": len(vehicle.points) > 0}

    def jostled(self, vector: Array) -> Array:
        turn = np.array([1.0, 0, 0, 0])
        mujoco.mju_quatIntegrate(turn, self.random.standard_normal(3), self.noise)
        turned = np.empty(3)
        mujoco.mju_rotVecQuat(turned, vector, turn)
        return turned
