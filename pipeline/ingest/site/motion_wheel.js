// Moves a page as a visitor does, with the wheel, and lets it come to rest.
// The events are our own, so that they keep the page's clock and put no pointer over anything.
const NOTCH_PX = 120;
const STEP_SHARE = 0.8; // of the window: a reveal waits until its element is a fifth of the way up
const BEAT_FRAMES = 6;
const MAX_UNREST_MS = 2000; // what moves for longer with the page at rest is a loop
const MAX_GLIDE_MS = 8000;
const DELAY_MS = 400; // before a reveal starts
const LOCK_MS = 1500; // a page that moves by screens is deaf for about a second after each
const MAX_LOCKED_MS = 6000;
const PATIENCE_MS = 6000; // of real time, with a page that takes seconds to draw a frame

let moves = "natively";
let box = null; // what the browser scrolls, if anything
let isSideways = false; // the wheel moves the whole page from right to left
let unsettled = new Set(); // still changing when last looked at, perhaps outside the window
let gain = 1; // how far the page moves for each px of the wheel
let blocks = new Map(); // the large boxes that show how far a script has carried the page → their shift at the top
const carriers = new Set();
const restless = new Set();
const looks = new WeakMap(); // element → its inline style when last compared
const touched = new Set(); // restyled since the page was first moved

const isSlide = (element) =>
  moves === "by_screen" && element.clientWidth * element.clientHeight > 0.9 * innerWidth * innerHeight;
const carriesPage = (element) => carriers.has(element) || (isSlide(element) && element.childElementCount > 0);
const offsetPx = () => (box ? box.scrollTop : carriedPx());
const roomPx = () => box.scrollHeight - box.clientHeight;

// Without the last digits of a glide.
const roundedStyle = (element) =>
  element.style.cssText.replace(/(-?[\d.]+(?:e-\d+)?)(px)?/g, (_, number, px) => `${+(+number).toFixed(px ? 0 : 2)}`);

function visitorsScroller() {
  const root = document.scrollingElement ?? document.documentElement;
  const overflows = [document.documentElement, document.body ?? root].map((one) => getComputedStyle(one).overflowY);
  const isLocked = /hidden|clip/.test(overflows.find((one) => one !== "visible") ?? "");
  if (!isLocked && root.scrollHeight > innerHeight + 50) return root;
  const scrolls = (element) =>
    element !== root &&
    element.clientHeight > innerHeight / 2 &&
    element.scrollHeight > element.clientHeight + 50 &&
    /auto|scroll/.test(getComputedStyle(element).overflowY) &&
    windowShare(element) > 0.4 &&
    isShown(element);
  return allElements().find(scrolls) ?? null;
}

// How far before its place in the layout it is drawn.
function liftOf(element) {
  let placePx = 0;
  for (let at = element; at; at = at.offsetParent) placePx += isSideways ? at.offsetLeft : at.offsetTop;
  return placePx - element.getBoundingClientRect()[isSideways ? "left" : "top"];
}

function noteBlocks() {
  const isLarge = (one) => one.offsetWidth > 0.4 * innerWidth && one.offsetHeight > 0.2 * innerHeight;
  const large = allElements().filter(isLarge).slice(0, 1000);
  blocks = new Map(large.map((element) => [element, liftOf(element)]));
}

// The shift that most of the blocks in the window share.
function carriedPx(counts = () => true) {
  const shown = [...blocks].filter(([element]) => windowShare(element) && isShown(element));
  const shifts = (shown.length ? shown : [...blocks])
    .map(([element, lift]) => Math.round(liftOf(element) - lift))
    .filter(counts);
  const votes = (shift) => shifts.filter((other) => Math.abs(other - shift) <= 1).length;
  return shifts.reduce((best, shift) => (votes(shift) > votes(best) ? shift : best), shifts[0] ?? 0);
}

// Says whether the page took the wheel for itself.
function turnWheel(deltaPx) {
  const [clientX, clientY] = [innerWidth / 2, innerHeight / 2];
  const under = document.elementFromPoint(clientX, clientY) ?? document.documentElement;
  let [leftPx, unheardPx] = [deltaPx, 0];
  for (let notch = 0; Math.abs(leftPx) >= 1 && notch < 1000; notch++) {
    const deltaY = Math.max(-NOTCH_PX, Math.min(NOTCH_PX, leftPx));
    const turn = { deltaY, wheelDeltaY: -Math.round(deltaY), clientX, clientY, view: window };
    const event = new WheelEvent("wheel", { ...turn, bubbles: true, cancelable: true, composed: true });
    if (under.dispatchEvent(event)) unheardPx += deltaY;
    leftPx -= deltaY;
  }
  if (unheardPx) box?.scrollBy({ top: unheardPx, behavior: "instant" });
  return !unheardPx;
}

