// notation/engineering/blocks.py: a block diagram's blanks (`G1 = 1/m`) or signals (`v = int(a)`).

const INTEGRAL = symbolOf("int");

function readBlocks(passage, form) {
  const vocabulary = widened(form.vocabulary, form.signals ?? []);
  const faults = [];
  const lines = linesOf(passage, { continued: false })
    .flatMap((line) => split(line, shared.blocks.NEXT))
    .map((piece) => before(after(piece, shared.table.BULLET, shared.table.BLOCKS_HEADING), shared.table.COMMENT));
  const named = keepingFaults(lines.filter((line) => line.text), faults, (line) => namedSignals(line, vocabulary)).flat();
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

// `S2 = S3 = -` fills two blanks, and `G1 1/m` one.
function namedSignals(line, vocabulary) {
  let labels = split(line, shared.blocks.DEFINES);
  let formula = labels.pop();
  const blank = !labels.length && pattern(`${shared.table.BLANK} `).match(line.text);
  if (blank) [labels, formula] = [[line.part(0, endOf(blank))], line.part(endOf(blank))];
  if (!labels.length) throw line.refusal("no signal");
  if (!labels.every((label) => pattern(shared.table.BLANK).fullmatch(label.text))) labels = labels.slice(0, 1);
  return labels.map((label) => ({ symbol: signalOf(label, vocabulary), formula }));
}

function signalOf(label, vocabulary) {
  const known = attempt(() => parseExpression(label, vocabulary));
  const name = nameOf(label.text);
  if (vocabulary.symbols.includes(name)) throw label.refusal("constant signal");
  if (known?.type === "symbol" && (known.order || !name)) return known;
  if (!name) throw label.refusal("no signal");
  return symbolOf(name);
}

function signalFormula(formula, vocabulary) {
  const sign = shared.table.SIGNS[strip(formula.text, "'()").toLowerCase()];
  const tree = parseExpression(sign ? passageOf(sign) : formula, vocabulary);
  const terms = [...walk(tree)].flatMap((node) => (node.type === "sum" ? node.parts : []));
  for (const term of terms) {
    const names = [...walk(term)].filter((node) => node.type === "symbol").map((node) => node.name);
    if (names.includes("dt") && !shared.table.INTEGRALS.some((name) => names.includes(name))) throw formula.refusal("integrand");
  }
  return tree;
}
