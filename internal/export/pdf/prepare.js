// Readies a page for paper, in a window the size of one sheet's text. Returns the characters that no font has.
(async () => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  document.documentElement.style.overflow = "hidden"; // a scroll bar would narrow the page
  all("details").forEach((details) => { details.open = true; });
  await Promise.allSettled(all("img").map((image) => image.decode()));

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
  // What is short stays on one page.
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
  const figures = all('img[src^="data:image/svg+xml"]').map((image) => {
    const [, base64, content] = image.src.match(/^[^,]*?(;base64)?,([^]*)/) || [];
    try {
      const source = base64 ? new TextDecoder().decode(Uint8Array.from(atob(content), (c) => c.charCodeAt(0))) : decodeURIComponent(content);
      return [...new DOMParser().parseFromString(source, "image/svg+xml").querySelectorAll("text")].map((text) => text.textContent).join("");
    } catch {
      return ""; // a damaged image shows no text
    }
  });
  const characters = new Set((document.body.textContent + figures.join("")).match(/[^\0-\xff\p{C}\p{Z}\p{M}\ufffd]/gu));
  return [...characters].filter((character) => pixels(character).every((pixel, i) => pixel === absent[i])).join("");
})()
