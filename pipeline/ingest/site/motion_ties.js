// Finds what scrolling holds or drives. Such a thing stops when the page does, and comes back when the page goes back.
const MAX_FOLLOWED = 600;
const MAX_RETURNS = 6;
const MAX_HALVINGS = 4;
const MAX_HEIRS = 20;
const OTHER_PROPERTIES = [
  ...["clip-path", "filter", "width", "height", "border-radius", "color", "background-color", "background-size"],
  ...["stroke-dashoffset", "letter-spacing", "font-size"],
];
const poses = new Map(); // element → Map(scroll position → pose)
const tied = new Set();
const unsure = new Set(); // changed on the way back, and not seen to be either timed or tied
const stops = new Set();
const firstSizes = new Map(); // element → its size before the page was moved
const STRAY_RATIO = 1.25;
let sticking = null;

function noteSizes() {
  const large = allElements().filter((one) => one.offsetWidth * one.offsetHeight > 10000);
  for (const one of large.slice(0, 2000)) firstSizes.set(one, { width: one.offsetWidth, height: one.offsetHeight });
}

// A scrub may come back to another size than it began with: GSAP misreads a start under a CSS transition. Visitors see
// the first, but the page is pictured after it has been down and up, so that size is held. Call it at the top.
function holdStrays() {
  for (const element of tied) {
    const [first, now] = [firstSizes.get(element), { width: element.offsetWidth, height: element.offsetHeight }];
    for (const [side, windowPx, unit] of [["width", innerWidth, "vw"], ["height", innerHeight, "vh"]]) {
      if (!first || !element.style[side] || now[side] < STRAY_RATIO * first[side]) continue;
      held(element, { [side]: `${(100 * first[side]) / windowPx}${unit}`, boxSizing: "border-box" });
      for (const pose of poses.get(element)?.values() ?? []) delete pose.others[side];
    }
  }
}

function stickies() {
  return (sticking ??= allElements().filter((one) => one.offsetHeight && getComputedStyle(one).position === "sticky"));
}

const onTimelines = () => animations().flatMap((one) => (isTimed(one) ? [] : (one.effect?.target ?? [])));
const isMovable = (element) =>
  element.isConnected && !carriesPage(element) && !restless.has(element) && !restless.has(parentOf(element));
const areaOf = (element) => element.clientWidth * element.clientHeight;

// A script may set only a custom property, and leave the moving to the style sheets.
function heirsOf(element) {
  if (!inlineStyle(element).custom) return [];
  const isPosed = ({ transform, translate, scale, rotate, clipPath, opacity }) =>
    opacity < 1 || [transform, translate, scale, rotate, clipPath].some((value) => value !== "none");
  const large = [...element.querySelectorAll("*")].slice(0, 300).filter((one) => areaOf(one) > 5000);
  return large.filter((one) => poses.has(one) || isPosed(getComputedStyle(one))).slice(0, MAX_HEIRS);
}

function followed() {
  const scripted = [...touched].filter(isMovable);
  if (scripted.length > MAX_FOLLOWED) scripted.sort((one, other) => areaOf(other) - areaOf(one)).splice(MAX_FOLLOWED);
  return new Set([...stickies(), ...onTimelines(), ...scripted, ...scripted.flatMap(heirsOf), ...films()]);
}

// A canvas or a video in a held scene may be a film that scrolling plays.
function films() {
  const isHeld = (film) => lineage(film).some((one) => stickies().includes(one) || touched.has(one));
  return everywhere("canvas, video").filter((film) => areaOf(film) > 100_000 && (film.paused ?? true) && isHeld(film));
}

// Numbers that tell its frames apart.
function frameOf(film) {
  if (film.localName === "video") return [film.currentTime * 20];
  if (film.localName !== "canvas") return [];
  const pen = new OffscreenCanvas(6, 6).getContext("2d", { willReadFrequently: true });
  pen.drawImage(film, 0, 0, 6, 6);
  return [...pen.getImageData(0, 0, 6, 6).data].map((level) => level / 8);
}

