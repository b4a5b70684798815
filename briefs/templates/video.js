// The player and the timeline. Every time here is the source's, as in the brief.
const byId = (id) => document.getElementById(id);
const [bay, scroller, track, zoom, still, clip, scrub, loop, slow] = "bay scroller track zoom still clip scrub loop slow"
  .split(" ")
  .map(byId);
const facts = Object.fromEntries(["start", "end", "fps", "aspect"].map((name) => [name, Number(bay.dataset[name])]));
const { start, end } = facts;
const duration = end - start;
const frameLength = 1 / (facts.fps || 25);
const place = (time) => `${(100 * (time - start)) / duration}%`;
const shots = [...(byId("shot-list")?.children ?? [])].map((row, at) => ({
  row,
  bar: byId("shots").children[at],
  start: Number(row.dataset.start),
  end: Number(row.dataset.end),
}));
const MAX_PX_PER_SECOND = 240;
const PAINT_LIMIT_MS = 500; // a video that is off screen may not be painted
const PRINTED_SLACK = 0.05; // times are printed to a tenth
const LENGTH_SLACK = 1.2; // a study lets the sound outlast the picture by a second
let now = start;
let picked = -1;
let range = null; // what is played or looped: {start, end}
let isBehind = false; // the video has yet to go to the playhead
let isSeeking = false;
let shift = null; // the file's time less the source's; null while no file plays

function clock(time, decimals = 0) {
  const rounded = Number(time.toFixed(decimals));
  const [hours, minutes] = [rounded / 3600, (rounded / 60) % 60].map(Math.floor);
  const seconds = (rounded % 60).toFixed(decimals).padStart(decimals ? decimals + 3 : 2, "0");
  return hours ? `${hours}:${String(minutes).padStart(2, "0")}:${seconds}` : `${minutes}:${seconds}`;
}

function drawTicks() {
  const perSecond = track.clientWidth / duration;
  const step = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800].find((s) => s * perSecond >= 70) ?? 7200;
  const first = start + scroller.scrollLeft / perSecond;
  const ticks = [];
  for (let time = Math.ceil(first / step - 1e-6) * step; time < first + scroller.clientWidth / perSecond; time += step) {
    const tick = document.createElement("span");
    tick.textContent = clock(time);
    tick.style.left = place(time);
    ticks.push(tick);
  }
  byId("ticks").replaceChildren(...ticks);
}

function reveal(centre) {
  const x = (track.clientWidth * (now - start)) / duration;
  const hidden = x < scroller.scrollLeft || x > scroller.scrollLeft + scroller.clientWidth;
  if (centre || hidden) scroller.scrollLeft = x - scroller.clientWidth / 2;
}

function applyZoom() {
  const most = Math.max(2, (duration * MAX_PX_PER_SECOND) / scroller.clientWidth);
  track.style.width = `${100 * most ** (zoom.value / 100)}%`;
  reveal(true);
  drawTicks();
}

const timeOf = (frame) => Number(frame.dataset.time);

function stillButton(frame) {
  const button = document.createElement("button");
  const alt = `Frame at ${clock(timeOf(frame), 1)}`;
  button.append(Object.assign(new Image(), { loading: "lazy", src: frame.getAttribute("src"), alt }));
  button.onclick = () => seek(timeOf(frame) + frameLength / 2);
  return button;
}

// Moves the playhead, and shows the shot that it is in.
function show(time) {
  now = scrub.value = time;
  byId("time").value = clock(time, 2);
  byId("playhead").style.left = place(time);
  reveal();
  const at = Math.max(0, shots.findLastIndex((shot) => shot.start <= time + 0.001));
  const frames = [...shots[at].bar.children];
  // What a time points to begins there, so a later still shows it better than an earlier one.
  const frame = frames.find((each) => timeOf(each) >= time - 2 * PRINTED_SLACK) ?? frames.at(-1);
  still.hidden = byId("still-time").hidden = shift !== null || !frame;
  if (!still.hidden) {
    still.src = frame.getAttribute("src");
    byId("still-time").textContent = `Still from ${clock(timeOf(frame), 1)}`;
  }
  if (at === picked) return;
  const shot = shots[(picked = at)];
  byId("readout").replaceChildren(...[...shot.row.children].slice(1).map((cell) => cell.cloneNode(true)));
  byId("stills").replaceChildren(...(frames.length > 1 ? frames.map(stillButton) : []));
  if (!range) mark(shot);
}

