// Watches a page from before its first script: animations as they start, and whatever scripts change frame by frame.
const MAX_RECORDS = 400;
const MAX_ALIKE = 24; // past this, elements with the same tag, class and motion are only counted
const MAX_TRACKS = 200;
const MAX_SAMPLES = 240;
const SURE_SAMPLES = 5;
const MAX_CANVASES = 4;
const MAX_CANVAS_SAMPLES = 24; // reading WebGL back is dear, and by then it is known not to stop
const MAX_SCRIPTED_MS = 2600; // counters, the longest common tweens, take 2 to 2.5 s
const MAX_UNFADED_MS = 1300; // what only moves may never stop, and is no loss to a screenshot
const MAX_DELAY_MS = 1000;
const OPENING_MS = 1800; // entrances wait for up to a second or so; carousels turn after three
const MAX_WIDGET_PX = 80;
const QUIET_MS = 70;
const SAME_FRAME_MS = 3;
const IN_PLACE = { transform: "none", translate: "none", scale: "none" };
const SCRIPTED = [
  ...["opacity", "transform", "translate", "scale", "rotate", "filter", "clip-path", "border-radius"],
  ...["width", "height", "top", "right", "bottom", "left", "margin-top", "margin-left", "letter-spacing"],
  ...["background-position", "background-color", "color", "stroke-dashoffset"],
];
const DRAWN = [
  ...["transform", "d", "points", "opacity", "stroke-dashoffset", "stroke-dasharray"],
  ...["cx", "cy", "r", "x", "y", "x2", "y2", "width", "height"],
];

const seen = new WeakSet();
const records = [];
const alike = new Map();
const restyled = new Set(); // since it was last cleared
const tracks = { style: new Map(), text: new Map(), drawing: new Map(), canvas: new Map() };
const unmoved = Object.fromEntries(Object.keys(tracks).map((kind) => [kind, new Set()])); // with one sample so far
let watching = false;
let isSurveying = false;
let unceasing = new Set();
let cutShort = false;
let frameNumber = 0;
let hasScrolled = false;
let scroller = null;
let nextLookMs = 0;
let nextCanvasLookMs = 0;
let tickMs = 0;
let openedMs = 0;

const pageNow = () => tickMs;

function noteScroll() {
  hasScrolled ||= scrollY > 0;
}

function record(animation) {
  const { target, pseudoElement } = animation.effect;
  const name = animation.animationName ?? animation.transitionProperty ?? "";
  const kind = [name, target.localName, target.getAttribute("class"), pseudoElement].join();
  const like = alike.get(kind) ?? alike.set(kind, []).get(kind);
  if (like.length >= MAX_ALIKE) {
    if (!like.some((one) => one.element === target)) like.at(-1).others.add(target);
  } else if (records.length >= MAX_RECORDS) {
    cutShort = true;
  } else {
    const facts = { at_ms: pageNow(), scrolled: hasScrolled, follows_scroll: !isTimed(animation) };
    like.push({ ...clipOf(animation), facts, others: new Set() });
    records.push(like.at(-1));
  }
}

// No event tells of a Web Animation, nor leaves a shadow tree, so each frame is looked at.
function look() {
  for (const animation of animations().filter((one) => !seen.has(one))) {
    seen.add(animation);
    attempt(() => record(animation));
  }
}

// Most elements are styled once and never move, so those give way.
function hasRoom(kind) {
  if (tracks[kind].size < MAX_TRACKS) return true;
  const [still] = unmoved[kind];
  if (!still) cutShort = true;
  return unmoved[kind].delete(still) && tracks[kind].delete(still);
}

// `read` is called only for an element that has a track: a page may move thousands more in every frame.
function sample(kind, element, read) {
  if (!tracks[kind].has(element) && !hasRoom(kind)) return;
  const [nowMs, value] = [pageNow(), read()];
  if (!tracks[kind].has(element)) {
    tracks[kind].set(element, { samples: [], stills: [] });
    unmoved[kind].add(element);
  }
  const track = tracks[kind].get(element);
  const last = track.samples.at(-1);
  if (JSON.stringify(last?.value) === JSON.stringify(value)) return;
  [track.lastMs, track.lastFrame] = [nowMs, frameNumber];
  if (track.samples.length > 1 && nowMs - last.at_ms < SAME_FRAME_MS) track.samples.pop();
  if (track.samples.length >= MAX_SAMPLES) return;
  track.samples.push({ at_ms: nowMs, scrolled: hasScrolled, value });
  if (track.samples.length > 1) unmoved[kind].delete(element);
  if (["canvas", "drawing"].includes(kind) && track.samples.length > 1) keepStill(track.stills, element, nowMs);
  // A chart library may put a still copy in the place of the drawing that it moved.
  if (kind === "drawing" && track.samples.length === SURE_SAMPLES) track.target = targetOf(element);
}

