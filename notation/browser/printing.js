// notation/printers/printing.py: a tree in the plain syntax of keys.

const SIGNED = ["sum", "negative"];
const DIVIDED = [...SIGNED, "quotient"];
const COMPOUND = [...DIVIDED, "product", "power"];

function toText(tree) {
  const [first, ...others] = tree.parts;
  switch (tree.type) {
    case "product":
      return tree.parts.map((factor) => textWithin(factor, DIVIDED)).join("*");
    case "sum":
      return textWithin(first, ["sum"]) + others.map(laterTermText).join("");
    case "negative":
      return `-${textWithin(first, SIGNED)}`;
    case "quotient":
      return `${textWithin(first, DIVIDED)}/${textWithin(others[0], [...DIVIDED, "product"])}`;
    case "power":
      return tree.parts.map((part) => textWithin(part, COMPOUND)).join("^");
    case "call":
      return `${tree.name}(${argumentsOf(tree).map(toText).join(", ")})`;
    case "derivative":
      return `(${toText(first)})'`;
    case "matrix":
      return `[${tree.rows.map(listText).join(", ")}]`;
    default:
      return tree.text;
  }
}

const listText = (trees) => `[${trees.map(toText).join(", ")}]`;
const textWithin = (tree, bracketed) => (bracketed.includes(tree.type) ? `(${toText(tree)})` : toText(tree));

function laterTermText(term) {
  return term.type === "negative" ? ` - ${textWithin(term.parts[0], SIGNED)}` : ` + ${textWithin(term, ["sum"])}`;
}
