// Brings the whole of a page into being: scrolls through it, and lays out flat what scrolling alone would show.

const STEP_SHARE = 0.8; // of the window, so that everything is well inside it at one stop
const REVEALED_BY_SCRIPT = "[data-aos]:not(.aos-animate), .wow, img[data-src]:not([src^=http])";
const MOST_LINGER_FRAMES = 40;
const unrolled = []; // [element, its own style], to put back at another width
const footers = new Set(); // that were fixed to the window, and are laid at the end of the page
let scroller = null; // or the window
let lingerFrames = 0;

// A class that reveals something is put back when the page takes it away as the element leaves the window.
const REVEALING_CLASS = /(-animate|revealed|in-?view|is-visible|appeared)$/i;
const keptClasses = new WeakMap(); // element → how often; a page that insists has its way
const classKeeper = new MutationObserver((changes) => {
  for (const { target, oldValue } of changes) {
    const had = (oldValue ?? "").split(/\s+/);
    const lost = had.filter((name) => REVEALING_CLASS.test(name) && !target.classList.contains(name));
    const times = keptClasses.get(target) ?? 0;
    if (!lost.length || times >= 50 || windowShare(target) > 0) continue;
    const floats = (holder) => getComputedStyle(holder).position === "fixed" && !holder.contains(scroller);
    if (lineage(target).some(floats)) continue;
    keptClasses.set(target, times + 1);
    target.classList.add(...lost);
  }
});

/** The element that scrolls in place of the window, as in a dashboard or under a smooth-scrolling script. */
function innerScroller() {
  const windowScrolls = pageHeight() > innerHeight * 1.2;
  const candidates = allElements().filter((element) => {
    if (element === document.scrollingElement || element === document.documentElement) return false;
    if (element.clientHeight < innerHeight / 2 || element.scrollHeight < element.clientHeight + 50) return false;
    const style = getComputedStyle(element);
    if (windowShare(element) < 0.4 || style.overflowY === "visible" || !isShown(element)) return false;
    if (["auto", "scroll"].includes(style.overflowY)) return !windowScrolls;
    const inFlow = (child) => ["static", "relative"].includes(getComputedStyle(child).position);
    const screensIn = (child) =>
      [...child.children].filter((one) => one.offsetHeight > innerHeight * 0.9 && inFlow(one));
    const isLong = (child) =>
      inFlow(child) &&
      (child.offsetHeight > innerHeight * 1.5 ||
        (child.scrollHeight > innerHeight * 1.5 && screensIn(child).length > 1));
    return (!windowScrolls || style.position === "fixed") && [...element.children].some(isLong);
  });
  return candidates.sort((one, other) => windowShare(other) - windowShare(one))[0];
}

function room() {
  return scroller ? scroller.scrollHeight - scroller.clientHeight : pageHeight() - innerHeight;
}

function scrollerTo(element, top) {
  (element ?? window).scrollTo({ top, left: 0, behavior: "instant" });
}

/** Stops once a window, from `from` to the end or to `mostPx`. Says where it stopped. */
async function scrollThrough(from, mostPx, mostMs) {
  const end = performance.now() + mostMs;
  classKeeper.observe(document, { subtree: true, attributeFilter: ["class"], attributeOldValue: true });
  for (const element of allElements()) {
    if (element.matches("img[loading=lazy]") && element.checkVisibility()) element.loading = "eager";
    if (getComputedStyle(element).contentVisibility === "auto") force(element, { "content-visibility": "visible" });
  }
  scroller = pageHeight() > innerHeight * 1.2 ? null : innerScroller();
  if (!from) await skipFrames(); // an entrance on a short timer must not be taken for the work of scrolling
  let top = from;
  while (top < Math.min(room(), mostPx) && performance.now() < end) {
    top = Math.min(top + STEP_SHARE * (scroller?.clientHeight ?? innerHeight), room());
    scrollerTo(scroller, top);
    await nextFrame();
    await linger();
  }
  return top;
}

function goesOnBelow(top) {
  return room() > top + 50;
}

/** Scroll handlers are often throttled, AOS's to 99 ms. Only a stop with something still hidden waits for them. */
async function linger() {
  const pending = [...document.querySelectorAll(REVEALED_BY_SCRIPT)];
  const isDue = (element) => {
    const { top, height } = element.getBoundingClientRect();
    const waiting = element.localName === "img" ? element.naturalWidth < 50 && element.complete : !isShown(element);
    return height > 0 && top > 0 && top < innerHeight * STEP_SHARE && waiting && !element.getAnimations().length;
  };
  if (pending.some(isDue)) await skipFrames();
  for (let frame = 0; frame < 2 && lingerFrames < MOST_LINGER_FRAMES && pending.some(isDue); frame++) {
    await hurriedFrame();
    lingerFrames++;
  }
}

async function backToTop() {
  scrollerTo(scroller, 0);
  scrollerTo(null, 0);
  await nextFrame();
}

/** Lets an inner scroller, and all that holds it, grow to the height of its content. */
function unroll() {
  for (const [element, style] of unrolled.splice(0).reverse()) element.style.cssText = style;
  const inner = innerScroller();
  if (!inner) return;
  scrollerTo(inner, 0);
  const changes = [...inner.children].map((child) => [child, { "min-height": `${child.offsetHeight ?? 0}px` }]);
  // A slider would make each of its slides as tall as all of them.
  const slides = [...inner.children].flatMap((child) => [...child.children].slice(0, 50));
  for (const slide of slides.filter((one) => one.style?.height && Math.abs(one.offsetHeight - inner.clientHeight) < 2)) {
    changes.push([slide, { "max-height": "100vh" }]);
  }
  for (const element of lineage(inner)) {
    const floats = ["fixed", "absolute"].includes(getComputedStyle(element).position);
    const grown = { height: "auto", "min-height": `${element.offsetHeight}px`, "max-height": "none", contain: "none" };
    const placed = floats ? { position: "absolute", bottom: "auto" } : {};
    changes.push([element, { ...grown, ...placed, "overflow-y": "visible", "overflow-x": "clip" }]);
  }
  for (const [element, properties] of changes) {
    unrolled.push([element, element.style.cssText]);
    force(element, properties);
  }
}

