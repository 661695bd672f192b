"""A stand-in autopilot that speaks as PX4, ArduCopter or ArduSub does, on one of MuJoCo's rigid bodies in a house.

It runs in the caller's thread, and keeps to the wall's time.
"""

import math
import time

import numpy as np
from house import House
from pymavlink.dialects.v20 import ardupilotmega as mavlink
from sensors import Odometry, Touch
from vehicles import DESIGNS, GRAVITY, PERIOD, Vehicle

# Each one's body, its heartbeat's type and autopilot, and its `custom_mode` for the pilot and for a computer.
MANNERS = {
    "px4": ("quad", mavlink.MAV_TYPE_QUADROTOR, mavlink.MAV_AUTOPILOT_PX4, 3 << 16, 6 << 16),
    "copter": ("quad", mavlink.MAV_TYPE_QUADROTOR, mavlink.MAV_AUTOPILOT_ARDUPILOTMEGA, 5, 4),
    "sub": ("rov", mavlink.MAV_TYPE_SUBMARINE, mavlink.MAV_AUTOPILOT_ARDUPILOTMEGA, 16, 4),
}
# How long each keeps its last setpoint, s.
PX4_TIMEOUT = 1.0
ARDUPILOT_TIMEOUT = 3.0
# A take-off spins up for this long, s, and then climbs at this speed, m/s.
SPOOL_TIME = 2.0
CLIMB_SPEED = 0.3
VELOCITY_AND_YAW_RATE = 0x05C7
NED_FROM_ENU = np.array([[0, 1, 0], [1, 0, 0], [0, 0, -1]])
FRD_FROM_FLU = np.diag([1, -1, -1])


def about_z(angle):
    cos, sin = math.cos(angle), math.sin(angle)
    return np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]])


def rotation_of(x, y, z, w):
    cross = np.array([[0, -z, y], [z, 0, -x], [-y, x, 0]])
    return np.eye(3) + 2 * w * cross + 2 * cross @ cross


