// A flight against time, and the list of its events.

const MODE_COLOURS = {
  idle: "#c8ccd2", hover: "#9aa0a8", navigate: colour(0), mission: colour(4), wander: colour(1), explore: colour(2), localize: colour(3),
};
// Each subject of the log that has a mark on the timeline, with its colour, its symbol and its lane.
const EVENT_STYLES = {
  order: [colour(0), "triangle-right", "orders"], refusal: [ITEM_COLOUR, "x", "orders"], success: ["#00805a", "circle", "orders"],
  closure: [INK, "square", "closures"], fault: ["#e07000", "triangle-up", "faults"], failure: [DIFFERENCE_COLOUR, "x", "faults"],
};
// The heights of the timeline's rows, and the gap between two, in pixels.
const [MODE_HEIGHT, CURVE_HEIGHT, EVENTS_HEIGHT, ROW_GAP] = [20, 54, 54, 10];
const TIMELINE_MARGIN = { l: 130, r: 14, t: 26, b: 36 };

function modeTraces({ modes }) {
  const end = data.times.at(-1);
  const spans = modes.map(([start, mode], index) => ({ mode, start, length: (modes[index + 1]?.[0] ?? end) - start }));
  return [...Map.groupBy(spans, (span) => span.mode)].map(([mode, own]) => ({
    type: "bar", orientation: "h", name: plain(mode), base: own.map((span) => span.start), x: own.map((span) => span.length),
    y: own.map(() => "mode"), width: 1, marker: { color: MODE_COLOURS[mode] ?? colour(6) }, hoverinfo: "name", showlegend: true,
  }));
}

function eventTraces({ events }) {
  return Object.entries(EVENT_STYLES).map(([subject, [color, symbol, lane]]) => {
    const own = events.filter((event) => event.subject === subject);
    return {
      mode: "markers", marker: { color, symbol, size: 10 }, x: own.map((event) => event.t), y: own.map(() => lane),
      customdata: own.map((event) => events.indexOf(event)), text: own.map((event) => plain(event.text)), hoverinfo: "text",
    };
  });
}

function drawTimeline(element, timeline) {
  const curve = (title, points, index) => ({
    title, height: CURVE_HEIGHT, axis: { rangemode: "tozero", nticks: 4 },
    traces: [{ ...points, mode: "lines", line: { color: colour(index), width: 1.5 }, hoverinfo: "x+y" }],
  });
  const lanes = { type: "category", categoryarray: ["faults", "closures", "orders"], range: [-0.6, 2.6], tickvals: ["faults", "closures", "orders"] };
  const rows = [
    { title: "", height: MODE_HEIGHT, axis: { type: "category" }, traces: modeTraces(timeline) },
    curve("uncertainty, m", timeline.uncertainty, 5),
    ...(timeline.battery.y.some((charge) => charge !== null) ? [curve("battery, %", timeline.battery, 2)] : []),
    curve("speed, m/s", timeline.speed, 0),
    { title: "", height: EVENTS_HEIGHT, axis: lanes, traces: eventTraces(timeline) },
  ];
  const height = rows.reduce((sum, row) => sum + row.height + ROW_GAP, -ROW_GAP);
  const layout = {
    height: height + TIMELINE_MARGIN.t + TIMELINE_MARGIN.b, margin: TIMELINE_MARGIN, barmode: "overlay", annotations: [], hovermode: "closest",
    legend: { orientation: "h", x: 0, y: 1, yanchor: "bottom" }, xaxis: { title: { text: "seconds", standoff: 2 }, anchor: `y${rows.length}`, zeroline: false },
  };
  let top = height;
  const traces = rows.flatMap((row, index) => {
    const number = index ? index + 1 : "";
    const domain = [Math.max(0, top - row.height) / height, top / height];
    top -= row.height + ROW_GAP;
    layout[`yaxis${number}`] = { domain, fixedrange: true, ...row.axis };
    layout.annotations.push({
      text: row.title, showarrow: false, xref: "paper", x: 0, xanchor: "right", xshift: -36, yref: "paper", y: (domain[0] + domain[1]) / 2, yanchor: "middle",
    });
    return row.traces.map((trace) => ({ showlegend: false, ...trace, yaxis: `y${number}` }));
  });
  return Plotly.newPlot(element, traces, layout, PLOT_CONFIG);
}

function markTime(element, time) {
  Plotly.relayout(element, { shapes: [{ type: "line", x0: time, x1: time, yref: "paper", y0: 0, y1: 1, line: { color: "#ff8c00" } }] });
}

// A click on an event, in the list or on the timeline, shows where the robot then was.
function offerEvents(list, chart, { events, eventsLeftOut }, showRobot) {
  if (eventsLeftOut) list.append(`${eventsLeftOut} earlier events are left out.`);
  const buttons = events.map(({ t, subject, text, at }) => {
    const button = list.appendChild(document.createElement("button"));
    button.className = subject;
    button.appendChild(document.createElement("time")).textContent = `${t.toFixed(1)} s`;
    button.appendChild(document.createElement("span")).textContent = subject === "order" ? `order: ${text}` : text;
    button.onclick = () => {
      list.querySelector("[aria-current]")?.removeAttribute("aria-current");
      button.setAttribute("aria-current", "true");
      list.scrollTop = button.offsetTop - list.clientHeight / 2;
      showRobot(t, at);
    };
    return button;
  });
  list.scrollTop = list.scrollHeight;
  chart.on("plotly_click", ({ points: [point] }) => {
    if (point.customdata !== undefined) buttons[point.customdata].click();
    else if (point.data.type !== "bar") showRobot(point.x);
  });
}

