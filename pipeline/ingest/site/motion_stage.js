// Describes, replays and finishes animations. It runs in an isolated world, which the page's scripts cannot reach.
const roots = new Set([document]); // and every open shadow root
const clips = []; // what can be replayed: {element, pseudo, keyframes, timing}, or {element, stills}
const ours = new WeakSet();
const resting = new WeakSet();
const KEYFRAME_FIELDS = new Set(["offset", "computedOffset", "easing", "composite"]);

const dashed = (name) => name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
const animations = () => [...roots].flatMap((root) => root.getAnimations()).filter((one) => !ours.has(one));
const propertiesOf = (frames) => [...new Set(frames.flatMap(Object.keys))].filter((key) => !KEYFRAME_FIELDS.has(key));
const isTimed = (animation) => animation.timeline instanceof DocumentTimeline;
const nameOf = (element) => ({
  tag: element.localName,
  attributes: { id: element.getAttribute("id") ?? "", class: (element.getAttribute("class") ?? "").slice(0, 200) },
});

// One odd element, such as a form with a field named "style", must not cost the others.
function attempt(action) {
  try {
    return action();
  } catch {
    return null;
  }
}

function pageRect(element) {
  const { left, top, right, bottom } = element.getBoundingClientRect();
  return [left + scrollX, top + scrollY, right + scrollX, bottom + scrollY];
}

const isPinned = (element) => lineage(element).some((at) => /fixed|sticky/.test(getComputedStyle(at).position));

function targetOf(element, pseudo = "") {
  const style = getComputedStyle(element);
  const painted = (value) => value !== "none" && value !== "rgba(0, 0, 0, 0)";
  return {
    lineage: lineage(element).slice(0, 8).map(nameOf),
    pseudo,
    rect: pageRect(element),
    shown: element.checkVisibility(),
    pinned: isPinned(element),
    letters: element.textContent.trim().length,
    font_size_px: parseFloat(style.fontSize) || 0,
    boxed: [style.backgroundColor, style.boxShadow, style.borderLeftStyle].some(painted),
    pictured: style.backgroundImage.includes("url(") || !!element.querySelector("img, video"),
    in_heading: !!element.closest("h1, h2, h3"),
  };
}

function clipOf(animation) {
  const { effect } = animation;
  // What follows the scroll position is replayed over one second.
  const timing = isTimed(animation)
    ? { ...effect.getTiming(), duration: effect.getComputedTiming().duration }
    : { ...effect.getTiming(), duration: 1000, delay: 0 };
  const clip = { element: effect.target, pseudo: effect.pseudoElement ?? "", keyframes: effect.getKeyframes(), timing };
  // A script may leave out the first or last keyframe, which then holds the element's own value.
  for (const offset of [0, 1]) {
    const given = propertiesOf(clip.keyframes.filter((frame) => frame.computedOffset === offset));
    for (const name of propertiesOf(clip.keyframes).filter((key) => !given.includes(key))) {
      const value = underlyingValue(animation, name);
      clip.keyframes.push({ computedOffset: offset, easing: "linear", [name]: value });
    }
  }
  clip.keyframes = clip.keyframes.map((frame) => ({ ...frame, offset: frame.computedOffset }));
  clip.keyframes.sort((one, other) => one.offset - other.offset);
  const driver = animation instanceof CSSTransition ? "transition" : "keyframes";
  return { ...clip, id: clips.push(clip) - 1, driver, from_css: animation.constructor !== Animation };
}

function underlyingValue({ effect }, name) {
  const keyframes = effect.getKeyframes();
  effect.setKeyframes([]);
  const value = getComputedStyle(effect.target, effect.pseudoElement)[name];
  effect.setKeyframes(keyframes);
  return value;
}

function reportOf({ id, driver, from_css, keyframes, timing }) {
  const valuesOf = (name) => keyframes.filter((frame) => name in frame).map((frame) => `${frame[name]}`.slice(0, 600));
  const values = propertiesOf(keyframes).map((name) => [dashed(name), valuesOf(name).slice(-120)]);
  if (timing.direction.endsWith("reverse")) values.forEach(([, list]) => list.reverse());
  return {
    clip: id,
    driver,
    from_css,
    values: Object.fromEntries(values),
    duration_ms: timing.duration,
    delay_ms: timing.delay,
    easing: timing.easing === "linear" ? (keyframes[0]?.easing ?? "linear") : timing.easing,
    loops: timing.iterations === Infinity,
  };
}

const opacitiesOf = (keyframes) => keyframes.map((frame) => parseFloat(frame.opacity)).filter((one) => one >= 0);
const fadesIn = (keyframes) => opacitiesOf(keyframes)[0] < Math.max(...opacitiesOf(keyframes));

// Returns whether any was still to end: the end of one may start another.
function finishAnimations() {
  // All are read before any is changed, as each reading after a change makes the browser work out styles again.
  const unfinished = animations().filter((one) => one.playState !== "finished" && !resting.has(one));
  const plans = unfinished.map((animation) => attempt(() => planRest(animation))).filter(Boolean);
  for (const { carryOut } of plans) attempt(carryOut);
  return plans.some(({ ends }) => ends);
}

function planRest(animation) {
  const { endTime, delay, duration } = animation.effect.getComputedTiming();
  const keyframes = animation.effect.getKeyframes();
  const timed = isTimed(animation);
  if (endTime !== Infinity) {
    // What is paused, or follows the scroll position, stays as it is unless it is an entrance.
    const waits = !timed || animation.playState === "paused";
    if (waits && !(fadesIn(keyframes) && !isPinned(animation.effect.target))) return null;
    const carryOut = () => {
      if (!timed) animation.timeline = document.timeline;
      animation.finish();
    };
    return { ends: true, carryOut };
  }
  const most = Math.max(...opacitiesOf(keyframes));
  const offset = keyframes.find((frame) => parseFloat(frame.opacity) === most)?.computedOffset;
  const carryOut = () => {
    resting.add(animation);
    animation.playbackRate = 0; // pause() works out styles each time
    // Two turns on, so that a negative delay cannot put the moment before the start.
    animation.currentTime = offset === undefined ? 0 : delay + (2 + Math.min(offset, 0.999)) * duration;
  };
  return { ends: false, carryOut };
}

let replays = [];

// Shows the clips `timeMs` into their motion; `cues` holds [clip, delay].
function replay(cues, timeMs) {
  replays.forEach((animation) => animation.cancel());
  finishAnimations(); // a transition would override the replay
  replays = cues.map(([id, delay]) => {
    const { element, pseudo, keyframes, timing, stills } = clips[id];
    if (stills) return showStill(clips[id], timeMs - delay);
    const animation = element.animate(keyframes, { ...timing, delay, fill: "both", pseudoElement: pseudo || null });
    ours.add(animation);
    animation.pause();
    animation.currentTime = timeMs;
    return animation;
  });
}

// The longest transition or animation that the style sheets give each clip's element now, in seconds.
function declaredDurations(ids) {
  return ids.map((id) => {
    const { element, pseudo } = clips[id];
    const style = getComputedStyle(element, pseudo);
    const longest = (names, times) => (names === "none" ? 0 : Math.max(0, ...times.split(",").map(parseFloat)) || 0);
    return {
      transition: longest(style.transitionProperty, style.transitionDuration),
      keyframes: style.animationPlayState === "paused" ? 0 : longest(style.animationName, style.animationDuration),
    };
  });
}