function shiftOf(element, style = getComputedStyle(element)) {
  const matrix = new DOMMatrix(style.transform);
  const lengths = style.translate.split(" ");
  const length = (at, size) => (parseFloat(lengths[at]) || 0) * (lengths[at]?.endsWith("%") ? size / 100 : 1);
  const inset = (side) =>
    (element.style[side] && /relative|absolute/.test(style.position) && parseFloat(style[side])) || 0;
  return {
    x: matrix.m41 + length(0, element.clientWidth) + inset("left"),
    y: matrix.m42 + length(1, element.clientHeight) + inset("top"),
    scale: Math.hypot(matrix.m11, matrix.m12, matrix.m13) * (parseFloat(style.scale) || 1),
    turn:
      ((Math.atan2(matrix.m12, matrix.m11) || Math.atan2(matrix.m23, matrix.m22)) * 180) / Math.PI +
      (parseFloat(style.rotate) || 0),
  };
}

function poseOf(element, isOnTimeline) {
  const style = getComputedStyle(element);
  const { left, top, right, bottom } = element.getBoundingClientRect();
  const { x, y, scale, turn } = shiftOf(element, style);
  const set = OTHER_PROPERTIES.filter((name) => isOnTimeline || element.style.getPropertyValue(name));
  const isPinnedSize = (name) => element.style.getPropertyValue(`max-${name}`); // as ScrollTrigger writes it
  const others = Object.fromEntries(
    set.filter((name) => !isPinnedSize(name)).map((name) => [name, style.getPropertyValue(name).slice(0, 300)]),
  );
  const frame = attempt(() => frameOf(element)) ?? [];
  const pose = { x_px: x, y_px: y, scale, turn_deg: turn, opacity: +style.opacity, others };
  pose.frame = frame.reduce((sum, figure, at) => sum + (at + 1) * Math.round(figure), 0);
  pose.background_y_px =
    (parseFloat(style.backgroundPositionY) || 0) *
    (/%$/.test(style.backgroundPositionY) ? element.clientHeight / 400 : 1);
  // In units of what can just be seen.
  const rest = `${Object.values(others)}`.match(/-?\d*\.?\d+(px|%)?/g) ?? [];
  const scaled = rest.map((number) => parseFloat(number) * (/px|%/.test(number) || Math.abs(number) > 2 ? 0.5 : 50));
  const figures = [
    x / 2,
    y / 2,
    scale * 200,
    turn * 2,
    style.opacity * 50,
    pose.background_y_px / 2,
    ...scaled,
    ...frame,
  ];
  return { ...pose, rect: [left, top, right, bottom], figures };
}

const gap = (one, other) => Math.max(...one.figures.map((figure, at) => Math.abs(figure - (other.figures[at] ?? 0))));

function notePoses(elements = followed()) {
  const [atPx, timelined] = [Math.round(offsetPx()), new Set(onTimelines())];
  stops.add(atPx);
  for (const element of elements) {
    const pose = !unsettled.has(element) && attempt(() => poseOf(element, timelined.has(element)));
    if (pose) (poses.get(element) ?? poses.set(element, new Map()).get(element)).set(atPx, { ...pose, at_px: atPx });
  }
}

const posesDown = (element) => [...poses.get(element).values()].sort((one, other) => one.at_px - other.at_px);

// The stops at which it was part of the way: unlike its poses on both sides. A reveal has only a before and an after.
function midways(element) {
  const all = posesDown(element);
  const isBetween = (pose, at) => gap(pose, all[at - 1] ?? pose) > 1 && gap(pose, all[at + 1] ?? pose) > 1;
  return all.filter((pose, at) => isBetween(pose, at) && gap(all[at - 1], all[at + 1]) > 1);
}

