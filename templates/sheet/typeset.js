// The LaTeX that the reader prints, as MathML. An unknown command is shown as it stands.

const ACCENTS = { dot: ".", ddot: "..", dddot: "...", hat: "^", bar: "¯" };
const GAPS = { ",": 0.17, ":": 0.22, ";": 0.28, " ": 0.33, "!": 0, quad: 1, qquad: 2 };
const FRAMES = { bmatrix: "bracketed", pmatrix: "rounded" };
const TIGHT = { lspace: "0", rspace: "0" };
const ROW_ENDS = ["}", "&", "\\\\", "\\right", "\\end"];

function typeset(latex) {
  const tokens = (latex.match(/\\[A-Za-z]+|\\.|./gsu) || []).reverse();
  const math = mathElement("math", { displaystyle: "true" });
  while (tokens.length) {
    math.append(mathRow(tokens));
    tokens.pop();
  }
  return math;
}

// MathML does not wrap, so a line is cut where a narrow screen may break it: at a gap, and before
// each sign that no bracket encloses.
function typesetLine(latex) {
  const pieces = [[]];
  let depth = 0;
  for (const item of [...typeset(latex).children].flatMap((row) => [...row.children])) {
    if (item.localName === "mo") depth += "([".includes(item.textContent) - ")]".includes(item.textContent);
    const isSign = item.matches("mo:not([form])") && "+−=".includes(item.textContent);
    if (isSign) item.setAttribute("form", "infix");
    if (isSign && !depth) pieces.push([]);
    pieces.at(-1).push(item);
    if (item.matches("mspace[width='1em']")) pieces.push([]);
  }
  const set = (items) => mathElement("math", { displaystyle: "true" }, mathElement("mrow", {}, ...items));
  return element("div", { class: "line" }, ...pieces.map(set));
}

function peek(tokens) {
  while (tokens.length && !tokens[tokens.length - 1].trim()) tokens.pop();
  return tokens[tokens.length - 1];
}

function mathRow(tokens) {
  const row = mathElement("mrow");
  while (peek(tokens) && !ROW_ENDS.includes(peek(tokens))) {
    const afterOperand = row.lastChild && !row.lastChild.matches("mo:not(.close)");
    let item = mathItem(tokens, true);
    if (item.textContent === "−" && !afterOperand) item.setAttribute("form", "prefix");
    const scripts = {};
    while (["_", "^"].includes(peek(tokens))) scripts[tokens.pop()] = mathItem(tokens);
    const present = [scripts._, scripts["^"]].filter(Boolean);
    const tag = present.length === 2 ? "msubsup" : scripts._ ? "msub" : "msup";
    if (present.length) item = mathElement(tag, {}, item, ...present);
    row.append(item);
  }
  return row;
}

function mathItem(tokens, wholeNumbers = false) {
  peek(tokens);
  let token = tokens.pop() ?? "";
  if (token === "{") {
    const row = mathRow(tokens);
    tokens.pop();
    return row;
  }
  if (token.startsWith("\\")) return mathCommand(token.slice(1), tokens);
  if (/\d/.test(token)) {
    while (wholeNumbers && /^[\d.]$/.test(tokens[tokens.length - 1])) token += tokens.pop();
    return mathElement("mn", {}, token);
  }
  if (/\p{L}/u.test(token)) return mathElement("mi", {}, token);
  if ("([".includes(token)) return mathSymbol(token, "open");
  if (")]|/'".includes(token)) return mathSymbol(token.replace("'", "′"), "close");
  return mathElement("mo", {}, token.replace("-", "−"));
}

function mathSymbol(text, role) {
  if (role === "letter") return mathElement("mi", {}, text);
  if (role === "ordinary") return mathElement("mi", { mathvariant: "normal" }, text);
  if (role === "open" || role === "close") return mathElement("mo", { ...TIGHT, stretchy: "false", class: role }, text);
  if (role === "function" || role === "limit") return mathElement("mo", { lspace: "0.17em", rspace: "0.12em" }, text);
  return mathElement("mo", {}, text);
}

function words(tokens) {
  let text = "";
  let depth = 0;
  do {
    const token = tokens.pop();
    depth += (token === "{") - (token === "}");
    if (token === "{" || token === "}") continue;
    const name = token.slice(1);
    if (!token.startsWith("\\")) text += token;
    else if (Object.hasOwn(GAPS, name)) text += " ";
    else text += Object.hasOwn(SYMBOLS, name) ? SYMBOLS[name][0] : name;
  } while (depth > 0 && tokens.length);
  return text.replaceAll(" ", "\u00a0");
}

function mathCommand(name, tokens) {
  const argument = () => mathItem(tokens);
  if (Object.hasOwn(SYMBOLS, name)) return mathSymbol(...SYMBOLS[name]);
  if (Object.hasOwn(GAPS, name)) return mathElement("mspace", { width: `${GAPS[name]}em` });
  if (Object.hasOwn(ACCENTS, name)) {
    return mathElement("mover", { accent: "true" }, argument(), mathElement("mtext", { class: "accent" }, ACCENTS[name]));
  }
  switch (name) {
    case "frac": case "dfrac": case "tfrac":
      return mathElement("mfrac", {}, argument(), argument());
    case "sqrt":
      return mathElement("msqrt", {}, argument());
    case "text":
      return mathElement("mtext", {}, words(tokens));
    case "operatorname":
      return mathSymbol(words(tokens), "function");
    case "mathit": case "mathbf": case "boldsymbol":
      return argument();
    case "mathrm": {
      const body = mathElement("mrow", {}, argument());
      for (const letter of body.querySelectorAll("mi")) letter.setAttribute("mathvariant", "normal");
      return body;
    }
    case "left": {
      const fence = () => mathElement("mo", TIGHT, argument().textContent.replace(".", ""));
      const [opening, body] = [fence(), mathRow(tokens)];
      tokens.pop();
      const closing = fence();
      // Chromium leaves a gap beside a stretchy bracket, so only those that must grow are.
      for (const side of [opening, closing]) side.setAttribute("stretchy", Boolean(body.querySelector("mfrac, mtable")));
      return mathElement("mrow", {}, opening, body, closing);
    }
    case "begin":
      return mathTable(words(tokens), tokens);
    default:
      return mathElement("mtext", {}, `\\${name}`);
  }
}

function mathTable(name, tokens) {
  const table = mathElement("mtable", { class: name }, mathElement("mtr"));
  for (;;) {
    table.lastChild.append(mathElement("mtd", {}, mathRow(tokens)));
    const end = tokens.pop();
    if (end === "\\\\") table.append(mathElement("mtr"));
    else if (end !== "&") break;
  }
  if (tokens.length) words(tokens);
  return mathElement("mrow", { class: FRAMES[name] ?? "" }, table);
}

// A name such as theta_1 or x_2', as it is printed in the problem.
function typesetName(name) {
  const [, stem, index, primes] = name.match(/^([^_']*)_?([^']*)('*)/);
  const spelt = (word) => (SYMBOLS[word]?.[1] === "letter" || /^[A-Z]/.test(word) && Object.hasOwn(SYMBOLS, word)
    ? `\\${word}` : word.length > 1 ? `\\text{${word.replaceAll("_", " ")}}` : word);
  if (stem.length > 1 && !Object.hasOwn(SYMBOLS, stem)) return element("code", {}, name);
  return typeset(spelt(stem) + (index ? `_{${spelt(index)}}` : "") + primes);
}
