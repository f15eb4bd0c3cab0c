// notation/engineering/blocks.py: a block diagram's blanks (`G1 = 1/m`) or signals (`v = int(a)`).

const INTEGRAL = symbolOf("int");

function readBlocks(passage, { vocabulary }) {
  const faults = [];
  const lines = linesOf(passage, { continued: false });
  const named = keepingFaults(lines, faults, (line) => namedSignal(after(line, shared.table.BULLET), vocabulary));
  const own = widened(vocabulary, named.map(({ symbol }) => symbol.name));
  const integrals = (tree) => shared.table.INTEGRALS.map((name) => [name, tree]);
  const operators = undeclared([...integrals(INTEGRAL), ["s", quotientOf(ONE, INTEGRAL)], ["dt", ONE]], own);
  // An integrator is shown as it was typed, and not as the factor that it is read as.
  const signs = undeclared(integrals({ ...INTEGRAL, latex: "\\int" }), own);
  const wide = new Vocabulary([...own.symbols, ...operators.keys()], own.varying);
  return readEach(passage, named.filter(({ formula }) => formula.text), ({ symbol, formula }) => {
    const tree = signalFormula(formula, wide);
    const text = toText(substitute(tree, operators));
    const sign = /^S_[0-9]+$/.test(symbol.name) && /^-?1$/.test(text) && (text === "1" ? "+" : "-");
    const called = text.replace(/\bint\*([A-Za-z]\w*'*)(?![\w*^(])/g, "int($1)").replaceAll("int*(", "int(");
    const shown = sign ? `{${sign}}` : toLatex(substitute(tree, signs));
    return [{ text: `${symbol.text} = ${sign || called}`, latex: [`${toLatex(symbol)} = ${shown}`] }];
  }, faults);
}

function namedSignal(line, vocabulary) {
  const [label, ...members] = split(line, shared.blocks.DEFINES);
  if (!members.length) throw engineeringFault(line, "no name");
  const known = attempt(() => parseExpression(label, vocabulary));
  const name = nameOf(label.text);
  if (vocabulary.symbols.includes(name)) throw engineeringFault(label, "constant");
  if (known?.type === "symbol" && (known.order || !name)) return { symbol: known, formula: members.at(-1) };
  if (!name) throw engineeringFault(line, "no name");
  return { symbol: symbolOf(name), formula: members.at(-1) };
}

function signalFormula(formula, vocabulary) {
  const sign = shared.table.SIGNS[strip(formula.text, "'()").toLowerCase()];
  const tree = parseExpression(sign ? passageOf(sign) : formula, vocabulary);
  const terms = [...walk(tree)].flatMap((node) => (node.type === "sum" ? node.parts : []));
  for (const term of terms) {
    const names = [...walk(term)].filter((node) => node.type === "symbol").map((node) => node.name);
    if (names.includes("dt") && !shared.table.INTEGRALS.some((name) => names.includes(name))) throw engineeringFault(formula, "integrand");
  }
  return tree;
}