function inlineStyle({ style }) {
  const values = SCRIPTED.map((name) => [name, style.getPropertyValue(name).slice(0, 300)]);
  const custom = [...style].filter((name) => name.startsWith("--")).map((name) => style.getPropertyValue(name));
  values.push(["custom", custom.join(" ").slice(0, 300)]);
  return Object.fromEntries(values.filter(([, value]) => value));
}

// On the way back up, only what has never stopped is still recorded.
function beginSurvey() {
  if (!isSurveying) unceasing = new Set([...tracks.style].flatMap(([one, track]) => (isChanging(track) ? one : [])));
  isSurveying = true;
}

function sampleStyle(element) {
  const track = tracks.style.get(element);
  if (track?.samples.length >= MAX_SAMPLES) [track.lastMs, track.lastFrame] = [pageNow(), frameNumber];
  else if (!isSurveying || unceasing.has(element)) sample("style", element, () => inlineStyle(element));
}

function noteMutation({ type, target, attributeName, addedNodes }) {
  if (type === "attributes") {
    if (attributeName === "style") sampleStyle(target);
    else if (target.ownerSVGElement) sample("drawing", target.ownerSVGElement, () => ({ frame: `${frameNumber}` }));
  } else if (document.readyState !== "loading") {
    const element = type === "childList" ? target : target.parentElement;
    if (element?.childElementCount === 0) sample("text", element, () => ({ text: element.textContent.slice(0, 120) }));
    addedNodes.forEach(findShadowRoots);
  }
}

const observer = new MutationObserver((mutations) => {
  if (frameNumber) noteScroll(); // it forces a layout, which must not come before the first frame
  const styled = new Set(); // a library sets one property at a time
  const isNew = ({ target, attributeName }) => attributeName !== "style" || (!styled.has(target) && styled.add(target));
  for (const mutation of mutations.filter(isNew).slice(0, 2000)) attempt(() => noteMutation(mutation));
  for (const element of styled) restyled.add(element);
});

function observe(root) {
  roots.add(root);
  const attributeFilter = ["style", ...DRAWN];
  if (watching) observer.observe(root, { subtree: true, childList: true, characterData: true, attributeFilter });
}

function findShadowRoots(node) {
  if (!node.querySelectorAll) return;
  for (const { shadowRoot } of [node, ...node.querySelectorAll("*")]) {
    if (shadowRoot instanceof ShadowRoot && !roots.has(shadowRoot)) {
      observe(shadowRoot);
      findShadowRoots(shadowRoot);
    }
  }
}

const everywhere = (selector) => [...roots].flatMap((root) => [...root.querySelectorAll(selector)]);

function lookAtCanvases() {
  const large = everywhere("canvas").filter((canvas) => canvas.width >= 100 && canvas.height >= 60);
  for (const canvas of large.slice(0, MAX_CANVASES)) {
    if (tracks.canvas.get(canvas)?.samples.length > MAX_CANVAS_SAMPLES) continue;
    attempt(() => {
      const pen = new OffscreenCanvas(64, 64).getContext("2d", { willReadFrequently: true });
      pen.drawImage(canvas, 0, 0, 64, 64);
      const hash = pen.getImageData(0, 0, 64, 64).data.reduce((sum, byte) => (sum * 31 + byte) | 0, 0);
      sample("canvas", canvas, () => ({ hash: `${hash}` }));
    });
  }
}

function lookIfDue() {
  if (!watching || isSurveying || pageNow() < nextLookMs) return;
  const startMs = performance.now();
  look();
  nextLookMs = pageNow() + Math.min(150, 4 * (performance.now() - startMs)); // thousands of animations are slow to list
}

function lookAtCanvasesIfDue(everyMs) {
  if (!watching || isSurveying || pageNow() < nextCanvasLookMs) return;
  const startMs = performance.now();
  lookAtCanvases();
  nextCanvasLookMs = pageNow() + Math.max(everyMs, 8 * (performance.now() - startMs));
}

