import pytest
from PIL import Image
from refstudy.analyzers.site.motion.grouping import honors_reduced_motion
from refstudy.pipeline.ingest.site.motion import MotionRecorder
from refstudy.pipeline.ingest.site.motion_world import World

STYLE = """<!doctype html><style>body { margin: 0 } section { height: 1200px }
.card { width: 300px; height: 200px; background: #35f; display: inline-block }
@keyframes rise { from { opacity: 0; transform: translateY(1.5rem) } }</style>"""
SCROLL = """async () => {
  const frame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  for (const top of [0, 400, 800, 1200, 1600, 0]) { scrollTo(0, top); await frame(); await frame(); await frame(); }
}"""
TWEEN = """const tween = (ms, draw) => { const start = performance.now(); draw(0);
  const step = () => { const share = Math.min(1, (performance.now() - start) / ms); draw(share);
    if (share < 1) requestAnimationFrame(step); };
  requestAnimationFrame(step); };"""


def record(browser, html, folder=None):
    recorders = []

    async def start(tab):
        recorders.append(await MotionRecorder.start(tab, folder))

    tab = browser.open(STYLE + html, before=start)
    browser.run(tab.page.evaluate(SCROLL))
    browser.run(browser.run(World.enter(tab)).call("surveyScrolling", 1600, 60_000))
    return tab, recorders[0], browser.run(recorders[0].finish())


def changes(motion):
    return {change.property: (change.before, change.after) for change in motion.changes}


def opacity(browser, tab, selector):
    return float(browser.run(tab.page.eval_on_selector(selector, "element => getComputedStyle(element).opacity")))


def test_keyframes_on_load_are_exact_filmed_and_finished(browser, tmp_path):
    html = "<h1 style='animation: rise 60.25s cubic-bezier(.2, .8, .2, 1) 120ms both; width: 400px'>Hello</h1>"
    tab, _, [motion] = record(browser, html, tmp_path)
    assert (motion.trigger, motion.driver, motion.element) == ("load", "keyframes", "headline")
    assert (motion.duration_ms, motion.delay_ms, motion.easing) == (60250, 120, "cubic-bezier(0.2, 0.8, 0.2, 1)")
    assert changes(motion) == {"opacity": ("0", "1"), "transform": ("translateY(24px)", "none")}
    assert motion.effect == "fade in and rise"
    assert motion.actions == ["fade_in", "rise"]
    assert type(motion)(**motion.model_dump(exclude={"actions"})) == motion  # as 0.1.0 stored it
    assert opacity(browser, tab, "h1") == 1
    strip = Image.open(tmp_path / motion.filmstrip).convert("L")
    assert strip.width <= 1568
    step = strip.width // 3
    darkest = [strip.crop((at * step + 16, 36, at * step + 200, strip.height - 16)).getextrema()[0] for at in range(3)]
    assert darkest[0] > 230 and darkest[2] < 40 and darkest == sorted(darkest, reverse=True)


def test_a_staggered_reveal_on_scroll_is_told_once_though_it_is_undone(browser):
    cards = "".join(f"<div class=card style='transition-delay: {at * 80}ms'><p>Words</p></div>" for at in range(3))
    html = f"""<style>.card {{ opacity: 0; transition: opacity .45s ease-out }} .in .card {{ opacity: 1 }}</style>
    <section></section><section id=row>{cards}</section>
    <script>onscroll = () => row.classList.toggle("in", scrollY > 600)</script>"""
    _, _, [motion] = record(browser, html)
    assert (motion.trigger, motion.driver, motion.element, motion.count) == ("scroll", "transition", "card", 3)
    assert (motion.duration_ms, motion.easing, motion.stagger_ms) == (450, "ease-out", 80)
    assert changes(motion) == {"opacity": ("0", "1")}


def test_a_web_animation_in_a_shadow_tree_is_read_on_a_page_that_has_replaced_the_api(browser):
    html = """<div id=host></div><img name=getAnimations><div id=motion></div><script>
    host.attachShadow({ mode: "open" }).innerHTML = "<h2>Inside</h2>";
    host.shadowRoot.firstChild.animate([{ scale: 0.5, offset: 0 }], { duration: 30000, easing: "ease-in" });
    Document.prototype.getAnimations = ShadowRoot.prototype.getAnimations = JSON.stringify = () => { throw 1 };
    </script>"""
    _, _, [motion] = record(browser, html)
    assert (motion.duration_ms, motion.easing, changes(motion)) == (30000, "ease-in", {"scale": ("0.5", "none")})


