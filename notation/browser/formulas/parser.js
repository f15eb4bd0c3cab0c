// notation/parser.py: a passage as an expression, a matrix or equations.

function parseExpression(passage, vocabulary, sign = "") {
  const tokens = tokensOf(passage, vocabulary, sign).filter((token) => token.kind !== "\n");
  return parseWhole(new Parser(tokens, passage.source, vocabulary));
}

function parseMatrix(passage, vocabulary, column, spaces) {
  const tree = withMatrices(passage, vocabulary, true, column, spaces);
  if (!isMatrix(tree)) throw passage.refusal("no matrix");
  return tree;
}

// What one line states: one equation, or more if it is a chain or has matrices.
function parseEquations(line, vocabulary) {
  const parse = /[;,]/.test(line.text) ? withMatrices : parseExpression;
  const others = split(line, EQUALS).map((member) => parse(member, vocabulary));
  const last = others.pop();
  if (!others.length) throw line.refusal("no equation");
  const stated = others.flatMap((other) => {
    if (!isMatrix(other) && !isMatrix(last)) return [[other, last]];
    if (isMatrix(other) && isNumber(last, "0")) return other.parts.map((entry) => [entry, ZERO]);
    if (!isMatrix(other) || !isMatrix(last) || shapeOf(other) !== shapeOf(last)) throw line.refusal("shapes");
    return other.parts.map((entry, place) => [entry, last.parts[place]]);
  });
  if (stated.length > LIMITS.lines) throw line.refusal("many", LIMITS.lines);
  return stated;
}

function withMatrices(passage, vocabulary, expected = false, column = false, spaces = "entries") {
  const transposed = shared.parser.TRANSPOSE.search(passage.text);
  const tokens = tokensOf(transposed ? passage.part(0, transposed.index) : passage, vocabulary);
  if (transposed) tokens.splice(-1, 0, tokenOf("'", "'", tokens.at(-1).at, false));
  const parser = Object.assign(new MatrixParser(rowEndsOnly(tokens), passage.source, vocabulary), { expected, column, spaces });
  try {
    return workedOut(parseWhole(parser));
  } catch (fault) {
    throw fault instanceof ShapeError ? passage.refusal("shapes") : fault;
  }
}

// A new line ends a row only after a value, and directly inside square brackets.
function rowEndsOnly(tokens) {
  const [kept, brackets] = [[], []];
  for (const token of tokens) {
    if (["(", "[", "{"].includes(token.kind)) brackets.push(token.kind);
    else if ([")", "]", "}"].includes(token.kind)) brackets.pop();
    else if (token.kind === "\n" && (brackets.at(-1) !== "[" || ["[", "+", "*"].includes(kept.at(-1).kind))) continue;
    kept.push(token);
  }
  return kept;
}

function parseWhole(parser) {
  const tree = parser.between(0, parser.stop);
  let height = 0;
  for (let level = [tree]; level.length; level = level.flatMap((node) => node.parts)) height += 1;
  if (parser.tokens.length > LIMITS.height && height > LIMITS.height) throw parser.source.refusal(parser.tokens[0].at, "deep");
  return tree;
}
