// notation/engineering/forces.py: a free-body diagram, as in `m1: k x1 up, m1 g down`.

const [NEXT_DIRECTION, FIRST_DIRECTION] = [shared.forces.NEXT, shared.forces.FIRST];
const isDashed = (text) => Boolean(pattern(shared.table.DASH).match(text));
const unsizedName = (formula) => Object.keys(shared.table.UNSIZED).find((name) => pattern(shared.table.UNSIZED[name], "i").fullmatch(formula.text));

function readForces(passage, { vocabulary }) {
  const pieces = joinedPieces([...forcePieces(passage, vocabulary.varying)]);
  const taken = vocabulary.names.map((name) => name.toLowerCase());
  const usual = pattern(`${shared.table.NORMAL_FORCE}|${shared.table.WEIGHT}`).all(passage.text);
  const unsized = usual.map(([text]) => nameOf(text)).filter((name) => !taken.includes(name.toLowerCase()));
  const rates = usualRates(vocabulary);
  const wide = widened(vocabulary, [...pieces.map((piece) => piece.name), ...unsized, ...rates.keys(), "g"]);
  const faults = [];
  const read = keepingFaults(pieces, faults, (piece) => ({ ...piece, tree: forceSize(piece.formula, wide) }));
  // A name means its latest definition so far, or else the first one that follows.
  const meanings = new Map([...rates, ...read.filter(({ name }) => name).map(({ name, tree }) => [name, tree]).reverse()]);
  const bodies = new Map();
  for (const { body, name, formula, direction, tree } of read) {
    if (name) meanings.set(name, tree);
    if (name && !direction) continue;
    const others = new Map([...meanings].filter(([other]) => other !== name));
    const size = putIn(putIn(tree, others, formula), undeclared(others, vocabulary), formula);
    bodies.set(body, [...(bodies.get(body) ?? []), { size, direction }]);
  }
  const arrows = [...bodies].flatMap(([body, own]) => own.map((arrow) => arrowValue(body, arrow, vocabulary)));
  return { ...readEach(passage, [...bodies], (each) => [bodyReading(...each)], faults), value: { arrows } };
}

// A normal force or a weight may go by its usual name, which the problem does not declare.
function arrowValue(body, { size, direction }, vocabulary) {
  const names = [...walk(size)].filter(({ type }) => type === "symbol").map(({ name }) => name);
  const isUsual = (shape) => (name) => Boolean(pattern(shape).fullmatch(name)) && !vocabulary.has(name);
  return { body, size: toText(size), direction, isNormal: names.every(isUsual(shared.table.NORMAL_FORCE)), hasWeight: names.some(isUsual(shared.table.WEIGHT)) };
}

function forceSize(formula, vocabulary) {
  if (!formula.text) throw formula.refusal("no force");
  return unsizedName(formula) ? symbolOf(unsizedName(formula)) : parseExpression(formula, vocabulary);
}

function bodyReading(body, arrows) {
  const texts = arrows.map(({ size, direction }) => `${toText(size)} ${direction}`.trim());
  const shown = arrows.map(({ size, direction }) => toLatex(size) + (direction && textLatex(` ${direction}`)));
  return {
    text: (body && `${body}: `) + texts.join(", "),
    latex: [(body && `${labelLatex(body)}\\text{:}\\quad `) + shown.join("\\text{,}\\quad ")],
  };
}

