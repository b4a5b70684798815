// Lets a page's scripts be run ahead of the clock, so that their motion is seen whole without being waited for.
// It runs in the page's own world, before its first script. Until `skipFrames` is called, it changes nothing.

const LEAST_DELAY_MS = 4; // as the browser has it for a chain of timers
const [realNow, realClearTimeout, realCancelFrame] = [performance.now.bind(performance), clearTimeout, cancelAnimationFrame];
const timers = new Map(); // id → {run, periodMs, repeats, dueMs or owedMs}
const frames = new Map(); // id → callback
let skippedMs = 0;
let lastFrameMs = 0;

const now = () => realNow() + skippedMs;

function wrap(holder, name, call) {
  holder[name] = new Proxy(holder[name], { apply: (real, self, given) => call(real.bind(self), ...given) });
}

wrap(Performance.prototype, "now", now);
wrap(Date, "now", (real) => real() + Math.floor(skippedMs));
const dateNow = Date.now;
Date.prototype.constructor = globalThis.Date = new Proxy(Date, {
  construct: (real, given, made) => Reflect.construct(real, given.length ? given : [dateNow()], made),
});

for (const name of ["setTimeout", "setInterval"]) {
  wrap(globalThis, name, (real, action, delayMs, ...given) => {
    if (typeof action !== "function") return real(action, delayMs);
    const [repeats, periodMs] = [name === "setInterval", Math.max(LEAST_DELAY_MS, Number(delayMs) || 0)];
    const run = () => {
      if (!repeats) timers.delete(id);
      action.apply(globalThis, given);
    };
    const id = real(run, delayMs);
    timers.set(id, { run, repeats, periodMs, dueMs: now() + periodMs, owedMs: 0 });
    return id;
  });
}

wrap(globalThis, "requestAnimationFrame", (real, action) => {
  if (typeof action !== "function") return real(action);
  const run = (realMs) => {
    frames.delete(id);
    action((lastFrameMs = Math.max(lastFrameMs, realMs + skippedMs)));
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

function runReporting(run, ...given) {
  try {
    run(...given);
  } catch (error) {
    reportError(error);
  }
}

addEventListener(SKIP_EVENT, () => {
  skippedMs += SKIP_MS;
  for (const [id, timer] of [...timers]) {
    if (!timers.has(id)) continue;
    if (timer.repeats) {
      // The browser goes on running it for the time that really passes.
      if ((timer.owedMs += SKIP_MS) < timer.periodMs) continue;
      timer.owedMs -= timer.periodMs;
    } else {
      if (timer.dueMs > now() + SKIP_MS / 2) continue;
      realClearTimeout(id);
    }
    runReporting(timer.run);
  }
});

addEventListener(FRAME_EVENT, () => {
  const realMs = realNow();
  for (const [id, run] of [...frames]) {
    if (!frames.has(id)) continue;
    realCancelFrame(id);
    runReporting(run, realMs);
  }
});
