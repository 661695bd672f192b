// Replays a flight: a slider moves the robot along its track.

// A whole replay takes this many frames, each of this many milliseconds.
const REPLAY_FRAMES = 300;
const FRAME_TIME = 60;

function offerReplay(bar, scene) {
  const [track] = lines.track;
  const [button, slider, clock] = bar.children;
  // The last of each name, since a region may share it.
  const traceOf = (mode, name) => scene.data.findLastIndex((trace) => trace.mode === mode && trace.name === name);
  const moving = [traceOf("lines", "track"), traceOf("markers", "robot")];
  let timer = null;

  function show() {
    const share = slider.value / REPLAY_FRAMES;
    const flown = track.slice(0, 1 + Math.round(share * (track.length - 1)));
    const [line, robot] = [columns(flown), columns(flown.slice(-1))];
    clock.value = `${Math.round(share * data.seconds)} s`;
    Plotly.restyle(scene, { x: [line.x, robot.x], y: [line.y, robot.y], z: [line.z, robot.z] }, moving);
  }

  function pause() {
    clearInterval(timer);
    timer = null;
    button.textContent = "Replay";
  }

  const isAtEnd = () => slider.value === slider.max;

  function play() {
    if (isAtEnd()) slider.value = 0;
    button.textContent = "Pause";
    timer = setInterval(() => {
      slider.stepUp();
      show();
      if (isAtEnd()) pause();
    }, FRAME_TIME);
  }

  slider.max = REPLAY_FRAMES;
  slider.value = REPLAY_FRAMES;
  slider.oninput = show;
  button.onclick = () => (timer === null ? play() : pause());
  clock.value = `${Math.round(data.seconds)} s`;
  bar.hidden = false;
}