function* forcePieces(passage, varying) {
  const heads = passage.has(":") ? shared.forces.BODY : shared.forces.BARE_BODY;
  const bulleted = isBulleted(passage);
  const waiting = split(passage, shared.forces.SEPARATOR).reverse();
  let [body, heading] = ["", ""];
  for (let count = 0; count < 4 * LIMITS.lines; count += 1) {
    if (!waiting.length) return;
    let line = after(waiting.pop(), shared.table.BULLET, shared.table.WHERE);
    const startsLine = (rstrip(line.source.text.slice(0, line.start), " ").at(-1) ?? "\n") === "\n";
    if (bulleted && startsLine && isDashed(line.text)) line = line.part(1);
    let match = heads.match(line.text);
    if (match && heads === shared.forces.BARE_BODY && (varying.includes(nameOf(match[1])) || line.text === passage.text)) match = null; // a torque M
    if (match && !describes(match[1]) && !isForce(match[1], line.part(endOf(match)))) {
      [body, heading, line] = [nameOf(match[1].trim()) || match[1].trim(), "", line.part(endOf(match))];
    }
    const inner = unwrapped(line, "{[(");
    if (inner !== line && (inner.has("=") || NEXT_DIRECTION.search(inner.text))) {
      waiting.push(...split(inner, shared.forces.SEPARATOR).reverse());
      continue;
    }
    let [formula, direction, rest] = directed(line);
    const first = !direction && FIRST_DIRECTION.match(formula.text); // as in "up: k x1, b x1'"
    if (rest?.text) waiting.push(after(rest, "\\+ "));
    else if (first) [heading, formula] = [directionOf(first[1]), formula.part(endOf(first))];
    if (direction || (formula.text && !shared.forces.NOTHING.fullmatch(formula.text))) {
      yield { body, ...definition(formula), direction: direction || heading };
    }
  }
  throw passage.refusal("many", LIMITS.lines);
}

// The line's first force, its direction, and what follows them.
function directed(whole) {
  if (FIRST_DIRECTION.match(whole.text)?.[0].endsWith(":")) return [whole, ""];
  const label = pattern(shared.table.DESCRIPTION, "i").match(whole.text);
  const line = label?.[0].trimEnd().endsWith(":") ? whole.part(endOf(label)) : whole;
  const first = FIRST_DIRECTION.match(line.text);
  const found = NEXT_DIRECTION.search(line.text, first ? endOf(first) : 0);
  if (!found) return first ? [bareForce(line.part(endOf(first))), directionOf(first[1])] : [bareForce(line), ""];
  const formula = bareForce(before(line.part(0, found.index), shared.table.BEFORE_DIRECTION));
  return [formula, directionOf(found[1]), line.part(endOf(found))];
}

function bareForce(remarked) {
  const formula = before(remarked, shared.table.REMARK);
  return unsizedName(formula) ? formula : after(formula, shared.table.DESCRIPTION);
}

// `k x, left` is one arrow, and both of `k x and b x' left` have that direction.
function joinedPieces(pieces) {
  const kept = [];
  for (const piece of pieces.reverse()) {
    const following = kept.at(-1);
    if (following && !piece.direction && following.body === piece.body) {
      const between = piece.formula.source.text.slice(piece.formula.end, following.formula.start);
      if (!following.formula.text) piece.direction = kept.pop().direction;
      else if (between.trim() === "and" && !piece.name) piece.direction = following.direction;
    }
    kept.push(piece);
  }
  return kept.reverse();
}

// Whether every line of forces begins with a dash, which is then no minus sign.
function isBulleted(passage) {
  const lines = passage.text.split("\n").filter((line) => NEXT_DIRECTION.search(line));
  return lines.length > 1 && lines.every((line) => isDashed(line.trim()));
}

// `k x: left`, or a force that runs on into the next heading.
function isForce(heading, rest) {
  return NEXT_DIRECTION.search(heading)?.index || (!rest.has(":") && FIRST_DIRECTION.fullmatch(rest.text));
}

// Whether a heading names a direction or a force, and so no body.
function describes(heading) {
  return pattern(shared.table.DESCRIPTION, "i").fullmatch(`${heading}:`) || FIRST_DIRECTION.fullmatch(heading);
}

function directionOf(words) {
  const named = Object.entries(shared.table.DIRECTIONS).find(([, shape]) => pattern(shape, "i").fullmatch(words));
  if (named) return named[0];
  const [, sign = "", name = ""] = shared.forces.ALONG.fullmatch(words);
  return `along ${/^(?:-|neg)/i.test(sign) ? "-" : "+"}${nameOf(name)}`;
}
