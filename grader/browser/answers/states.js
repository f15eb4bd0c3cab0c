// notation/engineering/states.py: a list of states, and a state-space model.

function readStates(passage, { vocabulary }) {
  const named = linesOf(passage, { continued: false }).flatMap((typed) => {
    const count = pattern(shared.table.STATE_COUNT).match(typed.text);
    const line = withoutStatesHeading(count ? typed.part(endOf(count)) : typed);
    return line.text ? [definition(line)] : [];
  });
  if (!named.length) throw engineeringFault(passage, "no vector");
  return listReading(statesOf(named, vocabulary));
}

function readModel(passage, { vocabulary }) {
  const [stated, others, implied] = [new Map(), [], []];
  for (const line of linesOf(passage).map(withoutStatesHeading)) {
    const { name, formula } = definition(line);
    if (shared.table.MATRIX_NAMES.includes(name)) {
      if (stated.has(name)) throw engineeringFault(line, "twice");
      stated.set(name, formula);
    } else if (line.has("=") && pattern(shared.table.RATE_LABEL).fullmatch(split(line, EQUALS)[0].text)) {
      implied.push(...writtenOut(split(line, EQUALS).at(-1)));
    } else if (line.text && !pattern(shared.table.OUTPUT_FORM).fullmatch(formula.text)) {
      others.push({ name, formula });
    }
  }
  const given = new Map([...implied.filter(({ name }) => name).map(({ name, formula }) => [name, formula]), ...stated]);
  if (!given.has("A")) throw engineeringFault(passage, "no A");
  const output = others.findLastIndex(({ name }) => name === "y");
  if (given.has("C") && output >= 0 && others.length > 1) given.set("y", others.splice(output, 1)[0].formula);
  if (!others.some(({ formula }) => isList(formula))) others.push(...implied.filter(({ name }) => !name));
  const readings = [...given].map(([name, formula]) => [name, treeReading(modelMatrix(formula, vocabulary, "buy".includes(name)))]);
  if (others.length) readings.unshift(["x", listReading(statesOf(others, vocabulary))]);
  return joined(readings.map(([name, { text, latex }]) => ({ text: `${name} = ${text}`, latex: [`${name} = ${latex[0]}`] })));
}

const withoutStatesHeading = (line) => after(line, shared.table.BULLET, shared.table.WHERE, shared.table.STATES_HEADING);

// The pieces of `[...] x + [...] u`. The states have no name.
function writtenOut(right) {
  const terms = right.text.startsWith("[") ? split(right, PLUS) : [];
  if (terms.length > 3) return [];
  const pieces = terms.flatMap((term, place) => {
    const end = endOfBracket(term.text);
    const factor = after(term.part(end), "\\*");
    if (place && !(end && factor.text)) return [{ name: "b", formula: term }];
    const isGiven = isList(factor) || (place && !["u", "u(t)"].includes(factor.text));
    return [{ name: place ? "B" : "A", formula: term.part(0, end) }, ...(isGiven ? [{ name: place ? "u" : "", formula: factor }] : [])];
  });
  if (distinct(pieces.map(({ name }) => name)).length < pieces.length) throw engineeringFault(right, "no A");
  return pieces;
}

function endOfBracket(text) {
  let depth = 0;
  return text.startsWith("[") ? [...text].findIndex((letter) => !(depth += (letter === "[") - (letter === "]"))) + 1 : 0;
}

const isList = ({ text }) => text.startsWith("[") || (/^[({]/.test(text) && /[,;]/.test(text));

function modelMatrix(formula, vocabulary, column) {
  if (formula.has("[") || isList(formula)) return parseMatrix(formula, vocabulary, column);
  return matrixOf([[parseExpression(formula, vocabulary)]]);
}

// One vector, whose entries the other lines define; or else a state on each line.
function statesOf(named, vocabulary) {
  const vectors = named.map(({ formula }) => formula).filter(isList);
  const scalars = named.filter(({ formula }) => !isList(formula));
  if (vectors.length > 1) throw engineeringFault(vectors[1], "twice");
  const rates = usualRates(vocabulary);
  const wide = widened(vocabulary, [...scalars.map(({ name }) => name), ...rates.keys()]);
  const trees = scalars.map(({ name, formula }) => [name, parseExpression(formula, wide)]);
  const defined = new Map(trees.filter(([name]) => name));
  const added = new Map([...rates, ...undeclared(defined, vocabulary)]);
  const unnamed = trees.filter(([name]) => !name).map(([, tree]) => tree);
  let states = trees.map(([, tree]) => tree);
  if (vectors.length) {
    const vector = parseMatrix(vectors[0], wide, true);
    if (!isVector(vector) || unnamed.length) throw engineeringFault(vectors[0], "no vector");
    states = vector.parts.map((entry) => substitute(entry, defined));
  } else if (unnamed.some((tree) => defined.has(toText(tree)))) {
    states = unnamed.map((entry) => substitute(entry, defined));
  }
  return states.map((state) => substitute(substitute(state, added), added));
}
