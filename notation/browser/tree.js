// notation/tree.py: the expression tree, in the order and the grouping in which it was written.

const numberOf = (text) => ({ type: "number", text, parts: [] });
const symbolOf = (name, order = 0) => ({ type: "symbol", name, order, text: name + "'".repeat(order), parts: [] });
const constantOf = (text) => ({ type: "constant", text, parts: [] });
const negativeOf = (operand) => ({ type: "negative", parts: [operand] });
const sumOf = (parts) => ({ type: "sum", parts });
const productOf = (parts) => ({ type: "product", parts });
const quotientOf = (above, below) => ({ type: "quotient", parts: [above, below] });
const powerOf = (base, exponent) => ({ type: "power", parts: [base, exponent] });
const callOf = (name, argument) => ({ type: "call", name, parts: [argument] });
const derivativeOf = (operand) => ({ type: "derivative", parts: [operand] });
const matrixOf = (rows) => ({ type: "matrix", rows, parts: rows.flat() });

const [ZERO, ONE, DEGREE] = [numberOf("0"), numberOf("1"), constantOf("deg")];

const isNumber = (tree, text) => tree.type === "number" && tree.text === text;
const isMatrix = (tree) => tree.type === "matrix";
const isVector = (matrix) => matrix.rows.length === 1 || matrix.rows[0].length === 1;
const shapeOf = (matrix) => `${matrix.rows.length}x${matrix.rows[0].length}`;
const columnsOf = (matrix) => matrix.rows[0].map((_, column) => matrix.rows.map((row) => row[column]));

const argumentsOf = (call) => (call.name === "atan2" ? call.parts[0].parts : call.parts);

const add = (terms) => (terms.length > 1 ? sumOf(terms) : terms[0] ?? ZERO);
const multiply = (factors) => (factors.length > 1 ? productOf(factors) : factors[0] ?? ONE);

// The same node, with each of its children changed.
function rebuild(tree, change) {
  if (isMatrix(tree)) return matrixOf(tree.rows.map((row) => row.map((entry) => change(entry))));
  return { ...tree, parts: tree.parts.map((part) => change(part)) };
}

// Every node, in the order of writing.
function* walk(tree) {
  const waiting = [tree];
  while (waiting.length) {
    const node = waiting.pop();
    yield node;
    waiting.push(...[...node.parts].reverse());
  }
}

function isVast(tree) {
  const nodes = walk(tree);
  for (let count = 0; count <= LIMITS.characters; count += 1) if (nodes.next().done) return false;
  return true;
}

function substitute(tree, replacements) {
  if (tree.type === "symbol") return replacements.get(tree.text) ?? tree;
  return rebuild(tree, (part) => substitute(part, replacements));
}
