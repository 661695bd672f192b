# yaml-language-server: $schema=mission.schema.json
# The flooded galleries of the mine, for the underwater vehicle: out with the current, and back by the siphon.
repeat: 2
home: sump_top
steps:
  - visit: [pump, drift_e]
  - go: sump_floor