class StandIn:
    """`wire` has `send(bytes)`, and `receive()`, which gives whatever bytes have come."""

    def __init__(self, manner, wire, seed=1, system=1):
        body, self.type, self.autopilot, self.pilots_mode, self.computers_mode = MANNERS[manner]
        self.is_px4 = manner == "px4"
        self.house = House(seed)
        self.start = self.house.in_world((2.5, 2.5, 1.2))
        self.body = Vehicle(DESIGNS[body], self.house.mjcf(), self.start, yaw=0.7)
        random = np.random.default_rng(seed)
        self.odometry = Odometry(self.body, 1.0, random)
        self.imu = Touch(self.body, "imu", 0.0, random)
        self.wire = wire
        self.link = mavlink.MAVLink(self, srcSystem=system, srcComponent=1)
        self.link.robust_parsing = True
        self.is_connected = True
        self.charges = [90, 80]
        # Every message that it has been sent, with the wall's time.
        self.heard = []
        self.boot(uptime=100.0)
        self.is_armed = self.is_airborne = True

    def boot(self, uptime=0.0):
        self.booted = self.body.time - uptime
        self.is_armed = self.is_airborne = self.is_handed_over = False
        self.rates = {mavlink.MAVLINK_MSG_ID_HEARTBEAT: 1.0}
        self.due = {}
        self.setpoint = None
        self.setpoint_time = -math.inf
        # When a take-off began, and the height at which it ends.
        self.take_off_plan = None
        # Of the estimator's frame from the odometry's.
        self.shift, self.turn, self.resets = np.zeros(3), 0.0, 0

    def hand_over(self):
        assert not self.is_px4 or self.body.time - self.setpoint_time < 0.5, "PX4 needs a stream of setpoints first"
        self.is_handed_over = True

    def take_off(self, height):
        self.is_airborne = True
        self.take_off_plan = (self.body.time, self.body.position[2] + height)

    def reset_estimator(self, shift, turn):
        self.shift, self.turn, self.resets = self.shift + shift, self.turn + turn, self.resets + 1

    def setpoints(self):
        return [(when, message) for when, message in self.heard if message.get_type().startswith("SET_POSITION")]

    def write(self, packet):
        if self.is_connected:
            self.wire.send(packet)

    def step(self):
        data = self.wire.receive()
        for message in self.link.parse_buffer(data if self.is_connected else b"") or []:
            self.hear(message)
        self.body.fly(*self.command())
        self.send_streams()

    def hear(self, message):
        self.heard.append((time.monotonic(), message))
        if getattr(message, "target_system", None) != self.link.srcSystem:
            return
        if message.get_type() == "COMMAND_LONG" and message.command == mavlink.MAV_CMD_SET_MESSAGE_INTERVAL:
            self.rates[round(message.param1)] = 1e6 / message.param2
        elif message.get_type() == "SET_POSITION_TARGET_LOCAL_NED":
            assert (message.coordinate_frame, message.type_mask) == (mavlink.MAV_FRAME_LOCAL_NED, VELOCITY_AND_YAW_RATE)
            self.setpoint, self.setpoint_time = message, self.body.time
            if self.is_handed_over and not self.is_px4:
                self.take_off_plan = None

    def command(self):
        """The velocity in the body's level frame, and the yaw rate."""
        if self.take_off_plan:
            began, height = self.take_off_plan
            is_climbing = self.body.time > began + SPOOL_TIME and self.body.position[2] < height
            return [0, 0, CLIMB_SPEED * is_climbing], 0.0
        is_fresh = self.body.time - self.setpoint_time < (PX4_TIMEOUT if self.is_px4 else ARDUPILOT_TIMEOUT)
        if not (self.is_armed and self.is_handed_over and is_fresh):
            return [0, 0, 0], 0.0
        believed_yaw = self.body.data.qpos[3] + self.odometry.yaw_error + self.turn
        velocity = NED_FROM_ENU @ [self.setpoint.vx, self.setpoint.vy, self.setpoint.vz]
        return (about_z(-believed_yaw) @ velocity).tolist(), -self.setpoint.yaw_rate

    def is_due(self, name, period=PERIOD, now=None):
        identity = getattr(mavlink, f"MAVLINK_MSG_ID_{name}")
        now = self.body.time if now is None else now
        if identity not in self.rates or now + period / 2 < self.due.get(identity, 0):
            return False
        self.due[identity] = now + 1 / self.rates[identity]
        return True

    def send_streams(self):
        if self.is_due("HEARTBEAT"):
            mode = self.computers_mode if self.is_handed_over else self.pilots_mode
            is_active = self.is_armed and (self.is_airborne or self.is_px4)
            state = mavlink.MAV_STATE_ACTIVE if is_active else mavlink.MAV_STATE_STANDBY
            self.link.heartbeat_send(self.type, self.autopilot, 1 + 128 * self.is_armed, mode, state)
        if self.is_due("EXTENDED_SYS_STATE"):
            landed = mavlink.MAV_LANDED_STATE_IN_AIR if self.is_airborne else mavlink.MAV_LANDED_STATE_ON_GROUND
            self.link.extended_sys_state_send(0, landed)
        if self.is_due("BATTERY_STATUS"):
            for pack, charge in enumerate(self.charges):
                self.link.battery_status_send(pack, 0, 0, 0, [4000] * 10, -1, -1, -1, charge)
        self.send_pose()
        self.send_imu()

    def send_pose(self):
        measured = self.odometry.measure()
        microseconds = round(1e6 * (self.body.time - self.booted))
        position = NED_FROM_ENU @ (about_z(self.turn) @ measured["position"] + self.shift)
        rotation = NED_FROM_ENU @ about_z(self.turn) @ rotation_of(*measured["orientation"]) @ FRD_FROM_FLU
        velocity = FRD_FROM_FLU @ measured["velocity"]
        spin = FRD_FROM_FLU @ self.body.imu[-1, 4:]
        roll, yaw = math.atan2(*rotation[2, 1:]), math.atan2(rotation[1, 0], rotation[0, 0])
        pitch = -math.asin(rotation[2, 0])
        if self.is_px4 and self.is_due("ODOMETRY"):
            (cr, cp, cy), (sr, sp, sy) = (part(np.array([roll, pitch, yaw]) / 2) for part in (np.cos, np.sin))
            q = [
                cr * cp * cy + sr * sp * sy,
                sr * cp * cy - cr * sp * sy,
                cr * sp * cy + sr * cp * sy,
                cr * cp * sy - sr * sp * cy,
            ]
            unknown = [math.nan] * 21
            frames = mavlink.MAV_FRAME_LOCAL_NED, mavlink.MAV_FRAME_BODY_FRD
            self.link.odometry_send(
                microseconds, *frames, *position, q, *velocity, *spin, unknown, unknown, self.resets
            )
        if self.is_due("ATTITUDE"):
            self.link.attitude_send(microseconds // 1000, roll, pitch, yaw, *spin)
        if self.is_due("LOCAL_POSITION_NED"):
            self.link.local_position_ned_send(microseconds // 1000, *position, *(rotation @ velocity))

    def send_imu(self):
        samples = self.imu.measure()["imu"]
        for now, *reading in samples:
            microseconds = round(1e6 * (now - self.booted))
            force, spin = FRD_FROM_FLU @ reading[:3], FRD_FROM_FLU @ reading[3:]
            if self.is_px4 and self.is_due("HIGHRES_IMU", PERIOD / len(samples), now):
                self.link.highres_imu_send(microseconds, *force, *spin, *[0] * 7, 63)
            if not self.is_px4 and self.is_due("RAW_IMU", PERIOD / len(samples), now):
                thousandths = (1000 * np.concatenate([force / GRAVITY, spin])).clip(-32000, 32000)
                self.link.raw_imu_send(microseconds, *map(round, thousandths), 0, 0, 0)
