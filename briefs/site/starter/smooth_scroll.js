// Eases the wheel. Keys, touch, zooming and sideways scrolling stay the browser's own.
{
  const root = document.documentElement;
  const lessMotion = matchMedia("(prefers-reduced-motion: reduce)");
  const settleMs = Number(getComputedStyle(root).getPropertyValue("--scroll-settle-ms"));
  let target = 0;
  let position = 0;
  let last = null;

  const step = (now) => {
    const interrupted = Math.abs(scrollY - position) > 2;
    position += (target - position) * (1 - Math.exp((-3 * Math.max(0, now - last)) / settleMs));
    last = interrupted || Math.abs(target - position) < 0.5 ? null : now;
    if (!interrupted) scrollTo(0, position);
    if (last !== null) requestAnimationFrame(step);
  };

  const turn = (event) => {
    if (lessMotion.matches || event.ctrlKey || event.deltaMode || Math.abs(event.deltaX) > Math.abs(event.deltaY)) return;
    event.preventDefault();
    if (last === null) {
      target = position = scrollY;
      last = performance.now();
      requestAnimationFrame(step);
    }
    target = Math.max(0, Math.min(target + event.deltaY, root.scrollHeight - innerHeight));
  };
  addEventListener("wheel", turn, { passive: false });
}
