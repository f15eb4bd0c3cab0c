// notation/grammar.py: the grammar of one formula.

class Parser {
  constructor(typed, source, vocabulary) {
    let tokens = withoutBars(typed, source);
    if (tokens.some(isDifferential)) tokens = withoutLeibniz(tokens, source, vocabulary);
    Object.assign(this, { tokens, source, vocabulary, partners: partnersOf(tokens, source) });
    Object.assign(this, { place: 0, stop: tokens.length - 1, depth: 0 });
  }

  get token() {
    return this.tokens[this.place];
  }

  kind(ahead = 0) {
    return this.place + ahead < this.stop ? this.tokens[this.place + ahead].kind : "end";
  }

  sees(...kinds) {
    return kinds.includes(this.kind());
  }

  take() {
    this.place += 1;
    return this.tokens[this.place - 1];
  }

  refusal(message, ...words) {
    return this.source.refusal(this.token.at, message, ...words);
  }

  descend() {
    this.depth += 1;
    if (this.depth > LIMITS.height) throw this.refusal("deep");
  }

  // The formula that fills these places exactly.
  between(start, stop) {
    const outerStop = this.stop;
    [this.place, this.stop] = [start, stop];
    const tree = this.sum();
    if (this.place < stop) throw this.unexpected();
    this.stop = outerStop;
    return tree;
  }

  unexpected() {
    if (this.sees("end")) return this.refusal("unfinished");
    return this.sees(",") ? this.refusal("comma") : this.refusal("unexpected", this.token.text.replace("\n", "↵"));
  }

  sum() {
    const terms = [this.signedTerm()];
    while (this.sees("+", "-")) terms.push(this.signedTerm());
    return add(terms);
  }

  signedTerm() {
    const signs = this.minusSigns();
    let term = this.term();
    for (let count = 0; count < signs; count += 1) term = negativeOf(term);
    return term;
  }

  minusSigns() {
    const signs = [];
    while (this.sees("+", "-")) {
      if (signs.length === 2) throw this.unexpected();
      signs.push(this.take().kind);
    }
    return signs.filter((sign) => sign === "-").length;
  }

  term() {
    let factors = [this.power()];
    for (;;) {
      if (this.sees("*")) {
        this.place += 1;
        factors.push(this.signedPower());
      } else if (this.sees("/")) {
        this.place += 1;
        factors = [quotientOf(multiply(factors), this.denominator(factors.at(-1)))];
      } else if (this.sees(...VALUE_STARTS)) {
        factors.push(this.juxtaposed());
      } else if (this.sees("∠")) {
        factors.push(this.polar());
      } else if (this.sees("∥")) {
        factors = [this.parallel(multiply(factors))];
      } else {
        return multiply(factors);
      }
    }
  }

  parallel(first) {
    const { at } = this.take();
    this.descend();
    const sides = [first, this.term()];
    this.depth -= 1;
    const isImpedance = (side) => hasNode(side, ({ type, name }) => type === "symbol" && shared.spellings.IMPEDANCES.includes(name[0]));
    if (!sides.every(isImpedance)) throw this.source.refusal(at, "parallel");
    return quotientOf(ONE, add(sides.map((side) => quotientOf(ONE, side))));
  }

  juxtaposed() {
    const twoNumbers = this.token.kind === "number" && this.tokens[this.place - 1].kind === "number";
    if (twoNumbers && this.tokens.at(this.place - 2).kind !== "^") throw this.refusal("two numbers");
    return this.power();
  }

  denominator(above) {
    const glued = this.sees("number") && shared.grammar.LETTERS.includes(this.kind(1)) && !this.tokens[this.place + 1].spaced;
    const below = this.signedPower();
    if (glued && above.type !== "number" && this.sees(...VALUE_STARTS)) this.source.noteTossUp(this.token.at);
    return this.sees("∠") && isComplex(above) ? productOf([below, this.polar()]) : below;
  }

