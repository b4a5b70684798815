// Knows when a page has drawn itself.

const STEADY_MS = 30; // two frames: frameworks draw in the frame after their data arrives
const MOST_UNSTEADY_MS = 400;
const MOST_HURRIED_MS = 3000; // more, and a page might give up on a request that is on its way

function isParsing() {
  return document.readyState === "loading";
}

/** Resolves once no element has come or gone for a moment. Words alone may go on changing, as a counter's do. */
async function steady(hasNews) {
  const started = performance.now();
  let changed = hasNews ? started : -Infinity;
  const isElement = (node) => node.nodeType === Node.ELEMENT_NODE;
  const observer = new MutationObserver((changes) => {
    if (changes.some((one) => [...one.addedNodes, ...one.removedNodes].some(isElement))) changed = performance.now();
  });
  observer.observe(document, { childList: true, subtree: true });
  do await nextFrame();
  while (performance.now() - changed < STEADY_MS && performance.now() - started < MOST_UNSTEADY_MS);
  observer.disconnect();
}

function hasPictures(root) {
  return allElements(root).some((element) => {
    const { width, height } = element.getBoundingClientRect();
    const drawn = element.matches("img, svg, canvas, video, iframe, frame, embed, object");
    return width * height > 20000 && (drawn || getComputedStyle(element).backgroundImage !== "none");
  });
}

function isEmpty(root) {
  return /^(|\W*(loading|please wait|redirecting)\b.{0,30})$/is.test(textOf(root, 60)) && !hasPictures(root);
}

/** A fixed sheet over the whole window with next to nothing on it, as shown while a page loads. */
function loadingScreen() {
  const middle = document.elementFromPoint(innerWidth / 2, innerHeight / 2);
  return lineage(middle).find(
    (element) =>
      /load|splash|spinner/i.test(namesOf(element)) &&
      !element.matches("html, body") &&
      getComputedStyle(element).position === "fixed" &&
      windowShare(element) > 0.9 &&
      isShown(element) &&
      textOf(element, 60).length < 40,
  );
}

function isWaiting() {
  if (!document.body) return isParsing();
  const refresh = document.querySelector("meta[http-equiv=refresh i]")?.content ?? "";
  if (/^\s*[0-3]\s*[;,]\s*\S/.test(refresh) && textOf(document.body).length < 400) return true;
  if (!document.scripts.length) return false;
  const shell = document.querySelector("main, #root, #app, #__next, #__nuxt, app-root");
  const hidden = !document.body.checkVisibility({ opacityProperty: true, visibilityProperty: true });
  return hidden || isEmpty(document.body) || Boolean(shell?.checkVisibility() && isEmpty(shell)) || !!loadingScreen();
}

/** Whether there was anything to wait for. */
async function waitForContent(mostMs) {
  const end = performance.now() + mostMs;
  if (!isWaiting()) return false;
  for (let hurriedMs = 0; isWaiting() && performance.now() < end; ) {
    // Over a page that is all there, a loading screen waits only for its timer.
    const isForShow = hurriedMs < MOST_HURRIED_MS && loadingScreen() && textOf(document.body, 200).length >= 200;
    if (isForShow) hurriedMs += await hurriedFrame();
    else await nextFrame();
  }
  const stuck = loadingScreen();
  if (stuck) force(stuck, { display: "none" });
  return true;
}