function mark(span) {
  Object.assign(byId("picked").style, { left: place(span.start), width: place(start + span.end - span.start) });
}

function seek(time, span = null) {
  range = span;
  show(Math.max(start, Math.min(end - frameLength / 2, time)));
  mark(range ?? shots[picked]);
  isBehind = shift !== null;
  catchUp();
}

// One seek at a time, each painted first: Chromium keeps showing the frame of a seek that another overtook.
async function catchUp() {
  if (!isBehind || isSeeking) return;
  [isBehind, isSeeking] = [false, true];
  const painted = new Promise((done) => clip.requestVideoFrameCallback(done));
  clip.currentTime = now + shift;
  await new Promise((done) => (clip.onseeked = done));
  await Promise.race([painted, new Promise((done) => setTimeout(done, PAINT_LIMIT_MS))]);
  isSeeking = false;
  catchUp();
}

function pick(at) {
  const shot = shots[Math.max(0, Math.min(shots.length - 1, at))];
  seek(shot.start + Math.min(frameLength, shot.end - shot.start) / 2, loop.ariaPressed === "true" ? shot : null);
}

function stepFrames(count) {
  clip.pause();
  seek(start + (Math.floor((now - start) / frameLength + 0.01) + count + 0.5) * frameLength, range);
}

function play() {
  if (shift === null) return;
  const span = range ?? { start, end };
  if (now >= span.end - frameLength) seek(span.start + frameLength / 2, range);
  clip.play().catch(() => {}); // a pause may overtake it
}

const togglePlay = () => (clip.paused ? play() : clip.pause());

// A range stops on its last frame, and never shows the one after.
function follow() {
  if (shift === null || isBehind || clip.seeking) return;
  const span = range ?? { start, end };
  if (clip.currentTime - shift < span.end - frameLength && !clip.ended) show(Math.max(start, clip.currentTime - shift));
  else if (loop.ariaPressed === "true") {
    seek(span.start + frameLength / 2, range);
    play();
  } else {
    clip.pause();
    seek(span.end - frameLength / 2);
  }
}

function followEachFrame() {
  if (clip.paused) return;
  follow();
  requestAnimationFrame(followEachFrame);
}

function press(button, then) {
  button.onclick = () => then((button.ariaPressed = String(button.ariaPressed !== "true")) === "true");
}

function say(message) {
  byId("notice").textContent = message;
  byId("notice").hidden = !message;
}

function mismatch(opensAt, firstStamp) {
  const [length, wanted, isPart] = [clip.duration, end - opensAt, "endsInside" in bay.dataset];
  // Containers differ in whether their length counts the time before the first frame.
  const isLonger = length - firstStamp > wanted + LENGTH_SLACK && length < Infinity;
  if (length < wanted - LENGTH_SLACK || (isLonger && !isPart)) {
    return `it lasts ${clock(length, 1)}, and the studied one ${isPart ? "at least " : ""}${clock(wanted, 1)}`;
  }
  const stretch = clip.videoWidth / clip.videoHeight / facts.aspect;
  return Math.abs(stretch - 1) > 0.03 ? "its frame has another shape" : "";
}

// `opensAt` is the source's time at the file's first frame.
function load(address, opensAt) {
  [shift, isBehind, isSeeking] = [null, false, false];
  bay.classList.remove("playable");
  show(now);
  const cannot = () => say("This browser cannot open or play the clip. Study it with --with-footage for a copy that plays.");
  const begin = (firstStamp) => {
    const fault = mismatch(opensAt, firstStamp);
    say(fault && `This does not look like the clip that was studied: ${fault}.`);
    shift = firstStamp - opensAt;
    clip.playbackRate = slow.ariaPressed === "true" ? 0.5 : 1;
    bay.classList.add("playable");
    seek(now, range);
  };
  clip.onerror = cannot;
  clip.onloadedmetadata = () => clip.videoWidth || cannot();
  clip.src = address;
  // A file's first frame may be stamped later than 0, and the brief counts from that frame.
  clip.requestVideoFrameCallback((_, frame) => clip.getAttribute("src") === address && begin(frame.mediaTime));
}

