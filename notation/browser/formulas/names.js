// notation/names.py: the names of a problem, and the ways in which each may be spelt.

const GREEK_NAMES = new Map(Object.entries(GREEK).map(([name, letter]) => [letter, name]));
const speltOut = (text) => [...text].map((letter) => GREEK_NAMES.get(letter) ?? letter).join("");

// One spelling for each name: m1, m_1 and m_{1} are all m_1. What is no name gives nothing.
function canonicalName(name) {
  const match = shared.names.NAME.fullmatch(speltOut(name.trim().replace(/[{}\\]/g, "")));
  return match ? match.slice(1).filter(Boolean).join("_") : "";
}

// Matches the name however it is spelt. Its groups hold the marks of a derivative.
function namePattern(name) {
  const either = (word) => (word in GREEK ? `(?:${word}|${GREEK[word]})` : word);
  const rates = shared.names.RATES;
  let [letter, subscript] = partition(name, "_");
  if (!subscript && !(letter in GREEK)) {
    const greek = Object.keys(GREEK).find((each) => letter.startsWith(each)) ?? letter[0];
    [letter, subscript] = [greek, letter.slice(greek.length)];
  }
  if (!subscript) return either(letter) + rates;
  const below = subscript.split("_").map(either).join("[_,]?");
  return `${either(letter)}${rates}(?:_?${below}|_\\{${below}\\})${rates}`;
}

class Vocabulary {
  // The names are canonical already.
  constructor(symbols = [], varying = [], imaginary = false, raisedOrders = false) {
    this.varying = distinct(varying).filter((name) => name !== "t");
    this.symbols = distinct(symbols).filter((name) => !this.varying.includes(name));
    this.names = [...this.symbols, ...this.varying];
    this.imaginary = imaginary;
    this.deviations = this.varying.filter((name) => name[0] === "d" && this.varying.includes(name.slice(1)));
    this.raisedOrders = raisedOrders;
  }

  has(name) {
    return this.names.includes(name);
  }

  varies(name) {
    return this.varying.includes(name);
  }
}
