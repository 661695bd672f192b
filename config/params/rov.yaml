# An underwater vehicle with thrust on every axis, as Gazebo's `rov`.
/**:
  ros__parameters:
    robot_radius: 0.25
    max_speed: 0.5
    max_acceleration: 0.5
    response_time: 1.0
    allowed_environments: [water]
