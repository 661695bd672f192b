version: 1
frame: map
regions:
  - name: room_1
    environment: air
    bounds:
      - {min: [2.676, -0.154, 0.1], max: [10.457, 6.228, 2.893], yaw: -0.4398}
    nodes:
      n0: [2, 2, 1]
      n9: [3.112, 2, 1]
      n19: [4.287, 2, 1]
      n23: [4.688, 2, 1]
      n25: [4.855, 2.114, 1]
      n28: [5.056, 2.338, 1]
      n30: [5.25, 2.389, 1]
      n36: [5.926, 2.079, 1]
      n38: [6.09, 2.181, 1]
      n40: [6.143, 2.418, 1]
      n51: [6.593, 3.503, 1]
      n61: [7.107, 4.614, 1]
      n64: [7.335, 4.582, 1]
      n68: [7.572, 4.26, 1]
      n69: [7.632, 4.179, 1]
      n416: [7.77, 4.372, 1]
      n71: [7.771, 4.004, 1]
      n418: [7.672, 3.959, 1]
      n70: [7.691, 4.099, 1]
      n72: [7.877, 3.94, 1]
      n73: [7.986, 3.879, 1]
      n84: [9.003, 3.342, 1]
      n92: [9.882, 2.92, 1]
      n94: [9.949, 2.712, 1]
      n97: [9.735, 2.481, 1]
      n99: [9.575, 2.361, 1]
      n462: [9.785, 2.261, 1]
      n100: [9.495, 2.301, 1]
      n460: [9.344, 2.347, 1]
      n102: [9.342, 2.143, 1]
      n105: [9.195, 1.881, 1]
      n115: [8.675, 0.884, 1]
      n120: [8.403, 0.321, 1]
      n122: [8.217, 0.25, 1]
      n124: [7.998, 0.301, 1]
      n125: [7.902, 0.381, 1]
      n127: [7.711, 0.542, 1]
      n136: [6.88, 0.999, 1]
      n147: [5.868, 1.49, 1]
      n149: [5.665, 1.45, 1]
      n152: [5.512, 1.169, 1]
      n154: [5.45, 0.967, 1]
      n158: [5.45, 0.505, 1]
      n162: [5.45, 0.293, 1.199]
      n169: [5.45, 0.626, 1.957]
      n173: [5.45, 0.651, 2.435]
      n178: [5.45, 0.862, 2.497]
      n182: [5.45, 1.092, 2.095]
      n184: [5.45, 1.307, 2.029]
      n190: [5.431, 2.024, 2.005]
      n192: [5.448, 2.241, 2.07]
      n194: [5.45, 2.45, 2.143]
      n198: [5.439, 2.906, 2.026]
      n202: [5.45, 3.367, 2.004]
      n212: [5.457, 4.554, 2]
      n213: [5.517, 4.651, 2]
      n215: [5.705, 4.75, 2]
      n222: [6.538, 4.75, 2]
      n224: [6.776, 4.75, 2]
      n226: [6.979, 4.65, 2]
      n227: [7.072, 4.567, 2]
      n342: [6.985, 4.416, 2]
      n343: [7.142, 4.641, 2]
      n228: [7.166, 4.484, 2]
      n232: [7.541, 4.153, 2]
      n234: [7.729, 3.989, 2]
      n242: [8.57, 3.546, 2]
      n253: [9.607, 3.049, 2]
      n255: [9.833, 2.942, 2]
      n257: [9.95, 2.78, 2]
      n261: [9.95, 2.311, 2]
      n263: [9.865, 2.114, 2]
      n274: [9.033, 1.394, 2]
      n275: [8.945, 1.307, 2]
      n285: [8.444, 0.385, 2]
      n287: [8.298, 0.25, 2]
      n295: [7.351, 0.25, 2]
      n300: [6.768, 0.255, 2]
      n302: [6.66, 0.428, 2]
      n306: [6.618, 0.826, 2]
      n307: [6.607, 0.925, 2]
      n309: [6.655, 1.14, 2]
      n317: [6.954, 1.909, 2]
      n324: [7.317, 2.705, 2]
      n326: [7.344, 2.931, 2]
      n332: [6.713, 3.294, 2]
      n334: [6.621, 3.488, 2]
      n336: [6.695, 3.726, 2]
      n345: [7.337, 4.75, 2]
      n347: [7.573, 4.75, 2]
      n357: [8.767, 4.75, 2]
      n360: [9.121, 4.725, 2]
      n364: [9.558, 4.483, 2]
      n366: [9.756, 4.331, 2]
      n375: [9.95, 4.38, 2]
      n377: [9.95, 4.626, 2]
      n379: [9.95, 4.75, 1.892]
      n384: [9.95, 4.75, 1.333]
      n391: [9.95, 4.75, 0.53]
      n395: [9.767, 4.75, 0.458]
      n396: [9.68, 4.75, 0.54]
      n398: [9.506, 4.75, 0.704]
      n400: [9.332, 4.75, 0.866]
      n402: [9.116, 4.75, 0.946]
      n406: [8.642, 4.75, 0.988]
      n412: [7.938, 4.745, 0.999]
      n414: [7.817, 4.567, 1]
      n426: [7.486, 3.18, 1]
      n434: [7.126, 2.329, 1]
      n436: [7.103, 2.102, 1]
      n443: [7.711, 1.744, 1]
      n445: [7.919, 1.746, 1]
      n447: [8.039, 1.951, 1]
      n451: [8.271, 2.39, 1]
      n453: [8.475, 2.45, 1]
      n464: [9.95, 2.132, 1]
      n466: [10.001, 1.904, 1]
      n467: [10.06, 1.794, 1]
      n469: [10.267, 1.71, 1]
    links:
      - {between: [n0, n9], max_radius: 0.25}
      - {between: [n9, n19], max_radius: 0.25}
      - {between: [n19, n23], max_radius: 0.25}
      - {between: [n23, n25], max_radius: 0.25}
      - {between: [n25, n28], max_radius: 0.25}
      - {between: [n28, n30], max_radius: 0.25}
      - {between: [n30, n36], max_radius: 0.25}
      - {between: [n36, n38], max_radius: 0.25}
      - {between: [n38, n40], max_radius: 0.25}
      - {between: [n40, n51], max_radius: 0.25}
      - {between: [n51, n61], max_radius: 0.25}
      - {between: [n61, n64], max_radius: 0.25}
      - {between: [n64, n68], max_radius: 0.25}
      - {between: [n68, n69], max_radius: 0.25}
      - {between: [n68, n416], max_radius: 0.25}
      - {between: [n69, n71], max_radius: 0.25}
      - {between: [n69, n418], max_radius: 0.25}
      - {between: [n70, n71], max_radius: 0.25}
      - {between: [n70, n416], max_radius: 0.25}
      - {between: [n70, n418], max_radius: 0.25}
      - {between: [n71, n72], max_radius: 0.25}
      - {between: [n72, n73], max_radius: 0.25}
      - {between: [n72, n418], max_radius: 0.25}
      - {between: [n73, n84], max_radius: 0.25}
      - {between: [n84, n92], max_radius: 0.25}
      - {between: [n92, n94], max_radius: 0.25}
      - {between: [n94, n97], max_radius: 0.25}
      - {between: [n97, n99], max_radius: 0.25}
      - {between: [n97, n462], max_radius: 0.25}
      - {between: [n99, n100], max_radius: 0.25}
      - {between: [n99, n460], max_radius: 0.25}
      - {between: [n100, n102], max_radius: 0.25}
      - {between: [n100, n460], max_radius: 0.25}
      - {between: [n100, n462], max_radius: 0.25}
      - {between: [n102, n105], max_radius: 0.25}
      - {between: [n102, n460], max_radius: 0.25}
      - {between: [n105, n115], max_radius: 0.25}
      - {between: [n115, n120], max_radius: 0.25}
      - {between: [n120, n122], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n122, n124], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n124, n125], max_radius: 0.25}
      - {between: [n125, n127], max_radius: 0.25}
      - {between: [n127, n136], max_radius: 0.25}
      - {between: [n136, n147], max_radius: 0.25}
      - {between: [n147, n149], max_radius: 0.25}
      - {between: [n149, n152], max_radius: 0.25}
      - {between: [n152, n154], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n154, n158], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n158, n162], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n162, n169], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n169, n173], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n173, n178], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n178, n182], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n182, n184], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n184, n190], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n190, n192], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n192, n194], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n194, n198], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n198, n202], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n202, n212], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n212, n213], max_radius: 0.25}
      - {between: [n213, n215], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n215, n222], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n222, n224], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n224, n226], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n226, n227], max_radius: 0.25}
      - {between: [n226, n342], max_radius: 0.25}
      - {between: [n226, n343], max_radius: 0.25}
      - {between: [n227, n228], max_radius: 0.25}
      - {between: [n227, n342], max_radius: 0.25}
      - {between: [n227, n343], max_radius: 0.25}
      - {between: [n228, n232], max_radius: 0.25}
      - {between: [n228, n342], max_radius: 0.25}
      - {between: [n228, n343], max_radius: 0.25}
      - {between: [n232, n234], max_radius: 0.25}
      - {between: [n234, n242], max_radius: 0.25}
      - {between: [n242, n253], max_radius: 0.25}
      - {between: [n253, n255], max_radius: 0.25}
      - {between: [n255, n257], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n257, n261], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n261, n263], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n263, n274], max_radius: 0.25}
      - {between: [n274, n275], max_radius: 0.25}
      - {between: [n275, n285], max_radius: 0.25}
      - {between: [n285, n287], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n287, n295], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n295, n300], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n300, n302], max_radius: 0.25}
      - {between: [n302, n306], max_radius: 0.25}
      - {between: [n306, n307], max_radius: 0.25}
      - {between: [n307, n309], max_radius: 0.25}
      - {between: [n309, n317], max_radius: 0.25}
      - {between: [n317, n324], max_radius: 0.25}
      - {between: [n324, n326], max_radius: 0.25}
      - {between: [n326, n332], max_radius: 0.25}
      - {between: [n332, n334], max_radius: 0.25}
      - {between: [n334, n336], max_radius: 0.25}
      - {between: [n336, n342], max_radius: 0.25}
      - {between: [n343, n345], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n345, n347], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n347, n357], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n357, n360], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n360, n364], max_radius: 0.25}
      - {between: [n364, n366], max_radius: 0.25}
      - {between: [n366, n375], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n375, n377], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n377, n379], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n379, n384], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n384, n391], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n391, n395], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n395, n396], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n395, n398], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n396, n398], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n398, n400], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n400, n402], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n402, n406], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n406, n412], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n412, n414], max_radius: 0.25}
      - {between: [n414, n416], max_radius: 0.25}
      - {between: [n418, n426], max_radius: 0.25}
      - {between: [n426, n434], max_radius: 0.25}
      - {between: [n434, n436], max_radius: 0.25}
      - {between: [n436, n443], max_radius: 0.25}
      - {between: [n443, n445], max_radius: 0.25}
      - {between: [n445, n447], max_radius: 0.25}
      - {between: [n447, n451], max_radius: 0.25}
      - {between: [n451, n453], max_radius: 0.25}
      - {between: [n453, n460], max_radius: 0.25}
      - {between: [n462, n464], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n464, n466], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n466, n467], max_radius: 0.25}
      - {between: [n467, n469], max_radius: 0.25}
  - name: room_2
    environment: air
    bounds:
      - {min: [9.716, -0.68, 0.8], max: [16.082, 5.695, 2.991], yaw: -0.4398}
    nodes:
      n471: [10.467, 1.71, 1]
      n476: [10.983, 1.698, 1]
      n478: [11.087, 1.521, 1]
      n475: [10.867, 1.71, 1]
      n477: [11.069, 1.625, 1]
      n479: [11.058, 1.401, 1]
      n489: [10.654, 0.432, 1]
      n491: [10.731, 0.25, 1]
      n499: [11.669, 0.25, 1]
      n507: [12.625, 0.25, 1]
      n510: [12.984, 0.25, 1]
      n509: [12.864, 0.25, 1]
      n514: [13.461, 0.25, 1]
      n519: [14.058, 0.25, 1]
      n520: [14.178, 0.25, 1]
      n527: [15.014, 0.25, 1]
      n529: [15.15, 0.35, 1]
      n539: [15.15, 1.501, 1]
      n544: [15.15, 2.095, 1]
      n546: [15.029, 2.242, 1]
      n549: [14.658, 2.237, 1]
      n555: [13.908, 2.226, 1]
      n559: [13.511, 2.373, 1]
      n569: [12.475, 2.811, 1]
      n578: [11.455, 3.284, 1]
      n585: [10.753, 3.614, 1]
      n587: [10.653, 3.766, 1]
      n589: [10.742, 3.994, 1]
      n594: [11.049, 4.536, 1]
      n596: [11.227, 4.711, 1]
      n598: [11.45, 4.75, 1]
      n608: [12.644, 4.75, 1]
      n618: [13.838, 4.75, 1]
      n628: [15.031, 4.75, 1]
      n630: [15.147, 4.75, 1.115]
      n637: [15.019, 4.75, 1.929]
      n638: [15.016, 4.75, 2.049]
      n643: [15.001, 4.75, 2.647]
      n645: [14.886, 4.75, 2.75]
      n648: [14.559, 4.75, 2.75]
      n658: [13.411, 4.75, 2.75]
      n668: [12.263, 4.75, 2.75]
      n678: [11.115, 4.75, 2.75]
      n681: [10.771, 4.75, 2.75]
      n683: [10.65, 4.635, 2.75]
      n689: [10.65, 3.962, 2.75]
      n699: [10.65, 2.816, 2.75]
      n709: [10.65, 1.668, 2.75]
      n719: [10.65, 0.52, 2.75]
      n722: [10.747, 0.25, 2.75]
      n729: [11.532, 0.25, 2.75]
      n735: [12.22, 0.25, 2.75]
      n737: [12.416, 0.25, 2.69]
      n739: [12.552, 0.25, 2.504]
      n743: [12.79, 0.25, 2.102]
      n745: [12.698, 0.25, 1.942]
      n749: [12.239, 0.25, 1.978]
      n759: [11.042, 0.25, 1.999]
      n761: [10.799, 0.25, 2]
      n763: [10.65, 0.363, 2]
      n768: [10.645, 0.952, 2]
      n769: [10.626, 1.07, 1.994]
      n770: [10.634, 1.177, 2.011]
      n772: [10.622, 1.403, 1.985]
      n774: [10.526, 1.597, 1.884]
      n776: [10.48, 1.798, 1.863]
      n779: [10.714, 1.969, 1.932]
      n783: [11.196, 2.093, 1.975]
      n785: [11.435, 2.088, 1.988]
      n789: [11.81, 1.951, 1.993]
      n799: [12.869, 1.504, 1.999]
      n801: [13.097, 1.402, 2]
      n803: [13.301, 1.446, 2]
      n809: [13.652, 2.105, 2]
      n817: [14.072, 2.979, 2.006]
      n819: [14.126, 3.092, 2.167]
      n826: [14.141, 3.123, 3.041]
    links:
      - {between: [n471, n476], max_radius: 0.25}
      - {between: [n476, n478], max_radius: 0.25}
      - {between: [n471, n475], max_radius: 0.25}
      - {between: [n475, n477], max_radius: 0.25}
      - {between: [n477, n479], max_radius: 0.25}
      - {between: [n478, n479], max_radius: 0.25}
      - {between: [n479, n489], max_radius: 0.25}
      - {between: [n489, n491], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n491, n499], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n499, n507], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n507, n510], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n507, n509], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n509, n510], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n510, n514], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n514, n519], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n514, n520], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n519, n520], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n520, n527], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n527, n529], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n529, n539], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n539, n544], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n544, n546], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n546, n549], max_radius: 0.25}
      - {between: [n549, n555], max_radius: 0.25}
      - {between: [n555, n559], max_radius: 0.25}
      - {between: [n559, n569], max_radius: 0.25}
      - {between: [n569, n578], max_radius: 0.25}
      - {between: [n578, n585], max_radius: 0.25}
      - {between: [n585, n587], max_radius: 0.25}
      - {between: [n587, n589], max_radius: 0.25}
      - {between: [n589, n594], max_radius: 0.25}
      - {between: [n594, n596], max_radius: 0.25}
      - {between: [n596, n598], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n598, n608], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n608, n618], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n618, n628], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n628, n630], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n630, n637], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n637, n638], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n638, n643], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n643, n645], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n645, n648], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n648, n658], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n658, n668], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n668, n678], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n678, n681], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n681, n683], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n683, n689], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n689, n699], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n699, n709], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n709, n719], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n719, n722], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n722, n729], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n729, n735], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n735, n737], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n737, n739], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n739, n743], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n743, n745], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n745, n749], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n749, n759], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n759, n761], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n761, n763], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n763, n768], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n768, n769], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n768, n770], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n769, n770], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n770, n772], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n772, n774], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n774, n776], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n776, n779], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n779, n783], max_radius: 0.25}
      - {between: [n783, n785], max_radius: 0.25}
      - {between: [n785, n789], max_radius: 0.25}
      - {between: [n789, n799], max_radius: 0.25}
      - {between: [n799, n801], max_radius: 0.25}
      - {between: [n801, n803], max_radius: 0.25}
      - {between: [n803, n809], max_radius: 0.25}
      - {between: [n809, n817], max_radius: 0.25}
      - {between: [n817, n819], max_radius: 0.25}
      - {between: [n819, n826], max_radius: 0.25}
  - name: room_3
    environment: air
    bounds:
      - {min: [10.677, -0.911, 3.216], max: [16.043, 5.468, 6.15], yaw: -0.4398}
    nodes:
      n827: [14.141, 3.123, 3.166]
      n828: [14.141, 3.123, 3.291]
      n839: [14.141, 3.124, 4.491]
      n843: [14.141, 3.124, 4.891]
      n852: [14.141, 3.124, 5.791]
      n851: [14.141, 3.124, 5.691]
      n854: [14.103, 3.043, 5.95]
      n861: [13.754, 2.3, 5.95]
      n871: [13.244, 1.218, 5.95]
      n879: [12.837, 0.353, 5.95]
      n881: [12.683, 0.25, 5.95]
      n882: [12.581, 0.25, 5.95]
      n884: [12.392, 0.327, 5.95]
      n1249: [12.111, 0.312, 5.95]
      n887: [12.159, 0.595, 5.95]
      n889: [11.989, 0.757, 5.95]
      n1247: [12.253, 0.75, 5.95]
      n891: [11.78, 0.873, 5.95]
      n901: [10.715, 1.416, 5.95]
      n903: [10.699, 1.594, 5.95]
      n909: [11.266, 2.013, 5.95]
      n911: [11.423, 2.183, 5.95]
      n921: [11.979, 3.241, 5.95]
      n931: [12.493, 4.321, 5.95]
      n934: [12.647, 4.646, 5.95]
      n936: [12.803, 4.75, 5.95]
      n938: [13.014, 4.75, 5.95]
      n941: [13.336, 4.638, 5.95]
      n951: [14.406, 4.107, 5.95]
      n957: [15.055, 3.8, 5.95]
      n959: [15.15, 3.645, 5.95]
      n961: [15.15, 3.427, 5.95]
      n965: [15.096, 2.962, 5.95]
      n967: [15.029, 2.736, 5.95]
      n971: [14.839, 2.296, 5.95]
      n981: [14.343, 1.208, 5.95]
      n987: [14.039, 0.558, 5.95]
      n988: [13.988, 0.45, 5.95]
      n996: [14.114, 0.25, 5.95]
      n989: [13.937, 0.342, 5.95]
      n991: [13.782, 0.25, 5.95]
      n1003: [14.918, 0.25, 5.95]
      n1006: [15.15, 0.363, 5.95]
      n1014: [15.15, 1.238, 5.95]
      n1022: [15.15, 2.15, 5.945]
      n1024: [15.15, 2.319, 5.805]
      n1029: [15.15, 2.574, 5.266]
      n1031: [15.15, 2.644, 5.046]
      n1034: [15.15, 2.37, 4.952]
      n1043: [15.15, 1.293, 4.997]
      n1050: [15.15, 0.441, 4.998]
      n1052: [15.062, 0.25, 5.001]
      n1053: [14.957, 0.25, 5.001]
      n1063: [13.764, 0.25, 5]
      n1073: [12.569, 0.25, 5]
      n1077: [12.095, 0.252, 5]
      n1079: [11.908, 0.388, 5]
      n1083: [11.558, 0.746, 5]
      n1087: [11.209, 1.103, 5]
      n1093: [10.667, 1.41, 5]
      n1095: [10.724, 1.617, 5]
      n1101: [11.329, 2.059, 5]
      n1103: [11.446, 2.249, 5]
      n1114: [11.975, 3.241, 5]
      n1126: [12.494, 4.323, 5]
      n1130: [12.665, 4.685, 5]
      n1132: [12.864, 4.75, 5]
      n1137: [13.459, 4.75, 5]
      n1147: [14.653, 4.75, 5]
      n1150: [15.011, 4.75, 5]
      n1152: [15.15, 4.65, 5]
      n1157: [15.15, 4.064, 5]
      n1163: [15.148, 3.351, 5]
      n1165: [15.007, 3.178, 5]
      n1167: [14.846, 3.059, 5]
      n1178: [13.963, 2.403, 5]
      n1180: [13.809, 2.245, 5]
      n1189: [13.352, 1.451, 5]
      n1191: [13.132, 1.441, 5]
      n1196: [12.554, 1.675, 5]
      n1198: [12.48, 1.879, 5]
      n1199: [12.529, 1.994, 5]
      n1210: [13.011, 3.065, 5]
      n1213: [13.138, 3.337, 5]
      n1215: [13.214, 3.502, 5.101]
      n1220: [13.227, 3.53, 5.715]
      n1221: [13.23, 3.536, 5.84]
      n1224: [13.14, 3.346, 5.95]
      n1231: [12.785, 2.59, 5.95]
      n1237: [12.479, 1.94, 5.95]
      n1241: [12.386, 1.468, 5.95]
      n1251: [11.927, 0.25, 5.95]
      n1254: [11.592, 0.25, 5.95]
      n1261: [10.773, 0.25, 5.95]
      n1264: [10.65, 0.25, 5.739]
      n1274: [10.65, 0.25, 4.596]
      n1278: [10.65, 0.252, 4.142]
      n1280: [10.65, 0.377, 3.991]
      n1284: [10.65, 0.843, 3.988]
      n1287: [10.674, 1.189, 3.997]
      n1419: [10.856, 0.965, 4]
      n1289: [10.813, 1.363, 3.998]
      n1423: [10.65, 1.574, 4]
      n1288: [10.749, 1.286, 3.997]
      n1420: [10.784, 1.067, 4]
      n1422: [10.65, 1.455, 4]
      n1290: [10.877, 1.44, 3.998]
      n1294: [11.196, 1.825, 3.999]
      n1296: [11.354, 2.018, 4]
      n1302: [11.644, 2.572, 4]
      n1305: [11.784, 2.837, 4]
      n1306: [11.839, 2.949, 4]
      n1315: [12.275, 3.903, 4]
      n1320: [12.487, 4.49, 4]
      n1322: [12.621, 4.701, 4]
      n1324: [12.822, 4.75, 4]
      n1325: [12.941, 4.75, 4]
      n1326: [13.06, 4.75, 4]
      n1335: [14.135, 4.75, 4]
      n1342: [14.983, 4.75, 4]
      n1344: [15.15, 4.656, 4]
      n1345: [15.15, 4.549, 4]
      n1355: [15.15, 3.355, 4]
      n1365: [15.15, 2.16, 4]
      n1375: [15.15, 0.963, 4]
      n1380: [15.15, 0.355, 4]
      n1382: [15.038, 0.25, 4]
      n1385: [14.688, 0.25, 4]
      n1395: [13.495, 0.25, 4]
      n1405: [12.301, 0.25, 4]
      n1409: [11.823, 0.25, 4]
      n1411: [11.598, 0.301, 4]
      n1416: [11.109, 0.688, 4]
      n1425: [10.65, 1.813, 4]
      n1426: [10.648, 1.932, 4]
      n1427: [10.603, 2.046, 4]
      n1428: [10.545, 2.128, 4]
      n1430: [10.412, 2.309, 4]
    links:
      - {between: [n827, n828], max_radius: 0.25}
      - {between: [n828, n839], max_radius: 0.25}
      - {between: [n839, n843], max_radius: 0.25}
      - {between: [n843, n852], max_radius: 0.25}
      - {between: [n843, n851], max_radius: 0.25}
      - {between: [n851, n852], max_radius: 0.25}
      - {between: [n852, n854], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n854, n861], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n861, n871], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n871, n879], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n879, n881], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n881, n882], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n882, n884], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n884, n1249], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n884, n887], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n887, n889], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n887, n1247], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n887, n1249], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n889, n1247], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n889, n891], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n891, n901], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n901, n903], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n903, n909], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n909, n911], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n911, n921], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n921, n931], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n931, n934], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n934, n936], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n936, n938], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n938, n941], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n941, n951], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n951, n957], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n957, n959], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n959, n961], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n961, n965], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n965, n967], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n967, n971], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n971, n981], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n981, n987], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n987, n988], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n988, n996], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n987, n989], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n989, n991], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n991, n996], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n996, n1003], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n1003, n1006], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n1006, n1014], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n1014, n1022], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n1022, n1024], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n1024, n1029], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n1029, n1031], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n1031, n1034], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n1034, n1043], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n1043, n1050], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n1050, n1052], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n1052, n1053], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n1053, n1063], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n1063, n1073], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n1073, n1077], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n1077, n1079], max_radius: 0.25}
      - {between: [n1079, n1083], max_radius: 0.25}
      - {between: [n1083, n1087], max_radius: 0.25}
      - {between: [n1087, n1093], max_radius: 0.25}
      - {between: [n1093, n1095], max_radius: 0.25}
      - {between: [n1095, n1101], max_radius: 0.25}
      - {between: [n1101, n1103], max_radius: 0.25}
      - {between: [n1103, n1114], max_radius: 0.25}
      - {between: [n1114, n1126], max_radius: 0.25}
      - {between: [n1126, n1130], max_radius: 0.25}
      - {between: [n1130, n1132], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n1132, n1137], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n1137, n1147], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n1147, n1150], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n1150, n1152], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n1152, n1157], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n1157, n1163], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n1163, n1165], max_radius: 0.25}
      - {between: [n1165, n1167], max_radius: 0.25}
      - {between: [n1167, n1178], max_radius: 0.25}
      - {between: [n1178, n1180], max_radius: 0.25}
      - {between: [n1180, n1189], max_radius: 0.25}
      - {between: [n1189, n1191], max_radius: 0.25}
      - {between: [n1191, n1196], max_radius: 0.25}
      - {between: [n1196, n1198], max_radius: 0.25}
      - {between: [n1198, n1199], max_radius: 0.25}
      - {between: [n1199, n1210], max_radius: 0.25}
      - {between: [n1210, n1213], max_radius: 0.25}
      - {between: [n1213, n1215], max_radius: 0.25}
      - {between: [n1215, n1220], max_radius: 0.25}
      - {between: [n1220, n1221], max_radius: 0.25}
      - {between: [n1221, n1224], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n1224, n1231], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n1231, n1237], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n1237, n1241], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n1241, n1247], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n1249, n1251], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n1251, n1254], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n1254, n1261], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n1261, n1264], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n1264, n1274], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n1274, n1278], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n1278, n1280], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n1280, n1284], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n1284, n1287], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n1284, n1419], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n1287, n1289], max_radius: 0.25}
      - {between: [n1287, n1423], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n1288, n1289], max_radius: 0.25}
      - {between: [n1288, n1420], max_radius: 0.25}
      - {between: [n1420, n1419], max_radius: 0.25}
      - {between: [n1288, n1422], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n1289, n1290], max_radius: 0.25}
      - {between: [n1290, n1294], max_radius: 0.25}
      - {between: [n1290, n1422], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n1294, n1296], max_radius: 0.25}
      - {between: [n1296, n1302], max_radius: 0.25}
      - {between: [n1302, n1305], max_radius: 0.25}
      - {between: [n1302, n1306], max_radius: 0.25}
      - {between: [n1305, n1306], max_radius: 0.25}
      - {between: [n1306, n1315], max_radius: 0.25}
      - {between: [n1315, n1320], max_radius: 0.25}
      - {between: [n1320, n1322], max_radius: 0.25}
      - {between: [n1322, n1324], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n1324, n1325], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n1324, n1326], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n1325, n1326], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n1326, n1335], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n1335, n1342], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n1342, n1344], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n1344, n1345], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n1345, n1355], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n1355, n1365], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n1365, n1375], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n1375, n1380], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n1380, n1382], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n1382, n1385], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n1385, n1395], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n1395, n1405], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n1405, n1409], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n1409, n1411], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n1411, n1416], max_radius: 0.25}
      - {between: [n1416, n1419], max_radius: 0.25}
      - {between: [n1422, n1423], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n1423, n1425], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n1425, n1426], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n1425, n1427], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n1427, n1428], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n1426, n1428], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n1428, n1430], max_radius: 0.25}
  - name: room_4
    environment: air
    bounds:
      - {min: [4.304, -0.576, 3.25], max: [10.407, 3.495, 4.2], yaw: -0.4398}
    nodes:
      n1432: [10.217, 2.388, 4]
      n1437: [9.721, 2.222, 4]
      n1440: [9.384, 2.15, 4]
      n1447: [8.565, 2.454, 4]
      n1458: [7.517, 2.929, 4]
      n1468: [6.453, 3.427, 4]
      n1478: [5.48, 3.885, 4]
      n1479: [5.379, 3.926, 4]
      n1481: [5.305, 3.721, 4]
      n1486: [5.241, 3.226, 4]
      n1490: [5.539, 2.932, 4]
      n1493: [5.689, 2.676, 4]
      n1497: [5.483, 2.225, 4]
      n1500: [5.45, 1.882, 4]
      n1510: [5.45, 0.687, 4]
      n1511: [5.45, 0.567, 4]
      n1515: [5.64, 0.423, 4]
      n1523: [6.272, 0.913, 4]
      n1525: [6.444, 1.056, 4]
      n1534: [6.898, 1.862, 4]
      n1536: [7.083, 1.973, 4]
      n1544: [7.907, 1.629, 4]
      n1552: [8.672, 1.269, 4]
      n1555: [8.68, 0.977, 4]
      n1561: [8.401, 0.335, 4]
      n1563: [8.238, 0.25, 4]
      n1565: [8.002, 0.25, 4]
      n1575: [6.813, 0.25, 3.997]
      n1577: [6.686, 0.25, 3.863]
      n1580: [6.808, 0.25, 3.55]
      n1583: [6.972, 0.25, 3.45]
      n1587: [7.42, 0.25, 3.45]
      n1597: [8.561, 0.25, 3.45]
      n1607: [9.707, 0.25, 3.45]
      n1610: [9.95, 0.36, 3.45]
      n1618: [9.95, 1.265, 3.45]
    links:
      - {between: [n1432, n1437], max_radius: 0.25}
      - {between: [n1437, n1440], max_radius: 0.25}
      - {between: [n1440, n1447], max_radius: 0.25}
      - {between: [n1447, n1458], max_radius: 0.25}
      - {between: [n1458, n1468], max_radius: 0.25}
      - {between: [n1468, n1478], max_radius: 0.25}
      - {between: [n1478, n1479], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n1478, n1481], max_radius: 0.25}
      - {between: [n1479, n1481], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n1481, n1486], max_radius: 0.25}
      - {between: [n1486, n1490], max_radius: 0.25}
      - {between: [n1490, n1493], max_radius: 0.25}
      - {between: [n1493, n1497], max_radius: 0.25}
      - {between: [n1497, n1500], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n1500, n1510], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n1510, n1511], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n1511, n1515], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n1515, n1523], max_radius: 0.25}
      - {between: [n1523, n1525], max_radius: 0.25}
      - {between: [n1525, n1534], max_radius: 0.25}
      - {between: [n1534, n1536], max_radius: 0.25}
      - {between: [n1536, n1544], max_radius: 0.25}
      - {between: [n1544, n1552], max_radius: 0.25}
      - {between: [n1552, n1555], max_radius: 0.25}
      - {between: [n1555, n1561], max_radius: 0.25}
      - {between: [n1561, n1563], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n1563, n1565], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n1565, n1575], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n1575, n1577], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n1577, n1580], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n1580, n1583], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n1583, n1587], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n1587, n1597], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n1597, n1607], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n1607, n1610], cost_factor: 1.02, max_radius: 0.25}
      - {between: [n1610, n1618], cost_factor: 1.02, max_radius: 0.25}
pipes:
  - {name: door_469to471, from: n469, to: n471, at: [10.367, 1.71, 1], max_radius: 0.25}
  - {name: door_826to827, from: n826, to: n827, at: [14.141, 3.123, 3.103], max_radius: 0.25}
  - {name: door_1430to1432, from: n1430, to: n1432, at: [10.315, 2.348, 4], max_radius: 0.25}
