# How exploring is getting on.

std_msgs/Header header
# covering, doors, shortcuts, sweeping or complete. It is empty until the first wall is found.
string stage
# The share of the places found so far that have nothing left to try. It falls when a new room is found.
float64 share_done
# Once it is complete, no opening this many metres wide and high was missed. Otherwise it is 0.
float64 ruled_out_width
