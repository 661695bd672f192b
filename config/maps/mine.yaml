# yaml-language-server: $schema=map.schema.json
# A part-flooded mine. The water stands at z = -20, and a current runs from the sump to the east drift.
# A flying robot reaches the stope by the long dry incline; a swimming one comes back by the siphon.
version: 1
regions:
  - name: adit
    items: {charger: portal}
    nodes:
      portal: [0, 0, 1.5]
      fork: [30, 0, 1.5]
      collar: [40, 0, 1.5]
    links: [[portal, fork], [fork, collar]]
  - name: shaft
    nodes:
      shaft_top: [42, 0, -2]
      waterline: [42, 0, -19]
    links:
      - {between: [shaft_top, waterline], max_speed: 0.3}
  - name: incline
    nodes:
      incline_top: [32, 6, 0]
      incline_bend: [60, 55, -8]
      incline_foot: [92, 8, -15]
    links:
      - [incline_top, incline_bend]
      - {between: [incline_bend, incline_foot], cost_factor: 1.5, max_radius: 0.5, metadata: {note: fallen timber}}
  - name: sump
    environment: water
    cost_factor: 1.5
    nodes:
      sump_top: [42, 0, -21]
      sump_floor: [44, 0, -28]
    links: [[sump_top, sump_floor]]
  - name: east_drift
    environment: water
    cost_factor: 1.5
    items: {pump: drift_w}
    nodes:
      drift_w: [70, 0, -28]
      drift_e: [90, 0, -21]
    links: [[drift_w, drift_e]]
  - name: stope
    items: {ore: face, charger: ledge}
    nodes:
      ledge: [90, 0, -18]
      face: [100, 2, -16]
    links: [[ledge, face]]
pipes:
  - {name: headframe, from: collar, to: shaft_top}
  - {name: gate, from: fork, to: incline_top, max_radius: 0.8}
  - {name: chute, from: incline_foot, to: face}
  - {name: shaft_surface, from: waterline, to: sump_top}
  - {name: current, from: sump_floor, to: drift_w, one_way: true, cost_factor: 0.5}
  - {name: siphon, from: drift_w, to: sump_floor, at: [57, -14, -33], cost_factor: 3, max_radius: 0.35}
  - {name: stope_surface, from: drift_e, to: ledge}