// The elements in the window whose inline style has changed since the last call.
function stirred() {
  const changed = [...restyled].filter((element) => {
    const [before, look] = [looks.get(element), roundedStyle(element)];
    looks.set(element, look);
    return look !== before;
  });
  restyled.clear();
  for (const element of changed) touched.add(element);
  unsettled = new Set(changed);
  return changed.filter((element) => !restless.has(element) && windowShare(element));
}

// Runs the page ahead until nothing in the window has moved for `quietMs`.
async function comeToRest(quietMs = 0) {
  const place = () => `${Math.round(offsetPx())} ${box ? carriedPx() : ""}`;
  let [before, stillMs, unrestMs, rounds, isGliding] = [place(), 0, 0, 0, false];
  const endMs = performance.now() + PATIENCE_MS;
  await nextFrame();
  for (let glideMs = 0; glideMs < MAX_GLIDE_MS && performance.now() < endMs;) {
    // Fewer frames do where only the end matters. Without a box, a page mostly glides by the frame and not by the clock.
    const leastStride = !box ? 1 : isSurveying ? 3 : isGliding || stillMs ? 2 : 1;
    const beatMs = await skipFrames(BEAT_FRAMES, leastStride);
    const [moving, here] = [stirred(), place()];
    if ((isGliding = here !== before)) {
      [before, stillMs, unrestMs] = [here, 0, 0];
      glideMs += beatMs;
      if (moves === "by_screen") finishSeen();
    } else if (moving.length && unrestMs <= MAX_UNREST_MS) {
      stillMs = 0;
      if ((unrestMs += beatMs / leastStride) > MAX_UNREST_MS) await noteRestless(moving);
    } else if ((stillMs += beatMs) >= quietMs) {
      // Observers and CSS answer only to a frame that is drawn, and may start more.
      if (rounds++ > 2) break;
      await nextFrame();
      const finished = finishSeen();
      await skipFrames(2);
      if (!finished && !stirred().length && place() === before) break;
    }
  }
}

function finishSeen() {
  look();
  return finishPlaying(animations());
}

async function noteRestless(moving) {
  for (const element of moving) restless.add(element);
  await noteDrifts(moving);
}

const hasWords = (element) =>
  [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());

// The text in the window, by its elements.
function wordsShown() {
  const isInFront = (element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    const front = document.elementsFromPoint(x + width / 2, y + height / 2).find(isShown);
    return front && (element.contains(front) || front.contains(element) || !textOf(front, 1));
  };
  return allElements().filter((one) => windowShare(one) && hasWords(one) && isShown(one) && isInFront(one));
}

const shareNew = (shown, known) => shown.filter((element) => !known.has(element)).length / (shown.length || 1);

// Turns the wheel one notch, and gives the page's place frame by frame, with the time since.
async function glideOfNotch() {
  const [places, startMs] = [[], pageNow()];
  const endMs = performance.now() + PATIENCE_MS;
  turnWheel(NOTCH_PX);
  for (let frame = 0; frame < 180 && (frame < 20 || places.at(-1).px !== places.at(-10).px); frame++) {
    if (performance.now() > endMs) break;
    await (frame === 1 ? nextFrame() : skipFrames(1));
    places.push({ px: carriedPx((shift) => shift > 0), ms: pageNow() - startMs });
  }
  return places;
}

// Finds out what the wheel does, and leaves the page at its top.
async function tryWheel() {
  noteSizes();
  // The lock that went with a pop-up may have been the page's own.
  if (document.documentElement.style.getPropertyPriority("overflow-y") && holdsMore()) {
    await comeToRest();
    const carried = await followNotch();
    if (carried) return carried;
  }
  box = visitorsScroller();
  if (box && !takesWheel()) return { moves };
  if (!box && !holdsMore()) return { moves };
  await openingSeen();
  const endMs = performance.now() + 2 * PATIENCE_MS;
  // A page may stay locked until its entrance is over.
  for (let lockedMs = 0; lockedMs <= MAX_LOCKED_MS && performance.now() < endMs; lockedMs += LOCK_MS) {
    await comeToRest();
    if ((box = visitorsScroller()) && !takesWheel()) return { moves };
    for (isSideways of box ? [false] : [false, true]) {
      const found = await followNotch();
      if (found) return found;
    }
    isSideways = false;
    await skipFrames(LOCK_MS / FRAME_MS);
  }
  blocks.clear();
  return { moves: box ? moves : "nothing" }; // a map or a model may take the wheel where it lies
}

