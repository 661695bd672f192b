# An underwater vehicle with thrust on every axis, as Gazebo's `rov`.
/**:
  ros__parameters:
    body:
      shape: box
      size: [0.46, 0.34, 0.25]
    max_speed: 0.5
    max_acceleration: 0.5
    response_time: 1.0
    allowed_environments: [water]
