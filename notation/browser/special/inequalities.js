// notation/special/inequalities.py: inequalities and intervals.
// A region is a list of cases, and a case is a list of bounds that all hold.

const UNKNOWN = symbolOf("?");
const boundOf = (low, high, strict) => ({ low, high, strict });
const isUnnamed = ({ low, high }) => low === UNKNOWN || high === UNKNOWN;
const hasUnnamed = (cases) => cases.flat().some(isUnnamed);

function readRegion(passage, vocabulary) {
  let body = passage.part(0, rstrip(passage.text, ".;").length);
  const builder = shared.inequalities.BUILDER.match(body.text);
  if (builder && body.text.endsWith("}")) body = body.part(endOf(builder), -1);
  const found = casesOf(body, vocabulary, 0);
  const cases = found.every((each) => each.length) ? found : [[]];
  if (hasUnnamed(cases) && !cases.flat().every(isUnnamed)) throw passage.refusal("no inequality");
  const { text, latex } = shared.inequalities.FORMS;
  return { text: regionPrinted(cases, toText, text), latex: [regionPrinted(cases, toLatex, latex)] };
}

function regionPrinted(cases, show, signs) {
  if (hasUnnamed(cases) || !cases[0].length) return cases.map((each) => asInterval(each, show, signs)).join(signs["∪"]);
  return cases.map((each) => chainsOf(each, show, signs).join(signs.and)).join(signs.or);
}

function asInterval(bounds, show, signs) {
  let [from, to] = [`(-${signs["∞"]}`, `${signs["∞"]})`];
  for (const { low, high, strict } of bounds) {
    if (high === UNKNOWN) from = (strict ? "(" : "[") + show(low);
    else to = show(high) + (strict ? ")" : "]");
  }
  return `${from}, ${to}`;
}

// Bounds that share a side are one chain. One that stands alone begins with its symbol.
function chainsOf(bounds, show, signs) {
  const chains = [];
  for (const bound of bounds) {
    if (chains.length && toText(chains.at(-1).at(-1).high) === toText(bound.low)) chains.at(-1).push(bound);
    else chains.push([bound]);
  }
  const signOf = ({ strict }) => signs[strict ? "<" : "≤"];
  return chains.map((chain) => {
    const [{ low, high }] = chain;
    const turned = chain.length === 1 && high.type === "symbol" && low.type !== "symbol";
    if (turned) return show(high) + shared.inequalities.TURNED[signOf(chain[0])] + show(low);
    return show(low) + chain.map((bound) => signOf(bound) + show(bound.high)).join("");
  });
}

function casesOf(whole, vocabulary, depth) {
  if (depth > LIMITS.bounds) throw whole.refusal("deep");
  const intervals = shared.inequalities.SIGN.search(whole.text) ? [] : intervalsOf(whole, vocabulary);
  if (intervals.length) return intervals;
  const passage = unwrapped(whole, "{[(");
  for (const separator of [shared.inequalities.OR, shared.inequalities.AND, shared.inequalities.LIST]) {
    const pieces = split(passage, separator);
    if (pieces.length === 1) continue;
    const kept = pieces.filter((piece) => piece.text || separator !== shared.inequalities.LIST);
    const parts = kept.map((piece) => casesOf(piece, vocabulary, depth + 1));
    if (parts.flat().reduce((count, each) => count + (each.length || 1), 0) > LIMITS.bounds) throw passage.refusal("many", LIMITS.bounds);
    if (!parts.length) throw passage.refusal("no inequality");
    return separator === shared.inequalities.OR ? parts.flat() : allOf(parts, passage);
  }
  return chainOf(passage, vocabulary);
}

function allOf(parts, passage) {
  const cases = parts.reduce((sofar, part) => sofar.flatMap((old) => part.map((each) => [...old, ...each])), [[]]);
  if (cases.length > LIMITS.bounds || parts.filter(hasUnnamed).length > 1) throw passage.refusal("no inequality");
  return cases;
}

function chainOf(passage, vocabulary) {
  const members = split(passage, shared.inequalities.SIGN);
  if (members.length === 1) throw passage.refusal("no inequality");
  if (members.length > LIMITS.bounds) throw passage.refusal("many", LIMITS.bounds);
  const signBetween = (left, right) => strip(passage.source.text.slice(left.end, right.start), BLANKS);
  const parts = pairwise(members).flatMap(([left, right]) => {
    const sign = signBetween(left, right);
    const [low, high] = ">≥".includes(sign) ? [right, left] : [left, right];
    const [lower, higher] = [sideOf(low, "-", vocabulary), sideOf(high, "+", vocabulary)];
    const ways = sign === "≠" ? [[lower, higher], [higher, lower]] : [[lower, higher]];
    return lower && higher ? [ways.map((way) => [boundOf(...way, "<>≠".includes(sign))])] : [];
  });
  return allOf(">≥".includes(signBetween(members[0], members[1])) ? parts.reverse() : parts, passage);
}

// A side of a bound, or null if it is the infinity of this sign, which bounds nothing.
function sideOf(passage, sign, vocabulary) {
  const infinity = shared.inequalities.INFINITY.fullmatch(passage.text);
  if (!infinity || vocabulary.has(passage.text)) return parseExpression(passage, vocabulary);
  if ((infinity[1] || "+") !== sign) throw passage.refusal("infinite");
  return null;
}

// The cases of a union of intervals, or none if the passage is not one.
function intervalsOf(passage, vocabulary) {
  const member = shared.inequalities.MEMBER.match(passage.text);
  const union = passage.part(member ? endOf(member) : 0);
  const cuts = [[0, 0], ...shared.inequalities.UNION.all(union.text).map((cut) => [cut.index, endOf(cut)]), [union.text.length, 0]];
  const pieces = pairwise(cuts).map(([left, right]) => union.part(left[1], right[0]));
  const found = pieces.map(endsOf);
  if (!found.every(Boolean)) return [];
  if (pieces.length > LIMITS.bounds / 2) throw passage.refusal("many", LIMITS.bounds);
  const name = member ? parseExpression(passage.part(0, member.indices[1][1]), vocabulary) : UNKNOWN;
  return pieces.map(({ text }, place) => {
    const [low, high] = [sideOf(found[place][0], "-", vocabulary), sideOf(found[place][1], "+", vocabulary)];
    return [low && boundOf(low, name, text[0] !== "["), high && boundOf(name, high, text.at(-1) !== "]")].filter(Boolean);
  });
}

function endsOf(interval) {
  const { text } = interval;
  if (text.length < 5 || !"([]".includes(text[0]) || !")][".includes(text.at(-1))) return null;
  const ends = split(interval.part(1, -1), shared.inequalities.COMMA);
  return ends.length === 2 && ends.every(isBalanced) ? ends : null;
}

function isBalanced({ text }) {
  let depth = 0;
  return Boolean(text) && [...text].every((letter) => (depth += "([{".includes(letter) - ")]}".includes(letter)) >= 0) && !depth;
}
