"""A client of `~/run_mission`, and a battery for it to watch."""

import math

from client import position, seconds
from hover_nav.action import RunMission
from rclpy.action import ActionClient
from sensor_msgs.msg import BatteryState


class Missions:
    def __init__(self, client):
        self.client = client
        self.action = ActionClient(client.node, RunMission, "hover_nav/run_mission")
        self.feedback = []

    def start(self, text):
        """The goal's handle."""
        self.client.wait(self.action.server_is_ready, "the action")
        sent = self.action.send_goal_async(
            RunMission.Goal(mission=text), feedback_callback=lambda message: self.feedback.append(message.feedback)
        )
        return self.client.result(sent, "the mission to be accepted")

    def run(self, text):
        return self.client.outcome(self.start(text)).result

    def wait_for(self, state):
        self.client.wait(lambda: self.feedback and self.feedback[-1].state == state, f"the state {state}")


class Battery:
    """By the odometry's clock, it lasts for `duration`. It charges ten times as fast, within 0.5 m of `charger`."""

    def __init__(self, client, duration, charger, charge=1.0):
        self.client, self.duration, self.charger = client, duration, charger
        self.charge = self.least = charge
        self.time = seconds(client.odometry[-1])
        self.publisher = client.node.create_publisher(BatteryState, "battery", 1)
        client.node.create_timer(0.05, self.step)

    def step(self):
        odometry = self.client.odometry[-1]
        elapsed, self.time = seconds(odometry) - self.time, seconds(odometry)
        rate = 10 if math.dist(position(odometry), self.charger) < 0.5 else -1
        self.charge = min(max(self.charge + rate * elapsed / self.duration, 0.0), 1.0)
        self.least = min(self.least, self.charge)
        self.publisher.publish(BatteryState(percentage=self.charge))
