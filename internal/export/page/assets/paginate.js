// paginate continues each slide that is too long on further slides, under the same heading.
function paginate(deck) {
  const height = 720 - 48; // down to the slide's lower padding
  const squeeze = 0.8; // a block may shrink this far to stay on a slide with others
  const legible = 0.78; // one that would have to shrink further on its own slide is cut
  const box = (element) => element.getBoundingClientRect();
  const isHeading = (element) => element?.matches("h1, h2, h3, h4, h5, h6, summary, thead, .emnb-title");
  const divisible = "ul, ol, pre, code, blockquote, details, table, tbody, div:not(.emnb-slider, .emnb-figure, .emnb-beside)";

  // cut moves what lies below limit into a copy of element. It returns null if nothing could stay.
  function cut(element, limit) {
    const children = [...element.children];
    const hasOwnText = [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());
    let at = children.findIndex((child) => box(child).bottom > limit);
    if (!element.matches(divisible) || hasOwnText || at < 0) return null;
    const gap = children.slice(0, at + 1).findLastIndex((child) => child.matches(".line") && !child.textContent.trim());
    if (gap > at / 3 && gap + 1 < children.length) at = gap + 1; // code is cut between declarations
    const inner = cut(children[at], limit);
    if (!inner && children.slice(0, at).every(isHeading)) return null;
    const rest = element.cloneNode(false);
    rest.removeAttribute("id");
    if (element.matches("ol")) rest.start = element.start + at;
    if (element.matches("table, details") && isHeading(children[0])) rest.append(children[0].cloneNode(true));
    for (const child of [inner || children[at], ...children.slice(at + 1)]) rest.append(child);
    return rest;
  }

  // A slider must fit with its tallest frame.
  function bottom(block) {
    const lows = [...block.querySelectorAll(".emnb-frames")].map((frames) => {
      const shown = box(frames).height;
      const tallest = Math.max(...[...frames.children].map((frame) => {
        frame.style.setProperty("display", "flow-root", "important");
        const own = box(frame).height;
        frame.style.removeProperty("display");
        return own;
      }));
      return Math.max(tallest - shown, 0);
    });
    return box(block).bottom + lows.reduce((a, b) => a + b, 0);
  }

  // shrink zooms a block out, to least at most, until the last block ends above limit.
  function shrink(block, limit, least, last = block) {
    if (box(block).height * least > height) return false;
    const before = block.style.zoom;
    let zoom = Math.min(before || 1, block.clientWidth / block.scrollWidth || 1);
    for (block.style.zoom = zoom; bottom(last) > limit; block.style.zoom = zoom) {
      if ((zoom *= 0.96) < least) {
        block.style.zoom = before;
        return false;
      }
    }
    return true;
  }
  const isFlexible = (block) => block?.matches(".code, .output, .emnb-table, .solution, pre");

  function fill(slide) {
    const queue = [...slide.childNodes].map((node) => {
      if (node.nodeType === Node.ELEMENT_NODE) return node;
      const paragraph = document.createElement("p");
      paragraph.append(node);
      return paragraph;
    }).filter((block) => block.matches(":not(p)") || block.childElementCount || block.textContent.trim());
    const title = isHeading(queue[0]) ? queue[0] : null;
    slide.replaceChildren();
    const turn = () => {
      const next = slide.cloneNode(false);
      slide.after(next);
      slide = next;
      if (title) slide.appendChild(title.cloneNode(true)).removeAttribute("id");
    };
    while (queue.length) {
      const block = slide.appendChild(queue.shift());
      const limit = box(slide).top + height;
      // Halving a very long output first keeps the time from growing with the square of its length.
      while (box(block).height > 8 * height) {
        const half = cut(block, box(block).top + box(block).height / 2);
        if (!half) break;
        queue.unshift(half);
      }
      const others = [...slide.children].slice(0, -1).filter((other) => !isHeading(other) && box(other).height);
      const flexible = isFlexible(block), last = block.previousElementSibling;
      if (!box(block).height || shrink(block, limit, flexible ? squeeze : 1)) continue;
      // A result stays with its code, and a remark with the result, if a little shrinking does it.
      if (isFlexible(last) && !last.querySelector(".emnb-slider") && shrink(last, limit, squeeze, block)) continue;
      const lead = last?.matches("p") && (block.matches(".equation") || /[:：]$/.test(last.textContent.trim()));
      if (others.length && box(block).height * legible < height - 130) {
        // A sentence that leads into the block goes with it, if the two can share a slide.
        queue.unshift(block);
        if (others.length > 1 && (isHeading(last) || lead && bottom(block) - box(last).top < height - 130)) queue.unshift(last);
        queue.slice(0, 2).forEach((moved) => moved.remove());
        turn();
      } else if (others.length || !shrink(block, limit, legible)) {
        if (flexible) block.style.zoom = (1 + squeeze) / 2;
        const rest = cut(block, limit - 24);
        if (!rest && !others.length) {
          shrink(block, limit, 0.05);
          continue;
        }
        queue.unshift(rest || block);
        if (!rest) block.style.zoom = "";
        queue[0].remove();
        turn();
      }
    }
  }

  // Plain output gets a span a line, as code has, so that it can be cut.
  for (const pre of deck.querySelectorAll("pre:not(:has(*))")) {
    const lines = pre.textContent.split(/^/m);
    pre.textContent = "";
    for (const text of lines) pre.append(Object.assign(document.createElement("span"), { className: "line", textContent: text }));
  }
  for (const slide of deck.querySelectorAll(".slide:not(.cover)")) fill(slide);
}
