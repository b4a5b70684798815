// Finds marquees and carousels: rows that are longer than the window that they show through.
const MIN_DRIFT_PX_PER_S = 5;
const MIN_LOOP_MS = 2000;
const MAX_DRIFTERS = 100;
const SLIDE_NAME = /slide|carousel|swiper|slick|owl-|splide|flickity|embla|testimonial/i;
const TRACK_NAME = /swiper-wrapper|slick-track|splide__list|owl-stage|carousel|slider|slides\b/i;
const COPY_NAME = /clone|duplicate(?!-)/i; // a library copies slides to close its loop
const drifts = new Map(); // element → its steady velocity, across and down

// From four places at even times. One step may be the jump back to the start.
function steadyVelocity(places, stepMs) {
  const steps = places
    .slice(1)
    .map((place, at) => place.map((one, axis) => ((one - places[at][axis]) * 1000) / stepMs));
  const isLike = (one, other) => Math.hypot(one[0] - other[0], one[1] - other[1]) < 0.1 * Math.hypot(...one);
  const velocity = steps.find((one, at) => steps[at + 1] && isLike(one, steps[at + 1]));
  return velocity && Math.hypot(...velocity) >= MIN_DRIFT_PX_PER_S ? velocity : null;
}

function placeOf(element) {
  const { left, top, width, height } = element.getBoundingClientRect();
  return [left + width / 2, top + height / 2];
}

// Of what a script moves, with the page at rest.
async function noteDrifts(moving) {
  const elements = moving.filter((one) => one.clientWidth > 40 && !drifts.has(one)).slice(0, MAX_DRIFTERS);
  const seenAt = [];
  while (elements.length && seenAt.length < 4) {
    await skipFrames();
    seenAt.push([pageNow(), elements.map(placeOf)]);
  }
  elements.forEach((element, at) => {
    // A frame that is drawn in between adds its time.
    const even = [[0, 0]];
    for (const [step, [timeMs, places]] of seenAt.slice(1).entries()) {
      const [beforeMs, before] = seenAt[step];
      even.push(even[step].map((sum, axis) => sum + (places[at][axis] - before[at][axis]) / (timeMs - beforeMs)));
    }
    const velocity = steadyVelocity(even, 1);
    if (velocity && steadyVelocity(even.slice(1), 1)) drifts.set(element, velocity);
  });
}

// CSS is played again and sought. A slider that never pauses is a marquee too.
function notePlayedDrifts() {
  const slides = ({ keyframes, timing, pseudo, driver, element }) =>
    !pseudo &&
    element.clientWidth > 40 &&
    timing.duration >= MIN_LOOP_MS &&
    (timing.iterations === Infinity || (driver === "transition" && timing.easing === "linear")) &&
    propertiesOf(keyframes).some((name) => /^(transform|translate|left|right|top|marginLeft)$/.test(name));
  for (const { element, keyframes, timing } of records.filter(slides).slice(0, MAX_DRIFTERS)) {
    const animation = element.animate(keyframes, { ...timing, delay: 0 });
    const places = [0.05, 0.3, 0.55, 0.8].map(
      (share) => ((animation.currentTime = share * timing.duration), placeOf(element)),
    );
    animation.cancel();
    const velocities = [places.slice(0, 3), places.slice(1)].map((some) => steadyVelocity(some, timing.duration / 4));
    if (velocities.every(Boolean)) drifts.set(element, velocities[0]);
  }
}

const clipsContent = (element) => getComputedStyle(element).overflowX !== "visible";
const windowOf = (element) => lineage(parentOf(element)).find(clipsContent) ?? document.documentElement;

function marquees() {
  const bands = new Map();
  for (const [element, velocity] of drifts) {
    if (!element.checkVisibility()) continue;
    const [axis, clip] = [+(Math.abs(velocity[1]) > Math.abs(velocity[0])), windowOf(element)];
    const band = axis || clip.clientHeight < 4 * element.clientHeight ? clip : parentOf(element);
    const known = bands.get(band) ?? bands.set(band, { velocity, axis, lengthPx: 0, items: 0 }).get(band);
    known.lengthPx = axis ? Math.max(known.lengthPx, element.scrollHeight) : known.lengthPx + element.scrollWidth;
    known.items += element.querySelectorAll("img, svg").length + element.matches("img") + 2 * !!textOf(element, 1);
  }
  const isFilled = ([band, { axis, lengthPx, items }]) =>
    items >= 2 && lengthPx >= Math.max(300, 0.5 * (axis ? band.clientHeight : Math.min(band.clientWidth, innerWidth)));
  const found = [...bands].filter(isFilled).map(([band, { velocity }]) => [band, velocity]);
  const tags = everywhere("marquee").filter(isShown);
  return [...found, ...tags.map((tag) => [tag, [(-1000 * tag.scrollAmount) / Math.max(60, tag.scrollDelay), 0]])];
}

