// Reads controls at rest, hovered and focused. The states themselves are forced from DevTools.
const MAX_PARTS = 40;
const STATE_PROPERTIES = ["color", "background-color", "background-image", "border-bottom-color", "box-shadow"]
  .concat(["outline", "outline-offset", "text-decoration-line", "text-decoration-color", "opacity", "filter"])
  .concat(["transform", "translate", "scale", "rotate", "border-top-left-radius"]);

let probes = [];

// Three elements a probe: the control, the box that paints it, and the element that sets its words.
function setProbes(...elements) {
  probes = [];
  for (let at = 0; at < elements.length; at += 3) probes.push(elements.slice(at, at + 3));
  for (const element of elements) roots.add(element.getRootNode());
  finishAnimations();
  return probes.map(stateOf);
}

function stateOf([control, face, lettering]) {
  const valueOf = (element, name) => `${element.computedStyleMap().get(name) ?? ""}`.slice(0, 600);
  const style = getComputedStyle(face);
  const state = Object.fromEntries(STATE_PROPERTIES.map((name) => [name, style.getPropertyValue(name).slice(0, 600)]));
  state.color = getComputedStyle(lettering).color;
  state.transform =
    valueOf(control, "transform") === "none" ? valueOf(face, "transform") : valueOf(control, "transform");
  state.outline =
    style.outlineStyle === "none" ? "none" : `${style.outlineWidth} ${style.outlineStyle} ${style.outlineColor}`;
  if (!parseFloat(style.borderBottomWidth)) delete state["border-bottom-color"];
  return state;
}

// What has just started in each of these probes, and the state in which it ends.
function readProbes(numbers) {
  const started = running();
  const played = numbers.map((number) => playedIn(probes[number], started));
  rest();
  return numbers.map((number, at) => ({ played: played[at], state: stateOf(probes[number]) }));
}

const running = () => animations().filter((one) => isTimed(one) && !resting.has(one) && one.playState === "running");
const within = (element, holder) => lineage(element).includes(holder);

function isPainted({ effect, transitionProperty }) {
  const side = /^(border-\w+)-color$/.exec(transitionProperty)?.[1];
  return !side || getComputedStyle(effect.target, effect.pseudoElement).getPropertyValue(`${side}-width`) !== "0px";
}

function playedIn([control, face, lettering], started) {
  const own = started
    .filter(({ effect }) => within(effect.target, control))
    .filter(isPainted)
    .slice(0, MAX_PARTS);
  return own.map((animation) =>
    attempt(() => {
      const clip = clipOf(animation);
      const inner = ![control, face, lettering].includes(clip.element);
      const subject = own.findIndex(({ effect }) => effect.target === clip.element);
      return { ...reportOf(clip), subject, inner, target: targetOf(clip.element, clip.pseudo) };
    }),
  );
}

function tellPointer(control, [bubbling, direct]) {
  const { x, y, width, height } = control.getBoundingClientRect();
  const place = { clientX: x + width / 2, clientY: y + height / 2, pointerType: "mouse", isPrimary: true };
  for (const [device, Made] of [
    ["pointer", PointerEvent],
    ["mouse", MouseEvent],
  ]) {
    control.dispatchEvent(new Made(device + bubbling, { ...place, bubbles: true, composed: true }));
    control.dispatchEvent(new Made(device + direct, place));
  }
}

// A forced state sends no event, so scripts that listen for the pointer are told that it has come, and then gone.
async function readScriptedHovers(numbers) {
  const controls = numbers.map((number) => probes[number][0]);
  const endless = new Set([...tracks.style].filter(([, track]) => track.endless).map(([element]) => element));
  const isWatched = (element) => !endless.has(element) && controls.some((control) => within(element, control));
  const watcher = new MutationObserver((mutations) => {
    for (const { target } of mutations.filter(({ target }) => isWatched(target))) {
      if (!tracks.style.has(target)) sample("style", target, () => styledBefore.get(target) ?? {});
      attempt(() => sample("style", target, () => inlineStyle(target)));
    }
  });
  const parts = controls.flatMap((control) => [control, ...control.querySelectorAll("[style]")]).slice(0, 500);
  const styledBefore = new Map(parts.map((element) => [element, attempt(() => inlineStyle(element))]));
  const tell = async (events) => {
    for (const found of Object.values(tracks)) found.clear();
    for (const control of controls) tellPointer(control, events);
    await nextFrame();
    await nextFrame();
    const started = running();
    const played = numbers.map((number) => playedIn(probes[number], started));
    await scriptsAtRest();
    rest();
    return played;
  };
  for (const control of controls) watcher.observe(control, { subtree: true, attributeFilter: ["style"] });
  const played = await tell(["over", "enter"]);
  const moved = [...tracks.style].filter(([, { samples }]) => samples.length >= 3);
  const reports = controls.map((control, at) => ({
    played: played[at],
    tracks: moved
      .filter(([element]) => within(element, control))
      .map(([element, track]) =>
        attempt(() => ({ ...trackReport("style", element, track), inner: element !== control })),
      ),
  }));
  if (moved.length || played.flat().length) await tell(["out", "leave"]);
  else for (const control of controls) tellPointer(control, ["out", "leave"]);
  watcher.disconnect();
  return reports;
}

// An inherited colour starts a transition in a child as its parent's ends.
function rest() {
  for (let round = 0; round < 4 && finishAnimations(); round++);
}