// `--open` names the clip in the fragment. It is kept for a reload, and taken out of an address that may be copied.
function handedClip() {
  const handed = new URLSearchParams(location.hash.slice(1)).get("clip");
  const measured = bay.dataset.measured;
  if (handed?.startsWith("file:///")) history.replaceState({ handed, measured }, "", location.pathname);
  const kept = history.state?.measured === measured ? history.state : null;
  // Each jump within the page is a new entry in the history.
  addEventListener("hashchange", () => history.replaceState(kept, ""));
  return kept?.handed;
}

function linkTimes(evidence) {
  const time = String.raw`(?:\d+:)?\d+:\d\d(?:\.\d+)?`;
  for (const text of [...evidence.childNodes].filter((node) => node.nodeType === Node.TEXT_NODE)) {
    const parts = text.data.split(new RegExp(`(${time}(?:–${time})?)`)).map((part, at) => {
      if (at % 2 === 0) return part;
      const link = Object.assign(document.createElement("a"), { href: "#bay", textContent: part });
      const [from, to] = part.split("–").map((each) => each.split(":").reduce((sum, n) => 60 * sum + Number(n), 0));
      link.onclick = () => openEvidence(from, to);
      return link;
    });
    text.replaceWith(...parts);
  }
}

function openEvidence(from, to) {
  const atEdge = (time) => shots.find((shot) => Math.abs(shot.start - time) <= PRINTED_SLACK + 0.001)?.start ?? time;
  const span = to > from ? { start: atEdge(from), end: Math.min(end, atEdge(to)) } : null;
  clip.pause();
  seek(span ? span.start + frameLength / 2 : from + PRINTED_SLACK, span);
  if (span) play();
}

function wireTimeline() {
  const under = (event) => start + (duration * (event.clientX - track.getBoundingClientRect().left)) / track.clientWidth;
  track.onpointerdown = (event) => {
    track.setPointerCapture(event.pointerId);
    seek(under(event));
  };
  track.onpointermove = (event) => track.hasPointerCapture(event.pointerId) && seek(under(event));
  scrub.oninput = () => seek(Number(scrub.value));
  shots.forEach((shot, at) => {
    shot.row.onclick = () => {
      if (!getSelection().isCollapsed) return;
      pick(at);
      bay.scrollIntoView();
    };
  });
}

function wireControls() {
  const actions = {
    before: ["ArrowLeft", () => pick(picked - 1)],
    after: ["ArrowRight", () => pick(picked + 1)],
    back: [",", () => stepFrames(-1)],
    forward: [".", () => stepFrames(1)],
    play: [" ", togglePlay],
  };
  for (const [id, [, act]] of Object.entries(actions)) byId(id).onclick = act;
  const keys = new Map([...Object.values(actions), ["l", () => loop.click()], ["s", () => slow.click()]]);
  const isOurs = (event) =>
    keys.has(event.key) &&
    !(event.altKey || event.metaKey || event.ctrlKey) &&
    !(event.target.matches("input:not(#scrub)") || (event.key === " " && shift === null));
  document.onkeydown = (event) => isOurs(event) && (event.preventDefault(), keys.get(event.key)());
  // Otherwise Space would also press the button that has the focus.
  document.onkeyup = (event) => isOurs(event) && event.preventDefault();
  press(loop, (on) => seek(now, on ? (range ?? shots[picked]) : null));
  press(slow, (on) => (clip.playbackRate = on ? 0.5 : 1));
  clip.onclick = togglePlay;
  clip.onended = follow;
  clip.onplay = clip.onpause = () => {
    byId("play").textContent = clip.paused ? "Play" : "Pause";
    followEachFrame();
  };
  byId("choose").onchange = ({ target }) => target.files.length && load(URL.createObjectURL(target.files[0]), 0);
}

zoom.oninput = applyZoom;
scroller.onscroll = window.onresize = drawTicks;
if (shots.length) {
  wireTimeline();
  wireControls();
  document.querySelectorAll(".evidence").forEach(linkTimes);
  const opener = document.querySelector(".highlights img")?.getAttribute("src");
  const frame = [...byId("shots").querySelectorAll("img")].find((each) => each.getAttribute("src") === opener);
  seek(frame ? timeOf(frame) + frameLength / 2 : start);
  const handed = handedClip();
  if (bay.dataset.footage) load(bay.dataset.footage, start);
  else if (handed) load(handed, 0);
}
drawTicks();
