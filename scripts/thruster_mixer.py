#!/usr/bin/env python3
"""Turns `cmd_vel` into a force for each thruster of a Gazebo vehicle, on the topics `thrust_0`, `thrust_1` and so on.

It has no feedback: each force is the one that balances the vehicle's drag at the commanded velocity.
The parameter `mixing` has four numbers for each thruster: its newtons for 1 m/s forward, left and up, and for 1 rad/s.
"""

import contextlib

import rclpy
from geometry_msgs.msg import Twist
from rclpy.executors import ExternalShutdownException
from std_msgs.msg import Float64

AXES = 4


def main() -> None:
    rclpy.init()
    node = rclpy.create_node("thruster_mixer")
    mixing = node.declare_parameter("mixing", rclpy.Parameter.Type.DOUBLE_ARRAY).value
    if not mixing or len(mixing) % AXES:
        raise SystemExit(f"the parameter 'mixing' must have {AXES} numbers for each thruster")
    rows = [mixing[start : start + AXES] for start in range(0, len(mixing), AXES)]
    thrusters = [node.create_publisher(Float64, f"thrust_{index}", 1) for index in range(len(rows))]

    def mix(command: Twist) -> None:
        wanted = (command.linear.x, command.linear.y, command.linear.z, command.angular.z)
        for thruster, row in zip(thrusters, rows, strict=True):
            thruster.publish(Float64(data=sum(gain * speed for gain, speed in zip(row, wanted, strict=True))))

    node.create_subscription(Twist, "cmd_vel", mix, 1)
    with contextlib.suppress(KeyboardInterrupt, ExternalShutdownException):
        rclpy.spin(node)


if __name__ == "__main__":
    main()
