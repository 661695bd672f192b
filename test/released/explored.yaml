version: 1
frame: map
regions:
  - name: room_1
    environment: air
    learned: true
    bounds:
      - {min: [0, -0.001, 0], max: [10, 6, 3.002]}
    nodes:
      n105: [6.731, 3.489, 1.51]
      n176: [1.868, 3, 1.487]
      n177: [3.6, 4.4, 1.2]
      n178: [4.4, 2.8, 1.2]
      n179: [6.8, 1.2, 1.2]
      n180: [8.4, 2.8, 1.2]
      n141: [5.2, 4.4, 1.2]
      n181: [8.4, 4.4, 1.2]
      n182: [5.2, 1.2, 1.2]
      n185: [1.2, 1.2, 1.2]
      n183: [8.4, 1.2, 1.2]
      n223: [3.6, 1.2, 1.2]
      n186: [1.76, 4.743, 0.998]
      n187: [1, 5, 2.2]
      n90: [7.4, 5, 2.2]
      n57: [2.6, 5, 2.2]
      n224: [2.749, 0.749, 2.274]
      n97: [9.3, 0.7, 2.3]
      n62: [9.3, 5.3, 1.9]
      n191: [4.6, 5.4, 2.2]
      n96: [9.4, 3.8, 2.2]
      n192: [9.4, 2.2, 2.2]
      n193: [7, 5.4, 0.6]
      n194: [9.25, 5.45, 0.55]
      n225: [4.3, 0.7, 2.3]
      n220: [9.3, 0.7, 0.7]
      n197: [9.3, 2.1, 0.7]
      n198: [2.8, 2, 2]
      n200: [5.2, 3.6, 2]
      n201: [3.6, 3.6, 2]
      n202: [5.2, 2, 2]
      n203: [5.4, 0.6, 2.2]
      n226: [1.2, 2, 2]
      n79: [8.4, 3.6, 2]
      n204: [8.4, 2, 2]
      n205: [8.1, 0.7, 2.3]
      n206: [6.8, 2, 2]
      n227: [2.9, 0.7, 0.7]
      n210: [9.7, 3.3, 0.3]
      n211: [5.8, 5.4, 1]
      n213: [8.3, 5.7, 0.3]
      n196: [0.6, 5.4, 0.6]
      n215: [3, 5.4, 0.6]
      n228: [0.6, 3.8, 1]
      n229: [2.6, 1.8, 0.6]
      n214: [8.6, 5, 2.6]
      n216: [7.8, 0.6, 0.6]
      n217: [6.6, 0.6, 2.2]
      n218: [6.2, 5.4, 2.6]
      n195: [0.6, 0.6, 2.6]
      n219: [5.8, 2.2, 0.6]
      n151: [0.6, 3.4, 2.2]
      n221: [9.3, 4.5, 0.7]
      n189: [1.9, 0.7, 2.3]
    links:
      - {between: [n224, n189], max_radius: 0.45, flown: false}
      - {between: [n194, n221], max_radius: 0.38, flown: false}
      - {between: [n223, n227], max_radius: 0.47, flown: false}
      - {between: [n194, n213], max_radius: 0.25, flown: false}
      - {between: [n181, n221], max_radius: 0.47, flown: false}
      - {between: [n62, n214], max_radius: 0.31, flown: false}
      - {between: [n183, n216], max_radius: 0.42, flown: false}
      - {between: [n96, n79], max_radius: 0.42, flown: false}
      - {between: [n192, n204], max_radius: 0.42, flown: false}
      - {between: [n225, n203], max_radius: 0.42, flown: false}
      - {between: [n177, n201], max_radius: 0.61, flown: false}
      - {between: [n179, n206], max_radius: 0.61, flown: false}
      - {between: [n180, n79], max_radius: 0.62, flown: false}
      - {between: [n180, n204], max_radius: 0.62, flown: false}
      - {between: [n141, n200], max_radius: 0.62, flown: false}
      - {between: [n181, n79], max_radius: 0.62, flown: false}
      - {between: [n182, n202], max_radius: 0.62, flown: false}
      - {between: [n185, n226], max_radius: 0.61, flown: false}
      - {between: [n183, n204], max_radius: 0.62, flown: false}
      - {between: [n183, n220], max_radius: 0.47, flown: false}
      - {between: [n227, n229], max_radius: 0.42, flown: false}
      - {between: [n179, n217], max_radius: 0.42, flown: false}
      - {between: [n141, n211], max_radius: 0.42, flown: false}
      - {between: [n182, n203], max_radius: 0.42, flown: false}
      - {between: [n97, n205], max_radius: 0.43, flown: false}
      - {between: [n203, n217], max_radius: 0.4, flown: false}
      - {between: [n180, n197], max_radius: 0.47, flown: false}
      - {between: [n183, n205], max_radius: 0.46, flown: false}
      - {between: [n90, n214], max_radius: 0.31, flown: false}
      - {between: [n193, n211], max_radius: 0.39, flown: false}
      - {between: [n228, n151], max_radius: 0.37, flown: false}
      - {between: [n224, n198], max_radius: 0.48, flown: false}
      - {between: [n176, n226], max_radius: 0.61, flown: false}
      - {between: [n177, n215], max_radius: 0.42, flown: false}
      - {between: [n179, n216], max_radius: 0.42, flown: false}
      - {between: [n182, n219], max_radius: 0.42, flown: false}
      - {between: [n223, n229], max_radius: 0.42, flown: false}
      - {between: [n90, n218], max_radius: 0.32, flown: false}
      - {between: [n197, n210], max_radius: 0.27, flown: false}
      - {between: [n210, n221], max_radius: 0.27, flown: false}
      - {between: [n195, n189], max_radius: 0.32, flown: false}
      - {between: [n62, n194], max_radius: 0.37, flown: false}
      - {between: [n183, n197], max_radius: 0.47, flown: false}
      - {between: [n193, n213], max_radius: 0.25, flown: false}
      - {between: [n204, n205], max_radius: 0.46, flown: false}
      - {between: [n178, n200], max_radius: 0.62, flown: false}
      - {between: [n178, n201], max_radius: 0.61, flown: false}
      - {between: [n178, n202], max_radius: 0.62, flown: false}
      - {between: [n223, n198], max_radius: 0.6, flown: false}
      - {between: [n186, n196], max_radius: 0.42, flown: false}
      - {between: [n185, n189], max_radius: 0.45, flown: false}
      - {between: [n223, n225], max_radius: 0.44, flown: false}
      - {between: [n220, n197], max_radius: 0.42, flown: false}
      - {between: [n198, n229], max_radius: 0.42, flown: false}
      - {between: [n202, n203], max_radius: 0.42, flown: false}
      - {between: [n206, n217], max_radius: 0.42, flown: false}
      - {between: [n62, n221], max_radius: 0.42, flown: false}
      - {between: [n223, n224], max_radius: 0.48, flown: false}
      - {between: [n186, n187], max_radius: 0.52, flown: false}
      - {between: [n181, n62], max_radius: 0.43, flown: false}
      - {between: [n186, n215], max_radius: 0.42, flown: false}
      - {between: [n176, n198], max_radius: 0.6, flown: false}
      - {between: [n186, n57], max_radius: 0.51, flown: false}
      - {between: [n186, n228], max_radius: 0.42, flown: false}
      - {between: [n96, n214], max_radius: 0.31, flown: false}
      - {between: [n181, n194], max_radius: 0.38, flown: false}
      - {between: [n182, n225], max_radius: 0.44, flown: false}
      - {between: [n183, n97], max_radius: 0.47, flown: false}
      - {between: [n97, n192], max_radius: 0.42, flown: false}
      - {between: [n192, n197], max_radius: 0.4, flown: false}
      - {between: [n220, n216], max_radius: 0.4, flown: false}
      - {between: [n226, n189], max_radius: 0.45, flown: false}
      - {between: [n205, n217], max_radius: 0.42, flown: false}
      - {between: [n176, n151], max_radius: 0.42, flown: false}
      - {between: [n62, n96], max_radius: 0.42, flown: false}
      - {between: [n177, n57], max_radius: 0.51, flown: false}
      - {between: [n179, n219], max_radius: 0.42, flown: false}
      - {between: [n180, n192], max_radius: 0.42, flown: false}
      - {between: [n141, n191], max_radius: 0.42, flown: false}
      - {between: [n181, n90], max_radius: 0.52, flown: false}
      - {between: [n181, n96], max_radius: 0.42, flown: false}
      - {between: [n181, n214], max_radius: 0.31, flown: false}
      - {between: [n202, n219], max_radius: 0.42, flown: false}
      - {between: [n226, n151], max_radius: 0.42, flown: false}
      - {between: [n79, n214], max_radius: 0.31, flown: false}
      - {between: [n224, n225], max_radius: 0.44, flown: false}
      - {between: [n105, n206], max_radius: 0.61, flown: false}
      - {between: [n176, n228], max_radius: 0.42, flown: false}
      - {between: [n224, n227], max_radius: 0.43, flown: false}
      - {between: [n181, n213], max_radius: 0.25, flown: false}
      - {between: [n197, n204], max_radius: 0.47, flown: false}
      - {between: [n177, n141], max_radius: 0.71, flown: false}
      - {between: [n179, n182], max_radius: 0.67, flown: false}
      - {between: [n179, n183], max_radius: 0.68, flown: false}
      - {between: [n180, n181], max_radius: 0.71, flown: false}
      - {between: [n180, n183], max_radius: 0.68, flown: false}
      - {between: [n182, n223], max_radius: 0.66, flown: false}
      - {between: [n187, n57], max_radius: 0.51, flown: false}
      - {between: [n97, n220], max_radius: 0.44, flown: false}
      - {between: [n96, n192], max_radius: 0.42, flown: false}
      - {between: [n198, n226], max_radius: 0.6, flown: false}
      - {between: [n200, n201], max_radius: 0.61, flown: false}
      - {between: [n200, n202], max_radius: 0.62, flown: false}
      - {between: [n202, n206], max_radius: 0.98}
      - {between: [n79, n204], max_radius: 0.62, flown: false}
      - {between: [n204, n206], max_radius: 0.61, flown: false}
      - {between: [n97, n204], max_radius: 0.47, flown: false}
      - {between: [n225, n202], max_radius: 0.44, flown: false}
      - {between: [n198, n189], max_radius: 0.45, flown: false}
      - {between: [n105, n200], max_radius: 0.62, flown: false}
      - {between: [n213, n221], max_radius: 0.25, flown: false}
      - {between: [n178, n219], max_radius: 0.42, flown: false}
      - {between: [n185, n229], max_radius: 0.42, flown: false}
      - {between: [n185, n195], max_radius: 0.32, flown: false}
      - {between: [n226, n195], max_radius: 0.32, flown: false}
      - {between: [n187, n151], max_radius: 0.42, flown: false}
      - {between: [n191, n218], max_radius: 0.32, flown: false}
      - {between: [n211, n218], max_radius: 0.32, flown: false}
      - {between: [n196, n228], max_radius: 0.42, flown: false}
      - {between: [n180, n210], max_radius: 0.27, flown: false}
      - {between: [n96, n221], max_radius: 0.39, flown: false}
      - {between: [n176, n229], max_radius: 0.42, flown: false}
      - {between: [n187, n196], max_radius: 0.42, flown: false}
      - {between: [n90, n193], max_radius: 0.42, flown: false}
      - {between: [n57, n215], max_radius: 0.42, flown: false}
      - {between: [n191, n211], max_radius: 0.38, flown: false}
      - {between: [n205, n216], max_radius: 0.42, flown: false}
      - {between: [n177, n191], max_radius: 0.42, flown: false}
      - {between: [n180, n96], max_radius: 0.42, flown: false}
      - {between: [n183, n192], max_radius: 0.42, flown: false}
      - {between: [n90, n79], max_radius: 0.52, flown: false}
      - {between: [n57, n201], max_radius: 0.51, flown: false}
      - {between: [n192, n79], max_radius: 0.42, flown: false}
      - {between: [n206, n219], max_radius: 0.42, flown: false}
      - {between: [n105, n79], max_radius: 0.62, flown: false}
      - {between: [n187, n228], max_radius: 0.42, flown: false}
      - {between: [n179, n205], max_radius: 0.46, flown: false}
      - {between: [n177, n178], max_radius: 0.71, flown: false}
      - {between: [n178, n141], max_radius: 0.71, flown: false}
      - {between: [n178, n182], max_radius: 0.71, flown: false}
      - {between: [n178, n223], max_radius: 0.66, flown: false}
      - {between: [n198, n201], max_radius: 0.6, flown: false}
      - {between: [n105, n90], max_radius: 0.52, flown: false}
      - {between: [n105, n141], max_radius: 0.72, flown: false}
      - {between: [n176, n186], max_radius: 0.62, flown: false}
      - {between: [n79, n221], max_radius: 0.47, flown: false}
      - {between: [n179, n203], max_radius: 0.42, flown: false}
      - {between: [n181, n193], max_radius: 0.42, flown: false}
      - {between: [n182, n217], max_radius: 0.42, flown: false}
      - {between: [n105, n180], max_radius: 0.72, flown: false}
      - {between: [n105, n219], max_radius: 0.42, flown: false}
      - {between: [n185, n227], max_radius: 0.47, flown: false}
      - {between: [n198, n227], max_radius: 0.47, flown: false}
      - {between: [n205, n206], max_radius: 0.46, flown: false}
      - {between: [n177, n186], max_radius: 0.62, flown: false}
      - {between: [n227, n189], max_radius: 0.41, flown: false}
      - {between: [n176, n201], max_radius: 0.61, flown: false}
      - {between: [n191, n200], max_radius: 0.42, flown: false}
      - {between: [n181, n210], max_radius: 0.27, flown: false}
      - {between: [n62, n79], max_radius: 0.43, flown: false}
      - {between: [n105, n181], max_radius: 0.72, flown: false}
      - {between: [n62, n213], max_radius: 0.25, flown: false}
      - {between: [n185, n224], max_radius: 0.48, flown: false}
      - {between: [n176, n185], max_radius: 0.69, flown: false}
      - {between: [n90, n62], max_radius: 0.43, flown: false}
      - {between: [n177, n200], max_radius: 0.62, flown: false}
      - {between: [n178, n198], max_radius: 0.6, flown: false}
      - {between: [n179, n202], max_radius: 0.62, flown: false}
      - {between: [n179, n204], max_radius: 0.62, flown: false}
      - {between: [n180, n206], max_radius: 0.61, flown: false}
      - {between: [n141, n201], max_radius: 0.61, flown: false}
      - {between: [n182, n206], max_radius: 0.61, flown: false}
      - {between: [n185, n198], max_radius: 0.6, flown: false}
      - {between: [n183, n206], max_radius: 0.61, flown: false}
      - {between: [n223, n202], max_radius: 0.62, flown: false}
      - {between: [n224, n229], max_radius: 0.42, flown: false}
      - {between: [n180, n221], max_radius: 0.47, flown: false}
      - {between: [n96, n210], max_radius: 0.27, flown: false}
      - {between: [n192, n205], max_radius: 0.42, flown: false}
      - {between: [n141, n218], max_radius: 0.32, flown: false}
      - {between: [n202, n217], max_radius: 0.42, flown: false}
      - {between: [n203, n206], max_radius: 0.42, flown: false}
      - {between: [n226, n229], max_radius: 0.42, flown: false}
      - {between: [n220, n205], max_radius: 0.42, flown: false}
      - {between: [n216, n217], max_radius: 0.41, flown: false}
      - {between: [n225, n198], max_radius: 0.44, flown: false}
      - {between: [n224, n226], max_radius: 0.48, flown: false}
      - {between: [n90, n211], max_radius: 0.42, flown: false}
      - {between: [n57, n191], max_radius: 0.42, flown: false}
      - {between: [n220, n204], max_radius: 0.47, flown: false}
      - {between: [n191, n201], max_radius: 0.42, flown: false}
      - {between: [n96, n204], max_radius: 0.42, flown: false}
      - {between: [n200, n219], max_radius: 0.42, flown: false}
      - {between: [n214, n221], max_radius: 0.31, flown: false}
      - {between: [n192, n220], max_radius: 0.4, flown: false}
      - {between: [n197, n216], max_radius: 0.42, flown: false}
      - {between: [n97, n197], max_radius: 0.42, flown: false}
      - {between: [n225, n227], max_radius: 0.43, flown: false}
      - {between: [n105, n193], max_radius: 0.42, flown: false}
      - {between: [n229, n189], max_radius: 0.42, flown: false}
      - {between: [n186, n151], max_radius: 0.42, flown: false}
      - {between: [n178, n229], max_radius: 0.42, flown: false}
      - {between: [n141, n193], max_radius: 0.42, flown: false}
      - {between: [n183, n217], max_radius: 0.42, flown: false}
      - {between: [n223, n203], max_radius: 0.42, flown: false}
      - {between: [n200, n218], max_radius: 0.32, flown: false}
      - {between: [n226, n228], max_radius: 0.42, flown: false}
      - {between: [n193, n218], max_radius: 0.32, flown: false}
      - {between: [n79, n210], max_radius: 0.27, flown: false}
      - {between: [n105, n211], max_radius: 0.42, flown: false}
      - {between: [n105, n202], max_radius: 0.62, flown: false}
      - {between: [n90, n213], max_radius: 0.25, flown: false}
      - {between: [n192, n210], max_radius: 0.27, flown: false}
      - {between: [n206, n216], max_radius: 0.42, flown: false}
      - {between: [n176, n177], max_radius: 0.72, flown: false}
      - {between: [n176, n57], max_radius: 0.51, flown: false}
      - {between: [n179, n180], max_radius: 0.71, flown: false}
      - {between: [n191, n215], max_radius: 0.37, flown: false}
      - {between: [n200, n206], max_radius: 0.61, flown: false}
      - {between: [n201, n202], max_radius: 0.61, flown: false}
      - {between: [n79, n206], max_radius: 0.61, flown: false}
      - {between: [n105, n218], max_radius: 0.32, flown: false}
      - {between: [n97, n216], max_radius: 0.39, flown: false}
      - {between: [n96, n197], max_radius: 0.4, flown: false}
      - {between: [n204, n217], max_radius: 0.42, flown: false}
      - {between: [n105, n204], max_radius: 0.62, flown: false}
      - {between: [n176, n187], max_radius: 0.52, flown: false}
      - {between: [n105, n179], max_radius: 0.72, flown: false}
      - {between: [n90, n96], max_radius: 0.42, flown: false}
      - {between: [n96, n194], max_radius: 0.38, flown: false}
      - {between: [n180, n220], max_radius: 0.47, flown: false}
      - {between: [n180, n216], max_radius: 0.42, flown: false}
      - {between: [n141, n219], max_radius: 0.42, flown: false}
      - {between: [n178, n225], max_radius: 0.44, flown: false}
      - {between: [n186, n201], max_radius: 0.61, flown: false}
      - {between: [n185, n223], max_radius: 0.66, flown: false}
      - {between: [n197, n221], max_radius: 0.47, flown: false}
      - {between: [n198, n202], max_radius: 0.94}
      - {between: [n196, n215], max_radius: 0.39, flown: false}
      - {between: [n217, n219], max_radius: 0.42, flown: false}
      - {between: [n213, n214], max_radius: 0.25, flown: false}
      - {between: [n177, n211], max_radius: 0.42, flown: false}
      - {between: [n176, n189], max_radius: 0.45, flown: false}
      - {between: [n105, n178], max_radius: 0.72, flown: false}
      - {between: [n193, n221], max_radius: 0.42, flown: false}
      - {between: [n141, n90], max_radius: 0.52, flown: false}
      - {between: [n141, n215], max_radius: 0.42, flown: false}
      - {between: [n223, n219], max_radius: 0.42, flown: false}
      - {between: [n201, n229], max_radius: 0.42, flown: false}
      - {between: [n226, n227], max_radius: 0.47, flown: false}
      - {between: [n204, n210], max_radius: 0.27, flown: false}
      - {between: [n176, n223], max_radius: 0.66, flown: false}
      - {between: [n90, n194], max_radius: 0.38, flown: false}
      - {between: [n181, n197], max_radius: 0.47, flown: false}
      - {between: [n223, n201], max_radius: 0.61, flown: false}
      - {between: [n176, n178], max_radius: 0.72, flown: false}
      - {between: [n57, n151], max_radius: 0.42, flown: false}
      - {between: [n196, n151], max_radius: 0.38, flown: false}
      - {between: [n216, n219], max_radius: 0.41, flown: false}
      - {between: [n187, n215], max_radius: 0.42, flown: false}
      - {between: [n57, n196], max_radius: 0.42, flown: false}
      - {between: [n193, n214], max_radius: 0.31, flown: false}
      - {between: [n90, n200], max_radius: 0.52, flown: false}
      - {between: [n198, n151], max_radius: 0.42, flown: false}
      - {between: [n57, n228], max_radius: 0.42, flown: false}
      - {between: [n105, n214], max_radius: 0.31, flown: false}
      - {between: [n62, n193], max_radius: 0.4, flown: false}
      - {between: [n177, n198], max_radius: 0.6, flown: false}
      - {between: [n178, n206], max_radius: 0.61, flown: false}
      - {between: [n182, n198], max_radius: 0.6, flown: false}
      - {between: [n223, n226], max_radius: 0.61, flown: false}
      - {between: [n185, n228], max_radius: 0.42, flown: false}
      - {between: [n193, n79], max_radius: 0.42, flown: false}
      - {between: [n198, n195], max_radius: 0.32, flown: false}
      - {between: [n182, n224], max_radius: 0.48, flown: false}
      - {between: [n180, n219], max_radius: 0.42, flown: false}
      - {between: [n180, n62], max_radius: 0.43, flown: false}
      - {between: [n192, n221], max_radius: 0.39, flown: false}
      - {between: [n224, n202], max_radius: 0.48, flown: false}
      - {between: [n105, n182], max_radius: 0.71, flown: false}
      - {between: [n178, n191], max_radius: 0.42, flown: false}
      - {between: [n181, n211], max_radius: 0.42, flown: false}
      - {between: [n176, n215], max_radius: 0.42, flown: false}
      - {between: [n197, n206], max_radius: 0.47, flown: false}
      - {between: [n211, n215], max_radius: 0.39, flown: false}
      - {between: [n195, n151], max_radius: 0.32, flown: false}
      - {between: [n178, n224], max_radius: 0.48, flown: false}
      - {between: [n177, n187], max_radius: 0.52, flown: false}
      - {between: [n177, n229], max_radius: 0.42, flown: false}
      - {between: [n141, n57], max_radius: 0.51, flown: false}
      - {between: [n183, n219], max_radius: 0.42, flown: false}
      - {between: [n105, n183], max_radius: 0.68, flown: false}
      - {between: [n176, n196], max_radius: 0.42, flown: false}
      - {between: [n228, n229], max_radius: 0.42, flown: false}
      - {between: [n178, n179], max_radius: 0.71, flown: false}
      - {between: [n198, n200], max_radius: 0.6, flown: false}
      - {between: [n201, n226], max_radius: 0.57, flown: false}
      - {between: [n193, n200], max_radius: 0.42, flown: false}
      - {between: [n105, n191], max_radius: 0.42, flown: false}
      - {between: [n187, n201], max_radius: 0.52, flown: false}
      - {between: [n57, n200], max_radius: 0.51, flown: false}
      - {between: [n202, n229], max_radius: 0.42, flown: false}
      - {between: [n204, n219], max_radius: 0.42, flown: false}
      - {between: [n105, n213], max_radius: 0.25, flown: false}
      - {between: [n179, n200], max_radius: 0.62, flown: false}
      - {between: [n179, n79], max_radius: 0.62, flown: false}
      - {between: [n141, n206], max_radius: 0.61, flown: false}
      - {between: [n181, n206], max_radius: 0.61, flown: false}
      - {between: [n225, n201], max_radius: 0.44, flown: false}
      - {between: [n180, n193], max_radius: 0.42, flown: false}
      - {between: [n180, n217], max_radius: 0.42, flown: false}
      - {between: [n57, n198], max_radius: 0.51, flown: false}
      - {between: [n201, n151], max_radius: 0.42, flown: false}
      - {between: [n210, n214], max_radius: 0.27, flown: false}
      - {between: [n177, n228], max_radius: 0.42, flown: false}
      - {between: [n186, n229], max_radius: 0.42, flown: false}
      - {between: [n213, n218], max_radius: 0.25, flown: false}
      - {between: [n186, n191], max_radius: 0.42, flown: false}
      - {between: [n177, n223], max_radius: 0.65, flown: false}
      - {between: [n141, n181], max_radius: 0.71, flown: false}
      - {between: [n141, n182], max_radius: 0.71, flown: false}
      - {between: [n105, n216], max_radius: 0.42, flown: false}
      - {between: [n201, n218], max_radius: 0.32, flown: false}
      - {between: [n229, n219], max_radius: 0.39, flown: false}
      - {between: [n178, n186], max_radius: 0.62, flown: false}
      - {between: [n177, n151], max_radius: 0.42, flown: false}
      - {between: [n79, n211], max_radius: 0.42, flown: false}
      - {between: [n62, n197], max_radius: 0.42, flown: false}
      - {between: [n193, n219], max_radius: 0.41, flown: false}
      - {between: [n197, n219], max_radius: 0.42, flown: false}
      - {between: [n229, n215], max_radius: 0.41, flown: false}
      - {between: [n180, n218], max_radius: 0.32, flown: false}
      - {between: [n200, n224], max_radius: 0.45, flown: false}
      - {between: [n181, n191], max_radius: 0.42, flown: false}
      - {between: [n183, n90], max_radius: 0.52, flown: false}
      - {between: [n204, n218], max_radius: 0.32, flown: false}
      - {between: [n219, n221], max_radius: 0.42, flown: false}
      - {between: [n191, n79], max_radius: 0.42, flown: false}
      - {between: [n219, n215], max_radius: 0.41, flown: false}
      - {between: [n219, n213], max_radius: 0.25, flown: false}
      - {between: [n200, n192], max_radius: 0.42, flown: false}
