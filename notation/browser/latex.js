// notation/printers/latex.py: a tree as LaTeX. A node that has its own `latex` is shown so.

function symbolLatex(name, order = 0) {
  const [letter, subscript] = partition(name, "_");
  if (order && (letter === "i" || letter === "j")) {
    const power = order > 1 ? `^${order}` : "";
    return `\\frac{d${power} ${symbolLatex(name)}}{dt${power}}`;
  }
  let latex = wordLatex(letter, false);
  if (order >= 1 && order <= 3) latex = `\\${"d".repeat(order)}ot{${latex}}`;
  if (subscript) {
    const below = subscript.split("_").map((piece) => wordLatex(piece, true)).join(",");
    latex += below.length === 1 ? `_${below}` : `_{${below}}`;
  }
  return latex + (order > 3 ? `^{(${order})}` : "");
}

function wordLatex(word, below) {
  if (word in GREEK) return `\\${word}`;
  const change = word.match(/^Delta([A-Za-z]+)$/);
  if (change) return `\\Delta ${wordLatex(change[1], false)}`;
  const upright = isAlpha(word) && word.length > 1 && !(below && ["xx", "yy", "zz"].includes(word));
  return upright ? `\\mathrm{${word}}` : word;
}

const textLatex = (text) => `\\text{${text.replace(/[{}\\]/g, "")}}`;

// A label is usually a name, but may be anything that an author or a student wrote.
function labelLatex(label) {
  const name = canonicalName(rstrip(label, "'"));
  return name ? symbolLatex(name, label.length - rstrip(label, "'").length) : textLatex(label);
}

function toLatex(tree) {
  const [first, ...others] = tree.parts;
  switch (tree.type) {
    case "symbol":
      return tree.latex ?? symbolLatex(tree.name, tree.order);
    case "number": {
      const [mantissa, exponent] = partition(tree.text.toLowerCase(), "e");
      return exponent ? `${mantissa} \\times 10^{${Number(exponent)}}` : mantissa;
    }
    case "constant":
      return shared.latex.CONSTANTS[tree.text];
    case "negative":
      return `-${termLatex(first)}`;
    case "sum":
      return [latexWithin(first, ["sum"]), ...others.map(laterTermLatex)].join(" ");
    case "product":
      return productLatex(tree.parts);
    case "quotient":
      return `\\frac{${toLatex(first)}}{${toLatex(others[0])}}`;
    case "power":
      return powerLatex(first, toLatex(others[0]));
    case "call":
      return callLatex(tree, "");
    case "derivative":
      return `\\frac{d}{dt}${bracketsLatex(first)}`;
    default:
      return `\\begin{bmatrix} ${tree.rows.map((row) => row.map(toLatex).join(" & ")).join(" \\\\ ")} \\end{bmatrix}`;
  }
}

function bracketsLatex(...trees) {
  const inside = trees.map(toLatex).join(", ");
  return inside.includes("\\frac") ? `\\left(${inside}\\right)` : `(${inside})`;
}

const latexWithin = (tree, bracketed) => (bracketed.includes(tree.type) ? bracketsLatex(tree) : toLatex(tree));
const laterTermLatex = (term) => (term.type === "negative" ? `- ${termLatex(term.parts[0])}` : `+ ${termLatex(term)}`);

function termLatex(tree) {
  const latex = latexWithin(tree, ["sum"]);
  return latex.startsWith("-") ? bracketsLatex(tree) : latex;
}

function productLatex(factors) {
  const inDegrees = factors.length === 2 && factors[1].type === "constant" && factors[1].text === "deg";
  if (inDegrees) return powerLatex(factors[0], "\\circ");
  return factors.map((factor, place) => {
    const [shown, before] = [latexWithin(factor, SIGNED), factors[place - 1]];
    if (!before) return shown;
    if (/^(?:[0-9.]|\\frac\{[0-9])/.test(shown)) return ` \\cdot ${shown}`;
    if ((before.type === "power" ? before.parts[0] : before).type === "call") return `\\,${shown}`;
    return /^(?:\(|\\left)/.test(shown) ? shown : ` ${shown}`;
  }).join("");
}

function powerLatex(base, exponent) {
  const raised = `^{${exponent}}`;
  const circular = base.type === "call" && ["sin", "cos", "tan"].includes(base.name);
  if (circular && /^[0-9]+$/.test(exponent)) return callLatex(base, raised);
  const latex = toLatex(base);
  const simple = ["symbol", "constant"].includes(base.type) && !/\)\}$|^\\frac/.test(latex);
  return (simple || /^[0-9.]+$/.test(latex) ? latex : bracketsLatex(base)) + raised;
}

function callLatex(call, raised) {
  const { name, parts: [argument] } = call;
  if (name === "sqrt") return `\\sqrt{${toLatex(argument)}}`;
  if (name === "abs") return `\\left|${toLatex(argument)}\\right|`;
  const head = (shared.latex.FUNCTION_LATEX[name] ?? `\\operatorname{${name}}`) + raised;
  const greek = argument.type === "symbol" && partition(argument.name, "_")[0] in GREEK;
  return greek && !shared.latex.BRACKETED.includes(name) ? `${head} ${toLatex(argument)}` : head + bracketsLatex(...argumentsOf(call));
}
