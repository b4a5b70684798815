"use strict";
// A brief's contents, from its headings.
{
  const contents = document.getElementById("contents");
  for (const heading of contents ? document.querySelectorAll("main h2") : []) {
    const section = heading.closest("section");
    const name = heading.dataset.short ?? heading.textContent;
    section.id ||= `part-${name.toLowerCase().replace(/\W+/g, "-")}`;
    contents.append(Object.assign(document.createElement("a"), { href: `#${section.id}`, textContent: name }));
  }
}