  signedPower() {
    return this.minusSigns() % 2 ? negativeOf(this.power()) : this.power();
  }

  power() {
    this.descend();
    let tree;
    if (this.sees("euler") && this.kind(1) === "^") {
      this.place += 1;
      tree = callOf("exp", this.exponent());
    } else {
      const base = this.marked(this.primary());
      tree = this.sees("^") ? this.raised(base) : base;
      if (base.type === "symbol" && this.vocabulary.varies(base.name)) this.skipTime();
    }
    this.depth -= 1;
    return tree;
  }

  raised(base) {
    const [start, exponent] = [this.place, this.exponent()];
    if (this.vocabulary.raisedOrders && base.type === "symbol" && exponent.type === "number") {
      const isOrder = /^[0-9]+$/.test(exponent.text) && Number(exponent.text) <= LIMITS.primes;
      const bracketed = this.tokens.slice(start, this.place).some((token) => token.kind === "(");
      if (isOrder && bracketed && !base.order && this.vocabulary.varies(base.name)) return symbolOf(base.name, Number(exponent.text));
    }
    return powerOf(base, exponent);
  }

  // The (t) of x^2(t) and dx/dt(t).
  skipTime() {
    if (this.sees("(") && this.kind(2) === ")" && this.tokens[this.place + 1].text === "t") this.place += 3;
  }

  exponent() {
    this.place += 1;
    return this.signedPower();
  }

  // The tree with the primes and the degree sign that follow it.
  marked(plain) {
    let tree = plain;
    for (let primes = 1; this.sees("'"); primes += 1) {
      if (primes + (tree.order ?? 0) > LIMITS.primes) throw this.refusal("primes");
      tree = this.primed(tree);
      this.place += 1;
    }
    if (!this.sees("°") && !(this.sees("constant") && this.token.text === "deg")) return tree;
    this.place += 1;
    return productOf([tree, DEGREE]);
  }

  primed(tree) {
    if (tree.type === "symbol" && this.vocabulary.varies(tree.name)) return symbolOf(tree.name, tree.order + 1);
    if (!tree.parts.length) throw this.refusal("constant", tree.name ?? tree.text);
    return derivativeOf(tree);
  }

  primary() {
    if (this.sees("name")) return this.name();
    if (this.sees("number")) return numberOf(this.take().text);
    if (this.kind() in BRACKETS) return this.bracket();
    if (this.sees("function")) return this.call();
    if (this.sees("constant")) return constantOf(this.take().text);
    if (this.sees("rate")) return this.rate();
    if (this.sees("∠") && this.token.text === "cis") return this.polar();
    if (!this.sees("euler")) throw this.unexpected();
    this.place += 1;
    return callOf("exp", ONE);
  }

  name() {
    const { text, order } = this.token;
    const varies = this.vocabulary.varies(text);
    if (order && !varies) throw this.refusal("constant", text);
    if (order > LIMITS.primes) throw this.refusal("primes");
    if (varies && this.kind(1) === "(" && this.kind(3) === ")") {
      const inside = this.tokens[this.place + 2];
      if (inside.kind === "number") throw this.refusal("instant", text);
      if (inside.text === "t" || (inside.text === "s" && !this.vocabulary.varies("s"))) this.place += 3;
    }
    this.place += 1;
    return symbolOf(text, order);
  }

  bracket() {
    const closing = this.partners.get(this.place);
    const tree = this.between(this.place + 1, closing);
    this.place = closing + 1;
    return tree;
  }

  rate() {
    const { order } = this.take();
    let tree = this.kind() in BRACKETS ? this.bracket() : this.power();
    for (let count = 0; count < order; count += 1) tree = Parser.prototype.primed.call(this, tree);
    return tree;
  }

