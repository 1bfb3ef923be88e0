
// Work is bounded by a count, so that a formula which is drawn on one machine is drawn on a slower one.
var maxNodes = 10000;

// draw(tex, display) returns a Drawing, or {Error}, as JSON.
var draw = (() => {
  const { adaptors, handlers, input, output, mathjax } = MathJax._;
  const adaptor = adaptors.liteAdaptor.liteAdaptor();
  handlers.html_ts.RegisterHTMLHandler(adaptor);

  // JupyterLab loads all packages but physics, which would redefine \div.
  const packages = ["base", "ams", "amscd", "braket", "cancel", "cases", "color", "enclose", "gensymb", "mathtools", "mhchem", "emnb"];
  const newParser = () => {
    const parser = new input.tex_ts.TeX({ packages, maxBuffer: 1 << 16, formatError: (_, error) => { throw error; } });
    parser.setMmlFactory(page.mmlFactory);
    return parser;
  };
  const svg = new output.svg_ts.SVG({ fontCache: "global" });
  const page = mathjax.mathjax.document("", { OutputJax: svg });
  const sharedParser = newParser();
  // These change the parser for good, and a drawing must not depend on the ones before it.
  const stateful = /\\(definecolor|Declare|mathtoolsset|(new|renew|use)tagform)/;

  let nodes, glyphs, tags;
  const create = page.mmlFactory.create;
  page.mmlFactory.create = function (kind, properties, children) {
    if (++nodes > maxNodes) throw new Error("over the limit of " + maxNodes + " symbols and groups");
    return create.call(this, kind, properties, children);
  };

  svg.fontCache.cachePath = (variant, code, path) => {
    const id = "g" + (svg.font.getVariant(variant).cacheID || "").replace("TEX-", "") + "-" + code;
    glyphs[id] = path;
    return id;
  };

  // Characters that the TeX fonts lack are left to the page's fonts. CJK ones are square and upright.
  const wide = /[\u1100-\u11ff\u2e80-\ud7ff\uf900-\ufaff\uff00-\uff60]|[\ud840-\ud8bf]/;
  svg.unknownText = (text, variant) => {
    const [, italic, bold] = svg.font.getCssFont(variant);
    const attributes = { transform: "scale(1,-1)", "font-size": 900 };
    if (italic && !wide.test(text)) attributes["font-style"] = "italic";
    if (bold) attributes["font-weight"] = "bold";
    return svg.svg("text", attributes, [svg.text(text)]);
  };
  svg.measureTextNodeWithCache = (_, text) => {
    const [, , unaccented = 0.55] = svg.font.getChar("normal", text.normalize("NFD").codePointAt(0)) || [];
    return { w: wide.test(text) ? 0.9 : unaccented, h: 0.8, d: 0.2 };
  };

  // MathJax lays out a numbered table for one page width. Take the numbers out, so that both parts can scale.
  const { SVGmtable } = output.svg.Wrappers.mtable;
  output.svg.Wrapper.SVGWrapper.prototype.handleId = (y) => y;
  SVGmtable.prototype.getPercentageWidth = () => {};
  SVGmtable.prototype.getBBoxLR = () => [0, 0];
  SVGmtable.prototype.handleLabels = function () {
    if (!this.hasLabels) return;
    this.spaceLabels();
    adaptor.removeAttribute(this.labels, "transform");
    tags = { node: this.labels, width: this.getTableData().L };
  };

  // Only what draws is written: nothing in a formula may link, load or style.
  const drawn = /^(transform|d|x|y|[xy][12]|[rc][xy]|width|height|viewBox|points|fill|stroke(-[a-z]+)?|font-(size|style|weight)|data-(line|frame))$/;
  const escape = (text) => String(text).replace(/[&<>"]/g, (c) => "&#" + c.charCodeAt(0) + ";");
  function serialise(node) {
    if (node.kind === "#text") return escape(node.value);
    if (node.kind === "title") return "";
    const { kind, attributes, children } = node;
    let head = "", content = "";
    for (const name in attributes) {
      const value = attributes[name];
      if (name === "transform") head += ' transform="' + escape(value) + '"';
      else if (kind === "use" && name === "xlink:href") head += ' href="' + value + '"';
      else if (name === "class" && /mjx-d(ash|ott)ed/.test(value)) head += ' stroke-dasharray="140"';
      else if (drawn.test(name) && !/url|\\/i.test(value)) head += " " + name + '="' + escape(value) + '"';
    }
    for (let i = 0; i < children.length; i++) content += serialise(children[i]);
    if (kind === "a" || (kind === "g" && (!head || !content))) return content;
    return "<" + kind + head + (content ? ">" + content + "</" + kind + ">" : "/>");
  }

  const units = (em) => Math.round(em * 1000);
  function typeset(tex, display) {
    nodes = 0;
    const parser = stateful.test(tex) ? newParser() : sharedParser;
    const item = new page.options.MathItem(tex, parser, display);
    item.setMetrics(16, 8, 640, 1e6, 1);
    parser.reset();
    item.root = parser.compile(item, page);
    item.root.setTeXclass(null);
    Object.assign(svg, { document: page, math: item, pxPerEm: 16, nodeMap: new Map(), container: svg.svg("g") });
    glyphs = {};
    tags = null;
    const wrapper = svg.factory.wrap(item.root);
    const { w, h, d } = wrapper.getOuterBBox();
    wrapper.toSVG(svg.container);
    return {
      Width: units(w), Height: units(h), Depth: units(d), Body: serialise(svg.container),
      Tags: tags ? serialise(tags.node) : "", TagWidth: tags ? units(tags.width) : 0, Glyphs: glyphs,
    };
  }

  return (tex, display) => {
    try {
      return JSON.stringify(typeset(tex, display));
    } catch (error) {
      return JSON.stringify({ Error: error.message || String(error) });
    }
  };
})();
