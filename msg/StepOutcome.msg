# What became of one step of a mission.

# Both are counted from 1.
uint64 round
uint32 step
# go, visit, inspect or wait.
string kind
# As in the result of RunMission. 0 if all of the step was done.
uint16 error_code
string error_msg
float64 seconds