  call() {
    const head = this.take();
    let name = head.text;
    let exponent = null;
    if (this.sees("^")) {
      this.place += 1;
      const negative = this.minusSigns() % 2;
      if (!this.sees("number") && !(this.kind() in BRACKETS)) throw this.unexpected();
      exponent = negative ? negativeOf(this.primary()) : this.primary();
    }
    const inverse = shared.spellings.INVERSES[name];
    if (inverse && exponent?.type === "negative" && isNumber(exponent.parts[0], "1")) [name, exponent] = [inverse, null];
    if (!this.sees(...VALUE_STARTS)) throw this.source.refusal(head.at, "argument", name);
    if (this.sees("number") && !this.token.spaced && this.kind(1) === "(" && name !== "sqrt") throw this.refusal("glued", name);
    const call = this.applied(name, head);
    return exponent ? powerOf(call, exponent) : call;
  }

  applied(name, head) {
    const plain = shared.spellings.OF_DEGREES[name] ?? shared.spellings.IN_DEGREES[name] ?? name;
    const counts = shared.spellings.ARGUMENTS[plain] ?? [1];
    const given = this.sees("(", "[", "{") ? this.arguments(plain) : [this.bareArgument()];
    if (!counts.includes(given.length)) throw this.source.refusal(head.at, "arguments", name, shared.grammar.COUNTS[counts.length]);
    if (name in shared.spellings.OF_DEGREES) given[0] = numbersAsDegrees(given[0]);
    const call = callTree(plain, given);
    return name in shared.spellings.IN_DEGREES ? quotientOf(call, DEGREE) : call;
  }

  arguments(name) {
    const [closing, cuts] = [this.partners.get(this.place), [this.place]];
    for (let place = this.place + 1; name in shared.spellings.ARGUMENTS && place < closing;) {
      const [before, token, after] = this.tokens.slice(place - 1, place + 2);
      const decimal = before.kind === "number" && after.kind === "number" && !after.spaced; // ln(2,5)
      if (token.kind === "," && (name !== "ln" || !decimal || after.text === "10")) cuts.push(place);
      place = Math.max(place, this.partners.get(place) ?? place) + 1;
    }
    if (cuts.length === 1) return [this.bracket()];
    const trees = pairwise([...cuts, closing]).map(([left, right]) => this.between(left + 1, right));
    this.place = closing + 1;
    return trees;
  }

  // The factor exp(i angle) that `∠ angle` stands for. A bare number is in degrees.
  polar() {
    const head = this.take();
    const [negative, inBrackets] = [this.minusSigns() % 2, this.sees("(", "[", "{")];
    if (!this.sees(...VALUE_STARTS)) throw this.source.refusal(head.at, "argument", head.text);
    let angle;
    if (this.sees("number") && !["constant", "°"].includes(this.kind(1))) angle = this.primary();
    else angle = inBrackets ? this.marked(this.bracket()) : this.bareArgument();
    const divided = this.sees("/") && this.kind(1) === "number" && this.kind(2) !== "∠";
    if (divided && hasNode(angle, ({ type, text }) => type === "constant" && text === "pi")) {
      this.place += 1;
      angle = quotientOf(angle, this.primary());
    }
    if (angle.type === "number" && !inBrackets) angle = productOf([angle, DEGREE]);
    const exponent = productOf([constantOf(imaginaryLetter(this.vocabulary)), angle]);
    return callOf("exp", negative ? negativeOf(exponent) : exponent);
  }

  // An optional number, one name or fraction, and a following t.
  bareArgument() {
    const factors = this.sees("number") ? [this.marked(this.primary())] : [];
    if (factors[0]?.type === "product") return factors[0]; // in degrees
    if (!factors.length) factors.push(this.sees("function", "euler") ? this.power() : this.bare());
    else if (this.sees("name", "constant", "⟦")) factors.push(this.bare());
    if (this.sees("name") && this.token.text === "t") factors.push(this.bare());
    return multiply(factors);
  }

  bare() {
    if (this.sees("rate")) throw this.unexpected();
    const tree = this.marked(this.primary());
    if (this.sees("^")) this.source.noteTossUp(this.token.at); // sin θ^2
    return tree;
  }
}
