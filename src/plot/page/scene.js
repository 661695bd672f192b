// The view in three dimensions.

// Each layer of lines, with its colour and width.
const LINE_STYLES = {
  walls: ["#b4bcc8", 1.5], bounds: ["#ccd2da", 1.5], links: ["#9aa0a8", 1.5], pipes: [INK, 4], "one-way": [INK, 4],
  "true track": ["#00a070", 2], track: ["#3b8fd9", 3.5], "other routes": ["#f0a0a8", 5], route: ["#e0102f", 8],
};
// A box's corners, in the order of one line along all its edges, and of its faces.
const BOX_EDGES = [0, 1, 3, 2, 0, 4, 5, 1, 5, 7, 3, 7, 6, 2, 6, 4];
const BOX_FACES = [[0, 1, 3, 2], [4, 5, 7, 6], [0, 1, 5, 4], [2, 3, 7, 6], [0, 2, 6, 4], [1, 3, 7, 5]];
// A surface whose normal has more z than this is a floor.
const FLOOR_Z = 0.7;
// Beside surfaces, a graph with more nodes than this is only a cloud, so it starts hidden. So does any that would hide a track.
const CROWDED = 1000;
// Up to this many regions each get a line in the key.
const MOST_KEYED = 24;
// The sides of the box that the scene is fitted into, in plotly's units, and the margin round what is drawn.
const FRAME = [2.6, 1.9, 1.3];
const FRAME_MARGIN = 0.3;

const graphVisibility = data.times || inspections.length || (surfaces.length && nodes.length > CROWDED) ? "legendonly" : true;

function lineTraces() {
  const layers = { ...lines, bounds: boxes.map(([, corners]) => BOX_EDGES.map((corner) => corners[corner])) };
  const visibility = { track: inspections.length ? "legendonly" : true, "true track": inspections.length ? "legendonly" : true, links: graphVisibility, bounds: lines.walls || surfaces.length ? "legendonly" : true };
  return Object.entries(LINE_STYLES).map(([name, [color, width]]) => ({
    type: "scatter3d", mode: "lines", name, meta: name, line: { color, width }, hoverinfo: "skip",
    visible: visibility[name] ?? true, ...joined(layers[name] ?? []),
  }));
}

function mesh(name, rectangles, color, opacity) {
  const corners = (first, second) => rectangles.flatMap((_, index) => [4 * index + first, 4 * index + second]);
  return {
    type: "mesh3d", name, color, opacity, showlegend: true, hoverinfo: "skip", flatshading: true,
    ...columns(rectangles.flat()), i: corners(0, 0), j: corners(1, 2), k: corners(2, 3),
  };
}

function meshTraces() {
  const facing = (test) => surfaces.filter(([, normalZ]) => test(normalZ)).map(([corners]) => corners);
  const faces = ([, corners]) => BOX_FACES.map((face) => face.map((corner) => corners[corner]));
  return [
    mesh("floors", facing((z) => z > FLOOR_Z), "#c9b48c", 0.35),
    mesh("surfaces", facing((z) => Math.abs(z) <= FLOOR_Z), "#8794a8", 0.16),
    { ...mesh("ceilings", facing((z) => z < -FLOOR_Z), "#8794a8", 0.16), visible: "legendonly" },
    mesh("water", boxes.filter(([region]) => isWater(region)).flatMap(faces), WATER_COLOUR, 0.15),
  ];
}

function dots(name, spots, marker, label) {
  return {
    type: "scatter3d", mode: "markers", name, marker, ...columns(spots.map((spot) => spot[0])),
    text: spots.map(label), hovertemplate: "%{text}<br>%{x}, %{y}, %{z}<extra></extra>",
  };
}

