// Hides consent banners and pop-ups, with their backdrops and scroll locks. Nothing is clicked.

// The outermost elements of the common consent services, some of which hide their words in a frame or a closed tree.
const CONSENT_SERVICES = [
  "#onetrust-consent-sdk, #CybotCookiebotDialog, #CybotCookiebotDialogBodyUnderlay, #usercentrics-root",
  "#usercentrics-cmp-ui, #didomi-host, #qc-cmp2-container, [id^=sp_message_container], #truste-consent-track",
  ".truste_overlay, .truste_box_overlay, .osano-cm-window, .cc-window, #cc-main, #cmpbox, #cmpbox2, #cmpwrapper",
  ".fc-consent-root, #iubenda-cs-banner, .cky-consent-container, .cky-overlay, #cookie-law-info-bar, #klaro",
  "#cmplz-cookiebanner-container, #BorlabsCookieBox, #axeptio_overlay, #tarteaucitronRoot, #hs-eu-cookie-confirmation",
  "#shopify-pc__banner, #termly-code-snippet-support, #transcend-consent-manager, #cookiescript_injected_wrapper",
].join(", ");
const CONSENT_SUBJECT =
  /cookie|consent|gdpr|privacy|tracking|datenschutz|einwillig|confidentialit|vie privée|privacidad|ciastecz|eväste|kakor|çerez|куки|クッキー|쿠키|隐私/i;
const CONSENT_ANSWER =
  /accept|agree|allow|reject|declin|deny|got it|understand|dismiss|necessary|essential|\bok(ay)?\b|akzept|zustimm|ablehn|verstanden|refus|acept|rechaz|accett|aceit|akkoord|akcept|godk|hyväksy|kabul|принят|соглас|同意|接受|동의/i;
const CONSENT_NOTICE = /\b(uses?|using) (\w+ ){0,3}cookies|(verwende|nutz)\w+ cookies|utili[sz]\w+ (des |i )?cookie/i;
const CONSENT_NAME = /cookie|consent|gdpr/i;
const MOST_BANNER_LINKS = 12; // more, and it is the site's navigation
const RAISED_Z = 100; // banners use thousands; a page's own layers and backdrops, single figures

function isFloating(element) {
  return ["fixed", "sticky"].includes(getComputedStyle(element).position) || element.matches("dialog[open]");
}

function isRaised(element) {
  const style = getComputedStyle(element);
  return style.position !== "static" && Number(style.zIndex) >= RAISED_Z;
}

/** A dialog that does not say it is one: it lies over the whole window and dims the page. */
function isVeil(element) {
  const dims = (sheet) => /[,/] 0\.[2-9]\d*\)$/.test(getComputedStyle(sheet).backgroundColor) && windowShare(sheet) > 0.9;
  return isRaised(element) && isFloating(element) && [element, ...element.children].some(dims);
}

/** What lies over the page and keeps its words from us: a frame, or a closed shadow tree. */
function sealedOverlays(elements) {
  const holders = elements
    .filter((element) => element.localName === "iframe" && isShown(element) && windowShare(element) > 0.02)
    .map((frame) => lineage(frame).find((holder) => getComputedStyle(holder).position === "fixed" && isRaised(holder)));
  // The host of a closed tree is hit where it has no box. The top of the window is left to the site's own bar.
  const hits = [0.5, 0.85, 0.96].flatMap((down) =>
    [0.1, 0.5, 0.9].map((across) => document.elementFromPoint(across * innerWidth, down * innerHeight)),
  );
  const isBare = (host) => ["::before", "::after"].every((part) => getComputedStyle(host, part).content === "none");
  const hosts = hits.filter((hit) => hit && !windowShare(hit) && !hit.shadowRoot && !hit.children.length && isBare(hit));
  return [...holders, ...hosts].filter((element) => element && !textOf(element, 1));
}

function isConsent(element, inside) {
  const text = textOf(element, 3000);
  const names = `${namesOf(element)} ${element.ariaLabel}`;
  const frames = [element, ...inside].filter((part) => part.localName === "iframe");
  if (!text) return frames.some((frame) => CONSENT_NAME.test(`${names} ${frame.id} ${frame.title} ${frame.src}`));
  if (!CONSENT_SUBJECT.test(text) && !(CONSENT_NAME.test(names) && isVeil(element))) return false;
  const controls = inside.filter((part) => part.matches("button, a, [role=button], [onclick], input"));
  const answers = controls.map((control) => textOf(control, 60) || control.value || "");
  return (
    CONSENT_NOTICE.test(text) ||
    answers.some((answer) => answer.length < 40 && CONSENT_ANSWER.test(answer)) ||
    (CONSENT_NAME.test(names) && isFloating(element) && !inside.some((part) => part.localName === "nav"))
  );
}

