// notation/engineering/states.py: a list of states, and a state-space model.

function readStates(passage, { vocabulary }) {
  const named = statements(passage, false).flatMap((typed) => {
    const count = pattern(shared.table.STATE_COUNT, "i").match(typed.text);
    const line = count ? withoutStatesHeading(typed.part(endOf(count))) : typed;
    return line.text ? [modelDefinition(line)] : [];
  });
  if (!named.length) throw passage.refusal("no states");
  return listReading(new StateNames(named, vocabulary).states());
}

function readModel(passage, form) {
  const { vocabulary } = form;
  const { stated, remaining, implied } = sortedStatements(passage);
  const given = new Map([
    ...implied.filter(({ name }) => name).map(({ name, formula }) => [name, [formula]]),
    ...[...stated].filter(([, rows]) => rows.length),
  ]);
  if (!given.has("A")) throw passage.refusal("no A");
  const others = remaining.filter(({ formula }) => formula.text);
  // The first vector is that of the states, even if it is called y.
  const output = others.findLastIndex(({ name, formula }, place) => name === "y" && (place || !isList(formula) || formula.start >= given.get("C")?.[0].start));
  if (given.has("C") && output >= 0) given.set("y", [others.splice(output, 1)[0].formula]);
  if (!others.some(({ formula }) => isList(formula))) others.push(...implied.filter(({ name }) => !name).slice(0, 1));
  const inputs = (given.get("u") ?? []).filter((formula) => !isList(formula)).map((formula) => ({ name: "u", formula }));
  const names = new StateNames(form.any_states && arePlaceholders(others, vocabulary) ? [] : others, vocabulary, inputs);
  const typedGains = names.stacked(given.get("A"), false, 0);
  const size = typedGains.rows.length;
  const gains = size === 1 ? names.fitted(given.get("A"), typedGains, 1) : typedGains;
  const oneInput = given.has("u") && names.stacked(given.get("u"), true, gains.rows.length).rows.flat().length === 1;
  function matrix(name, rows) {
    if (name === "A") return gains;
    const typed = names.stacked(rows, (oneInput ? "buyBD" : "buy").includes(name), size);
    if (name === "b" && hasNode(typed, (node) => node.type === "symbol" && vocabulary.varies(node.name))) return names.fitted(rows, typed, size);
    const isOne = name === "C" || ("bBD".includes(name) && (given.has("u") ? oneInput : form.one_input));
    return size === 1 && isOne ? names.fitted(rows, typed, 1) : typed;
  }
  const readings = [...given].map(([name, rows]) => [name, treeReading(matrix(name, rows))]);
  const states = names.states(size);
  if (states.length) readings.unshift(["x", listReading(states)]);
  const heading = (name) => (name === "x" ? "\\text{states: }" : `${name} = `);
  return joined(readings.map(([name, { text, latex }]) => ({ text: `${name} = ${text}`, latex: [heading(name) + latex[0]] })));
}

// Whether the states are only listed, as x = [x1, x2], by names that stand for nothing.
function arePlaceholders(named, vocabulary) {
  const lists = named.map(({ formula }) => formula).filter(isList);
  if (lists.length !== 1 || !pattern(shared.table.PLACEHOLDERS).fullmatch(lists[0].text)) return false;
  const wide = widened(vocabulary, [...named.filter(({ formula }) => !isList(formula)).map(({ name }) => name), ...usualRates(vocabulary).keys()]);
  return !attempt(() => parseMatrix(lists[0], wide, true));
}

