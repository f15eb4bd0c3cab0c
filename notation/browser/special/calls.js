// notation/special/calls.py: the functions that programmers call, as ordinary trees.

function callTree(name, given) {
  const [first, last, two] = [given[0], given.at(-1), numberOf("2")];
  if (name === "pow") return powerOf(first, last);
  if (name === "nthroot" || name === "cbrt") return powerOf(first, quotientOf(ONE, given[1] ?? numberOf("3")));
  if (name === "hypot") return callOf("sqrt", sumOf([powerOf(first, two), powerOf(last, two)]));
  if (name === "atan2") return callOf(name, quotientOf(first, last));
  if (name === "log2" || (name === "ln" && given[1])) {
    const base = given[1] ?? two;
    return isNumber(base, "10") ? callOf("log10", first) : quotientOf(callOf("ln", first), callOf("ln", base));
  }
  return name === "deg2rad" || name === "rad2deg" ? first : callOf(name, first);
}

const hasNode = (tree, test) => [...walk(tree)].some(test);
const isComplex = (tree) => hasNode(tree, ({ type, text }) => type === "constant" && shared.spellings.IMAGINARY.includes(text));

// A symbol is an angle, in whatever unit.
function numbersAsDegrees(angle) {
  if (!hasNode(angle, ({ type }) => type === "symbol")) return productOf([angle, DEGREE]);
  return SIGNED.includes(angle.type) ? rebuild(angle, numbersAsDegrees) : angle;
}