/** A sheet over the whole window that dims the page and holds nothing of its own. */
function isBackdrop(element) {
  const style = getComputedStyle(element);
  if (style.position !== "fixed" || windowShare(element) < 0.9 || !isShown(element) || textOf(element, 1)) return false;
  const dims = /^rgba|\//.test(style.backgroundColor) || style.opacity < 1 || style.backdropFilter !== "none";
  return dims && Number(style.zIndex) > 0 && !element.querySelector("canvas, video, img");
}

function overlaysOf(elements) {
  const found = new Map([...document.querySelectorAll(CONSENT_SERVICES)].map((element) => [element, "consent"]));
  const pageLetters = textOf(document.body).length;
  // Inner ones first, so that a banner inside a pinned header goes without the header.
  for (const element of elements.toReversed()) {
    if (element.matches("html, body") || !element.checkVisibility()) continue;
    const isDialog = element.matches(":modal, [aria-modal=true], [role=dialog], [role=alertdialog]");
    const isPlaced = getComputedStyle(element).position !== "static" && (isFloating(element) || isRaised(element));
    if (!isDialog && !isPlaced && !CONSENT_NAME.test(namesOf(element))) continue;
    const modal = isDialog || isVeil(element);
    const inside = allElements(element, element.shadowRoot ? allElements(element.shadowRoot) : []);
    const isMostOfPage = textOf(element).length >= pageLetters - 10 && pageLetters < 4000;
    if (inside.some((part) => part.localName === "main") || isMostOfPage) continue;
    if (inside.some((part) => found.has(part))) {
      const foundLetters = inside.reduce((sum, part) => sum + (found.has(part) ? textOf(part).length : 0), 0);
      if (textOf(element).length - foundLetters < 10 && isFloating(element)) found.set(element, "wrapper");
      continue;
    }
    const links = inside.filter((part) => part.localName === "a" && part.checkVisibility()).length;
    const isBar = element.getBoundingClientRect().height < innerHeight / 3;
    const floats = lineage(element).some(isFloating);
    const isPage = inside.some((part) => part.localName === "h1") && !modal && windowShare(element) > 0.9;
    if ((floats || isBar) && !isPage && (modal || links <= MOST_BANNER_LINKS) && isConsent(element, inside)) {
      found.set(element, "consent");
    } else if (modal && floats && isShown(element) && windowShare(element) > 0.02) {
      found.set(element, "pop-up");
    }
  }
  for (const element of pageLetters ? sealedOverlays(elements) : []) {
    if (!lineage(element).some((holder) => found.has(holder))) found.set(element, "pop-up");
  }
  return found;
}

function unlock() {
  for (const element of [document.documentElement, document.body]) {
    const style = getComputedStyle(element);
    if (style.position === "fixed") force(element, { position: "static", height: "auto" });
    if (["hidden", "clip"].includes(style.overflowY)) force(element, { "overflow-y": "visible", "overflow-x": "clip" });
    if (style.pointerEvents === "none") force(element, { "pointer-events": "auto" });
  }
  for (const element of [document.body, ...document.body.children]) {
    if (getComputedStyle(element).filter.includes("blur") && textOf(element, 1)) force(element, { filter: "none" });
    if (element.inert && isShown(element)) element.inert = false;
  }
}

/** The kinds of thing that were hidden. */
function hideOverlays() {
  if (!document.body) return [];
  const elements = allElements();
  const found = [...overlaysOf(elements)].filter(([element]) => getComputedStyle(element).display !== "none");
  for (const [element] of found) {
    // Put back in its place, a modal dialog lets go of the page, and the page hears of no answer.
    if (element.matches(":modal")) element.parentNode.insertBefore(element, element.nextSibling);
    force(element, { display: "none" });
  }
  if (found.length) {
    for (const backdrop of elements.filter(isBackdrop)) force(backdrop, { display: "none" });
    unlock();
  }
  return found.map(([, kind]) => kind).filter((kind) => kind !== "wrapper");
}
