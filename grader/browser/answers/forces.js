// notation/engineering/forces.py: a free-body diagram, as in `m1: k x1 up, m1 g down`.

function readForces(passage, { vocabulary }) {
  const pieces = [...forcePieces(passage)];
  const normals = pattern(shared.table.NORMAL_FORCE).all(passage.text).map(([text]) => nameOf(text));
  const rates = usualRates(vocabulary);
  const wide = widened(vocabulary, [...pieces.map((piece) => piece.name), ...normals, ...rates.keys(), "g"]);
  const faults = [];
  const read = keepingFaults(pieces, faults, (piece) => {
    if (!piece.formula.text) throw engineeringFault(piece.formula, "no force");
    return { ...piece, tree: parseExpression(piece.formula, wide) };
  });
  // A name means its latest definition so far, or else the first one that follows.
  const meanings = new Map([...rates, ...read.filter(({ name }) => name).map(({ name, tree }) => [name, tree]).reverse()]);
  const bodies = new Map();
  for (const { body, name, direction, tree } of read) {
    if (name) meanings.set(name, tree);
    if (name && !direction) continue;
    const others = new Map([...meanings].filter(([other]) => other !== name));
    const size = substitute(substitute(tree, others), undeclared(others, vocabulary));
    bodies.set(body, [...(bodies.get(body) ?? []), { size, direction }]);
  }
  return readEach(passage, [...bodies], (each) => [bodyReading(...each)], faults);
}

function bodyReading(body, arrows) {
  const texts = arrows.map(({ size, direction }) => `${toText(size)} ${direction}`.trim());
  const shown = arrows.map(({ size, direction }) => toLatex(size) + (direction && textLatex(` ${direction}`)));
  return {
    text: (body && `${body}: `) + texts.join(", "),
    latex: [(body && `${labelLatex(body)}\\text{:}\\quad `) + shown.join("\\text{,}\\quad ")],
  };
}

function* forcePieces(passage) {
  const [LAST, FIRST] = [shared.forces.LAST, shared.forces.FIRST];
  let [body, heading] = ["", ""];
  for (const typed of listed(passage)) {
    let line = after(typed, shared.table.BULLET, shared.table.WHERE);
    const match = shared.forces.BODY.match(line.text);
    if (match && !describes(match[1])) {
      [body, heading, line] = [nameOf(match[1].trim()) || match[1].trim(), "", line.part(endOf(match))];
    }
    if (!line.has(":") || !FIRST.fullmatch(partition(line.text, ":")[0])) line = after(line, shared.table.DESCRIPTION);
    line = line.part(0, rstrip(line.text, ".").length);
    const remark = shared.forces.REMARK.search(line.text);
    const described = remark && line.part(0, remark.index);
    if (remark && (LAST.search(described.text) || !LAST.search(line.text))) line = described;
    let direction = "";
    const [last, first] = [LAST.search(line.text), FIRST.match(line.text)];
    if (last) {
      [direction, line] = [directionOf(last[1]), after(line.part(0, last.index), shared.table.DESCRIPTION)];
    } else if (first) {
      [direction, line] = [directionOf(first[1]), line.part(endOf(first))];
      if (first[0].endsWith(":")) [heading, direction] = [direction, ""]; // as in "up: k x1, b x1'"
    }
    if (direction || (line.text && !shared.forces.NOTHING.fullmatch(line.text))) {
      yield { body, ...definition(line), direction: direction || heading };
    }
  }
}

// Whether a heading names a direction or a force, and so no body.
function describes(heading) {
  return pattern(shared.table.DESCRIPTION, "i").fullmatch(`${heading}:`) || shared.forces.FIRST.fullmatch(heading);
}

function directionOf(words) {
  const named = Object.entries(shared.table.DIRECTIONS).find(([, shape]) => pattern(shape, "i").fullmatch(words));
  if (named) return named[0];
  const [, sign = "", name] = shared.forces.ALONG.fullmatch(words);
  return `along ${/^(?:-|neg)/i.test(sign) ? "-" : "+"}${nameOf(name) || name}`;
}
