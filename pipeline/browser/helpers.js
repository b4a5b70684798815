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

// What clock.js listens for: a moment skipped, and a frame that is run without being drawn.
const [SKIP_EVENT, FRAME_EVENT] = ["refstudy-skip", "refstudy-frame"];
const SKIPS_A_FRAME = 4;
const SKIP_MS = 1000 / 60 / SKIPS_A_FRAME;
const MOST_UNDRAWN_FRAMES = 15;
const SLOW_FRAME_MS = 100; // a page this slow to draw is only held up by more frames
let drewSlowly = false;

/** The page's scripts live through several frames at once. Says how much time they were given. */
async function skipFrames() {
  const frames = drewSlowly ? 0 : MOST_UNDRAWN_FRAMES;
  for (let frame = 0; frame < frames; frame++) {
    for (let skip = 0; skip < SKIPS_A_FRAME; skip++) {
      dispatchEvent(new Event(SKIP_EVENT));
      await null; // observers are told of each change at its own time
    }
    dispatchEvent(new Event(FRAME_EVENT));
    await scheduler.postTask(() => {}); // frameworks draw in a task of their own
  }
  return frames * SKIPS_A_FRAME * SKIP_MS;
}

/** Skips frames and then draws one. Says how long that was for the page. */
async function hurriedFrame() {
  const startMs = performance.now();
  const skippedMs = await skipFrames();
  await nextFrame();
  const realMs = performance.now() - startMs;
  drewSlowly = realMs > SLOW_FRAME_MS;
  return realMs + skippedMs;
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
