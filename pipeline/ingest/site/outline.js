// What a page says of itself and where it leads: enough to tell a wall from a design, and to choose pages.

const MOST_LINKS = 3000;
const CHALLENGE = [
  "#challenge-form, #challenge-running, #challenge-stage, #cf-wrapper, #px-captcha, #sec-if-cpt-container",
  "#anubis_challenge, .g-recaptcha, .h-captcha, .cf-turnstile, form[action*=captcha i]",
  "iframe[src*=captcha i], iframe[src*='challenges.cloudflare.com'], iframe[src*=_Incapsula_Resource]",
].join(", ");

function outline() {
  const body = document.body ?? document.documentElement;
  const elements = allElements();
  const shown = (selector) => elements.filter((element) => element.matches(selector) && isShown(element));
  const frame = shown("header, nav, footer, [role=banner], [role=navigation], [role=contentinfo]").filter(
    (element) => !element.querySelector("h1") && !parentOf(element)?.closest("header, nav, footer"),
  );
  const text = textOf(body, 20000);
  const headings = shown("h1, h2, h3, [role=heading]").filter(
    (heading) => !frame.some((part) => part.contains(heading)),
  );
  const first = headings.find((heading) => heading.localName === "h1") ?? headings[0];
  return {
    url: location.href,
    title: document.title.slice(0, 300).toWellFormed(),
    is_html: /html/.test(document.contentType),
    is_empty: !text && !elements.some((element) => isPicture(element)),
    start: text.slice(0, 1500),
    own_letters: text.length - frame.reduce((letters, part) => letters + textOf(part, 20000).length, 0),
    heading: first ? textOf(first, 200) : "",
    headings: headings.length,
    passwords: shown("input[type=password]").length,
    fields: shown("input:not([type=checkbox], [type=radio], [type=submit], [type=search]), textarea").length,
    has_challenge: Boolean(document.querySelector(CHALLENGE)),
    names_files: [...document.querySelectorAll("link[rel~=stylesheet i], img")].some((element) =>
      /^(file|[a-z]):/i.test(element.href ?? element.src),
    ),
    links: elements
      .filter((element) => element.matches("a[href]:not([download], [data-method], [data-turbo-method])"))
      .filter((link) => typeof link.href === "string")
      .slice(0, MOST_LINKS)
      .map((link) => [
        link.href,
        (link.textContent.trim() || link.ariaLabel || "").replace(/\s+/g, " ").slice(0, 80),
        Boolean(link.closest("nav, header, [role=navigation]")),
        link.checkVisibility(),
      ]),
  };
}

function isPicture(element) {
  const drawn = element.matches("img, svg, canvas, video, iframe, frame, embed, object, input, button");
  const style = getComputedStyle(element);
  const filled = style.backgroundImage !== "none" || style.backgroundColor !== "rgba(0, 0, 0, 0)";
  return (drawn || (filled && !element.matches("html, body"))) && isShown(element);
}
