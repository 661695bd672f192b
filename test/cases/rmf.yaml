building_name: depot
levels:
  L1:
    lanes:
      - [0, 1, {door_name: main_door}]
      - [1, 0, {door_name: main_door}]
    vertices:
      - [0, 0, {name: dock, is_charger: true}]
      - [5, 0, {name: "", lift: lift_a}]
  L2:
    lanes:
      - [0, 1, {speed_limit: 0.2}]
    vertices:
      - [5, 0, {lift: lift_a}]
      - [5, 3, {name: desk}]
