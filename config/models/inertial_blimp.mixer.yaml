# For thruster_mixer. Each row is one thruster's newtons for 1 m/s forward, left and up, and for 1 rad/s.
/**:
  ros__parameters:
    mixing: [
      0.013, 0.0, 0.0, -0.05,
      0.013, 0.0, 0.0, 0.05,
      0.0, 0.0, 0.026, 0.0]