// The wheel is turned towards the top, where it can go no further.
// The page is put back within the same task, so one that scrolls natively never knows.
function takesWheel() {
  noteBlocks();
  const [top, isTaken] = [box.scrollTop, turnWheel(-1)];
  box.scrollTo({ top: top + NOTCH_PX, behavior: "instant" });
  const risen = [...blocks].filter(([element, lift]) => liftOf(element) - lift > NOTCH_PX / 2 && !isPinned(element));
  box.scrollTo({ top, behavior: "instant" });
  // Under a smoothing script, the window scrolls an empty page while a fixed one catches up.
  const isFixedPage = ([element]) => element.offsetHeight > 0.6 * box.scrollHeight && isPinned(element);
  const lags =
    box === document.scrollingElement &&
    [...blocks].some(isFixedPage) &&
    !risen.some(([one]) => one !== document.body && one !== box && textOf(one, 1));
  if (!isTaken && !lags) blocks.clear();
  return isTaken || lags;
}

// Whether a page that the browser cannot scroll has screens of text out of sight.
function holdsMore() {
  const isScreen = (one) => one.offsetWidth > 0.8 * innerWidth && one.offsetHeight > 0.6 * innerHeight;
  const screens = allElements().filter((one) => isScreen(one) && textOf(one, 1));
  const isAway = (one) => !windowShare(one) || !isShown(one) || one.offsetHeight > 1.5 * innerHeight;
  return screens.some(isAway) || screens.some((one) => screens.includes(one.nextElementSibling));
}

async function followNotch() {
  noteBlocks();
  const [before, shown] = [new Set(wordsShown()), [...blocks.keys()].filter(windowShare)];
  hasScrolled = true;
  const places = await glideOfNotch();
  const played = animations()
    .filter((one) => isTimed(one) && blocks.has(one.effect.target))
    .map(({ effect }) => ({ element: effect.target, endMs: effect.getComputedTiming().endTime }));
  await comeToRest();
  const movedPx = box ? box.scrollTop : carriedPx((shift) => shift > 0);
  const isNewScreen = shareNew(wordsShown(), before) > 0.4;
  if (movedPx < 10 && !isNewScreen) {
    await wheelBy(-NOTCH_PX); // it may have gone the other way
    return null;
  }
  const left = (element) => Math.abs(liftOf(element) - blocks.get(element)) > 5;
  for (const element of shown.filter((one) => !left(one))) blocks.delete(element);
  // A script carries one box, or each of its sections. What is inside them may have a pace of its own.
  const outermost = shown.filter((one) => blocks.has(one) && !lineage(parentOf(one)).some((at) => blocks.has(at)));
  const holders = new Set(outermost.map(parentOf));
  if (!box) blocks = new Map([...blocks].filter(([element]) => holders.has(parentOf(element))));
  moves = movedPx < 10 || movedPx > innerHeight / 2 ? "by_screen" : "smoothly";
  gain = moves === "smoothly" ? movedPx / NOTCH_PX : 1;
  const arrival = places[places.findLastIndex(({ px }) => px < 0.95 * movedPx) + 1];
  const glideMs = arrival === places[0] ? 0 : (arrival ?? places.at(-1))?.ms;
  await wheelBy(-movedPx || -1);
  // What does not come back was moving by itself, as a slide show does.
  if (offsetPx() > Math.max(5, movedPx / 2) || (movedPx < 10 && shareNew(wordsShown(), before) > 0.4)) {
    moves = "natively";
    return null;
  }
  for (const element of outermost) carriers.add(element);
  // The notch may have revealed a block as well, and that has a time of its own.
  const carrying = played.filter(({ element }) => moves === "by_screen" || carriers.has(element));
  const playedMs = Math.max(0, ...carrying.map(({ endMs }) => endMs).filter(isFinite));
  return { moves, is_sideways: isSideways, settle_ms: playedMs || (movedPx >= 10 && glideMs) || null };
}

async function wheelBy(distancePx, quietMs) {
  if (moves === "by_screen") await skipFrames(LOCK_MS / FRAME_MS);
  turnWheel(moves === "by_screen" ? Math.sign(distancePx) * NOTCH_PX : distancePx / gain);
  await comeToRest(quietMs);
}

// The short way where there is one, since only the place matters.
async function goTo(topPx, quietMs) {
  if (box) {
    box.scrollTo({ top: topPx, behavior: "instant" });
    await comeToRest(quietMs);
  }
  for (let turn = 0; turn < 3 && moves === "smoothly" && Math.abs(topPx - offsetPx()) > 2; turn++) {
    await wheelBy(topPx - offsetPx(), quietMs);
  }
  return offsetPx();
}

const tour = { topPx: 0, screens: 0, words: new Set(), floating: new Set(), veils: [], loosened: [] };

const fixedElements = () => allElements().filter((element) => getComputedStyle(element).position === "fixed");

async function firstScreen() {
  for (const picture of everywhere("img[loading=lazy]")) if (picture.checkVisibility()) picture.loading = "eager";
  await goTo(0, DELAY_MS);
  await scriptsAtRest();
  notePoses();
  tour.floating = new Set(fixedElements().filter(isShown));
  if (moves === "by_screen") tour.words = new Set(wordsShown());
  return { top_px: 0, has_new_layer: true }; // a pop-up may have waited for a loader
}

