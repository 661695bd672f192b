# For thruster_mixer. Each row is one thruster's newtons for 1 m/s forward, left and up, and for 1 rad/s.
/**:
  ros__parameters:
    mixing: [
      20.0, 0.0, 0.0, -30.0,
      20.0, 0.0, 0.0, 30.0,
      0.0, 0.0, 40.0, 0.0,
      0.0, 40.0, 0.0, 0.0]