// A short scrub may lie wholly between two stops.
async function lookBetween(elements, endMs) {
  const isLeap = (element) => poses.has(element) && areaOf(element) > 40000 && !midways(element).length;
  const tries = new Map();
  for (let visit = 0; visit < MAX_HALVINGS && performance.now() < endMs; visit++) {
    const leaps = elements
      .filter((one) => isLeap(one) && !(tries.get(one) > 1))
      .flatMap((element) => {
        const all = posesDown(element);
        const at = all.findIndex((pose, at) => at && gap(pose, all[at - 1]) > 1);
        return at > 0 ? [[element, (all[at - 1].at_px + all[at].at_px) / 2]] : [];
      });
    if (!leaps.length) return;
    const [[, atPx]] = leaps.sort(([one], [other]) => areaOf(other) - areaOf(one));
    for (const [element, px] of leaps) if (px === atPx) tries.set(element, (tries.get(element) ?? 0) + 1);
    await goTo(atPx);
    notePoses();
  }
}

// Goes to each of those stops again. What a timer moved is by now somewhere else.
async function confirmTies(endMs) {
  const timelined = new Set(onTimelines());
  const doubts = new Map([...poses.keys()].filter(isMovable).map((element) => [element, midways(element)]));
  for (const [element, found] of doubts) {
    if (timelined.has(element)) tied.add(element);
    if (timelined.has(element) || !found.length) doubts.delete(element);
  }
  for (let visit = 0; visit < MAX_RETURNS && doubts.size && performance.now() < endMs; visit++) {
    const worth = new Map();
    for (const [element, found] of doubts) {
      for (const { at_px } of found) worth.set(at_px, (worth.get(at_px) ?? 0) + 50 + Math.sqrt(areaOf(element)));
    }
    const [[atPx]] = [...worth].sort((one, other) => other[1] - one[1]);
    await goTo(atPx);
    for (const [element, found] of doubts) {
      const before = found.find((pose) => pose.at_px === atPx);
      if (!before) continue;
      const [all, pose] = [posesDown(element), poseOf(element)];
      const beside = [-1, 1].map((side) => gap(before, all[all.indexOf(before) + side]));
      if (isMovable(element) && !unsettled.has(element) && gap(pose, before) < 0.25 * Math.min(...beside) + 0.5)
        tied.add(element);
      doubts.delete(element);
    }
  }
  for (const element of doubts.keys()) unsure.add(element);
}

// From the foot of a page that scrolls natively: the elements that a script moves again on the way back.
async function movedByGoingBack() {
  const isPart = (element) =>
    element.isConnected && element.clientHeight > 12 && !isWidget([element]) && !isBar(element);
  const isBar = (element) =>
    isPinned(element) && element.clientHeight < innerHeight / 4 && element.clientWidth > innerWidth / 2;
  const suspects = [...tracks.style].filter(
    ([element, { samples }]) => samples.at(-1).scrolled && samples.length > 1 && isPart(element),
  );
  if (!suspects.length) return [];
  await scriptsAtRest();
  stirred();
  touched.clear();
  await skipFrames(BEAT_FRAMES);
  stirred();
  const looping = new Set(touched);
  beginSurvey();
  touched.clear();
  for (const share of [0.5, 0]) {
    box.scrollTo({ top: share * roomPx(), behavior: "instant" });
    await nextFrame();
    await skipFrames(BEAT_FRAMES);
    stirred();
  }
  return [...touched].filter((element) => !looping.has(element) && isPart(element));
}

async function revisit(topPx, quietMs) {
  beginSurvey();
  const atPx = await goTo(topPx, quietMs);
  isSurveying = false;
  return atPx;
}

// The scroll positions between which it may be in the window. What is pinned stays for as long as its holder.
function reachOf(element) {
  const line = lineage(element);
  const holder = line.findLast((one) => touched.has(one) || /sticky|fixed/.test(getComputedStyle(one).position));
  const { top, bottom, height } = (parentOf(holder ?? element) ?? element).getBoundingClientRect();
  if (!height || (holder && getComputedStyle(holder).position === "fixed")) return [0, Infinity];
  return [top + box.scrollTop - innerHeight, bottom + box.scrollTop];
}