// A scene that is held in the window is seen whole each time.
function holdsScene() {
  const fills = (element) => {
    const { top, height } = element.getBoundingClientRect();
    return Math.abs(top) < 3 && Math.abs(height / innerHeight - 1) < 0.25 && windowShare(element) > 0.7;
  };
  return tour.screens > 0 && [...followed()].some((one) => fills(one) && !tour.floating.has(one) && isShown(one));
}

// Null at the end of the page.
async function nextScreen() {
  for (const animation of tour.loosened.splice(0)) animation.cancel();
  const fromPx = offsetPx();
  const stepPx = isSideways ? innerWidth : Math.round(innerHeight * (holdsScene() ? 1 : STEP_SHARE));
  let movedPx = 0;
  for (let turn = 0; turn < 2 && movedPx < 2 && !(box && moves !== "by_screen" && fromPx > roomPx() - 2); turn++) {
    hasScrolled = true;
    await wheelBy(stepPx, DELAY_MS);
    movedPx = offsetPx() - fromPx;
    if (moves !== "by_screen") continue;
    const words = wordsShown();
    if (movedPx < 2 && shareNew(words, tour.words) > 0.3) movedPx = innerHeight; // it came from the side, or faded in
    for (const element of words) tour.words.add(element);
  }
  // Something under the pointer may keep the wheel, and a visitor would then take the scroll bar.
  if (movedPx < 2 && box && fromPx < roomPx() - 2) movedPx = (await goTo(fromPx + stepPx, DELAY_MS)) - fromPx;
  if (movedPx < 2) return null;
  if (isSideways) movedPx = innerHeight;
  if (movedPx > innerHeight + 2 && moves !== "by_screen") movedPx = (await goTo(fromPx + stepPx, DELAY_MS)) - fromPx;
  tour.screens++;
  tour.topPx += Math.max(1, Math.min(movedPx, innerHeight));
  noteCarriers();
  notePoses();
  loosenStickies();
  return { top_px: tour.topPx, has_new_layer: veilFloating() };
}

// Of a page that is too long to be followed all the way.
async function lastScreen() {
  if (!box) return null;
  await goTo(roomPx(), DELAY_MS);
  return { top_px: tour.topPx, has_new_layer: veilFloating() };
}

function noteCarriers() {
  const topPx = offsetPx();
  for (const element of blocks.keys()) {
    if (topPx > 100 && touched.has(element) && Math.abs(shiftOf(element)[isSideways ? "x" : "y"] + topPx) < 3)
      carriers.add(element);
  }
}

// Bars and buttons that float over every screen are pictured on the first alone. Says whether a large one is new.
function veilFloating() {
  let hasNewLayer = false;
  for (const element of fixedElements()) {
    const [share, isRaised] = [windowShare(element), getComputedStyle(element).zIndex >= 100];
    if (!share || !isShown(element)) continue;
    const isBar = element.offsetHeight < innerHeight / 4 || element.matches("header, nav");
    const isNew = !tour.floating.has(element);
    if (isNew && isRaised && !isBar) hasNewLayer = true;
    if (isNew && !isRaised && !isBar) continue; // a pinned scene
    tour.floating.add(element);
    if (share < 0.3 || (!isNew && isOverlay(element))) tour.veils.push(held(element, { opacity: 0 }));
  }
  for (const element of stickies()) {
    const { width, height } = element.getBoundingClientRect();
    if (height < innerHeight / 5 && width > 0.6 * innerWidth && element.querySelector("a"))
      tour.veils.push(held(element, { opacity: 0 }));
  }
  return hasNewLayer;
}

// A window-sized holder of links, such as a frame round the page.
function isOverlay(element) {
  const lets = getComputedStyle(element).pointerEvents === "none";
  return lets && !!element.querySelector("a, button") && element.scrollHeight < 1.5 * innerHeight;
}

// Cards that pile up, and a column that stays beside another, are pictured once, where they lie in the page.
function loosenStickies() {
  const loose = stickies().filter((one) => isPiled(one) || (one.clientWidth < 0.6 * innerWidth && !isAlone(one)));
  tour.loosened.push(...loose.map((element) => held(element, { top: "auto", bottom: "auto" })));
}

// Gives it a style, without a change that the page or the recorder could see.
function held(element, style) {
  const animation = element.animate([style, style], { duration: 1, fill: "both" });
  animation.persist();
  animation.finish();
  ours.add(animation);
  return animation;
}

async function endTour() {
  for (const animation of [...tour.veils.splice(0), ...tour.loosened.splice(0)]) animation.cancel();
  while (moves === "by_screen" && tour.screens-- > 0) await wheelBy(-1);
  if (isSideways) await goTo(0);
}
