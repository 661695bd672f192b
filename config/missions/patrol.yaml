# yaml-language-server: $schema=mission.schema.json
# Three rounds of the built-in house.
repeat: 3
home: charger
steps:
  - go: kitchen_n
    wait: 5
  - visit: [toolbox, study_s, hall_s]
    on_failure: skip
  - go: [12, 2, 4]
    yaw: 1.57
