// Reads the page's stylesheets and fonts. `fetched` holds the text, by address, of sheets that scripts may not read.
function readStyles(fetched) {
  const MATCHING_MS = 250; // past this, a huge page's rules are counted but not tried
  const NAMED = /primary|brand|accent|theme|main|success|danger|warning|error|info|caution|destructive/i;
  const STATES = /::[\w-]+(\([^)]*\))?|:(before|after|hover|focus(-\w+)?|active|visited)\b/g;
  const UTILITY = /^\.(\\3\d )?[\w-]+\\:/; // .md\:flex
  const CONTAINER = /(^|, )\.(\w+[-.])?container(,|$|:)/;
  const SCROLLED = /\.[\w-]*(scroll|stuck|sticky|fixed|active|solid)[\w-]*|\[data-[\w-]*scroll[^\]]*\]/i;
  const deadline = performance.now() + MATCHING_MS;
  const queries = new Map(), hosts = {}, closed = new Set(), visited = new Set();
  const unquoted = (name) => name.replace(/^["']|["']$/g, "");

  const roots = [document];
  for (const root of roots) {
    for (const element of root.querySelectorAll("*")) if (element.shadowRoot) roots.push(element.shadowRoot);
  }

  const matches = (selector, root) => {
    try {
      return performance.now() < deadline && !!root.querySelector(selector.replace(STATES, "") || "*");
    } catch {
      return false;
    }
  };

  const within = (media, outer, sheet) => {
    const text = media?.mediaText ?? "";
    if (!text.includes("width")) return outer;
    const key = `${sheet} ${text}`;
    if (!queries.has(key)) queries.set(key, { text, blocks: 0, rules: 0, used: false, names_utility: false, sizes_container: false, sheet });
    queries.get(key).blocks++;
    return [...outer, queries.get(key)];
  };

  const count = (style, selector, inside, root) => {
    for (const query of inside) {
      query.rules++;
      query.used ||= matches(selector, root);
      query.names_utility ||= UTILITY.test(selector);
      query.sizes_container ||= CONTAINER.test(selector) && !!(style.maxWidth || style.width);
    }
  };

  // A bar is often clear at the top of the page, where it is measured, and frosted under a class that scrolling adds.
  let scrolledGlass = null;
  const noteGlass = (rule, root) => {
    const blur = /blur\(([\d.]+)px/.exec(rule.style.backdropFilter)?.[1];
    const resting = rule.selectorText.replace(SCROLLED, "");
    if (!blur || !matches(resting, root)) return;
    const bar = root.querySelector(resting.replace(STATES, "") || "*"), box = bar.getBoundingClientRect();
    if (box.top < 120 && box.height > 24 && box.height < 180 && box.width > innerWidth / 4) {
      scrolledGlass = { blur_px: Number(blur) || 0, tint: rule.style.backgroundColor.slice(0, 80) };
    }
  };

  const readRules = (rules, inside, parentSelector, from) => {
    for (let at = 0, length = rules.length; at < length; at++) {
      const rule = rules[at];
      if (rule instanceof CSSStyleRule) {
        const nested = rule.cssRules;
        if (!scrolledGlass && SCROLLED.test(rule.selectorText)) noteGlass(rule, from.root);
        if (!inside.length && !nested?.length) continue;
        const selector = parentSelector ? rule.selectorText.replaceAll("&", `:is(${parentSelector})`) : rule.selectorText;
        if (inside.length && rule.style.length) count(rule.style, selector, inside, from.root);
        if (nested?.length) readRules(nested, inside, selector.slice(0, 2000), from);
      } else if (rule instanceof CSSImportRule) {
        if (rule.styleSheet) readSheet(rule.styleSheet, from.root, within(rule.media, inside, from.sheet));
      } else if (rule instanceof CSSFontFaceRule) {
        const address = /url\("([^"]{1,2000})/.exec(rule.style.getPropertyValue("src"))?.[1];
        const host = address && URL.canParse(address, from.base) ? new URL(address, from.base).host : "";
        if (address) hosts[unquoted(rule.style.getPropertyValue("font-family"))] = host === location.host ? "" : host;
      } else if (rule.cssRules && !(rule instanceof CSSKeyframesRule)) {
        readRules(rule.cssRules, within(rule.media, inside, from.sheet), parentSelector, from);
      } else if (parentSelector && rule.style && inside.length) {
        count(rule.style, parentSelector, inside, from.root);
      }
    }
  };

  const readText = (address, root, inside) => {
    if (visited.has(address)) return;
    visited.add(address);
    if (!(address in fetched)) return void closed.add(address);
    const copy = new CSSStyleSheet();
    copy.replaceSync(fetched[address]);
    readRules(copy.cssRules, inside, "", { root, base: address, sheet: visited.size });
    // A constructed sheet drops its imports.
    for (const [, imported] of fetched[address].matchAll(/@import\s*(?:url\(\s*)?["']?([^"')\s]+)/g)) {
      if (URL.canParse(imported, address)) readText(new URL(imported, address).href, root, inside);
    }
  };

  const readSheet = (sheet, root, outer) => {
    // Each instance of a component may carry its own copy of one sheet.
    const identity = root === document ? sheet : sheet.href || sheet.ownerNode?.textContent || sheet;
    if (sheet.disabled || visited.has(identity)) return;
    const inside = within(sheet.media, outer, visited.size);
    let rules;
    try {
      rules = sheet.cssRules;
    } catch {
      return readText(sheet.href, root, inside);
    }
    visited.add(identity);
    readRules(rules, inside, "", { root, base: sheet.href ?? document.baseURI, sheet: visited.size });
  };

  for (const root of roots) {
    for (const sheet of [...root.styleSheets, ...root.adoptedStyleSheets]) readSheet(sheet, root, []);
  }

  const webFonts = {};
  for (const face of document.fonts) {
    if (face.status !== "unloaded") webFonts[unquoted(face.family)] ||= face.status === "loaded";
  }

  // Frameworks keep a colour's channels bare, to add an alpha later.
  const properties = {}, parser = new OffscreenCanvas(1, 1).getContext("2d");
  const body = document.body ?? document.documentElement, computed = getComputedStyle(body);
  for (const name of body.computedStyleMap().keys()) {
    if (!name.startsWith("--") || !NAMED.test(name)) continue;
    const value = computed.getPropertyValue(name).trim();
    const space = /%.*%/.test(value) ? "hsl" : /^[\d.]+%? 0?\.\d/.test(value) ? "oklch" : "rgb";
    const color = [value, `${space}(${value})`].find((written) => CSS.supports("color", written));
    if (!color || color.length > 200) continue;
    parser.fillStyle = "transparent";
    parser.fillStyle = color;
    properties[name] = parser.fillStyle;
  }

  return { queries: [...queries.values()], hosts, webFonts, properties, scrolledGlass, closed: [...closed] };
}