// Whether the page is drawn over a picture that stays in the window, or on a ground that changes as it is scrolled.
function hasLiveGround() {
  const isGround = (element) => element.clientWidth > 0.9 * innerWidth && element.clientHeight > 2 * innerHeight;
  const recoloured = ({ element, keyframes, facts }) =>
    facts.scrolled && "backgroundColor" in keyframes[0] && isGround(element);
  const repainted = ([element, { samples }]) =>
    new Set(samples.filter((one) => one.scrolled).map((one) => one.value["background-color"])).size > 1 &&
    isGround(element);
  if (records.some(recoloured) || [...tracks.style].some(repainted)) return true;
  const isPicture = (one) =>
    one.matches("img, video") ||
    (/^url\((?!"data:)/.test(getComputedStyle(one).backgroundImage) &&
      getComputedStyle(one).backgroundSize === "cover");
  // White words on no ground of the page's own need whatever is fixed behind them.
  const ink = getComputedStyle(document.querySelector("h2, p") ?? document.body).color;
  const isBare = [document.documentElement, document.body].every((one) => {
    const { backgroundColor, backgroundImage } = getComputedStyle(one);
    return backgroundImage === "none" && /^rgba\(0, 0, 0, 0|^rgb\(255, 255, 255/.test(backgroundColor);
  });
  const needsGround = isBare && /^rgba?\((1[6-9]\d|2\d\d), (1[6-9]\d|2\d\d), /.test(ink);
  const isFixed = (one) => lineage(one).some((at) => getComputedStyle(at).position === "fixed");
  const backdrop = allElements().find(
    (one) =>
      one.clientWidth > 0.9 * innerWidth &&
      windowShare(one) > 0.9 &&
      (needsGround || isPicture(one)) &&
      isShown(one) &&
      isFixed(one),
  );
  if (!backdrop) return false;
  box.scrollTo({ top: roomPx() / 2, behavior: "instant" });
  const inFront = document
    .elementsFromPoint(innerWidth / 2, innerHeight / 2)
    .filter((one) => !one.matches("html, body") && !isFixed(one));
  box.scrollTo({ top: 0, behavior: "instant" });
  return !inFront.some(
    (one) => one.clientWidth > 0.9 * innerWidth && getComputedStyle(one).backgroundColor.startsWith("rgb("),
  );
}

// Two more stops within each hold that is too short to be sure of two. From the foot, where each has been let go.
function shortHolds(mostPx) {
  const room = (one) => (one.parentElement?.clientHeight ?? 0) - one.clientHeight;
  const short = stickies().filter((one) => box && room(one) > 340 && room(one) < mostPx && areaOf(one) > 40000);
  return short.slice(0, 3).flatMap((one) => {
    const endPx = one.getBoundingClientRect().top + box.scrollTop - (parseFloat(getComputedStyle(one).top) || 0);
    return [endPx - 320, endPx - 10].map(Math.round).filter((atPx) => atPx > 0 && atPx < roomPx());
  });
}

// Call it at the foot of the page, where the tour or plain scrolling has left it. It ends at the top.
async function surveyScrolling(mostPx, mostMs) {
  const [endMs, wasToured] = [performance.now() + mostMs, stops.size > 0];
  box ??= moves === "natively" ? visitorsScroller() : null;
  if (moves === "by_screen" || isSideways || (!box && !wasToured)) return {};
  const stepPx = (innerHeight * STEP_SHARE) / 2;
  const scripted = wasToured ? [] : await movedByGoingBack();
  const isScripted = wasToured || scripted.length > 0;
  const toured = [...stops];
  beginSurvey();
  const places = wasToured
    ? toured.slice(1).map((atPx, at) => Math.round((atPx + toured[at]) / 2))
    : Array.from({ length: Math.ceil(Math.min(roomPx(), mostPx) / stepPx) + 1 }, (_, at) => at * stepPx);
  places.push(...shortHolds(2 * stepPx));
  places.sort((one, other) => one - other);
  if (!isScripted) for (const found of [touched, unsettled]) found.clear();
  const atFoot = new Map([...touched].map((element) => [element, looks.get(element)]));
  // Only near what a script moves is it worth waiting for frames.
  const reaches = [...scripted, ...onTimelines()].map(reachOf);
  const isNear = (atPx) =>
    wasToured || reaches.some(([fromPx, toPx]) => fromPx - stepPx < atPx && atPx < toPx + stepPx);
  for (const atPx of followed().size ? places.reverse() : []) {
    if (performance.now() > endMs) break;
    if (isNear(atPx) && isScripted) await goTo(atPx);
    else box.scrollTo({ top: atPx, behavior: "instant" });
    if (isNear(atPx) && !isScripted) await nextFrame();
    notePoses(isNear(atPx) ? followed() : stickies());
  }
  const isUndone = (element) => !wasToured || atFoot.get(element) !== looks.get(element);
  const cameBack = [...touched].filter((element) => isMovable(element) && isUndone(element));
  await lookBetween(cameBack, endMs);
  await confirmTies(endMs + PATIENCE_MS);
  // Where some are scrubbed, another that came back may be too, over a stretch too short for a stop.
  const fades = [...tied].some((element) => element.style.opacity);
  for (const element of fades ? cameBack : []) if (!tied.has(element)) unsure.add(element);
  await showBars();
  if (isScripted) await goTo(0);
  else box.scrollTo({ top: 0, behavior: "instant" });
  holdStrays();
  isSurveying = false;
  const ties = [...poses.keys()].filter(isMovable).flatMap(tieReport);
  return { ties, backdrops: fixedBackdrops(), has_live_ground: !wasToured && hasLiveGround() };
}

// A bar that hides on the way down comes back on a step upwards, and a leap to the top is often not taken for one.
async function showBars() {
  const isAway = (one) => one.getBoundingClientRect().top < -20 && one.offsetHeight < innerHeight / 3;
  const bars = [...document.querySelectorAll("header, nav, [class*=header i], [class*=nav i]")].slice(0, 50);
  finishPlaying(bars.flatMap((bar) => bar.getAnimations()));
  if (!box || !bars.some((bar) => getComputedStyle(bar).position === "fixed" && isAway(bar))) return;
  for (const top of [innerHeight, innerHeight / 2]) {
    box.scrollTo({ top, behavior: "instant" });
    await hurriedFrame();
  }
}

const isPiled = (element) =>
  [element.previousElementSibling, element.nextElementSibling].some((one) => stickies().includes(one));

// Nothing else fills the stretch of the page over which it is held.
function isAlone(element) {
  const fills = (one) => one.clientHeight > innerHeight / 3 && (textOf(one, 1) || one.querySelector("img"));
  return !lineage(element)
    .slice(0, 2)
    .some(
      (at, depth) =>
        (!depth || at.clientWidth < 0.6 * innerWidth) &&
        [...at.parentNode.children].some((one) => one !== at && fills(one)),
    );
}

function tieReport(element) {
  const all = posesDown(element);
  const holds = all.some((pose, at) => at && Math.abs(pose.rect[1] - all[at - 1].rect[1]) < 3);
  if (!tied.has(element) && !holds) return [];
  // Far from the window a library leaves things alone.
  const isNear = (pose) => pose && pose.rect[1] < innerHeight && pose.rect[3] > 0;
  const near = all.filter((pose, at) => [all[at - 1], pose, all[at + 1]].some(isNear));
  return {
    target: targetOf(element),
    poses: near.map((pose) => ({ ...pose, figures: undefined })),
    is_driven: tied.has(element),
    room_px: (element.parentElement?.clientHeight ?? 0) - element.clientHeight,
    is_piled: isPiled(element),
    is_alone: isAlone(element),
    links: element.querySelectorAll("a[href]").length,
  };
}

function fixedBackdrops() {
  const isFixed = ({ backgroundAttachment, backgroundImage }) =>
    backgroundAttachment.includes("fixed") && backgroundImage.includes("url(");
  const isBand = (one) => one.clientWidth > innerWidth / 2 && one.clientHeight > 150 && !one.matches("html, body");
  return allElements()
    .filter((one) => isBand(one) && [null, "::before"].some((part) => isFixed(getComputedStyle(one, part))))
    .slice(0, 20)
    .map((element) => targetOf(element));
}
