# The parameters that most vehicles need, at their defaults. docs/parameters.md lists them all.
/**:
  ros__parameters:
    mode: idle
    robot_radius: 0.25
    max_speed: 0.5
    max_acceleration: 1.0
    response_time: 0.0
    allowed_environments: [air]
    cmd_vel_stamped: false
    cmd_vel_frame: body
    wander:
      step: 0.05
      floor: 0.02
      # With the next three off (false, 0, false), the Great Wanderer is exactly as its text has it.
      turn_after_bump: true
      max_leg_time: 12.0
      skip_blocked: true
      max_slant: 0.7