// The matrices that are stated, whole or row by row; those that an equation implies; and the rest.
function sortedStatements(passage) {
  const [stated, remaining, implied] = [new Map(), [], []];
  let last = "";
  for (const line of statements(passage, true)) {
    let { name, formula } = modelDefinition(line);
    const label = line.has("=") ? split(line, EQUALS)[0].text : "";
    if (name === "a" && isList(formula)) name = "A";
    if (shared.table.MATRIX_NAMES.includes(name)) {
      if (stated.has(name)) throw line.refusal("twice");
      stated.set(name, formula.text ? [formula] : []);
    } else if (stated.has(last) && !name && !label && line.text.startsWith("[")) {
      name = last;
      stated.get(name).push(line);
    } else if (pattern(shared.table.RATE_LABEL).fullmatch(label)) {
      implied.push(...writtenOut(split(line, EQUALS).at(-1), "A", "B"));
    } else if (name === "y" && /^\*? ?[[a-z]/.test(afterBracket(formula).text)) {
      implied.push(...writtenOut(formula, "C", "D"));
    } else if (!pattern(shared.table.START_LABEL).fullmatch(label) && !pattern(shared.table.OUTPUT_FORM).fullmatch(formula.text)) {
      remaining.push({ name, formula });
    }
    last = name;
  }
  return { stated, remaining, implied };
}

function statements(passage, continued) {
  const pieces = linesOf(passage, { continued }).flatMap((line) => split(line, shared.states.SEPARATOR));
  return pieces.map((piece) => before(withoutStatesHeading(piece), shared.table.REMARK));
}

const withoutStatesHeading = (line) => after(line, shared.table.BULLET, shared.table.WHERE, shared.table.STATES_HEADING);

function modelDefinition(line) {
  const label = pattern(shared.table.MATRIX_LABEL).match(line.text);
  return label ? { name: label[1], formula: split(line.part(endOf(label)), EQUALS).at(-1) } : definition(line);
}

// The pieces of `[...] x + [...] u`. The states have no name.
function writtenOut(right, gains, drive) {
  if (!right.text.startsWith("[")) return [];
  const [leading, ...terms] = split(right, PLUS);
  const [first, ...signed] = split(leading, MINUS);
  const pieces = [{ name: gains, formula: first.part(0, endOfBracket(first.text)) }];
  const states = afterBracket(first);
  if (isList(states)) pieces.push({ name: "", formula: states });
  else if (!pattern(`\\{?${shared.table.NAME}\\}?(?:\\(t\\))?`).fullmatch(states.text)) return [];
  const factor = terms.length === 1 && !signed.length ? afterBracket(terms[0]) : null;
  if (factor?.text) {
    pieces.push({ name: drive, formula: terms[0].part(0, endOfBracket(terms[0].text)) });
    if (!["u", "u(t)"].includes(factor.text)) pieces.push({ name: "u", formula: factor });
  } else if (terms.length || signed.length) {
    pieces.push({ name: gains === "A" ? "b" : drive, formula: after(right.part(first.end - right.start), "\\+") });
  }
  return pieces;
}

// What multiplies the matrix with which a term begins.
function afterBracket(term) {
  const end = endOfBracket(term.text);
  return end && !/^['^]/.test(term.text.slice(end)) ? after(term.part(end), "\\*") : term.part(0, 0);
}

function endOfBracket(text) {
  let depth = 0;
  return text.startsWith("[") ? [...text].findIndex((letter) => !(depth += (letter === "[") - (letter === "]"))) + 1 : 0;
}

const isList = ({ text }) => text.startsWith("[") || (/^[({]/.test(text) && /[,;]/.test(text));

// The states' lines, and what the names that they bring in mean.
class StateNames {
  constructor(named, vocabulary, inputs = []) {
    const vectors = named.map(({ formula }) => formula).filter(isList);
    const scalars = named.filter(({ formula }) => !isList(formula));
    if (vectors.length > 1) throw vectors[1].refusal("twice");
    const [rates, spelt] = [usualRates(vocabulary), [...scalars, ...inputs]];
    this.wide = widened(vocabulary, [...spelt.map(({ name }) => name), ...rates.keys()]);
    const trees = spelt.map(({ name, formula }) => [name, parseExpression(formula, this.wide)]);
    this.trees = trees.slice(0, scalars.length);
    this.defined = new Map(trees.filter(([name]) => name));
    this.added = new Map([...rates, ...undeclared(this.defined, vocabulary)]);
    this.hasVector = vectors.length > 0;
    this.place = vectors[0] ?? scalars[0]?.formula;
  }

  // One vector, whose entries the other lines define; or else a state on each line.
  states(size = 0) {
    const { place, defined } = this;
    if (!place) return [];
    const varies = (tree) => [...walk(tree)].some((node) => node.type === "symbol" && this.wide.varies(node.name));
    const unnamed = this.trees.filter(([name]) => !name).map(([, tree]) => tree);
    let states;
    if (this.hasVector) {
      let vector = parseMatrix(place, this.wide, true, "signals");
      if (size === 1 && !/[,;\n]/.test(place.text)) vector = this.fitted([place], vector, 1);
      if (!isVector(vector) || unnamed.length) throw place.refusal("no states");
      states = vector.parts.map((entry) => putIn(entry, defined, place));
    } else if (unnamed.some((tree) => defined.has(toText(tree)))) {
      states = unnamed.map((entry) => putIn(entry, defined, place));
    } else {
      states = this.trees.filter(([name, tree]) => !name || varies(tree)).map(([, tree]) => tree);
    }
    const isRow = states.length === 1 && states[0].type === "product" && !place.has("*") && states[0].parts.every(varies);
    return (isRow ? states[0].parts : states).map((state) => this.meant(state, place));
  }

  // `size` is that of an identity matrix.
  stacked(rows, column, size) {
    const [{ text }] = rows;
    if (size && pattern(shared.table.IDENTITY).fullmatch(text) && !this.wide.has(nameOf(text))) {
      const places = [...Array(size).keys()];
      return matrixOf(places.map((row) => places.map((other) => (row === other ? ONE : ZERO))));
    }
    if (pattern(shared.table.ZEROS).fullmatch(text)) return matrixOf([[ZERO]]);
    const found = rows.flatMap((piece) => this.matrix(piece, column).rows);
    if (found.some((row) => row.length !== found[0].length)) throw rows[0].refusal("rows");
    return rebuild(matrixOf(found), (entry) => this.meant(entry, rows[0]));
  }

  // The matrix with spaces read as products, if only that leaves the wanted entries.
  fitted(rows, typed, wanted) {
    if (typed.parts.length <= wanted || rows.length > 1) return typed;
    const found = attempt(() => parseMatrix(rows[0], this.wide, true, wanted === 1 ? "nothing" : "signals"));
    return found?.parts.length === wanted ? rebuild(found, (entry) => this.meant(entry, rows[0])) : typed;
  }

  matrix(formula, column) {
    if (!formula.has("[") && !isList(formula)) return matrixOf([[parseExpression(formula, this.wide)]]);
    return attempt(() => parseMatrix(formula, this.wide, column), (fault) => {
      const other = attempt(() => parseMatrix(formula, this.wide, !column));
      if (!other) throw fault;
      return other;
    });
  }

  meant(tree, place) {
    return putIn(putIn(tree, this.added, place), this.added, place);
  }
}
