
// The package "emnb": commands that JupyterLab's MathJax has and the bundle lacks.
(() => {
  const { Configuration, SymbolMap, ParseMethods, TexParser, TexError, ams, base } = MathJax._.input.tex;
  const { Macro } = base.BaseMethods.default;
  const parse = (parser, tex, env) => new TexParser.default(tex, env, parser.configuration).mml();

  const bolder = {
    normal: "bold", italic: "bold-italic", fraktur: "bold-fraktur", script: "bold-script",
    "sans-serif": "bold-sans-serif", "-tex-calligraphic": "-tex-bold-calligraphic",
    "-tex-oldstyle": "-tex-bold-oldstyle", "-tex-mathit": "bold-italic",
  };

  new SymbolMap.CommandMap("emnb-commands", {
    boldsymbol: "Bold",
    unicode: "Unicode",
    verb: "Verbatim",
    bbox: "Box",
    empheqlbrace: "Brace", // numcases is built on it
    require: ["Macro", "", 1],
    href: ["Macro", "{#2}", 2],
    class: ["Macro", "{#2}", 2],
    cssId: ["Macro", "{#2}", 2],
    style: ["Macro", "{#2}", 2],
    mathtip: ["Macro", "{#1}", 2],
    texttip: ["Macro", "{#1}", 2],
    centernot: ["Macro", "\\mathrel{\\rlap{\\hphantom{#1}\\llap{/\\mkern4mu}}{#1}}", 1],
    xlongequal: ["Macro", "\\overset{#1}{=\\!=}", 1],
  }, {
    Macro,
    Bold(parser, name) {
      const content = parser.ParseArg(name);
      content.walkTree((node) => {
        if (!node.isToken) return;
        const letter = node.isKind("mi") && [...node.getText()].length === 1;
        const variant = node.attributes.getExplicit("mathvariant") || (letter ? "italic" : "normal");
        node.attributes.set("mathvariant", bolder[variant] || variant);
      });
      parser.Push(content);
    },
    Brace(parser) {
      parser.Push(parser.create("token", "mo", { stretchy: true, symmetric: true }, "{"));
    },
    Unicode(parser, name) {
      parser.GetBrackets(name);
      parser.GetBrackets(name);
      const code = Number(parser.GetArgument(name).trim().replace(/^x/, "0x"));
      parser.Push(parser.create("token", "mtext", {}, String.fromCodePoint(code)));
    },
    Verbatim(parser) {
      const start = parser.i + 1, end = parser.string.indexOf(parser.string[parser.i], start);
      if (end < 0) throw new TexError.default("NoClosingDelim", "Can't find closing delimiter for \\verb");
      parser.i = end + 1;
      parser.Push(word(parser, parser.string.slice(start, end), "monospace"));
    },
    Box(parser, name) {
      const options = parser.GetBrackets(name, "").split(",").map((option) => option.trim());
      const colour = options.find((option) => /^([a-z]+|#[0-9a-f]+)$/i.test(option));
      const framed = options.some((option) => option.startsWith("border"));
      const attributes = { notation: framed ? "box" : "", mathbackground: colour || "none" };
      parser.Push(parser.create("node", "menclose", [parser.ParseArg(name)], attributes));
    },
  });

  // These spread their columns over a page width, which a drawing does not have.
  const align = ["AmsEqnArray", null, false, true, "rl", "0em 2em"];
  new SymbolMap.EnvironmentMap("emnb-environments", ParseMethods.default.environment,
    { flalign: align, "flalign*": align }, ams.AmsMethods.AmsMethods);

  const greek = "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho varsigma sigma tau upsilon phi chi psi omega";
  new SymbolMap.CharacterMap("emnb-upgreek", ParseMethods.default.mathchar0mi, Object.fromEntries(
    greek.split(" ").map((name, i) => ["up" + name, [String.fromCharCode(0x3b1 + i), { mathvariant: "normal" }]])));

  const word = (parser, text, mathvariant) =>
    parser.create("token", "mtext", mathvariant ? { mathvariant } : {}, text.replace(/ /g, "\u00a0"));

  const textSymbols = {
    "~": " ", "\\ ": " ", "\\\\": " ", "``": "\u201c", "''": "\u201d", "`": "\u2018", "'": "\u2019",
    "\\textbackslash": "\\", "\\textunderscore": "_", "\\textdollar": "$", "\\textless": "<", "\\textgreater": ">",
    "\\textbar": "|", "\\textendash": "\u2013", "\\textemdash": "\u2014", "\\textdegree": "\u00b0",
  };
  const textFonts = { "\\bf": "bold", "\\it": "italic", "\\rm": "normal", "\\tt": "monospace", "\\sf": "sans-serif" };
  const textAccents = { "'": "\u0301", "`": "\u0300", "^": "\u0302", '"': "\u0308", "~": "\u0303" };
  const textToken = /\$((?:\\[^]|[^$\\])*)\$|\\\(([^]*?)\\\)|\\(['`^"~])\{?([a-z])\}?|(\\[a-z]+) *(\{(?:[^{}]|\{[^{}]*\})*\})?|\\[^]|``|''|[^]/gi;

  // internalMath reads the inside of \text, where the bundle would draw a command's name as it stands.
  function internalMath(parser, text, level, font) {
    let variant = font || parser.stack.env.font, run = "";
    const nodes = [], outerVariants = [];
    const flush = () => {
      if (run) nodes.push(word(parser, run, variant));
      run = "";
    };
    const maths = (tex) => {
      flush();
      nodes.push(parser.create("node", "TeXAtom", [parse(parser, tex, {})]));
    };
    for (const [token, dollars, parens, accent, letter, command, argument] of text.replace(/\s+/g, " ").matchAll(textToken)) {
      const rest = argument ? argument.slice(1, -1) : "";
      if (dollars !== undefined || parens !== undefined) maths(dollars || parens || "");
      else if (token === "{") outerVariants.push(variant);
      else if (token === "}") { flush(); variant = outerVariants.pop(); }
      else if (accent) run += (letter + textAccents[accent]).normalize();
      else if ((command || token) in textSymbols) run += textSymbols[command || token] + rest;
      else if (command in textFonts) { flush(); variant = textFonts[command]; run = rest; }
      else if (command === "\\emph") maths("\\textit" + argument);
      else if (/^\\[$%&#_{}]$/.test(token)) run += token[1];
      else if (token[0] === "\\") maths(token);
      else run += token;
    }
    flush();
    if (level !== undefined) return [parser.create("node", "mstyle", nodes, { displaystyle: false, scriptlevel: level })];
    return nodes.length > 1 ? [parser.create("node", "mrow", nodes)] : nodes;
  }

  Configuration.Configuration.create("emnb", {
    handler: { macro: ["emnb-commands", "emnb-upgreek"], environment: ["emnb-environments"] },
    config: (_, jax) => { jax.parseOptions.options.internalMath = internalMath; },
  });
})();
