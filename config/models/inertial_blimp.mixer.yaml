# For thruster_mixer. Each row is one thruster's newtons for 1 m/s forward, left and up, and for 1 rad/s.
/**:
  ros__parameters:
    mixing: [
      0.00312, 0.0, 0.0, -0.012,
      0.00312, 0.0, 0.0, 0.012,
      0.0, 0.0, 0.00624, 0.0]
