// Keeps copies of a canvas or drawing as it moves, since what a script drew cannot be played again.
const MAX_STILLS = 12;
const STILL_EVERY_MS = 80;
const MAX_STILL_PIXELS = 1_000_000;
const MAX_STILL_ELEMENTS = 1000;

function copyOf(element) {
  if (element.localName !== "canvas") {
    return element.querySelectorAll("*").length <= MAX_STILL_ELEMENTS ? element.cloneNode(true) : null;
  }
  if (element.width * element.height > MAX_STILL_PIXELS) return null;
  const copy = element.cloneNode();
  copy.getContext("2d").drawImage(element, 0, 0);
  return copy;
}

function keepStill(stills, element, atMs) {
  if (stills.length >= MAX_STILLS || atMs - stills.at(-1)?.atMs < STILL_EVERY_MS) return;
  const copy = copyOf(element);
  if (copy) stills.push({ atMs, copy });
}

// Puts the copy nearest to `timeMs` in the element's place. Past the last, the element shows its own end.
function showStill({ element, stills }, timeMs) {
  const afterMs = (still) => still.atMs - stills[0].atMs - timeMs;
  if (afterMs(stills.at(-1)) < -STILL_EVERY_MS) return { cancel() {} };
  const { copy } = stills.toSorted((one, other) => Math.abs(afterMs(one)) - Math.abs(afterMs(other)))[0];
  const style = element.style.cssText;
  element.before(copy); // first in the document, so that its own clip paths are the ones found by id
  force(element, { display: "none" });
  const cancel = () => {
    copy.remove();
    element.style.cssText = style;
  };
  return { cancel };
}
