"""A plain rclpy client of one hover_nav node, for the demo and the tests."""

import time
from collections.abc import Callable, Sequence
from typing import Any

import rclpy
from geometry_msgs.msg import Point
from hover_nav import srv
from hover_nav.action import Navigate
from hover_nav.msg import Place, Status
from nav_msgs.msg import Odometry
from rclpy.action import ActionClient
from rclpy.executors import SingleThreadedExecutor
from rclpy.qos import QoSProfile, ReliabilityPolicy

SERVICES = {
    "plan_route": srv.PlanRoute,
    "plan_tour": srv.PlanTour,
    "pause_mission": srv.PauseMission,
    "set_mode": srv.SetMode,
    "set_closed": srv.SetClosed,
    "set_pose": srv.SetPose,
    "mark_place": srv.MarkPlace,
    "load_map": srv.LoadMap,
    "save_map": srv.SaveMap,
}


def place(where: str | Sequence[float], frame: str = "") -> Any:
    if isinstance(where, str):
        return Place(name=where)
    return Place(position=Point(x=float(where[0]), y=float(where[1]), z=float(where[2])), frame_id=frame)


def seconds(message: Any) -> float:
    return float(message.header.stamp.sec + message.header.stamp.nanosec * 1e-9)


def position(odometry: Any) -> tuple[float, float, float]:
    point = odometry.pose.pose.position
    return point.x, point.y, point.z


class Client:
    """Everything is received inside `wait`, on the caller's thread."""

    def __init__(self, namespace: str = "", check: Callable[[], None] = lambda: None) -> None:
        self.node = rclpy.create_node("hover_nav_client", namespace=namespace)
        self.executor = SingleThreadedExecutor()
        self.executor.add_node(self.node)
        self.check = check
        self.services: dict[str, Any] = {}
        self.action = ActionClient(self.node, Navigate, "hover_nav/navigate")
        self.feedback: list[Any] = []
        self.statuses = self.record(Status, "hover_nav/status")
        self.odometry = self.record(Odometry, "odom", QoSProfile(depth=5, reliability=ReliabilityPolicy.BEST_EFFORT))

    def close(self) -> None:
        self.action.destroy()
        self.executor.shutdown()
        self.node.destroy_node()

    def record(self, kind: Any, topic: str, qos: Any = 1000) -> list[Any]:
        """A list that grows with the topic's messages."""
        messages: list[Any] = []
        self.node.create_subscription(kind, topic, messages.append, qos)
        return messages

    def wait(self, until: Callable[[], object], what: str, patience: float = 90) -> None:
        deadline = time.monotonic() + patience
        while not until():
            self.check()
            if time.monotonic() > deadline:
                raise TimeoutError(f"waited {patience:.0f} s for {what}; the last status was {self.statuses[-1:]}")
            self.executor.spin_once(timeout_sec=0.01)

    def result(self, future: Any, what: str, patience: float = 90) -> Any:
        self.wait(future.done, what, patience)
        return future.result()

    def now(self) -> float:
        """By the node's clock."""
        return seconds(self.statuses[-1])

    def wait_until_ready(self) -> None:
        self.wait(lambda: self.odometry and self.statuses and not self.statuses[-1].fault, "the robot")

    def pass_time(self, duration: float) -> None:
        """By the node's clock."""
        self.wait(lambda: self.statuses, "a status")
        end = self.now() + duration
        self.wait(lambda: self.now() >= end, f"{duration} s to pass", 90 + 5 * duration)

    def service(self, name: str, kind: Any = None) -> Any:
        if name not in self.services:
            # Every client of a service hears every reply, and a shallow queue lets others' push out its own.
            deep = QoSProfile(depth=1000)
            self.services[name] = self.node.create_client(kind or SERVICES[name], f"hover_nav/{name}", qos_profile=deep)
        self.wait(self.services[name].service_is_ready, f"the service {name}")
        return self.services[name]

    def call(self, name: str, /, **fields: Any) -> Any:
        service = self.service(name)
        return self.result(service.call_async(service.srv_type.Request(**fields)), f"an answer from {name}")

    def send_goal(self, goal: Any, **fields: Any) -> Any:
        """The goal's handle."""
        self.wait(self.action.server_is_ready, "the action")
        sent = self.action.send_goal_async(
            Navigate.Goal(goal=goal, **fields), feedback_callback=lambda message: self.feedback.append(message.feedback)
        )
        return self.result(sent, "the goal to be accepted")

    def outcome(self, handle: Any) -> Any:
        """The goal's final `status` and its `result`."""
        return self.result(handle.get_result_async(), "the goal to end", 600)

    def navigate(self, goal: Any, **fields: Any) -> Any:
        return self.outcome(self.send_goal(goal, **fields)).result
