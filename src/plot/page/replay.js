// Replays a flight: a slider moves the robot along its track.

// A whole replay takes this many frames, each of this many milliseconds.
const REPLAY_FRAMES = 300;
const FRAME_TIME = 60;

// Gives a function that shows the robot at a time, and at a position if that is better known than the track's.
function offerReplay(bar, scene, onMove) {
  const [track] = lines.track;
  const { times } = data;
  const [start, end] = [times[0], times.at(-1)];
  const [button, slider, clock] = bar.children;
  // The last of each name, since a region may share it.
  const traceOf = (mode, name) => scene.data.findLastIndex((trace) => trace.mode === mode && trace.name === name);
  const moving = [traceOf("lines", "track"), traceOf("markers", "robot")];
  let timer = null;

  function tell(time, at) {
    slider.value = time;
    const place = at ? `at ${at.map((value) => value.toFixed(2)).join(", ")}` : "place unknown";
    clock.value = `${time.toFixed(1)} s, ${place}`;
  }

  function show(time, known) {
    const flown = track.slice(0, 1 + Math.max(0, times.findLastIndex((then) => then <= time)));
    const at = known === undefined ? flown.at(-1) : known;
    const [line, robot] = [columns([...flown, at]), columns([at])];
    tell(time, at);
    Plotly.restyle(scene, { x: [line.x, robot.x], y: [line.y, robot.y], z: [line.z, robot.z] }, moving);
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
  tell(end, track.at(-1));
  bar.hidden = false;
  return (time, known) => {
    pause();
    show(time, known);
  };
}

