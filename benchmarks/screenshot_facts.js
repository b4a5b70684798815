// What the top of a page shows, as its own styles give it: painted boxes, runs of text, and things set side by side.
(bottom) => {
  const width = document.documentElement.clientWidth;
  const pen = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  const colors = new Map();
  const rgba = (css) => {
    if (!colors.has(css)) {
      pen.clearRect(0, 0, 1, 1);
      pen.fillStyle = css;
      pen.fillRect(0, 0, 1, 1);
      colors.set(css, [...pen.getImageData(0, 0, 1, 1).data]);
    }
    return colors.get(css);
  };
  const edges = (rect) => [rect.left, rect.top, rect.right, rect.bottom];
  const within = (a, b) => [Math.max(a[0], b[0]), Math.max(a[1], b[1]), Math.min(a[2], b[2]), Math.min(a[3], b[3])];
  const around = (a, b) => (a && b ? [0, 1, 2, 3].map((at) => (at < 2 ? Math.min : Math.max)(a[at], b[at])) : a || b);
  const area = (a) => Math.max(0, a[2] - a[0]) * Math.max(0, a[3] - a[1]);
  const boxes = [], texts = [], rows = [];

  // Returns the extent of what the element shows.
  function walk(element, clip, opacity, behind) {
    const style = getComputedStyle(element);
    opacity *= style.opacity;
    if (style.display === "none" || opacity < 0.3) return null;
    const rect = element.getBoundingClientRect(), own = edges(rect), seen = within(own, clip);
    const visible = style.visibility === "visible" && area(seen) > 4;
    const zoom = element.offsetWidth ? rect.width / element.offsetWidth : 1;
    const action = element.closest("a, button, [role=button], .btn, .button, input[type=submit]");
    const fill = rgba(style.backgroundColor), isText = style.backgroundClip === "text";
    const stops = isText ? [] : (style.backgroundImage.match(/(?:rgba?|oklch|oklab|color)\([^()]*\)/g) || []).map(rgba);
    const pictured = element.matches("img, svg, video, canvas, iframe") || style.backgroundImage.includes("url(");
    const bordered = ["Top", "Right", "Bottom", "Left"].every(
      (side) => parseFloat(style[`border${side}Width`]) > 0 && rgba(style[`border${side}Color`])[3] > 12);
    const blend = behind.map((value, at) => value + ((fill[at] - value) * fill[3]) / 255);
    const filled = stops.length > 0 || blend.some((value, at) => Math.abs(value - behind[at]) >= 3);
    const painted = filled || bordered || (style.boxShadow !== "none" && fill[3] > 0);
    let extent = visible && (painted || pictured) ? seen : null;
    if (extent) {
      const corner = style.borderTopLeftRadius;
      boxes.push({
        rect: own, whole: area(seen) > 0.98 * area(own), pictured, painted, fill, stops, opacity,
        border: bordered ? rgba(style.borderTopColor) : null,
        radius: parseFloat(corner) * (corner.includes("%") ? Math.min(rect.width, rect.height) / 100 : zoom),
        action: Boolean(action), field: element.matches("input:not([type=submit]), textarea, select"),
        letters: (element.innerText || element.value || "").trim().length,
      });
    }
    if (element.matches("svg")) return extent;
    if (style.overflow !== "visible" && !element.matches("html, body")) clip = seen;
    const children = [];
    for (const node of element.childNodes) {
      if (node.nodeType === Node.ELEMENT_NODE) {
        const child = walk(node, clip, opacity, blend);
        if (child) children.push(child);
        extent = around(extent, child);
      } else if (node.nodeType === Node.TEXT_NODE && node.data.trim() && style.visibility === "visible") {
        const range = new Range();
        range.selectNode(node);
        const whole = edges(range.getBoundingClientRect()), shown = within(whole, clip);
        if (area(shown) < 16 || /icon|symbols/i.test(style.fontFamily)) continue;
        const top = document.elementFromPoint((shown[0] + shown[2]) / 2, (shown[1] + shown[3]) / 2);
        texts.push({
          rect: whole, shown, text: node.data.trim().replace(/\s+/g, " "), size: parseFloat(style.fontSize) * zoom,
          ink: rgba(style.color), action: Boolean(action), heading: Boolean(element.closest("h1, h2, h3")),
          block: element.closest("p, li")?.innerText.length || 0,
          covered: Boolean(top?.matches("img, video") && !element.contains(top) && style.pointerEvents !== "none"),
        });
        extent = around(extent, shown);
      }
    }
    if (children.length > 1 && !style.display.startsWith("inline") && !element.matches("p, h1, h2, h3")) rows.push(children);
    return extent;
  }
  walk(document.documentElement, [0, 0, width, bottom], 1, [255, 255, 255]);
  return { width, bottom, boxes, texts, rows };
}
