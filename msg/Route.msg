float64 cost
# Metres.
float64 length
# The cost less the bonuses of preferred items.
float64 score
string[] regions
string[] pipes
# From the first node to the last, pipes included.
string[] nodes
# The nodes' positions, with no point repeated, each facing the next.
nav_msgs/Path path
