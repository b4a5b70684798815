// Knows when a page has drawn itself.

const STEADY_MS = 30; // two frames: frameworks draw in the frame after their data arrives
const MOST_UNSTEADY_MS = 400;
const MOST_LOADER_MS = 12000; // one that counts to 100 takes 3 to 6 s
const MOST_CURTAIN_MS = 5000;
const MOST_INTRO_MS = 20000; // a film or a typed title takes 5 to 15 s
const LOADER_NAME = /(?<!lazy-?|down|up)load(?!ed)|splash|spinner/i;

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

/** The layers that fill the window in front of the page, from the top down, with no way out of them. */
function curtains() {
  const isCurtain = (element) =>
    !element.matches("html, body") &&
    windowShare(element) > 0.9 &&
    /fixed|absolute/.test(getComputedStyle(element).position) &&
    element.offsetHeight < 1.5 * innerHeight &&
    isShown(element) &&
    element.querySelectorAll("a[href], input").length < 2;
  const hit = lineage(document.elementFromPoint(innerWidth / 2, innerHeight / 2));
  // Many let the pointer through.
  const named = [...document.querySelectorAll("[class*=load i], [id*=load i]")].slice(0, 200).filter((element) => {
    const { position, zIndex } = getComputedStyle(element);
    return position === "fixed" && zIndex > 0 && [element, ...element.children].some(isOpaque);
  });
  return [...hit, ...named].filter(isCurtain);
}

function isOpaque(element) {
  return getComputedStyle(element).backgroundColor.startsWith("rgb(") && windowShare(element) > 0.1 && isShown(element);
}

/** A sheet over the whole window that is named for loading. */
function loadingScreen() {
  const isFloating = (element) =>
    getComputedStyle(element).position === "fixed" || element.parentNode === document.body;
  const isBrief = (element) =>
    textOf(element, 600).length < Math.max(40, Math.min(600, textOf(document.body).length / 2));
  return curtains().find((element) => LOADER_NAME.test(namesOf(element)) && isFloating(element) && isBrief(element));
}

/** Or one of any name, that has next to nothing to say and hides the page's text. */
function openingScreen() {
  const hidesText = (sheet) =>
    [...document.querySelectorAll("h1, h2, p, a")]
      .slice(0, 100)
      .some((one) => !sheet.contains(one) && windowShare(one));
  const isOpening = (sheet) =>
    getComputedStyle(sheet).position === "fixed" &&
    [sheet, ...sheet.children].some(isOpaque) &&
    textOf(sheet, 200).length < 200 &&
    hidesText(sheet);
  return loadingScreen() ?? curtains().find(isOpening);
}

/** Over a page that is all there, an opening screen waits only for its timers. Says whether there was one. */
async function hurryOpening() {
  const sheet = document.body && textOf(document.body, 200).length >= 200 && openingScreen();
  if (!sheet) return false;
  const mostMs = loadingScreen() ? MOST_LOADER_MS : MOST_CURTAIN_MS;
  const endMs = performance.now() + 2 * mostMs;
  for (let hurriedMs = 0; hurriedMs < mostMs && performance.now() < endMs && openingScreen();) {
    hurriedMs += await hurriedFrame();
    finishPlaying(sheet.getAnimations({ subtree: true }));
  }
  return true;
}

/** A sheet that is all there is to see, while the page with its headings and text is not laid out. */
function introScreen() {
  if (!document.body || textOf(document.body, 200).length >= 200) return undefined;
  const isFilm = (one) => windowShare(one) > 0.5;
  const isSolid = (one) => [one, ...one.children].some(isOpaque) || [...one.querySelectorAll("video")].some(isFilm);
  const sheet = curtains().find(isSolid);
  const withheld = (selector) =>
    [...document.querySelectorAll(selector)].filter((one) => !one.checkVisibility() && !sheet.contains(one));
  const holdsPage = () =>
    withheld("h1, h2, h3").length > 1 && withheld("p").reduce((sum, one) => sum + one.textContent.length, 0) >= 200;
  return sheet && holdsPage() ? sheet : undefined;
}

function isHeldByIntro() {
  return Boolean(introScreen());
}

/** It waits for a timer, or for its film to end. */
async function hurryIntro() {
  if (!introScreen()) return;
  const endMs = performance.now() + MOST_INTRO_MS;
  for (let hurriedMs = 0; hurriedMs < MOST_INTRO_MS && performance.now() < endMs;) {
    const sheet = introScreen();
    if (!sheet) break;
    const films = [...sheet.querySelectorAll("video")].filter((film) => !film.paused && !film.loop);
    for (const film of films) film.playbackRate = 16; // the most that Chromium plays; not every server can seek
    const skippedMs = await hurriedFrame();
    if (!films.some((film) => film.readyState > film.HAVE_CURRENT_DATA)) hurriedMs += skippedMs;
    finishPlaying(sheet.getAnimations({ subtree: true }));
  }
  await hurryOpening(); // it may stay a moment over the page that it has let in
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
  if (!(await hurryOpening()) && !isWaiting() && !introScreen()) return false;
  const end = performance.now() + mostMs;
  while (isWaiting() && performance.now() < end) await nextFrame();
  const stuck = loadingScreen();
  if (stuck) force(stuck, { display: "none" });
  await hurryIntro();
  return true;
}
