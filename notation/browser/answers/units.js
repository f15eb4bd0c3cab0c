// notation/units.py: reading and printing a unit, which is a list of symbols and their exponents.

function unitHalves(unit, raised, joiner) {
  const shown = (power) => (Object.is(power, -0) ? "-0" : Number(power.toPrecision(6)));
  const product = (powers) => powers.map(([symbol, power]) => (power === 1 ? symbol : raised(symbol, shown(power)))).join(joiner);
  const above = product(unit.filter(([, power]) => power >= 0));
  const below = raisedUnit(unit.filter(([, power]) => power < 0), -1);
  if (!below.length) return above;
  return `${above || 1}/${below.length > 1 ? `(${product(below)})` : product(below)}`;
}

const unitText = (unit) => unitHalves(unit, (symbol, power) => `${symbol}^${power}`, "*");

function unitLatex(unit) {
  const plain = unitHalves(unit, (symbol, power) => `${symbol}^{${power}}`, "\\cdot ");
  const scaled = plain.replace(/deg(?=[CF])/g, "{}^\\circ ").replaceAll("delta_", "\\Delta");
  return `\\mathrm{${scaled.replace(/\bu(?=[A-Za-z])/g, "\\mu ").replaceAll("ohm", "\\Omega ")}}`;
}

function unitOf(passage) {
  const tokens = shared.units.TOKEN.all(passage.text);
  if (tokens.length > shared.units.MOST_TOKENS) throw passage.refusal("broken unit");
  if (!tokens.length) return [];
  const parser = new UnitParser(passage, tokens);
  const unit = parser.product();
  if (tokens.length || unit.some(([, power]) => Math.abs(power) > 9)) throw parser.refusal();
  return unit;
}

// The dimensions that the grader may give a unit: it also takes lb as a force, and C and F as degrees.
function dimensionsOf(unit) {
  const dimension = (meant) => shared.unitTable.BASES.map((_, base) =>
    unit.reduce((sum, [symbol, power]) => sum + power * shared.unitTable.UNITS[meant[symbol] ?? symbol][1][base], 0)).join();
  return [{}, { lb: "lbf" }, { C: "degC", F: "degF" }].map(dimension);
}

const raisedUnit = (unit, exponent) => unit.map(([symbol, power]) => [symbol, power * exponent]);

// A known unit wins. Otherwise the word may be several, run together.
function unitSymbols(word) {
  const known = (each) => shared.unitTable.SYMBOLS[each] ?? shared.unitTable.WORDS[each.toLowerCase()];
  if (known(word)) return [known(word)];
  const symbols = [];
  let rest = word;
  while (rest && symbols.length < 4) {
    const first = shared.unitTable.GLUED.find((symbol) => rest.startsWith(symbol));
    if (!first) return [];
    symbols.push(known(first));
    rest = rest.slice(first.length);
  }
  return rest || distinct(symbols).length < symbols.length ? [] : symbols;
}

class UnitParser {
  // The tokens are those still to be read.
  constructor(passage, tokens) {
    Object.assign(this, { passage, tokens });
  }

  get next() {
    return this.tokens[0]?.[0] ?? "";
  }

  get index() {
    return this.tokens.length ? this.passage.start + this.tokens[0].index : this.passage.end;
  }

  refusal() {
    const { source } = this.passage;
    return [FAULT, "±", "∓", "<", ">"].includes(this.next) ? strayCharacter(source, this.index) : source.refusal(this.index, "broken unit");
  }

  startsFactor() {
    return this.next in BRACKETS || Boolean(this.tokens[0]?.[1]);
  }

  product() {
    const divides = () => this.next === "/" || this.next === "per";
    const one = this.next === "1" && this.tokens.shift();
    const unit = one || divides() ? [] : this.factor();
    for (;;) {
      const below = divides();
      if (below || shared.units.TIMES.includes(this.next)) this.tokens.shift();
      else if (!this.startsFactor()) return unit;
      unit.push(...raisedUnit(this.factor(), below ? -1 : 1));
    }
  }

  factor() {
    let [before, last] = [[], []];
    if (this.next in BRACKETS) {
      const closing = BRACKETS[this.tokens.shift()[0]];
      if (this.next !== "}" || closing !== "}") last = this.product();
      if (this.next !== closing) throw this.refusal();
    } else if (this.startsFactor()) {
      before = unitSymbols(shared.units.IGNORED.sub("", this.next)).map((symbol) => [symbol, 1]);
      if (!before.length) throw this.passage.source.refusal(this.index, "unit", this.next.slice(0, 30));
      last = [before.pop()];
    } else {
      throw this.refusal();
    }
    this.tokens.shift();
    return [...before, ...raisedUnit(last, this.exponent())];
  }

  exponent() {
    if (this.next in shared.unitTable.POWERS) return shared.unitTable.POWERS[this.tokens.shift()[0]];
    return this.tokens[0]?.[2] ? Number(this.tokens.shift()[0].replace(/[^-0-9.]/g, "")) : 1;
  }
}
