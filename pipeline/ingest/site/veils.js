// Finds the pictures that are only light or haze over the page, by their own pixels. A screenshot mixes them with it.

const SIDE = 128;
const MOST_READ = 80;
const LEAST_AREA = 40000;
// Of the painted samples. 26 glows, beams and speckles on one page have up to 0.25 solid with no edge, or none solid
// with up to 0.06 on an edge. A cut-out has a solid part with an edge round it, and a line drawing is mostly edges.
const SOFT = { solid: 0.3, edges: 0.005 };
const SPECKLED = { solid: 0.01, edges: 0.1 };
const EDGE_LEVELS = 40;

/** Null for a picture from another origin, which a page may not read. */
function samplesOf(picture) {
  const pen = new OffscreenCanvas(SIDE, SIDE).getContext("2d", { willReadFrequently: true });
  pen.imageSmoothingEnabled = false; // a thin line must stay solid
  try {
    pen.drawImage(picture, 0, 0, SIDE, SIDE);
    const { data } = pen.getImageData(0, 0, SIDE, SIDE);
    return Array.from({ length: SIDE * SIDE }, (_, at) => data.subarray(4 * at, 4 * at + 4));
  } catch {
    return null;
  }
}

/** Its colour, as red, green, blue and the alpha of its stronger part; null if it is no veil. */
function lightOf(samples) {
  const painted = samples.filter(([, , , alpha]) => alpha > 4);
  if (!painted.length || painted.length > 0.95 * samples.length) return null;
  const step = (one, other) =>
    Math.max(Math.abs(one[3] - other[3]), ...[0, 1, 2].map((at) => Math.abs(one[at] * one[3] - other[at] * other[3]) / 255));
  const solid = painted.filter(([, , , alpha]) => alpha > 240).length / painted.length;
  if (solid > SOFT.solid) return null;
  const edges = samples.filter((one, at) => at % SIDE && step(one, samples[at - 1]) > EDGE_LEVELS).length / painted.length;
  if (![SOFT, SPECKLED].some((most) => solid <= most.solid && edges <= most.edges)) return null;
  const alphas = painted.map((one) => one[3]).sort((one, other) => one - other);
  const sum = (valueOf) => painted.reduce((total, one) => total + valueOf(one) * one[3], 0);
  const color = [0, 1, 2].map((at) => Math.round(sum((one) => one[at]) / sum(() => 1)));
  return [...color, alphas[Math.floor(0.9 * alphas.length)] / 255];
}

/** Each as its `src` attribute and its light. */
function findVeils() {
  const mayBeClear = (one) =>
    one.localName === "img" &&
    one.naturalWidth &&
    one.getAttribute("src") &&
    one.width * one.height >= LEAST_AREA &&
    !/\.jpe?g(\?|$)/i.test(one.currentSrc.slice(-300));
  const pictures = new Map(allElements().filter(mayBeClear).map((one) => [one.getAttribute("src"), one]));
  return [...pictures].slice(0, MOST_READ).flatMap(([address, picture]) => {
    const light = lightOf(samplesOf(picture) ?? []);
    return light ? [[address.toWellFormed(), light]] : [];
  });
}
