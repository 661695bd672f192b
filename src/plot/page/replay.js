// Replays a flight: a slider moves each robot along its track.

// A whole replay takes this many frames, each of this many milliseconds.
const REPLAY_FRAMES = 300;
const FRAME_TIME = 60;
// Several robots each trail this many seconds of their tracks, which would otherwise hide one another.
const TRAIL_TIME = 30;

// Gives a function that shows the robot at a time, and at a position if that is better known than the track's.
function offerReplay(bar, scene, onMove) {
  const tracks = lines.track ?? robots.map(({ track }) => track);
  const { times } = data;
  const [start, end] = [times[0], times.at(-1)];
  const [button, slider, clock] = bar.children;
  const tracesOf = (meta) => [...scene.data.keys()].filter((index) => scene.data[index].meta === meta);
  const moving = [...tracesOf("track"), ...tracesOf("robot")];
  let timer = null;

  function tell(time, at) {
    slider.value = time;
    const place = at ? `at ${at.map((value) => value.toFixed(2)).join(", ")}` : "place unknown";
    clock.value = `${time.toFixed(1)} s` + (robots.length ? "" : `, ${place}`);
  }

  function show(time, known) {
    const indexAt = (when) => Math.max(0, times.findLastIndex((then) => then <= when));
    const flown = tracks.map((track) => track.slice(robots.length ? indexAt(time - TRAIL_TIME) : 0, 1 + indexAt(time)));
    const places = flown.map((points) => (known === undefined ? points.at(-1) : known));
    const shapes = [...flown.map((points, index) => [...points, places[index]]), ...places.map((at) => [at])].map(columns);
    const [x, y, z] = ["x", "y", "z"].map((axis) => shapes.map((shape) => shape[axis]));
    tell(time, places[0]);
    Plotly.restyle(scene, { x, y, z }, moving);
    onMove(time);
  }

  function pause() {
    clearInterval(timer);
    timer = null;
    button.textContent = "Replay";
  }

  function play() {
    let time = slider.valueAsNumber < end ? slider.valueAsNumber : start;
    button.textContent = "Pause";
    timer = setInterval(() => {
      time = Math.min(end, time + (end - start) / REPLAY_FRAMES);
      show(time);
      if (time === end) pause();
    }, FRAME_TIME);
  }

  Object.assign(slider, { min: start, max: end, step: "any", oninput: () => show(slider.valueAsNumber) });
  button.onclick = () => (timer === null ? play() : pause());
  tell(end, tracks[0].at(-1));
  bar.hidden = false;
  return (time, known) => {
    pause();
    show(time, known);
  };
}

