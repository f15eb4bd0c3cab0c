// notation/tokens.py: a passage as tokens, guided by the declared names.

const tokenOf = (kind, text, at, spaced, order = 0) => ({ kind, text, at, spaced, order });

// The tokens, closed by an "end". With a sign, ± is read as that sign.
function tokensOf(passage, vocabulary, sign = "") {
  const { source } = passage;
  const text = source.text.slice(0, passage.end);
  const leibniz = Boolean(shared.tokens.LEIBNIZ.search(text, passage.start));
  const tokens = [];
  let index = passage.start;
  let spaced = false;
  for (let match; (match = shared.tokens.TOKEN.match(text, index));) {
    const [, blanks, digits, word, raised, applied, other] = match;
    const start = index + blanks.length;
    index = endOf(match);
    spaced ||= Boolean(blanks);
    if (word) {
      const called = Boolean(applied && shared.tokens.OPENS.match(text, index));
      const [timed, inner] = [called && shared.tokens.TIMED.match(text, index), shared.tokens.INNER.match(text, start)];
      const context = { latex: source.latex, leibniz, raised: Boolean(raised), applied: Boolean(applied), called, timed, inner };
      tokens.push(...wordTokens(word, start, spaced, source, vocabulary, context));
    } else if (digits) {
      const taken = oneNumber(digits, start, tokens, source);
      tokens.push(tokenOf("number", taken, start, spaced));
      index = start + taken.length;
      if (shared.tokens.BARE_POINT.match(text, index)) index += 1;
    } else if (shared.tokens.OPERATORS.includes(other)) {
      tokens.push(tokenOf(other, other, start, spaced));
    } else if (other === BREAK) {
      continue;
    } else if (other === shared.spellings.EULER) {
      tokens.push(tokenOf("euler", "e", start, spaced));
    } else if (other === shared.spellings.IMAGINARY.at(-1)) {
      tokens.push(tokenOf("constant", imaginaryLetter(vocabulary), start, spaced));
    } else if ("±∓".includes(other) && sign) {
      const chosen = (other === "±") === (sign === "+") ? "+" : "-";
      tokens.push(tokenOf(chosen, chosen, start, spaced));
    } else {
      throw strayCharacter(source, start);
    }
    spaced = false;
  }
  tokens.push(tokenOf("end", "", passage.end, false));
  return vocabulary.deviations.length ? withDeviations(tokens, source, vocabulary) : tokens;
}

// The tokens with δx as the name dx, and with the dx of dx/dt as a d and an x.
function withDeviations(tokens, source, vocabulary) {
  const kindsOf = (some) => some.map(({ kind }) => kind).filter((kind) => !shared.tokens.BRACKETS.includes(kind));
  const plain = [];
  for (const [place, token] of tokens.entries()) {
    const [before, earlier] = [plain.at(-1), kindsOf(plain.slice(-7))];
    const overTime = kindsOf(tokens.slice(place + 1, place + 6)).slice(0, 2).join(" ") === "/ dt";
    const isBare = earlier.at(-1) !== "d" && earlier.slice(-3).join(" ") !== "d ^ number";
    if (before?.kind === "δ") {
      const name = `d${token.text}`;
      if (token.kind !== "name" || !vocabulary.deviations.includes(name)) throw unknownName(before.text, before.at, source, vocabulary);
      plain[plain.length - 1] = { ...before, kind: "name", text: name, order: token.order };
    } else if (vocabulary.deviations.includes(token.text) && overTime && isBare) {
      plain.push({ ...token, kind: "d", text: "d", order: 0 }, { ...token, text: token.text.slice(1), at: token.at + 1, spaced: false });
    } else {
      plain.push(token);
    }
  }
  return plain;
}

function strayCharacter(source, index) {
  const position = source.position(index);
  const marked = source.text[index] === FAULT;
  if (marked && source.faults.has(position)) return source.refusal(index, ...source.faults.get(position));
  const character = marked ? source.typed[position] : source.text[index];
  if ("±∓".includes(character)) return source.refusal(index, "hedge", character);
  if ("<>≤≥≠".includes(character)) return source.refusal(index, "inequality", character);
  const printable = !marked || pattern(shared.patterns.PRINTABLE).match(character);
  const code = character.codePointAt(0).toString(16).toUpperCase().padStart(4, "0");
  return source.refusal(index, "character", printable ? character : `U+${code}`);
}

// As much of the digits as makes one number.
function oneNumber(digits, start, before, source) {
  const [, exponent] = partition(digits.toLowerCase(), "e");
  const tooLong = digits.length > LIMITS.digits || Math.abs(Number(exponent)) > LIMITS.decades;
  if (tooLong || (digits.includes(".") && source.text[start + digits.length] === ".")) {
    throw source.refusal(start, "number", source.text.slice(start, start + digits.length + 2).slice(0, 20));
  }
  const unbraced = source.latex && before.at(-1)?.kind === "^" && digits[0] !== ".";
  return unbraced ? digits[0] : digits;
}

function wordTokens(word, start, spaced, source, vocabulary, context) {
  if (word.length > LIMITS.word) throw source.refusal(start, "words");
  const [pieces, reach] = splitterFor(vocabulary).split(word, context);
  if (!pieces) throw unknownWord(word, reach, start, source, vocabulary);
  return pieces.map((piece) => tokenOf(piece.kind, piece.value, start + piece.start, spaced && !piece.start, piece.order));
}

function unknownWord(word, reach, start, source, vocabulary) {
  if (word === "or") return source.refusal(start, "hedge", word);
  if (word === "int") return source.refusal(start, "integral");
  const stray = shared.tokens.STRAY.match(word, reach);
  const whole = !stray || nearestName(word, vocabulary.names) || /^[A-Za-z']{3,}$/.test(word);
  return whole ? unknownName(rstrip(word, "'"), start, source, vocabulary) : unknownName(stray[0], start + reach, source, vocabulary);
}

function unknownName(name, index, source, vocabulary) {
  const nearest = nearestName(name, vocabulary.names);
  const allowed = vocabulary.names.join(", ") || "numbers";
  return source.refusal(index, nearest ? "misspelt" : "unknown", name.slice(0, 30), allowed, nearest);
}
