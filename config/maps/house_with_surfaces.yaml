# yaml-language-server: $schema=map.schema.json
# The map of config/worlds/house.sdf: three rooms below, three above, and a hatch at each end.
version: 1
frame: map
regions:
  - name: hall
    bounds: {min: [0, 0, 0], max: [5, 5, 3]}
    nodes:
      hall_mid: [2.5, 2.5, 1.2]
      hall_s: [1.5, 1.0, 1.2]
      hall_e: [4.2, 2.5, 1.2]
      hall_top: [1.5, 3.5, 2.2]
    links: [[hall_mid, hall_s], [hall_mid, hall_e], [hall_mid, hall_top], [hall_e, hall_top], [hall_s, hall_e]]
  - name: kitchen
    bounds: {min: [5.2, 0, 0], max: [10.2, 5, 3]}
    nodes:
      kitchen_w: [6.0, 2.5, 1.2]
      kitchen_n: [7.7, 3.8, 1.5]
      kitchen_e: [9.4, 1.5, 1.2]
    links: [[kitchen_w, kitchen_e], [kitchen_w, kitchen_n], [kitchen_n, kitchen_e]]
  - name: workshop
    bounds: {min: [10.4, 0, 0], max: [15.4, 5, 3]}
    items: {toolbox: workshop_s}
    nodes:
      workshop_w: [11.2, 1.5, 1.2]
      workshop_n: [11.6, 3.8, 1.2]
      workshop_s: [14.2, 1.0, 1.0]
      workshop_top: [13.9, 3.5, 2.2]
    links: [[workshop_w, workshop_top], [workshop_w, workshop_s], [workshop_w, workshop_n], [workshop_s, workshop_top]]
  - name: landing
    bounds: {min: [0, 0, 3.2], max: [5, 5, 6.2]}
    nodes:
      landing_low: [1.5, 3.5, 4.0]
      landing_s: [2.5, 1.2, 4.6]
      landing_e: [4.2, 3.5, 4.4]
    links: [[landing_low, landing_e], [landing_low, landing_s], [landing_s, landing_e]]
  - name: study
    bounds: {min: [5.2, 0, 3.2], max: [10.2, 5, 6.2]}
    nodes:
      study_w: [6.0, 3.5, 4.4]
      study_s: [7.2, 1.2, 4.6]
      study_e: [9.4, 2.5, 4.4]
    links: [[study_w, study_e], [study_w, study_s], [study_s, study_e]]
  - name: attic
    bounds: {min: [10.4, 0, 3.2], max: [15.4, 5, 6.2]}
    items: {charger: attic_dock}
    nodes:
      attic_w: [11.2, 2.5, 4.4]
      attic_low: [13.9, 3.5, 4.0]
      attic_s: [14.0, 1.2, 4.6]
      attic_dock: [11.4, 0.9, 3.8]
    links:
      - [attic_w, attic_low]
      - [attic_low, attic_s]
      - [attic_low, attic_dock]
      - [attic_w, attic_dock]
pipes:
  - {name: hall_door, from: hall_e, to: kitchen_w, max_radius: 0.55}
  - {name: kitchen_door, from: kitchen_e, to: workshop_w, max_radius: 0.55}
  - {name: landing_door, from: landing_e, to: study_w, max_radius: 0.55}
  - {name: study_door, from: study_e, to: attic_w, max_radius: 0.55}
  - {name: west_hatch, from: hall_top, to: landing_low, max_radius: 0.7}
  - {name: east_hatch, from: workshop_top, to: attic_low, max_radius: 0.7}
