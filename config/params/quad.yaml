# A caged quadrotor whose autopilot holds a velocity, as Gazebo's does.
/**:
  ros__parameters:
    robot_radius: 0.25
    max_speed: 0.5
    max_acceleration: 1.0
    response_time: 0.4
    navigate:
      face_travel: true
