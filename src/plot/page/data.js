// What the page was given, and what its drawings share. Lengths are in metres.

const data = JSON.parse(document.getElementById("data").textContent);
const { regions = [], nodes = [], pipes = [], items = [], boxes = [], surfaces = [], inspections = [], robots = [], lines } = data;

const PLOT_CONFIG = { responsive: true, displaylogo: false };
const INK = "#222";
const ITEM_COLOUR = "#9a6a00";
const DIFFERENCE_COLOUR = "#c4001a";
const WATER_COLOUR = "#1e90ff";
// More labels of one kind than this would hide the drawing. Hovering still gives each name.
const MOST_LABELS = 30;

// Plotly reads its labels as a kind of HTML, and a name must stay text.
const plain = (text) => text.replace(/[&<>]/g, (letter) => `&#${letter.charCodeAt(0)};`);
const colour = (index) => `rgb(${data.palette[index % data.palette.length]})`;
const isWater = (region) => regions[region][1] === "water";
const ifFew = (things) => (things.length <= MOST_LABELS ? things : []);

// Points as plotly's arrays of x, y and z. A null point breaks a line.
function columns(points) {
  const [x, y, z] = [0, 1, 2].map((axis) => points.map((point) => point && point[axis]));
  return { x, y, z };
}

const joined = (polylines) => columns(polylines.flatMap((line) => [...line, null]));

const differences = inspections.flatMap((inspection) => inspection.differences)
  .map(({ kind, position, name }) => [position, [kind.replace("_", " "), name].join(" ").trim()]);

// A label at the middle of each of these regions.
function regionLabels(indices) {
  return ifFew(indices.filter((index) => regions[index][2])).map((index) => {
    const [name, environment, at] = regions[index];
    const text = `<b>${plain(name)}</b>` + (environment === "air" ? "" : ` (${plain(environment)})`);
    return { at, text, font: { color: colour(index), size: 13 } };
  });
}

