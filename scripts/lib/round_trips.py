"""The demos of drift: the robot flies to a far place and back, judged by Gazebo's true pose."""

import math
from collections.abc import Sequence
from pathlib import Path

from client import Client, place, position
from geometry_msgs.msg import PoseStamped
from nav_msgs.msg import Odometry

Track = list[tuple[float, float, float]]
Goals = dict[str, tuple[float, float, float]]

IN_HOUSE = {"charger": (11.4, 0.9, 3.8), "hall_mid": (2.5, 2.5, 1.2)}
IN_BALLAST_TANK = {"the last bay": (14.4, 1.5, 1.3), "the first bay": (1.6, 1.5, 1.3)}
# A goal that ends further off than this, in metres, has been missed.
ARRIVED = 0.5
# The picture's scale in pixels a metre, its margin in pixels, and the least step that it draws in metres.
SCALE, MARGIN, LEAST_STEP = 42, 34, 0.15
HOUSE = (15.4, 5.0, 6.2)
STYLES = {"raw odometry": ("#e08a3c", 1.0), "truth": ("#222", 2.2), "corrected": ("#2b9fe6", 1.0)}


def fly(client: Client, goals: Goals, trips: int, picture: Path | None) -> None:
    truths = client.record(Odometry, "true_odom")
    poses = client.record(PoseStamped, "hover_nav/pose")
    client.wait(lambda: truths and poses, "the true pose")
    misses = []
    for name in [*goals] * trips:
        result = client.navigate(place(goals[name]))
        if result.error_code:
            raise RuntimeError(result.error_msg)
        truth = position(truths[-1])
        misses.append(math.dist(truth, goals[name]))
        drift = math.dist(truth, position(client.odometry[-1]))
        print(
            f"{client.now():6.1f} s  truly {misses[-1]:.2f} m from {name}; the odometry is {drift:.2f} m out",
            flush=True,
        )
    arrivals = sum(miss <= ARRIVED for miss in misses)
    print(f"\n{arrivals} of {len(misses)} goals ended within {ARRIVED} m. The worst was {max(misses):.2f} m off.")
    if picture:
        corrected = [(pose.pose.position.x, pose.pose.position.y, pose.pose.position.z) for pose in poses]
        tracks = [list(map(position, client.odometry)), list(map(position, truths)), corrected]
        picture.write_text(draw(dict(zip(STYLES, map(thinned, tracks), strict=True))))


def thinned(track: Track) -> Track:
    kept = track[:1]
    for point in track:
        if math.dist(point, kept[-1]) >= LEAST_STEP:
            kept.append(point)
    return kept


def draw(tracks: dict[str, Track]) -> str:
    """An SVG of the tracks from above and from the side, over the house's outline."""
    points = [(0.0, 0.0, 0.0), HOUSE, *(point for track in tracks.values() for point in track)]
    low = [min(point[axis] for point in points) for axis in range(3)]
    high = [max(point[axis] for point in points) for axis in range(3)]
    parts = [
        f'<text x="{MARGIN + 140 * index}" y="22" fill="{colour}" font-weight="bold">{name}</text>'
        for index, (name, (colour, _)) in enumerate(STYLES.items())
    ]
    top = 2.0 * MARGIN
    for title, up in (("From above", 1), ("From the side", 2)):

        def line(track: Sequence[Sequence[float]], colour: str, width: float, up: int = up, top: float = top) -> str:
            pixels = (
                f"{MARGIN + SCALE * (at[0] - low[0]):.0f},{top + SCALE * (high[up] - at[up]):.0f}" for at in track
            )
            return f'<polyline points="{" ".join(pixels)}" fill="none" stroke="{colour}" stroke-width="{width}"/>'

        far = HOUSE[up]
        outline = [(x, side, side) for x, side in ((0, 0), (HOUSE[0], 0), (HOUSE[0], far), (0, far), (0, 0))]
        parts += [f'<text x="{MARGIN}" y="{top - 10:.0f}">{title}</text>', line(outline, "#bbb", 4)]
        parts += [line(track, *STYLES[name]) for name, track in tracks.items()]
        top += SCALE * (high[up] - low[up]) + 1.5 * MARGIN
    size = f'width="{2 * MARGIN + SCALE * (high[0] - low[0]):.0f}" height="{top - MARGIN:.0f}"'
    head = f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="15">'
    return "\n".join([head, '<rect width="100%" height="100%" fill="white"/>', *parts, "</svg>\n"])
