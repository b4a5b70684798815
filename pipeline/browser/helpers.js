// What every script that `Tab.call` runs may use.

/** Every element, with those in open shadow trees. */
function allElements(root = document, found = []) {
  for (const element of root.querySelectorAll("*")) {
    found.push(element);
    if (element.shadowRoot) allElements(element.shadowRoot, found);
  }
  return found;
}

function parentOf(element) {
  return element.assignedSlot ?? element.parentElement ?? element.getRootNode().host ?? null;
}

function lineage(element) {
  const line = [];
  for (; element; element = parentOf(element)) line.push(element);
  return line;
}

function isShown(element) {
  if (!element.checkVisibility({ opacityProperty: true, visibilityProperty: true })) return false;
  const box = element.getBoundingClientRect();
  return box.width > 1 && box.height > 1;
}

/** The text that has a box, shadow trees included, up to about `most` letters. */
function textOf(root, most = 4000) {
  let text = "";
  const waiting = [root];
  while (waiting.length && text.length < most) {
    const node = waiting.pop();
    if (node.nodeType === Node.TEXT_NODE) {
      if (node.data.trim()) text += `${node.data.trim().slice(0, most)} `;
    } else if (node.nodeType === Node.ELEMENT_NODE) {
      if (!node.checkVisibility() && getComputedStyle(node).display !== "contents") continue;
      for (const holder of [node, node.shadowRoot]) {
        for (let child = holder?.lastChild; child; child = child.previousSibling) waiting.push(child);
      }
    }
  }
  return text.trim();
}

function windowShare(element) {
  const box = element.getBoundingClientRect();
  const across = Math.min(box.right, innerWidth) - Math.max(box.left, 0);
  const down = Math.min(box.bottom, innerHeight) - Math.max(box.top, 0);
  return (Math.max(0, across) * Math.max(0, down)) / (innerWidth * innerHeight);
}

/** After the next frame is drawn and its observers have been told. */
function nextFrame() {
  return new Promise((done) => {
    requestAnimationFrame(() => scheduler.postTask(done));
    scheduler.postTask(done, { delay: 250 }); // no frame comes while a stylesheet holds the page back
  });
}

// clock.js listens for a moment skipped and for a frame that is run without being drawn, and tells of each new time.
const [SKIP_EVENT, FRAME_EVENT, TICK_EVENT] = ["refstudy-skip", "refstudy-frame", "refstudy-tick"];
const FRAME_MS = 1000 / 60;
const SKIPS_A_FRAME = 4;
const SKIP_MS = FRAME_MS / SKIPS_A_FRAME;
const UNDRAWN_FRAMES = 15;
const CHEAP_FRAME_MS = 4;
let stride = 1; // a page whose scripts are slow at every frame is given fewer, further apart

/** The page's scripts live through several frames at once. Says how much time they were given. */
async function skipFrames(frames = UNDRAWN_FRAMES, leastStride = 1) {
  let quickestMs = Infinity; // a busy machine holds up only some of them
  for (let frame = 1; frame <= frames; frame++) {
    for (let skip = 0; skip < SKIPS_A_FRAME; skip++) {
      dispatchEvent(new Event(SKIP_EVENT));
      await null; // observers are told of each change at its own time
    }
    if (frame % Math.max(stride, leastStride) && frame < frames) continue;
    const startMs = performance.now();
    dispatchEvent(new Event(FRAME_EVENT));
    quickestMs = Math.min(quickestMs, performance.now() - startMs);
    await scheduler.postTask(() => {}); // frameworks draw in a task of their own
  }
  if (frames > 1) stride = Math.min(UNDRAWN_FRAMES, Math.ceil(quickestMs / CHEAP_FRAME_MS) || 1);
  return frames * FRAME_MS;
}

/** Skips frames and then draws one. Says how long that was for the page. */
async function hurriedFrame() {
  const skippedMs = await skipFrames();
  await nextFrame();
  return skippedMs + FRAME_MS;
}

/** CSS keeps real time, so what it is playing once is taken to its end. Says whether there was any. */
function finishPlaying(playing = document.getAnimations()) {
  const willEnd = (one) =>
    one.timeline instanceof DocumentTimeline &&
    one.playState === "running" &&
    one.playbackRate !== 0 &&
    one.effect.getComputedTiming().endTime !== Infinity;
  const ending = playing.filter(willEnd);
  for (const animation of ending) animation.finish();
  return ending.length > 0;
}

/** Outranks the page's own styles and animations, and is allowed under any content security policy. */
function force(element, properties) {
  for (const [name, value] of Object.entries(properties)) element.style?.setProperty(name, value, "important");
}

function namesOf(element) {
  return `${element.localName} ${element.getAttribute("id") ?? ""} ${element.getAttribute("class") ?? ""}`;
}

function pageHeight() {
  return (document.scrollingElement ?? document.documentElement).scrollHeight;
}
