// A plan of each storey, seen from above.

// A box's corners, in order round its floor.
const FOOTPRINT = [0, 1, 3, 2, 0];

function flat({ x, y }, style) {
  return { type: "scatter", x, y, hoverinfo: "skip", ...style };
}

// Doors or items, as marks that give their names when hovered over.
function marks(spots, marker) {
  const text = spots.map(([, name]) => plain(name));
  return flat(columns(spots.map(([at]) => at)), { mode: "markers", marker, text, hoverinfo: "text" });
}

function drawPlan(element, storey) {
  const own = new Set(storey.regions);
  const isHere = ([, , itsRegions]) => itsRegions.some((region) => own.has(region));
  const [doorsHere, itemsHere] = [pipes.filter(isHere), items.filter(isHere)];
  const fill = (region) => (isWater(region) ? WATER_COLOUR : colour(region));
  const footprints = Map.groupBy(boxes.filter(([region]) => own.has(region)), ([region]) => fill(region));
  const rooms = [...footprints].map(([fillcolor, ofColour]) => flat(
    joined(ofColour.map(([, corners]) => FOOTPRINT.map((corner) => corners[corner]))),
    { mode: "lines", line: { width: 0 }, fill: "toself", fillcolor, opacity: fillcolor === WATER_COLOUR ? 0.4 : 0.13 },
  ));
  const traces = [
    ...rooms,
    flat(joined(storey.walls), { mode: "lines", line: { color: INK, width: 2 } }),
    marks(doorsHere, { color: "white", symbol: "square", size: 7, line: { color: INK, width: 1.5 } }),
    marks(itemsHere, { color: ITEM_COLOUR, symbol: "diamond", size: 9 }),
  ];
  const small = (color) => ([at, name]) => ({ at, text: plain(name), font: { color, size: 10 }, yshift: -13 });
  const labels = [...regionLabels(storey.regions), ...ifFew(doorsHere).map(small(INK)), ...ifFew(itemsHere).map(small(ITEM_COLOUR))];
  const annotations = labels.map(({ at: [x, y], ...label }) => ({ x, y, showarrow: false, bgcolor: "rgba(255,255,255,0.6)", ...label }));
  const axis = { zeroline: false, showgrid: false, constrain: "domain" };
  return Plotly.newPlot(element, traces, {
    title: { text: `Plan at z = ${storey.height.toFixed(1)} m`, x: 0.02, font: { size: 14 } }, annotations,
    margin: { l: 30, r: 14, t: 34, b: 26 }, showlegend: false, xaxis: axis, yaxis: { ...axis, scaleanchor: "x" },
  }, PLOT_CONFIG);
}

