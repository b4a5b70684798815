// Changes a page once it has been parsed. `copy` names the change.
(copy) => {
  const all = (selector = "body *") => [...document.querySelectorAll(selector)];
  const force = (element, name, value) => element.style.setProperty(name, value, "important");
  const sheet = (css) => document.head.insertAdjacentHTML("beforeend", `<style>${css.replaceAll(";", "!important;")}</style>`);
  const restyle = (names, change) => {
    sheet("*{transition:none;}");
    const before = all("html, body, body *").map((each) => [each, names.map((name) => getComputedStyle(each).getPropertyValue(name))]);
    document.head.lastElementChild.remove();
    for (const [element, values] of before)
      names.forEach((name, at) => change(values[at]) !== values[at] && force(element, name, change(values[at])));
  };
  const recolour = (channels) =>
    restyle(["color", "background-color", "background-image", "border-color", "box-shadow", "fill"], (value) =>
      value.includes("url(") ? value : value.replace(/rgba?\([^)]*\)/g, (color) => `oklch(from ${color} ${channels})`),
    );
  const sections = () => {
    const tall = (parent) => [...parent.children].filter((each) => each.offsetHeight > 150);
    let holder = document.body;
    while (tall(holder).length && tall(holder).length < 4) holder = tall(holder).sort((a, b) => b.offsetHeight - a.offsetHeight)[0];
    return tall(holder);
  };
  const WORDS = "a an at by to the our new sea tide boat wind crew catch north shore harbour morning weather lanterns crossing fishermen navigation lighthouses".split(" ");
  const isHeading = (each) => parseFloat(getComputedStyle(each).fontSize) >= 28 && each.childNodes[0]?.data?.trim();
  for (const each of all(":not(h1, h2, h3, h1 *, h2 *, h3 *, i, head *)").filter(isHeading)) each.dataset.heading = "";
  const BLOCKS = ":is(h1, h2, h3, [data-heading])";
  const HEADINGS = `${BLOCKS}, ${BLOCKS} *`;
  ({
    "other words": () => {
      const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
      for (let count = 0; texts.nextNode();) {
        const holder = texts.currentNode.parentElement;
        if (holder.closest("script, style, i, [class*=icon]")) continue;
        texts.currentNode.data = texts.currentNode.data.replace(/[a-z]{2,}/gi, (word) => {
          const near = WORDS.filter((each) => Math.abs(each.length - Math.min(word.length, 11)) <= 1);
          const other = near[count++ % near.length];
          return word[0] < "a" ? other[0].toUpperCase() + other.slice(1) : other;
        });
      }
    },
    "other hues": () => {
      recolour("l c calc(h + 130)");
      sheet("img, video{filter:hue-rotate(130deg);}");
    },
    shorter: () => sections().slice(Math.ceil(0.6 * sections().length), -1).forEach((each) => each.remove()),
    longer: () => sections().slice(1, -1).forEach((each, at) => at % 2 || each.after(each.cloneNode(true))),
    reversed: () => sections().forEach((each, _, [first]) => each !== first && first.parentElement.prepend(each)),
    ruined: () =>
      sheet(`${BLOCKS}{rotate:-4deg;} ${HEADINGS}{color:#39ff14; -webkit-text-fill-color:#39ff14; text-shadow:0 0 14px #f0f,0 0 30px #0ff;}
        img{filter:hue-rotate(150deg) saturate(8);} [class*=card]{outline:6px dashed #ff0;}`),
    defaced: () => sheet(`${BLOCKS}{rotate:3deg; text-shadow:3px 3px 0 #0ff,6px 6px 0 #f00; text-decoration:underline wavy #f00;}`),
    "other face": () => sheet("body :not(i, [class*=icon], [class*=fa-]){font-family:'DejaVu Sans Mono', monospace; text-transform:uppercase;}"),
    cramped: () =>
      restyle(["padding-top", "padding-bottom", "margin-top", "margin-bottom", "row-gap", "column-gap"], (value) =>
        parseFloat(value) > 12 ? `${parseFloat(value) / 4}px` : value,
      ),
    flattened: () => {
      sheet(`*, ::before, ::after{background-image:none; box-shadow:none; border-radius:0; backdrop-filter:none; text-shadow:none;
        -webkit-text-fill-color:currentcolor; animation:none; transition:none;} img, video, canvas{visibility:hidden;}`);
      recolour("l 0 h");
    },
    plain: () => {
      restyle(["background-image"], (value) => (value.includes("url(") && !value.includes("svg") ? value : "none"));
      sheet(`*{backdrop-filter:none; -webkit-text-fill-color:currentcolor; rotate:none; grid-column:auto;} ::before, ::after{background-image:none; filter:none;}
        :is(h1, h2, h3) *{color:inherit; font:inherit; background:none;} *{box-shadow:none;}`);
    },
    negative: () => recolour("calc(1.12 - l) c h"),
    "small headings": () => sheet(`${HEADINGS}{font-size:17px; font-weight:400; line-height:1.4;} body *{text-align:right;}`),
  })[copy]();
};