# These are what `hover-nav import` finds in the world.
surfaces:
  - {at: [15.4, 2.48, 4.72], normal: [-1, 0, 0], size: [4.4, 2.4]}
  - {at: [12.88, 5, 4.72], normal: [0, -1, 0], size: [4.4, 2.4]}
  - {at: [15.4, 2.48, 1.52], normal: [-1, 0, 0], size: [4.4, 2.4]}
  - {at: [12.88, 5, 1.52], normal: [0, -1, 0], size: [4.4, 2.4]}
  - {at: [10.2, 3.92, 4.72], normal: [-1, 0, 0], size: [1.52, 2.4]}
  - {at: [7.68, 5, 4.72], normal: [0, -1, 0], size: [4.4, 2.4]}
  - {at: [5, 4.4, 4.72], normal: [-1, 0, 0], size: [0.56, 2.4], curved: true}
  - {at: [2.48, 5, 4.72], normal: [0, -1, 0], size: [4.4, 2.4]}
  - {at: [10.2, 3.4, 1.52], normal: [-1, 0, 0], size: [2.56, 2.4]}
  - {at: [7.68, 5, 1.52], normal: [0, -1, 0], size: [4.4, 2.4]}
  - {at: [5, 3.92, 1.52], normal: [-1, 0, 0], size: [1.52, 2.4]}
  - {at: [2.48, 5, 1.52], normal: [0, -1, 0], size: [4.4, 2.4]}
  - {at: [5, 1.56, 4.72], normal: [-1, 0, 0], size: [2.56, 2.4]}
  - {at: [5, 1.08, 1.52], normal: [-1, 0, 0], size: [1.6, 2.4]}
  - {at: [10.4, 3.92, 4.72], normal: [1, 0, 0], size: [1.52, 2.4]}
  - {at: [10.4, 3.4, 1.52], normal: [1, 0, 0], size: [2.56, 2.4]}
  - {at: [12.88, 0, 4.72], normal: [0, 1, 0], size: [4.4, 2.4]}
  - {at: [10.4, 1.08, 4.72], normal: [1, 0, 0], size: [1.6, 2.4]}
  - {at: [12.88, 0, 1.52], normal: [0, 1, 0], size: [4.4, 2.4]}
  - {at: [10.4, 2.48, 2.44], normal: [1, 0, 0], size: [4.4, 0.56]}
  - {at: [10.4, 0.56, 1.52], normal: [1, 0, 0], size: [0.56, 2.4], curved: true}
  - {at: [5.2, 4.4, 4.72], normal: [1, 0, 0], size: [0.56, 2.4], curved: true}
  - {at: [5.2, 3.92, 1.52], normal: [1, 0, 0], size: [1.52, 2.4]}
  - {at: [0, 2.48, 4.72], normal: [1, 0, 0], size: [4.4, 2.4]}
  - {at: [0, 2.48, 1.52], normal: [1, 0, 0], size: [4.4, 2.4]}
  - {at: [7.68, 0, 4.72], normal: [0, 1, 0], size: [4.4, 2.4]}
  - {at: [5.2, 1.56, 4.72], normal: [1, 0, 0], size: [2.56, 2.4]}
  - {at: [2.48, 0, 4.72], normal: [0, 1, 0], size: [4.4, 2.4]}
  - {at: [7.68, 0, 1.52], normal: [0, 1, 0], size: [4.4, 2.4]}
  - {at: [5.2, 1.08, 1.52], normal: [1, 0, 0], size: [1.6, 2.4]}
  - {at: [2.48, 0, 1.52], normal: [0, 1, 0], size: [4.4, 2.4]}
  - {at: [5, 2.5, 2.42], normal: [-1, 0, 0], size: [4.4, 0.64]}
  - {at: [5, 2.5, 5.62], normal: [-1, 0, 0], size: [4.48, 0.64]}
  - {at: [10.2, 2.5, 2.42], normal: [-1, 0, 0], size: [4.48, 0.64]}
  - {at: [10.2, 1.1, 4.7], normal: [-1, 0, 0], size: [1.6, 2.48]}
  - {at: [10.2, 2.5, 5.62], normal: [-1, 0, 0], size: [4.4, 0.64]}
  - {at: [10.2, 0.58, 1.5], normal: [-1, 0, 0], size: [0.64, 2.48], curved: true}
  - {at: [5.2, 2.5, 2.42], normal: [1, 0, 0], size: [4.4, 0.64]}
  - {at: [5.2, 2.5, 5.62], normal: [1, 0, 0], size: [4.48, 0.64]}
  - {at: [10.4, 2.5, 5.62], normal: [1, 0, 0], size: [4.4, 0.64]}
  - {at: [7.68, 2.48, 3.2], normal: [0, 0, 1], size: [4.4, 4.4], along: [0, 1, 0]}
  - {at: [3.48, 2.48, 3.2], normal: [0, 0, 1], size: [4.4, 2.4], along: [0, 1, 0]}
  - {at: [7.68, 2.48, 0], normal: [0, 0, 1], size: [4.4, 4.4], along: [0, 1, 0]}
  - {at: [2.48, 2.48, 0], normal: [0, 0, 1], size: [4.4, 4.4], along: [0, 1, 0]}
  - {at: [11.91, 3.11, 3.2], normal: [0, 0, 1], size: [3.2, 2.48], along: [0, 1, 0]}
  - {at: [12.91, 2.51, 0], normal: [0, 0, 1], size: [4.48, 4.48], along: [0, 1, 0]}
  - {at: [12.88, 2.48, 6.2], normal: [0, 0, -1], size: [4.4, 4.4], along: [0, 1, 0]}
  - {at: [11.92, 2.48, 3], normal: [0, 0, -1], size: [4.4, 2.48], along: [0, 1, 0]}
  - {at: [12.88, 1.52, 3], normal: [0, 0, -1], size: [2.48, 4.4], along: [0, 1, 0]}
  - {at: [7.68, 2.48, 6.2], normal: [0, 0, -1], size: [4.4, 4.4], along: [0, 1, 0]}
  - {at: [2.48, 2.48, 6.2], normal: [0, 0, -1], size: [4.4, 4.4], along: [0, 1, 0]}
  - {at: [7.68, 2.48, 3], normal: [0, 0, -1], size: [4.4, 4.4], along: [0, 1, 0]}
  - {at: [3.48, 2.48, 3], normal: [0, 0, -1], size: [4.4, 2.4], along: [0, 1, 0]}
  - {at: [2.48, 1.52, 3], normal: [0, 0, -1], size: [2.48, 4.4], along: [0, 1, 0]}
  - {at: [10.27, 2.43, 3.2], normal: [0, 0, 1], size: [0.56, 9.6], along: [0, 1, 0]}
  - {at: [10.27, 1.47, 0], normal: [0, 0, 1], size: [0.64, 9.6], along: [0, 1, 0]}
  - {at: [6.07, 3.47, 3.2], normal: [0, 0, 1], size: [0.64, 7.6], along: [0, 1, 0]}
  - {at: [5.11, 2.53, 0], normal: [0, 0, 1], size: [0.64, 9.68], along: [0, 1, 0]}
  - {at: [2.5, 1.5, 3.2], normal: [0, 0, 1], size: [2.4, 4.4], along: [0, 1, 0]}
  - {at: [0.5, 2.5, 3.2], normal: [0, 0, 1], size: [4.4, 0.4], along: [0, 1, 0]}
  - {at: [2.5, 4.5, 3.2], normal: [0, 0, 1], size: [0.4, 4.4], along: [0, 1, 0]}
  - {at: [13.54, 1.5, 3.2], normal: [0, 0, 1], size: [2.4, 3.12], along: [0, 1, 0]}
  - {at: [14.9, 2.5, 3.2], normal: [0, 0, 1], size: [4.4, 0.4], along: [0, 1, 0]}
  - {at: [12.9, 4.5, 3.2], normal: [0, 0, 1], size: [0.4, 4.4], along: [0, 1, 0]}
  - {at: [11.38, 0.9, 3.26], normal: [0, 0, 1], size: [0.56, 0.56], along: [0, 1, 0]}
  - {at: [0.5, 2.5, 3], normal: [0, 0, -1], size: [4.4, 0.4], along: [0, 1, 0]}
  - {at: [2.5, 4.5, 3], normal: [0, 0, -1], size: [0.4, 4.4], along: [0, 1, 0]}
  - {at: [12.9, 4.5, 3], normal: [0, 0, -1], size: [0.4, 4.4], along: [0, 1, 0]}
  - {at: [14.9, 2.5, 3], normal: [0, 0, -1], size: [4.4, 0.4], along: [0, 1, 0]}
  - {at: [14.641, 3.51, 3.08], normal: [-0.9975, 0, 0.0712], size: [0.88, 0.4], deviation: 0.03, curved: true}
  - {at: [13.89, 4.241, 3.08], normal: [0, -0.9975, 0.0712], size: [0.88, 0.4], deviation: 0.03, curved: true}
  - {at: [13.89, 2.759, 3.08], normal: [0, 0.9975, 0.0712], size: [0.88, 0.4], deviation: 0.03, curved: true}
  - {at: [1.51, 4.241, 3.08], normal: [0, -0.9975, 0.0712], size: [0.88, 0.4], deviation: 0.03, curved: true}
  - {at: [1.51, 2.759, 3.08], normal: [0, 0.9975, 0.0712], size: [0.88, 0.4], deviation: 0.03, curved: true}
  - {at: [0.759, 3.49, 3.08], normal: [0.9975, 0, 0.0712], size: [0.88, 0.4], deviation: 0.03, curved: true}
  - {at: [13.15, 3.5, 3.1], normal: [1, 0, 0], size: [0.96, 0.48], deviation: 0.03, curved: true}
  - {at: [10.31, 2.51, 5.3], normal: [0, 0, -1], size: [0.4, 0.56], deviation: 0.03, curved: true}
  - {at: [10.31, 3.1, 4.25], normal: [0, -1, 0], size: [0.4, 1.44], deviation: 0.03, curved: true}
  - {at: [10.31, 1.9, 4.27], normal: [0, 1, 0], size: [0.4, 1.52], deviation: 0.03, curved: true}
  - {at: [10.31, 1.51, 2.1], normal: [0, 0, -1], size: [0.4, 0.56], deviation: 0.03, curved: true}
  - {at: [10.31, 2.1, 1.05], normal: [0, -1, 0], size: [0.4, 1.44], deviation: 0.03, curved: true}
  - {at: [10.31, 0.9, 1.07], normal: [0, 1, 0], size: [0.4, 1.52], deviation: 0.03, curved: true}
  - {at: [5.11, 3.51, 5.3], normal: [0, 0, -1], size: [0.4, 0.56], deviation: 0.03, curved: true}
  - {at: [5.11, 4.1, 4.25], normal: [0, -1, 0], size: [0.4, 1.44], deviation: 0.03, curved: true}
  - {at: [5.11, 2.9, 4.25], normal: [0, 1, 0], size: [0.4, 1.44], deviation: 0.03, curved: true}
  - {at: [2.25, 3.5, 3.1], normal: [-1, 0, 0], size: [0.96, 0.48], deviation: 0.03, curved: true}
  - {at: [5.11, 2.51, 2.1], normal: [0, 0, -1], size: [0.4, 0.56], deviation: 0.03, curved: true}
  - {at: [5.11, 3.1, 1.07], normal: [0, -1, 0], size: [0.4, 1.52], deviation: 0.03, curved: true}
  - {at: [5.11, 1.9, 1.07], normal: [0, 1, 0], size: [0.4, 1.52], deviation: 0.03, curved: true}
