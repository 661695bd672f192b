"""A round tank and a culvert, which are built of flat plates."""

import math

from space import Box, Point, Space, turned

# Lengths are in metres.
PLATE = 0.1
# Each is cut into this many parts, for marks.
PARTS = 5

TANK_PLATES = 48
COLUMN = 0.4
LADDER_STANDOFF = 0.2
LADDER_WIDTH = 0.44
RUNG_PITCH = 0.3
BAR = 0.04

PIPE_PLATES = 16
BEND_PIECES = 4
BEND_PIECE = 0.6
# Spots lie on a pipe's axis, so many to the metre, and at least a metre from its ends.
SPOTS_PER_METRE = 10


class RoundTank(Space):
    """With a square column in the middle, and a ladder up the wall."""

    def build(self) -> list[Box]:
        self.radius = self.random.uniform(4, 6)
        self.height = self.random.uniform(4, 6)
        across = 2 * (self.radius + PLATE)
        boxes = [Box((0, 0, z), (across, across, PLATE)) for z in (-PLATE / 2, self.height + PLATE / 2)]
        boxes.append(Box((0, 0, self.height / 2), (COLUMN, COLUMN, self.height)))
        width = across * math.tan(math.pi / TANK_PLATES)
        for index in range(TANK_PLATES):
            bearing = math.tau * index / TANK_PLATES
            middle = turned((self.radius + PLATE / 2, 0, self.height / 2), bearing)
            boxes.append(Box(middle, (PLATE, width, self.height), yaw=bearing))
        return boxes + self.ladder()

    def ladder(self) -> list[Box]:
        x = self.radius - LADDER_STANDOFF
        sides = (-LADDER_WIDTH / 2, LADDER_WIDTH / 2)
        rails = [Box((x, y, self.height / 2), (BAR, BAR, self.height)) for y in sides]
        heights = [rung * RUNG_PITCH for rung in range(1, int(self.height / RUNG_PITCH))]
        rungs = [Box((x, 0, z), (BAR, LADDER_WIDTH, BAR)) for z in heights]
        return rails + rungs

    def distances(self, margin: float) -> tuple[float, float]:
        """From the axis, between which a spot has that much room."""
        return COLUMN + margin, self.radius - LADDER_STANDOFF - margin

    def own_spot(self, margin: float) -> Point:
        distance = self.random.uniform(*self.distances(margin))
        height = self.random.uniform(margin, self.height - margin)
        return turned((distance, 0, height), self.random.uniform(0, math.tau))

    def own_part_at(self, spot: Point, margin: float) -> int | None:
        x, y, z = spot
        nearest, furthest = self.distances(margin)
        has_room = nearest < math.hypot(x, y) < furthest and margin < z < self.height - margin
        return int(PARTS * (math.atan2(y, x) / math.tau % 1)) if has_room else None


class Culvert(Space):
    """A level pipe with closed ends and one bend."""

    def build(self) -> list[Box]:
        self.radius = self.random.uniform(0.6, 0.7)
        turn = self.random.uniform(0.5, 1.0) / (BEND_PIECES + 1)
        lengths = [self.random.uniform(10, 13), *[BEND_PIECE] * BEND_PIECES, self.random.uniform(6, 10)]
        self.corners: list[Point] = [(0, 0, 0)]
        boxes = []
        for index, length in enumerate(lengths):
            x, y, _ = self.corners[-1]
            heading = index * turn
            self.corners.append((x + length * math.cos(heading), y + length * math.sin(heading), 0))
            boxes += self.piece(self.corners[-2], heading, length, turn)
        self.spots = self.spots_on_axis()
        cap = (PLATE, 2 * self.radius + PLATE, 2 * self.radius + PLATE)
        return [*boxes, Box(self.corners[0], cap), Box(self.corners[-1], cap, yaw=heading)]

    def piece(self, start: Point, heading: float, length: float, turn: float) -> list[Box]:
        """Its plates are longer on the outside of the bend, where they meet those of the next."""
        width = 2 * (self.radius + PLATE) * math.tan(math.pi / PIPE_PLATES)
        arm = self.radius + PLATE / 2
        plates = []
        for index in range(PIPE_PLATES):
            roll = math.tau * index / PIPE_PLATES
            left = -arm * math.sin(roll)
            x, y, z = turned((length / 2, left, arm * math.cos(roll)), heading)
            size = (length - left * turn + PLATE, width, PLATE)
            plates.append(Box((start[0] + x, start[1] + y, z), size, roll, heading))
        return plates

    def spots_on_axis(self) -> list[Point]:
        points: list[Point] = []
        for start, end in zip(self.corners, self.corners[1:]):
            count = round(SPOTS_PER_METRE * math.dist(start, end))
            for share in (step / count for step in range(count)):
                points.append((start[0] + share * (end[0] - start[0]), start[1] + share * (end[1] - start[1]), 0))
        return points[SPOTS_PER_METRE:-SPOTS_PER_METRE]

    def own_spot(self, margin: float) -> Point:
        return self.random.choice(self.spots)

    def own_part_at(self, spot: Point, margin: float) -> int | None:
        distances = [math.dist(spot, point) for point in self.spots]
        nearest = min(distances)
        return PARTS * distances.index(nearest) // len(distances) if nearest < self.radius - margin else None
