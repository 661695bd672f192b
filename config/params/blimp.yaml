# A real indoor blimp: slow to respond, with no sideways thrust. Measure response_time on yours.
/**:
  ros__parameters:
    body:
      shape: ellipsoid
      size: [0.5, 0.32, 0.32]
    max_speed: 0.4
    max_acceleration: 0.5
    max_yaw_rate: 0.6
    response_time: 3.0
    missing_axes: [sideways]
    navigate:
      goal_tolerance: 0.25