def test_a_scroll_timeline_has_no_duration_and_is_left_in_sight(browser):
    html = """<section></section><div class=card style="animation: rise linear both; animation-timeline: view()"></div>
    <section></section>"""
    tab, _, [motion] = record(browser, html)
    assert (motion.trigger, motion.follows_scroll, motion.duration_ms) == ("scroll", True, None)
    assert opacity(browser, tab, ".card") == 1


def test_a_loop_rests_where_it_is_seen_and_so_does_what_a_resize_starts(browser):
    html = """<style>@keyframes blink { 0%, 100% { opacity: 0 } 40% { opacity: 1 } }
    @media (width < 500px) { h1 { animation: rise 90s } }</style>
    <div class=card style="animation: blink 50s infinite"></div><h1>Hello</h1>"""
    tab, recorder, [motion] = record(browser, html)
    assert (motion.loops, motion.effect, changes(motion)) == (True, "pulse", {"opacity": ("0", "1")})
    browser.run(tab.resize((390, 844)))
    browser.run(recorder.settle())
    assert opacity(browser, tab, ".card") == opacity(browser, tab, "h1") == 1


def test_a_scripted_tween_is_run_to_its_end_and_a_counter_and_parallax_are_noticed(browser):
    html = f"""<h1>Hello</h1><b>0</b><div class=card></div><section></section><section></section><script>{TWEEN}
    const [title, figure, card] = document.querySelectorAll("h1, b, .card");
    tween(1500, (share) => {{ title.style.opacity = share; figure.textContent = Math.round(900 * share); }});
    card.style.transform = "translateY(0px)";
    onscroll = () => (card.style.transform = `translateY(${{scrollY / 4}}px)`);</script>"""
    tab, _, motions = record(browser, html)
    found = {motion.effect: motion for motion in motions}
    assert found.keys() == {"fade in", "count up", "parallax"}
    assert {motion.driver for motion in motions} == {"script"}
    assert changes(found["fade in"]) == {"opacity": ("0", "1")}
    assert found["parallax"].follows_scroll
    assert opacity(browser, tab, "h1") == 1


def test_a_ticker_is_a_loop_and_a_floating_button_caught_fading_is_not(browser):
    html = f"""<div class=card></div><a style="position: fixed; top: 0; padding: 9px">Top</a><section></section>
    <script>{TWEEN} const [card, link] = document.querySelectorAll(".card, a");
    tween(100000, (share) => (card.style.transform = `translateX(${{10000 * share}}px)`));
    addEventListener("scroll", () => tween(9000, (share) => (link.style.opacity = share)), {{ once: true }});
    </script>"""
    _, _, [motion] = record(browser, html)
    assert (motion.selector, motion.loops) == ("div.card", True)
    assert motion.speed_px_per_s == pytest.approx(100, rel=0.1)


def test_a_moving_canvas_and_smil_are_noticed_and_a_still_canvas_is_not(browser, tmp_path):
    html = """<canvas id=moving width=1200 height=200></canvas><canvas id=still width=300 height=200></canvas>
    <svg width=200 height=200><circle r=40><animate attributeName=cx to=200 dur=2s repeatCount=indefinite /></svg>
    <script>still.getContext("2d").fillRect(0, 0, 50, 50); const pen = moving.getContext("2d");
    (function draw(ms) { pen.fillStyle = `hsl(${ms} 80% 50%)`; pen.fillRect(0, 0, 1200, 200);
      requestAnimationFrame(draw); })(0)</script>"""
    _, _, motions = record(browser, html, tmp_path)
    assert {(motion.selector, motion.element, motion.loops) for motion in motions} == {
        ("canvas#moving", "canvas", True),
        ("svg", "drawing", True),
    }
    assert any(motion.filmstrip and (tmp_path / motion.filmstrip).exists() for motion in motions)


@pytest.mark.parametrize(
    ("rule", "honored"),
    [
        ("h1 { animation: none }", True),
        ("* { animation-duration: .01ms !important }", True),
        ("p { color: red }", False),
    ],
)
def test_reduced_motion_is_tried_and_not_read_from_the_style_sheet(browser, tmp_path, rule, honored):
    html = f"<style>h1 {{ animation: rise 40s }} @media (prefers-reduced-motion) {{ {rule} }}</style><h1>Hello</h1>"
    tab, _, motions = record(browser, html, tmp_path)
    assert honors_reduced_motion(motions) is honored
    assert opacity(browser, tab, "h1") == 1


