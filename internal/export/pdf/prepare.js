// Readies a page for paper, in a window the size of one sheet's text. Returns the characters that no font has.
(async () => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  document.documentElement.style.overflow = "hidden"; // a scroll bar would narrow the page
  all("details").forEach((details) => { details.open = true; });
  await Promise.allSettled(all("img").map((image) => image.decode()));

  // Text inside an image is extracted by its glyphs, and CJK fonts share those between 文 and the
  // radical ⽂. So an SVG with such text joins the page, in a shadow tree that keeps its ids and styles apart.
  let labels = "";
  for (const image of all('img[src^="data:image/svg+xml"]').filter((image) => image.naturalWidth && image.width)) {
    const [, base64, content] = image.src.match(/^[^,]*?(;base64)?,([^]*)/);
    const bytes = Uint8Array.from(base64 ? atob(unescape(content)) : unescape(content), (c) => c.charCodeAt(0));
    const svg = new DOMParser().parseFromString(new TextDecoder().decode(bytes), "image/svg+xml").documentElement;
    const text = [...svg.querySelectorAll("text")].map((label) => label.textContent).join("");
    labels += text;
    if (!/\p{Script=Han}/u.test(text)) continue;
    if (!svg.hasAttribute("viewBox")) svg.setAttribute("viewBox", `0 0 ${image.naturalWidth} ${image.naturalHeight}`);
    svg.setAttribute("width", "100%");
    svg.setAttribute("height", "100%");
    const frame = document.createElement("span");
    frame.style.cssText = `all: initial; display: inline-block; vertical-align: top; line-height: 0; width: ${image.width}px; height: ${image.height}px`;
    frame.attachShadow({ mode: "open" }).append(svg);
    image.replaceWith(frame);
  }

  // What is too wide shrinks. A table that would become too small breaks its long words first.
  const fit = (block) => block.clientWidth / block.scrollWidth;
  for (const block of all("main > *, .emnb-table").reverse()) {
    if (fit(block) < 0.7) {
      for (const cell of block.querySelectorAll("td, th")) {
        if (/\S{25}/.test(cell.textContent)) Object.assign(cell.style, { overflowWrap: "anywhere", whiteSpace: "normal" });
      }
    }
    for (let tries = 0; tries < 3 && fit(block) < 0.998; tries++) block.style.zoom = (block.style.zoom || 1) * fit(block) * 0.99;
  }
  // What is short stays on one page, and a closing bracket with the line before it.
  all(".line").filter((line) => /^\s*[})]/.test(line.textContent)).forEach((line) => { line.style.breakBefore = "avoid"; });
  for (const block of all(".code, .output, .emnb-table, pre, li")) {
    if (block.getBoundingClientRect().height < innerHeight * (block.matches(".code") ? 0.25 : 0.4)) block.classList.add("whole");
  }

  // A character that no font has is drawn like one that does not exist.
  const canvas = new OffscreenCanvas(48, 48).getContext("2d", { willReadFrequently: true });
  canvas.font = "24px " + getComputedStyle(document.body).fontFamily;
  const pixels = (character) => {
    canvas.clearRect(0, 0, 48, 48);
    canvas.fillText(character, 8, 32);
    return new Uint32Array(canvas.getImageData(0, 0, 48, 48).data.buffer);
  };
  const absent = pixels("\u{10ffff}");
  const characters = new Set((document.body.textContent + labels).match(/[^\0-\xff\p{C}\p{Z}\p{M}\ufffd]/gu));
  return [...characters].filter((character) => pixels(character).every((pixel, i) => pixel === absent[i])).join("");
})()
