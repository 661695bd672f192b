"""Flies a robot in Gazebo: it wanders or explores, plans a route, and flies it."""

import argparse
import itertools
import math
import signal
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import rclpy
import round_trips
from client import Client, place, position
from launching import Processes, is_private, launch_commands
from rclpy.signals import SignalHandlerOptions

CONFIG = Path(__file__).resolve().parents[2] / "config"
START = (2.5, 2.5, 1.2)
DIRECTIONS = ("forward", "backward", "left", "right", "up", "down")


def arguments() -> argparse.Namespace:
    """scripts/demo has the help, so that asking for it sets nothing up."""
    parser = argparse.ArgumentParser(prog="scripts/demo", add_help=False)
    parser.add_argument("--headless", action="store_true")
    flights = parser.add_mutually_exclusive_group()
    for flight in ("--explore", "--drift", "--ballast"):
        flights.add_argument(flight, action="store_true")
    parser.add_argument("--trips", type=int)
    parser.add_argument("--picture", type=Path)
    parser.add_argument("--seconds", type=float)
    parser.add_argument("--robot", choices=["blimp", "quad"], default="blimp")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--speed", type=float)
    args = parser.parse_args()
    for name in ("seconds", "speed", "trips"):
        if getattr(args, name) is not None and not 0 < getattr(args, name) < math.inf:
            parser.error(f"--{name} must be above 0")
    if args.picture and not args.drift:
        parser.error("--picture needs --drift")
    return args


def describe(client: Client) -> str:
    status = client.statuses[-1]
    where = " ".join(f"{value:5.1f}" for value in position(client.odometry[-1]))
    if status.mode == "wander":
        odds = "  ".join(f"{name} {odds:.2f}" for name, odds in zip(DIRECTIONS, status.probabilities, strict=True))
        doing, detail = status.wanderer_state, f"bumps {status.bumps:3}  {odds}"
    elif status.mode == "navigate" and client.feedback:
        doing, detail = status.mode, f"in {client.feedback[-1].region}, {client.feedback[-1].distance_left:.1f} m to go"
    elif status.mode == "explore":
        doing, detail = status.mode, f"{status.explored_volume:.0f} m3 visited, {status.open_ends} open ends"
    else:
        doing, detail = status.mode, ""
    return f"{client.now():6.1f} s  {doing:9} at {where}  {detail}"


def narrate(client: Client, until: Callable[[], object], period: float) -> float:
    """Prints each new direction, and a line every `period` anyway. Gives the distance flown."""
    distance = 0.0
    while not until():
        due, state = client.now() + period, client.statuses[-1].wanderer_state
        client.wait(
            lambda due=due, state=state: (  # type: ignore[misc]
                until() or client.now() >= due or client.statuses[-1].wanderer_state not in (state, "compute")
            ),
            "the simulation to advance",
        )
        print(describe(client), flush=True)
        distance += sum(itertools.starmap(math.dist, itertools.pairwise(map(position, client.odometry))))
        del client.odometry[:-1], client.statuses[:-1]
    return distance


def show(client: Client, args: argparse.Namespace) -> None:
    client.wait_until_ready()
    if args.drift:
        round_trips.fly(client, round_trips.IN_HOUSE, args.trips or 10, args.picture)
        return
    if args.ballast:
        round_trips.fly(client, round_trips.IN_BALLAST_TANK, args.trips or 1, None)
        return
    end = client.now() + (args.seconds or (420 if args.explore else 40))
    distance = narrate(client, lambda: client.now() >= end or client.statuses[-1].exploration_complete, 10)
    if distance < 0.3:
        raise RuntimeError("the robot did not fly; it holds still for its first few seconds")
    print(f"\nIt flew {distance:.1f} m.")
    goal, name = (place(START), "the start") if args.explore else (place("charger"), "the charger")
    if args.explore:
        client.call("set_mode", mode="hover")
        client.pass_time(2)
        saved = client.call("save_map", path="explored_house.yaml")
        print(saved.error_msg or f"The map that it made is in {saved.path}")
    answer = client.call("plan_route", goal=goal)
    if answer.error_code:
        raise RuntimeError(answer.error_msg)
    route = answer.routes[0]
    print(f"The route to {name}, planned in {answer.planning_time * 1e6:.0f} microseconds, is {route.length:.1f} m:")
    print(f"  regions: {' > '.join(route.regions)}\n  nodes:   {' > '.join(route.nodes)}\n")
    flight = client.send_goal(goal).get_result_async()
    narrate(client, flight.done, 4)
    if flight.result().result.error_code:
        raise RuntimeError(flight.result().result.error_msg)
    print(f"\nIt reached {name}.")
    if args.seconds is None and not args.headless:
        print("It goes on until Ctrl-C.\n")
        client.call("set_mode", mode="explore" if args.explore else "wander")
        narrate(client, lambda: False, 10)


def in_ballast_tank(folder: Path) -> dict[str, object]:
    """The launch's arguments. The tank is imported for the ROV's cross-section, since it can turn to face a manhole."""
    world, map_file = CONFIG / "worlds/ballast_tank.sdf", folder / "ballast_tank.yaml"
    subprocess.run(["hover-nav", "import", world, "--radius=0.22", "-o", map_file], check=True)
    start = ",".join(map(str, round_trips.IN_BALLAST_TANK["the first bay"]))
    parameters = CONFIG / "params/confined.yaml"
    return {"robot": "rov", "world": world, "map": map_file, "start": start, "params_file": parameters}


def main(folder: Path) -> int:
    args = arguments()
    speed = args.speed or (4 if args.headless or args.explore or args.drift or args.ballast else 1)
    launch = {"gui": str(not args.headless).lower(), "robot": args.robot, "seed": args.seed, "speed": speed}
    launch |= {"mode": "explore", "map": "none"} if args.explore else {}
    launch |= {"mode": "hover", "odometry": "ordinary"} if args.drift or args.ballast else {}
    launch |= in_ballast_tank(folder) if args.ballast else {}
    by_ros = ["ros2", "launch", "hover_nav", "gazebo.launch.xml", *(f"{key}:={value}" for key, value in launch.items())]
    stops = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
    for number in stops:
        signal.signal(number, signal.default_int_handler)
    rclpy.init(args=[], signal_handler_options=SignalHandlerOptions.NO)
    with tempfile.NamedTemporaryFile("w") as log, Processes(log) as processes:
        try:
            print("Starting Gazebo, the bridge and the node", flush=True)
            processes.start(launch_commands("gazebo.launch.xml", **launch) if is_private() else {"launch": by_ros})
            show(Client(check=processes.check), args)
        except KeyboardInterrupt:
            return 130
        except (RuntimeError, TimeoutError) as error:
            print(f"{Path(log.name).read_text()}\nThe demo failed: {error}", file=sys.stderr)
            return 1
        finally:
            # A second Ctrl-C must not cut the clean-up short.
            for number in stops:
                signal.signal(number, signal.SIG_IGN)
    return 0


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(main(Path(scratch)))
