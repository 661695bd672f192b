# A real indoor blimp: slow to respond, with no sideways thrust. Measure response_time on yours.
/**:
  ros__parameters:
    robot_radius: 0.25
    max_speed: 0.4
    max_acceleration: 0.5
    max_yaw_rate: 0.6
    response_time: 3.0
    missing_axes: [sideways]
    navigate:
      goal_tolerance: 0.25
