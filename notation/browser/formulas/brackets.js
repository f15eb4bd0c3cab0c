// notation/brackets.py: pair the brackets and bars, and resolve dx/dt.

const CLOSINGS = shared.brackets.CLOSINGS;
const VALUE_ENDS = shared.brackets.VALUE_ENDS;
const VALUE_STARTS = shared.brackets.VALUE_STARTS;
const isDifferential = (token) => token.kind === "d" || token.kind === "dt";

// |x| as abs(x). A bar closes when it can, unless the rest then fails.
function withoutBars(tokens, source) {
  const bars = [...tokens.keys()].filter((place) => tokens[place].kind === "|");
  const mayOpen = (place) => VALUE_ENDS.includes(tokens[place - 1].kind) && VALUE_STARTS.includes(tokens[place + 1].kind);
  const either = bars.slice(1, -2).filter(mayOpen).slice(0, LIMITS.bars);
  const choices = either.length && tokens.length <= shared.brackets.MOST_TOKENS ? 2 ** either.length : 0;
  for (let choice = 0; choice < choices; choice += 1) {
    const plain = attempt(() => paired(tokens, source, either.filter((_, bit) => (choice >> bit) & 1)));
    if (plain && !opensOnOperator(plain)) return plain;
  }
  return paired(tokens, source, []);
}

// As the third bar does in |x + b|v| - c|.
const opensOnOperator = (plain) => plain.slice(0, -2).some(({ text, kind }, place) => text === "|" && kind === "("
  && (["+", "*", "/", "^"].includes(plain[place + 1].kind) || (plain[place + 1].kind === "-" && plain[place + 2].spaced)));

function paired(tokens, source, openingBars) {
  const [plain, openOnes] = [[], []];
  for (const [place, token] of tokens.entries()) {
    if (token.kind === "|") {
      if (openOnes.at(-1)?.kind === "|" && VALUE_ENDS.includes(plain.at(-1).kind) && !openingBars.includes(place)) {
        openOnes.pop();
        plain.push({ ...token, kind: ")" });
      } else {
        openOnes.push(token);
        plain.push({ ...token, kind: "function", text: "abs" }, { ...token, kind: "(", spaced: false });
      }
      continue;
    }
    if (token.kind in BRACKETS) openOnes.push(token);
    else if (CLOSINGS.includes(token.kind) || token.kind === "end") {
      const opening = openOnes.pop();
      if (opening?.kind === "|") throw source.refusal(opening.at, "unclosed", "|", "|");
    }
    plain.push(token);
  }
  return plain;
}

// For each bracket, the place of the one that matches it.
function partnersOf(tokens, source) {
  const [partners, openOnes] = [new Map(), []];
  tokens.forEach((token, place) => {
    if (token.kind in BRACKETS) {
      if (openOnes.push(place) > LIMITS.brackets) throw source.refusal(token.at, "deep");
    } else if (CLOSINGS.includes(token.kind)) {
      if (!openOnes.length) throw source.refusal(token.at, "unopened", token.text);
      const start = openOnes.pop();
      const opening = tokens[start].kind;
      if (BRACKETS[opening] !== token.kind) throw source.refusal(token.at, "mismatched", opening, token.text, BRACKETS[opening]);
      partners.set(start, place).set(place, start);
    }
  });
  const unclosed = tokens[openOnes.at(-1)];
  if (unclosed) throw source.refusal(unclosed.at, "unclosed", unclosed.text, BRACKETS[unclosed.kind]);
  return partners;
}

// dx/dt as x', and d/dt as one token. Any other d is a name.
function withoutLeibniz(tokens, source, vocabulary) {
  const partners = partnersOf(tokens, source);
  const plain = [];
  for (let place = 0; place < tokens.length;) {
    const [replacement, next] = derivativeAt(tokens, place, partners, source)
      ?? [asNames(tokens[place], source, vocabulary), place + 1];
    plain.push(...replacement);
    place = next;
  }
  return plain;
}

function asNames(token, source, vocabulary) {
  if (token.kind === "dt") {
    if (token.order || !vocabulary.has("d")) throw source.refusal(token.at, "leibniz");
    return [{ ...token, kind: "name", text: "d" }, tokenOf("name", "t", token.at + 1, false)];
  }
  if (token.kind !== "d") return [token];
  const name = token.text === "d" ? "d" : `d_${token.order}`;
  if (!vocabulary.has(name)) throw unknownName(token.text, token.at, source, vocabulary);
  return [{ ...token, kind: "name", text: name, order: 0 }];
}

// The tokens for a derivative that starts here, and the place after it.
function derivativeAt(tokens, start, partners, source) {
  const opened = [];
  let place = start;
  for (; tokens[place].kind in BRACKETS && place < start + 3; place += 1) opened.push(place);
  if (tokens[place].kind !== "d") return null;
  const [order, first] = orderAt(tokens, place);
  place = first + (tokens[first].kind === "name");
  if (tokens[place].kind in BRACKETS) place = partners.get(place) + 1;
  const operand = tokens.slice(first, place);
  if (partners.get(opened.at(-1)) === place) {
    opened.pop();
    place += 1;
  }
  if (tokens[place].kind !== "/" || operand.some(isDifferential)) return null;
  const below = place + 1;
  place = below + (tokens[below].kind in BRACKETS);
  if (tokens[place].kind !== "dt") return null;
  const [orderBelow, next] = orderAt(tokens, place);
  if (orderBelow !== order || order > 3) throw source.refusal(tokens[start].at, "leibniz");
  const closing = [...opened, ...(partners.has(below) ? [below] : [])].reverse();
  if (closing.some((opening, count) => partners.get(opening) !== next + count)) return null;
  place = next + closing.length;
  const head = tokens[start];
  if (!operand.length) return [[{ ...head, kind: "rate", text: "d/dt", order }], place];
  const sign = (kind, spaced = false) => ({ ...head, kind, text: kind, spaced });
  const inside = [{ ...operand[0], spaced: false }, ...operand.slice(1), ...Array(order).fill(sign("'"))];
  return [[sign("(", head.spaced), ...inside, sign(")")], place];
}

// The order that a d or a dt carries, and the place after it.
function orderAt(tokens, place) {
  for (const shape of [["^", "number"], ["^", "{", "number", "}"]]) {
    if (!shape.every((kind, ahead) => tokens[place + 1 + ahead]?.kind === kind)) continue;
    const digits = tokens[place + 1 + shape.indexOf("number")].text;
    return [/^[123]$/.test(digits) ? Number(digits) : 4, place + 1 + shape.length];
  }
  return [tokens[place].order || 1, place + 1];
}
