// Play, pause and step move one whole-number control.

const LONGEST_PLAY = 5000, LONGEST_STEP = 400; // milliseconds
const STILLS = 10; // a second apart, in place of a play, for a reader who wants less motion

export function playback(button, host) {
  const { control } = button.dataset;
  const [low, high] = [Number(button.dataset.low), Number(button.dataset.high)];
  const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
  let frame, playing = false, target, asked, position, clock, animation, waiting = [];

  // Where the run ends is known only from a finished frame of the present settings.
  function isKnown() {
    const same = ([name, value]) => name === control || JSON.stringify(frame.settings[name]) === JSON.stringify(value);
    return frame && (!frame.partial || host.settings()[control] === asked) && Object.entries(host.settings()).every(same);
  }
  const whenKnown = (action) => isKnown() ? action() : waiting.push(action);
  const last = () => Math.min(frame.end ?? high, high);
  const value = () => Math.min(Math.round(host.settings()[control]) || low, last());
  const go = (to) => host.set({ [control]: asked = Math.max(low, Math.min(last(), to)) });

  function mode(on) {
    playing = on;
    cancelAnimationFrame(animation);
    button.textContent = on ? "Pause" : "Play";
  }

  // By the clock, so that a slow device skips steps and keeps the pace.
  function tick(now) {
    if (host.settings()[control] !== asked || asked >= target) return mode(false);
    const stride = reducedMotion.matches ? Math.ceil(target / STILLS) : 1;
    const perStep = reducedMotion.matches ? 1000 / stride : Math.min(LONGEST_STEP, LONGEST_PLAY / target);
    position += Math.min(now - (clock ?? now), 100) / perStep;
    clock = now;
    if (position >= asked + stride) go(Math.min(target, Math.floor(position)));
    else animation = requestAnimationFrame(tick);
  }

  function start() {
    const paused = value() === asked && value() < target;
    target = frame.end ?? (paused ? target : value() > low ? value() : high);
    [position, clock] = [value() < target ? value() : low, undefined];
    mode(true);
    go(position);
  }

  return {
    stop() {
      waiting = [];
      mode(false);
    },
    step(by) {
      mode(false);
      whenKnown(() => go(value() + by));
    },
    play: () => playing ? mode(false) : whenKnown(start),
    shown(next) {
      frame = next;
      if (!frame.partial && waiting.length && isKnown()) waiting.splice(0).forEach((action) => action());
    },
    carryOn() {
      if (!playing) return;
      target = Math.min(target, last());
      cancelAnimationFrame(animation);
      animation = requestAnimationFrame(tick);
    },
  };
}
