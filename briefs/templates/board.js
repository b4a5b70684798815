(() => {
  const controls = document.querySelector(".controls");
  if (!controls) return;
  const [find, order, count, grouped, sorted, nothing] = ["find", "order", "count", "groups", "sorted", "nothing"].map(
    (id) => document.getElementById(id),
  );
  const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  // Words are matched from their start, so that "red" does not find "centred". Some scripts have no spaces.
  const spaced = (text) => ` ${folded(text).replace(/[^\p{L}\p{N}]+|(?=[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Thai}])/gu, " ").replace(/ +/g, " ").trim()}`;
  const titles = new Intl.Collator(undefined, { numeric: true });
  const groups = [...grouped.children];
  const cards = groups.flatMap((group) =>
    [...group.querySelectorAll("li")].map((element) => ({
      element,
      group,
      home: element.parentElement,
      title: element.querySelector("h3").textContent,
      keys: { ...JSON.parse(element.dataset.keys), likeness: element.dataset.likeness ? +element.dataset.likeness : null },
      words: spaced(`${element.textContent} ${element.dataset.words}`),
    })),
  );

  // A leading minus reverses the order. Cards without the measurement come last either way.
  function comparing(choice) {
    if (choice === "title") return (one, other) => titles.compare(one.title, other.title);
    const [key, sign] = choice.startsWith("-") ? [choice.slice(1), -1] : [choice, 1];
    const rank = (card) => (card.keys[key] == null ? Number.MAX_VALUE : sign * card.keys[key]);
    return (one, other) => rank(one) - rank(other);
  }

  function arrange() {
    for (const card of order.value ? [...cards].sort(comparing(order.value)) : cards) {
      (order.value ? sorted : card.home).append(card.element);
    }
    grouped.hidden = Boolean(order.value);
    sorted.hidden = !order.value;
  }

  function filter() {
    const kind = controls.querySelector("[name=kind]:checked").value;
    const wanted = find.value.split(/\s+/).map(spaced);
    // The tab's name outlasts a reload and a visit to a brief. Chromium sometimes loses a file's sessionStorage.
    window.name = new URLSearchParams({ board: document.title, words: find.value, kind, order: order.value });
    const shown = new Map(groups.map((group) => [group, 0]));
    for (const { element, group, words } of cards) {
      element.hidden = (kind && element.dataset.kind !== kind) || !wanted.every((word) => words.includes(word));
      if (!element.hidden) shown.set(group, shown.get(group) + 1);
    }
    for (const [group, members] of shown) group.hidden = !members;
    const total = [...shown.values()].reduce((sum, members) => sum + members);
    count.value = `${total} of ${cards.length}`;
    nothing.hidden = total > 0;
  }

  for (const option of [...order.options].slice(2)) {
    if (cards.every((card) => card.keys[option.value.replace("-", "")] == null)) option.remove();
  }
  controls.hidden = false;
  controls.addEventListener("input", (event) => (event.target === order && arrange(), filter()));
  const kept = Object.fromEntries(new URLSearchParams(window.name));
  if (kept.board === document.title) {
    find.value = kept.words;
    for (const radio of controls.querySelectorAll("[name=kind]")) radio.checked ||= radio.value === kept.kind;
    order.selectedIndex = Math.max(0, [...order.options].findIndex((option) => option.value === kept.order));
    arrange();
  }
  filter();
})();
