"""A robot in open air that does exactly as it is told, with odometry that a test can spoil."""

import math
import time

from geometry_msgs.msg import Twist, TwistStamped
from nav_msgs.msg import Odometry
from rclpy.qos import qos_profile_sensor_data


def turned(x, y, yaw):
    return x * math.cos(yaw) - y * math.sin(yaw), x * math.sin(yaw) + y * math.cos(yaw)


def spoilt(change):
    """Makes a value for `MockRobot.spoil` from a function that changes a message in place."""
    return lambda odometry: (change(odometry), odometry)[1]


class MockRobot:
    def __init__(self, client):
        self.node = client.node
        self.position, self.yaw = [2.5, 2.5, 1.2], 0.0
        self.frame, self.world_frame = "odom", False
        self.is_stuck = False
        # Changes each message before it is sent; giving None drops it.
        self.spoil = lambda odometry: odometry
        self.commands = []
        self.listener = self.node.create_subscription(Twist, "cmd_vel", self.commands.append, 100)
        self.publisher = self.node.create_publisher(Odometry, "odom", qos_profile_sensor_data)
        self.stepped = time.monotonic()
        self.timer = self.node.create_timer(0.02, self.step)

    def listen_stamped(self):
        self.node.destroy_subscription(self.listener)
        self.node.create_subscription(TwistStamped, "cmd_vel", lambda stamped: self.commands.append(stamped.twist), 100)

    def step(self):
        dt, self.stepped = min(time.monotonic() - self.stepped, 0.1), time.monotonic()
        twist = self.commands[-1] if self.commands and not self.is_stuck else Twist()
        velocity = (*turned(twist.linear.x, twist.linear.y, 0 if self.world_frame else self.yaw), twist.linear.z)
        self.position = [at + rate * dt for at, rate in zip(self.position, velocity, strict=True)]
        self.yaw += twist.angular.z * dt
        odometry = Odometry(child_frame_id="base_link")
        odometry.header.frame_id, odometry.header.stamp = self.frame, self.node.get_clock().now().to_msg()
        pose = odometry.pose.pose
        pose.position.x, pose.position.y, pose.position.z = self.position
        pose.orientation.z, pose.orientation.w = math.sin(self.yaw / 2), math.cos(self.yaw / 2)
        linear = odometry.twist.twist.linear
        linear.x, linear.y, linear.z = twist.linear.x, twist.linear.y, twist.linear.z
        if spoilt := self.spoil(odometry):
            self.publisher.publish(spoilt)
