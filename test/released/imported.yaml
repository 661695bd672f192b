version: 1
frame: map
regions:
  - name: room_1
    environment: air
    bounds:
      - {min: [0, 0, 0], max: [5.222, 5, 3.401]}
    nodes:
      n0: [1.5, 3.5, 3.1]
      n2: [5.1, 2.5, 1]
      n12: [1.6, 3.4, 1.6]
      n16: [1.5, 1.5, 1.5]
      n17: [2.6, 1.5, 1.5]
      n23: [3.5, 2.2, 1.5]
      n27: [2.4, 2.6, 1.5]
      n28: [3.3, 3.3, 1.5]
      n54: [3.6, 1.1, 1.1]
      n55: [1.1, 2.5, 1.1]
      n61: [2.4, 3.9, 1]
      n62: [4, 4, 1]
      n71: [0.9, 3.9, 0.9]
      n75: [4.1, 0.9, 2.1]
      n78: [2.5, 3.8, 2.1]
      n79: [4.1, 3.8, 2.1]
      n80: [0.9, 4.1, 2.1]
      n95: [0.9, 2.8, 2.2]
      n96: [0.8, 0.8, 0.8]
      n97: [2, 0.8, 0.8]
      n105: [0.8, 0.8, 2]
      n114: [2, 0.8, 2.2]
      n117: [4.2, 2.7, 2.2]
      n147: [4, 2.8, 0.7]
      n152: [4.4, 1.7, 0.6]
      n153: [2, 1.9, 0.6]
      n158: [3.3, 1.6, 2.4]
      n159: [2, 1.9, 2.4]
      n179: [4.4, 0.5, 0.5]
      n183: [3.1, 1.9, 0.5]
      n185: [1.9, 3, 0.5]
      n191: [3.2, 4.5, 1.6]
      n193: [3, 0.5, 1.8]
      n195: [0.5, 1.8, 2.5]
      n196: [2.9, 2.7, 2.5]
      n219: [3, 0.4, 0.4]
      n220: [0.4, 1.8, 0.4]
      n222: [0.4, 3, 0.4]
      n223: [3, 3.2, 0.4]
      n226: [3.1, 4.5, 0.4]
      n227: [1.6, 4.6, 0.4]
      n228: [1.7, 4.6, 1.5]
      n229: [4.6, 1.8, 1.7]
      n234: [1.8, 4.5, 2.6]
    links:
      - {between: [n223, n61], max_radius: 0.39}
      - {between: [n226, n61], max_radius: 0.39}
      - {between: [n54, n193], max_radius: 0.49}
      - {between: [n16, n17], max_radius: 1.49}
      - {between: [n23, n158], max_radius: 0.59}
      - {between: [n12, n95], max_radius: 0.8}
      - {between: [n16, n159], max_radius: 0.59}
      - {between: [n75, n158], max_radius: 0.59}
      - {between: [n227, n228], max_radius: 0.39}
      - {between: [n183, n153], max_radius: 0.49}
      - {between: [n153, n16], max_radius: 0.59}
      - {between: [n12, n78], max_radius: 0.89}
      - {between: [n80, n234], max_radius: 0.39}
      - {between: [n229, n75], max_radius: 0.39}
      - {between: [n229, n117], max_radius: 0.39}
      - {between: [n12, n80], max_radius: 0.89}
      - {between: [n79, n117], max_radius: 0.79}
      - {between: [n222, n55], max_radius: 0.39}
      - {between: [n61, n78], max_radius: 0.89}
      - {between: [n228, n234], max_radius: 0.39}
      - {between: [n227, n71], max_radius: 0.39}
      - {between: [n185, n153], max_radius: 0.49}
      - {between: [n97, n16], max_radius: 0.79}
      - {between: [n71, n12], max_radius: 0.89}
      - {between: [n61, n228], max_radius: 0.39}
      - {between: [n62, n28], max_radius: 0.99}
      - {between: [n16, n105], max_radius: 0.79}
      - {between: [n16, n114], max_radius: 0.79}
      - {between: [n23, n117], max_radius: 0.79}
      - {between: [n191, n78], max_radius: 0.49}
      - {between: [n78, n234], max_radius: 0.39}
      - {between: [n23, n28], max_radius: 1.49}
      - {between: [n62, n191], max_radius: 0.49}
      - {between: [n17, n193], max_radius: 0.49}
      - {between: [n28, n78], max_radius: 0.89}
      - {between: [n28, n79], max_radius: 0.89}
      - {between: [n223, n147], max_radius: 0.39}
      - {between: [n183, n54], max_radius: 0.49}
      - {between: [n185, n55], max_radius: 0.49}
      - {between: [n153, n97], max_radius: 0.59}
      - {between: [n147, n23], max_radius: 0.69}
      - {between: [n17, n27], max_radius: 1.49}
      - {between: [n193, n114], max_radius: 0.49}
      - {between: [n114, n159], max_radius: 0.59}
      - {between: [n95, n195], max_radius: 0.49}
      - {between: [n183, n23], max_radius: 0.49}
      - {between: [n152, n54], max_radius: 0.59}
      - {between: [n61, n12], max_radius: 0.99}
      - {between: [n228, n80], max_radius: 0.39}
      - {between: [n62, n79], max_radius: 0.89}
      - {between: [n27, n196], max_radius: 0.49}
      - {between: [n223, n185], max_radius: 0.39}
      - {between: [n152, n229], max_radius: 0.39}
      - {between: [n54, n75], max_radius: 0.89}
      - {between: [n27, n12], max_radius: 1.45}
      - {between: [n27, n28], max_radius: 1.49}
      - {between: [n17, n23], max_radius: 1.49}
      - {between: [n17, n158], max_radius: 0.59}
      - {between: [n223, n28], max_radius: 0.39}
      - {between: [n55, n12], max_radius: 1.09}
      - {between: [n222, n71], max_radius: 0.39}
      - {between: [n185, n61], max_radius: 0.49}
      - {between: [n219, n97], max_radius: 0.39}
      - {between: [n220, n96], max_radius: 0.39}
      - {between: [n54, n17], max_radius: 1.09}
      - {between: [n55, n16], max_radius: 1.09}
      - {between: [n17, n159], max_radius: 0.59}
      - {between: [n153, n17], max_radius: 0.59}
      - {between: [n105, n195], max_radius: 0.49}
      - {between: [n219, n54], max_radius: 0.39}
      - {between: [n55, n95], max_radius: 0.8}
      - {between: [n17, n114], max_radius: 0.79}
      - {between: [n97, n17], max_radius: 0.79}
      - {between: [n61, n191], max_radius: 0.49}
      - {between: [n179, n54], max_radius: 0.49}
      - {between: [n23, n27], max_radius: 1.49}
      - {between: [n152, n147], max_radius: 0.59}
      - {between: [n147, n28], max_radius: 0.69}
      - {between: [n54, n23], max_radius: 1.09}
      - {between: [n158, n196], max_radius: 0.49}
      - {between: [n147, n2], max_radius: 0.54}
      - {between: [n183, n17], max_radius: 0.49}
      - {between: [n185, n27], max_radius: 0.49}
      - {between: [n23, n229], max_radius: 0.39}
      - {between: [n226, n62], max_radius: 0.39}
      - {between: [n153, n55], max_radius: 0.59}
      - {between: [n61, n28], max_radius: 0.99}
      - {between: [n96, n105], max_radius: 0.79}
      - {between: [n220, n222], max_radius: 0.39}
      - {between: [n96, n97], max_radius: 0.79}
      - {between: [n226, n191], max_radius: 0.39}
      - {between: [n179, n152], max_radius: 0.49}
      - {between: [n193, n75], max_radius: 0.49}
      - {between: [n27, n159], max_radius: 0.59}
      - {between: [n185, n12], max_radius: 0.49}
      - {between: [n153, n27], max_radius: 0.59}
      - {between: [n28, n191], max_radius: 0.49}
      - {between: [n159, n196], max_radius: 0.49}
      - {between: [n228, n12], max_radius: 0.39}
      - {between: [n220, n55], max_radius: 0.39}
      - {between: [n96, n16], max_radius: 0.79}
      - {between: [n71, n80], max_radius: 0.89}
      - {between: [n105, n114], max_radius: 0.79}
      - {between: [n227, n61], max_radius: 0.39}
      - {between: [n71, n228], max_radius: 0.39}
      - {between: [n28, n196], max_radius: 0.49}
      - {between: [n78, n196], max_radius: 0.49}
      - {between: [n147, n62], max_radius: 0.69}
      - {between: [n191, n79], max_radius: 0.49}
      - {between: [n23, n196], max_radius: 0.49}
      - {between: [n228, n78], max_radius: 0.39}
      - {between: [n183, n147], max_radius: 0.49}
      - {between: [n28, n117], max_radius: 0.79}
      - {between: [n193, n158], max_radius: 0.49}
      - {between: [n95, n0], max_radius: 0.52}
      - {between: [n223, n226], max_radius: 0.39}
      - {between: [n80, n95], max_radius: 0.8}
      - {between: [n223, n183], max_radius: 0.39}
      - {between: [n80, n0], max_radius: 0.56}
      - {between: [n183, n152], max_radius: 0.49}
      - {between: [n158, n159], max_radius: 0.59}
      - {between: [n117, n196], max_radius: 0.49}
      - {between: [n27, n78], max_radius: 0.89}
      - {between: [n54, n229], max_radius: 0.39}
      - {between: [n55, n27], max_radius: 1.09}
      - {between: [n152, n23], max_radius: 0.59}
      - {between: [n223, n27], max_radius: 0.39}
      - {between: [n61, n27], max_radius: 0.99}
      - {between: [n97, n114], max_radius: 0.79}
      - {between: [n219, n193], max_radius: 0.39}
      - {between: [n185, n71], max_radius: 0.49}
      - {between: [n183, n27], max_radius: 0.49}
      - {between: [n219, n179], max_radius: 0.39}
      - {between: [n223, n62], max_radius: 0.39}
      - {between: [n16, n27], max_radius: 1.49}
      - {between: [n54, n158], max_radius: 0.59}
      - {between: [n71, n55], max_radius: 0.89}
      - {between: [n95, n159], max_radius: 0.59}
      - {between: [n117, n158], max_radius: 0.59}
      - {between: [n16, n195], max_radius: 0.49}
      - {between: [n97, n193], max_radius: 0.49}
      - {between: [n78, n0], max_radius: 0.45}
      - {between: [n229, n158], max_radius: 0.39}
      - {between: [n12, n234], max_radius: 0.39}
      - {between: [n222, n185], max_radius: 0.39}
      - {between: [n71, n61], max_radius: 0.89}
      - {between: [n226, n227], max_radius: 0.39}
      - {between: [n219, n183], max_radius: 0.39}
      - {between: [n12, n0], max_radius: 0.73}
      - {between: [n228, n191], max_radius: 0.39}
      - {between: [n159, n195], max_radius: 0.49}
      - {between: [n2, n117], max_radius: 0.56}
      - {between: [n147, n117], max_radius: 0.69}
      - {between: [n147, n229], max_radius: 0.39}
      - {between: [n114, n158], max_radius: 0.59}
      - {between: [n23, n75], max_radius: 0.89}
      - {between: [n223, n23], max_radius: 0.39}
      - {between: [n220, n16], max_radius: 0.39}
      - {between: [n183, n97], max_radius: 0.49}
      - {between: [n17, n196], max_radius: 0.49}
      - {between: [n16, n95], max_radius: 0.8}
      - {between: [n78, n79], max_radius: 0.89}
      - {between: [n61, n62], max_radius: 0.99}
      - {between: [n219, n17], max_radius: 0.39}
      - {between: [n220, n153], max_radius: 0.39}
      - {between: [n27, n158], max_radius: 0.59}
      - {between: [n183, n185], max_radius: 0.49}
      - {between: [n78, n80], max_radius: 0.89}
      - {between: [n227, n185], max_radius: 0.39}
      - {between: [n226, n28], max_radius: 0.39}
      - {between: [n153, n96], max_radius: 0.59}
      - {between: [n223, n153], max_radius: 0.39}
      - {between: [n97, n54], max_radius: 0.79}
      - {between: [n27, n95], max_radius: 0.8}
      - {between: [n79, n196], max_radius: 0.49}
      - {between: [n55, n195], max_radius: 0.49}
      - {between: [n105, n159], max_radius: 0.59}
      - {between: [n179, n75], max_radius: 0.49}
      - {between: [n55, n159], max_radius: 0.59}
      - {between: [n97, n105], max_radius: 0.79}
      - {between: [n227, n12], max_radius: 0.39}
      - {between: [n71, n95], max_radius: 0.8}
      - {between: [n2, n23], max_radius: 0.56}
      - {between: [n28, n12], max_radius: 1.43}
      - {between: [n191, n234], max_radius: 0.39}
      - {between: [n17, n75], max_radius: 0.89}
      - {between: [n147, n79], max_radius: 0.69}
      - {between: [n152, n75], max_radius: 0.59}
      - {between: [n12, n196], max_radius: 0.49}
      - {between: [n183, n28], max_radius: 0.49}
      - {between: [n222, n12], max_radius: 0.39}
      - {between: [n185, n28], max_radius: 0.49}
      - {between: [n12, n159], max_radius: 0.59}
      - {between: [n96, n55], max_radius: 0.79}
      - {between: [n23, n159], max_radius: 0.59}
      - {between: [n153, n23], max_radius: 0.59}
      - {between: [n223, n191], max_radius: 0.39}
      - {between: [n179, n229], max_radius: 0.39}
      - {between: [n62, n117], max_radius: 0.79}
      - {between: [n226, n228], max_radius: 0.39}
      - {between: [n147, n54], max_radius: 0.69}
      - {between: [n23, n193], max_radius: 0.49}
      - {between: [n153, n159], max_radius: 0.59}
      - {between: [n147, n27], max_radius: 0.69}
      - {between: [n75, n117], max_radius: 0.79}
      - {between: [n23, n79], max_radius: 0.89}
      - {between: [n61, n234], max_radius: 0.39}
      - {between: [n219, n153], max_radius: 0.39}
      - {between: [n193, n159], max_radius: 0.49}
      - {between: [n16, n193], max_radius: 0.49}
      - {between: [n114, n195], max_radius: 0.49}
      - {between: [n96, n114], max_radius: 0.79}
      - {between: [n153, n12], max_radius: 0.59}
      - {between: [n185, n16], max_radius: 0.49}
      - {between: [n55, n17], max_radius: 1.09}
      - {between: [n223, n12], max_radius: 0.39}
      - {between: [n153, n54], max_radius: 0.59}
      - {between: [n223, n78], max_radius: 0.39}
      - {between: [n61, n80], max_radius: 0.89}
      - {between: [n62, n78], max_radius: 0.89}
      - {between: [n222, n95], max_radius: 0.39}
      - {between: [n185, n78], max_radius: 0.49}
      - {between: [n78, n95], max_radius: 0.8}
      - {between: [n55, n80], max_radius: 0.89}
      - {between: [n152, n117], max_radius: 0.59}
      - {between: [n185, n228], max_radius: 0.39}
      - {between: [n16, n12], max_radius: 1.42}
      - {between: [n227, n80], max_radius: 0.39}
      - {between: [n179, n183], max_radius: 0.49}
      - {between: [n179, n193], max_radius: 0.49}
      - {between: [n183, n193], max_radius: 0.49}
      - {between: [n61, n55], max_radius: 0.99}
      - {between: [n219, n152], max_radius: 0.39}
      - {between: [n28, n158], max_radius: 0.59}
      - {between: [n220, n185], max_radius: 0.39}
      - {between: [n226, n185], max_radius: 0.39}
      - {between: [n183, n229], max_radius: 0.39}
      - {between: [n220, n105], max_radius: 0.39}
      - {between: [n220, n97], max_radius: 0.39}
      - {between: [n183, n16], max_radius: 0.49}
      - {between: [n17, n28], max_radius: 1.49}
      - {between: [n62, n23], max_radius: 0.99}
      - {between: [n226, n78], max_radius: 0.39}
      - {between: [n183, n158], max_radius: 0.49}
      - {between: [n185, n17], max_radius: 0.49}
      - {between: [n27, n117], max_radius: 0.79}
      - {between: [n97, n159], max_radius: 0.59}
      - {between: [n153, n114], max_radius: 0.59}
      - {between: [n12, n191], max_radius: 0.49}
      - {between: [n226, n147], max_radius: 0.39}
      - {between: [n55, n105], max_radius: 0.79}
      - {between: [n97, n55], max_radius: 0.79}
      - {between: [n222, n153], max_radius: 0.39}
      - {between: [n228, n0], max_radius: 0.39}
      - {between: [n54, n27], max_radius: 1.09}
      - {between: [n95, n234], max_radius: 0.39}
      - {between: [n27, n114], max_radius: 0.79}
      - {between: [n97, n27], max_radius: 0.79}
      - {between: [n223, n227], max_radius: 0.39}
      - {between: [n185, n95], max_radius: 0.49}
      - {between: [n61, n196], max_radius: 0.49}
      - {between: [n78, n159], max_radius: 0.59}
      - {between: [n96, n195], max_radius: 0.49}
      - {between: [n28, n229], max_radius: 0.39}
      - {between: [n227, n191], max_radius: 0.39}
      - {between: [n71, n234], max_radius: 0.39}
      - {between: [n95, n196], max_radius: 0.49}
      - {between: [n78, n117], max_radius: 0.79}
      - {between: [n17, n229], max_radius: 0.39}
      - {between: [n2, n28], max_radius: 0.5}
      - {between: [n191, n196], max_radius: 0.49}
      - {between: [n27, n0], max_radius: 0.58}
      - {between: [n185, n23], max_radius: 0.49}
      - {between: [n2, n54], max_radius: 0.36}
      - {between: [n223, n17], max_radius: 0.39}
      - {between: [n229, n196], max_radius: 0.39}
      - {between: [n219, n114], max_radius: 0.39}
      - {between: [n220, n195], max_radius: 0.39}
      - {between: [n152, n158], max_radius: 0.59}
      - {between: [n183, n2], max_radius: 0.49}
      - {between: [n17, n95], max_radius: 0.8}
      - {between: [n0, n55], max_radius: 0.62}
      - {between: [n222, n61], max_radius: 0.39}
      - {between: [n27, n195], max_radius: 0.49}
      - {between: [n0, n71], max_radius: 0.68}
      - {between: [n0, n61], max_radius: 0.64}
      - {between: [n62, n229], max_radius: 0.39}
      - {between: [n0, n28], max_radius: 0.41}
      - {between: [n222, n195], max_radius: 0.39}
      - {between: [n96, n95], max_radius: 0.79}
      - {between: [n2, n158], max_radius: 0.48}
      - {between: [n80, n196], max_radius: 0.49}
      - {between: [n0, n16], max_radius: 0.38}
      - {between: [n159, n234], max_radius: 0.39}
      - {between: [n2, n196], max_radius: 0.49}
      - {between: [n2, n27], max_radius: 0.59}
      - {between: [n0, n17], max_radius: 0.38}
      - {between: [n0, n23], max_radius: 0.38}
      - {between: [n0, n227], max_radius: 0.39}
      - {between: [n0, n222], max_radius: 0.39}
      - {between: [n0, n153], max_radius: 0.57}
      - {between: [n2, n61], max_radius: 0.48}
      - {between: [n0, n223], max_radius: 0.39}
      - {between: [n2, n185], max_radius: 0.49}
      - {between: [n2, n97], max_radius: 0.47}
      - {between: [n2, n114], max_radius: 0.47}
      - {between: [n0, n54], max_radius: 0.39}
      - {between: [n2, n16], max_radius: 0.54}
  - name: room_2
    environment: air
    bounds:
      - {min: [10.178, 0, 0], max: [15.4, 5, 3.401]}
    nodes:
      n4: [13.9, 3.5, 3.1]
      n6: [10.4, 1.5, 1]
      n13: [13.8, 3.4, 1.6]
      n20: [11.8, 1.5, 1.5]
      n21: [12.9, 1.5, 1.5]
      n22: [13.9, 2, 1.5]
      n26: [12.3, 2.5, 1.5]
      n47: [11.8, 3.5, 1.4]
      n56: [12.9, 3.8, 1.1]
      n60: [13.8, 1, 1]
      n63: [14.3, 1, 2]
      n68: [11.3, 2.3, 0.9]
      n69: [13.3, 2.7, 0.9]
      n70: [14.4, 2.8, 0.9]
      n72: [14.5, 3.9, 0.9]
      n74: [11.3, 2.4, 2]
      n77: [12.8, 3.3, 2.1]
      n82: [14.5, 4.1, 2.1]
      n100: [11.3, 0.8, 0.8]
      n101: [12.4, 0.8, 0.8]
      n104: [11.2, 4.2, 0.8]
      n107: [14.6, 2.7, 2]
      n109: [11.2, 4.2, 2]
      n111: [11.2, 0.8, 2.1]
      n116: [12.3, 0.8, 2.2]
      n144: [13.4, 4.2, 2.3]
      n145: [14.7, 1.6, 0.7]
      n148: [12.3, 4.3, 2]
      n160: [13.2, 2.1, 2.4]
      n182: [14.7, 0.5, 0.5]
      n184: [12.3, 1.9, 0.5]
      n187: [12.2, 3, 0.5]
      n189: [12.3, 4.5, 0.5]
      n190: [13.6, 4.5, 0.5]
      n194: [13.4, 0.5, 2.4]
      n198: [11.7, 3.3, 2.5]
      n224: [10.8, 3.2, 0.4]
      n230: [15, 1.7, 2.5]
      n232: [12.1, 1.9, 2.6]
    links:
      - {between: [n70, n13], max_radius: 0.89}
      - {between: [n47, n109], max_radius: 0.79}
      - {between: [n20, n111], max_radius: 0.79}
      - {between: [n189, n56], max_radius: 0.49}
      - {between: [n104, n47], max_radius: 0.79}
      - {between: [n69, n22], max_radius: 0.89}
      - {between: [n77, n144], max_radius: 0.7}
      - {between: [n100, n101], max_radius: 0.79}
      - {between: [n20, n21], max_radius: 1.49}
      - {between: [n56, n13], max_radius: 1.09}
      - {between: [n63, n194], max_radius: 0.49}
      - {between: [n74, n198], max_radius: 0.49}
      - {between: [n187, n47], max_radius: 0.49}
      - {between: [n68, n74], max_radius: 0.89}
      - {between: [n184, n187], max_radius: 0.49}
      - {between: [n70, n72], max_radius: 0.89}
      - {between: [n69, n70], max_radius: 0.89}
      - {between: [n109, n148], max_radius: 0.69}
      - {between: [n111, n116], max_radius: 0.79}
      - {between: [n13, n82], max_radius: 0.89}
      - {between: [n63, n230], max_radius: 0.39}
      - {between: [n69, n13], max_radius: 0.89}
      - {between: [n72, n13], max_radius: 0.89}
      - {between: [n22, n107], max_radius: 0.79}
      - {between: [n100, n20], max_radius: 0.79}
      - {between: [n101, n21], max_radius: 0.79}
      - {between: [n20, n116], max_radius: 0.79}
      - {between: [n68, n20], max_radius: 0.89}
      - {between: [n70, n22], max_radius: 0.89}
      - {between: [n60, n63], max_radius: 0.99}
      - {between: [n47, n148], max_radius: 0.69}
      - {between: [n26, n77], max_radius: 0.89}
      - {between: [n182, n145], max_radius: 0.49}
      - {between: [n20, n26], max_radius: 1.48}
      - {between: [n21, n22], max_radius: 1.49}
      - {between: [n74, n232], max_radius: 0.39}
      - {between: [n82, n144], max_radius: 0.7}
      - {between: [n145, n60], max_radius: 0.69}
      - {between: [n21, n160], max_radius: 0.59}
      - {between: [n70, n107], max_radius: 0.79}
      - {between: [n26, n74], max_radius: 0.89}
      - {between: [n60, n22], max_radius: 0.99}
      - {between: [n56, n77], max_radius: 0.89}
      - {between: [n47, n26], max_radius: 1.39}
      - {between: [n47, n198], max_radius: 0.49}
      - {between: [n13, n77], max_radius: 0.89}
      - {between: [n148, n77], max_radius: 0.69}
      - {between: [n187, n26], max_radius: 0.49}
      - {between: [n160, n232], max_radius: 0.39}
      - {between: [n13, n144], max_radius: 0.7}
      - {between: [n13, n107], max_radius: 0.79}
      - {between: [n182, n60], max_radius: 0.49}
      - {between: [n60, n21], max_radius: 0.99}
      - {between: [n20, n74], max_radius: 0.89}
      - {between: [n224, n68], max_radius: 0.39}
      - {between: [n184, n101], max_radius: 0.49}
      - {between: [n109, n198], max_radius: 0.49}
      - {between: [n148, n144], max_radius: 0.69}
      - {between: [n22, n160], max_radius: 0.59}
      - {between: [n224, n104], max_radius: 0.39}
      - {between: [n184, n68], max_radius: 0.49}
      - {between: [n190, n72], max_radius: 0.49}
      - {between: [n100, n6], max_radius: 0.46}
      - {between: [n190, n56], max_radius: 0.49}
      - {between: [n21, n116], max_radius: 0.79}
      - {between: [n101, n20], max_radius: 0.79}
      - {between: [n116, n194], max_radius: 0.49}
      - {between: [n184, n26], max_radius: 0.49}
      - {between: [n21, n26], max_radius: 1.49}
      - {between: [n77, n198], max_radius: 0.49}
      - {between: [n144, n4], max_radius: 0.49}
      - {between: [n189, n104], max_radius: 0.49}
      - {between: [n56, n47], max_radius: 1.09}
      - {between: [n68, n26], max_radius: 0.89}
      - {between: [n69, n26], max_radius: 0.89}
      - {between: [n69, n56], max_radius: 0.89}
      - {between: [n22, n63], max_radius: 0.99}
      - {between: [n107, n230], max_radius: 0.39}
      - {between: [n116, n232], max_radius: 0.39}
      - {between: [n184, n20], max_radius: 0.49}
      - {between: [n56, n148], max_radius: 0.69}
      - {between: [n145, n22], max_radius: 0.69}
      - {between: [n104, n109], max_radius: 0.79}
      - {between: [n68, n6], max_radius: 0.44}
      - {between: [n187, n68], max_radius: 0.49}
      - {between: [n20, n232], max_radius: 0.39}
      - {between: [n187, n69], max_radius: 0.49}
      - {between: [n72, n82], max_radius: 0.89}
      - {between: [n187, n56], max_radius: 0.49}
      - {between: [n184, n21], max_radius: 0.49}
      - {between: [n47, n77], max_radius: 0.89}
      - {between: [n145, n70], max_radius: 0.69}
      - {between: [n26, n232], max_radius: 0.39}
      - {between: [n148, n198], max_radius: 0.49}
      - {between: [n77, n160], max_radius: 0.59}
      - {between: [n189, n190], max_radius: 0.49}
      - {between: [n100, n111], max_radius: 0.79}
      - {between: [n82, n4], max_radius: 0.56}
      - {between: [n26, n160], max_radius: 0.59}
      - {between: [n184, n69], max_radius: 0.49}
      - {between: [n47, n74], max_radius: 0.89}
      - {between: [n56, n144], max_radius: 0.7}
      - {between: [n68, n47], max_radius: 0.89}
      - {between: [n69, n21], max_radius: 0.89}
      - {between: [n101, n116], max_radius: 0.79}
      - {between: [n107, n82], max_radius: 0.79}
      - {between: [n22, n13], max_radius: 1.43}
      - {between: [n26, n198], max_radius: 0.49}
      - {between: [n224, n187], max_radius: 0.39}
      - {between: [n21, n232], max_radius: 0.39}
      - {between: [n101, n60], max_radius: 0.79}
      - {between: [n69, n77], max_radius: 0.89}
      - {between: [n21, n194], max_radius: 0.49}
      - {between: [n189, n47], max_radius: 0.49}
      - {between: [n224, n47], max_radius: 0.39}
      - {between: [n198, n232], max_radius: 0.39}
      - {between: [n6, n20], max_radius: 0.59}
      - {between: [n145, n63], max_radius: 0.69}
      - {between: [n56, n26], max_radius: 1.09}
      - {between: [n77, n4], max_radius: 0.42}
      - {between: [n187, n189], max_radius: 0.49}
      - {between: [n100, n68], max_radius: 0.79}
      - {between: [n13, n4], max_radius: 0.73}
      - {between: [n111, n232], max_radius: 0.39}
      - {between: [n189, n148], max_radius: 0.49}
      - {between: [n22, n230], max_radius: 0.39}
      - {between: [n184, n100], max_radius: 0.49}
      - {between: [n6, n111], max_radius: 0.44}
      - {between: [n107, n4], max_radius: 0.53}
      - {between: [n60, n194], max_radius: 0.49}
      - {between: [n21, n63], max_radius: 0.99}
      - {between: [n190, n13], max_radius: 0.49}
      - {between: [n107, n160], max_radius: 0.59}
      - {between: [n187, n104], max_radius: 0.49}
      - {between: [n116, n160], max_radius: 0.59}
      - {between: [n74, n111], max_radius: 0.79}
      - {between: [n63, n160], max_radius: 0.59}
      - {between: [n194, n160], max_radius: 0.49}
      - {between: [n72, n56], max_radius: 0.89}
      - {between: [n6, n74], max_radius: 0.41}
      - {between: [n69, n160], max_radius: 0.59}
      - {between: [n182, n63], max_radius: 0.49}
      - {between: [n72, n107], max_radius: 0.79}
      - {between: [n104, n148], max_radius: 0.69}
      - {between: [n13, n160], max_radius: 0.59}
      - {between: [n77, n232], max_radius: 0.39}
      - {between: [n22, n26], max_radius: 1.49}
      - {between: [n69, n72], max_radius: 0.89}
      - {between: [n69, n107], max_radius: 0.79}
      - {between: [n145, n107], max_radius: 0.69}
      - {between: [n100, n116], max_radius: 0.79}
      - {between: [n63, n107], max_radius: 0.79}
      - {between: [n187, n77], max_radius: 0.49}
      - {between: [n26, n13], max_radius: 1.43}
      - {between: [n74, n77], max_radius: 0.89}
      - {between: [n20, n160], max_radius: 0.59}
      - {between: [n101, n111], max_radius: 0.79}
      - {between: [n70, n82], max_radius: 0.89}
      - {between: [n69, n47], max_radius: 0.89}
      - {between: [n104, n56], max_radius: 0.79}
      - {between: [n69, n60], max_radius: 0.89}
      - {between: [n145, n69], max_radius: 0.69}
      - {between: [n13, n148], max_radius: 0.69}
      - {between: [n74, n109], max_radius: 0.79}
      - {between: [n72, n144], max_radius: 0.7}
      - {between: [n22, n77], max_radius: 0.89}
      - {between: [n70, n56], max_radius: 0.89}
      - {between: [n184, n60], max_radius: 0.49}
      - {between: [n22, n194], max_radius: 0.49}
      - {between: [n145, n230], max_radius: 0.39}
      - {between: [n190, n144], max_radius: 0.49}
      - {between: [n26, n116], max_radius: 0.79}
      - {between: [n109, n77], max_radius: 0.79}
      - {between: [n101, n26], max_radius: 0.79}
      - {between: [n187, n20], max_radius: 0.49}
      - {between: [n160, n230], max_radius: 0.39}
      - {between: [n187, n74], max_radius: 0.49}
      - {between: [n224, n74], max_radius: 0.39}
      - {between: [n101, n68], max_radius: 0.79}
      - {between: [n190, n69], max_radius: 0.49}
      - {between: [n26, n148], max_radius: 0.69}
      - {between: [n184, n74], max_radius: 0.49}
      - {between: [n77, n82], max_radius: 0.89}
      - {between: [n190, n82], max_radius: 0.49}
      - {between: [n60, n160], max_radius: 0.59}
      - {between: [n100, n21], max_radius: 0.79}
      - {between: [n189, n109], max_radius: 0.49}
      - {between: [n68, n21], max_radius: 0.89}
      - {between: [n184, n22], max_radius: 0.49}
      - {between: [n74, n116], max_radius: 0.79}
      - {between: [n21, n77], max_radius: 0.89}
      - {between: [n70, n60], max_radius: 0.89}
      - {between: [n107, n77], max_radius: 0.79}
      - {between: [n184, n47], max_radius: 0.49}
      - {between: [n21, n74], max_radius: 0.89}
      - {between: [n104, n68], max_radius: 0.79}
      - {between: [n56, n82], max_radius: 0.89}
      - {between: [n101, n194], max_radius: 0.49}
      - {between: [n56, n198], max_radius: 0.49}
      - {between: [n68, n232], max_radius: 0.39}
      - {between: [n190, n70], max_radius: 0.49}
      - {between: [n194, n232], max_radius: 0.39}
      - {between: [n160, n198], max_radius: 0.49}
      - {between: [n68, n111], max_radius: 0.79}
      - {between: [n224, n109], max_radius: 0.39}
      - {between: [n68, n198], max_radius: 0.49}
      - {between: [n60, n116], max_radius: 0.79}
      - {between: [n187, n21], max_radius: 0.49}
      - {between: [n144, n198], max_radius: 0.49}
      - {between: [n107, n144], max_radius: 0.7}
      - {between: [n74, n160], max_radius: 0.59}
      - {between: [n47, n144], max_radius: 0.7}
      - {between: [n56, n109], max_radius: 0.79}
      - {between: [n145, n21], max_radius: 0.69}
      - {between: [n182, n22], max_radius: 0.49}
      - {between: [n187, n13], max_radius: 0.49}
      - {between: [n224, n189], max_radius: 0.39}
      - {between: [n224, n184], max_radius: 0.39}
      - {between: [n224, n26], max_radius: 0.39}
      - {between: [n190, n148], max_radius: 0.49}
      - {between: [n184, n6], max_radius: 0.49}
      - {between: [n69, n20], max_radius: 0.89}
      - {between: [n47, n232], max_radius: 0.39}
      - {between: [n68, n69], max_radius: 0.89}
      - {between: [n187, n190], max_radius: 0.49}
      - {between: [n101, n69], max_radius: 0.79}
      - {between: [n21, n13], max_radius: 1.42}
      - {between: [n6, n101], max_radius: 0.56}
      - {between: [n189, n144], max_radius: 0.49}
      - {between: [n22, n4], max_radius: 0.47}
      - {between: [n6, n26], max_radius: 0.52}
      - {between: [n189, n26], max_radius: 0.49}
      - {between: [n4, n56], max_radius: 0.62}
      - {between: [n224, n56], max_radius: 0.39}
      - {between: [n182, n194], max_radius: 0.49}
      - {between: [n4, n72], max_radius: 0.68}
      - {between: [n182, n230], max_radius: 0.39}
      - {between: [n6, n116], max_radius: 0.55}
      - {between: [n4, n70], max_radius: 0.67}
      - {between: [n26, n107], max_radius: 0.79}
      - {between: [n6, n232], max_radius: 0.39}
      - {between: [n82, n160], max_radius: 0.59}
      - {between: [n4, n69], max_radius: 0.66}
      - {between: [n184, n145], max_radius: 0.49}
      - {between: [n4, n26], max_radius: 0.45}
      - {between: [n21, n4], max_radius: 0.38}
      - {between: [n4, n190], max_radius: 0.49}
      - {between: [n116, n230], max_radius: 0.39}
      - {between: [n4, n20], max_radius: 0.36}
      - {between: [n6, n56], max_radius: 0.43}
      - {between: [n4, n184], max_radius: 0.49}
      - {between: [n182, n187], max_radius: 0.49}
      - {between: [n4, n104], max_radius: 0.4}
      - {between: [n6, n144], max_radius: 0.44}
      - {between: [n6, n182], max_radius: 0.49}
      - {between: [n6, n72], max_radius: 0.51}
      - {between: [n6, n230], max_radius: 0.39}
  - name: room_3
    environment: air
    bounds:
      - {min: [0, 0, 2.799], max: [5.222, 5, 6.2]}
    nodes:
      n1: [1.5, 3.5, 3.2]
      n8: [5.1, 3.5, 4.2]
      n14: [1.6, 3.4, 4.6]
      n31: [1.5, 1.5, 4.7]
      n32: [2.6, 1.5, 4.7]
      n37: [3.5, 2.2, 4.7]
      n42: [2.4, 2.6, 4.7]
      n43: [3.3, 3.3, 4.7]
      n57: [3.6, 1.1, 4.3]
      n58: [1.1, 2.5, 5]
      n66: [2.5, 3.9, 4.2]
      n67: [4, 4, 4.2]
      n84: [0.9, 4.1, 4.1]
      n86: [0.9, 4.1, 5.2]
      n89: [4.1, 0.9, 5.3]
      n92: [2.4, 3.7, 5.3]
      n93: [4.1, 3.8, 5.3]
      n118: [0.8, 0.8, 4]
      n119: [2, 0.8, 4]
      n123: [0.8, 2, 4]
      n124: [4.2, 2.7, 4]
      n130: [0.8, 0.8, 5.2]
      n138: [2, 0.8, 5.4]
      n143: [4.2, 2.7, 5.4]
      n162: [2, 1.9, 3.8]
      n167: [3.1, 2.7, 3.8]
      n171: [3.2, 4.4, 4.9]
      n174: [3.3, 1.6, 5.6]
      n175: [2, 1.9, 5.6]
      n177: [3.1, 2.7, 5.6]
      n199: [4.4, 0.5, 3.7]
      n204: [4.4, 1.6, 3.7]
      n208: [0.5, 3.1, 3.7]
      n210: [3, 0.5, 5]
      n211: [0.5, 1.8, 5.6]
      n218: [0.5, 3.1, 5.7]
      n235: [3, 0.4, 3.6]
      n237: [1.8, 4.5, 3.6]
      n238: [3.2, 4.5, 3.6]
      n239: [1.8, 4.6, 4.7]
      n240: [4.6, 1.8, 4.8]
      n243: [1.7, 3, 5.8]
      n244: [1.8, 4.5, 5.8]
    links:
      - {between: [n237, n66], max_radius: 0.39}
      - {between: [n238, n66], max_radius: 0.39}
      - {between: [n199, n204], max_radius: 0.49}
      - {between: [n167, n43], max_radius: 0.59}
      - {between: [n57, n210], max_radius: 0.49}
      - {between: [n31, n32], max_radius: 1.49}
      - {between: [n43, n177], max_radius: 0.59}
      - {between: [n58, n218], max_radius: 0.49}
      - {between: [n58, n211], max_radius: 0.49}
      - {between: [n84, n86], max_radius: 0.89}
      - {between: [n37, n174], max_radius: 0.59}
      - {between: [n14, n58], max_radius: 1.09}
      - {between: [n14, n92], max_radius: 0.89}
      - {between: [n239, n244], max_radius: 0.39}
      - {between: [n237, n84], max_radius: 0.39}
      - {between: [n237, n239], max_radius: 0.39}
      - {between: [n89, n174], max_radius: 0.59}
      - {between: [n162, n31], max_radius: 0.59}
      - {between: [n167, n37], max_radius: 0.59}
      - {between: [n31, n175], max_radius: 0.59}
      - {between: [n37, n177], max_radius: 0.59}
      - {between: [n66, n14], max_radius: 0.99}
      - {between: [n93, n143], max_radius: 0.79}
      - {between: [n119, n31], max_radius: 0.79}
      - {between: [n123, n31], max_radius: 0.79}
      - {between: [n124, n37], max_radius: 0.79}
      - {between: [n84, n14], max_radius: 0.89}
      - {between: [n66, n239], max_radius: 0.39}
      - {between: [n66, n171], max_radius: 0.59}
      - {between: [n67, n43], max_radius: 0.99}
      - {between: [n31, n130], max_radius: 0.79}
      - {between: [n31, n138], max_radius: 0.79}
      - {between: [n37, n143], max_radius: 0.79}
      - {between: [n92, n243], max_radius: 0.39}
      - {between: [n37, n43], max_radius: 1.49}
      - {between: [n43, n93], max_radius: 0.89}
      - {between: [n238, n67], max_radius: 0.39}
      - {between: [n32, n210], max_radius: 0.49}
      - {between: [n58, n243], max_radius: 0.39}
      - {between: [n92, n244], max_radius: 0.39}
      - {between: [n204, n57], max_radius: 0.49}
      - {between: [n162, n119], max_radius: 0.59}
      - {between: [n167, n124], max_radius: 0.59}
      - {between: [n31, n58], max_radius: 1.09}
      - {between: [n32, n42], max_radius: 1.49}
      - {between: [n210, n138], max_radius: 0.49}
      - {between: [n130, n211], max_radius: 0.49}
      - {between: [n138, n175], max_radius: 0.59}
      - {between: [n143, n177], max_radius: 0.59}
      - {between: [n66, n43], max_radius: 0.99}
      - {between: [n174, n177], max_radius: 0.59}
      - {between: [n66, n92], max_radius: 0.89}
      - {between: [n67, n93], max_radius: 0.89}
      - {between: [n43, n171], max_radius: 0.59}
      - {between: [n204, n240], max_radius: 0.39}
      - {between: [n57, n89], max_radius: 0.89}
      - {between: [n14, n42], max_radius: 1.45}
      - {between: [n67, n171], max_radius: 0.59}
      - {between: [n171, n92], max_radius: 0.59}
      - {between: [n42, n43], max_radius: 1.49}
      - {between: [n32, n37], max_radius: 1.49}
      - {between: [n32, n174], max_radius: 0.59}
      - {between: [n239, n86], max_radius: 0.39}
      - {between: [n240, n89], max_radius: 0.39}
      - {between: [n167, n42], max_radius: 0.59}
      - {between: [n42, n177], max_radius: 0.59}
      - {between: [n208, n84], max_radius: 0.49}
      - {between: [n235, n119], max_radius: 0.39}
      - {between: [n57, n32], max_radius: 1.09}
      - {between: [n171, n93], max_radius: 0.59}
      - {between: [n43, n92], max_radius: 0.89}
      - {between: [n86, n244], max_radius: 0.39}
      - {between: [n162, n32], max_radius: 0.59}
      - {between: [n32, n175], max_radius: 0.59}
      - {between: [n240, n143], max_radius: 0.39}
      - {between: [n14, n86], max_radius: 0.89}
      - {between: [n235, n57], max_radius: 0.39}
      - {between: [n123, n58], max_radius: 0.79}
      - {between: [n175, n243], max_radius: 0.39}
      - {between: [n204, n124], max_radius: 0.49}
      - {between: [n119, n32], max_radius: 0.79}
      - {between: [n32, n138], max_radius: 0.79}
      - {between: [n199, n57], max_radius: 0.49}
      - {between: [n37, n42], max_radius: 1.49}
      - {between: [n57, n37], max_radius: 1.09}
      - {between: [n37, n240], max_radius: 0.39}
      - {between: [n208, n123], max_radius: 0.49}
      - {between: [n86, n218], max_radius: 0.49}
      - {between: [n84, n239], max_radius: 0.39}
      - {between: [n118, n119], max_radius: 0.79}
      - {between: [n118, n123], max_radius: 0.79}
      - {between: [n118, n130], max_radius: 0.79}
      - {between: [n210, n89], max_radius: 0.49}
      - {between: [n218, n243], max_radius: 0.39}
      - {between: [n162, n42], max_radius: 0.59}
      - {between: [n42, n175], max_radius: 0.59}
      - {between: [n8, n67], max_radius: 0.5}
      - {between: [n118, n31], max_radius: 0.79}
      - {between: [n130, n138], max_radius: 0.79}
      - {between: [n124, n8], max_radius: 0.37}
      - {between: [n162, n123], max_radius: 0.59}
      - {between: [n14, n239], max_radius: 0.39}
      - {between: [n1, n84], max_radius: 0.6}
      - {between: [n239, n92], max_radius: 0.39}
      - {between: [n58, n175], max_radius: 0.59}
      - {between: [n42, n92], max_radius: 0.89}
      - {between: [n92, n177], max_radius: 0.59}
      - {between: [n14, n243], max_radius: 0.39}
      - {between: [n124, n240], max_radius: 0.39}
      - {between: [n124, n43], max_radius: 0.79}
      - {between: [n43, n143], max_radius: 0.79}
      - {between: [n210, n174], max_radius: 0.49}
      - {between: [n238, n171], max_radius: 0.39}
      - {between: [n211, n218], max_radius: 0.49}
      - {between: [n57, n240], max_radius: 0.39}
      - {between: [n124, n67], max_radius: 0.79}
      - {between: [n174, n175], max_radius: 0.59}
      - {between: [n42, n58], max_radius: 1.09}
      - {between: [n162, n167], max_radius: 0.59}
      - {between: [n175, n177], max_radius: 0.59}
      - {between: [n42, n243], max_radius: 0.39}
      - {between: [n31, n211], max_radius: 0.49}
      - {between: [n66, n42], max_radius: 0.99}
      - {between: [n237, n238], max_radius: 0.39}
      - {between: [n167, n66], max_radius: 0.59}
      - {between: [n119, n138], max_radius: 0.79}
      - {between: [n124, n143], max_radius: 0.79}
      - {between: [n235, n210], max_radius: 0.39}
      - {between: [n1, n14], max_radius: 0.74}
      - {between: [n235, n199], max_radius: 0.39}
      - {between: [n31, n42], max_radius: 1.49}
      - {between: [n57, n174], max_radius: 0.59}
      - {between: [n239, n171], max_radius: 0.39}
      - {between: [n143, n174], max_radius: 0.59}
      - {between: [n119, n210], max_radius: 0.49}
      - {between: [n177, n243], max_radius: 0.39}
      - {between: [n208, n14], max_radius: 0.49}
      - {between: [n1, n66], max_radius: 0.52}
      - {between: [n204, n37], max_radius: 0.49}
      - {between: [n86, n243], max_radius: 0.39}
      - {between: [n237, n14], max_radius: 0.39}
      - {between: [n66, n67], max_radius: 0.99}
      - {between: [n243, n244], max_radius: 0.39}
      - {between: [n211, n175], max_radius: 0.49}
      - {between: [n93, n177], max_radius: 0.59}
      - {between: [n8, n93], max_radius: 0.54}
      - {between: [n138, n174], max_radius: 0.59}
      - {between: [n240, n174], max_radius: 0.39}
      - {between: [n208, n58], max_radius: 0.49}
      - {between: [n37, n89], max_radius: 0.89}
      - {between: [n86, n92], max_radius: 0.89}
      - {between: [n167, n32], max_radius: 0.59}
      - {between: [n32, n177], max_radius: 0.59}
      - {between: [n14, n218], max_radius: 0.49}
      - {between: [n235, n32], max_radius: 0.39}
      - {between: [n162, n58], max_radius: 0.59}
      - {between: [n84, n66], max_radius: 0.89}
      - {between: [n42, n174], max_radius: 0.59}
      - {between: [n58, n86], max_radius: 0.89}
      - {between: [n167, n67], max_radius: 0.59}
      - {between: [n238, n43], max_radius: 0.39}
      - {between: [n14, n244], max_radius: 0.39}
      - {between: [n162, n118], max_radius: 0.59}
      - {between: [n123, n211], max_radius: 0.49}
      - {between: [n119, n57], max_radius: 0.79}
      - {between: [n171, n244], max_radius: 0.39}
      - {between: [n199, n89], max_radius: 0.49}
      - {between: [n130, n175], max_radius: 0.59}
      - {between: [n119, n123], max_radius: 0.79}
      - {between: [n119, n130], max_radius: 0.79}
      - {between: [n123, n130], max_radius: 0.79}
      - {between: [n8, n143], max_radius: 0.37}
      - {between: [n92, n93], max_radius: 0.89}
      - {between: [n124, n93], max_radius: 0.79}
      - {between: [n14, n43], max_radius: 1.43}
      - {between: [n204, n167], max_radius: 0.49}
      - {between: [n211, n243], max_radius: 0.39}
      - {between: [n199, n240], max_radius: 0.39}
      - {between: [n123, n14], max_radius: 0.79}
      - {between: [n32, n89], max_radius: 0.89}
      - {between: [n124, n57], max_radius: 0.79}
      - {between: [n58, n130], max_radius: 0.79}
      - {between: [n162, n14], max_radius: 0.59}
      - {between: [n167, n57], max_radius: 0.59}
      - {between: [n204, n89], max_radius: 0.49}
      - {between: [n162, n37], max_radius: 0.59}
      - {between: [n37, n175], max_radius: 0.59}
      - {between: [n67, n143], max_radius: 0.79}
      - {between: [n238, n239], max_radius: 0.39}
      - {between: [n58, n92], max_radius: 0.89}
      - {between: [n37, n210], max_radius: 0.49}
      - {between: [n162, n175], max_radius: 0.59}
      - {between: [n167, n177], max_radius: 0.59}
      - {between: [n89, n143], max_radius: 0.79}
      - {between: [n37, n93], max_radius: 0.89}
      - {between: [n238, n167], max_radius: 0.39}
      - {between: [n235, n162], max_radius: 0.39}
      - {between: [n138, n211], max_radius: 0.49}
      - {between: [n210, n175], max_radius: 0.49}
      - {between: [n31, n210], max_radius: 0.49}
      - {between: [n32, n58], max_radius: 1.09}
      - {between: [n167, n14], max_radius: 0.59}
      - {between: [n171, n177], max_radius: 0.59}
      - {between: [n118, n138], max_radius: 0.79}
      - {between: [n66, n244], max_radius: 0.39}
      - {between: [n208, n86], max_radius: 0.49}
      - {between: [n84, n58], max_radius: 0.89}
      - {between: [n14, n175], max_radius: 0.59}
      - {between: [n123, n42], max_radius: 0.79}
      - {between: [n235, n204], max_radius: 0.39}
      - {between: [n162, n57], max_radius: 0.59}
      - {between: [n92, n175], max_radius: 0.59}
      - {between: [n31, n243], max_radius: 0.39}
      - {between: [n237, n86], max_radius: 0.39}
      - {between: [n8, n43], max_radius: 0.58}
      - {between: [n1, n239], max_radius: 0.39}
      - {between: [n66, n86], max_radius: 0.89}
      - {between: [n14, n31], max_radius: 1.42}
      - {between: [n199, n210], max_radius: 0.49}
      - {between: [n118, n211], max_radius: 0.49}
      - {between: [n14, n171], max_radius: 0.59}
      - {between: [n237, n208], max_radius: 0.39}
      - {between: [n218, n244], max_radius: 0.39}
      - {between: [n237, n171], max_radius: 0.39}
      - {between: [n208, n162], max_radius: 0.49}
      - {between: [n43, n174], max_radius: 0.59}
      - {between: [n175, n218], max_radius: 0.49}
      - {between: [n240, n177], max_radius: 0.39}
      - {between: [n84, n218], max_radius: 0.49}
      - {between: [n32, n43], max_radius: 1.49}
      - {between: [n67, n37], max_radius: 0.99}
      - {between: [n167, n92], max_radius: 0.59}
      - {between: [n14, n177], max_radius: 0.59}
      - {between: [n124, n42], max_radius: 0.79}
      - {between: [n42, n143], max_radius: 0.79}
      - {between: [n66, n177], max_radius: 0.59}
      - {between: [n162, n138], max_radius: 0.59}
      - {between: [n167, n143], max_radius: 0.59}
      - {between: [n119, n175], max_radius: 0.59}
      - {between: [n124, n177], max_radius: 0.59}
      - {between: [n66, n93], max_radius: 0.89}
      - {between: [n239, n243], max_radius: 0.39}
      - {between: [n37, n92], max_radius: 0.89}
      - {between: [n57, n42], max_radius: 1.09}
      - {between: [n43, n243], max_radius: 0.39}
      - {between: [n67, n92], max_radius: 0.89}
      - {between: [n84, n244], max_radius: 0.39}
      - {between: [n1, n42], max_radius: 0.62}
      - {between: [n119, n42], max_radius: 0.79}
      - {between: [n42, n138], max_radius: 0.79}
      - {between: [n42, n171], max_radius: 0.59}
      - {between: [n43, n240], max_radius: 0.39}
      - {between: [n118, n58], max_radius: 0.79}
      - {between: [n208, n218], max_radius: 0.49}
      - {between: [n32, n240], max_radius: 0.39}
      - {between: [n92, n218], max_radius: 0.49}
      - {between: [n92, n143], max_radius: 0.79}
      - {between: [n124, n66], max_radius: 0.79}
      - {between: [n1, n58], max_radius: 0.65}
      - {between: [n238, n124], max_radius: 0.39}
      - {between: [n235, n138], max_radius: 0.39}
      - {between: [n58, n177], max_radius: 0.59}
      - {between: [n162, n66], max_radius: 0.59}
      - {between: [n8, n37], max_radius: 0.39}
      - {between: [n174, n243], max_radius: 0.39}
      - {between: [n1, n86], max_radius: 0.69}
      - {between: [n8, n167], max_radius: 0.51}
      - {between: [n204, n174], max_radius: 0.49}
      - {between: [n208, n42], max_radius: 0.49}
      - {between: [n208, n66], max_radius: 0.49}
      - {between: [n8, n171], max_radius: 0.49}
      - {between: [n8, n238], max_radius: 0.39}
      - {between: [n58, n244], max_radius: 0.39}
      - {between: [n1, n92], max_radius: 0.68}
      - {between: [n208, n211], max_radius: 0.49}
      - {between: [n235, n167], max_radius: 0.39}
      - {between: [n1, n43], max_radius: 0.47}
      - {between: [n123, n86], max_radius: 0.79}
      - {between: [n204, n162], max_radius: 0.49}
      - {between: [n130, n243], max_radius: 0.39}
      - {between: [n93, n244], max_radius: 0.39}
      - {between: [n162, n84], max_radius: 0.59}
      - {between: [n1, n31], max_radius: 0.44}
      - {between: [n8, n177], max_radius: 0.51}
      - {between: [n237, n162], max_radius: 0.39}
      - {between: [n208, n167], max_radius: 0.49}
      - {between: [n1, n218], max_radius: 0.49}
      - {between: [n1, n32], max_radius: 0.44}
      - {between: [n1, n244], max_radius: 0.39}
      - {between: [n1, n37], max_radius: 0.44}
      - {between: [n8, n42], max_radius: 0.53}
      - {between: [n119, n124], max_radius: 0.79}
      - {between: [n1, n175], max_radius: 0.59}
      - {between: [n1, n130], max_radius: 0.44}
      - {between: [n8, n86], max_radius: 0.57}
      - {between: [n8, n218], max_radius: 0.49}
      - {between: [n8, n211], max_radius: 0.49}
      - {between: [n8, n130], max_radius: 0.45}
  - name: room_4
    environment: air
    bounds:
      - {min: [10.178, 0, 2.799], max: [15.4, 5, 6.2]}
    nodes:
      n5: [13.9, 3.5, 3.2]
      n10: [10.4, 2.5, 4.2]
      n15: [13.8, 3.4, 4.6]
      n35: [12, 1.5, 4.7]
      n36: [13.1, 1.5, 4.7]
      n39: [13.9, 2.3, 4.7]
      n41: [12.5, 2.5, 4.7]
      n46: [11.9, 3.5, 4.7]
      n51: [14.2, 1.2, 4.4]
      n53: [11.4, 2.5, 4.8]
      n59: [12.9, 3.9, 5]
      n85: [14.5, 4.1, 4.1]
      n88: [14.4, 4.1, 5.2]
      n122: [12.5, 0.8, 4]
      n125: [14.6, 2.8, 4]
      n126: [12.8, 3.3, 4]
      n127: [11.2, 4, 4]
      n129: [11.2, 0.8, 4.1]
      n132: [11.2, 0.8, 5.2]
      n133: [11.2, 4.2, 5.2]
      n136: [14.6, 3, 5.3]
      n140: [12.5, 0.8, 5.4]
      n141: [13.6, 0.8, 5.4]
      n142: [14.6, 1.5, 5.4]
      n149: [12.3, 4.3, 3.9]
      n150: [13.4, 4.3, 3.9]
      n151: [13.2, 2.8, 5.5]
      n164: [11.3, 1.9, 3.8]
      n166: [13.3, 2.1, 3.8]
      n202: [13.6, 0.5, 3.7]
      n203: [14.8, 0.5, 3.7]
      n205: [14.9, 1.7, 3.7]
      n206: [11.8, 2.9, 3.7]
      n209: [14.9, 0.5, 4.9]
      n212: [10.9, 1.8, 5.6]
      n213: [10.9, 3.1, 5.6]
      n214: [12.2, 4.5, 5.6]
      n215: [12.3, 1.9, 5.7]
      n217: [12, 3, 5.7]
      n242: [13.4, 4.6, 5.7]
    links:
      - {between: [n166, n36], max_radius: 0.59}
      - {between: [n15, n88], max_radius: 0.89}
      - {between: [n129, n132], max_radius: 0.79}
      - {between: [n166, n39], max_radius: 0.59}
      - {between: [n149, n150], max_radius: 0.69}
      - {between: [n35, n36], max_radius: 1.49}
      - {between: [n140, n141], max_radius: 0.79}
      - {between: [n59, n214], max_radius: 0.49}
      - {between: [n41, n53], max_radius: 1.11}
      - {between: [n15, n59], max_radius: 1.09}
      - {between: [n41, n151], max_radius: 0.69}
      - {between: [n126, n41], max_radius: 0.79}
      - {between: [n85, n88], max_radius: 0.89}
      - {between: [n213, n217], max_radius: 0.49}
      - {between: [n125, n39], max_radius: 0.79}
      - {between: [n85, n15], max_radius: 0.89}
      - {between: [n122, n35], max_radius: 0.79}
      - {between: [n15, n39], max_radius: 1.44}
      - {between: [n35, n140], max_radius: 0.79}
      - {between: [n36, n141], max_radius: 0.79}
      - {between: [n59, n242], max_radius: 0.39}
      - {between: [n51, n209], max_radius: 0.49}
      - {between: [n205, n51], max_radius: 0.49}
      - {between: [n127, n46], max_radius: 0.79}
      - {between: [n46, n133], max_radius: 0.79}
      - {between: [n132, n212], max_radius: 0.49}
      - {between: [n206, n126], max_radius: 0.49}
      - {between: [n35, n41], max_radius: 1.49}
      - {between: [n46, n59], max_radius: 1.09}
      - {between: [n133, n214], max_radius: 0.49}
      - {between: [n35, n215], max_radius: 0.49}
      - {between: [n53, n213], max_radius: 0.49}
      - {between: [n51, n142], max_radius: 0.79}
      - {between: [n88, n136], max_radius: 0.79}
      - {between: [n46, n217], max_radius: 0.49}
      - {between: [n206, n164], max_radius: 0.49}
      - {between: [n149, n126], max_radius: 0.69}
      - {between: [n46, n53], max_radius: 1.11}
      - {between: [n36, n39], max_radius: 1.49}
      - {between: [n150, n85], max_radius: 0.69}
      - {between: [n15, n136], max_radius: 0.79}
      - {between: [n215, n217], max_radius: 0.49}
      - {between: [n164, n129], max_radius: 0.59}
      - {between: [n149, n127], max_radius: 0.69}
      - {between: [n164, n10], max_radius: 0.49}
      - {between: [n202, n51], max_radius: 0.49}
      - {between: [n126, n46], max_radius: 0.79}
      - {between: [n39, n136], max_radius: 0.79}
      - {between: [n140, n215], max_radius: 0.49}
      - {between: [n209, n142], max_radius: 0.49}
      - {between: [n203, n51], max_radius: 0.49}
      - {between: [n122, n36], max_radius: 0.79}
      - {between: [n36, n140], max_radius: 0.79}
      - {between: [n41, n46], max_radius: 1.49}
      - {between: [n10, n53], max_radius: 0.59}
      - {between: [n36, n41], max_radius: 1.49}
      - {between: [n125, n15], max_radius: 0.79}
      - {between: [n35, n53], max_radius: 1.11}
      - {between: [n206, n46], max_radius: 0.49}
      - {between: [n164, n53], max_radius: 0.59}
      - {between: [n126, n15], max_radius: 0.79}
      - {between: [n126, n59], max_radius: 0.79}
      - {between: [n150, n126], max_radius: 0.69}
      - {between: [n5, n150], max_radius: 0.49}
      - {between: [n53, n212], max_radius: 0.49}
      - {between: [n35, n132], max_radius: 0.79}
      - {between: [n39, n151], max_radius: 0.69}
      - {between: [n51, n36], max_radius: 1.19}
      - {between: [n51, n39], max_radius: 1.19}
      - {between: [n205, n125], max_radius: 0.49}
      - {between: [n202, n122], max_radius: 0.49}
      - {between: [n41, n215], max_radius: 0.49}
      - {between: [n53, n217], max_radius: 0.49}
      - {between: [n202, n203], max_radius: 0.49}
      - {between: [n149, n46], max_radius: 0.69}
      - {between: [n203, n205], max_radius: 0.49}
      - {between: [n203, n209], max_radius: 0.49}
      - {between: [n150, n15], max_radius: 0.69}
      - {between: [n133, n213], max_radius: 0.49}
      - {between: [n164, n35], max_radius: 0.59}
      - {between: [n214, n242], max_radius: 0.39}
      - {between: [n127, n133], max_radius: 0.79}
      - {between: [n141, n142], max_radius: 0.79}
      - {between: [n129, n35], max_radius: 0.79}
      - {between: [n41, n217], max_radius: 0.49}
      - {between: [n88, n242], max_radius: 0.39}
      - {between: [n51, n141], max_radius: 0.79}
      - {between: [n151, n217], max_radius: 0.49}
      - {between: [n5, n85], max_radius: 0.6}
      - {between: [n206, n53], max_radius: 0.49}
      - {between: [n15, n151], max_radius: 0.69}
      - {between: [n59, n151], max_radius: 0.69}
      - {between: [n166, n41], max_radius: 0.59}
      - {between: [n150, n59], max_radius: 0.69}
      - {between: [n39, n142], max_radius: 0.79}
      - {between: [n5, n125], max_radius: 0.54}
      - {between: [n206, n41], max_radius: 0.49}
      - {between: [n151, n215], max_radius: 0.49}
      - {between: [n206, n127], max_radius: 0.49}
      - {between: [n212, n213], max_radius: 0.49}
      - {between: [n122, n129], max_radius: 0.76}
      - {between: [n125, n85], max_radius: 0.79}
      - {between: [n166, n126], max_radius: 0.59}
      - {between: [n125, n136], max_radius: 0.79}
      - {between: [n149, n59], max_radius: 0.69}
      - {between: [n132, n140], max_radius: 0.79}
      - {between: [n36, n215], max_radius: 0.49}
      - {between: [n5, n126], max_radius: 0.43}
      - {between: [n46, n214], max_radius: 0.49}
      - {between: [n122, n140], max_radius: 0.79}
      - {between: [n46, n213], max_radius: 0.49}
      - {between: [n212, n215], max_radius: 0.49}
      - {between: [n166, n51], max_radius: 0.59}
      - {between: [n53, n215], max_radius: 0.49}
      - {between: [n5, n15], max_radius: 0.74}
      - {between: [n39, n41], max_radius: 1.49}
      - {between: [n209, n141], max_radius: 0.49}
      - {between: [n136, n151], max_radius: 0.69}
      - {between: [n35, n212], max_radius: 0.49}
      - {between: [n59, n217], max_radius: 0.49}
      - {between: [n41, n59], max_radius: 1.09}
      - {between: [n166, n125], max_radius: 0.59}
      - {between: [n202, n36], max_radius: 0.49}
      - {between: [n206, n149], max_radius: 0.49}
      - {between: [n136, n142], max_radius: 0.79}
      - {between: [n214, n217], max_radius: 0.49}
      - {between: [n59, n88], max_radius: 0.89}
      - {between: [n133, n217], max_radius: 0.49}
      - {between: [n36, n151], max_radius: 0.69}
      - {between: [n205, n39], max_radius: 0.49}
      - {between: [n206, n10], max_radius: 0.49}
      - {between: [n166, n122], max_radius: 0.59}
      - {between: [n15, n41], max_radius: 1.44}
      - {between: [n10, n213], max_radius: 0.36}
      - {between: [n166, n15], max_radius: 0.59}
      - {between: [n164, n41], max_radius: 0.59}
      - {between: [n212, n217], max_radius: 0.49}
      - {between: [n126, n151], max_radius: 0.69}
      - {between: [n202, n166], max_radius: 0.49}
      - {between: [n85, n136], max_radius: 0.79}
      - {between: [n132, n215], max_radius: 0.49}
      - {between: [n164, n122], max_radius: 0.59}
      - {between: [n126, n39], max_radius: 0.79}
      - {between: [n150, n88], max_radius: 0.69}
      - {between: [n205, n166], max_radius: 0.49}
      - {between: [n36, n142], max_radius: 0.79}
      - {between: [n15, n242], max_radius: 0.39}
      - {between: [n46, n151], max_radius: 0.69}
      - {between: [n39, n141], max_radius: 0.79}
      - {between: [n166, n35], max_radius: 0.59}
      - {between: [n205, n209], max_radius: 0.49}
      - {between: [n125, n51], max_radius: 0.79}
      - {between: [n206, n166], max_radius: 0.49}
      - {between: [n149, n133], max_radius: 0.69}
      - {between: [n127, n53], max_radius: 0.79}
      - {between: [n149, n214], max_radius: 0.49}
      - {between: [n202, n141], max_radius: 0.49}
      - {between: [n141, n215], max_radius: 0.49}
      - {between: [n206, n35], max_radius: 0.49}
      - {between: [n205, n142], max_radius: 0.49}
      - {between: [n59, n133], max_radius: 0.79}
      - {between: [n126, n127], max_radius: 0.79}
      - {between: [n53, n132], max_radius: 0.79}
      - {between: [n53, n133], max_radius: 0.79}
      - {between: [n202, n205], max_radius: 0.49}
      - {between: [n202, n209], max_radius: 0.49}
      - {between: [n122, n132], max_radius: 0.79}
      - {between: [n125, n88], max_radius: 0.79}
      - {between: [n122, n141], max_radius: 0.79}
      - {between: [n164, n132], max_radius: 0.59}
      - {between: [n122, n51], max_radius: 0.79}
      - {between: [n88, n151], max_radius: 0.69}
      - {between: [n126, n53], max_radius: 0.79}
      - {between: [n35, n217], max_radius: 0.49}
      - {between: [n151, n242], max_radius: 0.39}
      - {between: [n150, n242], max_radius: 0.39}
      - {between: [n129, n212], max_radius: 0.49}
      - {between: [n122, n41], max_radius: 0.79}
      - {between: [n41, n140], max_radius: 0.79}
      - {between: [n129, n140], max_radius: 0.79}
      - {between: [n166, n151], max_radius: 0.59}
      - {between: [n85, n59], max_radius: 0.89}
      - {between: [n213, n215], max_radius: 0.49}
      - {between: [n164, n212], max_radius: 0.49}
      - {between: [n129, n53], max_radius: 0.79}
      - {between: [n127, n213], max_radius: 0.49}
      - {between: [n125, n126], max_radius: 0.79}
      - {between: [n10, n46], max_radius: 0.49}
      - {between: [n150, n46], max_radius: 0.69}
      - {between: [n126, n85], max_radius: 0.79}
      - {between: [n35, n141], max_radius: 0.79}
      - {between: [n149, n15], max_radius: 0.69}
      - {between: [n140, n212], max_radius: 0.49}
      - {between: [n126, n217], max_radius: 0.49}
      - {between: [n15, n46], max_radius: 1.42}
      - {between: [n213, n214], max_radius: 0.49}
      - {between: [n125, n142], max_radius: 0.79}
      - {between: [n39, n59], max_radius: 1.09}
      - {between: [n142, n151], max_radius: 0.69}
      - {between: [n5, n39], max_radius: 0.58}
      - {between: [n150, n125], max_radius: 0.69}
      - {between: [n46, n215], max_radius: 0.49}
      - {between: [n39, n215], max_radius: 0.49}
      - {between: [n41, n213], max_radius: 0.49}
      - {between: [n164, n46], max_radius: 0.59}
      - {between: [n39, n88], max_radius: 0.89}
      - {between: [n35, n151], max_radius: 0.69}
      - {between: [n59, n136], max_radius: 0.79}
      - {between: [n10, n35], max_radius: 0.5}
      - {between: [n127, n214], max_radius: 0.49}
      - {between: [n126, n36], max_radius: 0.79}
      - {between: [n41, n212], max_radius: 0.49}
      - {between: [n36, n53], max_radius: 1.11}
      - {between: [n151, n214], max_radius: 0.49}
      - {between: [n206, n59], max_radius: 0.49}
      - {between: [n203, n142], max_radius: 0.49}
      - {between: [n35, n46], max_radius: 1.49}
      - {between: [n85, n242], max_radius: 0.39}
      - {between: [n164, n166], max_radius: 0.59}
      - {between: [n51, n140], max_radius: 0.79}
      - {between: [n136, n242], max_radius: 0.39}
      - {between: [n141, n151], max_radius: 0.69}
      - {between: [n202, n140], max_radius: 0.49}
      - {between: [n205, n136], max_radius: 0.49}
      - {between: [n5, n59], max_radius: 0.65}
      - {between: [n164, n127], max_radius: 0.59}
      - {between: [n140, n151], max_radius: 0.69}
      - {between: [n217, n242], max_radius: 0.39}
      - {between: [n5, n88], max_radius: 0.69}
      - {between: [n15, n217], max_radius: 0.49}
      - {between: [n10, n41], max_radius: 0.59}
      - {between: [n203, n166], max_radius: 0.49}
      - {between: [n59, n215], max_radius: 0.49}
      - {between: [n41, n214], max_radius: 0.49}
      - {between: [n206, n122], max_radius: 0.49}
      - {between: [n10, n217], max_radius: 0.49}
      - {between: [n5, n136], max_radius: 0.69}
      - {between: [n5, n41], max_radius: 0.54}
      - {between: [n166, n85], max_radius: 0.59}
      - {between: [n142, n215], max_radius: 0.49}
      - {between: [n132, n217], max_radius: 0.49}
      - {between: [n166, n129], max_radius: 0.59}
      - {between: [n5, n151], max_radius: 0.69}
      - {between: [n10, n126], max_radius: 0.56}
      - {between: [n5, n36], max_radius: 0.44}
      - {between: [n149, n10], max_radius: 0.43}
      - {between: [n5, n242], max_radius: 0.39}
      - {between: [n10, n36], max_radius: 0.55}
      - {between: [n10, n166], max_radius: 0.59}
      - {between: [n10, n214], max_radius: 0.39}
      - {between: [n5, n142], max_radius: 0.55}
      - {between: [n10, n151], max_radius: 0.59}
      - {between: [n51, n217], max_radius: 0.49}
      - {between: [n5, n35], max_radius: 0.43}
      - {between: [n5, n133], max_radius: 0.44}
      - {between: [n10, n150], max_radius: 0.51}
      - {between: [n10, n15], max_radius: 0.57}
      - {between: [n5, n209], max_radius: 0.36}
      - {between: [n10, n202], max_radius: 0.49}
      - {between: [n10, n125], max_radius: 0.59}
      - {between: [n10, n209], max_radius: 0.49}
  - name: room_5
    environment: air
    bounds:
      - {min: [4.879, 0, 0], max: [10.521, 5, 3]}
    nodes:
      n3: [5.2, 2.5, 1]
      n7: [10.3, 1.5, 1]
      n18: [6.7, 1.5, 1.5]
      n19: [7.9, 1.5, 1.5]
      n24: [8.7, 2.3, 1.5]
      n25: [7.2, 2.5, 1.5]
      n29: [8, 3.3, 1.5]
      n30: [6.7, 3.5, 1.5]
      n48: [9, 1.2, 1.2]
      n49: [9, 3.7, 1.2]
      n64: [6.2, 2.4, 2]
      n73: [7.4, 4.1, 0.9]
      n76: [9.3, 3, 2.1]
      n81: [7.5, 4.1, 2.1]
      n98: [6, 0.8, 0.8]
      n99: [7.2, 0.8, 0.8]
      n102: [6.3, 2.3, 0.8]
      n103: [6, 4, 0.8]
      n106: [6, 0.8, 2]
      n108: [6, 4.2, 2]
      n110: [8.5, 0.8, 2.1]
      n112: [9.4, 1.7, 2.1]
      n113: [8.6, 4.2, 2.1]
      n115: [7.2, 0.8, 2.2]
      n146: [9.5, 2.2, 0.7]
      n154: [7.4, 1.9, 0.6]
      n155: [8.5, 2.9, 0.6]
      n156: [9.6, 4.4, 0.6]
      n157: [9.6, 0.6, 1.9]
      n161: [7.8, 2.2, 2.4]
      n180: [8.3, 0.5, 0.5]
      n181: [9.5, 0.5, 0.5]
      n186: [7.1, 3, 0.5]
      n188: [8.4, 4.4, 0.5]
      n192: [9.7, 4.4, 1.7]
      n197: [7, 3, 2.5]
      n221: [8.5, 1.8, 0.4]
      n225: [9.7, 3.3, 0.4]
      n231: [5.6, 3.2, 2.5]
      n233: [8.3, 3.2, 2.6]
    links:
      - {between: [n154, n25], max_radius: 0.59}
      - {between: [n155, n24], max_radius: 0.59}
      - {between: [n73, n30], max_radius: 0.89}
      - {between: [n19, n110], max_radius: 0.79}
      - {between: [n48, n157], max_radius: 0.59}
      - {between: [n24, n76], max_radius: 0.89}
      - {between: [n156, n49], max_radius: 0.59}
      - {between: [n24, n112], max_radius: 0.79}
      - {between: [n49, n113], max_radius: 0.79}
      - {between: [n154, n19], max_radius: 0.59}
      - {between: [n155, n29], max_radius: 0.59}
      - {between: [n156, n192], max_radius: 0.49}
      - {between: [n48, n110], max_radius: 0.79}
      - {between: [n186, n102], max_radius: 0.49}
      - {between: [n146, n7], max_radius: 0.38}
      - {between: [n48, n112], max_radius: 0.79}
      - {between: [n81, n113], max_radius: 0.79}
      - {between: [n49, n192], max_radius: 0.49}
      - {between: [n181, n48], max_radius: 0.49}
      - {between: [n99, n18], max_radius: 0.79}
      - {between: [n103, n30], max_radius: 0.79}
      - {between: [n18, n106], max_radius: 0.79}
      - {between: [n18, n115], max_radius: 0.79}
      - {between: [n30, n108], max_radius: 0.79}
      - {between: [n188, n73], max_radius: 0.49}
      - {between: [n29, n81], max_radius: 0.89}
      - {between: [n64, n197], max_radius: 0.49}
      - {between: [n221, n155], max_radius: 0.39}
      - {between: [n221, n146], max_radius: 0.39}
      - {between: [n221, n48], max_radius: 0.39}
      - {between: [n18, n25], max_radius: 1.49}
      - {between: [n25, n30], max_radius: 1.49}
      - {between: [n64, n231], max_radius: 0.39}
      - {between: [n155, n49], max_radius: 0.59}
      - {between: [n49, n29], max_radius: 1.19}
      - {between: [n25, n161], max_radius: 0.59}
      - {between: [n221, n154], max_radius: 0.39}
      - {between: [n25, n64], max_radius: 0.99}
      - {between: [n225, n156], max_radius: 0.39}
      - {between: [n186, n25], max_radius: 0.49}
      - {between: [n19, n24], max_radius: 1.49}
      - {between: [n25, n29], max_radius: 1.49}
      - {between: [n225, n49], max_radius: 0.39}
      - {between: [n102, n3], max_radius: 0.58}
      - {between: [n161, n197], max_radius: 0.49}
      - {between: [n25, n197], max_radius: 0.49}
      - {between: [n157, n112], max_radius: 0.59}
      - {between: [n76, n233], max_radius: 0.39}
      - {between: [n154, n99], max_radius: 0.59}
      - {between: [n102, n18], max_radius: 0.79}
      - {between: [n161, n233], max_radius: 0.39}
      - {between: [n146, n24], max_radius: 0.69}
      - {between: [n157, n110], max_radius: 0.59}
      - {between: [n18, n64], max_radius: 0.99}
      - {between: [n19, n161], max_radius: 0.59}
      - {between: [n186, n154], max_radius: 0.49}
      - {between: [n29, n233], max_radius: 0.39}
      - {between: [n225, n146], max_radius: 0.39}
      - {between: [n30, n197], max_radius: 0.49}
      - {between: [n102, n25], max_radius: 0.79}
      - {between: [n113, n233], max_radius: 0.39}
      - {between: [n188, n49], max_radius: 0.49}
      - {between: [n73, n29], max_radius: 0.89}
      - {between: [n30, n81], max_radius: 0.89}
      - {between: [n48, n24], max_radius: 1.19}
      - {between: [n49, n76], max_radius: 0.89}
      - {between: [n180, n99], max_radius: 0.49}
      - {between: [n48, n19], max_radius: 1.19}
      - {between: [n192, n113], max_radius: 0.49}
      - {between: [n108, n231], max_radius: 0.39}
      - {between: [n186, n30], max_radius: 0.49}
      - {between: [n154, n102], max_radius: 0.59}
      - {between: [n180, n181], max_radius: 0.49}
      - {between: [n18, n19], max_radius: 1.49}
      - {between: [n98, n106], max_radius: 0.79}
      - {between: [n98, n99], max_radius: 0.79}
      - {between: [n73, n81], max_radius: 0.89}
      - {between: [n188, n156], max_radius: 0.49}
      - {between: [n186, n73], max_radius: 0.49}
      - {between: [n154, n18], max_radius: 0.59}
      - {between: [n102, n64], max_radius: 0.79}
      - {between: [n180, n48], max_radius: 0.49}
      - {between: [n19, n115], max_radius: 0.79}
      - {between: [n99, n19], max_radius: 0.79}
      - {between: [n98, n18], max_radius: 0.79}
      - {between: [n103, n108], max_radius: 0.79}
      - {between: [n106, n115], max_radius: 0.79}
      - {between: [n19, n25], max_radius: 1.49}
      - {between: [n24, n29], max_radius: 1.49}
      - {between: [n221, n24], max_radius: 0.39}
      - {between: [n155, n146], max_radius: 0.59}
      - {between: [n146, n48], max_radius: 0.69}
      - {between: [n29, n113], max_radius: 0.79}
      - {between: [n81, n197], max_radius: 0.49}
      - {between: [n110, n112], max_radius: 0.79}
      - {between: [n24, n161], max_radius: 0.59}
      - {between: [n225, n155], max_radius: 0.39}
      - {between: [n221, n19], max_radius: 0.39}
      - {between: [n110, n115], max_radius: 0.79}
      - {between: [n81, n233], max_radius: 0.39}
      - {between: [n112, n76], max_radius: 0.79}
      - {between: [n30, n64], max_radius: 0.99}
      - {between: [n29, n30], max_radius: 1.49}
      - {between: [n221, n180], max_radius: 0.39}
      - {between: [n197, n233], max_radius: 0.39}
      - {between: [n7, n48], max_radius: 0.55}
      - {between: [n186, n29], max_radius: 0.49}
      - {between: [n76, n113], max_radius: 0.79}
      - {between: [n99, n115], max_radius: 0.79}
      - {between: [n186, n155], max_radius: 0.49}
      - {between: [n181, n157], max_radius: 0.49}
      - {between: [n103, n73], max_radius: 0.79}
      - {between: [n197, n231], max_radius: 0.39}
      - {between: [n3, n64], max_radius: 0.59}
      - {between: [n7, n112], max_radius: 0.56}
      - {between: [n29, n161], max_radius: 0.59}
      - {between: [n29, n197], max_radius: 0.49}
      - {between: [n102, n30], max_radius: 0.79}
      - {between: [n49, n24], max_radius: 1.19}
      - {between: [n29, n76], max_radius: 0.89}
      - {between: [n180, n19], max_radius: 0.49}
      - {between: [n24, n233], max_radius: 0.39}
      - {between: [n154, n155], max_radius: 0.59}
      - {between: [n146, n112], max_radius: 0.69}
      - {between: [n108, n81], max_radius: 0.79}
      - {between: [n188, n155], max_radius: 0.49}
      - {between: [n192, n76], max_radius: 0.49}
      - {between: [n24, n25], max_radius: 1.49}
      - {between: [n30, n231], max_radius: 0.39}
      - {between: [n186, n103], max_radius: 0.49}
      - {between: [n98, n102], max_radius: 0.79}
      - {between: [n115, n161], max_radius: 0.59}
      - {between: [n188, n29], max_radius: 0.49}
      - {between: [n18, n161], max_radius: 0.59}
      - {between: [n110, n161], max_radius: 0.59}
      - {between: [n106, n64], max_radius: 0.79}
      - {between: [n146, n76], max_radius: 0.69}
      - {between: [n188, n113], max_radius: 0.49}
      - {between: [n24, n110], max_radius: 0.79}
      - {between: [n19, n112], max_radius: 0.79}
      - {between: [n154, n24], max_radius: 0.59}
      - {between: [n155, n25], max_radius: 0.59}
      - {between: [n180, n110], max_radius: 0.49}
      - {between: [n108, n197], max_radius: 0.49}
      - {between: [n49, n233], max_radius: 0.39}
      - {between: [n221, n181], max_radius: 0.39}
      - {between: [n155, n73], max_radius: 0.59}
      - {between: [n146, n49], max_radius: 0.69}
      - {between: [n64, n161], max_radius: 0.59}
      - {between: [n180, n154], max_radius: 0.49}
      - {between: [n73, n49], max_radius: 0.89}
      - {between: [n221, n99], max_radius: 0.39}
      - {between: [n99, n106], max_radius: 0.79}
      - {between: [n73, n113], max_radius: 0.79}
      - {between: [n225, n192], max_radius: 0.39}
      - {between: [n155, n76], max_radius: 0.59}
      - {between: [n112, n161], max_radius: 0.59}
      - {between: [n25, n233], max_radius: 0.39}
      - {between: [n225, n188], max_radius: 0.39}
      - {between: [n181, n146], max_radius: 0.49}
      - {between: [n73, n25], max_radius: 0.89}
      - {between: [n102, n103], max_radius: 0.79}
      - {between: [n76, n161], max_radius: 0.59}
      - {between: [n25, n81], max_radius: 0.89}
      - {between: [n99, n102], max_radius: 0.79}
      - {between: [n154, n29], max_radius: 0.59}
      - {between: [n155, n19], max_radius: 0.59}
      - {between: [n188, n192], max_radius: 0.49}
      - {between: [n225, n76], max_radius: 0.39}
      - {between: [n73, n108], max_radius: 0.79}
      - {between: [n225, n24], max_radius: 0.39}
      - {between: [n154, n98], max_radius: 0.59}
      - {between: [n49, n81], max_radius: 0.89}
      - {between: [n19, n29], max_radius: 1.49}
      - {between: [n64, n108], max_radius: 0.79}
      - {between: [n156, n113], max_radius: 0.59}
      - {between: [n18, n197], max_radius: 0.49}
      - {between: [n99, n110], max_radius: 0.79}
      - {between: [n99, n25], max_radius: 0.79}
      - {between: [n25, n115], max_radius: 0.79}
      - {between: [n221, n25], max_radius: 0.39}
      - {between: [n98, n115], max_radius: 0.79}
      - {between: [n221, n186], max_radius: 0.39}
      - {between: [n154, n48], max_radius: 0.59}
      - {between: [n186, n18], max_radius: 0.49}
      - {between: [n186, n64], max_radius: 0.49}
      - {between: [n7, n24], max_radius: 0.49}
      - {between: [n188, n81], max_radius: 0.49}
      - {between: [n155, n156], max_radius: 0.59}
      - {between: [n154, n161], max_radius: 0.59}
      - {between: [n155, n48], max_radius: 0.59}
      - {between: [n3, n18], max_radius: 0.49}
      - {between: [n3, n30], max_radius: 0.49}
      - {between: [n99, n48], max_radius: 0.79}
      - {between: [n64, n115], max_radius: 0.79}
      - {between: [n186, n188], max_radius: 0.49}
      - {between: [n181, n110], max_radius: 0.49}
      - {between: [n154, n64], max_radius: 0.59}
      - {between: [n180, n157], max_radius: 0.49}
      - {between: [n221, n225], max_radius: 0.39}
      - {between: [n102, n19], max_radius: 0.79}
      - {between: [n103, n231], max_radius: 0.39}
      - {between: [n221, n7], max_radius: 0.39}
      - {between: [n146, n19], max_radius: 0.69}
      - {between: [n30, n161], max_radius: 0.59}
      - {between: [n221, n29], max_radius: 0.39}
      - {between: [n221, n112], max_radius: 0.39}
      - {between: [n112, n233], max_radius: 0.39}
      - {between: [n102, n106], max_radius: 0.79}
      - {between: [n81, n161], max_radius: 0.59}
      - {between: [n154, n115], max_radius: 0.59}
      - {between: [n30, n233], max_radius: 0.39}
      - {between: [n102, n197], max_radius: 0.49}
      - {between: [n48, n161], max_radius: 0.59}
      - {between: [n186, n19], max_radius: 0.49}
      - {between: [n186, n81], max_radius: 0.49}
      - {between: [n19, n64], max_radius: 0.99}
      - {between: [n103, n81], max_radius: 0.79}
      - {between: [n24, n113], max_radius: 0.79}
      - {between: [n146, n157], max_radius: 0.59}
      - {between: [n98, n64], max_radius: 0.79}
      - {between: [n103, n64], max_radius: 0.79}
      - {between: [n186, n24], max_radius: 0.49}
      - {between: [n146, n29], max_radius: 0.69}
      - {between: [n3, n186], max_radius: 0.49}
      - {between: [n113, n197], max_radius: 0.49}
      - {between: [n180, n115], max_radius: 0.49}
      - {between: [n192, n233], max_radius: 0.39}
      - {between: [n155, n161], max_radius: 0.59}
      - {between: [n3, n25], max_radius: 0.59}
      - {between: [n180, n146], max_radius: 0.49}
      - {between: [n24, n197], max_radius: 0.49}
      - {between: [n180, n24], max_radius: 0.49}
      - {between: [n48, n115], max_radius: 0.79}
      - {between: [n155, n30], max_radius: 0.59}
      - {between: [n76, n81], max_radius: 0.89}
      - {between: [n81, n231], max_radius: 0.39}
      - {between: [n186, n49], max_radius: 0.49}
      - {between: [n7, n110], max_radius: 0.51}
      - {between: [n115, n197], max_radius: 0.49}
      - {between: [n25, n76], max_radius: 0.89}
      - {between: [n7, n180], max_radius: 0.48}
      - {between: [n106, n161], max_radius: 0.59}
      - {between: [n3, n197], max_radius: 0.49}
      - {between: [n146, n192], max_radius: 0.49}
      - {between: [n3, n99], max_radius: 0.45}
      - {between: [n3, n73], max_radius: 0.48}
      - {between: [n3, n19], max_radius: 0.55}
      - {between: [n7, n161], max_radius: 0.54}
      - {between: [n3, n29], max_radius: 0.57}
      - {between: [n7, n233], max_radius: 0.38}
      - {between: [n156, n112], max_radius: 0.59}
      - {between: [n3, n233], max_radius: 0.39}
      - {between: [n7, n186], max_radius: 0.49}
      - {between: [n3, n113], max_radius: 0.53}
      - {between: [n7, n81], max_radius: 0.36}
      - {between: [n7, n30], max_radius: 0.47}
      - {between: [n7, n64], max_radius: 0.56}
      - {between: [n3, n146], max_radius: 0.59}
      - {between: [n7, n106], max_radius: 0.57}
      - {between: [n3, n181], max_radius: 0.49}
      - {between: [n3, n156], max_radius: 0.54}
      - {between: [n3, n157], max_radius: 0.54}
      - {between: [n3, n192], max_radius: 0.49}
  - name: room_6
    environment: air
    bounds:
      - {min: [4.879, 0, 3.2], max: [10.521, 5, 6.2]}
    nodes:
      n9: [5.2, 3.5, 4.2]
      n11: [10.3, 2.5, 4.2]
      n33: [6.7, 1.5, 4.7]
      n34: [7.9, 1.5, 4.7]
      n38: [8.7, 2.3, 4.7]
      n40: [7.2, 2.5, 4.7]
      n44: [8, 3.3, 4.7]
      n45: [6.6, 3.5, 4.7]
      n50: [9, 1.2, 4.4]
      n52: [9, 3.7, 4.4]
      n65: [6.2, 2.4, 4.2]
      n83: [7.4, 4, 4.1]
      n87: [7.4, 4.1, 5.2]
      n90: [6.1, 2.3, 5.3]
      n91: [9.3, 3, 5.3]
      n94: [8.5, 4.1, 5.3]
      n120: [6, 0.8, 4]
      n121: [7.2, 0.8, 4]
      n128: [6.1, 4.2, 4]
      n131: [6, 0.8, 5.2]
      n134: [8.5, 0.8, 5.3]
      n135: [9.4, 1.7, 5.3]
      n137: [6, 4.2, 5.3]
      n139: [7.2, 0.8, 5.4]
      n163: [7.4, 1.9, 3.8]
      n165: [9.3, 2.1, 3.8]
      n168: [8.2, 2.7, 3.8]
      n169: [8.4, 4.4, 3.8]
      n170: [9.6, 4.4, 3.8]
      n172: [9.6, 4.4, 5]
      n173: [9.6, 0.6, 5.1]
      n176: [7.4, 1.9, 5.6]
      n178: [8.2, 2.7, 5.6]
      n200: [8.3, 0.5, 3.7]
      n201: [9.5, 0.5, 3.7]
      n207: [7, 3, 3.7]
      n216: [6.9, 3, 5.7]
      n236: [9.6, 3.2, 3.6]
      n241: [5.6, 3.2, 5.7]
    links:
      - {between: [n168, n44], max_radius: 0.59}
      - {between: [n83, n44], max_radius: 0.89}
      - {between: [n44, n178], max_radius: 0.59}
      - {between: [n163, n40], max_radius: 0.59}
      - {between: [n34, n134], max_radius: 0.79}
      - {between: [n40, n176], max_radius: 0.59}
      - {between: [n45, n137], max_radius: 0.79}
      - {between: [n52, n172], max_radius: 0.59}
      - {between: [n38, n91], max_radius: 0.89}
      - {between: [n165, n38], max_radius: 0.59}
      - {between: [n50, n173], max_radius: 0.59}
      - {between: [n169, n52], max_radius: 0.59}
      - {between: [n170, n52], max_radius: 0.59}
      - {between: [n38, n135], max_radius: 0.79}
      - {between: [n52, n94], max_radius: 0.89}
      - {between: [n50, n134], max_radius: 0.79}
      - {between: [n87, n94], max_radius: 0.89}
      - {between: [n163, n34], max_radius: 0.59}
      - {between: [n34, n176], max_radius: 0.59}
      - {between: [n50, n135], max_radius: 0.79}
      - {between: [n168, n38], max_radius: 0.59}
      - {between: [n83, n87], max_radius: 0.89}
      - {between: [n38, n178], max_radius: 0.59}
      - {between: [n90, n241], max_radius: 0.39}
      - {between: [n65, n90], max_radius: 0.89}
      - {between: [n201, n50], max_radius: 0.49}
      - {between: [n121, n33], max_radius: 0.79}
      - {between: [n128, n45], max_radius: 0.79}
      - {between: [n33, n131], max_radius: 0.79}
      - {between: [n33, n139], max_radius: 0.79}
      - {between: [n169, n83], max_radius: 0.59}
      - {between: [n44, n87], max_radius: 0.89}
      - {between: [n44, n94], max_radius: 0.89}
      - {between: [n45, n87], max_radius: 0.89}
      - {between: [n207, n65], max_radius: 0.49}
      - {between: [n52, n44], max_radius: 1.19}
      - {between: [n33, n40], max_radius: 1.49}
      - {between: [n83, n45], max_radius: 0.89}
      - {between: [n236, n52], max_radius: 0.39}
      - {between: [n65, n40], max_radius: 0.99}
      - {between: [n165, n50], max_radius: 0.59}
      - {between: [n163, n168], max_radius: 0.59}
      - {between: [n176, n178], max_radius: 0.59}
      - {between: [n34, n38], max_radius: 1.49}
      - {between: [n40, n44], max_radius: 1.49}
      - {between: [n207, n40], max_radius: 0.49}
      - {between: [n173, n135], max_radius: 0.59}
      - {between: [n163, n121], max_radius: 0.59}
      - {between: [n90, n216], max_radius: 0.49}
      - {between: [n139, n176], max_radius: 0.59}
      - {between: [n173, n134], max_radius: 0.59}
      - {between: [n65, n33], max_radius: 0.99}
      - {between: [n207, n83], max_radius: 0.49}
      - {between: [n137, n241], max_radius: 0.39}
      - {between: [n165, n11], max_radius: 0.51}
      - {between: [n40, n216], max_radius: 0.49}
      - {between: [n45, n216], max_radius: 0.49}
      - {between: [n236, n165], max_radius: 0.39}
      - {between: [n128, n9], max_radius: 0.46}
      - {between: [n33, n90], max_radius: 0.89}
      - {between: [n40, n45], max_radius: 1.49}
      - {between: [n207, n163], max_radius: 0.49}
      - {between: [n52, n91], max_radius: 0.89}
      - {between: [n50, n38], max_radius: 1.19}
      - {between: [n200, n121], max_radius: 0.49}
      - {between: [n50, n34], max_radius: 1.19}
      - {between: [n172, n94], max_radius: 0.59}
      - {between: [n91, n178], max_radius: 0.59}
      - {between: [n207, n45], max_radius: 0.49}
      - {between: [n200, n201], max_radius: 0.49}
      - {between: [n33, n34], max_radius: 1.49}
      - {between: [n170, n172], max_radius: 0.59}
      - {between: [n120, n121], max_radius: 0.79}
      - {between: [n120, n131], max_radius: 0.79}
      - {between: [n169, n170], max_radius: 0.59}
      - {between: [n163, n33], max_radius: 0.59}
      - {between: [n33, n176], max_radius: 0.59}
      - {between: [n200, n50], max_radius: 0.49}
      - {between: [n121, n34], max_radius: 0.79}
      - {between: [n34, n139], max_radius: 0.79}
      - {between: [n176, n216], max_radius: 0.49}
      - {between: [n120, n33], max_radius: 0.79}
      - {between: [n236, n170], max_radius: 0.39}
      - {between: [n131, n139], max_radius: 0.79}
      - {between: [n34, n40], max_radius: 1.49}
      - {between: [n38, n44], max_radius: 1.49}
      - {between: [n207, n168], max_radius: 0.49}
      - {between: [n165, n168], max_radius: 0.59}
      - {between: [n40, n90], max_radius: 0.89}
      - {between: [n65, n45], max_radius: 0.99}
      - {between: [n134, n135], max_radius: 0.79}
      - {between: [n128, n137], max_radius: 0.79}
      - {between: [n134, n139], max_radius: 0.79}
      - {between: [n135, n91], max_radius: 0.79}
      - {between: [n87, n216], max_radius: 0.49}
      - {between: [n216, n241], max_radius: 0.39}
      - {between: [n128, n83], max_radius: 0.79}
      - {between: [n178, n216], max_radius: 0.49}
      - {between: [n168, n40], max_radius: 0.59}
      - {between: [n40, n178], max_radius: 0.59}
      - {between: [n91, n94], max_radius: 0.89}
      - {between: [n163, n65], max_radius: 0.59}
      - {between: [n90, n176], max_radius: 0.59}
      - {between: [n121, n139], max_radius: 0.79}
      - {between: [n201, n173], max_radius: 0.49}
      - {between: [n87, n137], max_radius: 0.79}
      - {between: [n44, n45], max_radius: 1.49}
      - {between: [n168, n52], max_radius: 0.59}
      - {between: [n45, n90], max_radius: 0.89}
      - {between: [n207, n44], max_radius: 0.49}
      - {between: [n45, n241], max_radius: 0.39}
      - {between: [n94, n178], max_radius: 0.59}
      - {between: [n52, n38], max_radius: 1.19}
      - {between: [n44, n91], max_radius: 0.89}
      - {between: [n172, n91], max_radius: 0.59}
      - {between: [n200, n34], max_radius: 0.49}
      - {between: [n169, n44], max_radius: 0.59}
      - {between: [n65, n9], max_radius: 0.4}
      - {between: [n9, n45], max_radius: 0.59}
      - {between: [n236, n168], max_radius: 0.39}
      - {between: [n131, n90], max_radius: 0.79}
      - {between: [n38, n40], max_radius: 1.49}
      - {between: [n44, n216], max_radius: 0.49}
      - {between: [n207, n128], max_radius: 0.49}
      - {between: [n9, n137], max_radius: 0.44}
      - {between: [n168, n34], max_radius: 0.59}
      - {between: [n34, n178], max_radius: 0.59}
      - {between: [n169, n94], max_radius: 0.59}
      - {between: [n137, n216], max_radius: 0.49}
      - {between: [n168, n83], max_radius: 0.59}
      - {between: [n165, n135], max_radius: 0.59}
      - {between: [n11, n91], max_radius: 0.48}
      - {between: [n134, n176], max_radius: 0.59}
      - {between: [n135, n178], max_radius: 0.59}
      - {between: [n201, n165], max_radius: 0.49}
      - {between: [n120, n65], max_radius: 0.79}
      - {between: [n38, n134], max_radius: 0.79}
      - {between: [n83, n40], max_radius: 0.89}
      - {between: [n34, n135], max_radius: 0.79}
      - {between: [n11, n135], max_radius: 0.37}
      - {between: [n163, n38], max_radius: 0.59}
      - {between: [n38, n176], max_radius: 0.59}
      - {between: [n83, n94], max_radius: 0.89}
      - {between: [n200, n134], max_radius: 0.49}
      - {between: [n83, n52], max_radius: 0.89}
      - {between: [n87, n178], max_radius: 0.59}
      - {between: [n200, n163], max_radius: 0.49}
      - {between: [n236, n38], max_radius: 0.39}
      - {between: [n40, n87], max_radius: 0.89}
      - {between: [n11, n38], max_radius: 0.57}
      - {between: [n121, n131], max_radius: 0.79}
      - {between: [n169, n172], max_radius: 0.59}
      - {between: [n236, n169], max_radius: 0.39}
      - {between: [n168, n169], max_radius: 0.59}
      - {between: [n165, n52], max_radius: 0.59}
      - {between: [n236, n91], max_radius: 0.39}
      - {between: [n169, n87], max_radius: 0.59}
      - {between: [n165, n91], max_radius: 0.59}
      - {between: [n52, n178], max_radius: 0.59}
      - {between: [n65, n216], max_radius: 0.49}
      - {between: [n163, n44], max_radius: 0.59}
      - {between: [n44, n176], max_radius: 0.59}
      - {between: [n165, n34], max_radius: 0.59}
      - {between: [n128, n87], max_radius: 0.79}
      - {between: [n11, n52], max_radius: 0.36}
      - {between: [n163, n120], max_radius: 0.59}
      - {between: [n163, n176], max_radius: 0.59}
      - {between: [n168, n178], max_radius: 0.59}
      - {between: [n65, n241], max_radius: 0.39}
      - {between: [n34, n44], max_radius: 1.49}
      - {between: [n168, n50], max_radius: 0.59}
      - {between: [n33, n216], max_radius: 0.49}
      - {between: [n128, n65], max_radius: 0.79}
      - {between: [n131, n176], max_radius: 0.59}
      - {between: [n207, n33], max_radius: 0.49}
      - {between: [n52, n87], max_radius: 0.89}
      - {between: [n121, n134], max_radius: 0.79}
      - {between: [n121, n40], max_radius: 0.79}
      - {between: [n40, n139], max_radius: 0.79}
      - {between: [n236, n172], max_radius: 0.39}
      - {between: [n120, n139], max_radius: 0.79}
      - {between: [n163, n50], max_radius: 0.59}
      - {between: [n83, n137], max_radius: 0.79}
      - {between: [n90, n139], max_radius: 0.79}
      - {between: [n168, n91], max_radius: 0.59}
      - {between: [n170, n94], max_radius: 0.59}
      - {between: [n121, n50], max_radius: 0.79}
      - {between: [n200, n165], max_radius: 0.49}
      - {between: [n121, n65], max_radius: 0.79}
      - {between: [n65, n131], max_radius: 0.79}
      - {between: [n207, n87], max_radius: 0.49}
      - {between: [n90, n137], max_radius: 0.79}
      - {between: [n38, n94], max_radius: 0.89}
      - {between: [n201, n134], max_radius: 0.49}
      - {between: [n163, n165], max_radius: 0.59}
      - {between: [n65, n176], max_radius: 0.59}
      - {between: [n200, n173], max_radius: 0.49}
      - {between: [n207, n9], max_radius: 0.49}
      - {between: [n236, n44], max_radius: 0.39}
      - {between: [n134, n178], max_radius: 0.59}
      - {between: [n83, n216], max_radius: 0.49}
      - {between: [n163, n139], max_radius: 0.59}
      - {between: [n121, n176], max_radius: 0.59}
      - {between: [n207, n169], max_radius: 0.49}
      - {between: [n94, n216], max_radius: 0.49}
      - {between: [n165, n44], max_radius: 0.59}
      - {between: [n65, n34], max_radius: 0.99}
      - {between: [n120, n90], max_radius: 0.79}
      - {between: [n168, n45], max_radius: 0.59}
      - {between: [n45, n178], max_radius: 0.59}
      - {between: [n207, n216], max_radius: 0.49}
      - {between: [n33, n45], max_radius: 1.42}
      - {between: [n40, n241], max_radius: 0.39}
      - {between: [n163, n90], max_radius: 0.59}
      - {between: [n135, n176], max_radius: 0.59}
      - {between: [n128, n241], max_radius: 0.39}
      - {between: [n200, n139], max_radius: 0.49}
      - {between: [n34, n90], max_radius: 0.89}
      - {between: [n168, n65], max_radius: 0.59}
      - {between: [n87, n241], max_radius: 0.39}
      - {between: [n200, n38], max_radius: 0.49}
      - {between: [n50, n139], max_radius: 0.79}
      - {between: [n163, n178], max_radius: 0.59}
      - {between: [n168, n176], max_radius: 0.59}
      - {between: [n11, n168], max_radius: 0.58}
      - {between: [n90, n178], max_radius: 0.59}
      - {between: [n168, n170], max_radius: 0.59}
      - {between: [n200, n168], max_radius: 0.49}
      - {between: [n207, n52], max_radius: 0.49}
      - {between: [n9, n83], max_radius: 0.58}
      - {between: [n236, n135], max_radius: 0.39}
      - {between: [n172, n178], max_radius: 0.59}
      - {between: [n9, n40], max_radius: 0.53}
      - {between: [n9, n216], max_radius: 0.49}
      - {between: [n236, n83], max_radius: 0.39}
      - {between: [n83, n172], max_radius: 0.59}
      - {between: [n165, n169], max_radius: 0.59}
      - {between: [n165, n121], max_radius: 0.59}
      - {between: [n11, n44], max_radius: 0.53}
      - {between: [n9, n87], max_radius: 0.57}
      - {between: [n11, n178], max_radius: 0.58}
      - {between: [n11, n94], max_radius: 0.37}
      - {between: [n11, n34], max_radius: 0.51}
      - {between: [n11, n134], max_radius: 0.36}
      - {between: [n50, n216], max_radius: 0.49}
      - {between: [n9, n176], max_radius: 0.48}
      - {between: [n11, n83], max_radius: 0.48}
      - {between: [n11, n87], max_radius: 0.47}
      - {between: [n201, n207], max_radius: 0.49}
      - {between: [n9, n50], max_radius: 0.51}
      - {between: [n9, n236], max_radius: 0.39}
      - {between: [n11, n120], max_radius: 0.51}
      - {between: [n9, n135], max_radius: 0.54}
      - {between: [n11, n131], max_radius: 0.51}
      - {between: [n11, n241], max_radius: 0.39}
pipes:
  - {name: door_0to1, from: n0, to: n1, at: [1.5, 3.5, 3.15], max_radius: 0.74}
  - {name: door_2to3, from: n2, to: n3, at: [5.15, 2.5, 1], max_radius: 0.59}
  - {name: door_4to5, from: n4, to: n5, at: [13.9, 3.5, 3.15], max_radius: 0.74}
  - {name: door_6to7, from: n6, to: n7, at: [10.35, 1.5, 1], max_radius: 0.59}
  - {name: door_8to9, from: n8, to: n9, at: [5.15, 3.5, 4.2], max_radius: 0.59}
  - {name: door_10to11, from: n10, to: n11, at: [10.35, 2.5, 4.2], max_radius: 0.59}