function overlapsShownSibling(element) {
  const box = element.getBoundingClientRect();
  return [...(element.parentNode.children ?? [])].slice(0, 50).some((sibling) => {
    if (sibling === element || !isShown(sibling) || !textOf(sibling, 1)) return false;
    const other = sibling.getBoundingClientRect();
    const across = Math.min(box.right, other.right) - Math.max(box.left, other.left);
    const down = Math.min(box.bottom, other.bottom) - Math.max(box.top, other.top);
    return across > box.width * 0.7 && down > box.height * 0.7;
  });
}

/** It holds its place in the page yet cannot be seen: a reveal that has not run, or has run backwards. */
function awaitsReveal(element, style) {
  const isFading = element.style.opacity !== "" && style.opacity < 1 && element.style.transform !== "";
  const isTurnedAway = style.backfaceVisibility === "hidden" && new DOMMatrix(style.transform).m33 < 0;
  const isHidden = style.opacity < 0.05 || isTurnedAway || element.style.visibility === "hidden";
  if (!(isHidden || isFading) || !["static", "relative"].includes(style.position)) return false;
  if (element.matches("input, select, [aria-hidden=true], [role=tooltip], [role=menu], [role=tabpanel]")) return false;
  const { width, height, left, right } = element.getBoundingClientRect();
  const moves = style.transform !== "none" || style.translate !== "none";
  if (width * height < (moves ? 100 : 4000) || (!moves && (right <= 0 || left >= innerWidth))) return false;
  if (style.visibility === "hidden" && element.style.visibility !== "hidden") return false;
  const placed = (holder) => {
    const { position, opacity } = getComputedStyle(holder);
    return position === "fixed" || (position === "absolute" && opacity < 0.05);
  };
  return !lineage(element).some(placed) && !overlapsShownSibling(element);
}

/** A loader that opened by growing until its hole is larger than the window. All of its paint now lies outside. */
function isOpenShutter(element) {
  if (element.getBoundingClientRect().bottom < 1.5 * innerHeight || textOf(element, 1)) return false;
  const paints = (one) =>
    [null, "::before", "::after"].some((part) => {
      const { backgroundColor, backgroundImage } = getComputedStyle(one, part);
      return backgroundColor !== "rgba(0, 0, 0, 0)" || backgroundImage !== "none";
    }) || one.matches("img, video, canvas, iframe, svg *");
  const solid = new CSSStyleSheet(); // what lets the pointer through would not be hit
  solid.replaceSync("* { pointer-events: auto !important }");
  document.adoptedStyleSheets.push(solid);
  const shares = [0.02, 0.25, 0.5, 0.75, 0.98];
  const hit = shares.flatMap((x) => shares.flatMap((y) => document.elementsFromPoint(x * innerWidth, y * innerHeight)));
  document.adoptedStyleSheets.pop();
  const own = hit.filter((one) => element.contains(one) && isShown(one));
  return !own.some(paints) && [element, ...element.children].some((one) => paints(one) && windowShare(one) > 0.99);
}

/** A picture of the whole page draws what is fixed from the first screen, even what lies below the window. */
function placeFixed(element, style) {
  const { top, bottom, width, height } = element.getBoundingClientRect();
  if (style.position === "fixed" && !footers.has(element) && (top >= innerHeight || isOpenShutter(element))) {
    return force(element, { visibility: "hidden", opacity: "0", "transition-property": "none" });
  }
  const isLow = Math.abs(bottom - innerHeight) < 2 && height >= 150 && width > 0.9 * innerWidth && room() > innerHeight;
  if (!footers.has(element)) {
    if (!isLow || !/footer/i.test(namesOf(element)) || !textOf(element, 1)) return;
    // A footer that the page uncovers as it ends.
    if (element.contains(document.elementFromPoint(innerWidth / 2, bottom - height / 2))) return;
    if (style.position === "sticky") return force(element, { position: "relative", top: "auto", bottom: "auto" });
    footers.add(element);
  }
  force(element, { position: "absolute", top: "0px", bottom: "auto", "transition-property": "none" });
  force(element, { top: `${pageHeight() - element.getBoundingClientRect().bottom}px` });
}

/** Makes a picture of the whole page show what a reader sees on the way down it. */
function showAll() {
  const [waiting, pinned, fixed] = [[], [], []];
  for (const element of allElements()) {
    if (!element.style || !element.checkVisibility()) continue;
    const style = getComputedStyle(element);
    if (awaitsReveal(element, style)) waiting.push(element);
    if (style.backgroundAttachment.includes("fixed")) pinned.push(element);
    if (/fixed|sticky/.test(style.position) || footers.has(element)) fixed.push([element, style]);
  }
  const shown = { opacity: "1", visibility: "visible", transform: "none", translate: "none", scale: "none" };
  for (const element of waiting) force(element, { ...shown, filter: "none", "transition-property": "none" });
  for (const element of pinned) force(element, { "background-attachment": "scroll" });
  for (const [element, style] of fixed) placeFixed(element, style);
}
