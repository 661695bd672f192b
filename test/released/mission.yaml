repeat: 1
home: [2, 2, 1]
steps:
  - go: [5, 3, 1.5]
    yaw: 1.57
    wait: 1
    tolerance: 0.3
  - visit: [[3, 3, 1], [6, 2, 2]]
    on_failure: skip
  - inspect: room_1
    spacing: 2