// Children of one kind.
function slidesOf(track) {
  const kindOf = (one) => `${one.localName} ${one.classList[0] ?? ""}`;
  const kinds = Map.groupBy([...track.children], kindOf);
  const slides = [...kinds.values()].reduce((most, some) => (some.length > most.length ? some : most));
  const isFilled = (slide) =>
    slide.textContent.trim() ||
    slide.matches("img") ||
    slide.querySelector("img, video, svg") ||
    getComputedStyle(slide).backgroundImage !== "none";
  return slides.filter(isFilled);
}

function carouselOf(track) {
  const slides = slidesOf(track);
  if (slides.length < 2 || track.closest("nav, table, pre, [role=tablist], svg")) return null;
  const frame = clipsContent(track) ? track : windowOf(track);
  const [view, ...rects] = [frame, ...slides].map((one) => one.getBoundingClientRect());
  const first = rects.find((rect) => rect.width);
  if (!first || first.width < 80 || view.width < 250) return null;
  const isNamed = [track, slides[0], parentOf(track)].some((one) => SLIDE_NAME.test(namesOf(one)));
  const isInside = (rect) =>
    rect.width &&
    rect.left + rect.width / 2 > Math.max(0, view.left) &&
    rect.left + rect.width / 2 < Math.min(innerWidth, view.right);
  const isInRow = rects.every((rect) => rect.width && rect.top < first.bottom && rect.bottom > first.top);
  const isStacked = rects.every(
    (rect) => !rect.width || Math.abs(rect.left - first.left) + Math.abs(rect.top - first.top) < first.width / 4,
  );
  const shown = slides.filter((slide, at) => isInside(rects[at]) && (!isStacked || isShown(slide))).length;
  const scrolls = /auto|scroll/.test(getComputedStyle(frame).overflowX);
  const slidesSideways =
    isInRow &&
    !isStacked &&
    !rects.every(isInside) &&
    (isNamed || (slides.length > 2 && first.height > 100 && (scrolls || hasControls(frame))));
  const takesTurns =
    isStacked && first.width > 200 && first.height > 80 && (shown === 1 ? isNamed : TRACK_NAME.test(namesOf(track)));
  const own = slides.filter((slide) => !COPY_NAME.test(namesOf(slide)));
  if (!shown || own.length < 2 || !(slidesSideways || takesTurns)) return null;
  return {
    frame: frame.clientHeight > 3 * first.height ? parentOf(track) : frame,
    slides: own.length,
    slides_shown: isStacked ? 1 : shown,
  };
}

function hasControls(frame) {
  const near = parentOf(parentOf(frame) ?? frame) ?? frame;
  const isControl = (one) =>
    /prev|next|arrow|dots?\b|bullet/i.test(`${namesOf(one)} ${one.ariaLabel}`) ||
    (one.localName === "button" && one.textContent.trim().length < 2);
  return [...near.querySelectorAll("*")].filter(isControl).length >= 2;
}

function letterPx(band) {
  const worded = [band, ...band.querySelectorAll("*")].slice(0, 100).filter(hasWords);
  return Math.max(0, ...worded.map((element) => parseFloat(getComputedStyle(element).fontSize)));
}

// A line may run loose in a tall section, and then the band is only as high as the line.
function marqueeReport(band, velocity) {
  const lines = [...drifts.keys()].filter((element) => band.contains(element) && element.checkVisibility());
  const [target, heightPx] = [targetOf(band), Math.max(0, ...lines.map((line) => line.clientHeight))];
  const isLoose = heightPx && band.clientHeight >= 4 * heightPx && Math.abs(velocity[0]) > Math.abs(velocity[1]);
  if (!isLoose) return { target, velocity_px_per_s: velocity, letter_px: letterPx(band) };
  const middlePx = placeOf(lines[0])[1] + scrollY;
  const rect = [target.rect[0], middlePx - heightPx / 2, target.rect[2], middlePx + heightPx / 2];
  const pictured = lines.some((line) => line.matches("img") || targetOf(line).pictured);
  return { target: { ...targetOf(lines[0]), rect, pictured }, velocity_px_per_s: velocity, letter_px: letterPx(lines[0]) };
}

async function findRows() {
  restyled.clear();
  await skipFrames(2);
  await noteDrifts([...restyled].filter((element) => !tied.has(element) && element.clientHeight > 12));
  attempt(notePlayedDrifts);
  const bands = marquees();
  const isDriven = (track) =>
    bands.some(([band]) => band.contains(track)) ||
    [track, ...track.children, parentOf(track)].some((one) => drifts.has(one) || (tied.has(one) && movesAcross(one)));
  const movesAcross = (element) => posesDown(element).some((pose, _, all) => Math.abs(pose.x_px - all[0].x_px) > 100);
  const tracksOfSlides = allElements().filter(
    (one) => one.childElementCount > 1 && one.childElementCount < 100 && one.clientWidth >= 250,
  );
  const carousels = tracksOfSlides.flatMap(
    (track) => attempt(() => (isDriven(track) ? null : carouselOf(track))) ?? [],
  );
  const rows = [
    ...bands.map(([band, velocity]) => marqueeReport(band, velocity)),
    ...carousels.map(({ frame, ...counts }) => ({ target: targetOf(frame), ...counts })),
  ];
  return { rows: rows.slice(0, 40) };
}
