# A multirotor behind MAVROS. NOT FLOWN: read docs/real-robot.md first.
/**:
  ros__parameters:
    robot_radius: 0.4
    max_speed: 0.3
    response_time: 0.6
    cmd_vel_stamped: true
    cmd_vel_frame: world
