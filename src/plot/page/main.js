// Fills the page.

function drawChart(element, { title, times, series }) {
  const curves = series.map(([name, y], index) => ({ name, x: times, y, mode: "lines", line: { color: colour(index), width: 1.5 } }));
  return Plotly.newPlot(element, curves, {
    title: { text: title, font: { size: 14 } }, margin: { l: 50, r: 10, t: 30, b: 40 },
    xaxis: { title: { text: "seconds" } }, yaxis: { rangemode: "tozero" },
  }, PLOT_CONFIG);
}

const part = (id) => document.getElementById(id);
const newPanel = (id) => part(id).appendChild(document.createElement("div"));

document.title = document.querySelector("h1").textContent = data.title;
const summary = ({ region, coverage, pose_too_unsure: isUnsure }) =>
  `${Math.round(100 * coverage)}% of ${region} was touched${isUnsure ? ", but the pose was too unsure to trust that" : ""}.`;
part("notes").textContent = [...inspections.map(summary), "Drag to turn, scroll to zoom, click the key to show or hide.", ...data.notes].join(" ");

// A bare graph has nothing to show in a plan.
const storeys = surfaces.length || boxes.length ? data.storeys : [];
const { timeline } = data;
document.body.classList.toggle("flight", Boolean(timeline));
document.body.classList.toggle("failed", Boolean(data.hasFailed));
const drawn = [
  ...(timeline ? [drawTimeline(part("timeline"), timeline)] : []),
  ...storeys.map((storey) => drawPlan(newPanel("plans"), storey)),
  ...data.series.map((chart) => drawChart(newPanel("charts"), chart)),
  drawScene(part("view")),
];
Promise.all(drawn).then(() => {
  if (data.times?.length) {
    const showRobot = offerReplay(part("replay"), part("view"), (time) => timeline && markTime(part("timeline"), time));
    if (timeline) offerEvents(part("events"), part("timeline"), timeline, showRobot);
  }
  document.querySelectorAll(".js-plotly-plot").forEach((plot) => Plotly.Plots.resize(plot));
  document.body.dataset.drawn = part("view").data.map((trace) => trace.x.filter((x) => x !== null).length).join(" ");
});