function onFrame() {
  if (!watching) return;
  noteScroll();
  lookAtCanvasesIfDue(50);
  lookIfDue();
  // Asked for after the frame, the next call comes after the page's own, while a WebGL canvas still holds its picture.
  setTimeout(() => {
    frameNumber++;
    requestAnimationFrame(onFrame);
  });
}

function watch() {
  watching = true;
  observe(document);
  addEventListener(TICK_EVENT, ({ detail }) => (tickMs = Number(detail) || tickMs));
  addEventListener("DOMContentLoaded", () => (openedMs = pageNow()));
  addEventListener(FRAME_EVENT, () => {
    frameNumber++;
    lookIfDue();
    queueMicrotask(() => lookAtCanvasesIfDue(120)); // once the page has drawn this frame
  });
  for (const event of ["DOMContentLoaded", "load"]) addEventListener(event, () => findShadowRoots(document), true);
  const onScroll = ({ target }) => {
    const isInner = target.scrollTop > 0 && target.clientHeight > innerHeight / 2;
    hasScrolled ||= isInner;
    if (isInner || target === document) scroller = target;
    noteScroll();
  };
  addEventListener("scroll", onScroll, { capture: true, passive: true });
  requestAnimationFrame(onFrame);
}

function isSteady(samples) {
  const numbersOf = (one) => (JSON.stringify(one.value).match(/-?[\d.]+/g) ?? []).map(Number);
  const speed = (from, to) =>
    Math.hypot(...numbersOf(to).map((value, at) => value - numbersOf(from)[at])) / (to.at_ms - from.at_ms);
  const recent = samples.slice(1).filter((one) => one.at_ms > samples.at(-1).at_ms - 600);
  if (recent.length < 6 || recent.length === samples.length - 1) return false;
  const third = Math.floor(recent.length / 3);
  const speeds = [0, 1, 2].map((at) =>
    speed(recent[at * third], recent[Math.min((at + 1) * third, recent.length - 1)]),
  );
  return Math.min(...speeds) > 0.85 * Math.max(...speeds);
}

function isChanging({ samples, lastMs, lastFrame }) {
  const quietMs = "text" in samples[0].value || "hash" in samples[0].value ? 2 * QUIET_MS : QUIET_MS;
  return pageNow() - lastMs <= quietMs || frameNumber - lastFrame <= 2;
}

// Such as a "back to top" button.
function isWidget([element]) {
  const { width, height } = element.getBoundingClientRect();
  return width * height < MAX_WIDGET_PX ** 2 && isPinned(element);
}

// Whether a script is still moving the element towards a rest, or has hidden it and is about to bring it in.
function isUnderWay([element, track]) {
  const { samples, lastMs } = track;
  const { value } = samples.at(-1);
  if (parseFloat(value.opacity) === 0 && samples.length <= 2) {
    const { top, width, height } = element.getBoundingClientRect();
    const isDue = top < 0.8 * innerHeight && width * height > 1000 && !isPinned(element);
    return isDue && pageNow() - lastMs < MAX_DELAY_MS;
  }
  if (samples.length < 2 || samples.length >= MAX_SAMPLES || !isChanging(track)) return false;
  const ageMs = pageNow() - samples[1].at_ms;
  if ("text" in value) return ageMs < MAX_SCRIPTED_MS && /\d/.test(value.text); // a counter; typing may go on for ever
  return value.opacity < 1 ? ageMs < MAX_SCRIPTED_MS : ageMs < MAX_UNFADED_MS && !isSteady(samples);
}

// Script cannot be sought as CSS can, so it is run to its end.
async function scriptsAtRest(matters = () => true) {
  const underWay = () =>
    [...tracks.style, ...tracks.text].some((track) => attempt(() => isUnderWay(track) && matters(track)));
  for (let leftMs = MAX_SCRIPTED_MS; leftMs > 0 && underWay();) {
    leftMs -= await hurriedFrame();
    if (!watching) frameNumber++;
  }
}

// A chart that is drawing itself in is told from one that is drawn once only by several looks at it.
async function drawingsSeen() {
  const isUnsure = (track) => track.samples.length > 1 && track.samples.length < SURE_SAMPLES && isChanging(track);
  for (let frame = 0; frame < 12 && [...tracks.canvas.values(), ...tracks.drawing.values()].some(isUnsure); frame++) {
    await nextFrame();
  }
}

