# A box-shaped ROV in tanks and culverts with manholes of 600 x 800 mm. Import their maps with --radius 0.22.
/**:
  ros__parameters:
    body:
      shape: box
      size: [0.46, 0.34, 0.25]
    max_speed: 0.4
    max_acceleration: 0.5
    response_time: 1.0
    explore:
      smallest_opening: [0.6, 0.8]
