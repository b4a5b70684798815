// The page's clock. It runs in the page's own world, before its first script.
// Scripts can be run ahead of real time, so that their motion is seen whole without being waited for. And a frame or a
// timer moves the clock by one frame at most, so a busy machine shows the same motion as an idle one, only later.

const LEAST_DELAY_MS = 4; // as the browser has it for a chain of timers
const READING_MS = 0.1; // so that a loop which waits for the clock still ends
const realNow = performance.now.bind(performance);
const [realClearTimeout, realFrame, realCancelFrame] = [clearTimeout, requestAnimationFrame, cancelAnimationFrame];
const [Tick, announce] = [CustomEvent, dispatchEvent.bind(globalThis)];
const dateOriginMs = Date.now() - realNow();
const timers = new Map(); // id → {run, repeats, dueMs}
const frames = new Map(); // id → callback
let pageMs = realNow();
let [readAtMs, drawnAtMs, frameMs] = [pageMs, pageMs, pageMs];

function now() {
  const beforeMs = readAtMs;
  readAtMs = realNow();
  return (pageMs += Math.min(READING_MS, readAtMs - beforeMs));
}

function advanceTo(timeMs) {
  pageMs = Math.max(pageMs, timeMs);
  announce(new Tick(TICK_EVENT, { detail: pageMs }));
}

// It asks first, and so runs before the page's own callbacks in every frame.
realFrame(function startFrame() {
  realFrame(startFrame);
  const beforeMs = drawnAtMs;
  drawnAtMs = realNow();
  advanceTo(frameMs + Math.min(FRAME_MS, drawnAtMs - beforeMs));
  frameMs = pageMs;
});

function wrap(holder, name, call) {
  holder[name] = new Proxy(holder[name], { apply: (real, self, given) => call(real.bind(self), ...given) });
}

wrap(Performance.prototype, "now", now);
wrap(Date, "now", () => Math.floor(dateOriginMs + now()));
const dateNow = Date.now;
Date.prototype.constructor = globalThis.Date = new Proxy(Date, {
  construct: (real, given, made) => Reflect.construct(real, given.length ? given : [dateNow()], made),
});

for (const name of ["setTimeout", "setInterval"]) {
  wrap(globalThis, name, (real, action, delayMs, ...given) => {
    if (typeof action !== "function") return real(action, delayMs);
    const [repeats, periodMs] = [name === "setInterval", Math.max(LEAST_DELAY_MS, Number(delayMs) || 0)];
    const run = () => {
      if (repeats) timer.dueMs = Math.max(timer.dueMs + periodMs, pageMs);
      else timers.delete(id);
      action.apply(globalThis, given);
    };
    const timer = { run, repeats, dueMs: pageMs + periodMs };
    // A single timer is never held back, since a page may be waiting for it to draw itself.
    const id = real(() => {
      advanceTo(Math.min(timer.dueMs, pageMs + FRAME_MS));
      if (!repeats || timer.dueMs <= pageMs) run();
    }, delayMs);
    timers.set(id, timer);
    return id;
  });
}

wrap(globalThis, "requestAnimationFrame", (real, action) => {
  if (typeof action !== "function") return real(action);
  const run = () => {
    frames.delete(id);
    action(frameMs);
  };
  const id = real(run);
  frames.set(id, run);
  return id;
});

for (const [name, waiting] of Object.entries({ clearTimeout: timers, clearInterval: timers, cancelAnimationFrame: frames })) {
  wrap(globalThis, name, (real, id) => {
    waiting.delete(Number(id));
    real(id);
  });
}

function runReporting(run) {
  try {
    run();
  } catch (error) {
    reportError(error);
  }
}

addEventListener(SKIP_EVENT, () => {
  advanceTo(pageMs + SKIP_MS);
  for (const [id, timer] of [...timers]) {
    if (!timers.has(id) || timer.dueMs > pageMs + SKIP_MS / 2) continue;
    if (!timer.repeats) realClearTimeout(id);
    runReporting(timer.run);
  }
});

addEventListener(FRAME_EVENT, () => {
  frameMs = pageMs;
  for (const [id, run] of [...frames]) {
    if (!frames.has(id)) continue;
    realCancelFrame(id);
    runReporting(run);
  }
});