// An entrance that a script holds back gives no sign of itself. Frames of a moving canvas are too dear to skip.
async function openingSeen() {
  if ([...tracks.canvas.values()].some((track) => track.samples.length > 1 && isChanging(track))) return;
  for (let leftMs = openedMs + OPENING_MS - pageNow(); leftMs > 0;) leftMs -= await skipFrames();
}

function trackReport(kind, element, track) {
  const samples = [...track.samples];
  const moving = isChanging(track) || (kind === "canvas" && samples.length > MAX_CANVAS_SAMPLES);
  track.endless = moving;
  const target = (!element.isConnected && track.target) || targetOf(element);
  const report = { kind, target, moving, samples, clip: null, follows_scroll: kind === "style" && tied.has(element) };
  const { stills } = track;
  if (stills.length > (moving ? 2 : 1) && element.isConnected) report.clip = clips.push({ element, stills }) - 1;
  if (kind !== "style") return report;
  const keyframes = samples.map(({ value }) =>
    Object.fromEntries(
      Object.entries(value).map(([name, one]) => [name.replace(/-./, (s) => s[1].toUpperCase()), one]),
    ),
  );
  const duration = Math.max(1, samples.at(-1).at_ms - samples[0].at_ms);
  keyframes.forEach((frame, at) => {
    frame.offset = (samples[at].at_ms - samples[0].at_ms) / duration;
    frame.easing = samples[at + 1]?.at_ms - samples[at].at_ms > QUIET_MS ? "step-end" : "linear"; // it was held
  });
  return { ...report, clip: clips.push({ element, pseudo: "", keyframes, timing: { duration } }) - 1 };
}

function mediaReports() {
  const videos = everywhere("video").filter((video) => video.autoplay || !video.paused);
  const drawings = new Set(everywhere("animate, animateTransform, animateMotion").map((one) => one.ownerSVGElement));
  const endless = (svg) => !!svg.querySelector("[repeatCount=indefinite], [repeatDur=indefinite]");
  return [
    ...videos.map((video) => ["video", video, video.loop]),
    ...[...drawings].filter(Boolean).map((svg) => ["smil", svg, endless(svg)]),
  ]
    .slice(0, 20)
    .map(([kind, element, loops]) => ({ kind, target: targetOf(element), loops }));
}

async function settle() {
  for (let round = 0; round < 4; round++) {
    if (watching) look();
    if (!finishAnimations()) break;
    await nextFrame();
  }
}

async function finishRecording() {
  findShadowRoots(document);
  await drawingsSeen();
  await openingSeen();
  await scriptsAtRest((track) => !isWidget(track));
  const moved = Object.entries(tracks).flatMap(([kind, found]) =>
    [...found]
      .filter(
        ([element, { samples }]) =>
          samples.length >= 3 && !(kind === "style" && (carriesPage(element) || unsure.has(element))),
      )
      .filter(([element]) => !(kind === "canvas" && tied.has(element)))
      .map((one) => attempt(() => trackReport(kind, ...one))),
  );
  await scriptsAtRest(isWidget); // no part of the design's motion, but it must not be measured half faded
  await settle();
  // A header that folds as the page scrolls may be deaf while it moves, and so have missed the return to the top.
  scroller?.dispatchEvent(new Event("scroll", { bubbles: scroller === document }));
  await settle();
  watching = false;
  observer.disconnect();
  // A reveal that was undone on the way back up is measured where it had come to.
  const undone = records.filter(
    ({ element, keyframes }) => fadesIn(keyframes) && getComputedStyle(element).opacity < 0.9,
  );
  const placed = undone.map(({ element }) => attempt(() => element.animate([IN_PLACE, IN_PLACE], 1000)));
  const played = records
    .filter((one) => !carriesPage(one.element))
    .map((one) =>
      attempt(() => {
        const facts = { ...one.facts, subject: records.findIndex((other) => other.element === one.element) };
        return { ...reportOf(one), ...facts, target: targetOf(one.element, one.pseudo), others: one.others.size };
      }),
    );
  for (const animation of placed) animation?.cancel();
  return { played, tracks: moved, media: attempt(mediaReports) ?? [], cut_short: cutShort };
}