function dotTraces() {
  const size = nodes.length < 100 ? 4 : nodes.length < 5000 ? 2.5 : 1.5;
  const nodeLabel = ([, name, region]) => `${plain(name)}<br>in ${plain(regions[region][0])} (${plain(regions[region][1])})`;
  const inspected = (key) => inspections.flatMap((inspection) => inspection[key]).map((point) => [point]);
  // Many regions share one trace for each colour.
  const isKeyed = regions.length <= MOST_KEYED;
  const groups = isKeyed ? regions.length : data.palette.length;
  const nodeTraces = Array.from({ length: groups }, (_, group) => ({
    ...dots("nodes", nodes.filter((node) => node[2] % groups === group), { size, color: colour(group) }, nodeLabel),
    ...(isKeyed ? { name: plain(regions[group][0]) } : { legendgroup: "nodes", showlegend: group === 0 }),
    visible: graphVisibility,
  }));
  return [
    ...nodeTraces,
    { ...dots("pipes", pipes, { size, color: INK, symbol: "square" }, ([, name]) => `pipe ${plain(name)}`), showlegend: false },
    dots("items", items, { size: 7, color: ITEM_COLOUR, symbol: "diamond" }, ([, name]) => `item ${plain(name)}`),
    dots("touched", inspected("touched"), { size: 1.8, color: "#009e73" }, () => "touched"),
    dots("not reached", inspected("unreached"), { size: 4, color: "#e69f00" }, () => "not reached"),
    dots("differences", differences, { size: 9, color: DIFFERENCE_COLOUR, symbol: "cross" }, ([, text]) => plain(text)),
    { ...dots("touches", lines.touches ?? [], { size: 2, color: "#7a4fd0" }, () => "touch"), visible: inspections.length ? "legendonly" : true },
    dots("bumps", lines.bumps ?? [], { size: 3, color: "#e0102f" }, () => "bump"),
    { ...dots("robot", lines.track?.[0].slice(-1).map((point) => [point]) ?? [], { size: 9, color: "#ff8c00" }, () => "robot"), meta: "robot" },
  ];
}

// The tracks of several robots, and then the robots themselves.
function robotTraces() {
  const tracks = robots.map(({ track }, index) => ({
    type: "scatter3d", mode: "lines", meta: "track", legendgroup: `robot ${index}`, showlegend: false,
    line: { color: colour(index), width: 3 }, hoverinfo: "skip", ...columns(track),
  }));
  const bodies = robots.map(({ name, track }, index) => ({
    ...dots(plain(name), [[track.at(-1)]], { size: 9, color: colour(index) }, () => plain(name)),
    mode: "markers+text", meta: "robot", legendgroup: `robot ${index}`,
  }));
  return [...tracks, ...bodies];
}

// True proportions, with all of the traces in frame.
function framing(traces) {
  const ranges = ["x", "y", "z"].map((axis) => {
    const values = traces.flatMap((trace) => trace[axis]).filter((value) => value !== null);
    const low = values.reduce((a, b) => Math.min(a, b), Infinity);
    const high = values.reduce((a, b) => Math.max(a, b), -Infinity);
    return values.length ? [low - FRAME_MARGIN, high + FRAME_MARGIN] : [-1, 1];
  });
  const unit = Math.max(...ranges.map(([low, high], axis) => (high - low) / FRAME[axis]));
  const [x, y, z] = ranges.map(([low, high]) => (high - low) / unit);
  const [xaxis, yaxis, zaxis] = ranges.map((range) => ({ range, showspikes: false }));
  return { xaxis, yaxis, zaxis, aspectmode: "manual", aspectratio: { x, y, z } };
}

function drawScene(element) {
  const traces = [...meshTraces(), ...lineTraces(), ...dotTraces(), ...robotTraces()].filter((trace) => trace.x.length);
  const itemLabels = ifFew(items).map(([at, name]) => ({ at, text: plain(name), font: { color: ITEM_COLOUR }, yshift: -18 }));
  const differenceLabels = ifFew(differences).map(([at, text]) => ({ at, text: plain(text), font: { color: DIFFERENCE_COLOUR } }));
  const annotations = [...regionLabels([...regions.keys()]), ...itemLabels, ...differenceLabels].map(({ at: [x, y, z], ...label }) => (
    { x, y, z, showarrow: false, bgcolor: "rgba(255,255,255,0.7)", yshift: 14, ...label }
  ));
  const camera = { eye: { x: -1.0, y: -3.0, z: 1.3 } };
  return Plotly.newPlot(element, traces, {
    margin: { l: 0, r: 0, t: 0, b: 0 }, showlegend: true, legend: { itemsizing: "constant", orientation: "h", y: 0 },
    scene: { ...framing(traces), annotations, camera, dragmode: "turntable" },
  }, PLOT_CONFIG);
}