surfaces:
  - {at: [10, 3.7, 1.95], normal: [-1, 0, 0], size: [3.5, 1.8], deviation: 0.03}
  - {at: [10, 3.144, 2.35], normal: [-1, 0, 0], size: [4.7, 1], deviation: 0.03}
  - {at: [10, 0.55, 1.249], normal: [-1, 0, 0], size: [0.5, 0.6], deviation: 0.03}
  - {at: [10, 0.7, 1.047], normal: [-1, 0, 0], size: [0.5, 1.2], deviation: 0.03}
  - {at: [10, 4, 0.251], normal: [-1, 0, 0], size: [3.6, 0.3], deviation: 0.03}
  - {at: [8.952, 6, 0.65], normal: [0, -1, 0], size: [1.5, 0.6], deviation: 0.03}
  - {at: [7.993, 6, 2], normal: [0, -1, 0], size: [0.6, 0.3], deviation: 0.03}
  - {at: [9.752, 6, 1.4], normal: [0, -1, 0], size: [0.3, 2.1], deviation: 0.03}
  - {at: [8.55, 6, 2.75], normal: [0, -1, 0], size: [0.5, 0.3], deviation: 0.03}
  - {at: [8.5, 6, 0.351], normal: [0, -1, 0], size: [2.4, 0.3], deviation: 0.03}
  - {at: [6.55, 6, 2.751], normal: [0, -1, 0], size: [0.5, 0.3], deviation: 0.03}
  - {at: [4.55, 6, 2.301], normal: [0, -1, 0], size: [0.5, 0.8], deviation: 0.03}
  - {at: [5.75, 6, 0.901], normal: [0, -1, 0], size: [2.1, 0.3], deviation: 0.03}
  - {at: [3.001, 6, 1.299], normal: [0, -1, 0], size: [0.6, 1.7], deviation: 0.03}
  - {at: [5.75, 6, 1.201], normal: [0, -1, 0], size: [0.3, 1.8], deviation: 0.03}
  - {at: [6.021, 6, 1.46], normal: [0, -1, 0], size: [0.7, 1.2], deviation: 0.03}
  - {at: [4.11, 6, 2.049], normal: [0, -1, 0], size: [4.6, 0.3], deviation: 0.03}
  - {at: [2.75, 6, 1.502], normal: [0, -1, 0], size: [0.3, 2.4], deviation: 0.03}
  - {at: [1.86, 3, 0.001], normal: [0.0003, -0.0008, 1], size: [0.3, 0.3], along: [0, -1, -0.0008], deviation: 0.03}
  - {at: [1.868, 3, 3], normal: [0, 0, -1], size: [0.3, 0.3], along: [0, -1, 0], deviation: 0.03}
  - {at: [0, 4, 1.538], normal: [1, -0.0003, 0.0001], size: [2.1, 2.7], deviation: 0.03}
  - {at: [0, 4.381, 2.3], normal: [1, -0.0003, 0.0001], size: [2.7, 0.7], deviation: 0.03}
  - {at: [0, 3.099, 2.753], normal: [1, -0.0003, 0.0001], size: [5.3, 0.3], deviation: 0.03}
  - {at: [-0.001, 0.598, 2.458], normal: [1, -0.0003, 0.0001], size: [0.4, 0.3], deviation: 0.03}
  - {at: [-0.001, 0.537, 1.516], normal: [1, -0.0003, 0.0001], size: [0.3, 2.6], deviation: 0.03}
  - {at: [0, 4.352, 1.696], normal: [1, -0.0003, 0.0001], size: [2.7, 2.1], deviation: 0.03}
  - {at: [0, 3.424, 0.749], normal: [1, -0.0003, 0.0001], size: [3.2, 1.2], deviation: 0.03}
  - {at: [0, 2.832, 0.749], normal: [1, -0.0003, 0.0001], size: [4.8, 0.6], deviation: 0.03}
  - {at: [8, 0, 1.55], normal: [0, 1, -0.0001], size: [2.8, 1], deviation: 0.03}
  - {at: [9.452, 0, 2.751], normal: [0, 1, -0.0001], size: [0.7, 0.3], deviation: 0.03}
  - {at: [7.75, 0, 1.553], normal: [0, 1, -0.0001], size: [0.3, 2.3], deviation: 0.03}
  - {at: [6.75, 0, 1.448], normal: [0, 1, -0.0001], size: [0.3, 2.3], deviation: 0.03}
  - {at: [5.55, 0, 2.354], normal: [0, 1, -0.0001], size: [0.3, 0.9], deviation: 0.03}
  - {at: [3.45, 0, 2.454], normal: [0, 1, -0.0001], size: [0.7, 0.5], deviation: 0.03}
  - {at: [4.3, 0, 0.249], normal: [0, 1, -0.0001], size: [2, 0.3], deviation: 0.03}
  - {at: [2.994, 0, 0.999], normal: [0, 1, -0.0001], size: [0.6, 0.3], deviation: 0.03}
  - {at: [4.995, 0, 0.649], normal: [0, 1, -0.0001], size: [0.6, 0.6], deviation: 0.03}
  - {at: [9.402, 0, 0.7], normal: [0, 1, -0.0001], size: [0.6, 0.8], deviation: 0.03}
  - {at: [2.55, 0, 2.759], normal: [0, 1, -0.0001], size: [2.5, 0.3], deviation: 0.03}
  - {at: [8.802, 3.102, 3], normal: [-0.0001, 0, -1], size: [5.2, 2], along: [0, -1, 0], deviation: 0.03}
  - {at: [6.75, 2.9, 3], normal: [-0.0001, 0, -1], size: [5.4, 0.3], along: [0, -1, 0], deviation: 0.03}
  - {at: [6.191, 3.044, 3], normal: [-0.0001, 0, -1], size: [5.3, 0.7], along: [0, -1, 0], deviation: 0.03}
  - {at: [5.17, 2.85, 3.001], normal: [-0.0001, 0, -1], size: [5.1, 0.7], along: [0, -1, 0], deviation: 0.03}
  - {at: [4.17, 3.152, 3.001], normal: [-0.0001, 0, -1], size: [5.1, 0.7], along: [0, -1, 0], deviation: 0.03}
  - {at: [4.073, 0.716, 3.001], normal: [-0.0001, 0, -1], size: [0.4, 7.5], along: [0, -1, 0], deviation: 0.03}
  - {at: [1.751, 4.853, 3.001], normal: [-0.0001, 0, -1], size: [1.9, 0.3], along: [0, -1, 0], deviation: 0.03}
  - {at: [5.023, 4.491, 3.001], normal: [-0.0001, 0, -1], size: [1.1, 9.7], along: [0, -1, 0], deviation: 0.03}
  - {at: [2.2, 4.769, 3.001], normal: [-0.0001, 0, -1], size: [1.5, 1.2], along: [0, -1, 0], deviation: 0.03}
  - {at: [6.2, 3.789, 3], normal: [-0.0001, 0, -1], size: [3.2, 7.2], along: [0, -1, 0], deviation: 0.03}
  - {at: [1.551, 1.399, 3.001], normal: [-0.0001, 0, -1], size: [1.5, 2], along: [0, -1, 0], deviation: 0.03}
  - {at: [0.65, 3.675, 3.001], normal: [-0.0001, 0, -1], size: [2.7, 0.7], along: [0, -1, 0], deviation: 0.03}
  - {at: [7.75, 2.95, 0.001], normal: [0, 0, 1], size: [5.5, 0.3], along: [0, -1, 0], deviation: 0.03}
  - {at: [8.244, 4.094, 0.001], normal: [0, 0, 1], size: [3.2, 2.8], along: [0, -1, 0], deviation: 0.03}
  - {at: [6.8, 3.003, 0.001], normal: [0, 0, 1], size: [5, 4.2], along: [0, -1, 0], deviation: 0.03}
  - {at: [4.952, 0.7, 0.001], normal: [0, 0, 1], size: [0.5, 9.7], along: [0, -1, 0], deviation: 0.03}
  - {at: [1.649, 2.727, 0.001], normal: [0, 0, 1], size: [5, 2.5], along: [0, -1, 0], deviation: 0.03}
  - {at: [3.4, 4.033, 0.001], normal: [0, 0, 1], size: [3.1, 4.8], along: [0, -1, 0], deviation: 0.03}
  - {at: [0.298, 0.001, 1.452], normal: [0.0015, 1, 0.0008], size: [0.3, 2.5], deviation: 0.03}
  - {at: [0.645, 0, 1.151], normal: [0.0015, 1, 0.0008], size: [0.8, 1.8], deviation: 0.03}
  - {at: [1.195, 0, 0.249], normal: [0.0015, 1, 0.0008], size: [2, 0.3], deviation: 0.03}
  - {at: [0.25, 5.752, 0.001], normal: [0, -0.0001, 1], size: [0.3, 0.3], along: [0, -1, -0.0001], deviation: 0.03}
