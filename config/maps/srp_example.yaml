# yaml-language-server: $schema=map.schema.json
# The example of SRP II's specification (Terry Hendrix, 1998). La-b is a one-way pipe from region a to b.
# The specification gives no positions, so the regions lie on a grid.
version: 1
regions:
  - name: "1"
    nodes: {R1-in: [0, 0, 1], R1-out: [2, 0, 2]}
    links: [[R1-in, R1-out]]
  - name: "2"
    nodes: {R2-in: [10, 0, 1], R2-out: [12, 0, 2]}
    links: [[R2-in, R2-out]]
  - name: "3"
    nodes: {R3-in: [20, 0, 1], R3-out: [22, 0, 2]}
    links: [[R3-in, R3-out]]
  - name: "4"
    nodes: {R4-in: [0, 10, 1], R4-out: [2, 10, 2]}
    links: [[R4-in, R4-out]]
  - name: "5"
    nodes: {R5-in: [10, 10, 1], R5-out: [12, 10, 2]}
    links: [[R5-in, R5-out]]
  - name: "6"
    nodes: {R6-in: [20, 10, 1], R6-out: [22, 10, 2]}
    links: [[R6-in, R6-out]]
  - name: "7"
    nodes: {R7-in: [0, 20, 1], R7-out: [2, 20, 2]}
    links: [[R7-in, R7-out]]
  - name: "8"
    nodes: {R8-in: [10, 20, 1], R8-out: [12, 20, 2]}
    links: [[R8-in, R8-out]]
  - name: "9"
    nodes: {R9-in: [20, 20, 1], R9-out: [22, 20, 2]}
    links: [[R9-in, R9-out]]
pipes:
  - {name: L1-2, from: R1-out, to: R2-in, one_way: true}
  - {name: L1-6, from: R1-out, to: R6-in, one_way: true}
  - {name: L1-8, from: R1-out, to: R8-in, one_way: true}
  - {name: L2-1, from: R2-out, to: R1-in, one_way: true}
  - {name: L2-5, from: R2-out, to: R5-in, one_way: true}
  - {name: L2-8, from: R2-out, to: R8-in, one_way: true}
  - {name: L3-4, from: R3-out, to: R4-in, one_way: true}
  - {name: L3-6, from: R3-out, to: R6-in, one_way: true}
  - {name: L4-5, from: R4-out, to: R5-in, one_way: true}
  - {name: L4-6, from: R4-out, to: R6-in, one_way: true}
  - {name: L4-7, from: R4-out, to: R7-in, one_way: true}
  - {name: L4-9, from: R4-out, to: R9-in, one_way: true}
  - {name: L5-2, from: R5-out, to: R2-in, one_way: true}
  - {name: L5-3, from: R5-out, to: R3-in, one_way: true}
  - {name: L6-3, from: R6-out, to: R3-in, one_way: true}
  - {name: L6-4, from: R6-out, to: R4-in, one_way: true}
  - {name: L6-9, from: R6-out, to: R9-in, one_way: true}
  - {name: L7-4, from: R7-out, to: R4-in, one_way: true}
  - {name: L7-6, from: R7-out, to: R6-in, one_way: true}
  - {name: L7-8, from: R7-out, to: R8-in, one_way: true}
  - {name: L7-9, from: R7-out, to: R9-in, one_way: true}
  - {name: L8-2, from: R8-out, to: R2-in, one_way: true}
  - {name: L8-4, from: R8-out, to: R4-in, one_way: true}
  - {name: L8-7, from: R8-out, to: R7-in, one_way: true}
  - {name: L9-2, from: R9-out, to: R2-in, one_way: true}
  - {name: L9-4, from: R9-out, to: R4-in, one_way: true}
  - {name: L9-5, from: R9-out, to: R5-in, one_way: true}
