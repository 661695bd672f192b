std_msgs/Header header
# idle, hover, wander, explore, localize, calibrate, navigate or mission.
string mode
# default, compute, forward, backward, left, right, up or down.
string wanderer_state
# Of forward, backward, left, right, up and down. They sum to 1.
float64[6] probabilities
# Collisions and stalls since the node started. None is counted in idle or hover.
uint64 bumps
uint64 stalls
# Rises whenever the map is replaced or grows. 0 means no map.
uint64 map_revision
# The vertical part of the learned trim, m/s.
float64 trim
# What is closed now, by an operator or for a time after a collision.
string[] closed
# The gravest fault, as "name: what is wrong". Empty when nothing is wrong. See docs/faults.md.
string fault
# Cubic metres visited while learning a map.
float64 explored_volume
# Places that explore has yet to try.
uint32 open_ends
# Explore found nothing left to try.
bool exploration_complete
