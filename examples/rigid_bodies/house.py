"""A house of two storeys with three rooms each, whose doors, hatch and heading a seed chooses, and a ballast tank."""

from space import Box, Point, Space

# A block's least and greatest corners.
Block = tuple[Point, Point]

ROOM = (5.0, 5.0, 3.0)
WALL = 0.2
DOOR = (1.2, 2.1)
HATCH = 1.5
ROOMS_ON_A_STOREY = 3
LENGTH = ROOMS_ON_A_STOREY * (ROOM[0] + WALL) - WALL
HEIGHT = 2 * ROOM[2] + WALL

BAY = (3.1, 2.9, 2.5)
BAYS = 5
PLATE = 0.02
MANHOLE = (0.6, 0.8)
# A manhole's corner is at least this far from the sides, the floor and the roof.
MANHOLE_MARGIN = 0.5
STIFFENER_DEPTH = 0.15


def changed(point: Point, axis: int, value: float) -> Point:
    x, y, z = (value if index == axis else old for index, old in enumerate(point))
    return x, y, z


def holed(slab: Block, hole: Block, through: int) -> list[Block]:
    """The blocks that are left of `slab` around a hole that goes through it along one axis."""
    low, high = slab
    blocks = []
    for axis in (axis for axis in range(3) if axis != through):
        blocks.append((low, changed(high, axis, hole[0][axis])))
        blocks.append((changed(low, axis, hole[1][axis]), high))
        low = changed(low, axis, hole[0][axis])
        high = changed(high, axis, hole[1][axis])
    return [(low, high) for low, high in blocks if all(b - a > 1e-3 for a, b in zip(low, high))]


def as_box(block: Block) -> Box:
    x, y, z = ((low + high) / 2 for low, high in zip(*block))
    length, width, height = (high - low for low, high in zip(*block))
    return Box((x, y, z), (length, width, height))


class House(Space):
    room = ROOM

    def build(self) -> list[Box]:
        self.corners = [
            (room * (ROOM[0] + WALL), 0.0, storey * (ROOM[2] + WALL))
            for storey in range(2)
            for room in range(ROOMS_ON_A_STOREY)
        ]
        return [as_box(block) for block in self.shell(LENGTH, HEIGHT) + self.inner_walls() + self.upper_floor()]

    def shell(self, length: float, height: float) -> list[Block]:
        low = (-WALL, -WALL, -WALL)
        high = (length + WALL, self.room[1] + WALL, height + WALL)
        near = [(low, changed(high, axis, 0.0)) for axis in range(3)]
        return near + [(changed(low, axis, high[axis] - WALL), high) for axis in range(3)]

    def inner_walls(self) -> list[Block]:
        blocks = []
        for x, _, z in (corner for corner in self.corners if corner[0] > 0):
            y = self.random.uniform(0, ROOM[1] - DOOR[0])
            wall = ((x - WALL, 0.0, z), (x, ROOM[1], z + ROOM[2]))
            blocks += holed(wall, ((x, y, z), (x, y + DOOR[0], z + DOOR[1])), through=0)
        return blocks

    def upper_floor(self) -> list[Block]:
        x = self.random.choice(self.corners)[0] + self.random.uniform(0, ROOM[0] - HATCH)
        y = self.random.uniform(0, ROOM[1] - HATCH)
        floor = ((0.0, 0.0, ROOM[2]), (LENGTH, ROOM[1], ROOM[2] + WALL))
        return holed(floor, ((x, y, 0.0), (x + HATCH, y + HATCH, 0.0)), through=2)

    def own_spot(self, margin: float) -> Point:
        corner = self.random.choice(self.corners)
        x, y, z = (low + self.random.uniform(margin, side - margin) for low, side in zip(corner, self.room))
        return x, y, z

    def own_part_at(self, spot: Point, margin: float) -> int | None:
        for room, corner in enumerate(self.corners):
            if all(margin < value - low < side - margin for value, low, side in zip(spot, corner, self.room)):
                return room
        return None


class BallastTank(House):
    """A row of bays with stiffeners, and a manhole in each bulkhead."""

    room = BAY
    has_manholes = True

    def build(self) -> list[Box]:
        bay, width, height = BAY
        length = BAYS * bay
        self.corners = [(index * bay, 0.0, 0.0) for index in range(BAYS)]
        blocks = self.shell(length, height)
        for x, _, _ in self.corners[1:]:
            y = self.random.uniform(MANHOLE_MARGIN, width - MANHOLE_MARGIN - MANHOLE[0])
            z = self.random.uniform(MANHOLE_MARGIN, height - MANHOLE_MARGIN - MANHOLE[1])
            bulkhead = ((x - PLATE, 0.0, 0.0), (x, width, height))
            blocks += holed(bulkhead, ((x, y, z), (x, y + MANHOLE[0], z + MANHOLE[1])), through=0)
        for share in (0.25, 0.5, 0.75):
            for y in (0.0, width - STIFFENER_DEPTH):
                blocks.append(((0.0, y, share * height), (length, y + STIFFENER_DEPTH, share * height + PLATE)))
            for z in (0.0, height - STIFFENER_DEPTH):
                blocks.append(((0.0, share * width, z), (length, share * width + PLATE, z + STIFFENER_DEPTH)))
        return [as_box(block) for block in blocks]

    def own_spot(self, margin: float) -> Point:
        return super().own_spot(margin + STIFFENER_DEPTH)
