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
  - {at: [15.4, 2.504, 4.696], normal: [-1, 0, 0], size: [4.48, 2.48]}
  - {at: [12.904, 5, 4.696], normal: [0, -1, 0], size: [4.48, 2.48]}
  - {at: [15.4, 2.504, 1.496], normal: [-1, 0, 0], size: [4.48, 2.48]}
  - {at: [12.904, 5, 1.496], normal: [0, -1, 0], size: [4.48, 2.48]}
  - {at: [10.2, 3.92, 4.696], normal: [-1, 0, 0], size: [1.648, 2.48]}
  - {at: [7.704, 5, 4.696], normal: [0, -1, 0], size: [4.48, 2.48]}
  - {at: [5, 4.416, 4.696], normal: [-1, 0, 0], size: [0.656, 2.48], curved: true}
  - {at: [2.504, 5, 4.696], normal: [0, -1, 0], size: [4.48, 2.48]}
  - {at: [10.2, 3.416, 1.496], normal: [-1, 0, 0], size: [2.656, 2.48]}
  - {at: [7.704, 5, 1.496], normal: [0, -1, 0], size: [4.48, 2.48]}
  - {at: [5, 3.92, 1.496], normal: [-1, 0, 0], size: [1.648, 2.48]}
  - {at: [2.504, 5, 1.496], normal: [0, -1, 0], size: [4.48, 2.48]}
  - {at: [5, 1.584, 4.696], normal: [-1, 0, 0], size: [2.64, 2.48]}
  - {at: [5, 1.088, 1.496], normal: [-1, 0, 0], size: [1.648, 2.48]}
  - {at: [10.4, 3.92, 4.696], normal: [1, 0, 0], size: [1.648, 2.48]}
  - {at: [10.4, 3.416, 1.496], normal: [1, 0, 0], size: [2.656, 2.48]}
  - {at: [12.904, 0, 4.696], normal: [0, 1, 0], size: [4.48, 2.48]}
  - {at: [10.4, 1.088, 4.696], normal: [1, 0, 0], size: [1.648, 2.48]}
  - {at: [12.904, 0, 1.496], normal: [0, 1, 0], size: [4.48, 2.48]}
  - {at: [10.4, 2.504, 2.416], normal: [1, 0, 0], size: [4.48, 0.64]}
  - {at: [10.4, 0.584, 1.496], normal: [1, 0, 0], size: [0.64, 2.48], curved: true}
  - {at: [5.2, 4.416, 4.696], normal: [1, 0, 0], size: [0.656, 2.48], curved: true}
  - {at: [5.2, 3.92, 1.496], normal: [1, 0, 0], size: [1.648, 2.48]}
  - {at: [0, 2.504, 4.696], normal: [1, 0, 0], size: [4.48, 2.48]}
  - {at: [0, 2.504, 1.496], normal: [1, 0, 0], size: [4.48, 2.48]}
  - {at: [7.704, 0, 4.696], normal: [0, 1, 0], size: [4.48, 2.48]}
  - {at: [5.2, 1.584, 4.696], normal: [1, 0, 0], size: [2.64, 2.48]}
  - {at: [2.504, 0, 4.696], normal: [0, 1, 0], size: [4.48, 2.48]}
  - {at: [7.704, 0, 1.496], normal: [0, 1, 0], size: [4.48, 2.48]}
  - {at: [5.2, 1.088, 1.496], normal: [1, 0, 0], size: [1.648, 2.48]}
  - {at: [2.504, 0, 1.496], normal: [0, 1, 0], size: [4.48, 2.48]}
  - {at: [10.2, 2.5, 5.62], normal: [-1, 0, 0], size: [4.496, 0.656]}
  - {at: [10.2, 1.076, 4.7], normal: [-1, 0, 0], size: [1.648, 2.48]}
  - {at: [10.2, 2.5, 2.42], normal: [-1, 0, 0], size: [4.48, 0.656]}
  - {at: [10.2, 0.58, 1.5], normal: [-1, 0, 0], size: [0.64, 2.48], curved: true}
  - {at: [5, 2.5, 5.62], normal: [-1, 0, 0], size: [4.48, 0.64]}
  - {at: [5, 2.5, 2.42], normal: [-1, 0, 0], size: [4.496, 0.64]}
  - {at: [10.4, 2.5, 5.62], normal: [1, 0, 0], size: [4.496, 0.656]}
  - {at: [5.2, 2.5, 5.62], normal: [1, 0, 0], size: [4.48, 0.64]}
  - {at: [5.2, 2.5, 2.42], normal: [1, 0, 0], size: [4.496, 0.64]}
  - {at: [7.704, 2.504, 3.2], normal: [0, 0, 1], size: [4.48, 4.48], along: [0, 1, 0]}
  - {at: [3.496, 2.504, 3.2], normal: [0, 0, 1], size: [4.48, 2.496], along: [0, 1, 0]}
  - {at: [7.704, 2.504, 0], normal: [0, 0, 1], size: [4.48, 4.48], along: [0, 1, 0]}
  - {at: [2.504, 2.504, 0], normal: [0, 0, 1], size: [4.48, 4.48], along: [0, 1, 0]}
  - {at: [11.902, 3.102, 3.2], normal: [0, 0, 1], size: [3.28, 2.496], along: [0, 1, 0]}
  - {at: [12.902, 2.502, 0], normal: [0, 0, 1], size: [4.496, 4.496], along: [0, 1, 0]}
  - {at: [12.904, 2.504, 6.2], normal: [0, 0, -1], size: [4.48, 4.48], along: [0, 1, 0]}
  - {at: [11.912, 2.504, 3], normal: [0, 0, -1], size: [4.48, 2.496], along: [0, 1, 0]}
  - {at: [12.904, 1.512, 3], normal: [0, 0, -1], size: [2.496, 4.48], along: [0, 1, 0]}
  - {at: [7.704, 2.504, 6.2], normal: [0, 0, -1], size: [4.48, 4.48], along: [0, 1, 0]}
  - {at: [2.504, 2.504, 6.2], normal: [0, 0, -1], size: [4.48, 4.48], along: [0, 1, 0]}
  - {at: [7.704, 2.504, 3], normal: [0, 0, -1], size: [4.48, 4.48], along: [0, 1, 0]}
  - {at: [3.496, 2.504, 3], normal: [0, 0, -1], size: [4.48, 2.496], along: [0, 1, 0]}
  - {at: [2.504, 1.512, 3], normal: [0, 0, -1], size: [2.496, 4.48], along: [0, 1, 0]}
  - {at: [10.302, 2.454, 3.2], normal: [0, 0, 1], size: [0.608, 9.696], along: [0, 1, 0]}
  - {at: [10.302, 1.502, 0], normal: [0, 0, 1], size: [0.704, 9.696], along: [0, 1, 0]}
  - {at: [6.086, 3.502, 3.2], normal: [0, 0, 1], size: [0.704, 7.696], along: [0, 1, 0]}
  - {at: [5.102, 2.498, 0], normal: [0, 0, 1], size: [0.704, 9.696], along: [0, 1, 0]}
  - {at: [14.892, 2.5, 3.2], normal: [0, 0, 1], size: [4.496, 0.512], along: [0, 1, 0]}
  - {at: [12.9, 4.492, 3.2], normal: [0, 0, 1], size: [0.512, 4.496], along: [0, 1, 0]}
  - {at: [13.556, 1.508, 3.2], normal: [0, 0, 1], size: [2.512, 3.184], along: [0, 1, 0]}
  - {at: [2.5, 4.492, 3.2], normal: [0, 0, 1], size: [0.512, 4.496], along: [0, 1, 0]}
  - {at: [0.508, 2.5, 3.2], normal: [0, 0, 1], size: [4.496, 0.512], along: [0, 1, 0]}
  - {at: [2.5, 1.508, 3.2], normal: [0, 0, 1], size: [2.512, 4.496], along: [0, 1, 0]}
  - {at: [11.404, 0.9, 3.26], normal: [0, 0, 1], size: [0.56, 0.592], along: [0, 1, 0]}
  - {at: [14.892, 2.5, 3], normal: [0, 0, -1], size: [4.48, 0.512], along: [0, 1, 0]}
  - {at: [12.9, 4.492, 3], normal: [0, 0, -1], size: [0.496, 4.496], along: [0, 1, 0]}
  - {at: [2.5, 4.492, 3], normal: [0, 0, -1], size: [0.496, 4.496], along: [0, 1, 0]}
  - {at: [0.508, 2.5, 3], normal: [0, 0, -1], size: [4.496, 0.512], along: [0, 1, 0]}
  - {at: [14.638, 3.502, 3.145], normal: [-0.9778, 0, 0.2095], size: [0.896, 0.4], deviation: 0.03, curved: true}
  - {at: [13.898, 4.238, 3.145], normal: [0, -0.9778, 0.2095], size: [0.896, 0.4], deviation: 0.03, curved: true}
  - {at: [13.898, 2.762, 3.145], normal: [0, 0.9778, 0.2095], size: [0.896, 0.4], deviation: 0.03, curved: true}
  - {at: [1.502, 4.238, 3.145], normal: [0, -0.9778, 0.2095], size: [0.896, 0.4], deviation: 0.03, curved: true}
  - {at: [1.502, 2.762, 3.145], normal: [0, 0.9778, 0.2095], size: [0.896, 0.4], deviation: 0.03, curved: true}
  - {at: [0.762, 3.498, 3.145], normal: [0.9778, 0, 0.2095], size: [0.896, 0.4], deviation: 0.03, curved: true}
  - {at: [10.336, 3.094, 4.258], normal: [0.0905, -0.9959, 0], size: [0.416, 1.536], deviation: 0.03, curved: true}
  - {at: [10.336, 1.906, 4.258], normal: [0.0905, 0.9959, 0], size: [0.416, 1.536], deviation: 0.03, curved: true}
  - {at: [10.336, 2.094, 1.058], normal: [0.0905, -0.9959, 0], size: [0.416, 1.536], deviation: 0.03, curved: true}
  - {at: [10.336, 0.906, 1.058], normal: [0.0905, 0.9959, 0], size: [0.416, 1.536], deviation: 0.03, curved: true}
  - {at: [5.136, 4.094, 4.258], normal: [0.0905, -0.9959, 0], size: [0.416, 1.536], deviation: 0.03, curved: true}
  - {at: [5.136, 2.906, 4.258], normal: [0.0905, 0.9959, 0], size: [0.416, 1.536], deviation: 0.03, curved: true}
  - {at: [5.136, 3.094, 1.058], normal: [0.0905, -0.9959, 0], size: [0.416, 1.536], deviation: 0.03, curved: true}
  - {at: [5.136, 1.906, 1.058], normal: [0.0905, 0.9959, 0], size: [0.416, 1.536], deviation: 0.03, curved: true}
  - {at: [13.15, 3.5, 3.1], normal: [1, 0, 0], size: [0.992, 0.48], deviation: 0.03, curved: true}
  - {at: [10.294, 2.502, 5.3], normal: [0, 0, -1], size: [0.496, 0.672], deviation: 0.03, curved: true}
  - {at: [10.294, 1.502, 2.1], normal: [0, 0, -1], size: [0.496, 0.672], deviation: 0.03, curved: true}
  - {at: [5.094, 3.502, 5.3], normal: [0, 0, -1], size: [0.496, 0.672], deviation: 0.03, curved: true}
  - {at: [2.25, 3.5, 3.1], normal: [-1, 0, 0], size: [0.992, 0.48], deviation: 0.03, curved: true}
  - {at: [5.094, 2.502, 2.1], normal: [0, 0, -1], size: [0.496, 0.672], deviation: 0.03, curved: true}
  - {at: [0.75, 3.496, 3.106], normal: [1, 0, 0], size: [0.992, 0.192], along: [0, -1, 0], curved: true}
  - {at: [1.502, 2.75, 3.098], normal: [0, 1, 0], size: [0.976, 0.192], curved: true}
  - {at: [1.498, 4.25, 3.098], normal: [0, -1, 0], size: [0.976, 0.192], curved: true}
  - {at: [7.663, 2.501, 0], normal: [0, 0, 1], size: [4.544, 0.864], along: [-1, 0, 0]}
  - {at: [2.553, 2.5, 0], normal: [0, 0, 1], size: [4.592, 0.8], along: [-1, 0, 0]}
  - {at: [12.861, 1.501, 0], normal: [0, 0, 1], size: [4.576, 0.816]}
  - {at: [7.738, 1.502, 0], normal: [0, 0, 1], size: [4.576, 0.832]}
  - {at: [7.665, 3.496, 3.2], normal: [0, 0, 1], size: [4.56, 0.848], along: [-1, 0, 0]}
  - {at: [12.902, 0.35, 3.2], normal: [0, 0, 1], size: [4.496, 0.176], deviation: 0.03, curved: true}
  - {at: [10.762, 2.495, 3.2], normal: [0, 0, 1], size: [0.208, 4.48]}
  - {at: [10.866, 2.994, 3.2], normal: [0, 0, 1], size: [0.432, 3.504], deviation: 0.03, curved: true}
  - {at: [9.307, 2.496, 3.2], normal: [0, 0, 1], size: [7.696, 0.704]}
  - {at: [11.863, 2.5, 3.2], normal: [0, 0, 1], size: [2.56, 0.832]}
  - {at: [13.438, 2.015, 3.2], normal: [0, 0, 1], size: [3.408, 1.568], deviation: 0.03, curved: true}
  - {at: [13.443, 0.424, 3.2], normal: [0, 0, 1], size: [3.408, 0.32], deviation: 0.03, curved: true}
  - {at: [11.401, 0.902, 3.26], normal: [0, 0, 1], size: [0.24, 0.768], along: [0.1305, 0.9914, 0]}
  - {at: [11.401, 0.901, 3.26], normal: [0, 0, 1], size: [0.672, 0.592], along: [0.6088, 0.7934, 0], deviation: 0.03, curved: true}
  - {at: [13.902, 2.75, 3.098], normal: [0, 1, 0], size: [0.976, 0.192], curved: true}
  - {at: [13.898, 4.25, 3.098], normal: [0, -1, 0], size: [0.976, 0.192], curved: true}