# The robot's own record, from which it resumes exploring.
exploration:
  robot_radius: 0.25
  yaw: 0
  origin: [9.75, 2, 1]
  swept_spacing: 1
  tracks:
    - [2, 2, 1, 9.688, 2, 1, 9.75, 2.082, 1, 9.75, 5.656, 1, 9.63, 5.648, 1, 8.926, 5.129, 1, 8.825, 5.089, 1, 8.753, 5.16, 1, 8.749, 5.75, 1, 7.916, 5.75, 1, 7.815, 5.71, 1, 7.771, 5.6, 1, 7.757, 5.151, 1, 7.75, 3.201, 1, 7.721, 3.1, 1, 7.627, 3.035, 1, 6.907, 3.007, 1, 1.837, 3, 0.995, 1.75, 3, 0.942, 1.746, 3, 0.822, 1.817, 3, 0.584, 1.852, 3, 0.336]
    - [1.787, 3, 0.705, 1.868, 3, 0.787, 1.868, 3, 2.737, 0.923, 3, 2.116, 0.807, 3, 2.082, 0.309, 3, 2.043, 0.25, 3.082, 2.026, 0.25, 3.813, 2.005, 0.25, 5.667, 2, 0.357, 5.687, 2, 1.568, 5.09, 2, 1.689, 5.068, 2, 2.562, 5.013, 2, 7.512, 5, 2, 7.621, 5.019, 2, 7.695, 5.102, 2, 7.74, 5.717, 2, 7.851, 5.75, 2, 8.585, 5.75, 2, 8.686, 5.71, 2, 8.73, 5.6, 2, 8.744, 5.151, 2, 8.75, 0.251, 2, 9.592, 0.25, 2, 9.693, 0.289, 2, 9.737, 0.398, 2, 9.75, 0.893, 2, 9.75, 5.714, 2, 9.75, 5.75, 2.107, 9.75, 5.75, 2.71, 9.75, 5.642, 2.75, 9.75, 0.27, 2.75, 9.645, 0.25, 2.75, 8.922, 0.25, 2.75, 8.811, 0.277, 2.75, 8.749, 0.364, 2.75, 8.738, 0.476, 2.75, 8.75, 5.668, 2.75, 8.679, 5.75, 2.75, 7.86, 5.743, 2.75, 7.772, 5.687, 2.75, 7.738, 5.572, 2.75, 7.75, 0.26, 2.75, 7.75, 0.25, 0.285, 7.75, 0.355, 0.25, 7.75, 5.667, 0.25, 7.694, 5.75, 0.25, 6.86, 5.743, 0.25, 6.772, 5.687, 0.25, 6.738, 5.572, 0.25, 6.75, 0.26, 0.25, 6.75, 0.25, 2.716, 6.75, 0.349, 2.75, 6.75, 5.658, 2.751, 6.705, 5.75, 2.751, 5.875, 5.747, 2.751, 5.779, 5.702, 2.751, 5.736, 5.596, 2.751, 5.75, 0.285, 2.751, 5.643, 0.25, 2.751, 4.92, 0.25, 2.751, 4.81, 0.277, 2.751, 4.748, 0.363, 2.751, 4.737, 0.476, 2.751, 4.75, 5.668, 2.751, 4.679, 5.75, 2.751, 3.86, 5.743, 2.751, 3.772, 5.687, 2.751, 3.738, 5.572, 2.751, 3.75, 0.26, 2.751, 3.638, 0.272, 2.751, 2.883, 0.888, 2.751, 2.775, 0.936, 2.751, 1.913, 0.988, 2.751, 0.306, 0.999, 2.751, 0.25, 0.898, 2.751, 0.25, 0.294, 2.751, 0.25, 0.363, 2.655, 0.25, 0.877, 2.124, 0.25, 0.937, 2.033, 0.25, 0.876, 1.951, 0.25, 0.277, 1.985, 0.348, 0.25, 2.003, 1.576, 0.25, 1.999, 1.685, 0.277, 1.999, 1.739, 0.373, 1.999, 1.749, 1.745, 1.999, 1.761, 1.861, 1.999, 1.835, 1.946, 1.999, 1.944, 1.969, 1.999, 2.618, 1.992, 1.999, 7.543, 2, 1.999, 7.644, 2.029, 1.999, 7.709, 2.123, 1.999, 7.739, 2.743, 1.999, 7.748, 3.743, 1.999, 7.737, 3.859, 1.999, 7.665, 3.945, 1.999, 7.556, 3.968, 1.999, 6.932, 3.992, 1.999, 1.957, 3.999, 1.998, 1.854, 3.977, 1.998, 1.868, 3.863, 1.998, 2.561, 3.184, 1.998, 2.657, 3.11, 1.998, 2.776, 3.087, 1.998, 3.598, 3.017, 1.998, 6.548, 3, 1.998, 6.648, 3.02, 1.979, 6.711, 3.086, 1.913, 6.744, 3.842, 1.156, 6.746, 3.941, 1.09, 6.749, 4.811, 1.015, 6.749, 5.685, 1.002, 6.667, 5.75, 0.999, 5.938, 5.75, 0.999, 5.828, 5.721, 0.998, 5.774, 5.623, 0.998, 5.751, 4.2, 0.998, 5.722, 4.1, 0.998, 5.627, 4.035, 0.998, 5.006, 4.008, 0.998, 1.956, 3.999, 0.998, 1.856, 4.028, 0.998, 1.791, 4.123, 0.998, 1.76, 4.743, 0.998, 1.751, 5.743, 0.998, 2.58, 5.127, 0.998, 2.679, 5.085, 0.998, 2.751, 5.156, 0.998, 2.751, 5.75, 0.998, 3.583, 5.75, 0.998, 3.684, 5.71, 0.998, 3.729, 5.6, 0.998, 3.75, 5.155, 0.998, 3.816, 5.061, 0.998, 3.92, 5.031, 0.998, 4.589, 5.011, 0.998, 4.685, 5.068, 0.998, 4.718, 5.165, 0.998, 4.739, 5.664, 0.998, 4.747, 5.75, 0.933, 4.749, 5.75, 0.329, 4.75, 5.686, 0.25, 4.75, 0.27, 0.252, 4.85, 0.25, 0.252, 5.675, 0.261, 0.252, 5.754, 0.324, 0.252, 5.778, 0.422, 0.252, 5.761, 0.79, 0.252, 5.75, 5.733, 0.252, 5.75, 5.75, 0.352, 5.75, 5.75, 1.804, 5.768, 5.75, 1.911, 5.839, 5.75, 1.995, 5.941, 5.75, 2.019, 6.657, 5.75, 2.002]
    - [5.768, 5.75, 1.911, 5.701, 5.75, 1.999, 1.994, 5.75, 2, 1.881, 5.75, 2.012, 1.79, 5.75, 2.075, 1.758, 5.75, 2.172, 1.752, 5.75, 2.666, 1.749, 5.686, 2.752, 1.75, 4.224, 2.752, 1.761, 4.111, 2.752, 1.824, 4.018, 2.752, 1.918, 3.985, 2.752, 2.533, 3.995, 2.752, 2.641, 4.016, 2.752, 2.723, 4.092, 2.752, 2.747, 4.196, 2.752, 2.75, 5.68, 2.752]
    - [2.723, 4.092, 2.752, 2.75, 3.992, 2.752, 2.743, 2.145, 2.752, 2.69, 2.043, 2.752, 2.58, 1.998, 2.752, 0.25, 1.999, 2.751, 0.25, 5.75, 2.751, 0.25, 5.751, 0.251, 0.25, 5.64, 0.379, 0.25, 5.105, 0.891, 0.25, 4.999, 0.937, 0.25, 4.137, 0.988, 0.25, 0.328, 0.999, 0.314, 0.25, 0.999, 1.637, 0.254, 0.999, 1.72, 0.317, 0.999, 1.743, 0.42, 0.999, 1.748, 0.795, 0.999, 1.778, 0.896, 0.999, 1.874, 0.96, 0.999, 2.494, 0.99, 0.999, 2.609, 0.983, 0.999, 2.695, 0.916, 0.999, 2.719, 0.81, 0.999, 2.741, 0.311, 0.999, 2.832, 0.25, 0.999, 3.562, 0.25, 0.999, 3.672, 0.278, 0.999, 3.726, 0.377, 0.999, 3.757, 0.864, 0.999, 3.834, 0.948, 0.999, 3.945, 0.969, 0.999, 4.568, 0.991, 0.999, 4.674, 0.945, 0.999, 4.718, 0.834, 0.999, 4.739, 0.335, 0.999, 4.797, 0.25, 0.999, 5.623, 0.255, 0.999, 5.706, 0.319, 0.999, 5.73, 0.424, 0.999, 5.75, 0.844, 0.999, 5.816, 0.938, 0.999, 5.92, 0.968, 0.999, 6.519, 0.991, 0.999, 8.494, 0.999, 0.999, 8.609, 0.987, 0.999, 8.694, 0.915, 0.999, 8.716, 0.806, 0.999, 8.739, 0.307, 0.999, 8.832, 0.251, 0.999, 9.691, 0.25, 0.999, 9.75, 0.35, 0.999, 9.75, 0.834, 0.996, 9.75, 0.943, 0.952, 9.75, 0.996, 0.85, 9.75, 1, 0.252, 9.75, 0.287, 0.252, 9.641, 0.251, 0.252, 8.918, 0.251, 0.252, 8.807, 0.278, 0.252, 8.745, 0.363, 0.252, 8.735, 0.475, 0.252, 8.745, 0.846, 0.252, 8.75, 5.667, 0.251, 8.806, 5.75, 0.251, 9.658, 5.75, 0.251, 9.749, 5.696, 0.251, 9.75, 2.161, 0.251, 9.722, 2.066, 0.267, 9.643, 2.11, 0.325, 8.879, 2.872, 0.903, 8.827, 2.968, 0.942, 8.756, 3.892, 0.987]
    - [8.779, 3.587, 0.978, 8.759, 3.575, 0.88, 8.752, 2.422, 0.399, 8.75, 2.452, 0.252]
    - [8.749, 2.081, 0.252, 8.7, 2.047, 0.333, 8.601, 1.842, 0.435, 8.228, 1.191, 0.877, 8.178, 1.151, 0.975, 7.834, 1.03, 1.798, 7.771, 1.016, 1.893, 7.671, 1.009, 1.938, 6.923, 1.002, 1.987, 5.903, 0.995, 1.998, 5.809, 0.933, 1.999, 5.778, 0.833, 2, 5.76, 0.333, 2, 5.703, 0.25, 2, 4.858, 0.261, 2, 4.785, 0.336, 2, 4.743, 0.864, 2, 4.666, 0.948, 2, 4.555, 0.969, 2, 3.932, 0.991, 2, 3.826, 0.946, 2, 3.782, 0.834, 2, 3.761, 0.335, 2, 3.703, 0.25, 2, 2.876, 0.255, 2, 2.793, 0.319, 2, 2.769, 0.424, 2, 2.754, 0.876, 2.011, 2.75, 0.909, 2.107, 2.75, 0.297, 2.707, 2.673, 0.249, 2.751, 1.844, 0.249, 2.751]
    - [2.078, 0.249, 2.751, 2.119, 0.25, 2.651, 2.35, 0.25, 2.556, 3.255, 0.251, 2.131, 3.233, 0.249, 2]
    - [3.703, 0.25, 2, 3.751, 0.252, 1.894, 5.421, 0.255, 1.097, 5.572, 0.337, 0.947, 5.472, 0.392, 0.944, 5.239, 0.47, 0.982, 4.899, 0.626, 0.997, 4.727, 0.585, 0.999]
    - [4.723, 0.71, 0.999, 4.412, 0.868, 0.993, 4.33, 0.901, 0.94, 4.151, 0.934, 0.619, 4.008, 0.958, 0.416, 3.833, 0.986, 0.251, 3.749, 0.932, 0.251, 3.732, 0.812, 0.251, 3.744, 0.317, 0.251, 3.664, 0.25, 0.251, 2.946, 0.249, 0.251, 2.845, 0.261, 0.251, 2.765, 0.328, 0.251, 2.741, 0.428, 0.251, 2.75, 5.74, 0.251, 3.58, 5.75, 0.251, 3.69, 5.722, 0.251, 3.752, 5.636, 0.251, 3.763, 5.524, 0.251, 3.746, 2.08, 0.251]
    - [3.75, 2.805, 0.251, 3.662, 2.755, 0.251, 3.154, 5.433, 0.251, 3.119, 5.532, 0.251, 3.023, 5.587, 0.251, 2.905, 5.56, 0.251, 2.75, 5.619, 0.251]
    - [2.75, 5.495, 0.251, 1.885, 5.068, 0.251, 1.78, 5.054, 0.251, 1.706, 5.141, 0.251, 1.702, 5.252, 0.251, 1.74, 5.743, 0.251, 1.622, 5.741, 0.251, 0.924, 5.495, 0.251, 0.588, 5.337, 0.251, 0.381, 5.201, 0.251, 0.289, 5.119, 0.251, 0.249, 5.016, 0.251, 0.25, 0.257, 0.251, 1.572, 0.249, 0.251, 1.673, 0.26, 0.251, 1.752, 0.324, 0.251, 1.776, 0.422, 0.251, 1.752, 1.779, 0.251, 1.736, 1.895, 0.251, 1.67, 1.988, 0.251, 1.573, 2.066, 0.251, 1.398, 2.245, 0.251, 0.459, 3.415, 0.251, 0.398, 3.506, 0.251, 0.405, 3.608, 0.251, 0.491, 3.668, 0.251, 1.561, 3.951, 0.251, 1.666, 3.956, 0.251, 1.706, 3.857, 0.251, 1.675, 3.745, 0.251, 1.664, 3.621, 0.251, 1.675, 3.497, 0.251, 1.738, 3.255, 0.251, 1.861, 2.927, 0.251, 2.628, 1.08, 0.251, 2.747, 1.044, 0.251]
    - [2.746, 0.797, 0.251, 2.645, 0.78, 0.291, 2.538, 0.805, 0.327, 2.345, 0.951, 0.376, 2.133, 1.068, 0.436, 0.493, 1.826, 0.929, 0.412, 1.86, 1.001, 0.364, 1.878, 1.112, 0.257, 1.926, 1.467, 0.25, 1.976, 1.826, 0.258, 2.001, 1.927, 0.464, 2.216, 2.326, 0.651, 2.409, 2.587, 0.798, 2.561, 2.718, 0.864, 2.64, 2.751, 0.893, 2.746, 2.751, 0.928, 3.238, 2.751, 0.923, 3.608, 2.751, 1.02, 4.091, 2.751, 1.044, 4.461, 2.751, 1.051, 5.447, 2.749, 1.029, 5.56, 2.707, 1, 5.665, 2.647, 0.968, 5.749, 2.581, 0.953, 5.749, 2.475, 0.952, 5.749, 1.737, 1.035, 5.749, 1.125, 1.031, 5.748, 0.268, 1.155, 5.586, 0.251]
    - [0.924, 5.495, 0.251, 1.003, 5.419, 0.251, 0.955, 4.806, 0.251, 0.98, 4.708, 0.251, 1.066, 4.633, 0.251, 1.913, 4.508, 0.251, 2.012, 4.476, 0.251, 1.96, 4.388, 0.251, 1.849, 4.341, 0.251, 1.746, 4.27, 0.251, 1.58, 4.084, 0.251, 1.561, 3.951, 0.251]
    - [1.323, 3.889, 0.251, 1.405, 3.81, 0.251, 0.978, 3.046, 0.251, 0.847, 2.924, 0.251]
    - [0.925, 2.826, 0.251, 0.833, 2.784, 0.251, 0.367, 1.916, 0.251, 0.393, 1.811, 0.251, 0.49, 1.761, 0.251, 0.732, 1.739, 0.251, 0.841, 1.711, 0.251, 0.921, 1.64, 0.251, 1.039, 1.298, 0.251, 1.106, 1.194, 0.251, 1.403, 0.797, 0.251, 1.659, 0.529, 0.251, 1.772, 0.543, 0.251]
    - [1.776, 0.422, 0.251, 2.093, 0.25, 0.251, 2.192, 0.26, 0.26, 2.418, 0.321, 0.344, 4.281, 0.76, 0.926, 4.33, 0.901, 0.94]
    - [4.518, 0.815, 1, 4.411, 0.793, 1.177, 4.085, 0.72, 1.318, 3.875, 0.673, 1.446, 2.349, 0.336, 2.482, 2.35, 0.25, 2.556]
    - [1.956, 0.249, 2.751, 2.013, 0.249, 2.663, 1.956, 0.249, 2.751]
    - [1.844, 0.249, 2.751, 1.132, 0.249, 2.751]
    - [1.495, 0.249, 2.751, 1.543, 0.289, 2.658, 2.26, 0.375, 2.456, 2.349, 0.336, 2.482]
    - [2.755, 0.426, 2.204, 2.761, 0.438, 2.31, 3.595, 0.542, 2.066, 3.773, 0.585, 2]
    - [3.773, 0.585, 2, 3.881, 0.577, 1.983, 6.931, 0.958, 1.092, 6.869, 0.993, 0.999]
    - [7.494, 0.997, 0.999, 7.538, 0.899, 1.005, 9.31, 0.367, 1, 9.32, 0.251, 0.999]
    - [9.568, 0.25, 0.999, 9.57, 0.28, 1.102, 9.629, 0.25, 1.2, 9.727, 0.25, 1.426]
  touches:
    - [9.75, 2, 1, 1, 0, 0, 9.75, 2.27, 1, 1, 0, 0, 9.75, 2.542, 1, 1, 0, 0, 9.75, 2.813, 1, 1, 0, 0, 9.75, 3.085, 1, 1, 0, 0, 9.75, 3.357, 1, 1, 0, 0, 9.75, 3.629, 1, 1, 0, 0, 9.75, 3.901, 1, 1, 0, 0, 9.75, 4.173, 1, 1, 0, 0, 9.75, 4.445, 1, 1, 0, 0, 9.75, 4.717, 1, 1, 0, 0, 9.75, 4.988, 1, 1, 0, 0, 9.75, 5.26, 1, 1, 0, 0, 9.75, 5.532, 1, 1, 0, 0, 9.75, 5.75, 1, 0, 1, 0, 8.749, 5.75, 1, 0, 1, 0, 8.481, 5.75, 1, 0, 1, 0, 8.209, 5.75, 1, 0, 1, 0, 7.938, 5.75, 1, 0, 1, 0, 1.86, 3, 0.25, 0, 0, -1]
    - [1.868, 3, 2.75, 0, 0, 1, 0.25, 3, 2.038, -1, 0, 0, 0.25, 3.269, 2.02, -1, 0, 0, 0.25, 3.541, 2.012, -1, 0, 0, 0.25, 3.813, 2.005, -1, 0, 0, 0.25, 4.085, 2.004, -1, 0, 0, 0.25, 4.357, 2.003, -1, 0, 0, 0.25, 4.629, 2.002, -1, 0, 0, 0.25, 4.9, 2.001, -1, 0, 0, 0.25, 5.172, 2.001, -1, 0, 0, 0.25, 5.444, 2, -1, 0, 0, 0.25, 5.716, 2, -1, 0, 0, 0.25, 5.75, 2, 0, 1, 0, 7.743, 5.75, 2, 0, 1, 0, 7.996, 5.75, 2, 0, 1, 0, 8.267, 5.75, 2, 0, 1, 0, 8.539, 5.75, 2, 0, 1, 0, 8.75, 0.251, 2, 0, -1, 0, 9.003, 0.25, 2, 0, -1, 0, 9.275, 0.25, 2, 0, -1, 0]
    - [9.547, 0.25, 2, 0, -1, 0, 9.75, 0.844, 2, 1, 0, 0, 9.75, 1.116, 2, 1, 0, 0, 9.75, 1.387, 2, 1, 0, 0, 9.75, 1.659, 2, 1, 0, 0, 9.75, 1.931, 2, 1, 0, 0, 9.75, 2.203, 2, 1, 0, 0, 9.75, 2.475, 2, 1, 0, 0, 9.75, 2.747, 2, 1, 0, 0, 9.75, 3.019, 2, 1, 0, 0, 9.75, 3.291, 2, 1, 0, 0, 9.75, 3.563, 2, 1, 0, 0, 9.75, 3.834, 2, 1, 0, 0, 9.75, 4.106, 2, 1, 0, 0, 9.75, 4.378, 2, 1, 0, 0, 9.75, 4.65, 2, 1, 0, 0, 9.75, 4.922, 2, 1, 0, 0, 9.75, 5.195, 2, 1, 0, 0, 9.75, 5.468, 2, 1, 0, 0, 9.75, 5.738, 2, 1, 0, 0]
    - [9.75, 5.75, 2, 0, 1, 0, 9.75, 5.75, 2.27, 0, 1, 0, 9.75, 5.75, 2.27, 1, 0, 0, 9.75, 5.75, 2.539, 0, 1, 0, 9.75, 5.75, 2.539, 1, 0, 0, 9.75, 5.75, 2.75, 0, 0, 1, 9.75, 5.598, 2.75, 1, 0, 0, 9.75, 5.477, 2.75, 0, 0, 1, 9.75, 5.331, 2.75, 1, 0, 0, 9.75, 5.209, 2.75, 0, 0, 1, 9.75, 5.062, 2.75, 1, 0, 0, 9.75, 4.94, 2.75, 0, 0, 1, 9.75, 4.793, 2.75, 1, 0, 0, 9.75, 4.671, 2.75, 0, 0, 1, 9.75, 4.524, 2.75, 1, 0, 0, 9.75, 4.402, 2.75, 0, 0, 1, 9.75, 4.255, 2.75, 1, 0, 0, 9.75, 4.133, 2.75, 0, 0, 1, 9.75, 3.987, 2.75, 1, 0, 0, 9.75, 3.864, 2.75, 0, 0, 1]
    - [9.75, 3.718, 2.75, 1, 0, 0, 9.75, 3.595, 2.75, 0, 0, 1, 9.75, 3.449, 2.75, 1, 0, 0, 9.75, 3.326, 2.75, 0, 0, 1, 9.75, 3.18, 2.75, 1, 0, 0, 9.75, 3.058, 2.75, 0, 0, 1, 9.75, 2.911, 2.75, 1, 0, 0, 9.75, 2.789, 2.75, 0, 0, 1, 9.75, 2.642, 2.75, 1, 0, 0, 9.75, 2.52, 2.75, 0, 0, 1, 9.75, 2.373, 2.75, 1, 0, 0, 9.75, 2.251, 2.75, 0, 0, 1, 9.75, 2.105, 2.75, 1, 0, 0, 9.75, 1.983, 2.75, 0, 0, 1, 9.75, 1.836, 2.75, 1, 0, 0, 9.75, 1.714, 2.75, 0, 0, 1, 9.75, 1.567, 2.75, 1, 0, 0, 9.75, 1.444, 2.75, 0, 0, 1, 9.75, 1.298, 2.75, 1, 0, 0, 9.75, 1.176, 2.75, 0, 0, 1]
    - [9.75, 1.029, 2.75, 1, 0, 0, 9.75, 0.906, 2.75, 0, 0, 1, 9.75, 0.758, 2.75, 1, 0, 0, 9.75, 0.635, 2.75, 0, 0, 1, 9.75, 0.488, 2.75, 1, 0, 0, 9.75, 0.365, 2.75, 0, 0, 1, 9.75, 0.25, 2.75, 0, -1, 0, 9.505, 0.25, 2.75, 0, 0, 1, 9.481, 0.25, 2.75, 0, -1, 0, 9.237, 0.25, 2.75, 0, 0, 1, 9.212, 0.25, 2.75, 0, -1, 0, 8.968, 0.25, 2.75, 0, 0, 1, 8.944, 0.25, 2.75, 0, -1, 0, 8.744, 0.384, 2.75, 0, 0, 1, 8.742, 0.649, 2.75, 0, 0, 1, 8.746, 0.921, 2.75, 0, 0, 1, 8.747, 1.193, 2.75, 0, 0, 1, 8.748, 1.465, 2.75, 0, 0, 1, 8.749, 1.737, 2.75, 0, 0, 1, 8.749, 2.008, 2.75, 0, 0, 1]
    - [8.75, 2.28, 2.75, 0, 0, 1, 8.75, 2.552, 2.75, 0, 0, 1, 8.75, 2.824, 2.75, 0, 0, 1, 8.75, 3.096, 2.75, 0, 0, 1, 8.75, 3.368, 2.75, 0, 0, 1, 8.75, 3.64, 2.75, 0, 0, 1, 8.75, 3.911, 2.75, 0, 0, 1, 8.75, 4.183, 2.75, 0, 0, 1, 8.75, 4.455, 2.75, 0, 0, 1, 8.75, 4.727, 2.75, 0, 0, 1, 8.75, 4.999, 2.75, 0, 0, 1, 8.75, 5.272, 2.75, 0, 0, 1, 8.75, 5.545, 2.75, 0, 0, 1, 8.75, 5.75, 2.75, 0, 1, 0, 8.6, 5.75, 2.75, 0, 0, 1, 8.48, 5.75, 2.75, 0, 1, 0, 8.333, 5.75, 2.75, 0, 0, 1, 8.211, 5.75, 2.75, 0, 1, 0, 8.064, 5.75, 2.75, 0, 0, 1, 7.943, 5.75, 2.75, 0, 1, 0]
    - [7.81, 5.723, 2.75, 0, 0, 1, 7.738, 5.475, 2.75, 0, 0, 1, 7.745, 5.203, 2.75, 0, 0, 1, 7.746, 4.931, 2.75, 0, 0, 1, 7.747, 4.659, 2.75, 0, 0, 1, 7.748, 4.387, 2.75, 0, 0, 1, 7.749, 4.116, 2.75, 0, 0, 1, 7.749, 3.844, 2.75, 0, 0, 1, 7.75, 3.572, 2.75, 0, 0, 1, 7.75, 3.3, 2.75, 0, 0, 1, 7.75, 3.028, 2.75, 0, 0, 1, 7.75, 2.756, 2.75, 0, 0, 1, 7.75, 2.484, 2.75, 0, 0, 1, 7.75, 2.213, 2.75, 0, 0, 1, 7.75, 1.941, 2.75, 0, 0, 1, 7.75, 1.669, 2.75, 0, 0, 1, 7.75, 1.397, 2.75, 0, 0, 1, 7.75, 1.125, 2.75, 0, 0, 1, 7.75, 0.852, 2.75, 0, 0, 1, 7.75, 0.58, 2.75, 0, 0, 1]
    - [7.75, 0.308, 2.75, 0, 0, 1, 7.75, 0.25, 2.75, 0, -1, 0, 7.75, 0.25, 2.485, 0, -1, 0, 7.75, 0.25, 2.213, 0, -1, 0, 7.75, 0.25, 1.941, 0, -1, 0, 7.75, 0.25, 1.669, 0, -1, 0, 7.75, 0.25, 1.397, 0, -1, 0, 7.75, 0.25, 1.126, 0, -1, 0, 7.75, 0.25, 0.854, 0, -1, 0, 7.75, 0.25, 0.582, 0, -1, 0, 7.75, 0.25, 0.31, 0, -1, 0, 7.75, 0.25, 0.25, 0, 0, -1, 7.75, 0.524, 0.25, 0, 0, -1, 7.75, 0.796, 0.25, 0, 0, -1, 7.75, 1.067, 0.25, 0, 0, -1, 7.75, 1.339, 0.25, 0, 0, -1, 7.75, 1.611, 0.25, 0, 0, -1, 7.75, 1.883, 0.25, 0, 0, -1, 7.75, 2.155, 0.25, 0, 0, -1, 7.75, 2.427, 0.25, 0, 0, -1]
    - [7.75, 2.699, 0.25, 0, 0, -1, 7.75, 2.971, 0.25, 0, 0, -1, 7.75, 3.243, 0.25, 0, 0, -1, 7.75, 3.515, 0.25, 0, 0, -1, 7.75, 3.786, 0.25, 0, 0, -1, 7.75, 4.058, 0.25, 0, 0, -1, 7.75, 4.33, 0.25, 0, 0, -1, 7.75, 4.602, 0.25, 0, 0, -1, 7.75, 4.874, 0.25, 0, 0, -1, 7.75, 5.147, 0.25, 0, 0, -1, 7.75, 5.419, 0.25, 0, 0, -1, 7.75, 5.691, 0.25, 0, 0, -1, 7.75, 5.75, 0.25, 0, 1, 0, 7.504, 5.75, 0.25, 0, 0, -1, 7.48, 5.75, 0.25, 0, 1, 0, 7.235, 5.75, 0.25, 0, 0, -1, 7.211, 5.75, 0.25, 0, 1, 0, 6.967, 5.75, 0.25, 0, 0, -1, 6.943, 5.75, 0.25, 0, 1, 0, 6.743, 5.617, 0.25, 0, 0, -1]
    - [6.741, 5.351, 0.25, 0, 0, -1, 6.746, 5.08, 0.25, 0, 0, -1, 6.747, 4.808, 0.25, 0, 0, -1, 6.748, 4.536, 0.25, 0, 0, -1, 6.749, 4.264, 0.25, 0, 0, -1, 6.749, 3.992, 0.25, 0, 0, -1, 6.75, 3.72, 0.25, 0, 0, -1, 6.75, 3.448, 0.25, 0, 0, -1, 6.75, 3.177, 0.25, 0, 0, -1, 6.75, 2.905, 0.25, 0, 0, -1, 6.75, 2.633, 0.25, 0, 0, -1, 6.75, 2.361, 0.25, 0, 0, -1, 6.75, 2.089, 0.25, 0, 0, -1, 6.75, 1.817, 0.25, 0, 0, -1, 6.75, 1.545, 0.25, 0, 0, -1, 6.75, 1.273, 0.25, 0, 0, -1, 6.75, 1.001, 0.25, 0, 0, -1, 6.75, 0.728, 0.25, 0, 0, -1, 6.75, 0.456, 0.25, 0, 0, -1, 6.75, 0.25, 0.25, 0, -1, 0]
    - [6.75, 0.25, 0.515, 0, -1, 0, 6.75, 0.25, 0.787, 0, -1, 0, 6.75, 0.25, 1.059, 0, -1, 0, 6.75, 0.25, 1.331, 0, -1, 0, 6.75, 0.25, 1.603, 0, -1, 0, 6.75, 0.25, 1.875, 0, -1, 0, 6.75, 0.25, 2.147, 0, -1, 0, 6.75, 0.25, 2.42, 0, -1, 0, 6.75, 0.25, 2.692, 0, -1, 0, 6.75, 0.25, 2.75, 0, 0, 1, 6.75, 0.515, 2.75, 0, 0, 1, 6.75, 0.787, 2.75, 0, 0, 1, 6.75, 1.059, 2.75, 0, 0, 1, 6.75, 1.331, 2.75, 0, 0, 1, 6.75, 1.603, 2.75, 0, 0, 1, 6.75, 1.874, 2.75, 0, 0, 1, 6.75, 2.146, 2.75, 0, 0, 1, 6.75, 2.418, 2.75, 0, 0, 1, 6.75, 2.69, 2.75, 0, 0, 1, 6.75, 2.962, 2.75, 0, 0, 1]
    - [6.75, 3.234, 2.75, 0, 0, 1, 6.75, 3.506, 2.751, 0, 0, 1, 6.75, 3.778, 2.751, 0, 0, 1, 6.75, 4.05, 2.751, 0, 0, 1, 6.75, 4.322, 2.751, 0, 0, 1, 6.75, 4.593, 2.751, 0, 0, 1, 6.75, 4.865, 2.751, 0, 0, 1, 6.75, 5.138, 2.751, 0, 0, 1, 6.75, 5.411, 2.751, 0, 0, 1, 6.75, 5.683, 2.751, 0, 0, 1, 6.75, 5.75, 2.751, 0, 1, 0, 6.5, 5.75, 2.751, 0, 0, 1, 6.476, 5.75, 2.751, 0, 1, 0, 6.232, 5.75, 2.751, 0, 0, 1, 6.207, 5.75, 2.751, 0, 1, 0, 5.963, 5.75, 2.751, 0, 0, 1, 5.939, 5.75, 2.751, 0, 1, 0, 5.739, 5.618, 2.751, 0, 0, 1, 5.739, 5.353, 2.751, 0, 0, 1, 5.744, 5.082, 2.751, 0, 0, 1]
    - [5.746, 4.81, 2.751, 0, 0, 1, 5.747, 4.538, 2.751, 0, 0, 1, 5.749, 4.266, 2.751, 0, 0, 1, 5.749, 3.994, 2.751, 0, 0, 1, 5.749, 3.722, 2.751, 0, 0, 1, 5.75, 3.45, 2.751, 0, 0, 1, 5.75, 3.178, 2.751, 0, 0, 1, 5.75, 2.906, 2.751, 0, 0, 1, 5.75, 2.635, 2.751, 0, 0, 1, 5.75, 2.363, 2.751, 0, 0, 1, 5.75, 2.091, 2.751, 0, 0, 1, 5.75, 1.819, 2.751, 0, 0, 1, 5.75, 1.547, 2.751, 0, 0, 1, 5.75, 1.275, 2.751, 0, 0, 1, 5.75, 1.003, 2.751, 0, 0, 1, 5.75, 0.73, 2.751, 0, 0, 1, 5.75, 0.457, 2.751, 0, 0, 1, 5.75, 0.25, 2.751, 0, -1, 0, 5.6, 0.25, 2.751, 0, 0, 1, 5.48, 0.25, 2.751, 0, -1, 0]
    - [5.333, 0.25, 2.751, 0, 0, 1, 5.211, 0.25, 2.751, 0, -1, 0, 5.064, 0.25, 2.751, 0, 0, 1, 4.943, 0.25, 2.751, 0, -1, 0, 4.81, 0.277, 2.751, 0, 0, 1, 4.738, 0.525, 2.751, 0, 0, 1, 4.745, 0.797, 2.751, 0, 0, 1, 4.746, 1.069, 2.751, 0, 0, 1, 4.747, 1.341, 2.751, 0, 0, 1, 4.748, 1.613, 2.751, 0, 0, 1, 4.749, 1.884, 2.751, 0, 0, 1, 4.749, 2.156, 2.751, 0, 0, 1, 4.75, 2.428, 2.751, 0, 0, 1, 4.75, 2.7, 2.751, 0, 0, 1, 4.75, 2.972, 2.751, 0, 0, 1, 4.75, 3.244, 2.751, 0, 0, 1, 4.75, 3.516, 2.751, 0, 0, 1, 4.75, 3.788, 2.751, 0, 0, 1, 4.75, 4.059, 2.751, 0, 0, 1, 4.75, 4.331, 2.751, 0, 0, 1]
    - [4.75, 4.603, 2.751, 0, 0, 1, 4.75, 4.875, 2.751, 0, 0, 1, 4.75, 5.148, 2.751, 0, 0, 1, 4.75, 5.42, 2.751, 0, 0, 1, 4.75, 5.692, 2.751, 0, 0, 1, 4.75, 5.75, 2.751, 0, 1, 0, 4.504, 5.75, 2.751, 0, 0, 1, 4.48, 5.75, 2.751, 0, 1, 0, 4.235, 5.75, 2.751, 0, 0, 1, 4.211, 5.75, 2.751, 0, 1, 0, 3.967, 5.75, 2.751, 0, 0, 1, 3.943, 5.75, 2.751, 0, 1, 0, 3.743, 5.617, 2.751, 0, 0, 1, 3.741, 5.351, 2.751, 0, 0, 1, 3.746, 5.08, 2.751, 0, 0, 1, 3.747, 4.808, 2.751, 0, 0, 1, 3.748, 4.536, 2.751, 0, 0, 1, 3.749, 4.264, 2.751, 0, 0, 1, 3.749, 3.992, 2.751, 0, 0, 1, 3.75, 3.72, 2.751, 0, 0, 1]
    - [3.75, 3.448, 2.751, 0, 0, 1, 3.75, 3.177, 2.751, 0, 0, 1, 3.75, 2.905, 2.751, 0, 0, 1, 3.75, 2.633, 2.751, 0, 0, 1, 3.75, 2.361, 2.751, 0, 0, 1, 3.75, 2.089, 2.751, 0, 0, 1, 3.75, 1.817, 2.751, 0, 0, 1, 3.75, 1.545, 2.751, 0, 0, 1, 3.75, 1.273, 2.751, 0, 0, 1, 3.75, 1.001, 2.751, 0, 0, 1, 3.75, 0.728, 2.751, 0, 0, 1, 3.75, 0.456, 2.751, 0, 0, 1, 3.75, 0.25, 2.751, 0, -1, 0, 3.511, 0.369, 2.751, 0, 0, 1, 3.301, 0.542, 2.751, 0, 0, 1, 3.092, 0.716, 2.751, 0, 0, 1, 2.883, 0.888, 2.751, 0, 0, 1, 2.629, 0.949, 2.751, 0, 0, 1, 2.357, 0.965, 2.751, 0, 0, 1, 2.085, 0.98, 2.75, 0, 0, 1]
    - [1.814, 0.989, 2.751, 0, 0, 1, 1.542, 0.992, 2.751, 0, 0, 1, 1.27, 0.995, 2.751, 0, 0, 1, 0.998, 0.997, 2.75, 0, 0, 1, 0.726, 0.998, 2.75, 0, 0, 1, 0.454, 0.998, 2.751, 0, 0, 1, 0.25, 0.999, 2.751, -1, 0, 0, 0.25, 0.854, 2.751, 0, 0, 1, 0.25, 0.734, 2.751, -1, 0, 0, 0.25, 0.588, 2.751, 0, 0, 1, 0.25, 0.465, 2.751, -1, 0, 0, 0.25, 0.319, 2.751, 0, 0, 1, 0.25, 0.25, 2.751, 0, -1, 0, 0.25, 0.518, 2.496, -1, 0, 0, 0.25, 0.707, 2.301, -1, 0, 0, 0.25, 0.892, 2.107, -1, 0, 0, 0.25, 0.695, 1.951, -1, 0, 0, 0.25, 0.423, 1.971, -1, 0, 0, 0.25, 0.25, 1.989, 0, -1, 0, 0.514, 0.25, 2.003, 0, -1, 0]
    - [0.786, 0.25, 2.002, 0, -1, 0, 1.058, 0.25, 2.001, 0, -1, 0, 1.33, 0.25, 2, 0, -1, 0, 1.598, 0.25, 1.999, 0, -1, 0, 6.75, 5.75, 1.001, 0, 1, 0, 6.481, 5.75, 0.999, 0, 1, 0, 6.209, 5.75, 0.999, 0, 1, 0, 5.938, 5.75, 0.999, 0, 1, 0, 1.751, 5.75, 0.998, 0, 1, 0, 2.751, 5.75, 0.998, 0, 1, 0, 3.019, 5.75, 0.998, 0, 1, 0, 3.291, 5.75, 0.998, 0, 1, 0, 3.561, 5.75, 0.998, 0, 1, 0, 4.744, 5.75, 0.998, 0, 1, 0, 4.748, 5.75, 0.725, 0, 1, 0, 4.748, 5.75, 0.453, 0, 1, 0, 4.749, 5.75, 0.25, 0, 0, -1, 4.75, 5.485, 0.251, 0, 0, -1, 4.75, 5.213, 0.251, 0, 0, -1, 4.75, 4.941, 0.251, 0, 0, -1]
    - [4.75, 4.669, 0.251, 0, 0, -1, 4.75, 4.397, 0.251, 0, 0, -1, 4.75, 4.126, 0.251, 0, 0, -1, 4.75, 3.854, 0.251, 0, 0, -1, 4.75, 3.582, 0.251, 0, 0, -1, 4.75, 3.31, 0.251, 0, 0, -1, 4.75, 3.038, 0.251, 0, 0, -1, 4.75, 2.766, 0.251, 0, 0, -1, 4.75, 2.494, 0.251, 0, 0, -1, 4.75, 2.222, 0.251, 0, 0, -1, 4.75, 1.951, 0.251, 0, 0, -1, 4.75, 1.679, 0.251, 0, 0, -1, 4.75, 1.407, 0.251, 0, 0, -1, 4.75, 1.135, 0.251, 0, 0, -1, 4.75, 0.863, 0.251, 0, 0, -1, 4.75, 0.592, 0.252, 0, 0, -1, 4.75, 0.32, 0.252, 0, 0, -1, 4.75, 0.25, 0.252, 0, -1, 0, 5.013, 0.25, 0.252, 0, -1, 0, 5.013, 0.25, 0.252, 0, 0, -1]
    - [5.282, 0.25, 0.252, 0, -1, 0, 5.282, 0.25, 0.252, 0, 0, -1, 5.55, 0.25, 0.252, 0, -1, 0, 5.55, 0.25, 0.252, 0, 0, -1, 5.773, 0.378, 0.252, 0, 0, -1, 5.769, 0.642, 0.252, 0, 0, -1, 5.759, 0.914, 0.252, 0, 0, -1, 5.757, 1.186, 0.252, 0, 0, -1, 5.755, 1.458, 0.252, 0, 0, -1, 5.752, 1.73, 0.252, 0, 0, -1, 5.751, 2.001, 0.252, 0, 0, -1, 5.751, 2.273, 0.252, 0, 0, -1, 5.751, 2.545, 0.252, 0, 0, -1, 5.75, 2.817, 0.252, 0, 0, -1, 5.75, 3.089, 0.252, 0, 0, -1, 5.75, 3.361, 0.252, 0, 0, -1, 5.75, 3.633, 0.252, 0, 0, -1, 5.75, 3.904, 0.252, 0, 0, -1, 5.75, 4.176, 0.252, 0, 0, -1, 5.75, 4.448, 0.252, 0, 0, -1]
    - [5.75, 4.72, 0.252, 0, 0, -1, 5.75, 4.992, 0.252, 0, 0, -1, 5.75, 5.265, 0.252, 0, 0, -1, 5.75, 5.538, 0.252, 0, 0, -1, 5.75, 5.75, 0.252, 0, 1, 0, 5.75, 5.75, 0.518, 0, 1, 0, 5.75, 5.75, 0.79, 0, 1, 0, 5.75, 5.75, 1.186, 0, 1, 0, 5.75, 5.75, 1.458, 0, 1, 0, 5.75, 5.75, 1.73, 0, 1, 0, 5.809, 5.75, 1.973, 0, 1, 0, 6.063, 5.75, 2.018, 0, 1, 0, 6.335, 5.75, 2.011, 0, 1, 0, 6.597, 5.75, 2.004, 0, 1, 0, 5.553, 5.75, 1.999, 0, 1, 0, 5.281, 5.75, 1.999, 0, 1, 0, 5.009, 5.75, 2, 0, 1, 0, 4.737, 5.75, 2, 0, 1, 0, 4.465, 5.75, 2, 0, 1, 0, 4.193, 5.75, 2, 0, 1, 0]
    - [3.922, 5.75, 2, 0, 1, 0, 3.65, 5.75, 2, 0, 1, 0, 3.378, 5.75, 2, 0, 1, 0, 3.106, 5.75, 2, 0, 1, 0, 2.834, 5.75, 2, 0, 1, 0, 2.562, 5.75, 2, 0, 1, 0, 2.29, 5.75, 2, 0, 1, 0, 2.018, 5.75, 2, 0, 1, 0, 1.78, 5.75, 2.091, 0, 1, 0, 1.755, 5.75, 2.344, 0, 1, 0, 1.753, 5.75, 2.616, 0, 1, 0, 1.751, 5.75, 2.752, 0, 0, 1, 1.749, 5.485, 2.752, 0, 0, 1, 1.75, 5.213, 2.752, 0, 0, 1, 1.75, 4.941, 2.752, 0, 0, 1, 1.75, 4.669, 2.752, 0, 0, 1, 1.75, 4.397, 2.752, 0, 0, 1, 1.756, 4.131, 2.752, 0, 0, 1, 1.965, 3.983, 2.752, 0, 0, 1, 2.237, 3.989, 2.752, 0, 0, 1]
    - [2.508, 3.995, 2.752, 0, 0, 1, 2.731, 4.11, 2.752, 0, 0, 1, 2.749, 4.368, 2.752, 0, 0, 1, 2.749, 4.64, 2.752, 0, 0, 1, 2.75, 4.912, 2.752, 0, 0, 1, 2.75, 5.185, 2.752, 0, 0, 1, 2.75, 5.458, 2.752, 0, 0, 1, 2.75, 5.729, 2.752, 0, 0, 1, 2.75, 5.75, 2.752, 0, 1, 0, 2.75, 3.844, 2.752, 0, 0, 1, 2.75, 3.572, 2.752, 0, 0, 1, 2.75, 3.3, 2.752, 0, 0, 1, 2.75, 3.029, 2.752, 0, 0, 1, 2.75, 2.757, 2.752, 0, 0, 1, 2.75, 2.485, 2.752, 0, 0, 1, 2.75, 2.213, 2.752, 0, 0, 1, 2.602, 2.002, 2.752, 0, 0, 1, 2.335, 1.996, 2.752, 0, 0, 1, 2.063, 1.998, 2.752, 0, 0, 1, 1.791, 1.998, 2.751, 0, 0, 1]
    - [1.518, 1.998, 2.751, 0, 0, 1, 1.246, 1.998, 2.751, 0, 0, 1, 0.973, 1.998, 2.751, 0, 0, 1, 0.7, 1.999, 2.751, 0, 0, 1, 0.428, 1.999, 2.751, 0, 0, 1, 0.25, 1.999, 2.751, -1, 0, 0, 0.25, 2.194, 2.751, 0, 0, 1, 0.25, 2.266, 2.751, -1, 0, 0, 0.25, 2.462, 2.751, 0, 0, 1, 0.25, 2.535, 2.751, -1, 0, 0, 0.25, 2.73, 2.751, 0, 0, 1, 0.25, 2.804, 2.751, -1, 0, 0, 0.25, 2.999, 2.751, 0, 0, 1, 0.25, 3.072, 2.751, -1, 0, 0, 0.25, 3.268, 2.751, 0, 0, 1, 0.25, 3.341, 2.751, -1, 0, 0, 0.25, 3.537, 2.751, 0, 0, 1, 0.25, 3.61, 2.751, -1, 0, 0, 0.25, 3.806, 2.751, 0, 0, 1, 0.25, 3.879, 2.751, -1, 0, 0]
    - [0.25, 4.075, 2.751, 0, 0, 1, 0.25, 4.148, 2.751, -1, 0, 0, 0.25, 4.344, 2.751, 0, 0, 1, 0.25, 4.417, 2.751, -1, 0, 0, 0.251, 4.613, 2.751, 0, 0, 1, 0.25, 4.686, 2.751, -1, 0, 0, 0.25, 4.881, 2.751, 0, 0, 1, 0.25, 4.955, 2.751, -1, 0, 0, 0.25, 5.152, 2.751, 0, 0, 1, 0.25, 5.226, 2.751, -1, 0, 0, 0.25, 5.422, 2.751, 0, 0, 1, 0.25, 5.496, 2.751, -1, 0, 0, 0.25, 5.691, 2.751, 0, 0, 1, 0.25, 5.75, 2.751, -1, 0, 0, 0.25, 5.75, 2.751, 0, 1, 0, 0.25, 5.75, 2.48, -1, 0, 0, 0.25, 5.75, 2.48, 0, 1, 0, 0.25, 5.75, 1.746, -1, 0, 0, 0.25, 5.75, 1.746, 0, 1, 0, 0.25, 5.75, 1.477, -1, 0, 0]
    - [0.25, 5.75, 1.477, 0, 1, 0, 0.25, 5.75, 1.209, -1, 0, 0, 0.25, 5.75, 1.209, 0, 1, 0, 0.25, 5.75, 0.94, -1, 0, 0, 0.25, 5.75, 0.94, 0, 1, 0, 0.25, 5.75, 0.671, -1, 0, 0, 0.25, 5.75, 0.671, 0, 1, 0, 0.25, 5.75, 0.402, -1, 0, 0, 0.25, 5.75, 0.402, 0, 1, 0, 0.25, 5.751, 0.251, 0, 0, -1, 0.251, 5.516, 0.499, -1, 0, 0, 0.25, 5.32, 0.688, -1, 0, 0, 0.25, 5.124, 0.876, -1, 0, 0, 0.25, 4.877, 0.948, -1, 0, 0, 0.25, 4.606, 0.964, -1, 0, 0, 0.25, 4.334, 0.98, -1, 0, 0, 0.25, 4.063, 0.989, -1, 0, 0, 0.25, 3.791, 0.991, -1, 0, 0, 0.25, 3.519, 0.994, -1, 0, 0, 0.25, 3.247, 0.997, -1, 0, 0]
    - [0.25, 2.976, 0.998, -1, 0, 0, 0.25, 2.703, 0.999, -1, 0, 0, 0.25, 2.431, 0.999, -1, 0, 0, 0.25, 2.159, 1, -1, 0, 0, 0.25, 1.888, 0.999, -1, 0, 0, 0.25, 1.616, 0.999, -1, 0, 0, 0.25, 1.344, 0.999, -1, 0, 0, 0.25, 1.071, 0.999, -1, 0, 0, 0.25, 0.799, 0.999, -1, 0, 0, 0.25, 0.526, 0.999, -1, 0, 0, 0.25, 0.255, 0.999, -1, 0, 0, 0.25, 0.25, 0.999, 0, -1, 0, 0.514, 0.25, 0.999, 0, -1, 0, 0.786, 0.25, 0.999, 0, -1, 0, 1.058, 0.25, 0.999, 0, -1, 0, 1.33, 0.25, 0.999, 0, -1, 0, 1.598, 0.25, 0.999, 0, -1, 0, 2.745, 0.25, 0.999, 0, -1, 0, 2.996, 0.25, 0.999, 0, -1, 0, 3.267, 0.25, 0.999, 0, -1, 0]
    - [3.539, 0.25, 0.999, 0, -1, 0, 4.745, 0.25, 0.999, 0, -1, 0, 4.995, 0.25, 0.999, 0, -1, 0, 5.267, 0.25, 0.999, 0, -1, 0, 5.538, 0.25, 0.999, 0, -1, 0, 8.744, 0.251, 0.999, 0, -1, 0, 8.998, 0.251, 0.999, 0, -1, 0, 9.271, 0.251, 0.999, 0, -1, 0, 9.543, 0.25, 0.999, 0, -1, 0, 9.75, 0.25, 0.999, 1, 0, 0, 9.75, 0.516, 0.999, 1, 0, 0, 9.75, 0.787, 0.999, 1, 0, 0, 9.75, 0.996, 0.85, 1, 0, 0, 9.75, 1.001, 0.582, 1, 0, 0, 9.75, 1, 0.31, 1, 0, 0, 9.75, 1, 0.252, 0, 0, -1, 9.75, 0.752, 0.252, 1, 0, 0, 9.75, 0.727, 0.252, 0, 0, -1, 9.75, 0.481, 0.252, 1, 0, 0, 9.75, 0.457, 0.252, 0, 0, -1]
    - [9.75, 0.251, 0.252, 0, -1, 0, 9.597, 0.251, 0.252, 0, 0, -1, 9.477, 0.251, 0.252, 0, -1, 0, 9.33, 0.251, 0.252, 0, 0, -1, 9.208, 0.251, 0.252, 0, -1, 0, 9.061, 0.251, 0.252, 0, 0, -1, 8.94, 0.251, 0.252, 0, -1, 0, 8.807, 0.278, 0.252, 0, 0, -1, 8.736, 0.525, 0.252, 0, 0, -1, 8.744, 0.796, 0.252, 0, 0, -1, 8.746, 1.068, 0.252, 0, 0, -1, 8.747, 1.34, 0.252, 0, 0, -1, 8.748, 1.612, 0.252, 0, 0, -1, 8.749, 1.884, 0.252, 0, 0, -1, 8.749, 2.156, 0.252, 0, 0, -1, 8.75, 2.428, 0.252, 0, 0, -1, 8.75, 2.699, 0.252, 0, 0, -1, 8.75, 2.971, 0.252, 0, 0, -1, 8.75, 3.243, 0.252, 0, 0, -1, 8.75, 3.515, 0.252, 0, 0, -1]
    - [8.75, 3.787, 0.252, 0, 0, -1, 8.75, 4.058, 0.252, 0, 0, -1, 8.75, 4.33, 0.252, 0, 0, -1, 8.75, 4.602, 0.251, 0, 0, -1, 8.75, 4.874, 0.251, 0, 0, -1, 8.75, 5.146, 0.251, 0, 0, -1, 8.75, 5.419, 0.251, 0, 0, -1, 8.75, 5.691, 0.251, 0, 0, -1, 8.75, 5.75, 0.251, 0, 1, 0, 8.995, 5.75, 0.251, 0, 0, -1, 9.02, 5.75, 0.251, 0, 1, 0, 9.266, 5.75, 0.251, 0, 0, -1, 9.29, 5.75, 0.251, 0, 1, 0, 9.536, 5.75, 0.251, 0, 0, -1, 9.561, 5.75, 0.251, 0, 1, 0, 9.749, 5.75, 0.251, 1, 0, 0, 9.749, 5.601, 0.251, 0, 0, -1, 9.749, 5.481, 0.251, 1, 0, 0, 9.749, 5.335, 0.251, 0, 0, -1, 9.749, 5.213, 0.251, 1, 0, 0]
    - [9.749, 5.066, 0.251, 0, 0, -1, 9.749, 4.944, 0.251, 1, 0, 0, 9.749, 4.797, 0.251, 0, 0, -1, 9.749, 4.675, 0.251, 1, 0, 0, 9.749, 4.528, 0.251, 0, 0, -1, 9.749, 4.406, 0.251, 1, 0, 0, 9.75, 4.259, 0.251, 0, 0, -1, 9.75, 4.137, 0.251, 1, 0, 0, 9.75, 3.991, 0.251, 0, 0, -1, 9.75, 3.868, 0.251, 1, 0, 0, 9.75, 3.722, 0.251, 0, 0, -1, 9.75, 3.599, 0.251, 1, 0, 0, 9.75, 3.453, 0.251, 0, 0, -1, 9.75, 3.33, 0.251, 1, 0, 0, 9.75, 3.184, 0.251, 0, 0, -1, 9.75, 3.062, 0.251, 1, 0, 0, 9.75, 2.915, 0.251, 0, 0, -1, 9.75, 2.793, 0.251, 1, 0, 0, 9.75, 2.646, 0.251, 0, 0, -1, 9.75, 2.524, 0.251, 1, 0, 0]
    - [9.75, 2.377, 0.251, 0, 0, -1, 9.75, 2.255, 0.251, 1, 0, 0, 9.75, 2.125, 0.251, 0, 0, -1, 5.754, 0.25, 2, 0, -1, 0, 5.48, 0.25, 2, 0, -1, 0, 5.208, 0.25, 2, 0, -1, 0, 4.937, 0.25, 2, 0, -1, 0, 3.755, 0.25, 2, 0, -1, 0, 3.505, 0.25, 2, 0, -1, 0, 3.233, 0.249, 2, 0, -1, 0, 2.961, 0.249, 2, 0, -1, 0, 2.75, 0.249, 2.751, 0, -1, 0, 2.75, 0.249, 2.751, 0, 0, 1, 2.493, 0.249, 2.751, 0, -1, 0, 2.493, 0.249, 2.751, 0, 0, 1, 2.224, 0.249, 2.751, 0, -1, 0, 2.224, 0.249, 2.751, 0, 0, 1, 1.956, 0.249, 2.751, 0, -1, 0, 1.956, 0.249, 2.751, 0, 0, 1, 2.487, 0.25, 2.494, 0, -1, 0]
    - [3.833, 0.986, 0.251, 0, 0, -1, 3.733, 0.738, 0.251, 0, 0, -1, 3.739, 0.465, 0.251, 0, 0, -1, 3.747, 0.25, 0.251, 0, -1, 0, 3.603, 0.25, 0.251, 0, 0, -1, 3.483, 0.25, 0.251, 0, -1, 0, 3.336, 0.25, 0.251, 0, 0, -1, 3.214, 0.249, 0.251, 0, -1, 0, 3.067, 0.249, 0.251, 0, 0, -1, 2.946, 0.249, 0.251, 0, -1, 0, 2.813, 0.277, 0.251, 0, 0, -1, 2.741, 0.526, 0.251, 0, 0, -1, 2.746, 0.797, 0.251, 0, 0, -1, 2.747, 1.069, 0.251, 0, 0, -1, 2.748, 1.341, 0.251, 0, 0, -1, 2.749, 1.613, 0.251, 0, 0, -1, 2.749, 1.885, 0.251, 0, 0, -1, 2.75, 2.157, 0.251, 0, 0, -1, 2.75, 2.429, 0.251, 0, 0, -1, 2.75, 2.701, 0.251, 0, 0, -1]
    - [2.75, 2.972, 0.251, 0, 0, -1, 2.75, 3.244, 0.251, 0, 0, -1, 2.75, 3.516, 0.251, 0, 0, -1, 2.75, 3.788, 0.251, 0, 0, -1, 2.75, 4.06, 0.251, 0, 0, -1, 2.75, 4.332, 0.251, 0, 0, -1, 2.75, 4.604, 0.251, 0, 0, -1, 2.75, 4.876, 0.251, 0, 0, -1, 2.75, 5.148, 0.251, 0, 0, -1, 2.75, 5.421, 0.251, 0, 0, -1, 2.75, 5.693, 0.251, 0, 0, -1, 2.75, 5.749, 0.251, 0, 1, 0, 2.996, 5.749, 0.251, 0, 0, -1, 3.02, 5.749, 0.251, 0, 1, 0, 3.265, 5.749, 0.251, 0, 0, -1, 3.289, 5.749, 0.251, 0, 1, 0, 3.533, 5.75, 0.251, 0, 0, -1, 3.557, 5.75, 0.251, 0, 1, 0, 3.757, 5.616, 0.251, 0, 0, -1, 3.759, 5.351, 0.251, 0, 0, -1]
    - [3.754, 5.079, 0.251, 0, 0, -1, 3.753, 4.807, 0.251, 0, 0, -1, 3.752, 4.535, 0.251, 0, 0, -1, 3.751, 4.263, 0.251, 0, 0, -1, 3.751, 3.992, 0.251, 0, 0, -1, 3.75, 3.72, 0.251, 0, 0, -1, 3.75, 3.448, 0.251, 0, 0, -1, 3.75, 3.176, 0.251, 0, 0, -1, 3.75, 2.904, 0.251, 0, 0, -1, 3.75, 2.632, 0.251, 0, 0, -1, 3.75, 2.36, 0.251, 0, 0, -1, 3.748, 2.1, 0.251, 0, 0, -1, 3.515, 3.542, 0.251, 0, 0, -1, 3.463, 3.812, 0.251, 0, 0, -1, 3.412, 4.082, 0.251, 0, 0, -1, 3.36, 4.352, 0.251, 0, 0, -1, 3.309, 4.622, 0.251, 0, 0, -1, 3.257, 4.892, 0.251, 0, 0, -1, 3.205, 5.163, 0.251, 0, 0, -1, 3.154, 5.433, 0.251, 0, 0, -1]
    - [2.505, 5.366, 0.251, 0, 0, -1, 2.261, 5.248, 0.251, 0, 0, -1, 2.016, 5.129, 0.251, 0, 0, -1, 1.767, 5.058, 0.251, 0, 0, -1, 1.705, 5.301, 0.251, 0, 0, -1, 1.723, 5.573, 0.251, 0, 0, -1, 1.742, 5.749, 0.251, 0, 1, 0, 1.507, 5.706, 0.251, 0, 0, -1, 1.248, 5.619, 0.251, 0, 0, -1, 0.993, 5.523, 0.251, 0, 0, -1, 0.743, 5.415, 0.251, 0, 0, -1, 0.502, 5.287, 0.251, 0, 0, -1, 0.289, 5.119, 0.251, 0, 0, -1, 0.249, 5.069, 0.251, -1, 0, 0, 0.249, 4.853, 0.251, 0, 0, -1, 0.249, 4.804, 0.251, -1, 0, 0, 0.249, 4.584, 0.251, 0, 0, -1, 0.249, 4.535, 0.251, -1, 0, 0, 0.249, 4.315, 0.251, 0, 0, -1, 0.25, 4.266, 0.251, -1, 0, 0]
    - [0.25, 4.047, 0.251, 0, 0, -1, 0.25, 3.998, 0.251, -1, 0, 0, 0.25, 3.778, 0.251, 0, 0, -1, 0.25, 3.729, 0.251, -1, 0, 0, 0.25, 3.509, 0.251, 0, 0, -1, 0.25, 3.46, 0.251, -1, 0, 0, 0.25, 3.24, 0.251, 0, 0, -1, 0.25, 3.191, 0.251, -1, 0, 0, 0.25, 2.971, 0.251, 0, 0, -1, 0.25, 2.922, 0.251, -1, 0, 0, 0.25, 2.702, 0.251, 0, 0, -1, 0.25, 2.653, 0.251, -1, 0, 0, 0.25, 2.433, 0.251, 0, 0, -1, 0.25, 2.384, 0.251, -1, 0, 0, 0.25, 2.165, 0.251, 0, 0, -1, 0.25, 2.116, 0.251, -1, 0, 0, 0.25, 1.896, 0.251, 0, 0, -1, 0.25, 1.847, 0.251, -1, 0, 0, 0.25, 1.627, 0.251, 0, 0, -1, 0.25, 1.578, 0.251, -1, 0, 0]
    - [0.25, 1.358, 0.251, 0, 0, -1, 0.25, 1.309, 0.251, -1, 0, 0, 0.25, 1.088, 0.251, 0, 0, -1, 0.25, 1.039, 0.251, -1, 0, 0, 0.25, 0.818, 0.251, 0, 0, -1, 0.25, 0.769, 0.251, -1, 0, 0, 0.25, 0.548, 0.251, 0, 0, -1, 0.25, 0.498, 0.251, -1, 0, 0, 0.25, 0.28, 0.251, 0, 0, -1, 0.25, 0.249, 0.251, 0, -1, 0, 0.522, 0.249, 0.251, 0, -1, 0, 0.522, 0.249, 0.251, 0, 0, -1, 0.79, 0.249, 0.251, 0, -1, 0, 0.79, 0.249, 0.251, 0, 0, -1, 1.059, 0.249, 0.251, 0, -1, 0, 1.059, 0.249, 0.251, 0, 0, -1, 1.328, 0.249, 0.251, 0, -1, 0, 1.328, 0.249, 0.251, 0, 0, -1, 1.594, 0.249, 0.251, 0, -1, 0, 1.594, 0.249, 0.251, 0, 0, -1]
    - [1.776, 0.422, 0.251, 0, 0, -1, 1.765, 0.692, 0.251, 0, 0, -1, 1.758, 0.963, 0.251, 0, 0, -1, 1.756, 1.235, 0.251, 0, 0, -1, 1.754, 1.507, 0.251, 0, 0, -1, 1.752, 1.779, 0.251, 0, 0, -1, 1.63, 2.018, 0.251, 0, 0, -1, 1.432, 2.208, 0.251, 0, 0, -1, 1.253, 2.417, 0.251, 0, 0, -1, 1.08, 2.631, 0.251, 0, 0, -1, 0.909, 2.846, 0.251, 0, 0, -1, 0.738, 3.061, 0.251, 0, 0, -1, 0.568, 3.277, 0.251, 0, 0, -1, 0.471, 3.66, 0.251, 0, 0, -1, 0.725, 3.732, 0.251, 0, 0, -1, 0.988, 3.801, 0.251, 0, 0, -1, 1.251, 3.87, 0.251, 0, 0, -1, 1.515, 3.939, 0.251, 0, 0, -1, 1.675, 3.745, 0.251, 0, 0, -1, 1.679, 3.472, 0.251, 0, 0, -1]
    - [1.936, 2.742, 0.251, 0, 0, -1, 2.041, 2.488, 0.251, 0, 0, -1, 2.147, 2.234, 0.251, 0, 0, -1, 2.252, 1.98, 0.251, 0, 0, -1, 2.358, 1.726, 0.251, 0, 0, -1, 2.464, 1.473, 0.251, 0, 0, -1, 0.25, 1.929, 1.487, -1, 0, 0, 0.25, 1.966, 1.754, -1, 0, 0, 0.842, 2.607, 2.751, 0, 0, 1, 0.903, 2.868, 2.751, 0, 0, 1, 0.921, 3.14, 2.751, 0, 0, 1, 0.926, 3.411, 2.751, 0, 0, 1, 0.93, 3.681, 2.751, 0, 0, 1, 0.993, 3.946, 2.751, 0, 0, 1, 1.028, 4.214, 2.751, 0, 0, 1, 1.045, 4.486, 2.751, 0, 0, 1, 1.046, 4.757, 2.751, 0, 0, 1, 1.046, 5.029, 2.751, 0, 0, 1, 1.053, 5.301, 2.751, 0, 0, 1, 0.968, 5.749, 2.581, 0, 1, 0]
    - [0.956, 5.749, 2.329, 0, 1, 0, 0.961, 5.749, 2.057, 0, 1, 0, 0.95, 5.749, 1.786, 0, 1, 0, 0.984, 5.749, 1.517, 0, 1, 0, 1.025, 5.749, 1.248, 0, 1, 0, 1.033, 5.749, 0.977, 0, 1, 0, 1.029, 5.749, 0.705, 0, 1, 0, 1.03, 5.749, 0.433, 0, 1, 0, 0.991, 5.271, 0.251, 0, 0, -1, 0.968, 5, 0.251, 0, 0, -1, 0.965, 4.743, 0.251, 0, 0, -1, 1.18, 4.608, 0.251, 0, 0, -1, 1.449, 4.571, 0.251, 0, 0, -1, 1.718, 4.535, 0.251, 0, 0, -1, 1.972, 4.494, 0.251, 0, 0, -1, 1.765, 4.286, 0.251, 0, 0, -1, 1.293, 3.615, 0.251, 0, 0, -1, 1.159, 3.375, 0.251, 0, 0, -1, 1.026, 3.134, 0.251, 0, 0, -1, 0.749, 2.63, 0.251, 0, 0, -1]
    - [0.616, 2.39, 0.251, 0, 0, -1, 0.469, 1.766, 0.251, 0, 0, -1, 0.732, 1.739, 0.251, 0, 0, -1, 0.942, 1.6, 0.251, 0, 0, -1, 1.018, 1.342, 0.251, 0, 0, -1, 1.162, 1.112, 0.251, 0, 0, -1, 1.324, 0.893, 0.251, 0, 0, -1, 1.501, 0.686, 0.251, 0, 0, -1, 2.005, 0.292, 0.251, 0, 0, -1, 2.093, 0.25, 0.251, 0, -1, 0, 1.689, 0.249, 2.751, 0, -1, 0, 1.689, 0.249, 2.751, 0, 0, 1, 1.422, 0.249, 2.751, 0, -1, 0, 1.422, 0.249, 2.751, 0, 0, 1, 1.154, 0.249, 2.751, 0, -1, 0, 1.154, 0.249, 2.751, 0, 0, 1, 9.652, 0.25, 1.243, 0, -1, 0, 9.75, 0.25, 1.491, 0, -1, 0, 9.75, 0.25, 1.491, 1, 0, 0]
  tried:
    - [9.75, 0.251, 1, 9.75, 0.251, 0.252, 9.75, 1, 1, 9.75, 3, 1, 9.75, 0.25, 2.75, 9.75, 5.75, 2.75, 9.75, 5.75, 1, 9.75, 5, 1, 9.75, 4, 1, 9.75, 2, 0.251, 9.75, 3, 0.251, 9.75, 1, 0.252, 9.749, 4, 0.251, 9.749, 5, 0.251, 9.749, 5.75, 0.251, 9.75, 5, 2.75, 8.75, 5, 2.75, 9.75, 4, 2.75, 8.75, 4, 2.75, 8.75, 5.75, 2.75, 9.75, 3, 2.75, 8.75, 3, 2.75, 9.75, 2, 2.75, 9.75, 1, 2.75, 8.75, 1, 1, 8.75, 0.252, 1, 8.75, 2, 0.252, 8.75, 1, 0.252, 8.75, 0.251, 0.252, 8.75, 2, 2.75, 8.75, 1, 2.75, 8.75, 0.25, 2.75, 6.75, 1, 2, 6.75, 1, 1, 6.75, 2, 2.75, 6.75, 1, 2.75, 6.75, 0.25, 2.75, 6.75, 3, 0.25, 7.75, 0.25, 0.25, 7.75, 0.25, 1]
    - [7.75, 1, 2, 7.75, 3, 0.25, 7.75, 1, 1, 7.75, 2, 0.25, 6.75, 1, 0.25, 6.75, 2, 0.25, 6.75, 0.25, 0.25, 6.75, 4, 0.25, 4.75, 1, 2, 5.75, 0.25, 2.751, 5.75, 1, 2, 5.75, 2, 2.751, 4.75, 2, 2.751, 5.75, 1, 2.751, 7.75, 2, 2.75, 7.75, 1, 2.75, 7.75, 0.25, 2.75, 7.75, 1, 0.25, 5.75, 1, 1, 4.75, 1, 1, 7.75, 4, 1, 7.75, 3, 1, 6.75, 3, 1, 6.75, 0.25, 1, 5.75, 0.25, 0.252, 5.75, 2, 0.252, 4.75, 2, 0.252, 5.75, 1, 0.252, 4.75, 1, 0.252, 1.75, 5.749, 0.251, 1.033, 5.749, 0.251, 1.025, 5.749, 0.558, 1.062, 5.749, 1, 3.75, 5.75, 1, 3.75, 5, 1, 2.75, 5.75, 1, 2.75, 5, 1, 3.75, 5.749, 0.251, 3.75, 5, 0.251, 2.75, 5.749, 0.251]
    - [2.75, 5, 0.251, 5.75, 5.75, 0.252, 5.75, 5, 0.252, 5.75, 4, 0.252, 5.75, 3, 0.252, 4.75, 5, 1, 4.75, 4, 1, 5.75, 5.75, 1, 5.75, 5, 1, 5.75, 4, 1, 4.75, 3, 1, 4.75, 3, 0.252, 4.75, 5.75, 1, 4.75, 5.75, 0.252, 4.75, 5, 0.252, 6.75, 5.75, 2, 5.75, 5.75, 2, 5.75, 3, 2, 4.75, 5.75, 2, 0.942, 5.749, 1.576, 0.968, 5.749, 1.891, 0.25, 5.75, 2, 2.75, 5, 2, 1.75, 5, 2, 0.25, 5, 2, 5.75, 4, 2, 4.75, 4, 2, 3.75, 4, 2, 2.75, 4, 2, 4.75, 3, 2, 3.75, 3, 2, 2.75, 3, 2, 1.75, 4, 2, 1.75, 5.75, 2, 2.75, 5.75, 2, 3.75, 5.75, 2, 0.75, 3, 2, 0.25, 4, 2, 0.25, 3, 2, 0.942, 5.749, 2.529]
    - [1.059, 5.583, 2.751, 1.044, 5.151, 2.751, 1.06, 4.718, 2.751, 1.06, 4.224, 2.751, 6.75, 4, 2.751, 5.75, 4, 2.751, 5.75, 3, 2.751, 4.75, 4, 2.751, 5.75, 5.75, 2.751, 4.75, 5.75, 2.751, 5.75, 5, 2.751, 4.75, 5, 2.751, 3.75, 3, 2.751, 4.75, 3, 2.751, 3.75, 5.75, 2.751, 3.75, 5, 2.751, 3.75, 4, 2.751, 0.919, 3.805, 2.751, 0.942, 3.443, 2.751, 2.105, 4.482, 0.251, 1.75, 5, 0.251, 1.75, 4, 0.251, 0.939, 4.658, 0.251, 3.75, 4, 1, 3.75, 3, 1, 2.75, 3, 1, 1.75, 3, 1, 0.25, 5, 1, 0.25, 4, 1, 2.75, 4, 1, 1.75, 5, 1, 1.75, 4, 1, 3.75, 3, 0.251, 3.75, 4, 0.251, 4.75, 4, 0.252, 2.75, 4, 0.251, 2.75, 3, 0.251, 0.25, 3, 0.251, 0.25, 4, 0.251, 0.249, 5, 0.251]
    - [8.75, 5.75, 0.251, 8.75, 4, 0.252, 8.75, 3, 0.252, 8.75, 5, 0.251, 7.75, 4, 0.25, 7.75, 4, 2.75, 7.75, 3, 2.75, 7.75, 4, 2, 7.75, 3, 2, 8.75, 4, 1, 8.75, 3, 1, 8.75, 5.75, 1, 7.75, 5.75, 1, 8.75, 5, 1, 7.75, 5, 1, 7.75, 5.75, 2.75, 7.75, 5, 2.75, 6.75, 5.75, 2.751, 6.75, 5, 2.751, 6.75, 5.75, 1, 6.75, 5, 1, 6.75, 4, 1, 6.75, 3, 2.75, 6.75, 4, 2, 6.75, 3, 2, 7.75, 5, 0.25, 7.75, 5.75, 0.25, 6.75, 5.75, 0.25, 6.75, 5, 0.25, 0.959, 0.249, 2.751, 2.75, 0.249, 2.751, 1.75, 1, 2.751, 1.75, 0.249, 2.751, 1.295, 0.249, 2.751, 0.25, 2, 2.752, 0.252, 4, 2.752, 0.251, 3, 2.752, 0.941, 2.709, 2.751, 0.75, 1, 2.752, 0.25, 1, 2.752]
    - [0.25, 0.25, 2.752, 2.75, 1, 1, 0.252, 5.752, 1, 1.75, 5.75, 1, 5.75, 3, 1, 1.75, 1, 1, 0.251, 5.752, 0.252, 0.25, 2, 2, 0.25, 3, 1, 0.25, 2, 1, 5.75, 0.25, 1, 5.75, 0.25, 2, 4.75, 0.25, 2.751, 4.75, 0.25, 2, 4.75, 0.25, 0.252, 2.75, 1, 0.251, 2.75, 0.249, 0.251, 2.75, 0.249, 1, 3.75, 0.25, 2.751, 3.75, 0.25, 2, 2.75, 0.249, 2, 4.75, 0.25, 1, 3.75, 1, 0.251, 3.75, 1, 1, 3.75, 0.25, 0.251, 3.75, 0.25, 1, 8.75, 4, 2, 8.75, 3, 2, 8.75, 2, 2, 8.75, 1, 2, 8.75, 5.75, 2, 8.75, 5, 2, 7.75, 5.75, 2, 7.75, 5, 2, 9.75, 5, 2, 9.75, 4, 2, 9.75, 3, 2, 6.75, 5, 2, 9.75, 5.75, 2, 5.75, 5, 2]
    - [4.75, 5, 2, 3.75, 5, 2, 2.75, 1, 2.751, 3.75, 2, 2.751, 4.75, 1, 2.751, 3.75, 1, 2.751, 2.75, 4, 2.752, 2.75, 3, 2.752, 2.75, 2, 2.752, 1.75, 4, 2.752, 1.75, 2, 2.752, 0.253, 5.754, 2.752, 0.252, 5, 2.752, 1.75, 5.75, 2.752, 2.75, 5.75, 2.752, 2.75, 5, 2.752, 1.75, 5, 2.752, 3.75, 2, 0.251, 2.75, 2, 0.251, 1.75, 2, 0.251, 1.067, 1.161, 0.251, 2.256, 0.25, 0.251, 0.94, 1.724, 0.251, 0.25, 1, 0.251, 0.25, 2, 0.251, 1.75, 1, 0.251, 1.75, 0.249, 0.251, 1.75, 0.249, 1, 0.25, 0.249, 0.251, 0.25, 1, 1, 0.251, 0.249, 1, 7.75, 2, 2, 7.75, 0.25, 2, 6.75, 2, 2, 6.75, 0.25, 2, 5.75, 2, 2, 0.25, 1, 2, 2.75, 2, 2, 1.75, 2, 2, 1.75, 1, 2]
    - [0.25, 0.25, 2, 9.75, 2, 2, 9.75, 1, 2, 9.75, 0.25, 2, 8.75, 0.251, 2, 2.75, 1, 2, 3.75, 1, 2, 4.75, 2, 2, 3.75, 2, 2, 1.75, 0.25, 2]
