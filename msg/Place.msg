# A name, or a position. Left wholly at its defaults it is unset: as a start it
# means where the robot is. To mean the origin, give frame_id.

# A node, pipe, region or item. node:NAME, pipe:NAME, region:NAME and item:NAME say which.
string name
# Metres. Used when name is empty.
geometry_msgs/Point position
# The frame of position. Empty means the map's frame.
string frame_id