def test_hundreds_alike_are_counted_and_hundreds_unlike_are_cut_short(browser):
    dot = "<p class='{}' style='animation: rise 40s; float: left; margin: 0'>x</p>"
    _, recorder, [motion] = record(browser, dot.format("dot") * 500)
    assert (motion.count, recorder.cut_short) == (500, False)
    _, recorder, _ = record(browser, "".join(dot.format(f"dot{at}") for at in range(500)))
    assert recorder.cut_short


def test_a_still_page_has_no_motion_and_no_filmstrip(browser, tmp_path):
    assert record(browser, "<h1>Hello</h1><section></section>", tmp_path)[2] == []
    assert not list(tmp_path.rglob("*.jpg"))


@pytest.mark.parametrize(
    "driver",
    [
        "tween(2000, draw)",
        "let first; const step = (at) => { draw((at - (first ??= at)) / 2000); again(requestAnimationFrame, step) };"
        "requestAnimationFrame(step)",
        "const first = +new Date(), id = setInterval(() => draw((Date.now() - first) / 2000) || clearInterval(id), 13)",
        "let count = 0; const step = () => { draw(count++ / 120); again(requestAnimationFrame, step) }; step()",
        "let count = 0; const step = () => { draw(count++ / 100); again(setTimeout, step, 20) }; step()",
        "let count = 0; const id = setInterval(() => draw(++count / 50) || clearInterval(id), 40)",
    ],
)
def test_a_script_is_run_ahead_of_the_clock_and_keeps_its_own_pace_however_it_tells_the_time(browser, driver):
    """The hidden card is waited for, and the counter starts with the first moment that is skipped."""
    tab, _, [motion] = record(
        browser,
        f"""<section><h2 id="figure">0</h2></section><section></section><script>{TWEEN} let done = false;
        const draw = (share) => ((figure.textContent = Math.round(Math.min(1, share) * 9000)), !(done = share >= 1));
        const again = (ask, ...given) => done || ask(...given);
        addEventListener("refstudy-skip", () => {{ {driver} }}, {{ once: true }});
        </script><div class="card" style="opacity: 0; position: absolute; top: 200px"></div>
        <script>document.querySelector(".card").style.top = "201px"</script>""",
    )
    assert (motion.effect, motion.easing) == ("count up", "linear")
    assert motion.duration_ms == pytest.approx(2000, rel=0.2)
    assert browser.run(tab.page.inner_text("#figure")) == "9000"


@pytest.mark.parametrize(
    "draw", ["card.style.borderRadius = `${80 * share}px`", "card.style.setProperty('--x', share)"]
)
def test_a_script_that_waits_and_then_moves_something_unusual_is_told(browser, draw):
    html = f"""<div class=card id=card></div><script>{TWEEN}
    setTimeout(() => tween(700, (share) => ({draw})), 900)</script>"""
    _, _, [motion] = record(browser, html)
    assert (motion.trigger, motion.selector, motion.effect) == ("load", "div#card", "change")


@pytest.mark.parametrize(
    ("html", "draw"),
    [
        ("<canvas id=it width=400 height=100></canvas>", "it.getContext('2d').fillRect(0, 0, 400 * share, 100)"),
        ("<svg width=400 height=100><rect id=it height=100 /></svg>", "it.setAttribute('width', 400 * share)"),
    ],
    ids=["canvas", "svg"],
)
def test_a_chart_that_has_drawn_itself_is_filmed_as_it_grew(browser, tmp_path, html, draw):
    tab, _, [motion] = record(
        browser,
        f"""{html}<div class=card style="position: absolute; top: 400px"></div><script>{TWEEN}
        // The hidden card is waited for, so the clock is run ahead past the chart's end.
        const hide = () => (document.querySelector(".card").style.cssText += "opacity: 0; top: 401px");
        addEventListener("refstudy-skip", () => (hide(), tween(800, (share) => {draw})), {{ once: true }});
        document.querySelector(".card").style.opacity = 0;
        </script>""",
        tmp_path,
    )
    strip = Image.open(tmp_path / motion.filmstrip).convert("L")
    step = strip.width // 3
    frames = [strip.crop((at * step + 12, 40, (at + 1) * step - 12, strip.height - 16)) for at in range(3)]
    inked = [sum(frame.histogram()[:64]) for frame in frames]
    assert inked == sorted(inked) and inked[0] < inked[2] / 2
    assert browser.run(tab.page.locator("canvas:visible, svg:visible").count()) == 1
