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
