// Lists what a reader would see as broken on the open page or deck.
(() => {
  const all = (selector, root = document) => [...root.querySelectorAll(selector)];
  const box = (node) => node.getBoundingClientRect();
  const faults = [];
  const report = (what, node) => faults.push(`${what}: ${(node.textContent.trim() || node.querySelector("[aria-label]")?.ariaLabel || node.outerHTML).slice(0, 80)}`);
  const root = document.documentElement;

  all("details").forEach((details) => { details.open = true; });
  all(".slide").forEach((slide) => slide.classList.add("current"));
  all(".fault, .failure, .emnb-fail").forEach((node) => report("failure", node));
  all("img").filter((image) => !image.naturalWidth).forEach((image) => report("broken image", image));
  all('a[href^="#"]').filter((link) => !document.getElementById(decodeURIComponent(link.hash.slice(1)))).forEach((link) => report("dead link", link));
  for (const formula of all('.math[role="img"]')) {
    const glyphs = all("use", formula).map((use) => document.getElementById(use.getAttribute("href").slice(1)));
    if (!formula.ariaLabel || glyphs.includes(null) || !formula.getBBox().width) report("undrawn formula", formula);
  }

  if (all(".slide").length) {
    if (!root.classList.contains("ready")) faults.push("the deck did not start");
    for (const slide of all(".slide")) {
      if (slide.scrollHeight > slide.clientHeight + 48 || slide.scrollWidth > slide.clientWidth) report("overflows", slide);
      for (const block of slide.children) {
        if (box(block).bottom > box(slide).bottom) report("cut off", block);
        if (block.style.zoom && block.style.zoom < 0.5) report("too small", block);
      }
    }
  } else {
    if (root.scrollWidth > root.clientWidth) report("the page overflows", root.querySelector("main"));
    // On a phone a wide table or equation scrolls in its own box. Nothing else may, and nothing on a desktop.
    const boxes = root.clientWidth > 600 ? "main > *, pre, .emnb-table, .equation" : "main > :not(.emnb-table, .equation), pre";
    all(boxes).filter((node) => node.scrollWidth > node.clientWidth + 1 && !node.textContent.includes("LASTCOLUMN")).forEach((node) => report("overflows", node));
  }
  return faults.join("\n");
})()
